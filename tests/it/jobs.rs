//! Leases, retries and dead jobs.

use std::time::{Duration, Instant};

use albumd_proto::v1::{self as pb, DecisionKind, JobState, MediaState};
use serde_json::json;
use tonic::Code::{FailedPrecondition, InvalidArgument, NotFound, PermissionDenied};

use crate::support::{
    Client, Database, Deployment,
    files::{DOWNLOADS, host, later, with_file},
    payloads::{With, event, photo, text},
    token,
    work::{assert_refused, carried, consumer, decision_id, jobs_of, seconds},
};

#[tokio::test]
async fn each_consumer_gets_the_inbound_decisions_of_its_kinds() {
    for database in Database::each() {
        let consumers = consumer("bot", &[]) + &consumer("archive", &["kinds = ['supplement']"]);
        let albumd = Deployment::running(database, &consumers).await;
        let (bot, archive) = (albumd.client("bot"), albumd.client("archive"));
        albumd.send("acme/wa", [photo("a", "album", None, Some(1))]).await;
        assert_eq!(carried(&bot.claim().await), ["a"]);

        let history = event("conversation.history", "sync", json!({ "messages": [{ "id": "old" }] }));
        let echo = text("echo").with("data.message.direction", "outbound");
        let unsent = [later("message.deleted", text("unsent")), text("unsent")];
        albumd.send("acme/wa", [history, echo, photo("late", "album", None, None)].into_iter().chain(unsent)).await;
        let late = archive.claim().await;
        assert_eq!((carried(&late), late.decision.as_ref().unwrap().kind()), (vec!["late"], DecisionKind::Supplement));

        albumd.send("acme/wa", [text("last")]).await;
        assert_eq!(carried(&bot.claim().await), ["last"]);
        assert_eq!(bot.find_jobs(Default::default()).await.len(), 3);
    }
}

#[tokio::test]
async fn a_lease_that_runs_out_passes_the_job_on() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &[])).await;
        let bot = albumd.client("bot");
        let extend = async |job: &pb::Job| {
            bot.work()
                .extend_lease(pb::ExtendLeaseRequest {
                    lease_id: job.lease_id.clone(),
                    lease: seconds(7200),
                    ..Default::default()
                })
                .await
        };
        albumd.send("acme/wa", [text("a")]).await;
        let (stale, current) = (bot.claim_and_vanish().await, bot.claim().await);
        assert_eq!((stale.attempt, current.attempt, &stale.decision), (1, 2, &current.decision));
        assert_eq!(bot.claim_ready().await, []);
        assert_refused(bot.complete(&stale).await, FailedPrecondition, "another worker");
        assert_refused(bot.fail(&stale, Default::default()).await, FailedPrecondition, "another worker");
        assert_refused(extend(&stale).await, FailedPrecondition, "another worker");

        let end = extend(&current).await.unwrap().into_inner().lease_expires_at.unwrap();
        assert!(end.seconds >= current.lease_expires_at.unwrap().seconds + 3600);
        for _ in 0..2 {
            bot.complete(&current).await.unwrap();
        }
        assert_refused(bot.fail(&current, Default::default()).await, FailedPrecondition, "completed");
        assert_refused(extend(&current).await, FailedPrecondition, "completed");
        assert_refused(albumd.client("admin").requeue(&current, "").await, FailedPrecondition, "finished");
    }
}

#[tokio::test]
async fn failures_back_off_until_the_job_is_dead_and_a_requeue_starts_afresh() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &["max_attempts = 3"])).await;
        let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
        albumd.send("acme/wa", [text("a")]).await;
        let failure = pb::FailJobRequest { cause: "é\0".repeat(600), ..Default::default() };
        let mut job = bot.claim().await;
        for least in [500, 1500].map(Duration::from_millis) {
            let failed_at = Instant::now();
            for _ in 0..2 {
                bot.fail(&job, failure.clone()).await.unwrap();
            }
            job = bot.claim().await;
            assert!(failed_at.elapsed() >= least);
        }
        bot.fail(&job, failure).await.unwrap();
        let dead = bot.await_jobs(JobState::Dead, 1).await.remove(0);
        assert_eq!((dead.attempts, dead.last_error), (3, "é\0".repeat(500)));
        assert_eq!(bot.claim_ready().await, []);

        assert_refused(bot.requeue(&job, "").await, PermissionDenied, "admin_tokens");
        for _ in 0..2 {
            assert_eq!(admin.requeue(&job, "").await.unwrap().state(), JobState::Waiting);
        }
        let job = bot.claim().await;
        bot.fail(&job, pb::FailJobRequest { retry_after: seconds(3600), ..Default::default() }).await.unwrap();
        let waiting = bot.await_jobs(JobState::Waiting, 1).await.remove(0);
        assert_eq!(
            (waiting.attempts, waiting.due_at.unwrap().seconds - waiting.updated_at.unwrap().seconds),
            (4, 3600)
        );
        assert_eq!(bot.claim_ready().await, []);
    }
}

#[tokio::test]
async fn a_job_waits_for_its_files_but_no_longer_than_media_wait() {
    for database in Database::each() {
        let (host, gate) = host().await;
        let consumers = consumer("patient", &["media_wait = '1h'"]) + &consumer("hasty", &["media_wait = '300ms'"]);
        let albumd = Deployment::running(database, &(consumers + DOWNLOADS)).await;
        let (patient, state) = (albumd.client("patient"), |job: pb::Job| job.messages[0].attachments[0].state());
        albumd.send("acme/wa", [with_file("slow", format!("{}/held/10", host.url))]).await;
        assert_eq!(state(albumd.client("hasty").claim().await), MediaState::Pending);
        assert_eq!(patient.claim_ready().await, []);

        albumd.send("acme/wa", [with_file("gone", format!("{}/status/404", host.url))]).await;
        assert_eq!(state(patient.claim().await), MediaState::Failed);
        gate.open();
        assert_eq!(state(patient.claim().await), MediaState::Ready);
    }
}

#[tokio::test]
async fn jobs_are_claimed_and_listed_oldest_first() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &(consumer("bot", &[]) + &consumer("log", &[]))).await;
        let (bot, ids) = (albumd.client("bot"), ["c", "a", "d", "b"]);
        albumd.send("acme/wa", ids.map(text)).await;
        bot.await_jobs(JobState::Waiting, 8).await;
        let jobs = bot.claim_ready().await;
        assert_eq!(Vec::from_iter(jobs.iter().flat_map(carried)), ids);
        bot.complete(&jobs[1]).await.unwrap();

        let list = async |state: JobState, consumer: &str| {
            let jobs =
                bot.find_jobs(pb::FindJobsRequest { state: state.into(), page_size: 3, ..jobs_of(consumer) }).await;
            Vec::from_iter(jobs.into_iter().map(|job| (job.decision.unwrap().id, job.consumer)))
        };
        let all =
            Vec::from_iter(jobs.iter().flat_map(|job| ["bot", "log"].map(|name| (decision_id(job), name.into()))));
        assert_eq!(list(JobState::Unspecified, "").await, all);
        assert_eq!(list(JobState::Unspecified, "log").await, [1, 3, 5, 7].map(|at| all[at].clone()));
        assert_eq!(list(JobState::Leased, "").await, [0, 4, 6].map(|at| all[at].clone()));
    }
}

#[tokio::test]
async fn bad_input_names_its_field_and_loses_no_job() {
    let mut settings = consumer("bot", &[]) + &consumer("log", &["kinds = ['refresh']"]);
    settings += &format!("workspaces.other.consumers.bot.tokens = ['{}']", token("other", "bot"));
    let albumd = Deployment::running(Database::Sqlite, &settings).await;
    let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
    albumd.send("acme/wa", [text("a")]).await;
    bot.await_jobs(JobState::Waiting, 1).await;

    let claim = |max_jobs, lease, wait| pb::ClaimJobsRequest { max_jobs, lease, wait };
    for number in [-1, 1001, i32::MAX] {
        assert_refused(bot.work().claim_jobs(claim(number, None, None)).await, InvalidArgument, "max_jobs");
    }
    let lengths = [-1, 13 * 3600, i64::MAX, i64::MIN].map(seconds);
    for length in lengths {
        assert_refused(bot.work().claim_jobs(claim(1, length, None)).await, InvalidArgument, "lease");
        assert_refused(bot.work().claim_jobs(claim(1, None, length)).await, InvalidArgument, "wait");
    }
    assert_refused(bot.work().claim_jobs(claim(1, seconds(0), None)).await, InvalidArgument, "lease");
    assert_refused(admin.work().claim_jobs(claim(1, None, None)).await, PermissionDenied, "consumer");

    let job = bot.claim().await;
    for length in lengths {
        let extension = pb::ExtendLeaseRequest { lease_id: job.lease_id.clone(), lease: length, ..Default::default() };
        assert_refused(bot.work().extend_lease(extension).await, InvalidArgument, "lease");
        let failure = pb::FailJobRequest { retry_after: length, ..Default::default() };
        assert_refused(bot.fail(&job, failure).await, InvalidArgument, "retry_after");
    }
    let both = pb::FailJobRequest { retry_after: seconds(1), give_up: true, ..Default::default() };
    assert_refused(bot.fail(&job, both).await, InvalidArgument, "give_up");
    let leased_as = |lease_id: &str| pb::Job { lease_id: lease_id.into(), ..Default::default() };
    assert_refused(bot.complete(&leased_as("")).await, InvalidArgument, "lease_id");
    assert_refused(bot.complete(&leased_as("not-a-lease")).await, NotFound, "lease");
    assert_refused(albumd.client("log").complete(&job).await, NotFound, "lease");
    assert_refused(Client::new(albumd.albums_port, &token("other", "bot")).complete(&job).await, NotFound, "lease");
    assert_refused(admin.complete(&job).await, PermissionDenied, "consumer");

    assert_refused(admin.requeue(&job, "").await, InvalidArgument, "consumer");
    assert_refused(admin.requeue(&job, "nobody").await, NotFound, "consumer");
    assert_refused(admin.requeue(&job, "log").await, NotFound, "job");
    let list = |state, consumer: &str| pb::FindJobsRequest { state, ..jobs_of(consumer) };
    assert_refused(admin.queues().find_jobs(list(99, "")).await, InvalidArgument, "state");
    assert_refused(admin.queues().find_jobs(list(0, "nobody")).await, NotFound, "consumer");

    assert_eq!((job.attempt, admin.requeue(&job, "bot").await.unwrap().state()), (1, JobState::Leased));
    bot.complete(&job).await.unwrap();
}

#[tokio::test]
async fn refusals_with_one_code_are_told_apart_by_their_reasons() {
    let albumd = Deployment::running(Database::Sqlite, &consumer("bot", &[])).await;
    let (worker, admin) = (albumd.client("bot"), albumd.client("admin"));
    albumd.send("acme/wa", [text("a")]).await;
    let (first, second) = (worker.claim_and_vanish().await, worker.claim().await);
    let mut refusals = vec![worker.begin_send(&first).await, worker.end_send(&second, pb::SendResult::Sent, "").await];
    worker.complete(&second).await.unwrap();
    refusals.push(admin.requeue(&second, "bot").await.map(drop));
    let reasons = refusals.iter().map(|refusal| crate::support::work::reason_of(refusal.as_ref().unwrap_err()));
    assert_eq!(Vec::from_iter(reasons), ["LEASE_ENDED", "SEND_OUT_OF_ORDER", "JOB_FINISHED"]);
}
