//! Telegram's queues of updates, and how long it keeps trying each kind.

use std::time::Duration;

use serde_json::Value;

use super::update::{DELETION, payload};
use crate::{message::ForwardQueue, providers::common::json::Lenient};

const DAY: Duration = Duration::from_hours(24);

pub(super) fn of(update: &Value) -> ForwardQueue {
    let (kind, payload) = payload(update).unwrap_or(("", &Value::Null));
    let user = [&payload["from"], &payload["user"]].into_iter().find_map(|user| user["id"].integer());
    let chat = payload["chat"]["id"].integer().or(user).unwrap_or_default();
    let (user, seconds) = (user.unwrap_or_default(), Duration::from_secs);
    let (name, life) = match kind {
        // Waiting updates are stored under a hash of this name, so it must keep its form.
        "message" | "edited_message" | "channel_post" | "edited_channel_post" => (chat.to_string(), DAY),
        "business_message" | "edited_business_message" | DELETION => (format!("business {chat}"), DAY),
        "callback_query" => (format!("callback {user}"), seconds(150)),
        "inline_query" => (format!("inline {user}"), seconds(30)),
        "chosen_inline_result" => (format!("inline {user}"), seconds(600)),
        "shipping_query" | "pre_checkout_query" => (format!("payment {user}"), seconds(150)),
        // With a queue of its own, a kind that the bot cannot handle holds back no message.
        other => (format!("{other} {chat}"), DAY),
    };
    ForwardQueue { name, life }
}
