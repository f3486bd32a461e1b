//! Remembering how far the albums service's database has got, and refilling it when it has gone back.

use std::time::Duration;

use albumd_platform::{
    db::{Db, History},
    media::MediaStore,
    tasks::Worker,
    time::Time,
};
use albumd_proto::relay::v1::{DatabaseState, Restore};
use tokio::sync::watch;

use crate::store::{self, Doubt};

/// If the albums service's database is empty, what came in this long before its last known commit goes to review.
const IN_DOUBT_WITH_NO_BACKUP: Duration = Duration::from_hours(24);

/// It has a task of its own, so that no write delays a report.
pub(crate) struct Witness {
    pub db: Db,
    pub media: MediaStore,
    /// What the responses to reports say.
    pub states: watch::Receiver<DatabaseState>,
}

impl Worker for Witness {
    async fn step(&mut self) -> anyhow::Result<()> {
        self.states.changed().await?;
        let state = *self.states.borrow_and_update();
        self.follow(state).await.inspect_err(|_| self.states.mark_changed())
    }
}

impl Witness {
    async fn follow(
        &self,
        DatabaseState { latest_mark, presented_mark, restore }: DatabaseState,
    ) -> anyhow::Result<()> {
        let presented = Time(presented_mark);
        let has_forgotten = |own: &History| own.latest < presented && own.restored_at < Some(presented);
        let intake_restored_at = store::notice_own_restore(&self.db, has_forgotten).await?;
        match restore {
            Some(restore) => {
                store::refill_once(&self.db, Time(restore.mark), self.refill(restore, intake_restored_at)).await
            }
            None => Ok(store::witness_marks_through(&self.db, Time(latest_mark)).await?),
        }
    }

    async fn refill(&self, restore: Restore, intake_restored_at: Option<Time>) -> anyhow::Result<()> {
        tracing::warn!("the albums service's database has been restored, so every message is sent to it again");
        let last_known = store::witnessed_mark(&self.db).await?;
        let since = restore.complete_until.map_or(last_known - IN_DOUBT_WITH_NO_BACKUP, Time);
        let (stores, mut messages) = (store::all_stores(&self.db).await?, 0);
        for store in &stores {
            messages += store.refill(Doubt { since: Some(since), intake_restored_at }, |_| ()).await?;
        }
        let remove_files = async {
            for store in &stores {
                store.remove_restored_files(&self.media).await?;
            }
            store::remove_files_of_deleted(&self.db, &self.media, None).await
        };
        // Customers should not wait for a media store that is down.
        if let Err(error) = remove_files.await {
            tracing::error!("cannot look for erased files that a backup brought back: run `albumd resync`: {error:#}");
        }
        tracing::info!(messages, "the refill is queued, and what the backup lacks from {since} on goes to review");
        Ok(())
    }
}
