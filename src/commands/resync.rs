//! `albumd resync`.

use std::time::Duration;

use albumd_intake::admin::{Admin, Restored, stored_workspaces};
use albumd_platform::time::Time;
use clap::Args;

use crate::{
    config::Config,
    output::{self, count},
};

#[derive(Args)]
pub(crate) struct Resync {
    /// Only this workspace [default: all]
    #[arg(long, short, value_name = "NAME")]
    workspace: Option<String>,
    /// Intake's database was restored too, so what its outbox holds may have been answered
    #[arg(long)]
    both: bool,
    /// With no backup: review what came in the last while, such as 2h, and count the rest as answered
    #[arg(long, value_parser = humantime::parse_duration, value_name = "DURATION")]
    since: Option<Duration>,
}

impl Resync {
    pub(crate) async fn run(self, config: &Config) -> anyhow::Result<()> {
        let (mut of_intake, mut of_albums) = (config.intake.clone(), config.albums.clone());
        // A workspace that has left the configuration keeps its data, so its erasures must hold too.
        for name in stored_workspaces(&config.intake).await? {
            of_intake.workspaces.entry(name.clone()).or_default();
            of_albums.workspaces.entry(name).or_default();
        }
        let names = match &self.workspace {
            Some(name) => vec![config.workspace(Some(name))?],
            None => of_intake.workspaces.keys().collect(),
        };
        let restored = if self.both { Restored::Both } else { Restored::Albums };
        let in_intake = Admin::open_each(&of_intake, &names).await?;
        let backups = albumd_albums::admin::accept_restore(&of_albums, &names).await?;
        for ((name, intake), backup) in names.into_iter().zip(in_intake).zip(backups) {
            let since = [backup.complete_until, self.since.map(|age| Time::now() - age)].into_iter().flatten().min();
            let progress = output::progress(0, "{spinner} {pos} messages")?;
            let queued = intake.resync(restored, since, |done| progress.set_position(done as u64)).await?;
            drop(progress);

            let say = |text: &str| output::line(format_args!("{name}: {text}"));
            say(&format!("queued {} for the albums service.", count(queued, "message")))?;
            if backup.unfinished > 0 {
                let what = if backup.unfinished == 1 { "job or album" } else { "jobs or albums" };
                say(&format!("{} unfinished {what} may have been answered since the backup.", backup.unfinished))?;
            }
            match since {
                Some(since) => say(&format!(
                    "what was unfinished, and what came since {} and is not in a backup, will be in `albumd review`.",
                    output::when(since)
                ))?,
                None => say(
                    "there is no backup, so every message counts as answered. To review the latest ones, run this \
                     again with --since before the albums service starts.",
                )?,
            }
            match intake.remove_restored_files().await? {
                0 => {}
                files => say(&format!("removed {} that the backup had brought back.", count(files, "erased file")))?,
            }
        }
        Ok(())
    }
}
