//! Reading the review queue.

use albumd_platform::{
    db::{Conn, Result},
    identity::DecisionId,
};
use albumd_proto::v1 as pb;

use super::page::{Page, PageRequest};
use crate::{
    rules::{
        review::{Review, ReviewFilter, ReviewSubject},
        size::{self, SizeBudget},
    },
    store::{
        handle::Store,
        tables::{
            albums, decisions,
            reviews::{self, ReviewKey},
        },
    },
};

/// A review's decisions can fill a response alone, so a page loads those of only a few reviews at a time.
const REVIEWS_PER_LOAD: usize = 25;

impl Store {
    /// A page of the reviews that match a filter.
    pub(crate) async fn list_reviews(
        &self,
        filter: &ReviewFilter,
        request: PageRequest<ReviewKey>,
    ) -> Result<Page<pb::Review, ReviewKey>> {
        let conn = &mut self.db.snapshot().await?;
        let found = reviews::list(conn, self.workspace(), filter, request.after, request.rows_to_read()).await?;

        let (mut budget, mut rows) = (SizeBudget::response(), Vec::new());
        for some in found.chunks(REVIEWS_PER_LOAD) {
            let decisions = decisions_of_reviews(conn, some).await?;
            let shown = some.iter().zip(decisions).map(|(review, decisions)| (review.to_proto(decisions), review));
            rows.extend(shown.take_while(|(shown, _)| budget.admits(size::of_list_item(shown))));
            if budget.has_refused() {
                break;
            }
        }
        let page = request.cut(rows, &budget, |(_, last)| ReviewKey::of(last, filter));
        Ok(page.filter_map(|(shown, review)| filter.matches(review).then_some(shown)))
    }

    pub(crate) async fn count_reviews(&self, filter: &ReviewFilter) -> Result<Vec<pb::ReviewCount>> {
        let counts = reviews::count(&mut self.db.read().await?, self.workspace(), filter).await?;
        Ok(counts.into_iter().map(|((cause, consumer), count)| pb::ReviewCount { cause, consumer, count }).collect())
    }
}

pub(in crate::store) async fn decisions_of_review(conn: &mut Conn, review: &Review) -> Result<Vec<pb::Decision>> {
    Ok(decisions_of_reviews(conn, std::slice::from_ref(review)).await?.concat())
}

/// The decisions that a release of each review hands on. For a flagged album that is its first, once it has one.
async fn decisions_of_reviews(conn: &mut Conn, reviews: &[Review]) -> Result<Vec<Vec<pb::Decision>>> {
    let album_id = |review: &Review| match review.subject() {
        ReviewSubject::Album(id) => Some(id),
        ReviewSubject::Decision(_) => None,
    };
    let albums = albums::load(conn, reviews.iter().filter_map(album_id).collect()).await?;
    let decision_ids = |review: &Review| -> Vec<DecisionId> {
        match review.subject() {
            ReviewSubject::Album(id) => Vec::from_iter(albums.get(&id).and_then(|album| album.first_decision)),
            ReviewSubject::Decision(_) if review.held_turn().is_some() => review.held_decisions().collect(),
            ReviewSubject::Decision(id) => vec![id],
        }
    };
    let loaded = decisions::load(conn, reviews.iter().flat_map(decision_ids).collect()).await?;
    let of_review = |review| decision_ids(review).iter().filter_map(|id| loaded.get(id).cloned()).collect();
    Ok(reviews.iter().map(of_review).collect())
}
