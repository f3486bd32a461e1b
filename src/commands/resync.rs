//! `albumd resync`.

use std::time::Duration;

use albumd_intake::admin::{self as intake, Refilled};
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
        let only = self.workspace.as_ref().map(|name| config.workspace(Some(name))).transpose()?;
        let resync = intake::Resync::open(&config.intake, only).await?;
        let witnessed = resync.witnessed_mark().await?;
        let (restore, unfinished) = albumd_albums::admin::announce_restore(&config.albums, only, witnessed).await?;
        let since = [restore.complete_until, self.since.map(|age| Time::now() - age)].into_iter().flatten().min();
        let mark = only.is_none().then_some(restore.noticed_at);
        let progress = output::progress(0, "{spinner} {pos} messages")?;
        let refilled = resync.run(mark, since, self.both, |more| progress.inc(more as u64)).await?;
        drop(progress);

        for (name, Refilled { messages, removed_files }) in refilled {
            let say = |text: String| output::line(format_args!("{name}: {text}"));
            say(format!("queued {} for the albums service.", count(messages, "message")))?;
            if let Some(&unfinished @ 1..) = unfinished.get(&name) {
                let what = if unfinished == 1 { "job or album" } else { "jobs or albums" };
                say(format!("{unfinished} unfinished {what} may have been answered since the backup."))?;
            }
            if removed_files > 0 {
                say(format!("removed {} that the backup had brought back.", count(removed_files, "erased file")))?;
            }
        }
        Ok(match since {
            Some(since) => output::line(format_args!(
                "What was unfinished, and what came since {} and is not in a backup, will be in `albumd review`.",
                output::when(since)
            )),
            None => output::line(format_args!(
                "There is no backup, so every message counts as answered. To review the latest ones, run this again \
                 with --since before the albums service starts."
            )),
        }?)
    }
}
