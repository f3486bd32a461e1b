//! `albumd console`.

use std::time::Duration;

use albumd_platform::names::WorkspaceName;
use clap::Args;
use url::Url;

use crate::{config::Config, failure::Exit, flags::InWorkspace, output};

#[derive(Args)]
pub(crate) struct Console {
    /// How long the link works
    #[arg(long, default_value = "1h", value_parser = humantime::parse_duration, value_name = "DURATION")]
    lifetime: Duration,
    #[command(flatten)]
    workspace: InWorkspace,
}

impl Console {
    pub(crate) fn run(self, config: &Config) -> anyhow::Result<()> {
        if self.lifetime.is_zero() || self.lifetime > Duration::from_hours(24) {
            return Err(Exit::Usage.because("--lifetime: expected more than nothing, and at most 24h"));
        }
        let service = &config.albums.service;
        let base = service.public_url.clone().unwrap_or_else(|| service.local_url(service.listen));
        Ok(output::line(link(config, self.workspace.of(config)?, base, self.lifetime)?)?)
    }
}

/// The token is in the fragment, which browsers send to no server.
pub(super) fn link(
    config: &Config,
    workspace: &WorkspaceName,
    mut base: Url,
    lifetime: Duration,
) -> anyhow::Result<Url> {
    let token = albumd_albums::admin::console_token(&config.albums, workspace, lifetime)?;
    base.set_fragment(Some(&format!("token={token}")));
    Ok(base)
}
