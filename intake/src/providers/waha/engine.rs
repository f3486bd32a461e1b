//! Reading `_data`, which each engine fills in its own way and WAHA promises nothing about.

use serde_json::Value;

use crate::{
    message::{Change, File, MessageKind, Place, Skip},
    providers::common::{
        json::Lenient,
        whatsapp::{self, Unwrapped},
    },
};

/// The types by which WEBJS marks what is no message.
const NO_MESSAGE: [&str; 7] =
    ["call_log", "ciphertext", "e2e_notification", "gp2", "notification_template", "protocol", "revoked"];

/// WEBJS has everything in flat members. NOWEB and GOWS have WhatsApp's own structure, in `message` and `Message`.
pub(super) struct EngineData<'a> {
    data: &'a Value,
    message: &'a Value,
    unwrapped: Unwrapped<'a>,
}

impl<'a> EngineData<'a> {
    pub(super) fn of(payload: &'a Value) -> Self {
        let data = &payload["_data"];
        let message = if data["Message"].is_object() { &data["Message"] } else { &data["message"] };
        Self { data, message, unwrapped: Unwrapped::of(message) }
    }

    fn flat_type(&self) -> &'a str {
        self.data["type"].as_str().unwrap_or_default()
    }

    /// What it is, if it is no message.
    pub(super) fn other_event(&self) -> Option<&'a str> {
        Some(self.flat_type()).filter(|name| NO_MESSAGE.contains(name)).or(self.unwrapped.other_event())
    }

    /// Whether the engine passed WhatsApp's message, and that has nothing in it for a person.
    pub(super) fn is_empty(&self) -> bool {
        self.message.is_object() && !self.unwrapped.has_content()
    }

    pub(super) fn header(&self) -> Option<Change> {
        (self.flat_type() == "album").then(|| whatsapp::header(self.data)).or_else(|| self.unwrapped.header())
    }

    pub(super) fn place(&self) -> Result<Place, Skip> {
        let flat = whatsapp::album_of(&self.data["associationType"], &self.data["parentMsgKey"])?;
        let (id, index) = self.unwrapped.album()?;
        Ok(Place { id: id.or(flat), index, total: None })
    }

    /// The other form of a direct chat's address.
    pub(super) fn other_chat_address(&self, outbound: bool) -> Option<String> {
        let of_gows = &self.data["Info"][if outbound { "RecipientAlt" } else { "SenderAlt" }];
        self.data["key"]["remoteJidAlt"].id("remoteJidAlt").ok().flatten().or(of_gows.id("Info").ok()?)
    }

    /// The other form of the address of a group's member.
    pub(super) fn other_sender_address(&self) -> Option<String> {
        let addresses = [&self.data["key"]["participantAlt"], &self.data["Info"]["SenderAlt"]];
        addresses.into_iter().find_map(|address| address.id("the sender").ok()?)
    }

    pub(super) fn sender_name(&self) -> Result<Option<String>, Skip> {
        let names = [&self.data["notifyName"], &self.data["pushName"], &self.data["Info"]["PushName"]];
        names.into_iter().find(|name| name.is_string()).unwrap_or(&Value::Null).name("the sender's name")
    }

    /// What it says of the message's file. Its size is left out, because a download would be held to it.
    pub(super) fn file(&self) -> File {
        let flat_kind =
            Some(self.flat_type()).filter(|name| ["image", "video", "audio", "document", "sticker"].contains(name));
        let flat = || File {
            kind: flat_kind.map(Into::into),
            width: self.data["width"].positive(),
            height: self.data["height"].positive(),
            ..File::default()
        };
        File { size: None, ..self.unwrapped.file().unwrap_or_else(flat) }
    }

    /// The kind of a message that has no file.
    pub(super) fn kind(&self, has_text: bool) -> MessageKind {
        let is_other =
            self.unwrapped.kind() == MessageKind::Other || !matches!(self.flat_type(), "" | "chat" | "unknown");
        if is_other { MessageKind::Other } else { MessageKind::of_content(false, has_text) }
    }
}
