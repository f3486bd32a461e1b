//! Logs, traces and metrics.

pub mod metrics;
mod trace;

use std::io::IsTerminal;

use anyhow::Context;
use opentelemetry::trace::TracerProvider;
use opentelemetry_sdk::{Resource, trace::SdkTracerProvider};
use serde::Deserialize;
pub use trace::Trace;
use tracing::Level;
use tracing_subscriber::{
    Layer,
    filter::{FilterExt, Targets, filter_fn},
    layer::SubscriberExt,
    util::SubscriberInitExt,
};

/// How log lines are written to standard error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(variant_identifier, rename_all = "lowercase")]
pub enum LogFormat {
    /// For people.
    #[default]
    Text,
    /// One object on each line.
    Json,
}

/// Sends the last spans when it is dropped.
pub struct Telemetry(Option<SdkTracerProvider>);

impl Telemetry {
    /// Sets up the process's logs, metrics and, if an OTLP endpoint is named, traces. `RUST_LOG` overrides `level`.
    pub fn start(service: &'static str, format: LogFormat, level: Level) -> anyhow::Result<Self> {
        let wanted = match variable("RUST_LOG") {
            Some(filter) => filter.parse().context("RUST_LOG")?,
            None => Targets::new().with_default(level),
        };
        // Below a warning, libraries print URLs and headers, and those hold secrets.
        let safe = Targets::new().with_target("albumd", Level::TRACE).with_default(Level::WARN);
        let log = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
        let log = match format {
            LogFormat::Text => log.with_ansi(std::io::stderr().is_terminal()).boxed(),
            LogFormat::Json => log.json().flatten_event(true).with_span_list(false).boxed(),
        };

        let tracer = exports_traces().then(|| tracer(service)).transpose()?;
        let spans = tracer.as_ref().map(|provider| {
            let ours = Targets::new().with_target("albumd", Level::INFO);
            tracing_opentelemetry::layer().with_tracer(provider.tracer("albumd")).with_filter(ours)
        });
        // Whatever the level, a line carries the trace id of its span.
        let logged = wanted.or(filter_fn(|metadata| metadata.is_span())).and(safe);
        tracing_subscriber::registry().with(log.with_filter(logged)).with(spans).try_init()?;
        trace::enable(tracer.is_some());
        Ok(Self(tracer))
    }
}

impl Drop for Telemetry {
    fn drop(&mut self) {
        if let Some(Err(error)) =
            self.0.take().map(|provider| provider.shutdown_with_timeout(std::time::Duration::from_secs(2)))
        {
            tracing::warn!("the last spans were not sent: {error}");
        }
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn exports_traces() -> bool {
    let says = |name, word| variable(name).is_some_and(|value| value.eq_ignore_ascii_case(word));
    let named = variable("OTEL_EXPORTER_OTLP_ENDPOINT").or(variable("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")).is_some();
    named && !says("OTEL_SDK_DISABLED", "true") && !says("OTEL_TRACES_EXPORTER", "none")
}

fn tracer(service: &'static str) -> anyhow::Result<SdkTracerProvider> {
    let exporter = opentelemetry_otlp::SpanExporter::builder().build().context("OTEL_EXPORTER_OTLP_*")?;
    let resource = Resource::builder().with_service_name(variable("OTEL_SERVICE_NAME").unwrap_or(service.into()));
    Ok(SdkTracerProvider::builder().with_resource(resource.build()).with_batch_exporter(exporter).build())
}
