//! The calls of `QueueService` that are about reviews.

use albumd_proto::v1 as pb;

use super::{fields, paging::Paging};
use crate::{
    api::auth::Caller,
    error::Error,
    rules::{jobs::operator::ReviewAction, review::ReviewFilter},
};

const MOST_IDS: usize = 100;

pub(super) async fn count(caller: &Caller, asked: pb::CountReviewsRequest) -> Result<pb::CountReviewsResponse, Error> {
    let filter = filter(caller, asked.filter.unwrap_or_default(), false).await?;
    let store = &caller.workspace().store;
    Ok(pb::CountReviewsResponse {
        counted_at: Some(store.now().await?.into()),
        counts: store.count_reviews(&filter).await?,
        consumers: store.rules().consumers.keys().map(ToString::to_string).collect(),
    })
}

pub(super) async fn find(caller: &Caller, asked: pb::FindReviewsRequest) -> Result<pb::FindReviewsResponse, Error> {
    let store = &caller.workspace().store;
    let filter = filter(caller, asked.filter.unwrap_or_default(), asked.resolved).await?;
    let filter = ReviewFilter { newest_first: asked.newest_first, by_resolution: asked.by_resolution, ..filter };
    let list = match (asked.by_resolution, asked.newest_first) {
        (true, _) if !asked.resolved => return Err(Error::Invalid("by_resolution", "it needs resolved".into())),
        (true, true) => "newest resolutions",
        (true, false) => "resolutions",
        (false, true) => "newest reviews",
        (false, false) => "reviews",
    };
    let paging = Paging { workspace: store.workspace(), list };
    let request = paging.request(asked.page_size, &asked.page_token)?;

    let page = store.list_reviews(&filter, request).await?;
    Ok(pb::FindReviewsResponse { next_page_token: paging.next_token(&page), reviews: page.items })
}

pub(super) async fn resolve_one(
    caller: &Caller,
    asked: pb::ResolveReviewRequest,
) -> Result<pb::ResolveReviewResponse, Error> {
    caller.require_work_queues()?;
    let id = fields::id("id", &asked.id, "review")?;
    let (action, note) = (action(asked.action, &asked.consumer)?, fields::note(&asked.note)?);
    let review = caller.workspace().store.resolve_review(&caller.visible().await?, id, action, note).await?;
    Ok(pb::ResolveReviewResponse { review: Some(review) })
}

pub(super) async fn resolve_matching(
    caller: &Caller,
    asked: pb::ResolveReviewsRequest,
) -> Result<pb::ResolveReviewsResponse, Error> {
    caller.require_work_queues()?;
    let store = &caller.workspace().store;
    let filter = filter(caller, fields::filter(asked.filter)?, false).await?;
    let (action, note) = (action(asked.action, &asked.consumer)?, fields::note(&asked.note)?);
    let paging = Paging { workspace: store.workspace(), list: "open reviews" };
    let except = asked.except_ids.iter().map(|id| fields::id("except_ids", id, "review")).collect::<Result<_, _>>()?;

    let done = store.resolve_reviews(filter, &except, paging.key(&asked.page_token)?, action, note).await?;
    Ok(pb::ResolveReviewsResponse {
        resolved: done.resolved as i32,
        skipped: done.skipped,
        next_page_token: paging.token(done.next.as_ref()),
    })
}

fn action(action: i32, consumer: &str) -> Result<ReviewAction<'_>, Error> {
    match fields::choice("action", action)? {
        pb::ReviewAction::Dismiss => Ok(ReviewAction::Dismiss),
        pb::ReviewAction::Release => Ok(ReviewAction::Release { consumer }),
        pb::ReviewAction::Unspecified => Err(Error::Invalid("action", "say whether to dismiss or release".into())),
    }
}

async fn filter(caller: &Caller, asked: pb::ReviewFilter, resolved: bool) -> Result<ReviewFilter, Error> {
    if asked.ids.len() > MOST_IDS {
        return Err(Error::Invalid("ids", format!("there are more than {MOST_IDS}")));
    }
    if asked.consumer.contains('\0') {
        return Err(Error::Invalid("consumer", "no name has NUL in it".into()));
    }
    Ok(ReviewFilter {
        ids: (!asked.ids.is_empty()).then(|| asked.ids.iter().filter_map(|id| id.parse().ok()).collect()),
        scope: caller.narrow(asked.scope).await?,
        resolved,
        newest_first: false,
        by_resolution: false,
        cause: fields::choice("cause", asked.cause)?,
        consumer: asked.consumer,
        created: fields::times(asked.time),
    })
}
