//! What every benchmark uses: a deployment, waiting for it, and printing a figure.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    time::Duration,
};

use albumd_proto::v1 as pb;

use crate::{
    load::Traffic,
    support::{Database, Deployment, program},
};

/// Which database a benchmark runs on.
#[derive(Clone, Copy)]
pub(crate) struct Bench {
    pub postgres: bool,
}

impl Bench {
    pub(crate) const SQLITE: Self = Self { postgres: false };

    /// Both services with an empty database.
    pub(crate) async fn deploy(self, overrides: &str) -> Deployment {
        let mut albumd = self.configure(overrides);
        start_both(&mut albumd).await;
        albumd
    }

    /// As [`Self::deploy`], but it starts nothing. `ALBUMD_BENCH_BINARY` names another albumd to measure.
    pub(crate) fn configure(self, overrides: &str) -> Deployment {
        let mut albumd = Deployment::new(if self.postgres { postgres() } else { Database::Sqlite }, overrides);
        albumd.binary = program("ALBUMD_BENCH_BINARY").unwrap_or(albumd.binary.clone());
        albumd
    }
}

pub(crate) async fn start_both(albumd: &mut Deployment) {
    albumd.start("albums").await;
    albumd.start("intake").await;
}

pub(crate) fn postgres() -> Database {
    Database::postgres().expect("set ALBUMD_TEST_POSTGRES to a server on which databases may be created")
}

/// Where the programs are that albumd is compared with.
pub(crate) fn baseline_folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baseline");
    assert!(folder.join("node_modules").exists(), "run `npm ci --prefix benches/baseline`");
    folder
}

pub(crate) fn report(what: &str, figure: impl Display) {
    println!("  {what:<52} {figure}");
}

/// The value that this share of `samples` is at or below.
pub(crate) fn percentile(mut samples: Vec<f64>, share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() as f64 * share).ceil() as usize).saturating_sub(1)]
}

/// Every change of the workspace from now on.
pub(crate) async fn watch(albumd: &Deployment) -> tonic::Streaming<pb::WatchResponse> {
    albumd.client("reader").api().watch(pb::WatchRequest::default()).await.unwrap().into_inner()
}

/// Waits until the albums service has applied all of the traffic so far.
pub(crate) async fn caught_up(albumd: &Deployment, traffic: &Traffic) {
    let client = albumd.reader_of(traffic.workspace);
    loop {
        let (mut request, mut stored) = (pb::ListConversationsRequest { page_size: 500, ..Default::default() }, 0);
        loop {
            let page = client.api().list_conversations(request.clone()).await.unwrap().into_inner();
            stored += page.conversations.iter().map(|conversation| conversation.message_count as u64).sum::<u64>();
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                break;
            }
        }
        if stored >= traffic.next.get() {
            return;
        }
        tokio::time::sleep(Duration::from_millis(100 + (traffic.next.get() - stored) / 100)).await;
    }
}
