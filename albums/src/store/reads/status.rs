//! Reading the albums service's own figures for a workspace's status.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::{db::Result, names::SourceName, time::Time};

use super::page::PageRequest;
use crate::{
    rules::{albums::AlbumWithChildren, lateness::Arrivals},
    store::{
        handle::Store,
        tables::{
            filter::{AlbumFilter, Filter},
            watermarks,
        },
    },
};

const ALBUMS_FOR_LATENESS: usize = 200;

impl Store {
    pub(crate) async fn now(&self) -> Result<Time> {
        self.db.now().await
    }

    /// How far each source that intake has ever reported on is behind `now`.
    pub(crate) async fn source_lags(&self, now: Time) -> Result<BTreeMap<SourceName, Duration>> {
        let conn = &mut self.db.snapshot().await?;
        let shared = watermarks::shared(conn).await?;
        let own = watermarks::of_workspaces(conn, [self.workspace()].into()).await?.into_iter();
        let whole = own.map(|(id, own)| (id.source, own.with_shared(shared)));
        Ok(whole.map(|(source, watermark)| (source, watermark.lag(now))).collect())
    }

    /// Of the latest albums.
    pub(crate) async fn recent_arrivals(&self) -> Result<Vec<Arrivals>> {
        let request = PageRequest { size: ALBUMS_FOR_LATENESS, after: None };
        let page = self.list_albums(&Filter::default(), AlbumFilter::default(), request).await?.value;
        // An album that a response cannot hold whole would show gaps where its other children came.
        let whole = page.items.into_iter().filter(|listed| listed.album.fits_inline());
        let arrivals = |AlbumWithChildren { album, children }| Arrivals {
            times: children.iter().filter_map(|child| Some(child.receipt?.time)).collect(),
            has_total: album.tally.agreed_total().is_some(),
        };
        Ok(whole.map(arrivals).collect())
    }
}
