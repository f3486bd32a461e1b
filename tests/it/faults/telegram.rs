//! The updates that Telegram keeps for a polled bot, and the existing bot to which another source forwards.

use std::{collections::VecDeque, time::Duration};

use axum::{Json, Router, http::StatusCode, routing::post};
use serde_json::Value;
use tokio::{sync::watch, time::timeout};

use super::{
    history::{Delivery, Forward, Moment, Recorder},
    model::Statement,
    wire,
};

const PAGE: usize = 100;

/// The updates that no offset has confirmed. A confirmation counts as their acknowledgement. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Updates(watch::Sender<Queue>);

#[derive(Default)]
struct Queue {
    /// The `event` of each is its `update_id`. The moment is when a poll first got it.
    waiting: VecDeque<(Statement, Option<Moment>)>,
    last_id: u32,
}

impl Updates {
    pub(super) fn add(&self, statement: Statement) {
        self.0.send_modify(|queue| {
            queue.last_id += 1;
            queue.waiting.push_back((Statement { event: queue.last_id, ..statement }, None));
        });
    }

    pub(super) fn unconfirmed(&self) -> usize {
        self.0.borrow().waiting.len()
    }

    async fn answer(&self, call: Value, recorder: &Recorder) -> String {
        let offset = call["offset"].as_u64().unwrap_or(0) as u32;
        self.0.send_modify(|queue| {
            while let Some((statement, sent)) = queue.waiting.pop_front_if(|(update, _)| update.event < offset) {
                let sent = sent.expect("intake confirms only what it has fetched");
                recorder.history().deliveries.push(Delivery { statement, sent, acknowledged: recorder.now() });
            }
        });
        let wait = Duration::from_secs(call["timeout"].as_u64().unwrap_or(0));
        drop(timeout(wait, self.0.subscribe().wait_for(|queue| !queue.waiting.is_empty())).await);

        let mut page = Vec::new();
        self.0.send_modify(|queue| {
            for (statement, sent) in queue.waiting.iter_mut().take(PAGE) {
                sent.get_or_insert(recorder.now());
                page.push(wire::telegram(statement));
            }
        });
        format!(r#"{{"ok":true,"result":[{}]}}"#, page.join(","))
    }
}

/// `getUpdates`, and at `/bot` an existing bot that refuses an update now and then.
pub(super) fn routes(updates: &Updates, recorder: &Recorder) -> Router {
    let (updates, of_polls, of_forwards) = (updates.clone(), recorder.clone(), recorder.clone());
    let get_updates = async move |Json(call): Json<Value>| updates.answer(call, &of_polls).await;
    let take_update = async move |body: String| {
        let was_accepted = rand::random_ratio(49, 50);
        of_forwards.history().forwards.push(Forward { body, at: of_forwards.now(), was_accepted });
        if was_accepted { StatusCode::OK } else { StatusCode::INTERNAL_SERVER_ERROR }
    };
    Router::new().route("/telegram/{bot}/getUpdates", post(get_updates)).route("/bot", post(take_update))
}
