//! The feed entries, decisions, jobs and reviews that follow from what a projection has changed.

use std::collections::HashMap;

use albumd_platform::{
    identity::{ConversationKey, MessageId, Scope},
    names::SourceName,
    position::Position,
    telemetry::Trace,
    time::Time,
};
use albumd_proto::v1::DecisionKind;
use prost::Message as _;

use super::{
    changes::{Changed, ConversationActivity, SiblingGap, TracedDecision},
    input::Tombstones,
    state::Projection,
};
use crate::rules::{
    albums::{Album, AlbumWithTimer, Decision, DraftDecision},
    feed::{AnnouncedDecision, FeedEntry, Subject},
    jobs::{
        Job, JobTemplate, JobWrites,
        upkeep::{self, SettledFiles},
        why_no_job,
    },
    messages::MessageSummary,
    review::Review,
    search::{Names, NamesUse},
    workspace::WorkspaceRules,
};

/// Everything that a projection's transaction must do, apart from writing the revised messages.
#[derive(Default)]
pub(crate) struct Effects {
    pub albums: Vec<AlbumWithTimer>,
    pub decisions: Vec<Decision>,
    pub jobs: JobWrites,
    pub feed: Vec<(Position, FeedEntry)>,
    pub conversations: HashMap<ConversationKey, ConversationActivity>,
    pub names: HashMap<Names, NamesUse>,
    pub settled_files: SettledFiles,
    /// The messages that were erased, and the albums that have lost their last child.
    pub removed: Tombstones,
    pub sibling_gaps: Vec<SiblingGap>,
    /// Some text has been withdrawn, and must not linger in the database's files.
    pub needs_scrub: bool,
}

impl Effects {
    /// `summaries` has the projection's decided messages. `trace_of_jobs` gives the trace that a decision's jobs carry.
    pub(crate) fn of(
        projection: Projection<'_>,
        summaries: &HashMap<MessageId, MessageSummary>,
        next_position: &mut dyn FnMut() -> Position,
        trace_of_jobs: fn(&DraftDecision, &Trace) -> Trace,
    ) -> Self {
        let Projection { rules, source, now, messages, mut albums, mut changes, .. } = projection;
        let effects = Self {
            albums: changes.postponed,
            conversations: changes.conversations,
            names: changes.names,
            settled_files: changes.settled_files,
            sibling_gaps: changes.sibling_gaps,
            needs_scrub: changes.needs_scrub,
            ..Self::default()
        };
        let mut builder = Builder { rules, source, now, summaries, next_position, trace_of_jobs, effects };

        for changed in changes.announcements {
            let decisions = changes.decisions.remove(&changed).unwrap_or_default();
            match changed {
                Changed::Album(id) => {
                    let album = albums.remove(&id).expect("an album that has changed is in the projection");
                    builder.album_changed(album, decisions);
                }
                Changed::Message(id) => {
                    let message = &messages[&id];
                    let entry = FeedEntry::new(&message.scope, message.album, Subject::Message(id));
                    builder.announce(entry, &message.message.content.thread_id, decisions);
                }
                Changed::Erased(id) => {
                    builder.effects.removed.messages.insert(id);
                    if let Some(message) = messages.get(&id) {
                        let entry = FeedEntry::new(&message.scope, message.album, Subject::RemovedMessage(id));
                        builder.announce(entry, &message.message.content.thread_id, Vec::new());
                    }
                }
            }
        }
        builder.effects
    }
}

struct Builder<'a> {
    rules: &'a WorkspaceRules,
    source: &'a SourceName,
    now: Time,
    summaries: &'a HashMap<MessageId, MessageSummary>,
    next_position: &'a mut dyn FnMut() -> Position,
    trace_of_jobs: fn(&DraftDecision, &Trace) -> Trace,
    effects: Effects,
}

impl Builder<'_> {
    fn album_changed(&mut self, mut album: Album, decisions: Vec<TracedDecision>) {
        let id = album.id;
        if album.tally.messages == 0 {
            self.effects.removed.albums.insert(id, album.was_decided);
            self.announce(
                FeedEntry::new(&album.scope, Some(id), Subject::RemovedAlbum(id)),
                &album.thread_id,
                Vec::new(),
            );
            return;
        }
        if !decisions.is_empty() {
            album.decided_at = Some(self.now);
        }
        album.version =
            self.announce(FeedEntry::new(&album.scope, Some(id), Subject::Album(id)), &album.thread_id, decisions);
        if !album.was_reviewed && album.tally.is_flagged() {
            album.was_reviewed = true;
            self.effects.jobs.reviews.push(Review::of_flagged_album(id, &album.scope, self.now));
        }
        let deadline = album.wait(&self.rules.policy).and_then(|wait| wait.deadline);
        self.effects.albums.push(AlbumWithTimer { album, deadline });
    }

    /// Adds `entry` to the feed once for each decision, or once if there is none. Returns the last position.
    fn announce(&mut self, entry: FeedEntry, thread_id: &str, decisions: Vec<TracedDecision>) -> Position {
        let conversation = entry.scope.key(&self.rules.name);
        self.effects.jobs.threads_to_advance.insert(conversation.thread(thread_id));

        let mut last_position = None;
        for decision in decisions {
            let announced = self.record_decision(decision, conversation, &entry.scope, thread_id);
            last_position = Some(self.add_to_feed(FeedEntry { decision: Some(announced), ..entry.clone() }));
        }
        last_position.unwrap_or_else(|| self.add_to_feed(entry))
    }

    fn add_to_feed(&mut self, entry: FeedEntry) -> Position {
        let position = (self.next_position)();
        self.effects.feed.push((position, entry));
        position
    }

    /// Records a decision with its jobs and its reviews.
    fn record_decision(
        &mut self,
        TracedDecision { draft, trace }: TracedDecision,
        conversation: ConversationKey,
        scope: &Scope,
        thread_id: &str,
    ) -> AnnouncedDecision {
        let trace = (self.trace_of_jobs)(&draft, &trace);
        let mut messages: Vec<_> = draft.messages.iter().filter_map(|id| self.summaries.get(id)).collect();
        messages.sort_unstable_by_key(|message| &message.display_order);

        let writes = &mut self.effects.jobs;
        // Children that look late after a restore may have been part of a first decision that was never answered.
        let kind = if draft.restored && draft.album.is_some() { DecisionKind::Initial } else { draft.kind };
        let why_no_job = why_no_job(&self.rules.consumers, kind, draft.inbound, &messages);
        if draft.kind == DecisionKind::Review && (!draft.restored || why_no_job.is_some()) {
            writes.reviews.push(Review::of_late_items(draft.id, scope, self.now));
        }
        if why_no_job.is_none() {
            let work = JobTemplate {
                decision: draft.id,
                conversation,
                scope,
                thread_id,
                source: Some(self.source),
                arrival: draft.arrival,
                messages: &messages,
                trace,
            };
            for (consumer, policy) in self.rules.consumers.iter().filter(|(_, policy)| policy.takes(kind)) {
                let job = Job::new(&work, consumer, policy, self.now);
                if draft.restored { upkeep::hold_after_restore(vec![job], self.now, writes) } else { writes.put(job) }
            }
        }

        let decision = draft.finish(&messages, why_no_job, self.now);
        let announced = AnnouncedDecision { id: decision.id, size: decision.content.encoded_len() };
        self.effects.decisions.push(decision);
        announced
    }
}
