//! A process's background work, and its orderly end.

use std::{
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use backon::{BackoffBuilder, ExponentialBuilder};
use futures::{FutureExt, future::BoxFuture};
use tokio::{
    task::JoinHandle,
    time::{Instant, sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

/// How long requests in flight get to finish. The rest of the promised ten seconds is for flushing traces.
const DRAIN: Duration = Duration::from_secs(6);

/// How often a failure that goes on is logged again.
const REMINDER: Duration = Duration::from_secs(30);

/// A loop that runs until it is stopped. It may be cancelled at any `await`.
pub trait Worker: Send + 'static {
    /// Does one round, including any wait for the next. After an error it is called again within a second.
    fn step(&mut self) -> impl Future<Output = anyhow::Result<()>> + Send;
}

/// Every task of a process. Clones share one set.
#[derive(Clone, Default)]
pub struct Tasks {
    stop: CancellationToken,
    /// That of the whole process, if this is a part of it.
    stop_of_process: Option<CancellationToken>,
    tracker: TaskTracker,
    panicked: Arc<AtomicBool>,
}

impl Tasks {
    /// A part of these tasks, which ends with them and can also be stopped by itself.
    pub fn part(&self) -> Self {
        Self { stop: self.stop.child_token(), stop_of_process: Some(self.stop_of_process()), ..self.clone() }
    }

    fn stop_of_process(&self) -> CancellationToken {
        self.stop_of_process.as_ref().unwrap_or(&self.stop).clone()
    }

    /// Runs `worker` until shutdown. `what` names it in the log.
    pub fn run(&self, what: impl Into<String>, mut worker: impl Worker) {
        let (what, stop) = (what.into(), self.stop.clone());
        let backoff = ExponentialBuilder::new()
            .with_min_delay(Duration::from_millis(50))
            .with_max_delay(Duration::from_secs(1))
            .without_max_times();
        self.spawn(async move {
            let mut delays = backoff.build();
            let mut logged: Option<Instant> = None;
            loop {
                if let Err(error) = worker.step().await {
                    // At shutdown, a worker can find that one which it depends on has ended first.
                    if !stop.is_cancelled() && logged.is_none_or(|at| at.elapsed() > REMINDER) {
                        tracing::warn!("{what} failed and will be retried: {error:#}");
                        logged = Some(Instant::now());
                    }
                    sleep(delays.next().unwrap_or_default()).await;
                } else if logged.take().is_some() {
                    tracing::info!("{what} works again");
                    delays = backoff.build();
                }
            }
        });
    }

    /// Runs `task` until it ends or shutdown begins. If it panics, the process stops rather than go on without it.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        // Each layer of `async` would hold another copy of a future that is not boxed.
        let (stop, task) = (self.stop.clone(), task.boxed());
        self.spawn_graceful(async move { stop.run_until_cancelled(task).await.unwrap_or_default() });
    }

    /// As [`Self::spawn`], but shutdown waits for the task. A long one should watch [`Self::stopping`] itself.
    pub fn spawn_graceful(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.spawn_boxed(task.boxed());
    }

    fn spawn_boxed(&self, task: BoxFuture<'static, ()>) {
        let (stop, panicked) = (self.stop_of_process(), self.panicked.clone());
        self.tracker.spawn(async move {
            if AssertUnwindSafe(task).catch_unwind().await.is_err() {
                panicked.store(true, Ordering::Relaxed);
                stop.cancel();
            }
        });
    }

    /// Runs work for one client, which shutdown waits for. A panic ends only that, so no input can stop the process.
    pub fn spawn_for_client<T: Send + 'static>(&self, work: impl Future<Output = T> + Send + 'static) -> JoinHandle<T> {
        self.tracker.spawn(work)
    }

    /// Resolves once shutdown has begun.
    pub fn stopping(&self) -> impl Future<Output = ()> + Send + use<> {
        self.stop.child_token().cancelled_owned()
    }

    /// The outcome of `wait`, unless shutdown begins before there is one.
    pub async fn unless_stopping<T>(&self, wait: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            outcome = wait => Some(outcome),
            () = self.stop.cancelled() => None,
        }
    }

    /// Whether shutdown has begun.
    pub fn is_stopping(&self) -> bool {
        self.stop.is_cancelled()
    }

    /// Begins the shutdown of the process, or of this part.
    pub fn stop(&self) {
        self.stop.cancel();
    }

    /// Stops every task, and waits a bounded time for requests in flight.
    pub async fn shut_down(&self) -> anyhow::Result<()> {
        self.stop();
        self.tracker.close();
        if timeout(DRAIN, self.tracker.wait()).await.is_err() {
            tracing::warn!(connections = self.tracker.len(), "cut off clients that did not finish in time");
        }
        anyhow::ensure!(!self.panicked.load(Ordering::Relaxed), "a background task panicked");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_stops_the_process_with_an_error() {
        for spawn in [Tasks::spawn, Tasks::spawn_graceful] {
            let tasks = Tasks::default();
            spawn(&tasks, futures::future::lazy(|_| panic!("a bug")).boxed());
            tasks.stopping().await;
            assert!(tasks.shut_down().await.is_err());
        }
    }
}
