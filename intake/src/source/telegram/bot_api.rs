//! Calling Bot API methods. The token is in every URL, so no error keeps one.

use std::time::Duration;

use bytes::Bytes;
use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use http::{Method, StatusCode};
use reqwest::RequestBuilder;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};

use super::Telegram;
use crate::{body, download::retry_after};

/// Room for a hundred large updates.
const LARGEST_ANSWER: usize = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CallError {
    #[error("the Bot API answered {status}: {description:?}")]
    Refused { status: StatusCode, description: String, retry_after: Option<Duration> },
    #[error("cannot reach the Bot API: {0:#}")]
    Unreachable(anyhow::Error),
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
    pub(crate) async fn call<T: DeserializeOwned>(
        &self,
        method: &str,
        parameters: &Value,
        patience: Duration,
    ) -> Result<T, CallError> {
        self.send(method, |request| request.json(parameters).timeout(patience)).await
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
        patience: Duration,
    ) -> Result<Vec<Bytes>, CallError> {
        let answer = self.exchange(method, |request| request.json(parameters).timeout(patience)).await?;
        // Latin-1 gives each byte a character of its own, so an item that is not UTF-8 spoils no other.
        let items: Vec<Box<RawValue>> = result_in(&decode_latin1(&answer))?;
        Ok(items.iter().map(|item| encode_latin1_lossy(item.get()).into_owned().into()).collect())
    }

    /// The body of a successful answer.
    async fn exchange(
        &self,
        method: &str,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Bytes, CallError> {
        let exchange = async {
            let request =
                self.api.request(Method::POST, &self.api_url, self.proxy.as_ref(), [&*self.path_segment(), method])?;
            let response = fill(request).send().await.map_err(reqwest::Error::without_url)?;
            anyhow::Ok((
                response.status(),
                retry_after(response.headers()),
                body::of_response(response, LARGEST_ANSWER).await?,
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

    pub(super) fn path_segment(&self) -> String {
        format!("bot{}", self.bot_token.expose())
    }
}
