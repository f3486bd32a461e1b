//! Reading jobs, and what workers get with them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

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
        jobs::{Job, JobFilter, Turn, TurnState, payload},
        size::{self, RESPONSE_BYTES, SizeBudget},
    },
    store::{
        handle::Store,
        tables::{decisions, messages::SizedMessages, turns},
    },
};

/// A job's place in its list. The turns of one decision share an arrival, and follow each other by consumer.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct JobKey {
    arrival: Position,
    consumer: ConsumerName,
    /// The index of the job that comes next in this turn, if one does.
    #[serde(default)]
    next_job: Option<usize>,
}

impl JobKey {
    fn of(turn: &Turn, index: usize) -> Self {
        Self { next_job: Some(index + 1).filter(|next| *next < turn.jobs.len()), ..Self::after_all_of(turn) }
    }

    pub(in crate::store) fn after_all_of(turn: &Turn) -> Self {
        Self { arrival: turn.arrival(), consumer: turn.consumer.clone(), next_job: None }
    }

    /// The arrival above which a consumer's turns have jobs that come after this key.
    fn bound_for(&self, consumer: &ConsumerName) -> Position {
        let goes_on = *consumer > self.consumer || (*consumer == self.consumer && self.next_job.is_some());
        if goes_on { self.arrival.previous() } else { self.arrival }
    }

    /// How many of a turn's first jobs earlier pages have had.
    fn jobs_listed_of(&self, turn: &Turn) -> usize {
        self.next_job.filter(|_| (self.arrival, &self.consumer) == (turn.arrival(), &turn.consumer)).unwrap_or(0)
    }
}

/// What goes to a worker with the job of each decision.
pub(crate) type Payloads = HashMap<DecisionId, DecisionWithMessages>;

impl Store {
    /// Those of these decisions that have not been erased, in any workspace, with their first messages as they are now.
    ///
    /// Together they fit in one response. If messages must be left out for that, the later decisions lose theirs.
    pub(crate) async fn job_payloads(&self, ids: &[DecisionId]) -> Result<Payloads> {
        let conn = &mut self.db.read().await?;
        let decisions = decisions::load(conn, ids.iter().copied().collect()).await?;
        let candidates = decisions.values().flat_map(payload::candidates).collect();
        let sized = SizedMessages::load(conn, candidates, RESPONSE_BYTES).await?;
        let fitting = payload::messages_that_fit(ids.iter().filter_map(|id| decisions.get(id)), |id| sized.size_of(id));
        let mut loaded = sized.into_messages(conn, fitting).await?;

        let with_messages = |(id, decision): (DecisionId, pb::Decision)| {
            let messages = message_ids(&decision).filter_map(|message| loaded.remove(&message)).collect();
            (id, DecisionWithMessages { decision, messages })
        };
        Ok(decisions.into_iter().map(with_messages).collect())
    }

    /// A page of the jobs that match a filter, in order of arrival. `whole_turns` adds the others of their turns.
    pub(crate) async fn list_jobs(
        &self,
        filter: &JobFilter,
        whole_turns: bool,
        request: PageRequest<JobKey>,
    ) -> Result<Page<pb::JobStatus, JobKey>, Error> {
        let conn = &mut self.db.snapshot().await?;
        let (workspace, after) = (self.workspace(), request.after.as_ref());
        let named = named_decisions(conn, workspace, filter).await?.filter(|_| !whole_turns);
        // The turn that an earlier page ended in may have only erased jobs left.
        let turns = turns_after(conn, workspace, filter, after, request.rows_to_read() + 1).await?;
        let mut found = Vec::new();
        for turn in &turns {
            let jobs = turn.jobs.iter().enumerate().skip(after.map_or(0, |key| key.jobs_listed_of(turn)));
            let is_wanted =
                |job: &Job| !job.is_erased() && named.as_ref().is_none_or(|ids| ids.contains(&job.decision));
            found.extend(jobs.filter(|(_, job)| is_wanted(job)).map(|(index, job)| (turn, index, job)));
        }
        found.truncate(request.rows_to_read());
        let decisions = decisions::load(conn, found.iter().map(|(.., job)| job.decision).collect()).await?;

        let (mut budget, rules) = (SizeBudget::response(), self.rules());
        let with_status = |(turn, index, job): (&'_ Turn, usize, &Job)| {
            let status = turn.status_of(job, decisions.get(&job.decision).cloned(), &rules.consumers);
            (status, JobKey::of(turn, index), filter.matches(turn))
        };
        let rows = found
            .into_iter()
            .map(with_status)
            .take_while(|(status, ..)| budget.admits(size::of_list_item(status)))
            .collect();
        let page = request.cut(rows, &budget, |(_, last, _)| last.clone());
        Ok(page.filter_map(|(status, _, matches)| matches.then_some(status)))
    }

    /// How many of each consumer's jobs match a filter.
    pub(crate) async fn count_jobs(&self, filter: &JobFilter) -> Result<BTreeMap<ConsumerName, i64>, Error> {
        let (workspace, conn) = (self.workspace(), &mut self.db.snapshot().await?);
        let mut counts = BTreeMap::<_, i64>::new();
        if let Some(named) = named_decisions(conn, workspace, filter).await? {
            for turn in turns_after(conn, workspace, filter, None, usize::MAX).await? {
                let count = turn.listed_jobs().filter(|job| named.contains(&job.decision)).count();
                *counts.entry(turn.consumer).or_default() += count as i64;
            }
            return Ok(counts);
        }
        for state in &filter.states {
            for consumer in consumers_of(conn, workspace, filter, *state).await? {
                let mut count = 0;
                if filter.needs_no_record() {
                    count = turns::count_jobs_within(conn, workspace, &filter.scope, &consumer, *state).await?;
                } else {
                    let mut tally = |(Record(turn),): (Record<Turn>,)| {
                        count += if filter.matches(&turn) { turn.listed_jobs().count() as i64 } else { 0 };
                        true
                    };
                    for all in
                        turns::list_queries(workspace, &filter.scope, &consumer, *state, Position::MIN, usize::MAX)
                    {
                        conn.for_each(all, &mut tally).await?;
                    }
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
        for state in TurnState::VARIANTS {
            is_known = is_known || turns::consumers_with(conn, self.workspace(), *state).await?.contains(name);
        }
        Ok(is_known)
    }
}

async fn consumers_of(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    filter: &JobFilter,
    state: TurnState,
) -> Result<Vec<ConsumerName>> {
    match &filter.consumer {
        Some(consumer) => Ok(vec![consumer.clone()]),
        None => turns::consumers_with(conn, workspace, state).await,
    }
}

/// The decisions of a filter's subject, if it has one.
async fn named_decisions(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    filter: &JobFilter,
) -> Result<Option<BTreeSet<DecisionId>>, Error> {
    let Some(subject) = filter.subject else { return Ok(None) };
    Ok(Some(decisions_on(conn, workspace, &filter.scope, subject).await?.into_iter().collect()))
}

/// The next turns that the indexes find for a filter, in order of arrival. The caller must check them against it.
pub(in crate::store) async fn turns_after(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    filter: &JobFilter,
    after: Option<&JobKey>,
    limit: usize,
) -> Result<Vec<Turn>, Error> {
    let bound = |consumer: &ConsumerName| after.map_or(Position::MIN, |key| key.bound_for(consumer));
    let mut found = Vec::new();
    if let Some(named) = named_decisions(conn, workspace, filter).await? {
        found = turns::with_jobs(conn, named).await?;
        found.retain(|turn| {
            turn.workspace == *workspace && filter.matches(turn) && turn.arrival() > bound(&turn.consumer)
        });
    } else {
        // The index is in order of arrival only within one consumer and one state, so the pairs are merged here.
        for state in &filter.states {
            for consumer in &consumers_of(conn, workspace, filter, *state).await? {
                for query in turns::list_queries(workspace, &filter.scope, consumer, *state, bound(consumer), limit) {
                    found.extend(turns::select(conn, query).await?);
                }
            }
        }
    }
    found.sort_by_key(|turn| (turn.arrival(), turn.consumer.clone()));
    found.truncate(limit);
    Ok(found)
}
