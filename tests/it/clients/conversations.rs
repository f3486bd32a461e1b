//! Handlers that read the history, skip, pause, and stop when their turn is stale.

use albumd_proto::v1::{JobState, JobWait};
use serde_json::json;

use super::rig::Rig;
use crate::support::{
    eventually,
    payloads::With,
    scripts::Language,
    sources::{self, generic_event, generic_text as says},
    work::consumer,
};

const SOURCE: &str = "acme/generic";

async fn following(language: Language, variables: &[(&str, &str)]) -> Rig {
    let turns = consumer("bot", &["ordered = true, turn_gap = '100ms', max_attempts = 1"]);
    let mut rig = Rig::new(language, &(sources::setting("acme", "http://127.0.0.1:9") + &turns)).await;
    rig.start("bot", "follow", variables);
    rig
}

#[tokio::test]
async fn a_stale_turn_goes_out_again_whether_its_handler_asks_or_its_send_is_refused() {
    for language in Language::each() {
        let rig = following(language, &[]).await;
        let reader = rig.albumd.client("reader");
        rig.albumd.send(SOURCE, [says("a", 1)]).await;
        let first = rig.order("/bot/work", "await staleness").await;
        rig.albumd.send(SOURCE, [says("b", 2)]).await;
        let second = rig.at("/bot/work").await;
        assert!(second["messages"] == json!(["a", "b"]) && second["turn"] != first["turn"], "{second}");

        rig.albumd.send(SOURCE, [says("c", 3)]).await;
        reader.await_jobs(JobState::Waiting, 1).await;
        rig.pass(&["/bot/work", "/bot/refused", "/bot/work"]).await;
        assert_eq!(rig.order("/bot/send", "").await["messages"], json!(["a", "b", "c"]));
        reader.await_jobs(JobState::Completed, 3).await;
        assert!(!rig.log_of("bot").contains("failed"));
    }
}

#[tokio::test]
async fn a_handler_is_cancelled_when_its_turn_is_stale_unless_it_is_sending() {
    for language in Language::each() {
        let rig = following(language, &[("CANCEL_STALE", "1")]).await;
        let reader = rig.albumd.client("reader");
        rig.albumd.send(SOURCE, [says("a", 1)]).await;
        rig.at("/bot/work").await;
        rig.albumd.send(SOURCE, [says("b", 2)]).await;
        rig.steps.await_calls("/bot/work", 2).await;
        rig.pass(&["/bot/work", "/bot/work"]).await;
        assert_eq!(rig.at("/bot/send").await["messages"], json!(["a", "b"]));

        rig.albumd.send(SOURCE, [says("c", 3)]).await;
        reader.await_jobs(JobState::Waiting, 1).await;
        rig.pass(&["/bot/send"]).await;
        reader.await_jobs(JobState::Completed, 2).await;
        assert_eq!((&rig.at("/bot/work").await["messages"], rig.steps.calls("/send").len()), (&json!(["c"]), 1));
    }
}

#[tokio::test]
async fn a_handler_reads_its_threads_history_skips_and_pauses_after_its_own_reply() {
    for language in Language::each() {
        let rig = following(language, &[]).await;
        let reader = rig.albumd.client("reader");
        let own = |id, second| says(id, second).with("data.author", "bot");
        let earlier =
            [own("old", 1), own("a", 2), own("b", 3), own("gone", 4), own("topic", 5).with("data.thread_id", 7)];
        rig.albumd.send(SOURCE, earlier).await;
        rig.albumd.send(SOURCE, [generic_event("message.deleted", "gone", json!({})), says("thanks", 6)]).await;
        assert_eq!(rig.order("/bot/work", "skip").await["history"], json!(["a", "b"]));
        assert_eq!(reader.await_jobs(JobState::Completed, 1).await[0].send_note, "only thanks");

        rig.albumd.send(SOURCE, [says("a person, please", 7)]).await;
        // An attempt that fails starts no pause, or the next could not send.
        rig.order("/bot/work", "hand over").await;
        rig.order("/bot/send", "not sent").await;
        rig.order("/bot/work", "hand over").await;
        rig.pass(&["/bot/send"]).await;
        reader.await_jobs(JobState::Completed, 2).await;
        rig.albumd.send(SOURCE, [says("hello?", 8)]).await;
        let is_held = async || reader.await_jobs(JobState::Waiting, 1).await[0].waits_for() == JobWait::Pause;
        eventually("the pause", async || is_held().await.then_some(())).await;
    }
}
