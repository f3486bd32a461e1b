//! Whole turns, files, watches and pushes, as the packages give them.

use albumd_proto::v1::JobState;
use axum::response::IntoResponse;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::rig::Rig;
use crate::support::{
    bot_api::{in_topic, telegram_text},
    files::{DOWNLOADS, content, host, with_file},
    payloads::{With, photo, text},
    scripts::Language,
    stub::Stub,
    work::consumer,
};

pub(super) fn digest(size: usize) -> String {
    hex::encode(Sha256::digest(content(size)))
}

#[tokio::test]
async fn a_turn_is_one_list_even_past_the_bounds_of_a_job() {
    let (host, _) = host().await;
    for language in Language::each() {
        let mut rig = Rig::new(language, &(consumer("bot", &["ordered = true", "turn_gap = '1ms'"]) + DOWNLOADS)).await;
        let album = (0..120)
            .map(|n| photo(&n.to_string(), "album", Some(n), Some(120)).with("data.message.attachments", json!([])));
        let files = [
            with_file("kept", format!("{}/file/300000", host.url)),
            with_file("gone", format!("{}/status/410", host.url)),
        ];
        rig.albumd.send("acme/wa", album.chain(files)).await;
        rig.albumd.client("reader").await_jobs(JobState::Waiting, 3).await;

        rig.start("worker", "work", &[]);
        let facts = rig.at("/worker/work").await;
        let ids = Vec::from_iter((0..120).map(|n| n.to_string()).chain(["kept".into(), "gone".into()]));
        assert_eq!((&facts["messages"], &facts["files"]), (&json!(ids), &json!([digest(300_000), "FAILED expired"])));
    }
}

#[tokio::test]
async fn a_file_is_streamed_whole_across_a_crash_of_albumd() {
    const SIZE: usize = 40 << 20;
    let (host, _) = host().await;
    for language in Language::each() {
        let mut rig = Rig::new(language, &(consumer("bot", &[]) + DOWNLOADS)).await;
        rig.albumd.send("acme/wa", [with_file("a", format!("{}/file/{SIZE}", host.url))]).await;
        let file = rig.albumd.client("reader").ready_file("a").await;
        rig.start("reader", "stream", &[]);
        rig.at("/reader/streaming").await;
        rig.albumd.kill("albums");
        rig.albumd.start("albums").await;
        rig.pass(&["/reader/streaming"]).await;
        assert_eq!(rig.at("/reader/streamed").await["digest"], file.sha256);
    }
}

#[tokio::test]
async fn a_watch_resumes_by_itself_and_says_when_it_cannot() {
    for language in Language::each() {
        let mut rig = Rig::new(language, &consumer("bot", &[])).await;
        let origin = rig.albumd.client("reader").watch(Default::default()).await.unwrap().cursor;
        rig.start("watcher", "watch", &[]);
        rig.pass(&["/watcher/changes"]).await;
        for id in ["before", "meanwhile"] {
            rig.albumd.send("acme/wa", [text(id)]).await;
            if id == "meanwhile" {
                rig.albumd.start("albums").await;
            }
            let mut seen = json!([]);
            while seen == json!([]) {
                seen = rig.order("/watcher/changes", "").await["seen"].take();
            }
            assert_eq!(seen, json!([id]));
            if id == "before" {
                rig.albumd.kill("albums");
            }
        }
        rig.albumd.sh("resync -w acme").await;
        rig.start("late", "watch", &[("CURSOR", &origin)]);
        rig.at("/late/expired").await;
    }
}

#[tokio::test]
async fn a_telegram_job_gives_its_chat_and_topic_as_the_bot_apis_parameters() {
    let direct = telegram_text(3, -200, "direct")
        .with("message.direct_messages_topic", json!({ "topic_id": 7_000_000_001_i64 }));
    let business = telegram_text(4, 9, "business").with("message.business_connection_id", "shop")["message"].take();
    let business = json!({ "update_id": 1, "business_message": business });
    for language in Language::each() {
        let mut rig = Rig::new(language, &consumer("bot", &[])).await;
        rig.start("bot", "target", &[]);
        for (update, target) in [
            (telegram_text(1, 7, "private"), json!({ "chat_id": 7 })),
            (in_topic(2, 10), json!({ "chat_id": -100, "message_thread_id": 10 })),
            (direct.clone(), json!({ "chat_id": -200, "direct_messages_topic_id": 7_000_000_001_i64 })),
            (business.clone(), json!({ "chat_id": 9, "business_connection_id": "shop" })),
        ] {
            rig.albumd.send("acme/bot", [update]).await;
            assert_eq!(rig.order("/bot/target", "").await, target);
        }
    }
}

#[tokio::test]
async fn a_push_passes_the_standard_webhooks_library_of_each_language() {
    const SECRET: &str = "whsec_c2VjcmV0IG9mIHRoZSBjbGllbnRzJyB0ZXN0cw==";
    for language in Language::each() {
        let endpoint = Stub::start(async |_| ().into_response()).await;
        let push = format!("push_url = '{}', push_secrets = ['{SECRET}']", endpoint.url);
        let mut rig = Rig::new(language, &consumer("bot", &[&push])).await;
        rig.albumd.send("acme/wa", [text("相簿")]).await;
        let push = endpoint.await_calls("", 1).await.remove(0);

        let mut verify = rig.command("endpoint", "verify", "bot");
        verify.args([&push.text(), SECRET]);
        verify.args(
            ["webhook-id", "webhook-timestamp", "webhook-signature"].iter().flat_map(|name| [name, push.header(name)]),
        );
        rig.albumd.spawn("endpoint", verify);
        assert_eq!(rig.at("/endpoint/verified").await, push.json());
    }
}

#[tokio::test]
async fn connects_own_client_reads_replies_and_errors_in_both_encodings() {
    for language in Language::each().filter(|language| *language == Language::TypeScript) {
        let mut rig = Rig::new(language, &consumer("bot", &[])).await;
        rig.albumd.send("acme/wa", [text("a")]).await;
        rig.albumd.client("reader").message_when("a", |_| true).await;
        rig.start("client", "connect", &[]);
        for _ in ["JSON", "protobuf"] {
            let expected = json!({ "text": "text of a", "code": 3, "details": ["google.rpc.BadRequest"] });
            assert_eq!(rig.order("/client/connected", "").await, expected);
        }
    }
}
