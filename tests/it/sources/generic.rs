//! albumd's own format.

use serde_json::json;

use super::{closed_api, deploy};
use crate::support::{
    Database, eventually,
    files::{host, outcome},
    payloads::{With, sign},
    sources::generic_event,
    work::carried,
};

#[tokio::test]
async fn a_list_of_events_becomes_an_album_whose_edit_replaces_its_file() {
    for database in Database::each() {
        let (albumd, (host, _)) = (deploy(database, &closed_api().await).await, host().await);
        let bot = albumd.client("bot");
        let child = |kind, index: i64, file| {
            let album = json!({ "id": 1, "index": index, "total": 3 });
            generic_event(kind, &index.to_string(), json!({ "album": album, "attachments": [file] }))
        };
        let files = [
            json!({ "data": "Zmlyc3Q=" }),
            json!({ "url": format!("{}/ok/10", host.url) }),
            json!({ "data": "no Base64!" }),
        ];
        let events = (0..).zip(files).map(|(index, file)| child("message.received", index, file));
        albumd.send("acme/generic", [events.collect()]).await;

        let job = bot.claim().await;
        assert_eq!(carried(&job), ["0", "1", "2"]);
        let files = Vec::from_iter(job.messages.iter().map(|message| &message.attachments[0]));
        assert_eq!(Vec::from_iter(files.iter().copied().map(outcome)), ["READY", "READY", "FAILED bad_encoding"]);
        assert_eq!(bot.read(files[0]).await.unwrap(), b"first");

        albumd.send("acme/generic", [child("message.edited", 0, json!({ "data": "c2Vjb25k" }))]).await;
        let replacement = bot.file_when("0", |file| file.id != files[0].id).await;
        assert_eq!(bot.read(&replacement).await.unwrap(), b"second");
        eventually("the first file to go", async || (albumd.stored_files().len() == 2).then_some(())).await;
    }
}

#[tokio::test]
async fn a_stored_file_outlasts_a_repeat_with_another_url_and_an_edit_that_repeats_it() {
    let (albumd, (host, _)) = (deploy(Database::Sqlite, &closed_api().await).await, host().await);
    let reader = albumd.client("reader");
    let event =
        |kind, id, text, url: String| generic_event(kind, id, json!({ "text": text, "attachments": [{ "url": url }] }));
    let [good, gone] = ["ok/10", "status/404"].map(|path| format!("{}/{path}", host.url));
    albumd.send("acme/generic", ["a", "b"].map(|id| event("message.received", id, "first", good.clone()))).await;
    let files = [reader.ready_file("a").await, reader.ready_file("b").await];

    let repeat = event("message.received", "a", "second", gone).with("timestamp", "2026-03-01T10:00:00Z");
    let in_url = event("message.received", "c", "", "data:image/png;base64,cHJpdmF0ZQ==".into());
    albumd.send("acme/generic", [repeat, event("message.edited", "b", "second", good), in_url]).await;
    for (id, before) in ["a", "b"].into_iter().zip(files) {
        let now = reader.message_when(id, |message| message.text == "second").await.attachments.remove(0);
        assert_eq!((outcome(&now), now.id), ("READY".into(), before.id));
    }
    assert_eq!(reader.read(&reader.ready_file("c").await).await.unwrap(), b"private");
    assert!(!albumd.stores("cHJpdmF0ZQ").await);
}

#[tokio::test]
async fn an_inline_file_may_be_larger_than_any_other_body_and_is_covered_by_the_signature() {
    let albumd = deploy(Database::Sqlite, &closed_api().await).await;
    let event = generic_event("message.received", "video", json!({ "attachments": [{ "data": "FILE" }] })).to_string();
    let [body, altered] = ["AAAA", "AAAB"].map(|last| event.replace("FILE", &("A".repeat((5 << 20) - 4) + last)));
    let answer =
        albumd.webhook("acme/generic").headers(sign("acme/generic", body.as_bytes())).body(altered).send().await;
    assert_eq!(answer.unwrap().status(), 401);
    assert_eq!(albumd.post("acme/generic", body).await, 200);
    assert_eq!(albumd.client("reader").ready_file("video").await.size, (5 << 20) / 4 * 3);
}

#[tokio::test]
async fn a_file_that_comes_and_goes_in_one_commit_leaves_the_store() {
    let albumd = deploy(Database::Sqlite, &closed_api().await).await;
    let with_file = |kind, id, data| generic_event(kind, id, json!({ "attachments": [{ "data": data }] }));
    let events = json!([
        with_file("message.received", "deleted", "YQ=="),
        generic_event("message.deleted", "deleted", json!({})),
        with_file("message.received", "edited", "Yg=="),
        with_file("message.edited", "edited", "Yw=="),
    ]);
    albumd.send("acme/generic", [events]).await;
    eventually("two files to go", async || (albumd.stored_files().len() == 1).then_some(())).await;
    assert_eq!(std::fs::read(&albumd.stored_files()[0]).unwrap(), b"c");
}
