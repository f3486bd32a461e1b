//! Finding the jobs whose messages a projection has changed.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Result},
    identity::{DecisionId, MessageId},
};

use super::locked::LockedTx;
use crate::{
    rules::{
        albums::{AlbumWithTimer, message_ids},
        jobs::{ChangedDecision, Job},
        messages::LateChange,
        projection::Effects,
    },
    store::tables::{decisions, jobs, messages},
};

/// The projection's messages, decisions and jobs must have been written.
pub(super) async fn apply(tx: &mut LockedTx<'_>, effects: &Effects) -> Result<()> {
    if tx.rules.consumers.is_empty() {
        return Ok(());
    }
    let workspace = tx.store.workspace();
    let mut changes_of = HashMap::<MessageId, Vec<LateChange>>::new();
    effects.late_changes.iter().for_each(|change| changes_of.entry(change.message).or_default().push(*change));

    // A child may have a decision of its own too, from before it joined its album.
    let mut covered = BTreeMap::from_iter(changes_of.keys().map(|message| (message.decision(), vec![*message])));
    covered.extend(decisions_of_changed_albums(&mut tx.conn, effects).await?);
    covered.retain(|_, messages| messages.iter().any(|message| changes_of.contains_key(message)));
    let mut jobs_of = BTreeMap::<DecisionId, Vec<Job>>::new();
    for job in jobs::of_decisions(&mut tx.conn, workspace, covered.keys().copied().collect()).await? {
        jobs_of.entry(job.decision).or_default().push(job);
    }

    let changes_to =
        |id| Vec::from_iter(covered[&id].iter().filter_map(|message| changes_of.get(message)).flatten().copied());
    let has_lost_one = |id: DecisionId| changes_to(id).iter().any(|change| change.is_gone);
    let beside_a_loss = jobs_of.keys().filter(|id| has_lost_one(**id)).flat_map(|id| &covered[id]).copied().collect();
    let remaining = messages::summaries(&mut tx.conn, workspace, beside_a_loss).await?;
    let needs_an_answer = |message| remaining.get(message).is_some_and(|message| message.why_no_job.is_none());

    for (id, jobs) in jobs_of {
        let is_withdrawn = has_lost_one(id) && !covered[&id].iter().any(needs_an_answer);
        let changed = ChangedDecision { changes: changes_to(id), is_withdrawn };
        changed.apply_to(jobs, &tx.rules.consumers, tx.now, &mut tx.writes);
    }
    Ok(())
}

/// The messages of each decision on the albums in which a child has changed.
async fn decisions_of_changed_albums(conn: &mut Conn, effects: &Effects) -> Result<Vec<(DecisionId, Vec<MessageId>)>> {
    let changed = BTreeSet::from_iter(effects.late_changes.iter().filter_map(|change| change.album));
    let albums = effects.albums.iter().map(|AlbumWithTimer { album, .. }| album);
    let albums = Vec::from_iter(albums.filter(|album| changed.contains(&album.id)));

    let first = decisions::load(conn, albums.iter().filter_map(|album| album.first_decision).collect()).await?;
    let mut all = Vec::from_iter(first.into_values());
    for album in albums.into_iter().filter(|album| album.decision_count > 1) {
        all.extend(decisions::of_album(conn, album, 1, |_| true).await?);
    }
    Ok(all.iter().filter_map(|decision| Some((decision.id.parse().ok()?, message_ids(decision).collect()))).collect())
}
