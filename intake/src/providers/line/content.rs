//! Downloading files from the content API, and fetching the tokens that it takes.
//!
//! LINE sets no limit on how many stateless tokens are active, so each replica fetches its own.

use std::time::Duration;

use albumd_platform::{secret::Secret, server::STALL};
use futures::future::BoxFuture;
use http::{Method, StatusCode, header::CONTENT_TYPE};
use reqwest::RequestBuilder;
use tokio::time::Instant;
use url::{Url, form_urlencoded};

use super::settings::{Line, official_api};
use crate::{
    message::Reason,
    providers::common::{
        api::{read_answer, url_under},
        capability::{Files, Warning},
        file::{FileBody, FileError, PublicHosts, request_file, retry_after},
        file_api::{NOT_PUBLIC, REFUSAL_MEANS, try_credentials},
        http_clients::Manner,
        json::{self, Lenient},
    },
};

const LARGEST_ANSWER: usize = 64 << 10;

impl Files for Line {
    fn credential_key(&self) -> &'static str {
        if self.channel_id.is_some() { "secrets" } else { "access_token" }
    }

    fn open<'a>(&'a self, message_id: &'a str, _: &'a dyn PublicHosts) -> BoxFuture<'a, Result<FileBody, FileError>> {
        Box::pin(async move {
            let request = self.request_for(message_id)?;
            let token = self.token().await?;
            let response = request_file(request.bearer_auth(token.expose())).await?;
            match response.status() {
                StatusCode::UNAUTHORIZED if self.channel_id.is_some() => {
                    self.forget(&token).await;
                    Err(FileError::temporary(Reason::Unauthorized))
                }
                StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => Err(FileError::Final(Reason::Unauthorized)),
                _ => response.try_into(),
            }
        })
    }
}

impl Line {
    /// Warns unless LINE gives a token, or takes the configured one in a request for a file that does not exist.
    pub(super) async fn try_token(&self) -> Vec<Warning> {
        if let Some(token) = &self.access_token {
            let request = self.request_for("0").map(|request| request.bearer_auth(token.expose()));
            return try_credentials(request, "access_token").await;
        }
        Vec::from_iter(self.token().await.err().map(|failure| match failure {
            FileError::Final(Reason::BlockedAddress) => Warning::NoAnswer(NOT_PUBLIC.into()),
            FileError::Final(_) => {
                Warning::Refused(format!("LINE gives no token for channel_id and secrets, {REFUSAL_MEANS}"))
            }
            _ => Warning::NoAnswer("cannot reach LINE to fetch a token".into()),
        }))
    }

    fn request_for(&self, message_id: &str) -> Result<RequestBuilder, FileError> {
        let path = ["v2", "bot", "message", message_id, "content"];
        Ok(self.http.request(Manner::FollowingRedirects, Method::GET, url_under(&self.api_url, path))?)
    }

    /// Has the next call fetch another token, unless one has done so already.
    pub(super) async fn forget(&self, token: &Secret) {
        self.fetched_token.lock().await.take_if(|(kept, _)| kept == token);
    }

    /// The channel's access token.
    pub(super) async fn token(&self) -> Result<Secret, FileError> {
        let Some(channel_id) = &self.channel_id else {
            return self.access_token.clone().ok_or(FileError::Final(Reason::Unauthorized));
        };
        // The lock is held during the call, so that the downloads of one album share one token.
        let mut cached = self.fetched_token.lock().await;
        if let Some((token, _)) = cached.as_ref().filter(|(_, replace_at)| Instant::now() < *replace_at) {
            return Ok(token.clone());
        }
        // During a rotation, only one of the secrets is the channel's.
        for secret in self.secrets.iter() {
            let asked_at = Instant::now();
            if let Some((token, life)) = self.fetch_token(channel_id.trim(), secret).await? {
                *cached = Some((token.clone(), asked_at + life.mul_f32(0.8)));
                return Ok(token);
            }
        }
        Err(FileError::Final(Reason::Unauthorized))
    }

    /// A token and its life, or `None` if LINE refuses the secret.
    async fn fetch_token(&self, channel_id: &str, secret: &Secret) -> Result<Option<(Secret, Duration)>, FileError> {
        let fields =
            [("grant_type", "client_credentials"), ("client_id", channel_id), ("client_secret", secret.expose())];
        let form = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        let url = url_under(&self.main_host(), ["oauth2", "v3", "token"]);
        let request = self.http.request(Manner::FollowingRedirects, Method::POST, url)?;
        let request = request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(form).timeout(STALL);
        let response = request_file(request).await?;
        match response.status() {
            StatusCode::OK => {}
            StatusCode::BAD_REQUEST | StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => return Ok(None),
            _ => return Err(FileError::Temporary(Reason::Unreachable, retry_after(response.headers()))),
        }
        let answer = json::parse(&read_answer(response, LARGEST_ANSWER).await?).unwrap_or_default();
        let token = answer["access_token"].non_empty_text().ok_or(FileError::temporary(Reason::Unreachable))?;
        let seconds: u32 = answer["expires_in"].positive().unwrap_or_default();
        Ok(Some((token.as_str().into(), Duration::from_secs(seconds.into()))))
    }

    /// LINE serves files on one host and all else on another. Any other `api_url` stands for both.
    pub(super) fn main_host(&self) -> Url {
        match self.api_url == official_api() {
            true => "https://api.line.me".parse().expect("the URL is valid"),
            false => self.api_url.clone(),
        }
    }
}
