//! Posting webhooks to intake, signed as their provider would sign them.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use albumd_intake::{HELD_HEADER, Source, public_url_of, webhook_path};
use albumd_platform::{names::WorkspaceName, server::local_url};
use clap::Args;
use url::Url;

use crate::{
    client::{parse_address, read},
    config::Config,
    failure::Exit,
    flags::InWorkspace,
};

/// The flags of every command that posts to intake.
#[derive(Args)]
pub(super) struct ToIntake {
    /// The address of intake [default: from the configuration]
    #[arg(long)]
    url: Option<String>,
    /// A certificate authority to trust, as PEM [default: the system's]
    #[arg(long, value_name = "FILE")]
    ca: Option<PathBuf>,
    #[command(flatten)]
    pub workspace: InWorkspace,
}

impl ToIntake {
    pub(super) fn poster(&self, config: &Config) -> anyhow::Result<Poster> {
        let service = &config.intake.service;
        let intake =
            self.url.as_deref().map_or_else(|| Ok(local_url(service.listen, service.tls.is_some())), parse_address)?;
        let ca = self.ca.as_deref().map(read).transpose()?;
        Poster::new(intake, service.public_url.clone(), self.workspace.of(config)?, ca)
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
