//! `WorkService`, through which workers get their jobs and report on them.

use std::{num::NonZero, time::Duration};

use albumd_proto::v1::{self as pb, work_service_server::WorkService};
use futures::FutureExt;
use tokio::time::{Instant, sleep_until};
use tonic::{Request, Response, Status};

use super::fields;
use crate::{
    api::{auth::Caller, body_budget::Room, state::Api},
    error::Error,
    jobs::Replier,
    rules::jobs::{Retry, SendResult, WorkerAction, claims::Claim},
};

const MOST_JOBS: usize = 1000;
const DEFAULT_LEASE: Duration = Duration::from_secs(30);
const LONGEST_LEASE: Duration = Duration::from_hours(12);
const LONGEST_WAIT: Duration = Duration::from_mins(10);
const LONGEST_CAUSE: usize = 1000;
const LONGEST_SEND_NOTE: usize = 4000;

#[tonic::async_trait]
impl WorkService for Api {
    async fn claim_jobs(
        &self,
        request: Request<pb::ClaimJobsRequest>,
    ) -> Result<Response<pb::ClaimJobsResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(claim_jobs(self, &caller, asked).await?.into())
    }

    async fn complete_job(
        &self,
        request: Request<pb::CompleteJobRequest>,
    ) -> Result<Response<pb::CompleteJobResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(complete_job(&caller, asked).await?.into())
    }

    async fn extend_lease(
        &self,
        request: Request<pb::ExtendLeaseRequest>,
    ) -> Result<Response<pb::ExtendLeaseResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(extend_lease(self, &caller, asked).await?.into())
    }

    async fn fail_job(&self, request: Request<pb::FailJobRequest>) -> Result<Response<pb::FailJobResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(fail_job(&caller, asked).await?.into())
    }

    async fn return_job(
        &self,
        request: Request<pb::ReturnJobRequest>,
    ) -> Result<Response<pb::ReturnJobResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(return_job(&caller, asked).await?.into())
    }

    async fn reply(&self, request: Request<pb::ReplyRequest>) -> Result<Response<pb::ReplyResponse>, Status> {
        let (room, (caller, asked)) = (request.extensions().get::<Room>().cloned(), Caller::of(request)?);
        // A call that was cut off after its commit would leave intake without its verdict.
        let replied = self.tasks.spawn_for_client(reply(caller, asked).inspect(move |_| drop(room))).await;
        Ok(replied.map_err(|_| Error::Bug)??.into())
    }

    async fn show_typing(
        &self,
        request: Request<pb::ShowTypingRequest>,
    ) -> Result<Response<pb::ShowTypingResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        let (consumer, lease) = (caller.require_worker()?, fields::id("lease_id", &asked.lease_id, "lease")?);
        caller.served.jobs.show_typing(consumer, lease, &self.staleness, &self.tasks).await?;
        Ok(pb::ShowTypingResponse {}.into())
    }

    async fn begin_send(
        &self,
        request: Request<pb::BeginSendRequest>,
    ) -> Result<Response<pb::BeginSendResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(begin_send(&caller, asked).await?.into())
    }

    async fn end_send(&self, request: Request<pb::EndSendRequest>) -> Result<Response<pb::EndSendResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(end_send(&caller, asked).await?.into())
    }
}

async fn claim_jobs(api: &Api, caller: &Caller, asked: pb::ClaimJobsRequest) -> Result<pb::ClaimJobsResponse, Error> {
    let consumer = caller.require_worker()?.clone();
    let max_jobs = fields::count("max_jobs", asked.max_jobs)?.max(1);
    if max_jobs > MOST_JOBS {
        return Err(Error::Invalid("max_jobs", format!("it is more than {MOST_JOBS}")));
    }
    let lease_length = fields::lifetime("lease", asked.lease, DEFAULT_LEASE, LONGEST_LEASE)?;
    let wait = fields::duration("wait", asked.wait, LONGEST_WAIT)?.unwrap_or_default();

    let _slot = caller.served.claim_slots.try_acquire().map_err(|_| Error::TooMany("waiting claims"))?;
    let claim = Claim { consumer, max_jobs, lease_length };
    let leased = caller.served.jobs.claim(claim, wait, caller.cut_off(api)).await?;
    Ok(pb::ClaimJobsResponse { jobs: leased.into_iter().map(|leased| leased.job).collect() })
}

async fn complete_job(caller: &Caller, asked: pb::CompleteJobRequest) -> Result<pb::CompleteJobResponse, Error> {
    let consumer = caller.require_worker()?;
    let lease = fields::id("lease_id", &asked.lease_id, "lease")?;
    let note = asked.note.chars().take(LONGEST_SEND_NOTE).collect();
    caller.served.jobs.report(consumer, lease, WorkerAction::Complete { note }).await?;
    Ok(pb::CompleteJobResponse {})
}

async fn extend_lease(
    api: &Api,
    caller: &Caller,
    asked: pb::ExtendLeaseRequest,
) -> Result<pb::ExtendLeaseResponse, Error> {
    let consumer = caller.require_worker()?;
    let lease = fields::id("lease_id", &asked.lease_id, "lease")?;
    let length = fields::lifetime("lease", asked.lease, DEFAULT_LEASE, LONGEST_LEASE)?;
    let wait = fields::duration("wait", asked.wait, length)?.unwrap_or_default();

    // The wait counts from before the extension, so that it is over before the lease is.
    let end_of_wait = Instant::now() + wait;
    let action = if wait.is_zero() { WorkerAction::Extend(length) } else { WorkerAction::Watch(length) };
    let mut status = caller.served.jobs.report(consumer, lease, action).await?;
    if status.stale.is_none() && !wait.is_zero() {
        let _slot = caller.served.wait_slots.try_acquire().map_err(|_| Error::TooMany("waiting ExtendLease calls"))?;
        let max_wait = caller.workspace().store.rules().policy.max_wait;
        status.stale = tokio::select! {
            stale = api.staleness.until_stale(consumer, lease, max_wait) => Some(stale?),
            () = sleep_until(end_of_wait) => None,
            // The lease has been extended, which the worker should learn even at a shutdown.
            _ = caller.cut_off(api) => None,
        };
    }
    let stale = status.stale.map_or(pb::Staleness::Unspecified, Into::into);
    Ok(pb::ExtendLeaseResponse { lease_expires_at: status.due_at.map(Into::into), stale: stale.into() })
}

async fn fail_job(caller: &Caller, asked: pb::FailJobRequest) -> Result<pb::FailJobResponse, Error> {
    let consumer = caller.require_worker()?;
    let lease = fields::id("lease_id", &asked.lease_id, "lease")?;
    let retry = match (fields::duration("retry_after", asked.retry_after, LONGEST_LEASE)?, asked.give_up) {
        (Some(_), true) => return Err(Error::Invalid("retry_after", "it excludes give_up".into())),
        (Some(delay), false) => Retry::After(delay),
        (None, true) => Retry::Never,
        (None, false) => Retry::BackOff(Duration::ZERO),
    };
    let cause = asked.cause.chars().take(LONGEST_CAUSE).collect();
    caller.served.jobs.report(consumer, lease, WorkerAction::Fail { cause, retry }).await?;
    Ok(pb::FailJobResponse {})
}

async fn return_job(caller: &Caller, asked: pb::ReturnJobRequest) -> Result<pb::ReturnJobResponse, Error> {
    let consumer = caller.require_worker()?;
    let lease = fields::id("lease_id", &asked.lease_id, "lease")?;
    let retry_after = fields::duration("retry_after", asked.retry_after, LONGEST_LEASE)?.unwrap_or_default();
    let cause = asked.cause.chars().take(LONGEST_CAUSE).collect();
    caller.served.jobs.report(consumer, lease, WorkerAction::Return { cause, retry_after }).await?;
    Ok(pb::ReturnJobResponse {})
}

async fn reply(caller: Caller, asked: pb::ReplyRequest) -> Result<pb::ReplyResponse, Error> {
    let consumer = caller.require_worker()?;
    let lease = fields::id("lease_id", &asked.lease_id, "lease")?;
    let replier = Replier::Worker { even_if_stale: asked.even_if_stale };
    let stale = caller.served.jobs.reply(consumer, lease, asked.reply.unwrap_or_default(), replier).await?;
    Ok(pb::ReplyResponse { stale: stale.map_or(pb::Staleness::Unspecified, Into::into).into() })
}

async fn begin_send(caller: &Caller, asked: pb::BeginSendRequest) -> Result<pb::BeginSendResponse, Error> {
    let consumer = caller.require_worker()?;
    let lease = fields::id("lease_id", &asked.lease_id, "lease")?;
    let (number, only_if_current) = (NonZero::new(asked.send_number), asked.only_if_current);
    caller.served.jobs.report(consumer, lease, WorkerAction::BeginSend { number, only_if_current }).await?;
    Ok(pb::BeginSendResponse {})
}

async fn end_send(caller: &Caller, asked: pb::EndSendRequest) -> Result<pb::EndSendResponse, Error> {
    let consumer = caller.require_worker()?;
    let lease = fields::id("lease_id", &asked.lease_id, "lease")?;
    let result = match fields::choice("result", asked.result)? {
        pb::SendResult::Sent => SendResult::Sent,
        pb::SendResult::NotSent => SendResult::NotSent,
        pb::SendResult::Unknown => SendResult::Unknown,
        pb::SendResult::Unspecified => return Err(Error::Invalid("result", "say how the send went".into())),
    };
    let note = asked.note.chars().take(LONGEST_SEND_NOTE).collect();
    let number = NonZero::new(asked.send_number);
    caller.served.jobs.report(consumer, lease, WorkerAction::EndSend { number, result, note }).await?;
    Ok(pb::EndSendResponse {})
}
