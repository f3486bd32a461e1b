//! A source whose API is a server on loopback, which records each request and answers as a test says.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use albumd_platform::{media::MediaStore, position::Position, time::Time};
use axum::{
    Json, Router,
    extract::DefaultBodyLimit,
    http::{HeaderMap, StatusCode, Uri},
};
use bytes::Bytes;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::TcpListener;
use url::form_urlencoded;

use super::{
    Call, Draft, FileAccess, Sending, Source, Target, Unfit,
    tests::{URL, configure, facts_of_body},
};
use crate::message::{Mark, Message, NotSent, Part, Piece, Receipt, ReplyFile, SendOutcome, Stored};

pub(super) const MARK: Mark = Mark(0x0123_4567_89ab_cdef);

/// Every credential of the source has it.
pub(super) const CREDENTIAL: &str = "nevershown";

/// A [`SendOutcome`] without its cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sorted {
    Accepted,
    ForNow,
    /// With the seconds to wait.
    TooFast(Option<u64>),
    TooFastForChat(u64),
    NeedsFallback,
    ForGood,
    Unknown,
}

impl From<&SendOutcome> for Sorted {
    fn from(outcome: &SendOutcome) -> Self {
        match outcome {
            SendOutcome::Accepted(_) => Self::Accepted,
            SendOutcome::NotSent(NotSent::ForNow(_)) => Self::ForNow,
            SendOutcome::NotSent(NotSent::TooFastForChat(_, wait)) => Self::TooFastForChat(wait.as_secs()),
            SendOutcome::NotSent(NotSent::TooFast(_, wait)) => Self::TooFast(wait.map(|wait| wait.as_secs())),
            SendOutcome::NotSent(NotSent::NeedsFallback(_)) => Self::NeedsFallback,
            SendOutcome::NotSent(NotSent::ForGood(_)) => Self::ForGood,
            SendOutcome::Unknown(_) => Self::Unknown,
        }
    }
}

#[derive(Debug)]
pub(super) struct Seen {
    pub uri: Uri,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Seen {
    /// The body, whether it is JSON or a form.
    pub(super) fn members(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| form_urlencoded::parse(&self.body).collect())
    }
}

#[derive(Default)]
struct Script {
    /// The last is repeated.
    answers: VecDeque<(u16, Value)>,
    seen: Vec<Seen>,
}

pub(crate) struct Sender {
    pub(super) source: Source,
    /// Of the server.
    pub(super) url: String,
    pub(super) to: Target,
    pub(crate) files: FileAccess,
    script: Arc<Mutex<Script>>,
    _folder: TempDir,
}

impl Sender {
    /// It answers the message in the body `question`.
    pub(crate) async fn new(kind: &str, question: impl ToString) -> Self {
        Self::with_keys(kind, question, json!({})).await
    }

    pub(super) async fn with_keys(kind: &str, question: impl ToString, keys: Value) -> Self {
        let script = Arc::<Mutex<Script>>::default();
        let url = serve(script.clone()).await;
        let mut table = keys_at(kind, &url);
        table.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        let folder = tempfile::tempdir().unwrap();
        let files = FileAccess {
            media: MediaStore::open(folder.path().to_str().unwrap()).await.unwrap(),
            public_url: "https://hooks.example.com".parse().ok(),
            secrets: ["relay"].into(),
            signed_at: Time::now(),
        };
        let (source, to) = (configure(kind, table).unwrap(), target(kind, &question.to_string()));
        Self { source, url, to, files, script, _folder: folder }
    }

    pub(super) fn sending(&self) -> &dyn Sending {
        self.source.provider.sending().unwrap()
    }

    pub(super) fn plan(&self, text: &str, files: &[ReplyFile], members: Value) -> Result<Vec<Vec<Piece>>, Unfit> {
        let (provider_json, public_url) = (members.as_object().unwrap(), self.files.public_url.as_ref());
        self.sending().plan(&self.to, Draft { text, files, provider_json, public_url })
    }

    pub(crate) async fn store(&self, mime_type: &str, bytes: &[u8]) -> ReplyFile {
        let file = file(mime_type, bytes.len() as u64);
        let mut upload = self.files.media.upload(&file.stored.object);
        upload.write(bytes).await.unwrap();
        upload.finish().await.unwrap();
        file
    }

    /// The first try at a part.
    pub(super) fn call<'a>(&'a self, part: &'a Part) -> Call<'a> {
        let (to, files, webhook_url) = (&self.to, &self.files, Some(URL));
        Call { to, part, quoted: None, mark: MARK, uses_fallback: false, in_doubt_since: None, files, webhook_url }
    }

    pub(super) fn answers(&self, answers: impl IntoIterator<Item = (u16, Value)>) {
        *self.script.lock().unwrap() = Script { answers: answers.into_iter().collect(), seen: Vec::new() };
    }

    /// The requests since [`Self::answers`].
    pub(super) fn seen(&self) -> Vec<Seen> {
        std::mem::take(&mut self.script.lock().unwrap().seen)
    }

    /// Makes a try whose every request gets this answer.
    pub(super) async fn send(&self, call: Call<'_>, status: u16, answer: &Value) -> (SendOutcome, Vec<Seen>) {
        self.answers([(status, answer.clone())]);
        (self.try_once(call).await, self.seen())
    }

    pub(super) async fn try_once(&self, call: Call<'_>) -> SendOutcome {
        match self.sending().prepare(&call).await {
            Ok(prepared) => prepared.send.await,
            Err(not_sent) => not_sent.into(),
        }
    }

    /// What a look-up for a text that has been in doubt since `since` finds in this answer.
    pub(super) async fn look_up(&self, text: &str, since: Time, answer: Value) -> Vec<String> {
        self.answers([(200, answer)]);
        let part = text_part(text);
        self.sending().look_up(&Call { in_doubt_since: Some(since), ..self.call(&part) }).unwrap().await
    }
}

/// What a source of this kind needs to send to `url`.
pub(super) fn keys_at(kind: &str, url: &str) -> Value {
    match kind {
        "generic" => json!({ "reply_url": format!("{url}/{CREDENTIAL}") }),
        "line" => json!({ "api_url": url, "access_token": CREDENTIAL }),
        "meta" => json!({ "api_url": url, "access_token": CREDENTIAL, "page_tokens": { "page": CREDENTIAL } }),
        "telegram" => json!({ "api_url": url, "bot_token": format!("42:{CREDENTIAL}") }),
        "twilio" => json!({ "api_url": url, "secrets": [CREDENTIAL] }),
        _ => json!({ "api_url": url, "api_key": CREDENTIAL }),
    }
}

async fn serve(script: Arc<Mutex<Script>>) -> String {
    let answer = async move |uri, headers, body| {
        let Script { answers, seen } = &mut *script.lock().unwrap();
        seen.push(Seen { uri, headers, body });
        let (status, body) = if answers.len() > 1 { answers.pop_front().unwrap() } else { answers[0].clone() };
        (StatusCode::from_u16(status).unwrap(), [("location", "/elsewhere")], Json(body))
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(
        axum::serve(listener, Router::new().fallback(answer).layer(DefaultBodyLimit::disable())).into_future(),
    );
    url
}

/// The message in a body, as it would be stored.
pub(super) fn target(kind: &str, body: &str) -> Target {
    let fact = facts_of_body(kind, body).remove(0).unwrap();
    let mut message = Message::new(&"acme".into(), &"source".into(), &fact);
    message.apply(&fact, Receipt { time: Time(1), arrival: Position(1) }).unwrap();
    let shown = message.view().unwrap().message.unwrap();
    Target {
        scope: fact.scope.clone(),
        provider_id: shown.provider_message_id,
        thread_id: shown.thread_id,
        conversation_type: fact.layer().unwrap().content.conversation_type.clone().unwrap_or_default(),
        provider_json: shown.provider_json.parse().unwrap(),
        sender_addresses: [shown.sender_id].into_iter().chain(shown.sender_aliases).collect(),
        ..Target::default()
    }
}

/// A file whose bytes are nowhere.
pub(super) fn file(mime_type: &str, size: u64) -> ReplyFile {
    let object = format!("acme/{:x}", rand::random::<u64>()).into();
    let stored = Stored { object, size, sha256: "00".into(), mime_type: None, contacts: Vec::new() };
    ReplyFile { stored, mime_type: mime_type.into(), name: "../a \"b\"\r\n.jpg".into() }
}

pub(super) fn text_part(text: &str) -> Part {
    part(vec![Piece::Text(text.into())])
}

pub(super) fn part(pieces: Vec<Piece>) -> Part {
    Part { pieces, is_first: true, ..Part::default() }
}
