//! `albumd send`.

use std::path::PathBuf;

use albumd_intake::admin::objection;
use anyhow::{Context, ensure};
use clap::Args;

use super::poster::{Answer, ToIntake};
use crate::{
    client::read,
    config::{Config, choose, terminal},
    output::{self, count},
};

#[derive(Args)]
pub(crate) struct Send {
    /// Webhook bodies, one in each file. A folder stands for its .json and .form files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The source to post to [default: the one that can read the file]
    #[arg(long, short, value_name = "NAME")]
    source: Option<String>,
    #[command(flatten)]
    intake: ToIntake,
}

impl Send {
    pub(crate) async fn run(self, config: &Config) -> anyhow::Result<()> {
        let workspace = self.intake.workspace.of(config)?;
        let sources = &config.intake.workspaces[workspace].sources;
        // The source of `albumd chat` can read whatever another generic one can, so it counts only if it is named.
        let left_out = (self.source.is_none() && config.terminals.contains_key(workspace)).then_some(terminal::SOURCE);
        let routes = || sources.iter().filter(|(name, source)| source.has_route() && Some(&name[..]) != left_out);
        ensure!(
            routes().next().is_some(),
            "workspaces.{workspace} has no source that takes webhooks; one with mode = \"poll\" has no route, and one that is not filled in is off"
        );
        let poster = self.intake.poster(config)?;

        let files = self.expand()?;
        let progress = output::progress(files.len() as u64, "{bar:40} {pos} of {len}")?;
        let (mut accepted, mut held, mut failed) = (0usize, 0usize, 0usize);
        for file in progress.wrap_iter(files.iter()) {
            let body = read(file)?;
            let (mut fitting, mut objections) = (Vec::new(), Vec::new());
            for (name, source) in routes() {
                match objection(source, &body).filter(|_| self.source.is_none()) {
                    Some(cause) => objections.push(format!("{name}: {cause}")),
                    None => fitting.push(name),
                }
            }
            let answer = if fitting.is_empty() {
                let objections = objections.join("; ");
                Answer::Refused(format!(
                    "no source can read it ({objections}); add its source, or name one with --source"
                ))
            } else {
                let name = choose("source", fitting, self.source.as_deref())?;
                poster.post(name, &sources[name], body).await?
            };
            let note = |text: String| progress.suspend(|| output::note(format_args!("{}: {text}", file.display())));
            match answer {
                Answer::Accepted => accepted += 1,
                Answer::Held { delivery } => {
                    note(format!("it is held, and `albumd held show {delivery}` says why"));
                    held += 1;
                }
                Answer::Refused(cause) => {
                    note(cause);
                    failed += 1;
                }
            }
        }
        drop(progress);
        output::line(match (accepted, held) {
            (_, 0) => format!("Intake accepted {}.", count(accepted, "payload")),
            (0, _) => format!("Intake held {}.", count(held, "payload")),
            _ => format!("Intake accepted {} and held {held}.", count(accepted, "payload")),
        })?;
        ensure!(failed == 0, "{} did not go in, for the reasons above", count(failed, "payload"));
        Ok(())
    }

    fn expand(&self) -> anyhow::Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.files {
            if path.is_dir() {
                let mut inside =
                    path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
                inside.retain(|file| {
                    file.extension().is_some_and(|extension| {
                        ["json", "form"].iter().any(|known| extension.eq_ignore_ascii_case(known))
                    })
                });
                inside.sort();
                ensure!(!inside.is_empty(), "{path:?} has no .json or .form files");
                files.extend(inside);
            } else {
                path.metadata().with_context(|| format!("cannot read {path:?}"))?;
                files.push(path.clone());
            }
        }
        Ok(files)
    }
}
