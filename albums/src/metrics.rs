//! What the albums service measures. `docs/operations.md` lists the names.

use std::{sync::LazyLock, time::Duration};

use albumd_platform::{
    names::{ConsumerName, WorkspaceName},
    telemetry::metrics::{Gauge, Metrics, label},
};
use albumd_proto::v1 as pb;
use opentelemetry::{
    KeyValue,
    metrics::{Counter, Histogram},
};

use crate::rules::{
    albums::SourceId,
    jobs::{Outcome, Staleness},
    projection::SiblingGap,
};

struct Instruments {
    decisions: Counter<u64>,
    job_attempts: Counter<u64>,
    stale_turns: Counter<u64>,
    sibling_gap: Histogram<f64>,
    lateness: Histogram<f64>,
    watermark_age: Gauge,
    jobs: Gauge,
    longest_wait: Gauge,
    open_reviews: Gauge,
    watchers: Gauge,
}

/// All of the albums service's instruments.
pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics::new("albums"));

static INSTRUMENTS: LazyLock<Instruments> = LazyLock::new(|| Instruments {
    decisions: METRICS.counter("decisions", "Decisions, by kind and reason."),
    job_attempts: METRICS.counter("job_attempts", "Leases that have ended, by what became of the job."),
    stale_turns: METRICS.counter("stale_turns", "Turns that were taken back or dismissed as stale, by cause."),
    sibling_gap: METRICS.durations("sibling_gap", "The time between two live children of an album."),
    lateness: METRICS.durations("lateness", "How long after its album's latest decision a late child came."),
    watermark_age: METRICS.gauge("watermark_age_seconds", "How far a source's timers are behind the clock."),
    jobs: METRICS.gauge("jobs", "Jobs that are not finished for good, by state."),
    longest_wait: METRICS.gauge("longest_wait_seconds", "The longest that a customer has been waiting for a consumer."),
    open_reviews: METRICS.gauge("open_reviews", "Entries in the review queue."),
    watchers: METRICS.gauge("watchers", "Open Watch streams."),
});

/// A label for a protobuf enum's value, which gives `DECISION_KIND_INITIAL` as `initial`.
fn enum_label(key: &'static str, prefix: &str, name: &str) -> KeyValue {
    KeyValue::new(key, name.trim_start_matches(prefix).to_ascii_lowercase())
}

pub(crate) fn count_decision(workspace: &WorkspaceName, decision: &pb::Decision) {
    let kind = enum_label("kind", "DECISION_KIND_", decision.kind().as_str_name());
    let reason = enum_label("reason", "DECISION_REASON_", decision.reason().as_str_name());
    INSTRUMENTS.decisions.add(1, &[label("workspace", workspace), kind, reason]);
}

pub(crate) fn count_job_attempt(workspace: &WorkspaceName, consumer: &ConsumerName, outcome: Outcome) {
    let outcome = match outcome {
        Outcome::Completed => "completed",
        Outcome::Dead => "dead",
        Outcome::InReview => "review",
        Outcome::Dismissed => "dismissed",
        Outcome::Retried => "retried",
    };
    let labels = [label("workspace", workspace), label("consumer", consumer), KeyValue::new("outcome", outcome)];
    INSTRUMENTS.job_attempts.add(1, &labels);
}

pub(crate) fn count_stale_turn(workspace: &WorkspaceName, consumer: &ConsumerName, cause: Staleness) {
    let cause = enum_label("cause", "STALENESS_", pb::Staleness::from(cause).as_str_name());
    INSTRUMENTS.stale_turns.add(1, &[label("workspace", workspace), label("consumer", consumer), cause]);
}

pub(crate) fn record_sibling_gap(workspace: &WorkspaceName, gap: &SiblingGap) {
    if let Some(length) = gap.after_sibling {
        INSTRUMENTS.sibling_gap.record(length.as_secs_f64(), &[label("workspace", workspace)]);
    }
    if let Some(length) = gap.after_decision {
        INSTRUMENTS.lateness.record(length.as_secs_f64(), &[label("workspace", workspace)]);
    }
}

pub(crate) fn set_watermark_ages(ages: impl Iterator<Item = (SourceId, Duration)>) {
    let series = |(id, age): (SourceId, Duration)| {
        (vec![label("workspace", &id.workspace), label("source", &id.source)], age.as_secs_f64())
    };
    INSTRUMENTS.watermark_age.set(ages.map(series));
}

pub(crate) fn set_jobs(counts: impl IntoIterator<Item = ((WorkspaceName, ConsumerName, pb::JobState), i64)>) {
    INSTRUMENTS.jobs.set(counts.into_iter().map(|((workspace, consumer, state), count)| {
        let state = enum_label("state", "JOB_STATE_", state.as_str_name());
        (vec![label("workspace", &workspace), label("consumer", &consumer), state], count as f64)
    }));
}

pub(crate) fn set_longest_waits(waits: Vec<((WorkspaceName, ConsumerName), Duration)>) {
    INSTRUMENTS.longest_wait.set(waits.into_iter().map(|((workspace, consumer), wait)| {
        (vec![label("workspace", &workspace), label("consumer", &consumer)], wait.as_secs_f64())
    }));
}

pub(crate) fn set_open_reviews<'a>(counts: impl Iterator<Item = (&'a WorkspaceName, i64)>) {
    INSTRUMENTS.open_reviews.set(counts.map(|(workspace, count)| (vec![label("workspace", workspace)], count as f64)));
}

pub(crate) fn set_watchers<'a>(counts: impl Iterator<Item = (&'a WorkspaceName, usize)>) {
    INSTRUMENTS.watchers.set(counts.map(|(workspace, count)| (vec![label("workspace", workspace)], count as f64)));
}
