//! LINE from its webhook to a job with the files.

use albumd_proto::v1::{DecisionReason, Origin};
use axum::{http::StatusCode, response::IntoResponse};
use serde_json::json;

use crate::support::{
    Database, Deployment, eventually,
    files::{DOWNLOADS, content, host, outcome},
    payloads::{With, line_image},
    stub::Stub,
    work::{carried, consumer},
};

/// The content API. A message's id says how its download goes.
async fn content_api() -> Stub {
    Stub::start(async |call| match (call.path(), call.header("authorization"), call.earlier) {
        ("/v2/bot/message/preparing/content", _, 0) => StatusCode::ACCEPTED.into_response(),
        ("/v2/bot/message/gone/content", ..) => StatusCode::NOT_FOUND.into_response(),
        (_, "Bearer line-token", _) => b"\x89PNG\r\n\x1a\n".into_response(),
        _ => StatusCode::UNAUTHORIZED.into_response(),
    })
    .await
}

fn settings(api: &Stub) -> String {
    format!("{DOWNLOADS}{} workspaces.acme.sources.line.api_url = '{}'\n", consumer("bot", &[]), api.url)
}

#[tokio::test]
async fn an_image_set_becomes_one_job_and_an_unsend_erases_its_child() {
    for database in Database::each() {
        let (api, (host, _)) = (content_api().await, host().await);
        let albumd = Deployment::running(database, &settings(&api)).await;
        let bot = albumd.client("bot");
        let event = |id, index| line_image(id, "set", index, 3)["events"][0].take();
        let request = |events| json!({ "destination": "U-bot", "events": events });
        let external = json!({ "type": "external", "originalContentUrl": format!("{}/file/10", host.url) });
        let requests = [
            json!([]),
            json!([event("outside", 3).with("message.contentProvider", external), { "type": "message" }, event("first", 1)]),
            json!([event("first", 1).with("deliveryContext.isRedelivery", true), event("preparing", 2)]),
        ];
        albumd.send("acme/line", requests.map(request)).await;

        let job = bot.claim().await;
        assert_eq!(carried(&job), ["first", "preparing", "outside"]);
        assert_eq!(job.decision.as_ref().unwrap().reason(), DecisionReason::ExpectedCount);
        assert_eq!(job.messages[1].attachments[0].mime_type, "image/png");
        assert_eq!(bot.read(&job.messages[2].attachments[0]).await.unwrap(), content(10));
        assert_eq!((api.calls("/first/content").len(), host.calls("")[0].header("authorization")), (1, ""));
        let held = albumd.run(&["held", "list", "--workspace", "acme"]).await.stdout;
        assert!(String::from_utf8(held).unwrap().contains("message.id is missing"));

        let unsend = event("", 0).with("type", "unsend").with("unsend.messageId", "first");
        albumd.send("acme/line", [request(json!([unsend]))]).await;
        assert_eq!(bot.message_when("first", |message| message.deleted).await.album_index, Some(1));
        eventually("its file to go", async || (albumd.stored_files().len() == 2).then_some(())).await;
    }
}

#[tokio::test]
async fn standby_makes_no_job_and_failures_of_the_content_api_have_reasons() {
    let api = content_api().await;
    let revoked = "workspaces.acme.sources.line.access_token = 'revoked'";
    let albumd = Deployment::running(Database::Sqlite, &(settings(&api) + revoked)).await;
    let bot = albumd.client("bot");
    let standby = line_image("standby", "one", 1, 1).with("events.0.mode", "standby");
    albumd.send("acme/line", [standby, line_image("gone", "two", 1, 1)]).await;

    assert_eq!(outcome(&bot.claim().await.messages[0].attachments[0]), "FAILED expired");
    assert_eq!(outcome(&bot.settled_file("standby").await), "FAILED unauthorized");
    assert_eq!(bot.message_when("standby", |_| true).await.origin(), Origin::History);
    assert_eq!(bot.list_jobs(Default::default()).await.len(), 1);
}
