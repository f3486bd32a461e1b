//! How long each service takes to migrate a million messages that the release with format 1 has stored.

use std::time::{Duration, Instant};

use crate::{
    harness::{Bench, caught_up, report, start_both},
    load::Traffic,
    process,
    support::program,
};

const MESSAGES: u64 = 1_000_000;

pub(crate) async fn run(bench: Bench) {
    let (mut albumd, traffic) = (bench.configure(""), Traffic::default());
    let released = program("ALBUMD_TEST_RELEASE").expect("set ALBUMD_TEST_RELEASE to an albumd of format 1");
    let current = std::mem::replace(&mut albumd.binary, released);
    start_both(&mut albumd).await;
    traffic.fill(albumd.intake_port, MESSAGES).await;
    caught_up(&albumd, &traffic).await;
    albumd.kill_all();
    let before = process::disk(&albumd).await;

    albumd.binary = current;
    let mut most = before;
    for service in ["albums", "intake"] {
        let start = Instant::now();
        albumd.spawn(service, albumd.command(&[service]));
        while !albumd.logs().contains(&format!("the {service} service is migrated")) {
            assert!(!albumd.logs().contains("albumd: "), "the migration failed");
            most = most.max(process::disk(&albumd).await);
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
        report(service, format_args!("{:.0?}", start.elapsed()));
    }
    albumd.ready("albums", albumd.albums_port).await;
    caught_up(&albumd, &traffic).await;
    let [before, most, after] = [before, most, process::disk(&albumd).await].map(|bytes| bytes / 1_000_000);
    report("disk before, at most, and after", format_args!("{before} MB, {most} MB, {after} MB"));
    process::report_peak_memory(&albumd);
}
