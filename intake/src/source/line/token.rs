//! Stateless channel access tokens. LINE sets no limit on how many are active, so each replica fetches its own.

use std::time::Duration;

use albumd_platform::{secret::Secret, server::STALL};
use http::{Method, StatusCode, header::CONTENT_TYPE};
use tokio::{sync::Mutex, time::Instant};
use url::{Url, form_urlencoded};

use super::{Line, official_api};
use crate::{
    body,
    child::Reason,
    download::{Failure, ask, retry_after},
    source::json::{self, Lenient},
};

const LARGEST_ANSWER: usize = 64 << 10;

/// The latest token, and when to replace it.
#[derive(Default)]
pub(super) struct Cache(Mutex<Option<(Secret, Instant)>>);

impl Cache {
    /// Drops a token that LINE has refused, unless another download has replaced it already.
    pub(super) async fn forget(&self, refused: &Secret) {
        self.0.lock().await.take_if(|(token, _)| token.matches(refused.expose().as_bytes()));
    }
}

impl Line {
    /// The token for the content API.
    pub(super) async fn token(&self) -> Result<Secret, Failure> {
        let Some(channel_id) = &self.channel_id else {
            return self.access_token.clone().ok_or(Failure::Final(Reason::Unauthorized));
        };
        // The lock is held during the call, so that the downloads of one album share one token.
        let mut cached = self.token.0.lock().await;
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
        Err(Failure::Final(Reason::Unauthorized))
    }

    /// A token and its life, or `None` if LINE refuses the secret.
    async fn fetch_token(&self, channel_id: &str, secret: &Secret) -> Result<Option<(Secret, Duration)>, Failure> {
        let fields =
            [("grant_type", "client_credentials"), ("client_id", channel_id), ("client_secret", secret.expose())];
        let form = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        let request =
            self.api.request(Method::POST, &self.token_host(), self.proxy.as_ref(), ["oauth2", "v3", "token"])?;
        let request = request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(form).timeout(STALL);
        let response = ask(request).await?;
        match response.status() {
            StatusCode::OK => {}
            StatusCode::BAD_REQUEST | StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => return Ok(None),
            _ => return Err(Failure::Passing(Reason::Unreachable, retry_after(response.headers()))),
        }
        let answer = json::parse(&body::of_response(response, LARGEST_ANSWER).await?).unwrap_or_default();
        let token = answer["access_token"].word().ok_or(Failure::passing(Reason::Unreachable))?;
        let seconds: u32 = answer["expires_in"].positive().unwrap_or_default();
        Ok(Some((token.as_str().into(), Duration::from_secs(seconds.into()))))
    }

    /// LINE issues tokens on another host than it serves files. Any other `api_url` stands for both.
    fn token_host(&self) -> Url {
        match self.api_url == official_api() {
            true => "https://api.line.me".parse().expect("the URL is valid"),
            false => self.api_url.clone(),
        }
    }
}
