//! Calls to the albums service. Every address that the configured names resolve to counts as a replica.

use std::{fs, net::SocketAddr, path::PathBuf, sync::Mutex, time::Duration};

use albumd_proto::relay::v1::{
    ApplyRequest, ApplyResponse, BatchResult, FindRepliesRequest, ListenRequest, ListenResponse, ReadReplyFileRequest,
    ReplyKey, ReportProgressRequest, ReportProgressResponse, SyncWorkspacesRequest, SyncWorkspacesResponse,
    relay_service_client::RelayServiceClient,
};
use anyhow::{Context, anyhow, bail, ensure};
use bytes::Bytes;
use futures::{Stream, TryStreamExt};
use tokio::time::{Instant, timeout_at};
use tonic::{
    Code, Request, Response, Status, Streaming,
    metadata::AsciiMetadataValue,
    transport::{Certificate, Channel, ClientTlsConfig, Endpoint, Identity},
};
use url::{Host, Url};

use crate::settings::{RelayTls, Settings};

/// How long an answer from the name service is used, and how long a failed replica goes last.
const REMEMBER_FOR: Duration = Duration::from_secs(10);

pub(crate) struct AlbumsClient {
    urls: Vec<Url>,
    tls: ClientTlsConfig,
    authorization: AsciiMetadataValue,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    replicas: Vec<Replica>,
    resolve_at: Option<Instant>,
}

#[derive(Clone)]
struct Replica {
    address: SocketAddr,
    endpoint: Endpoint,
    client: RelayServiceClient<Channel>,
    failed_at: Option<Instant>,
}

impl Replica {
    fn new(address: SocketAddr, endpoint: Endpoint) -> Self {
        Self { address, client: RelayServiceClient::new(endpoint.connect_lazy()), endpoint, failed_at: None }
    }
}

impl AlbumsClient {
    pub(crate) fn new(settings: &Settings, urls: Vec<Url>) -> anyhow::Result<Self> {
        let is_web = |url: &Url| matches!(url.scheme(), "http" | "https") && url.path() == "/";
        ensure!(
            !urls.is_empty() && urls.iter().all(is_web),
            "intake.albums_url: expected http://host:port or https://host:port, with no path"
        );
        let token = settings.relay_tokens.first().context("relay_tokens: intake needs one")?;
        let mut authorization: AsciiMetadataValue =
            format!("Bearer {}", token.expose()).parse().context("relay_tokens: expected visible ASCII")?;
        authorization.set_sensitive(true);
        let tls = client_tls(&settings.service.relay_tls).context("intake.relay_tls")?;
        let albums = Self { urls, tls, authorization, known: Mutex::default() };
        for url in &albums.urls {
            albums.endpoint(url, ([127, 0, 0, 1], 0).into()).context("intake.relay_tls")?;
        }
        Ok(albums)
    }

    /// The relay holds a lock meanwhile, so this ends within `time_limit` whatever hangs.
    pub(crate) async fn apply(&self, request: ApplyRequest, time_limit: Duration) -> anyhow::Result<ApplyResponse> {
        let deadline = Instant::now() + time_limit;
        // The reports keep the addresses fresh, so a slow name service delays no batch once they are known.
        if self.known().replicas.is_empty() {
            timeout_at(deadline, self.resolve()).await.context("cannot resolve intake.albums_url in time")??;
        }
        let batches = request.batches.len();
        // A replica that cannot commit a lone batch, such as one that has yet to learn of its workspace, makes way for another.
        let apply = |mut client: RelayServiceClient<Channel>, request| async move {
            let response = client.apply(request).await?;
            match &response.get_ref().results[..] {
                results if results.len() != batches => Err(Status::internal("it is not of this version")),
                [BatchResult { failure: Some(cause), .. }] => Err(Status::unavailable(cause)),
                _ => Ok(response),
            }
        };
        self.call(request, deadline, apply).await
    }

    pub(crate) async fn report(
        &self,
        request: ReportProgressRequest,
        time_limit: Duration,
    ) -> anyhow::Result<ReportProgressResponse> {
        if self.known().resolve_at.is_none_or(|at| at <= Instant::now()) {
            self.resolve().await?;
        }
        let deadline = Instant::now() + time_limit;
        self.call(request, deadline, |mut client, request| async move { client.report_progress(request).await }).await
    }

    /// Every address of the albums service.
    pub(crate) async fn addresses(&self) -> anyhow::Result<Vec<SocketAddr>> {
        if self.known().replicas.is_empty() {
            self.resolve().await?;
        }
        Ok(self.known().replicas.iter().map(|replica| replica.address).collect())
    }

    /// Opens a stream on a new connection, which a load balancer may give to another replica than the last.
    pub(crate) async fn listen(
        &self,
        address: SocketAddr,
        answers: impl Stream<Item = ListenRequest> + Send + 'static,
    ) -> anyhow::Result<(Streaming<ListenResponse>, Connection)> {
        let replica = self.known().replicas.iter().find(|replica| replica.address == address).cloned();
        let mut client = RelayServiceClient::new(replica.context("its address has gone")?.endpoint.connect_lazy());
        let questions = client
            .listen(authorized(answers, &self.authorization))
            .await
            .map_err(|status| anyhow!(describe(status)))?;
        Ok((questions.into_inner(), Connection { client, authorization: self.authorization.clone() }))
    }

    pub(crate) async fn sync_workspaces(
        &self,
        request: SyncWorkspacesRequest,
        time_limit: Duration,
    ) -> anyhow::Result<SyncWorkspacesResponse> {
        let sync =
            |mut client: RelayServiceClient<Channel>, request| async move { client.sync_workspaces(request).await };
        self.addresses().await?;
        self.call(request, Instant::now() + time_limit, sync).await
    }

    /// Those of these replies that may still be sent.
    pub(crate) async fn find_replies(
        &self,
        replies: Vec<ReplyKey>,
        time_limit: Duration,
    ) -> anyhow::Result<Vec<ReplyKey>> {
        let find = |mut client: RelayServiceClient<Channel>, request| async move { client.find_replies(request).await };
        Ok(self.call(FindRepliesRequest { replies }, Instant::now() + time_limit, find).await?.replies)
    }

    /// Tries each replica until one answers. One that hangs uses up the time, and goes last in the next call.
    async fn call<Q: Clone, A, F>(
        &self,
        message: Q,
        deadline: Instant,
        send: impl Fn(RelayServiceClient<Channel>, Request<Q>) -> F,
    ) -> anyhow::Result<A>
    where
        F: Future<Output = Result<Response<A>, Status>>,
    {
        let replicas = self.replicas_to_try();
        let mut failure = anyhow!("intake.albums_url resolves to no address");
        for (message, Replica { address, client, .. }) in std::iter::repeat_n(message, replicas.len()).zip(replicas) {
            failure = match timeout_at(deadline, send(client, authorized(message, &self.authorization))).await {
                Ok(Ok(response)) => return Ok(response.into_inner()),
                Ok(Err(status)) => {
                    // A replica may have begun to require a client certificate, which only a new connection can show.
                    if status.code() == Code::Unauthenticated {
                        let mut known = self.known();
                        known.replicas.retain(|replica| replica.address != address);
                        known.resolve_at = None;
                    }
                    anyhow!("the albums service at {address}: {}", describe(status))
                }
                Err(_) => anyhow!("the albums service at {address} did not answer in time"),
            };
            for replica in self.known().replicas.iter_mut().filter(|replica| replica.address == address) {
                replica.failed_at = Some(Instant::now());
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        self.known().resolve_at = None;
        Err(failure)
    }

    /// The replicas, in a different order each time, with any that failed lately at the end.
    fn replicas_to_try(&self) -> Vec<Replica> {
        let mut replicas = self.known().replicas.clone();
        replicas.sort_by_cached_key(|replica| {
            (replica.failed_at.filter(|at| at.elapsed() < REMEMBER_FOR), rand::random::<u8>())
        });
        replicas
    }

    async fn resolve(&self) -> anyhow::Result<()> {
        let (mut replicas, mut failure) = (Vec::new(), None);
        for url in &self.urls {
            let name =
                format!("{}:{}", url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or_default());
            match tokio::net::lookup_host(&name).await {
                Err(error) => failure = Some(anyhow!("cannot resolve {name}: {error}")),
                Ok(addresses) => {
                    for address in addresses {
                        let kept = self.known().replicas.iter().find(|replica| replica.address == address).cloned();
                        replicas.push(
                            kept.map_or_else(|| self.endpoint(url, address).map(|it| Replica::new(address, it)), Ok)?,
                        );
                    }
                }
            }
        }
        // While the name service is down, the addresses that it last gave are the best there are.
        let mut known = self.known();
        known.resolve_at = Some(Instant::now() + REMEMBER_FOR);
        if !replicas.is_empty() {
            known.replicas = replicas;
        }
        failure.filter(|_| known.replicas.is_empty()).map_or(Ok(()), Err)
    }

    fn endpoint(&self, url: &Url, address: SocketAddr) -> anyhow::Result<Endpoint> {
        let endpoint = Endpoint::from_shared(format!("{}://{address}", url.scheme()))?
            .origin(url.origin().ascii_serialization().parse()?)
            .connect_timeout(Duration::from_secs(1))
            .http2_keep_alive_interval(Duration::from_secs(2))
            .keep_alive_timeout(Duration::from_secs(3))
            .keep_alive_while_idle(true);
        let name = match url.host() {
            _ if url.scheme() == "http" => return Ok(endpoint),
            Some(Host::Domain(name)) => name.to_owned(),
            _ => address.ip().to_string(),
        };
        Ok(endpoint.tls_config(self.tls.clone().domain_name(name))?)
    }

    fn known(&self) -> std::sync::MutexGuard<'_, Known> {
        self.known.lock().expect("nothing panics under this lock")
    }
}

/// The connection of one stream, which leads to the replica that asks on it.
#[derive(Clone)]
pub(crate) struct Connection {
    client: RelayServiceClient<Channel>,
    authorization: AsciiMetadataValue,
}

impl Connection {
    /// The data of a file in a question that is open.
    pub(crate) async fn read_reply_file(
        &self,
        question_id: i64,
        index: usize,
    ) -> anyhow::Result<impl Stream<Item = anyhow::Result<Bytes>> + use<>> {
        let request = authorized(ReadReplyFileRequest { question_id, index: index.try_into()? }, &self.authorization);
        let failed = |status| anyhow!("cannot read a file from the albums service: {}", describe(status));
        let chunks = self.client.clone().read_reply_file(request).await.map_err(failed)?.into_inner();
        Ok(chunks.map_ok(|response| response.chunk).map_err(failed))
    }
}

fn authorized<T>(message: T, authorization: &AsciiMetadataValue) -> Request<T> {
    let mut request = Request::new(message);
    request.metadata_mut().insert("authorization", authorization.clone());
    request
}

/// The status's message or, where the connection failed, the first cause.
fn describe(status: Status) -> String {
    match std::error::Error::source(&status) {
        _ if status.code() == Code::Unimplemented => "it is no albumd, or not of this version".into(),
        Some(_) => anyhow::Error::from(status).root_cause().to_string(),
        None => status.message().to_owned(),
    }
}

fn client_tls(files: &RelayTls) -> anyhow::Result<ClientTlsConfig> {
    let read = |file: &PathBuf| fs::read(file).with_context(|| format!("cannot read {file:?}"));
    let tls = match &files.ca {
        Some(ca) => {
            albumd_platform::tls::certificates(ca)?;
            ClientTlsConfig::new().ca_certificate(Certificate::from_pem(read(ca)?))
        }
        None => ClientTlsConfig::new().with_native_roots(),
    };
    match (&files.cert, &files.key) {
        (Some(cert), Some(key)) => Ok(tls.identity(Identity::from_pem(read(cert)?, read(key)?))),
        (None, None) => Ok(tls),
        _ => bail!("cert and key go together"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn replicas_that_hang_share_one_time_limit_and_then_go_last() {
        let replica = |port| Replica::new(([127, 0, 0, 1], port).into(), Endpoint::from_static("http://127.0.0.1"));
        let albums = AlbumsClient {
            urls: Vec::new(),
            tls: ClientTlsConfig::new(),
            authorization: AsciiMetadataValue::from_static("token"),
            known: Mutex::new(Known { replicas: [1, 2, 3].map(replica).into(), resolve_at: None }),
        };
        let deadline = Instant::now() + Duration::from_secs(8);
        let hang = |_, _| std::future::pending::<Result<Response<()>, Status>>();
        assert!(albums.call((), deadline, hang).await.unwrap_err().to_string().contains("did not answer in time"));
        assert_eq!(Instant::now(), deadline);
        let have_failed = Vec::from_iter(albums.replicas_to_try().iter().map(|replica| replica.failed_at.is_some()));
        assert_eq!(have_failed, [false, false, true]);
    }
}
