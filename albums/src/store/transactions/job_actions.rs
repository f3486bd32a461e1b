//! What an operator does to jobs: requeue or dismiss dead ones, and offer a decision.

use std::{collections::BTreeSet, time::Duration};

use albumd_platform::{
    identity::DecisionId,
    names::{ConsumerName, WorkspaceName},
    people::ScopeFilter,
    position::Position,
    telemetry::Trace,
};
use albumd_proto::v1::{self as pb, OfferOutcome};

use super::locked::LockedTx;
use crate::{
    error::Error,
    rules::{
        albums::message_ids,
        jobs::{
            JobFilter, JobTemplate,
            operator::{self, DeadJobAction, Offer},
        },
        review::{Resolution, ReviewSubject},
    },
    store::{
        handle::Store,
        reads::{DecisionLookup, JobKey, PlacedDecision, placed_decision, turns_after},
        tables::{decisions, messages, reviews, turns},
    },
};

/// This keeps each transaction short, so that it does not hold up deliveries.
const DEAD_TURNS_PER_TRANSACTION: usize = 200;

impl Store {
    /// Offers a dead job again or ends a waiting one's delay, if it is inside the scope that the caller may see.
    pub(crate) async fn requeue_job(
        &self,
        visible: &ScopeFilter,
        decision: DecisionId,
        consumer: &str,
    ) -> Result<pb::JobStatus, Error> {
        let mut tx = LockedTx::begin(self).await?;
        let consumer = &operator::choose_consumer(&tx.rules.of(self.workspace()).consumers, consumer)?.clone();
        let turn = turns::get(&mut tx.conn, self.workspace(), decision, consumer).await?;
        let turn = turn.filter(|turn| visible.contains(&turn.scope)).ok_or(Error::NotFound("job"))?;
        operator::resolve_dead(turn, DeadJobAction::Requeue, "", tx.now, &mut tx.writes)?;
        self.commit_and_get(tx, decision, consumer).await
    }

    /// Resolves the next page of a filter's jobs, but for those in `except`. Returns how many changed, and where to go on.
    pub(crate) async fn resolve_dead_jobs(
        &self,
        filter: &JobFilter,
        except: &BTreeSet<(DecisionId, ConsumerName)>,
        after: Option<JobKey>,
        action: DeadJobAction,
        note: &str,
    ) -> Result<(usize, Option<JobKey>), Error> {
        let mut tx = LockedTx::begin(self).await?;
        let mut found =
            turns_after(&mut tx.conn, self.workspace(), filter, after.as_ref(), DEAD_TURNS_PER_TRANSACTION).await?;
        let next = found.get(DEAD_TURNS_PER_TRANSACTION - 1).map(JobKey::after_all_of);
        let is_possible = |turn: &_| !matches!(action, DeadJobAction::Requeue) || tx.rules.consumer_of(turn).is_some();
        found.retain(|turn| filter.matches(turn) && is_possible(turn));
        found.retain(|turn| !turn.jobs.iter().any(|job| except.contains(&(job.decision, turn.consumer.clone()))));
        for turn in found {
            operator::resolve_dead(turn, action, note, tx.now, &mut tx.writes)?;
        }
        let changed = tx.writes.job_count();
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
        let consumer = &operator::choose_consumer(&tx.rules.of(self.workspace()).consumers, consumer)?.clone();
        let placed = placed_decision(&mut tx.conn, self.workspace(), visible, lookup).await?;
        let outcome =
            offer(&mut tx, self.workspace(), &placed, consumer, note, &|attempts| attempts == again_after_attempts)
                .await?;
        // This does what a release of a review of late items would, so nobody is asked about them again.
        for mut review in reviews::about(&mut tx.conn, ReviewSubject::Decision(placed.id)).await? {
            if review.is_open_for_late_items() && outcome == OfferOutcome::Offered {
                let released_to = Some(consumer.clone());
                review.resolution = Some(Resolution { released_to, note: note.into(), at: tx.now });
                tx.writes.put_reviews(self.workspace(), [review]);
            }
        }
        Ok((outcome, self.commit_and_get(tx, placed.id, consumer).await?))
    }

    /// Returns a job as the transaction leaves it.
    async fn commit_and_get(
        &self,
        mut tx: LockedTx<'_>,
        id: DecisionId,
        consumer: &ConsumerName,
    ) -> Result<pb::JobStatus, Error> {
        tx.advance_changed_threads().await?;
        let turn = turns::get(&mut tx.conn, self.workspace(), id, consumer).await?;
        let decision = decisions::load_one(&mut tx.conn, id).await?;
        tx.commit().await?;
        let status = turn.and_then(|turn| Some(turn.status_of(turn.job(id)?, decision, &self.rules().consumers)));
        status.ok_or(Error::NotFound("job"))
    }
}

/// Offers the job that a consumer has for a decision already, or else a new one.
pub(super) async fn offer(
    tx: &mut LockedTx<'_>,
    workspace: &WorkspaceName,
    placed: &PlacedDecision,
    consumer: &ConsumerName,
    note: &str,
    repeats: &(dyn Fn(i32) -> bool + Sync),
) -> Result<OfferOutcome, Error> {
    let existing = turns::get(&mut tx.conn, workspace, placed.id, consumer).await?;
    let summaries = messages::summaries(&mut tx.conn, message_ids(&placed.decision).collect()).await?;
    let messages = Vec::from_iter(summaries.values());
    let work = JobTemplate {
        decision: placed.id,
        workspace,
        scope: &placed.scope,
        thread: placed.scope.key(workspace).thread(&placed.thread_id),
        source: None,
        // A decision whose messages have all been erased has no arrival, and goes ahead of those that have one.
        arrival: messages.iter().map(|message| message.arrival).min().unwrap_or(Position(1)),
        messages: &messages,
        is_choice: false,
        is_made_on_arrival: false,
        content_wait: Duration::ZERO,
        trace: Trace::default(),
    };
    let offer = Offer { work, consumer, policy: &tx.rules.of(workspace).consumers[consumer], note, repeats };
    Ok(offer.make(existing, tx.now, &mut tx.writes)?)
}
