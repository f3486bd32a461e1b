//! What a message of the WhatsApp Cloud API says.

use serde_json::Value;

use crate::{
    message::{Content, File, Link, MessageKind, Skip},
    providers::common::{
        details::{self, FormReply, elements, lines},
        json::{Lenient, remove},
    },
};

/// The error on a message of a type that the API never passes on, so that no content will follow.
const UNKNOWN_TYPE: i64 = 131_051;

const FILES: [&str; 5] = ["image", "video", "audio", "document", "sticker"];

/// The API reports these as unsupported messages, though each only announces or acts on other messages.
const NO_MESSAGE: [&str; 7] = ["album", "edit", "keep_in_chat", "pin", "poll_update", "reaction", "revoke"];

/// What an unsupported message is, if nobody should answer it.
pub(super) fn unsupported_event(message: &Value) -> Option<&'static str> {
    let unsupported = &message["unsupported"];
    NO_MESSAGE.into_iter().find(|name| unsupported["type"] == *name || unsupported["raw_type"] == *name)
}

/// Everything but who sent it and where. `files` is `None` if the API passed no content.
pub(super) fn of(message: &Value) -> Result<Content, Skip> {
    let kind = kind(message);
    let interactive = &message["interactive"];
    let choice = details::choice(&message["button"]["payload"], &message["button"]["text"]).or_else(|| {
        let mut replies = ["button_reply", "list_reply"].into_iter().map(|name| &interactive[name]);
        replies.find_map(|reply| details::choice(&reply["id"], &reply["title"]))
    });
    let form = FormReply::read(&interactive["nfm_reply"]["response_json"]);
    let own_file = media(message).map(|(kind, media)| file(kind.into(), media));
    let uploads = form.files.iter().map(|upload| file(File::kind_of(upload["mime_type"].as_str()), upload));
    let files = own_file.into_iter().chain(uploads).collect::<Result<_, _>>()?;
    let place = &message["location"];
    let contact = |card: &Value| {
        let numbers = elements(&card["phones"]).iter().map(|it| it.get("phone").unwrap_or(&it["wa_id"]));
        details::contact(card["name"]["formatted_name"].text(), numbers)
    };
    let picked = || Some(details::words_of_choice(choice.as_ref()?, &interactive["list_reply"]["description"]));
    Ok(Content {
        text: text(message).or_else(picked).or_else(|| other_words(message, &form)),
        files: Some(files).filter(|_| !matches!(kind, MessageKind::Unsupported | MessageKind::StandIn)),
        json: without_urls(message).to_string(),
        kind: Some(kind),
        choice,
        location: details::location([&place["latitude"], &place["longitude"]], &place["name"], &place["address"]),
        contacts: message["contacts"].as_array().map(|cards| cards.iter().filter_map(contact).collect()),
        ..Content::default()
    })
}

/// Only a text or a caption can be edited, so the file stays.
pub(super) fn of_edit(new: &Value) -> Result<Content, Skip> {
    let text = text(new).ok_or_else(|| Skip::unreadable("edit.message has no text and no file"))?;
    let mut json = without_urls(new);
    if let Some((name, _)) = media(new) {
        json[name]["caption"] = text.as_str().into();
    }
    Ok(Content { text: Some(text), json: json.to_string(), ..Content::default() })
}

fn kind(message: &Value) -> MessageKind {
    match message["type"].as_str().unwrap_or_default() {
        "text" => MessageKind::Text,
        "unsupported" if message["errors"][0]["code"].integer() == Some(UNKNOWN_TYPE) => MessageKind::Unsupported,
        "" | "unsupported" | "media_placeholder" => MessageKind::StandIn,
        "request_welcome" => MessageKind::Service,
        name if FILES.contains(&name) => MessageKind::Media,
        _ => MessageKind::Other,
    }
}

fn media(message: &Value) -> Option<(&'static str, &Value)> {
    FILES.into_iter().map(|name| (name, &message[name])).find(|(_, media)| media.is_object())
}

/// A file with no caption has an empty one.
fn text(message: &Value) -> Option<String> {
    let caption = || Some(media(message)?.1["caption"].text().unwrap_or_default());
    message["text"]["body"].text().or_else(caption)
}

/// The note and the items of an order, the words of a card, or the answers to a form.
fn other_words(message: &Value, form: &FormReply) -> Option<String> {
    let interactive = &message["interactive"];
    let card = ["header", "body", "footer"].map(|part| &interactive[part]["text"]);
    let ordered = Vec::from_iter(elements(&message["order"]["product_items"]).iter().filter_map(order_line));
    let first = [&message["order"]["text"], &interactive["nfm_reply"]["body"]];
    lines(first.into_iter().chain(&ordered).chain(card).chain(&form.answers))
}

/// The API names a product only by the business's own id for it.
fn order_line(item: &Value) -> Option<Value> {
    let product = item["product_retailer_id"].non_empty_text()?;
    Some(format!("{} × {product}", item["quantity"].positive().unwrap_or(1)).into())
}

fn file(kind: String, media: &Value) -> Result<File, Skip> {
    let id = media["id"].id("the file's id")?;
    Ok(File {
        key: media["sha256"].id("sha256")?.or(id.clone()),
        kind: Some(kind),
        mime_type: media["mime_type"].non_empty_text(),
        name: media["filename"].non_empty_text().or_else(|| media["file_name"].non_empty_text()),
        link: id.map(Link::Api),
        ..File::default()
    })
}

fn without_urls(message: &Value) -> Value {
    let mut message = message.clone();
    FILES.iter().for_each(|name| remove(&mut message, &format!("/{name}"), &["url"]));
    remove(&mut message, "/referral", &["image_url", "video_url", "thumbnail_url"]);
    message
}
