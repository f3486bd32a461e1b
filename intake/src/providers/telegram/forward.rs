//! Passing an update on to a bot's own webhook, and acting on its response as Telegram would.

use std::time::Duration;

use anyhow::{Context, ensure};
use bytes::Bytes;
use futures::future::BoxFuture;
use http::{HeaderValue, Method, header::CONTENT_TYPE};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::{
    queues,
    settings::{Forward, SECRET_HEADER, Telegram},
    update,
};
use crate::{
    message::ForwardQueue,
    providers::common::{api::read_answer, capability::Forwarding, http_clients::Manner},
};

/// These are Telegram's own limits.
const TIMEOUT: Duration = Duration::from_secs(60);
const LARGEST_REPLY: usize = 50 << 20;

impl Forwarding for Telegram {
    fn wants(&self, update: &Value) -> bool {
        self.forward == Some(Forward::All) || !update::is_album_member(update)
    }

    fn queue(&self, update: &Value) -> ForwardQueue {
        queues::of(update)
    }

    fn forward(&self, update: Vec<u8>) -> BoxFuture<'_, anyhow::Result<()>> {
        Box::pin(async {
            let url = self.forward_url.as_ref().context("the source has no forward_url")?;
            let request = self.forward_http.request(Manner::WithoutRedirects, Method::POST, url.expose().parse()?)?;
            let mut request = request.timeout(TIMEOUT).header(CONTENT_TYPE, "application/json");
            if let Some(secret) = self.secret() {
                request = request.header(SECRET_HEADER, secret.expose());
            }
            let response = request.body(update).send().await.map_err(reqwest::Error::without_url)?;
            ensure!(response.status().is_success(), "forward_url answered {}", response.status());
            // The bot has handled the update. To send it again would repeat whatever else the bot did.
            if let Err(error) = call_method_in_response(self, response).await {
                tracing::warn!("the method in the bot's response was not called: {error:#}");
            }
            Ok(())
        })
    }
}

/// Calls the Bot API method that a bot's response names, if any, with the response's body as its parameters.
async fn call_method_in_response(bot: &Telegram, response: reqwest::Response) -> anyhow::Result<()> {
    let Some(content_type) = response.headers().get(CONTENT_TYPE).cloned() else { return Ok(()) };
    let reply = read_answer(response, LARGEST_REPLY).await?;
    let Some(method) = method_in(&content_type, reply.clone()).await else { return Ok(()) };
    ensure!(may_be_a_response(&method), "a response may not call {method:?}");
    let call = bot.send(&method, |request| request.header(CONTENT_TYPE, content_type).body(reply).timeout(TIMEOUT));
    let IgnoredAny = call.await?;
    Ok(())
}

/// Nobody would see what a getter returns, and the others would cut albumd off from the bot's updates.
fn may_be_a_response(method: &str) -> bool {
    let method = method.to_ascii_lowercase();
    !method.starts_with("get") && !["setwebhook", "deletewebhook", "close", "logout"].contains(&&*method)
}

/// The `method` parameter, in any of the three encodings that the Bot API takes.
async fn method_in(content_type: &HeaderValue, reply: Bytes) -> Option<String> {
    #[derive(Deserialize)]
    struct Call {
        method: String,
    }

    let content_type = content_type.to_str().ok()?;
    match content_type.split(';').next()?.trim().to_ascii_lowercase().as_str() {
        "application/json" => serde_json::from_slice(&reply).ok().map(|Call { method }| method),
        "application/x-www-form-urlencoded" => {
            url::form_urlencoded::parse(&reply).find(|(key, _)| key == "method").map(|(_, method)| method.into())
        }
        "multipart/form-data" => {
            let chunks = futures::stream::iter([Ok::<_, std::convert::Infallible>(reply)]);
            let mut form = multer::Multipart::new(chunks, multer::parse_boundary(content_type).ok()?);
            loop {
                let field = form.next_field().await.ok()??;
                if field.name() == Some("method") {
                    return field.text().await.ok();
                }
            }
        }
        _ => None,
    }
}
