//! Ten minutes of ordinary use.

use std::time::{Duration, Instant};

use crate::{
    customers::Shops,
    harness::{Bench, report},
    process,
    support::{Deployment, s3::S3},
};

const MINUTES: u32 = 10;

pub(crate) async fn run(bench: Bench) {
    const CUSTOMERS_A_SECOND: u32 = 30;
    let (s3, mut albumd) = (S3::start().await.expect("set ALBUMD_TEST_SEAWEEDFS"), bench.configure(""));
    let shops = Shops::configure(&mut albumd, 200).await;
    s3.start_service(&mut albumd, "albums").await;
    s3.start_service(&mut albumd, "intake").await;
    s3.warm_up().await;

    let (start, before) = (Instant::now(), process::each(&albumd, process::cpu_seconds));
    let customers = shops.serve(&albumd, MINUTES * 60 * CUSTOMERS_A_SECOND, CUSTOMERS_A_SECOND);
    tokio::join!(customers, report_memory_each_minute(&albumd));
    let after = process::each(&albumd, process::cpu_seconds);
    let [intake, albums] = [0, 1].map(|at| 100. * (after[at] - before[at]) / start.elapsed().as_secs_f64());
    report("share of a core of intake, albums", format_args!("{intake:.0}%, {albums:.0}%"));
}

async fn report_memory_each_minute(albumd: &Deployment) {
    for minute in 1..=MINUTES {
        tokio::time::sleep(Duration::from_secs(60)).await;
        let [intake, albums] = process::each(albumd, |pid| process::megabytes(pid, "VmRSS:"));
        report(&format!("memory of intake, albums after {minute} min"), format_args!("{intake:.0} MB, {albums:.0} MB"));
    }
}
