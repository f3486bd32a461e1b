//! Reading jobs, and what workers get with them.

use std::collections::{BTreeMap, HashMap};

use albumd_platform::{
    db::{Conn, Record, Result},
    identity::DecisionId,
    names::{ConsumerName, WorkspaceName},
    position::Position,
};
use albumd_proto::v1 as pb;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    decisions::decisions_on,
    page::{Page, PageRequest},
};
use crate::{
    error::Error,
    rules::{
        albums::{DecisionWithMessages, message_ids},
        jobs::{Job, JobFilter, JobState, payload},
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
    pub(in crate::store) fn of(job: &Job) -> Self {
        Self { arrival: job.arrival, consumer: job.consumer.clone() }
    }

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
        let mut consumers = jobs::poll(&mut self.db.read().await?, self.workspace(), &self.rules().consumers).await?;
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

    /// A page of the jobs that match a filter, in order of arrival.
    pub(crate) async fn list_jobs(
        &self,
        filter: &JobFilter,
        request: PageRequest<JobKey>,
    ) -> Result<Page<pb::JobStatus, JobKey>, Error> {
        let conn = &mut self.db.snapshot().await?;
        let found = jobs_after(conn, self.workspace(), filter, request.after.as_ref(), request.rows_to_read()).await?;
        let decisions = decisions::load(conn, found.iter().map(|job| job.decision).collect()).await?;

        let mut budget = SizeBudget::response();
        let rows = found
            .into_iter()
            .map(|job| (job.to_status(decisions.get(&job.decision).cloned(), &self.rules().consumers), job))
            .take_while(|(status, _)| budget.admits(size::of_list_item(status)))
            .collect();
        let page = request.cut(rows, &budget, |(_, last)| JobKey::of(last));
        Ok(page.filter_map(|(status, job)| filter.matches(&job).then_some(status)))
    }

    /// How many of each consumer's jobs match a filter.
    pub(crate) async fn count_jobs(&self, filter: &JobFilter) -> Result<BTreeMap<ConsumerName, i64>, Error> {
        let (workspace, conn) = (self.workspace(), &mut self.db.snapshot().await?);
        let mut counts = BTreeMap::<_, i64>::new();
        if filter.subject.is_some() {
            for job in jobs_after(conn, workspace, filter, None, usize::MAX).await? {
                *counts.entry(job.consumer).or_default() += 1;
            }
            return Ok(counts);
        }
        for state in &filter.states {
            for consumer in consumers_of(conn, workspace, filter, *state).await? {
                let mut count = 0;
                if filter.needs_no_record() {
                    count = jobs::count_within(conn, workspace, &filter.scope, &consumer, *state).await?;
                } else {
                    let all = jobs::list_query(workspace, &filter.scope, &consumer, *state, Position::MIN, usize::MAX);
                    let tally = |(Record(job),)| {
                        count += i64::from(filter.matches(&job));
                        true
                    };
                    conn.for_each(all, tally).await?;
                }
                *counts.entry(consumer).or_default() += count;
            }
        }
        counts.retain(|_, count| *count > 0);
        Ok(counts)
    }

    /// Whether a consumer is configured, or has left jobs behind.
    pub(crate) async fn knows_consumer(&self, name: &ConsumerName) -> Result<bool> {
        let (conn, mut is_known) = (&mut self.db.read().await?, self.rules().consumers.contains_key(name));
        for state in JobState::VARIANTS {
            is_known = is_known || jobs::consumers_with(conn, self.workspace(), *state).await?.contains(name);
        }
        Ok(is_known)
    }
}

async fn consumers_of(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    filter: &JobFilter,
    state: JobState,
) -> Result<Vec<ConsumerName>> {
    match &filter.consumer {
        Some(consumer) => Ok(vec![consumer.clone()]),
        None => jobs::consumers_with(conn, workspace, state).await,
    }
}

/// The next jobs that the indexes find for a filter, in order of arrival. The caller must check them against it.
pub(in crate::store) async fn jobs_after(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    filter: &JobFilter,
    after: Option<&JobKey>,
    limit: usize,
) -> Result<Vec<Job>, Error> {
    let bound = |consumer: &ConsumerName| after.map_or(Position::MIN, |key| key.bound_for(consumer));
    let mut found = Vec::new();
    if let Some(subject) = filter.subject {
        let decisions = decisions_on(conn, workspace, &filter.scope, subject).await?;
        found = jobs::of_decisions(conn, workspace, decisions.into_iter().collect()).await?;
        found.retain(|job| filter.matches(job) && job.arrival > bound(&job.consumer));
    } else {
        // The index is in order of arrival only within one consumer and one state, so the pairs are merged here.
        for state in &filter.states {
            for consumer in &consumers_of(conn, workspace, filter, *state).await? {
                let query = jobs::list_query(workspace, &filter.scope, consumer, *state, bound(consumer), limit);
                found.extend(jobs::select(conn, query).await?);
            }
        }
    }
    found.sort_by_key(|job| (job.arrival, job.consumer.clone()));
    found.truncate(limit);
    Ok(found)
}
