//! What `messages.record` holds, compressed. Its tags are on disk, so never change or reuse one.
//!
//! Ids are hashes, which do not compress. So a record leaves out those that follow from the rest of it.

use std::collections::BTreeMap;

use albumd_platform::{identity::Scope, names::WorkspaceName, position::Position, time::Time};
use albumd_proto::v1 as pb;

use crate::rules::messages::{Derivation, Message, Receipt};

#[derive(prost::Message)]
pub(crate) struct MessageRecord {
    #[prost(message, optional, tag = "1")]
    content: Option<pb::Message>,
    #[prost(string, tag = "2")]
    provider_album_id: String,
    #[prost(int64, tag = "3")]
    arrival: i64,
    #[prost(message, optional, tag = "4")]
    receipt: Option<ReceiptRecord>,
    #[prost(bool, tag = "5")]
    forwarded: bool,
    #[prost(btree_map = "string, string", tag = "6")]
    objects: BTreeMap<String, String>,
    #[prost(bool, tag = "7")]
    is_notice: bool,
    #[prost(bool, tag = "8")]
    is_known_by_account: bool,
    #[prost(bool, tag = "9")]
    is_stand_in: bool,
    #[prost(bool, tag = "10")]
    is_hidden_from_search: bool,
    #[prost(bool, tag = "11")]
    may_be_automatic: bool,
    #[prost(bool, tag = "20")]
    is_known_by_token: bool,
}

#[derive(prost::Message)]
struct ReceiptRecord {
    #[prost(int64, tag = "1")]
    time: i64,
    #[prost(int64, tag = "2")]
    arrival: i64,
}

/// Stands for an id that has been left out. The id of an attachment begins with that of its message.
const DERIVED: &str = "=";

/// How many hex digits an id has in common with the key from which it derives.
const KEY_DIGITS: usize = 8;

impl MessageRecord {
    /// The message's ids must be those that follow from its scope and from the provider's ids.
    pub(super) fn of(message: &Message, derivation: Derivation) -> Self {
        let Message {
            content,
            provider_album_id,
            arrival,
            receipt,
            forwarded,
            is_notice,
            is_stand_in,
            is_hidden_from_search,
            may_be_automatic,
            objects,
        } = message;
        let mut content = content.clone();
        let id = std::mem::replace(&mut content.id, DERIVED.into());
        // An id begins as its key does, so this keeps the rare album id that derives from another key.
        if !content.album_id.is_empty() && content.album_id.get(..KEY_DIGITS) == id.get(..KEY_DIGITS) {
            content.album_id.replace_range(.., DERIVED);
        }
        for attachment in content.attachments.iter_mut().filter(|attachment| attachment.id.starts_with(&id)) {
            attachment.id.replace_range(..id.len(), DERIVED);
        }
        Self {
            content: Some(content),
            provider_album_id: provider_album_id.clone(),
            arrival: arrival.0,
            receipt: receipt.map(|receipt| ReceiptRecord { time: receipt.time.0, arrival: receipt.arrival.0 }),
            forwarded: *forwarded,
            is_notice: *is_notice,
            is_stand_in: *is_stand_in,
            is_hidden_from_search: *is_hidden_from_search,
            may_be_automatic: *may_be_automatic,
            is_known_by_account: derivation != Derivation::Conversation,
            is_known_by_token: derivation == Derivation::Token,
            objects: objects.iter().map(|(id, name)| (id.to_string(), name.to_string())).collect(),
        }
    }

    /// It reads a record of format 1 too, which differs only in that it leaves nothing out.
    pub(crate) fn into_message(self, workspace: &WorkspaceName) -> Message {
        let mut content = self.content.unwrap_or_default();
        let scope = Scope::from(content.scope.clone().unwrap_or_default());
        let derivation = match (self.is_known_by_account, self.is_known_by_token) {
            (false, _) => Derivation::Conversation,
            (true, false) => Derivation::Account,
            (true, true) => Derivation::Token,
        };
        let ids = derivation.key(workspace, &scope);
        if content.id == DERIVED {
            content.id = derivation.message(ids, &content.provider_message_id).to_string();
        }
        if content.album_id == DERIVED {
            content.album_id = ids.album(&self.provider_album_id).to_string();
        }
        for attachment in content.attachments.iter_mut().filter(|attachment| attachment.id.starts_with(DERIVED)) {
            attachment.id.replace_range(..DERIVED.len(), &content.id);
        }
        // Formats 1 and 2 stored no author.
        if content.origin() == pb::Origin::Inbound {
            content.set_author(pb::Author::Customer);
        }
        let receipt = |receipt: ReceiptRecord| Receipt { time: Time(receipt.time), arrival: Position(receipt.arrival) };
        Message {
            content,
            provider_album_id: self.provider_album_id,
            arrival: Position(self.arrival),
            receipt: self.receipt.map(receipt),
            forwarded: self.forwarded,
            is_notice: self.is_notice,
            is_stand_in: self.is_stand_in,
            is_hidden_from_search: self.is_hidden_from_search,
            may_be_automatic: self.may_be_automatic,
            objects: self.objects.into_iter().filter_map(|(id, name)| Some((id.parse().ok()?, name.into()))).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use albumd_platform::identity::AttachmentId;
    use prost::Message as _;

    use super::*;

    fn message(content: pb::Message) -> Message {
        Message {
            content,
            provider_album_id: "a".into(),
            arrival: Position(7),
            receipt: Some(Receipt { time: Time(8), arrival: Position(9) }),
            forwarded: true,
            is_notice: false,
            is_stand_in: false,
            is_hidden_from_search: false,
            may_be_automatic: false,
            objects: [(AttachmentId([0xab; 24]), "o".into())].into(),
        }
    }

    #[test]
    fn a_record_of_the_released_format_is_read_as_it_was() {
        let fields: [&[u8]; 8] = [
            b"\x0a\x03\x0a\x01m",
            b"\x12\x01a",
            b"\x18\x07",
            b"\x22\x04\x08\x08\x10\x09",
            b"\x28\x01",
            b"\x32\x35\x0a\x30",
            &b"ab".repeat(24),
            b"\x12\x01o",
        ];
        let read = MessageRecord::decode(&fields.concat()[..]).unwrap().into_message(&"acme".into());
        assert_eq!(read, message(pb::Message { id: "m".into(), ..Default::default() }));
    }

    #[test]
    fn the_ids_that_a_record_leaves_out_come_back() {
        let conversation = Scope::default().key(&"acme".into());
        let id = conversation.message("m");
        for album_id in [String::new(), conversation.album("a").to_string()] {
            let message = message(pb::Message {
                id: id.to_string(),
                provider_message_id: "m".into(),
                album_id,
                attachments: vec![pb::Attachment { id: id.attachment(0, "").to_string(), ..Default::default() }],
                ..Default::default()
            });
            let record = MessageRecord::of(&message, Derivation::Conversation);
            assert!(!format!("{record:?}").contains(&id.to_string()[..8]));
            assert_eq!(record.into_message(&"acme".into()), message);
        }
    }
}
