//! The boundary between providers and the rest of intake. Each source kind is one [`Adapter`].

mod api;
mod json;
mod line;
pub(crate) mod telegram;
#[cfg(test)]
mod tests;
mod unifyport;

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    identity::{MessageId, Scope, digest},
    secret::Secrets,
    time::Time,
};
use futures::future::BoxFuture;
use http::HeaderMap;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{
    child::{Content, Fact, Layer, Reason},
    download::{Body, Failure},
};

/// Every source kind, by the name that the configuration gives it.
const KINDS: &[(&str, Build)] = &[
    ("line", build::<line::Line>),
    ("telegram", build::<telegram::Telegram>),
    ("unifyport", build::<unifyport::UnifyPort>),
];

/// The providers of albumd's own kinds. A kind that takes its provider from the payload may name none of them, or it
/// could change another kind's messages.
const RESERVED_PROVIDERS: [&str; 8] = [
    telegram::PROVIDER,
    line::PROVIDER,
    "meta-whatsapp",
    "meta-messenger",
    "meta-instagram",
    "evolution",
    "waha",
    "twilio",
];

const LARGEST_MESSAGE: usize = 512 << 10;
const MOST_ATTACHMENTS: usize = 256;

/// What intake needs to know about one provider. It is deserialised from the source's table.
pub(crate) trait Adapter: Send + Sync + 'static {
    /// Checks what deserialising cannot.
    fn validate(&self) -> Result<(), SourceError>;

    /// Whether the provider sent this request.
    fn verify(&self, headers: &HeaderMap, body: &[u8], now: Time) -> Verdict;

    /// The headers that the provider would send with this body.
    fn sign(&self, body: &[u8], now: Time) -> Vec<(&'static str, String)>;

    /// The items of a payload. An error is about the payload as a whole.
    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip>;

    /// Opens the file that [`Self::parse`] gave a [`Link::Api`](crate::child::Link::Api) for.
    fn open<'a>(&'a self, _name: &'a str) -> BoxFuture<'a, Result<Body, Failure>> {
        Box::pin(async { Err(Failure::Final(Reason::BadUrl)) })
    }

    /// What looks wrong at the provider's end, for `albumd check`. `route` is the source's path on intake.
    fn warnings<'a>(&'a self, _route: &'a str) -> BoxFuture<'a, Vec<String>> {
        Box::pin(async { Vec::new() })
    }

    /// Polling, forwarding and webhook management exist for Telegram alone.
    fn telegram(&self) -> Option<&telegram::Telegram> {
        None
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum Verdict {
    Forged,
    /// `secret` is the position of the one that matched. `stale` says what is wrong with the signed time.
    Signed {
        secret: usize,
        stale: Option<String>,
    },
}

impl Verdict {
    /// The verdict of a scheme that signs no time.
    fn of(secret: Option<usize>) -> Self {
        secret.map_or(Self::Forged, |secret| Self::Signed { secret, stale: None })
    }
}

/// One message or event in a payload.
#[derive(Debug, PartialEq)]
pub(crate) struct Item {
    /// Where it is from and who sent it, as far as is known, so that erasure finds even what was skipped.
    pub scope: Option<Scope>,
    pub sender_id: Option<String>,
    pub fact: Result<Fact, Skip>,
}

impl Item {
    /// Roughly the bytes of memory that it takes. Each item of a batch repeats the envelope.
    pub(crate) fn weight(&self) -> usize {
        let scope = self.scope.as_ref().map_or(0, |it| it.provider.len() + it.account.len() + it.conversation.len());
        let layer = self.fact.as_ref().ok().and_then(|fact| fact.layer.as_ref());
        size_of::<Self>() + 2 * scope + layer.map_or(0, Layer::weight)
    }
}

/// Why an item changes no child.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Skip {
    /// It is no message. The text says what it is.
    Ignored(String),
    /// It is held for an operator. The text is the cause.
    Unreadable(String),
}

impl Skip {
    fn ignored(what: impl Into<String>) -> Self {
        Self::Ignored(what.into())
    }

    fn unreadable(cause: impl Into<String>) -> Self {
        Self::Unreadable(cause.into())
    }
}

/// Everything that intake takes from a body.
#[derive(Debug)]
pub(crate) struct Reading {
    pub body_hash: [u8; 32],
    pub items: Vec<Item>,
    /// The queue that it joins, if it is to be forwarded.
    pub forward_in: Option<ForwardQueue>,
    /// The other messages of which it holds a copy, by their scope and the provider's id.
    pub quoted: Vec<(Scope, String)>,
}

/// Deliveries in one queue are forwarded one at a time, in order.
#[derive(Debug, PartialEq)]
pub(crate) struct ForwardQueue {
    /// Unique in the source.
    pub name: String,
    /// How long the provider itself would keep trying this delivery.
    pub life: Duration,
}

/// Another message or a person that a payload tells of, as a reply does of the message that it quotes.
pub(crate) struct Mention<'a> {
    pub scope: &'a Scope,
    /// The provider's id of the message, if it is one and the payload says which.
    pub message_id: Option<String>,
    /// The provider's id of the person, or of the message's sender.
    pub person_id: Option<String>,
}

impl Mention<'_> {
    /// albumd's id of the message.
    pub(crate) fn message(&self, workspace: &str) -> Option<MessageId> {
        self.message_id.as_ref().map(|id| self.scope.key(workspace).message(id))
    }
}

/// Says whether what is mentioned has been erased.
pub(crate) type IsErased<'a> = &'a mut (dyn FnMut(&Mention) -> bool + Send);

/// Whether this provider's messages can hold copies of others.
pub(crate) fn quotes_messages(provider: &str) -> bool {
    provider == telegram::PROVIDER
}

/// Removes what has been erased from a stored message, and returns whether there was any.
///
/// It goes by the provider and not by the source, which may have left the configuration.
pub(crate) fn redact_content(scope: &Scope, content: &mut Content, is_erased: IsErased) -> bool {
    quotes_messages(&scope.provider) && telegram::redact::content(scope, content, is_erased)
}

/// A body's JSON with every escape written in one way, or its text as it is if it is no JSON.
pub(crate) fn searchable_text(body: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(body);
    json::parse(text.as_bytes()).map_or_else(|_| text.into(), |payload| payload.to_string())
}

/// A source's table in the configuration is wrong.
#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    /// A key is unknown, missing or of the wrong type.
    #[error(transparent)]
    Shape(#[from] config::ConfigError),
    /// This key has a bad value.
    #[error("{0}: {1}")]
    Key(&'static str, String),
}

/// One configured source.
#[derive(Clone)]
pub struct Source(pub(crate) Arc<dyn Adapter>);

type Build = fn(config::Value) -> Result<Source, SourceError>;

fn build<A: Adapter + DeserializeOwned>(table: config::Value) -> Result<Source, SourceError> {
    let adapter: A = table.try_deserialize()?;
    adapter.validate()?;
    Ok(Source(Arc::new(adapter)))
}

fn require(secrets: &Secrets) -> Result<(), SourceError> {
    match secrets.is_empty() {
        true => Err(SourceError::Key("secrets", "at least one is needed, to verify webhooks".into())),
        false => Ok(()),
    }
}

impl Source {
    /// Reads a source's table.
    pub fn new(mut table: config::Map<String, config::Value>) -> Result<Self, SourceError> {
        let kind = table.remove("kind").map(|kind| kind.to_string());
        let Some((_, build)) = KINDS.iter().find(|(name, _)| Some(*name) == kind.as_deref()) else {
            let names: Vec<_> = KINDS.iter().map(|(name, _)| *name).collect();
            return Err(SourceError::Key("kind", format!("expected one of {}", names.join(", "))));
        };
        build(table.into())
    }

    /// The headers that the provider would send with this body now. They hold or derive from a secret.
    pub fn sign(&self, body: &[u8]) -> Vec<(&'static str, String)> {
        self.0.sign(body, Time::now())
    }

    /// Whether it has a webhook route, as opposed to polling.
    pub fn has_route(&self) -> bool {
        !self.0.telegram().is_some_and(telegram::Telegram::polls)
    }

    /// Parses a body. Whatever is wrong with it becomes an unreadable item.
    pub(crate) fn read(&self, body: &[u8]) -> Reading {
        let body_hash: [u8; 32] = digest(&[body]);
        let (mut payload, mut quoted) = (json::parse(body), Vec::new());
        let mut forward_in = None;
        if let (Some(bot), Ok(update)) = (self.0.telegram(), &mut payload) {
            forward_in = bot.forward_in(update);
            bot.redact(update, &mut |mention| {
                quoted.extend(mention.message_id.clone().map(|id| (mention.scope.clone(), id)));
                false
            });
        }
        let items = payload.and_then(|payload| self.0.parse(&payload));
        let mut items = items.unwrap_or_else(|skip| vec![Item { scope: None, sender_id: None, fact: Err(skip) }]);
        for (item, position) in items.iter_mut().zip(0..) {
            let Ok(Fact { layer: Some(layer), .. }) = &mut item.fact else { continue };
            layer.rank.body_hash = u64::from_be_bytes(std::array::from_fn(|at| body_hash[at]));
            layer.rank.item = position;
            layer.forwarded = forward_in.is_some();
            if layer.content.json.len() > LARGEST_MESSAGE {
                item.fact = Err(Skip::unreadable("the message is larger than 512 KiB"));
            } else if layer.content.files.as_ref().is_some_and(|files| files.len() > MOST_ATTACHMENTS) {
                item.fact = Err(Skip::unreadable(format!("the message has more than {MOST_ATTACHMENTS} attachments")));
            }
        }
        Reading { body_hash, items, forward_in, quoted }
    }

    /// Whether its payloads can hold copies of other messages.
    pub(crate) fn quotes_messages(&self) -> bool {
        self.0.telegram().is_some()
    }

    /// The body without what has been erased, or `None` if it holds nothing of that.
    pub(crate) fn redact(&self, body: &[u8], is_erased: IsErased) -> Option<Vec<u8>> {
        let (bot, mut payload) = (self.0.telegram()?, json::parse(body).ok()?);
        bot.redact(&mut payload, is_erased).then(|| payload.to_string().into())
    }
}

/// A header's value, or nothing if it is missing.
fn header<'a>(headers: &'a HeaderMap, name: &str) -> &'a [u8] {
    headers.get(name).map(|value| value.as_bytes().trim_ascii()).unwrap_or_default()
}
