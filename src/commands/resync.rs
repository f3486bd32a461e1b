//! `albumd resync`.

use albumd_intake::admin::{Admin, Restored};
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
    /// Intake's database was restored too, so count what its outbox holds as handled
    #[arg(long)]
    both: bool,
}

impl Resync {
    pub(crate) async fn run(self, config: &Config) -> anyhow::Result<()> {
        let names = match &self.workspace {
            Some(name) => vec![config.workspace(Some(name))?],
            None => config.intake.workspaces.keys().collect(),
        };
        let restored = if self.both { Restored::Both } else { Restored::Albums };
        for name in names {
            let intake = Admin::open(&config.intake, name).await?;
            let doubtful = albumd_albums::admin::accept_restore(&config.albums, name).await?;
            let progress = output::progress(0, "{spinner} {pos} messages")?;
            let queued = intake.resync(restored, |done| progress.set_position(done as u64)).await?;
            drop(progress);
            output::line(format_args!("{name}: queued {} for the albums service.", count(queued, "message")))?;
            if doubtful > 0 {
                let what = if doubtful == 1 { "job or album" } else { "jobs or albums" };
                output::line(format_args!(
                    "{name}: {doubtful} unfinished {what} may have been answered since the backup; see `albumd review`."
                ))?;
            }
        }
        Ok(())
    }
}
