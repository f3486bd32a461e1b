//! What a provider must do, and what else it may be able to do. The rest of intake knows it only by these traits.

use std::time::Duration;

use albumd_platform::{address::AddressRule, secret::Secret, time::Time};
use bytes::Bytes;
use futures::future::BoxFuture;
use http::HeaderMap;
use serde_json::Value;
use url::Url;

use super::{
    file::{FileBody, FileError, PublicHosts},
    file_finder::InlinePlace,
    json,
    listing::{Listing, Retries},
    sending::Sending,
};
use crate::message::{ForwardQueue, Item, RemovalOf, Sighting, Skip};

/// One configured source of some kind. It is deserialised from the source's table.
///
/// A capability's method gives `None` unless the provider has that capability and the source is set up to use it.
pub(crate) trait Provider: Send + Sync + 'static {
    /// Checks what deserialising cannot, and gives each URL in the table its clients.
    ///
    /// There is a `rule` if the table came through the API.
    fn set_up(&mut self, rule: Option<&AddressRule>) -> Result<(), SourceError>;

    /// Begins to check who sent a request. `None` means that its head already shows it to be forged.
    fn verifier(&self, head: Head<'_>, now: Time) -> Option<Verifier>;

    /// The headers that the provider would send with this body. `url` is as in [`Head`].
    fn sign(&self, url: &str, body: &[u8], now: Time) -> Vec<(&'static str, String)>;

    /// Reads a body as a payload.
    fn decode(&self, body: &[u8]) -> Result<Value, Skip> {
        json::parse(body)
    }

    /// Writes a payload as a body that [`Self::decode`] reads.
    fn encode(&self, payload: &Value) -> Vec<u8> {
        payload.to_string().into()
    }

    /// Takes out of the envelope of a batch what it says of the people whose items have been removed.
    fn trim_envelope(&self, _payload: &mut Value) {}

    /// The items of a payload. An error is about the payload as a whole.
    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip>;

    /// The addresses that a payload shows to be one person's, apart from the parties of its items.
    fn sightings(&self, _payload: &Value) -> Vec<Sighting> {
        Vec::new()
    }

    /// What looks wrong at the provider's end, for `albumd check` and a put. `route` is the source's path on intake.
    fn warnings<'a>(&'a self, _route: &'a str) -> BoxFuture<'a, Vec<Warning>> {
        Box::pin(async { Vec::new() })
    }

    /// The key and the value of a credential that can serve only one source at a time.
    fn exclusive_credential(&self) -> Option<(&'static str, &Secret)> {
        None
    }

    fn retries(&self) -> Retries {
        Retries::UNKNOWN
    }

    /// Whether its signature covers the URL, so that `intake.public_url` must be set.
    fn signs_url(&self) -> bool {
        false
    }

    /// What to append to a verified body, so that what its URL's signed query says is stored with it.
    fn signed_appendix(&self, _query: &str) -> Option<String> {
        None
    }

    /// Whether it may append one more segment to the source's path.
    fn extends_path(&self) -> bool {
        false
    }

    /// Whether a body may have 32 MiB without its files. [`Cleaning`] must then split it into parts of the usual size.
    fn sends_long_lists(&self) -> bool {
        false
    }

    /// The content type and the body of every answer, if the provider acts on what an answer holds.
    fn answer_body(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    /// Where a body can hold a whole file in Base64. [`Self::parse`] gets the file's key in its place.
    fn inline_places(&self) -> &'static [InlinePlace] {
        &[]
    }

    fn handshake(&self) -> Option<&dyn Handshake> {
        None
    }

    fn acknowledging(&self) -> Option<&dyn Acknowledging> {
        None
    }

    fn cleaning(&self) -> Option<&dyn Cleaning> {
        None
    }

    fn files(&self) -> Option<&dyn Files> {
        None
    }

    fn listing(&self) -> Option<&dyn Listing> {
        None
    }

    fn sending(&self) -> Option<&dyn Sending> {
        None
    }

    fn polling(&self) -> Option<&dyn Polling> {
        None
    }

    fn forwarding(&self) -> Option<&dyn Forwarding> {
        None
    }

    fn quoting(&self) -> Option<&dyn Quoting> {
        None
    }

    fn webhook_control(&self) -> Option<&dyn WebhookControl> {
        None
    }
}

/// What is known of a request to a source's route before its body is read.
#[derive(Clone, Copy)]
pub(crate) struct Head<'a> {
    /// As the provider called it, with its query. It is empty unless the provider [signs it](Provider::signs_url).
    pub url: &'a str,
    pub headers: &'a HeaderMap,
}

/// Finds out who sent one request.
pub(crate) enum Verifier {
    /// Its head has the secret at this position.
    Secret(usize),
    Signature(Box<dyn Signature>),
}

/// The check of a signature over a body, which is never whole in memory if it holds a large file.
pub(crate) trait Signature: Send {
    fn update(&mut self, chunk: &[u8]);

    /// `text` is the body without its inline files, for a scheme that cannot take it in chunks.
    fn finish(self: Box<Self>, text: &[u8]) -> Verification;
}

impl Verifier {
    /// Whether the request is known to be the provider's before its body is read.
    pub(crate) fn knows_sender(&self) -> bool {
        matches!(self, Self::Secret(_))
    }

    pub(crate) fn update(&mut self, chunk: &[u8]) {
        if let Self::Signature(signature) = self {
            signature.update(chunk);
        }
    }

    pub(crate) fn finish(self, text: &[u8]) -> Verification {
        match self {
            Self::Secret(secret) => Verification::of(Some(secret)),
            Self::Signature(signature) => signature.finish(text),
        }
    }
}

/// A whole request, as tests and fuzz targets have it.
#[cfg(any(test, feature = "fuzzing"))]
#[derive(Clone, Copy)]
pub(crate) struct Webhook<'a> {
    pub url: &'a str,
    pub headers: &'a HeaderMap,
    pub body: &'a [u8],
}

#[cfg(any(test, feature = "fuzzing"))]
impl dyn Provider {
    pub(crate) fn verify(&self, Webhook { url, headers, body }: Webhook<'_>, now: Time) -> Verification {
        let Some(mut verifier) = self.verifier(Head { url, headers }, now) else { return Verification::Forged };
        verifier.update(body);
        verifier.finish(body)
    }
}

/// It makes a GET request to the source's route before it sends webhooks there.
pub(crate) trait Handshake: Sync {
    /// What to answer to a request with this query, or `None` to refuse it.
    fn answer(&self, query: &str) -> Option<String>;
}

/// Some of its events keep a customer waiting until its API is told that they have been taken.
pub(crate) trait Acknowledging: Sync {
    /// The id of the payload's event, if it is such a one.
    fn awaited_id(&self, payload: &Value) -> Option<String>;

    fn acknowledge(&self, id: String) -> BoxFuture<'_, anyhow::Result<()>>;
}

/// Its bodies hold things that must never be stored, such as secrets.
pub(crate) trait Cleaning: Sync {
    /// Takes those things out of a payload. Doing so again changes nothing.
    fn clean(&self, payload: &mut Value);

    /// The members that a body loses if it cannot be parsed, wherever they are.
    fn unsafe_names(&self) -> Vec<&'static str>;

    /// The bodies that stand for one that is too large to be parsed whole, or `None` to leave it as it is.
    fn split(&self, _body: &[u8]) -> Option<Vec<Bytes>> {
        None
    }
}

/// Its files come from its own API, and not from URLs in its payloads.
pub(crate) trait Files: Sync {
    /// The key in the source's table that has the credentials for that API.
    fn credential_key(&self) -> &'static str;

    /// Starts to download the file that [`Provider::parse`] gave a [`Link::Api`](crate::message::Link::Api) for.
    fn open<'a>(&'a self, name: &'a str, public: &'a dyn PublicHosts) -> BoxFuture<'a, Result<FileBody, FileError>>;
}

/// Intake asks it for deliveries, so the source has no webhook route.
pub(crate) trait Polling: Sync {
    /// Tells the provider to forget what `confirm` covers, and waits up to `wait` for more.
    fn poll(&self, confirm: Option<Confirmation>, wait: Duration) -> BoxFuture<'_, Result<PolledPage, PollError>>;
}

/// Its deliveries can be passed on to a program that used to get them directly.
pub(crate) trait Forwarding: Sync {
    /// Whether this payload is to be passed on.
    fn wants(&self, payload: &Value) -> bool;

    fn queue(&self, payload: &Value) -> ForwardQueue;

    /// Passes a body on once, as the provider would have sent it.
    fn forward(&self, body: Vec<u8>) -> BoxFuture<'_, anyhow::Result<()>>;
}

/// Its payloads can hold copies of other messages, which a deletion or an erasure must reach.
pub(crate) trait Quoting: Sync {
    /// Removes what has been deleted or erased from a payload, and any copy that does not say which message it is of.
    /// Returns whether there was any.
    fn redact(&self, payload: &mut Value, removal_of: RemovalOf) -> bool;
}

/// Its API sets where webhooks go. `route` is the source's path on intake.
pub(crate) trait WebhookControl: Sync {
    /// Has webhooks go to `url`, and returns that as it may be shown.
    fn set<'a>(&'a self, url: Url, route: &'a str) -> BoxFuture<'a, anyhow::Result<String>>;

    fn delete(&self) -> BoxFuture<'_, anyhow::Result<()>>;

    fn status<'a>(&'a self, route: &'a str) -> BoxFuture<'a, anyhow::Result<WebhookStatus>>;
}

#[derive(Debug, PartialEq)]
pub(crate) enum Verification {
    Forged,
    /// Its signature was not checked, because the provider sends nothing like it. The text says what is wrong.
    Implausible(String),
    /// `secret` is the position of the one that matched. `stale` says what is wrong with the signed time.
    Signed {
        secret: usize,
        stale: Option<String>,
    },
}

impl Verification {
    /// The result of a scheme that signs no time.
    pub(crate) fn of(secret: Option<usize>) -> Self {
        secret.map_or(Self::Forged, |secret| Self::Signed { secret, stale: None })
    }
}

/// A provider's mark for everything up to the end of one polled page.
#[derive(Clone, Copy)]
pub(crate) struct Confirmation(pub i64);

/// The answer to one poll.
pub(crate) struct PolledPage {
    pub bodies: Vec<Bytes>,
    /// What to pass with the next poll, once every body is stored.
    pub confirmation: Option<Confirmation>,
    /// More may be waiting at the provider.
    pub is_full: bool,
}

pub(crate) struct PollError {
    pub cause: anyhow::Error,
    /// How long the provider asked to be left alone.
    pub retry_after: Option<Duration>,
    pub failure: PollFailure,
}

/// The status gets the name of a poll's failure as its reason.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum PollFailure {
    /// No answer came, so another replica may do better.
    Unreachable,
    /// The provider refused the source's credentials.
    Unauthorized,
    /// The provider gives the deliveries to a webhook or to another poller.
    Conflict,
    Other,
}

impl From<anyhow::Error> for PollError {
    fn from(cause: anyhow::Error) -> Self {
        Self { cause, retry_after: None, failure: PollFailure::Other }
    }
}

/// Something that looks wrong at a provider's end, by what it shows of the source's credentials.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Warning {
    #[error("{0}")]
    Refused(String),
    /// The provider has not said whether it takes them.
    #[error("{0}")]
    NoAnswer(String),
    /// It is not about them.
    #[error("{0}")]
    Other(String),
}

impl Warning {
    /// Whether the provider takes the credentials, if these warnings show that.
    pub(crate) fn are_credentials_taken(all: &[Self]) -> Option<bool> {
        all.iter().try_fold(true, |are_taken, warning| match warning {
            Self::Refused(_) => Some(false),
            Self::NoAnswer(_) => None,
            Self::Other(_) => Some(are_taken),
        })
    }
}

/// What a provider says about a source's webhook.
pub struct WebhookStatus {
    /// Empty if there is none. Any path but the source's own is hidden, since bots often keep their token there.
    pub url: String,
    /// It leads to this source's route.
    pub is_ours: bool,
    /// How many deliveries the provider has yet to make.
    pub backlog: u64,
    /// When a delivery last failed.
    pub last_error_at: Option<Time>,
    /// Why it failed.
    pub last_error: Option<String>,
    /// Why deliveries may not be reaching this source, each with its remedy.
    pub warnings: Vec<String>,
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
