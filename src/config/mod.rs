//! The configuration: its files and the environment, checked whole and then split between the two services.

mod files;
mod layers;
mod part;
pub(crate) mod starter;
pub(crate) mod terminal;
#[cfg(test)]
mod tests;
mod unfilled;

use std::{collections::BTreeMap, fs, io, ops::Deref, path::Path, time::Duration};

use albumd_albums::{self as albums, SharedConsumers};
use albumd_intake as intake;
use albumd_platform::{
    media,
    names::{ConsumerName, WorkspaceName},
    secret::Secrets,
    settings::{self, Table, named},
    telemetry::LogFormat,
};
use anyhow::{Context, bail, ensure};
use serde::{Deserialize, de::IgnoredAny};
use serde_with::{OneOrMany, serde_as};

pub(crate) use self::{
    files::{Included, decode, parse as parse_toml},
    part::Part,
    terminal::Terminal,
    unfilled::{FILL_IN, UnfilledSource},
};
use crate::{
    failure::{self, Exit},
    output::note,
};

pub(crate) const DEFAULT_FILE: &str = "albumd.toml";

#[derive(Clone)]
pub(crate) struct Config {
    pub intake: intake::Settings,
    pub albums: albums::Settings,
    pub log_format: LogFormat,
    pub included: Included,
    /// The sources that are left out of `intake`.
    pub unfilled: Vec<UnfilledSource>,
    pub terminals: BTreeMap<WorkspaceName, Terminal>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    #[serde(rename = "include")]
    _include: IgnoredAny,
    relay_tokens: Secrets,
    operator_tokens: Secrets,
    settings_keys: Secrets,
    log_format: LogFormat,
    intake: intake::ServiceSettings,
    albums: albums::ServiceSettings,
    media: intake::MediaSettings,
    consumers: BTreeMap<ConsumerName, Table>,
    /// Each service reads its own keys of a workspace.
    workspaces: BTreeMap<WorkspaceName, Table>,
    retention: Retention,
}

/// The one key that is needed before all the files have been read.
#[serde_as]
#[derive(Deserialize)]
struct Includes {
    #[serde(default)]
    #[serde_as(as = "OneOrMany<_>")]
    include: Vec<String>,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Retention {
    deliveries: Keep,
    feed: Keep,
    messages: Keep,
    expired_ids: Keep,
    held: Option<Keep>,
}

impl Retention {
    /// A held body may be all that there is of a customer's message, so it stays longer than the others.
    fn held(&self) -> Option<Duration> {
        self.held.as_ref().map_or(self.deliveries.0.map(|length| length.saturating_mul(4)), |given| given.0)
    }
}

impl Default for Retention {
    fn default() -> Self {
        const WEEK: Keep = Keep(Some(Duration::from_hours(7 * 24)));
        // Meta repeats a webhook for up to a week, which is the longest of any provider.
        let expired_ids = Keep(Some(Duration::from_hours(8 * 24)));
        Self { deliveries: WEEK, feed: WEEK, messages: Keep(None), expired_ids, held: None }
    }
}

/// A duration, or `forever`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Keep(Option<Duration>);

impl TryFrom<String> for Keep {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, &'static str> {
        match humantime::parse_duration(&text) {
            _ if text.trim().eq_ignore_ascii_case("forever") => Ok(Self(None)),
            // Elsewhere zero often means "no limit". Here it would delete everything.
            Ok(length) if !length.is_zero() => Ok(Self(Some(length))),
            _ => Err("expected a duration above zero, such as \"30d\", or \"forever\""),
        }
    }
}

impl Config {
    /// Reads `file`, or the default one. That may be missing if the environment has settings.
    pub(crate) fn load(file: Option<&Path>) -> anyhow::Result<Self> {
        Self::read(file, Part::Whole)
    }

    /// As [`Self::load`], but a mistake outside `part` is only pointed out.
    pub(crate) fn load_for(file: Option<&Path>, part: Part) -> anyhow::Result<Self> {
        let mistake = match Self::load(file) {
            Err(mistake) if part != Part::Whole => mistake,
            whole => return whole,
        };
        let config = Self::read(file, part)?;
        // The workspace may be in the very file that cannot be read.
        if part != Part::Shared && config.intake.workspaces.is_empty() {
            return Err(mistake);
        }
        note(format_args!(
            "albumd: going on without settings that this command does not need: {}",
            failure::causes(&mistake)
        ));
        Ok(config)
    }

    /// What a command needs for its `--workspace`, which may be one that came through the API.
    pub(crate) async fn load_with_stored(file: Option<&Path>, workspace: Option<&str>) -> anyhow::Result<Self> {
        let mut config = Self::load_for(file, Part::for_flag(workspace))?;
        let name = workspace.map(str::trim).filter(|name| !config.intake.workspaces.contains_key(*name));
        if let Some(name) = name.filter(|_| !config.intake.settings_keys.is_empty())
            && let Some((record, for_intake)) = intake::admin::stored_workspace(&config.intake, name).await?
        {
            let keys = settings::Keys::new(&config.albums.settings_keys)?;
            let for_albums = albums::read_stored(&keys, &record, &config.albums.shared_consumers)?;
            config.albums.workspaces.insert(name.into(), for_albums);
            config.intake.workspaces.insert(name.into(), for_intake);
        }
        Ok(config)
    }

    fn read(file: Option<&Path>, part: Part) -> anyhow::Result<Self> {
        let variables =
            std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
        let environment = Vec::from_iter(variables.filter(|(name, _)| name.starts_with(layers::PREFIX)));
        let path = file.unwrap_or(Path::new(DEFAULT_FILE));
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && file.is_none() => {
                ensure!(
                    !environment.is_empty(),
                    "there is no {DEFAULT_FILE} here: `albumd init` writes one, and --config names another"
                );
                Vec::new()
            }
            other => other.with_context(|| format!("cannot read {path:?}"))?,
        };
        Self::parse_at(path, &files::decode(path, &bytes)?, &environment, part).context("bad configuration")
    }

    /// Reads the text of a main file in the working directory.
    pub(crate) fn parse(text: &str, environment: Vec<(String, String)>) -> anyhow::Result<Self> {
        Self::parse_at(Path::new(DEFAULT_FILE), text, &environment, Part::Whole)
    }

    fn parse_at(path: &Path, text: &str, environment: &[(String, String)], part: Part) -> anyhow::Result<Self> {
        let mut table = files::parse(text)?;
        let Includes { include } =
            layers::merge(&table, environment)?.try_deserialize().map_err(|error| settings::describe("", error))?;
        let included = files::include(&mut table, path, &include, part)?;
        let mut merged = part.of_all(layers::merge(&table, environment)?);
        let unfilled = unfilled::take_out_of(&mut merged);
        let names_albums = merged.get::<config::Value>("intake.albums_url").is_ok();
        let mut file: File = merged.try_deserialize().map_err(|error| settings::describe("", error))?;
        if part == Part::Whole && file.workspaces.is_empty() && file.settings_keys.is_empty() {
            let missing =
                included.missing_folders.first().map(|folder| format!(", and the folder {folder:?} is missing"));
            bail!("workspaces: at least one is needed{}", missing.unwrap_or_default());
        }
        file.validate()?;
        settings::Keys::new(&file.settings_keys)?;
        if !names_albums {
            file.intake.albums_url = vec![file.albums.local_url(file.albums.listen)];
        }
        let keep_held = file.retention.held();
        let mut config = Self {
            albums: albums::Settings {
                operator_tokens: file.operator_tokens,
                settings_keys: file.settings_keys.clone(),
                intake_url: file.intake.public_url.clone(),
                allow_networks: file.media.allow_networks.clone(),
                shared_consumers: SharedConsumers::read(file.consumers)?,
                service: file.albums,
                media_store: file.media.store.clone(),
                relay_tokens: file.relay_tokens.clone(),
                keep_feed: file.retention.feed.0,
                keep_expired_ids: file.retention.expired_ids.0,
                workspaces: BTreeMap::new(),
                unserved: BTreeMap::new(),
                includes: included.by_pattern.clone(),
            },
            intake: intake::Settings {
                service: file.intake,
                media: file.media,
                relay_tokens: file.relay_tokens,
                settings_keys: file.settings_keys,
                keep_deliveries: file.retention.deliveries.0,
                keep_held,
                keep_messages: file.retention.messages.0,
                keep_expired_ids: file.retention.expired_ids.0,
                workspaces: BTreeMap::new(),
                unserved: BTreeMap::new(),
                includes: included.by_pattern.clone(),
            },
            log_format: file.log_format,
            included,
            unfilled,
            terminals: BTreeMap::new(),
        };
        for (name, table) in file.workspaces {
            let key = named("workspaces", &name)?;
            let for_albums = albums::WorkspaceSettings::read(&key, table.clone(), &config.albums.shared_consumers)?;
            let for_intake = config.intake.read_workspace(&key, table.clone(), false)?;
            config.terminals.extend(Terminal::in_workspace(&table).map(|terminal| (name.clone(), terminal)));
            let is_secret = |path: &[&str]| {
                albums::WorkspaceSettings::is_secret(path) || intake::WorkspaceSettings::is_secret(path)
            };
            let shown = serde_json::Value::from(settings::without_secrets(table, is_secret)?).to_string();
            let (routes, unfilled_sources) = (for_intake.routes(), unfilled::keys_by_source(&config.unfilled, &name));
            let for_albums = albums::WorkspaceSettings { shown, routes, unfilled_sources, ..for_albums };
            config.albums.workspaces.insert(name.clone(), for_albums);
            config.intake.workspaces.insert(name, for_intake);
        }
        config.albums.check_tokens()?;
        Ok(config)
    }

    /// The workspace that a command names, or the only one.
    pub(crate) fn workspace(&self, name: Option<&str>) -> anyhow::Result<&WorkspaceName> {
        if self.albums.workspaces.is_empty() {
            return Err(Exit::Usage.because("--workspace must name one that `albumd workspace list` shows"));
        }
        choose("workspace", self.albums.workspaces.keys().collect(), name)
    }
}

/// The one of `names` that a flag gives, or the only one.
pub(crate) fn choose<'a, Name: Deref<Target = str>>(
    flag: &str,
    names: Vec<&'a Name>,
    given: Option<&str>,
) -> anyhow::Result<&'a Name> {
    let found = match (given, &names[..]) {
        (_, []) => bail!("the configuration has no {flag} for this command"),
        (None, [only]) => Some(*only),
        (None, _) => None,
        (Some(given), _) => names.iter().copied().find(|name| name[..] == *given.trim()),
    };
    let given = given.map_or_else(|| "is needed".into(), |given| format!("cannot be {given:?}"));
    let choices = Vec::from_iter(names.iter().map(|name| &name[..])).join(", ");
    found.ok_or_else(|| Exit::Usage.because(format!("--{flag} {given}: choose from {choices}")))
}

impl File {
    fn validate(&self) -> anyhow::Result<()> {
        ensure!(!self.intake.albums_url.is_empty(), "intake.albums_url: at least one is needed");
        let is_base = |url: &url::Url| {
            matches!(url.scheme(), "http" | "https")
                && url.query().is_none()
                && url.fragment().is_none()
                && !url.path().contains("/webhooks/")
        };
        ensure!(
            self.intake.public_url.as_ref().is_none_or(is_base),
            "intake.public_url: expected the part of a webhook's URL before /webhooks, such as https://bot.example.com"
        );
        ensure!(self.media.max_file_size.as_u64() <= media::LARGEST_FILE, "media.max_file_size: at most 48 GiB");
        let database = self.intake.database.expose();
        let share_a_file = database.starts_with("sqlite:") && database == self.albums.database.expose();
        ensure!(!share_a_file, "albums.database: on SQLite each service needs a file of its own");
        Ok(())
    }
}
