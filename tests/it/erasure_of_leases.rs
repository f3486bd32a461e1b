//! A lease outlives any of its messages, so an erasure causes no second reply.

use albumd_proto::v1::{self as pb, JobState};

use crate::support::{
    Client, Database, Deployment, eventually,
    payloads::text,
    work::{carried, consumer, seconds},
};

/// A deployment in which the turn of `a`, `b` and `c` waits.
async fn with_a_turn(database: Database, on_lease_expiry: &str) -> (Deployment, Client) {
    let keys = ["ordered = true", "turn_gap = '1ms'", &format!("on_lease_expiry = '{on_lease_expiry}'")];
    let albumd = Deployment::running(database, &consumer("bot", &keys)).await;
    albumd.send("acme/wa", ["a", "b", "c"].map(text)).await;
    let worker = albumd.client("bot");
    worker.await_jobs(JobState::Waiting, 3).await;
    (albumd, worker)
}

async fn erase(albumd: &Deployment, worker: &Client, id: &str) {
    let id = worker.message_when(id, |_| true).await.id;
    albumd.sh(&format!("erase message {id} -w acme")).await;
    eventually("the erasure", async || worker.api().get_message(pb::GetMessageRequest { id: id.clone() }).await.err())
        .await;
}

#[tokio::test]
async fn a_turn_is_extended_and_completed_whichever_of_its_messages_are_erased() {
    for erased in [&["a"][..], &["b"], &["a", "b", "c"]] {
        for database in Database::each() {
            let (albumd, worker) = with_a_turn(database, "retry").await;
            let turn = worker.claim().await;
            for id in erased {
                erase(&albumd, &worker, id).await;
            }
            albumd.send("acme/wa", [text("next")]).await;
            worker.await_jobs(JobState::Waiting, 1).await;
            assert_eq!(worker.claim_ready().await, [], "the conversation is still the worker's");

            let longer =
                pb::ExtendLeaseRequest { lease_id: turn.lease_id.clone(), lease: seconds(60), ..Default::default() };
            worker.work().extend_lease(longer).await.unwrap();
            for _ in 0..2 {
                worker.complete(&turn).await.unwrap();
            }
            assert_eq!(carried(&worker.claim().await), ["next"]);
            worker.await_jobs(JobState::Completed, 3 - erased.len()).await;
        }
    }
}

#[tokio::test]
async fn a_failed_turn_is_retried_with_what_is_left_of_it_and_not_at_all_if_that_is_nothing() {
    let (albumd, worker) = with_a_turn(Database::Sqlite, "retry").await;
    let failure = pb::FailJobRequest { cause: "about a".into(), retry_after: seconds(0), ..Default::default() };
    let turn = worker.claim().await;
    erase(&albumd, &worker, "a").await;
    worker.fail(&turn, failure.clone()).await.unwrap();
    let retried = worker.claim().await;
    assert_eq!((carried(&retried), retried.attempt), (vec!["b", "c"], 2));

    for id in ["b", "c"] {
        erase(&albumd, &worker, id).await;
    }
    worker.fail(&retried, failure).await.unwrap();
    albumd.send("acme/wa", [text("next")]).await;
    assert_eq!(carried(&worker.claim().await), ["next"]);
    albumd.await_gone("about a").await;
}

#[tokio::test]
async fn a_worker_that_comes_back_closes_the_review_of_a_turn_that_has_lost_its_first_message() {
    let (albumd, worker) = with_a_turn(Database::Sqlite, "review").await;
    let turn = worker.claim_and_vanish().await;
    worker.await_reviews(false, 1).await;
    erase(&albumd, &worker, "a").await;
    worker.await_reviews(false, 1).await;
    worker.complete(&turn).await.unwrap();
    worker.await_reviews(false, 0).await;
    worker.await_jobs(JobState::Completed, 2).await;
}

#[tokio::test]
async fn a_turns_review_lasts_as_long_as_any_of_its_messages_and_releases_the_rest_as_one() {
    for database in Database::each() {
        let (albumd, worker) = with_a_turn(database, "retry").await;
        let leave_in_doubt = async |turn: &pb::Job| {
            worker.begin_send(turn).await.unwrap();
            worker.end_send(turn, pb::SendResult::Unknown, "words of the reply").await.unwrap();
        };
        let turn = worker.claim().await;
        leave_in_doubt(&turn).await;
        erase(&albumd, &worker, "a").await;
        let review = worker.await_reviews(false, 1).await.remove(0);
        assert_eq!((&review.decision, review.rest_of_turn.len()), (&turn.rest_of_turn[0].decision, 1));

        albumd.client("admin").resolve(&review, pb::ReviewAction::Release, "").await.unwrap();
        let again = worker.claim().await;
        assert_eq!(carried(&again), ["b", "c"]);
        leave_in_doubt(&again).await;
        erase(&albumd, &worker, "c").await;
        erase(&albumd, &worker, "b").await;
        worker.await_reviews(false, 0).await;
        worker.await_reviews(true, 0).await;
        albumd.await_gone("words of the reply").await;
    }
}
