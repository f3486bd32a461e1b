//! `albumd show`.

use std::path::Path;

use albumd_proto::v1::{self as pb, get_album_request::Key, job_filter::Subject};
use clap::Args;
use tonic::Code;

use super::{describe, paging::Limit};
use crate::{
    client::{Client, Remote},
    output::{self, Format, words},
};

#[derive(Args)]
pub(crate) struct Show {
    /// albumd's id of an album, a message or a job's decision. `albumd explain` also takes a provider's id
    id: String,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    remote: Remote,
}

impl Show {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let mut client = self.remote.connect(file).await?;
        if self.print(&mut client, &self.id).await? {
            return Ok(());
        }
        match subject_of_decision(&mut client, &self.id).await? {
            Some(id) if self.print(&mut client, &id).await? => Ok(()),
            _ => Err(client.not_found(&format!("no album or message has the id {:?}", self.id))),
        }
    }

    /// Returns whether there is an album or a message with this id.
    async fn print(&self, client: &mut Client, id: &str) -> anyhow::Result<bool> {
        match whole_album(client, id).await? {
            Some(found) if self.format.json => output::message(&found)?,
            Some(found) => show_album(&found.album.unwrap_or_default(), &found.decisions)?,
            None => match client.albums.get_message(pb::GetMessageRequest { id: id.trim().into() }).await {
                Ok(found) if self.format.json => output::message(found.get_ref())?,
                Ok(found) => show_message(&found.into_inner().message.unwrap_or_default())?,
                Err(status) if status.code() == Code::NotFound => return Ok(false),
                Err(status) => return Err(status.into()),
            },
        }
        Ok(true)
    }
}

/// The album or the message that a job's decision is about. A token that may not see jobs finds none.
async fn subject_of_decision(client: &mut Client, id: &str) -> anyhow::Result<Option<String>> {
    let filter = pb::JobFilter { subject: Some(Subject::DecisionId(id.trim().into())), ..Default::default() };
    let request = pb::FindJobsRequest { filter: Some(filter), ..Default::default() };
    let mut jobs = match client.queues.find_jobs(request).await {
        Err(status) if matches!(status.code(), Code::PermissionDenied | Code::NotFound) => return Ok(None),
        found => found?.into_inner().jobs,
    };
    let Some(mut decision) = jobs.pop().and_then(|job| job.decision) else { return Ok(None) };
    Ok(if decision.album_id.is_empty() { decision.message_ids.pop() } else { Some(decision.album_id) })
}

/// An album with every child and every decision, however many responses that takes.
pub(super) async fn whole_album(client: &mut Client, id: &str) -> anyhow::Result<Option<pb::GetAlbumResponse>> {
    let request =
        |skip: usize| pb::GetAlbumRequest { key: Some(Key::Id(id.trim().into())), skip_decisions: skip as i32 };
    let mut found = match client.albums.get_album(request(0)).await {
        Err(status) if status.code() == Code::NotFound => return Ok(None),
        found => found?.into_inner(),
    };
    while found.more_decisions {
        let more = client.albums.get_album(request(found.decisions.len())).await?.into_inner();
        found.decisions.extend(more.decisions);
        found.more_decisions = more.more_decisions;
    }
    if let Some(album) = found.album.as_mut().filter(|album| album.message_count > album.messages.len() as i64) {
        let children = Limit::ALL.gather(async |page_size, page_token| {
            let request =
                pb::ListMessagesRequest { album_id: id.trim().into(), page_size, page_token, ..Default::default() };
            let page = client.albums.list_messages(request).await?.into_inner();
            Ok((page.messages, page.next_page_token))
        });
        album.messages = children.await?.items;
    }
    Ok(Some(found))
}

fn fields<const N: usize>(fields: [(&str, String); N]) -> std::io::Result<()> {
    fields
        .iter()
        .filter(|(_, value)| !value.is_empty())
        .try_for_each(|(name, value)| output::line(format_args!("{name:<14}{value}")))
}

fn show_album(album: &pb::Album, decisions: &[pb::Decision]) -> anyhow::Result<()> {
    fields([
        ("Album", album.id.clone()),
        ("Provider's id", album.provider_album_id.clone()),
        ("Conversation", describe::scope(album.scope.as_ref())),
        ("Messages", describe::size(album)),
        ("State", describe::state(album)),
        ("Files", describe::media(album)),
    ])?;
    let numbered = || decisions.iter().zip(1..);
    let taken_by = std::collections::HashMap::<_, usize>::from_iter(
        numbered().flat_map(|(decision, n)| decision.message_ids.iter().map(move |id| (id, n))),
    );
    let child = |message: &pb::Message| {
        let decision = taken_by.get(&message.id).map_or_else(|| "none yet".into(), |number| format!("#{number}"));
        let index = message.album_index.map(|index| index.to_string()).unwrap_or_default();
        [
            message.id.clone(),
            index,
            describe::time(message.received_at),
            decision,
            describe::files(message),
            output::brief(&describe::content(message)),
        ]
    };
    output::line("")?;
    output::table(
        ["MESSAGE", "INDEX", "RECEIVED", "DECISION", "FILES", "TEXT"],
        album.messages.iter().map(child),
        "No messages.",
    )?;
    output::line("")?;
    let decision = |(decision, n): (&pb::Decision, usize)| {
        [format!("#{n}"), decision.id.clone(), describe::time(decision.decided_at), describe::decision(decision)]
    };
    Ok(output::table(["", "DECISION", "TAKEN", "WHAT"], numbered().map(decision), "No decision yet.")?)
}

fn receipt(receipt: &pb::Receipt) -> String {
    let state = words(receipt.state());
    if receipt.cause.is_empty() { state } else { format!("{state}: {}", receipt.cause) }
}

fn show_message(message: &pb::Message) -> anyhow::Result<()> {
    Ok(fields([
        ("Message", message.id.clone()),
        ("Provider's id", message.provider_message_id.clone()),
        ("Conversation", describe::scope(message.scope.as_ref())),
        ("Thread", message.thread_id.clone()),
        ("Album", message.album_id.clone()),
        ("Kind", message.kind.clone()),
        ("Quotes", message.reply_to_provider_message_id.clone()),
        ("Sender", describe::sender(message)),
        ("Origin", words(message.origin())),
        ("Author", if message.author() == pb::Author::Unspecified { String::new() } else { words(message.author()) }),
        ("Receipt", message.receipt.as_ref().map(receipt).unwrap_or_default()),
        ("Source", message.source.clone()),
        ("Sent", describe::time(message.sent_at)),
        ("Received", describe::time(message.received_at)),
        ("Edited", describe::time(message.edited_at)),
        ("Files", describe::files(message)),
        ("Choice", describe::choice(message)),
        ("Place", describe::place(message)),
        ("Contacts", describe::contacts(message)),
        ("Text", if message.deleted { describe::content(message) } else { message.text.clone() }),
    ])?)
}
