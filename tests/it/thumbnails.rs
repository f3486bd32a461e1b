//! Thumbnails, through their signed URLs.

use std::io::Cursor;

use base64::{Engine, engine::general_purpose::STANDARD};
use image::{GenericImageView, ImageFormat, RgbImage};
use serde_json::json;

use crate::support::{
    Database, Deployment,
    files::DOWNLOADS,
    sources::{self, generic_event},
};

/// A PNG that claims 100,000 × 100,000 pixels, and has the data of none.
fn enormous() -> Vec<u8> {
    let mut picture = Vec::new();
    png::Encoder::new(&mut picture, 100_000, 100_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[])
        .unwrap();
    picture
}

#[tokio::test]
async fn a_picture_has_a_thumbnail_until_it_is_deleted_and_an_enormous_one_is_kept_without() {
    let albumd =
        Deployment::running(Database::Sqlite, &(sources::setting("acme", "http://127.0.0.1:1") + DOWNLOADS)).await;
    let reader = albumd.client("reader");
    let mut picture = Cursor::new(Vec::new());
    RgbImage::new(1280, 100).write_to(&mut picture, ImageFormat::Png).unwrap();
    let files = [("picture", picture.into_inner()), ("enormous", enormous()), ("text", b"words".into())];
    let event = |(id, bytes): (_, Vec<u8>)| {
        generic_event(
            "message.received",
            id,
            json!({ "attachments": [{ "kind": "image", "data": STANDARD.encode(bytes) }] }),
        )
    };
    albumd.send("acme/generic", files.map(event)).await;
    let get = async |url: &str| albumd.fetch(url).send().await.unwrap();

    let url = reader.ready_file("picture").await.thumbnail_url;
    let answer = get(&url).await;
    assert_eq!(answer.headers()["content-type"], "image/jpeg");
    assert_eq!(image::load_from_memory(&answer.bytes().await.unwrap()).unwrap().dimensions(), (640, 50));
    assert_eq!(get(&url.replace("/thumbnail", "")).await.status(), 403);

    let kept = reader.ready_file("enormous").await;
    assert_eq!(
        (get(&kept.thumbnail_url).await.status().as_u16(), reader.read(&kept).await.unwrap()),
        (422, enormous())
    );
    assert_eq!(reader.ready_file("text").await.thumbnail_url, "");

    albumd.send("acme/generic", [generic_event("message.deleted", "picture", json!({}))]).await;
    reader.message_when("picture", |message| message.deleted).await;
    assert_eq!(get(&url).await.status(), 404);
}
