//! Stand-ins for the lists of Twilio and WAHA, written from their specifications.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use albumd_platform::time::Time;
use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use crate::support::{
    files::content,
    payloads::SECRET,
    sources::API_KEY,
    stub::{Call, Stub},
};

pub(super) const SHOP: &str = "whatsapp:+100";
pub(super) const CUSTOMER: &str = "whatsapp:+200";

/// What the providers have. Each list has the newest first.
#[derive(Default)]
pub(super) struct Stored {
    pub twilio: Vec<Value>,
    /// Each with its session, which is named after its engine or is `elsewhere`.
    pub waha: Vec<(&'static str, Value)>,
    /// The answer to every request, if there is one.
    pub refusal: Option<StatusCode>,
    /// Twilio never answers.
    pub hangs: bool,
}

pub(super) struct Providers {
    pub api: Stub,
    stored: Arc<Mutex<Stored>>,
}

impl Providers {
    pub(super) async fn start() -> Self {
        let stored = Arc::<Mutex<Stored>>::default();
        let shared = stored.clone();
        let api = Stub::start(move |call| {
            let answer = shared.lock().unwrap().answer(&call);
            async { if let Some(answer) = answer { answer } else { std::future::pending().await } }
        });
        Self { api: api.await, stored }
    }

    pub(super) fn stored(&self) -> MutexGuard<'_, Stored> {
        self.stored.lock().unwrap()
    }

    /// Twilio takes a customer's message now. It has a file if its id begins with `MM`.
    pub(super) fn twilio_takes(&self, sid: &str) {
        let now = jiff::fmt::rfc2822::DateTimePrinter::new().timestamp_to_string(&jiff::Timestamp::now()).unwrap();
        let message = json!({
            "sid": sid, "direction": "inbound", "status": "received", "from": CUSTOMER, "to": SHOP, "date_sent": now,
            "body": format!("listed {sid}"), "num_media": u8::from(sid.starts_with("MM")).to_string(),
        });
        self.stored().twilio.insert(0, message);
    }

    /// A session takes a customer's photo now. Returns its webhook.
    pub(super) fn waha_takes(&self, session: &'static str, id: &str) -> Value {
        let message = json!({
            "id": format!("false_200@c.us_{id}"), "timestamp": Time::now().seconds(), "hasMedia": true,
            "media": { "url": "http://waha.invalid/api/files/photo" }, "_data": { "mediaKey": "key-of-the-file" },
        });
        self.stored().waha.insert(0, (session, message.clone()));
        json!({ "event": "message", "session": session, "payload": message })
    }
}

impl Stored {
    fn answer(&self, call: &Call) -> Option<Response> {
        let query =
            HashMap::from_iter(url::form_urlencoded::parse(call.uri.query().unwrap_or("").as_bytes()).into_owned());
        let credentials = format!("Basic {}", STANDARD.encode(format!("AC1:{SECRET}")));
        Some(match (self.refusal, &Vec::from_iter(call.path().split('/').skip(1))[..]) {
            (Some(status), _) => status.into_response(),
            (_, ["twilio", ..]) if self.hangs => return None,
            (_, ["twilio", "2010-04-01", "Accounts", "AC1", path @ ..])
                if call.header("authorization") == credentials =>
            {
                self.twilio(path, &query)
            }
            (_, ["waha", "api", path @ ..]) if call.header("x-api-key") == API_KEY => self.waha(path, &query),
            _ => StatusCode::UNAUTHORIZED.into_response(),
        })
    }

    /// It gives two messages a page, and ignores the filter by time.
    fn twilio(&self, path: &[&str], query: &HashMap<String, String>) -> Response {
        match path {
            ["Messages.json"] if query.contains_key("From") => {
                let sent = self.twilio.iter().find(|message| message["from"] == query["From"]);
                Json(json!({ "messages": Vec::from_iter(sent) })).into_response()
            }
            ["Messages.json"] => {
                let page = query.get("Page").map_or(0, |page| page.parse().unwrap());
                let next = format!("/2010-04-01/Accounts/AC1/Messages.json?Page={}", page + 1);
                let messages = self.twilio.chunks(2).nth(page).unwrap_or_default();
                Json(json!({ "messages": messages, "next_page_uri": (messages.len() == 2).then_some(next) }))
                    .into_response()
            }
            ["Messages", _, "Media.json"] => {
                Json(json!({ "media_list": [{ "sid": "ME1", "content_type": "image/jpeg" }] })).into_response()
            }
            ["Messages", _, "Media", "ME1"] => content(100).into_response(),
            _ => StatusCode::NOT_FOUND.into_response(),
        }
    }

    fn waha(&self, path: &[&str], query: &HashMap<String, String>) -> Response {
        let session = |name: &str| {
            let route = if name == "elsewhere" { "another/program" } else { "webhooks/acme/waha" };
            json!({ "name": name, "config": { "webhooks": [{ "url": format!("https://hooks.example.com/{route}") }] } })
        };
        let list: Value = match path {
            ["sessions"] => ["elsewhere", "gows", "webjs"].map(session).to_vec().into(),
            ["files", "photo"] => return content(100).into_response(),
            [_, "chats"] => json!([{ "id": { "_serialized": "200@c.us" }, "timestamp": Time::now().seconds() }]),
            ["webjs", "chats", "all", "messages"] => json!([]),
            [name, "chats", _, "messages"] => {
                let [offset, limit] = ["offset", "limit"].map(|name| query[name].parse().unwrap());
                let messages = self.waha.iter().filter(|(session, _)| session == name);
                messages.skip(offset).take(limit).map(|(_, message)| message.clone()).collect()
            }
            _ => return StatusCode::NOT_FOUND.into_response(),
        };
        Json(list).into_response()
    }
}
