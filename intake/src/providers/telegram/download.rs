//! Fetching a file: by a fresh link from `getFile`, or from a self-hosted server's disk.

use std::{
    path::{Component, Path},
    time::Duration,
};

use futures::future::BoxFuture;
use http::{Method, StatusCode};
use serde_json::{Value, json};

use super::{
    bot_api::CallError,
    settings::{Telegram, official_api},
};
use crate::{
    message::Reason,
    providers::common::{
        capability::Files,
        file::{FileBody, FileError, PublicHosts, request_file},
        json::Lenient,
    },
};

impl Files for Telegram {
    fn credential_key(&self) -> &'static str {
        "bot_token"
    }

    fn open<'a>(&'a self, file_id: &'a str, _: &'a dyn PublicHosts) -> BoxFuture<'a, Result<FileBody, FileError>> {
        Box::pin(self.open_file(file_id))
    }
}

impl Telegram {
    /// Asks for a fresh link and follows it. The link holds the bot's token, so it goes nowhere else.
    async fn open_file(&self, file_id: &str) -> Result<FileBody, FileError> {
        // The server answers only once it has fetched the whole file.
        let time_limit = Duration::from_secs(600);
        let located: Value = self.call("getFile", &json!({ "file_id": file_id }), time_limit).await?;
        let path = located["file_path"].non_empty_text().ok_or(FileError::temporary(Reason::Unreachable))?;
        Ok(self.open_path(&path).await?.of_size(located["file_size"].positive()))
    }

    async fn open_path(&self, path: &str) -> Result<FileBody, FileError> {
        if path.starts_with('/') {
            return self.open_local(Path::new(path)).await;
        }
        if Path::new(path).components().any(|part| part == Component::ParentDir) {
            return Err(FileError::Final(Reason::BlockedPath));
        }
        // A server that runs without `--local` keeps each bot's files in a folder that is named after its token.
        if let Some(on_disk) = self.local_files.as_ref().map(|root| root.join(self.bot_token.expose()).join(path))
            && tokio::fs::try_exists(&on_disk).await.unwrap_or(false)
        {
            return self.open_local(&on_disk).await;
        }
        let bot = self.path_segment();
        let path = ["file", &bot].into_iter().chain(path.split('/'));
        let response = request_file(self.request(Method::GET, path)?).await?;
        // A self-hosted server serves no files by itself, so its 404 is about the set-up and not about the link.
        if response.status() == StatusCode::NOT_FOUND && self.api_url != official_api() {
            return Err(FileError::temporary(Reason::NotServed));
        }
        match FileBody::try_from(response) {
            // The next try gets another link.
            Err(FileError::Final(Reason::Expired)) => Err(FileError::temporary(Reason::Expired)),
            other => other,
        }
    }

    async fn open_local(&self, path: &Path) -> Result<FileBody, FileError> {
        let root = self.local_files.as_ref().ok_or(FileError::Final(Reason::BlockedPath))?;
        let unreadable = |_| FileError::temporary(Reason::Unreachable);
        let root = tokio::fs::canonicalize(root).await.map_err(unreadable)?;
        let path = tokio::fs::canonicalize(path).await.map_err(unreadable)?;
        let metadata = tokio::fs::metadata(&path).await.map_err(unreadable)?;
        if !path.starts_with(root) || !metadata.is_file() {
            return Err(FileError::Final(Reason::BlockedPath));
        }
        Ok(FileBody::of_file(tokio::fs::File::open(path).await.map_err(unreadable)?, metadata.len()))
    }
}

impl From<CallError> for FileError {
    fn from(error: CallError) -> Self {
        let CallError::Refused { status, description, retry_after } = error else {
            return anyhow::Error::from(error).into();
        };
        match status {
            StatusCode::BAD_REQUEST if description.contains("file is too big") => Self::Final(Reason::TooLarge),
            // These words also cover the server's own trouble upstream.
            StatusCode::BAD_REQUEST if description.contains("temporarily unavailable") => {
                Self::temporary(Reason::Unreachable)
            }
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN | StatusCode::NOT_FOUND => {
                Self::Final(Reason::Unauthorized)
            }
            _ => Self::of_status(status, retry_after),
        }
    }
}
