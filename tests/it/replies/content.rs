//! Texts, files, quotes and typing.

use albumd_proto::v1::{self as pb, JobState, reply_file::Content};
use axum::response::IntoResponse;
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;
use tonic::Code;

use super::rows::{ANSWER, Turn, long_text, play, two_at_a_time, usual};
use crate::{
    stand_ins::{Kind, Kind::*, Shop, Variant},
    support::{
        Database,
        files::{DOWNLOADS, inline, picture},
        payloads::With,
        stub::Stub,
    },
};

#[tokio::test]
async fn texts_reach_every_sort_of_chat() {
    let _guard = two_at_a_time().await;
    for database in Database::each() {
        let shop = Shop::open(database, &Kind::ALL, "").await;
        play(&shop, Kind::with_variants(), the_first_reply_of_a_lease_is_sent_and_joins_the_conversation).await;
        play(&shop, usual(&Kind::ALL), a_long_text_is_split_between_characters).await;
        play(&shop, usual(&Kind::ALL), only_the_first_part_quotes_and_only_the_last_has_provider_json).await;
    }
}

async fn the_first_reply_of_a_lease_is_sent_and_joins_the_conversation(turn: Turn<'_>) {
    turn.reply(ANSWER).await;
    turn.reply("Until seven").await;
    let (message, question) = (turn.is_answered_once().await, &turn.job.messages[0]);
    assert_eq!((&message.scope, &message.thread_id), (&question.scope, &question.thread_id));
    assert!(message.origin() == pb::Origin::Outbound && message.receipt.is_some());
    assert_eq!(Vec::from_iter(turn.jobs().await.into_iter().map(|job| job.send_note)), [ANSWER]);
    assert!(turn.chat.seen()[0].fields["parse_mode"].is_null());
}

async fn a_long_text_is_split_between_characters(turn: Turn<'_>) {
    const CHARACTERS: [&str; 4] = ["👩‍👩‍👧‍👦", "e\u{323}\u{302}", "🇹🇭", "👍🏽"];
    let text = CHARACTERS.concat().repeat(300);
    turn.reply(&text).await;
    turn.ends(JobState::Completed).await;
    let parts = Vec::from_iter(turn.chat.texts().join("\n").lines().map(String::from));
    assert_eq!(parts.concat(), text);
    for part in &parts {
        assert_eq!(CHARACTERS.iter().fold(part.clone(), |rest, character| rest.replace(character, "")), "");
    }
    assert!(parts.len() <= text.len().div_ceil(900), "{} parts are more than Instagram needs", parts.len());
    assert_eq!(String::from_iter(turn.own_messages().await.into_iter().map(|message| message.text)), text);
}

async fn only_the_first_part_quotes_and_only_the_last_has_provider_json(turn: Turn<'_>) {
    let (quote_message_id, provider_json) = (turn.job.messages[0].id.clone(), json!({ "extra": "x" }).to_string());
    turn.reply_with(pb::Reply { text: long_text(), quote_message_id, provider_json, files: Vec::new() }).await;
    turn.ends(JobState::Completed).await;
    assert_eq!(turn.words_seen(), long_text());
    let seen = turn.chat.seen();
    for (nth, part) in seen.iter().enumerate() {
        // Twilio cannot quote, and Instagram documents it only through a linked Page.
        if !matches!(turn.chat.kind(), Twilio | Instagram) {
            assert_eq!(part.quote, (nth == 0).then_some(turn.question), "in {:?}", turn.chat);
        }
        assert_eq!(part.fields.to_string().contains(r#""extra":"x""#), nth + 1 == seen.len(), "in {:?}", turn.chat);
    }
}

#[tokio::test]
async fn files_reach_every_sort_of_chat() {
    let host = Stub::start(async |_| picture("linked").into_response()).await;
    let _guard = two_at_a_time().await;
    for database in Database::each() {
        let shop = Shop::open(database, &Kind::ALL, DOWNLOADS).await;
        let (chat, stored) = (shop.chat(Generic), json!([{ "data": STANDARD.encode(picture("stored")) }]));
        chat.says_with("Like this", |webhook| webhook.with("data.attachments", stored)).await;
        let stored = Content::AttachmentId(shop.turn(&chat).await.messages[0].attachments[0].id.clone());
        let [linked, stored] = [Content::Url(format!("{}/picture", host.url)), stored]
            .map(|content| pb::ReplyFile { content: Some(content), ..Default::default() });
        let files = [inline(picture("inline")), linked, stored];
        play(&shop, Kind::with_variants(), async |turn| pictures_come_first_and_as_one_album(turn, &files).await).await;
        play(&shop, usual(&Kind::ALL), a_document_is_sent_alone).await;
    }
}

async fn pictures_come_first_and_as_one_album(turn: Turn<'_>, files: &[pb::ReplyFile]) {
    turn.reply_with(pb::Reply { text: ANSWER.into(), files: files.into(), ..Default::default() }).await;
    turn.ends(JobState::Completed).await;
    assert!(turn.files_seen() == ["inline", "linked", "stored"].map(picture), "{:?}", turn.chat.seen());
    let seen = turn.chat.seen();
    assert_eq!((turn.chat.texts().len(), &*seen.last().unwrap().text), (1, ANSWER), "in {:?}", turn.chat);
    let has_albums = matches!(turn.sort(), (Telegram | Line | Messenger | Instagram | Generic, _) | (_, Variant::Sms));
    assert_eq!(seen[0].files.len(), if has_albums { 3 } else { 1 }, "in {:?}", turn.chat);

    let kept = Vec::from_iter(turn.own_messages().await.into_iter().flat_map(|message| message.attachments));
    assert_eq!(kept.len(), 3, "in {:?}", turn.chat);
    assert_eq!(turn.shop.bot.read(&kept[0]).await.unwrap(), picture("inline"));
}

async fn a_document_is_sent_alone(turn: Turn<'_>) {
    let pdf = b"%PDF-1.7 the menu".to_vec();
    let files = vec![pb::ReplyFile { file_name: "menu \"1\".pdf".into(), ..inline(pdf.clone()) }];
    let answer = turn.try_reply(pb::Reply { files, ..Default::default() }).await;
    if turn.chat.kind() == Line {
        return assert_eq!(answer.unwrap_err().code(), Code::InvalidArgument);
    }
    answer.unwrap();
    turn.ends(JobState::Completed).await;
    assert_eq!((turn.files_seen(), turn.chat.seen().len()), (vec![pdf], 1));
    assert_eq!(turn.chat.seen()[0].files[0].mime_type, "application/pdf", "in {:?}", turn.chat);
}

#[tokio::test]
async fn typing_shows_where_the_provider_has_it_and_stops_with_the_lease() {
    let shop = Shop::open(Database::Sqlite, &Kind::ALL, "").await;
    let show_typing = async |turn: &Turn<'_>| {
        shop.bot.work().show_typing(pb::ShowTypingRequest { lease_id: turn.job.lease_id.clone() }).await.unwrap();
    };
    // This one never stops, so its renewals show when the others' would have come.
    let clock = Turn::ask(&shop, &shop.chat(Telegram)).await;
    show_typing(&clock).await;
    play(&shop, Kind::with_variants(), async |turn| {
        let has_typing =
            !matches!(turn.sort(), (UnifyPort, _) | (_, Variant::ChannelDirect | Variant::Group | Variant::Sms));
        show_typing(&turn).await;
        turn.chat.until("typing", |chat| !has_typing || chat.typing.contains(&true)).await;
        shop.bot.complete(&turn.job).await.unwrap();
        if matches!(turn.chat.kind(), Waha | Messenger) {
            turn.chat.until("the end of typing", |chat| chat.typing.last() == Some(&false)).await;
        }
        let renewals = clock.chat.state().typing.len();
        clock.chat.until("two renewals", |chat| chat.typing.len() >= renewals + 2).await;
        let starts = turn.chat.state().typing.iter().filter(|is_on| **is_on).count();
        assert_eq!(starts, usize::from(has_typing), "in {:?}", turn.chat);
    })
    .await;
}
