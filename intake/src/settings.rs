//! Intake's part of the configuration.

use std::{collections::BTreeMap, net::SocketAddr, num::NonZero, path::PathBuf, time::Duration};

use albumd_platform::{
    address::AddressRule,
    current::require_unchanged,
    db::Connections,
    includes::Includes,
    names::{SourceName, WorkspaceName},
    secret::{Secret, Secrets},
    settings::{self, Table, Unserved, named},
    tls::Tls,
};
use anyhow::{anyhow, ensure};
use bytesize::ByteSize;
use ipnet::IpNet;
use serde::Deserialize;
use serde_with::{OneOrMany, serde_as};
use url::Url;

use crate::providers::{Source, SourceError};

/// Everything that intake is told.
#[derive(Clone)]
#[cfg_attr(test, derive(Default))]
pub struct Settings {
    /// `[intake]`.
    pub service: ServiceSettings,
    /// `[media]`.
    pub media: MediaSettings,
    /// The first is sent to the albums service.
    pub relay_tokens: Secrets,
    /// They encrypt the workspaces that come through the API.
    pub settings_keys: Secrets,
    /// How long raw bodies stay. `None` is forever.
    pub keep_deliveries: Option<Duration>,
    /// How long held deliveries stay. `None` is forever.
    pub keep_held: Option<Duration>,
    /// How long messages stay. `None` is forever.
    pub keep_messages: Option<Duration>,
    /// How long the ids of expired messages stay. `None` is forever.
    pub keep_expired_ids: Option<Duration>,
    /// By name.
    pub workspaces: BTreeMap<WorkspaceName, WorkspaceSettings>,
    /// The stored workspaces that are not among those.
    pub unserved: Unserved,
    /// What `include` led to.
    pub includes: Includes,
}

impl Settings {
    /// Reads and checks intake's keys of the workspace whose table has this key. A file and the API both go through it.
    ///
    /// With `is_stored` a customer may have typed its URLs, so the address rule applies to them.
    pub fn read_workspace(&self, key: &str, table: Table, is_stored: bool) -> anyhow::Result<WorkspaceSettings> {
        let WorkspaceTable { download_media, sources: tables } = settings::read(key, table)?;
        let rule = is_stored.then(|| AddressRule::new(&self.media.allow_networks));
        let mut sources = BTreeMap::new();
        for (name, table) in tables {
            let key = named(&format!("{key}.sources"), &name)?;
            let source = Source::new(table, rule.as_ref()).map_err(|error| match error {
                SourceError::Shape(error) => settings::describe(&key, error),
                error => anyhow!("{key}.{error}"),
            })?;
            ensure!(
                !source.needs_public_url() || self.service.public_url.is_some(),
                "intake.public_url: it is needed, because the webhooks of {key} are signed over their URL"
            );
            sources.insert(name, source);
        }
        Ok(WorkspaceSettings {
            download_media: download_media.unwrap_or(true),
            keep_held: self.keep_held,
            sources,
            is_stored,
            deleted_at: 0,
            last_deletion: None,
        })
    }

    /// What applies to a workspace that is in the database and not in these settings.
    pub(crate) fn of_unconfigured_workspace(&self) -> WorkspaceSettings {
        WorkspaceSettings { keep_held: self.keep_held, ..WorkspaceSettings::default() }
    }

    /// Fails if `new` changes a key that only a start reads.
    pub(crate) fn allow_reload_to(&self, new: &Self) -> anyhow::Result<()> {
        let (was, is) = (&self.service, &new.service);
        require_unchanged([
            ("intake.listen", was.listen != is.listen),
            ("intake.metrics_listen", was.metrics_listen != is.metrics_listen),
            ("intake.database", was.database != is.database),
            ("intake.database_connections", was.database_connections != is.database_connections),
            ("intake.tls", was.tls.is_some() != is.tls.is_some()),
            ("media.store", self.media.store != new.media.store),
            ("media.parallel_downloads", self.media.parallel_downloads != new.media.parallel_downloads),
        ])
    }
}

/// Intake's keys of one workspace.
#[derive(Clone, Default, PartialEq)]
pub struct WorkspaceSettings {
    /// Whether files are fetched.
    pub download_media: bool,
    /// As in [`Settings`].
    pub keep_held: Option<Duration>,
    /// By name.
    pub sources: BTreeMap<SourceName, Source>,
    /// It came through the API.
    pub is_stored: bool,
    /// When its name was last deleted, unless a file has had it since. The albums service compares it with its own.
    pub deleted_at: i64,
    /// When its name was last deleted, if it came through the API. It stores nothing for a later owner of the name.
    pub last_deletion: Option<i64>,
}

impl WorkspaceSettings {
    /// Whether the key at this path, which is one of intake's, holds secrets. A key that is new here counts as one that does.
    pub fn is_secret(path: &[&str]) -> bool {
        const SHOWN: [&str; 12] = [
            "kind",
            "account_sid",
            "allowed_updates",
            "api_url",
            "channel_id",
            "forward",
            "local_files",
            "mode",
            "provider",
            "retries_for",
            "tolerance",
            "webhook_url",
        ];
        matches!(path, ["sources", _, key] if !SHOWN.contains(key))
    }

    /// The names of its sources that take webhooks.
    pub fn routes(&self) -> Vec<String> {
        self.sources.iter().filter(|(_, source)| source.has_route()).map(|(name, _)| name.to_string()).collect()
    }
}

/// Intake's part of a `[workspaces.*]` table. The albums service refuses any key that is neither's.
#[derive(Deserialize)]
struct WorkspaceTable {
    download_media: Option<bool>,
    /// Each kind of source reads its own table.
    #[serde(default)]
    sources: BTreeMap<SourceName, Table>,
}

/// The `[intake]` table. `docs/configuration.md` describes each key.
#[serde_as]
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs)]
pub struct ServiceSettings {
    pub listen: SocketAddr,
    pub metrics_listen: Option<SocketAddr>,
    pub database: Secret,
    pub database_connections: Connections,
    pub public_url: Option<Url>,
    #[serde_as(as = "OneOrMany<_>")]
    pub albums_url: Vec<Url>,
    pub tls: Option<Tls>,
    pub relay_tls: RelayTls,
}

impl Default for ServiceSettings {
    fn default() -> Self {
        Self {
            listen: ([127, 0, 0, 1], 8080).into(),
            metrics_listen: None,
            database: "sqlite://albumd-data/intake.db".into(),
            database_connections: Connections::default(),
            public_url: None,
            albums_url: vec!["http://127.0.0.1:50051".parse().expect("the URL is valid")],
            tls: None,
            relay_tls: RelayTls::default(),
        }
    }
}

/// The `[intake.relay_tls]` table, for an `albums_url` with `https`. Every file is PEM.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RelayTls {
    /// Trusted in place of the system's roots.
    pub ca: Option<PathBuf>,
    /// Intake's client certificate.
    pub cert: Option<PathBuf>,
    /// Its private key.
    pub key: Option<PathBuf>,
}

/// The `[media]` table. `docs/configuration.md` describes each key.
#[serde_as]
#[derive(Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs)]
pub struct MediaSettings {
    pub store: String,
    pub max_file_size: ByteSize,
    #[serde_as(as = "OneOrMany<_>")]
    pub allow_networks: Vec<IpNet>,
    pub parallel_downloads: NonZero<u16>,
    pub max_attempts: NonZero<u16>,
}

impl Default for MediaSettings {
    fn default() -> Self {
        Self {
            store: "albumd-data/media".into(),
            max_file_size: ByteSize::gib(2),
            allow_networks: Vec::new(),
            parallel_downloads: const { NonZero::new(64).unwrap() },
            max_attempts: const { NonZero::new(16).unwrap() },
        }
    }
}
