//! Starting and reloading the services of one process, both or neither.

use std::net::SocketAddr;

use albumd_albums::{Albums, RunningAlbums};
use albumd_intake::{Intake, RunningIntake};
use albumd_platform::{current::require_unchanged, tasks::Tasks, telemetry::LogFormat};

use crate::config::{Config, Included, UnfilledSource};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Services {
    Both,
    Intake,
    Albums,
}

/// Where the services listen. For one in another process, that is what the configuration says.
#[derive(Clone, Copy)]
pub(in crate::commands) struct Addresses {
    pub intake: SocketAddr,
    pub albums: SocketAddr,
}

pub(in crate::commands) struct Running {
    pub addresses: Addresses,
    albums: Option<RunningAlbums>,
    intake: Option<RunningIntake>,
    log_format: LogFormat,
    included: Included,
}

impl Running {
    /// Starts the services, once none of them can fail on a setting. Two in one process still talk gRPC.
    pub(in crate::commands) async fn start(
        mut config: Config,
        services: Services,
        tasks: &Tasks,
    ) -> anyhow::Result<Self> {
        let mut addresses = Addresses { intake: config.intake.service.listen, albums: config.albums.service.listen };
        let (mut albums, mut intake) = (None, None);
        if services != Services::Intake {
            addresses.albums = albums.insert(Albums::prepare(config.albums.clone()).await?).address();
        }
        relay_to(addresses.albums, &mut config);
        if services != Services::Albums {
            addresses.intake = intake.insert(Intake::prepare(config.intake.clone()).await?).address();
        }

        let lacks_port = |port: Option<SocketAddr>| services == Services::Both && port.is_none();
        let guest_of_albums = lacks_port(config.intake.service.metrics_listen).then(|| &*albumd_intake::METRICS);
        let guest_of_intake = lacks_port(config.albums.service.metrics_listen).then(|| &*albumd_albums::METRICS);
        // If both have to migrate, intake takes webhooks again as soon as its own database is done.
        let (albums, intake) = tokio::try_join!(
            if_any(albums.map(|albums| albums.start(tasks, guest_of_albums))),
            if_any(intake.map(|intake| intake.start(tasks, guest_of_intake))),
        )?;
        warn_of_what_is_not_served(&config.included, &config.unfilled);
        Ok(Self { addresses, albums, intake, log_format: config.log_format, included: config.included })
    }

    pub(super) async fn reload(&mut self, mut config: Config) -> anyhow::Result<()> {
        require_unchanged([("log_format", config.log_format != self.log_format)])?;
        self.included.allow_reload_to(&config.included)?;
        if self.albums.is_some() {
            relay_to(self.addresses.albums, &mut config);
        }
        let albums = if_any(self.albums.as_ref().map(|albums| albums.prepare_reload(config.albums))).await?;
        let intake = if_any(self.intake.as_ref().map(|intake| intake.prepare_reload(config.intake))).await?;
        albums.into_iter().for_each(albumd_albums::Reload::apply);
        intake.into_iter().for_each(albumd_intake::Reload::apply);
        warn_of_what_is_not_served(&config.included, &config.unfilled);
        self.included = config.included;
        Ok(())
    }

    pub(super) fn note_reload(&self, has_worked: bool) {
        albumd_albums::METRICS.note_reload(has_worked);
        albumd_intake::METRICS.note_reload(has_worked);
    }
}

fn warn_of_what_is_not_served(included: &Included, unfilled: &[UnfilledSource]) {
    for source in unfilled {
        tracing::warn!("{source}");
    }
    for folder in &included.missing_folders {
        tracing::warn!("include: the folder {folder:?} is missing, so nothing in it is served");
    }
}

/// With port 0, only the start shows where the albums service in this process listens.
fn relay_to(address: SocketAddr, Config { intake, albums, .. }: &mut Config) {
    if intake.service.albums_url == [albums.service.local_url(albums.service.listen)] {
        intake.service.albums_url = vec![albums.service.local_url(address)];
    }
}

async fn if_any<T>(work: Option<impl Future<Output = anyhow::Result<T>>>) -> anyhow::Result<Option<T>> {
    match work {
        Some(work) => work.await.map(Some),
        None => Ok(None),
    }
}
