//! The processes under test, and the proxies between them.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use super::{
    configuration,
    history::Recorder,
    model::file_bytes,
    provider, push_endpoint,
    senders::Routes,
    store::Store,
    telegram::{self, Updates},
};
use crate::{
    stand_ins::Providers,
    support::{Cluster, Database, Deployment, Proxy, free_port, s3::S3},
};

/// Names another albumd to test, such as a release build.
const BINARY: &str = "ALBUMD_FAULTS_BINARY";

/// Names `libfaketimeMT.so.1`.
const FAKETIME: &str = "ALBUMD_TEST_FAKETIME";

/// A crash of the server's processes loses nothing that the kernel has, so syncing would only cost time.
pub(super) const POSTGRES: &[&str] = &[
    "fsync=off",
    "full_page_writes=off",
    "max_wal_size=64MB",
    "min_wal_size=32MB",
    "wal_keep_size=256MB",
    "wal_retrieve_retry_interval=50ms",
    "max_connections=200",
];

/// How the name of a proxy in front of PostgreSQL begins.
pub(super) const DATABASE_OF: &str = "the database of";

/// One process of each service on SQLite and a folder, or two on PostgreSQL and S3.
pub(super) struct System {
    pub deployment: Deployment,
    pub cluster: Option<Cluster>,
    /// It is there until it has been promoted.
    pub standby: Option<Cluster>,
    pub store: Store,
    pub nodes: Vec<Node>,
    /// By what each leads to.
    pub proxies: Vec<(String, Proxy)>,
    pub routes: Routes,
    pub stand_ins: Providers,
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
        let url = |port| format!("postgres://albumd@127.0.0.1:{port}/postgres");
        let (mut nodes, mut intakes, mut albums) = (Vec::new(), Vec::new(), Vec::new());
        for service in ["albums", "intake"] {
            for replica in 0..if cluster.is_some() { 2 } else { 1 } {
                let (name, port) = (format!("{service}-{replica}"), free_port());
                let database = cluster.as_ref().map(|it| url(proxy(&format!("{DATABASE_OF} {name}"), it.port)));
                match service {
                    "albums" => albums.push(proxy(&name, port)),
                    _ => intakes.extend([port, port, port, proxy(&name, port)]),
                }
                nodes.push(Node { name, service, port, database, skew: 0 });
            }
        }
        let (polled, stand_ins) = (Updates::default(), Providers::start(&intakes).await);
        let routes = telegram::routes(&polled, recorder).nest_service("/stand-ins", stand_ins.router());
        let provider = provider::start(file_bytes, routes).await;
        let provider = format!("http://127.0.0.1:{}", proxy("the providers", provider));
        let push_url = format!("http://127.0.0.1:{}", proxy("the push endpoint", push_endpoint::start(recorder).await));

        let mut deployment = Deployment::new(Database::Sqlite, "");
        configuration::layers(&albums, &provider, &push_url).iter().for_each(|layer| deployment.configure(layer));
        if let Some(path) = std::env::var_os(BINARY) {
            deployment.binary = fs::canonicalize(path).expect(BINARY);
        }
        let (mut store, mut standby) = (Store::Folder(deployment.folder().join("albumd-data/media")), None);
        if let Some(cluster) = &mut cluster {
            let url = url(proxy(&format!("{DATABASE_OF} commands"), cluster.port));
            deployment.configure(&format!("intake.database = '{url}'\nalbums.database = '{url}'"));
            cluster.start(POSTGRES).await;
            standby = Some(cluster.synchronous_standby(POSTGRES).await);
            if let Some(mut s3) = S3::start().await {
                proxies.push(("S3".into(), s3.proxy()));
                deployment.configure(S3::STORE);
                store = Store::Bucket(s3.into());
            }
        }
        deployment.save();

        let faketime = crate::support::program(FAKETIME);
        let routes = Routes { intakes, polled, provider };
        let mut system =
            Self { deployment, cluster, standby, store, nodes, proxies, routes, stand_ins, albums, faketime };
        for node in 0..system.nodes.len() {
            system.launch(node).await;
        }
        system
    }

    /// Makes albumd's commands, for a task that cannot borrow the system.
    pub(super) fn commands(&self) -> impl Fn() -> Command + use<> {
        let (binary, folder) = (self.deployment.binary.clone(), self.deployment.folder().to_owned());
        let variables = self.variables();
        move || {
            let mut command = Command::new(&binary);
            command.current_dir(&folder).env_clear().envs(variables.clone()).stdin(Stdio::null());
            command
        }
    }

    fn variables(&self) -> Vec<(&'static str, String)> {
        match &self.store {
            Store::Folder(_) => Vec::new(),
            Store::Bucket(s3) => s3.variables().into(),
        }
    }

    /// Starts a process, which learns of a file-size limit as of a full disk: from an error, and not from a signal.
    pub(super) async fn launch(&mut self, node: usize) {
        let Node { name, service, port, database, skew } = self.nodes[node].clone();
        let key = |key: &str| format!("ALBUMD__{}__{key}", service.to_uppercase());
        let mut command = Command::new("/bin/sh");
        command.args(["-c", r#"trap "" XFSZ; exec /usr/bin/env "$@""#, "sh"]);
        if let Some(library) = self.faketime.as_ref().filter(|_| skew != 0) {
            command.arg(format!("LD_PRELOAD={}", library.display())).arg(format!("FAKETIME={skew:+}"));
            command.arg("FAKETIME_DONT_FAKE_MONOTONIC=1");
        }
        command.arg(&self.deployment.binary).arg(service).current_dir(self.deployment.folder()).stdin(Stdio::null());
        command.env_clear().envs(self.variables()).env(key("LISTEN"), format!("127.0.0.1:{port}"));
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

    /// Changes settings, and waits until every process has them.
    pub(super) async fn reconfigure(&mut self, settings: &str) {
        self.deployment.configure(settings);
        for Node { name, .. } in &self.nodes {
            // A reload that a fault began may still fail, and be mistaken for this one.
            let is_reloaded = async || self.deployment.reload(name).await.ends_with("reloaded the configuration");
            assert!(is_reloaded().await || is_reloaded().await, "{name} does not reload");
        }
    }
}
