//! Writing a projection's effects, which is how both relayed changes and timers end.

use std::mem;

use albumd_platform::{db::Result, span_in, telemetry::Trace};

use super::{late_changes, locked::LockedTx, recent_page::RevisedMessages};
use crate::{
    metrics,
    rules::{
        albums::DraftDecision,
        feed::{FeedEntry, Subject},
        jobs::upkeep,
        projection::{Effects, Projection, Tombstones},
        review::{Review, ReviewSubject},
    },
    store::tables::{albums, conversations, decisions, feed, jobs, messages, names, reviews, tombstones},
};

/// Writes everything that follows from a projection, and commits. No statement is repeated for each row.
pub(super) async fn commit(mut tx: LockedTx<'_>, projection: Projection<'_>) -> Result<()> {
    let store = tx.store;
    let workspace = store.workspace();

    tx.needs_mark = true;
    let feed_head = tx.lock.last_position();
    let for_watchers = store.recent_feed.is_followed().then(|| RevisedMessages::of(&projection));
    let first_scope = projection.revised_messages().next().map(|revised| &revised.revision.scope);
    let main_account = tx.main_account(first_scope).await?;
    let mut summaries = messages::save(&mut tx.conn, workspace, main_account, projection.revised_messages());
    let stored_earlier = projection.decided_messages().filter(|id| !summaries.contains_key(id)).collect();
    summaries.extend(messages::summaries(&mut tx.conn, workspace, stored_earlier).await?);
    let first_decisions = projection.first_decisions_of_late_albums().collect();
    let first_jobs = jobs::of_decisions(&mut tx.conn, workspace, first_decisions).await?;
    let mut effects = Effects::of(projection, &summaries, &first_jobs, &mut || tx.lock.next_position(), trace_decision);

    albums::save(&mut tx.conn, workspace, main_account, &effects.albums);
    decisions::add(&mut tx.conn, workspace, &effects.decisions);
    debug_assert!(
        tx.writes.jobs.is_empty() && tx.writes.reviews.is_empty(),
        "a projection has its transaction to itself"
    );
    tx.writes = mem::take(&mut effects.jobs);
    upkeep::queue_in_their_threads(&tx.rules.consumers, tx.now, &mut tx.writes);
    tx.save_jobs();
    remove(&mut tx, &effects.removed).await?;
    late_changes::apply(&mut tx, &effects).await?;
    upkeep::queue_in_their_threads(&tx.rules.consumers, tx.now, &mut tx.writes);
    names::add_uses(&mut tx.conn, workspace, &effects.names).await?;
    for emptied in conversations::add_activity(&mut tx.conn, workspace, &effects.conversations).await? {
        let entry = FeedEntry::new(&effects.conversations[&emptied].scope, None, Subject::RemovedConversation);
        effects.feed.push((tx.lock.next_position(), entry));
    }
    feed::add(&mut tx.conn, workspace, &effects.feed);
    if effects.needs_scrub {
        tx.conn.request_scrub();
    }
    let page = match for_watchers {
        Some(revised) => revised.into_page(&mut tx.conn, workspace, &effects).await?,
        None => None,
    };
    tx.commit().await?;

    if !effects.feed.is_empty() {
        store.recent_feed.add(feed_head, page);
    }
    effects.decisions.iter().for_each(|decision| metrics::count_decision(workspace, &decision.content));
    effects.sibling_gaps.iter().for_each(|gap| metrics::record_sibling_gap(workspace, gap));
    Ok(())
}

/// Adds a decision to the trace of the delivery that led to it, and returns the trace for its jobs.
fn trace_decision(decision: &DraftDecision, trace: &Trace) -> Trace {
    let DraftDecision { id, kind, reason, .. } = decision;
    Trace::of(&span_in!(trace, "decide", decision_id = %id, kind = kind.as_str_name(), reason = reason.as_str_name()))
}

/// Replaces erased messages and emptied albums with tombstones, and deletes their decisions, jobs and reviews.
async fn remove(tx: &mut LockedTx<'_>, removed: &Tombstones) -> Result<()> {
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
    tx.writes.reviews.extend(deleted_reviews.into_iter().filter_map(outlive));

    let deleted_jobs = jobs::delete(conn, decision_ids).await?;
    upkeep::keep_leases_of_erased(deleted_jobs, &mut tx.writes);
    tombstones::add(conn, tx.store.workspace(), removed).await
}
