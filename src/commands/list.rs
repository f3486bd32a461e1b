//! `albumd list`.

use std::path::Path;

use albumd_proto::v1 as pb;
use clap::{Args, ValueEnum};

use super::{describe, paging::Limit};
use crate::{
    client::Remote,
    failure::Exit,
    flags::{InScope, Since},
    output::{Format, brief, words},
};

pub(super) const ALBUM_HEADER: [&str; 7] =
    ["ALBUM", "CREATED", "CONVERSATION", "MESSAGES", "STATE", "FILES", "CAPTION"];
pub(super) const MESSAGE_HEADER: [&str; 7] = ["MESSAGE", "TIME", "CONVERSATION", "SENDER", "ORIGIN", "FILES", "TEXT"];
pub(super) const CONVERSATION_HEADER: [&str; 7] =
    ["PROVIDER", "ACCOUNT", "CONVERSATION", "NAME", "MESSAGES", "LATEST", "OTHER IDS"];

#[derive(Args)]
pub(crate) struct List {
    /// What to list, latest first
    #[arg(default_value = "albums")]
    what: What,
    #[command(flatten)]
    scope: InScope,
    /// Only from this sender
    #[arg(long, value_name = "ID", allow_negative_numbers = true)]
    sender: Option<String>,
    #[command(flatten)]
    since: Since,
    /// Only with a file in this state
    #[arg(long, value_name = "STATE", ignore_case = true)]
    media: Option<Media>,
    /// Only albums whose metadata contradicts itself
    #[arg(long)]
    flagged: bool,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    remote: Remote,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum What {
    Albums,
    Messages,
    Conversations,
}

#[derive(Clone, Copy, ValueEnum)]
enum Media {
    Pending = pb::MediaState::Pending as isize,
    Ready = pb::MediaState::Ready as isize,
    Failed = pb::MediaState::Failed as isize,
    Unavailable = pb::MediaState::Unavailable as isize,
}

impl List {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        if self.flagged && self.what != What::Albums {
            return Err(Exit::Usage.because("--flagged is for albums"));
        }
        if self.what == What::Conversations
            && (self.sender.is_some() || self.since.range().is_some() || self.media.is_some())
        {
            return Err(Exit::Usage.because("--sender, --since and --media are for albums and messages"));
        }
        let mut client = self.remote.connect(file).await?.albums;
        let (scope, sender_id) = (Some(pb::Scope::from(self.scope.scope())), self.sender.clone().unwrap_or_default());
        let time = self.since.range();
        let media_state = self.media.map_or(0, |state| state as i32);
        match self.what {
            What::Albums => {
                let filter = pb::ListAlbumsRequest {
                    scope,
                    sender_id,
                    time,
                    media_state,
                    only_flagged: self.flagged,
                    ..Default::default()
                };
                let albums = self.limit.gather(async |page_size, page_token| {
                    let page = client
                        .list_albums(pb::ListAlbumsRequest { page_size, page_token, ..filter.clone() })
                        .await?
                        .into_inner();
                    Ok((page.albums, page.next_page_token))
                });
                self.format.list(&albums.await?, ALBUM_HEADER, album_row, "No albums.")
            }
            What::Messages => {
                let filter = pb::ListMessagesRequest { scope, sender_id, time, media_state, ..Default::default() };
                let messages = self.limit.gather(async |page_size, page_token| {
                    let page = client
                        .list_messages(pb::ListMessagesRequest { page_size, page_token, ..filter.clone() })
                        .await?
                        .into_inner();
                    Ok((page.messages, page.next_page_token))
                });
                self.format.list(&messages.await?, MESSAGE_HEADER, message_row, "No messages.")
            }
            What::Conversations => {
                let conversations = self.limit.gather(async |page_size, page_token| {
                    let request = pb::ListConversationsRequest { scope: scope.clone(), page_size, page_token };
                    let page = client.list_conversations(request).await?.into_inner();
                    Ok((page.conversations, page.next_page_token))
                });
                self.format.list(&conversations.await?, CONVERSATION_HEADER, conversation_row, "No conversations.")
            }
        }
    }
}

fn conversation(scope: Option<&pb::Scope>) -> String {
    scope.map(|scope| brief(&scope.conversation_id)).unwrap_or_default()
}

pub(super) fn album_row(album: &pb::Album) -> [String; 7] {
    let caption = album.messages.iter().map(|message| brief(&message.text)).find(|text| !text.is_empty());
    let (created, chat) = (describe::time(album.created_at), conversation(album.scope.as_ref()));
    [
        album.id.clone(),
        created,
        chat,
        describe::size(album),
        describe::state(album),
        describe::media(album),
        caption.unwrap_or_default(),
    ]
}

pub(super) fn message_row(message: &pb::Message) -> [String; 7] {
    let (time, chat) = (describe::time(message.sort_time), conversation(message.scope.as_ref()));
    let [sender, files, text] =
        [&describe::sender(message), &describe::files(message), &describe::content(message)].map(|text| brief(text));
    [message.id.clone(), time, chat, sender, words(message.origin()), files, text]
}

pub(super) fn conversation_row(conversation: &pb::Conversation) -> [String; 7] {
    let (scope, latest) =
        (conversation.scope.clone().unwrap_or_default(), conversation.latest_message.clone().unwrap_or_default());
    let (name, time) = (brief(&conversation.name), describe::time(latest.sort_time));
    let (count, other_ids) = (conversation.message_count.to_string(), conversation.other_ids.join(" "));
    [scope.provider, scope.account_id, scope.conversation_id, name, count, time, other_ids]
}
