//! What a message says: its words, a choice, a place, contact cards and a file.

use serde_json::Value;

use super::structure::{FILES, Unwrapped, member};
use crate::{
    message::{Choice, Contact, Content, File, Location, MessageKind},
    providers::common::{
        details::{self, FormReply, elements, lines},
        json::{self, Lenient},
    },
};

/// The members of a card that hold words, or further such members, in the order in which a reader meets them.
///
/// A card is a template, a list, a poll, an order or the like. They share these names, so one list reads them all.
const WORDS: &[&str] = &[
    // The heading.
    "header",
    "interactiveHeader",
    "productMessage",
    "product",
    "catalog",
    "title",
    "subtitle",
    "hydratedTitleText",
    "name",
    "eventName",
    "eventTitle",
    "groupName",
    "inviteGrpName",
    "newsletterName",
    "orderTitle",
    "pollName",
    // The body.
    "text",
    "body",
    "caption",
    "contentText",
    "hydratedContentText",
    "description",
    "eventDescription",
    "packDescription",
    "comment",
    "submessages",
    "messageText",
    "message",
    "note",
    "noteMessage",
    "conversation",
    "extendedTextMessage",
    "location",
    "address",
    "footer",
    "footerText",
    "hydratedFooterText",
    // What can be picked.
    "buttonText",
    "displayText",
    "display_text",
    "flow_cta",
    "optionName",
    "buttons",
    "dynamicReplyButtons",
    "hydratedButtons",
    "callButton",
    "quickReplyButton",
    "urlButton",
    "interactivePayload",
    "nativeFlowMessage",
    "options",
    "pollOptions",
    "pollVotes",
    "productListInfo",
    "productSections",
    "sections",
    "rows",
    "carouselMessage",
    "cards",
];

const PLACES: [&str; 2] = ["locationMessage", "liveLocationMessage"];

/// A template has its content in one of these, and may repeat it in another.
const TEMPLATES: [&str; 3] = ["hydratedTemplate", "hydratedFourRowTemplate", "interactiveMessageTemplate"];

/// The words that a card shows, each part on a line of its own.
pub(crate) fn words_of_card(card: &Value) -> Option<String> {
    let mut words = Vec::new();
    push_words(card, true, &mut words);
    lines(&words)
}

/// A native flow's button has its words in a text of JSON. That is opened only once, which bounds the depth.
fn push_words(part: &Value, opens_json: bool, words: &mut Vec<Value>) {
    match part {
        Value::String(_) => words.push(part.clone()),
        Value::Array(parts) => parts.iter().for_each(|part| push_words(part, opens_json, words)),
        Value::Object(_) => match member(part, "buttonParamsJson") {
            Value::Null => WORDS.iter().for_each(|name| push_words(member(part, name), opens_json, words)),
            button if opens_json => push_words(&object_in(button), false, words),
            _ => {}
        },
        _ => {}
    }
}

/// The object in a text of JSON, or null.
fn object_in(text: &Value) -> Value {
    text.as_str().and_then(|text| json::parse(text.as_bytes()).ok()).unwrap_or_default()
}

impl<'a> Unwrapped<'a> {
    /// Its words, its kind and its typed fields.
    pub(crate) fn content(&self) -> Content {
        let (text, has_file) = (self.text(), self.media().is_some());
        // A placeholder stands for a message that only the phone may show.
        let is_withheld = self.content["placeholderMessage"].is_object();
        let is_other = !has_file && !is_withheld && self.plain_text().is_none() && self.has_content();
        Content {
            kind: Some(if is_other { MessageKind::Other } else { MessageKind::of_content(has_file, text.is_some()) }),
            text,
            choice: self.choice(),
            location: self.location(),
            contacts: Some(self.contacts()).filter(|contacts| !contacts.is_empty()),
            ..Content::default()
        }
    }

    /// Its words. A file with no caption has an empty one.
    pub(crate) fn text(&self) -> Option<String> {
        let caption = || Some(self.media()?.0["caption"].text().unwrap_or_default());
        let description = &self.content["listResponseMessage"]["description"];
        let picked = || Some(details::words_of_choice(&self.choice()?, description));
        let words = self.plain_text().or_else(picked).or_else(|| self.form_answers());
        words.or_else(|| self.cards().find_map(words_of_card)).or_else(caption).or_else(|| {
            let place = self.place()?;
            lines([&place["comment"], &place["caption"]])
        })
    }

    /// Its file, with no link: the URLs in a message give only ciphertext.
    pub(crate) fn file(&self) -> Option<File> {
        self.media().map(|(media, kind)| File {
            kind: Some(kind.into()),
            mime_type: media["mimetype"].non_empty_text(),
            name: media["fileName"].non_empty_text(),
            size: media["fileLength"].positive(),
            width: media["width"].positive(),
            height: media["height"].positive(),
            ..File::default()
        })
    }

    /// Whether it is more than a text, a file or a place.
    pub(crate) fn has_card(&self) -> bool {
        self.plain_text().is_none() && self.cards().next().is_some()
    }

    fn plain_text(&self) -> Option<String> {
        self.content["conversation"].non_empty_text().or_else(|| self.content["extendedTextMessage"]["text"].text())
    }

    /// The content that is neither a file nor a place.
    fn cards(&self) -> impl Iterator<Item = &'a Value> {
        let is_card = |name: &str| !PLACES.contains(&name) && FILES.iter().all(|(file, _)| *file != name);
        self.members().filter(move |(name, _)| is_card(name)).map(|(_, card)| {
            let card = Some(member(card, "hydratedHsm")).filter(|template| template.is_object()).unwrap_or(card);
            TEMPLATES.into_iter().map(|name| member(card, name)).find(|inner| inner.is_object()).unwrap_or(card)
        })
    }

    /// Where a file or a place may be: in the message itself, or at the head of a card.
    fn holders(&self) -> impl Iterator<Item = &'a Value> {
        std::iter::once(self.content).chain(self.cards().flat_map(|card| [card, &card["header"]]))
    }

    fn media(&self) -> Option<(&'a Value, &'static str)> {
        let mut files = self.holders().flat_map(|holder| FILES.map(|(name, kind)| (member(holder, name), kind)));
        files.find(|(media, _)| media.is_object())
    }

    fn place(&self) -> Option<&'a Value> {
        self.holders().flat_map(|holder| PLACES.map(|name| member(holder, name))).find(|place| place.is_object())
    }

    fn location(&self) -> Option<Location> {
        let place = self.place()?;
        details::location([&place["degreesLatitude"], &place["degreesLongitude"]], &place["name"], &place["address"])
    }

    fn contacts(&self) -> Vec<Contact> {
        let cards = elements(&self.content["contactsArrayMessage"]["contacts"]).iter();
        let read = |card: &Value| {
            let listed = Contact::from_vcards(card["vcard"].as_str().unwrap_or_default()).into_iter().next();
            let Contact { name, phone_numbers } = listed.unwrap_or_default();
            let name = if name.is_empty() { card["displayName"].text().unwrap_or_default() } else { name };
            Some(Contact { name, phone_numbers }).filter(|contact| *contact != Contact::default())
        };
        cards.chain([&self.content["contactMessage"]]).filter_map(read).collect()
    }

    fn choice(&self) -> Option<Choice> {
        let pressed = |reply, id| {
            details::choice(member(&self.content[reply], id), member(&self.content[reply], "selectedDisplayText"))
        };
        let row = &self.content["listResponseMessage"];
        pressed("buttonsResponseMessage", "selectedButtonId")
            .or_else(|| pressed("templateButtonReplyMessage", "selectedId"))
            .or_else(|| details::choice(member(&row["singleSelectReply"], "selectedRowId"), &row["title"]))
            .or_else(|| {
                // A form has a token, and may have a field of its own that is called `id`.
                let (title, values) = self.native_flow_reply();
                details::choice(values.get("id").filter(|_| values["flow_token"].is_null())?, title)
            })
    }

    fn form_answers(&self) -> Option<String> {
        let (title, values) = self.native_flow_reply();
        lines([title].into_iter().chain(&FormReply::read(&values).answers))
    }

    /// What the sender saw, and the values that the button or the form returned.
    fn native_flow_reply(&self) -> (&'a Value, Value) {
        let reply = &self.content["interactiveResponseMessage"];
        (&reply["body"]["text"], object_in(member(member(reply, "nativeFlowResponseMessage"), "paramsJson")))
    }
}
