//! Exchanging stored workspaces with the albums service, whenever the two do not have the same.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use albumd_platform::{current::Current, tasks::Worker};
use albumd_proto::relay::v1::SyncWorkspacesRequest;
use tokio::time::sleep;

use super::catalog::Catalog;
use crate::albums_client::AlbumsClient;

const INTERVAL: Duration = Duration::from_secs(1);
const TIMEOUT: Duration = Duration::from_secs(8);

pub(crate) struct Sync {
    pub catalog: Arc<Catalog>,
    pub albums: Current<AlbumsClient>,
}

impl Worker for Sync {
    async fn step(&mut self) -> anyhow::Result<()> {
        let (stored, albums) = (&self.catalog.stored, &self.albums);
        stored.keys.until(|keys| !keys.is_empty()).await;
        let mut request = SyncWorkspacesRequest { digest: stored.latest.get().digest, ..Default::default() };
        loop {
            let response = albums.get().sync_workspaces(request, TIMEOUT).await?;
            if response.is_same {
                break;
            }
            if !response.later.is_empty() {
                stored.save(&response.later, None).await?;
            } else if response.wanted.is_empty() {
                // The difference is usually a change that is on its way here.
                sleep(INTERVAL / 4).await;
            }
            let snapshot = stored.catch_up().await?;
            let offered =
                response.wanted.iter().filter_map(|name| Some(snapshot.workspaces.get(&**name)?.record.clone()));
            request = SyncWorkspacesRequest {
                digest: snapshot.digest,
                versions: snapshot.workspaces.iter().map(|(name, it)| (name.to_string(), it.record.version)).collect(),
                has_versions: true,
                offered: offered.collect(),
            };
        }
        self.catalog.has_synced.store(true, Ordering::Relaxed);
        sleep(INTERVAL).await;
        Ok(())
    }
}
