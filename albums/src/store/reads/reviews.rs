//! Reading the review queue.

use std::collections::HashMap;

use albumd_platform::{
    db::{Conn, Result},
    identity::{ReviewId, Scope},
};
use albumd_proto::v1 as pb;

use super::page::{Page, PageRequest};
use crate::{
    rules::{
        review::{Review, ReviewSubject},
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

impl Store {
    /// The decision that a release of this review hands on.
    pub(crate) async fn decision_of_review(&self, review: &Review) -> Result<Option<pb::Decision>> {
        decision_of_review(&mut self.db.read().await?, review).await
    }

    /// A page of the open or of the resolved reviews, oldest first.
    pub(crate) async fn list_reviews(
        &self,
        visible: &Scope,
        resolved: bool,
        request: PageRequest<ReviewKey>,
    ) -> Result<Page<pb::Review, ReviewKey>> {
        let conn = &mut self.db.snapshot().await?;
        let query = reviews::list_query(self.workspace(), visible, resolved, request.after, request.rows_to_read());
        let found = reviews::select(conn, query).await?;
        let mut decisions = decisions_of_reviews(conn, &found).await?;

        let mut budget = SizeBudget::response();
        let rows = found
            .into_iter()
            .map(|review| (review.to_proto(decisions.remove(&review.id)), review))
            .take_while(|(shown, _)| budget.admits(size::of_list_item(shown)))
            .collect();
        let page = request.cut(rows, &budget, |(_, last)| ReviewKey { created_at: last.created_at, id: last.id });
        Ok(page.filter_map(|(shown, review)| visible.contains(&review.scope).then_some(shown)))
    }
}

pub(in crate::store) async fn decision_of_review(conn: &mut Conn, review: &Review) -> Result<Option<pb::Decision>> {
    Ok(decisions_of_reviews(conn, std::slice::from_ref(review)).await?.remove(&review.id))
}

/// The decision that a release of each review hands on. For a flagged album that is its first, once it has one.
async fn decisions_of_reviews(conn: &mut Conn, reviews: &[Review]) -> Result<HashMap<ReviewId, pb::Decision>> {
    let album_id = |review: &Review| match review.subject() {
        ReviewSubject::Album(id) => Some(id),
        ReviewSubject::Decision(_) => None,
    };
    let albums = albums::load(conn, reviews.iter().filter_map(album_id).collect()).await?;
    let decision_id = |review: &Review| match review.subject() {
        ReviewSubject::Album(id) => albums.get(&id)?.first_decision,
        ReviewSubject::Decision(id) => Some(id),
    };
    let decisions = decisions::load(conn, reviews.iter().filter_map(decision_id).collect()).await?;
    let with_decision = |review: &Review| Some((review.id, decisions.get(&decision_id(review)?)?.clone()));
    Ok(reviews.iter().filter_map(with_decision).collect())
}
