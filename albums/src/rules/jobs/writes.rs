//! The turns and reviews that one transaction changes, and what must follow from that.

use std::collections::{BTreeMap, BTreeSet};

use albumd_platform::{
    identity::{DecisionId, ThreadKey},
    names::{ConsumerName, WorkspaceName},
};

use super::{
    staleness::Staleness,
    state::TurnState,
    turn::{Turn, TurnKey},
};
use crate::rules::review::Review;

#[derive(Default)]
pub(crate) struct TurnWrites {
    /// The latest state of each turn that has yet to be written.
    pub turns: BTreeMap<TurnKey, Turn>,
    /// The turns that have joined another, or of which nothing is left.
    pub deleted: BTreeSet<TurnKey>,
    /// The turn of each job that is new or has moved.
    pub turn_of_job: BTreeMap<(DecisionId, ConsumerName), DecisionId>,
    pub reviews: Vec<(WorkspaceName, Review)>,
    /// Threads in which an ordered consumer's next turn may have more to wait for, or less.
    pub changed_threads: BTreeSet<(WorkspaceName, ThreadKey)>,
    /// Those of them in which the customer has added, edited or deleted something.
    pub customer_wrote_in: BTreeSet<ThreadKey>,
    /// The turns that a person has picked out for their consumer, in spite of whatever staff have written so far.
    pub chosen_by_a_person: BTreeSet<TurnKey>,
    /// The turns whose replies intake is to be asked about after the commit.
    pub replies_to_ask_about: BTreeMap<TurnKey, Turn>,
    /// One for each job, to be counted after the commit.
    pub outcomes: Vec<(WorkspaceName, ConsumerName, Outcome)>,
    /// One for each turn that was taken back or dismissed as stale, to be counted then too.
    pub stale: Vec<(WorkspaceName, ConsumerName, Staleness)>,
}

/// What became of a job when an attempt at it ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    Completed,
    Dead,
    InReview,
    Dismissed,
    Retried,
}

impl TurnWrites {
    pub(crate) fn put(&mut self, turn: Turn) {
        self.turns.insert(turn.key(), turn);
    }

    /// Puts a turn that is new, or that others have joined. Each of those was known by one of its jobs, and is deleted.
    pub(crate) fn put_new(&mut self, turn: Turn) {
        for job in &turn.jobs {
            let key = (job.decision, turn.consumer.clone());
            if job.decision != turn.id() {
                self.delete(key.clone());
            }
            if !job.is_erased() {
                self.turn_of_job.insert(key, turn.id());
            }
        }
        self.put(turn);
    }

    /// Puts a turn whose wait has changed, which its thread must take into account.
    pub(super) fn put_changed(&mut self, turn: Turn) {
        self.changed_threads.insert((turn.workspace.clone(), turn.thread));
        self.put(turn);
    }

    /// Puts a turn that was in the state `before`.
    pub(super) fn put_after(&mut self, before: TurnState, turn: Turn) {
        let is_no_news = before == turn.state || (before, turn.state) == (TurnState::Leased, TurnState::Sending);
        match turn.state {
            // It may have stopped holding its thread.
            TurnState::InReview if is_no_news => self.put_changed(turn),
            _ if is_no_news => self.put(turn),
            _ => self.put_ended(turn),
        }
    }

    /// Puts a turn whose lease has ended, or that has finished in another way.
    pub(super) fn put_ended(&mut self, turn: Turn) {
        let outcome = match turn.state {
            TurnState::Sending => return self.put_changed(turn),
            TurnState::Completed => Outcome::Completed,
            TurnState::Dead => Outcome::Dead,
            TurnState::InReview => Outcome::InReview,
            TurnState::Dismissed => Outcome::Dismissed,
            TurnState::Blocked | TurnState::Delayed | TurnState::Ready | TurnState::Paused | TurnState::Leased => {
                Outcome::Retried
            }
        };
        self.outcomes.extend(turn.jobs.iter().map(|_| (turn.workspace.clone(), turn.consumer.clone(), outcome)));
        self.put_changed(turn);
    }

    pub(super) fn count_stale(&mut self, turn: &Turn, cause: Staleness) {
        self.stale.push((turn.workspace.clone(), turn.consumer.clone(), cause));
    }

    pub(super) fn delete(&mut self, key: TurnKey) {
        self.turns.remove(&key);
        self.deleted.insert(key);
    }

    pub(crate) fn put_reviews(&mut self, workspace: &WorkspaceName, reviews: impl IntoIterator<Item = Review>) {
        self.reviews.extend(reviews.into_iter().map(|review| (workspace.clone(), review)));
    }

    /// How many jobs the turns that have yet to be written show in a list.
    pub(crate) fn job_count(&self) -> usize {
        self.turns.values().flat_map(Turn::listed_jobs).count()
    }
}
