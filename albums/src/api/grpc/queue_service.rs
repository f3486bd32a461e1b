//! `QueueService`, through which people look after jobs and reviews.

use albumd_proto::v1::{self as pb, queue_service_server::QueueService};
use strum::VariantArray;
use tonic::{Request, Response, Status};

use super::{fields, paging::Paging};
use crate::{
    api::{auth::Caller, state::Api},
    error::Error,
    rules::jobs::{JobState, operator::ReviewAction},
};

const LONGEST_NOTE: usize = 1000;

#[tonic::async_trait]
impl QueueService for Api {
    async fn list_jobs(&self, request: Request<pb::ListJobsRequest>) -> Result<Response<pb::ListJobsResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(list_jobs(&caller, asked).await?.into())
    }

    async fn requeue_job(
        &self,
        request: Request<pb::RequeueJobRequest>,
    ) -> Result<Response<pb::RequeueJobResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(requeue_job(&caller, asked).await?.into())
    }

    async fn list_reviews(
        &self,
        request: Request<pb::ListReviewsRequest>,
    ) -> Result<Response<pb::ListReviewsResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(list_reviews(&caller, asked).await?.into())
    }

    async fn resolve_review(
        &self,
        request: Request<pb::ResolveReviewRequest>,
    ) -> Result<Response<pb::ResolveReviewResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(resolve_review(&caller, asked).await?.into())
    }
}

async fn list_jobs(caller: &Caller, asked: pb::ListJobsRequest) -> Result<pb::ListJobsResponse, Error> {
    let store = &caller.workspace().store;
    let mut states = JobState::VARIANTS.to_vec();
    let asked_state: pb::JobState = fields::choice("state", asked.state)?;
    if asked_state != pb::JobState::Unspecified {
        states.retain(|state| pb::JobState::from(*state) == asked_state);
    }
    let configured = &store.rules().consumers;
    let consumers = match asked.consumer.as_str() {
        "" => configured.keys().collect(),
        name => vec![configured.get_key_value(name).ok_or(Error::NotFound("consumer"))?.0],
    };
    let paging = Paging { workspace: store.workspace(), list: "jobs" };
    let request = paging.request(asked.page_size, &asked.page_token)?;

    let page = store.list_jobs(&caller.visible, &consumers, &states, request).await?;
    Ok(pb::ListJobsResponse { next_page_token: paging.next_token(&page), jobs: page.items })
}

async fn requeue_job(caller: &Caller, asked: pb::RequeueJobRequest) -> Result<pb::RequeueJobResponse, Error> {
    caller.require_operator()?;
    let store = &caller.workspace().store;
    let decision = fields::id("decision_id", &asked.decision_id, "job")?;
    let job = store.requeue_job(&caller.visible, decision, &asked.consumer).await?;
    Ok(pb::RequeueJobResponse { job: Some(job.to_status(store.decision(decision).await?)) })
}

async fn list_reviews(caller: &Caller, asked: pb::ListReviewsRequest) -> Result<pb::ListReviewsResponse, Error> {
    let store = &caller.workspace().store;
    let paging = Paging { workspace: store.workspace(), list: "reviews" };
    let request = paging.request(asked.page_size, &asked.page_token)?;

    let page = store.list_reviews(&caller.visible, asked.resolved, request).await?;
    Ok(pb::ListReviewsResponse {
        next_page_token: paging.next_token(&page),
        reviews: page.items,
        consumers: store.rules().consumers.keys().map(ToString::to_string).collect(),
    })
}

async fn resolve_review(caller: &Caller, asked: pb::ResolveReviewRequest) -> Result<pb::ResolveReviewResponse, Error> {
    caller.require_operator()?;
    let store = &caller.workspace().store;
    let id = fields::id("id", &asked.id, "review")?;
    let action = match fields::choice("action", asked.action)? {
        pb::ReviewAction::Dismiss => ReviewAction::Dismiss,
        pb::ReviewAction::Release => ReviewAction::Release { consumer: &asked.consumer },
        pb::ReviewAction::Unspecified => {
            return Err(Error::Invalid("action", "say whether to dismiss or release".into()));
        }
    };
    if asked.note.chars().count() > LONGEST_NOTE {
        return Err(Error::Invalid("note", format!("it is longer than {LONGEST_NOTE} characters")));
    }
    let review = store.resolve_review(&caller.visible, id, action, asked.note).await?;
    Ok(pb::ResolveReviewResponse { review: Some(review.to_proto(store.decision_of_review(&review).await?)) })
}
