//! Writing projections' effects, which is how both relayed changes and timers end.

use std::collections::BTreeSet;

use albumd_platform::{db::Result, names::WorkspaceName, span_in, telemetry::Trace};
use strum::VariantArray;

use super::{late_changes, locked::LockedTx, pauses};
use crate::{
    metrics,
    rules::{
        albums::DraftDecision,
        feed::{FeedEntry, Subject},
        jobs::{TurnState, upkeep},
        projection::{ConversationActivity, Effects, Projection, Tombstones},
        review::{Review, ReviewSubject},
    },
    store::{
        handle::Store,
        tables::{albums, conversations, decisions, feed, messages, names, reviews, tombstones, turns},
    },
};

/// A projection that has been written, and has yet to be committed.
pub(super) struct Written<'a> {
    store: &'a Store,
    effects: Effects,
}

impl Written<'_> {
    /// Tells the watchers and the metrics of it, once it is committed.
    pub(super) fn announce(self) {
        let Self { store, effects } = self;
        if !effects.feed.is_empty() {
            store.feed_changed.notify_one();
        }
        effects.decisions.iter().for_each(|decision| metrics::count_decision(store.workspace(), &decision.content));
        effects.sibling_gaps.iter().for_each(|gap| metrics::record_sibling_gap(store.workspace(), gap));
    }
}

/// Writes everything that follows from one projection of each workspace. Only a removal takes statements of its own.
pub(super) async fn write<'a>(
    tx: &mut LockedTx<'a>,
    projections: Vec<(&WorkspaceName, Projection<'_>)>,
) -> Result<Vec<Written<'a>>> {
    tx.needs_mark |= !projections.is_empty();
    let mut written = write_messages_and_decisions(tx, projections).await?;
    for Written { store, effects } in &written {
        remove(tx, store.workspace(), &effects.removed).await?;
        for activity in effects.conversations.values().filter(|activity| !activity.erased_replies.is_empty()) {
            erase_notes(tx, store.workspace(), activity).await?;
        }
        if effects.needs_scrub {
            tx.conn.request_scrub();
        }
    }
    late_changes::apply(tx, &Vec::from_iter(written.iter().map(|one| &one.effects))).await?;
    let activities = written.iter().flat_map(|Written { store, effects }| {
        effects.conversations.values().map(|activity| (store.workspace(), activity))
    });
    pauses::after_staff_messages(tx, Vec::from_iter(activities)).await?;
    tx.save_turns();

    let activities = Vec::from_iter(written.iter().flat_map(|one| &one.effects.conversations));
    let emptied = conversations::delete_emptied(&mut tx.conn, activities.into_iter(), tx.now).await?;
    let mut entries = Vec::new();
    for Written { store, effects } in &mut written {
        let lock = tx.locks.get_mut(store.workspace()).expect("the transaction covers it");
        for activity in emptied.iter().filter_map(|id| effects.conversations.get(id)) {
            effects
                .feed
                .push((lock.next_position(), FeedEntry::new(&activity.scope, None, Subject::RemovedConversation)));
        }
        entries.extend(effects.feed.iter().map(|(position, entry)| (store.workspace(), *position, tx.now, entry)));
    }
    feed::add(&mut tx.conn, entries);
    Ok(written)
}

async fn write_messages_and_decisions<'a>(
    tx: &mut LockedTx<'a>,
    projections: Vec<(&WorkspaceName, Projection<'_>)>,
) -> Result<Vec<Written<'a>>> {
    let (mut stored_earlier, mut first_decisions) = (BTreeSet::new(), Vec::new());
    for (_, projection) in &projections {
        stored_earlier.extend(projection.decided_messages());
        projection.revised_messages().for_each(|revised| _ = stored_earlier.remove(&revised.revision.id));
        first_decisions.extend(projection.first_decisions_of_late_albums());
    }
    let mut summaries = messages::summaries(&mut tx.conn, stored_earlier).await?;
    let first_turns = turns::with_jobs(&mut tx.conn, first_decisions).await?;

    let (mut shared, mut written) = (tx.conn.begin_sharing(), Vec::new());
    for (workspace, projection) in projections {
        let store = tx.store(workspace);
        let (conn, lock) = (&mut tx.conn, tx.locks.get_mut(workspace).expect("the transaction covers it"));
        summaries.extend(messages::save(conn, workspace, projection.revised_messages()));
        let next_position = &mut || lock.next_position();
        let effects = Effects::of(projection, &summaries, &first_turns, &mut tx.writes, next_position, trace_decision);
        albums::save(conn, workspace, &effects.albums);
        decisions::add(conn, workspace, &effects.decisions);
        names::add_uses(conn, workspace, &effects.names);
        conversations::add_activity(conn, workspace, &effects.conversations);
        conn.share_deferred(&mut shared);
        written.push(Written { store, effects });
    }
    tx.conn.defer_shared(shared);
    tx.save_turns();
    for Written { store, effects } in &written {
        names::delete_unused(&mut tx.conn, store.workspace(), &effects.names).await?;
    }
    Ok(written)
}

/// Adds a decision to the trace of the delivery that led to it, and returns the trace for its jobs.
fn trace_decision(decision: &DraftDecision, trace: &Trace) -> Trace {
    let DraftDecision { id, kind, reason, .. } = decision;
    Trace::of(&span_in!(trace, "decide", decision_id = %id, kind = kind.as_str_name(), reason = reason.as_str_name()))
}

/// Replaces erased messages and emptied albums with tombstones, and deletes their decisions, jobs and reviews.
async fn remove(tx: &mut LockedTx<'_>, workspace: &WorkspaceName, removed: &Tombstones) -> Result<()> {
    let conn = &mut tx.conn;
    let message_ids: Vec<_> = removed.messages.iter().copied().collect();
    let album_ids: Vec<_> = removed.albums.keys().copied().collect();
    messages::delete(conn, &message_ids).await?;
    let deleted_albums = albums::delete(conn, &album_ids).await?;

    let mut decision_ids = decisions::delete_of_albums(conn, &deleted_albums).await?;
    let standalone_ids = message_ids.iter().map(|id| id.decision()).collect();
    decision_ids.extend(decisions::delete_standalone(conn, standalone_ids).await?);

    let mut subjects: Vec<_> = album_ids.into_iter().map(ReviewSubject::Album).collect();
    subjects.extend(decision_ids.iter().copied().map(ReviewSubject::Decision));
    let deleted_reviews = reviews::delete_about(conn, subjects).await?;
    let rest_of_turns = deleted_reviews.iter().flat_map(|review| review.rest_of_turn.iter().copied()).collect();
    let remaining = decisions::load(conn, rest_of_turns).await?;
    let outlive = |review: Review| review.outliving_its_subject(|id| remaining.contains_key(id));
    tx.writes.put_reviews(workspace, deleted_reviews.into_iter().filter_map(outlive));

    let erased = BTreeSet::from_iter(decision_ids);
    for turn in turns::with_jobs(conn, erased.iter().copied()).await? {
        upkeep::erase_jobs(turn, &erased, tx.now, &mut tx.writes);
    }
    turns::delete_jobs(conn, &erased);
    tombstones::add(conn, workspace, removed, tx.now).await?;
    tx.save_turns();
    Ok(())
}

async fn erase_notes(tx: &mut LockedTx<'_>, workspace: &WorkspaceName, activity: &ConversationActivity) -> Result<()> {
    for states in TurnState::VARIANTS.chunks(4) {
        let consumers = tx.rules.of(workspace).consumers.keys().cloned().collect();
        for turn in turns::in_conversations(&mut tx.conn, &[(workspace, &activity.scope)], states, consumers).await? {
            upkeep::erase_note(turn, &activity.erased_replies, &mut tx.writes);
        }
    }
    tx.save_turns();
    Ok(())
}
