//! The transaction that serves relayed changes, timers and workers, for as many workspaces as have any.

use std::{
    collections::{BTreeSet, HashMap},
    panic::AssertUnwindSafe,
    sync::Arc,
    time::Duration,
};

use albumd_platform::{
    db::{Batch, Committer, Conn, Locking, Result},
    identity::DecisionId,
    names::WorkspaceName,
};
use albumd_proto::relay::v1::Evidence;
use futures::FutureExt;

use super::{
    apply::{self, Relayed},
    fire_timers::{self, DueSource},
    leasing::{self, Look, Share},
    locked::LockedTx,
    worker_reports,
};
use crate::{
    rules::jobs::{LeaseStatus, Rejection, Turn, WorkerReport, payload},
    store::{handle::Store, reads::Payloads},
};

/// The most that the claims of one transaction may get in all, for one read to serve them.
const SHARED_PAYLOAD_BYTES: usize = 1 << 20;

pub(crate) struct Call(pub(super) Request);

pub(super) enum Request {
    Apply(Relayed),
    FireTimers(DueSource),
    Report(WorkerReport),
    Evidence(Evidence),
    ExpireDue,
    Claim(Look),
}

/// Each kind of request uses the fields that are about it.
#[derive(Default)]
pub(crate) struct Answer {
    /// How many of the first relayed changes were applied.
    pub(super) applied: usize,
    /// More timers, leases or delays may be due.
    pub(super) more_may_be_due: bool,
    pub(super) reported: Option<Result<LeaseStatus, Rejection>>,
    pub(super) share: Share,
    /// Without them, the caller has to read what goes with its turns.
    pub(super) payloads: Option<Payloads>,
}

/// Commits the calls of one workspace.
pub(crate) struct CallCommitter(pub(super) Arc<Store>);

impl Committer for CallCommitter {
    type Item = Call;
    type Outcome = Answer;
    type Transaction = Conn;

    const LINGER: Duration = Duration::from_millis(1);

    fn weight(Call(request): &Call) -> usize {
        match request {
            Request::Apply(relayed) => relayed.weight(),
            Request::Claim(look) => 1024 * look.turns,
            Request::FireTimers(_) | Request::Report(_) | Request::Evidence(_) | Request::ExpireDue => 0,
        }
    }

    async fn begin(&self) -> Result<Conn> {
        self.0.db.write().await
    }

    async fn commit(conn: Conn, batches: &[Batch<'_, Self>], locking: Locking) -> Result<Vec<Option<Vec<Answer>>>> {
        let stores = batches.iter().map(|(Self(store), _)| &**store).collect();
        let tx = LockedTx::take_locks(conn, stores, locking).await?;
        let (mut answers, mut requests) = (Vec::new(), Vec::new());
        for (Self(store), calls) in batches {
            let is_covered = tx.covers(store);
            answers.push(is_covered.then(|| Vec::from_iter(calls.iter().map(|_| Answer::default()))));
            requests.extend(calls.iter().filter(|_| is_covered).map(|Call(request)| (store.workspace(), request)));
        }
        let mut flat = Vec::from_iter(answers.iter_mut().flatten().flatten());
        serve(tx, &requests, &mut flat).await?;
        if let Some((Self(store), _)) = batches.first() {
            // A panic from here on would have the calls committed a second time.
            let _read_or_not = AssertUnwindSafe(add_payloads(store, &mut flat)).catch_unwind().await;
        }
        Ok(answers)
    }
}

/// The requests of one kind, and the index of each among all.
fn pick<'a, T>(
    requests: &[(&'a WorkspaceName, &'a Request)],
    of_its_kind: fn(&'a Request) -> Option<T>,
) -> (Vec<usize>, Vec<(&'a WorkspaceName, T)>) {
    let all = requests.iter().enumerate();
    all.filter_map(|(index, (workspace, request))| Some((index, (*workspace, of_its_kind(request)?)))).unzip()
}

/// Claims go last, so that one can have a turn that this same transaction has made or freed.
async fn serve(
    mut tx: LockedTx<'_>,
    requests: &[(&WorkspaceName, &Request)],
    answers: &mut [&mut Answer],
) -> Result<()> {
    let mut committed = Vec::new();
    let (at, relayed) =
        pick(requests, |request| if let Request::Apply(relayed) = request { Some(relayed) } else { None });
    for (index, applied) in at.into_iter().zip(apply::apply(&mut tx, &relayed, &mut committed).await?) {
        answers[index].applied = applied;
    }
    let (at, due) = pick(requests, |request| if let Request::FireTimers(due) = request { Some(due) } else { None });
    for (index, more) in at.into_iter().zip(fire_timers::fire(&mut tx, &due, &mut committed).await?) {
        answers[index].more_may_be_due = more;
    }
    tx.save_turns();
    // Evidence goes before the reports, or the echo of a part that has just been accepted could settle the next part.
    let (_, evidence) = pick(requests, |request| if let Request::Evidence(it) = request { Some(it) } else { None });
    worker_reports::apply_evidence(&mut tx, &evidence).await?;
    let (at, reports) =
        pick(requests, |request| if let Request::Report(report) = request { Some(report) } else { None });
    for (index, result) in at.into_iter().zip(worker_reports::apply(&mut tx, &reports).await?) {
        answers[index].reported = Some(result);
    }
    let (at, asking) =
        pick(requests, |request| matches!(request, Request::ExpireDue | Request::Claim(_)).then_some(()));
    let with_more = leasing::expire_due(&mut tx, BTreeSet::from_iter(asking.iter().map(|(name, ())| *name))).await?;
    for (index, (workspace, ())) in at.into_iter().zip(asking) {
        answers[index].more_may_be_due = with_more.contains(workspace);
    }
    let (at, looks) = pick(requests, |request| if let Request::Claim(look) = request { Some(look) } else { None });
    for (index, share) in at.into_iter().zip(leasing::lease_turns(&mut tx, &looks).await?) {
        answers[index].share = share;
    }
    tx.commit().await?;
    committed.into_iter().for_each(|projection| projection.announce());
    Ok(())
}

pub(super) fn decisions_of<'a>(turns: impl IntoIterator<Item = &'a Turn>) -> Vec<DecisionId> {
    turns.into_iter().flat_map(Turn::listed_jobs).map(|job| job.decision).collect()
}

/// Reads the payloads of all the claims together, if they are small. It runs once the locks are free again.
async fn add_payloads(any_store: &Store, answers: &mut [&mut Answer]) {
    let leased = Vec::from_iter(answers.iter().flat_map(|answer| &answer.share.turns));
    if !(1..=SHARED_PAYLOAD_BYTES).contains(&leased.iter().map(|turn| turn.size()).sum()) {
        return;
    }
    // After an error each claim reads for itself, so that a damaged message fails no claim but its own.
    let Ok(mut all) = any_store.job_payloads(&decisions_of(leased)).await else { return };
    // A message may have grown since its job was made, and left no space for the messages of other claims.
    if all.values().any(|payload| payload.messages.len() < payload::candidates(&payload.decision).count()) {
        return;
    }
    for answer in answers {
        // Two consumers can have the same decision, and the second then reads for itself.
        let own = decisions_of(&answer.share.turns).into_iter().map(|id| all.remove_entry(&id));
        answer.payloads = own.collect::<Option<HashMap<_, _>>>();
    }
}
