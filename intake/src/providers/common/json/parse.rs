//! Parsing a whole JSON text, be it a webhook, a poll, a replay or an API's answer, and the limits on it.
//!
//! One more limit is serde_json's own: values nest at most 127 deep.

use std::{cell::Cell, fmt};

use bufjson::lexical::Token;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use serde_with::{Bytes, DeserializeAs};

use super::Lexer;
use crate::message::Skip;

/// It is twice the limit on a body, because a key can be longer than the inline file that it stands for.
const LONGEST: usize = 8 << 20;

/// The memory that the parsed values may take. The largest batch of real messages takes about 40 MiB.
const MOST_BYTES: usize = 48 << 20;

/// Roughly the memory that any value takes, and what a list or an object takes besides.
const VALUE_BYTES: usize = 48;
const LIST_BYTES: usize = 128;
const OBJECT_BYTES: usize = 640;

/// Parses a body that should be a JSON object.
pub(crate) fn parse(body: &[u8]) -> Result<Value, Skip> {
    Some(parse_any(body)?).filter(Value::is_object).ok_or_else(|| Skip::unreadable("the body is not a JSON object"))
}

/// Parses a body that should be JSON. It is UTF-8 unless a byte order mark says otherwise.
pub(crate) fn parse_any(body: &[u8]) -> Result<Value, Skip> {
    if body.len() > LONGEST {
        return Err(Skip::unreadable(format!("the body is larger than {} MiB without its files", LONGEST >> 20)));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(body);
    if malformed {
        return Err(Skip::unreadable("the body is not UTF-8"));
    }
    let parsed = build(&text).or_else(|error| match error.is_syntax() {
        true => build(&without_half_pairs(&text).ok_or(error)?),
        false => Err(error),
    });
    parsed.map_err(|error| match error.is_data() {
        true => Skip::unreadable("the body has too many values"),
        false => Skip::unreadable(format!("the body is not JSON: {error}")),
    })
}

fn build(text: &str) -> serde_json::Result<Value> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let value = Builder { bytes_left: &Cell::new(MOST_BYTES) }.deserialize(&mut parser)?;
    parser.end().map(|()| value)
}

/// The text with U+FFFD for each half of a surrogate pair, with which a caption that was cut can end, if it has any.
fn without_half_pairs(text: &str) -> Option<String> {
    let (mut mended, mut copied) = (String::new(), 0);
    for part in Lexer::over(text.as_bytes()).filter(|part| part.token == Token::Str) {
        // serde_json accepts a half only in a string that is read as bytes, and gives three that begin with 0xED.
        let mut string = serde_json::Deserializer::from_slice(&text.as_bytes()[part.range.clone()]);
        let bytes: Vec<u8> = Bytes::deserialize_as(&mut string).unwrap_or_default();
        if str::from_utf8(&bytes).is_err() {
            let chunks = bytes.utf8_chunks();
            let pieces =
                chunks.flat_map(|chunk| [chunk.valid(), if chunk.invalid() == [0xED] { "\u{fffd}" } else { "" }]);
            mended.extend([&text[copied..part.range.start], &Value::from(String::from_iter(pieces)).to_string()]);
            copied = part.range.end;
        }
    }
    (copied > 0).then(|| mended + &text[copied..])
}

/// Builds values, and fails as soon as they take too much memory.
#[derive(Clone, Copy)]
struct Builder<'a> {
    bytes_left: &'a Cell<usize>,
}

impl Builder<'_> {
    fn charge<E: Error>(self, bytes: usize) -> Result<(), E> {
        self.bytes_left.set(self.bytes_left.get().checked_sub(bytes).ok_or_else(|| E::custom("too many values"))?);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.charge(VALUE_BYTES)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        self.charge(LIST_BYTES)?;
        std::iter::from_fn(|| items.next_element_seed(self).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Value, A::Error> {
        self.charge(OBJECT_BYTES)?;
        let mut object = Map::new();
        while let Some(name) = members.next_key()? {
            object.insert(name, members.next_value_seed(self)?);
        }
        Ok(object.into())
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
    fn half_a_surrogate_pair_becomes_the_replacement_character() {
        let cases = [
            (r"cut \ud83d", "cut \u{fffd}"),
            (r"\ude00\ud83d\ud83d\ude00", "\u{fffd}\u{fffd}😀"),
            (r#"퀀\uD83D\"\ud83d\u0041"#, "퀀\u{fffd}\"\u{fffd}A"),
            (r"\\ud83d", r"\ud83d"),
        ];
        for (written, read) in cases {
            let body = format!(r#"{{"t": "{written}", "{written}": 1}}"#);
            assert_eq!(parse(body.as_bytes()), Ok(json!({ "t": read, read: 1 })));
        }
    }

    #[test]
    fn a_byte_order_mark_is_not_part_of_the_body() {
        assert_eq!(parse(b"\xef\xbb\xbf{\"a\": 1}\r\n").unwrap(), json!({"a": 1}));
    }

    #[test]
    fn small_values_of_every_shape_are_too_many_unless_they_are_a_senders_text() {
        for item in [r#"{"":{"":0}}"#, "[[[]]]", "0", r#""""#, "-1"] {
            let list = list_of(item, (4 << 20) / (item.len() + 1));
            assert_eq!(parse_any(list.as_bytes()), Err(Skip::unreadable("the body has too many values")), "{item}");
            // serde_json's own builder would take the text of this member for more JSON.
            let text = json!({ "$serde_json::private::RawValue": list });
            assert!(parse(text.to_string().as_bytes()) == Ok(text));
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
        assert!(parse_any(list_of(&event.to_string(), crate::message::MOST_ITEMS).as_bytes()).is_ok());
    }
}
