//! The attachments of a Messenger or Instagram message: files, places, and the links and cards that it shares.

use serde_json::Value;

use crate::{
    message::{File, Link, Location},
    providers::common::{
        details::{self, elements},
        json::{Lenient, remove, remove_everywhere},
    },
};

/// The attachments whose URL is that of a story's file, which Meta forbids keeping.
const STORIES: [&str; 4] = ["ig_story", "story", "story_mention", "story_reply"];

const PREVIEWS: &[&str] = &["image_url", "photo_url", "video_url"];

pub(super) fn files(attachments: &[Value]) -> Vec<File> {
    let url = |attachment: &Value| attachment["payload"]["url"].non_empty_text();
    // Meta lists a sticker a second time as an image, for programs that do not know the type `sticker`.
    let sticker_url = attachments.iter().filter(|attachment| attachment["type"] == "sticker").find_map(url);
    // The two need not have the same URL or id, so the only image beside a sticker is always its repeat.
    let has_one_image = attachments.iter().filter(|attachment| attachment["type"] == "image").count() == 1;
    let is_repeat = |attachment: &Value| {
        attachment["type"] == "image"
            && sticker_url.is_some()
            && (has_one_image || file_kind(attachment) == Some("sticker") || url(attachment) == sticker_url)
    };
    let file = |attachment| {
        let kind = file_kind(attachment)?;
        Some(File { kind: Some(kind.into()), link: url(attachment).map(Link::Url), ..File::default() })
    };
    attachments.iter().filter(|attachment| !is_repeat(attachment)).filter_map(file).collect()
}

fn file_kind(attachment: &Value) -> Option<&str> {
    match attachment["type"].as_str()? {
        "image" if !attachment["payload"]["sticker_id"].is_null() => Some("sticker"),
        "file" => Some("document"),
        kind @ ("image" | "video" | "audio" | "sticker") => Some(kind),
        _ => None,
    }
}

/// Whether it is a link, a reel, a post or a card.
fn is_shared(attachment: &Value) -> bool {
    file_kind(attachment).is_none() && !STORIES.iter().any(|name| attachment["type"] == *name)
}

pub(super) fn location(attachments: &[Value]) -> Option<Location> {
    attachments.iter().find_map(|attachment| {
        let place = &attachment["payload"]["coordinates"];
        details::location([&place["lat"], &place["long"]], &attachment["title"], &Value::Null)
    })
}

/// The words and the link of each thing that is shared. Beside a text, a `fallback` is only the preview of a link in it.
pub(super) fn words(attachments: &[Value], has_text: bool) -> Vec<&Value> {
    let says_more = |attachment: &&Value| {
        is_shared(attachment) && attachment["type"] != "location" && !(has_text && attachment["type"] == "fallback")
    };
    let mut words = Vec::new();
    for attachment in attachments.iter().filter(says_more) {
        words.push(&attachment["title"]);
        push_words_of_card(&attachment["payload"], &mut words);
        words.extend([&attachment["url"], &attachment["payload"]["url"]]);
    }
    words
}

/// The limit on JSON's nesting bounds the depth.
fn push_words_of_card<'a>(card: &'a Value, words: &mut Vec<&'a Value>) {
    words.extend(["title", "subtitle", "text"].map(|name| &card[name]));
    let lists = [&card["elements"], &card["generic"]["elements"], &card["product"]["elements"], &card["buttons"]];
    lists.into_iter().flat_map(elements).for_each(|part| push_words_of_card(part, words));
}

/// The links that a sender shared stay.
pub(super) fn without_file_urls(message: &Value) -> Value {
    let mut message = message.clone();
    remove_everywhere(&mut message, PREVIEWS);
    remove(&mut message, "/reply_to/story", &["url"]);
    let attachments = message.get_mut("attachments").and_then(Value::as_array_mut).into_iter().flatten();
    attachments.filter(|attachment| !is_shared(attachment)).for_each(|file| remove_everywhere(file, &["url"]));
    message
}
