//! Search over 100,000 conversations.

use std::time::Instant;

use albumd_proto::v1 as pb;

use crate::{
    harness::{Bench, caught_up, percentile, report},
    load::Traffic,
};

const CONVERSATIONS: u64 = 100_000;

pub(crate) async fn run(bench: Bench) {
    // Albums fall on chats at random, and with this many chats nearly every one has its own.
    let traffic = Traffic { album_size: 2, total: Some(2), chats: 10_000_000, ..Traffic::default() };
    let albumd = bench.deploy("").await;
    traffic.fill(albumd.intake_port, 2 * (CONVERSATIONS + CONVERSATIONS / 100)).await;
    caught_up(&albumd, &traffic).await;

    let client = albumd.client("reader");
    let album = client.search(&traffic.album_id(0)).await.unwrap().albums.remove(0);
    let pb::Message { sender_id, provider_message_id, .. } = &album.messages[0];
    let number = format!("+1 555-{}-{}", &sender_id[4..7], &sender_id[7..11]);
    for (what, query) in [
        ("a phone number", &*number),
        ("a name that every conversation has", "customer"),
        ("two words that none has", "nobody here"),
        ("a message's id", provider_message_id),
        ("an album's id", &album.provider_album_id),
    ] {
        let mut samples = Vec::new();
        for _ in 0..41 {
            let start = Instant::now();
            let found = client.search(query).await.unwrap();
            samples.push(start.elapsed().as_secs_f64() * 1000.);
            assert_eq!(found == Default::default(), query == "nobody here");
        }
        let [median, worst] = [0.5, 1.].map(|share| percentile(samples.clone(), share));
        report(&format!("{what}: median and worst"), format_args!("{median:.0} ms, {worst:.0} ms"));
    }
}
