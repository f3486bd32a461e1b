//! What differs between providers: how each reads a call, answers it, and writes its webhooks.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::Value;

use super::{
    chat::Seen,
    kind::Address,
    request::{File, Request},
};

pub(super) const MB: usize = 1 << 20;
pub(super) const PICTURES: &[&str] = &["image/jpeg", "image/png"];
pub(super) const ANY: &[&str] = &[""];

/// WhatsApp's own limit on a text, for the gateways that document none.
pub(super) const GATEWAY_TEXT: usize = 65_536;

pub(super) trait Dialect: Sync {
    /// The source's keys in TOML, apart from the shared secret.
    fn keys(&self, api_url: &str, account_id: &str) -> String;

    /// The webhook for a customer's text.
    fn inbound(&self, from: &Address, number: u64, text: &str) -> Value;

    fn read(&self, request: &Request) -> Result<Call, Refusal>;

    /// The provider's id of the message with this number.
    fn id(&self, number: u64) -> String {
        number.to_string()
    }

    fn accepted(&self, to: &Address, seen: &Seen) -> Response;

    /// The answer to a call whose [`Draft::key`] has been accepted before.
    fn repeated(&self, to: &Address, first: &Seen) -> Response {
        self.accepted(to, first)
    }

    fn refused(&self, refusal: &Refusal, request: &Request) -> Response;

    /// The reports that follow each message unasked.
    fn usual_reports(&self) -> &'static [Report] {
        &[]
    }

    /// The webhook for a report, if the provider has one.
    fn report(&self, _to: &Address, _seen: &Seen, _report: Report) -> Option<Value> {
        None
    }
}

/// What a provider may say later about a message that it accepted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Report {
    Echo,
    Sent,
    Delivered,
    Read,
    Failed,
}

pub(super) enum Call {
    Send(Draft),
    /// The answer comes after `delay` milliseconds.
    Typing {
        to: Address,
        is_on: bool,
        delay: u64,
        answer: Response,
    },
    Other(Response),
}

impl Call {
    pub(super) fn typing(to: Address, is_on: bool, answer: Response) -> Self {
        Self::Typing { to, is_on, delay: 0, answer }
    }
}

/// A message that is rightly addressed, and whose files have yet to be looked at.
pub(super) struct Draft {
    pub to: Address,
    pub text: String,
    pub files: Vec<Offered>,
    /// They must be good, and the customer does not get them as files.
    pub previews: Vec<Offered>,
    /// The number of the quoted message.
    pub quote: Option<u64>,
    /// What the sender asks to have repeated in reports.
    pub mark: String,
    /// A second call with this key shows the customer nothing.
    pub key: Option<String>,
    /// The id that the sender chose.
    pub id: Option<String>,
    /// How many ids it gets.
    pub messages: usize,
}

impl Draft {
    pub(super) fn new(to: Address, text: &str) -> Self {
        let (text, files, previews, mark) = (text.into(), Vec::new(), Vec::new(), String::new());
        Self { to, text, files, previews, quote: None, mark, key: None, id: None, messages: 1 }
    }

    /// Quotes the message of this chat whose number follows the prefix, unless the value is absent.
    pub(super) fn quoting(mut self, value: &Value, prefix: &str) -> Result<Self, Refusal> {
        if !value.is_null() {
            self.quote = number_after(prefix, value).filter(|number| number / 1000 == self.to.customer);
            require(self.quote.is_some(), "the quoted message is not in this chat")?;
        }
        Ok(self)
    }
}

/// A file, with the beginnings of the types that the provider takes in its place, and its largest size.
pub(super) struct Offered(pub Content, pub &'static [&'static str], pub usize);

pub(super) enum Content {
    Url(String),
    File(File),
}

impl Content {
    pub(super) fn url(url: &Value) -> Self {
        Self::Url(text(url).into())
    }

    pub(super) fn base64(data: &Value, mime_type: &Value, name: &Value) -> Result<Self, Refusal> {
        let bytes = STANDARD.decode(text(data)).map_err(|_| invalid("a file is not Base64"))?.into();
        Ok(Self::File(File { bytes, mime_type: text(mime_type).into(), name: text(name).into() }))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Refusal {
    Unauthorized,
    NoSuchChat,
    TooLong,
    Invalid(String),
    /// A LINE reply token has been used, or is too old.
    SpentToken,
    NotFound,
    /// The customer cannot be written to.
    Blocked,
    /// A rate limit for so many seconds, or the nearest thing that the provider has.
    NotNow(u64),
    /// The provider's own error that says nothing about the message.
    Broken,
}

pub(super) fn invalid(why: &str) -> Refusal {
    Refusal::Invalid(why.into())
}

pub(super) fn require(holds: bool, otherwise: &str) -> Result<(), Refusal> {
    holds.then_some(()).ok_or_else(|| invalid(otherwise))
}

pub(super) fn authorize(holds: bool) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(Refusal::Unauthorized)
}

pub(super) fn at_most(length: usize, limit: usize) -> Result<(), Refusal> {
    (length <= limit).then_some(()).ok_or(Refusal::TooLong)
}

/// A text of at most so many UTF-16 units, which is the strictest reading of "characters".
pub(super) fn limited(value: &Value, units: usize) -> Result<&str, Refusal> {
    at_most(text(value).encode_utf16().count(), units).map(|()| text(value))
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A string or a number, as a form would have it.
pub(super) fn plain(value: &Value) -> String {
    if value.is_number() { value.to_string() } else { text(value).into() }
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn number_after(prefix: &str, value: &Value) -> Option<u64> {
    plain(value).strip_prefix(prefix)?.parse().ok()
}

/// The customer of the message whose number follows the prefix.
pub(super) fn author_of(prefix: &str, value: &Value) -> Option<u64> {
    number_after(prefix, value).map(|number| number / 1000)
}

pub(super) fn answer(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
}

pub(super) fn now() -> jiff::Timestamp {
    jiff::Timestamp::now()
}
