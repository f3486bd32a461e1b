//! `ordered` and `turn_gap`.

use albumd_proto::v1::{self as pb, JobState};
use serde_json::Value;

use crate::support::{
    Database, Deployment,
    files::{DOWNLOADS, host, with_file},
    payloads::{With, photo, text},
    work::{carried, consumer, seconds},
};

const ORDERED: &str = "ordered = true";
const PATIENT: &str = "workspaces.acme.missing_wait = '1h'\nworkspaces.acme.max_wait = '1h'\n";

fn elsewhere(id: &str) -> Value {
    text(id).with("data.conversation.id", id)
}

#[tokio::test]
async fn a_question_does_not_overtake_an_album_that_is_still_collecting() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &(consumer("bot", &[ORDERED]) + PATIENT)).await;
        let bot = albumd.client("bot");
        albumd.send("acme/wa", [photo("a", "album", Some(1), Some(2)), text("question"), elsewhere("other")]).await;
        assert_eq!(carried(&bot.claim().await), ["other"]);
        assert_eq!(bot.claim_ready().await, []);

        albumd.send("acme/wa", [photo("b", "album", Some(2), Some(2))]).await;
        let album = bot.claim().await;
        assert_eq!((carried(&album), bot.claim_ready().await), (vec!["a", "b"], vec![]));
        bot.complete(&album).await.unwrap();
        assert_eq!(carried(&bot.claim().await), ["question"]);
    }
}

#[tokio::test]
async fn a_retry_holds_the_conversation_and_a_dead_or_reviewed_job_frees_it() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &[ORDERED, "on_lease_expiry = 'review'"])).await;
        let bot = albumd.client("bot");
        albumd.send("acme/wa", ["a", "b", "c"].map(text)).await;
        bot.await_jobs(JobState::Waiting, 3).await;
        bot.fail(&bot.claim().await, Default::default()).await.unwrap();
        let again = bot.claim().await;
        assert_eq!((carried(&again), again.attempt), (vec!["a"], 2));

        bot.give_up(&again).await;
        assert_eq!(carried(&bot.claim_and_vanish().await), ["b"]);
        let last = bot.claim().await;
        assert_eq!(carried(&last), ["c"]);

        albumd.client("admin").requeue(&again, "").await.unwrap();
        assert_eq!(bot.claim_ready().await, []);
        bot.complete(&last).await.unwrap();
        assert_eq!(carried(&bot.claim().await), ["a"]);
    }
}

#[tokio::test]
async fn a_long_line_hides_no_other_conversation_from_a_claim_that_does_not_wait() {
    let albumd = Deployment::running(Database::Sqlite, &consumer("bot", &[ORDERED])).await;
    let bot = albumd.client("bot");
    // That is more than one transaction looks at.
    albumd.send("acme/wa", (0..1100).map(|n| text(&n.to_string())).chain([elsewhere("other")])).await;
    bot.await_jobs(JobState::Waiting, 1101).await;
    for expected in ["0", "other"] {
        let answer = bot.work().claim_jobs(pb::ClaimJobsRequest::default()).await.unwrap().into_inner();
        assert_eq!(Vec::from_iter(answer.jobs.iter().flat_map(carried)), [expected]);
    }
}

#[tokio::test]
async fn turning_ordered_off_frees_what_it_held() {
    let mut albumd = Deployment::running(Database::Sqlite, &consumer("bot", &[ORDERED])).await;
    albumd.send("acme/wa", ["a", "b"].map(text)).await;
    albumd.client("bot").await_jobs(JobState::Waiting, 2).await;
    assert_eq!(albumd.client("bot").claim_ready().await.len(), 1);

    albumd.kill("albums");
    albumd.configure("workspaces.acme.consumers.bot.ordered = false");
    albumd.start("albums").await;
    assert_eq!(carried(&albumd.client("bot").claim().await), ["b"]);
}

#[tokio::test]
async fn a_turn_has_one_lease_and_stays_the_same_when_retried() {
    for database in Database::each() {
        let (host, gate) = host().await;
        let settings = consumer("bot", &[ORDERED, "turn_gap = '300ms'"]) + PATIENT + DOWNLOADS;
        let albumd = Deployment::running(database, &settings).await;
        let (bot, file) = (albumd.client("bot"), with_file("file", format!("{}/held/1", host.url)));
        albumd.send("acme/wa", [photo("a", "album", None, Some(1)), file, text("question")]).await;
        bot.await_jobs(JobState::Waiting, 3).await;
        assert_eq!(bot.claim_ready().await, []);

        gate.open();
        let turn = bot.claim().await;
        assert_eq!((carried(&turn), turn.rest_of_turn.len()), (vec!["a", "file", "question"], 2));
        albumd.send("acme/wa", [text("afterthought")]).await;
        bot.await_jobs(JobState::Waiting, 1).await;
        bot.fail(&turn, pb::FailJobRequest { retry_after: seconds(0), ..Default::default() }).await.unwrap();

        let again = bot.claim().await;
        assert_eq!((carried(&again), again.attempt), (carried(&turn), 2));
        bot.complete(&again).await.unwrap();
        bot.await_jobs(JobState::Completed, 3).await;
        assert_eq!(carried(&bot.claim().await), ["afterthought"]);
    }
}

#[tokio::test]
async fn a_turn_waits_for_silence_but_no_longer_than_max_wait() {
    let settings = consumer("bot", &[ORDERED, "turn_gap = '1h'"]) + "workspaces.acme.max_wait = '2s'";
    let albumd = Deployment::running(Database::Sqlite, &settings).await;
    let before = std::time::Instant::now();
    albumd.send("acme/wa", [text("a")]).await;
    assert_eq!(carried(&albumd.client("bot").claim().await), ["a"]);
    assert!(before.elapsed().as_secs() >= 2);
}

#[tokio::test]
async fn a_turn_is_in_the_order_in_which_it_was_written_on_every_attempt_and_in_its_review() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &[ORDERED, "turn_gap = '100ms'"])).await;
        let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
        let written = |(id, second)| text(id).with("data.message.sent_at", format!("2026-03-01T09:00:0{second}Z"));
        albumd.send("acme/wa", [("second", 2), ("tie 1", 3), ("tie 2", 3), ("first", 1)].map(written)).await;
        bot.await_jobs(JobState::Waiting, 4).await;
        let in_order = ["first", "second", "tie 1", "tie 2"];
        assert_eq!(carried(&bot.claim_and_vanish().await), in_order);

        let turn = bot.claim().await;
        assert_eq!(carried(&turn), in_order);
        bot.begin_send(&turn).await.unwrap();
        bot.vanish(&turn).await;
        let review = admin.await_reviews(false, 1).await.remove(0);
        assert_eq!((&review.decision, review.rest_of_turn.len()), (&turn.decision, 3));
        admin.resolve(&review, pb::ReviewAction::Release, "").await.unwrap();
        assert_eq!(carried(&bot.claim().await), in_order);
    }
}
