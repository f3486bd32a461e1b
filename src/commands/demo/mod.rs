//! `albumd demo`: both real services in a temporary folder, with made-up customers and a bot that answers them.

mod bot;
mod pictures;
mod provider;
mod story;

use std::{io::IsTerminal, path::Path, time::Duration};

use albumd_platform::{server::local_url, tasks::Tasks, telemetry::Telemetry};
use anyhow::Context;
use clap::Args;
use provider::{NAME, Provider};

use super::{
    console,
    gateway::{Inbox, Outbox},
    poster::Poster,
    serve,
};
use crate::{
    client::Client,
    config::{Config, starter::random_secret},
    output::line,
};

#[derive(Args)]
pub(crate) struct Demo {
    /// End after the first answer, even on a terminal
    #[arg(long)]
    once: bool,
}

impl Demo {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let told_to_stop = serve::stop_signal()?;
        let (folder, tasks) = (tempfile::tempdir()?, Tasks::default());
        let secret = random_secret();
        let inbox = Inbox::listen(([127, 0, 0, 1], 0).into(), [&*secret].into(), &tasks)?;
        let config = configure(folder.path(), &secret, &format!("http://{}", inbox.address))?;
        let _telemetry = Telemetry::start("albumd", config.log_format, tracing::Level::WARN)?;
        let shown = tokio::select! {
            shown = self.show(&config, inbox, &tasks) => shown,
            () = told_to_stop => Ok(()),
        };
        tasks.shut_down().await.and(shown)
    }

    async fn show(&self, config: &Config, inbox: Inbox, tasks: &Tasks) -> anyhow::Result<()> {
        let addresses = serve::Running::start(config.clone(), serve::Services::Both, tasks).await?.addresses;
        let albums = local_url(addresses.albums, false);
        let mut bot =
            Client::connect(&albums, config.albums.workspaces[NAME].consumers["bot"].tokens[0].expose(), None, None)
                .await?;
        let provider = Provider(Outbox {
            poster: Poster::new(local_url(addresses.intake, false), None, NAME, None)?,
            name: NAME,
            source: config.intake.workspaces[NAME].sources[NAME].clone(),
        });
        story::tell(&provider, inbox, &mut bot).await?;
        if self.once || !std::io::stdout().is_terminal() {
            return Ok(());
        }
        line("")?;
        line("More albums keep coming until Ctrl-C. See them arrive in the console:")?;
        line(console::link(config, &NAME.into(), albums, Duration::from_hours(4))?)?;
        tokio::try_join!(keep_sending(&provider), keep_answering(&mut bot)).map(drop)
    }
}

async fn keep_sending(provider: &Provider) -> anyhow::Result<()> {
    for album in 1.. {
        provider.improvise(album).await?;
    }
    Ok(())
}

async fn keep_answering(bot: &mut Client) -> anyhow::Result<()> {
    loop {
        bot::answer_next_turn(bot).await?;
    }
}

fn configure(folder: &Path, secret: &str, reply_url: &str) -> anyhow::Result<Config> {
    let folder = folder.to_str().context("the temporary folder's name is not UTF-8")?;
    let [relay, signing, token] = std::array::from_fn(|_| random_secret());
    let [intake, albums] = ["intake", "albums"].map(|name| format!("sqlite://{folder}/{name}.db"));
    let store = format!("{folder}/media");
    let table = toml::toml! {
        relay_tokens = [relay]
        intake = { listen = "127.0.0.1:0", database = intake }
        albums = { listen = "127.0.0.1:0", database = albums, signing_secrets = [signing] }
        media = { store = store }
        [workspaces.demo]
        quiet_period = "1s"
        sources.demo = { kind = "generic", provider = NAME, secrets = [secret], reply_url = reply_url }
        consumers.bot = { tokens = [token], ordered = true, turn_gap = "2s" }
    };
    Config::parse(&table.to_string(), Vec::new())
}
