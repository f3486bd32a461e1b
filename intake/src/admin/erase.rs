//! Erasing from the command line.

use std::time::Duration;

use albumd_platform::media::MediaStore;

use super::open::Admin;
use crate::erase::{self, Erased, Subject};

impl Admin {
    /// Erases the subject's content, files and raw bodies, and its copies in others'. A dry run only counts them.
    pub async fn erase(&self, subject: &Subject, dry_run: bool) -> anyhow::Result<Erased> {
        let erased = erase::erase(&self.store, subject, dry_run).await?;
        if !dry_run {
            self.store.remove_orphan_files(&MediaStore::open(&self.media_location).await?).await?;
        }
        Ok(erased)
    }

    /// Clears erased bytes out of the database's files, and returns whether that worked in time.
    pub async fn scrub(&self, time_limit: Duration) -> anyhow::Result<bool> {
        Ok(self.store.scrub(time_limit).await?)
    }

    /// Waits for the albums service to commit all that is in the outbox now, and returns whether it did so in time.
    pub async fn await_relay(&self, time_limit: Duration) -> anyhow::Result<bool> {
        erase::await_relay(&self.store, self.is_configured, time_limit).await
    }
}
