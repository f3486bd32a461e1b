//! What the targets in `fuzz/` call. Each sends its input through the real handlers, and panics at a wrong answer.

use std::sync::{Arc, LazyLock};

use albumd_platform::{current::Current, media::MediaStore, names::WorkspaceName, tasks::Tasks, time::Time};
use albumd_proto::v1::{self as pb, album_service_server::AlbumService};
use axum::{Router, body::Body, http};
use tokio::runtime::Runtime;
use tonic::{Code, Request, Status, service::Interceptor};
use tower::ServiceExt;

use crate::{
    api::{Access, Api, ServedPools, ServedWorkspace, auth::ClientAuthenticator, media},
    context::Workspace,
    jobs::{PoolQueue, StalenessCheck},
    settings::{ServiceSettings, Settings, WorkspaceSettings},
    signing::{Grant, MediaPath, Signer, pack_bytes},
    store::{Database, SharedWriter},
    workspaces::Catalog,
};

const WORKSPACE: &str = "acme";
const TOKEN: &str = "a-token-that-no-fuzzer-finds";
const FAR_FUTURE: Time = Time(4_000_000_000_000_000);

/// An empty workspace in a temporary folder.
struct Service {
    api: Api,
    authenticator: ClientAuthenticator,
    files: Router,
}

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().expect("a runtime starts"));
static SERVICE: LazyLock<Service> = LazyLock::new(|| RUNTIME.block_on(Service::open()).expect("the service opens"));

impl Service {
    async fn open() -> anyhow::Result<Self> {
        let folder = std::env::temp_dir().join(format!("albumd-fuzz-{}", std::process::id())).display().to_string();
        let database = Database::serve(&format!("sqlite://{folder}/albums.db").as_str().into()).await?;
        let name = WorkspaceName::from(WORKSPACE);
        let signer = Signer::new(&["secret"].into())?;
        let own = WorkspaceSettings { tokens: [TOKEN].into(), ..WorkspaceSettings::default() };
        let served = ServedWorkspace::new(
            Workspace::open(
                &database,
                &SharedWriter::start(),
                &Current::new(signer.clone()),
                &Default::default(),
                &name,
                &own,
            )
            .await?,
        );
        let settings = Settings {
            operator_tokens: Default::default(),
            settings_keys: Default::default(),
            intake_url: None,
            allow_networks: Vec::new(),
            shared_consumers: Default::default(),
            service: ServiceSettings::default(),
            media_store: folder.clone(),
            relay_tokens: Default::default(),
            keep_feed: None,
            keep_expired_ids: None,
            includes: Default::default(),
            unserved: Default::default(),
            workspaces: [(name.clone(), own)].into(),
        };
        let tasks = Tasks::default();
        let stored = database.stored_workspaces().await?;
        let api = Api {
            catalog: Arc::new(Catalog::new(stored, settings.clone(), database.clone(), Default::default())),
            thumbnails: Arc::default(),
            reply_bodies: Default::default(),
            access: Current::new(Access::new(&settings, signer, [(name, Arc::new(served))].into())),
            media: Arc::new(MediaStore::open(&folder).await?),
            staleness: StalenessCheck::start(database.clone(), &tasks),
            pools: Arc::new(ServedPools::new(PoolQueue::new(database.clone(), tasks.clone()))),
            database,
            tasks,
        };
        Ok(Self { authenticator: ClientAuthenticator(api.clone()), files: media::router(api.clone()), api })
    }

    fn request<T>(&self, token: &str, message: T) -> Result<Request<T>, Status> {
        let mut request = Request::new(());
        let header = format!("Bearer {token}").parse().map_err(|_| Status::unauthenticated("not a header"))?;
        request.metadata_mut().insert("authorization", header);
        Ok(self.authenticator.clone().call(request)?.map(|()| message))
    }
}

/// The input as it is, and with the checksum that anyone can work out.
fn packed_forms(purpose: &str, input: &[u8]) -> [String; 2] {
    [String::from_utf8_lossy(input).into(), pack_bytes(&WORKSPACE.into(), purpose, input.into())]
}

/// The input as it is, and laid over something genuine, so that most of that stays in place.
fn forgeries(genuine: &str, input: &[u8]) -> [String; 2] {
    let masks = input.iter().chain(std::iter::repeat(&0));
    let damaged = Vec::from_iter(genuine.bytes().zip(masks).map(|(byte, mask)| byte ^ mask));
    [input, &damaged].map(|bytes| String::from_utf8_lossy(bytes).into())
}

fn assert_no_worse<T>(allowed: &[Code], call: impl Future<Output = Result<T, Status>>) {
    if let Err(status) = RUNTIME.block_on(call) {
        assert!(allowed.contains(&status.code()), "{status:?}");
    }
}

/// A cursor works, is malformed or has expired.
pub fn cursors(input: &[u8]) {
    let service = &*SERVICE;
    for cursor in packed_forms("cursor", input) {
        let request = pb::WatchRequest { cursor, ..Default::default() };
        assert_no_worse(&[Code::InvalidArgument, Code::OutOfRange], async {
            service.api.watch(service.request(TOKEN, request)?).await
        });
    }
}

/// A page token works or is malformed.
pub fn page_tokens(input: &[u8]) {
    let service = &*SERVICE;
    let malformed = &[Code::InvalidArgument];
    for page_token in packed_forms("albums", input) {
        let request = pb::ListAlbumsRequest { page_token, ..Default::default() };
        assert_no_worse(malformed, async { service.api.list_albums(service.request(TOKEN, request)?).await });
    }
    for page_token in packed_forms("messages", input) {
        let request = pb::ListMessagesRequest { page_token, ..Default::default() };
        assert_no_worse(malformed, async { service.api.list_messages(service.request(TOKEN, request)?).await });
    }
    for page_token in packed_forms("conversations", input) {
        let request = pb::ListConversationsRequest { page_token, ..Default::default() };
        assert_no_worse(malformed, async { service.api.list_conversations(service.request(TOKEN, request)?).await });
    }
}

/// Only a URL with a genuine signature gets as far as the search for its file.
pub fn signed_urls(input: &[u8]) {
    let service = &*SERVICE;
    let genuine = MediaPath::issued_at(FAR_FUTURE, WORKSPACE, "file").to_signed_url(&service.api.access.get().signer);
    for url in forgeries(&genuine, input) {
        let Ok(request) = http::Request::get(&url).body(Body::empty()) else { continue };
        let Ok(response) = RUNTIME.block_on(service.files.clone().oneshot(request));
        assert!(response.status().is_client_error(), "{url}");
        let body = RUNTIME.block_on(axum::body::to_bytes(response.into_body(), usize::MAX)).expect("a body");
        assert_eq!(body == "the file is gone\n", url.split('#').next() == Some(&genuine), "{url}");
    }
}

/// Only a genuine token is admitted.
pub fn tokens(input: &[u8]) {
    let service = &*SERVICE;
    let grant = Grant {
        workspace: WORKSPACE.into(),
        scope: Default::default(),
        work_queues: false,
        expires_at: FAR_FUTURE,
        as_of: Time::default(),
    };
    let genuine = grant.to_token(&service.api.access.get().signer);
    for token in forgeries(&genuine, input) {
        let is_genuine = [TOKEN, &genuine].contains(&token.trim_matches([' ', '\t']));
        assert_eq!(service.request(&token, ()).is_ok(), is_genuine, "{token}");
    }
}
