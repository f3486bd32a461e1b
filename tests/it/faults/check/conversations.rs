//! The promise about turns that go stale.

use albumd_proto::v1::JobState;

use super::{Evidence, promise};
use crate::faults::{
    history::{Chat, ChatAct, ChatEvent, CurrentSend, History},
    model::MAX_WAIT_IN_CHATS,
};

/// Every live inbound message ends in exactly one answered turn, or is dismissed with a reason, dead or in review. No
/// send that asked to be current begins on a stale turn.
pub(super) fn turns_follow_their_conversation(evidence: &Evidence) -> Result<(), String> {
    for (number, chat) in &evidence.history.chats {
        for ChatEvent { message, .. } in events(chat, ChatAct::CustomerWrites) {
            ends_well(chat, *message).map_err(|violation| format!("in chat {number}, {message} {violation}"))?;
        }
        for send in &chat.sends {
            let violation = |cause| format!("in chat {number}, a send for {:?} began though {cause}", send.messages);
            was_current(evidence.history, chat, send).map_err(violation)?;
        }
    }
    Ok(())
}

fn events(chat: &Chat, act: ChatAct) -> impl Iterator<Item = &ChatEvent> {
    chat.events.iter().filter(move |event| event.act == act)
}

fn ends_well(chat: &Chat, message: u32) -> Result<(), String> {
    let answers = chat.sends.iter().filter(|send| send.messages.contains(&message)).count();
    let Some((state, reason)) = chat.jobs.get(&message) else { return Err("has no job".into()) };
    promise!(answers <= 1, "was answered {answers} times");
    match state {
        JobState::Completed => promise!(answers == 1, "is completed and was never answered"),
        JobState::Dismissed => {
            let is_deleted = events(chat, ChatAct::CustomerDeletes).any(|event| event.message == message);
            let staff_wrote_later = events(chat, ChatAct::StaffWrite).any(|event| event.message > message);
            let is_true = (reason.contains("deleted") && is_deleted) || (reason.contains("staff") && staff_wrote_later);
            promise!(is_true, "is dismissed for no true reason: {reason:?}");
            promise!(answers == 0, "is dismissed though it was answered");
        }
        JobState::Dead => promise!(answers == 0, "is dead though it was answered"),
        JobState::InReview => {}
        other => return Err(format!("did not end: it is {other:?}")),
    }
    Ok(())
}

/// Only what the API showed before the send was asked for must have counted.
fn was_current(history: &History, chat: &Chat, send: &CurrentSend) -> Result<(), String> {
    let CurrentSend { messages, claimed, begun } = send;
    let known = |act| events(chat, act).filter(|event| event.during.end < begun.start);
    let is_deleted = |message: &u32| known(ChatAct::CustomerDeletes).any(|event| event.message == *message);
    promise!(!messages.iter().all(is_deleted), "they were deleted");
    let answers_all = |staff: &ChatEvent| messages.iter().all(|message| *message < staff.message);
    promise!(!known(ChatAct::StaffWrite).any(answers_all), "staff had answered");
    let is_paused = chat.pause.as_ref().is_some_and(|pause| pause.start < begun.start && begun.end < pause.end);
    promise!(!is_paused, "the chat was paused");

    let own = events(chat, ChatAct::CustomerWrites).filter(|event| messages.contains(&event.message));
    let first_sent = own.map(|event| event.during.start).min().ok_or("nobody wrote them")?;
    let is_young =
        begun.end < first_sent + MAX_WAIT_IN_CHATS && !history.clock_was_set("albums", first_sent..begun.end);
    let mut changes = known(ChatAct::CustomerWrites).chain(known(ChatAct::CustomerDeletes));
    promise!(!(is_young && changes.any(|event| event.during.start > *claimed)), "the customer had written again");
    Ok(())
}
