//! How cost grows: with the messages that are stored, with a backlog, and with the children of one album.

use std::time::{Duration, Instant};

use albumd_platform::time::Time;
use albumd_proto::v1::{self as pb, change::Subject, get_album_request::Key};

use crate::{
    harness::{Bench, caught_up, percentile, report, watch},
    load::{self, Traffic},
    process, rate,
    support::Deployment,
};

const BACKLOG: u64 = 300_000;
const LENGTH: Duration = Duration::from_secs(60);

/// The median milliseconds of each list, filter and get. Every list asks for ten.
async fn queries(albumd: &Deployment) -> Vec<(&'static str, f64)> {
    let client = albumd.client("reader");
    let albums = pb::ListAlbumsRequest { page_size: 10, ..Default::default() };
    let messages = pb::ListMessagesRequest { page_size: 10, ..Default::default() };
    let conversations = pb::ListConversationsRequest { page_size: 10, ..Default::default() };
    let album = client.api().list_albums(albums.clone()).await.unwrap().into_inner().albums.remove(0);
    let scope = Some(pb::Scope { conversation_id: load::chat(7), ..Default::default() });
    let account = Some(pb::Scope { account_id: "rare".into(), ..Default::default() });
    let provider = Some(pb::Scope { provider: "rare".into(), ..Default::default() });
    let time = Some(pb::TimeRange { since: None, until: Some((Time::now() - Duration::from_secs(5)).into()) });
    let (sender_id, media_state) = (load::chat(7), pb::MediaState::Failed.into());

    let mut medians = Vec::new();
    macro_rules! measure {
        ($($name:literal: $method:ident($request:expr),)*) => {$(
            let mut samples = Vec::new();
            for _ in 0..101 {
                let start = Instant::now();
                client.api().$method($request).await.unwrap();
                samples.push(start.elapsed().as_secs_f64() * 1000.);
            }
            medians.push(($name, percentile(samples, 0.5)));
        )*};
    }
    measure! {
        "GetAlbum": get_album(pb::GetAlbumRequest { key: Some(Key::Id(album.id.clone())), skip_decisions: 0 }),
        "GetMessage": get_message(pb::GetMessageRequest { id: album.messages[0].id.clone() }),
        "ListConversations": list_conversations(conversations.clone()),
        "ListAlbums": list_albums(albums.clone()),
        "ListAlbums by conversation": list_albums(pb::ListAlbumsRequest { scope: scope.clone(), ..albums.clone() }),
        "ListAlbums by account": list_albums(pb::ListAlbumsRequest { scope: account.clone(), ..albums.clone() }),
        "ListAlbums by sender": list_albums(pb::ListAlbumsRequest { sender_id: sender_id.clone(), ..albums.clone() }),
        "ListAlbums by time": list_albums(pb::ListAlbumsRequest { time, ..albums.clone() }),
        "ListAlbums by media state": list_albums(pb::ListAlbumsRequest { media_state, ..albums.clone() }),
        "ListAlbums by state": list_albums(pb::ListAlbumsRequest { state: pb::AlbumState::Collecting.into(), ..albums.clone() }),
        "ListAlbums flagged": list_albums(pb::ListAlbumsRequest { only_flagged: true, ..albums.clone() }),
        "ListMessages": list_messages(messages.clone()),
        "ListMessages of an album": list_messages(pb::ListMessagesRequest { album_id: album.id.clone(), ..messages.clone() }),
        "ListMessages by conversation": list_messages(pb::ListMessagesRequest { scope: scope.clone(), ..messages.clone() }),
        "ListMessages by account": list_messages(pb::ListMessagesRequest { scope: account.clone(), ..messages.clone() }),
        "ListMessages by provider": list_messages(pb::ListMessagesRequest { scope: provider.clone(), ..messages.clone() }),
        "ListMessages by sender": list_messages(pb::ListMessagesRequest { sender_id: sender_id.clone(), ..messages.clone() }),
        "ListMessages by time": list_messages(pb::ListMessagesRequest { time, ..messages.clone() }),
        "ListMessages by media state": list_messages(pb::ListMessagesRequest { media_state, ..messages.clone() }),
        "ListMessages standalone": list_messages(pb::ListMessagesRequest { only_standalone: true, ..messages.clone() }),
    }
    medians
}

pub(crate) async fn run(bench: Bench) {
    let (mut albumd, traffic) = (bench.deploy("").await, Traffic::default());
    traffic.fill(albumd.intake_port, 100_000).await;
    caught_up(&albumd, &traffic).await;
    let small_queries = queries(&albumd).await;
    let small_rate = rate::end_to_end_for(LENGTH, &albumd, &traffic).await;

    albumd.kill("albums");
    let backlog = BACKLOG.max(1_000_000_u64.saturating_sub(traffic.next.get()));
    traffic.fill(albumd.intake_port, traffic.next.get() + backlog).await;
    let start = Instant::now();
    albumd.start("albums").await;
    caught_up(&albumd, &traffic).await;
    let catching_up = backlog as f64 / start.elapsed().as_secs_f64();
    report(
        "catching up, and its ratio to the end-to-end rate",
        format_args!("{catching_up:.0}/s, {:.2}", catching_up / small_rate),
    );

    report("stored at the second measurement", traffic.next.get());
    let large_queries = queries(&albumd).await;
    let large_rate = rate::end_to_end_for(LENGTH, &albumd, &traffic).await;
    let rates = format!("{small_rate:.0}/s, {large_rate:.0}/s, {:.2}", large_rate / small_rate);
    report("rate from 100,000, from there on, and their ratio", rates);
    for ((name, small), (_, large)) in small_queries.into_iter().zip(large_queries) {
        report(name, format_args!("{small:.2} ms, {large:.2} ms, {:.2}", large / small));
    }
    report(
        "disk for each message, raw body included",
        format_args!("{} bytes", process::disk(&albumd).await / traffic.next.get()),
    );
    process::report_peak_memory(&albumd);
}

/// The size of the databases under a steady load, of which nothing is kept for long.
pub(crate) async fn with_retention(bench: Bench) {
    const EACH_SECOND: u64 = 500;
    let briefly = "retention = { deliveries = '5s', feed = '5s', messages = '10s', expired_ids = '10s' }";
    let (albumd, traffic, mut sizes) = (bench.deploy(briefly).await, Traffic::default(), Vec::new());
    let mut seconds = tokio::time::interval(Duration::from_secs(1));
    for second in 1..=240 {
        seconds.tick().await;
        traffic.fill(albumd.intake_port, second * EACH_SECOND).await;
        if second % 30 == 0 {
            sizes.push(process::disk(&albumd).await / 1_000_000);
        }
    }
    report("MB of disk, every 30 seconds", format_args!("{sizes:?}"));
}

/// The time runs until a watcher has seen the whole album.
pub(crate) async fn of_one_album(bench: Bench) {
    for children in [2_500, 10_000, 40_000] {
        let (albumd, traffic) =
            (bench.deploy("").await, Traffic { album_size: children, total: None, ..Traffic::default() });
        let (mut changes, start) = (watch(&albumd).await, Instant::now());
        let is_whole = |change: &pb::Change| matches!(&change.subject, Some(Subject::Album(album)) if album.message_count as u64 == children);
        let seen = async { while !changes.message().await.unwrap().unwrap().changes.iter().any(is_whole) {} };
        tokio::join!(traffic.fill(albumd.intake_port, children), seen);
        report(
            &format!("one album of {children}: for each child"),
            format_args!("{:.0?}", start.elapsed() / children as u32),
        );
    }
}
