//! What a message says.

use serde_json::Value;

use crate::{
    message::{Author, Contact, Content, File, Link, MessageKind, Reason},
    providers::common::{
        details::{self, elements, lines},
        json::{Lenient, remove},
    },
};

/// Everything but its ids and names. An edit leaves out whatever has not changed.
pub(super) fn of(message: &Value, sender: &Value, is_edit: bool) -> Content {
    let response = &message["interactive_response"];
    let (text, files) = (text(message, is_edit), files(message));
    let by_content = || {
        let has_files = files.as_ref().is_some_and(|files| !files.is_empty());
        MessageKind::of_content(has_files, text.as_ref().is_some_and(|text| !text.is_empty()))
    };
    Content {
        kind: kind(message).or_else(|| (!is_edit).then(by_content)),
        // WhatsApp gives the number 0 to the account's phone.
        author: (sender["device_id"].integer() == Some(0)).then_some(Author::BusinessApp),
        choice: details::choice(&response["selected_id"], &response["title"]),
        contacts: contacts(message),
        json: without_download_urls(message.clone()).to_string(),
        text,
        files,
        ..Content::default()
    }
}

/// Whether it has no content, and a type that an album's announcement may have.
pub(super) fn is_empty(message: &Value) -> bool {
    let album = &message["album"];
    let is_child =
        album["index"].integer().is_some() || album["id"].text().is_some_and(|id| Some(id) != message["id"].text());
    let may_announce = match message["type"].as_str().unwrap_or_default() {
        "" | "album" | "text" | "unknown" => true,
        // A child whose file has yet to come keeps its place in the album.
        "image" | "video" => !is_child,
        _ => false,
    };
    may_announce
        && text(message, false).unwrap_or_default().is_empty()
        && files(message).unwrap_or_default().is_empty()
        && ["contacts", "interactive_response", "referral"].iter().all(|name| message[name].is_null())
}

/// Its own text, among the words of a card, a poll, a product or an order.
fn text(message: &Value, is_edit: bool) -> Option<String> {
    let [card, poll, product] = ["interactive", "poll", "product"].map(|name| &message[name]);
    // The provider documents no field for a caption. `text` is the likely one.
    let own = message["text"].non_empty_text().or_else(|| message["caption"].text()).or_else(|| message["text"].text());
    let main = [
        &card["body"],
        &message["interactive_response"]["title"],
        &poll["question"],
        &product["title"],
        &message["order"]["title"],
    ];
    // An edit of only a footer or a button must not take the place of all the words.
    if is_edit && own.is_none() && lines(main).is_none() {
        return None;
    }
    let own_line = Value::from(own.clone());
    let options = elements(&card["buttons"]).iter().chain(elements(&poll["options"])).map(|option| &option["title"]);
    let parts = [&card["header"]["text"], &own_line].into_iter().chain(main);
    lines(parts.chain([&product["description"], &card["footer"]]).chain(options)).or(own)
}

/// The cards are in a list, or else in the text.
fn contacts(message: &Value) -> Option<Vec<Contact>> {
    match message["contacts"].as_array() {
        Some(cards) => {
            Some(cards.iter().filter_map(|it| it["vcard"].as_str()).flat_map(Contact::from_vcards).collect())
        }
        None => message["text"].as_str().filter(|_| message["type"] == "contact").map(Contact::from_vcards),
    }
}

fn kind(message: &Value) -> Option<MessageKind> {
    Some(match message["type"].as_str().filter(|name| !name.is_empty())? {
        "text" | "link_preview" => MessageKind::Text,
        "image" | "video" | "audio" | "document" | "sticker" => MessageKind::Media,
        "unknown" => MessageKind::StandIn,
        _ => MessageKind::Other,
    })
}

/// The attachments, then any picture of a card, a product or an order.
fn files(message: &Value) -> Option<Vec<File>> {
    let listed = message["attachments"].as_array();
    let header = Some(&message["interactive"]["header"]["attachment"]).filter(|file| file.is_object());
    let pictures = [&message["product"]["image_url"], &message["order"]["thumbnail_url"]].map(Lenient::non_empty_text);
    let picture = |url| File { kind: Some("image".into()), link: Some(Link::Url(url)), ..File::default() };
    let files = listed.into_iter().flatten().chain(header).map(file).chain(pictures.into_iter().flatten().map(picture));
    Some(Vec::from_iter(files)).filter(|files| listed.is_some() || !files.is_empty())
}

fn file(attachment: &Value) -> File {
    let metadata = &attachment["metadata"];
    let expired = attachment["expired"].is_true();
    let withheld = if metadata["is_big_file"].is_true() {
        Some(Reason::TooLarge)
    } else {
        (expired || metadata["download_status"] == "expired").then_some(Reason::Expired)
    };
    File {
        key: attachment["id"].non_empty_text(),
        kind: attachment["type"].non_empty_text(),
        mime_type: attachment["mimetype"].non_empty_text(),
        name: metadata["filename"].non_empty_text().or_else(|| attachment["title"].non_empty_text()),
        size: [&attachment["size"], &metadata["file_length"], &metadata["size"]]
            .into_iter()
            .find_map(Lenient::positive),
        width: metadata["width"].positive(),
        height: metadata["height"].positive(),
        link: attachment["url"].non_empty_text().filter(|_| !expired).map(Link::Url),
        withheld,
        inline: None,
    }
}

fn without_download_urls(mut message: Value) -> Value {
    const OF_A_FILE: &[&str] = &["url", "thumbnail_url"];
    for attachment in message.get_mut("attachments").and_then(Value::as_array_mut).into_iter().flatten() {
        remove(attachment, "", OF_A_FILE);
    }
    remove(&mut message, "/interactive/header/attachment", OF_A_FILE);
    for holder in ["/product", "/order", "/referral", "/link_preview"] {
        remove(&mut message, holder, &["image_url", "thumbnail_url", "media_url"]);
    }
    message
}
