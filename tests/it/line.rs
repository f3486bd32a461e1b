//! LINE from its webhook to a job with the files.

use albumd_proto::v1::{DecisionReason, Origin};
use axum::{Json, http::StatusCode, response::IntoResponse};
use serde_json::json;

use crate::support::{
    Database, Deployment, eventually,
    files::{DOWNLOADS, content, host, outcome},
    payloads::{SECRET, With, line_image},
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
    assert_eq!(bot.find_jobs(Default::default()).await.len(), 1);
}

#[tokio::test]
async fn a_channel_id_fetches_one_token_for_many_files_and_another_when_that_is_refused() {
    const VOICE: &[u8] = b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom";
    let api = Stub::start(async |call| match (call.path(), call.header("authorization")) {
        ("/oauth2/v3/token", _) if call.json()["client_secret"] != SECRET => StatusCode::BAD_REQUEST.into_response(),
        ("/oauth2/v3/token", _) => {
            Json(json!({ "access_token": format!("stateless-{}", call.earlier), "expires_in": 900 })).into_response()
        }
        ("/v2/bot/message/revoked/content", "Bearer stateless-1") => StatusCode::UNAUTHORIZED.into_response(),
        (_, "Bearer stateless-1" | "Bearer stateless-3") => VOICE.into_response(),
        _ => StatusCode::FORBIDDEN.into_response(),
    })
    .await;
    let keys = format!(
        "workspaces.acme.sources.line.channel_id = 1234\nworkspaces.acme.sources.line.secrets = ['next', '{SECRET}']"
    );
    let mut albumd = Deployment::new(Database::Sqlite, &(settings(&api) + &keys));
    albumd.config["workspaces"]["acme"]["sources"]["line"].as_table_mut().unwrap().remove("access_token");
    albumd.start("albums").await;
    albumd.start("intake").await;

    let voice = |id| line_image(id, id, 1, 1).with("events.0.message.type", "audio");
    for (ids, token_calls) in [(&["a", "b", "c"][..], 2), (&["revoked"], 4)] {
        albumd.send("acme/line", ids.iter().map(|id| voice(id))).await;
        for id in ids {
            assert_eq!(albumd.client("bot").ready_file(id).await.mime_type, "audio/mp4");
        }
        assert_eq!(api.calls("/token").len(), token_calls);
    }
    let form = json!({ "grant_type": "client_credentials", "client_id": "1234", "client_secret": SECRET });
    assert_eq!(api.calls("/token")[1].json(), form);
    assert!(!albumd.logs().contains("stateless-"));
}
