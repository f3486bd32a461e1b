//! Finding the jobs that may go out now, and leasing them.

use std::collections::{BTreeSet, VecDeque};

use albumd_platform::db::{self, Conn};

use super::{
    Claim, Job, Ledger, State,
    line::{self, LONGEST_TURN, Next, Surroundings},
};
use crate::{
    Consumer,
    store::{albums, conversations, jobs},
    view::Room,
};

/// How many ready jobs an ordered consumer's claims look at in one transaction.
const LOOKS: usize = 1000;

/// Shares one consumer's turns out among its claims, oldest first.
pub(super) async fn to_claims(
    tx: &mut Conn,
    ledger: &mut Ledger<'_>,
    name: &str,
    claims: Vec<(&Claim, &mut Vec<Vec<Job>>)>,
) -> db::Result<()> {
    let (workspace, now) = (ledger.workspace, ledger.now);
    let (consumer, wanted) = (&workspace.consumers[name], claims.iter().map(|(claim, _)| claim.max_jobs).sum());
    let mut turns = match wanted {
        0 => return Ok(()),
        _ if consumer.settings.ordered => in_order(tx, ledger, name, &consumer.settings, wanted).await?,
        _ => jobs::in_state(tx, &workspace.name, name, State::Ready, i64::MIN, wanted)
            .await?
            .into_iter()
            .map(|job| vec![job])
            .collect(),
    };
    let is_empty = |turn: &Vec<Job>| turn.iter().all(|job| job.erased);
    for mut job in turns.iter().filter(|turn| is_empty(turn)).flatten().cloned() {
        job.set(State::Dismissed, None, now);
        ledger.put_back(job);
        // It took the place of a job that a claim could have had.
        consumer.ready.notify_one();
    }
    turns.retain(|turn| !is_empty(turn));
    for (claim, lent) in claims {
        let mut room = Room::response();
        while lent.len() < claim.max_jobs
            && let Some(mut turn) = turns.pop_front_if(|turn| room.admits(turn.iter().map(|job| job.size).sum()))
        {
            let lease = rand::random();
            turn[0].rest_of_turn = turn[1..].iter().map(|job| job.decision).collect();
            for job in &mut turn {
                job.lend(lease, now + claim.lease, now);
                ledger.put(job.clone());
            }
            lent.push(turn);
        }
    }
    Ok(())
}

/// The next turn of each conversation that has a ready job. Jobs whose turn has not come stop being ready.
async fn in_order(
    tx: &mut Conn,
    ledger: &mut Ledger<'_>,
    name: &str,
    consumer: &Consumer,
    wanted: usize,
) -> db::Result<VecDeque<Vec<Job>>> {
    let (workspace, now) = (ledger.workspace, ledger.now);
    let mut ready =
        VecDeque::from(jobs::in_state(tx, &workspace.name, name, State::Ready, i64::MIN, wanted.min(LOOKS)).await?);
    if ready.is_empty() {
        return Ok(VecDeque::new());
    }
    let (mut seen, mut turns) = (jobs::busy(tx, &workspace.name, name).await?, VecDeque::new());
    let (mut placed, mut looks) = (BTreeSet::new(), 0);
    while turns.len() < wanted
        && let Some(mut job) = ready.pop_front()
    {
        let arrival = job.arrival;
        if seen.insert(job.conversation) {
            let length = if consumer.turn_gap.is_some() { LONGEST_TURN } else { 1 };
            let mut line = jobs::line(tx, job.conversation, name, length).await?;
            placed.insert(line[0].decision);
            match line::next(&line, &surroundings(tx, ledger, consumer, &job).await?, now) {
                Next::Turn(places) => {
                    placed.extend(places.iter().map(|at| line[*at].decision));
                    // Should no claim have room for it, it stays ready.
                    line[0].offer(now);
                    turns.push_back(places.iter().map(|at| line[*at].clone()).collect());
                }
                Next::Until(time) => line[0].set(State::Delayed, Some(time), now),
                Next::Blocked => line[0].set(State::Blocked, None, now),
            }
            ledger.put(line.swap_remove(0));
        }
        if !placed.contains(&job.decision) {
            job.set(State::Blocked, None, now);
            ledger.put(job);
        }
        looks += 1;
        if looks == LOOKS {
            // A claim must come back for those behind these.
            workspace.consumers[name].ready.notify_one();
            break;
        }
        if ready.is_empty() && turns.len() < wanted {
            ready.extend(jobs::in_state(tx, &workspace.name, name, State::Ready, arrival, looks.max(16)).await?);
        }
    }
    Ok(turns)
}

async fn surroundings(tx: &mut Conn, ledger: &Ledger<'_>, consumer: &Consumer, job: &Job) -> db::Result<Surroundings> {
    let workspace = ledger.workspace;
    let waiting = albums::waiting_in(tx, &workspace.name, &job.scope).await?;
    let waits = waiting.iter().filter_map(|album| album.wait(&workspace.policy));
    Ok(Surroundings {
        collecting: waits.filter(|wait| wait.inbound && consumer.takes(wait.kind)).map(|wait| wait.first.arrival).min(),
        heard_at: if consumer.turn_gap.is_some() {
            conversations::heard_at(tx, job.conversation).await?
        } else {
            ledger.now
        },
        turn_gap: consumer.turn_gap,
        max_wait: workspace.policy.max_wait,
    })
}
