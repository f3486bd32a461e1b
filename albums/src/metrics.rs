//! What the albums service measures. `docs/operations.md` lists the names.

use std::{sync::LazyLock, time::Duration};

use albumd_platform::{
    names::{ConsumerName, WorkspaceName},
    telemetry::metrics::{counter, durations, gauge, label},
};
use albumd_proto::v1 as pb;
use opentelemetry::{
    KeyValue,
    metrics::{Counter, Gauge, Histogram},
};

use crate::rules::{albums::SourceId, jobs::Outcome, projection::SiblingGap};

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

static INSTRUMENTS: LazyLock<Instruments> = LazyLock::new(|| Instruments {
    decisions: counter("decisions", "Decisions, by kind and reason."),
    job_attempts: counter("job_attempts", "Leases that have ended, by what became of the job."),
    sibling_gap: durations("sibling_gap", "The time between two live children of an album."),
    lateness: durations("lateness", "How long after its album's latest decision a late child came."),
    watermark_age: gauge("watermark_age_seconds", "How far a source's timers are behind the clock."),
    jobs: gauge("jobs", "Jobs that are not finished for good, by state."),
    open_reviews: gauge("open_reviews", "Entries in the review queue."),
    watchers: gauge("watchers", "Open Watch streams."),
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

pub(crate) fn record_sibling_gap(workspace: &WorkspaceName, gap: &SiblingGap) {
    if let Some(length) = gap.after_sibling {
        INSTRUMENTS.sibling_gap.record(length.as_secs_f64(), &[label("workspace", workspace)]);
    }
    if let Some(length) = gap.after_decision {
        INSTRUMENTS.lateness.record(length.as_secs_f64(), &[label("workspace", workspace)]);
    }
}

pub(crate) fn set_watermark_age(id: &SourceId, age: Duration) {
    let labels = [label("workspace", &id.workspace), label("source", &id.source)];
    INSTRUMENTS.watermark_age.record(age.as_secs_f64(), &labels);
}

pub(crate) fn set_jobs(workspace: &WorkspaceName, consumer: &ConsumerName, state: pb::JobState, count: i64) {
    let state = enum_label("state", "JOB_STATE_", state.as_str_name());
    INSTRUMENTS.jobs.record(count as f64, &[label("workspace", workspace), label("consumer", consumer), state]);
}

pub(crate) fn set_open_reviews(workspace: &WorkspaceName, count: i64) {
    INSTRUMENTS.open_reviews.record(count as f64, &[label("workspace", workspace)]);
}

pub(crate) fn set_watchers(workspace: &WorkspaceName, count: usize) {
    INSTRUMENTS.watchers.record(count as f64, &[label("workspace", workspace)]);
}
