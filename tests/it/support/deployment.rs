//! Real processes in a temporary folder.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Output, Stdio},
    sync::{
        LazyLock,
        atomic::{AtomicU16, Ordering},
    },
};

use albumd_platform::db::Scratch;
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use reqwest::StatusCode;
use serde_json::Value;
use tempfile::TempDir;

use super::{Client, eventually, payloads};

/// Where a deployment keeps its data.
pub(crate) enum Database {
    Sqlite,
    /// Both services share it.
    Postgres(Scratch),
}

impl Database {
    /// SQLite, and PostgreSQL if a server is named.
    pub(crate) fn each() -> impl Iterator<Item = Self> {
        std::iter::once(Self::Sqlite).chain(std::iter::once_with(Self::postgres).flatten())
    }

    /// `None` if no server is named. In CI that is a failure.
    pub(crate) fn postgres() -> Option<Self> {
        Scratch::postgres().map(Self::Postgres)
    }
}

/// A loopback port that stays free across restarts, being below the range that the kernel hands out.
pub(crate) fn free_port() -> u16 {
    static NEXT: LazyLock<AtomicU16> = LazyLock::new(|| rand::random_range(0..10_000).into());
    let mut ports = std::iter::repeat_with(|| 10_000 + NEXT.fetch_add(1, Ordering::Relaxed) % 10_000);
    ports.find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap()
}

/// A bearer token. Each workspace has a `reader` and an `admin`; a test may configure others.
pub(crate) fn token(workspace: &str, holder: &str) -> String {
    format!("token-{workspace}-{holder}")
}

/// The workspaces `acme` and `other`, each with the sources `wa` (UnifyPort), `bot` (Telegram) and `line`.
///
/// Nothing is downloaded unless a test turns that on, and no `api_url` leaves loopback.
pub(crate) struct Deployment {
    /// Written to `albumd.toml` whenever a process or a command starts.
    pub config: toml::Table,
    /// The albumd that runs, which is the one just built unless a test names another.
    pub binary: PathBuf,
    pub intake_port: u16,
    pub albums_port: u16,
    pub http: reqwest::Client,
    processes: BTreeMap<String, Child>,
    folder: TempDir,
    _database: Database,
}

impl Deployment {
    /// Configures a deployment, with the TOML in `overrides` laid over the defaults, and starts nothing.
    pub(crate) fn new(database: Database, overrides: &str) -> Self {
        let (intake_port, albums_port, nowhere) = (free_port(), free_port(), free_port());
        let url = |service| match &database {
            Database::Sqlite => format!("sqlite://albumd-data/{service}.db"),
            Database::Postgres(scratch) => scratch.url.clone(),
        };
        let (intake, albums, secret, bot_token) = (url("intake"), url("albums"), payloads::SECRET, payloads::BOT_TOKEN);
        let mut text = format!(
            r#"relay_tokens = ["token-relay"]
            intake = {{ listen = "127.0.0.1:{intake_port}", database = "{intake}", albums_url = "http://127.0.0.1:{albums_port}" }}
            albums = {{ listen = "127.0.0.1:{albums_port}", database = "{albums}", signing_secrets = ["signing-secret"] }}
            media.allow_networks = ["127.0.0.1/32"]
            "#
        );
        for name in ["acme", "other"] {
            let (reader, admin, api_url) =
                (token(name, "reader"), token(name, "admin"), format!("http://127.0.0.1:{nowhere}"));
            text += &format!(
                r#"[workspaces.{name}]
                tokens = ["{reader}"]
                admin_tokens = ["{admin}"]
                quiet_period = "1s"
                download_media = false
                sources.wa = {{ kind = "unifyport", secrets = ["{secret}"] }}
                sources.bot = {{ kind = "telegram", secrets = ["{secret}"], bot_token = "{bot_token}", api_url = "{api_url}" }}
                sources.line = {{ kind = "line", secrets = ["{secret}"], access_token = "line-token", api_url = "{api_url}" }}
                "#
            );
        }
        let mut deployment = Self {
            config: text.parse().unwrap(),
            binary: env!("CARGO_BIN_EXE_albumd").into(),
            intake_port,
            albums_port,
            http: reqwest::Client::builder().no_proxy().tls_certs_only([]).pool_max_idle_per_host(0).build().unwrap(),
            processes: BTreeMap::new(),
            folder: tempfile::tempdir().unwrap(),
            _database: database,
        };
        deployment.configure(overrides);
        deployment
    }

    /// Configures a deployment and starts both services.
    pub(crate) async fn running(database: Database, overrides: &str) -> Self {
        let mut deployment = Self::new(database, overrides);
        deployment.start("albums").await;
        deployment.start("intake").await;
        deployment
    }

    /// Lays TOML over the configuration. Running processes do not notice.
    pub(crate) fn configure(&mut self, overrides: &str) {
        fn overlay(lower: &mut toml::Table, upper: toml::Table) {
            for (key, value) in upper {
                match (lower.get_mut(&key), value) {
                    (Some(toml::Value::Table(lower)), toml::Value::Table(upper)) => overlay(lower, upper),
                    (_, value) => drop(lower.insert(key, value)),
                }
            }
        }
        overlay(&mut self.config, overrides.parse().unwrap());
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Writes `albumd.toml`.
    pub(crate) fn save(&self) {
        let mut file = tempfile::NamedTempFile::new_in(self.folder()).unwrap();
        std::io::Write::write_all(&mut file, self.config.to_string().as_bytes()).unwrap();
        file.persist(self.folder().join("albumd.toml")).unwrap();
    }

    /// The binary with these arguments, in the deployment's folder.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        self.save();
        let mut command = Command::new(&self.binary);
        command.args(arguments).current_dir(self.folder()).env_clear().stdin(Stdio::null());
        command
    }

    /// Runs a command to its end.
    pub(crate) async fn run(&self, arguments: &[&str]) -> Output {
        let mut command = tokio::process::Command::from(self.command(arguments));
        super::within("a command", command.kill_on_drop(true).output()).await.unwrap()
    }

    /// Starts `intake` or `albums`, and waits until it is ready.
    pub(crate) async fn start(&mut self, service: &str) {
        let port = if service == "intake" { self.intake_port } else { self.albums_port };
        self.spawn(service, self.command(&[service]));
        self.ready(service, port).await;
    }

    /// Starts any process under a name, with its output in `{name}.log`. It ends with the deployment.
    pub(crate) fn spawn(&mut self, name: &str, mut command: Command) {
        assert!(!self.processes.contains_key(name), "{name} is running");
        let log = File::options().create(true).append(true).open(self.folder().join(format!("{name}.log"))).unwrap();
        self.processes.insert(name.into(), command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    }

    /// Waits until a process answers `/readyz` on `port`.
    pub(crate) async fn ready(&mut self, name: &str, port: u16) {
        eventually("readiness", async || {
            self.assert_runs(name);
            self.http.get(format!("http://127.0.0.1:{port}/readyz")).send().await.ok()?.error_for_status().ok()
        })
        .await;
    }

    pub(crate) fn assert_runs(&mut self, name: &str) {
        assert_eq!(self.processes.get_mut(name).unwrap().try_wait().unwrap(), None, "{name} exited");
    }

    pub(crate) fn pid(&self, name: &str) -> u32 {
        self.processes[name].id()
    }

    pub(crate) fn signal(&self, name: &str, signal: Signal) {
        kill(Pid::from_raw(self.pid(name) as i32), signal).unwrap();
    }

    /// Has a process read the configuration again, and returns the line in which it says how that went.
    pub(crate) async fn reload(&self, name: &str) -> String {
        let log = self.folder().join(format!("{name}.log"));
        let before = fs::metadata(&log).unwrap().len() as usize;
        self.save();
        self.signal(name, Signal::SIGHUP);
        eventually("a reload", async || {
            let since = String::from_utf8_lossy(&fs::read(&log).unwrap()[before..]).into_owned();
            since.lines().find(|line| line.contains("reloaded")).map(String::from)
        })
        .await
    }

    /// `kill -9`.
    pub(crate) fn kill(&mut self, name: &str) {
        let mut process = self.processes.remove(name).unwrap();
        process.kill().and_then(|()| process.wait()).unwrap();
    }

    pub(crate) fn kill_all(&mut self) {
        for name in Vec::from_iter(self.processes.keys().cloned()) {
            self.kill(&name);
        }
    }

    /// SIGTERM, and the exit that follows.
    pub(crate) async fn stop(&mut self, name: &str) -> ExitStatus {
        self.signal(name, Signal::SIGTERM);
        self.exit_of(name).await
    }

    /// Waits until a process has ended.
    pub(crate) async fn exit_of(&mut self, name: &str) -> ExitStatus {
        let status = eventually("an exit", async || self.processes.get_mut(name).unwrap().try_wait().unwrap()).await;
        self.processes.remove(name);
        status
    }

    /// Everything that its processes have printed.
    pub(crate) fn logs(&self) -> String {
        let log =
            |path: PathBuf| format!("{}:\n{}", path.display(), String::from_utf8_lossy(&fs::read(&path).unwrap()));
        self.log_files().map(log).collect()
    }

    fn log_files(&self) -> impl Iterator<Item = PathBuf> {
        let files = self.folder().read_dir().unwrap().map(|entry| entry.unwrap().path());
        files.filter(|path| path.extension().is_some_and(|extension| extension == "log"))
    }

    /// An unsigned request to the route of `workspace/source`.
    pub(crate) fn webhook(&self, route: &str) -> reqwest::RequestBuilder {
        self.http.post(format!("http://127.0.0.1:{}/webhooks/{route}", self.intake_port))
    }

    /// Delivers a body to `workspace/source`, signed as that source's provider would.
    pub(crate) async fn post(&self, route: &str, body: impl Into<Vec<u8>>) -> StatusCode {
        let body = body.into();
        self.webhook(route).headers(payloads::sign(route, &body)).body(body).send().await.unwrap().status()
    }

    /// Delivers payloads to `workspace/source` one after another, and expects each to be acknowledged.
    pub(crate) async fn send(&self, route: &str, payloads: impl IntoIterator<Item = Value>) {
        for payload in payloads {
            assert_eq!(self.post(route, payload.to_string()).await, StatusCode::OK);
        }
    }

    /// A client with the token of one of `acme`'s holders.
    pub(crate) fn client(&self, holder: &str) -> Client {
        Client::new(self.albums_port, &token("acme", holder))
    }

    /// A client with a browser token that works the queues of one conversation of `acme`.
    pub(crate) async fn client_within(&self, conversation: &str) -> Client {
        let scope = Some(albumd_proto::v1::Scope { conversation_id: conversation.into(), ..Default::default() });
        let request = albumd_proto::v1::CreateTokenRequest { scope, work_queues: true, lifetime: None };
        Client::new(self.albums_port, &self.client("admin").api().create_token(request).await.unwrap().get_ref().token)
    }
}

impl Drop for Deployment {
    fn drop(&mut self) {
        self.kill_all();
        if std::thread::panicking() {
            self.log_files().for_each(|log| eprintln!("{}:\n{}", log.display(), super::last_lines(&log)));
        }
    }
}
