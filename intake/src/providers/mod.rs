//! The boundary between providers and the rest of intake. A source kind is one folder here and one line in [`KINDS`].

mod common;
mod evolution;
mod generic;
mod line;
mod meta;
mod telegram;
#[cfg(test)]
pub(crate) mod tests;
mod twilio;
mod unifyport;
mod waha;

use std::sync::Arc;

use albumd_platform::{
    identity::{Scope, digest},
    time::Time,
};
use bytes::Bytes;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) use common::capability::Webhook;
pub use common::capability::{SourceError, WebhookStatus};
pub(crate) use common::{
    arriving::ArrivingBody,
    capability::{Confirmation, Head, PollError, Verification, Verifier, WebhookControl},
    file::{Blocked, FileBody, FileError, PublicHosts, request_file},
    inline::InlineText,
};
use common::{
    capability::Provider,
    json,
    kind::{Kind, RedactContent},
};

use crate::message::{Change, Content, Fact, ForwardQueue, IsErased, Item, ParsedBody, Skip, Tier};

const KINDS: &[Kind] = &[
    evolution::KIND,
    generic::KIND,
    line::KIND,
    meta::KIND,
    telegram::KIND,
    twilio::KIND,
    unifyport::KIND,
    waha::KIND,
];

pub(crate) const LARGEST_MESSAGE: usize = 512 << 10;
const MOST_ATTACHMENTS: usize = 256;

/// A verified body, without its secrets and its inline files.
pub(crate) struct Prepared {
    /// Each is a delivery of its own. Only a long list has several.
    pub parts: Vec<Bytes>,
    pub files: Vec<InlineText>,
}

/// One configured source.
#[derive(Clone)]
pub struct Source {
    pub(crate) provider: Arc<dyn Provider>,
    /// Of its table, with the content of the files that it names.
    fingerprint: [u8; 32],
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Source {
    /// Reads a source's table.
    pub fn new(mut table: config::Map<String, config::Value>) -> Result<Self, SourceError> {
        // A file that changes between the two readings then looks changed at the next reload too.
        let fingerprint = common::fingerprint::of_table(&table);
        let name = table.remove("kind").map(|kind| kind.to_string());
        let Some(kind) = KINDS.iter().find(|kind| Some(kind.name) == name.as_deref()) else {
            let names = Vec::from_iter(KINDS.iter().map(|kind| kind.name));
            return Err(SourceError::Key("kind", format!("expected one of {}", names.join(", "))));
        };
        Ok(Self { provider: (kind.build)(table.into())?, fingerprint })
    }

    /// The headers that the provider would send with this body now. They hold or derive from a secret.
    ///
    /// `url` is the source's route under `intake.public_url`, and matters only if [`Self::needs_public_url`].
    pub fn sign(&self, url: &str, body: &[u8]) -> Vec<(&'static str, String)> {
        self.provider.sign(url, body, Time::now())
    }

    /// Whether its signatures cannot be checked without `intake.public_url`.
    pub fn needs_public_url(&self) -> bool {
        self.provider.signs_url()
    }

    /// Whether it has a webhook route, as opposed to polling.
    pub fn has_route(&self) -> bool {
        self.provider.polling().is_none()
    }

    /// As [`Self::prepare_arrived`], for a body that is whole already.
    pub(crate) fn prepare(&self, body: Bytes) -> Prepared {
        let mut whole = ArrivingBody::new(self.provider.inline_member());
        whole.push(&body);
        self.prepare_arrived(whole)
    }

    /// Takes out of a body whatever must not reach the database.
    pub(crate) fn prepare_arrived(&self, body: ArrivingBody) -> Prepared {
        let (inline_member, cleaning) = (self.provider.inline_member(), self.provider.cleaning());
        // Both look for the names of members in the bytes, which they would not find in UTF-16.
        if (inline_member.is_some() || cleaning.is_some()) && body.is_utf16() {
            return self.prepare(encoding_rs::UTF_8.decode(body.text()).0.into_owned().into());
        }
        let (body, files) = body.finish();
        let parts = match cleaning {
            Some(cleaning) => cleaning.clean(&body).into_iter().map(Bytes::from).collect(),
            None => vec![body],
        };
        Prepared { parts, files }
    }

    /// Parses a body that has been prepared. Whatever is wrong with it becomes an unreadable item.
    pub(crate) fn parse(&self, body: &[u8]) -> ParsedBody {
        let body_hash: [u8; 32] = digest(&[body]);
        let (mut forward_in, mut quoted) = (None, Vec::new());
        let items = self.provider.decode(body).and_then(|mut payload| {
            let forwarding = self.provider.forwarding().filter(|forwarding| forwarding.wants(&payload));
            forward_in = forwarding.map(|forwarding| forwarding.queue(&payload));
            if let Some(quoting) = self.provider.quoting() {
                // A redaction that finds nothing erased visits every quote and changes none.
                quoting.redact(&mut payload, &mut |mention| {
                    quoted.extend(mention.message_id.clone().map(|id| (mention.scope.clone(), id)));
                    false
                });
            }
            self.provider.parse(&payload)
        });
        let mut items = items.unwrap_or_else(|skip| vec![Item::skipped(skip)]);
        for (item, index) in items.iter_mut().zip(0..) {
            let Ok(Fact { change: Change::Layer(layer), .. }) = &mut item.fact else { continue };
            layer.rank.body_hash = u64::from_be_bytes(std::array::from_fn(|at| body_hash[at]));
            layer.rank.item = index;
            layer.forwarded = forward_in.is_some();
            if layer.rank.tier == Tier::Edit && layer.content.sender_id.is_none() {
                layer.editor_id.clone_from(&item.sender_id);
            }
            if layer.content.json.len() > LARGEST_MESSAGE {
                item.fact = Err(Skip::unreadable("the message is larger than 512 KiB"));
            } else if layer.content.files.as_ref().is_some_and(|files| files.len() > MOST_ATTACHMENTS) {
                item.fact = Err(Skip::unreadable(format!("the message has more than {MOST_ATTACHMENTS} attachments")));
            }
        }
        ParsedBody { body_hash, items, forward_in, quoted }
    }

    /// The queue of a body that waits to be forwarded.
    pub(crate) fn forward_queue(&self, body: &[u8]) -> Option<ForwardQueue> {
        Some(self.provider.forwarding()?.queue(&json::parse(body).ok()?))
    }

    /// The body without what has been erased, or `None` if it holds nothing of that.
    pub(crate) fn redact(&self, body: &[u8], is_erased: IsErased) -> Option<Vec<u8>> {
        let (quoting, mut payload) = (self.provider.quoting()?, json::parse(body).ok()?);
        quoting.redact(&mut payload, is_erased).then(|| payload.to_string().into())
    }
}

/// Whether this provider's stored messages can hold copies of others.
pub(crate) fn quotes_messages(provider: &str) -> bool {
    redaction_of(provider).is_some()
}

/// Removes what has been erased from a stored message, and returns whether there was any.
pub(crate) fn redact_content(scope: &Scope, content: &mut Content, is_erased: IsErased) -> bool {
    redaction_of(&scope.provider).is_some_and(|redact| redact(scope, content, is_erased))
}

fn redaction_of(provider: &str) -> Option<RedactContent> {
    KINDS.iter().filter_map(|kind| kind.quoting).find(|(name, _)| *name == provider).map(|(_, redact)| redact)
}

/// A body's JSON with every escape written in one way, or its text as it is if it is no JSON.
pub(crate) fn searchable_text(body: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(body);
    json::parse(text.as_bytes()).map_or_else(|_| text.into(), |payload| payload.to_string())
}
