//! A loopback HTTP server that plays a file host, a provider, a bot or a push endpoint, and remembers every request.

use std::{sync::Arc, time::Instant};

use axum::{
    Router,
    extract::DefaultBodyLimit,
    http::{HeaderMap, Uri},
    response::Response,
};
use bytes::Bytes;
use serde_json::Value;
use tokio::{net::TcpListener, sync::watch, task::JoinHandle};

use super::within;

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub uri: Uri,
    pub headers: HeaderMap,
    pub body: Bytes,
    pub at: Instant,
    /// How many requests for the same path came before.
    pub earlier: usize,
}

impl Call {
    pub(crate) fn path(&self) -> &str {
        self.uri.path()
    }

    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    /// The body, as JSON or as a form.
    pub(crate) fn json(&self) -> Value {
        let form = || url::form_urlencoded::parse(&self.body).collect();
        serde_json::from_slice(&self.body).unwrap_or_else(|_| form())
    }
}

pub(crate) struct Stub {
    /// With no slash at the end.
    pub url: String,
    calls: watch::Sender<Vec<Call>>,
    server: JoinHandle<()>,
}

impl Stub {
    pub(crate) async fn start<F>(answer: impl Fn(Call) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Response> + Send + 'static,
    {
        Self::start_at(0, answer).await
    }

    pub(crate) async fn start_at<F>(port: u16, answer: impl Fn(Call) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Response> + Send + 'static,
    {
        let (answer, calls) = (Arc::new(answer), watch::Sender::<Vec<Call>>::default());
        let log = calls.clone();
        let handle = move |uri, headers, body| {
            let mut call = Call { uri, headers, body, at: Instant::now(), earlier: 0 };
            log.send_modify(|calls| {
                call.earlier = calls.iter().filter(|earlier| earlier.path() == call.path()).count();
                calls.push(call.clone());
            });
            answer(call)
        };
        let listener = TcpListener::bind(("127.0.0.1", port)).await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let router = Router::new().fallback(handle).layer(DefaultBodyLimit::disable());
        Self { url, calls, server: tokio::spawn(async { axum::serve(listener, router).await.unwrap() }) }
    }

    /// The requests so far whose path ends like this.
    pub(crate) fn calls(&self, ending: &str) -> Vec<Call> {
        self.calls.borrow().iter().filter(|call| call.path().ends_with(ending)).cloned().collect()
    }

    /// As [`Self::calls`], once there are at least `count`.
    pub(crate) async fn await_calls(&self, ending: &str, count: usize) -> Vec<Call> {
        let enough = |calls: &Vec<Call>| calls.iter().filter(|call| call.path().ends_with(ending)).count() >= count;
        within(&format!("{count} requests for {ending:?}"), self.calls.subscribe().wait_for(enough)).await.unwrap();
        self.calls(ending)
    }
}

impl Drop for Stub {
    fn drop(&mut self) {
        self.server.abort();
    }
}

/// Holds answers back until a test opens it. Clones are the same gate.
#[derive(Clone, Default)]
pub(crate) struct Gate(watch::Sender<bool>);

impl Gate {
    pub(crate) fn open(&self) {
        self.0.send_replace(true);
    }

    pub(crate) fn is_open(&self) -> bool {
        *self.0.borrow()
    }

    pub(crate) async fn opened(&self) {
        self.0.subscribe().wait_for(|open| *open).await.unwrap();
    }
}
