//! The format of `messages.record`. Its tags are on disk, so never change or reuse one.

use std::collections::BTreeMap;

use albumd_platform::{position::Position, time::Time};
use albumd_proto::v1 as pb;
use prost::Message as _;

use crate::rules::messages::{Message, Receipt};

#[derive(prost::Message)]
pub(super) struct MessageRecord {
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
}

#[derive(prost::Message)]
struct ReceiptRecord {
    #[prost(int64, tag = "1")]
    time: i64,
    #[prost(int64, tag = "2")]
    arrival: i64,
}

/// The byte that introduces the field `content`: its tag, and the wire type of a value with a length.
const CONTENT_KEY: u8 = (1 << 3) | 2;

impl MessageRecord {
    /// The bytes of a message's record.
    ///
    /// A record owns its content, which may be megabytes. To avoid a copy, that field is written from the reference,
    /// and the other fields follow it.
    pub(super) fn bytes_of(message: &Message) -> Vec<u8> {
        let Message { content, provider_album_id, arrival, receipt, forwarded, objects } = message;
        let other_fields = Self {
            content: None,
            provider_album_id: provider_album_id.clone(),
            arrival: arrival.0,
            receipt: receipt.map(|receipt| ReceiptRecord { time: receipt.time.0, arrival: receipt.arrival.0 }),
            forwarded: *forwarded,
            objects: objects.iter().map(|(id, name)| (id.to_string(), name.to_string())).collect(),
        };
        let content_length = content.encoded_len();
        let length = 1 + prost::length_delimiter_len(content_length) + content_length + other_fields.encoded_len();
        let mut bytes = Vec::with_capacity(length);
        bytes.push(CONTENT_KEY);
        content.encode_length_delimited(&mut bytes).expect("a Vec grows as needed");
        other_fields.encode(&mut bytes).expect("a Vec grows as needed");
        bytes
    }
}

impl From<MessageRecord> for Message {
    fn from(record: MessageRecord) -> Self {
        let receipt = |receipt: ReceiptRecord| Receipt { time: Time(receipt.time), arrival: Position(receipt.arrival) };
        Self {
            content: record.content.unwrap_or_default(),
            provider_album_id: record.provider_album_id,
            arrival: Position(record.arrival),
            receipt: record.receipt.map(receipt),
            forwarded: record.forwarded,
            objects: record
                .objects
                .into_iter()
                .filter_map(|(id, name)| Some((id.parse().ok()?, name.into())))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use albumd_platform::identity::AttachmentId;

    use super::*;

    #[test]
    fn a_record_keeps_the_bytes_of_the_released_format() {
        let attachment = AttachmentId([0xab; 24]);
        let message = Message {
            content: pb::Message { id: "m".into(), ..Default::default() },
            provider_album_id: "a".into(),
            arrival: Position(7),
            receipt: Some(Receipt { time: Time(8), arrival: Position(9) }),
            forwarded: true,
            objects: [(attachment, "o".into())].into(),
        };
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
        let released = fields.concat();
        assert_eq!(MessageRecord::bytes_of(&message), released);
        assert_eq!(Message::from(MessageRecord::decode(&released[..]).unwrap()), message);
    }
}
