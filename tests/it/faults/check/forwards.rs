//! The promise about an existing Telegram bot.

use std::collections::HashMap;

use super::{Evidence, group, promise};
use crate::faults::{
    history::{Delivery, Moment},
    model::{Act, Statement},
    wire,
};

/// The bot gets each update that is no child of an album, unchanged and in its chat's order, and no consumer gets it.
pub(super) fn updates_are_forwarded(evidence: &Evidence) -> Result<(), String> {
    let history = evidence.history;
    let is_due = |it: &Statement| it.key.has_existing_bot() && (it.place.is_none() || it.act == Act::Deletion);
    let due = history.deliveries.iter().filter(|delivery| is_due(&delivery.statement));
    let due = group(due, |delivery| wire::telegram(&delivery.statement));
    let forwards = group(&history.forwards, |forward| &forward.body);
    for body in forwards.keys() {
        promise!(due.contains_key(*body), "the bot got what is not its own: {body}");
    }

    let mut chats = HashMap::<_, Vec<Update>>::new();
    for (body, deliveries) in &due {
        let (statement, tries) = (deliveries[0].statement, forwards.get(body).map_or(&[][..], Vec::as_slice));
        let Some(accepted) = tries.iter().find(|forward| forward.was_accepted) else {
            return Err(format!("the bot never accepted {statement:?}"));
        };
        let first = |moment: fn(&&Delivery) -> Moment| deliveries.iter().map(moment).min().unwrap();
        let (sent, acknowledged) = (first(|it| it.sent), first(|it| it.acknowledged));
        let update = Update { statement, sent, acknowledged, first_try: tries[0].at, accepted: accepted.at };
        chats.entry(statement.key.conversation).or_default().push(update);
    }
    chats.values_mut().try_for_each(|updates| keep_their_order(updates))?;

    for lease in &history.leases {
        promise!(!evidence.is_forwarded(&lease.decision), "the forwarded {} has a job", lease.decision.id);
    }
    Ok(())
}

struct Update {
    statement: Statement,
    sent: Moment,
    acknowledged: Moment,
    first_try: Moment,
    accepted: Moment,
}

/// An update is not tried until the bot has accepted all that intake had acknowledged before it was sent.
fn keep_their_order(updates: &mut [Update]) -> Result<(), String> {
    updates.sort_by_key(|update| update.acknowledged);
    let last_acceptance = |last: &mut Moment, update: &Update| {
        *last = update.accepted.max(*last);
        Some(*last)
    };
    let all_accepted = Vec::from_iter(updates.iter().scan(Moment::ZERO, last_acceptance));
    for update in &*updates {
        let earlier = updates.partition_point(|other| other.acknowledged < update.sent);
        let is_in_order = all_accepted[..earlier].last().is_none_or(|last| *last <= update.first_try);
        promise!(is_in_order, "{:?} overtook an earlier update of its chat", update.statement);
    }
    Ok(())
}
