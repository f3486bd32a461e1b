//! `BeginSend` and `EndSend`, and a turn as one review.

use albumd_proto::v1::{
    self as pb, JobState, ReviewAction, ReviewCause,
    SendResult::{NotSent, Sent, Unknown, Unspecified},
};
use tonic::Code::{FailedPrecondition, InvalidArgument, PermissionDenied};

use crate::support::{
    Database, Deployment,
    payloads::{With, text},
    work::{assert_refused, carried, consumer, seconds},
};

const REVIEWED_TURNS: &[&str] = &["ordered = true", "turn_gap = '1ms'", "on_lease_expiry = 'review'"];

#[tokio::test]
async fn only_the_worker_that_holds_the_lease_may_send_and_its_note_is_kept() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &[])).await;
        let bot = albumd.client("bot");
        albumd.send("acme/wa", [text("a")]).await;
        let (first, second) = (bot.claim_and_vanish().await, bot.claim().await);
        assert_refused(bot.begin_send(&first).await, FailedPrecondition, "another worker");
        assert_refused(bot.end_send(&second, Sent, "").await, FailedPrecondition, "BeginSend");
        assert_refused(albumd.client("admin").begin_send(&second).await, PermissionDenied, "consumer");

        let note = "é\0".repeat(3000);
        for _ in 0..2 {
            bot.begin_send(&second).await.unwrap();
        }
        assert_refused(bot.end_send(&second, Unspecified, "").await, InvalidArgument, "result");
        for _ in 0..2 {
            bot.end_send(&second, Sent, &note).await.unwrap();
        }
        bot.complete(&second).await.unwrap();
        assert_refused(bot.begin_send(&second).await, FailedPrecondition, "completed");
        let job = bot.await_jobs(JobState::Completed, 1).await.remove(0);
        assert_eq!((job.send_began_at.is_some(), job.send_note), (true, "é\0".repeat(2000)));
    }
}

#[tokio::test]
async fn a_send_that_began_before_a_crash_waits_for_its_worker_or_a_person() {
    for database in Database::each() {
        let mut albumd = Deployment::running(database, &consumer("bot", &[])).await;
        albumd.send("acme/wa", ["sent", "not sent", "dismissed"].map(text)).await;
        let bot = albumd.client("bot");
        let jobs = [bot.claim().await, bot.claim().await, bot.claim().await];
        for job in &jobs {
            bot.begin_send(job).await.unwrap();
        }
        albumd.kill("albums");
        albumd.start("albums").await;
        let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
        for job in &jobs {
            bot.vanish(job).await;
        }
        let reviews = admin.await_reviews(false, 3).await;
        assert!(reviews.iter().all(|review| review.cause() == ReviewCause::SendUnconfirmed));
        assert_eq!(bot.claim_ready().await, []);

        let last = reviews.iter().find(|review| review.decision == jobs[2].decision).unwrap();
        admin.resolve(last, ReviewAction::Dismiss, "").await.unwrap();
        assert_refused(bot.end_send(&jobs[2], Sent, "").await, FailedPrecondition, "a person");
        bot.end_send(&jobs[0], Sent, "").await.unwrap();
        bot.end_send(&jobs[1], NotSent, "").await.unwrap();
        admin.await_reviews(false, 0).await;
        assert_eq!(Vec::from_iter(bot.claim_ready().await.iter().map(carried)), [["not sent"]]);
    }
}

#[tokio::test]
async fn a_turn_is_reviewed_released_and_requeued_as_one() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", REVIEWED_TURNS)).await;
        let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
        albumd.send("acme/wa", ["a", "b", "c"].map(text)).await;
        bot.await_jobs(JobState::Waiting, 3).await;

        let turn = bot.claim_and_vanish().await;
        let review = admin.await_reviews(false, 1).await.remove(0);
        let rest = Vec::from_iter(turn.rest_of_turn.iter().filter_map(|part| part.decision.clone()));
        assert_eq!(
            (review.cause(), &review.decision, &review.rest_of_turn),
            (ReviewCause::WorkerVanished, &turn.decision, &rest)
        );
        albumd.send("acme/wa", [text("newer")]).await;
        bot.await_jobs(JobState::Waiting, 1).await;
        admin.resolve(&review, ReviewAction::Release, "").await.unwrap();

        let turn = bot.claim().await;
        assert_eq!(carried(&turn), ["a", "b", "c"]);
        bot.begin_send(&turn).await.unwrap();
        bot.give_up(&turn).await;
        let review = admin.await_reviews(false, 1).await.remove(0);
        assert_eq!(review.cause(), ReviewCause::SendUnconfirmed);
        admin.resolve(&review, ReviewAction::Release, "").await.unwrap();

        bot.give_up(&bot.claim().await).await;
        admin.requeue(&pb::Job { decision: Some(rest[1].clone()), ..Default::default() }, "").await.unwrap();
        assert_eq!(Vec::from_iter(bot.claim_ready().await.iter().map(carried)), [["a", "b", "c"]]);
    }
}

#[tokio::test]
async fn turns_that_expire_together_get_one_review_each_however_many_jobs_they_have() {
    let albumd = Deployment::running(Database::Sqlite, &consumer("bot", REVIEWED_TURNS)).await;
    let bot = albumd.client("bot");
    albumd.send("acme/wa", (0..270).map(|n| text(&n.to_string()).with("data.conversation.id", n % 3))).await;
    bot.await_jobs(JobState::Waiting, 270).await;
    let lease = Some(prost_types::Duration { seconds: 0, nanos: 1000 });
    let mut claimed = 0;
    while claimed < 3 {
        let request = pb::ClaimJobsRequest { max_jobs: 3, lease, wait: seconds(60) };
        claimed += bot.work().claim_jobs(request).await.unwrap().into_inner().jobs.len();
    }
    bot.await_jobs(JobState::InReview, 270).await;
    assert!(bot.await_reviews(false, 3).await.iter().all(|review| review.rest_of_turn.len() == 89));
}

#[tokio::test]
async fn reports_that_share_a_commit_open_and_close_a_review_in_order() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &[])).await;
        let bot = albumd.client("bot");
        albumd.send("acme/wa", (0..20).map(|n| text(&n.to_string()))).await;
        bot.await_jobs(JobState::Waiting, 20).await;
        let send = async |job: pb::Job| {
            bot.begin_send(&job).await.unwrap();
            let (_may_come_second, sent) = tokio::join!(bot.end_send(&job, Unknown, ""), bot.end_send(&job, Sent, ""));
            sent.unwrap();
        };
        futures::future::join_all(bot.claim_ready().await.into_iter().map(send)).await;
        bot.await_jobs(JobState::Completed, 20).await;
        bot.await_reviews(false, 0).await;
    }
}
