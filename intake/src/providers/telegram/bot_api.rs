//! Calling Bot API methods. The token is in every URL, so no error keeps one.

use std::time::Duration;

use bytes::Bytes;
use http::{Method, StatusCode};
use reqwest::RequestBuilder;
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::{Value, value::RawValue};

use super::settings::Telegram;
use crate::{
    message::MOST_ITEMS,
    providers::common::{
        api::{read_answer, url_under},
        file::retry_after,
        http_clients::Manner,
    },
};

/// A hundred large updates fit in this.
const LARGEST_ANSWER: usize = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub(super) enum CallError {
    #[error("the Bot API answered {status}: {description:?}")]
    Refused { status: StatusCode, description: String, retry_after: Option<Duration> },
    #[error("cannot reach the Bot API: {0:#}")]
    Unreachable(anyhow::Error),
}

impl CallError {
    /// A token that is not even of the right form gets 404.
    pub(super) fn refuses_token(&self) -> bool {
        matches!(self, Self::Refused { status: StatusCode::UNAUTHORIZED | StatusCode::NOT_FOUND, .. })
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Refusal {
    description: String,
    parameters: Parameters,
}

#[derive(Default, Deserialize)]
struct Parameters {
    retry_after: Option<u64>,
}

#[derive(Deserialize)]
struct Success<T> {
    result: T,
}

fn result_in<T: DeserializeOwned>(answer: &str) -> Result<T, CallError> {
    let success = serde_json::from_str(answer).map(|Success { result }| result);
    success.map_err(|_| CallError::Unreachable(anyhow::anyhow!("api_url does not answer as one")))
}

impl Telegram {
    pub(super) async fn call<T: DeserializeOwned>(
        &self,
        method: &str,
        parameters: &Value,
        time_limit: Duration,
    ) -> Result<T, CallError> {
        self.send(method, |request| request.json(parameters).timeout(time_limit)).await
    }

    /// Calls a method with whatever body `fill` gives the request.
    pub(super) async fn send<T: DeserializeOwned>(
        &self,
        method: &str,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<T, CallError> {
        result_in(&String::from_utf8_lossy(&self.exchange(method, fill).await?))
    }

    /// Calls a method whose result is a list, and returns each item as the bytes that it came in.
    pub(super) async fn call_for_list(
        &self,
        method: &str,
        parameters: &Value,
        time_limit: Duration,
    ) -> Result<Vec<Bytes>, CallError> {
        let answer = self.exchange(method, |request| request.json(parameters).timeout(time_limit)).await?;
        // Each byte becomes a character that JSON allows in a string, and whose low eight bits are that byte. So an item
        // that is not UTF-8, or that has a raw control character, spoils no other.
        let as_character = |byte: &u8| match byte {
            0..0x20 if !byte.is_ascii_whitespace() => char::from_u32(0x100 + u32::from(*byte)).unwrap_or_default(),
            _ => char::from(*byte),
        };
        let answer = String::from_iter(answer.iter().map(as_character));
        // Counting the items takes no memory, while each that is kept takes far more than its shortest text.
        if result_in::<Vec<IgnoredAny>>(&answer)?.len() > MOST_ITEMS {
            return Err(CallError::Unreachable(anyhow::anyhow!("api_url answers with more than {MOST_ITEMS} items")));
        }
        let items: Vec<Box<RawValue>> = result_in(&answer)?;
        Ok(items.iter().map(|item| item.get().chars().map(|character| character as u8).collect()).collect())
    }

    /// The body of a successful answer.
    async fn exchange(
        &self,
        method: &str,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Bytes, CallError> {
        let exchange = async {
            let request = self.request(Method::POST, [&*self.path_segment(), method])?;
            let response = fill(request).send().await.map_err(reqwest::Error::without_url)?;
            anyhow::Ok((
                response.status(),
                retry_after(response.headers()),
                read_answer(response, LARGEST_ANSWER).await?,
            ))
        };
        let (status, wait, answer) = exchange.await.map_err(CallError::Unreachable)?;
        if status.is_success() {
            return Ok(answer);
        }
        let Refusal { description, parameters } =
            serde_json::from_str(&String::from_utf8_lossy(&answer)).unwrap_or_default();
        Err(CallError::Refused {
            status,
            description: description.replace(self.bot_token.expose(), "…"),
            retry_after: parameters.retry_after.map(Duration::from_secs).or(wait),
        })
    }

    /// A request to `api_url` with `path` appended.
    pub(super) fn request<'a>(
        &self,
        method: Method,
        path: impl IntoIterator<Item = &'a str>,
    ) -> anyhow::Result<RequestBuilder> {
        self.http.request(Manner::FollowingRedirects, method, url_under(&self.api_url, path))
    }

    pub(super) fn path_segment(&self) -> String {
        format!("bot{}", self.bot_token.expose())
    }
}
