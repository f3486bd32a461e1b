//! `albumd send`.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use albumd_intake::{HELD_HEADER, Source, admin::objection, public_url_of, webhook_path};
use albumd_platform::{names::WorkspaceName, server::local_url};
use anyhow::{Context, ensure};
use clap::Args;
use url::Url;

use crate::{
    client::{parse_address, read},
    config::{Config, choose},
    failure::Exit,
    flags::InWorkspace,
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
    /// The address of intake [default: from the configuration]
    #[arg(long)]
    url: Option<String>,
    /// A certificate authority to trust, as PEM [default: the system's]
    #[arg(long, value_name = "FILE")]
    ca: Option<PathBuf>,
    #[command(flatten)]
    workspace: InWorkspace,
}

impl Send {
    pub(crate) async fn run(self, config: &Config) -> anyhow::Result<()> {
        let (workspace, service) = (self.workspace.of(config)?, &config.intake.service);
        let sources = &config.intake.workspaces[workspace].sources;
        let routes = || sources.iter().filter(|(_, source)| source.has_route());
        ensure!(
            routes().next().is_some(),
            "workspaces.{workspace} has no source that takes webhooks; one with mode = \"poll\" has no route"
        );
        let intake =
            self.url.as_deref().map_or_else(|| Ok(local_url(service.listen, service.tls.is_some())), parse_address)?;
        let poster =
            Poster::new(intake, service.public_url.clone(), workspace, self.ca.as_deref().map(read).transpose()?)?;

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

/// What became of a payload.
pub(super) enum Answer {
    Accepted,
    Held { delivery: String },
    Refused(String),
}

/// Posts webhooks to one workspace of a running intake.
pub(super) struct Poster {
    client: reqwest::Client,
    intake: Url,
    /// What a provider would take the address of intake to be.
    public_url: Url,
    workspace: WorkspaceName,
}

impl Poster {
    pub(super) fn new(
        intake: Url,
        public_url: Option<Url>,
        workspace: &str,
        ca: Option<Vec<u8>>,
    ) -> anyhow::Result<Self> {
        let mut client = reqwest::Client::builder().no_proxy().timeout(Duration::from_secs(30));
        if ca.is_some() || intake.scheme() == "http" {
            client = client.tls_certs_only(reqwest::Certificate::from_pem_bundle(&ca.unwrap_or_default())?);
        }
        Ok(Self {
            client: client.build()?,
            public_url: public_url.unwrap_or(intake.clone()),
            intake,
            workspace: workspace.into(),
        })
    }

    pub(super) async fn post(&self, name: &str, source: &Source, body: Vec<u8>) -> anyhow::Result<Answer> {
        let path = webhook_path(&self.workspace, &name.into());
        let mut headers = BTreeMap::from([("content-type", "application/json".to_owned())]);
        headers.extend(source.sign(&public_url_of(&self.public_url, &path), &body));
        let request = self.client.post(public_url_of(&self.intake, &path));
        let request = headers.into_iter().fold(request, |request, (name, value)| request.header(name, value));
        let response = match request.body(body).send().await {
            Ok(response) => response,
            Err(error) => {
                let cause = anyhow::Error::from(error);
                let message = format!("cannot reach intake at {}: {}", self.intake, cause.root_cause());
                return Err(Exit::Unreachable.because(message + "; check that it runs, and --url"));
            }
        };
        let status = response.status();
        let hint = if status == 404 { "; send intake a SIGHUP after adding a source" } else { "" };
        Ok(match (status.is_success(), response.headers().get(HELD_HEADER)) {
            (true, None) => Answer::Accepted,
            (true, Some(delivery)) => Answer::Held { delivery: delivery.to_str()?.into() },
            (false, _) => Answer::Refused(format!("intake answered {status}: {}{hint}", response.text().await?.trim())),
        })
    }
}
