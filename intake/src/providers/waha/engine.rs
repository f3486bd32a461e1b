//! Reading `_data`, which each engine fills in its own way and WAHA promises nothing about.

use serde_json::Value;

use super::webjs;
use crate::{
    message::{Change, Contact, Content, File, MessageKind, Place, Skip},
    providers::common::{
        details::{self, elements},
        json::Lenient,
        whatsapp::{self, Unwrapped},
    },
};

/// WEBJS has everything in flat members. NOWEB and GOWS have WhatsApp's own structure, in `message` and `Message`.
pub(super) struct EngineData<'a> {
    payload: &'a Value,
    data: &'a Value,
    message: &'a Value,
    unwrapped: Unwrapped<'a>,
}

impl<'a> EngineData<'a> {
    pub(super) fn of(payload: &'a Value) -> Self {
        let data = &payload["_data"];
        let message = if data["Message"].is_object() { &data["Message"] } else { &data["message"] };
        Self { payload, data, message, unwrapped: Unwrapped::of(message) }
    }

    /// What it is, if it is no message.
    pub(super) fn other_event(&self) -> Option<&'a str> {
        // NOWEB gives a type of its own to a notice, such as that of a new member, and passes no message with it.
        let is_notice = !self.data["messageStubType"].is_null() && !self.message.is_object();
        webjs::other_event(self.data).or(self.unwrapped.other_event()).or(is_notice.then_some("a notice"))
    }

    /// Whether the engine passed WhatsApp's message, and that has nothing in it for a person.
    pub(super) fn is_empty(&self) -> bool {
        self.message.is_object() && !self.unwrapped.has_content()
    }

    pub(super) fn header(&self) -> Option<Change> {
        (self.data["type"] == "album").then(|| whatsapp::header(self.data)).or_else(|| self.unwrapped.header())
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

    /// The other form of the address of whoever wrote to a group or to a broadcast list.
    pub(super) fn other_sender_address(&self) -> Option<String> {
        let addresses =
            [&self.data["key"]["participantAlt"], &self.data["key"]["remoteJidAlt"], &self.data["Info"]["SenderAlt"]];
        addresses.into_iter().find_map(|address| address.id("the sender").ok()?)
    }

    pub(super) fn sender_name(&self) -> Result<Option<String>, Skip> {
        let names = [&self.data["notifyName"], &self.data["pushName"], &self.data["Info"]["PushName"]];
        names.into_iter().find(|name| name.is_string()).unwrap_or(&Value::Null).name("the sender's name")
    }

    pub(super) fn quoted_id(&self) -> Result<Option<String>, Skip> {
        Ok(self.data["quotedStanzaID"].id("quotedStanzaID")?.or(self.unwrapped.quoted_id()?))
    }

    /// Whether it describes a file, which WAHA may have overlooked.
    pub(super) fn has_file(&self) -> bool {
        self.unwrapped.file().is_some()
    }

    /// What it says of the message's file. Its size is left out, because a download would be held to it.
    pub(super) fn file(&self) -> File {
        File { size: None, ..self.unwrapped.file().unwrap_or_else(|| webjs::file(self.data)) }
    }

    /// The message's words, kind and typed fields. WAHA's own members fill in what the engine's lack.
    pub(super) fn content(&self) -> Content {
        let own = if self.unwrapped.has_content() { self.unwrapped.content() } else { webjs::content(self.payload) };
        let place = &self.payload["location"];
        let location = own.location.or_else(|| {
            details::location([&place["latitude"], &place["longitude"]], &place["name"], &place["address"])
        });
        let contacts = own.contacts.or_else(|| self.contacts());
        let is_typed = location.is_some() || contacts.is_some();
        let body = self.payload["body"].non_empty_text().filter(|_| !is_typed);
        // For a card WAHA's body has only some of the words.
        let is_card = self.unwrapped.has_card() || !self.unwrapped.has_content();
        let text = if is_card { own.text.or(body) } else { body.or(own.text) }.filter(|text| !text.is_empty());
        Content { text, kind: if is_typed { Some(MessageKind::Other) } else { own.kind }, location, contacts, ..own }
    }

    fn contacts(&self) -> Option<Vec<Contact>> {
        let mut lists = [Vec::from_iter(elements(&self.payload["vCards"])), webjs::vcards(self.payload)].into_iter();
        let texts = lists.find(|list| !list.is_empty())?.into_iter().filter_map(Value::as_str);
        Some(Vec::from_iter(texts.flat_map(Contact::from_vcards))).filter(|contacts| !contacts.is_empty())
    }
}
