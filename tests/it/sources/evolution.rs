//! Evolution API: headers, two identities of one person, and files inside bodies.

use albumd_proto::v1::DecisionReason;
use axum::{Json, http::StatusCode, response::IntoResponse};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use super::{closed_api, deploy};
use crate::support::{
    Database, eventually,
    files::{content, outcome},
    one_heavy_test_at_a_time,
    payloads::{With, sign},
    provider_ids,
    sources::{API_KEY, evolution_event, evolution_message, evolution_photo},
    stub::Stub,
    work::carried,
};

const ROUTE: &str = "acme/evolution";

fn child(id: &str, album: &str) -> Value {
    let association = json!({ "associationType": "MEDIA_ALBUM", "parentMessageKey": { "id": album } });
    evolution_photo(id, b"photo").with("data.message.messageContextInfo.messageAssociation", association)
}

fn header(album: &str, total: i64) -> Value {
    evolution_message(album, json!({ "albumMessage": { "expectedImageCount": total } }))
}

fn by_lid(message: Value) -> Value {
    message.with("data.key.remoteJid", "9@lid")
}

#[tokio::test]
async fn a_header_completes_its_album_from_any_place_and_alone_shows_nothing() {
    for database in Database::each() {
        let mut albumd = deploy(database, &closed_api().await).await;
        albumd.configure("workspaces.acme = { quiet_period = '1h', missing_wait = '1h', max_wait = '1h' }");
        albumd.kill("albums");
        albumd.start("albums").await;
        let bot = albumd.client("bot");
        albumd.send(ROUTE, [header("alone", 2)]).await;
        for place in 0..3 {
            let (album, ids) = (format!("album-{place}"), [1, 2].map(|nth| format!("{place}-{nth}")));
            let mut deliveries = vec![child(&ids[0], &album), by_lid(child(&ids[1], &album))];
            deliveries.insert(place, header(&album, 2));
            albumd.send(ROUTE, deliveries).await;

            let job = bot.claim().await;
            assert_eq!(carried(&job), ids);
            assert_eq!(job.decision.unwrap().reason(), DecisionReason::ExpectedCount);
        }
        assert_eq!((bot.albums(Default::default()).await.len(), bot.messages(Default::default()).await.len()), (3, 6));
    }
}

#[tokio::test]
async fn a_message_stays_where_it_was_first_stored_and_edits_and_deletions_find_it() {
    for database in Database::each() {
        let albumd = deploy(database, &closed_api().await).await;
        let (reader, text) = (albumd.client("reader"), evolution_message("m", json!({ "conversation": "first" })));
        let key = json!({ "id": "m", "remoteJid": "100@s.whatsapp.net", "fromMe": true });
        let edit = evolution_event(
            "messages.edited",
            json!({ "key": key, "type": 14, "editedMessage": { "conversation": "second" } }),
        );
        albumd.send(ROUTE, [edit, by_lid(text.clone()), text.clone()]).await;
        let message = reader.message_when("m", |message| message.text == "second").await;
        assert_eq!(message.scope.unwrap().conversation_id, "9@lid");

        albumd
            .send("acme/evolution/messages-delete", [evolution_event("messages.delete", text["data"]["key"].clone())])
            .await;
        reader.message_when("m", |message| message.deleted).await;
        assert_eq!(provider_ids(&reader.messages(Default::default()).await), ["m"]);
    }
}

#[tokio::test]
async fn an_inline_file_goes_to_the_store_once_and_neither_it_nor_the_key_to_a_database() {
    for database in Database::each() {
        let albumd = deploy(database, &closed_api().await).await;
        let (reader, photo) = (albumd.client("reader"), evolution_photo("photo", &content(3000)));
        let cut_off = photo.to_string().replace("photo", "other").trim_end_matches('}').to_owned();
        albumd.send(ROUTE, [photo.clone(), photo.clone(), by_lid(photo.clone())]).await;
        assert_eq!(reader.read(&reader.ready_file("photo").await).await.unwrap(), content(3000));
        eventually("the copies to go", async || (albumd.stored_files().len() == 1).then_some(())).await;

        assert_eq!(albumd.post(ROUTE, cut_off).await, StatusCode::OK);
        for words in [&STANDARD.encode(content(30)), API_KEY] {
            assert!(!albumd.stores(words).await && !albumd.logs().contains(words), "{words}");
        }
        albumd.sh("held discard --all --workspace acme").await;
        albumd.send(ROUTE, [evolution_event("messages.delete", photo["data"]["key"].clone())]).await;
        eventually("every file to go", async || albumd.stored_files().is_empty().then_some(())).await;
    }
}

#[tokio::test]
async fn a_file_that_did_not_come_inline_is_asked_for_until_the_api_has_it() {
    let api = Stub::start(async |call| match (call.header("apikey"), call.earlier) {
        (API_KEY, 1..) => {
            (StatusCode::CREATED, Json(json!({ "base64": STANDARD.encode(content(100_000)) }))).into_response()
        }
        _ => StatusCode::BAD_REQUEST.into_response(),
    })
    .await;
    let albumd = deploy(Database::Sqlite, &api).await;
    albumd.send(ROUTE, [evolution_message("photo", json!({ "imageMessage": { "url": api.url } }))]).await;
    let reader = albumd.client("reader");
    assert_eq!(reader.read(&reader.settled_file("photo").await).await.unwrap(), content(100_000));
    let asked = Vec::from_iter(api.calls("").iter().map(|call| (call.path().to_owned(), call.json())));
    let expected = (
        "/evolution/chat/getBase64FromMediaMessage/shop".to_owned(),
        json!({ "message": { "key": { "id": "photo" } } }),
    );
    assert_eq!(asked, [expected.clone(), expected]);
}

#[tokio::test]
async fn a_templates_file_is_still_asked_for_after_five_refusals() {
    let api = Stub::start(async |call| match call.earlier {
        5.. => Json(json!({ "base64": STANDARD.encode("invoice") })).into_response(),
        _ => StatusCode::BAD_REQUEST.into_response(),
    })
    .await;
    let albumd = deploy(Database::Sqlite, &api).await;
    let template = json!({ "templateMessage": { "hydratedTemplate": { "documentMessage": {} } } });
    albumd.send(ROUTE, [evolution_message("m", template)]).await;
    albumd.await_download_tries(&api, "", 6).await;
    let reader = albumd.client("reader");
    assert_eq!(reader.read(&reader.settled_file("m").await).await.unwrap(), b"invoice");
}

#[tokio::test]
async fn check_notices_a_wrong_key_though_evolution_looks_for_an_instance_first() {
    let api = Stub::start(async |call| match call.path() {
        "/evolution/instance/fetchInstances" => StatusCode::UNAUTHORIZED.into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    })
    .await;
    let output = deploy(Database::Sqlite, &api).await.run(&["check"]).await;
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(printed.lines().any(|line| line.contains("evolution") && line.contains("api_url refuses")), "{printed}");
}

#[tokio::test]
async fn a_file_that_is_too_large_to_keep_inline_is_asked_for() {
    let _guard = one_heavy_test_at_a_time().await;
    let api = Stub::start(async |_| Json(json!({ "base64": STANDARD.encode("from the API") })).into_response()).await;
    let albumd = deploy(Database::Sqlite, &api).await;
    let (reader, padded) = (albumd.client("reader"), |id, mib: usize| {
        evolution_photo(id, b"file").to_string().replace("ZmlsZQ==", &"AAAA".repeat((mib << 20) / 3))
    });
    assert_eq!(albumd.post(ROUTE, padded("kept", 6)).await, StatusCode::OK);
    assert_eq!(reader.ready_file("kept").await.size, 6 << 20);
    assert_eq!(albumd.post(ROUTE, padded("asked for", 25)).await, StatusCode::OK);
    assert_eq!(reader.read(&reader.ready_file("asked for").await).await.unwrap(), b"from the API");

    let answer = albumd.webhook(ROUTE).headers(sign(ROUTE, b"")).body(vec![b' '; (32 << 20) + 1]).send().await;
    assert_eq!(answer.unwrap().status(), StatusCode::PAYLOAD_TOO_LARGE);
}

#[tokio::test]
async fn an_album_whose_header_was_revoked_first_is_in_its_first_childs_conversation() {
    let albumd = deploy(Database::Sqlite, &closed_api().await).await;
    let key = json!({ "id": "album", "remoteJid": "100@s.whatsapp.net" });
    let revoked = evolution_event("messages.edited", json!({ "key": key, "type": "REVOKE" }));
    albumd.send(ROUTE, [revoked, child("1", "album"), by_lid(child("2", "album"))]).await;
    let message = albumd.client("reader").message_when("2", |_| true).await;
    assert_eq!(message.scope.unwrap().conversation_id, "200@s.whatsapp.net");
}

#[tokio::test]
async fn an_unreadable_message_in_a_long_history_takes_no_later_messages_file() {
    let albumd = deploy(Database::Sqlite, &closed_api().await).await;
    let long = |id| evolution_message(id, json!({ "conversation": "x".repeat(300_000) }))["data"].take();
    let list = json!([{}, long("1"), long("2"), evolution_photo("photo", b"bytes")["data"]]);
    albumd.send(ROUTE, [evolution_event("messages.set", list)]).await;
    assert_eq!(outcome(&albumd.client("reader").settled_file("photo").await), "READY");
}
