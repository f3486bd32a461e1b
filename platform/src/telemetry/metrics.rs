//! OpenTelemetry instruments, served in Prometheus's format. A label's values never come from a sender.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use axum::{Router, routing::get};
use http::{StatusCode, header::CONTENT_TYPE};
use opentelemetry::{
    KeyValue,
    metrics::{Counter, Histogram, Meter, MeterProvider},
};
use opentelemetry_sdk::metrics::{SdkMeterProvider, Stream};
use prometheus::{Registry, TextEncoder, proto::MetricFamily};

/// The library's own limit of 2,000 would lump together the series of a few hundred workspaces.
const MOST_SERIES: usize = 50_000;

/// The instruments of one service. They are kept apart so that two ports of one process serve nothing twice.
pub struct Metrics {
    service: &'static str,
    registry: Registry,
    meter: Meter,
    database_up: Gauge,
    reload_successful: Gauge,
    has_reload_failed: AtomicBool,
    _provider: SdkMeterProvider,
}

/// Served as `albumd_{name}`. It has exactly the series that it was last given, so none outlives its workspace.
#[derive(Clone, Default)]
pub struct Gauge(Arc<Mutex<Vec<Series>>>);

/// Some labels, and their value.
pub type Series = (Vec<KeyValue>, f64);

impl Gauge {
    fn new(meter: &Meter, name: &'static str, help: &'static str) -> Self {
        let gauge = Self::default();
        let series = gauge.0.clone();
        let builder = meter.f64_observable_gauge(name).with_description(help).with_callback(move |observer| {
            let series = series.lock().expect("nothing panics under this lock");
            series.iter().for_each(|(labels, value)| observer.observe(*value, labels));
        });
        builder.build();
        gauge
    }

    /// Replaces all of its series.
    pub fn set(&self, series: impl IntoIterator<Item = Series>) {
        *self.0.lock().expect("nothing panics under this lock") = Vec::from_iter(series);
    }
}

impl Metrics {
    /// It has only the two gauges that every service has.
    pub fn new(service: &'static str) -> Self {
        let registry = Registry::new();
        let exporter = opentelemetry_prometheus::exporter().with_registry(registry.clone()).with_namespace("albumd");
        let exporter = exporter.without_target_info().scope_info_enabled(false).build();
        let provider = SdkMeterProvider::builder()
            .with_reader(exporter.expect("a new registry takes a collector"))
            .with_view(|_| Stream::builder().with_cardinality_limit(MOST_SERIES).build().ok())
            .build();
        let meter = provider.meter("albumd");
        let database_up = Gauge::new(
            &meter,
            "database_up",
            "Whether the database answered this scrape. If not, other gauges are stale.",
        );
        let reload_successful = Gauge::new(
            &meter,
            "config_reload_successful",
            "Whether the configuration was applied when it was last read.",
        );
        let metrics = Self {
            service,
            registry,
            meter,
            database_up,
            reload_successful,
            has_reload_failed: false.into(),
            _provider: provider,
        };
        metrics.note_reload(true);
        metrics
    }

    /// Served as `albumd_{name}_total`.
    pub fn counter(&self, name: &'static str, help: &'static str) -> Counter<u64> {
        self.meter.u64_counter(name).with_description(help).build()
    }

    /// See [`Gauge`].
    pub fn gauge(&self, name: &'static str, help: &'static str) -> Gauge {
        Gauge::new(&self.meter, name, help)
    }

    /// Served as `albumd_{name}_seconds`, with buckets from 5 ms to 10 minutes.
    pub fn durations(&self, name: &'static str, help: &'static str) -> Histogram<f64> {
        let buckets = vec![0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0, 60.0, 120.0, 600.0];
        self.meter.f64_histogram(name).with_unit("s").with_description(help).with_boundaries(buckets).build()
    }

    /// Records whether a reload of the configuration worked.
    pub fn note_reload(&self, has_worked: bool) {
        self.reload_successful.set(self.of_service(has_worked));
        self.has_reload_failed.store(!has_worked, Ordering::Relaxed);
    }

    /// Whether the latest reload failed.
    pub fn has_reload_failed(&self) -> bool {
        self.has_reload_failed.load(Ordering::Relaxed)
    }

    fn of_service(&self, is_true: bool) -> [Series; 1] {
        [(vec![KeyValue::new("service", self.service)], is_true.into())]
    }

    /// `/metrics`. `refresh` first sets the gauges that take a query, so that they cost nothing while nobody looks.
    ///
    /// `guest` is the other service of this process, if that has no port of its own for its counters.
    pub fn router<F>(
        &'static self,
        guest: Option<&'static Self>,
        refresh: impl Fn() -> F + Clone + Send + Sync + 'static,
    ) -> Router
    where
        F: Future<Output = crate::db::Result<()>> + Send,
    {
        let scrape = async move || {
            let refreshed = refresh().await.inspect_err(|error| tracing::warn!("some gauges are stale: {error}"));
            self.database_up.set(self.of_service(refreshed.is_ok()));
            let families = merge([self].into_iter().chain(guest).flat_map(|metrics| metrics.registry.gather()));
            match TextEncoder::new().encode_to_string(&families) {
                Ok(text) => Ok(([(CONTENT_TYPE, prometheus::TEXT_FORMAT)], text)),
                Err(error) => Err((StatusCode::INTERNAL_SERVER_ERROR, error.to_string())),
            }
        };
        Router::new().route("/metrics", get(scrape))
    }
}

/// The format allows each name only once.
fn merge(families: impl Iterator<Item = MetricFamily>) -> Vec<MetricFamily> {
    let mut by_name = BTreeMap::<_, MetricFamily>::new();
    for mut family in families {
        match by_name.entry(family.name().to_owned()) {
            Entry::Occupied(mut earlier) => earlier.get_mut().mut_metric().extend(family.take_metric()),
            Entry::Vacant(place) => _ = place.insert(family),
        }
    }
    by_name.into_values().collect()
}

/// A label whose value is a name from the configuration.
pub fn label(key: &'static str, name: &str) -> KeyValue {
    KeyValue::new(key, name.to_owned())
}
