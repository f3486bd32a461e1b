//! `albumd serve`, `albumd intake` and `albumd albums`.

mod services;

use std::path::Path;

use albumd_platform::{tasks::Tasks, telemetry::Telemetry};
pub(crate) use services::Services;
pub(super) use services::{Addresses, Running};
use tokio::signal::unix::{SignalKind, signal};
use tracing::Level;

use crate::{
    config::{Config, DEFAULT_FILE, starter},
    failure,
    output::note,
};

pub(crate) async fn run(file: Option<&Path>, services: Services) -> anyhow::Result<()> {
    // The handler comes first, so that a SIGHUP during a long start waits for it and does not end the process.
    let (told_to_stop, mut hangups) = (stop_signal()?, signal(SignalKind::hangup())?);
    let is_new = services == Services::Both && file.is_none() && starter::write(Path::new(DEFAULT_FILE), &[])?;
    let config = Config::load(file)?;
    let name = match services {
        Services::Both => "albumd",
        Services::Intake => "albumd-intake",
        Services::Albums => "albumd-albums",
    };
    let _telemetry = Telemetry::start(name, config.log_format, Level::INFO)?;

    let tasks = Tasks::default();
    let serve = async {
        let mut running = Running::start(config, services, &tasks).await?;
        if is_new {
            welcome(running.addresses);
        }
        loop {
            tokio::select! {
                () = tasks.stopping() => return anyhow::Ok(()),
                _ = hangups.recv() => reload(&mut running, file).await,
            }
        }
    };
    tokio::select! {
        served = serve => served?,
        () = told_to_stop => tracing::info!("shutting down"),
    }
    tasks.shut_down().await
}

/// Resolves at SIGTERM or Ctrl-C.
pub(super) fn stop_signal() -> anyhow::Result<impl Future<Output = ()>> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

async fn reload(running: &mut Running, file: Option<&Path>) {
    let file = file.map(Path::to_owned);
    let reloaded =
        async { running.reload(tokio::task::spawn_blocking(move || Config::load(file.as_deref())).await??).await };
    let reloaded = reloaded.await;
    running.note_reload(reloaded.is_ok());
    match reloaded {
        Ok(()) => tracing::info!("reloaded the configuration"),
        Err(error) => {
            tracing::error!("the configuration was not reloaded, and nothing has changed: {}", failure::causes(&error))
        }
    }
}

fn welcome(Addresses { intake, albums }: Addresses) {
    let text = format!(
        "
Wrote {DEFAULT_FILE}, with fresh secrets. Data goes to albumd-data/.

  Webhooks   http://{intake}/webhooks/main/unifyport
  gRPC       {albums}, with a token from {DEFAULT_FILE}

Next, in other terminals in this folder:

  albumd run python bot.py   starts your bot with its token
  albumd chat                writes to it as a customer, with no provider
  albumd console             prints a link to the live console

To connect a provider, uncomment its source in {DEFAULT_FILE} and fill it in. Then start again or send SIGHUP.
"
    );
    text.lines().for_each(note);
}
