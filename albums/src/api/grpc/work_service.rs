//! `WorkService`, through which workers get their jobs and report on them.

use std::{num::NonZero, time::Duration};

use albumd_platform::names::{ConsumerName, WorkspaceName};
use albumd_proto::v1::{self as pb, work_service_server::WorkService};
use futures::FutureExt;
use tokio::time::{Instant, sleep_until};
use tonic::{Request, Response, Status};

use super::fields;
use crate::{
    api::{
        auth::{Caller, Worker},
        body_budget::Room,
        state::Api,
    },
    error::Error,
    jobs::Replier,
    rules::jobs::{LeaseId, LeaseStatus, Retry, SendResult, WorkerAction, claims::Claim, send_note_of},
};

const MOST_JOBS: usize = 1000;
const DEFAULT_LEASE: Duration = Duration::from_secs(30);
const LONGEST_LEASE: Duration = Duration::from_hours(12);
const LONGEST_WAIT: Duration = Duration::from_mins(10);
const LONGEST_CAUSE: usize = 1000;

#[tonic::async_trait]
impl WorkService for Api {
    async fn claim_jobs(
        &self,
        request: Request<pb::ClaimJobsRequest>,
    ) -> Result<Response<pb::ClaimJobsResponse>, Status> {
        let worker = Worker::of(request.extensions(), self)?;
        Ok(claim_jobs(self, worker, request.into_inner()).await?.into())
    }

    async fn complete_job(
        &self,
        request: Request<pb::CompleteJobRequest>,
    ) -> Result<Response<pb::CompleteJobResponse>, Status> {
        let lease = Lease::of(self, &request, &request.get_ref().lease_id).await?;
        Ok(complete_job(lease, request.into_inner()).await?.into())
    }

    async fn extend_lease(
        &self,
        request: Request<pb::ExtendLeaseRequest>,
    ) -> Result<Response<pb::ExtendLeaseResponse>, Status> {
        // A pool whose workers are all busy makes no claims, and is alive all the same.
        if let Worker::InPool(worker) = Worker::of(request.extensions(), self)? {
            self.pools.jobs.note_worker(&worker.consumer);
        }
        let lease = Lease::of(self, &request, &request.get_ref().lease_id).await?;
        Ok(extend_lease(self, lease, request.into_inner()).await?.into())
    }

    async fn fail_job(&self, request: Request<pb::FailJobRequest>) -> Result<Response<pb::FailJobResponse>, Status> {
        let lease = Lease::of(self, &request, &request.get_ref().lease_id).await?;
        Ok(fail_job(lease, request.into_inner()).await?.into())
    }

    async fn return_job(
        &self,
        request: Request<pb::ReturnJobRequest>,
    ) -> Result<Response<pb::ReturnJobResponse>, Status> {
        let lease = Lease::of(self, &request, &request.get_ref().lease_id).await?;
        Ok(return_job(lease, request.into_inner()).await?.into())
    }

    async fn reply(&self, request: Request<pb::ReplyRequest>) -> Result<Response<pb::ReplyResponse>, Status> {
        let lease = Lease::of(self, &request, &request.get_ref().lease_id).await?;
        let (room, asked) = (request.extensions().get::<Room>().cloned(), request.into_inner());
        // A call that was cut off after its commit would leave intake without its verdict.
        let replied = self.tasks.spawn_for_client(reply(lease, asked).inspect(move |_| drop(room))).await;
        Ok(replied.map_err(|_| Error::Bug)??.into())
    }

    async fn show_typing(
        &self,
        request: Request<pb::ShowTypingRequest>,
    ) -> Result<Response<pb::ShowTypingResponse>, Status> {
        let Lease { caller, consumer, id } = Lease::of(self, &request, &request.get_ref().lease_id).await?;
        caller.served.jobs.show_typing(&consumer, id, &self.staleness, &self.tasks).await?;
        Ok(pb::ShowTypingResponse {}.into())
    }

    async fn begin_send(
        &self,
        request: Request<pb::BeginSendRequest>,
    ) -> Result<Response<pb::BeginSendResponse>, Status> {
        let lease = Lease::of(self, &request, &request.get_ref().lease_id).await?;
        Ok(begin_send(lease, request.into_inner()).await?.into())
    }

    async fn end_send(&self, request: Request<pb::EndSendRequest>) -> Result<Response<pb::EndSendResponse>, Status> {
        let lease = Lease::of(self, &request, &request.get_ref().lease_id).await?;
        Ok(end_send(lease, request.into_inner()).await?.into())
    }
}

/// The lease that a call is about, with its worker in its workspace.
struct Lease {
    caller: Caller,
    consumer: ConsumerName,
    id: LeaseId,
}

impl Lease {
    async fn of(api: &Api, request: &Request<impl Sync>, id: &str) -> Result<Self, Error> {
        let (worker, id) = (Worker::of(request.extensions(), api)?, fields::id("lease_id", id, "lease")?);
        let caller = worker.under(id, api).await?;
        Ok(Self { consumer: caller.require_worker()?.clone(), caller, id })
    }

    async fn report(&self, action: WorkerAction) -> Result<LeaseStatus, Error> {
        self.caller.served.jobs.report(&self.consumer, self.id, action).await
    }
}

async fn claim_jobs(api: &Api, worker: Worker, asked: pb::ClaimJobsRequest) -> Result<pb::ClaimJobsResponse, Error> {
    let max_jobs = fields::count("max_jobs", asked.max_jobs)?.max(1);
    if max_jobs > MOST_JOBS {
        return Err(Error::Invalid("max_jobs", format!("it is more than {MOST_JOBS}")));
    }
    let lease_length = fields::lifetime("lease", asked.lease, DEFAULT_LEASE, LONGEST_LEASE)?;
    let wait = fields::duration("wait", asked.wait, LONGEST_WAIT)?.unwrap_or_default();

    let claim = |consumer: &ConsumerName| Claim { consumer: consumer.clone(), max_jobs, lease_length };
    let too_many = |_| Error::TooMany("waiting claims");
    let leased = match worker {
        Worker::InWorkspace(caller) => {
            let _slot = caller.served.claim_slots.try_acquire().map_err(too_many)?;
            caller.served.jobs.claim(claim(caller.require_worker()?), wait, caller.cut_off(api)).await?
        }
        Worker::InPool(worker) => {
            worker.require_whole_pool()?;
            let _slot = api.pools.claim_slots.try_acquire().map_err(too_many)?;
            let queue_of = |workspace: &WorkspaceName| worker.queue_of(workspace, &api.access.get());
            tokio::select! {
                biased;
                error = worker.cut_off(api) => return Err(error),
                leased = api.pools.jobs.claim(claim(&worker.consumer), wait, queue_of) => leased?,
            }
        }
    };
    Ok(pb::ClaimJobsResponse { jobs: leased.into_iter().map(|leased| leased.job).collect() })
}

async fn complete_job(lease: Lease, asked: pb::CompleteJobRequest) -> Result<pb::CompleteJobResponse, Error> {
    let note = send_note_of(&asked.note);
    lease.report(WorkerAction::Complete { note }).await?;
    Ok(pb::CompleteJobResponse {})
}

async fn extend_lease(
    api: &Api,
    lease: Lease,
    asked: pb::ExtendLeaseRequest,
) -> Result<pb::ExtendLeaseResponse, Error> {
    let length = fields::lifetime("lease", asked.lease, DEFAULT_LEASE, LONGEST_LEASE)?;
    let wait = fields::duration("wait", asked.wait, length)?.unwrap_or_default();

    // The wait counts from before the extension, so that it is over before the lease is.
    let end_of_wait = Instant::now() + wait;
    let action = if wait.is_zero() { WorkerAction::Extend(length) } else { WorkerAction::Watch(length) };
    let mut status = lease.report(action).await?;
    if status.stale.is_none() && !wait.is_zero() {
        let Lease { caller, consumer, id } = lease;
        let _slot = caller.served.wait_slots.try_acquire().map_err(|_| Error::TooMany("waiting ExtendLease calls"))?;
        let max_wait = caller.workspace().store.rules().policy.max_wait;
        status.stale = tokio::select! {
            stale = api.staleness.until_stale(&consumer, id, max_wait) => Some(stale?),
            () = sleep_until(end_of_wait) => None,
            // The lease has been extended, which the worker should learn even at a shutdown.
            _ = caller.cut_off(api) => None,
        };
    }
    let stale = status.stale.map_or(pb::Staleness::Unspecified, Into::into);
    Ok(pb::ExtendLeaseResponse { lease_expires_at: status.due_at.map(Into::into), stale: stale.into() })
}

async fn fail_job(lease: Lease, asked: pb::FailJobRequest) -> Result<pb::FailJobResponse, Error> {
    let retry = match (fields::duration("retry_after", asked.retry_after, LONGEST_LEASE)?, asked.give_up) {
        (Some(_), true) => return Err(Error::Invalid("retry_after", "it excludes give_up".into())),
        (Some(delay), false) => Retry::After(delay),
        (None, true) => Retry::Never,
        (None, false) => Retry::BackOff(Duration::ZERO),
    };
    let cause = asked.cause.chars().take(LONGEST_CAUSE).collect();
    lease.report(WorkerAction::Fail { cause, retry }).await?;
    Ok(pb::FailJobResponse {})
}

async fn return_job(lease: Lease, asked: pb::ReturnJobRequest) -> Result<pb::ReturnJobResponse, Error> {
    let retry_after = fields::duration("retry_after", asked.retry_after, LONGEST_LEASE)?.unwrap_or_default();
    let cause = asked.cause.chars().take(LONGEST_CAUSE).collect();
    lease.report(WorkerAction::Return { cause, retry_after }).await?;
    Ok(pb::ReturnJobResponse {})
}

async fn reply(Lease { caller, consumer, id }: Lease, asked: pb::ReplyRequest) -> Result<pb::ReplyResponse, Error> {
    let replier = Replier::Worker { even_if_stale: asked.even_if_stale };
    let stale = caller.served.jobs.reply(&consumer, id, asked.reply.unwrap_or_default(), replier).await?;
    Ok(pb::ReplyResponse { stale: stale.map_or(pb::Staleness::Unspecified, Into::into).into() })
}

async fn begin_send(lease: Lease, asked: pb::BeginSendRequest) -> Result<pb::BeginSendResponse, Error> {
    let (number, only_if_current) = (NonZero::new(asked.send_number), asked.only_if_current);
    lease.report(WorkerAction::BeginSend { number, only_if_current }).await?;
    Ok(pb::BeginSendResponse {})
}

async fn end_send(lease: Lease, asked: pb::EndSendRequest) -> Result<pb::EndSendResponse, Error> {
    let result = match fields::choice("result", asked.result)? {
        pb::SendResult::Sent => SendResult::Sent,
        pb::SendResult::NotSent => SendResult::NotSent,
        pb::SendResult::Unknown => SendResult::Unknown,
        pb::SendResult::Unspecified => return Err(Error::Invalid("result", "say how the send went".into())),
    };
    let note = send_note_of(&asked.note);
    let number = NonZero::new(asked.send_number);
    lease.report(WorkerAction::EndSend { number, result, note }).await?;
    Ok(pb::EndSendResponse {})
}
