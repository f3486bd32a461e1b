//! Loading the turns that one consumer's claims can have, and leasing them.

use std::collections::VecDeque;

use albumd_platform::{db::Result, names::ConsumerName, position::Position};

use super::locked::LockedTx;
use crate::{
    rules::{
        albums::Watermark,
        jobs::{
            ConsumerPolicy, Job, JobState, LeaseNumber, Turn,
            claims::{self, Claim},
            job_order::{self, Silence, ThreadState, TurnSearch},
        },
    },
    store::tables::{albums, conversations, jobs, watermarks},
};

/// How many of an ordered consumer's ready jobs one transaction looks at.
const MOST_EXAMINED: usize = 1000;

/// When the first ready jobs did not give enough turns, at least this many more are loaded at a time.
const SMALLEST_NEXT_BATCH: usize = 16;

/// What one transaction has for a consumer's claims.
pub(super) struct Shares {
    /// The turns of each claim.
    pub leased: Vec<Vec<Turn>>,
    /// The jobs that it looked at could not go out, and a further look may find some that can.
    pub may_have_more: bool,
}

pub(super) async fn lease_turns(
    tx: &mut LockedTx<'_>,
    consumer: &ConsumerName,
    policy: &ConsumerPolicy,
    claims: &[&Claim],
) -> Result<Shares> {
    let wanted = claims.iter().map(|claim| claim.max_jobs).sum();
    let (mut turns, mut may_have_more) = if wanted == 0 {
        (Vec::new(), false)
    } else if policy.ordered {
        next_turns_in_order(tx, consumer, policy, wanted).await?
    } else {
        (ready_jobs(tx, consumer, Position::MIN, wanted).await?.into_iter().map(Turn::single).collect(), false)
    };
    may_have_more |= claims::dismiss_empty(&mut turns, tx.now, &mut tx.writes);
    let leased = claims::share_out(turns, claims, || LeaseNumber(rand::random()), tx.now, &mut tx.writes);
    Ok(Shares { leased, may_have_more })
}

async fn ready_jobs(tx: &mut LockedTx<'_>, consumer: &ConsumerName, after: Position, limit: usize) -> Result<Vec<Job>> {
    jobs::in_state(&mut tx.conn, tx.store.workspace(), consumer, JobState::Ready, after, limit).await
}

/// The next turn of each thread that has a ready job, oldest first, until `wanted` have been found.
///
/// It also returns whether it stopped before it had looked at every ready job.
async fn next_turns_in_order(
    tx: &mut LockedTx<'_>,
    consumer: &ConsumerName,
    policy: &ConsumerPolicy,
    wanted: usize,
) -> Result<(Vec<Turn>, bool)> {
    let mut ready = VecDeque::from(ready_jobs(tx, consumer, Position::MIN, wanted.min(MOST_EXAMINED)).await?);
    if ready.is_empty() {
        return Ok((Vec::new(), false));
    }
    let mut search = TurnSearch::new(jobs::leased_threads(&mut tx.conn, tx.store.workspace(), consumer).await?);
    let mut examined = 0;
    while search.turns.len() < wanted
        && let Some(job) = ready.pop_front()
    {
        let arrival = job.arrival;
        if !search.has_visited(job.thread()) {
            let unfinished = next_jobs_in_thread(tx, &job, policy).await?;
            let thread = thread_state(tx, &job, &unfinished, policy).await?;
            search.visit(unfinished, &thread, tx.now, &mut tx.writes);
        }
        search.block_if_behind(job, tx.now, &mut tx.writes);

        examined += 1;
        if examined == MOST_EXAMINED {
            return Ok((search.turns, true));
        }
        if ready.is_empty() && search.turns.len() < wanted {
            ready.extend(ready_jobs(tx, consumer, arrival, examined.max(SMALLEST_NEXT_BATCH)).await?);
        }
    }
    Ok((search.turns, false))
}

/// The unfinished jobs that can be in the next turn of a job's thread.
async fn next_jobs_in_thread(tx: &mut LockedTx<'_>, job: &Job, policy: &ConsumerPolicy) -> Result<Vec<Job>> {
    let limit = job_order::longest_turn(policy);
    let unfinished = jobs::unfinished_in(&mut tx.conn, job.thread(), &job.consumer, limit).await?;
    match unfinished.first().filter(|first| !first.rest_of_turn.is_empty() || first.first_of_turn.is_some()) {
        // Other jobs may have come between those of an earlier turn, and pushed some of it past the limit.
        Some(first) => {
            let turns = jobs::turns_of(&mut tx.conn, tx.store.workspace(), vec![first.clone()]).await?;
            Ok(turns.iter().flat_map(Turn::jobs).cloned().collect())
        }
        None => Ok(unfinished),
    }
}

async fn thread_state(
    tx: &mut LockedTx<'_>,
    job: &Job,
    unfinished: &[Job],
    policy: &ConsumerPolicy,
) -> Result<ThreadState> {
    let mut waiting_albums = albums::waiting_in(&mut tx.conn, tx.store.workspace(), &job.scope).await?;
    waiting_albums.retain(|album| job.conversation.thread(&album.thread_id) == job.thread());
    let mut silence = None;
    if let Some(turn_gap) = policy.turn_gap {
        let since = conversations::heard_at(&mut tx.conn, job.conversation, job.thread()).await?;
        let watermark = match &job.source {
            Some(source) => watermarks::get(&mut tx.conn, tx.store.workspace(), source).await?,
            None => Watermark::up_to_date(tx.now),
        };
        silence = Some(Silence { since, watermark, turn_gap });
    }
    Ok(ThreadState::new(unfinished, &waiting_albums, silence, &tx.rules.policy, policy))
}
