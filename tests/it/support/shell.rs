//! Commands, as a person or a script sees them.

use std::process::{Command, Output};

use serde_json::Value;

use super::{Deployment, within};

pub(crate) async fn finish(command: Command) -> Output {
    within("a command", tokio::process::Command::from(command).kill_on_drop(true).output()).await.unwrap()
}

/// What a command printed, if it succeeded.
#[track_caller]
pub(crate) fn printed(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Asserts that a command failed with this exit code and said so in one line with these words, which it returns.
#[track_caller]
pub(crate) fn assert_fails(output: Output, code: i32, words: &str) -> String {
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), error.lines().count()), (Some(code), 1), "{error}");
    assert!(error.starts_with("albumd: ") && error.contains(words), "expected {words:?} in {error}");
    error
}

impl Deployment {
    /// Runs a command whose arguments have no spaces in them.
    pub(crate) async fn attempt(&self, line: &str) -> Output {
        self.run(&Vec::from_iter(line.split(' '))).await
    }

    /// What a command prints. It must succeed.
    pub(crate) async fn sh(&self, line: &str) -> String {
        printed(self.attempt(line).await)
    }

    /// The objects that a command prints for `acme` with `--json`.
    pub(crate) async fn sh_json(&self, line: &str) -> Vec<Value> {
        self.sh(&format!("{line} -w acme --json")).await.lines().map(|line| line.parse().unwrap()).collect()
    }

    /// Starts a service with more variables, and waits until it is ready.
    pub(crate) async fn start_in(&mut self, service: &str, variables: &[(&str, &str)]) {
        let mut command = self.command(&[service]);
        command.envs(variables.iter().copied());
        self.spawn(service, command);
        self.ready(service, if service == "intake" { self.intake_port } else { self.albums_port }).await;
    }

    /// Waits until some process has printed these words.
    pub(crate) async fn has_printed(&self, words: &str) {
        super::eventually(words, async || self.logs().contains(words).then_some(())).await;
    }

    /// The URL of the database, if that is PostgreSQL.
    pub(crate) fn postgres_url(&self) -> Option<String> {
        self.config["albums"]["database"].as_str().filter(|url| url.starts_with("postgres")).map(String::from)
    }
}
