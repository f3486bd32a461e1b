//! WAHA.

use axum::{Json, http::StatusCode, response::IntoResponse};
use serde_json::{Value, json};

use super::{closed_api, deploy};
use crate::support::{
    Database,
    files::{content, host, outcome},
    payloads::With,
    sources::API_KEY,
    stub::Stub,
};

fn photo(id: &str, url: &str) -> Value {
    let payload = json!({ "id": format!("false_200@c.us_{id}"), "hasMedia": true, "media": { "url": url } });
    json!({ "event": "message", "session": "shop", "payload": payload })
}

#[tokio::test]
async fn its_own_files_come_from_the_api_url_and_others_get_no_key() {
    let api = Stub::start(async |call| match (call.header("x-api-key"), call.path()) {
        (API_KEY, "/waha/api/files/kept" | "/waha/api/files/again" | "/waha/api/s3/bucket/proxied") => {
            content(100).into_response()
        }
        (API_KEY, "/waha/api/shop/chats/200@c.us/messages/false_200@c.us_removed") => {
            Json(json!({ "media": { "url": "http://waha.invalid/api/files/again" } })).into_response()
        }
        _ => StatusCode::NOT_FOUND.into_response(),
    })
    .await;
    let (albumd, (bucket, _)) = (deploy(Database::Sqlite, &api).await, host().await);
    let own = ["kept", "removed", "lost"].map(|id| photo(id, &format!("http://waha.invalid/api/files/{id}")));
    albumd.send("acme/waha", [photo("proxied", "http://waha.invalid/api/s3/bucket/proxied")]).await;
    albumd.send("acme/waha", own.into_iter().chain([photo("presigned", &format!("{}/ok/100", bucket.url))])).await;

    for (id, expected) in [("kept", "READY"), ("removed", "READY"), ("lost", "FAILED expired"), ("presigned", "READY")]
    {
        assert_eq!(outcome(&albumd.client("reader").settled_file(id).await), expected, "{id}");
    }
    assert_eq!(outcome(&albumd.client("reader").settled_file("proxied").await), "READY");
    assert_eq!(bucket.calls("")[0].header("x-api-key"), "");
}

#[tokio::test]
async fn erasing_a_group_member_finds_a_message_that_came_again_by_lid_and_an_edit_that_waits() {
    let albumd = deploy(Database::Sqlite, &closed_api().await).await;
    let event = |name, member: &str, payload: Value| {
        let payload = payload.with("id", format!("false_1@g.us_m_{member}")).with("participant", member);
        json!({ "event": name, "session": "shop", "payload": payload })
    };
    let [by_phone, by_lid] =
        ["200@c.us", "9@lid"].map(|member| event("message", member, json!({ "body": "private words" })));
    let edit = event("message.edited", "9@lid", json!({ "editedMessageId": "older", "body": "private edit" }));
    albumd.send("acme/waha", [by_phone, by_lid, edit, photo("last", "")]).await;
    let reader = albumd.client("reader");
    reader.message_when("last", |_| true).await;
    assert_eq!(reader.message_when("m", |_| true).await.sender_id, "200@c.us");

    albumd.sh("erase sender 9@lid --workspace acme").await;
    albumd.await_gone("private").await;
}
