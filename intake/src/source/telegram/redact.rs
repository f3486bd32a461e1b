//! Removing erased messages and people from the payloads of other messages.
//!
//! Telegram repeats a whole message inside a reply, a pin, a button press and many service messages, and it adds such
//! places often. So a copy is known by its shape, and not by a list of members.

use albumd_platform::identity::Scope;
use serde_json::{Map, Value, json};

use super::{PROVIDER, update};
use crate::{
    child::Content,
    source::{IsErased, Mention, json::Lenient},
};

pub(super) fn update(bot: &str, whole: &mut Value, is_erased: IsErased) -> bool {
    let Some((kind, payload)) = update::payload(whole) else { return false };
    let in_no_chat = |_| Scope { provider: PROVIDER.into(), account: bot.into(), conversation: String::new() };
    let (scope, kind) = (update::scope(bot, kind, payload).unwrap_or_else(in_no_chat), kind.to_owned());
    Redaction { scope: &scope, is_erased }.inside(&mut whole[kind])
}

pub(crate) fn content(scope: &Scope, content: &mut Content, is_erased: IsErased) -> bool {
    let Ok(mut message) = content.json.parse::<Value>() else { return false };
    let changed = Redaction { scope, is_erased }.inside(&mut message);
    if changed {
        content.conversation_name = update::name(&message["chat"]).ok().flatten();
        content.json = message.to_string();
    }
    changed
}

struct Redaction<'a, 'b> {
    /// Of the message that is being redacted.
    scope: &'a Scope,
    is_erased: IsErased<'b>,
}

impl Redaction<'_, '_> {
    /// Returns whether anything inside `value` was removed.
    fn inside(&mut self, value: &mut Value) -> bool {
        match value {
            Value::Object(members) => self.among(members),
            Value::Array(items) => {
                let before = items.len();
                items.retain(|item| !self.is_erased_person(item));
                let has_lost_some = items.len() < before;
                items.iter_mut().fold(has_lost_some, |changed, item| self.inside(item) | changed)
            }
            _ => false,
        }
    }

    fn among(&mut self, members: &mut Map<String, Value>) -> bool {
        let (mut changed, mut lost_its_quote) = (false, false);
        members.retain(|name, member| {
            let (is_copy, is_person) = (self.is_erased_copy(name, member), self.is_erased_person(member));
            // A bot cannot read an update that lacks these, so they keep the form of an inaccessible message or chat.
            let remains = match name.as_str() {
                "pinned_message" | "message" if is_copy => {
                    json!({ "chat": nameless(&member["chat"]), "message_id": member["message_id"], "date": 0 })
                }
                "chat" if is_person => nameless(member),
                _ if is_copy || is_person => {
                    changed = true;
                    lost_its_quote |= name == "reply_to_message" || name == "external_reply";
                    return false;
                }
                _ => {
                    changed |= self.inside(member);
                    return true;
                }
            };
            changed |= *member != remains;
            *member = remains;
            true
        });
        if lost_its_quote {
            members.remove("quote");
        }
        changed
    }

    fn is_erased_copy(&mut self, name: &str, copy: &Value) -> bool {
        let origin = match name {
            "external_reply" => &copy["origin"],
            "forward_origin" => copy,
            _ if copy.get("message_id").is_some() => &Value::Null,
            _ => return false,
        };
        let authors = [update::sender(copy), &origin["sender_user"], &origin["sender_chat"], &origin["chat"]];
        let person_id = authors.into_iter().find_map(|author| author["id"].word());
        let message_id = [copy, origin].into_iter().find_map(|holder| holder["message_id"].word());
        let scope = self.scope_of([copy, origin].into_iter().find_map(|holder| holder["chat"]["id"].word()));
        (self.is_erased)(&Mention { scope: &scope, message_id, person_id })
    }

    fn is_erased_person(&mut self, party: &Value) -> bool {
        let is_named = ["first_name", "title", "username"].iter().any(|name| party.get(name).is_some());
        let id = || party["id"].word().or_else(|| party["user_id"].word());
        is_named && (self.is_erased)(&Mention { scope: self.scope, message_id: None, person_id: id() })
    }

    /// Any chat but the message's own is one that the bot itself is in, and not a business or guest chat.
    fn scope_of(&self, chat: Option<String>) -> Scope {
        match chat.filter(|chat| *chat != self.scope.conversation) {
            None => self.scope.clone(),
            Some(conversation) => {
                let bot = self.scope.account.split('/').next().unwrap_or_default();
                Scope { provider: PROVIDER.into(), account: bot.into(), conversation }
            }
        }
    }
}

fn nameless(chat: &Value) -> Value {
    json!({ "id": chat["id"], "type": chat["type"] })
}
