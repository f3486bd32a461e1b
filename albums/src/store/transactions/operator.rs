//! What an operator does: requeue a job, resolve a review, accept a restore.

use albumd_platform::{
    db,
    identity::{DecisionId, ReviewId, Scope},
    names::ConsumerName,
    position::Position,
    telemetry::Trace,
};
use strum::VariantArray;

use super::locked::LockedTx;
use crate::{
    error::Error,
    rules::{
        albums::message_ids,
        feed::Epoch,
        jobs::{
            Job, JobState, JobTemplate,
            operator::{self, ResolutionStep, ReviewAction},
            upkeep,
        },
        review::{Resolution, Review},
    },
    store::{
        handle::Store,
        reads::decision_of_review,
        tables::{albums, jobs, messages, reviews, workspaces},
    },
};

impl Store {
    /// Offers a dead job again, if it is inside the scope that the caller may see.
    pub(crate) async fn requeue_job(
        &self,
        visible: &Scope,
        decision: DecisionId,
        consumer: &str,
    ) -> Result<Job, Error> {
        let consumer = operator::choose_consumer(&self.rules.consumers, consumer)?;
        let mut tx = LockedTx::begin(self).await?;
        let job = jobs::get(&mut tx.conn, self.workspace(), decision, consumer).await?;
        let mut job = job.filter(|job| visible.contains(&job.scope)).ok_or(Error::NotFound("job"))?;
        operator::requeue(&mut job, tx.now, &mut tx.writes)?;
        tx.commit().await?;
        Ok(job)
    }

    /// Dismisses or releases a review, if it is inside the scope that the caller may see.
    pub(crate) async fn resolve_review(
        &self,
        visible: &Scope,
        id: ReviewId,
        action: ReviewAction<'_>,
        note: String,
    ) -> Result<Review, Error> {
        let mut tx = LockedTx::begin(self).await?;
        let review = reviews::get(&mut tx.conn, self.workspace(), id).await?;
        let mut review = review.filter(|review| visible.contains(&review.scope)).ok_or(Error::NotFound("review"))?;
        let released_to = match operator::plan_resolution(&review, action, &self.rules.consumers)? {
            ResolutionStep::Nothing => return Ok(review),
            ResolutionStep::Dismiss => {
                dismiss(&mut tx, &review).await?;
                None
            }
            ResolutionStep::ReleaseTo(consumer) => {
                release(&mut tx, &review, consumer).await?;
                Some(consumer.clone())
            }
        };
        review.resolution = Some(Resolution { released_to, note, at: tx.now });
        tx.writes.reviews.push(review.clone());
        tx.commit().await?;
        Ok(review)
    }

    /// Makes every cursor expire, and has a person look at all that was unfinished in the backup.
    ///
    /// Returns how many waiting albums and unfinished jobs that is.
    pub(crate) async fn accept_restore(&self) -> db::Result<usize> {
        let workspace = self.workspace();
        let mut tx = LockedTx::begin(self).await?;
        workspaces::set_epoch(&mut tx.conn, workspace, Epoch(rand::random())).await?;

        let mut waiting_albums = albums::all_waiting(&mut tx.conn, workspace).await?;
        waiting_albums.iter_mut().for_each(|waiting| waiting.album.restored = true);
        let main_account = tx.main_account(None).await?;
        albums::save(&mut tx.conn, workspace, main_account, &waiting_albums);

        let unfinished_states: Vec<_> = JobState::VARIANTS.iter().filter(|state| state.is_unfinished()).collect();
        for consumer in self.rules.consumers.keys() {
            for state in &unfinished_states {
                let jobs =
                    jobs::in_state(&mut tx.conn, workspace, consumer, **state, Position::MIN, usize::MAX).await?;
                upkeep::hold_after_restore(jobs, tx.now, &mut tx.writes);
            }
        }
        let in_doubt = waiting_albums.len() + tx.writes.reviews.len();
        tx.commit().await?;
        Ok(in_doubt)
    }
}

async fn dismiss(tx: &mut LockedTx<'_>, review: &Review) -> db::Result<()> {
    if let Some((decision, consumer)) = review.held_job()
        && let Some(job) = jobs::get(&mut tx.conn, tx.store.workspace(), decision, consumer).await?
    {
        operator::dismiss(job, tx.now, &mut tx.writes);
    }
    Ok(())
}

/// Gives a consumer a job for the review's decision: the one that it has already, or else a new one.
async fn release(tx: &mut LockedTx<'_>, review: &Review, consumer: &ConsumerName) -> Result<(), Error> {
    let rules = &tx.store.rules;
    let undecided = || Error::Conflict("the album has no decision to hand on yet".into());
    let decision = decision_of_review(&mut tx.conn, review).await?.ok_or_else(undecided)?;
    let decision_id = decision.id.parse().map_err(|_| undecided())?;
    if let Some(job) = jobs::get(&mut tx.conn, &rules.name, decision_id, consumer).await? {
        return Ok(operator::release(job, review, tx.now, &mut tx.writes)?);
    }

    let summaries = messages::summaries(&mut tx.conn, &rules.name, message_ids(&decision).collect()).await?;
    let messages: Vec<_> = summaries.values().collect();
    let work = JobTemplate {
        decision: decision_id,
        conversation: review.scope.key(&rules.name),
        scope: &review.scope,
        arrival: messages.iter().map(|message| message.arrival).min().unwrap_or(Position::at(tx.now)),
        messages: &messages,
        trace: Trace::default(),
    };
    tx.writes.put(Job::new(&work, consumer, &rules.consumers[consumer], tx.now));
    Ok(())
}
