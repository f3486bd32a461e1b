//! Removing secrets, previews and copies of other messages from a body.

use serde_json::{Value, json};

use super::{
    event::{Event, receipt, with_addresses},
    settings::Waha,
    webjs,
};
use crate::{
    message::Skip,
    providers::common::{
        capability::Cleaning,
        json::{only, remove, remove_everywhere},
        whatsapp::{self, NEVER_STORED},
    },
};

/// WEBJS has its copy of a quoted message under this name.
const QUOTED: &[&str] = &["quotedMsg"];

/// The members of a payload that say whose it is, and how far its message has got.
const KEPT: &[&str] = &[
    "/_data/Info/RecipientAlt",
    "/_data/Info/SenderAlt",
    "/_data/key/participantAlt",
    "/_data/key/remoteJidAlt",
    "/ack",
    "/fromMe",
    "/id",
    "/participant",
];

impl Cleaning for Waha {
    fn clean(&self, payload: &mut Value) {
        clean_event(payload);
    }

    /// `metadata` is the operator's free-form data, and `before` is a copy of a deleted message.
    fn unsafe_names(&self) -> Vec<&'static str> {
        [NEVER_STORED, QUOTED, &["metadata", "before"]].concat()
    }
}

fn clean_event(event: &mut Value) {
    // Nothing is known of what the other events hold, and albumd has no use for any of it but a receipt or a pair of
    // addresses.
    if let Err(skip @ Skip::Ignored(_)) = Event::of(event) {
        match receipt(event).or_else(|| with_addresses(event, &skip)) {
            Some(_) => event["payload"] = only(&event["payload"], KEPT),
            None => remove(event, "", &["payload"]),
        }
    }
    let deleted_id = event["payload"]["before"]["id"].clone();
    // The file is downloaded from this link, which is WAHA's own.
    let file_url = event["payload"]["media"]["url"].clone();

    whatsapp::clean(event);
    remove_everywhere(event, QUOTED);
    remove(event, "", &["metadata"]);
    remove(event, "/payload", &["before"]);
    event.get_mut("payload").into_iter().for_each(webjs::remove_previews);
    if let Some(Value::Object(quoted)) = event.pointer_mut("/payload/replyTo") {
        quoted.retain(|name, _| name == "id" || name == "participant");
    }

    if deleted_id.is_string() {
        event["payload"]["before"] = json!({ "id": deleted_id });
    }
    if file_url.is_string() {
        event["payload"]["media"]["url"] = file_url;
    }
}
