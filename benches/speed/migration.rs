//! How long each service takes to migrate a million messages that an earlier release has stored.

use std::time::{Duration, Instant};

use crate::{
    harness::{Bench, caught_up, report, start_both},
    load::Traffic,
    process,
    support::{Deployment, program},
};

const MESSAGES: u64 = 1_000_000;

pub(crate) async fn run(bench: Bench) {
    let (mut albumd, traffic) = (bench.configure(""), Traffic::default());
    let released = program("ALBUMD_TEST_RELEASE").expect("set ALBUMD_TEST_RELEASE to the albumd of an earlier release");
    let current = std::mem::replace(&mut albumd.binary, released);
    start_both(&mut albumd).await;
    traffic.fill(albumd.intake_port, MESSAGES).await;
    caught_up(&albumd, &traffic).await;
    albumd.kill_all();
    let before = process::disk(&albumd).await;

    albumd.binary = current;
    let (mut most, start) = (before, Instant::now());
    albumd.spawn("albums", albumd.command(&["albums"]));
    most = most.max(until_logged(&albumd, "albums listens", 2).await);
    report("until the albums service serves", format_args!("{:.0?}", start.elapsed()));

    let start = Instant::now();
    albumd.spawn("intake", albumd.command(&["intake"]));
    most = most.max(until_logged(&albumd, "intake listens", 2).await);
    traffic.fill(albumd.intake_port, traffic.next.get() + 1).await;
    report("until intake takes webhooks", format_args!("{:.1?}", start.elapsed()));
    most = most.max(until_logged(&albumd, "the upgrade of acme is complete", 1).await);
    report("until it has done the rest in the background", format_args!("{:.0?}", start.elapsed()));

    caught_up(&albumd, &traffic).await;
    let [before, most, after] = [before, most, process::disk(&albumd).await].map(|bytes| bytes / 1_000_000);
    report("disk before, at most, and after", format_args!("{before} MB, {most} MB, {after} MB"));
    process::report_peak_memory(&albumd);
}

/// Waits until the logs have these words so many times, and returns the most disk that was used meanwhile.
async fn until_logged(albumd: &Deployment, words: &str, times: usize) -> u64 {
    let mut most = 0;
    while albumd.logs().matches(words).count() < times {
        assert!(!albumd.logs().contains("albumd: "), "the migration failed");
        most = most.max(process::disk(albumd).await);
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
    most
}
