//! `WorkService`.

use std::time::Duration;

use albumd_proto::v1::{self as pb, work_service_server::WorkService};
use tonic::{Request, Response, Status};

use super::{Api, Error, auth::Caller, request};
use crate::jobs::{Claim, Report, Retry};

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
        let (caller, asked) = Caller::of(request)?;
        let consumer = caller.consumer()?.to_owned();
        let max_jobs = match request::count("max_jobs", asked.max_jobs)? {
            count @ ..=MOST_JOBS => count.max(1),
            _ => return Err(Error::Invalid("max_jobs", format!("it is more than {MOST_JOBS}")).into()),
        };
        let lease = request::lifetime("lease", asked.lease, DEFAULT_LEASE, LONGEST_LEASE)?;
        let wait = request::duration("wait", asked.wait, LONGEST_WAIT)?.unwrap_or_default();
        let _seat = caller.workspace().claims.try_acquire().map_err(|_| Error::Crowded("waiting claims"))?;
        let lent = caller.desk.claim(Claim { consumer, max_jobs, lease }, wait, self.tasks.stopping()).await?;
        Ok(pb::ClaimJobsResponse { jobs: lent.into_iter().map(|lent| lent.job).collect() }.into())
    }

    async fn complete_job(
        &self,
        request: Request<pb::CompleteJobRequest>,
    ) -> Result<Response<pb::CompleteJobResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        caller
            .desk
            .report(caller.consumer()?, request::id("lease_id", &asked.lease_id, "lease")?, Report::Complete)
            .await?;
        Ok(pb::CompleteJobResponse {}.into())
    }

    async fn extend_lease(
        &self,
        request: Request<pb::ExtendLeaseRequest>,
    ) -> Result<Response<pb::ExtendLeaseResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        let (consumer, lease) = (caller.consumer()?, request::id("lease_id", &asked.lease_id, "lease")?);
        let length = request::lifetime("lease", asked.lease, DEFAULT_LEASE, LONGEST_LEASE)?;
        let end = caller.desk.report(consumer, lease, Report::Extend(length)).await?;
        Ok(pb::ExtendLeaseResponse { lease_expires_at: end.map(Into::into) }.into())
    }

    async fn fail_job(&self, request: Request<pb::FailJobRequest>) -> Result<Response<pb::FailJobResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        let (consumer, lease) = (caller.consumer()?, request::id("lease_id", &asked.lease_id, "lease")?);
        let retry = match request::duration("retry_after", asked.retry_after, LONGEST_LEASE)? {
            Some(_) if asked.give_up => return Err(Error::Invalid("retry_after", "it excludes give_up".into()).into()),
            Some(delay) => Retry::After(delay),
            None if asked.give_up => Retry::Never,
            None => Retry::BackOff(Duration::ZERO),
        };
        let cause = asked.cause.chars().take(LONGEST_CAUSE).collect();
        caller.desk.report(consumer, lease, Report::Fail { cause, retry }).await?;
        Ok(pb::FailJobResponse {}.into())
    }
}
