//! Finding the files of a message, and fetching one.

use std::{path::Path, time::Duration};

use http::{Method, StatusCode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Telegram, bot_api::CallError};
use crate::{
    child::{File, Link, Reason},
    download::{Body, Failure, ask},
    source::json::Lenient,
};

/// The members that hold one file each, and the kind that albumd calls it.
const SINGLE: [(&str, &str); 8] = [
    ("live_photo", "video"),
    ("video", "video"),
    ("animation", "animation"),
    ("audio", "audio"),
    ("voice", "voice"),
    ("video_note", "video_note"),
    ("sticker", "sticker"),
    ("document", "document"),
];

/// The files of the message itself. One that it quotes is not its own.
pub(super) fn of(message: &Value) -> Vec<File> {
    let mut files = held_by(message);
    for container in ["paid_media", "rich_message"] {
        search(&message[container], &mut files);
    }
    files
}

fn search(value: &Value, files: &mut Vec<File>) {
    let held = held_by(value);
    match value {
        Value::Array(items) => items.iter().for_each(|item| search(item, files)),
        Value::Object(members) if held.is_empty() => members.values().for_each(|member| search(member, files)),
        _ => files.extend(held),
    }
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
        key: object["file_unique_id"].word().or_else(|| object["file_id"].word()),
        kind: Some(kind.into()),
        mime_type: object["mime_type"].word(),
        name: object["file_name"].word(),
        size: object["file_size"].positive(),
        width: object["width"].positive(),
        height: object["height"].positive(),
        link: object["file_id"].word().map(Link::Api),
        withheld: None,
    }
}

impl Telegram {
    /// Asks for a fresh link and follows it. The link holds the bot's token, so it goes nowhere else.
    pub(super) async fn open_file(&self, file_id: &str) -> Result<Body, Failure> {
        #[derive(Deserialize)]
        struct Located {
            file_path: Option<String>,
        }

        // The server answers only once it has fetched the whole file.
        let patience = Duration::from_secs(600);
        let located: Located = self.call("getFile", &json!({ "file_id": file_id }), patience).await?;
        let path = located.file_path.ok_or(Failure::passing(Reason::Unreachable))?;
        if path.starts_with('/') {
            return self.open_local(Path::new(&path)).await;
        }
        let bot = self.path_segment();
        let path = ["file", &bot].into_iter().chain(path.split('/'));
        let response = ask(self.api.request(Method::GET, &self.api_url, self.proxy.as_ref(), path)?).await?;
        match Body::try_from(response) {
            // The next try gets another link.
            Err(Failure::Final(Reason::Expired)) => Err(Failure::passing(Reason::Expired)),
            other => other,
        }
    }

    async fn open_local(&self, path: &Path) -> Result<Body, Failure> {
        let root = self.local_files.as_ref().ok_or(Failure::Final(Reason::BlockedPath))?;
        let unreadable = |_| Failure::passing(Reason::Unreachable);
        let root = tokio::fs::canonicalize(root).await.map_err(unreadable)?;
        let path = tokio::fs::canonicalize(path).await.map_err(unreadable)?;
        let metadata = tokio::fs::metadata(&path).await.map_err(unreadable)?;
        if !path.starts_with(root) || !metadata.is_file() {
            return Err(Failure::Final(Reason::BlockedPath));
        }
        Ok(Body::of_file(tokio::fs::File::open(path).await.map_err(unreadable)?, metadata.len()))
    }
}

impl From<CallError> for Failure {
    fn from(error: CallError) -> Self {
        let CallError::Refused { status, description, retry_after } = error else {
            return anyhow::Error::from(error).into();
        };
        match status {
            StatusCode::BAD_REQUEST if description.contains("file is too big") => Self::Final(Reason::TooLarge),
            // These words also cover the server's own trouble upstream.
            StatusCode::BAD_REQUEST if description.contains("temporarily unavailable") => {
                Self::passing(Reason::Unreachable)
            }
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN | StatusCode::NOT_FOUND => {
                Self::Final(Reason::Unauthorized)
            }
            _ => Self::of_status(status, retry_after),
        }
    }
}
