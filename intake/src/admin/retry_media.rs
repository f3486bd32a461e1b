//! Trying again the files that were given up.

use std::time::Duration;

use albumd_platform::{identity::AlbumId, position::Position};
use anyhow::{anyhow, ensure};
use strum::VariantNames;

use super::open::Admin;
use crate::{
    message::{Message, Reason},
    store::Scan,
};

/// Which given-up files to try again. Every condition that is set must hold.
#[derive(Default)]
pub struct RetryFilter {
    /// Only files of this album.
    pub album: Option<AlbumId>,
    /// Only files that were given up for this reason. Without it, every reason but `disabled`.
    pub reason: Option<String>,
    /// Only files of messages that came within this time.
    pub since: Option<Duration>,
}

impl Admin {
    /// Queues given-up files again, and returns how many.
    pub async fn retry_media(&self, filter: &RetryFilter) -> anyhow::Result<usize> {
        let store = &*self.store;
        ensure!(store.settings.download_media, "workspaces.{}.download_media is false", store.workspace);
        let unknown = |_| anyhow!("no such reason; the reasons are {}", Reason::VARIANTS.join(", "));
        let reason: Option<Reason> =
            filter.reason.as_ref().map(|text| text.trim().to_lowercase().parse()).transpose().map_err(unknown)?;
        let wanted = |given| reason.map_or(given != Reason::Disabled, |reason| reason == given);
        let since = match filter.since {
            Some(age) => store.last_arrival_before(store.now().await? - age).await?.next(),
            None => Position::MIN,
        };
        let matches = |message: &Message| {
            filter.album.is_none_or(|album| message.album_id() == Some(album))
                && message.clone().retry_files(wanted) > 0
        };

        let mut scan = filter.album.map_or(Scan::Arrived(since..=Position::MAX), Scan::conversation_of);
        let mut queued = 0;
        while let Some(rows) = store.scan(&mut scan).await? {
            let chosen = rows.iter().filter(|row| row.arrival >= since && row.message().is_some_and(matches));
            let ids = Vec::from_iter(chosen.map(|row| row.id));
            if !ids.is_empty() {
                queued += store.retry_downloads(ids, wanted).await?;
            }
        }
        Ok(queued)
    }
}
