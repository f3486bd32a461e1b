//! `/metrics`, and the gauges that are read afresh for each scrape.

use albumd_platform::{db, telemetry};
use albumd_proto::v1::JobState;
use axum::Router;

use super::state::Api;
use crate::{metrics, store::Database};

pub(crate) fn router(api: Api, database: Database) -> Router {
    telemetry::metrics::router("albums", move || refresh_gauges(api.clone(), database.clone()))
}

async fn refresh_gauges(api: Api, database: Database) -> db::Result<()> {
    let now = database.now().await?;
    let (watermarks, shared) = database.watermarks().await?;
    for (source, own) in watermarks {
        if let Some(served) = api.workspaces.get(&source.workspace) {
            let watermark = own.with_shared(shared, served.workspace.store.rules().policy.quiet_period);
            metrics::set_watermark_age(&source, now.since(watermark.applied_through));
        }
    }
    let lengths = database.queue_lengths().await?;
    for (name, served) in api.workspaces.iter() {
        metrics::set_watchers(name, served.feed.open_watches());
        metrics::set_open_reviews(name, lengths.open_reviews.get(name).copied().unwrap_or_default());
        for consumer in served.workspace.store.rules().consumers.keys() {
            for state in [JobState::Waiting, JobState::Leased, JobState::Dead, JobState::InReview] {
                let count = lengths.jobs.get(&(name.clone(), consumer.clone(), state));
                metrics::set_jobs(name, consumer, state, count.copied().unwrap_or_default());
            }
        }
    }
    Ok(())
}
