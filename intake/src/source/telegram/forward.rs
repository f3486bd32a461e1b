//! Passing updates on to a bot's own webhook, as Telegram would: at least once, and in order in each of its queues.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    claim,
    tasks::{Tasks, Worker},
    time::{Time, retry_delay},
};
use anyhow::{Context, ensure};
use bytes::Bytes;
use http::{HeaderValue, header::CONTENT_TYPE};
use reqwest::{Client, redirect::Policy};
use serde::{Deserialize, de::IgnoredAny};
use tokio::{sync::Semaphore, time::timeout};

use super::{Telegram, queues};
use crate::{
    body, metrics,
    service::Inlet,
    source::{Adapter, json},
    store::forwards::{self, Forward},
};

/// Telegram's own defaults and limits.
const PARALLEL: usize = 40;
const PATIENCE: Duration = Duration::from_secs(60);
const LONGEST_DELAY: Duration = Duration::from_secs(30);
const LARGEST_REPLY: usize = 50 << 20;

/// How soon it notices a retry that is due, or what another replica has queued.
const POLL: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(crate) struct Forwarder {
    inlet: Arc<Inlet>,
    client: Client,
    slots: Arc<Semaphore>,
    tasks: Tasks,
}

impl Worker for Forwarder {
    async fn step(&mut self) -> anyhow::Result<()> {
        let Inlet { workspace, lane, .. } = &*self.inlet;
        for forward in
            forwards::claim(&workspace.db, &workspace.name, &lane.source, self.slots.available_permits()).await?
        {
            let (this, slot) = (self.clone(), Arc::clone(&self.slots).acquire_owned().await?);
            self.tasks.spawn(async move {
                if let Err(error) = this.attempt(&forward).await {
                    tracing::warn!(delivery = %forward.delivery_id, "an update will be forwarded again: {error:#}");
                }
                drop(slot);
                this.inlet.lane.to_forward.notify_one();
            });
        }
        let _woken_or_not = timeout(POLL, lane.to_forward.notified()).await;
        Ok(())
    }
}

impl Forwarder {
    pub(crate) fn new(inlet: Arc<Inlet>, tasks: Tasks) -> anyhow::Result<Self> {
        let client = Client::builder().no_proxy().redirect(Policy::none()).timeout(PATIENCE).build()?;
        Ok(Self { inlet, client, slots: Arc::new(Semaphore::new(PARALLEL)), tasks })
    }

    async fn attempt(&self, forward: &Forward) -> anyhow::Result<()> {
        let (db, workspace) = (&self.inlet.workspace.db, &self.inlet.workspace.name);
        let Some(update) = &forward.body else {
            return Ok(forwards::finish(db, workspace, forward, None).await?);
        };
        let renew = || forwards::postpone(db, forward.delivery_id, claim::LEASE);
        let sent = claim::while_held(self.send(update.clone()), renew).await.context("its claim was lost")?;
        metrics::forwarded(workspace, &self.inlet.lane.source, sent.is_ok());
        let Err(error) = sent else { return Ok(forwards::finish(db, workspace, forward, None).await?) };

        let (cause, life) = (format!("{error:#}"), queues::of(&json::parse(update).unwrap_or_default()).life);
        let left = (Time(forward.arrival) + life).since(db.now().await?);
        if left.is_zero() {
            tracing::error!(delivery = %forward.delivery_id, "an update is held, as Telegram would have dropped it: {cause}");
            return Ok(forwards::finish(db, workspace, forward, Some(cause)).await?);
        }
        let delay = retry_delay(forward.failures + 1, 2.0).min(LONGEST_DELAY).min(left);
        forwards::note_failure(db, forward.delivery_id, delay, &cause).await?;
        Err(error)
    }

    async fn send(&self, update: Vec<u8>) -> anyhow::Result<()> {
        let bot = self.inlet.source.0.telegram().context("only Telegram sources forward")?;
        let url = bot.forward_url.as_ref().context("the source has no forward_url")?;
        let mut request = self.client.post(url.expose()).header(CONTENT_TYPE, "application/json");
        for (name, value) in bot.sign(&update, Time::now()) {
            request = request.header(name, value);
        }
        let response = request.body(update).send().await.map_err(reqwest::Error::without_url)?;
        ensure!(response.status().is_success(), "forward_url answered {}", response.status());
        // The bot has handled the update. To send it again would repeat whatever else the bot did.
        if let Err(error) = obey(bot, response).await {
            tracing::warn!("the method in the bot's response was not called: {error:#}");
        }
        Ok(())
    }
}

/// Calls the Bot API method that a bot's response names, if any, with the response's body as its parameters.
async fn obey(bot: &Telegram, response: reqwest::Response) -> anyhow::Result<()> {
    let Some(content_type) = response.headers().get(CONTENT_TYPE).cloned() else { return Ok(()) };
    let reply = body::of_response(response, LARGEST_REPLY).await?;
    let Some(method) = method_in(&content_type, reply.clone()).await else { return Ok(()) };
    ensure!(may_be_a_response(&method), "a response may not call {method:?}");
    let call = bot.send(&method, |request| request.header(CONTENT_TYPE, content_type).body(reply).timeout(PATIENCE));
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
