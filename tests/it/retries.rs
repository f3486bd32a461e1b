//! How long a job is retried, what spends an attempt, and what ends a back-off.

use albumd_proto::v1::{self as pb, JobState, SendResult};
use tonic::Code;

use crate::support::{
    Database, Deployment,
    payloads::text,
    work::{assert_refused, consumer, decision_id, seconds},
};

fn retry_after(delay: i64) -> pb::FailJobRequest {
    pb::FailJobRequest { retry_after: seconds(delay), cause: "the model is down".into(), ..Default::default() }
}

#[tokio::test]
async fn by_default_a_job_outlasts_many_failures_but_only_five_lost_leases() {
    let albumd = Deployment::running(Database::Sqlite, &consumer("bot", &[])).await;
    let bot = albumd.client("bot");
    albumd.send("acme/wa", [text("a")]).await;
    for _ in 0..20 {
        bot.fail(&bot.claim().await, retry_after(0)).await.unwrap();
    }
    for _ in 0..5 {
        bot.claim_and_vanish().await;
    }
    assert_eq!(bot.await_jobs(JobState::Dead, 1).await[0].attempts, 25);
}

#[tokio::test]
async fn a_return_and_a_rate_limit_spend_no_attempt() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &["max_attempts = 1"])).await;
        let bot = albumd.client("bot");
        albumd.send("acme/wa", [text("a")]).await;
        for _ in 0..2 {
            let job = bot.claim().await;
            let too_long = pb::ReturnJobRequest { retry_after: seconds(13 * 3600), ..Default::default() };
            assert_refused(bot.give_back(&job, too_long).await, Code::InvalidArgument, "retry_after");
            bot.give_back(&job, Default::default()).await.unwrap();

            let job = bot.claim().await;
            bot.begin_send(&job).await.unwrap();
            bot.end_send(&job, SendResult::NotSent, "429").await.unwrap();
            bot.fail(&job, retry_after(0)).await.unwrap();
        }
        let job = bot.claim().await;
        assert_eq!(job.attempt, 5);
        bot.begin_send(&job).await.unwrap();
        bot.give_back(&job, Default::default()).await.unwrap();
        bot.await_jobs(JobState::InReview, 1).await;
    }
}

#[tokio::test]
async fn a_requeue_or_an_offer_ends_a_back_off() {
    let albumd = Deployment::running(Database::Sqlite, &consumer("bot", &["ordered = true"])).await;
    let bot = albumd.client("bot");
    albumd.send("acme/wa", [text("a")]).await;
    let mut job = bot.claim().await;
    let id = decision_id(&job);
    let commands = [
        format!("requeue {id}"),
        format!("requeue {id} --note up"),
        format!("offer {id}"),
        "requeue --all --state waiting".into(),
    ];
    for command in commands {
        bot.fail(&job, retry_after(3600)).await.unwrap();
        albumd.sh(&format!("jobs {command} -w acme")).await;
        job = bot.claim_ready().await.pop().expect(&command);
    }
}
