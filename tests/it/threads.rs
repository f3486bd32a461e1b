//! Threads, service messages and quotes.

use albumd_proto::v1::{self as pb, JobState, Origin};
use serde_json::{Value, json};
use tonic::Code;

use crate::support::{
    Client, Database, Deployment,
    bot_api::{in_topic, telegram_text},
    payloads::{With, line_image, text},
    token,
    work::{assert_refused, carried, consumer},
};

#[tokio::test]
async fn a_thread_waits_only_for_its_own_jobs_and_albums() {
    for database in Database::each() {
        let settings = consumer("bot", &["ordered = true"]) + "workspaces.acme.quiet_period = '1m'";
        let albumd = Deployment::running(database, &settings).await;
        let bot = albumd.client("bot");
        let collecting = in_topic(4, 30).with("message.media_group_id", "album");
        let general = in_topic(6, 10).with("message.is_topic_message", Value::Null);
        albumd
            .send("acme/bot", [in_topic(1, 10), in_topic(2, 10), in_topic(3, 20), collecting, in_topic(5, 30), general])
            .await;
        bot.await_jobs(JobState::Waiting, 5).await;

        let jobs = bot.claim_ready().await;
        let threads = jobs.iter().map(|job| (carried(job)[0], &*job.messages[0].thread_id));
        assert_eq!(Vec::from_iter(threads), [("1", "10"), ("3", "20"), ("6", "")]);
        bot.complete(&jobs[0]).await.unwrap();
        assert_eq!(carried(&bot.claim().await), ["2"]);
        let child = bot.message_when("4", |_| true).await;
        albumd.sh(&format!("erase message {} -w acme", child.id)).await;
        assert_eq!(carried(&bot.claim().await), ["5"]);
    }
}

#[tokio::test]
async fn a_thread_that_keeps_talking_holds_back_no_other_threads_turn() {
    for database in Database::each() {
        let settings = consumer("bot", &["ordered = true", "turn_gap = '2s'"]) + "workspaces.acme.max_wait = '1h'";
        let albumd = Deployment::running(database, &settings).await;
        albumd.send("acme/bot", [in_topic(1, 10), in_topic(2, 20), in_topic(3, 10)]).await;
        let chatter = async {
            for id in 4.. {
                let pin = in_topic(1000 + id, 10).with("message.pinned_message", json!({ "message_id": 1 }));
                albumd.send("acme/bot", [in_topic(id, 20), pin]).await;
                tokio::time::sleep(std::time::Duration::from_millis(100)).await;
            }
        };
        let bot = albumd.client("bot");
        tokio::select! {
            turn = bot.claim() => assert_eq!(carried(&turn), ["1", "3"]),
            () = chatter => {}
        }
    }
}

#[tokio::test]
async fn a_service_message_makes_a_job_only_if_a_person_meant_it_for_the_bot() {
    let albumd = Deployment::running(Database::Sqlite, &consumer("bot", &[])).await;
    let service = |id, member: &str, event: Value| {
        telegram_text(id, 7, "").with("message.text", Value::Null).with(&format!("message.{member}"), event)
    };
    let updates = [
        service(1, "pinned_message", telegram_text(9, 7, "pinned")["message"].clone()),
        service(2, "video_chat_started", json!({})),
        service(3, "left_chat_member", json!({ "id": 8 })).with("message.from.id", 4242),
        service(4, "new_chat_members", json!([{ "id": 8 }])),
        service(5, "successful_payment", json!({ "currency": "XTR", "total_amount": 1 })),
    ];
    albumd.send("acme/bot", updates).await;
    let bot = albumd.client("bot");
    bot.message_when("5", |_| true).await;
    assert_eq!(Vec::from_iter(bot.claim_ready().await.iter().map(carried)), [["4"], ["5"]]);
    assert!(bot.messages(Default::default()).await.iter().all(|message| message.kind == "service"));
    assert_eq!(bot.message_when("3", |_| true).await.origin(), Origin::Outbound);
}

#[tokio::test]
async fn a_reply_leads_to_what_it_quotes_for_each_provider() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let telegram = telegram_text(1, 7, "quoted");
    albumd
        .send(
            "acme/bot",
            [telegram.clone(), telegram_text(2, 7, "reply").with("message.reply_to_message", &telegram["message"])],
        )
        .await;
    albumd.send("acme/wa", [text("wa-1"), text("wa-2").with("data.message.reply_to_message_id", "wa-1")]).await;
    let reply = json!({ "type": "text", "id": "line-2", "text": "reply", "quotedMessageId": "line-1" });
    albumd
        .send(
            "acme/line",
            [line_image("line-1", "set", 1, 1), line_image("line-2", "", 1, 1).with("events.0.message", reply)],
        )
        .await;

    let (reader, stranger) = (albumd.client("reader"), Client::new(albumd.albums_port, &token("other", "reader")));
    for (reply, quoted, kind) in [("2", "1", "text"), ("wa-2", "wa-1", "text"), ("line-2", "line-1", "media")] {
        let reply = reader.message_when(reply, |_| true).await;
        let provider_message = Some(pb::ScopedId { scope: reply.scope, id: reply.reply_to_provider_message_id });
        let request = pb::FindMessageRequest { provider_message };
        let found = reader.api().find_message(request.clone()).await.unwrap().into_inner().message.unwrap();
        assert_eq!((&*found.provider_message_id, &*found.kind), (quoted, kind));
        assert_refused(stranger.api().find_message(request).await, Code::NotFound, "message");
    }
    assert_refused(reader.api().find_message(pb::FindMessageRequest::default()).await, Code::InvalidArgument, "scope");
}
