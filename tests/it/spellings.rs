//! Payloads as they are really sent give the same message as the clean one.

use albumd_proto::v1 as pb;
use reqwest::StatusCode;
use serde_json::{Value, json};

use crate::support::{
    Database, Deployment, eventually,
    payloads::{With, line_image, photo, sign, telegram_photo},
    wire::Socket,
};

/// A source, and its payload for the message with a given number.
type Kind = (&'static str, fn(i64) -> Value);

const KINDS: [Kind; 3] = [
    ("acme/wa", |id| {
        let photo = photo(&id.to_string(), "5", Some(1), Some(2)).with("data.message.text", "caption");
        photo.with("data.message.sent_at", "2026-03-01T09:00:00Z")
    }),
    ("acme/bot", |id| telegram_photo(id, "5").with("message.caption", "caption")),
    ("acme/line", |id| line_image(&id.to_string(), "5", 1, 2)),
];

/// A stored message, without what tells it from its twin.
async fn essence(albumd: &Deployment, id: i64) -> pb::Message {
    let mut message = eventually("a message", async || {
        let messages = albumd.client("reader").messages(Default::default()).await;
        messages.into_iter().find(|message| message.provider_message_id == id.to_string())
    })
    .await;
    message.attachments.iter_mut().for_each(|file| file.id.clear());
    let [id, provider_message_id, provider_json] = Default::default();
    pb::Message { id, provider_message_id, provider_json, version: 0, arrival: 0, received_at: None, ..message }
}

/// Rewrites every value, from the inside out.
fn rewrite(value: Value, change: fn(Value) -> Value) -> Value {
    change(match value {
        Value::Array(items) => items.into_iter().map(|item| rewrite(item, change)).collect(),
        Value::Object(members) => members.into_iter().map(|(key, member)| (key, rewrite(member, change))).collect(),
        scalar => scalar,
    })
}

fn with_members(mut value: Value, keys: &[&str], member: Value) -> Value {
    if let Value::Object(members) = &mut value {
        keys.iter().for_each(|key| _ = members.entry(*key).or_insert(member.clone()));
    }
    value
}

#[tokio::test]
async fn every_spelling_of_a_body_gives_the_same_message() {
    const OPTIONAL: &[&str] = &[
        "text",
        "caption",
        "title",
        "sender_chat",
        "edit_date",
        "document",
        "metadata",
        "url",
        "business_connection_id",
    ];
    type Spelling = (&'static str, fn(Value) -> String);
    let spellings: [Spelling; 9] = [
        ("other line ends", |body| format!("{body:#}\n").replace('\n', "\r\n")),
        ("a byte-order mark", |body| format!("\u{feff}{body}")),
        ("numbers as strings", |body| {
            rewrite(body, |value| if value.is_number() { json!(value.to_string()) } else { value }).to_string()
        }),
        ("ids as numbers", |body| {
            rewrite(body, |value| value.as_str().and_then(|text| text.parse().ok()).unwrap_or(value)).to_string()
        }),
        ("whole numbers as floats", |body| {
            rewrite(body, |value| value.as_f64().map_or(value, Value::from)).to_string()
        }),
        ("null for absent", |body| rewrite(body, |value| with_members(value, OPTIONAL, Value::Null)).to_string()),
        ("unknown fields", |body| {
            rewrite(body, |value| with_members(value, &["added"], json!({ "a": [1] }))).to_string()
        }),
        ("another time zone", |body| body.to_string().replace("T09:00:00Z", "T16:00:00.000+07:00")),
        ("a space and a bare offset", |body| body.to_string().replace("T09:00:00Z", " 09:00:00+0000")),
    ];
    let albumd = Deployment::running(Database::Sqlite, "").await;
    for ((route, payload), clean) in KINDS.into_iter().zip([100, 200, 300]) {
        albumd.send(route, [payload(clean)]).await;
        let expected = essence(&albumd, clean).await;
        for ((name, spell), id) in spellings.iter().zip(clean + 1..) {
            assert_eq!(albumd.post(route, spell(payload(id))).await, StatusCode::OK);
            assert_eq!(essence(&albumd, id).await, expected, "{name} at {route}");
        }
    }
}

#[tokio::test]
async fn every_spelling_of_a_request_gives_the_same_message() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    for ((route, payload), clean) in KINDS.into_iter().zip([100, 200, 300]) {
        albumd.send(route, [payload(clean)]).await;
        let body = payload(clean + 1).to_string();
        let shout = |(name, value): (&reqwest::header::HeaderName, &reqwest::header::HeaderValue)| {
            format!("{}:  {} \r\n", name.as_str().to_uppercase(), value.to_str().unwrap())
        };
        let signature = String::from_iter(sign(route, body.as_bytes()).iter().map(shout));
        let request = format!(
            "POST /webhooks/{route}/?from=proxy HTTP/1.1\r\nHOST: a\r\nContent-Type: Application/JSON; charset=UTF-8\r\n\
             {signature}Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{body}\r\n0\r\n\r\n",
            body.len()
        );
        assert_eq!(Socket::sending(albumd.intake_port, request).await.status().await, Some(200));
        assert_eq!(essence(&albumd, clean + 1).await, essence(&albumd, clean).await, "{route}");
    }
}

#[tokio::test]
async fn any_caption_comes_back_and_a_cut_surrogate_pair_is_replaced() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        for ((route, payload), id) in KINDS.into_iter().take(2).zip(1..) {
            let body = payload(id).to_string().replace(r#":"caption""#, r#":"a\u0000\r\n'<b>\ud83d\ude00 cut \ud83d""#);
            assert_eq!(albumd.post(route, body).await, StatusCode::OK);
            assert_eq!(essence(&albumd, id).await.text, "a\0\r\n'<b>😀 cut \u{fffd}");
        }
    }
}
