//! `albumd run`.

use std::{collections::BTreeMap, ffi::OsString, os::unix::process::CommandExt, process::Command};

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
        let workspace = self.workspace.of(config)?;
        let shared = &config.albums.shared_consumers.consumers;
        let consumers = config.albums.workspaces[workspace].consumers.iter();
        let with_workers = consumers.filter(|(_, consumer)| consumer.push_url.is_none());
        let tokens = BTreeMap::from_iter(with_workers.filter_map(|(name, consumer)| {
            Some((name, consumer.tokens.first().or_else(|| shared.get(name)?.tokens.first())?))
        }));
        let token = tokens[choose("consumer", tokens.keys().copied().collect(), self.consumer.as_deref())?];

        let (program, arguments) = self.command.split_first().context("a command is needed")?;
        let error = Command::new(program)
            .args(arguments)
            .env("ALBUMD_URL", config.intake.service.albums_url[0].as_str().trim_end_matches('/'))
            .env("ALBUMD_TOKEN", token.expose())
            .env("ALBUMD_WORKSPACE", &workspace[..])
            .exec();
        Err(error).with_context(|| format!("cannot run {program:?}"))
    }
}
