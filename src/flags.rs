//! Flags that several commands share.

use std::time::Duration;

use albumd_intake::admin::Admin;
use albumd_platform::{identity::Scope, names::WorkspaceName, time::Time};
use albumd_proto::v1 as pb;
use clap::Args;

use crate::config::Config;

/// The flag that chooses a workspace.
#[derive(Args)]
pub(crate) struct InWorkspace {
    /// The workspace, if the configuration has several
    #[arg(long = "workspace", short = 'w', id = "workspace", global = true, value_name = "NAME", display_order = 101)]
    pub name: Option<String>,
}

impl InWorkspace {
    pub(crate) fn of<'a>(&self, config: &'a Config) -> anyhow::Result<&'a WorkspaceName> {
        config.workspace(self.name.as_deref())
    }

    /// Opens the workspace in intake's database.
    pub(crate) async fn open_intake(&self, config: &Config) -> anyhow::Result<Admin> {
        Admin::open(&config.intake, self.of(config)?).await
    }

    /// As [`Self::open_intake`], but the flag may also name a workspace that has left the configuration.
    pub(crate) async fn open_stored(&self, config: &Config) -> anyhow::Result<Admin> {
        match (self.of(config), &self.name) {
            (Err(unknown), Some(name)) => Admin::open_unconfigured(&config.intake, name.trim()).await?.ok_or(unknown),
            _ => self.open_intake(config).await,
        }
    }
}

/// The flags that narrow a command to a scope.
#[derive(Args)]
pub(crate) struct InScope {
    /// Only this provider, such as whatsapp or telegram-bot
    #[arg(long, global = true)]
    provider: Option<String>,
    /// Only this account
    #[arg(long, global = true, value_name = "ID")]
    account: Option<String>,
    /// Only this conversation
    #[arg(long, global = true, value_name = "ID", allow_negative_numbers = true)]
    conversation: Option<String>,
}

impl InScope {
    pub(crate) fn scope(&self) -> Scope {
        let [provider, account, conversation] =
            [&self.provider, &self.account, &self.conversation].map(|flag| flag.clone().unwrap_or_default());
        Scope { provider, account, conversation }
    }
}

/// The flag that narrows a command to recent things.
#[derive(Args)]
pub(crate) struct Since {
    /// Only from the last while, such as 2h
    #[arg(long, global = true, value_parser = humantime::parse_duration, value_name = "DURATION")]
    since: Option<Duration>,
}

impl Since {
    pub(crate) fn range(&self) -> Option<pb::TimeRange> {
        self.since.map(|age| pb::TimeRange { since: Some((Time::now() - age).into()), until: None })
    }
}
