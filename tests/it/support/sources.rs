//! The five sources that a deployment has only on request, and payloads for them, written from their documentation.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use super::payloads::{GENERIC_KEY, PUBLIC_URL, SECRET, With};

/// The credential for every file API but Twilio's.
pub(crate) const API_KEY: &str = "key-of-the-api";

/// Gives a workspace one source of each kind, named after the kind. Each one's API is at `api`, under that name.
pub(crate) fn setting(workspace: &str, api: &str) -> String {
    let (sources, generic_secret) = (format!("workspaces.{workspace}.sources"), STANDARD.encode(GENERIC_KEY));
    let keys = |kind: &str| {
        format!(r#"{sources}.{kind} = {{ kind = "{kind}", secrets = ["{SECRET}"], api_url = "{api}/{kind}""#)
    };
    let [meta, twilio, evolution, waha] = ["meta", "twilio", "evolution", "waha"].map(keys);
    format!(
        r#"intake.public_url = "{PUBLIC_URL}"
        {meta}, verify_token = "verify-token", access_token = "{API_KEY}" }}
        {twilio}, account_sid = "AC1" }}
        {evolution}, api_key = "{API_KEY}" }}
        {waha}, api_key = "{API_KEY}" }}
        {sources}.generic = {{ kind = "generic", secrets = ["whsec_{generic_secret}"], provider = "in-house" }}
        "#
    )
}

/// A Cloud API webhook for the account `shop`.
pub(crate) fn meta_change(field: &str, value: Value) -> Value {
    let change = json!({ "field": field, "value": value.with("metadata.phone_number_id", "shop") });
    json!({ "object": "whatsapp_business_account", "entry": [{ "id": "business", "changes": [change] }] })
}

/// A Cloud API message from the number 200.
pub(crate) fn meta_message(id: &str, kind: &str, content: Value) -> Value {
    let message = json!({ "id": id, "from": "200", "from_user_id": "US.200", "type": kind, kind: content });
    meta_change("messages", json!({ "messages": [message] }))
}

pub(crate) fn evolution_event(name: &str, data: Value) -> Value {
    json!({ "event": name, "instance": "shop", "sender": "100@s.whatsapp.net", "apikey": API_KEY, "data": data })
}

/// An Evolution message from the number 200.
pub(crate) fn evolution_message(id: &str, message: Value) -> Value {
    evolution_event(
        "messages.upsert",
        json!({ "key": { "id": id, "remoteJid": "200@s.whatsapp.net" }, "message": message }),
    )
}

/// An Evolution photo with its file inside.
pub(crate) fn evolution_photo(id: &str, file: &[u8]) -> Value {
    evolution_message(id, json!({ "imageMessage": { "mimetype": "image/jpeg" }, "base64": STANDARD.encode(file) }))
}

/// An event of the generic kind, in the conversation `chat`.
pub(crate) fn generic_event(kind: &str, id: &str, data: Value) -> Value {
    let data = data.with("account_id", "shop").with("conversation_id", "chat").with("message_id", id);
    json!({ "type": kind, "timestamp": "2026-03-01T09:00:00Z", "data": data })
}

/// A generic text in the conversation `chat`, written at that second of a minute long ago.
pub(crate) fn generic_text(id: &str, second: u32) -> Value {
    let data = json!({ "text": format!("text of {id}"), "sent_at": format!("2026-03-01T09:00:{second:02}Z") });
    generic_event("message.received", id, data)
}
