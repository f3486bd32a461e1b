//! The bot of the demo, which is a worker like any other.

use albumd_proto::v1 as pb;

use crate::{client::Client, output::count};

/// What a customer said in one turn.
pub(super) struct Turn {
    pub photos: usize,
    pub questions: usize,
}

/// Waits for the next turn, and answers it.
pub(super) async fn answer_next_turn(Client { work, .. }: &mut Client) -> anyhow::Result<Turn> {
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

    // If the turn has gone stale, albumd sends nothing and offers it again with the newer messages.
    let reply = Some(pb::Reply { text, ..Default::default() });
    work.reply(pb::ReplyRequest { lease_id: job.lease_id, reply, even_if_stale: false }).await?;
    Ok(Turn { photos, questions })
}
