//! Taking what albumd sends to customers.

use std::{collections::HashSet, net::SocketAddr, sync::Arc};

use albumd_platform::{
    secret::{Secret, Secrets},
    server::Port,
    standard_webhooks::WebhookKey,
    tasks::Tasks,
};
use axum::{
    Json, Router,
    body::Bytes,
    extract::{DefaultBodyLimit, State},
    http::{HeaderMap, StatusCode},
    routing::post,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tokio::sync::{Mutex, mpsc};

/// This holds the largest file that a reply may have, in Base64.
const LARGEST_BODY: usize = 300 << 20;

#[derive(Deserialize)]
#[serde(tag = "type", content = "data")]
pub(in crate::commands) enum Event {
    #[serde(rename = "typing")]
    Typing { conversation_id: String },
    #[serde(rename = "message.send")]
    Reply(Reply),
}

#[derive(Deserialize)]
pub(in crate::commands) struct Reply {
    pub conversation_id: String,
    pub text: String,
    pub attachments: Vec<ReplyFile>,
    /// The rest of its address, its quote, and the members of its `provider_json`.
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

#[derive(Deserialize, Serialize)]
pub(in crate::commands) struct ReplyFile {
    pub kind: String,
    pub mime_type: String,
    pub file_name: String,
    /// In Base64.
    #[serde(skip_serializing)]
    pub data: String,
}

pub(in crate::commands) struct Inbox {
    pub address: SocketAddr,
    events: mpsc::UnboundedReceiver<Event>,
}

struct Endpoint {
    secrets: Secrets,
    /// albumd repeats a send that is in doubt, under the same id.
    taken: Mutex<HashSet<String>>,
    events: mpsc::UnboundedSender<Event>,
}

impl Inbox {
    /// `address` is that of the source's `reply_url`, and `secrets` are the source's.
    pub(in crate::commands) fn listen(address: SocketAddr, secrets: Secrets, tasks: &Tasks) -> anyhow::Result<Self> {
        let (port, (sender, events)) = (Port::bind(address, None)?, mpsc::unbounded_channel());
        let (address, endpoint) = (port.address, Endpoint { secrets, taken: Mutex::default(), events: sender });
        let routes = Router::new().fallback(post(take)).layer(DefaultBodyLimit::max(LARGEST_BODY));
        port.serve(routes.with_state(Arc::new(endpoint)), tasks);
        Ok(Self { address, events })
    }

    /// A reply is here before albumd learns that it has been taken.
    pub(in crate::commands) async fn next(&mut self) -> Event {
        match self.events.recv().await {
            Some(event) => event,
            None => std::future::pending().await,
        }
    }
}

async fn take(State(endpoint): State<Arc<Endpoint>>, headers: HeaderMap, body: Bytes) -> (StatusCode, Json<Value>) {
    let refusal = |status, error: &str| (status, Json(json!({ "error": error })));
    let Some(id) = signed_id(&endpoint.secrets, &headers, &body) else {
        return refusal(StatusCode::UNAUTHORIZED, "the chat at reply_url has other secrets");
    };
    let Ok(event) = serde_json::from_slice(&body) else {
        return refusal(StatusCode::BAD_REQUEST, "the chat at reply_url cannot read this event");
    };
    if endpoint.taken.lock().await.insert(id.into()) {
        let _nobody_may_be_reading = endpoint.events.send(event);
    }
    (StatusCode::OK, Json(json!({ "message_id": id })))
}

/// The request's id, if one of the secrets has signed it.
fn signed_id<'a>(secrets: &Secrets, headers: &'a HeaderMap, body: &[u8]) -> Option<&'a str> {
    let header = |name| headers.get(name)?.to_str().ok();
    let (id, signatures) = (header("webhook-id")?, header("webhook-signature")?);
    let timestamp = header("webhook-timestamp")?.parse().ok()?;
    let mut expected =
        secrets.iter().filter_map(WebhookKey::of).map(|key| Secret::from(&*key.sign(id, timestamp, body)));
    expected.any(|expected| signatures.split(' ').any(|given| expected.matches(given.as_bytes()))).then_some(id)
}
