//! The feed entries, decisions, jobs and reviews that follow from what a projection has changed.

use std::collections::HashMap;

use albumd_platform::{
    identity::{ConversationKey, DecisionId, MessageId, Scope, ThreadKey},
    names::{ConsumerName, SourceName, WorkspaceName},
    position::Position,
    telemetry::Trace,
    time::Time,
};
use albumd_proto::v1::{DecisionKind, DecisionReason};
use prost::Message as _;

use super::{
    changes::{Changed, ConversationActivity, SiblingGap, TracedDecision},
    input::Tombstones,
    state::Projection,
};
use crate::rules::{
    albums::{Album, AlbumWithTimer, Decision, DraftDecision},
    feed::{AnnouncedDecision, FeedEntry, Subject},
    jobs::{JobTemplate, Turn, TurnWrites, upkeep, why_no_job},
    messages::{LateChange, MessageSummary, Revision},
    no_job::NoJob,
    review::Review,
    search::{Names, NamesUse},
    workspace::WorkspaceRules,
};

/// Everything that a projection's transaction must do, apart from writing the revised messages, turns and reviews.
#[derive(Default)]
pub(crate) struct Effects {
    pub albums: Vec<AlbumWithTimer>,
    pub decisions: Vec<Decision>,
    pub feed: Vec<(Position, FeedEntry)>,
    pub conversations: HashMap<ConversationKey, ConversationActivity>,
    pub names: HashMap<Names, NamesUse>,
    pub late_changes: Vec<LateChange>,
    /// The messages that were erased, and the albums that have lost their last child.
    pub removed: Tombstones,
    pub sibling_gaps: Vec<SiblingGap>,
    /// Some text has been withdrawn, and must not linger in the database's files.
    pub needs_scrub: bool,
}

impl Effects {
    /// `summaries` has the projection's decided messages, and `first_turns` the stored turns with the first decisions of its
    /// late albums. `trace_of_jobs` gives the trace that a decision's jobs carry.
    pub(crate) fn of(
        projection: Projection<'_>,
        summaries: &HashMap<MessageId, MessageSummary>,
        first_turns: &[Turn],
        writes: &mut TurnWrites,
        next_position: &mut dyn FnMut() -> Position,
        trace_of_jobs: fn(&DraftDecision, &Trace) -> Trace,
    ) -> Self {
        let Projection { rules, source, now, messages, mut albums, mut changes, .. } = projection;
        let effects = Self {
            albums: changes.postponed,
            conversations: changes.conversations,
            names: changes.names,
            late_changes: changes.late,
            sibling_gaps: changes.sibling_gaps,
            needs_scrub: changes.needs_scrub,
            removed: Tombstones { expired: changes.expired, ..Tombstones::default() },
            ..Self::default()
        };
        writes.changed_threads.extend(changes.customer_wrote_in.iter().map(|thread| (rules.name.clone(), *thread)));
        writes.customer_wrote_in.extend(changes.customer_wrote_in);
        let mut builder =
            Builder { rules, source, now, summaries, first_turns, writes, next_position, trace_of_jobs, effects };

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
                    builder.announce(entry, &Decided::message(message), decisions);
                }
                Changed::Erased(id) => {
                    builder.effects.removed.messages.insert(id);
                    if let Some(message) = messages.get(&id) {
                        let entry = FeedEntry::new(&message.scope, message.album, Subject::RemovedMessage(id));
                        builder.announce(entry, &Decided::message(message), Vec::new());
                    }
                }
            }
        }
        builder.effects
    }
}

/// What the jobs for a decision need to know of its album or its standalone message.
struct Decided {
    thread: ThreadKey,
    first_of_album: Option<DecisionId>,
    is_in_group: bool,
    is_choice: bool,
    /// When intake received its latest live message.
    heard_at: Time,
}

impl Decided {
    fn album(album: &Album, workspace: &WorkspaceName) -> Self {
        Self {
            thread: album.scope.key(workspace).thread(&album.thread_id),
            first_of_album: album.first_decision,
            is_in_group: album.is_in_group,
            is_choice: false,
            heard_at: album.heard_at.unwrap_or_default(),
        }
    }

    fn message(Revision { message, conversation, .. }: &Revision) -> Self {
        Self {
            thread: conversation.thread(&message.content.thread_id),
            first_of_album: None,
            is_in_group: message.is_in_group(),
            is_choice: message.content.choice.is_some(),
            heard_at: message.receipt.map(|receipt| receipt.time).unwrap_or_default(),
        }
    }
}

struct Builder<'a> {
    rules: &'a WorkspaceRules,
    source: &'a SourceName,
    now: Time,
    summaries: &'a HashMap<MessageId, MessageSummary>,
    first_turns: &'a [Turn],
    writes: &'a mut TurnWrites,
    next_position: &'a mut dyn FnMut() -> Position,
    trace_of_jobs: fn(&DraftDecision, &Trace) -> Trace,
    effects: Effects,
}

impl Builder<'_> {
    fn album_changed(&mut self, mut album: Album, decisions: Vec<TracedDecision>) {
        let (id, decided) = (album.id, Decided::album(&album, &self.rules.name));
        if album.tally.messages == 0 {
            self.effects.removed.albums.insert(id, album.was_decided);
            let entry = FeedEntry::new(&album.scope, Some(id), Subject::RemovedAlbum(id));
            self.announce(entry, &decided, Vec::new());
            return;
        }
        if !decisions.is_empty() {
            album.decided_at = Some(self.now);
        }
        let entry = FeedEntry::new(&album.scope, Some(id), Subject::Album(id));
        album.version = self.announce(entry, &decided, decisions);
        album.updated_at = self.now.max(album.created_at);
        if !album.was_reviewed && album.tally.is_flagged() {
            album.was_reviewed = true;
            self.writes.put_reviews(&self.rules.name, [Review::of_flagged_album(id, &album.scope, self.now)]);
        }
        let deadline = album.wait(&self.rules.policy).and_then(|wait| wait.deadline);
        self.effects.albums.push(AlbumWithTimer { album, deadline });
    }

    /// Adds `entry` to the feed once for each decision, or once if there is none. Returns the last position.
    fn announce(&mut self, entry: FeedEntry, decided: &Decided, decisions: Vec<TracedDecision>) -> Position {
        self.writes.changed_threads.insert((self.rules.name.clone(), decided.thread));

        let mut last_position = None;
        for decision in decisions {
            let announced = self.record_decision(decision, &entry.scope, decided);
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
        scope: &Scope,
        decided: &Decided,
    ) -> AnnouncedDecision {
        let trace = (self.trace_of_jobs)(&draft, &trace);
        let mut messages: Vec<_> = draft.messages.iter().filter_map(|id| self.summaries.get(id)).collect();
        messages.sort_unstable_by_key(|message| &message.display_order);

        // Children that look late after a restore may have been part of a first decision that was never answered.
        let kind = if draft.restored && draft.album.is_some() { DecisionKind::Initial } else { draft.kind };
        let age = messages.iter().map(|message| decided.heard_at.since(message.written_at)).min().unwrap_or_default();
        let all = &self.rules.consumers;
        let admitting = Vec::from_iter(all.iter().filter(|(_, policy)| policy.admits(decided.is_in_group, age)));
        let mut consumers = admitting.clone();
        consumers.retain(|(name, policy)| {
            policy.takes(kind) || (policy.adds_to_waiting_turn(kind) && self.joins_first_turn(draft.id, decided, name))
        });
        let why_no_job = match why_no_job(all, kind, draft.inbound, &messages) {
            None | Some(NoJob::KindNotTaken) if !consumers.is_empty() => None,
            Some(NoJob::KindNotTaken) if !admitting.is_empty() => Some(NoJob::KindNotTaken),
            None | Some(NoJob::KindNotTaken) => Some(NoJob::Filtered),
            other => other,
        };

        let needs_a_person = match draft.kind {
            DecisionKind::Review => !draft.restored || why_no_job.is_some(),
            DecisionKind::Supplement => {
                matches!(why_no_job, Some(NoJob::KindNotTaken | NoJob::Filtered)) && !admitting.is_empty()
            }
            _ => false,
        };
        if needs_a_person {
            self.writes.put_reviews(&self.rules.name, [Review::of_late_items(draft.id, scope, self.now)]);
        }
        if why_no_job.is_none() {
            let work = JobTemplate {
                decision: draft.id,
                workspace: &self.rules.name,
                scope,
                thread: decided.thread,
                source: Some(self.source),
                arrival: draft.arrival,
                messages: &messages,
                is_choice: decided.is_choice,
                is_made_on_arrival: matches!(draft.reason, DecisionReason::NoAlbum | DecisionReason::ExpectedCount),
                content_wait: self.rules.policy.missing_wait,
                trace,
            };
            for (consumer, policy) in consumers {
                let turn = Turn::new(&work, consumer, policy, self.now);
                self.writes.put_new(turn.clone());
                if draft.restored {
                    upkeep::hold_after_restore(turn, self.now, self.writes);
                }
            }
        }

        let decision = draft.finish(&messages, why_no_job, self.now);
        let announced = AnnouncedDecision { id: decision.id, size: decision.content.encoded_len() };
        self.effects.decisions.push(decision);
        announced
    }

    /// Whether a late decision can join the turn in which a consumer has its album's first one.
    ///
    /// A turn that has gone out remembers the decision instead, in case it is taken back as stale.
    fn joins_first_turn(&mut self, late: DecisionId, decided: &Decided, consumer: &ConsumerName) -> bool {
        let Some(first) = decided.first_of_album else { return false };
        let stored = self.first_turns.iter().find(|turn| turn.consumer == *consumer && turn.job(first).is_some());
        // This same projection may have made the turn, or changed it.
        let key = stored.map_or((first, consumer.clone()), Turn::key);
        let Some(mut turn) = self.writes.turns.get(&key).or(stored).cloned() else { return false };
        let is_open = turn.is_open();
        if !is_open && turn.state.is_unfinished() {
            turn.late_decisions.push(late);
            self.writes.put(turn);
        }
        is_open
    }
}
