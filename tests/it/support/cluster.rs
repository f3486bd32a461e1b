//! A PostgreSQL server of a test's own, which it may configure and crash.

use std::{
    fs::{self, File, Permissions},
    os::unix::{
        fs::{PermissionsExt, chown},
        process::CommandExt,
    },
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::{Pid, Uid, User},
};
use tempfile::TempDir;

use super::{eventually, free_port, shell::printed};

/// Names the folder that holds `initdb` and `postgres`.
const PROGRAMS: &str = "ALBUMD_TEST_POSTGRES_BIN";

/// It listens on loopback only, trusts the user `albumd`, and is removed when this is dropped.
pub(crate) struct Cluster {
    pub port: u16,
    programs: PathBuf,
    /// PostgreSQL refuses to run as root.
    owner: Option<User>,
    server: Option<Child>,
    folder: TempDir,
}

impl Cluster {
    /// Creates a cluster and starts nothing. `None` if no programs are named. In CI that is a failure.
    pub(crate) fn new() -> Option<Self> {
        let Some(programs) = std::env::var_os(PROGRAMS) else {
            assert!(std::env::var_os("CI").is_none(), "CI must name PostgreSQL's programs in {PROGRAMS}");
            return None;
        };
        let cluster = Self::empty(programs.into());
        cluster.run("initdb", &["--username=albumd", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]);
        Some(cluster)
    }

    fn empty(programs: PathBuf) -> Self {
        let owner = Uid::effective().is_root().then(|| User::from_name("postgres").unwrap().expect("a postgres user"));
        let cluster = Self { port: free_port(), programs, owner, server: None, folder: tempfile::tempdir().unwrap() };
        fs::set_permissions(cluster.folder(), Permissions::from_mode(0o700)).unwrap();
        cluster.hand_over("");
        cluster
    }

    /// Starts a standby, and returns once this server waits for it at every commit.
    pub(crate) async fn synchronous_standby(&self, settings: &[&str]) -> Self {
        let mut standby = Self::empty(self.programs.clone());
        let (url, folder) = (self.url(), standby.folder().to_str().unwrap());
        let flags = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"];
        standby.run("pg_basebackup", &[&["--dbname", &url, "--pgdata", folder], &flags[..]].concat());
        standby.start(settings).await;
        self.query("ALTER SYSTEM SET synchronous_standby_names = '*'");
        self.query("SELECT pg_reload_conf()");
        self.await_synchronous_standby().await;
        standby
    }

    pub(crate) async fn await_synchronous_standby(&self) {
        let is_waited_for = || self.query("SELECT sync_state, state FROM pg_stat_replication") == "sync|streaming";
        eventually("a synchronous standby", async || is_waited_for().then_some(())).await;
    }

    /// Makes a standby take writes.
    pub(crate) fn promote(&self) {
        self.run("pg_ctl", &["promote"]);
    }

    /// Runs one statement, and returns what it gives as text.
    pub(crate) fn query(&self, statement: &str) -> String {
        self.run("psql", &["--no-psqlrc", "--tuples-only", "--no-align", "--command", statement, &self.url()])
            .trim()
            .into()
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    fn run(&self, name: &str, arguments: &[&str]) -> String {
        printed(self.program(name).args(arguments).output().unwrap())
    }

    /// Writes a file that only the server can read into its data folder, where settings find it by name.
    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        fs::write(&path, content).unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
        self.hand_over(name);
    }

    /// Starts the server with extra settings such as `ssl=on`, and waits until it takes connections.
    pub(crate) async fn start(&mut self, settings: &[&str]) {
        self.start_in(settings, &[]).await;
    }

    /// As [`Self::start`], with more environment variables.
    pub(crate) async fn start_in(&mut self, settings: &[&str], variables: &[(&str, &str)]) {
        assert!(self.server.is_none(), "the server is running");
        let port = self.port.to_string();
        let log = File::options().create(true).append(true).open(self.folder.path().join("server.log")).unwrap();
        let mut server = self.program("postgres");
        server.envs(variables.iter().copied());
        server
            .args(["-h", "127.0.0.1", "-p", &port, "-k", ""])
            .args(settings.iter().flat_map(|setting| ["-c", setting]));
        self.server = Some(server.stdout(Stdio::null()).stderr(log).spawn().unwrap());

        let mut probe = tokio::process::Command::from(self.program("pg_isready"));
        probe.args(["--quiet", "--host=127.0.0.1", "--username=albumd", "--dbname=postgres", "--port", &port]);
        eventually("PostgreSQL", async || {
            assert_eq!(self.server.as_mut().unwrap().try_wait().unwrap(), None, "PostgreSQL exited");
            probe.status().await.unwrap().success().then_some(())
        })
        .await;
    }

    /// Ends the server with no checkpoint, so that the next start recovers from the write-ahead log.
    pub(crate) fn crash(&mut self) {
        if let Some(mut server) = self.server.take()
            && server.try_wait().unwrap().is_none()
        {
            kill(Pid::from_raw(server.id() as i32), Signal::SIGQUIT).unwrap();
            server.wait().unwrap();
        }
    }

    /// Of its one database.
    pub(crate) fn url(&self) -> String {
        format!("postgres://albumd@127.0.0.1:{}/postgres", self.port)
    }

    /// Its one database as plain SQL, without the commands that only psql understands.
    pub(crate) fn dump(&self) -> String {
        let dumped = self.run("pg_dump", &["--inserts", "--no-owner", &self.url()]);
        dumped.split_inclusive('\n').filter(|line| !line.starts_with('\\')).collect()
    }

    /// One of PostgreSQL's programs, or any other by its whole path, as the server's user.
    pub(crate) fn program(&self, name: impl AsRef<Path>) -> Command {
        let mut command = Command::new(self.programs.join(name));
        command.current_dir("/").env_clear().env("PGDATA", self.folder.path()).stdin(Stdio::null());
        if let Some(owner) = &self.owner {
            command.uid(owner.uid.as_raw()).gid(owner.gid.as_raw());
        }
        command
    }

    fn hand_over(&self, name: &str) {
        if let Some(owner) = &self.owner {
            chown(self.folder.path().join(name), Some(owner.uid.as_raw()), Some(owner.gid.as_raw())).unwrap();
        }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.crash();
        if std::thread::panicking() {
            eprintln!("PostgreSQL:\n{}", super::last_lines(&self.folder().join("server.log")));
        }
    }
}
