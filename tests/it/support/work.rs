//! A worker's and an operator's calls.

use albumd_proto::v1 as pb;
use tonic::{Code, Status};
use tonic_types::StatusExt;

use super::{Client, eventually, provider_ids, token};

pub(crate) fn seconds(seconds: i64) -> Option<prost_types::Duration> {
    Some(prost_types::Duration { seconds, nanos: 0 })
}

/// The setting for a consumer of `acme`, whose token `Deployment::client(name)` uses.
pub(crate) fn consumer(name: &str, keys: &[&str]) -> String {
    let tokens = format!("tokens = ['{}']", token("acme", name));
    format!("workspaces.acme.consumers.{name} = {{ {} }}\n", [&[&*tokens], keys].concat().join(", "))
}

/// The provider's ids of a job's messages, through its whole turn.
pub(crate) fn carried(job: &pb::Job) -> Vec<&str> {
    let rest = job.rest_of_turn.iter().flat_map(|part| provider_ids(&part.messages));
    provider_ids(&job.messages).into_iter().chain(rest).collect()
}

pub(crate) fn decision_id(job: &pb::Job) -> String {
    job.decision.as_ref().unwrap().id.clone()
}

/// Asserts that a call was refused with this code, in a message that has these words.
#[track_caller]
pub(crate) fn assert_refused<T: std::fmt::Debug>(result: Result<T, Status>, code: Code, words: &str) {
    let status = result.unwrap_err();
    assert!(status.code() == code && status.message().contains(words), "expected {code:?} {words:?}, got {status:?}");
    assert!(code != Code::FailedPrecondition || !reason_of(&status).is_empty(), "{status:?} has no reason");
}

/// The reason in its `ErrorInfo`, or nothing.
pub(crate) fn reason_of(status: &Status) -> String {
    status.get_details_error_info().map(|info| info.reason).unwrap_or_default()
}

impl Client {
    async fn claim_one(&self, lease: Option<prost_types::Duration>) -> pb::Job {
        let request = pb::ClaimJobsRequest { max_jobs: 1, lease, wait: seconds(60) };
        self.work().claim_jobs(request).await.unwrap().into_inner().jobs.pop().expect("a job")
    }

    /// Waits for the next job, and leases it for longer than any test runs.
    pub(crate) async fn claim(&self) -> pb::Job {
        self.claim_one(seconds(3600)).await
    }

    /// Waits for the next job, and lets its lease run out at once.
    pub(crate) async fn claim_and_vanish(&self) -> pb::Job {
        self.claim_one(Some(prost_types::Duration { seconds: 0, nanos: 1000 })).await
    }

    /// Every job that can be had now.
    pub(crate) async fn claim_ready(&self) -> Vec<pb::Job> {
        let request = pb::ClaimJobsRequest { max_jobs: 1000, lease: seconds(3600), wait: None };
        self.work().claim_jobs(request).await.unwrap().into_inner().jobs
    }

    pub(crate) async fn complete(&self, job: &pb::Job) -> Result<(), Status> {
        self.work()
            .complete_job(pb::CompleteJobRequest { lease_id: job.lease_id.clone(), ..Default::default() })
            .await
            .map(drop)
    }

    pub(crate) async fn fail(&self, job: &pb::Job, how: pb::FailJobRequest) -> Result<(), Status> {
        self.work().fail_job(pb::FailJobRequest { lease_id: job.lease_id.clone(), ..how }).await.map(drop)
    }

    pub(crate) async fn give_back(&self, job: &pb::Job, how: pb::ReturnJobRequest) -> Result<(), Status> {
        self.work().return_job(pb::ReturnJobRequest { lease_id: job.lease_id.clone(), ..how }).await.map(drop)
    }

    pub(crate) async fn begin_send(&self, job: &pb::Job) -> Result<(), Status> {
        let request = pb::BeginSendRequest { lease_id: job.lease_id.clone(), ..Default::default() };
        self.work().begin_send(request).await.map(drop)
    }

    pub(crate) async fn begin_if_current(&self, job: &pb::Job) -> Result<(), Status> {
        let request = pb::BeginSendRequest { lease_id: job.lease_id.clone(), only_if_current: true, send_number: 0 };
        self.work().begin_send(request).await.map(drop)
    }

    /// Waits until a leased turn is stale, and returns why.
    pub(crate) async fn await_staleness(&self, job: &pb::Job) -> pb::Staleness {
        let request =
            pb::ExtendLeaseRequest { lease_id: job.lease_id.clone(), lease: seconds(3600), wait: seconds(60) };
        self.work().extend_lease(request).await.unwrap().into_inner().stale()
    }

    /// Pauses a conversation of the generic source. Zero seconds end the pause.
    pub(crate) async fn pause(&self, conversation: &str, consumer: &str, length: i64) -> Result<(), Status> {
        let scope =
            pb::Scope { provider: "in-house".into(), account_id: "shop".into(), conversation_id: conversation.into() };
        let request =
            pb::PauseConversationRequest { scope: Some(scope), consumer: consumer.into(), duration: seconds(length) };
        self.queues().pause_conversation(request).await.map(drop)
    }

    pub(crate) async fn end_send(&self, job: &pb::Job, result: pb::SendResult, note: &str) -> Result<(), Status> {
        let request = pb::EndSendRequest {
            lease_id: job.lease_id.clone(),
            result: result.into(),
            note: note.into(),
            send_number: 0,
        };
        self.work().end_send(request).await.map(drop)
    }

    /// Answers with a text, and returns why that will not be sent, if it will not.
    pub(crate) async fn reply(&self, job: &pb::Job, text: &str) -> Result<pb::Staleness, Status> {
        self.reply_with(job, pb::Reply { text: text.into(), ..Default::default() }).await
    }

    pub(crate) async fn reply_with(&self, job: &pb::Job, reply: pb::Reply) -> Result<pb::Staleness, Status> {
        let request = pb::ReplyRequest { lease_id: job.lease_id.clone(), reply: Some(reply), even_if_stale: false };
        Ok(self.work().reply(request).await?.into_inner().stale())
    }

    /// Makes a lease run out at once.
    pub(crate) async fn vanish(&self, job: &pb::Job) {
        let lease = Some(prost_types::Duration { seconds: 0, nanos: 1000 });
        self.work()
            .extend_lease(pb::ExtendLeaseRequest { lease_id: job.lease_id.clone(), lease, ..Default::default() })
            .await
            .unwrap();
    }

    pub(crate) async fn give_up(&self, job: &pb::Job) {
        self.fail(job, pb::FailJobRequest { give_up: true, ..Default::default() }).await.unwrap();
    }

    pub(crate) async fn requeue(&self, job: &pb::Job, consumer: &str) -> Result<pb::JobStatus, Status> {
        let request = pb::RequeueJobRequest { decision_id: decision_id(job), consumer: consumer.into() };
        Ok(self.queues().requeue_job(request).await?.into_inner().job.unwrap())
    }

    /// Every job that matches, from every page.
    pub(crate) async fn find_jobs(&self, mut request: pb::FindJobsRequest) -> Vec<pb::JobStatus> {
        let mut jobs = Vec::new();
        loop {
            let page = self.queues().find_jobs(request.clone()).await.unwrap().into_inner();
            jobs.extend(page.jobs);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                return jobs;
            }
        }
    }

    /// Waits until exactly `count` jobs are in a state.
    pub(crate) async fn await_jobs(&self, state: pb::JobState, count: usize) -> Vec<pb::JobStatus> {
        let request = pb::FindJobsRequest { state: state.into(), ..Default::default() };
        eventually(&format!("{count} jobs in {state:?}"), async || {
            Some(self.find_jobs(request.clone()).await).filter(|jobs| jobs.len() == count)
        })
        .await
    }

    /// Waits until exactly `count` reviews are open, or resolved.
    pub(crate) async fn await_reviews(&self, resolved: bool, count: usize) -> Vec<pb::Review> {
        let request = pb::FindReviewsRequest { resolved, ..Default::default() };
        eventually(&format!("{count} reviews"), async || {
            let page = self.queues().find_reviews(request.clone()).await.unwrap().into_inner();
            Some(page.reviews).filter(|reviews| reviews.len() == count)
        })
        .await
    }

    pub(crate) async fn resolve(
        &self,
        review: &pb::Review,
        action: pb::ReviewAction,
        consumer: &str,
    ) -> Result<pb::Review, Status> {
        let (id, note, consumer) = (review.id.clone(), "looked at".into(), consumer.into());
        let request = pb::ResolveReviewRequest { id, action: action.into(), note, consumer };
        Ok(self.queues().resolve_review(request).await?.into_inner().review.unwrap())
    }
}

/// A request for one consumer's jobs, or for all if the name is empty.
pub(crate) fn jobs_of(consumer: &str) -> pb::FindJobsRequest {
    let filter = Some(pb::JobFilter { consumer: consumer.into(), ..Default::default() });
    pb::FindJobsRequest { filter, ..Default::default() }
}
