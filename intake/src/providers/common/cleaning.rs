//! Removing secrets from a body before it is stored.

use std::sync::OnceLock;

use regex::bytes::Regex;
use serde_json::Value;

use super::json;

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
        match json::parse(body) {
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
    fn a_broken_body_loses_its_secrets_and_keeps_the_rest() {
        let body =
            br#"{"key" : "a\"b", "text": "\"key\": \"kept\"", "key": {"0": 1, "inner": {"1": 2}}, "key": "cut of"#;
        let expected = r#"{"removed":null, "text": "\"key\": \"kept\"", "removed":null, "removed":null"#;
        assert_eq!(String::from_utf8(Cleaner::removing(&[&["key"]]).clean(body, |_| {})).unwrap(), expected);
    }
}
