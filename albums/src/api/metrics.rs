//! `/metrics`, and the gauges that are read afresh for each scrape.

use albumd_platform::{db, telemetry};
use axum::Router;

use super::state::Api;
use crate::{metrics, store::Database};

pub(crate) fn router(api: Api, database: Database) -> Router {
    telemetry::metrics::router("albums", move || refresh_gauges(api.clone(), database.clone()))
}

async fn refresh_gauges(api: Api, database: Database) -> db::Result<()> {
    let now = database.now().await?;
    for (source, watermark) in database.watermarks().await? {
        if api.workspaces.contains_key(&source.workspace) {
            metrics::set_watermark_age(&source, now.since(watermark.applied_through));
        }
    }
    for (name, served) in api.workspaces.iter() {
        metrics::set_watchers(name, served.feed.open_watches());
        let lengths = served.workspace.store.queue_lengths().await?;
        metrics::set_open_reviews(name, lengths.open_reviews);
        for ((consumer, state), count) in lengths.jobs {
            metrics::set_jobs(name, &consumer, state, count);
        }
    }
    Ok(())
}
