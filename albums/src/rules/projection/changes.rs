//! What a projection has changed so far.

use std::{
    collections::{BTreeSet, HashMap},
    time::Duration,
};

use albumd_platform::{
    identity::{AlbumId, ConversationKey, MessageId, Scope, ThreadKey},
    telemetry::Trace,
    time::Time,
};

use crate::rules::{
    albums::{AlbumWithTimer, DraftDecision},
    messages::{LateChange, Revision, StaffMessage, TimeOrder},
    search::{Names, NamesUse},
};

#[derive(Default)]
pub(super) struct Changes {
    /// What the feed must announce, in the order in which each first changed.
    pub announcements: Vec<Changed>,
    /// The decisions to announce with each of those.
    pub decisions: HashMap<Changed, Vec<TracedDecision>>,
    /// The messages to write.
    pub revised: BTreeSet<MessageId>,
    /// The removed messages that went for their age.
    pub expired: BTreeSet<MessageId>,
    pub conversations: HashMap<ConversationKey, ConversationActivity>,
    pub names: HashMap<Names, NamesUse>,
    pub late: Vec<LateChange>,
    /// The threads in which a customer has added, edited or deleted something.
    pub customer_wrote_in: BTreeSet<ThreadKey>,
    /// The albums whose timers were due, but which a gap in intake's reports has given more time.
    pub postponed: Vec<AlbumWithTimer>,
    pub sibling_gaps: Vec<SiblingGap>,
    /// Some text has been withdrawn, and must not linger in the database's files.
    pub needs_scrub: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Changed {
    Album(AlbumId),
    /// A message that is standalone, or was until now. A child is announced through its album.
    Message(MessageId),
    Erased(MessageId),
}

/// A decision, with the trace of the delivery that led to it.
pub(super) struct TracedDecision {
    pub draft: DraftDecision,
    pub trace: Trace,
}

/// What one transaction adds to a conversation.
#[derive(Default)]
pub(crate) struct ConversationActivity {
    pub scope: Scope,
    /// New messages, less erased ones.
    pub added_messages: i64,
    /// The place of the latest new message.
    pub latest: TimeOrder,
    /// When intake received the latest live inbound message that is in no thread, if there is one.
    pub heard_at: Time,
    /// The same for each thread.
    pub threads_heard: HashMap<ThreadKey, Time>,
    /// The new messages from staff.
    pub staff_messages: Vec<StaffMessage>,
    /// The texts of the erased messages that albumd had sent.
    pub erased_replies: Vec<String>,
}

/// How long after earlier events in its album a live child came. Operators tune the waits by these.
pub(crate) struct SiblingGap {
    pub after_sibling: Option<Duration>,
    pub after_decision: Option<Duration>,
}

impl Changes {
    pub(super) fn announce(&mut self, changed: Changed, decision: Option<TracedDecision>) {
        let decisions = self.decisions.entry(changed).or_insert_with(|| {
            self.announcements.push(changed);
            Vec::new()
        });
        decisions.extend(decision);
    }

    /// The activity in a message's conversation.
    pub(super) fn activity(&mut self, revision: &Revision) -> &mut ConversationActivity {
        let none_yet = || ConversationActivity { scope: revision.scope.clone(), ..ConversationActivity::default() };
        self.conversations.entry(revision.conversation).or_insert_with(none_yet)
    }

    /// Moves a message from the names that it had to those that it has. Without a revision it has none.
    pub(super) fn rename(&mut self, before: Option<&Revision>, after: Option<&Revision>) {
        let [before, after] =
            [before, after].map(|side| side.filter(|revision| !revision.message.is_hidden_from_search));
        for names in before.iter().flat_map(|before| Names::of(&before.message.content)) {
            self.names.entry(names).or_default().added_messages -= 1;
        }
        if let Some(content) = after.map(|after| &after.message.content) {
            Names::of(content).into_iter().for_each(|names| self.names.entry(names).or_default().gain(content));
        }
    }
}
