//! Jobs as signed HTTP requests.

use std::{future::pending, time::Duration};

use albumd_proto::v1::{JobState, ReviewAction, ReviewCause};
use axum::{http::StatusCode, response::IntoResponse};
use standardwebhooks::Webhook;
use tokio::{io::AsyncReadExt, net::TcpListener};
use tonic::Code;

use crate::support::{
    Database, Deployment,
    files::{DOWNLOADS, content, host, with_file},
    free_port,
    payloads::{photo, text},
    stub::Stub,
    work::{assert_refused, consumer},
};

const SECRETS: [&str; 2] = ["whsec_bmV3IHNlY3JldCBvZiB0aGUgdGVzdHM=", "whsec_b2xkIHNlY3JldCBvZiB0aGUgdGVzdHM="];

fn pushed_to(name: &str, url: &str, keys: &[&str]) -> String {
    let push = format!("push_url = '{url}/{name}?key=url-secret', push_secrets = {SECRETS:?}");
    consumer(name, &[&[&*push], keys].concat())
}

async fn endpoint() -> Stub {
    Stub::start(async |call| match (call.path(), call.earlier) {
        ("/flaky", 0) => (StatusCode::SERVICE_UNAVAILABLE, [("retry-after", "2")]).into_response(),
        ("/deploying", ..2) => StatusCode::BAD_GATEWAY.into_response(),
        ("/behind-a-proxy", _) => StatusCode::GATEWAY_TIMEOUT.into_response(),
        ("/moved", _) => (StatusCode::FOUND, [("location", "/elsewhere")]).into_response(),
        ("/silent", _) | ("/interrupted", 0) => pending().await,
        _ => StatusCode::NO_CONTENT.into_response(),
    })
    .await
}

#[tokio::test]
async fn every_attempt_is_signed_with_each_secret_under_one_id() {
    for database in Database::each() {
        let ((host, _), endpoint) = (host().await, endpoint().await);
        let albumd = Deployment::running(database, &(pushed_to("flaky", &endpoint.url, &[]) + DOWNLOADS)).await;
        albumd.send("acme/wa", [with_file("a", format!("{}/file/10", host.url))]).await;
        let job = albumd.client("flaky").await_jobs(JobState::Completed, 1).await.remove(0);

        let [first, second] = &endpoint.calls("")[..] else { panic!("expected two pushes") };
        assert_eq!(first.header("webhook-id"), second.header("webhook-id"));
        assert!(second.at - first.at >= Duration::from_secs(2));
        for (call, secret) in [first, second].into_iter().flat_map(|call| SECRETS.map(|secret| (call, secret))) {
            Webhook::new(secret).unwrap().verify(&call.body, &call.headers).unwrap();
        }
        let body = second.json();
        assert_eq!((&body["decision"]["id"], &body["attempt"]), (&job.decision.unwrap().id.into(), &2.into()));
        assert_eq!(body.get("leaseId"), None);
        let file = albumd.http.get(body["messages"][0]["attachments"][0]["url"].as_str().unwrap()).send().await;
        assert_eq!(file.unwrap().bytes().await.unwrap(), content(10));
        let claim = albumd.client("flaky").work().claim_jobs(albumd_proto::v1::ClaimJobsRequest::default()).await;
        assert_refused(claim, Code::PermissionDenied, "push_url");

        albumd.sh(&format!("jobs offer {} --again 2 -w acme", body["decision"]["id"].as_str().unwrap())).await;
        assert_ne!(endpoint.await_calls("", 3).await[2].header("webhook-id"), first.header("webhook-id"));
    }
}

#[tokio::test]
async fn a_dead_endpoint_delays_no_other_consumer() {
    let (endpoint, closed) = (endpoint().await, format!("http://127.0.0.1:{}", free_port()));
    let consumers = [("silent", &endpoint.url), ("moved", &endpoint.url), ("closed", &closed), ("well", &endpoint.url)];
    let settings = consumers.map(|(name, url)| pushed_to(name, url, &["max_attempts = 2"])).concat();
    let albumd = Deployment::running(Database::Sqlite, &settings).await;
    albumd.send("acme/wa", (0..20).map(|n| text(&n.to_string()))).await;

    let reader = albumd.client("reader");
    assert!(reader.await_jobs(JobState::Completed, 20).await.iter().all(|job| job.consumer == "well"));
    for job in reader.await_jobs(JobState::Dead, 40).await {
        assert!(job.last_error.contains(if job.consumer == "moved" { "302" } else { "refused" }), "{job:?}");
    }
    assert_eq!(["/well", "/moved", "/elsewhere"].map(|path| endpoint.calls(path).len()), [20, 40, 0]);
    endpoint.await_calls("/silent", 16).await;
    assert!(!albumd.logs().contains("url-secret"));
}

#[tokio::test]
async fn a_turn_is_one_push_and_with_retry_is_sent_again_after_a_crash() {
    let endpoint = endpoint().await;
    let settings =
        pushed_to("interrupted", &endpoint.url, &["ordered = true", "turn_gap = '100ms'", "on_lease_expiry = 'retry'"]);
    let mut albumd = Deployment::running(Database::Sqlite, &settings).await;
    albumd
        .send("acme/wa", [photo("a", "album", None, Some(2)), text("question"), photo("b", "album", None, None)])
        .await;
    endpoint.await_calls("", 1).await;
    albumd.kill("albums");
    albumd.bring_turns_forward_by(12).await;
    albumd.start("albums").await;

    albumd.client("reader").await_jobs(JobState::Completed, 2).await;
    let [first, second] = &endpoint.calls("")[..] else { panic!("expected two pushes") };
    assert_eq!(first.header("webhook-id"), second.header("webhook-id"));
    assert_eq!(second.json()["restOfTurn"][0]["messages"][0]["text"], "text of question");
}

#[tokio::test]
async fn only_a_request_that_got_no_answer_goes_to_a_person() {
    let (endpoint, closed) = (endpoint().await, format!("http://127.0.0.1:{}", free_port()));
    let hangs_up = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mute = format!("http://{}", hangs_up.local_addr().unwrap());
    let keys = ["max_attempts = 3"];
    let consumers = [("deploying", &endpoint.url), ("closed", &closed), ("mute", &mute)];
    let albumd =
        Deployment::running(Database::Sqlite, &consumers.map(|(name, url)| pushed_to(name, url, &keys)).concat()).await;
    let admin = albumd.client("admin");
    albumd.send("acme/wa", [text("a")]).await;

    for attempts in 1..=2 {
        hangs_up.accept().await.unwrap().0.read_u8().await.unwrap();
        let review = admin.await_reviews(false, 1).await.remove(0);
        assert_eq!((review.cause(), &*review.consumer), (ReviewCause::SendUnconfirmed, "mute"));
        assert_eq!(admin.await_jobs(JobState::InReview, 1).await[0].attempts, attempts);
        admin
            .resolve(&review, [ReviewAction::Release, ReviewAction::Dismiss][attempts as usize - 1], "")
            .await
            .unwrap();
    }
    for (state, consumer) in [(JobState::Completed, "deploying"), (JobState::Dead, "closed")] {
        let job = admin.await_jobs(state, 1).await.remove(0);
        assert_eq!((&*job.consumer, job.attempts), (consumer, 3));
    }
}

#[tokio::test]
async fn a_push_that_times_out_here_or_at_a_proxy_is_not_repeated() {
    let endpoint = endpoint().await;
    let settings = ["silent", "behind-a-proxy"].map(|name| pushed_to(name, &endpoint.url, &["push_timeout = '2s'"]));
    let albumd = Deployment::running(Database::Sqlite, &settings.concat()).await;
    let reader = albumd.client("reader");
    albumd.send("acme/wa", [text("a")]).await;

    assert!(reader.await_reviews(false, 2).await.iter().all(|review| review.cause() == ReviewCause::SendUnconfirmed));
    let errors = Vec::from_iter(reader.await_jobs(JobState::InReview, 2).await.into_iter().map(|job| job.last_error));
    assert_eq!(errors, ["push_url answered 504 Gateway Timeout", "push_url gave no answer within push_timeout"]);
    assert_eq!(endpoint.calls("").len(), 2);
}
