//! The promise about replies.

use std::collections::{HashMap, HashSet};

use albumd_proto::v1::{Decision, JobState};

use super::{Evidence, customers, group, promise};
use crate::faults::{
    history::{Attempt, Moment, held_by},
    model::REPLIERS,
};

/// No turn is sent twice unless a person released it, and every turn ends sent, dead, in one review or deleted.
pub(super) fn turns_are_sent_once(evidence: &Evidence) -> Result<(), String> {
    let decisions = HashMap::from_iter(evidence.history.decisions().map(|(decision, _)| (&decision.id, decision)));
    for consumer in REPLIERS {
        let jobs = Jobs::of(evidence, consumer);
        for (id, decision) in &decisions {
            promise!(jobs.states.contains_key(id) || !evidence.is_owed(decision), "{consumer} has no job for {id}");
        }
        for id in jobs.states.keys().chain(jobs.attempts.keys()).chain(jobs.reviews.keys()) {
            let is_deleted = decisions.get(id).is_some_and(|decision| evidence.is_deleted(decision));
            jobs.check(id, is_deleted).map_err(|violation| format!("{consumer}'s turn with {id} {violation}"))?;
        }
    }
    evidence.history.attempts.iter().try_for_each(|attempt| keeps_to_one_thread(evidence, &decisions, attempt))?;
    customers::see_each_part_once(evidence.history)
}

fn keeps_to_one_thread(
    evidence: &Evidence,
    decisions: &HashMap<&String, &Decision>,
    attempt: &Attempt,
) -> Result<(), String> {
    let ids = attempt.decisions.iter().filter_map(|id| decisions.get(id)).flat_map(|decision| &decision.message_ids);
    let messages = ids.filter_map(|id| evidence.by_id.get(&**id));
    let threads = HashSet::<_>::from_iter(messages.map(|message| {
        let key = message.shown.key;
        (key.workspace, key.source, key.conversation, &message.content.thread)
    }));
    promise!(threads.len() <= 1, "a turn spans the threads {threads:?}");
    Ok(())
}

/// What is known of one consumer's jobs, each by its decision's id.
struct Jobs<'a> {
    states: HashMap<&'a String, JobState>,
    attempts: HashMap<&'a String, Vec<(&'a String, &'a Attempt)>>,
    releases: HashMap<&'a String, Vec<(&'a String, Moment)>>,
    /// Each open review that holds it, as that review's decisions.
    reviews: HashMap<&'a String, Vec<Vec<String>>>,
}

impl<'a> Jobs<'a> {
    fn of(evidence: &Evidence<'a>, consumer: &str) -> Self {
        let history = evidence.history;
        let jobs = history.jobs.iter().filter(|job| job.consumer == consumer);
        let attempts = history.attempts.iter().filter(|attempt| attempt.consumer == consumer);
        let releases = history.releases.iter().filter(|release| release.consumer == consumer);
        let mut reviews = HashMap::<_, Vec<_>>::new();
        for review in history.open_reviews.iter().filter(|review| review.consumer == consumer) {
            for decision in review.decision.iter().chain(&review.rest_of_turn) {
                reviews.entry(&decision.id).or_default().push(held_by(review));
            }
        }
        Self {
            states: jobs.filter_map(|job| Some((&job.decision.as_ref()?.id, job.state()))).collect(),
            attempts: group(
                attempts.flat_map(|attempt| attempt.decisions.iter().map(move |id| (id, attempt))),
                |(id, _)| *id,
            ),
            releases: group(
                releases.flat_map(|release| release.decisions.iter().map(|id| (id, release.asked))),
                |(id, _)| *id,
            ),
            reviews,
        }
    }

    fn check(&self, id: &String, is_deleted: bool) -> Result<(), String> {
        let attempts = Vec::from_iter(self.attempts.get(id).into_iter().flatten().map(|(_, attempt)| *attempt));
        let releases = Vec::from_iter(self.releases.get(id).into_iter().flatten().map(|(_, asked)| *asked));
        let (reviews, state) = (self.reviews.get(id).map_or(&[][..], Vec::as_slice), self.states.get(id));

        let mut turns = attempts.iter().map(|attempt| &attempt.decisions).chain(reviews);
        if let Some(turn) = turns.next() {
            promise!(turns.all(|other| other == turn), "was split or regrouped");
            promise!(self.states.get(&turn[0]) == state, "ended in two states");
        }
        let numbers = HashSet::<_>::from_iter(attempts.iter().map(|attempt| attempt.number));
        promise!(numbers.len() == attempts.len(), "was handed out twice in one attempt");

        let mut sends = Vec::from_iter(attempts.iter().filter_map(|attempt| attempt.sent));
        sends.sort();
        for (earlier_sends, sent) in sends.iter().enumerate() {
            let allowed = releases.iter().filter(|asked| *asked < sent).count();
            promise!(earlier_sends <= allowed, "was sent again at {sent:?} with no release");
        }

        let is_held = state == Some(&JobState::InReview);
        promise!(reviews.len() == usize::from(is_held), "is {state:?} and has {} open reviews", reviews.len());
        match state {
            Some(JobState::Completed) => promise!(!sends.is_empty(), "is completed and was never sent"),
            Some(JobState::Dead) => promise!(sends.len() <= releases.len(), "is dead though it was sent"),
            Some(JobState::InReview) => {}
            Some(JobState::Dismissed) => {
                promise!(is_deleted, "is dismissed though a message of it remains");
                promise!(sends.len() <= releases.len(), "is dismissed though it was sent");
            }
            other => return Err(format!("did not end: it is {other:?}")),
        }
        Ok(())
    }
}
