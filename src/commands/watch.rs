//! `albumd watch`.

use std::{path::Path, time::Duration};

use albumd_platform::time::Time;
use albumd_proto::v1::{self as pb, change::Subject, removal::What};
use clap::Args;
use tokio::time::{sleep, timeout};
use tonic::{Code, Status};

use super::{describe, serve::stop_signal};
use crate::{
    client::{Client, Remote},
    flags::InScope,
    output::{self, Format, brief},
};

/// Albums sends a bookmark every ten seconds, so this much silence is a dead link.
const SILENCE: Duration = Duration::from_secs(25);

#[derive(Args)]
pub(crate) struct Watch {
    #[command(flatten)]
    scope: InScope,
    /// Only changes to this album
    #[arg(long, value_name = "ID")]
    album: Option<String>,
    /// Begin after this cursor, as --json prints them [default: now]
    #[arg(long, allow_hyphen_values = true)]
    cursor: Option<String>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    remote: Remote,
}

impl Watch {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let told_to_stop = stop_signal()?;
        let client = self.remote.connect(file).await?;
        tokio::select! {
            failed = self.follow(client) => failed,
            () = told_to_stop => Ok(()),
        }
    }

    /// Prints changes, and resumes from the last cursor whenever the connection is lost.
    async fn follow(&self, mut client: Client) -> anyhow::Result<()> {
        let (album_id, cursor) = (self.album.clone().unwrap_or_default(), self.cursor.clone().unwrap_or_default());
        let mut request = pb::WatchRequest { scope: Some(self.scope.scope().into()), album_id, cursor };
        let mut has_connected = false;
        loop {
            let lost = match client.albums.watch(request.clone()).await {
                Err(status) => status,
                Ok(stream) => {
                    output::note(if has_connected { "Connected again." } else { "Watching. Ctrl-C ends it." });
                    has_connected = true;
                    let lost = self.print(stream.into_inner(), &mut request.cursor).await?;
                    output::note(format_args!("The stream ended: {}", lost.message()));
                    lost
                }
            };
            if !has_connected
                || !matches!(lost.code(), Code::Unavailable | Code::Unknown | Code::Cancelled | Code::Internal)
            {
                return Err(lost.into());
            }
            sleep(Duration::from_secs(1)).await;
        }
    }

    /// Returns why the stream ended.
    async fn print(
        &self,
        mut stream: tonic::Streaming<pb::WatchResponse>,
        cursor: &mut String,
    ) -> anyhow::Result<Status> {
        loop {
            let response = match timeout(SILENCE, stream.message()).await {
                Ok(Ok(Some(response))) => response,
                Ok(Err(status)) => return Ok(status),
                Ok(Ok(None)) | Err(_) => return Ok(Status::unavailable("albums went silent")),
            };
            if self.format.json {
                output::message(&response)?;
            } else {
                response.changes.iter().try_for_each(|change| {
                    output::line(format_args!("{}  {}", output::when(Time::now()), tell(change)))
                })?;
            }
            *cursor = response.cursor;
        }
    }
}

fn tell(change: &pb::Change) -> String {
    let subject = match &change.subject {
        Some(Subject::Album(album)) => {
            let files = Some(describe::media(album)).filter(|text| !text.is_empty()).unwrap_or_else(|| "none".into());
            format!(
                "album {}  messages: {}; {}; files: {files}",
                album.id,
                describe::size(album),
                describe::state(album)
            )
        }
        Some(Subject::Message(message)) => {
            format!(
                "message {}  {}: {}",
                message.id,
                brief(&describe::sender(message)),
                brief(&describe::content(message))
            )
        }
        Some(Subject::Removal(pb::Removal { what: Some(what) })) => match what {
            What::AlbumId(id) => format!("album {id}  removed"),
            What::MessageId(id) => format!("message {id}  removed"),
            What::Conversation(scope) => format!("conversation {}  removed", describe::scope(Some(scope))),
        },
        _ => "a change of a kind that this version does not know".into(),
    };
    change
        .decision
        .as_ref()
        .map_or(subject.clone(), |decision| format!("{subject}  => {}", describe::decision(decision)))
}
