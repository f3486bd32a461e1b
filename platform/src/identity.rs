//! Ids. Each is a hash of what it names, so both services derive the same one and it survives a restore.
//!
//! An id begins with four bytes of its conversation's key. That keeps the rows of one album on one index page, and
//! lets a conversation be found by a range scan. Where one person can appear under two conversation ids,
//! their messages and albums take the key of the account instead, unless another person has used the provider's id first.
//! The derivations are part of the stored format: never change one.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    db::Value,
    names::{SourceName, WorkspaceName},
};

/// One conversation of one account. A provider's ids are unique only inside a scope.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Encode, Decode)]
#[cbor(map)]
pub struct Scope {
    /// Such as `whatsapp` or `telegram-bot`.
    #[n(0)]
    pub provider: String,
    /// The provider's id of the receiving account.
    #[n(1)]
    pub account: String,
    /// The provider's id of the chat.
    #[n(2)]
    pub conversation: String,
}

impl Scope {
    /// The key of this conversation in a workspace.
    pub fn key(&self, workspace: &WorkspaceName) -> ConversationKey {
        self.key_with(workspace, &self.conversation)
    }

    /// The key from which ids derive for what a provider names in the whole account, whatever its conversation.
    pub fn account_key(&self, workspace: &WorkspaceName) -> ConversationKey {
        self.key_with(workspace, "")
    }

    fn key_with(&self, workspace: &WorkspaceName, conversation: &str) -> ConversationKey {
        let parts = ["conversation", &**workspace, &self.provider, &self.account, conversation];
        ConversationKey(digest(&parts.map(str::as_bytes)))
    }

    /// Whether `other` is inside this scope, taken as a filter whose empty fields match everything.
    pub fn contains(&self, other: &Self) -> bool {
        let pairs = [
            (&self.provider, &other.provider),
            (&self.account, &other.account),
            (&self.conversation, &other.conversation),
        ];
        pairs.iter().all(|(filter, value)| filter.is_empty() || filter == value)
    }

    /// Whether these two chats of an account are certainly with different people.
    pub fn is_with_someone_other_than(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.conversation, &other.conversation);
        !ours.is_empty() && !theirs.is_empty() && ours != theirs && kind_of_address(ours) == kind_of_address(theirs)
    }
}

/// What kind of id a provider has given a person, such as a phone number or a LID. A person has one of each kind.
pub fn kind_of_address(address: &str) -> &str {
    match address.rsplit_once('@') {
        Some((_, host)) => host,
        None if number_in(address).is_some() => "number",
        None => "user id",
    }
}

/// The digits of an address that is a phone number, in any provider's spelling.
pub fn number_in(address: &str) -> Option<&str> {
    let number = address.strip_suffix("@s.whatsapp.net").or(address.strip_suffix("@c.us")).unwrap_or(address);
    let digits = number.trim_start_matches("whatsapp:").trim_start_matches('+');
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

impl From<pb::Scope> for Scope {
    fn from(scope: pb::Scope) -> Self {
        Self { provider: scope.provider, account: scope.account_id, conversation: scope.conversation_id }
    }
}

impl From<Scope> for pb::Scope {
    fn from(scope: Scope) -> Self {
        Self { provider: scope.provider, account_id: scope.account, conversation_id: scope.conversation }
    }
}

/// The first `N` bytes of the SHA-256 of `parts`. Each part's length is hashed too, so joined parts cannot collide.
pub fn digest<const N: usize>(parts: &[&[u8]]) -> [u8; N] {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_be_bytes());
        hash.update(part);
    }
    let hash = hash.finalize();
    std::array::from_fn(|at| hash[at])
}

/// A short stand-in for a sender's text in an indexed column. Two texts may share one: compare the texts as well.
pub fn text_key(text: &str) -> i64 {
    i64::from_be_bytes(digest(&[text.as_bytes()]))
}

const PREFIX: usize = 4;

/// An id for the thing of `kind` that is called `name` inside `parent`, with `parent`'s prefix.
fn derive(kind: &str, parent: &[u8; 16], name: &[u8]) -> [u8; 16] {
    let mut id = digest(&[kind.as_bytes(), parent, name]);
    id[..PREFIX].copy_from_slice(&parent[..PREFIX]);
    id
}

/// Text or bytes that are not an id of the kind wanted.
#[derive(Debug, thiserror::Error)]
#[error("not an id that albumd gave out")]
pub struct MalformedId;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident[$length:literal];)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Encode, Decode)]
        #[cbor(transparent)]
        pub struct $name(#[serde(with = "as_bytes")] #[cbor(with = "minicbor::bytes")] pub [u8; $length]);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut text = [0; 2 * $length];
                hex::encode_to_slice(self.0, &mut text).map_err(|_| fmt::Error)?;
                f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl FromStr for $name {
            type Err = MalformedId;

            fn from_str(text: &str) -> Result<Self, MalformedId> {
                let mut bytes = [0; $length];
                hex::decode_to_slice(text.trim(), &mut bytes).map_err(|_| MalformedId)?;
                Ok(Self(bytes))
            }
        }

        impl TryFrom<&[u8]> for $name {
            type Error = MalformedId;

            fn try_from(bytes: &[u8]) -> Result<Self, MalformedId> {
                bytes.try_into().map(Self).map_err(|_| MalformedId)
            }
        }

        impl crate::db::Param for $name {
            const NULL: Value = Value::Bytes(None);

            fn into_value(self) -> Value {
                Value::Bytes(Some(self.0.to_vec()))
            }
        }

        crate::db::decode_via!([] $name, [u8], |bytes: &'r [u8]| Self::try_from(bytes)?);
    )*};
}

ids! {
    /// Names a [`Scope`] in a workspace.
    ConversationKey[16];
    /// Names one thread of a conversation, or all that is in none of its threads.
    ThreadKey[16];
    /// `Message.id`.
    MessageId[16];
    /// `Album.id`.
    AlbumId[16];
    /// `Attachment.id`: its message's id, and eight bytes that say which file.
    AttachmentId[24];
    /// `Decision.id`.
    DecisionId[16];
    /// `Review.id`.
    ReviewId[16];
    /// Names someone who has, or may come to have, several addresses in one account.
    PersonId[16];
    /// Names one body that one source received: the id of the first message in it, and eight bytes of its hash.
    DeliveryId[24];
}

impl ConversationKey {
    /// The id of the message that the provider calls `provider_id` here.
    pub fn message(self, provider_id: &str) -> MessageId {
        MessageId(derive("message", &self.0, provider_id.as_bytes()))
    }

    /// The id of the album that the provider calls `provider_id` here.
    pub fn album(self, provider_id: &str) -> AlbumId {
        AlbumId(derive("album", &self.0, provider_id.as_bytes()))
    }

    /// The key of the thread with this `Message.thread_id`. For an empty one it has the conversation's own bytes.
    pub fn thread(self, thread_id: &str) -> ThreadKey {
        ThreadKey(if thread_id.is_empty() { self.0 } else { derive("thread", &self.0, thread_id.as_bytes()) })
    }

    /// A range that holds every message of this conversation, and rarely another's too.
    pub fn messages(self) -> RangeInclusive<MessageId> {
        let bound = |fill| MessageId(std::array::from_fn(|at| if at < PREFIX { self.0[at] } else { fill }));
        bound(0x00)..=bound(0xff)
    }
}

impl MessageId {
    /// The id of the file at `position`. `version` tells it from a file that it replaced.
    pub fn attachment(self, position: usize, version: &str) -> AttachmentId {
        AttachmentId(self.followed_by(digest(&[&(position as u64).to_be_bytes(), version.as_bytes()])))
    }

    /// The id of a delivery whose first message this is.
    pub fn delivery(self, source: &SourceName, body_hash: &[u8]) -> DeliveryId {
        DeliveryId(self.followed_by(digest(&[source.as_bytes(), body_hash])))
    }

    /// The range of every delivery whose first message this is.
    pub fn deliveries(self) -> RangeInclusive<DeliveryId> {
        DeliveryId(self.followed_by([0x00; 8]))..=DeliveryId(self.followed_by([0xff; 8]))
    }

    fn followed_by(self, rest: [u8; 8]) -> [u8; 24] {
        std::array::from_fn(|at| if at < 16 { self.0[at] } else { rest[at - 16] })
    }

    /// The id of the decision whose earliest live message this is. No message is in two, so it is unique.
    pub fn decision(self) -> DecisionId {
        DecisionId(derive("decision", &self.0, &[]))
    }
}

impl AttachmentId {
    /// The message that it belongs to.
    pub fn message(self) -> MessageId {
        MessageId(std::array::from_fn(|at| self.0[at]))
    }
}

impl DeliveryId {
    /// Its first message, if it has any.
    pub fn first_message(self) -> MessageId {
        MessageId(std::array::from_fn(|at| self.0[at]))
    }
}

impl ReviewId {
    /// The id of the review that `occasion` opens for the album or decision `subject`.
    pub fn new(subject: &[u8; 16], occasion: &str) -> Self {
        Self(derive("review", subject, occasion.as_bytes()))
    }
}

/// Writes an id as one string of bytes, where serde would write a list of numbers.
mod as_bytes {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytes)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>, const N: usize>(from: D) -> Result<[u8; N], D::Error> {
        <&[u8]>::deserialize(from)?.try_into().map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scope(account: &str, conversation: &str) -> Scope {
        Scope { provider: "whatsapp".into(), account: account.into(), conversation: conversation.into() }
    }

    #[test]
    fn joined_parts_workspaces_and_kinds_do_not_collide() {
        let key = scope("ab", "c").key(&"acme".into());
        assert_ne!(key, scope("a", "bc").key(&"acme".into()));
        assert_ne!(key, scope("ab", "c").key(&"other".into()));
        assert_ne!(key.message("1").0, key.album("1").0);
    }

    #[test]
    fn an_id_leads_back_to_its_parents() {
        let key = scope("a", "c").key(&"acme".into());
        let message = key.message("1");
        assert!(key.messages().contains(&message));
        assert_eq!(message.attachment(3, "v2").message(), message);
        assert_eq!(format!(" {message}\n").to_uppercase().parse::<MessageId>().unwrap(), message);
    }
}
