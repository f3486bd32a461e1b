//! `getUpdates` in place of a webhook.
//!
//! Passing an offset tells Telegram to forget every update below it. So one is passed only in the call that follows a
//! commit, and is never stored: after a quiet week ids can start lower, and an old offset would discard them. What a
//! crash leaves unconfirmed comes again and is recognised as a duplicate.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use albumd_platform::{db, span_in, tasks::Worker, telemetry::Trace};
use anyhow::bail;
use bytes::Bytes;
use futures::future::try_join_all;
use http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{Telegram, bot_api::CallError};
use crate::{delivery::Incoming, service::Inlet, source::json::Lenient, store::pollers};

/// One poll, with time for its answer, fits inside one lease.
const LONG_POLL: Duration = Duration::from_secs(5);
const PATIENCE: Duration = Duration::from_secs(10);
const LEASE: Duration = Duration::from_secs(13);

/// The most updates in one answer. After that many, more may be waiting.
const FULL_PAGE: usize = 100;

pub(crate) struct Poller {
    inlet: Arc<Inlet>,
    holder: i64,
    confirm: Option<i64>,
}

impl Poller {
    pub(crate) fn new(inlet: Arc<Inlet>) -> Self {
        Self { inlet, holder: rand::random(), confirm: None }
    }

    /// Takes or renews the lease, and returns whether this replica has it.
    async fn hold_for(&self, length: Duration) -> db::Result<bool> {
        let Inlet { workspace, lane, .. } = &*self.inlet;
        Ok(!workspace.db.is_shared()
            || pollers::lease(&workspace.db, &workspace.name, &lane.source, self.holder, length).await?)
    }

    /// Returns whether this replica is the one that polls.
    async fn poll(&mut self) -> anyhow::Result<bool> {
        let (inlet, offset) = (&self.inlet, self.confirm.take());
        let (workspace, Some(bot)) = (&inlet.workspace, inlet.source.0.telegram()) else { return Ok(false) };
        if !self.hold_for(LEASE).await? {
            return Ok(false);
        }
        // The first poll is short too: until one has worked, this source's timers stand still.
        let wait = if offset.is_none() && inlet.lane.is_receiving() { LONG_POLL } else { Duration::ZERO };
        if !wait.is_zero() {
            inlet.lane.set_unfetched_since(None);
        }
        let updates = get_updates(bot, offset, wait).await?;
        if updates.len() < FULL_PAGE || inlet.lane.unfetched_since().is_none() {
            inlet.lane.set_unfetched_since(Some(Instant::now()));
        }
        try_join_all(updates.iter().cloned().map(|body| {
            let span = span_in!(Trace::default(), "poll", workspace = workspace.name, source = inlet.lane.source);
            inlet.receive(Incoming::new(&workspace.name, &inlet.lane.source, &inlet.source, body, Trace::of(&span)))
        }))
        .await?;

        self.confirm = updates.iter().rev().find_map(|update| number(update)).map(|last| last.saturating_add(1));
        if !updates.is_empty() && self.confirm.is_none() {
            bail!("the Bot API sent updates with no update_id, which cannot be confirmed");
        }
        Ok(true)
    }
}

impl Worker for Poller {
    async fn step(&mut self) -> anyhow::Result<()> {
        let polled = self.poll().await;
        self.inlet.lane.set_receiving(matches!(polled, Ok(true)));
        let pause = match &polled {
            Ok(true) => None,
            Ok(false) => Some(Duration::from_secs(1)),
            Err(error) => match error.downcast_ref() {
                Some(CallError::Refused { retry_after, .. }) => *retry_after,
                _ => None,
            },
        };
        if let Err(error) = &polled
            && matches!(error.downcast_ref(), Some(CallError::Unreachable(_)))
        {
            // Another replica may have a way to Telegram.
            self.hold_for(Duration::ZERO).await?;
        }
        sleep(pause.unwrap_or_default()).await;
        polled.map(drop)
    }
}

/// The id of an update, whatever else is wrong with it.
fn number(update: &[u8]) -> Option<i64> {
    #[derive(Deserialize)]
    struct Numbered {
        update_id: Value,
    }
    serde_json::from_str::<Numbered>(&String::from_utf8_lossy(update)).ok()?.update_id.integer()
}

async fn get_updates(bot: &Telegram, offset: Option<i64>, wait: Duration) -> anyhow::Result<Vec<Bytes>> {
    let mut parameters = json!({ "timeout": wait.as_secs(), "allowed_updates": bot.allowed_updates });
    if let Some(offset) = offset {
        parameters["offset"] = offset.into();
    }
    match bot.call_for_list("getUpdates", &parameters, PATIENCE).await {
        Err(error @ CallError::Refused { status: StatusCode::CONFLICT, .. }) => bail!(
            "this bot has a webhook or another poller. `albumd telegram status` shows which, and \
             `albumd telegram delete-webhook` removes a webhook: {error}"
        ),
        other => Ok(other?),
    }
}
