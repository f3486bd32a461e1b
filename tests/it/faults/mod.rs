//! Seeded traffic against real processes while faults are injected, and one checker for each promise.
//!
//! `docs/guarantees.md` names the promises and the variables that make a round longer.

mod chats;
mod check;
mod clients;
mod configuration;
mod eraser;
mod expiry;
mod fault;
mod history;
mod model;
mod nemesis;
mod owners;
mod provider;
mod push_endpoint;
mod removals;
mod repliers;
mod round;
mod senders;
mod shops;
mod store;
mod system;
mod telegram;
mod tenant;
mod traffic;
mod wire;

use std::time::Duration;

use crate::support::Cluster;

#[tokio::test(flavor = "multi_thread")]
async fn round_on_sqlite() {
    run("sqlite", None).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn round_on_replicated_postgres() {
    if let Some(cluster) = Cluster::new() {
        run("postgres", Some(cluster)).await;
    }
}

async fn run(database: &str, cluster: Option<Cluster>) {
    let _guard = crate::support::one_heavy_test_at_a_time().await;
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let seed = number("ALBUMD_FAULTS_SEED").unwrap_or_else(rand::random);
    let length = Duration::from_secs(number("ALBUMD_FAULTS_SECONDS").unwrap_or(0));
    println!("{database}: ALBUMD_FAULTS_SEED={seed}");

    let recorder = history::Recorder::new(format!("{}/faults-{database}-{seed}.txt", env!("CARGO_TARGET_TMPDIR")));
    let _keep_on_failure = recorder.keeper();
    let _system = round::play(cluster, seed, length, &recorder).await;

    let history = recorder.history();
    let violations = check::all(&history);
    println!("{database}: {history}, {} violations", violations.len());
    print!("{}", history.unknown_sends());
    assert!(violations.is_empty(), "with the seed {seed}:\n{}", violations.join("\n"));
}
