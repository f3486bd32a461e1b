//! The boundary between providers and the rest of intake. A source kind is one folder here and one line in [`KINDS`].

mod accounts;
mod common;
#[cfg(test)]
mod conformance;
mod evolution;
mod generic;
mod line;
mod meta;
mod reading;
mod telegram;
#[cfg(test)]
pub(crate) mod test_sender;
#[cfg(test)]
pub(crate) mod tests;
mod twilio;
mod unifyport;
mod waha;

use std::{sync::Arc, time::Duration};

use accounts::AccountNames;
use albumd_platform::{
    address::AddressRule,
    identity::{MessageId, Scope},
    names::WorkspaceName,
    time::Time,
};
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) use common::capability::Webhook;
pub use common::capability::{SourceError, WebhookStatus};
pub(crate) use common::{
    arriving::{Arrived, ArrivingBody},
    capability::{Confirmation, Head, PollError, PollFailure, Verification, Verifier, Warning, WebhookControl},
    file::{FileBody, FileError, PublicHosts, request_file},
    http_clients::{HttpClients, Manner},
    inline::InlineText,
    json::replace_members,
    listing::{ListError, Listed, Wanted},
    reply_files::{FileAccess, SignedFile},
    sending::{Call, Draft, Prepared, Sending, Target, Unfit},
};
use common::{
    batch,
    capability::Provider,
    json,
    kind::{Kind, RedactContent},
    references,
};
use tokio::{sync::Semaphore, time::timeout};

use crate::message::{Content, ForwardQueue, Item, Mention, Message, Party, RemovalOf};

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

/// These bound the connections and the tasks that a slow provider can tie up.
static ACKNOWLEDGING: Semaphore = Semaphore::const_new(32);
const LONGEST_WAIT_TO_ACKNOWLEDGE: Duration = Duration::from_secs(10);

/// One configured source.
#[derive(Clone)]
pub struct Source {
    pub(crate) provider: Arc<dyn Provider>,
    /// `None` unless it is a self-hosted gateway.
    pub(crate) account_names: Option<AccountNames>,
    /// How long its provider goes on trying a webhook. A shorter outage loses nothing.
    pub(crate) retries_for: Duration,
    /// Of its table, with the content of the files that it names.
    fingerprint: [u8; 32],
    rule: Option<AddressRule>,
}

/// The keys that every kind takes.
#[derive(serde::Deserialize)]
struct Shared {
    #[serde(default, with = "humantime_serde")]
    retries_for: Option<Duration>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint && self.rule == other.rule
    }
}

impl Source {
    /// Reads a source's table. If a customer may have typed it, its URLs must obey `rule`.
    pub fn new(mut table: config::Map<String, config::Value>, rule: Option<&AddressRule>) -> Result<Self, SourceError> {
        // A file that changes between the two readings then looks changed at the next reload too.
        let fingerprint = common::fingerprint::of_table(&table);
        let name = table.remove("kind").map(|kind| kind.to_string());
        let Some(kind) = KINDS.iter().find(|kind| Some(kind.name) == name.as_deref()) else {
            let names = Vec::from_iter(KINDS.iter().map(|kind| kind.name));
            return Err(SourceError::Key("kind", format!("expected one of {}", names.join(", "))));
        };
        let account_names = is_self_hosted(kind.name).then(AccountNames::default);
        let Shared { retries_for } = config::Value::from(table.clone()).try_deserialize()?;
        table.remove("retries_for");
        let provider = (kind.build)(table.into(), rule)?;
        let retries_for = retries_for.unwrap_or(provider.retries().last_for);
        Ok(Self { provider, account_names, retries_for, fingerprint, rule: rule.cloned() })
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

    /// The provider's own name for an account. Only a self-hosted gateway's can differ from albumd's.
    pub(crate) fn given_account(&self, account: &str) -> String {
        self.account_names.as_ref().and_then(|names| names.given(account)).unwrap_or_else(|| account.into())
    }

    /// The keys of its table without which some or all of its replies are refused.
    pub fn missing_reply_keys(&self) -> Vec<String> {
        self.provider.sending().map(|sending| sending.missing_keys(None)).unwrap_or_default()
    }

    /// See [`AccountNames::apply_to`].
    fn name_accounts(&self, items: &mut [Item]) -> Vec<Scope> {
        self.account_names.as_ref().map(|names| names.apply_to(items)).unwrap_or_default()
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
                let mut items = self.provider.parse(&payload).unwrap_or_else(|skip| vec![Item::skipped(skip)]);
                self.name_accounts(&mut items);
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

/// Whether whoever runs such a server names its accounts, so that another server's may have the same names.
///
/// These kinds and their providers go by the same names.
pub(crate) fn is_self_hosted(provider: &str) -> bool {
    matches!(provider, "evolution" | "waha")
}

/// Whether the people in this account can have several addresses.
pub(crate) fn has_aliases(scope: &Scope) -> bool {
    matches!(&*scope.provider, "evolution" | "meta-whatsapp" | "waha") || twilio::is_whatsapp(scope)
}

/// The addresses of one person that each version of a gateway's message has in its stored JSON.
pub(crate) fn stored_parties(message: &Message) -> Vec<Party> {
    let read = match &*message.scope.provider {
        "evolution" => evolution::stored_party,
        "waha" => waha::stored_party,
        _ => return Vec::new(),
    };
    message.contents().filter_map(read).collect()
}

/// The messages of which a stored one holds a copy, and whether it also has a copy that does not say what it is of.
pub(crate) fn copies_in(workspace: &WorkspaceName, mut message: Message) -> (Vec<MessageId>, bool) {
    let (Some(redact), mut copies) = (redaction_of(&message.scope.provider), Vec::new()) else {
        return Default::default();
    };
    let mut note = |mention: &Mention| {
        copies.extend(mention.message(workspace).filter(|_| mention.is_copy));
        None
    };
    let has_untraceable_copy = message.redact(|scope, content| redact(scope, content, &mut note));
    (copies, has_untraceable_copy)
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
