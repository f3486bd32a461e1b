//! What a customer said, where that takes more than reading one payload. Intake's conformance suite has the rest.

use albumd_proto::v1::{self as pb, JobState};
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::deploy;
use crate::support::{
    Database, Deployment,
    bot_api::{BotApi, button_press, telegram_text},
    payloads::{With, photo, text},
    sources::generic_event,
    stub::Stub,
    work::{carried, consumer},
};

fn press() -> Value {
    let keyboard = json!([[{ "text": "Tuesday", "callback_data": "slot-17" }]]);
    button_press(2, "slot-17").with("callback_query.message.reply_markup.inline_keyboard", keyboard)
}

#[tokio::test]
async fn a_button_press_makes_one_job_and_is_answered_by_webhook_and_by_polling() {
    for polls in [false, true] {
        let api = BotApi::start().await;
        let mode = if polls { "workspaces.acme.sources.bot.mode = 'poll'" } else { "" };
        let albumd =
            Deployment::running(Database::Sqlite, &[&*api.setting(), &consumer("bot", &[]), mode].concat()).await;
        match polls {
            true => api.queue([press()]),
            false => albumd.send("acme/bot", [press(), press()]).await,
        }
        let bot = albumd.client("bot");
        let message = bot.claim().await.messages.remove(0);
        assert_eq!(message.choice, Some(pb::Choice { id: "slot-17".into(), title: "Tuesday".into() }));
        assert_eq!((&*message.text, &*message.reply_to_provider_message_id, &*message.source), ("Tuesday", "1", "bot"));
        let answers = api.stub.await_calls("answerCallbackQuery", 1).await;
        assert_eq!(Vec::from_iter(answers.iter().map(|call| call.json())), [json!({ "callback_query_id": "press" })]);
        assert_eq!(bot.claim_ready().await, []);
    }
}

#[tokio::test]
async fn the_automatic_copy_of_a_channel_post_makes_a_job_only_if_the_post_did_not_come() {
    let copy = |id: i64, of: i64| {
        telegram_text(id, -200, "news")
            .with("message.is_automatic_forward", true)
            .with("message.forward_origin", json!({ "type": "channel", "chat": { "id": -100 }, "message_id": of }))
    };
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &[])).await;
        let post = json!({ "update_id": 1, "channel_post": telegram_text(1, -100, "news")["message"] });
        albumd.send("acme/bot", [post, copy(11, 1), copy(12, 2)]).await;
        let bot = albumd.client("bot");
        bot.message_when("12", |_| true).await;
        let jobs = bot.claim_ready().await;
        assert_eq!(Vec::from_iter(jobs.iter().flat_map(carried)), ["1", "12"]);
        assert_eq!(bot.message_when("11", |_| true).await.text, "news");
    }
}

#[tokio::test]
async fn an_albums_empty_announcement_is_not_answered_and_holds_up_nothing_wherever_it_comes() {
    let announcement = text("album").with("data.message", json!({ "id": "album", "type": "unknown" }));
    let settings = consumer("bot", &["ordered = true"]) + "workspaces.acme.missing_wait = '1h'";
    for comes_first in [true, false] {
        for database in Database::each() {
            let albumd = Deployment::running(database, &settings).await;
            let bot = albumd.client("bot");
            if comes_first {
                albumd.send("acme/wa", [announcement.clone()]).await;
                bot.await_jobs(JobState::Waiting, 1).await;
            }
            let children = [1, 2].map(|index| photo(&index.to_string(), "album", Some(index), Some(2)));
            albumd.send("acme/wa", children.into_iter().chain([announcement.clone(), text("after")])).await;
            for expected in [&["1", "2"][..], &["after"]] {
                let job = bot.claim().await;
                assert_eq!(carried(&job), expected);
                bot.complete(&job).await.unwrap();
            }
        }
    }
}

#[tokio::test]
async fn a_contact_card_that_comes_as_a_file_is_typed_by_the_time_of_its_job() {
    let card = format!("BEGIN:VCARD\r\nFN:Ana\r\nNOTE:{}\r\nTEL:+15550001\r\nEND:VCARD\r\n", "x".repeat(5000));
    let api = Stub::start(move |_| std::future::ready(card.clone().into_response())).await;
    let albumd = deploy(Database::Sqlite, &api).await;
    let form = format!("MessageSid=MM1&To=1&From=2&MediaContentType0=text/vcard&MediaUrl0={}/Media/ME1", api.url);
    assert_eq!(albumd.post("acme/twilio", form).await, 200);
    let contacts = albumd.client("bot").claim().await.messages.remove(0).contacts;
    assert_eq!(contacts, [pb::Contact { name: "Ana".into(), phone_numbers: vec!["+15550001".into()] }]);
}

#[tokio::test]
async fn the_command_line_shows_choices_places_and_contacts() {
    let albumd = deploy(Database::Sqlite, &super::closed_api().await).await;
    let cases = [
        ("choice", json!({ "id": "slot-17", "title": "Tuesday" }), "slot-17"),
        ("location", json!({ "latitude": 10.5, "longitude": -30.25, "name": "Gate" }), "Gate; 10.5, -30.25"),
        ("contacts", json!([{ "name": "Ana", "phone_numbers": ["+15550001"] }]), "Ana +15550001"),
    ];
    for (name, member, shown) in cases {
        albumd.send("acme/generic", [generic_event("message.received", name, json!({ name: member }))]).await;
        let id = albumd.client("reader").message_when(name, |_| true).await.id;
        for command in ["list messages".into(), format!("show {id}")] {
            let output = albumd.sh(&format!("{command} -w acme")).await;
            assert!(output.contains(shown), "{output}");
        }
    }
}
