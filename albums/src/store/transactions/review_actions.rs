//! Resolving reviews, singly or by a filter.

use std::{collections::BTreeSet, time::Duration};

use albumd_platform::{
    db,
    identity::ReviewId,
    names::{ConsumerName, WorkspaceName},
    people::ScopeFilter,
    time::Time,
};
use albumd_proto::v1 as pb;
use serde::{Deserialize, Serialize};

use super::{job_actions, locked::LockedTx, pauses::pause_for};
use crate::{
    error::Error,
    rules::{
        jobs::{
            Conflict, Turn, TurnState,
            operator::{self, ResolutionStep, ReviewAction},
        },
        review::{Cause, Resolution, Review, ReviewFilter},
    },
    store::{
        handle::Store,
        reads::{DecisionLookup, decisions_of_review, placed_decision},
        tables::{
            pauses::SetBy,
            reviews::{self, ReviewKey},
            turns,
        },
    },
};

/// This keeps each transaction short, so that it does not hold up deliveries.
const REVIEWS_PER_TRANSACTION: usize = 50;

/// How far a pass over the queue has come. Clients get it as a page token.
#[derive(Serialize, Deserialize)]
pub(crate) struct PassKey {
    /// A released job may come back to the queue, and the same pass must not release it again.
    began_at: Time,
    last: ReviewKey,
}

/// What one transaction of a pass has done.
#[derive(Default)]
pub(crate) struct ResolvedReviews {
    pub resolved: usize,
    pub skipped: Vec<pb::SkippedReview>,
    pub next: Option<PassKey>,
}

impl Store {
    /// Dismisses or releases a review, if it is inside the scope that the caller may see.
    pub(crate) async fn resolve_review(
        &self,
        visible: &ScopeFilter,
        id: ReviewId,
        action: ReviewAction<'_>,
        note: &str,
    ) -> Result<pb::Review, Error> {
        let mut tx = LockedTx::begin(self).await?;
        let review = reviews::get(&mut tx.conn, self.workspace(), id).await?;
        let mut review = review.filter(|review| visible.contains(&review.scope)).ok_or(Error::NotFound("review"))?;
        resolve(&mut tx, self.workspace(), &mut review, action, note, Chosen::ByItsId).await?;
        let decisions = decisions_of_review(&mut tx.conn, &review).await?;
        tx.commit().await?;
        Ok(review.to_proto(decisions))
    }

    /// Resolves the next page of a filter's reviews, but for those in `except`.
    pub(crate) async fn resolve_reviews(
        &self,
        mut filter: ReviewFilter,
        except: &BTreeSet<ReviewId>,
        after: Option<PassKey>,
        action: ReviewAction<'_>,
        note: &str,
    ) -> Result<ResolvedReviews, Error> {
        let mut tx = LockedTx::begin(self).await?;
        let began_at = after.as_ref().map_or(tx.now, |key| key.began_at);
        filter.created.end = filter.created.end.min(Time(began_at.0.saturating_add(1)));
        let last = after.map(|key| key.last);
        let found = reviews::list(&mut tx.conn, self.workspace(), &filter, last, REVIEWS_PER_TRANSACTION).await?;
        let next =
            found.get(REVIEWS_PER_TRANSACTION - 1).map(|last| PassKey { began_at, last: ReviewKey::of(last, &filter) });

        let mut done = ResolvedReviews { next, ..ResolvedReviews::default() };
        for mut review in found.into_iter().filter(|review| filter.matches(review) && !except.contains(&review.id)) {
            match resolve(&mut tx, self.workspace(), &mut review, action, note, Chosen::ByAFilter).await {
                Ok(()) => done.resolved += 1,
                Err(error @ Error::Database(_)) => return Err(error),
                Err(cause) => done.skipped.push(pb::SkippedReview {
                    id: review.id.to_string(),
                    job_is_done: matches!(cause, Error::Conflict(Conflict::JobFinished, _)),
                    reason: reason_to_skip(&cause).into(),
                    cause: cause.to_string(),
                }),
            }
        }
        tx.commit().await?;
        Ok(done)
    }
}

fn reason_to_skip(cause: &Error) -> &'static str {
    match cause {
        Error::Conflict(conflict, _) => (*conflict).into(),
        Error::NotFound("consumer") => Conflict::NoConsumer.into(),
        Error::Invalid("consumer", _) => "WRONG_CONSUMER",
        _ => "",
    }
}

/// Only a person who has chosen a review by its id has a job done again that is done already, or that staff have answered.
#[derive(Clone, Copy, PartialEq)]
enum Chosen {
    ByItsId,
    ByAFilter,
}

/// After an error, nothing has changed.
async fn resolve(
    tx: &mut LockedTx<'_>,
    workspace: &WorkspaceName,
    review: &mut Review,
    action: ReviewAction<'_>,
    note: &str,
    chosen: Chosen,
) -> Result<(), Error> {
    let rules = tx.rules.clone();
    let released_to = match operator::plan_resolution(review, action, &rules.of(workspace).consumers)? {
        ResolutionStep::Nothing => return Ok(()),
        ResolutionStep::Dismiss => None,
        ResolutionStep::ReleaseTo(consumer) => Some(consumer),
    };
    match (held_turn(tx, review).await?, released_to) {
        (Some(turn), None) => operator::dismiss(turn, tx.now, &mut tx.writes),
        (Some(turn), Some(_)) => {
            tx.writes.chosen_by_a_person.extend((chosen == Chosen::ByItsId).then(|| turn.key()));
            operator::requeue(turn, tx.now, &mut tx.writes);
        }
        (None, Some(consumer)) if matches!(review.cause, Cause::TooManyReplies(..)) => {
            pause_for(tx, workspace, std::slice::from_ref(&review.scope), &[consumer], Duration::ZERO, SetBy::Program)
                .await?;
        }
        (None, Some(consumer)) => offer_its_decision(tx, workspace, review, consumer, note, chosen).await?,
        (None, None) => {}
    }
    review.resolution = Some(Resolution { released_to: released_to.cloned(), note: note.into(), at: tx.now });
    tx.writes.put_reviews(workspace, [review.clone()]);
    // The next review may be about the same job.
    tx.save_turns();
    Ok(())
}

async fn held_turn(tx: &mut LockedTx<'_>, review: &Review) -> db::Result<Option<Turn>> {
    let key = review.held_turn().map(|(id, consumer)| (id, consumer.clone()));
    Ok(turns::load(&mut tx.conn, key.into_iter().collect())
        .await?
        .pop()
        .filter(|turn| turn.state == TurnState::InReview))
}

async fn offer_its_decision(
    tx: &mut LockedTx<'_>,
    workspace: &WorkspaceName,
    review: &Review,
    consumer: &ConsumerName,
    note: &str,
    chosen: Chosen,
) -> Result<(), Error> {
    let decisions = decisions_of_review(&mut tx.conn, review).await?;
    let id = decisions.first().and_then(|decision| decision.id.parse().ok());
    let lookup = id
        .map(DecisionLookup::Id)
        .ok_or_else(|| Error::Conflict(Conflict::NoDecision, "the album has no decision to hand on yet".into()))?;
    let placed = placed_decision(&mut tx.conn, workspace, &review.scope.clone().into(), lookup).await?;
    let turn = turns::get(&mut tx.conn, workspace, placed.id, consumer).await?;
    if review.is_open_for_late_items()
        && turn.is_some_and(|turn| turn.state == TurnState::Leased && turn.updated_at < review.created_at)
    {
        return Err(Error::Conflict(
            Conflict::JobLeased,
            "a worker still has the job without what came late: try again when it ends".into(),
        ));
    }
    match job_actions::offer(tx, workspace, &placed, consumer, note, &|_| chosen == Chosen::ByItsId).await? {
        pb::OfferOutcome::AlreadyDone => {
            Err(Error::Conflict(Conflict::JobFinished, "its job is done: to repeat it, release it by its id".into()))
        }
        _ => Ok(()),
    }
}
