//! Photos, files, content and deletions that come after their decision, with default settings.

use albumd_proto::v1::{self as pb, DecisionKind, JobState, JobWait, MediaState, ReviewAction, ReviewCause};
use serde_json::{Value, json};
use tonic::Code;

use crate::support::{
    Client, Database, Deployment,
    files::{DOWNLOADS, host, later, with_file},
    payloads::{With, photo, text},
    sources::{self, meta_message},
    work::{assert_refused, carried, consumer, seconds},
};

const TURNS: [&str; 2] = ["ordered = true", "turn_gap = '100ms'"];

fn child(id: &str) -> Value {
    photo(id, "album", None, None)
}

async fn the_review_of_late_items(admin: &Client) -> pb::Review {
    let review = admin.await_reviews(false, 1).await.remove(0);
    assert_eq!(review.cause(), ReviewCause::LateItems);
    review
}

#[tokio::test]
async fn a_late_photo_joins_its_albums_turn_until_that_goes_out_and_then_goes_to_a_person() {
    for database in Database::each() {
        let settings = consumer("bot", &TURNS) + "workspaces.acme.quiet_period = '1s'";
        let albumd = Deployment::running(database, &settings).await;
        let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
        albumd.send("acme/wa", [child("a")]).await;
        bot.await_jobs(JobState::Waiting, 1).await;
        // The turn's silence is over long before this photo's wait is.
        albumd.send("acme/wa", [child("b")]).await;
        bot.message_when("b", |_| true).await;
        let turn = bot.claim().await;
        assert_eq!(carried(&turn), ["a", "b"]);
        assert_eq!(turn.rest_of_turn[0].decision.as_ref().unwrap().kind(), DecisionKind::Supplement);
        admin.await_reviews(false, 0).await;

        albumd.send("acme/wa", [child("c")]).await;
        let review = the_review_of_late_items(&admin).await;
        bot.complete(&turn).await.unwrap();
        assert_eq!(bot.claim_ready().await, []);
        admin.resolve(&review, ReviewAction::Release, "").await.unwrap();
        assert_eq!(carried(&bot.claim().await), ["c"]);
    }
}

#[tokio::test]
async fn without_turns_a_late_photo_goes_to_a_person_though_the_first_job_still_waits() {
    let albumd = Deployment::running(Database::Sqlite, &consumer("bot", &[])).await;
    let bot = albumd.client("bot");
    albumd.send("acme/wa", [child("a")]).await;
    bot.await_jobs(JobState::Waiting, 1).await;
    albumd.send("acme/wa", [child("b")]).await;
    the_review_of_late_items(&bot).await;
    assert_eq!(Vec::from_iter(bot.claim_ready().await.iter().flat_map(carried)), ["a"]);
}

#[tokio::test]
async fn a_file_that_its_job_went_without_goes_to_a_person() {
    for database in Database::each() {
        let (host, gate) = host().await;
        let albumd = Deployment::running(database, &(consumer("bot", &["media_wait = '1ms'"]) + DOWNLOADS)).await;
        let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
        let slow = child("a").with("data.message.attachments.0.url", format!("{}/held/10", host.url));
        albumd.send("acme/wa", [slow]).await;
        let job = bot.claim().await;
        assert_eq!(job.messages[0].attachments[0].state(), MediaState::Pending);

        gate.open();
        let review = the_review_of_late_items(&admin).await;
        assert_refused(admin.resolve(&review, ReviewAction::Release, "").await, Code::FailedPrecondition, "still has");
        bot.complete(&job).await.unwrap();
        admin.resolve(&review, ReviewAction::Release, "").await.unwrap();
        assert_eq!(bot.claim().await.messages[0].attachments[0].state(), MediaState::Ready);
    }
}

#[tokio::test]
async fn a_job_that_has_yet_to_go_out_waits_for_a_link_that_comes_late() {
    let (host, gate) = host().await;
    let albumd = Deployment::running(Database::Sqlite, &(consumer("bot", &["media_wait = '1h'"]) + DOWNLOADS)).await;
    let bot = albumd.client("bot");
    albumd.send("acme/wa", [with_file("a", "")]).await;
    bot.await_jobs(JobState::Waiting, 1).await;
    albumd.send("acme/wa", [later("message.updated", with_file("a", format!("{}/held/10", host.url)))]).await;
    bot.file_when("a", |file| file.state() == MediaState::Pending).await;
    assert_eq!(bot.claim_ready().await, []);

    gate.open();
    assert_eq!(bot.claim().await.messages[0].attachments[0].state(), MediaState::Ready);
    bot.await_reviews(false, 0).await;
}

fn unsupported(id: &str, code: i64) -> Value {
    meta_message(id, "unsupported", json!({}))
        .with("entry.0.changes.0.value.messages.0.errors", json!([{ "code": code }]))
}

#[tokio::test]
async fn a_stand_in_waits_for_its_content() {
    let unknown = text("a").with("data.message.type", "unknown").with("data.message.text", "");
    let cases = [
        ("acme/meta", unsupported("a", 131_060), meta_message("a", "text", json!({ "body": "text of a" }))),
        ("acme/wa", unknown, later("message.updated", text("a"))),
    ];
    let settings = consumer("bot", &[]) + &sources::setting("acme", "http://127.0.0.1:9");
    let albumd = Deployment::running(Database::Sqlite, &(settings + "workspaces.acme.missing_wait = '1h'")).await;
    let bot = albumd.client("bot");
    for (route, stand_in, content) in cases {
        albumd.send(route, [stand_in]).await;
        assert_eq!(bot.await_jobs(JobState::Waiting, 1).await[0].waits_for(), JobWait::Files);
        albumd.send(route, [content]).await;
        assert_eq!(bot.claim().await.messages[0].text, "text of a");
    }
    bot.await_reviews(false, 0).await;

    // No content follows a message of a type that the provider never passes on, unless the provider changes its mind.
    albumd.send("acme/meta", [unsupported("b", 131_051)]).await;
    assert_eq!(bot.claim().await.messages[0].kind, "unsupported");
    albumd.send("acme/meta", [meta_message("b", "text", json!({ "body": "at last" }))]).await;
    the_review_of_late_items(&bot).await;
}

#[tokio::test]
async fn a_job_whose_messages_are_all_deleted_does_not_go_out() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &TURNS)).await;
        let bot = albumd.client("bot");
        let delete = async |id| {
            albumd.send("acme/wa", [later("message.deleted", text(id)).with("id", id)]).await;
            bot.message_when(id, |message| message.deleted).await;
        };
        albumd
            .send("acme/wa", [text("typo"), photo("a", "album", None, Some(2)), photo("b", "album", None, None)])
            .await;
        bot.await_jobs(JobState::Waiting, 2).await;
        delete("typo").await;
        delete("a").await;
        bot.await_jobs(JobState::Dismissed, 1).await;
        let turn = bot.claim().await;
        assert_eq!(carried(&turn), ["a", "b"]);

        // The same holds for a retry.
        delete("b").await;
        bot.fail(&turn, pb::FailJobRequest { retry_after: seconds(0), ..Default::default() }).await.unwrap();
        assert_eq!(bot.claim_ready().await, []);
        assert!(bot.await_jobs(JobState::Dismissed, 2).await.iter().all(|job| job.last_error.contains("deleted")));
    }
}
