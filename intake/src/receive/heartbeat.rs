//! Showing in the database that webhooks can be stored, with one write for all sources.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    current::Current,
    db::{self, Db},
    tasks::Worker,
};
use tokio::time::sleep;

use crate::{
    context::Workspaces,
    store::{self, Beat},
};

const INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Heartbeat {
    db: Db,
    workspaces: Current<Workspaces>,
    /// Those that were configured at the last beat. There are none at the start and after a failure.
    at_last_beat: Option<Arc<Workspaces>>,
}

impl Heartbeat {
    /// Beats once, which ends the gap since the last process.
    pub(crate) async fn start(db: &Db, workspaces: &Current<Workspaces>) -> db::Result<Self> {
        let mut heartbeat = Self { db: db.clone(), workspaces: workspaces.clone(), at_last_beat: None };
        heartbeat.beat().await.map(|()| heartbeat)
    }

    async fn beat(&mut self) -> db::Result<()> {
        let (earlier, workspaces) = (self.at_last_beat.take(), self.workspaces.get());
        let mut beat = Beat {
            was_away: earlier.is_none(),
            has_new_settings: earlier.is_none_or(|earlier| !Arc::ptr_eq(&earlier, &workspaces)),
            ..Beat::default()
        };
        for (name, workspace) in workspaces.iter() {
            for (source, state) in &workspace.sources {
                beat.refused.extend(state.turned_away.unrecorded().map(|run| ((name.clone(), source.clone()), run)));
            }
        }
        let stores = Vec::from_iter(workspaces.values().map(|workspace| workspace.store.clone()));
        store::beat(&self.db, &beat, &stores).await?;
        for ((name, source), run) in beat.refused {
            workspaces[&name].sources[&source].turned_away.note_recorded(run);
        }
        self.at_last_beat = Some(workspaces);
        Ok(())
    }
}

impl Worker for Heartbeat {
    async fn step(&mut self) -> anyhow::Result<()> {
        sleep(INTERVAL).await;
        Ok(self.beat().await?)
    }
}
