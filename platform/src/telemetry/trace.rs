//! Trace context that waits in a database row, so that one trace follows a message across queues and processes.

use std::{
    collections::HashMap,
    sync::atomic::{AtomicBool, Ordering},
};

use minicbor::{Decode, Encode};
use opentelemetry::{Context, propagation::TextMapPropagator, trace::TraceContextExt};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;

use crate::db::{Param, Value, decode_via};

static ENABLED: AtomicBool = AtomicBool::new(false);

const HEADER: &str = "traceparent";

pub(super) fn enable(enabled: bool) {
    ENABLED.store(enabled, Ordering::Relaxed);
}

/// Opens a span that continues a [`Trace`], or begins one if that is empty. With no collector it does nothing.
#[macro_export]
macro_rules! span_in {
    ($trace:expr, $name:literal $(, $($fields:tt)+)?) => {
        $trace.open(|| tracing::info_span!(parent: None, $name, trace_id = tracing::field::Empty $(, $($fields)+)?))
    };
}

/// A W3C `traceparent`, or nothing.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(transparent)]
pub struct Trace(pub String);

impl Trace {
    /// The context for whatever `span` causes.
    pub fn of(span: &Span) -> Self {
        if span.is_none() {
            return Self::default();
        }
        let mut headers = HashMap::new();
        TraceContextPropagator::new().inject_context(&span.context(), &mut headers);
        Self(headers.remove(HEADER).unwrap_or_default())
    }

    /// Records that the span of a batch includes this trace's work.
    pub fn link_from(&self, batch: &Span) {
        if !batch.is_none() {
            batch.add_link(self.context().span().span_context().clone());
        }
    }

    /// See [`span_in!`].
    pub fn open(&self, span: impl FnOnce() -> Span) -> Span {
        if !ENABLED.load(Ordering::Relaxed) {
            return Span::none();
        }
        let span = span();
        if span.set_parent(self.context()).is_ok() {
            span.record("trace_id", tracing::field::display(span.context().span().span_context().trace_id()));
        }
        span
    }

    fn context(&self) -> Context {
        let headers = HashMap::from([(HEADER.to_owned(), self.0.clone())]);
        TraceContextPropagator::new().extract_with_context(&Context::new(), &headers)
    }
}

decode_via!([] Trace, String, |text: String| Self(text));

impl Param for &Trace {
    const NULL: Value = Value::Text(None);

    fn into_value(self) -> Value {
        Value::Text(Some(self.0.clone()))
    }
}
