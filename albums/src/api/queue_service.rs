//! `QueueService`.

use albumd_proto::v1::{self as pb, queue_service_server::QueueService};
use prost::Message;
use strum::VariantArray;
use tonic::{Request, Response, Status};

use super::{
    Api, Error,
    auth::Caller,
    request::{self, Paging},
};
use crate::{
    jobs::{State, admin},
    store::{decisions, jobs, reviews},
    view::Room,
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
    let workspace = caller.workspace();
    let wanted: pb::JobState = request::choice("state", asked.state)?;
    let states = State::VARIANTS.iter().filter(|it| wanted == pb::JobState::Unspecified || wanted == (**it).into());
    let consumers =
        Vec::from_iter(workspace.consumers.keys().filter(|it| asked.consumer.is_empty() || **it == asked.consumer));
    if consumers.is_empty() && !asked.consumer.is_empty() {
        return Err(Error::NotFound("consumer"));
    }
    let paging = Paging::<(i64, String)>::new(&workspace.name, "jobs", asked.page_size, &asked.page_token)?;

    let (conn, mut rows) = (&mut workspace.db.snapshot().await?, Vec::new());
    for (state, consumer) in
        Vec::from_iter(states.flat_map(|state| consumers.iter().map(move |consumer| (*state, *consumer))))
    {
        // Consumers' jobs for one decision share an arrival, and follow each other by name.
        let after =
            paging.state.as_ref().map_or(i64::MIN, |(arrival, last)| arrival.saturating_sub((consumer > last).into()));
        rows.extend(
            jobs::listed(conn, &workspace.name, &caller.limit, (consumer, state), after, paging.limit()).await?,
        );
    }
    rows.sort_by(|a, b| (a.arrival, &a.consumer).cmp(&(b.arrival, &b.consumer)));
    rows.truncate(paging.limit());

    let (decisions, mut room) =
        (decisions::load(conn, rows.iter().map(|job| job.decision).collect()).await?, Room::response());
    let mut rows =
        Vec::from_iter(rows.into_iter().map(|job| (job.clone().status(decisions.get(&job.decision).cloned()), job)));
    rows.retain(|(status, _)| room.admits(status.encoded_len() + 4));
    let next_page_token = paging.finish(&mut rows, room.is_full, |(_, last)| (last.arrival, last.consumer.clone()));
    let jobs =
        rows.into_iter().filter(|(_, job)| caller.limit.contains(&job.scope)).map(|(status, _)| status).collect();
    Ok(pb::ListJobsResponse { jobs, next_page_token })
}

async fn requeue_job(caller: &Caller, asked: pb::RequeueJobRequest) -> Result<pb::RequeueJobResponse, Error> {
    caller.require_operator()?;
    let (workspace, id) = (caller.workspace(), request::id("decision_id", &asked.decision_id, "job")?);
    let job = admin::requeue(workspace, &caller.limit, id, &asked.consumer).await?;
    let decision = decisions::load(&mut workspace.db.read().await?, [id].into()).await?.remove(&id);
    Ok(pb::RequeueJobResponse { job: Some(job.status(decision)) })
}

async fn list_reviews(caller: &Caller, asked: pb::ListReviewsRequest) -> Result<pb::ListReviewsResponse, Error> {
    let workspace = caller.workspace();
    let paging = Paging::new(&workspace.name, "reviews", asked.page_size, &asked.page_token)?;
    let conn = &mut workspace.db.snapshot().await?;
    let rows =
        reviews::list(conn, &workspace.name, &caller.limit, asked.resolved, paging.state, paging.limit()).await?;

    let (mut decisions, mut room) = (admin::decisions_of(conn, &rows).await?, Room::response());
    let mut rows =
        Vec::from_iter(rows.into_iter().map(|review| (review.clone().show(decisions.remove(&review.id)), review)));
    rows.retain(|(shown, _)| room.admits(shown.encoded_len() + 4));
    let next_page_token = paging.finish(&mut rows, room.is_full, |(_, last)| (last.created_at, last.id));
    let reviews =
        rows.into_iter().filter(|(_, review)| caller.limit.contains(&review.scope)).map(|(shown, _)| shown).collect();
    Ok(pb::ListReviewsResponse { reviews, next_page_token, consumers: workspace.consumers.keys().cloned().collect() })
}

async fn resolve_review(caller: &Caller, asked: pb::ResolveReviewRequest) -> Result<pb::ResolveReviewResponse, Error> {
    caller.require_operator()?;
    let (workspace, id) = (caller.workspace(), request::id("id", &asked.id, "review")?);
    let release_to = match request::choice("action", asked.action)? {
        pb::ReviewAction::Unspecified => {
            return Err(Error::Invalid("action", "say whether to dismiss or release".into()));
        }
        pb::ReviewAction::Dismiss => None,
        pb::ReviewAction::Release => Some(asked.consumer.as_str()),
    };
    if asked.note.chars().count() > LONGEST_NOTE {
        return Err(Error::Invalid("note", format!("it is longer than {LONGEST_NOTE} characters")));
    }
    let review = admin::resolve(workspace, &caller.limit, id, release_to, asked.note).await?;
    let decision =
        admin::decisions_of(&mut workspace.db.read().await?, std::slice::from_ref(&review)).await?.remove(&id);
    Ok(pb::ResolveReviewResponse { review: Some(review.show(decision)) })
}
