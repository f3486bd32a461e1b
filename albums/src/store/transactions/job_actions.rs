//! What an operator does to jobs: requeue or dismiss dead ones, and offer a decision.

use std::time::Duration;

use albumd_platform::{
    identity::DecisionId, names::ConsumerName, people::ScopeFilter, position::Position, telemetry::Trace,
};
use albumd_proto::v1::{self as pb, OfferOutcome};

use super::locked::LockedTx;
use crate::{
    error::Error,
    rules::{
        albums::message_ids,
        jobs::{
            Job, JobFilter, JobTemplate,
            operator::{self, DeadJobAction, Offer},
        },
        review::{Resolution, ReviewSubject},
    },
    store::{
        handle::Store,
        reads::{DecisionLookup, JobKey, PlacedDecision, jobs_after, placed_decision},
        tables::{jobs, messages, reviews},
    },
};

/// This keeps each transaction short, so that it does not hold up deliveries.
const DEAD_JOBS_PER_TRANSACTION: usize = 200;

impl Store {
    /// Offers a dead job again or ends a waiting one's delay, if it is inside the scope that the caller may see.
    pub(crate) async fn requeue_job(
        &self,
        visible: &ScopeFilter,
        decision: DecisionId,
        consumer: &str,
    ) -> Result<Job, Error> {
        let mut tx = LockedTx::begin(self).await?;
        let consumer = &operator::choose_consumer(&tx.rules.consumers, consumer)?.clone();
        let job = jobs::get(&mut tx.conn, self.workspace(), decision, consumer).await?;
        let job = job.filter(|job| visible.contains(&job.scope)).ok_or(Error::NotFound("job"))?;
        for turn in jobs::turns_of(&mut tx.conn, self.workspace(), vec![job]).await? {
            operator::resolve_dead(turn, DeadJobAction::Requeue, "", tx.now, &mut tx.writes)?;
        }
        commit_and_get(tx, decision, consumer).await
    }

    /// Resolves the next page of a filter's jobs. Returns how many changed, and where to go on.
    pub(crate) async fn resolve_dead_jobs(
        &self,
        filter: &JobFilter,
        after: Option<JobKey>,
        action: DeadJobAction,
        note: &str,
    ) -> Result<(usize, Option<JobKey>), Error> {
        let mut tx = LockedTx::begin(self).await?;
        let mut found =
            jobs_after(&mut tx.conn, self.workspace(), filter, after.as_ref(), DEAD_JOBS_PER_TRANSACTION).await?;
        let next = found.get(DEAD_JOBS_PER_TRANSACTION - 1).map(JobKey::of);
        let is_possible =
            |job: &Job| !matches!(action, DeadJobAction::Requeue) || tx.rules.consumers.contains_key(&job.consumer);
        found.retain(|job| filter.matches(job) && is_possible(job));
        for turn in jobs::turns_of(&mut tx.conn, self.workspace(), found).await? {
            operator::resolve_dead(turn, action, note, tx.now, &mut tx.writes)?;
        }
        let changed = tx.writes.jobs.values().filter(|job| !job.erased).count();
        tx.commit().await?;
        Ok((changed, next))
    }

    /// Gives a consumer a job for a decision. A completed job is repeated only if it had `again_after_attempts`.
    pub(crate) async fn offer_decision(
        &self,
        visible: &ScopeFilter,
        lookup: DecisionLookup,
        consumer: &str,
        note: &str,
        again_after_attempts: i32,
    ) -> Result<(OfferOutcome, pb::JobStatus), Error> {
        let mut tx = LockedTx::begin(self).await?;
        let consumer = &operator::choose_consumer(&tx.rules.consumers, consumer)?.clone();
        let placed = placed_decision(&mut tx.conn, self.workspace(), visible, lookup).await?;
        let outcome = offer(&mut tx, &placed, consumer, note, &|attempts| attempts == again_after_attempts).await?;
        // This does what a release of a review of late items would, so nobody is asked about them again.
        for mut review in reviews::about(&mut tx.conn, ReviewSubject::Decision(placed.id)).await? {
            if review.is_open_for_late_items() && outcome == OfferOutcome::Offered {
                let released_to = Some(consumer.clone());
                review.resolution = Some(Resolution { released_to, note: note.into(), at: tx.now });
                tx.writes.reviews.push(review);
            }
        }
        let job = commit_and_get(tx, placed.id, consumer).await?;
        Ok((outcome, job.to_status(Some(placed.decision), &self.rules().consumers)))
    }
}

/// Offers the job that a consumer has for a decision already, or else a new one.
pub(super) async fn offer(
    tx: &mut LockedTx<'_>,
    placed: &PlacedDecision,
    consumer: &ConsumerName,
    note: &str,
    repeats: &(dyn Fn(i32) -> bool + Sync),
) -> Result<OfferOutcome, Error> {
    let rules = &*tx.rules;
    let existing = jobs::get(&mut tx.conn, &rules.name, placed.id, consumer).await?;
    let existing = jobs::turns_of(&mut tx.conn, &rules.name, Vec::from_iter(existing)).await?.pop();
    let summaries = messages::summaries(&mut tx.conn, &rules.name, message_ids(&placed.decision).collect()).await?;
    let messages = Vec::from_iter(summaries.values());
    let work = JobTemplate {
        decision: placed.id,
        conversation: placed.scope.key(&rules.name),
        scope: &placed.scope,
        thread_id: &placed.thread_id,
        source: None,
        arrival: messages.iter().map(|message| message.arrival).min().unwrap_or(Position::at(tx.now)),
        messages: &messages,
        content_wait: Duration::ZERO,
        trace: Trace::default(),
    };
    let offer = Offer { work, consumer, policy: &rules.consumers[consumer], note, repeats };
    Ok(offer.make(existing, tx.now, &mut tx.writes)?)
}

/// Returns a job as the transaction leaves it.
async fn commit_and_get(mut tx: LockedTx<'_>, decision: DecisionId, consumer: &ConsumerName) -> Result<Job, Error> {
    tx.save_jobs();
    let job = jobs::get(&mut tx.conn, tx.store.workspace(), decision, consumer).await?;
    tx.commit().await?;
    job.ok_or(Error::NotFound("job"))
}
