//! What intake counts. `docs/operations.md` lists the names.

use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock},
};

use albumd_platform::{
    db::Db,
    names::WorkspaceName,
    telemetry::metrics::{self, counter, gauge, label},
};
use axum::Router;
use opentelemetry::{KeyValue, metrics::Counter};

use crate::store;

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
            outcomes: counter("deliveries", "Webhooks and polled updates, by what became of them."),
            secrets: counter("secret_matches", "Verified webhooks, by the position of the secret that matched."),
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
        LazyLock::new(|| counter("downloads", "Tries to download a file, by outcome."));
    ATTEMPTS.add(1, &[label("workspace", workspace), label("outcome", outcome)]);
}

pub(crate) fn forwarded(workspace: &str, source: &str, succeeded: bool) {
    static ATTEMPTS: LazyLock<Counter<u64>> =
        LazyLock::new(|| counter("forwards", "Tries to forward an update, by outcome."));
    let outcome = KeyValue::new("outcome", if succeeded { "delivered" } else { "failed" });
    ATTEMPTS.add(1, &[label("workspace", workspace), label("source", source), outcome]);
}

pub(crate) fn router(db: &Db, workspaces: BTreeSet<WorkspaceName>) -> Router {
    let gauges = [
        gauge("outbox_depth", "Changes that the albums service has yet to commit."),
        gauge("parked_children", "Messages that the albums service refused for good."),
        gauge("held_deliveries", "Deliveries that wait for an operator."),
        gauge("pending_downloads", "Files that are queued, downloading or waiting for a retry."),
        gauge("pending_forwards", "Updates that the bot has yet to take."),
    ];
    let shared = Arc::new((db.clone(), workspaces, gauges));
    metrics::router("intake", move || {
        let shared = Arc::clone(&shared);
        async move {
            let (db, workspaces, gauges) = &*shared;
            for depths in store::depths(db).await?.iter().filter(|depths| workspaces.contains(&depths.workspace)) {
                let counts = [depths.outbox, depths.refused, depths.held, depths.downloads, depths.forwards];
                for (gauge, count) in gauges.iter().zip(counts) {
                    gauge.record(count as f64, &[label("workspace", &depths.workspace)]);
                }
            }
            Ok(())
        }
    })
}
