//! Deciding the albums whose waits have run out.

use std::collections::BTreeMap;

use albumd_platform::{
    db::Result,
    names::{SourceName, WorkspaceName},
};

use super::{
    locked::LockedTx,
    projection::{self, Written},
};
use crate::{
    rules::{
        albums::{Progress, SourceId},
        projection::{Projection, StoredValues},
    },
    store::tables::{albums, watermarks},
};

const TIMERS_PER_SOURCE: usize = 256;

/// A source that has a timer due, and how far it has been applied.
pub(super) struct DueSource {
    pub source: SourceName,
    pub progress: Progress,
}

/// Fires the due timers of one source of each workspace, and returns for each source whether more may be due.
pub(super) async fn fire<'a>(
    tx: &mut LockedTx<'a>,
    sources: &[(&WorkspaceName, &DueSource)],
    written: &mut Vec<Written<'a>>,
) -> Result<Vec<bool>> {
    let mut taken = BTreeMap::new();
    for (index, (workspace, DueSource { source, progress })) in sources.iter().enumerate() {
        let id = SourceId { workspace: (*workspace).clone(), source: source.clone() };
        taken.entry(*workspace).or_insert((index, id, *progress));
    }
    let times = Vec::from_iter(taken.values().map(|(_, id, progress)| (id, progress.applied_through)));
    let watermarks = watermarks::load(&mut tx.conn, times.iter().map(|(id, _)| (*id).clone()).collect()).await?;
    let mut due = albums::due(&mut tx.conn, times.into_iter(), TIMERS_PER_SOURCE).await?;

    let (rules, mut projections, mut more_may_be_due) = (tx.rules.clone(), Vec::new(), vec![true; sources.len()]);
    for (workspace, (index, id, progress)) in &taken {
        let albums = due.remove(id).unwrap_or_default();
        let (reached_limit, mut any_fired) = (albums.len() == TIMERS_PER_SOURCE, false);
        let mut projection = Projection::new(rules.of(workspace), &id.source, StoredValues::default(), tx.now);
        for album in albums {
            any_fired |= projection.fire_timer(album, *progress, &watermarks[id]);
        }
        // If none fired, another transaction would load the same albums again.
        more_may_be_due[*index] = reached_limit && any_fired;
        projections.push((*workspace, projection));
    }
    written.extend(projection::write(tx, projections).await?);
    Ok(more_may_be_due)
}
