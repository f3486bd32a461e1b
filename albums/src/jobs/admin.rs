//! What people do to jobs: requeue dead ones, and resolve reviews.

use std::collections::HashMap;

use albumd_platform::{
    db::{self, Conn, Sequencer},
    identity::{DecisionId, ReviewId, Scope},
};
use albumd_proto::v1 as pb;

use super::{Job, Ledger, State};
use crate::{
    api::Error,
    review::{Cause, Resolution, Review},
    service::Workspace,
    store::{albums, decisions, jobs, messages, reviews},
    view,
};

/// The consumer that a request names, or the only one.
fn consumer<'a>(workspace: &'a Workspace, name: &str) -> Result<&'a str, Error> {
    let mut names = workspace.consumers.keys();
    match (name, workspace.consumers.len()) {
        ("", 0) => Err(Error::Conflict("the workspace has no consumer to give a job to".into())),
        ("", 2..) => Err(Error::Invalid("consumer", "name one, since the workspace has several".into())),
        _ => names.find(|it| name.is_empty() || *it == name).map(String::as_str).ok_or(Error::NotFound("consumer")),
    }
}

async fn find(tx: &mut Conn, workspace: &Workspace, decision: DecisionId, consumer: &str) -> db::Result<Option<Job>> {
    Ok(jobs::of_decisions(tx, &workspace.name, [decision].into())
        .await?
        .into_iter()
        .find(|job| job.consumer == consumer && !job.erased))
}

/// `limit` is the scope that the caller may see.
pub(crate) async fn requeue(
    workspace: &Workspace,
    limit: &Scope,
    decision: DecisionId,
    name: &str,
) -> Result<Job, Error> {
    let consumer = consumer(workspace, name)?;
    let mut tx = workspace.db.write().await?;
    let mut ledger = Ledger::new(workspace, Sequencer::lock(&mut tx, &workspace.name).await?.now);
    let job = find(&mut tx, workspace, decision, consumer).await?;
    let mut job = job.filter(|job| limit.contains(&job.scope)).ok_or(Error::NotFound("job"))?;
    match job.state {
        State::Dead => job.requeue(ledger.now),
        State::InReview => return Err(Error::Conflict("the job is in review: release it from there".into())),
        State::Completed | State::Dismissed => return Err(Error::Conflict("the job is finished, not dead".into())),
        _ => return Ok(job),
    }
    ledger.put(job.clone());
    let wake_ups = ledger.close(&mut tx).await?;
    tx.commit().await?;
    wake_ups.send();
    Ok(job)
}

/// Dismisses a review or, given the name of a consumer (which may be empty), releases it.
pub(crate) async fn resolve(
    workspace: &Workspace,
    limit: &Scope,
    id: ReviewId,
    release_to: Option<&str>,
    note: String,
) -> Result<Review, Error> {
    let mut tx = workspace.db.write().await?;
    let mut ledger = Ledger::new(workspace, Sequencer::lock(&mut tx, &workspace.name).await?.now);
    let review = reviews::get(&mut tx, &workspace.name, id).await?;
    let mut review = review.filter(|review| limit.contains(&review.scope)).ok_or(Error::NotFound("review"))?;
    let released_to = match (release_to, review.consumer()) {
        (None, _) => None,
        (Some(""), Some(holder)) => Some(consumer(workspace, holder)?),
        (Some(name), Some(holder)) if name != holder => {
            return Err(Error::Invalid("consumer", format!("this review holds a job of {holder:?}")));
        }
        (Some(name), _) => Some(consumer(workspace, name)?),
    };
    match &review.resolution {
        Some(earlier) if earlier.released_to.as_deref() == released_to => return Ok(review),
        Some(_) => return Err(Error::Conflict("the review was resolved in another way".into())),
        None => {}
    }

    if let Some(consumer) = released_to {
        release(&mut tx, &mut ledger, &review, consumer).await?;
    } else if let Some(holder) = review.consumer()
        && let Some(mut job) = find(&mut tx, workspace, DecisionId(review.subject()), holder).await?
        && job.state == State::InReview
    {
        job.set(State::Dismissed, None, ledger.now);
        ledger.put_back(job);
    }
    review.resolution = Some(Resolution { released_to: released_to.map(Into::into), note, at: ledger.now });
    ledger.reviews.push(review.clone());
    let wake_ups = ledger.close(&mut tx).await?;
    tx.commit().await?;
    wake_ups.send();
    Ok(review)
}

async fn release(tx: &mut Conn, ledger: &mut Ledger<'_>, review: &Review, consumer: &str) -> Result<(), Error> {
    let workspace = ledger.workspace;
    let undecided = || Error::Conflict("the album has no decision to hand on yet".into());
    let decision = decisions_of(tx, std::slice::from_ref(review)).await?.remove(&review.id).ok_or_else(undecided)?;
    let id = decision.id.parse().map_err(|_| undecided())?;
    match find(tx, workspace, id, consumer).await? {
        Some(job) if job.state <= State::Leased => {}
        Some(job) if job.state == State::InReview && job.review_id() != review.id => {
            return Err(Error::Conflict(format!("its job is held by review {}: resolve that one", job.review_id())));
        }
        Some(mut job) => {
            job.requeue(ledger.now);
            ledger.put(job);
        }
        None => {
            let briefs = messages::briefs(tx, view::message_ids(&decision).collect()).await?;
            let arrival = briefs.values().map(|brief| brief.arrival).min().unwrap_or(ledger.now.0);
            let mut job =
                Job::new(id, consumer, (review.scope.key(&workspace.name), &review.scope), arrival, ledger.now);
            job.carry(&Vec::from_iter(briefs.values()), workspace.consumers[consumer].settings.media_wait);
            ledger.put(job);
        }
    }
    Ok(())
}

/// The decision that a release of each review would hand on.
pub(crate) async fn decisions_of(conn: &mut Conn, reviews: &[Review]) -> db::Result<HashMap<ReviewId, pb::Decision>> {
    let flagged =
        reviews.iter().filter_map(|it| if let Cause::FlaggedAlbum(album) = it.cause { Some(album) } else { None });
    let albums = albums::load(conn, flagged.collect()).await?;
    let decision = |review: &Review| match review.cause {
        Cause::FlaggedAlbum(album) => albums.get(&album)?.first_decision,
        _ => Some(DecisionId(review.subject())),
    };
    let decisions = decisions::load(conn, reviews.iter().filter_map(decision).collect()).await?;
    Ok(reviews.iter().filter_map(|review| Some((review.id, decisions.get(&decision(review)?)?.clone()))).collect())
}
