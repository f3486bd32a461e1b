//! The two orders in which messages are listed.

use albumd_platform::{position::Position, time::Time};
use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};

/// A message's or an album's place in a list by time. No two share an arrival, so it is unique.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Encode, Decode)]
pub(crate) struct TimeOrder {
    #[n(0)]
    pub sort_time: Time,
    #[n(1)]
    pub arrival: Position,
}

/// A child's place in its album, as bytes that a database can sort. The default comes before every child.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct DisplayOrder(pub Vec<u8>);

impl DisplayOrder {
    /// Sorts by index, then by `sent_at`, and then by the provider's id.
    ///
    /// An absent index or time comes last. Ids that are all digits come first, in the order of their values.
    pub(crate) fn of(message: &pb::Message) -> Self {
        let mut key = Vec::new();
        push_number(&mut key, message.album_index);
        push_number(&mut key, message.sent_at.map(|time| time.seconds));
        key.extend(message.sent_at.iter().flat_map(|time| time.nanos.to_be_bytes()));

        let id = &message.provider_message_id;
        let is_number = id.bytes().all(|byte| byte.is_ascii_digit());
        key.push((!is_number).into());
        if is_number {
            let digits = id.trim_start_matches('0');
            key.extend((digits.len() as u16).to_be_bytes());
            key.extend(digits.bytes());
            key.extend((id.len() as u16).to_be_bytes());
        } else {
            key.extend(id.bytes());
        }
        Self(key)
    }
}

/// The sign bit is flipped so that negative numbers sort first.
fn push_number(key: &mut Vec<u8>, value: Option<i64>) {
    key.push(value.is_none().into());
    key.extend(value.iter().flat_map(|value| (value ^ i64::MIN).to_be_bytes()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn index_then_time_then_id() {
        let in_order = [
            (Some(-1), None, "z"),
            (Some(0), Some(9), "z"),
            (Some(0), None, "1"),
            (Some(256), Some(1), "1"),
            (None, Some(1), "9"),
            (None, Some(1), "09"),
            (None, Some(1), "10"),
            (None, Some(1), "99999999999999999999999"),
            (None, Some(1), "1a"),
            (None, Some(2), "1"),
            (None, None, "1"),
        ];
        let keys = in_order.map(|(album_index, seconds, id)| {
            let sent_at = seconds.map(|seconds| prost_types::Timestamp { seconds, nanos: 0 });
            let message = pb::Message { album_index, sent_at, provider_message_id: id.into(), ..Default::default() };
            DisplayOrder::of(&message)
        });
        assert!(keys.is_sorted_by(|earlier, later| earlier < later));
    }
}
