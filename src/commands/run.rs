//! `albumd run`.

use std::{collections::BTreeMap, ffi::OsString, os::unix::process::CommandExt, process::Command};

use albumd_platform::{names::WorkspaceName, secret::Secret};
use anyhow::Context;
use clap::Args;

use crate::{
    config::{Config, choose},
    flags::InWorkspace,
};

#[derive(Args)]
pub(crate) struct Run {
    /// The program and its arguments, such as `python bot.py`
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// The consumer whose token it gets, if the workspace has several
    #[arg(long, value_name = "NAME")]
    consumer: Option<String>,
    #[command(flatten)]
    workspace: InWorkspace,
}

impl Run {
    /// The program takes this process's place, so that signals and its exit code need no passing on.
    pub(crate) fn run(self, config: &Config) -> anyhow::Result<()> {
        let (token, workspace) = self.credentials(config)?;
        let (program, arguments) = self.command.split_first().context("a command is needed")?;
        // Settings in the environment can hold admins' and providers' secrets, which are not the program's.
        let is_inherited = |(name, _): &(OsString, _)| !name.as_encoded_bytes().starts_with(b"ALBUMD__");
        let error = Command::new(program)
            .args(arguments)
            .env_clear()
            .envs(std::env::vars_os().filter(is_inherited))
            .env("ALBUMD_URL", config.intake.service.albums_url[0].as_str().trim_end_matches('/'))
            .env("ALBUMD_TOKEN", token.expose())
            .envs(workspace.map(|name| ("ALBUMD_WORKSPACE", &name[..])))
            .exec();
        Err(error).with_context(|| format!("cannot run {program:?}"))
    }

    /// The chosen consumer's token, and the workspace to which the program is kept. A shared consumer has none unless
    /// the user names one.
    fn credentials<'a>(&self, config: &'a Config) -> anyhow::Result<(&'a Secret, Option<&'a WorkspaceName>)> {
        let (shared, is_named) = (&config.albums.shared_consumers.consumers, self.workspace.name.is_some());
        let mut choices = BTreeMap::new();
        match self.workspace.of(config) {
            Ok(workspace) => {
                for (name, consumer) in &config.albums.workspaces[workspace].consumers {
                    let token = consumer.tokens.first().or_else(|| shared.get(name)?.tokens.first());
                    let token = token.filter(|_| consumer.push_url.is_none());
                    choices.extend(token.map(|token| (name, (token, Some(workspace)))));
                }
            }
            Err(error) if is_named || shared.is_empty() => return Err(error),
            Err(_) => {}
        }
        for (name, consumer) in shared.iter().filter(|(_, consumer)| !is_named && consumer.push_url.is_none()) {
            choices.extend(consumer.tokens.first().map(|token| (name, (token, None))));
        }
        Ok(choices[choose("consumer", choices.keys().copied().collect(), self.consumer.as_deref())?])
    }
}
