//! A press of a button under one of the bot's messages, which Telegram calls a callback query.

use std::time::Duration;

use futures::future::BoxFuture;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::settings::Telegram;
use crate::{
    message::Choice,
    providers::common::{
        capability::Acknowledging,
        details::{self, elements},
        json::Lenient,
    },
};

pub(super) const PRESS: &str = "callback_query";

const TIMEOUT: Duration = Duration::from_secs(10);

/// A press has only the button's data, so its title comes from the keyboard of the message that it carries.
pub(super) fn choice(press: &Value) -> Choice {
    let mut buttons = elements(&press["message"]["reply_markup"]["inline_keyboard"]).iter().flat_map(elements);
    let (id, button) = match press["data"].non_empty_text() {
        Some(data) => (&press["data"], buttons.find(|button| button["callback_data"].text().as_ref() == Some(&data))),
        None => (&press["game_short_name"], buttons.find(|button| button["callback_game"].is_object())),
    };
    details::choice(id, button.map_or(&Value::Null, |button| &button["text"])).unwrap_or_default()
}

/// The button shows a spinner until its press is answered.
impl Acknowledging for Telegram {
    fn awaited_id(&self, update: &Value) -> Option<String> {
        update[PRESS]["id"].id("id").ok()?
    }

    fn acknowledge(&self, id: String) -> BoxFuture<'_, anyhow::Result<()>> {
        Box::pin(async move {
            let IgnoredAny = self.call("answerCallbackQuery", &json!({ "callback_query_id": id }), TIMEOUT).await?;
            Ok(())
        })
    }
}
