//! The processes under test, and the proxies between them.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use super::{
    history::Recorder,
    model::{MAX_WAIT, MISSING_WAIT, QUIET_PERIOD, WORKSPACES},
    provider, push_endpoint,
    senders::Routes,
};
use crate::support::{Cluster, Database, Deployment, Proxy, free_port, sources, token};

/// Names another albumd to test, such as a release build.
const BINARY: &str = "ALBUMD_FAULTS_BINARY";

/// Names `libfaketimeMT.so.1`.
const FAKETIME: &str = "ALBUMD_TEST_FAKETIME";

/// A crash of the server's processes loses nothing that the kernel has, so syncing would only cost time.
pub(super) const POSTGRES: &[&str] = &["fsync=off", "full_page_writes=off", "max_wal_size=64MB", "min_wal_size=32MB"];

/// One process of each service on SQLite, or two on PostgreSQL.
pub(super) struct System {
    pub deployment: Deployment,
    pub cluster: Option<Cluster>,
    pub nodes: Vec<Node>,
    /// By what each leads to.
    pub proxies: Vec<(String, Proxy)>,
    pub routes: Routes,
    /// The proxied ports of albums.
    pub albums: Vec<u16>,
    pub faketime: Option<PathBuf>,
}

#[derive(Clone)]
pub(super) struct Node {
    pub name: String,
    pub service: &'static str,
    port: u16,
    database: Option<String>,
    /// How many seconds its clock is ahead.
    pub skew: i32,
}

impl System {
    pub(super) async fn start(mut cluster: Option<Cluster>, recorder: &Recorder) -> Self {
        let mut proxies = Vec::new();
        let mut proxy = |name: &str, port| {
            proxies.push((name.to_owned(), Proxy::to(port)));
            proxies.last().unwrap().1.port
        };
        let (mut nodes, mut intakes, mut albums) = (Vec::new(), Vec::new(), Vec::new());
        for service in ["albums", "intake"] {
            for replica in 0..if cluster.is_some() { 2 } else { 1 } {
                let (name, port) = (format!("{service}-{replica}"), free_port());
                let database = cluster.as_ref().map(|cluster| match replica {
                    0 => cluster.url(),
                    _ => format!(
                        "postgres://albumd@127.0.0.1:{}/postgres",
                        proxy(&format!("database of {name}"), cluster.port)
                    ),
                });
                match service {
                    "albums" => albums.push(proxy(&name, port)),
                    _ => intakes.extend([port, port, port, proxy(&name, port)]),
                }
                nodes.push(Node { name, service, port, database, skew: 0 });
            }
        }
        let provider = format!("http://127.0.0.1:{}", proxy("the providers' files", provider::start().await));
        let push_url = format!("http://127.0.0.1:{}", proxy("the push endpoint", push_endpoint::start(recorder).await));
        if let Some(cluster) = &mut cluster {
            cluster.start(POSTGRES).await;
        }
        let faketime = std::env::var_os(FAKETIME).map(PathBuf::from);
        assert!(faketime.is_some() || std::env::var_os("CI").is_none(), "CI must name libfaketime in {FAKETIME}");

        let mut deployment = Deployment::new(Database::Sqlite, &configuration(&albums, &provider, &push_url));
        for name in WORKSPACES {
            deployment.configure(&sources::setting(name, &format!("{provider}/{name}")));
        }
        let mut system =
            Self { deployment, cluster, nodes, proxies, routes: Routes { intakes, provider }, albums, faketime };
        for node in 0..system.nodes.len() {
            system.launch(node).await;
        }
        system
    }

    /// Starts a process, which learns of a file-size limit as of a full disk: from an error, and not from a signal.
    pub(super) async fn launch(&mut self, node: usize) {
        let Node { name, service, port, database, skew } = self.nodes[node].clone();
        let own = self.deployment.command(&[]).get_program().to_owned();
        let binary = std::env::var_os(BINARY).map_or(own, |path| fs::canonicalize(path).expect(BINARY).into());
        let key = |key: &str| format!("ALBUMD__{}__{key}", service.to_uppercase());
        let mut command = Command::new("/bin/sh");
        command.args(["-c", r#"trap "" XFSZ; exec /usr/bin/env "$@""#, "sh"]);
        if let Some(library) = self.faketime.as_ref().filter(|_| skew != 0) {
            command.arg(format!("LD_PRELOAD={}", library.display())).arg(format!("FAKETIME={skew:+}"));
            command.arg("FAKETIME_DONT_FAKE_MONOTONIC=1");
        }
        command.arg(binary).arg(service).current_dir(self.deployment.folder()).stdin(Stdio::null());
        command.env_clear().env(key("LISTEN"), format!("127.0.0.1:{port}"));
        command.envs(database.map(|url| (key("DATABASE"), url)));
        self.deployment.spawn(&name, command);
        self.ready(node).await;

        // libfaketime removes these only at an orderly exit.
        for leftover in ["faketime_shm", "sem.faketime_sem"].into_iter().filter(|_| skew != 0) {
            let _not_every_version_makes_them =
                fs::remove_file(format!("/dev/shm/{leftover}_{}", self.deployment.pid(&name)));
        }
    }

    /// Waits until a process is ready, and fails if it has exited.
    pub(super) async fn ready(&mut self, node: usize) {
        self.deployment.ready(&self.nodes[node].name, self.nodes[node].port).await;
    }

    pub(super) fn store(&self) -> PathBuf {
        self.deployment.folder().join("albumd-data/media")
    }

    /// Every file in the media store, whole or not.
    pub(super) fn stored(&self) -> Vec<PathBuf> {
        fn walk(path: &Path) -> Vec<PathBuf> {
            match path.read_dir() {
                Ok(entries) => entries.flatten().flat_map(|entry| walk(&entry.path())).collect(),
                Err(_) => vec![path.into()],
            }
        }
        walk(&self.store())
    }
}

fn configuration(albums: &[u16], provider: &str, push_url: &str) -> String {
    let albums = Vec::from_iter(albums.iter().map(|port| format!("http://127.0.0.1:{port}")));
    let [quiet_period, missing_wait, max_wait] = [QUIET_PERIOD, MISSING_WAIT, MAX_WAIT].map(humantime::format_duration);
    let workspace = |name| {
        let [worker, replier] = ["worker", "replier"].map(|holder| token(name, holder));
        let turns = r#"kinds = ["initial", "standalone", "supplement"], ordered = true, turn_gap = "100ms""#;
        format!(
            r#"[workspaces.{name}]
            quiet_period = "{quiet_period}"
            missing_wait = "{missing_wait}"
            max_wait = "{max_wait}"
            download_media = true
            sources.bot.api_url = "{provider}/telegram"
            sources.line.api_url = "{provider}/line/{name}"
            consumers.worker = {{ tokens = ["{worker}"], kinds = ["initial", "standalone", "supplement"], max_attempts = 1000 }}
            consumers.replier = {{ tokens = ["{replier}"], {turns} }}
            consumers.pushed = {{ push_url = "{push_url}", push_secrets = ["whsec_c2VjcmV0IG9mIHRoZSBmYXVsdCByb3VuZHM="], on_lease_expiry = "review", {turns} }}
            "#
        )
    };
    format!("intake.albums_url = {albums:?}\n{}", WORKSPACES.map(workspace).concat())
}
