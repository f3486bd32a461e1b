//! `albumd console`.

use std::{path::Path, time::Duration};

use albumd_platform::names::WorkspaceName;
use albumd_proto::v1 as pb;
use clap::Args;
use url::Url;

use crate::{
    client::{Remote, parse_address},
    config::{Config, Part},
    failure::Exit,
    output,
};

#[derive(Args)]
pub(crate) struct Console {
    /// How long the link works
    #[arg(long, default_value = "1h", value_parser = humantime::parse_duration, value_name = "DURATION")]
    lifetime: Duration,
    #[command(flatten)]
    remote: Remote,
}

impl Console {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        if self.lifetime.is_zero() || self.lifetime > Duration::from_hours(24) {
            return Err(Exit::Usage.because("--lifetime: expected more than nothing, and at most 24h"));
        }
        let Remote { workspace, url, token, .. } = &self.remote;
        let config = Config::load_for(file, Part::for_flag(workspace.name.as_deref()));
        let link = match (config, url, token) {
            (Ok(config), ..) => {
                let service = &config.albums.service;
                let base = service.public_url.clone().unwrap_or_else(|| service.local_url(service.listen));
                match workspace.of(&config) {
                    Ok(name) => link(&config, name, base, self.lifetime)?,
                    Err(_) => self.link_from_service(file, base).await?,
                }
            }
            (Err(_), Some(url), Some(_)) => self.link_from_service(file, parse_address(url)?).await?,
            (Err(error), ..) => return Err(error),
        };
        Ok(output::line(link)?)
    }

    /// Only the service knows the workspaces that are not in the file.
    async fn link_from_service(&self, file: Option<&Path>, base: Url) -> anyhow::Result<Url> {
        let request =
            pb::CreateTokenRequest { scope: None, work_queues: true, lifetime: Some(self.lifetime.try_into()?) };
        let created = self.remote.connect(file).await?.albums.create_token(request).await?;
        Ok(with_token(base, &created.get_ref().token))
    }
}

/// Signs a link for a workspace of the file, which needs no running service.
pub(super) fn link(config: &Config, workspace: &WorkspaceName, base: Url, lifetime: Duration) -> anyhow::Result<Url> {
    Ok(with_token(base, &albumd_albums::admin::console_token(&config.albums, workspace, lifetime)?))
}

/// The token is in the fragment, which browsers send to no server.
fn with_token(mut base: Url, token: &str) -> Url {
    base.set_fragment(Some(&format!("token={token}")));
    base
}
