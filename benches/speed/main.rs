//! albumd's benchmarks: real processes, real sockets, and the load on the same machine.
//!
//! `docs/performance.md` says how to run them and what each figure means.

mod customers;
mod harness;
mod idle;
mod jobs;
mod large_bodies;
mod latency;
mod load;
mod media;
mod migration;
mod ordinary;
mod process;
mod rate;
mod replies;
mod scale;
mod search;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/it/stand_ins/mod.rs"]
mod stand_ins;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/it/support/mod.rs"]
mod support;
mod turns;
mod workspaces;

use harness::Bench;

/// Arguments choose benchmarks and databases by name. With none of a kind, all of that kind run.
#[tokio::main(flavor = "current_thread")]
async fn main() {
    const BENCHMARKS: [&str; 18] = [
        "turns",
        "replies",
        "rate",
        "latency",
        "timers",
        "watchers",
        "downloads",
        "jobs",
        "idle",
        "workspaces",
        "album",
        "scale",
        "retention",
        "search",
        "ordinary",
        "migration",
        "media",
        "bodies",
    ];
    const DATABASES: [&str; 2] = ["sqlite", "postgres"];

    let given = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    if let Some(unknown) = given
        .iter()
        .find(|argument| !BENCHMARKS.contains(&argument.as_str()) && !DATABASES.contains(&argument.as_str()))
    {
        panic!("{unknown:?} is not one of {BENCHMARKS:?} or {DATABASES:?}");
    }
    let chosen = |all: &[&'static str]| {
        let named = Vec::from_iter(all.iter().copied().filter(|name| given.iter().any(|argument| argument == name)));
        if named.is_empty() { all.to_vec() } else { named }
    };
    rlimit::increase_nofile_limit(20_000).unwrap();
    for benchmark in chosen(&BENCHMARKS) {
        if benchmark == "media" {
            media::run().await;
            continue;
        }
        if benchmark == "bodies" {
            large_bodies::run().await;
            continue;
        }
        for database in chosen(&DATABASES) {
            println!("\n{benchmark} on {database}");
            let bench = Bench { postgres: database == "postgres" };
            match benchmark {
                "turns" => turns::run(bench).await,
                "replies" => replies::run(bench).await,
                "retention" => scale::with_retention(bench).await,
                "rate" => rate::against_the_baseline(bench).await,
                "latency" => latency::at_a_thousand_a_second(bench).await,
                "timers" => latency::of_timers(bench).await,
                "watchers" => rate::with_many_watchers(bench).await,
                "downloads" => rate::with_downloads_and_a_consumer(bench).await,
                "jobs" => jobs::run(bench).await,
                "idle" => idle::run(bench).await,
                "workspaces" => workspaces::run(bench).await,
                "search" => search::run(bench).await,
                "ordinary" => ordinary::run(bench).await,
                "migration" => migration::run(bench).await,
                "album" => scale::of_one_album(bench).await,
                _ => scale::run(bench).await,
            }
        }
    }
}
