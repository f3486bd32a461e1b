//! Finding the turns whose messages a projection has changed.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Result},
    identity::{DecisionId, MessageId},
};

use super::locked::LockedTx;
use crate::{
    rules::{
        albums::{AlbumWithTimer, message_ids},
        jobs::{ChangedDecision, ConsumerPolicy, apply_late_changes},
        messages::LateChange,
        projection::Effects,
    },
    store::tables::{decisions, messages, turns},
};

/// The projections' messages, decisions and turns must have been written.
pub(super) async fn apply(tx: &mut LockedTx<'_>, effects: &[&Effects]) -> Result<()> {
    let mut changes_of = HashMap::<MessageId, Vec<LateChange>>::new();
    for change in effects.iter().flat_map(|effects| &effects.late_changes) {
        changes_of.entry(change.message).or_default().push(*change);
    }

    // A child may have a decision of its own too, from before it joined its album.
    let mut covered = BTreeMap::from_iter(changes_of.keys().map(|message| (message.decision(), vec![*message])));
    covered.extend(decisions_of_changed_albums(&mut tx.conn, effects).await?);
    covered.retain(|_, messages| messages.iter().any(|message| changes_of.contains_key(message)));
    let turns = turns::with_jobs(&mut tx.conn, Vec::from_iter(covered.keys().copied())).await?;
    let with_jobs = BTreeSet::from_iter(turns.iter().flat_map(|turn| &turn.jobs).map(|job| job.decision));
    covered.retain(|id, _| with_jobs.contains(id));

    let changes_to =
        |messages: &[MessageId]| Vec::from_iter(messages.iter().filter_map(|id| changes_of.get(id)).flatten().copied());
    let has_lost_one = |messages: &[MessageId]| changes_to(messages).iter().any(|change| change.is_gone);
    let beside_a_loss = covered.values().filter(|messages| has_lost_one(messages)).flatten().copied().collect();
    let remaining = messages::summaries(&mut tx.conn, beside_a_loss).await?;
    let needs_an_answer = |message| remaining.get(message).is_some_and(|message| message.why_no_job.is_none());

    let changed = BTreeMap::from_iter(covered.iter().map(|(id, messages)| {
        let is_withdrawn = has_lost_one(messages) && !messages.iter().any(needs_an_answer);
        (*id, ChangedDecision { changes: changes_to(messages), is_withdrawn })
    }));
    for turn in turns {
        let media_wait = tx.rules.consumer_of(&turn).map_or(ConsumerPolicy::default().media_wait, |own| own.media_wait);
        apply_late_changes(turn, &changed, media_wait, tx.now, &mut tx.writes);
    }
    Ok(())
}

/// The messages of each decision on the albums in which a child has changed.
async fn decisions_of_changed_albums(
    conn: &mut Conn,
    effects: &[&Effects],
) -> Result<Vec<(DecisionId, Vec<MessageId>)>> {
    let changed =
        BTreeSet::from_iter(effects.iter().flat_map(|effects| &effects.late_changes).filter_map(|change| change.album));
    let albums = effects.iter().flat_map(|effects| &effects.albums).map(|AlbumWithTimer { album, .. }| album);
    let albums = Vec::from_iter(albums.filter(|album| changed.contains(&album.id)));

    let first = decisions::load(conn, albums.iter().filter_map(|album| album.first_decision).collect()).await?;
    let mut all = Vec::from_iter(first.into_values());
    for album in albums.into_iter().filter(|album| album.decision_count > 1) {
        all.extend(decisions::of_album(conn, album, 1, |_| true).await?);
    }
    Ok(all.iter().filter_map(|decision| Some((decision.id.parse().ok()?, message_ids(decision).collect()))).collect())
}
