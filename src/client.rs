//! Reaching the albums service over gRPC, by flags or by the configuration file.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use albumd_platform::secret::Secret;
use albumd_proto::v1::{
    admin_service_client::AdminServiceClient, album_service_client::AlbumServiceClient,
    queue_service_client::QueueServiceClient, status_service_client::StatusServiceClient,
    work_service_client::WorkServiceClient,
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
    failure::{self, Exit},
    flags::InWorkspace,
};

const WORKSPACE: &str = "albumd-workspace";

/// The flags of every command that is a client of the albums service.
#[derive(Args)]
pub(crate) struct Remote {
    #[command(flatten)]
    pub workspace: InWorkspace,
    /// The address of the albums service [default: from the configuration]
    #[arg(long, global = true, env = "ALBUMD_URL", visible_alias = "address", display_order = 102)]
    pub url: Option<String>,
    /// A bearer token [default: from the configuration]
    #[arg(long, global = true, env = "ALBUMD_TOKEN", hide_env_values = true, display_order = 103)]
    pub token: Option<String>,
    /// A certificate authority to trust, as PEM [default: intake.relay_tls.ca, else the system's]
    #[arg(long, global = true, value_name = "FILE", display_order = 104)]
    ca: Option<PathBuf>,
}

pub(crate) type Connection = InterceptedService<Channel, Bearer>;
pub(crate) type Queues = QueueServiceClient<Connection>;

pub(crate) struct Client {
    pub admin: AdminServiceClient<Connection>,
    /// For `Erase`, which may read a whole workspace. It connects on first use.
    pub admin_without_time_limit: AdminServiceClient<Connection>,
    pub albums: AlbumServiceClient<Connection>,
    pub queues: Queues,
    pub status: StatusServiceClient<Connection>,
    pub work: WorkServiceClient<Connection>,
    /// The one that its calls name.
    workspace: Option<String>,
}

/// The metadata of every call.
#[derive(Clone)]
pub(crate) struct Bearer {
    authorization: AsciiMetadataValue,
    workspace: Option<AsciiMetadataValue>,
}

impl Interceptor for Bearer {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        request.metadata_mut().insert("authorization", self.authorization.clone());
        if let Some(workspace) = &self.workspace {
            request.metadata_mut().insert(WORKSPACE, workspace.clone());
        }
        Ok(request)
    }
}

/// A request in one workspace, for a client that has named none.
pub(crate) fn in_workspace<T>(workspace: &str, message: T) -> Result<Request<T>, Status> {
    let mut request = Request::new(message);
    request.metadata_mut().insert(WORKSPACE, as_metadata(workspace)?);
    Ok(request)
}

fn as_metadata(workspace: &str) -> Result<AsciiMetadataValue, Status> {
    let value = workspace.trim().parse().ok().filter(|_| workspace.is_ascii());
    value.ok_or_else(|| Status::invalid_argument("--workspace: a name is 1 to 64 of A-Z, a-z, 0-9, _ and -"))
}

impl Remote {
    /// Connects to the workspace that the flag names, or to the only one.
    pub(crate) async fn connect(&self, file: Option<&Path>) -> anyhow::Result<Client> {
        self.connect_with(file, |config| token_for_workspace(&self.workspace, config)).await
    }

    /// As [`Self::connect`], but without the flag it takes an operator's token if the file has one.
    pub(crate) async fn connect_to_all(&self, file: Option<&Path>) -> anyhow::Result<Client> {
        self.connect_with(file, |config| match (config.albums.operator_tokens.first(), &self.workspace.name) {
            (Some(token), None) => Ok((token, None)),
            _ => token_for_workspace(&self.workspace, config),
        })
        .await
    }

    /// Connects with a token that may call `AdminService`.
    pub(crate) async fn connect_as_operator(&self, file: Option<&Path>) -> anyhow::Result<Client> {
        self.connect_with(file, |config| {
            let token = config.albums.operator_tokens.first();
            Ok((token.context("the configuration has no operator_tokens: add one, or give --token")?, None))
        })
        .await
    }

    /// Unless `--token` is given, `choose` gives a token of the file and the workspace to name with it.
    async fn connect_with(
        &self,
        file: Option<&Path>,
        choose: impl FnOnce(&Config) -> anyhow::Result<(&Secret, Option<String>)>,
    ) -> anyhow::Result<Client> {
        let named = self.workspace.name.as_deref();
        if let (Some(url), Some(token)) = (&self.url, &self.token) {
            return Client::connect(&parse_address(url)?, token, named, self.ca.as_deref()).await;
        }
        let config = Config::load_for(file, if self.token.is_some() { Part::Shared } else { Part::for_flag(named) })?;
        let url = self.url.as_deref().map_or_else(|| Ok(config.intake.service.albums_url[0].clone()), parse_address)?;
        let (token, workspace) = match &self.token {
            Some(token) => (token.as_str(), self.workspace.name.clone()),
            None => choose(&config).map(|(token, workspace)| (token.expose(), workspace))?,
        };
        let ca = self.ca.as_deref().or(config.intake.service.relay_tls.ca.as_deref());
        Client::connect(&url, token, workspace.as_deref(), ca).await
    }
}

/// The workspace's own token, or else an operator's, since the workspace may have come through the API.
fn token_for_workspace<'a>(flag: &InWorkspace, config: &'a Config) -> anyhow::Result<(&'a Secret, Option<String>)> {
    let operator = config.albums.operator_tokens.first();
    let name = match (flag.of(config), operator, &flag.name) {
        (Err(_), Some(token), Some(name)) => return Ok((token, Some(name.clone()))),
        (name, ..) => name?,
    };
    let keys = &config.albums.workspaces[name];
    let token = keys.admin_tokens.first().or(operator).or(keys.tokens.first());
    let token = token.with_context(|| format!("workspaces.{name} has no tokens: add one, or give --token"))?;
    Ok((token, Some(name.to_string())))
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
    /// Connects to the albums service of this very configuration, wherever `ALBUMD_URL` leads.
    pub(crate) async fn of(config: &Config, workspace: &InWorkspace) -> anyhow::Result<Self> {
        let ((token, name), intake) = (token_for_workspace(workspace, config)?, &config.intake.service);
        Self::connect(&intake.albums_url[0], token.expose(), name.as_deref(), intake.relay_tls.ca.as_deref()).await
    }

    pub(crate) async fn connect(
        url: &Url,
        token: &str,
        workspace: Option<&str>,
        ca: Option<&Path>,
    ) -> anyhow::Result<Self> {
        let bearer = Bearer {
            authorization: format!("Bearer {}", token.trim()).parse().context("the token is not visible ASCII")?,
            workspace: workspace.map(as_metadata).transpose()?,
        };
        let origin = url.origin().ascii_serialization();
        let mut endpoint = Channel::from_shared(origin.clone())?.connect_timeout(Duration::from_secs(5));
        if url.scheme() == "https" {
            endpoint = endpoint.tls_config(match ca {
                Some(file) => ClientTlsConfig::new().ca_certificate(Certificate::from_pem(read(file)?)),
                None => ClientTlsConfig::new().with_native_roots(),
            })?;
        }
        let unlimited = InterceptedService::new(endpoint.connect_lazy(), bearer.clone());
        let channel = endpoint.timeout(Duration::from_secs(30)).connect().await.map_err(|error| {
            Status::unavailable(format!(
                "cannot reach the albums service at {origin}: {}",
                anyhow::Error::from(error).root_cause()
            ))
        })?;
        let (connection, base) =
            (InterceptedService::new(channel, bearer), url.as_str().trim_end_matches('/').parse::<Uri>()?);
        Ok(Self {
            admin: AdminServiceClient::with_origin(connection.clone(), base.clone()),
            admin_without_time_limit: AdminServiceClient::with_origin(unlimited, base.clone()),
            albums: AlbumServiceClient::with_origin(connection.clone(), base.clone()),
            queues: QueueServiceClient::with_origin(connection.clone(), base.clone()),
            status: StatusServiceClient::with_origin(connection.clone(), base.clone()),
            work: WorkServiceClient::with_origin(connection, base),
            workspace: workspace.map(String::from),
        })
    }

    pub(crate) fn not_found(&self, message: &str) -> anyhow::Error {
        failure::not_found_in(self.workspace.as_deref(), message)
    }
}

pub(crate) fn read(file: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(file).with_context(|| format!("cannot read {file:?}"))
}
