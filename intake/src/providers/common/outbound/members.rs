//! The members that a worker adds to a provider's call through `provider_json`.

use serde_json::{Map, Value};

/// Refuses a member that a provider could take for one of the `reserved`, in which a dot leads into an object.
///
/// Servers differ in how they match names: some ignore case or underscores, and some read `a[b]` as a member of `a`.
pub(super) fn check(members: &Map<String, Value>, reserved: &[&str]) -> Result<(), String> {
    let plain = |name: &str| name.replace('_', "").to_ascii_lowercase();
    for (name, value) in members {
        if !(1..=64).contains(&name.len()) || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Err("a member's name is 1 to 64 of A-Z, a-z, 0-9 and _".into());
        }
        let inside = Vec::from_iter(reserved.iter().filter_map(|path| path.strip_prefix(name)?.strip_prefix('.')));
        match value {
            Value::Object(members) if !inside.is_empty() => check(members, &inside)?,
            _ if reserved.iter().filter_map(|path| path.split('.').next()).any(|it| plain(it) == plain(name)) => {
                return Err(format!("it may not have {name}, since albumd says who gets the reply and what it holds"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Adds members to an object, at any depth. What the object has stays as it is.
pub(crate) fn merge(call: &mut Value, members: Map<String, Value>) {
    for (name, value) in members {
        match (&mut call[name], value) {
            (own @ Value::Null, value) => *own = value,
            (own @ Value::Object(_), Value::Object(members)) => merge(own, members),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn no_spelling_of_a_reserved_member_passes() {
        let passes = |members: Value| check(members.as_object().unwrap(), &["chat_id", "message.text"]).is_ok();
        for name in ["chat_id", "CHAT_ID", "chatId", "chat_id ", "chat_id[0]", "message.text", "meſſage", ""] {
            assert!(!passes(json!({ name: 1 })), "{name}");
        }
        for message in [json!({ "Text": "a" }), json!("{\"text\": \"a\"}"), json!([]), Value::Null] {
            assert!(!passes(json!({ "message": message })), "{message}");
        }
        assert!(!passes(json!({ "Message": { "buttons": [] } })));
        assert!(passes(json!({ "text": 1, "message": { "buttons": [{ "text": "a", "chat_id": 1 }] } })));
    }

    #[test]
    fn members_are_added_at_any_depth_and_replace_nothing() {
        let mut call = json!({ "to": 1, "message": { "text": "a" } });
        let members = json!({ "to": 2, "message": { "text": "b", "buttons": [] }, "tag": "c" });
        merge(&mut call, members.as_object().unwrap().clone());
        assert_eq!(call, json!({ "to": 1, "message": { "text": "a", "buttons": [] }, "tag": "c" }));
    }
}
