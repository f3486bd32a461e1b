//! Deliveries a second, from the webhook through to the streamed decision.

use std::{
    cell::Cell,
    process::Command,
    time::{Duration, Instant},
};

use albumd_proto::v1 as pb;
use futures::future::join_all;

use crate::{
    harness::{Bench, baseline_folder, percentile, postgres, report, watch},
    jobs,
    load::{self, Traffic},
    media, process,
    support::{Deployment, payloads::SECRET},
};

const LENGTH: Duration = Duration::from_secs(8);
const ROUNDS: usize = 3;

/// Floods albumd for a while. The time runs until a watcher has seen the last album decided.
async fn end_to_end(albumd: &Deployment, traffic: &Traffic) -> f64 {
    end_to_end_for(LENGTH, albumd, traffic).await
}

pub(crate) async fn end_to_end_for(length: Duration, albumd: &Deployment, traffic: &Traffic) -> f64 {
    let (mut changes, decided, start) = (watch(albumd).await, Cell::new(0), Instant::now());
    let mut count_until = async |albums| {
        while decided.get() < albums {
            let response = changes.message().await.unwrap().unwrap();
            decided
                .update(|sum| sum + response.changes.iter().filter(|change| change.decision.is_some()).count() as u64);
        }
    };
    let sent = tokio::select! {
        sent = traffic.flood_for(albumd.intake_port, length) => sent,
        () = count_until(u64::MAX) => unreachable!("there are not that many"),
    };
    count_until(sent / traffic.album_size).await;
    sent as f64 / start.elapsed().as_secs_f64()
}

async fn baseline() -> f64 {
    let mut host = Deployment::new(postgres(), "");
    let (port, mut server) = (host.intake_port, Command::new("node"));
    server.arg(baseline_folder().join("server.js")).env("PORT", port.to_string()).env("SECRET", SECRET);
    server.env("DATABASE_URL", host.config["intake"]["database"].as_str().unwrap());
    host.spawn("baseline", server);
    host.ready("baseline", port).await;
    let start = Instant::now();
    Traffic::default().flood_for(port, LENGTH).await as f64 / start.elapsed().as_secs_f64()
}

pub(crate) async fn against_the_baseline(bench: Bench) {
    let mut ratios = Vec::new();
    for round in 1..=ROUNDS {
        let theirs = baseline().await;
        let albumd = bench.deploy("").await;
        let ours = end_to_end(&albumd, &Traffic::default()).await;
        report(&format!("round {round}: baseline, albumd"), format_args!("{theirs:.0}/s, {ours:.0}/s"));
        ratios.push(ours / theirs);
    }
    report("median ratio to the baseline", format_args!("{:.2}", percentile(ratios, 0.5)));
}

pub(crate) async fn with_many_watchers(bench: Bench) {
    const WATCHERS: u64 = 5000;
    let traffic = || Traffic { chats: WATCHERS, ..Traffic::default() };
    let alone = end_to_end(&bench.deploy("").await, &traffic()).await;

    let albumd = bench.deploy("").await;
    let _never_read = watch(&albumd).await;
    let clients = Vec::from_iter((0..50).map(|_| albumd.client("reader")));
    let mut readers = tokio::task::JoinSet::new();
    for (number, client) in (0..WATCHERS).zip(clients.iter().cycle()) {
        let scope = Some(pb::Scope { conversation_id: load::chat(number), ..Default::default() });
        let mut changes =
            client.api().watch(pb::WatchRequest { scope, ..Default::default() }).await.unwrap().into_inner();
        readers.spawn(async move { while changes.message().await.unwrap().is_some() {} });
    }
    let crowded = end_to_end(&albumd, &traffic()).await;
    assert!(readers.try_join_next().is_none(), "a watcher's stream ended");
    report("one watcher; 5,000 more and one that never reads", format_args!("{alone:.0}/s, {crowded:.0}/s"));
    report("ratio", format_args!("{:.2}", crowded / alone));
    process::report_peak_memory(&albumd);
    readers.shutdown().await;
}

/// The time runs until every file is stored and every job completed.
pub(crate) async fn with_downloads_and_a_consumer(bench: Bench) {
    const DELIVERIES: u64 = 5000;
    let albumd = bench.deploy(&format!("workspaces.acme.download_media = true\n{}", jobs::consumer())).await;
    let host = media::Host::start().await;
    let traffic = Traffic { files: host.url(100_000), ..Traffic::default() };
    let (start, completed) = (Instant::now(), Cell::new(0));
    let workers = join_all((0..8).map(|_| jobs::work(&albumd, 10, &completed, DELIVERIES / traffic.album_size)));
    tokio::join!(traffic.fill(albumd.intake_port, DELIVERIES), workers);
    let rate = DELIVERIES as f64 / start.elapsed().as_secs_f64();
    let ready =
        pb::ListMessagesRequest { media_state: pb::MediaState::Ready.into(), page_size: 500, ..Default::default() };
    assert_eq!(albumd.client("reader").messages(ready).await.len() as u64, DELIVERIES);
    report("with a 100 kB file each, through to the job", format_args!("{rate:.0}/s"));
    process::report_peak_memory(&albumd);
}
