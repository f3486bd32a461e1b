//! Removing secrets from a body before it is stored.

use std::sync::OnceLock;

use regex::bytes::Regex;
use serde_json::Value;

use super::{inline::closing_quote, json};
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
    let (mut bytes, mut rest) = (0, body);
    while let [first, after @ ..] = rest {
        rest = after;
        match first {
            b'"' => rest = closing_quote(after).map_or(&[], |end| &after[end + 1..]),
            b',' | b'[' => bytes += VALUE_BYTES,
            b'{' => bytes += OBJECT_BYTES,
            _ => {}
        }
    }
    if bytes > MOST_PARSED_BYTES { Err(Skip::unreadable("the body has too many values")) } else { json::parse(body) }
}

/// Cleans the bodies of one provider.
pub(crate) struct Cleaner {
    /// The members that a body loses if it cannot be parsed.
    names: &'static [&'static [&'static str]],
    pattern: OnceLock<Regex>,
}

impl Cleaner {
    pub(crate) const fn removing(names: &'static [&'static [&'static str]]) -> Self {
        Self { names, pattern: OnceLock::new() }
    }

    /// The body once `clean` has changed its payload, or else without the named members.
    pub(crate) fn clean(&self, body: &[u8], clean: impl FnOnce(&mut Value)) -> Vec<u8> {
        match parse_bounded(body) {
            Ok(mut payload) => {
                clean(&mut payload);
                payload.to_string().into()
            }
            Err(_) => self.pattern.get_or_init(|| self.member()).replace_all(body, &br#""removed":null"#[..]).into(),
        }
    }

    /// A value may be cut off by the end of the body.
    fn member(&self) -> Regex {
        let value = r#""(?:[^"\\]|\\.)*"?|\{(?:[^{}]|\{[^{}]*\})*\}?|\[[^\[\]]*\]?"#;
        let member = format!(r#"(?s-u)"(?:{})"\s*:\s*(?:{value})"#, self.names.concat().join("|"));
        Regex::new(&member).expect("the names are plain words")
    }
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
        assert_eq!(String::from_utf8(Cleaner::removing(&[&["key"]]).clean(body, |_| {})).unwrap(), expected);
    }
}
