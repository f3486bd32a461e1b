//! How fast eight workers drain jobs, with an empty table and with many finished jobs in it.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use albumd_proto::v1 as pb;
use futures::future::join_all;

use crate::{
    harness::{Bench, caught_up, report},
    load::Traffic,
    process,
    support::{Deployment, token},
};

const WORKERS: usize = 8;
const MEASURED: u64 = 5000;

/// The setting for one consumer.
pub(crate) fn consumer() -> String {
    format!("workspaces.acme.consumers.bot.tokens = ['{}']", token("acme", "bot"))
}

/// One worker, until `completed` has reached `goal`. It completes the jobs of one claim side by side.
pub(crate) async fn work(albumd: &Deployment, max_jobs: i32, completed: &Cell<u64>, goal: u64) {
    let client = albumd.client("bot");
    let claim = pb::ClaimJobsRequest { max_jobs, lease: None, wait: Duration::from_millis(20).try_into().ok() };
    while completed.get() < goal {
        let jobs = client.work().claim_jobs(claim).await.unwrap().into_inner().jobs;
        join_all(jobs.into_iter().map(async |job| {
            client
                .work()
                .complete_job(pb::CompleteJobRequest { lease_id: job.lease_id, ..Default::default() })
                .await
                .unwrap();
            completed.update(|count| count + 1);
        }))
        .await;
    }
}

pub(crate) async fn run(bench: Bench) {
    let albumd = bench.deploy(&consumer()).await;
    let (traffic, completed) = (Traffic { album_size: 1, total: Some(1), ..Traffic::default() }, Cell::new(0));
    let drain = async |count: u64, max_jobs| {
        let goal = completed.get() + count;
        traffic.fill(albumd.intake_port, goal).await;
        caught_up(&albumd, &traffic).await;
        let start = Instant::now();
        join_all((0..WORKERS).map(|_| work(&albumd, max_jobs, &completed, goal))).await;
        count as f64 / start.elapsed().as_secs_f64()
    };
    let measure = async |table| {
        let [singly, by_ten] = [drain(MEASURED, 1).await, drain(MEASURED, 10).await];
        report(&format!("{table}: claiming 1, claiming 10"), format_args!("{singly:.0}/s, {by_ten:.0}/s"));
    };
    measure("no finished jobs").await;
    drain(100_000 - completed.get(), 100).await;
    measure("100,000 just finished").await;
    if let Some(mut connection) = process::postgres_of(&albumd).await {
        sqlx::raw_sql("VACUUM albums.turns").execute(&mut connection).await.unwrap();
        measure("after a vacuum").await;
    }
}
