//! `albumd status`.

mod all;
mod one;

use std::path::Path;

use albumd_proto::v1 as pb;
use clap::Args;
use tonic::Code;

use crate::{client::Remote, output::Format};

#[derive(Args)]
pub(crate) struct Status {
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    remote: Remote,
}

impl Status {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let mut client = self.remote.connect_to_all(file).await?;
        match client.status.get_status(pb::GetStatusRequest {}).await {
            // The request has no fields, so what it lacks is a workspace.
            Err(refusal) if refusal.code() == Code::InvalidArgument => all::print(client, &self.format).await,
            status => one::print(&status?.into_inner(), &self.format),
        }
    }
}
