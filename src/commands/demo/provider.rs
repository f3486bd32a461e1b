//! The chat platform of the demo, and what its made-up customers send.

use std::time::Duration;

use albumd_intake::Source;
use albumd_platform::time::Time;
use anyhow::{Context, bail};
use rand::seq::SliceRandom;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::{api::Api, pictures};
use crate::commands::send::{Answer, Poster};

/// Of the workspace, the source and the account.
pub(super) const NAME: &str = "demo";
const CAPTIONS: [&str; 4] = ["The view from the top", "By the lake", "From this morning's walk", ""];
pub(super) const QUESTION: &str = "Which of these would print best?";

pub(super) struct Provider {
    pub poster: Poster,
    pub source: Source,
    pub api: Api,
}

impl Provider {
    pub(super) async fn deliver_photo(&self, album: u64, index: u64, total: Option<u64>) -> anyhow::Result<()> {
        let size = json!({ "width": pictures::WIDTH, "height": pictures::HEIGHT });
        let url = format!("{}/pictures/{}", self.api.url, 16 * album + index);
        let message = json!({
            "id": format!("photo-{album}-{index}"), "type": "image", "direction": "inbound",
            "text": if index == 1 { CAPTIONS[(album % 7) as usize % CAPTIONS.len()] } else { "" },
            "album": { "id": format!("album-{album}"), "index": index, "total": total },
            "attachments": [{ "type": "image", "mimetype": "image/png", "url": url, "metadata": size }],
        });
        self.deliver(album, message).await
    }

    pub(super) async fn deliver_question(&self, album: u64) -> anyhow::Result<()> {
        let message =
            json!({ "id": format!("question-{album}"), "type": "text", "direction": "inbound", "text": QUESTION });
        self.deliver(album, message).await
    }

    /// Waits until albumd has sent a reply, and returns it as its customer sees it.
    pub(super) async fn await_reply(&self) -> anyhow::Result<String> {
        let mut latest = self.api.latest_reply.clone();
        let arrived = timeout(Duration::from_secs(30), latest.wait_for(|text| !text.is_empty())).await;
        Ok(arrived.context("the platform got no reply")??.clone())
    }

    /// Posts a message of the customer who sent `album`, in UnifyPort's envelope.
    async fn deliver(&self, album: u64, message: Value) -> anyhow::Result<()> {
        let (customer, now) = (1001 + album % 4, Time::from_seconds(Time::now().seconds()).to_string());
        let party = json!({ "id": customer.to_string(), "type": "user", "name": format!("Customer {customer}") });
        let webhook = json!({
            "id": message["id"], "type": "message.received", "provider": "whatsapp", "account_id": NAME,
            "occurred_at": now, "data": { "conversation": party, "sender": party, "message": message },
        });
        match self.poster.post(NAME, &self.source, webhook.to_string().into()).await? {
            Answer::Accepted => Ok(()),
            Answer::Held { delivery } => bail!("intake held the delivery {delivery}"),
            Answer::Refused(cause) => bail!("{cause}"),
        }
    }

    /// Sends one album of a random size, shuffled and slowly enough to watch. Every other one gets a question.
    pub(super) async fn improvise(&self, album: u64) -> anyhow::Result<()> {
        let size = rand::random_range(2..=7);
        let mut order = Vec::from_iter(1..=size);
        order.shuffle(&mut rand::rng());
        sleep(Duration::from_secs(3)).await;
        for index in order {
            self.deliver_photo(album, index, (!album.is_multiple_of(3)).then_some(size)).await?;
            sleep(Duration::from_millis(rand::random_range(200..700))).await;
        }
        if album.is_multiple_of(2) { self.deliver_question(album).await } else { Ok(()) }
    }
}
