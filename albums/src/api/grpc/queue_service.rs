//! `QueueService`, through which people look after jobs and reviews.

use albumd_proto::v1::{self as pb, queue_service_server::QueueService};
use tonic::{Request, Response, Status};

use super::{jobs, media_retry, reviews};
use crate::api::{auth::Caller, state::Api};

#[tonic::async_trait]
impl QueueService for Api {
    async fn find_jobs(&self, request: Request<pb::FindJobsRequest>) -> Result<Response<pb::FindJobsResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(jobs::find(&caller, asked).await?.into())
    }

    async fn requeue_job(
        &self,
        request: Request<pb::RequeueJobRequest>,
    ) -> Result<Response<pb::RequeueJobResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(jobs::requeue(&caller, asked).await?.into())
    }

    async fn resolve_dead_jobs(
        &self,
        request: Request<pb::ResolveDeadJobsRequest>,
    ) -> Result<Response<pb::ResolveDeadJobsResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(jobs::resolve_dead(&caller, asked).await?.into())
    }

    async fn offer_decision(
        &self,
        request: Request<pb::OfferDecisionRequest>,
    ) -> Result<Response<pb::OfferDecisionResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(jobs::offer(&caller, asked).await?.into())
    }

    async fn find_reviews(
        &self,
        request: Request<pb::FindReviewsRequest>,
    ) -> Result<Response<pb::FindReviewsResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(reviews::find(&caller, asked).await?.into())
    }

    async fn resolve_review(
        &self,
        request: Request<pb::ResolveReviewRequest>,
    ) -> Result<Response<pb::ResolveReviewResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(reviews::resolve_one(&caller, asked).await?.into())
    }

    async fn resolve_reviews(
        &self,
        request: Request<pb::ResolveReviewsRequest>,
    ) -> Result<Response<pb::ResolveReviewsResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(reviews::resolve_matching(&caller, asked).await?.into())
    }

    async fn find_decisions(
        &self,
        request: Request<pb::FindDecisionsRequest>,
    ) -> Result<Response<pb::FindDecisionsResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(jobs::find_decisions(&caller, asked).await?.into())
    }

    async fn count_dead_jobs(
        &self,
        request: Request<pb::CountDeadJobsRequest>,
    ) -> Result<Response<pb::CountDeadJobsResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(jobs::count_dead(&caller, asked).await?.into())
    }

    async fn count_reviews(
        &self,
        request: Request<pb::CountReviewsRequest>,
    ) -> Result<Response<pb::CountReviewsResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(reviews::count(&caller, asked).await?.into())
    }

    async fn retry_media(
        &self,
        request: Request<pb::RetryMediaRequest>,
    ) -> Result<Response<pb::RetryMediaResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(media_retry::retry(&caller, asked).await?.into())
    }

    async fn pause_conversation(
        &self,
        request: Request<pb::PauseConversationRequest>,
    ) -> Result<Response<pb::PauseConversationResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(jobs::pause(&caller, asked).await?.into())
    }
}
