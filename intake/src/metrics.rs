//! What intake counts. `docs/operations.md` lists the names.

use std::sync::{Arc, LazyLock};

use albumd_platform::{
    db::Db,
    names::WorkspaceName,
    telemetry::metrics::{Metrics, label},
};
use axum::Router;
use opentelemetry::{KeyValue, metrics::Counter};

use crate::{
    message::{NotSent, SendOutcome},
    store,
};

/// All of intake's instruments.
pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics::new("intake"));

/// The counters of one source.
pub(crate) struct DeliveryCounters {
    labels: [KeyValue; 2],
    outcomes: Counter<u64>,
    secrets: Counter<u64>,
}

impl DeliveryCounters {
    pub(crate) fn new(workspace: &str, source: &str) -> Self {
        let counters = Self {
            labels: [label("workspace", workspace), label("source", source)],
            outcomes: METRICS.counter("deliveries", "Webhooks and polled updates, by what became of them."),
            secrets: METRICS
                .counter("secret_matches", "Verified webhooks, by the position of the secret that matched."),
        };
        // Each series starts at zero, because an alert on an increase misses one that first appears at one.
        for outcome in ["applied", "forged", "unavailable"] {
            counters.outcomes.add(0, &counters.with(KeyValue::new("outcome", outcome)));
        }
        counters
    }

    pub(crate) fn count(&self, outcome: &'static str) {
        self.outcomes.add(1, &self.with(KeyValue::new("outcome", outcome)));
    }

    pub(crate) fn matched(&self, secret: usize) {
        self.secrets.add(1, &self.with(KeyValue::new("secret", secret as i64)));
    }

    fn with(&self, third: KeyValue) -> [KeyValue; 3] {
        let [workspace, source] = self.labels.clone();
        [workspace, source, third]
    }
}

/// `outcome` is `stored`, `retried` or a reason.
pub(crate) fn downloaded(workspace: &str, outcome: &str) {
    static ATTEMPTS: LazyLock<Counter<u64>> =
        LazyLock::new(|| METRICS.counter("downloads", "Tries to download a file, by outcome."));
    ATTEMPTS.add(1, &[label("workspace", workspace), label("outcome", outcome)]);
}

pub(crate) fn forwarded(workspace: &str, source: &str, succeeded: bool) {
    static ATTEMPTS: LazyLock<Counter<u64>> =
        LazyLock::new(|| METRICS.counter("forwards", "Tries to forward an update, by outcome."));
    let outcome = KeyValue::new("outcome", if succeeded { "delivered" } else { "failed" });
    ATTEMPTS.add(1, &[label("workspace", workspace), label("source", source), outcome]);
}

pub(crate) fn count_send(workspace: &str, source: &str, outcome: &SendOutcome) {
    static ATTEMPTS: LazyLock<Counter<u64>> =
        LazyLock::new(|| METRICS.counter("sends", "Tries to send a part of a reply, by outcome."));
    let outcome = match outcome {
        SendOutcome::Accepted(_) => "accepted",
        SendOutcome::NotSent(NotSent::ForNow(_) | NotSent::NeedsFallback(_)) => "retried",
        SendOutcome::NotSent(NotSent::TooFast(..) | NotSent::TooFastForChat(..)) => "rate_limited",
        SendOutcome::NotSent(NotSent::ForGood(_)) => "refused",
        SendOutcome::Unknown(_) => "unknown",
    };
    ATTEMPTS.add(1, &[label("workspace", workspace), label("source", source), KeyValue::new("outcome", outcome)]);
}

pub(crate) fn router(
    db: &Db,
    is_configured: impl Fn(&WorkspaceName) -> bool + Send + Sync + 'static,
    guest: Option<&'static Metrics>,
) -> Router {
    let gauges = [
        METRICS.gauge("outbox_depth", "Changes that the albums service has yet to commit."),
        METRICS.gauge("parked_children", "Messages that the albums service refused for good."),
        METRICS.gauge("held_deliveries", "Deliveries that wait for an operator."),
        METRICS.gauge("pending_downloads", "Files that are queued, downloading or waiting for a retry."),
        METRICS.gauge("pending_forwards", "Updates that the bot has yet to take."),
    ];
    let shared = Arc::new((db.clone(), is_configured, gauges));
    METRICS.router(guest, move || {
        let shared = Arc::clone(&shared);
        async move {
            let (db, is_configured, gauges) = &*shared;
            let mut workspaces = store::depths(db).await?;
            workspaces.retain(|depths| is_configured(&depths.workspace));
            for (index, gauge) in gauges.iter().enumerate() {
                gauge.set(workspaces.iter().map(|depths| {
                    let counts = [depths.outbox, depths.refused, depths.held, depths.downloads, depths.forwards];
                    (vec![label("workspace", &depths.workspace)], counts[index] as f64)
                }));
            }
            Ok(())
        }
    })
}
