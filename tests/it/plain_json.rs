//! The Connect protocol's JSON form. `clients` tries it with Connect's own client.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{
    Database, Deployment,
    payloads::{photo, text},
    shell::{finish, printed},
    token,
    work::consumer,
};

const JSON: (&str, &str) = ("content-type", "application/json");

async fn post(
    albumd: &Deployment,
    holder: &str,
    call: &str,
    headers: &[(&str, &str)],
    body: impl Into<Vec<u8>>,
) -> (u16, Value) {
    let request = albumd.http.post(format!("http://127.0.0.1:{}/{call}", albumd.albums_port));
    let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
    let response = request.bearer_auth(token("acme", holder)).body(body.into()).send().await.unwrap();
    assert_eq!(response.headers()["content-type"], "application/json");
    (response.status().as_u16(), response.json().await.unwrap())
}

#[tokio::test]
async fn curl_is_a_whole_worker() {
    if !std::env::split_paths(&std::env::var_os("PATH").unwrap()).any(|folder| folder.join("curl").exists()) {
        return assert!(std::env::var_os("CI").is_none(), "CI must have curl");
    }
    let albumd = Deployment::running(Database::Sqlite, &consumer("bot", &[])).await;
    let curl = async |call: &str, body: Value| {
        let mut curl = Command::new("curl");
        curl.args([
            "--silent",
            "--fail",
            "--noproxy",
            "*",
            "--json",
            &body.to_string(),
            "--oauth2-bearer",
            &token("acme", "bot"),
        ]);
        curl.arg(format!("127.0.0.1:{}/albumd.v1.{call}", albumd.albums_port));
        printed(finish(curl).await).parse::<Value>().unwrap()
    };
    albumd.send("acme/wa", [photo("a", "album", Some(0), Some(1))]).await;
    let job = curl("WorkService/ClaimJobs", json!({ "wait": "50s", "lease": "3600s" })).await["jobs"][0].take();
    assert_eq!(
        (&job["decision"]["kind"], &job["messages"][0]["albumTotal"]),
        (&json!("DECISION_KIND_INITIAL"), &json!("1"))
    );
    assert_eq!(curl("WorkService/BeginSend", json!({ "leaseId": job["leaseId"] })).await, json!({}));
    curl("WorkService/EndSend", json!({ "lease_id": job["leaseId"], "result": "SEND_RESULT_SENT", "note": "相簿" }))
        .await;
    assert_eq!(
        curl("QueueService/FindJobs", json!({ "state": "JOB_STATE_COMPLETED" })).await["jobs"][0]["sendNote"],
        "相簿"
    );
}

#[tokio::test]
async fn each_spelling_of_a_request_gets_the_same_answer() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    albumd.send("acme/wa", [text("a")]).await;
    albumd.client("reader").message_when("a", |_| true).await;
    let list = async |content_type, body: &[u8]| {
        post(&albumd, "reader", "albumd.v1.AlbumService/ListMessages", &[("content-type", content_type)], body).await
    };
    let plain = list("application/json", b"{}").await;
    assert_eq!((plain.0, &plain.1["messages"][0]["text"]), (200, &json!("text of a")));
    let utf16 = Vec::from_iter("\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes));
    for body in [&b""[..], b"\xef\xbb\xbf{}\r\n", &utf16, br#"{"page_size": "50", "scope": null}"#] {
        assert_eq!(list("Application/JSON; charset=utf-8", body).await, plain);
    }
    let health = post(&albumd, "nobody", "grpc.health.v1.Health/Check", &[JSON], "{}").await;
    assert_eq!(health, (200, json!({ "status": "SERVING" })));
    assert_eq!(post(&albumd, "nobody", "grpc.health.v1.Health/Check", &[JSON], " ".repeat(4097)).await.0, 400);
}

#[tokio::test]
async fn an_error_has_connects_status_and_code_and_names_its_cause() {
    let albumd = Deployment::running(Database::Sqlite, &consumer("bot", &[])).await;
    let (list, claim) = ("AlbumService/ListAlbums", "WorkService/ClaimJobs");
    let (large, deep) = (json!({ "pageToken": "x".repeat(4 << 20) }).to_string(), "{\"scope\":".repeat(10_000));
    let wordy = json!({ "x".repeat(1 << 20): 1 }).to_string();
    for (holder, call, headers, body, status, code, words) in [
        ("nobody", list, &[JSON][..], "not even JSON", 401, "unauthenticated", "token"),
        ("reader", claim, &[JSON], "{}", 403, "permission_denied", "consumer"),
        ("reader", "AlbumService/GetAlbum", &[JSON], r#"{"id": "x"}"#, 404, "not_found", "album"),
        ("reader", list, &[JSON], r#"{"pageSize": -1}"#, 400, "invalid_argument", "page_size"),
        ("reader", list, &[JSON], r#"{"pageSiez": 1}"#, 400, "invalid_argument", "pageSiez"),
        ("reader", list, &[JSON], "{} {}", 400, "invalid_argument", "trailing"),
        ("reader", list, &[JSON], &deep, 400, "invalid_argument", "ListAlbumsRequest"),
        ("reader", list, &[JSON], &wordy, 400, "invalid_argument", "xxx"),
        ("reader", list, &[JSON], &large, 400, "out_of_range", "4194304 bytes"),
        ("reader", list, &[], "{}", 415, "unimplemented", "application/json"),
        ("reader", list, &[JSON, ("content-encoding", "br")], "{}", 501, "unimplemented", "gzip and identity"),
        ("reader", "AlbumService/Watch", &[JSON], "{}", 415, "unimplemented", "stream"),
        ("reader", "AlbumService/Nonsense", &[JSON], "{}", 404, "unimplemented", "no such call"),
        ("bot", claim, &[JSON, ("connect-timeout-ms", "1")], r#"{"wait": "600s"}"#, 504, "deadline_exceeded", ""),
    ] {
        let (answered, error) = post(&albumd, holder, &format!("albumd.v1.{call}"), headers, body).await;
        assert_eq!((answered, &error["code"]), (status, &json!(code)), "{error}");
        assert!(error["message"].as_str().unwrap().contains(words), "{error}");
    }
}
