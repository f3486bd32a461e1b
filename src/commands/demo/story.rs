//! The demo's first customer, told step by step from what albumd reports.

use std::time::Duration;

use albumd_proto::v1::{self as pb, change::Subject};
use anyhow::Context;
use tokio::time::timeout;
use tonic::Streaming;

use super::{
    bot::{self, Turn},
    pictures,
    provider::{Provider, QUESTION},
};
use crate::{
    client::Client,
    commands::{
        describe,
        gateway::{Event, Inbox},
    },
    output::{count, line},
};

pub(super) async fn tell(provider: &Provider, inbox: Inbox, bot: &mut Client) -> anyhow::Result<()> {
    let pictures = pictures::of_album(0, 4).await?;
    let changes = bot.albums.watch(pb::WatchRequest::default()).await?.into_inner();
    let mut narrator = Narrator { changes, album: pb::Album::default(), decisions: 0 };
    line(
        "A customer sends an album of four photos, and a question. The platform delivers each as a webhook of its own,",
    )?;
    line("in any order, and never says how many there are. On the right is what albumd reports.")?;
    line("")?;
    for (index, what, count) in [
        (3, "photo 3 arrives", 1),
        (1, "photo 1 arrives", 2),
        (3, "photo 3 arrives again", 2),
        (2, "photo 2 arrives", 3),
    ] {
        provider.deliver_photo(0, &pictures, index, None).await?;
        let before = narrator.album.message_count;
        narrator.until(|seen| seen.album.message_count >= count).await?;
        say(what, &if count == before { "nothing: albumd has it already".into() } else { narrator.contents() })?;
    }
    say("a second of silence", &narrator.next_decision().await?)?;

    provider.deliver_question(0).await?;
    say("the question arrives", &narrator.next_decision().await?)?;

    provider.deliver_photo(0, &pictures, 4, None).await?;
    narrator.until(|seen| seen.album.message_count == 4).await?;
    say("photo 4 arrives late", &narrator.contents())?;
    say("a second of silence", &narrator.next_decision().await?)?;

    let Turn { photos, questions } = bot::answer_next_turn(bot).await?;
    say(
        "the customer is done",
        &format!("one job for the bot: {} and {}", count(photos, "photo"), count(questions, "question")),
    )?;
    let text = timeout(Duration::from_secs(30), first_reply(inbox)).await.context("the platform got no reply")?;
    say("the bot replies", "sent through the platform, where the customer sees:")?;
    narrator.until(|seen| seen.album.media.is_some_and(|media| media.pending == 0)).await?;
    line("")?;
    line(format_args!("  Customer: {QUESTION}"))?;
    line(format_args!("  Bot:      {text}"))?;
    line("")?;
    let (messages, files) = (count(narrator.album.message_count, "photo"), describe::media(&narrator.album));
    Ok(line(format_args!(
        "Six webhooks became one album of {messages}, in order, and got one answer. Files: {files}."
    ))?)
}

/// The reply's text, as its customer sees it.
async fn first_reply(mut inbox: Inbox) -> String {
    loop {
        if let Event::Reply(reply) = inbox.next().await {
            return reply.text;
        }
    }
}

fn say(happens: &str, reported: &str) -> std::io::Result<()> {
    line(format_args!("  {happens:<23}-> {reported}"))
}

/// Follows the first album through `Watch`.
struct Narrator {
    changes: Streaming<pb::WatchResponse>,
    album: pb::Album,
    decisions: usize,
}

impl Narrator {
    /// Reads changes until `done`, and returns the last decision among them.
    async fn until(&mut self, done: impl Fn(&Self) -> bool) -> anyhow::Result<Option<pb::Decision>> {
        let mut decision = None;
        while !done(self) {
            let response =
                timeout(Duration::from_secs(30), self.changes.message()).await??.context("the stream ended")?;
            for change in response.changes {
                if let Some(Subject::Album(album)) = change.subject {
                    self.album = album;
                }
                self.decisions += usize::from(change.decision.is_some());
                decision = change.decision.or(decision);
            }
        }
        Ok(decision)
    }

    async fn next_decision(&mut self) -> anyhow::Result<String> {
        let earlier = self.decisions;
        let decision = self.until(|seen| seen.decisions > earlier).await?;
        Ok(format!("DECIDED: {}", decision.as_ref().map(describe::decision).unwrap_or_default()))
    }

    fn contents(&self) -> String {
        let indexes = self.album.messages.iter().map(|message| message.album_index().to_string());
        format!("the album holds [{}]", Vec::from_iter(indexes).join(", "))
    }
}
