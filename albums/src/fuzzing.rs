//! What the targets in `fuzz/` call. Each sends its input through the real handlers, and panics at a wrong answer.

use std::sync::{Arc, LazyLock};

use albumd_platform::{db::Db, media::MediaStore, tasks::Tasks, time::Time};
use albumd_proto::v1::{self as pb, album_service_server::AlbumService};
use axum::{Router, body::Body, http};
use tokio::runtime::Runtime;
use tonic::{Code, Request, Status, service::Interceptor};
use tower::ServiceExt;

use crate::{
    WorkspaceSettings,
    api::{Api, Authenticator, Grant},
    jobs::Desk,
    media,
    service::Workspace,
    signing::{Signer, pack_bytes},
    store::SCHEMA,
};

const WORKSPACE: &str = "acme";
const TOKEN: &str = "a-token-that-no-fuzzer-finds";

/// An empty workspace in a temporary folder.
struct Service {
    api: Api,
    authenticator: Authenticator,
    files: Router,
    signer: Signer,
}

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().expect("a runtime starts"));
static SERVICE: LazyLock<Service> = LazyLock::new(|| RUNTIME.block_on(Service::open()).expect("the service opens"));

impl Service {
    async fn open() -> anyhow::Result<Self> {
        let folder = std::env::temp_dir().join(format!("albumd-fuzz-{}", std::process::id())).display().to_string();
        let db = Db::serve(&format!("sqlite://{folder}/albums.db").as_str().into(), SCHEMA).await?;
        let store = Arc::new(MediaStore::open(&folder).await?);
        let signer = Signer::new(&["secret"].into())?;
        let settings = WorkspaceSettings { tokens: [TOKEN].into(), ..WorkspaceSettings::default() };
        let workspace = Workspace::open(&db, &signer, WORKSPACE, &settings).await?;
        let desk = Arc::new(Desk::new(workspace.clone()));
        Ok(Self {
            authenticator: Authenticator::new(signer.clone(), [(&desk, &settings)].into_iter()),
            files: media::router(Arc::new([(WORKSPACE.into(), workspace)].into()), store.clone()),
            api: Api { store, tasks: Tasks::default() },
            signer,
        })
    }

    fn request<T>(&self, token: &str, message: T) -> Result<Request<T>, Status> {
        let mut request = Request::new(());
        let header = format!("Bearer {token}").parse().map_err(|_| Status::unauthenticated("not a header"))?;
        request.metadata_mut().insert("authorization", header);
        Ok(self.authenticator.clone().call(request)?.map(|()| message))
    }
}

/// The input as it is, and with the checksum that anyone can work out.
fn positions(purpose: &str, input: &[u8]) -> [String; 2] {
    [String::from_utf8_lossy(input).into(), pack_bytes(WORKSPACE, purpose, input.into())]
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
    let it = &*SERVICE;
    for cursor in positions("cursor", input) {
        let request = pb::WatchRequest { cursor, ..Default::default() };
        assert_no_worse(&[Code::InvalidArgument, Code::OutOfRange], async {
            it.api.watch(it.request(TOKEN, request)?).await
        });
    }
}

/// A page token works or is malformed.
pub fn page_tokens(input: &[u8]) {
    let (it, malformed) = (&*SERVICE, &[Code::InvalidArgument]);
    for page_token in positions("albums", input) {
        let request = pb::ListAlbumsRequest { page_token, ..Default::default() };
        assert_no_worse(malformed, async { it.api.list_albums(it.request(TOKEN, request)?).await });
    }
    for page_token in positions("messages", input) {
        let request = pb::ListMessagesRequest { page_token, ..Default::default() };
        assert_no_worse(malformed, async { it.api.list_messages(it.request(TOKEN, request)?).await });
    }
    for page_token in positions("conversations", input) {
        let request = pb::ListConversationsRequest { page_token, ..Default::default() };
        assert_no_worse(malformed, async { it.api.list_conversations(it.request(TOKEN, request)?).await });
    }
}

/// Only a URL with a genuine signature gets as far as the search for its file.
pub fn signed_urls(input: &[u8]) {
    let it = &*SERVICE;
    let (genuine, _) = media::signed_url(&it.signer, WORKSPACE, "file", Time::from_seconds(4_000_000_000));
    for url in forgeries(&genuine, input) {
        let Ok(request) = http::Request::get(&url).body(Body::empty()) else { continue };
        let Ok(response) = RUNTIME.block_on(it.files.clone().oneshot(request));
        assert!(response.status().is_client_error(), "{url}");
        let body = RUNTIME.block_on(axum::body::to_bytes(response.into_body(), usize::MAX)).expect("a body");
        assert_eq!(body == "the file is gone\n", url.split('#').next() == Some(&genuine), "{url}");
    }
}

/// Only a genuine token is admitted.
pub fn tokens(input: &[u8]) {
    let (it, expires_at) = (&*SERVICE, Time::from_seconds(4_000_000_000));
    let grant = Grant { workspace: WORKSPACE.into(), limit: Default::default(), work_queues: false, expires_at };
    let genuine = grant.token(&it.signer);
    for token in forgeries(&genuine, input) {
        let is_genuine = [TOKEN, &genuine].contains(&token.trim_matches([' ', '\t']));
        assert_eq!(it.request(&token, ()).is_ok(), is_genuine, "{token}");
    }
}
