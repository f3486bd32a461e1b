//! Reading an entry of the WhatsApp Cloud API.

use std::collections::{HashMap, HashSet};

use albumd_platform::identity::Scope;
use serde_json::Value;

use super::cloud_content;
use crate::{
    message::{self, Author, Change, Content, Fact, Item, Layer, Mark, Rank, SendStatus, Skip, Tier},
    providers::common::{
        details::elements,
        json::{Lenient, alias, remove},
    },
};

pub(super) const PROVIDER: &str = "meta-whatsapp";

/// The member of a send that each of its statuses repeats.
pub(super) const MARK: &str = "biz_opaque_callback_data";

pub(super) fn items(entry: &Value) -> Result<Vec<Item>, Skip> {
    nested(entry, "changes", items_of_change)
}

/// The items in each element of the list that `holder` has at `path`.
fn nested(holder: &Value, path: &str, read: impl Fn(&Value) -> Result<Vec<Item>, Skip>) -> Result<Vec<Item>, Skip> {
    let (pointer, name) = (format!("/{path}"), path.trim_start_matches("value/"));
    Item::nested(&pointer, holder.pointer(&pointer).unwrap_or(&Value::Null).items(name)?.iter().map(read))
}

/// Leaves each change of a payload without its statuses, which are never held, and with only the contacts that its
/// messages name.
pub(super) fn trim_changes(payload: &mut Value) {
    fn elements<'a>(holder: &'a mut Value, name: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
        holder.get_mut(name).and_then(Value::as_array_mut).into_iter().flatten()
    }
    let changes = elements(payload, "entry").flat_map(|entry| elements(entry, "changes"));
    for value in changes.filter_map(|change| change.get_mut("value")) {
        remove(value, "", &["statuses"]);
        let messages = ["messages", "message_echoes"].iter().filter_map(|list| value[list].as_array()).flatten();
        let parties =
            messages.flat_map(|message| ["from", "from_user_id", "to", "to_user_id"].map(|id| message[id].text()));
        let named = HashSet::<String>::from_iter(parties.flatten());
        let is_named = |contact: &Value| {
            ["user_id", "wa_id"].iter().any(|id| contact[id].text().is_some_and(|id| named.contains(&id)))
        };
        if let Some(Value::Array(contacts)) = value.get_mut("contacts") {
            contacts.retain(is_named);
        }
    }
}

/// A change's field says whether its messages are live, since history's files come in the same lists as live ones.
fn items_of_change(change: &Value) -> Result<Vec<Item>, Skip> {
    let (field, value) = (change["field"].keyword("field")?, &change["value"]);
    let tier = match field.as_str() {
        "messages" | "smb_message_echoes" => Tier::Original,
        "history" => Tier::History,
        other => return Err(Skip::ignored(other)),
    };
    let (listed, mut contacts) = (value["contacts"].items("contacts").unwrap_or_default(), HashMap::new());
    for contact in listed {
        contacts
            .extend(["user_id", "wa_id"].iter().filter_map(|name| Some((contact[name].non_empty_text()?, contact))));
    }
    let batch = Batch {
        field,
        tier,
        metadata: &value["metadata"],
        contacts,
        only_contact: listed.first().filter(|_| listed.len() == 1),
    };

    let inbound = batch.read(change, "value/messages", |message| batch.party(message, ["from_user_id", "from"], false));
    let echoes = batch.read(change, "value/message_echoes", |message| batch.party(message, ["to_user_id", "to"], true));
    let threads = nested(change, "value/history", |chunk| {
        nested(chunk, "threads", |thread| batch.read(thread, "messages", |message| batch.party_in(thread, message)))
    });
    let statuses = elements(&value["statuses"]).iter().map(|status| batch.status(status));
    let items = Item::batch([inbound, echoes, threads, Ok(Item::list("/value/statuses", statuses))])?;
    if items.is_empty() { Err(Skip::ignored("a change with no messages")) } else { Ok(items) }
}

/// The messages of one change.
struct Batch<'a> {
    field: String,
    tier: Tier,
    metadata: &'a Value,
    /// By user id and by number.
    contacts: HashMap<String, &'a Value>,
    /// Whom a message that names nobody is from.
    only_contact: Option<&'a Value>,
}

/// The customer that a message is from or to.
struct Party {
    /// Their business-scoped user id, or else their number.
    id: Option<String>,
    number: Option<String>,
    outbound: bool,
}

impl Batch<'_> {
    fn read(
        &self,
        holder: &Value,
        path: &str,
        party_of: impl Fn(&Value) -> Result<Party, Skip>,
    ) -> Result<Vec<Item>, Skip> {
        nested(holder, path, |message| {
            let party = party_of(message)?;
            let (scope, sender_id) = (self.scope(message, &party).ok(), self.sender_id(message, &party).ok().flatten());
            Ok(vec![Item::new(scope, sender_id, self.fact(message, &party))])
        })
    }

    fn party(&self, message: &Value, [user_id, number]: [&str; 2], outbound: bool) -> Result<Party, Skip> {
        let number = message[number].id(number)?;
        let contact = number.as_ref().map_or(self.only_contact, |number| self.contacts.get(number).copied());
        let listed = contact.map_or(&Value::Null, |contact| &contact["user_id"]);
        let id = message[user_id].id(user_id)?.or(listed.id("contacts.user_id")?).or(number.clone());
        let listed_number = || self.contacts.get(id.as_ref()?)?["wa_id"].id("").ok()?;
        Ok(Party { number: number.or_else(listed_number), id, outbound })
    }

    fn party_in(&self, thread: &Value, message: &Value) -> Result<Party, Skip> {
        let number = thread["id"].id("thread.id")?;
        let id = thread["context"]["user_id"].id("context.user_id")?.or(number.clone());
        let outbound =
            message["from"].text().is_some_and(|from| Some(from) == self.metadata["display_phone_number"].text());
        Ok(Party { id, number, outbound })
    }

    fn scope(&self, message: &Value, party: &Party) -> Result<Scope, Skip> {
        let conversation = message["group_id"].id("group_id")?.or(party.id.clone());
        Ok(Scope {
            provider: PROVIDER.into(),
            account: self.metadata["phone_number_id"].required_id("metadata.phone_number_id")?,
            conversation: conversation.ok_or_else(|| Skip::unreadable("the message names no user id and no number"))?,
        })
    }

    fn sender_id(&self, message: &Value, party: &Party) -> Result<Option<String>, Skip> {
        if party.outbound { message["from"].id("from") } else { Ok(party.id.clone()) }
    }

    fn fact(&self, message: &Value, party: &Party) -> Result<Fact, Skip> {
        let target = |name: &str| message[name]["original_message_id"].required_id("original_message_id");
        let (id, change) = match message["type"].as_str().unwrap_or_default() {
            name @ ("pin" | "reaction" | "system") => return Err(Skip::ignored(name)),
            "unsupported" if let Some(event) = cloud_content::unsupported_event(message) => {
                return Err(Skip::ignored(event));
            }
            "revoke" => (target("revoke")?, Change::Deletion),
            "edit" => (target("edit")?, Change::Layer(self.edit(message)?)),
            _ => (message["id"].required_id("id")?, Change::Layer(self.version(message, party)?)),
        };
        // One delivery can name the customer by number and the next by user id.
        let is_known_by_account = message["group_id"].non_empty_text().is_none();
        let addresses =
            [&party.id, &party.number].into_iter().flatten().filter(|_| is_known_by_account || !party.outbound);
        let owner = Some(message::Party::from_iter(addresses.cloned()));
        Ok(Fact { is_known_by_account, party: owner, ..Fact::new(self.scope(message, party)?, id, change) })
    }

    fn status(&self, status: &Value) -> Item {
        match self.receipt(status) {
            Some(fact) => Item::new(Some(fact.scope.clone()), None, Ok(fact)),
            None => Item::skipped(Skip::ignored("a status")),
        }
    }

    fn receipt(&self, status: &Value) -> Option<Fact> {
        let reached = match status["status"].as_str()? {
            "sent" => SendStatus::Accepted,
            "delivered" => SendStatus::Delivered,
            "read" | "played" => SendStatus::Read,
            "failed" => SendStatus::Failed(failure(&status["errors"][0])),
            _ => return None,
        };
        let party = self.party(status, ["recipient_user_id", "recipient_id"], true).ok()?;
        let is_group = status["recipient_type"] == "group";
        let scope = match is_group {
            true => Scope { conversation: party.number.clone()?, ..self.scope(status, &party).ok()? },
            false => self.scope(status, &party).ok()?,
        };
        let change = Change::Receipt { status: reached, needs_message: true };
        Some(Fact {
            is_known_by_account: !is_group,
            party: Some([party.id, party.number].into_iter().flatten().filter(|_| !is_group).collect()),
            mark: Mark::in_text(&status[MARK]),
            ..Fact::new(scope, status["id"].id("").ok()??, change)
        })
    }

    fn version(&self, message: &Value, party: &Party) -> Result<Layer, Skip> {
        let said = cloud_content::of(message)?;
        let has_content = said.files.is_some();
        let ids = [party.id.clone(), message["from"].text()].into_iter().flatten();
        let contact = ids.filter(|_| !party.outbound).find_map(|id| self.contacts.get(&id));
        let sender_id = self.sender_id(message, party)?;
        let content = Content {
            sent_at: message["timestamp"].unix_seconds(),
            sender_aliases: alias(&message["from"], sender_id.as_deref()),
            sender_id,
            sender_name: contact.map_or(&Value::Null, |contact| &contact["profile"]["name"]).name("profile.name")?,
            conversation_type: Some(
                if message["group_id"].non_empty_text().is_some() { "group" } else { "user" }.into(),
            ),
            reply_to: message["context"]["id"].id("context.id")?,
            // The API echoes only what is sent from the Business app.
            author: party.outbound.then_some(Author::BusinessApp),
            ..said
        };
        Ok(Layer {
            // Content can follow a placeholder under the same id, and must then win.
            rank: Rank { tier: self.tier, event_number: has_content.into(), ..Rank::default() },
            whole: has_content,
            event_type: self.field.clone(),
            outbound: party.outbound,
            content,
            ..Layer::default()
        })
    }

    fn edit(&self, message: &Value) -> Result<Layer, Skip> {
        let event_id = message["id"].id("id")?.unwrap_or_default();
        Ok(Layer {
            rank: Rank { tier: Tier::Edit, at: message["timestamp"].unix_seconds(), event_id, ..Rank::default() },
            event_type: self.field.clone(),
            content: cloud_content::of_edit(&message["edit"]["message"])?,
            ..Layer::default()
        })
    }
}

/// The reason of a status that is `failed`.
fn failure(error: &Value) -> String {
    let code = error["code"].integer().map_or("no error code".into(), |code| format!("error {code}"));
    let title = error["title"].as_str().unwrap_or_default().chars().filter(|it| !it.is_control()).take(200);
    format!("{code} {}", String::from_iter(title)).trim_end().into()
}
