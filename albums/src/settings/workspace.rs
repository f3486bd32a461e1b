//! The albums service's keys of one workspace. A file and the API both go through [`WorkspaceSettings::read`].

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    time::Duration,
};

use albumd_platform::{
    address::AddressRule,
    identity::digest,
    names::{ConsumerName, SourceName, WorkspaceName},
    secret::{Secret, Secrets},
    settings::{self, Table, named},
    time::Time,
};
use anyhow::{bail, ensure};
use ipnet::IpNet;
use serde::{Deserialize, de::IgnoredAny};

use super::consumer::Consumer;
use crate::rules::{
    albums::{LateItems, Policy},
    workspace::WorkspaceRules,
};

/// The keys of one workspace that concern the albums service.
#[derive(Clone, Default, PartialEq)]
pub struct WorkspaceSettings {
    /// The tokens that read and watch.
    pub tokens: Secrets,
    /// The tokens that also resolve reviews, requeue jobs and create browser tokens.
    pub admin_tokens: Secrets,
    /// When albums are decided.
    pub policy: Policy,
    /// Those who get a job for each decision, with the shared ones. Each has only the tokens that are this workspace's own.
    pub consumers: BTreeMap<ConsumerName, Consumer>,
    /// The whole workspace as the API shows it, in JSON with a placeholder for each secret.
    pub shown: String,
    /// Its sources that take webhooks.
    pub routes: Vec<String>,
    /// Its sources that are off, each with the keys that the user has yet to fill in.
    pub unfilled_sources: BTreeMap<SourceName, Vec<String>>,
    /// It came through the API. Each of its tokens is then the hex of that token's hash.
    pub is_stored: bool,
    /// When its name was last deleted, unless a file has had it since. Intake's batches carry the same.
    pub deleted_at: Time,
    /// When its name was last deleted. No browser token from before then is its own.
    pub last_deletion: Time,
}

/// A `[workspaces.*]` table.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WorkspaceTable {
    tokens: Secrets,
    admin_tokens: Secrets,
    #[serde(with = "humantime_serde")]
    quiet_period: Duration,
    #[serde(with = "humantime_serde")]
    missing_wait: Duration,
    #[serde(with = "humantime_serde")]
    max_wait: Duration,
    late_items: LateItems,
    /// These two are intake's.
    #[serde(rename = "download_media")]
    _download_media: IgnoredAny,
    #[serde(rename = "sources")]
    _sources: IgnoredAny,
    consumers: BTreeMap<ConsumerName, Table>,
}

impl Default for WorkspaceTable {
    fn default() -> Self {
        let Policy { quiet_period, missing_wait, max_wait, late_items } = Policy::default();
        let (tokens, admin_tokens, consumers, _download_media, _sources) = Default::default();
        Self {
            tokens,
            admin_tokens,
            quiet_period,
            missing_wait,
            max_wait,
            late_items,
            _download_media,
            _sources,
            consumers,
        }
    }
}

/// The consumers that every workspace has.
#[derive(Clone, Default, PartialEq)]
pub struct SharedConsumers {
    /// Their tokens work in every workspace.
    pub consumers: BTreeMap<ConsumerName, Consumer>,
    /// What a workspace's own table of the same name is laid over.
    tables: BTreeMap<ConsumerName, Table>,
}

impl SharedConsumers {
    /// Reads and checks `[consumers]`.
    pub fn read(mut tables: BTreeMap<ConsumerName, Table>) -> anyhow::Result<Self> {
        let mut consumers = BTreeMap::new();
        for (name, table) in &mut tables {
            consumers.insert(name.clone(), Consumer::read(&named("consumers", name)?, table.clone(), false)?);
            table.remove("tokens");
        }
        Ok(Self { consumers, tables })
    }
}

/// A token, as it is looked up and as it is stored.
pub(crate) type TokenHash = [u8; 32];

/// See [`TokenHash`].
pub(crate) fn hash_of_token(token: &str) -> TokenHash {
    digest(&[token.as_bytes()])
}

/// The key that has each of these tokens. It fails if two have the same, or if one could not be sent in a header.
pub(crate) fn holders_of<'a>(
    lists: impl IntoIterator<Item = (String, &'a Secrets)>,
) -> anyhow::Result<HashMap<TokenHash, String>> {
    let mut holders = HashMap::new();
    for (key, tokens) in lists {
        for token in tokens.iter().map(Secret::expose) {
            ensure!(
                token.bytes().all(|byte| byte.is_ascii_graphic()),
                "{key}: a token is visible ASCII, with no spaces"
            );
            if let Some(other) = holders.insert(hash_of_token(token), key.clone()).filter(|other| *other != key) {
                bail!("{key}: it shares a token with {other}");
            }
        }
    }
    Ok(holders)
}

impl WorkspaceSettings {
    /// Reads and checks this service's keys of the workspace whose table has this key.
    pub fn read(key: &str, table: Table, shared: &SharedConsumers) -> anyhow::Result<Self> {
        let WorkspaceTable {
            tokens,
            admin_tokens,
            quiet_period,
            missing_wait,
            max_wait,
            late_items,
            consumers: mut own,
            ..
        } = settings::read(key, table)?;
        let mut consumers = BTreeMap::new();
        for name in BTreeSet::from_iter(own.keys().chain(shared.tables.keys()).cloned()) {
            let (own, inherited) = (own.remove(&name).unwrap_or_default(), shared.tables.get(&name));
            let has_own_push_url = own.contains_key("push_url");
            let table = inherited.cloned().unwrap_or_default().into_iter().chain(own).collect();
            let consumer = Consumer::read(&named(&format!("{key}.consumers"), &name)?, table, inherited.is_some())?;
            consumers.insert(name, Consumer { has_own_push_url, ..consumer });
        }
        let policy = Policy { quiet_period, missing_wait, max_wait, late_items };
        Ok(Self { tokens, admin_tokens, policy, consumers, ..Self::default() })
    }

    /// Whether the key at this path, which is one of this service's, holds secrets.
    pub fn is_secret(path: &[&str]) -> bool {
        Self::is_tokens(path) || matches!(path, ["consumers", _, "push_url" | "push_secrets"])
    }

    pub(crate) fn is_tokens(path: &[&str]) -> bool {
        matches!(path, ["tokens" | "admin_tokens"] | ["consumers", _, "tokens"])
    }

    /// The hashes of all its tokens, each with its key inside the workspace's table.
    pub(crate) fn all_hashes(&self) -> impl Iterator<Item = (TokenHash, String)> {
        self.token_lists().flat_map(|(key, tokens)| self.hashes_of(tokens).map(move |hash| (hash, key.clone())))
    }

    /// Fails if a `push_url` that a customer may have typed is an address which the address rule refuses.
    pub(crate) fn check_addresses(&self, name: &WorkspaceName, allow_networks: &[IpNet]) -> anyhow::Result<()> {
        for (consumer, Consumer { push_url, .. }) in self.consumers.iter().filter(|(_, it)| it.has_own_push_url) {
            let url = push_url.as_ref().and_then(|url| url.expose().parse().ok());
            if let Some(Err(blocked)) = url.map(|url| AddressRule::new(allow_networks).check(&url)) {
                bail!("workspaces.{name}.consumers.{consumer}.push_url: {blocked}");
            }
        }
        Ok(())
    }

    /// Each list of its tokens, with that list's key inside its table.
    pub(crate) fn token_lists(&self) -> impl Iterator<Item = (String, &Secrets)> {
        let of_consumers = self.consumers.iter().map(|(name, it)| (format!("consumers.{name}.tokens"), &it.tokens));
        [("tokens".into(), &self.tokens), ("admin_tokens".into(), &self.admin_tokens)].into_iter().chain(of_consumers)
    }

    /// The hashes of one of its lists of tokens.
    pub(crate) fn hashes_of<'a>(&self, tokens: &'a Secrets) -> impl Iterator<Item = TokenHash> + use<'a> {
        let is_stored = self.is_stored;
        tokens.iter().filter_map(move |token| match is_stored {
            true => hex::decode(token.expose()).ok()?.try_into().ok(),
            false => Some(hash_of_token(token.expose())),
        })
    }

    pub(crate) fn rules(&self, name: &WorkspaceName) -> WorkspaceRules {
        let consumers = self.consumers.iter().map(|(name, consumer)| (name.clone(), consumer.policy())).collect();
        WorkspaceRules { name: name.clone(), policy: self.policy, consumers }
    }
}
