//! Memory while a gibibyte passes in and out of each store, and while many downloads wait.

use std::time::Instant;

use albumd_proto::v1 as pb;
use axum::{Router, body::Body, extract::Path, routing::get};
use bytes::Bytes;
use futures::stream;
use tokio::{net::TcpListener, task::JoinSet};

use crate::{
    harness::{Bench, caught_up, report, watch},
    load::{Connection, Traffic},
    process,
    support::{Deployment, s3::S3},
};

const GIBIBYTE: u64 = 1 << 30;

/// Serves files of any size.
pub(crate) struct Host {
    port: u16,
    _server: JoinSet<()>,
}

impl Host {
    pub(crate) async fn start() -> Self {
        static BLOCK: [u8; 1 << 16] = [7; _];
        let sized = async |Path(size): Path<usize>| {
            let blocks =
                (0..size).step_by(BLOCK.len()).map(move |at| Bytes::from_static(&BLOCK[..BLOCK.len().min(size - at)]));
            Body::from_stream(stream::iter(blocks.map(Ok::<_, std::io::Error>)))
        };
        let router = Router::new().route("/{size}", get(sized)).route("/stalls", get(std::future::pending::<()>));
        let (listener, mut server) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), JoinSet::new());
        let port = listener.local_addr().unwrap().port();
        let listener = axum::serve::ListenerExt::tap_io(listener, |stream| stream.set_nodelay(true).unwrap());
        server.spawn(async { axum::serve(listener, router).await.unwrap() });
        Self { port, _server: server }
    }

    /// `file` is a size in bytes, or `stalls`.
    pub(crate) fn url(&self, file: impl std::fmt::Display) -> String {
        format!("http://127.0.0.1:{}/{file}", self.port)
    }
}

pub(crate) async fn run() {
    const DOWNLOADING: &str = "workspaces.acme.download_media = true";
    println!("\nmedia in a folder");
    in_and_out(&Bench::SQLITE.deploy(DOWNLOADING).await).await;

    println!("\nmedia in S3");
    let s3 = S3::start().await.expect("set ALBUMD_TEST_SEAWEEDFS to SeaweedFS's binary");
    let mut albumd = Bench::SQLITE.configure(DOWNLOADING);
    for service in ["albums", "intake"] {
        s3.start_service(&mut albumd, service).await;
    }
    in_and_out(&albumd).await;
}

async fn in_and_out(albumd: &Deployment) {
    let (host, mut changes, start) = (Host::start().await, watch(albumd).await, Instant::now());
    let large = Traffic { files: host.url(GIBIBYTE), album_size: 1, total: Some(1), ..Traffic::default() };
    Connection::open(albumd.intake_port).await.post(&large, large.take()).await;
    let file = loop {
        if let Some(pb::change::Subject::Album(mut album)) =
            changes.message().await.unwrap().unwrap().changes.pop().and_then(|change| change.subject)
            && album.media.unwrap().pending == 0
        {
            break album.messages.remove(0).attachments.remove(0);
        }
    };
    let (stored_in, mut read) = (start.elapsed(), 0);

    let request = pb::ReadMediaRequest { attachment_id: file.id };
    let mut chunks = albumd.client("reader").api().read_media(request).await.unwrap().into_inner();
    while let Some(response) = chunks.message().await.unwrap() {
        read += response.chunk.len() as u64;
    }
    let mut response =
        albumd.http.get(format!("http://127.0.0.1:{}{}", albumd.albums_port, file.url)).send().await.unwrap();
    while let Some(chunk) = response.chunk().await.unwrap() {
        read += chunk.len() as u64;
    }
    assert_eq!(read, 2 * GIBIBYTE);
    report(
        "1 GiB in; out by ReadMedia and by URL",
        format_args!("{stored_in:.1?}, {:.1?}", start.elapsed() - stored_in),
    );
    process::report_peak_memory(albumd);

    let pending = Traffic { files: host.url("stalls"), ..large };
    pending.fill(albumd.intake_port, 1001).await;
    caught_up(albumd, &pending).await;
    println!("  then with 1,000 pending downloads:");
    process::report_peak_memory(albumd);
}
