//! Latencies under open-loop load: each delivery has its moment, and counts from then however late it leaves.

use std::{cell::RefCell, collections::HashMap, time::Duration};

use albumd_platform::time::Time;
use albumd_proto::v1::{self as pb, change::Subject};
use futures::{StreamExt, stream::FuturesUnordered};
use tokio::time::{Instant, interval};

use crate::{
    harness::{Bench, percentile, report, watch},
    load::{CONNECTIONS, Connection, Traffic},
    process,
    support::{Deployment, eventually},
};

const LENGTH: Duration = Duration::from_secs(10);

pub(crate) fn report_spread(what: &str, samples: impl IntoIterator<Item = Duration>) {
    let samples = Vec::from_iter(samples.into_iter().map(|sample| sample.as_secs_f64() * 1000.));
    let [median, p99] = [0.5, 0.99].map(|share| percentile(samples.clone(), share));
    report(&format!("{what}: median, p99"), format_args!("{median:.1} ms, {p99:.1} ms"));
}

/// Sends `count` deliveries evenly. Returns each one's number, its moment, and when it was acknowledged.
pub(crate) async fn steadily(albumd: &Deployment, traffic: &Traffic, count: u32) -> Vec<(u64, Instant, Instant)> {
    let idle =
        RefCell::new(futures::future::join_all((0..CONNECTIONS).map(|_| Connection::open(albumd.intake_port))).await);
    let post = async |number, moment| {
        let connection = idle.borrow_mut().pop();
        let mut connection =
            if let Some(open) = connection { open } else { Connection::open(albumd.intake_port).await };
        connection.post(traffic, number).await;
        idle.borrow_mut().push(connection);
        (number, moment, Instant::now())
    };
    let (mut moments, mut in_flight, mut done) = (interval(LENGTH / count), FuturesUnordered::new(), Vec::new());
    while done.len() < count as usize {
        tokio::select! {
            moment = moments.tick(), if done.len() + in_flight.len() < count as usize => in_flight.push(post(traffic.take(), moment)),
            Some(acknowledged) = in_flight.next() => done.push(acknowledged),
        }
    }
    done
}

/// The next `count` decided albums, each with what `clock` said as it was seen.
async fn decided<T: Copy>(
    mut changes: tonic::Streaming<pb::WatchResponse>,
    count: u32,
    clock: fn() -> T,
) -> Vec<(pb::Album, T)> {
    let mut seen = Vec::new();
    while seen.len() < count as usize {
        let (response, now) = (changes.message().await.unwrap().unwrap(), clock());
        for change in response.changes {
            if let (Some(Subject::Album(album)), Some(_)) = (change.subject, change.decision) {
                seen.push((album, now));
            }
        }
    }
    seen
}

pub(crate) async fn at_a_thousand_a_second(bench: Bench) {
    let (albumd, traffic) = (bench.deploy("").await, Traffic::default());
    let count = 1000 * LENGTH.as_secs() as u32;
    let changes = watch(&albumd).await;
    let (mut sent, seen) = tokio::join!(steadily(&albumd, &traffic, count), decided(changes, count / 5, Instant::now));

    report_spread("acknowledgement", sent.iter().map(|(_, moment, acknowledged)| *acknowledged - *moment));
    sent.sort();
    let last_child =
        HashMap::<_, _>::from_iter(sent.iter().map(|(number, moment, _)| (traffic.album_id(*number), *moment)));
    report_spread(
        "last child to decision on Watch",
        seen.iter().map(|(album, at)| *at - last_child[&album.provider_album_id]),
    );
}

pub(crate) async fn of_timers(bench: Bench) {
    const WAITING: u64 = 100_000;
    const QUIET_PERIOD: Duration = Duration::from_secs(2);
    let albumd = bench.deploy("workspaces.acme = { quiet_period = '2s', missing_wait = '1h', max_wait = '1h' }").await;
    let short_of_their_total = Traffic { album_size: 1, total: Some(2), ..Traffic::default() };
    short_of_their_total.fill(albumd.intake_port, WAITING).await;
    let (client, last) = (albumd.client("reader"), short_of_their_total.album_id(WAITING - 1));
    eventually("the backlog", async || {
        let newest =
            client.api().list_albums(pb::ListAlbumsRequest { page_size: 100, ..Default::default() }).await.unwrap();
        newest.into_inner().albums.into_iter().find(|album| album.provider_album_id == last)
    })
    .await;

    let (with_no_total, changes) = (Traffic { total: None, ..short_of_their_total }, watch(&albumd).await);
    let (_, seen) = tokio::join!(steadily(&albumd, &with_no_total, 2000), decided(changes, 2000, Time::now));
    let deadline = |album: &pb::Album| Time::from(album.messages[0].received_at.unwrap()) + QUIET_PERIOD;
    report_spread("deadline to Watch, 100,000 waiting", seen.iter().map(|(album, at)| at.since(deadline(album))));
    process::report_peak_memory(&albumd);
}
