//! `albumd search`.

use std::path::Path;

use albumd_proto::v1 as pb;
use clap::Args;

use super::list::{ALBUM_HEADER, CONVERSATION_HEADER, MESSAGE_HEADER, album_row, conversation_row, message_row};
use crate::{
    client::Remote,
    flags::InScope,
    output::{self, Format},
};

#[derive(Args)]
pub(crate) struct Search {
    /// Part of a name or of a phone number, a username, or the id of a conversation, a message or an album
    #[arg(required = true, allow_negative_numbers = true)]
    query: Vec<String>,
    #[command(flatten)]
    scope: InScope,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    remote: Remote,
}

impl Search {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let request = pb::SearchRequest { query: self.query.join(" "), scope: Some(self.scope.scope().into()) };
        let mut client = self.remote.connect(file).await?;
        let found = client.albums.search(request).await?.into_inner();
        let pb::SearchResponse { conversations, messages, albums, has_more } = found;
        if conversations.is_empty() && messages.is_empty() && albums.is_empty() {
            return Err(client.not_found("nothing matches; a search covers names, numbers and ids, and no texts"));
        }
        print(&self.format, &conversations, CONVERSATION_HEADER, conversation_row)?;
        print(&self.format, &messages, MESSAGE_HEADER, message_row)?;
        print(&self.format, &albums, ALBUM_HEADER, album_row)?;
        if has_more {
            output::note("There are more. Type more of the name, or add --provider or --account.");
        }
        Ok(())
    }
}

/// Prints nothing if there are none.
fn print<T: prost::Name>(
    format: &Format,
    found: &[T],
    header: [&str; 7],
    row: fn(&T) -> [String; 7],
) -> anyhow::Result<()> {
    match format.json || found.is_empty() {
        true => found.iter().try_for_each(output::message),
        false => Ok(output::table(header, found.iter().map(row), "")?),
    }
}
