//! Checking a worker's reply against its provider, and splitting it into parts.

use std::convert::Infallible;

use albumd_platform::{claim::while_held, identity::MessageId};
use albumd_proto::{relay::v1::ReplyKey, v1 as pb};
use anyhow::{Context, ensure};
use futures::future::try_join_all;
use serde_json::{Map, Value};
use tokio::time::{Instant, timeout_at};

use super::{
    chat::Chat,
    files::{DraftFiles, Failure},
};
use crate::{
    message::Part,
    providers::{Draft, Unfit},
};

/// The parts of a reply, whose files are then kept for it. After the inner error, they go as orphans.
pub(super) async fn split(
    chat: &Chat,
    (key, reply): (&ReplyKey, &pb::Reply),
    files: DraftFiles<'_>,
    deadline: Instant,
) -> anyhow::Result<Result<Vec<Part>, Unfit>> {
    let provider_json = match reply.provider_json.trim_start_matches('\u{feff}').trim() {
        "" => Map::new(),
        text => match serde_json::from_str(text) {
            Ok(members) => members,
            Err(error) => {
                return Ok(Err(Unfit::Field(
                    "provider_json",
                    format!("expected a JSON object: {:.200}", error.to_string()),
                )));
            }
        },
    };
    let quote = reply.quote_message_id.parse::<MessageId>().ok();
    let is_quotable = match quote {
        Some(id) => chat.message(id).await?.is_some(),
        None => reply.quote_message_id.trim().is_empty(),
    };
    if !is_quotable {
        return Ok(Err(Unfit::Field(
            "quote_message_id",
            "it is not the Message.id of a message in this conversation".into(),
        )));
    }

    let store = files.store;
    let objects = if reply.files.is_empty() { Vec::new() } else { store.reserve_objects(reply.files.len()).await? };
    let save_and_plan = async {
        let save = async |(index, (given, object))| {
            let saved = timeout_at(deadline, files.save(index, given, object)).await;
            let too_slow = |_| Err(Failure::Unfit("it was not fetched and stored within 2 minutes".into()));
            saved.unwrap_or_else(too_slow).map_err(|failure| (index, failure))
        };
        let saved = match try_join_all(reply.files.iter().zip(&objects).enumerate().map(save)).await {
            Ok(saved) => saved,
            Err((index, Failure::Unfit(problem))) => {
                return Ok(Err(Unfit::Field("files", format!("file {}: {problem}", index + 1))));
            }
            Err((_, Failure::Ours(error))) => return Err(error),
        };
        let public_url = files.tools.files.public_url.as_ref();
        let draft = Draft { text: &reply.text, files: &saved, provider_json: &provider_json, public_url };
        let plan = chat.sending().plan(&chat.to, draft);
        if plan.is_ok() && !objects.is_empty() {
            ensure!(
                store.keep_reply_files(key, chat.answered.id(), &objects).await?,
                "its files were removed meanwhile"
            );
        }
        Ok(plan)
    };
    // The commit finds out for itself whether the reservation has held.
    let renew = || async {
        let _renewed_or_not = store.renew_objects(&objects, None).await;
        Ok::<_, Infallible>(true)
    };
    let plan = while_held(save_and_plan, renew).await.context("its files are no longer reserved")??;
    Ok(plan.map(|calls| {
        let mut parts = Vec::from_iter(calls.into_iter().map(|pieces| Part {
            pieces,
            answered: Some(chat.answered.id()),
            ..Part::default()
        }));
        if let Some(first) = parts.first_mut() {
            (first.is_first, first.quote) = (true, quote);
        }
        if let Some(last) = parts.last_mut().filter(|_| !provider_json.is_empty()) {
            last.provider_json = Value::from(provider_json).to_string();
        }
        parts
    }))
}
