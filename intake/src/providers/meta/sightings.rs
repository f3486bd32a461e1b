//! What the WhatsApp Cloud API shows of a customer's addresses outside their messages.

use albumd_platform::identity::Scope;
use serde_json::Value;

use super::whatsapp::PROVIDER;
use crate::{
    message::{MOST_ITEMS, Party, Sighting},
    providers::common::{details::elements, json::Lenient},
};

/// The types of the `system` messages that announce a new number or a new user id.
const CHANGES: [&str; 3] = ["user_changed_number", "customer_changed_number", "user_changed_user_id"];

/// Where such a message has the addresses, new and old.
const IN_SYSTEM_MESSAGE: &[&str] = &[
    "/system/user_id",
    "/system/wa_id",
    "/system/new_wa_id",
    "/system/previous_user_id",
    "/system/customer",
    "/from_user_id",
    "/from",
];

pub(super) fn all(payload: &Value) -> Vec<Sighting> {
    let changes = elements(&payload["entry"]).iter().flat_map(|entry| elements(&entry["changes"]));
    changes.flat_map(|change| in_change(&change["value"])).take(MOST_ITEMS).collect()
}

fn in_change(value: &Value) -> impl Iterator<Item = Sighting> {
    let list = |name| elements(&value[name]).iter();
    let is_change =
        |message: &&Value| message["type"] == "system" && CHANGES.iter().any(|name| message["system"]["type"] == *name);
    let system_messages =
        list("messages").filter(is_change).map(|message| (party(message, IN_SYSTEM_MESSAGE), Some(message)));
    let updates =
        list("user_id_update").map(|it| (party(it, &["/user_id/current", "/user_id/previous", "/wa_id"]), Some(it)));
    // These are the envelope's contacts. The cards that a customer sends are inside their message.
    let contacts = list("contacts").map(|contact| (party(contact, &["/user_id", "/wa_id"]), None));
    let statuses = list("statuses").filter(|status| status["recipient_type"] != "group");
    let recipients = statuses.map(|status| (party(status, &["/recipient_user_id", "/recipient_id"]), None));

    let account = value["metadata"]["phone_number_id"].id("").ok().flatten();
    system_messages.chain(updates).chain(contacts).chain(recipients).filter_map(move |(addresses, notice)| {
        addresses.addresses().nth(1)?;
        let scope = Scope { provider: PROVIDER.into(), account: account.clone()?, conversation: String::new() };
        Some(Sighting { scope, addresses, is_change: notice.is_some(), former_number: notice.and_then(former_number) })
    })
}

/// The number that a system message comes from, unless it has a former user id, which is surer.
fn former_number(message: &Value) -> Option<String> {
    let user_ids = party(message, &["/system/user_id", "/system/previous_user_id", "/from_user_id"]);
    let has_former_id = user_ids.addresses().any(|id| message["system"]["user_id"] != **id);
    party(message, &["/from", "/system/customer"]).addresses().next().filter(|_| !has_former_id).cloned()
}

fn party(holder: &Value, pointers: &[&str]) -> Party {
    pointers.iter().filter_map(|pointer| holder.pointer(pointer)?.id("").ok()?).collect()
}
