//! Display order, as bytes that a database can sort.

use albumd_proto::v1 as pb;

/// Sorts by index, then by `sent_at`, absent ones last, then by the provider's id, all-digit ones first and by value.
pub(crate) fn place(message: &pb::Message) -> Vec<u8> {
    fn number(key: &mut Vec<u8>, value: Option<i64>) {
        key.push(value.is_none().into());
        key.extend(value.iter().flat_map(|value| (value ^ i64::MIN).to_be_bytes()));
    }

    let mut key = Vec::new();
    number(&mut key, message.album_index);
    number(&mut key, message.sent_at.map(|time| time.seconds));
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
    key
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
        let places = in_order.map(|(album_index, seconds, id)| {
            let sent_at = seconds.map(|seconds| prost_types::Timestamp { seconds, nanos: 0 });
            place(&pb::Message { album_index, sent_at, provider_message_id: id.into(), ..Default::default() })
        });
        assert!(places.is_sorted_by(|a, b| a < b));
    }
}
