//! Claiming a consumer's jobs in order to push them. To the job queue, this is one more worker.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    claim::{LEASE, while_held},
    names::ConsumerName,
    span_in,
    tasks::{Tasks, Worker},
};
use backon::{ExponentialBuilder, Retryable};
use futures::FutureExt;
use tokio::sync::Semaphore;
use tracing::Instrument;

use super::{
    answer::{self, LARGEST_ANSWER},
    endpoint::{Endpoint, PushFailure, PushSettings},
};
use crate::{
    error::Error,
    jobs::{
        queue::{JobQueue, LeasedJob},
        replies::Replier,
    },
    rules::jobs::{Conflict, LeaseId, Retry, SendResult, WorkerAction, claims::Claim},
    settings::Consumer,
};

/// The most requests in flight, for each consumer on each replica.
const PARALLEL_PUSHES: usize = 16;

/// How long one claim waits for a job before the next is made.
const CLAIM_WAIT: Duration = Duration::from_hours(1);

#[derive(Clone)]
pub(crate) struct Pusher {
    queue: Arc<JobQueue>,
    consumer: ConsumerName,
    endpoint: Arc<Endpoint>,
    /// Each request is a send, so one that gets no answer goes to a person and is not repeated.
    sends_once: bool,
    slots: Arc<Semaphore>,
    tasks: Tasks,
    /// Once this part of the tasks is stopped, it claims no more jobs.
    until: Tasks,
}

impl Pusher {
    /// Returns `None` if the consumer has no `push_url`. `is_stored` says that its workspace came through the API.
    pub(crate) fn new(
        queue: &Arc<JobQueue>,
        name: &ConsumerName,
        consumer: &Consumer,
        is_stored: bool,
        settings: &PushSettings,
        until: &Tasks,
        process: &Tasks,
    ) -> Option<Self> {
        Some(Self {
            endpoint: Arc::new(Endpoint::of(consumer, is_stored, settings)?),
            queue: queue.clone(),
            consumer: name.clone(),
            sends_once: consumer.pushes_once(),
            slots: Arc::new(Semaphore::new(PARALLEL_PUSHES)),
            tasks: process.part(),
            until: until.clone(),
        })
    }

    /// It is not simply cancelled with `until`, because a claim that is cut off leaves a lease to run out.
    pub(crate) fn start(self) {
        let what = format!("pushing to {}/{}", self.queue.workspace.name(), self.consumer);
        self.tasks.clone().run(what, self);
    }

    /// Sends one job while renewing its lease, and reports the result.
    async fn push(&self, LeasedJob { lease, job, revision, .. }: LeasedJob) -> Result<(), Error> {
        // The request goes on when its lease is lost, since a late answer still completes the job and closes its review.
        let renew =
            || async { self.queue.report(&self.consumer, lease, WorkerAction::Extend(LEASE)).await.map(|_| true) };
        // An endpoint that deduplicates must not skip a job that has newer messages, or that a person wants done again.
        let webhook_id = match revision {
            0 => format!("{}_{}", lease.decision, self.consumer),
            _ => format!("{}_{}_{revision}", lease.decision, self.consumer),
        };
        let send = async {
            if self.sends_once {
                self.report(lease, WorkerAction::BeginSend { number: None, only_if_current: false }).await?;
            }
            match self.endpoint.deliver(&webhook_id, job).await {
                Ok(None) => self.report(lease, WorkerAction::Complete { note: String::new() }).await.map(|()| None),
                Ok(Some(answer)) => {
                    let refusal = self.reply(lease, &answer).await?;
                    Ok(refusal
                        .map(|cause| (format!("the answer of push_url was not sent: {cause}"), Retry::Never, false)))
                }
                Err(PushFailure { cause, retry_after, is_unanswered }) => {
                    Ok(Some((cause, Retry::BackOff(retry_after), is_unanswered)))
                }
            }
        };
        let failure = while_held(send, renew).await.transpose()?.flatten();
        let Some((cause, retry, is_unanswered)) = failure else { return Ok(()) };
        tracing::warn!(consumer = &*self.consumer, decision_id = %lease.decision, "a push failed: {cause}");
        if !is_unanswered {
            self.end_as_not_sent(lease).await?;
        }
        self.report(lease, WorkerAction::Fail { cause, retry }).await
    }

    async fn end_as_not_sent(&self, lease: LeaseId) -> Result<(), Error> {
        let not_sent = WorkerAction::EndSend { number: None, result: SendResult::NotSent, note: String::new() };
        if self.sends_once { self.report(lease, not_sent).await } else { Ok(()) }
    }

    /// Has the reply in an answer sent, or completes the job if there is none. Returns why the reply was refused, if it was.
    async fn reply(&self, lease: LeaseId, answer: &[u8]) -> Result<Option<String>, Error> {
        let reply = match answer::reply_in(answer) {
            _ if answer.len() > LARGEST_ANSWER => return Ok(Some("it is larger than 4 MiB".into())),
            Ok(Some(reply)) => reply,
            Ok(None) => {
                self.end_as_not_sent(lease).await?;
                let note = "The answer of push_url had no reply.".into();
                return self.report(lease, WorkerAction::Complete { note }).await.map(|()| None);
            }
            Err(cause) => return Ok(Some(cause)),
        };
        let store = || self.queue.reply(&self.consumer, lease, reply.clone(), Replier::Push);
        let may_pass = |error: &Error| matches!(error, Error::Database(_) | Error::IntakeSilent);
        match store.retry(ExponentialBuilder::new()).when(may_pass).await {
            Err(error @ (Error::Invalid(..) | Error::Conflict(Conflict::CannotReply, _) | Error::IntakeSilent)) => {
                Ok(Some(error.to_string()))
            }
            other => other.map(|_| None),
        }
    }

    /// A report that is lost costs a repeated push or a review, so it is tried again through a short outage.
    async fn report(&self, lease: LeaseId, action: WorkerAction) -> Result<(), Error> {
        let report = || self.queue.report(&self.consumer, lease, action.clone());
        report.retry(ExponentialBuilder::new()).when(|error| matches!(error, Error::Database(_))).await.map(drop)
    }
}

impl Worker for Pusher {
    async fn step(&mut self) -> anyhow::Result<()> {
        // It waits for a free slot first, so that it leases only jobs that it can send at once.
        drop(self.slots.acquire().await?);
        let max_jobs = self.slots.available_permits();
        let claim = Claim { consumer: self.consumer.clone(), max_jobs, lease_length: LEASE };
        let claimed = match self.until.is_stopping() {
            true => Err(Error::Stopping),
            false => self.queue.claim(claim, CLAIM_WAIT, self.until.stopping().map(|()| Error::Stopping)).await,
        };
        if matches!(claimed, Err(Error::Stopping)) {
            self.tasks.stop();
            return std::future::pending().await;
        }
        for leased in claimed? {
            let slot = self.slots.clone().acquire_owned().await?;
            let span = span_in!(leased.trace, "push", otel.kind = "client", consumer = &*self.consumer);
            let pusher = self.clone();
            let push = async move {
                if let Err(error) = pusher.push(leased).await
                    && !matches!(error, Error::Stale(_))
                {
                    tracing::warn!(consumer = &*pusher.consumer, "the result of a push was not recorded: {error}");
                }
                drop(slot);
            };
            // Shutdown waits for the push, so that a restart does not have to repeat it.
            self.tasks.spawn_graceful(push.instrument(span));
        }
        Ok(())
    }
}
