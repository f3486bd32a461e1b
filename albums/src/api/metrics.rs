//! `/metrics`, and the gauges that are read afresh for each scrape.

use albumd_platform::{db, telemetry::metrics::Metrics};
use albumd_proto::v1::JobState;
use axum::Router;

use super::state::Api;
use crate::{metrics, store::Database};

pub(crate) fn router(api: Api, database: Database, guest: Option<&'static Metrics>) -> Router {
    metrics::METRICS.router(guest, move || refresh_gauges(api.clone(), database.clone()))
}

async fn refresh_gauges(api: Api, database: Database) -> db::Result<()> {
    let workspaces = &api.access.get().workspaces;
    let now = database.now().await?;
    let (watermarks, shared) = database.watermarks().await?;
    let served = watermarks.into_iter().filter(|(source, _)| workspaces.contains_key(&source.workspace));
    metrics::set_watermark_ages(served.map(|(source, own)| (source, own.with_shared(shared).lag(now))));

    let lengths = database.queue_lengths(now).await?;
    metrics::set_watchers(workspaces.iter().map(|(name, served)| (name, served.feed.open_watches())));
    metrics::set_open_reviews(
        workspaces.keys().map(|name| (name, lengths.open_reviews.get(name).copied().unwrap_or_default())),
    );
    let (mut jobs, mut waits) = (Vec::new(), Vec::new());
    for (name, served) in workspaces {
        for consumer in served.workspace.store.rules().consumers.keys() {
            let key = (name.clone(), consumer.clone());
            waits.push((key.clone(), lengths.longest_waits.get(&key).copied().unwrap_or_default()));
            for state in [JobState::Waiting, JobState::Leased, JobState::Sending, JobState::Dead, JobState::InReview] {
                let key = (name.clone(), consumer.clone(), state);
                let count = lengths.jobs.get(&key).copied().unwrap_or_default();
                jobs.push((key, count));
            }
        }
    }
    metrics::set_jobs(jobs);
    metrics::set_longest_waits(waits);
    Ok(())
}
