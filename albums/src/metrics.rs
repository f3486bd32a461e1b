//! What albums counts. `docs/operations.md` lists the names.

use std::{collections::BTreeMap, sync::LazyLock};

use albumd_platform::{
    db::{self, Db},
    telemetry::metrics::{self, counter, durations, gauge, label},
    time::Time,
};
use albumd_proto::v1 as pb;
use axum::Router;
use opentelemetry::{
    KeyValue,
    metrics::{Counter, Gauge, Histogram},
};
use strum::VariantArray;

use crate::{
    jobs::State,
    rules::Album,
    service::Workspaces,
    store::{jobs, reviews, watermarks},
};

struct Instruments {
    decisions: Counter<u64>,
    job_attempts: Counter<u64>,
    sibling_gap: Histogram<f64>,
    lateness: Histogram<f64>,
    watermark_age: Gauge<f64>,
    jobs: Gauge<f64>,
    open_reviews: Gauge<f64>,
    watchers: Gauge<f64>,
}

static ALL: LazyLock<Instruments> = LazyLock::new(|| Instruments {
    decisions: counter("decisions", "Decisions, by kind and reason."),
    job_attempts: counter("job_attempts", "Leases that have ended, by what became of the job."),
    sibling_gap: durations("sibling_gap", "The time between two live children of an album."),
    lateness: durations("lateness", "How long after its album's latest decision a late child came."),
    watermark_age: gauge("watermark_age_seconds", "How far a source's timers are behind the clock."),
    jobs: gauge("jobs", "Jobs that are not finished for good, by state."),
    open_reviews: gauge("open_reviews", "Entries in the review queue."),
    watchers: gauge("watchers", "Open Watch streams."),
});

/// `DECISION_KIND_INITIAL` as `initial`.
fn word(key: &'static str, prefix: &str, name: &str) -> KeyValue {
    KeyValue::new(key, name.trim_start_matches(prefix).to_ascii_lowercase())
}

pub(crate) fn decided(workspace: &str, decision: &pb::Decision) {
    let kind = word("kind", "DECISION_KIND_", decision.kind().as_str_name());
    let reason = word("reason", "DECISION_REASON_", decision.reason().as_str_name());
    ALL.decisions.add(1, &[label("workspace", workspace), kind, reason]);
}

/// A live child came at `time`, and `album` has not taken note of that yet.
pub(crate) fn sibling(workspace: &str, album: &Album, time: Time) {
    for (histogram, earlier) in [(&ALL.sibling_gap, album.heard_at), (&ALL.lateness, album.decided_at)] {
        earlier
            .into_iter()
            .for_each(|it| histogram.record(time.since(it).as_secs_f64(), &[label("workspace", workspace)]));
    }
}

pub(crate) fn job_ended(workspace: &str, consumer: &str, outcome: &'static str) {
    ALL.job_attempts
        .add(1, &[label("workspace", workspace), label("consumer", consumer), KeyValue::new("outcome", outcome)]);
}

pub(crate) fn router(db: Db, workspaces: Workspaces) -> Router {
    metrics::router("albums", move || refresh(db.clone(), workspaces.clone()))
}

async fn refresh(db: Db, workspaces: Workspaces) -> db::Result<()> {
    let now = db.now().await?;
    let conn = &mut db.read().await?;
    for ((workspace, source), watermark) in watermarks::all(conn, false).await? {
        if workspaces.contains_key(&workspace) {
            let labels = [label("workspace", &workspace), label("source", &source)];
            ALL.watermark_age.record(now.since(watermark.applied_through).as_secs_f64(), &labels);
        }
    }
    for (name, workspace) in workspaces.iter() {
        let ours = [label("workspace", name)];
        ALL.watchers.record(workspace.watches.open() as f64, &ours);
        ALL.open_reviews.record(reviews::count_open(conn, name).await? as f64, &ours);
        for consumer in workspace.consumers.keys() {
            let mut counts: BTreeMap<pb::JobState, i64> = BTreeMap::new();
            for state in State::VARIANTS.iter().copied().filter(|it| !matches!(it, State::Completed | State::Dismissed))
            {
                *counts.entry(state.into()).or_default() += jobs::count(conn, name, consumer, state).await?;
            }
            for (state, count) in counts {
                let labels =
                    [ours[0].clone(), label("consumer", consumer), word("state", "JOB_STATE_", state.as_str_name())];
                ALL.jobs.record(count as f64, &labels);
            }
        }
    }
    Ok(())
}
