//! The boundary between providers and the rest of intake. A source kind is one folder here and one line in [`KINDS`].

mod common;
#[cfg(test)]
mod conformance;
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

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    identity::{MessageId, Scope, digest},
    names::WorkspaceName,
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
    batch,
    capability::Provider,
    json,
    kind::{Kind, RedactContent},
    references,
};
use tokio::{sync::Semaphore, time::timeout};

use crate::message::{Change, Content, Fact, ForwardQueue, Item, Mention, Message, ParsedBody, RemovalOf, Skip, Tier};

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

/// These bound the connections and the tasks that a slow provider can tie up.
static ACKNOWLEDGING: Semaphore = Semaphore::const_new(32);
const LONGEST_WAIT_TO_ACKNOWLEDGE: Duration = Duration::from_secs(10);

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
        let (mut forward_in, mut awaited_id, mut copies) = (None, None, Vec::new());
        let items = self.provider.decode(body).and_then(|mut payload| {
            let forwarding = self.provider.forwarding().filter(|forwarding| forwarding.wants(&payload));
            forward_in = forwarding.map(|forwarding| forwarding.queue(&payload));
            let acknowledging = self.provider.acknowledging().filter(|_| forward_in.is_none());
            awaited_id = acknowledging.and_then(|acknowledging| acknowledging.awaited_id(&payload));
            if let Some(quoting) = self.provider.quoting() {
                // A redaction that finds nothing erased visits every quote and changes none.
                quoting.redact(&mut payload, &mut |mention| {
                    let id = mention.message_id.clone().filter(|_| mention.is_copy);
                    copies.extend(id.map(|id| (mention.scope.clone(), id)));
                    None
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
        ParsedBody { body_hash, items, forward_in, copies, awaited_id }
    }

    /// Tells the provider in the background that an event has been taken. A failure costs the customer only a wait.
    pub(crate) fn acknowledge(&self, id: String) {
        let provider = self.provider.clone();
        tokio::spawn(async move {
            let Ok(Ok(_turn)) = timeout(LONGEST_WAIT_TO_ACKNOWLEDGE, ACKNOWLEDGING.acquire()).await else { return };
            if let Some(acknowledging) = provider.acknowledging()
                && let Err(error) = acknowledging.acknowledge(id).await
            {
                tracing::warn!("cannot tell the provider that an event has been taken: {error:#}");
            }
        });
    }

    /// The queue of a body that waits to be forwarded.
    pub(crate) fn forward_queue(&self, body: &[u8]) -> Option<ForwardQueue> {
        Some(self.provider.forwarding()?.queue(&json::parse(body).ok()?))
    }

    /// The body without what has been removed, or `None` if it holds nothing of that.
    pub(crate) fn redact(&self, body: &[u8], removal_of: RemovalOf) -> Option<Vec<u8>> {
        let mut payload = self.provider.decode(body).ok()?;
        let changed = match self.provider.quoting() {
            Some(quoting) => quoting.redact(&mut payload, removal_of),
            None => {
                let items = self.provider.parse(&payload).unwrap_or_else(|skip| vec![Item::skipped(skip)]);
                references::redact_payload(&mut payload, &items, removal_of)
            }
        };
        changed.then(|| self.provider.encode(&payload))
    }

    /// A batch with the `kept` items and without the `others`, or `None` if they cannot be parted or none is kept.
    pub(crate) fn with_only(&self, body: &[u8], kept: &[&Item], others: &[&Item]) -> Option<Vec<u8>> {
        let [kept, others] = [kept, others].map(|items| Vec::from_iter(items.iter().map(|item| &*item.pointer)));
        let mut payload = self.provider.decode(body).ok()?;
        batch::remove_items(&mut payload, &others, &kept).then(|| {
            self.provider.trim_envelope(&mut payload);
            self.provider.encode(&payload)
        })
    }
}

/// Whether this provider's stored messages can hold copies of others.
pub(crate) fn quotes_messages(provider: &str) -> bool {
    redaction_of(provider).is_some()
}

/// The messages of which a stored one holds a copy.
pub(crate) fn copies_in(workspace: &WorkspaceName, mut message: Message) -> Vec<MessageId> {
    let (Some(redact), mut copies) = (redaction_of(&message.scope.provider), Vec::new()) else { return Vec::new() };
    let mut note = |mention: &Mention| {
        copies.extend(mention.message(workspace).filter(|_| mention.is_copy));
        None
    };
    message.redact(|scope, content| redact(scope, content, &mut note));
    copies
}

/// Takes what has been removed out of a stored message, and returns whether there was any.
pub(crate) fn redact_content(scope: &Scope, content: &mut Content, removal_of: RemovalOf) -> bool {
    redaction_of(&scope.provider).unwrap_or(references::redact_content)(scope, content, removal_of)
}

fn redaction_of(provider: &str) -> Option<RedactContent> {
    KINDS.iter().filter_map(|kind| kind.quoting).find(|(name, _)| *name == provider).map(|(_, redact)| redact)
}

/// A body's JSON with every escape written in one way, or its text as it is if it is no JSON.
pub(crate) fn searchable_text(body: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(body);
    json::parse(text.as_bytes()).map_or_else(|_| text.into(), |payload| payload.to_string())
}
