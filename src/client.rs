//! Reaching the albums service over gRPC, by flags or by the configuration file.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use albumd_proto::v1::{
    album_service_client::AlbumServiceClient, queue_service_client::QueueServiceClient,
    status_service_client::StatusServiceClient, work_service_client::WorkServiceClient,
};
use anyhow::Context;
use clap::Args;
use tonic::{
    Request, Status,
    metadata::AsciiMetadataValue,
    service::{Interceptor, interceptor::InterceptedService},
    transport::{Certificate, Channel, ClientTlsConfig, Uri},
};
use url::Url;

use crate::{
    config::{Config, Part},
    failure::Exit,
    flags::InWorkspace,
};

/// The flags of every command that is a client of the albums service.
#[derive(Args)]
pub(crate) struct Remote {
    #[command(flatten)]
    workspace: InWorkspace,
    /// The address of the albums service [default: from the configuration]
    #[arg(long, global = true, env = "ALBUMD_URL", visible_alias = "address", display_order = 102)]
    url: Option<String>,
    /// A bearer token [default: from the configuration]
    #[arg(long, global = true, env = "ALBUMD_TOKEN", hide_env_values = true, display_order = 103)]
    token: Option<String>,
    /// A certificate authority to trust, as PEM [default: intake.relay_tls.ca, else the system's]
    #[arg(long, global = true, value_name = "FILE", display_order = 104)]
    ca: Option<PathBuf>,
}

pub(crate) type Connection = InterceptedService<Channel, Bearer>;
pub(crate) type Queues = QueueServiceClient<Connection>;

pub(crate) struct Client {
    pub albums: AlbumServiceClient<Connection>,
    pub queues: Queues,
    pub status: StatusServiceClient<Connection>,
    pub work: WorkServiceClient<Connection>,
}

#[derive(Clone)]
pub(crate) struct Bearer(AsciiMetadataValue);

impl Interceptor for Bearer {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        request.metadata_mut().insert("authorization", self.0.clone());
        Ok(request)
    }
}

impl Remote {
    pub(crate) async fn connect(&self, file: Option<&Path>) -> anyhow::Result<Client> {
        if let (Some(url), Some(token)) = (&self.url, &self.token) {
            return Client::connect(&parse_address(url)?, token, self.ca.as_deref()).await;
        }
        let part = if self.token.is_some() { Part::Shared } else { Part::for_flag(self.workspace.name.as_deref()) };
        let config = Config::load_for(file, part)?;
        let url = self.url.as_deref().map_or_else(|| Ok(config.intake.service.albums_url[0].clone()), parse_address)?;
        let token = match &self.token {
            Some(token) => token.clone(),
            None => {
                let name = self.workspace.of(&config)?;
                let keys = &config.albums.workspaces[name];
                let token = keys.admin_tokens.first().or(keys.tokens.first());
                token
                    .with_context(|| format!("workspaces.{name} has no tokens: add one, or give --token"))?
                    .expose()
                    .into()
            }
        };
        Client::connect(
            &url,
            &token,
            self.ca.as_ref().or(config.intake.service.relay_tls.ca.as_ref()).map(PathBuf::as_path),
        )
        .await
    }
}

/// A URL, or `host:port` for plain HTTP. It may end in the path under which a proxy serves albumd.
pub(crate) fn parse_address(text: &str) -> anyhow::Result<Url> {
    let url = if text.contains("://") { text.parse() } else { format!("http://{}", text.trim()).parse() };
    let url = url.ok().filter(|url: &Url| matches!(url.scheme(), "http" | "https"));
    let url =
        url.ok_or_else(|| Exit::Usage.because("--url: expected host:port, http://host:port or https://host:port"))?;
    if url.authority().contains('@') || url.query().is_some() || url.fragment().is_some() {
        return Err(Exit::Usage.because("--url: it may have a path, but no user, query or fragment"));
    }
    Ok(url)
}

impl Client {
    pub(crate) async fn connect(url: &Url, token: &str, ca: Option<&Path>) -> anyhow::Result<Self> {
        let bearer = Bearer(format!("Bearer {}", token.trim()).parse().context("the token is not visible ASCII")?);
        let origin = url.origin().ascii_serialization();
        let mut endpoint = Channel::from_shared(origin.clone())?
            .connect_timeout(Duration::from_secs(5))
            .timeout(Duration::from_secs(30));
        if url.scheme() == "https" {
            endpoint = endpoint.tls_config(match ca {
                Some(file) => ClientTlsConfig::new().ca_certificate(Certificate::from_pem(read(file)?)),
                None => ClientTlsConfig::new().with_native_roots(),
            })?;
        }
        let channel = endpoint.connect().await.map_err(|error| {
            Status::unavailable(format!(
                "cannot reach the albums service at {origin}: {}",
                anyhow::Error::from(error).root_cause()
            ))
        })?;
        let (connection, base) =
            (InterceptedService::new(channel, bearer), url.as_str().trim_end_matches('/').parse::<Uri>()?);
        Ok(Self {
            albums: AlbumServiceClient::with_origin(connection.clone(), base.clone()),
            queues: QueueServiceClient::with_origin(connection.clone(), base.clone()),
            status: StatusServiceClient::with_origin(connection.clone(), base.clone()),
            work: WorkServiceClient::with_origin(connection, base),
        })
    }
}

pub(crate) fn read(file: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(file).with_context(|| format!("cannot read {file:?}"))
}
