//! The bot of the demo, which is a worker like any other.

use albumd_proto::v1 as pb;

use crate::{client::Client, output::count};

/// One turn, and what the bot said to it.
pub(super) struct Reply {
    pub photos: usize,
    pub questions: usize,
    pub text: String,
}

/// Waits for the next turn, and answers it. The answer goes nowhere but into the send note.
pub(super) async fn answer_next_turn(Client { work, .. }: &mut Client) -> anyhow::Result<Reply> {
    let claim =
        pb::ClaimJobsRequest { wait: Some(prost_types::Duration { seconds: 20, nanos: 0 }), ..Default::default() };
    let job = loop {
        if let Some(job) = work.claim_jobs(claim).await?.into_inner().jobs.pop() {
            break job;
        }
    };
    let messages = job.messages.iter().chain(job.rest_of_turn.iter().flat_map(|part| &part.messages));
    let (photos, questions): (Vec<_>, Vec<_>) = messages.partition(|message| !message.attachments.is_empty());
    let (photos, questions) = (photos.len(), questions.len());
    let text = match questions {
        0 => format!("Thank you for the {}.", count(photos, "photo")),
        _ => format!("Of your {}, I would print the first.", count(photos, "photo")),
    };

    work.begin_send(pb::BeginSendRequest { lease_id: job.lease_id.clone(), send_number: 1, ..Default::default() })
        .await?;
    let result = pb::SendResult::Sent.into();
    work.end_send(pb::EndSendRequest { lease_id: job.lease_id, result, note: text.clone(), send_number: 1 }).await?;
    Ok(Reply { photos, questions, text })
}
