//! `albumd media`.

use std::time::Duration;

use albumd_intake::admin::RetryFilter;
use albumd_platform::identity::AlbumId;
use clap::{Args, Subcommand};

use crate::{
    config::Config,
    flags::InWorkspace,
    output::{self, count},
};

#[derive(Args)]
pub(crate) struct Media {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    workspace: InWorkspace,
}

#[derive(Subcommand)]
enum Action {
    /// Queue failed downloads again, as after an outage
    Retry {
        /// Only the files of this album
        #[arg(long, value_name = "ID")]
        album: Option<AlbumId>,
        /// Only those with this reason, such as unreachable [default: every reason but disabled]
        #[arg(long)]
        reason: Option<String>,
        /// Only those of messages from the last while, such as 6h
        #[arg(long, value_parser = humantime::parse_duration, value_name = "DURATION")]
        since: Option<Duration>,
    },
}

impl Media {
    pub(crate) async fn run(self, config: &Config) -> anyhow::Result<()> {
        let Action::Retry { album, reason, since } = self.action;
        let queued =
            self.workspace.open_intake(config).await?.retry_media(&RetryFilter { album, reason, since }).await?;
        Ok(output::line(format_args!("Queued {} again.", count(queued, "file")))?)
    }
}
