//! The queue in which one workspace's calls wait for their transaction. Each is durable before it is answered.

use std::{ops::Range, sync::Arc};

use albumd_platform::{
    db::{self, Group, GroupError, SharedCommits},
    identity::MessageId,
    names::SourceName,
    telemetry::Trace,
};
use albumd_proto::relay::v1::Evidence;
use tracing::Span;

use super::{
    apply::Relayed,
    calls::{Call, CallCommitter, Request, decisions_of},
    fire_timers::DueSource,
    leasing::Look,
};
use crate::{
    error::Error,
    rules::{
        albums::Progress,
        jobs::{LeaseStatus, Turn, WorkerReport, claims::Claim},
        projection::RelayedChange,
    },
    store::{handle::Store, reads::Payloads},
};

/// The most ready turns that one transaction looks at for a claim that asks for fewer.
const MOST_LOOKED_AT: usize = 1024;

/// Where the writers of all workspaces share transactions.
pub(crate) type SharedWriter = SharedCommits<CallCommitter>;

pub(crate) struct Writer {
    pub store: Arc<Store>,
    queue: Group<CallCommitter>,
}

/// What a claim got.
pub(crate) struct Leased {
    pub turns: Vec<Turn>,
    pub payloads: Payloads,
    /// Its consumer may have more turns that are ready.
    pub may_have_more: bool,
}

impl Writer {
    pub(crate) fn start(store: Arc<Store>, shared: &SharedWriter) -> Self {
        Self { queue: Group::start(CallCommitter(store.clone()), shared), store }
    }

    /// Commits one source's changes in order, except those that no retry would help. It returns these with their errors.
    pub(crate) async fn apply_relayed(
        &self,
        source: &SourceName,
        changes: Vec<RelayedChange>,
    ) -> Result<Vec<(MessageId, db::Error)>, GroupError> {
        let changes = Arc::from(changes);
        match self.apply_range(source, &changes, 0..changes.len()).await {
            Err(GroupError::Database(error)) if error.is_about_the_data() => {}
            other => return other.map(|()| Vec::new()),
        }
        // Each change gets a transaction of its own, so that one that meets a damaged row does not hold up the others.
        let mut refused = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            match self.apply_range(source, &changes, index..index + 1).await {
                Err(GroupError::Database(error)) if error.is_about_the_data() => refused.push((change.id, error)),
                other => other?,
            }
        }
        Ok(refused)
    }

    /// Uses as many transactions as it takes, since each loads only so much of the stored messages.
    async fn apply_range(
        &self,
        source: &SourceName,
        changes: &Arc<[RelayedChange]>,
        mut left: Range<usize>,
    ) -> Result<(), GroupError> {
        let mut length = left.len();
        while !left.is_empty() {
            let (range, trace) = (left.start..left.start + length, Trace::of(&Span::current()));
            let relayed = Relayed { source: source.clone(), changes: changes.clone(), range, trace };
            let applied = self.queue.submit(Call(Request::Apply(relayed))).await?.applied;
            left.start += applied;
            // The next messages are probably as large, so there is no use in looking up the sizes of many more.
            length = if applied == 0 { length } else { left.len().min(2 * applied) };
        }
        Ok(())
    }

    /// Fires a source's timers that are due by `progress`, and returns whether more may be due.
    pub(crate) async fn fire_timers(&self, source: SourceName, progress: Progress) -> Result<bool, GroupError> {
        Ok(self.queue.submit(Call(Request::FireTimers(DueSource { source, progress }))).await?.more_may_be_due)
    }

    /// Leases the turns that can go out now, of which there may be none, and reads what goes with them.
    pub(crate) async fn claim(&self, claim: &Claim) -> Result<Leased, Error> {
        let (mut turns, caller) = (claim.max_jobs, Arc::new(()));
        loop {
            let look = Look { claim: claim.clone(), turns, caller: Arc::downgrade(&caller) };
            let answer = self.queue.submit(Call(Request::Claim(look))).await?;
            if answer.share.turns.is_empty() && answer.share.may_have_more {
                // The turns that it looked at were not the next of their threads, and are no longer ready.
                turns = MOST_LOOKED_AT.min(4 * turns);
                continue;
            }
            let payloads = match answer.payloads {
                Some(payloads) => payloads,
                None if answer.share.turns.is_empty() => Payloads::new(),
                None => self.store.job_payloads(&decisions_of(&answer.share.turns)).await?,
            };
            return Ok(Leased { turns: answer.share.turns, payloads, may_have_more: answer.share.may_have_more });
        }
    }

    pub(crate) async fn report(&self, report: WorkerReport) -> Result<LeaseStatus, Error> {
        Ok(self.queue.submit(Call(Request::Report(report))).await?.reported.ok_or(Error::Bug)??)
    }

    /// Lets a receipt or an echo settle the part of a reply that it is about.
    pub(crate) async fn weigh(&self, evidence: Evidence) -> Result<(), GroupError> {
        self.queue.submit(Call(Request::Evidence(evidence))).await.map(drop)
    }

    /// Moves on some of the turns whose leases or delays have ended, and returns whether there may be more.
    pub(crate) async fn expire_due(&self) -> Result<bool, GroupError> {
        Ok(self.queue.submit(Call(Request::ExpireDue)).await?.more_may_be_due)
    }
}
