//! Removing erased people from messages that refer to them, for every provider that does not repeat whole messages.
//!
//! Providers name other people when a message replies to them or mentions them, and they keep adding such members. All
//! of them say so in the member's name, so these are known by their names and not by a list for each provider.

use albumd_platform::identity::Scope;
use serde_json::Value;

use super::whatsapp;
use crate::message::{Content, Item, Mention, Removal, RemovalOf};

/// Fewer digits after an `@` are no mention.
const SHORTEST_NUMBER: usize = 5;

/// A member refers to others if its name has one of these, as `contextInfo`, `mentionedJid` and `replyTo` do.
const REFERENCES: [&str; 4] = ["context", "mention", "quote", "repl"];

/// Inside such a member, these name the sender of the quoted message.
const QUOTED_SENDERS: [&str; 4] = ["OriginalRepliedMessageSender", "from", "participant", "quotedParticipant"];

/// An object that has a person's id under one of these is about that person, and may have their name too.
const OWN_IDS: [&str; 4] = ["_serialized", "id", "userId", "user_id"];

/// These hold what the sender wrote, which is theirs even if it reads like someone's id.
const WORDS: [&str; 5] = ["Body", "body", "caption", "conversation", "text"];

/// Removes erased people from each item of a payload, and returns whether there were any.
pub(crate) fn redact_payload(payload: &mut Value, items: &[Item], removal_of: RemovalOf) -> bool {
    let (nowhere, mut changed) = (Scope::default(), false);
    for item in items {
        let scope = item.scope.as_ref().unwrap_or(&nowhere);
        let mut redaction = Redaction { scope, quoted_id: item.reply_to(), removal_of, changed: false };
        if let Some(value) = payload.pointer_mut(&item.pointer) {
            redaction.keeps("", value, false);
        }
        changed |= redaction.changed;
    }
    changed
}

/// As [`redact_payload`], for a stored message.
pub(crate) fn redact_content(scope: &Scope, content: &mut Content, removal_of: RemovalOf) -> bool {
    let mut redaction = Redaction { scope, quoted_id: content.reply_to.as_deref(), removal_of, changed: false };
    if let Ok(Value::Object(mut members)) = content.json.parse() {
        // Any member of our own message to an erased person may be their address.
        let is_to_erased = redaction.is_erased(&scope.conversation, None);
        members.retain(|name, member| redaction.keeps(name, member, is_to_erased));
        if redaction.changed {
            content.json = Value::from(members).to_string();
        }
    }
    content.text.iter_mut().for_each(|text| redaction.hide_mentions(text));
    redaction.changed
}

struct Redaction<'a, 'b> {
    scope: &'a Scope,
    /// The provider's id of the message that this one replies to.
    quoted_id: Option<&'a str>,
    removal_of: RemovalOf<'b>,
    changed: bool,
}

impl Redaction<'_, '_> {
    /// Redacts the member `name`, and returns whether it stays. The elements of a list go by the list's name.
    fn keeps(&mut self, name: &str, value: &mut Value, is_in_reference: bool) -> bool {
        let lower_case = name.to_ascii_lowercase();
        let is_reference = is_in_reference || REFERENCES.iter().any(|word| lower_case.contains(word));
        if is_reference && self.is_erased_person(name, value) {
            self.changed = true;
            return false;
        }
        match value {
            Value::Object(members) => members.retain(|name, member| self.keeps(name, member, is_reference)),
            Value::Array(elements) => elements.retain_mut(|element| self.keeps(name, element, is_reference)),
            Value::String(text) if WORDS.contains(&name) => self.hide_mentions(text),
            _ => {}
        }
        true
    }

    fn is_erased_person(&mut self, name: &str, value: &Value) -> bool {
        let quoted_id = self.quoted_id.filter(|_| QUOTED_SENDERS.contains(&name));
        match value {
            Value::Object(members) => OWN_IDS
                .iter()
                .filter_map(|id| members.get(*id))
                .any(|id| id.is_string() && self.is_erased_person(name, id)),
            Value::String(text) if !WORDS.contains(&name) && Some(&**text) != self.quoted_id => {
                // WAHA's long ids have addresses between their underscores.
                let spellings = text.split('_').flat_map(whatsapp::spellings);
                [text.clone()].into_iter().chain(spellings).any(|address| self.is_erased(&address, quoted_id))
            }
            _ => false,
        }
    }

    fn is_erased(&mut self, address: &str, their_message: Option<&str>) -> bool {
        let mention = Mention::new(self.scope, their_message.map(Into::into), Some(address.into()));
        (self.removal_of)(&mention) == Some(Removal::Erased)
    }

    /// WhatsApp writes a mention into the text as the person's number or LID, and shows their name in its place.
    fn hide_mentions(&mut self, text: &mut String) {
        let hide = |after_sign: &str| {
            let (number, rest) = after_sign.split_at(after_sign.bytes().take_while(u8::is_ascii_digit).count());
            let mut addresses = whatsapp::mentioned_as(number).chain([number.to_owned()]);
            let is_erased = number.len() >= SHORTEST_NUMBER && addresses.any(|address| self.is_erased(&address, None));
            format!("@{}{rest}", if is_erased { "…" } else { number })
        };
        let Some((start, rest)) = text.split_once('@') else { return };
        let hidden = start.to_owned() + &String::from_iter(rest.split('@').map(hide));
        if hidden != *text {
            (*text, self.changed) = (hidden, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_erased_person_leaves_replies_and_mentions_and_the_rest_stays() {
        let cases = [
            (
                "15550001@s.whatsapp.net",
                json!({ "contextInfo": { "stanzaId": "m", "participant": "15550001:3@s.whatsapp.net" } }),
                json!({ "contextInfo": { "stanzaId": "m" } }),
            ),
            (
                "15550001@c.us",
                json!({ "body": "@15550001 @155500012", "mentionedJid": ["15550001@s.whatsapp.net", "15550001@lid"] }),
                json!({ "body": "@… @155500012", "mentionedJid": ["15550001@lid"] }),
            ),
            (
                "15550001@c.us",
                json!({ "replyTo": { "id": "false_1@g.us_m_15550001@c.us" }, "quotedStanzaID": "m" }),
                json!({ "quotedStanzaID": "m" }),
            ),
            (
                "U1",
                json!({ "mention": { "mentionees": [{ "userId": "U1" }] } }),
                json!({ "mention": { "mentionees": [] } }),
            ),
            ("+1", json!({ "OriginalRepliedMessageSender": "+1", "Body": "+1" }), json!({ "Body": "+1" })),
            (
                "m",
                json!({ "message_id": "m", "reply_to": "m", "context": { "id": "m" } }),
                json!({ "message_id": "m", "reply_to": "m", "context": { "id": "m" } }),
            ),
        ];
        for (person, before, after) in cases {
            let mut content = Content { json: before.to_string(), reply_to: Some("m".into()), ..Content::default() };
            let mut removal_of =
                |mention: &Mention| (mention.person_id.as_deref() == Some(person)).then_some(Removal::Erased);
            assert_eq!(redact_content(&Scope::default(), &mut content, &mut removal_of), before != after);
            assert_eq!(content.json.parse::<Value>().unwrap(), after);
            assert!(!redact_content(&Scope::default(), &mut content, &mut removal_of));
        }
    }
}
