//! The API's messages in a few words each.

use albumd_proto::v1 as pb;

use crate::output::{count, when, words};

pub(super) fn time(time: Option<prost_types::Timestamp>) -> String {
    time.map(when).unwrap_or_default()
}

pub(super) fn scope(scope: Option<&pb::Scope>) -> String {
    scope.map(|scope| format!("{} {} {}", scope.provider, scope.account_id, scope.conversation_id)).unwrap_or_default()
}

/// `3`, or `3 of 5`.
pub(super) fn size(album: &pb::Album) -> String {
    album
        .expected_total
        .map_or_else(|| album.message_count.to_string(), |total| format!("{} of {total}", album.message_count))
}

pub(super) fn state(album: &pb::Album) -> String {
    Vec::from_iter([words(album.state())].into_iter().chain(album.flags().map(words))).join(", ")
}

pub(super) fn media(album: &pb::Album) -> String {
    let counts = album.media.unwrap_or_default();
    let counts = [
        (counts.ready, "ready"),
        (counts.pending, "pending"),
        (counts.failed, "failed"),
        (counts.unavailable, "unavailable"),
    ];
    Vec::from_iter(counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, state)| format!("{count} {state}")))
        .join(", ")
}

pub(super) fn file(file: &pb::Attachment) -> String {
    let detail = if file.state() == pb::MediaState::Ready {
        bytesize::ByteSize(file.size as u64).to_string()
    } else if file.refused_key.is_empty() {
        file.reason.clone()
    } else {
        format!("{}: the provider refuses {}", file.reason, file.refused_key)
    };
    let text = format!("{} {}", file.kind, words(file.state()));
    if detail.is_empty() { text } else { format!("{text} ({detail})") }
}

pub(super) fn files(message: &pb::Message) -> String {
    Vec::from_iter(message.attachments.iter().map(file)).join(", ")
}

/// Its words, and then whatever else it holds but files.
pub(super) fn content(message: &pb::Message) -> String {
    if message.deleted {
        return "(deleted)".into();
    }
    let details = [("choice", choice(message)), ("place", place(message)), ("contact", contacts(message))];
    let details =
        details.into_iter().filter(|(_, text)| !text.is_empty()).map(|(name, text)| format!("[{name} {text}]"));
    joined([message.text.clone()].into_iter().chain(details), " ")
}

/// The id of its choice, whose title is its text.
pub(super) fn choice(message: &pb::Message) -> String {
    message.choice.as_ref().map(|choice| choice.id.clone()).unwrap_or_default()
}

pub(super) fn place(message: &pb::Message) -> String {
    let Some(pb::Location { latitude, longitude, name, address }) = &message.location else { return String::new() };
    joined([name.clone(), format!("{latitude}, {longitude}"), address.clone()], "; ")
}

pub(super) fn contacts(message: &pb::Message) -> String {
    let card = |card: &pb::Contact| joined([card.name.clone(), card.phone_numbers.join(", ")], " ");
    joined(message.contacts.iter().map(card), "; ")
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(separator)
}

pub(super) fn sender(message: &pb::Message) -> String {
    if message.sender_name.is_empty() { message.sender_id.clone() } else { message.sender_name.clone() }
}

pub(super) fn decision(decision: &pb::Decision) -> String {
    format!(
        "{} decision on {} ({})",
        words(decision.kind()),
        count(decision.message_ids.len(), "message"),
        words(decision.reason())
    )
}

/// Its state, and whether a pause holds it or its worker skipped it.
pub(super) fn job_state(job: &pb::JobStatus) -> String {
    match job.state() {
        _ if job.waits_for() == pb::JobWait::Pause => format!("waiting (paused until {})", time(job.due_at)),
        _ if job.skipped => "completed (skipped)".into(),
        state => words(state),
    }
}

/// What a job's worker sent, as words to follow others. It is empty if the worker began no send and left no note.
pub(super) fn send(job: &pb::JobStatus) -> String {
    let began = job.send_began_at.map(|time| format!("; its send began at {}", when(time)));
    let label = if job.skipped { "note" } else { "send note" };
    let note = (!job.send_note.is_empty()).then(|| format!("; {label}: {}", job.send_note));
    began.into_iter().chain(note).collect()
}
