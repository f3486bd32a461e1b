//! What the TypeScript package does over `node:http`, behind a reverse proxy that serves albumd under a path.

use axum::{
    http::{
        Method, StatusCode,
        header::{CONTENT_TYPE, TRANSFER_ENCODING},
    },
    response::{IntoResponse, Response},
};
use serde_json::json;
use tokio::sync::watch;

use super::{reading::digest, rig::Rig};
use crate::support::{
    files::{DOWNLOADS, host, with_file},
    scripts::Language,
    stub::{Call, Stub},
    work::consumer,
};

#[derive(Clone, Copy)]
enum Answer {
    Albumds,
    Page(StatusCode),
    None,
}

async fn rig() -> Option<Rig> {
    let language = Language::each().find(|language| *language == Language::TypeScript)?;
    Some(Rig::new(language, &(consumer("bot", &[]) + DOWNLOADS)).await)
}

/// Starts a task behind a proxy, which answers each request as `choose` says.
async fn start(rig: &mut Rig, task: &str, choose: impl Fn(&Call) -> Answer + Send + Sync + 'static) -> Stub {
    let (http, port) = (rig.albumd.http.clone(), rig.albumd.albums_port);
    let proxy = Stub::start(move |call| {
        let (http, answer) = (http.clone(), choose(&call));
        async move {
            match answer {
                Answer::Albumds => forward(&http, port, call).await,
                Answer::Page(status) => (status, "a page of the proxy's own").into_response(),
                Answer::None => std::future::pending().await,
            }
        }
    })
    .await;
    rig.start("client", task, &[("ALBUMD_URL", &format!("{}/under/", proxy.url))]);
    proxy
}

async fn forward(http: &reqwest::Client, port: u16, call: Call) -> Response {
    let url = format!("http://127.0.0.1:{port}{}", call.uri.to_string().strip_prefix("/under").unwrap());
    let method = if call.headers.contains_key(CONTENT_TYPE) { Method::POST } else { Method::GET };
    let mut response = http.request(method, url).headers(call.headers).body(call.body).send().await.unwrap();
    // The body is passed on whole, and not in chunks.
    response.headers_mut().remove(TRANSFER_ENCODING);
    (response.status(), response.headers().clone(), response.bytes().await.unwrap()).into_response()
}

#[tokio::test]
async fn a_file_is_read_by_its_url_and_as_a_stream_only_if_that_fails() {
    let (Some(mut rig), (host, _)) = (rig().await, host().await) else { return };
    rig.albumd.send("acme/wa", [with_file("a", format!("{}/file/300000", host.url))]).await;
    rig.albumd.client("reader").ready_file("a").await;
    let answers = [Answer::Albumds, Answer::Page(StatusCode::FORBIDDEN), Answer::Page(StatusCode::OK)];
    let choose =
        move |call: &Call| if call.path().contains("/media/") { answers[call.earlier] } else { Answer::Albumds };
    let proxy = start(&mut rig, "read", choose).await;

    for (streams, order) in [(0, ""), (1, ""), (2, "stop")] {
        assert_eq!(rig.at("/client/read").await, digest(300_000));
        assert_eq!(proxy.calls("/ReadMedia").len(), streams);
        rig.order("/client/read", order).await;
    }
    assert!(rig.albumd.exit_of("client").await.success());
}

#[tokio::test]
async fn a_call_that_fails_has_its_code_and_leaves_nothing_running() {
    let Some(mut rig) = rig().await else { return };
    let (answer, chosen) = watch::channel(Answer::Albumds);
    let _proxy = start(&mut rig, "fail", move |_| *chosen.borrow()).await;
    assert_eq!(rig.at("/client/failed").await, json!(["InvalidArgument", "google.rpc.BadRequest"]));

    for (next, order, code) in [
        (Answer::Page(StatusCode::BAD_GATEWAY), "", "Unavailable"),
        (Answer::Page(StatusCode::UNAUTHORIZED), "", "Unauthenticated"),
        (Answer::Page(StatusCode::OK), "", "Unknown"),
        (Answer::None, "time out", "DeadlineExceeded"),
        (Answer::None, "cancel", "Canceled"),
    ] {
        answer.send_replace(next);
        rig.order("/client/failed", order).await;
        assert_eq!(rig.at("/client/failed").await, json!([code]));
    }
    rig.order("/client/failed", "stop").await;
    assert!(rig.albumd.exit_of("client").await.success());
}
