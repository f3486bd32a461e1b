//! `albumd resync`.

use albumd_intake::operator::{Operator, Restored};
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
            None => config.intake.workspaces.keys().map(String::as_str).collect(),
        };
        let restored = if self.both { Restored::Both } else { Restored::Albums };
        for name in names {
            let intake = Operator::open(&config.intake, name).await?;
            let doubtful = albumd_albums::operator::accept_restore(&config.albums, name).await?;
            let progress = output::progress(0, "{spinner} {pos} messages")?;
            let queued = intake.resync(restored, |done| progress.set_position(done as u64)).await?;
            drop(progress);
            output::line(format_args!("{name}: queued {} for albums.", count(queued, "message")))?;
            if doubtful > 0 {
                let what = count(doubtful, "unfinished job or album");
                output::line(format_args!(
                    "{name}: {what} may have been answered since the backup; see `albumd review`."
                ))?;
            }
        }
        Ok(())
    }
}
