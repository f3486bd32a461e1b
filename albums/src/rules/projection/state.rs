//! Applying relayed changes and timers to the messages and albums that a transaction has loaded.

use std::{borrow::Cow, collections::HashMap};

use albumd_platform::{
    identity::{AlbumId, DecisionId, MessageId},
    names::SourceName,
    telemetry::Trace,
    time::Time,
};
use albumd_proto::v1::Origin;

use super::{
    changes::{Changed, Changes, SiblingGap, TracedDecision},
    input::{History, RelayedChange, StoredValues, Tombstones},
};
use crate::rules::{
    albums::{Album, AlbumWithTimer, Child, DraftDecision, Progress, Watermark},
    messages::{LateChange, LiveOriginal, Receipt, Revision, StaffMessage},
    workspace::WorkspaceRules,
};

/// One batch of one source, part of the way through.
pub(crate) struct Projection<'a> {
    pub(super) rules: &'a WorkspaceRules,
    pub(super) source: &'a SourceName,
    pub(super) now: Time,
    /// Each message as it now is, or as it last was if it has been erased.
    pub(super) messages: HashMap<MessageId, Cow<'a, Revision>>,
    pub(super) albums: HashMap<AlbumId, Album>,
    tombstones: Tombstones,
    pub(super) changes: Changes,
}

/// A message as a batch leaves it.
pub(crate) struct RevisedMessage<'a> {
    pub revision: &'a Revision,
    pub album: Option<&'a Album>,
}

/// One message's move from its stored revision, if it has one, to the next.
struct Step<'a> {
    before: Option<&'a Revision>,
    after: &'a Revision,
    history: History,
    trace: Trace,
}

impl Step<'_> {
    fn was_live(&self) -> bool {
        self.before.is_some_and(|before| before.message.receipt.is_some())
    }

    /// The live original, if this is the revision that brings it.
    fn new_original(&self) -> Option<LiveOriginal> {
        self.after.live_original().filter(|_| !self.was_live())
    }
}

impl<'a> Projection<'a> {
    pub(crate) fn new(rules: &'a WorkspaceRules, source: &'a SourceName, stored: StoredValues, now: Time) -> Self {
        Self {
            rules,
            source,
            now,
            messages: stored.messages.into_iter().map(|revision| (revision.id, Cow::Owned(revision))).collect(),
            albums: stored.albums,
            tombstones: stored.tombstones,
            changes: Changes::default(),
        }
    }

    /// Applies one change. Any decision that follows from it continues `trace`.
    pub(crate) fn apply(&mut self, change: &'a RelayedChange, trace: Trace) {
        if self.tombstones.messages.contains(&change.id) {
            return;
        }
        match &change.revision {
            Some(revision) => self.revise(revision, change.history, trace),
            None => self.erase(change.id, change.has_expired),
        }
    }

    /// Decides or postpones an album whose timer is due by `progress`, and returns whether it could do either.
    ///
    /// It cannot if the album has a child that came after the report was made.
    pub(crate) fn fire_timer(&mut self, mut album: Album, progress: Progress, watermark: &Watermark) -> bool {
        if album.newest_waiting().is_some_and(|arrival| !progress.knows_of(arrival)) {
            return false;
        }
        let mut extended_deadline = progress.applied_through;
        let has_run_out = |since, deadline| {
            extended_deadline = watermark.extend(since, deadline, self.rules.policy.quiet_period);
            extended_deadline <= progress.applied_through
        };
        match album.decide(&self.rules.policy, has_run_out) {
            Some(draft) => {
                let decision = TracedDecision { draft, trace: album.trace.clone() };
                self.changes.announce(Changed::Album(album.id), Some(decision));
                self.albums.insert(album.id, album);
            }
            None => self.changes.postponed.push(AlbumWithTimer { album, deadline: Some(extended_deadline) }),
        }
        true
    }

    /// The messages to write.
    pub(crate) fn revised_messages(&self) -> impl Iterator<Item = RevisedMessage<'_>> {
        self.changes.revised.iter().map(|id| {
            let revision = &*self.messages[id];
            let album = revision.album.map(|album| &self.albums[&album]);
            RevisedMessage { revision, album }
        })
    }

    /// The messages that the new decisions cover.
    pub(crate) fn decided_messages(&self) -> impl Iterator<Item = MessageId> {
        self.changes.decisions.values().flatten().flat_map(|decision| decision.draft.messages.iter().copied())
    }

    /// The first decisions of the albums that have a new late one.
    pub(crate) fn first_decisions_of_late_albums(&self) -> impl Iterator<Item = DecisionId> {
        let late = self.changes.decisions.values().flatten().filter(|decision| decision.draft.ordinal > 0);
        late.filter_map(|decision| self.albums.get(&decision.draft.album?)?.first_decision)
    }

    fn revise(&mut self, relayed: &'a Revision, history: History, trace: Trace) {
        let after = match self.messages.get(&relayed.id).map(|stored| relayed.replacing(stored)) {
            None => Cow::Borrowed(relayed),
            Some(Some(next)) => Cow::Owned(next),
            Some(None) => return,
        };
        let before = self.messages.remove(&relayed.id);
        let step = Step { before: before.as_deref(), after: &after, history, trace };

        self.update_message(&step);
        self.update_conversation(&step);
        self.note_staff_message(&step);
        if let Some(album) = after.album {
            self.update_album(album, step);
            self.decide_if_complete(album);
        }
        self.messages.insert(relayed.id, after);
    }

    fn update_message(&mut self, step: &Step<'_>) {
        let after = step.after;
        self.changes.revised.insert(after.id);
        if let Some(before) = step.before {
            self.changes.needs_scrub |= after.may_withdraw_text_of(before);
            self.changes.late.extend(LateChange::between(before, after));
        }

        if after.album.is_none() {
            let original = step.new_original().filter(|_| step.history != History::Handled);
            let decide = |live| TracedDecision {
                draft: DraftDecision { restored: step.history == History::InDoubt, ..DraftDecision::standalone(live) },
                trace: step.trace.clone(),
            };
            self.changes.announce(Changed::Message(after.id), original.map(decide));
        } else if step.before.is_some_and(|before| before.album.is_none()) {
            // Watchers that show it as standalone must learn that it has joined an album.
            self.changes.announce(Changed::Message(after.id), None);
        }
    }

    fn update_conversation(&mut self, step: &Step<'_>) {
        self.changes.rename(step.before, Some(step.after));
        if step.before.is_none() {
            let activity = self.changes.activity(step.after);
            activity.added_messages += 1;
            activity.latest = activity.latest.max(step.after.message.time_order());
        }
        let Revision { message, conversation, .. } = step.after;
        if let Some(live) = step.new_original()
            && live.inbound
            && step.history == History::New
            && !message.is_notice
        {
            let activity = self.changes.activity(step.after);
            let heard_at = match message.content.thread_id.as_str() {
                "" => &mut activity.heard_at,
                thread_id => activity.threads_heard.entry(conversation.thread(thread_id)).or_default(),
            };
            *heard_at = live.time.max(*heard_at);
            self.changes.customer_wrote_in.insert(conversation.thread(&message.content.thread_id));
        }
        if let Some(Revision { message: earlier, .. }) = step.before
            && earlier.content.origin() == Origin::Inbound
            && step.history == History::New
            && (earlier.content.edited_at, earlier.content.deleted)
                != (message.content.edited_at, message.content.deleted)
        {
            self.changes.customer_wrote_in.insert(conversation.thread(&earlier.content.thread_id));
        }
    }

    fn note_staff_message(&mut self, step: &Step<'_>) {
        let Some(from_staff) = StaffMessage::of(&step.after.message) else { return };
        let was_known = step.before.is_some_and(|before| StaffMessage::of(&before.message).is_some());
        if !was_known || step.new_original().is_some() {
            self.changes.activity(step.after).staff_messages.push(from_staff);
        }
    }

    fn update_album(&mut self, id: AlbumId, step: Step<'_>) {
        let album = self.albums.entry(id).or_insert_with(|| new_album(id, step.after));
        album.was_decided |= self.tombstones.albums.get(&id) == Some(&true);

        album.is_in_group |= step.after.message.is_in_group();

        let child = Child::of(step.after);
        match step.before {
            Some(before) if before.album.is_some() => album.revise(&Child::of(before), &child),
            _ => album.add(&child, step.was_live()),
        }
        // Jobs wait behind the album in its thread, so that must not change once it has had a live child.
        if step.new_original().is_some() && album.heard_at.is_none() {
            album.thread_id.clone_from(&step.after.message.content.thread_id);
        }
        match step.new_original() {
            Some(_) if step.history == History::Handled => album.assume_decided(child.id),
            Some(live) => {
                self.changes.sibling_gaps.push(SiblingGap {
                    after_sibling: album.heard_at.map(|earlier| live.time.since(earlier)),
                    after_decision: album.decided_at.map(|earlier| live.time.since(earlier)),
                });
                album.restored |= step.history == History::InDoubt;
                album.source = self.source.clone();
                album.trace = step.trace;
                album.heard_at = Some(live.time);
            }
            None => {}
        }
        // A person may have reviewed its flags before the resync, and is not asked again.
        album.was_reviewed |= step.history == History::Handled && album.tally.is_flagged();
    }

    fn erase(&mut self, id: MessageId, has_expired: bool) {
        self.changes.expired.extend(has_expired.then_some(id));
        self.tombstones.messages.insert(id);
        self.changes.needs_scrub = true;
        self.changes.announce(Changed::Erased(id), None);

        let Some(erased) = self.messages.get(&id) else { return };
        self.changes.revised.remove(&id);
        self.changes.activity(erased).added_messages -= 1;
        let (receipt, text) = (&erased.message.content.receipt, &erased.message.content.text);
        // The message that an expired reply answered has expired before it, and has taken the note along.
        if receipt.is_some() && !text.is_empty() && !has_expired {
            self.changes.activity(erased).erased_replies.push(text.clone());
        }
        self.changes.rename(Some(erased), None);
        self.changes.late.push(LateChange::of_erasure(erased));
        if let Some(album_id) = erased.album
            && let Some(album) = self.albums.get_mut(&album_id)
        {
            album.remove(&Child::of(erased));
            self.decide_if_complete(album_id);
        }
    }

    /// Announces an album that has changed, with a decision if it needs no timer.
    ///
    /// This runs after each child, so that the decisions do not depend on where a batch happens to end.
    fn decide_if_complete(&mut self, id: AlbumId) {
        let Some(album) = self.albums.get_mut(&id) else { return };
        let draft = album.decide(&self.rules.policy, |_, _| false);
        let decision = draft.map(|draft| TracedDecision { draft, trace: album.trace.clone() });
        self.changes.announce(Changed::Album(id), decision);
    }
}

fn new_album(id: AlbumId, first_child: &Revision) -> Album {
    let message = &first_child.message;
    let receipt = Receipt { time: message.content.received_at.unwrap_or_default().into(), arrival: message.arrival };
    Album::new(
        id,
        first_child.scope.clone(),
        message.provider_album_id.clone(),
        message.content.sender_id.clone(),
        receipt,
    )
}
