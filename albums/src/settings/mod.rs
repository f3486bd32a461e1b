//! The albums service's part of the configuration.

mod consumer;
mod workspace;

use std::{collections::BTreeMap, net::SocketAddr, path::PathBuf, time::Duration};

use albumd_platform::{
    current::require_unchanged,
    db::Connections,
    includes::Includes,
    names::WorkspaceName,
    secret::{Secret, Secrets},
    settings::Unserved,
    tls::Tls,
};
pub use consumer::Consumer;
use ipnet::IpNet;
use serde::Deserialize;
use serde_with::{OneOrMany, serde_as};
use url::Url;
pub use workspace::{SharedConsumers, WorkspaceSettings};
pub(crate) use workspace::{TokenHash, hash_of_token, holders_of};

/// Everything that the albums service is told.
#[derive(Clone)]
pub struct Settings {
    /// `[albums]`.
    pub service: ServiceSettings,
    /// `media.store`.
    pub media_store: String,
    /// The tokens with which intake may relay.
    pub relay_tokens: Secrets,
    /// How long feed entries stay, or `None` to keep them forever.
    pub keep_feed: Option<Duration>,
    /// How long the ids of expired messages stay. `None` is forever.
    pub keep_expired_ids: Option<Duration>,
    /// The tokens that call `AdminService`, and are any workspace's admin.
    pub operator_tokens: Secrets,
    /// They encrypt the workspaces that come through the API.
    pub settings_keys: Secrets,
    /// `intake.public_url`.
    pub intake_url: Option<Url>,
    /// `media.allow_networks`.
    pub allow_networks: Vec<IpNet>,
    /// `[consumers.*]`.
    pub shared_consumers: SharedConsumers,
    /// `[workspaces.*]`.
    pub workspaces: BTreeMap<WorkspaceName, WorkspaceSettings>,
    /// The stored workspaces that are not among those.
    pub unserved: Unserved,
    /// What `include` led to.
    pub includes: Includes,
}

impl Settings {
    /// Fails if two keys have the same token.
    pub fn check_tokens(&self) -> anyhow::Result<()> {
        let (stored, in_files): (Vec<_>, Vec<_>) =
            self.workspaces.iter().partition(|(_, workspace)| workspace.is_stored);
        let of_files = in_files.into_iter().flat_map(|(name, workspace)| {
            workspace.token_lists().map(move |(key, tokens)| (format!("workspaces.{name}.{key}"), tokens))
        });
        let holders = holders_of(self.shared_token_lists().chain(of_files))?;
        for (name, workspace) in stored {
            if let Some(key) = workspace.all_hashes().find_map(|(hash, _)| holders.get(&hash)) {
                anyhow::bail!("{key}: it shares a token with the workspace {name}, which came through the API");
            }
        }
        Ok(())
    }

    /// The lists of tokens that are outside any workspace, each with its key.
    pub(crate) fn shared_token_lists(&self) -> impl Iterator<Item = (String, &Secrets)> {
        let consumers = self.shared_consumers.consumers.iter();
        let own = [("relay_tokens".into(), &self.relay_tokens), ("operator_tokens".into(), &self.operator_tokens)];
        own.into_iter().chain(consumers.map(|(name, consumer)| (format!("consumers.{name}.tokens"), &consumer.tokens)))
    }

    /// Fails if `new` changes a key that only a start reads.
    pub(crate) fn allow_reload_to(&self, new: &Self) -> anyhow::Result<()> {
        let (was, is) = (&self.service, &new.service);
        require_unchanged([
            ("albums.listen", was.listen != is.listen),
            ("albums.metrics_listen", was.metrics_listen != is.metrics_listen),
            ("albums.database", was.database != is.database),
            ("albums.database_connections", was.database_connections != is.database_connections),
            ("albums.tls", was.tls.is_some() != is.tls.is_some()),
            ("media.store", self.media_store != new.media_store),
        ])
    }
}

/// The `[albums]` table. `docs/configuration.md` describes each key.
#[serde_as]
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs)]
pub struct ServiceSettings {
    pub listen: SocketAddr,
    pub metrics_listen: Option<SocketAddr>,
    pub database: Secret,
    pub database_connections: Connections,
    pub signing_secrets: Secrets,
    pub public_url: Option<Url>,
    #[serde_as(as = "OneOrMany<_>")]
    pub cors_origins: Vec<Url>,
    pub tls: Option<Tls>,
    pub relay_client_ca: Option<PathBuf>,
}

impl Default for ServiceSettings {
    fn default() -> Self {
        Self {
            listen: ([127, 0, 0, 1], 50051).into(),
            metrics_listen: None,
            database: "sqlite://albumd-data/albums.db".into(),
            database_connections: Connections::default(),
            signing_secrets: Secrets::default(),
            public_url: None,
            cors_origins: Vec::new(),
            tls: None,
            relay_client_ca: None,
        }
    }
}

impl ServiceSettings {
    /// The URL by which this machine reaches the service when it listens on `address`.
    pub fn local_url(&self, address: SocketAddr) -> Url {
        albumd_platform::server::local_url(address, self.tls.is_some())
    }
}
