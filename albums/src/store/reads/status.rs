//! Reading the albums service's own figures for a workspace's status.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::{db::Result, identity::Scope, names::SourceName, position::Position, time::Time};
use strum::VariantArray;

use super::page::PageRequest;
use crate::{
    rules::{albums::AlbumWithChildren, jobs::JobState, lateness::Arrivals, status::ConsumerFigures},
    store::{
        handle::Store,
        tables::{
            filter::{AlbumFilter, Filter},
            jobs, last_claims, watermarks,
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

    /// Of each consumer that is configured or has jobs that are not closed, by name.
    pub(crate) async fn consumer_figures(&self) -> Result<Vec<ConsumerFigures>> {
        let (workspace, any, conn) = (self.workspace(), Scope::default(), &mut self.db.snapshot().await?);
        let rules = self.rules();
        let configured = &rules.consumers;
        let mut all = BTreeMap::from_iter(configured.keys().map(|name| (name.clone(), ConsumerFigures::default())));
        for &state in JobState::VARIANTS.iter().filter(|state| !state.is_closed()) {
            for name in jobs::consumers_with(conn, workspace, state).await? {
                let first =
                    jobs::select(conn, jobs::list_query(workspace, &any, &name, state, Position::MIN, 1)).await?;
                let Some(first) = first.first() else { continue };
                let count = jobs::count_within(conn, workspace, &any, &name, state).await?;
                all.entry(name).or_default().add(first, count);
            }
        }
        let last_claims = last_claims::all(conn, workspace).await?;
        for (name, ConsumerFigures { status, .. }) in &mut all {
            status.name = name.to_string();
            status.removed = !configured.contains_key(name);
            status.last_claim_at = last_claims.get(name).copied().map(Into::into);
        }
        Ok(all.into_values().collect())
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
