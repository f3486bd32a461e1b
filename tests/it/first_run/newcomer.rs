//! A folder whose configuration albumd itself has written.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Command, Output},
};

use crate::support::{
    Client, Database, Deployment, free_port,
    shell::{finish, printed},
};

pub(super) struct Newcomer {
    /// Only its folder, its ports and its processes are used.
    pub albumd: Deployment,
    pub chat_port: u16,
    /// What every command has in its environment. At first that only moves the ports to free ones.
    variables: Vec<(String, String)>,
}

impl Newcomer {
    pub(super) fn new() -> Self {
        let (albumd, chat_port) = (Deployment::new(Database::Sqlite, ""), free_port());
        let mut newcomer = Self { albumd, chat_port, variables: Vec::new() };
        newcomer.set("INTAKE__LISTEN", &format!("127.0.0.1:{}", newcomer.albumd.intake_port));
        newcomer.set("ALBUMS__LISTEN", &format!("127.0.0.1:{}", newcomer.albumd.albums_port));
        newcomer.set("WORKSPACES__MAIN__SOURCES__TERMINAL__REPLY_URL", &format!("http://127.0.0.1:{chat_port}"));
        newcomer
    }

    /// Runs a plain `init` and starts `serve`. Turns end sooner than by default.
    pub(super) async fn serving() -> Self {
        let mut newcomer = Self::new();
        printed(newcomer.run(&["init"]).await);
        newcomer.shorten_turns();
        newcomer.serve().await;
        newcomer
    }

    pub(super) fn set(&mut self, key: &str, value: &str) {
        self.variables.push((format!("ALBUMD__{key}"), value.into()));
    }

    pub(super) fn shorten_turns(&mut self) {
        self.set("WORKSPACES__MAIN__CONSUMERS__BOT__TURN_GAP", "50ms");
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.albumd.folder().join(name)
    }

    pub(super) fn command(&self, arguments: &[&str]) -> Command {
        let (mut command, folder) = (Command::new(&self.albumd.binary), self.albumd.folder());
        command.args(arguments).current_dir(folder).env_clear().envs(self.variables.clone());
        command.env("HOME", folder).env("TMPDIR", folder);
        command
    }

    pub(super) async fn run(&self, arguments: &[&str]) -> Output {
        finish(self.command(arguments)).await
    }

    pub(super) async fn serve(&mut self) {
        self.albumd.spawn("serve", self.command(&["serve"]));
        self.albumd.ready("serve", self.albumd.albums_port).await;
        self.albumd.ready("serve", self.albumd.intake_port).await;
    }

    /// `albumd chat`, with these lines as its input.
    pub(super) fn chat_command(&self, flags: &[&str], lines: &str) -> Command {
        fs::write(self.path("input"), lines).unwrap();
        let mut command = self.command(&[&["chat"], flags].concat());
        command.stdin(File::open(self.path("input")).unwrap());
        command
    }

    pub(super) async fn chat(&self, flags: &[&str], lines: &str) -> Output {
        finish(self.chat_command(flags, lines)).await
    }

    /// A worker with the token that `albumd run` gives a bot.
    pub(super) async fn bot(&self) -> Client {
        let token = printed(self.run(&["run", "/bin/sh", "-c", "printf %s $ALBUMD_TOKEN"]).await);
        Client::new(self.albumd.albums_port, &token)
    }

    /// Asserts that a text has none of the secrets in `albumd.toml`.
    pub(super) fn assert_no_secret_in(&self, text: &str) {
        let written = fs::read_to_string(self.path("albumd.toml")).unwrap();
        let secrets = Vec::from_iter(written.split(['"', '_']).filter(|part| part.len() == 48 && !part.contains(' ')));
        assert!(!secrets.is_empty() && secrets.iter().all(|secret| !text.contains(secret)), "{text}");
    }
}
