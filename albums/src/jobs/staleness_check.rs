//! Telling the workers that wait in `ExtendLease` when their turns are stale, and typing when its lease has ended.
//!
//! Any replica may make a turn stale, so the turns are read at intervals, all together. With no worker waiting, none is.

use std::{collections::HashMap, time::Duration};

use albumd_platform::{
    names::ConsumerName,
    tasks::{Tasks, Worker},
};
use tokio::{
    sync::{mpsc, oneshot},
    time::sleep,
};

use crate::{
    rules::jobs::{LeaseId, Rejection, Staleness, TurnKey},
    store::Database,
};

const INTERVAL: Duration = Duration::from_millis(200);

struct Waiter {
    turn: TurnKey,
    lease: LeaseId,
    /// Without it, only the end of the lease is news.
    max_wait: Option<Duration>,
    reply: oneshot::Sender<Result<Staleness, Rejection>>,
}

/// Clones share one task.
#[derive(Clone)]
pub(crate) struct StalenessCheck(mpsc::UnboundedSender<Waiter>);

impl StalenessCheck {
    pub(crate) fn start(database: Database, tasks: &Tasks) -> Self {
        let (sender, new) = mpsc::unbounded_channel();
        tasks.run("checking for stale turns", Checker { database, new, waiters: Vec::new() });
        Self(sender)
    }

    /// Resolves once the turn under a lease is stale, or with an error once the lease has ended.
    pub(crate) async fn until_stale(
        &self,
        consumer: &ConsumerName,
        lease: LeaseId,
        max_wait: Duration,
    ) -> Result<Staleness, Rejection> {
        self.wait(consumer, lease, Some(max_wait)).await
    }

    pub(super) async fn until_ended(&self, consumer: &ConsumerName, lease: LeaseId) {
        let _always_an_error = self.wait(consumer, lease, None).await;
    }

    async fn wait(
        &self,
        consumer: &ConsumerName,
        lease: LeaseId,
        max_wait: Option<Duration>,
    ) -> Result<Staleness, Rejection> {
        let (reply, answer) = oneshot::channel();
        let _may_be_stopping = self.0.send(Waiter { turn: (lease.decision, consumer.clone()), lease, max_wait, reply });
        match answer.await {
            Ok(answer) => answer,
            Err(_has_stopped) => std::future::pending().await,
        }
    }
}

struct Checker {
    database: Database,
    new: mpsc::UnboundedReceiver<Waiter>,
    waiters: Vec<Waiter>,
}

impl Worker for Checker {
    async fn step(&mut self) -> anyhow::Result<()> {
        if self.waiters.is_empty() {
            self.waiters.extend(self.new.recv().await);
        }
        sleep(INTERVAL).await;
        self.waiters.extend(std::iter::from_fn(|| self.new.try_recv().ok()));
        self.waiters.retain(|waiter| !waiter.reply.is_closed());
        if self.waiters.is_empty() {
            return Ok(());
        }

        let now = self.database.now().await?;
        let keys = self.waiters.iter().map(|waiter| waiter.turn.clone()).collect();
        let found = self.database.turns_with_staff_activity(keys).await?;
        let found: HashMap<_, _> = found.iter().map(|(turn, staff)| (turn.key(), (turn, staff))).collect();
        for waiter in std::mem::take(&mut self.waiters) {
            let news = match found.get(&waiter.turn).filter(|(turn, _)| turn.lease_id() == Some(waiter.lease)) {
                Some((turn, staff)) => turn.news_for_worker(staff, waiter.max_wait.unwrap_or_default(), now),
                None => Some(Err(Rejection::lease_ended())),
            };
            match news.filter(|news| news.is_err() || waiter.max_wait.is_some()) {
                Some(news) => drop(waiter.reply.send(news)),
                None => self.waiters.push(waiter),
            }
        }
        Ok(())
    }
}
