//! Removing secrets from a body before it is stored.

use regex::bytes::Regex;
use serde_json::Value;

use super::json;
use crate::message::Skip;

/// The most bytes that are parsed at once.
pub(crate) const LARGEST_PARSED: usize = 4 << 20;

/// Roughly the memory that one parsed value and one parsed object take, and the most that all of a body's may.
const VALUE_BYTES: usize = 100;
const OBJECT_BYTES: usize = 640;
const MOST_PARSED_BYTES: usize = 24 << 20;

/// Parses a body, unless that would take too much memory. Small objects take a hundred times as much as their text.
pub(crate) fn parse_bounded(body: &[u8]) -> Result<Value, Skip> {
    if body.len() > LARGEST_PARSED {
        return Err(Skip::unreadable("the body is larger than 4 MiB without its files"));
    }
    let (mut bytes, mut is_in_text, mut is_escaped) = (0, false, false);
    for byte in body {
        match byte {
            b'"' if !is_escaped => is_in_text = !is_in_text,
            b',' | b'[' if !is_in_text => bytes += VALUE_BYTES,
            b'{' if !is_in_text => bytes += OBJECT_BYTES,
            _ => {}
        }
        is_escaped = *byte == b'\\' && !is_escaped;
    }
    if bytes > MOST_PARSED_BYTES { Err(Skip::unreadable("the body has too many values")) } else { json::parse(body) }
}

/// The body once `clean` has changed its payload. One that cannot be parsed loses the members called `names` instead.
pub(crate) fn cleaned(body: &[u8], names: &[&[&str]], clean: impl FnOnce(&mut Value)) -> Vec<u8> {
    match parse_bounded(body) {
        Ok(mut payload) => {
            clean(&mut payload);
            payload.to_string().into()
        }
        Err(_) => without_members(body, &names.concat()),
    }
}

/// A value may be cut off by the end of the body.
fn without_members(body: &[u8], names: &[&str]) -> Vec<u8> {
    let value = r#""(?:[^"\\]|\\.)*"?|\{(?:[^{}]|\{[^{}]*\})*\}?|\[[^\[\]]*\]?"#;
    let member = format!(r#"(?s-u)"(?:{})"\s*:\s*(?:{value})"#, names.join("|"));
    Regex::new(&member).expect("the names are plain words").replace_all(body, &br#""removed":null"#[..]).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_objects_are_not_parsed_unless_they_are_only_a_senders_text() {
        let objects = r#"{"0":1},"#.repeat(40_000);
        assert!(parse_bounded(format!(r#"{{"list": [{objects} 0]}}"#).as_bytes()).is_err());
        assert!(parse_bounded(serde_json::json!({ "text": objects }).to_string().as_bytes()).is_ok());
    }

    #[test]
    fn a_broken_body_loses_its_secrets_and_keeps_the_rest() {
        let body =
            br#"{"key" : "a\"b", "text": "\"key\": \"kept\"", "key": {"0": 1, "inner": {"1": 2}}, "key": "cut of"#;
        let expected = r#"{"removed":null, "text": "\"key\": \"kept\"", "removed":null, "removed":null"#;
        assert_eq!(String::from_utf8(cleaned(body, &[&["key"]], |_| {})).unwrap(), expected);
    }
}
