//! The promises about decisions and their jobs.

use std::collections::{HashMap, HashSet};

use albumd_proto::v1::{Decision, DecisionKind, DecisionReason, Origin};

use super::{Evidence, group, promise};
use crate::faults::{
    history::{Delivery, Ending, Listed, Moment},
    model::{Act, LEASE, MAX_WAIT, MISSING_WAIT, QUIET_PERIOD},
};

/// Every live message is in exactly one decision, an album has at most one `INITIAL`, and decisions never change.
pub(super) fn decided_once(evidence: &Evidence) -> Result<(), String> {
    let (mut decisions, mut decided, mut albums) = (HashMap::new(), HashSet::new(), HashSet::new());
    for (decision @ Decision { id, album_id, .. }, _) in evidence.history.decisions() {
        decisions.insert(id, decision);
        for message in &decision.message_ids {
            promise!(decided.insert(message), "the message {message} is in two decisions");
            let belongs = evidence.by_id.get(&**message).is_some_and(|message| message.album_id == *album_id);
            promise!(belongs, "the decision {id} names {message}, which is not in its album");
        }
        let is_first = !album_id.is_empty() && albums.insert(album_id);
        promise!(
            is_first == (decision.kind() == DecisionKind::Initial),
            "only an album's first is INITIAL: {decision:?}"
        );
    }
    for Listed { id, shown, content, .. } in &evidence.history.messages {
        promise!(content.origin == Origin::History || decided.contains(id), "{} is live and in no decision", shown.key);
    }
    let watched = evidence.history.watches.iter().flat_map(|watch| &watch.changes).flat_map(|change| &change.decision);
    for seen in watched.chain(evidence.history.leases.iter().map(|lease| &lease.decision)) {
        let now = decisions.get(&seen.id);
        promise!(now == Some(&seen), "a decision changed from {seen:?} to {now:?}");
    }
    Ok(())
}

/// No timer's decision leaves out a live child that intake had acknowledged by its deadline.
pub(super) fn lag_makes_no_child_late(evidence: &Evidence) -> Result<(), String> {
    let mut undecided = group(&evidence.history.messages, |message| &message.album_id);
    for (decision, _) in evidence.history.decisions().filter(|(decision, _)| !decision.album_id.is_empty()) {
        let children = undecided.entry(&decision.album_id).or_default();
        let members = Vec::from_iter(children.extract_if(.., |child| decision.message_ids.contains(&child.id)));
        let Some((began, deadline)) = earliest_wait(evidence, decision, &members) else { continue };
        for child in children {
            let Some(acknowledged) = originals(evidence, child).map(|delivery| delivery.acknowledged).min() else {
                continue;
            };
            promise!(
                acknowledged > deadline || evidence.history.clock_was_set("intake", began..deadline),
                "{} was acknowledged at {acknowledged:?}, and left out of {} with a deadline of {deadline:?} or later",
                child.shown.key,
                decision.id
            );
        }
    }
    Ok(())
}

fn originals<'a>(evidence: &'a Evidence, message: &Listed) -> impl Iterator<Item = &'a &'a Delivery> + use<'a> {
    evidence.about(message).iter().filter(|delivery| delivery.statement.act == Act::Original)
}

/// The earliest that a timer's wait can have begun and ended, going by what senders know.
fn earliest_wait(evidence: &Evidence, decision: &Decision, members: &[&Listed]) -> Option<(Moment, Moment)> {
    let sent = |member: &&Listed| originals(evidence, member).map(|delivery| delivery.sent).min();
    // One that was known from a copy or an edit may have been decided before its original came.
    let was_live = |member: &&&Listed| {
        let acknowledged = originals(evidence, member).map(|delivery| delivery.acknowledged).min();
        let mut others = evidence
            .about(member)
            .iter()
            .filter(|delivery| delivery.statement.shows() && delivery.statement.act != Act::Original);
        others.all(|other| Some(other.sent) > acknowledged)
    };
    let first = members.iter().filter_map(sent).min()?;
    let newest = members.iter().filter(was_live).filter_map(sent).max().unwrap_or(first);
    match decision.reason() {
        DecisionReason::QuietPeriod => Some((first, newest + QUIET_PERIOD)),
        DecisionReason::MissingWait => Some((first, newest + MISSING_WAIT)),
        DecisionReason::MaxWait => Some((first, first + MAX_WAIT)),
        _ => None,
    }
}

/// No job is lost, made up, leased twice at once, or offered after its completion.
pub(super) fn jobs_are_done_once(evidence: &Evidence) -> Result<(), String> {
    let mut jobs = group(&evidence.history.leases, |lease| &lease.decision.id);
    for (id, leases) in &mut jobs {
        promise!(leases[0].decision.origin() == Origin::Inbound, "the echo {id} has a job");
        leases.sort_by_key(|lease| lease.attempt);
        for [earlier, later] in leases.array_windows() {
            promise!(earlier.ending != Ending::Completed, "the job {id} was offered after its completion");
            let had_ended = earlier.ending == Ending::GivenBack
                || earlier.expires <= later.expires - LEASE
                || evidence.history.clock_was_set("albums", earlier.received..later.received);
            promise!(had_ended && earlier.attempt < later.attempt, "the job {id} was leased twice at once");
        }
    }
    for (decision @ Decision { id, .. }, _) in evidence.history.decisions() {
        let is_done = jobs.get(id).is_some_and(|leases| leases.iter().any(|lease| lease.ending == Ending::Completed));
        promise!(is_done || !evidence.is_owed(decision), "the job {id} is lost");
    }
    Ok(())
}
