//! `getUpdates` in place of a webhook.

use std::time::Duration;

use anyhow::anyhow;
use futures::future::BoxFuture;
use http::StatusCode;
use serde::Deserialize;
use serde_json::{json, value::RawValue};

use super::{bot_api::CallError, settings::Telegram};
use crate::providers::common::{
    capability::{Confirmation, PollError, PollFailure, PolledPage, Polling},
    json::{self, Lenient},
};

const TIMEOUT: Duration = Duration::from_secs(10);

/// The most updates that Telegram puts in one answer.
const FULL_PAGE: usize = 100;

impl Polling for Telegram {
    fn poll(&self, confirm: Option<Confirmation>, wait: Duration) -> BoxFuture<'_, Result<PolledPage, PollError>> {
        Box::pin(async move {
            let mut parameters = json!({ "timeout": wait.as_secs(), "allowed_updates": self.allowed_updates });
            if let Some(Confirmation(offset)) = confirm {
                parameters["offset"] = offset.into();
            }
            let bodies = self.call_for_list("getUpdates", &parameters, TIMEOUT).await?;
            let last = bodies.iter().rev().find_map(|update| update_id(update));
            let confirmation = last.map(|last| Confirmation(last.saturating_add(1)));
            Ok(PolledPage { is_full: bodies.len() >= FULL_PAGE, bodies, confirmation })
        })
    }
}

/// The id of an update, whatever else is wrong with it.
fn update_id(update: &[u8]) -> Option<i64> {
    #[derive(Deserialize)]
    struct Numbered<'a> {
        #[serde(borrow)]
        update_id: &'a RawValue,
    }
    let text = String::from_utf8_lossy(update).replace(char::is_control, " ");
    json::parse_any(serde_json::from_str::<Numbered>(&text).ok()?.update_id.get().as_bytes()).ok()?.integer()
}

impl From<CallError> for PollError {
    fn from(error: CallError) -> Self {
        match error {
            CallError::Unreachable(_) => Self { failure: PollFailure::Unreachable, ..anyhow!(error).into() },
            CallError::Refused { status: StatusCode::CONFLICT, .. } => {
                let cause = anyhow!(
                    "this bot has a webhook or another poller. `albumd telegram status` shows which, and \
                     `albumd telegram delete-webhook` removes a webhook: {error}"
                );
                Self { failure: PollFailure::Conflict, ..cause.into() }
            }
            _ if error.refuses_token() => Self { failure: PollFailure::Unauthorized, ..anyhow!(error).into() },
            CallError::Refused { retry_after, .. } => Self { retry_after, ..anyhow!(error).into() },
        }
    }
}
