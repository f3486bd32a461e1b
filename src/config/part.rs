//! Reading only what one command needs, so that a mistake in another workspace's settings does not stop it.

use config::{Config, ValueKind};
use toml::{Table, de::DeTable};

/// The top-level keys whose settings are for all workspaces.
pub(super) const SHARED_KEYS: [&str; 9] = [
    "relay_tokens",
    "operator_tokens",
    "settings_keys",
    "log_format",
    "intake",
    "albums",
    "media",
    "consumers",
    "retention",
];

pub(super) const WORKSPACES: &str = "workspaces";

/// How much of the configuration is read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part<'a> {
    Whole,
    /// What all workspaces share, and this workspace.
    Workspace(&'a str),
    /// What all workspaces share.
    Shared,
}

impl<'a> Part<'a> {
    /// What a command needs, given its `--workspace`. Without that flag it must see whether there is only one.
    pub(crate) fn for_flag(workspace: Option<&'a str>) -> Self {
        workspace.map_or(Self::Whole, |name| Self::Workspace(name.trim()))
    }

    fn has_workspace(self, name: &str) -> bool {
        self == Self::Whole || self == Part::Workspace(name)
    }

    /// Whether an included file sets any of it, as far as can be told if the file is not valid TOML.
    pub(super) fn is_in(self, text: &str) -> bool {
        let (table, _errors) = DeTable::parse_recoverable(text);
        table.get_ref().iter().any(|(key, value)| match (&**key.get_ref(), value.get_ref().as_table()) {
            (WORKSPACES, Some(workspaces)) => workspaces.keys().any(|name| self.has_workspace(name.get_ref())),
            (key, _) => SHARED_KEYS.contains(&key),
        })
    }

    /// An included file without the other workspaces, whose keys may clash with another file's.
    pub(super) fn of_file(self, mut file: Table) -> Table {
        if let Some(toml::Value::Table(workspaces)) = file.get_mut(WORKSPACES) {
            workspaces.retain(|name, _| self.has_workspace(name));
        }
        file
    }

    /// The merged settings without the other workspaces that the main file or the environment has.
    pub(super) fn of_all(self, mut all: Config) -> Config {
        if let ValueKind::Table(keys) = &mut all.cache.kind
            && let Some(ValueKind::Table(workspaces)) = keys.get_mut(WORKSPACES).map(|value| &mut value.kind)
        {
            workspaces.retain(|name, _| self.has_workspace(name));
        }
        all
    }
}
