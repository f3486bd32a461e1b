//! Finding the files of a message, and fetching one.

use std::{
    path::{Component, Path},
    time::Duration,
};

use http::{Method, StatusCode};
use serde_json::{Value, json};

use super::{
    Telegram,
    bot_api::CallError,
    official_api,
    rich::{blocks, list},
};
use crate::{
    child::{File, Link, Reason},
    download::{Body, Failure, ask},
    source::json::Lenient,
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
        .chain(list(&message["paid_media"]["paid_media"]))
        .chain(blocks(&message["rich_message"]))
        .chain([&poll["media"], &poll["explanation_media"]])
        .chain(list(&poll["options"]).iter().map(|option| &option["media"]));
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
        // The server answers only once it has fetched the whole file.
        let patience = Duration::from_secs(600);
        let located: Value = self.call("getFile", &json!({ "file_id": file_id }), patience).await?;
        let path = located["file_path"].word().ok_or(Failure::passing(Reason::Unreachable))?;
        Ok(self.open_path(&path).await?.of_size(located["file_size"].positive()))
    }

    async fn open_path(&self, path: &str) -> Result<Body, Failure> {
        if path.starts_with('/') {
            return self.open_local(Path::new(path)).await;
        }
        if Path::new(path).components().any(|part| part == Component::ParentDir) {
            return Err(Failure::Final(Reason::BlockedPath));
        }
        // A server that runs without `--local` keeps each bot's files in a folder that is named after its token.
        if let Some(on_disk) = self.local_files.as_ref().map(|root| root.join(self.bot_token.expose()).join(path))
            && tokio::fs::try_exists(&on_disk).await.unwrap_or(false)
        {
            return self.open_local(&on_disk).await;
        }
        let bot = self.path_segment();
        let path = ["file", &bot].into_iter().chain(path.split('/'));
        let response = ask(self.api.request(Method::GET, &self.api_url, self.proxy.as_ref(), path)?).await?;
        // A self-hosted server serves no files by itself, so its 404 is about the set-up and not about the link.
        if response.status() == StatusCode::NOT_FOUND && self.api_url != official_api() {
            return Err(Failure::passing(Reason::NotServed));
        }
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
