//! Removing deleted and erased messages, and erased people, from the payloads of other messages.
//!
//! Telegram repeats a whole message inside a reply, a pin, a button press and many service messages, and it adds such
//! places often. So a copy is known by its shape, and not by a list of members.

use albumd_platform::identity::Scope;
use serde_json::{Map, Value, json};

use super::{
    settings::Telegram,
    update::{self, PROVIDER},
};
use crate::{
    message::{Content, Mention, Removal, RemovalOf},
    providers::common::{capability::Quoting, json::Lenient},
};

impl Quoting for Telegram {
    fn redact(&self, whole: &mut Value, removal_of: RemovalOf) -> bool {
        let bot = self.bot_id();
        let Some((kind, payload)) = update::payload(whole) else { return false };
        let in_no_chat = |_| Scope { provider: PROVIDER.into(), account: bot.into(), conversation: String::new() };
        let (scope, kind) = (update::scope(bot, kind, payload).unwrap_or_else(in_no_chat), kind.to_owned());
        Redaction { scope: &scope, removal_of }.inside(&mut whole[kind])
    }
}

pub(super) fn content(scope: &Scope, content: &mut Content, removal_of: RemovalOf) -> bool {
    let Ok(mut message) = content.json.parse::<Value>() else { return false };
    let changed = Redaction { scope, removal_of }.inside(&mut message);
    if changed {
        content.conversation_name = update::name(&update::in_chat(&message)["chat"]).ok().flatten();
        content.reply_to = update::quoted_id(&message).ok().flatten();
        content.contacts.take_if(|_| message["contact"].is_null());
        content.json = message.to_string();
    }
    changed
}

struct Redaction<'a, 'b> {
    /// Of the message that is being redacted.
    scope: &'a Scope,
    removal_of: RemovalOf<'b>,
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
        let (mut changed, mut lost_the_quoted) = (false, false);
        members.retain(|name, member| {
            let (removal, is_person) = (self.removal_of_copy(name, member), self.is_erased_person(member));
            let is_copy = removal.is_some();
            lost_the_quoted |= is_copy && (name == "reply_to_message" || name == "external_reply");
            // A bot cannot read an update that lacks these, so they keep the form of an inaccessible message or chat.
            let remains = match name.as_str() {
                "pinned_message" | "message" if is_copy => inaccessible(member),
                "chat" if is_person => nameless(member),
                // A deleted message is still listed, so a reply goes on saying which one it answers.
                "reply_to_message" if removal == Some(Removal::Deleted) => inaccessible(member),
                _ if is_copy || is_person => {
                    changed = true;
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
        if members.contains_key("quote") && self.is_removed_quote(members, lost_the_quoted) {
            changed |= members.remove("quote").is_some();
        }
        remove_untraceable_copy(members) | changed
    }

    /// A copy of a reply keeps its `quote` but not the message that it is from. So a quote gets an id of its own, which
    /// is recorded as erased when the reply itself loses it.
    fn is_removed_quote(&mut self, reply: &Map<String, Value>, is_part_of_removed: bool) -> bool {
        let scope = self.scope_of(reply.get("chat").and_then(|chat| chat["id"].non_empty_text()));
        let id = reply.get("message_id").and_then(Lenient::non_empty_text).map(|id| format!("{id}/quote"));
        let mention = Mention { is_copy: true, is_part_of_removed, ..Mention::new(&scope, id, None) };
        (self.removal_of)(&mention).is_some() || is_part_of_removed
    }

    fn removal_of_copy(&mut self, name: &str, copy: &Value) -> Option<Removal> {
        let origin = match name {
            "external_reply" => &copy["origin"],
            "forward_origin" => copy,
            _ if copy.get("message_id").is_some() => &Value::Null,
            _ => return None,
        };
        let authors = [update::sender(copy), &origin["sender_user"], &origin["sender_chat"], &origin["chat"]];
        let person_id = authors.into_iter().find_map(|author| author["id"].non_empty_text());
        let message_id = [copy, origin].into_iter().find_map(|holder| holder["message_id"].non_empty_text());
        let scope = self.scope_of([copy, origin].into_iter().find_map(|holder| holder["chat"]["id"].non_empty_text()));
        // Every message of a topic repeats the notice that opened it, which has only the topic's name.
        let is_copy = !copy["forum_topic_created"].is_object();
        (self.removal_of)(&Mention { is_copy, ..Mention::new(&scope, message_id, person_id) })
    }

    fn is_erased_person(&mut self, party: &Value) -> bool {
        let is_named = ["first_name", "title", "username"].iter().any(|name| party.get(name).is_some());
        let id = || party["id"].non_empty_text().or_else(|| party["user_id"].non_empty_text());
        is_named && (self.removal_of)(&Mention::new(self.scope, None, id())).is_some()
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

/// A reply to a message of another chat has that message's id only if the chat is a supergroup or a channel. Without it,
/// no removal of the original could find the copy, so the reply keeps only who sent the original and when.
fn remove_untraceable_copy(reply: &mut Map<String, Value>) -> bool {
    let Some(Value::Object(copy)) = reply.get_mut("external_reply") else { return false };
    if copy.contains_key("message_id") || copy.get("origin").is_some_and(|origin| origin.get("message_id").is_some()) {
        return false;
    }
    let before = copy.len();
    copy.retain(|name, _| name == "origin" || name == "chat");
    (copy.len() < before) | reply.remove("quote").is_some()
}

fn inaccessible(copy: &Value) -> Value {
    let mut remains = json!({ "chat": nameless(&copy["chat"]), "message_id": copy["message_id"], "date": 0 });
    // Nothing else in a button press says which account it belongs to.
    if let Some(connection) = copy.get("business_connection_id") {
        remains["business_connection_id"] = connection.clone();
    }
    remains
}

fn nameless(chat: &Value) -> Value {
    json!({ "id": chat["id"], "type": chat["type"] })
}
