//! Removing the files of replies that have been dropped, dismissed or erased, or were never stored.

use std::time::Duration;

use albumd_platform::{current::Current, db::Db, tasks::Worker};
use tokio::time::sleep;

use crate::{albums_client::AlbumsClient, store};

const INTERVAL: Duration = Duration::from_secs(2);
const TIMEOUT: Duration = Duration::from_secs(8);

/// Looks after every workspace in the database, configured or not.
pub(crate) struct UnneededFiles {
    pub db: Db,
    pub albums: Current<AlbumsClient>,
}

impl Worker for UnneededFiles {
    async fn step(&mut self) -> anyhow::Result<()> {
        let files = store::reply_files_to_check(&self.db).await?;
        if files.is_empty() {
            sleep(INTERVAL).await;
            return Ok(());
        }
        let standing = self.albums.get().find_replies(files.iter().map(|file| file.reply()).collect(), TIMEOUT).await?;
        Ok(store::settle_reply_files(&self.db, &files, &standing).await?)
    }
}
