//! Delivering what customers send.

use albumd_intake::Source;
use albumd_platform::time::Time;
use anyhow::bail;
use base64::{Engine, engine::general_purpose::STANDARD};
use serde::Serialize;
use serde_json::{Value, json};

use crate::commands::poster::{Answer, Poster};

pub(in crate::commands) struct Outbox {
    pub poster: Poster,
    /// Of the source and of its one account.
    pub name: &'static str,
    pub source: Source,
}

pub(in crate::commands) struct Message<'a> {
    pub id: &'a str,
    pub text: &'a str,
    pub photo: Option<&'a Photo>,
    pub album: Option<InAlbum<'a>>,
}

pub(in crate::commands) struct Photo {
    /// Its extension gives the photo's type.
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Serialize)]
pub(in crate::commands) struct InAlbum<'a> {
    pub id: &'a str,
    pub index: usize,
    pub total: Option<usize>,
}

impl Outbox {
    /// Each customer has one conversation, under their own id.
    pub(in crate::commands) async fn deliver(&self, customer: &str, message: Message<'_>) -> anyhow::Result<()> {
        let attachments = Vec::from_iter(message.photo.map(|Photo { name, bytes }| {
            let mime_type = mime_guess::from_path(name).first_raw();
            json!({ "kind": "image", "mime_type": mime_type, "file_name": name, "data": STANDARD.encode(bytes) })
        }));
        let data = json!({
            "message_id": message.id, "text": message.text, "album": message.album, "attachments": attachments,
            "conversation_type": "user", "sender": { "id": customer, "name": format!("Customer {customer}") },
        });
        self.post("message.received", customer, data).await
    }

    pub(in crate::commands) async fn delete(&self, customer: &str, message_id: &str) -> anyhow::Result<()> {
        self.post("message.deleted", customer, json!({ "message_id": message_id })).await
    }

    async fn post(&self, kind: &str, customer: &str, mut data: Value) -> anyhow::Result<()> {
        data["account_id"] = self.name.into();
        data["conversation_id"] = customer.into();
        let event = json!({ "type": kind, "timestamp": Time::now().to_string(), "data": data });
        match self.poster.post(self.name, &self.source, event.to_string().into()).await? {
            Answer::Accepted => Ok(()),
            Answer::Held { delivery } => bail!("intake holds the message, and `albumd held show {delivery}` says why"),
            Answer::Refused(cause) => bail!("{cause}"),
        }
    }
}
