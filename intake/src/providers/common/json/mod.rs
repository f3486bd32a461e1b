//! Reading payloads as they are really sent: null is absent, and a number may be a string or the reverse.

mod broken;
mod lexer;
mod parse;

pub(crate) use broken::replace_members;
use jiff::Timestamp;
pub(super) use lexer::{Lexer, Part};
pub(crate) use parse::{parse, parse_any};
use serde_json::Value;

use crate::message::{MOST_ITEMS, Skip};

const LONGEST_ID: usize = 1 << 10;
const LONGEST_NAME: usize = 4 << 10;

/// Readers for a member of a payload. Indexing gives null for whatever is missing, so paths need no checks.
pub(crate) trait Lenient {
    fn text(&self) -> Option<String>;
    fn integer(&self) -> Option<i64>;
    fn is_true(&self) -> bool;
    /// RFC 3339 or a near spelling of it. It must have an offset.
    fn time(&self) -> Option<Timestamp>;
    /// A batch. Absent is empty.
    fn items(&self, path: &str) -> Result<&[Value], Skip>;

    fn non_empty_text(&self) -> Option<String> {
        self.text().filter(|text| !text.is_empty())
    }

    /// An id, if there is one. `path` names the member in the error.
    fn id(&self, path: &str) -> Result<Option<String>, Skip> {
        within(self.non_empty_text(), LONGEST_ID, path)
    }

    fn required_id(&self, path: &str) -> Result<String, Skip> {
        self.id(path)?.ok_or_else(|| Skip::unreadable(format!("{path} is missing")))
    }

    /// The name of an event, in lower case. One that was spelt otherwise would be ignored in silence.
    fn keyword(&self, path: &str) -> Result<String, Skip> {
        let name = self.required_id(path)?.trim().to_ascii_lowercase();
        let is_plain = name.is_ascii() && name.ends_with(|last: char| last.is_ascii_alphanumeric());
        let cause = || Skip::unreadable(format!("{path} is not ASCII, or does not end in a letter or a digit"));
        is_plain.then_some(name).ok_or_else(cause)
    }

    /// A person's or a conversation's name.
    fn name(&self, path: &str) -> Result<Option<String>, Skip> {
        within(self.text(), LONGEST_NAME, path)
    }

    /// A number that is too large for seconds is taken for milliseconds.
    fn unix_seconds(&self) -> Option<Timestamp> {
        let number = self.positive()?;
        Timestamp::from_second(number).or_else(|_| Timestamp::from_millisecond(number)).ok()
    }

    /// A number that would be in the first weeks of 1970, and as seconds is in this age, is taken for seconds.
    fn unix_millis(&self) -> Option<Timestamp> {
        match self.positive()? {
            seconds @ 1_000_000_000..10_000_000_000 => Timestamp::from_second(seconds).ok(),
            millis => Timestamp::from_millisecond(millis).ok(),
        }
    }

    /// A count, size or length. Providers write 0 for one that they do not know.
    fn positive<T: TryFrom<i64>>(&self) -> Option<T> {
        self.integer().filter(|number| *number > 0)?.try_into().ok()
    }
}

/// A sender's other name as their aliases, if it is given and is not `sender_id`. No message is held for a bad one.
pub(crate) fn alias(given: &Value, sender_id: Option<&str>) -> Option<Vec<String>> {
    given.id("").ok()?.filter(|alias| Some(&**alias) != sender_id).map(|alias| vec![alias])
}

fn within(text: Option<String>, limit: usize, path: &str) -> Result<Option<String>, Skip> {
    match text {
        Some(text) if text.len() > limit => Err(Skip::unreadable(format!("{path} is longer than {limit} bytes"))),
        text => Ok(text),
    }
}

/// A float holds every integer below this one exactly.
const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

impl Lenient for Value {
    fn text(&self) -> Option<String> {
        match self {
            Self::String(text) => Some(text.clone()),
            Self::Number(number) if number.is_f64() => self.integer().map(|number| number.to_string()),
            Self::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }

    fn integer(&self) -> Option<i64> {
        let whole = |number: f64| (number.fract() == 0.0 && number.abs() < EXACT).then_some(number as i64);
        match self {
            Self::Number(number) => number.as_i64().or_else(|| whole(number.as_f64()?)),
            // JavaScript's protobuf library writes a 64-bit number as its two halves.
            Self::Object(halves) => {
                let half = |name| halves.get(name)?.as_i64();
                Some(half("high")?.checked_mul(1 << 32)? | i64::from(half("low")? as u32))
            }
            Self::String(text) => text.trim().parse().ok().or_else(|| whole(text.trim().parse().ok()?)),
            _ => None,
        }
    }

    fn is_true(&self) -> bool {
        *self == true || *self == "true"
    }

    fn time(&self) -> Option<Timestamp> {
        // Some languages write their zero time where they have none.
        self.as_str()?.trim().parse().ok().filter(|time| *time > Timestamp::UNIX_EPOCH)
    }

    fn items(&self, path: &str) -> Result<&[Value], Skip> {
        match self {
            Self::Null => Ok(&[]),
            Self::Array(items) if items.len() <= MOST_ITEMS => Ok(items),
            Self::Array(_) => Err(Skip::unreadable(format!("{path} has more than {MOST_ITEMS} items"))),
            _ => Err(Skip::unreadable(format!("{path} is not a list"))),
        }
    }
}

/// Removes members from the object at a JSON pointer, if there is one.
pub(crate) fn remove(value: &mut Value, pointer: &str, keys: &[&str]) {
    // `Value::pointer_mut` would allocate for each name, to undo escapes that these pointers do not have.
    let found = pointer.split('/').skip(1).try_fold(value, |value, name| value.get_mut(name));
    if let Some(Value::Object(object)) = found {
        for key in keys {
            object.remove(*key);
        }
    }
}

/// Removes the members with these names, at any depth.
pub(crate) fn remove_everywhere(value: &mut Value, names: &[&str]) {
    match value {
        Value::Object(members) => {
            members.retain(|name, _| !names.contains(&name.as_str()));
            members.values_mut().for_each(|member| remove_everywhere(member, names));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| remove_everywhere(item, names)),
        _ => {}
    }
}

/// A copy with nothing but the texts, numbers and booleans at these pointers.
pub(crate) fn only(value: &Value, pointers: &[&str]) -> Value {
    let mut copy = Value::Null;
    for pointer in pointers {
        if let Some(found) =
            value.pointer(pointer).filter(|found| found.is_string() || found.is_number() || found.is_boolean())
        {
            *pointer.split('/').skip(1).fold(&mut copy, |holder, name| &mut holder[name]) = found.clone();
        }
    }
    copy
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn numbers_and_strings_stand_in_for_each_other_only_when_exact() {
        for three in [json!(3), json!("3"), json!(3.0), json!(" 3.0 "), json!({ "low": 3, "high": 0 })] {
            assert_eq!(three.integer(), Some(3));
        }
        for unusable in [json!(3.5), json!("three"), json!(1e30), json!(null), json!([3])] {
            assert_eq!(unusable.integer(), None);
        }
        assert_eq!(json!(13_900_000_000_000_001_u64).text().unwrap(), "13900000000000001");
        assert_eq!(json!(1.39e30).text(), None);
    }

    #[test]
    fn a_time_in_the_other_unit_is_the_same_time() {
        for number in [json!(1_790_000_000), json!("1790000000000")] {
            assert_eq!([number.unix_seconds(), number.unix_millis()], [json!("2026-09-21T14:13:20Z").time(); 2]);
        }
    }

    #[test]
    fn a_mistyped_keyword_is_not_taken_for_an_unknown_event() {
        assert_eq!(json!(" Message.Any ").keyword("event").unwrap(), "message.any");
        for mistyped in ["message.", "\u{ff4d}essage"] {
            assert!(matches!(json!(mistyped).keyword("event"), Err(Skip::Unreadable(_))), "{mistyped}");
        }
    }

    #[test]
    fn every_spelling_of_an_offset_gives_the_same_time() {
        let spellings = ["2026-12-01t10:00:00z", "2026-12-01 10:00:00.000+00:00", "2026-12-01T17:00:00+0700"];
        for spelling in spellings {
            assert_eq!(json!(spelling).time(), json!("2026-12-01T10:00:00Z").time(), "{spelling}");
        }
        assert_eq!(json!("2026-12-01T10:00:00").time(), None);
    }
}
