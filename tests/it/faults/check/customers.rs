//! The promise about replies, as the providers' side sees it.

use std::collections::HashSet;

use albumd_proto::v1::{Author, JobState, ReviewAction};

use super::promise;
use crate::faults::history::{Customer, Handed, History, Moment, Part, Submitted};

/// No part is seen twice unless a person released it, parts keep their order, every reply ends, and each part is one message.
pub(super) fn see_each_part_once(history: &History) -> Result<(), String> {
    promise!(history.refused_calls.is_empty(), "a provider refused a call: {}", history.refused_calls[0]);
    for (number, customer) in &history.customers {
        let checked = check(customer, history.replies_had_time);
        checked.map_err(|violation| format!("for the {:?} customer {number}, {violation}", customer.kind))?;
    }
    Ok(())
}

fn check(customer: &Customer, had_time: bool) -> Result<(), String> {
    let (jobs, questions) = (customer.jobs.len(), customer.questions);
    promise!(jobs == questions, "{questions} questions have {jobs} jobs");
    let seen = (0..customer.replies.len()).map(|number| pieces_seen(customer, number));
    let seen = seen.collect::<Result<Vec<_>, _>>()?;
    for (id, state) in &customer.jobs {
        check_job(customer, &seen, id, had_time).map_err(|violation| format!("the {state:?} job {id} {violation}"))?;
    }
    check_messages(customer)
}

/// When a person did this to a turn that has one of these decisions.
fn resolutions(customer: &Customer, action: ReviewAction, decisions: &[String]) -> Vec<Moment> {
    let own = customer.resolutions.iter().filter(|(_, held, _)| held.iter().any(|id| decisions.contains(id)));
    own.filter(|resolution| resolution.0 == action).map(|resolution| resolution.2).collect()
}

fn parts_of(customer: &Customer, reply: usize) -> impl Iterator<Item = &Part> {
    customer.parts.iter().filter(move |part| part.pieces[0].0 == reply)
}

/// How far into a reply the customer has got.
fn pieces_seen(customer: &Customer, number: usize) -> Result<usize, String> {
    let reply = &customer.replies[number];
    let (releases, mut next, mut repeats) = (resolutions(customer, ReviewAction::Release, &reply.decisions), 0, 0);
    for Part { pieces, at, .. } in parts_of(customer, number) {
        let start = pieces[0].1;
        let is_unbroken = pieces.iter().zip(start..).all(|(piece, expected)| *piece == (number, expected));
        promise!(is_unbroken && start <= next, "the reply {number} was seen out of order at {at:?}");
        repeats += usize::from(start < next);
        let allowed = releases.iter().filter(|asked| *asked < at).count();
        promise!(repeats <= allowed, "a part of the reply {number} was seen again at {at:?} with no release");
        next = next.max(start + pieces.len());
    }
    promise!(next == 0 || reply.handed != Handed::Stale, "the reply {number} was stale, and was seen");
    Ok(next)
}

fn check_job(customer: &Customer, seen: &[usize], id: &String, had_time: bool) -> Result<(), String> {
    let replies = Vec::from_iter(customer.replies.iter().zip(seen).filter(|(reply, _)| reply.decisions.contains(id)));
    let resolved = |action| resolutions(customer, action, std::slice::from_ref(id)).len();
    let (releases, begun) = (resolved(ReviewAction::Release), replies.iter().filter(|(_, seen)| **seen > 0).count());
    promise!(begun <= 1 + releases, "got {begun} replies");
    // A reply that albumd has taken gives way only to one for a turn that has grown, which is how a stale one ends.
    for (taken, _) in replies.iter().filter(|(reply, _)| reply.handed == Handed::Taken) {
        let is_again = |other: &Submitted| other.decisions == taken.decisions && other.attempt > taken.attempt;
        promise!(!customer.replies.iter().any(is_again), "went to a worker again after its reply was taken");
    }

    let (state, is_whole) = (customer.jobs[id], replies.iter().any(|(reply, seen)| reply.pieces == **seen));
    let reviews = customer.open_reviews.iter().filter(|held| held.contains(id)).count();
    promise!(reviews == usize::from(state == JobState::InReview), "has {reviews} open reviews");
    match state {
        JobState::Completed => promise!(is_whole, "has no reply that was seen whole"),
        JobState::Dead => promise!(!is_whole || releases > 0 || !had_time, "was seen whole"),
        JobState::Dismissed => promise!(resolved(ReviewAction::Dismiss) > 0, "was dismissed by nobody"),
        JobState::InReview => {}
        JobState::Waiting if !customer.open_reviews.is_empty() => {}
        _ => promise!(!had_time, "did not end"),
    }
    Ok(())
}

fn check_messages(customer: &Customer) -> Result<(), String> {
    let mut ids = HashSet::new();
    for (id, _) in &customer.own_messages {
        promise!(ids.insert(id), "{id} is two messages");
        promise!(customer.parts.iter().any(|part| part.ids.contains(id)), "the message {id} was never seen");
    }
    // Of a part that was released, albumd may never hear which id its first copy got.
    let is_confirmed = |reply: &Submitted| {
        reply.decisions.iter().all(|id| customer.jobs.get(id) == Some(&JobState::Completed))
            && resolutions(customer, ReviewAction::Release, &reply.decisions).is_empty()
    };
    for part in customer.parts.iter().filter(|part| is_confirmed(&customer.replies[part.pieces[0].0])) {
        let is_it = |(id, author): &(String, Author)| part.ids.contains(id) && *author == Author::Bot;
        promise!(customer.own_messages.iter().any(is_it), "the part {:?} is no message of the bot", part.ids);
    }
    Ok(())
}
