//! The limits on all JSON that is parsed whole: that of a webhook, a poll, a replay or an API's answer.

use std::{cell::Cell, fmt};

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::message::Skip;

/// It is twice the limit on a body, because a key can be longer than the inline file that it stands for.
const LONGEST: usize = 8 << 20;

/// The memory that the parsed values may take. The largest batch of real messages takes about 40 MiB.
const MOST_BYTES: usize = 48 << 20;

/// Roughly the memory that any value takes, and what a list or an object takes besides.
const VALUE_BYTES: usize = 48;
const LIST_BYTES: usize = 128;
const OBJECT_BYTES: usize = 640;

/// No value takes more than this for each byte of its text.
const MOST_PER_BYTE: usize = (VALUE_BYTES + OBJECT_BYTES) / "{}".len();

pub(super) fn check_length(body: &[u8]) -> Result<(), Skip> {
    match body.len() <= LONGEST {
        true => Ok(()),
        false => Err(Skip::unreadable(format!("the body is larger than {} MiB without its files", LONGEST >> 20))),
    }
}

/// Fails if parsing would take too much memory, without taking any. What is no JSON is left for the parser to name.
pub(super) fn check_values(text: &str) -> Result<(), Skip> {
    let bytes = Cell::new(0);
    if text.len() * MOST_PER_BYTE > MOST_BYTES {
        let _json_or_not = Weigher(&bytes).deserialize(&mut serde_json::Deserializer::from_str(text));
    }
    if bytes.get() <= MOST_BYTES { Ok(()) } else { Err(Skip::unreadable("the body has too many values")) }
}

/// Adds up what values would take, and stops once that is too much.
#[derive(Clone, Copy)]
struct Weigher<'a>(&'a Cell<usize>);

impl Weigher<'_> {
    fn add<E: Error>(self, bytes: usize) -> Result<(), E> {
        self.0.update(|sum| sum + bytes);
        if self.0.get() <= MOST_BYTES { Ok(()) } else { Err(E::custom("too many values")) }
    }
}

impl<'de> DeserializeSeed<'de> for Weigher<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Weigher<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.add(VALUE_BYTES)
    }

    fn visit_bool<E: Error>(self, _: bool) -> Result<(), E> {
        self.add(VALUE_BYTES)
    }

    fn visit_i64<E: Error>(self, _: i64) -> Result<(), E> {
        self.add(VALUE_BYTES)
    }

    fn visit_u64<E: Error>(self, _: u64) -> Result<(), E> {
        self.add(VALUE_BYTES)
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<(), E> {
        self.add(VALUE_BYTES)
    }

    fn visit_str<E: Error>(self, _: &str) -> Result<(), E> {
        self.add(VALUE_BYTES)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.add(VALUE_BYTES + LIST_BYTES)?;
        while items.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        self.add(VALUE_BYTES + OBJECT_BYTES)?;
        while let Some(name) = members.next_key::<String>()? {
            // serde_json takes the text of a member with such a name for more JSON, which would not be weighed.
            self.add(if name.starts_with("$serde_json::") { MOST_BYTES } else { 0 })?;
            members.next_value_seed(self)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn list_of(item: &str, count: usize) -> String {
        format!("[{}]", vec![item; count].join(","))
    }

    #[test]
    fn small_values_of_every_shape_are_too_many_unless_they_are_a_senders_text() {
        for item in [r#"{"":{"":0}}"#, "[[[]]]", "0", r#""""#, "-1"] {
            let list = list_of(item, (4 << 20) / (item.len() + 1));
            assert!(check_values(&list).is_err() && check_values(&list[..list.len() - 1]).is_err(), "{item}");
            assert_eq!(check_values(&json!({ "text": list }).to_string()), Ok(()));
            assert!(check_values(&json!({ "$serde_json::private::RawValue": list }).to_string()).is_err());
        }
    }

    #[test]
    fn the_largest_batch_of_real_messages_is_within_the_limit() {
        let event = json!({
            "type": "message", "timestamp": 1, "mode": "active", "webhookEventId": "e", "replyToken": "r",
            "source": { "type": "user", "userId": "U" },
            "deliveryContext": { "isRedelivery": false },
            "message": { "type": "image", "id": "1", "quoteToken": "q", "contentProvider": { "type": "line" } },
        });
        assert_eq!(check_values(&list_of(&event.to_string(), crate::message::MOST_ITEMS)), Ok(()));
    }
}
