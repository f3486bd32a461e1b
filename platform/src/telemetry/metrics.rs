//! OpenTelemetry instruments, served in Prometheus's format. A label's values never come from a sender.

use std::sync::LazyLock;

use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    routing::get,
};
use opentelemetry::{
    KeyValue,
    metrics::{Counter, Gauge, Histogram, Meter, MeterProvider},
};
use opentelemetry_sdk::metrics::SdkMeterProvider;
use prometheus::{Registry, TextEncoder};

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::new);

static PROVIDER: LazyLock<SdkMeterProvider> = LazyLock::new(|| {
    let exporter = opentelemetry_prometheus::exporter().with_registry(REGISTRY.clone()).with_namespace("albumd");
    let exporter = exporter.without_target_info().scope_info_enabled(false).build();
    SdkMeterProvider::builder().with_reader(exporter.expect("a new registry takes a collector")).build()
});

fn meter() -> Meter {
    PROVIDER.meter("albumd")
}

/// Served as `albumd_{name}_total`.
pub fn counter(name: &'static str, help: &'static str) -> Counter<u64> {
    meter().u64_counter(name).with_description(help).build()
}

/// Served as `albumd_{name}`.
pub fn gauge(name: &'static str, help: &'static str) -> Gauge<f64> {
    meter().f64_gauge(name).with_description(help).build()
}

/// Served as `albumd_{name}_seconds`, with buckets from 5 ms to 10 minutes.
pub fn durations(name: &'static str, help: &'static str) -> Histogram<f64> {
    let buckets = vec![0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0, 60.0, 120.0, 600.0];
    meter().f64_histogram(name).with_unit("s").with_description(help).with_boundaries(buckets).build()
}

/// A label whose value is a name from the configuration.
pub fn label(key: &'static str, name: &str) -> KeyValue {
    KeyValue::new(key, name.to_owned())
}

/// `/metrics`. `refresh` first sets the gauges that take a query, so that they cost nothing while nobody looks.
pub fn router<F>(service: &'static str, refresh: impl Fn() -> F + Clone + Send + Sync + 'static) -> Router
where
    F: Future<Output = crate::db::Result<()>> + Send,
{
    let database_up =
        gauge("database_up", "Whether the database answered this scrape. If not, other gauges are stale.");
    let scrape = async move || {
        let refreshed = refresh().await.inspect_err(|error| tracing::warn!("some gauges are stale: {error}"));
        database_up.record(refreshed.is_ok().into(), &[KeyValue::new("service", service)]);
        match TextEncoder::new().encode_to_string(&REGISTRY.gather()) {
            Ok(text) => Ok(([(CONTENT_TYPE, prometheus::TEXT_FORMAT)], text)),
            Err(error) => Err((StatusCode::INTERNAL_SERVER_ERROR, error.to_string())),
        }
    };
    Router::new().route("/metrics", get(scrape))
}
