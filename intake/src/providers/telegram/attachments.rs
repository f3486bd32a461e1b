//! Finding the files of a message.

use serde_json::Value;

use super::text::blocks;
use crate::{
    message::{File, Link},
    providers::common::{details::elements, json::Lenient},
};

/// The members that hold one file each, and the kind that albumd calls it.
const SINGLE: [(&str, &str); 9] = [
    ("live_photo", "video"),
    ("video", "video"),
    ("animation", "animation"),
    ("audio", "audio"),
    ("voice", "voice"),
    ("voice_note", "voice"),
    ("video_note", "video_note"),
    ("sticker", "sticker"),
    ("document", "document"),
];

/// The files of the message itself. One that it quotes is not its own.
pub(super) fn of(message: &Value) -> Vec<File> {
    let poll = &message["poll"];
    let holders = std::iter::once(message)
        .chain(elements(&message["paid_media"]["paid_media"]))
        .chain(blocks(&message["rich_message"]))
        .chain([&poll["media"], &poll["explanation_media"]])
        .chain(elements(&poll["options"]).iter().map(|option| &option["media"]));
    holders.flat_map(held_by).collect()
}

fn held_by(holder: &Value) -> Vec<File> {
    let area = |size: &&Value| {
        let [width, height, bytes] = ["width", "height", "file_size"].map(|key| size[key].integer().unwrap_or(0));
        (width.saturating_mul(height), bytes)
    };
    let renditions = holder["photo"].as_array().or(holder["live_photo"]["photo"].as_array());
    let photo = renditions.and_then(|sizes| sizes.iter().max_by_key(area)).map(|size| (size, "image"));
    // An animation is also given as a document.
    let repeats = |key| key == "document" && holder["animation"].is_object();
    let others = SINGLE.into_iter().filter(|(key, _)| !repeats(*key)).map(|(key, kind)| (&holder[key], kind));
    photo.into_iter().chain(others).filter(|(object, _)| object.is_object()).map(file).collect()
}

fn file((object, kind): (&Value, &str)) -> File {
    File {
        key: object["file_unique_id"].non_empty_text().or_else(|| object["file_id"].non_empty_text()),
        kind: Some(kind.into()),
        mime_type: object["mime_type"].non_empty_text(),
        name: object["file_name"].non_empty_text(),
        size: object["file_size"].positive(),
        width: object["width"].positive(),
        height: object["height"].positive(),
        link: object["file_id"].non_empty_text().map(Link::Api),
        ..File::default()
    }
}
