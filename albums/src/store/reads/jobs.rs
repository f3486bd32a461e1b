//! Reading jobs, and what workers get with them.

use std::collections::HashMap;

use albumd_platform::{
    db::Result,
    identity::{DecisionId, Scope},
    names::ConsumerName,
    position::Position,
};
use albumd_proto::v1 as pb;
use serde::{Deserialize, Serialize};

use super::page::{Page, PageRequest};
use crate::{
    rules::{
        albums::{DecisionWithMessages, message_ids},
        jobs::{JobState, payload},
        size::{self, RESPONSE_BYTES, SizeBudget},
    },
    store::{
        handle::Store,
        tables::{decisions, jobs, messages::SizedMessages},
    },
};

/// A job's place in its list. The jobs of one decision share an arrival, and follow each other by consumer.
#[derive(Serialize, Deserialize)]
pub(crate) struct JobKey {
    arrival: Position,
    consumer: ConsumerName,
}

impl JobKey {
    /// The arrival above which a consumer's jobs come after this key.
    fn bound_for(&self, consumer: &ConsumerName) -> Position {
        if *consumer > self.consumer { self.arrival.previous() } else { self.arrival }
    }
}

/// What goes to a worker with the job of each decision.
pub(crate) type Payloads = HashMap<DecisionId, DecisionWithMessages>;

/// What the job queue has to attend to.
pub(crate) struct PendingWork {
    pub consumers_with_ready_jobs: Vec<ConsumerName>,
    /// Some lease or delay has ended.
    pub any_job_is_due: bool,
}

impl Store {
    pub(crate) async fn pending_work(&self) -> Result<PendingWork> {
        let mut consumers = jobs::poll(&mut self.db.read().await?, self.workspace(), &self.rules.consumers).await?;
        let any_job_is_due = consumers.iter().any(|consumer| consumer.any_job_is_due);
        consumers.retain(|consumer| consumer.has_ready_job);
        let consumers_with_ready_jobs = consumers.into_iter().map(|consumer| consumer.name).collect();
        Ok(PendingWork { consumers_with_ready_jobs, any_job_is_due })
    }

    pub(crate) async fn decision(&self, id: DecisionId) -> Result<Option<pb::Decision>> {
        decisions::load_one(&mut self.db.read().await?, id).await
    }

    /// Those of these decisions that have not been erased, with their first messages as those are now.
    ///
    /// Together they fit in one response. If messages must be left out for that, the later decisions lose theirs.
    pub(crate) async fn job_payloads(&self, ids: &[DecisionId]) -> Result<Payloads> {
        let conn = &mut self.db.read().await?;
        let decisions = decisions::load(conn, ids.iter().copied().collect()).await?;
        let candidates = decisions.values().flat_map(payload::candidates).collect();
        let sized = SizedMessages::load(conn, self.workspace(), candidates, RESPONSE_BYTES).await?;
        let fitting = payload::messages_that_fit(ids.iter().filter_map(|id| decisions.get(id)), |id| sized.size_of(id));
        let mut loaded = sized.into_messages(conn, self.workspace(), fitting).await?;

        let with_messages = |(id, decision): (DecisionId, pb::Decision)| {
            let messages = message_ids(&decision).filter_map(|message| loaded.remove(&message)).collect();
            (id, DecisionWithMessages { decision, messages })
        };
        Ok(decisions.into_iter().map(with_messages).collect())
    }

    /// A page of these consumers' jobs in these states, in order of arrival.
    pub(crate) async fn list_jobs(
        &self,
        visible: &Scope,
        consumers: &[&ConsumerName],
        states: &[JobState],
        request: PageRequest<JobKey>,
    ) -> Result<Page<pb::JobStatus, JobKey>> {
        let conn = &mut self.db.snapshot().await?;
        let limit = request.rows_to_read();
        // The index is in order of arrival only within one consumer and one state, so the pairs are merged here.
        let mut found = Vec::new();
        for state in states {
            for consumer in consumers {
                let after = request.after.as_ref().map_or(Position::MIN, |key| key.bound_for(consumer));
                let query = jobs::list_query(self.workspace(), visible, consumer, *state, after, limit);
                found.extend(jobs::select(conn, query).await?);
            }
        }
        found.sort_by_key(|job| (job.arrival, job.consumer.clone()));
        found.truncate(limit);
        let decisions = decisions::load(conn, found.iter().map(|job| job.decision).collect()).await?;

        let mut budget = SizeBudget::response();
        let rows = found
            .into_iter()
            .map(|job| (job.to_status(decisions.get(&job.decision).cloned()), job))
            .take_while(|(status, _)| budget.admits(size::of_list_item(status)))
            .collect();
        let page =
            request.cut(rows, &budget, |(_, last)| JobKey { arrival: last.arrival, consumer: last.consumer.clone() });
        Ok(page.filter_map(|(status, job)| visible.contains(&job.scope).then_some(status)))
    }
}
