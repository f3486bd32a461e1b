//! albumd's benchmarks: real processes, real sockets, and the load on the same machine.
//!
//! `docs/performance.md` says how to run them and what each figure means.

mod jobs;
mod latency;
mod load;
mod media;
mod process;
mod rate;
mod scale;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/it/support/mod.rs"]
mod support;

use std::fmt::Display;

use albumd_proto::v1 as pb;
use support::{Database, Deployment};

/// Arguments choose benchmarks and databases by name. With none of a kind, all of that kind run.
#[tokio::main(flavor = "current_thread")]
async fn main() {
    const BENCHMARKS: [&str; 9] =
        ["rate", "latency", "timers", "watchers", "downloads", "jobs", "album", "scale", "media"];
    const DATABASES: [&str; 2] = ["sqlite", "postgres"];

    let given = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    if let Some(unknown) =
        given.iter().find(|it| !BENCHMARKS.contains(&it.as_str()) && !DATABASES.contains(&it.as_str()))
    {
        panic!("{unknown:?} is not one of {BENCHMARKS:?} or {DATABASES:?}");
    }
    let chosen = |all: &[&'static str]| {
        let named = Vec::from_iter(all.iter().copied().filter(|name| given.iter().any(|it| it == name)));
        if named.is_empty() { all.to_vec() } else { named }
    };
    rlimit::increase_nofile_limit(20_000).unwrap();
    for benchmark in chosen(&BENCHMARKS) {
        if benchmark == "media" {
            media::run().await;
            continue;
        }
        for database in chosen(&DATABASES) {
            println!("\n{benchmark} on {database}");
            let bench = Bench { postgres: database == "postgres" };
            match benchmark {
                "rate" => rate::against_the_baseline(bench).await,
                "latency" => latency::at_a_thousand_a_second(bench).await,
                "timers" => latency::of_timers(bench).await,
                "watchers" => rate::with_many_watchers(bench).await,
                "downloads" => rate::with_downloads_and_a_consumer(bench).await,
                "jobs" => jobs::run(bench).await,
                "album" => scale::of_one_album(bench).await,
                _ => scale::run(bench).await,
            }
        }
    }
}

/// Which database a benchmark runs on.
#[derive(Clone, Copy)]
struct Bench {
    postgres: bool,
}

impl Bench {
    /// Both services with an empty database.
    async fn deploy(self, overrides: &str) -> Deployment {
        let database = if self.postgres { postgres() } else { Database::Sqlite };
        Deployment::running(database, overrides).await
    }
}

fn postgres() -> Database {
    Database::postgres().expect("set ALBUMD_TEST_POSTGRES to a server on which databases may be created")
}

fn report(what: &str, figure: impl Display) {
    println!("  {what:<52} {figure}");
}

/// The value that this share of `samples` is at or below.
fn percentile(mut samples: Vec<f64>, share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() as f64 * share).ceil() as usize).saturating_sub(1)]
}

/// Every change of the workspace from now on.
async fn watch(albumd: &Deployment) -> tonic::Streaming<pb::WatchResponse> {
    albumd.client("reader").api().watch(pb::WatchRequest::default()).await.unwrap().into_inner()
}
