//! `albumd serve`, `albumd intake` and `albumd albums`.

use std::{net::SocketAddr, path::Path};

use albumd_albums::Albums;
use albumd_intake::Intake;
use albumd_platform::{tasks::Tasks, telemetry::Telemetry};
use tokio::signal::unix::{SignalKind, signal};
use tracing::Level;

use crate::{
    config::{self, Config, DEFAULT_FILE},
    output::note,
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Services {
    Both,
    Intake,
    Albums,
}

pub(crate) async fn run(file: Option<&Path>, services: Services) -> anyhow::Result<()> {
    let told_to_stop = stop_signal()?;
    let is_new = services == Services::Both && file.is_none() && config::write_starter(Path::new(DEFAULT_FILE))?;
    let config = Config::load(file)?;
    let name = match services {
        Services::Both => "albumd",
        Services::Intake => "albumd-intake",
        Services::Albums => "albumd-albums",
    };
    let _telemetry = Telemetry::start(name, config.log_format, Level::INFO)?;

    let tasks = Tasks::default();
    let serve = async {
        match services {
            Services::Both if is_new => welcome(start_both(config, &tasks).await?),
            Services::Both => _ = start_both(config, &tasks).await?,
            Services::Intake => Intake::prepare(config.intake, None).await?.start(&tasks).await?,
            Services::Albums => Albums::prepare(config.albums).await?.start(&tasks).await?,
        }
        tasks.stopping().await;
        anyhow::Ok(())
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

pub(super) struct Addresses {
    pub intake: SocketAddr,
    pub albums: SocketAddr,
}

/// Starts both services, once neither can fail on a setting. They still talk gRPC.
pub(super) async fn start_both(config: Config, tasks: &Tasks) -> anyhow::Result<Addresses> {
    let listener = config.albums.service.clone();
    let albums = Albums::prepare(config.albums).await?;
    // With port 0, only now is it known where the albums service in this process listens.
    let is_beside = config.intake.service.albums_url == [listener.local_url(listener.listen)];
    let intake = Intake::prepare(config.intake, is_beside.then(|| listener.local_url(albums.address()))).await?;
    let addresses = Addresses { intake: intake.address(), albums: albums.address() };
    // If both have to migrate, intake takes webhooks again as soon as its own database is done.
    tokio::try_join!(albums.start(tasks), intake.start(tasks))?;
    Ok(addresses)
}

fn welcome(Addresses { intake, albums }: Addresses) {
    let text = format!(
        "
Wrote {DEFAULT_FILE}, with fresh secrets. Data goes to albumd-data/.

  Webhooks   http://{intake}/webhooks/main/unifyport
  gRPC       {albums}, with a token from {DEFAULT_FILE}

Next, in another terminal in this folder:

  albumd console       prints a link to the live console
  albumd send FILE...  posts saved payloads, as their provider would
  albumd list          lists the albums

To connect a Telegram bot, uncomment its source in {DEFAULT_FILE} and start again.
"
    );
    text.lines().for_each(note);
}
