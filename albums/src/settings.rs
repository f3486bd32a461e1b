//! Albums' part of the configuration.

use std::{collections::BTreeMap, net::SocketAddr, num::NonZero, path::PathBuf, time::Duration};

use albumd_platform::{
    secret::{Secret, Secrets},
    tls::Tls,
};
use albumd_proto::v1::DecisionKind;
use serde::Deserialize;
use serde_with::{OneOrMany, serde_as};
use url::Url;

use crate::{Policy, jobs::push};

/// Everything that albums is told.
#[derive(Clone)]
pub struct Settings {
    /// `[albums]`.
    pub service: ServiceSettings,
    /// `media.store`.
    pub media_store: String,
    /// Any of these may relay.
    pub relay_tokens: Secrets,
    /// How long feed entries stay. `None` is forever.
    pub keep_feed: Option<Duration>,
    /// By name.
    pub workspaces: BTreeMap<String, WorkspaceSettings>,
}

/// Albums' keys of one workspace.
#[derive(Clone, Default)]
pub struct WorkspaceSettings {
    /// These read and watch.
    pub tokens: Secrets,
    /// These also resolve reviews, requeue jobs and create browser tokens.
    pub admin_tokens: Secrets,
    /// When albums are decided.
    pub policy: Policy,
    /// By name.
    pub consumers: BTreeMap<String, Consumer>,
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

/// A `[workspaces.*.consumers.*]` table. `docs/configuration.md` describes each key.
#[serde_as]
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs)]
pub struct Consumer {
    pub tokens: Secrets,
    #[serde_as(as = "OneOrMany<_>")]
    pub kinds: Vec<Kind>,
    #[serde(with = "humantime_serde")]
    pub media_wait: Duration,
    pub max_attempts: NonZero<u16>,
    pub on_lease_expiry: OnLeaseExpiry,
    pub ordered: bool,
    #[serde(with = "humantime_serde")]
    pub turn_gap: Option<Duration>,
    pub push_url: Option<Secret>,
    pub push_secrets: Secrets,
}

impl Default for Consumer {
    fn default() -> Self {
        Self {
            tokens: Secrets::default(),
            kinds: vec![Kind::Initial, Kind::Standalone],
            media_wait: Duration::from_secs(60),
            max_attempts: const { NonZero::new(5).unwrap() },
            on_lease_expiry: OnLeaseExpiry::Retry,
            ordered: false,
            turn_gap: None,
            push_url: None,
            push_secrets: Secrets::default(),
        }
    }
}

impl Consumer {
    /// Checks what deserialising cannot. An error is a key and its problem.
    pub fn validate(&self) -> Result<(), (&'static str, &'static str)> {
        let is_web = |url: Url| matches!(url.scheme(), "http" | "https");
        match &self.push_url {
            _ if self.turn_gap.is_some() && !self.ordered => Err(("turn_gap", "it needs ordered = true")),
            None if !self.push_secrets.is_empty() => Err(("push_url", "it is missing, though push_secrets is set")),
            None if self.tokens.is_empty() => Err(("tokens", "a consumer needs a token, or a push_url")),
            None => Ok(()),
            Some(url) if !url.expose().parse().is_ok_and(is_web) => Err(("push_url", "expected an http or https URL")),
            Some(_) if self.push_secrets.is_empty() => Err(("push_secrets", "at least one is needed, to sign pushes")),
            Some(_) if self.push_secrets.iter().any(|secret| push::key(secret).is_none()) => {
                Err(("push_secrets", "expected whsec_ and then base64, as from `openssl rand -base64 32`"))
            }
            Some(_) => Ok(()),
        }
    }

    pub(crate) fn takes(&self, kind: DecisionKind) -> bool {
        self.kinds.iter().any(|it| DecisionKind::from(*it) == kind)
    }
}

/// A `DecisionKind`, as the configuration spells it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs)]
pub enum Kind {
    Initial,
    Standalone,
    Supplement,
    Review,
    Refresh,
}

impl From<Kind> for DecisionKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Initial => Self::Initial,
            Kind::Standalone => Self::Standalone,
            Kind::Supplement => Self::Supplement,
            Kind::Review => Self::Review,
            Kind::Refresh => Self::Refresh,
        }
    }
}

/// What becomes of a job whose worker has vanished.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(variant_identifier, rename_all = "snake_case")]
pub enum OnLeaseExpiry {
    /// It is offered again.
    Retry,
    /// It goes to a person.
    Review,
}
