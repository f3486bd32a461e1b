//! Downloading a file from WAHA, whose URLs name the address at which it knows itself, and so usually localhost.

use futures::future::BoxFuture;
use http::{Method, StatusCode};
use percent_encoding::percent_decode_str;
use reqwest::{RequestBuilder, Response};
use serde::{Deserialize, Serialize};
use url::Url;

use super::settings::Waha;
use crate::{
    message::{Link, Reason},
    providers::common::{
        capability::{Files, Warning},
        file::{FileBody, FileError, PublicHosts},
        file_api::{json_of, refuses_credentials, try_credentials},
    },
};

/// What it takes to fetch a file, and to have WAHA download it again once it has deleted its copy.
#[derive(Serialize, Deserialize)]
pub(super) struct FileName {
    #[serde(flatten)]
    location: FilePath,
    session: String,
    chat: String,
    message: String,
}

/// Where WAHA serves a file.
#[derive(Serialize, Deserialize)]
struct FilePath {
    /// The parts of its path after `/api/files` or `/api/s3`.
    path: Vec<String>,
    /// WAHA passes it on from S3, as it does with `WAHA_S3_PROXY_FILES`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_in_s3: bool,
}

impl FileName {
    /// A URL that is not WAHA's own is a presigned one, and is fetched with no key.
    pub(super) fn of(url: String, session: &str, chat: &str, message: &str) -> Link {
        let Some(location) = path_of_file(&url) else { return Link::Url(url) };
        let name = Self { location, session: session.into(), chat: chat.into(), message: message.into() };
        Link::Api(serde_json::to_string(&name).expect("strings can be written as JSON"))
    }
}

fn path_of_file(url: &str) -> Option<FilePath> {
    let url = Url::parse(url).ok()?;
    let after = |folder| Some(url.path().split_once(folder)?.1);
    let (local, in_s3) = (after("/api/files/"), after("/api/s3/"));
    // A part with an escaped slash could name another of the API's paths, to which the key must not go.
    let path = local
        .or(in_s3)?
        .split('/')
        .map(|part| {
            Some(percent_decode_str(part).decode_utf8().ok()?.into_owned()).filter(|part| !part.contains(['/', '\\']))
        })
        .collect::<Option<_>>()?;
    Some(FilePath { path, is_in_s3: local.is_none() })
}

impl Files for Waha {
    fn credential_key(&self) -> &'static str {
        "api_key"
    }

    fn open<'a>(&'a self, name: &'a str, public: &'a dyn PublicHosts) -> BoxFuture<'a, Result<FileBody, FileError>> {
        Box::pin(async move {
            let name: FileName = serde_json::from_str(name).map_err(|_| FileError::Final(Reason::BadUrl))?;
            let mut response = self.get_file(&name.location, public).await?;
            if response.status() == StatusCode::NOT_FOUND {
                response = self.get_again(&name, public).await?;
            }
            // The key does not follow a redirect, so a refusal from elsewhere is about the link.
            if refuses_credentials(&response) && self.api_url.serves(response.url()) {
                Err(FileError::Final(Reason::Unauthorized))
            } else {
                response.try_into()
            }
        })
    }
}

impl Waha {
    pub(super) fn authorize(&self, request: RequestBuilder) -> RequestBuilder {
        request.header("x-api-key", self.api_key.expose())
    }

    async fn get_file(&self, file: &FilePath, public: &dyn PublicHosts) -> Result<Response, FileError> {
        let folder = if file.is_in_s3 { "s3" } else { "files" };
        let url = self.api_url.url(["api", folder].into_iter().chain(file.path.iter().map(String::as_str)));
        self.api_url.get(url, |request| self.authorize(request), public).await
    }

    /// WAHA deletes a file after three minutes. An engine that stores messages can download it from WhatsApp again.
    async fn get_again(&self, name: &FileName, public: &dyn PublicHosts) -> Result<Response, FileError> {
        const GONE: FileError = FileError::Final(Reason::Expired);
        let mut url = self.api_url.url(["api", &name.session, "chats", &name.chat, "messages", &name.message]);
        url.set_query(Some("downloadMedia=true"));
        let message = match json_of(self.api_url.get(url, |request| self.authorize(request), public).await?).await {
            Ok(message) => message,
            Err(FileError::Final(Reason::Rejected)) => return Err(GONE),
            Err(FileError::Temporary(..)) => return Err(FileError::Doubtful(Reason::Expired)),
            Err(other) => return Err(other),
        };
        self.get_file(&message["media"]["url"].as_str().and_then(path_of_file).ok_or(GONE)?, public).await
    }

    pub(super) async fn try_api_key(&self) -> Vec<Warning> {
        let request = self.api_url.request(Method::GET, self.api_url.url(["api", "files", "albumd-check"]));
        try_credentials(request.map(|request| self.authorize(request)), "api_key").await
    }
}
