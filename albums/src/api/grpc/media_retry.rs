//! `RetryMedia`, which intake carries out.

use albumd_platform::identity::MessageId;
use albumd_proto::{relay::v1::question::About, v1 as pb};

use super::fields;
use crate::{api::auth::Caller, error::Error, rules::jobs::Conflict};

pub(super) async fn retry(caller: &Caller, asked: pb::RetryMediaRequest) -> Result<pb::RetryMediaResponse, Error> {
    caller.require_work_queues()?;
    let store = &caller.workspace().store;
    let id: MessageId = fields::id("message_id", &asked.message_id, "message")?;
    let message = store.message(&caller.visible().await?, id).await?.ok_or(Error::NotFound("message"))?;
    if message.content.attachments.iter().any(|file| file.state() == pb::MediaState::Failed) {
        let answer = caller
            .workspace()
            .intake
            .ask(store.workspace(), About::RetryMedia(id.0.into()))
            .await
            .ok_or(Error::IntakeSilent)?;
        if !answer.refusal.is_empty() {
            return Err(Error::Conflict(Conflict::DownloadsOff, answer.refusal));
        }
    }
    Ok(pb::RetryMediaResponse {})
}
