//! What the tests share: a deployment, its clients, and payloads as providers send them.

pub(crate) mod bot_api;
pub(crate) mod certificates;
mod client;
mod cluster;
mod deployment;
mod expiry;
pub(crate) mod files;
pub(crate) mod operator;
mod outage;
pub(crate) mod payloads;
mod proxy;
pub(crate) mod s3;
pub(crate) mod scripts;
pub(crate) mod shell;
pub(crate) mod sources;
mod stored;
pub(crate) mod stub;
pub(crate) mod wire;
pub(crate) mod work;

use std::time::Duration;

pub(crate) use client::{Client, Watcher, provider_ids};
pub(crate) use cluster::Cluster;
pub(crate) use deployment::{Database, Deployment, free_port, token};
pub(crate) use proxy::{Link, Proxy};

/// How long any wait may take before its test fails. It bounds a hang, and measures nothing.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(60);

/// The first thing that `probe` finds, for what no stream announces.
pub(crate) async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    within(what, async {
        loop {
            match probe().await {
                Some(found) => return found,
                None => tokio::time::sleep(Duration::from_millis(20)).await,
            }
        }
    })
    .await
}

/// Fails the test if `work` hangs.
pub(crate) async fn within<T>(what: &str, work: impl Future<Output = T>) -> T {
    tokio::time::timeout(TIME_LIMIT, work).await.unwrap_or_else(|_| panic!("waited in vain for {what}"))
}

/// A test that takes thousands of sockets or most of a core keeps the result, so that it starves no other such test.
pub(crate) async fn one_heavy_test_at_a_time() -> impl Sized {
    static RUNNING: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());
    RUNNING.lock().await
}

/// The program that an environment variable names, if it is set. In CI it must be.
pub(crate) fn program(variable: &str) -> Option<std::path::PathBuf> {
    let program = std::env::var_os(variable);
    assert!(program.is_some() || std::env::var_os("CI").is_none(), "CI must set {variable}");
    program.map(Into::into)
}

/// The seed of a random test. A failure prints it, and `ALBUMD_TEST_SEED` gives it again.
pub(crate) fn seed() -> u64 {
    let seed = std::env::var("ALBUMD_TEST_SEED").map_or_else(|_| rand::random(), |seed| seed.parse().unwrap());
    println!("ALBUMD_TEST_SEED={seed}");
    seed
}

/// The end of a log, which is all that a failure prints of it.
fn last_lines(log: &std::path::Path) -> String {
    let text = String::from_utf8_lossy(&std::fs::read(log).unwrap_or_default()).into_owned();
    let lines = Vec::from_iter(text.lines());
    lines[lines.len().saturating_sub(12)..].join("\n")
}
