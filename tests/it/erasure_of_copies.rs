//! An erasure reaches what is not a message of the subject's: quotes, reactions, other events and held bodies.

use axum::{http::StatusCode, response::IntoResponse};
use serde_json::{Value, json};

use crate::support::{
    Database, Deployment,
    bot_api::telegram_text,
    eventually,
    payloads::{With, event, line_image, text},
    provider_ids,
    sources::{self, evolution_message, generic_event, meta_message},
    stub::{Gate, Stub},
};

const GROUP: i64 = -100;
const THEIR_ID: i64 = 987_654_321;

fn them() -> Value {
    json!({ "id": THEIR_ID, "is_bot": false, "first_name": "private name" })
}

fn theirs(id: i64) -> Value {
    telegram_text(id, GROUP, "private words").with("message.from", them())
}

fn reply(id: i64, to: &Value) -> Value {
    let quoting = telegram_text(id, GROUP, "a reply").with("message.reply_to_message", &to["message"]);
    quoting.with("message.quote", json!({ "text": "private words", "position": 0 }))
}

fn edited(mut update: Value, text: &str) -> Value {
    json!({ "update_id": 5000, "edited_message": update["message"].take().with("text", text).with("edit_date", 1_772_355_700) })
}

#[tokio::test]
async fn replies_quotes_and_pins_stay_and_lose_the_erased_message_for_good() {
    for (database, by_sender) in
        [false, true].into_iter().flat_map(|by_sender| Database::each().map(move |database| (database, by_sender)))
    {
        let albumd = Deployment::running(database, "").await;
        let (reader, original) = (albumd.client("reader"), theirs(1));
        let pin = telegram_text(3, GROUP, "").with("message.pinned_message", &original["message"]);
        let origin =
            json!({ "origin": { "type": "user", "sender_user": them() }, "chat": { "id": GROUP }, "message_id": 1 });
        let elsewhere = telegram_text(4, 7, "from another chat").with("message.external_reply", origin);
        let elsewhere = elsewhere.with("message.quote", json!({ "text": "private words" }));
        albumd.send("acme/bot", [original.clone(), reply(2, &original), pin, elsewhere]).await;
        reader.message_when("4", |_| true).await;

        let id = reader.message_when("1", |_| true).await.id;
        let subject = if by_sender { format!("sender {THEIR_ID}") } else { format!("message {id}") };
        for flags in [" --dry-run", ""] {
            let erased = albumd.sh_json(&format!("erase {subject}{flags}")).await.remove(0);
            assert_eq!(
                (&erased["messages"], &erased["redacted"]),
                (&json!(1), &json!({ "messages": 3, "rawPayloads": 3 }))
            );
        }
        albumd.await_gone("private words").await;
        albumd.await_gone("private name").await;
        assert_eq!(reader.message_when("2", |_| true).await.text, "a reply");

        albumd
            .send("acme/bot", [reply(2, &original), edited(reply(2, &original), "edited"), reply(5, &original)])
            .await;
        reader.message_when("2", |message| message.text == "edited").await;
        reader.message_when("5", |_| true).await;
        assert!(!albumd.stores("private words").await && !albumd.stores("private name").await);
    }
}

#[tokio::test]
async fn a_message_that_was_only_ever_quoted_is_not_forwarded_or_brought_back() {
    let mended = Gate::default();
    let is_mended = mended.clone();
    let bot = Stub::start(move |_| {
        let status = if is_mended.is_open() { StatusCode::OK } else { StatusCode::BAD_GATEWAY };
        async move { status.into_response() }
    })
    .await;
    let forwarding = format!("workspaces.acme.sources.bot.forward_url = '{}'", bot.url);
    let albumd = Deployment::running(Database::Sqlite, &forwarding).await;
    albumd.send("acme/bot", [reply(2, &theirs(1))]).await;
    assert!(
        albumd.sh(&format!("erase sender {THEIR_ID} -w acme")).await.contains("from 1 other message and 1 raw payload")
    );

    mended.open();
    albumd.send("acme/bot", [edited(reply(2, &theirs(1)), "edited")]).await;
    let is_through =
        async || Some(bot.calls("")).filter(|calls| calls.iter().any(|call| call.text().contains("edited")));
    let calls = eventually("the edit", is_through).await;
    let forwarded = calls[calls.len() - 1].text();
    assert!(!forwarded.contains("private words") && !forwarded.contains("private name"), "{forwarded}");
    albumd.await_gone("private words").await;
}

#[tokio::test]
async fn a_quote_that_names_no_message_is_forwarded_and_not_kept() {
    for database in Database::each() {
        let bot = Stub::start(async |_| StatusCode::OK.into_response()).await;
        let forwarding = format!("workspaces.other.sources.bot.forward_url = '{}'", bot.url);
        let albumd = Deployment::running(database, &forwarding).await;
        let copy =
            json!({ "origin": { "type": "user", "sender_user": them() }, "poll": { "question": "private words" } });
        let quoting = telegram_text(1, GROUP, "a reply").with("message.external_reply", copy);
        let quoting = quoting.with("message.quote", json!({ "text": "private words" }));
        let second = telegram_text(2, GROUP, "agreed").with("message.reply_to_message", &quoting["message"]);
        albumd.send("acme/bot", [quoting.clone(), quoting.clone(), second]).await;
        assert!(!albumd.stores("private words").await);
        let message = albumd.client("reader").message_when("1", |_| true).await;
        assert!(message.text == "a reply" && message.provider_json.contains("sender_user"));

        albumd.send("other/bot", [quoting.clone()]).await;
        assert_eq!(bot.await_calls("", 1).await[0].json(), quoting);
        albumd.await_gone("private words").await;
    }
}

#[tokio::test]
async fn a_senders_other_events_and_broken_bodies_go_and_what_cannot_be_judged_is_named() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let from_them =
            |kind: &str, member: &str| json!({ "update_id": 1, kind: { "chat": { "id": GROUP }, member: them() } });
        let events = [("message_reaction", "user"), ("poll_answer", "user"), ("inline_query", "from")];
        albumd.send("acme/bot", events.map(|(kind, member)| from_them(kind, member))).await;
        let whole = theirs(1).to_string();
        let not_utf8 = [&whole.as_bytes()[..whole.len() - 1], b",\"x\":\"\xff\"}"].concat();
        for body in [whole.as_bytes()[..whole.len() - 2].into(), not_utf8, b"nobody's".into()] {
            assert_eq!(albumd.post("acme/bot", body).await, 200);
        }
        let anothers = telegram_text(2, GROUP, "kept words").with("message.message_id", Value::Null);
        albumd.send("acme/bot", [anothers, theirs(3).with("message.chat", Value::Null)]).await;

        let person = json!({ "id": THEIR_ID.to_string(), "name": "private name" });
        let vote = json!({ "actor": person, "event": { "change_type": "poll_vote" }, "message": { "id": "poll" } });
        let contact = event("contact.updated", "contact", json!({ "contact": person }));
        albumd.send("acme/wa", [event("message.updated", "vote", vote), contact, text("kept")]).await;

        let erased = albumd.sh_json(&format!("erase sender {THEIR_ID}")).await.remove(0);
        let held = albumd.sh_json("held").await;
        assert_eq!((&erased["rawPayloads"], &erased["unjudged"]), (&json!(8), &json!([held[0]["id"]])));
        assert_eq!(held.len(), 2);
        for words in ["private words", "private name", &THEIR_ID.to_string()] {
            albumd.await_gone(words).await;
        }
        assert!(albumd.stores("kept words").await && albumd.stores("text of kept").await);
    }
}

#[tokio::test]
async fn a_quote_goes_from_the_copies_of_the_reply_that_made_it() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let (reader, quoting) = (albumd.client("reader"), reply(2, &theirs(1)));
    // A copy has no `reply_to_message` of its own.
    let copy = telegram_text(2, GROUP, "a reply").with("message.quote", &quoting["message"]["quote"]);
    let reply_to_the_reply = |id| telegram_text(id, GROUP, "agreed").with("message.reply_to_message", &copy["message"]);
    albumd.send("acme/bot", [theirs(1), quoting.clone(), reply_to_the_reply(3)]).await;
    albumd.sh(&format!("erase message {} -w acme", reader.message_when("1", |_| true).await.id)).await;
    albumd.await_gone("private words").await;

    albumd.send("acme/bot", [reply_to_the_reply(4)]).await;
    assert!(reader.message_when("4", |_| true).await.provider_json.contains("a reply"));
    assert!(!albumd.stores("private words").await);
}

#[tokio::test]
async fn a_sender_is_found_where_a_delivery_does_not_name_them() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let with_them = |body: Value| body.with("data.conversation", json!({ "id": "them", "title": "private name" }));
    let unsigned =
        with_them(text("unsigned")).with("data.sender", Value::Null).with("data.message.text", "private words");
    let answer = with_them(text("answer")).with("data.sender.id", "shop").with("data.message.direction", "outbound");
    albumd.send("acme/wa", [unsigned, answer]).await;

    let in_group = |kind: &str, source: Value| {
        let message = json!({ "type": "text", "id": "edited", "text": format!("private words of a {kind}") });
        line_image("edited", "", 1, 1)
            .with("events.0.type", kind)
            .with("events.0.source", source)
            .with("events.0.message", message)
    };
    let group = json!({ "type": "group", "groupId": "group" });
    albumd
        .send(
            "acme/line",
            [in_group("message", group.clone().with("userId", "them")), in_group("messageEdited", group)],
        )
        .await;
    let reader = albumd.client("reader");
    assert_eq!(reader.message_when("edited", |message| message.edited_at.is_some()).await.sender_id, "them");

    albumd.sh("erase sender them -w acme").await;
    albumd.await_gone("private words").await;
    albumd.await_gone("private name").await;
    assert_eq!(provider_ids(&reader.messages(Default::default()).await), ["answer"]);
}

/// For each source: their id, their message to a group, and another member's reply that names them.
fn replies_in_groups() -> [(&'static str, &'static str, Value, Value); 6] {
    let (jid, lid) = ("15550001@s.whatsapp.net", "15550001999@lid");
    let evolution = |id, member, text| {
        let message = evolution_message(id, json!({ "conversation": text }));
        message.with("data.key.remoteJid", "1@g.us").with("data.key.participant", member)
    };
    let context = json!({ "stanzaId": "theirs", "participant": lid, "mentionedJid": [jid], "quotedMessage": { "conversation": "private words" } });
    let waha = |id: &str, member: &str, payload: Value| {
        let payload = payload.with("id", format!("false_1@g.us_{id}_{member}")).with("participant", member);
        json!({ "event": "message", "session": "shop", "payload": payload })
    };
    let reply_to = json!({ "id": "false_1@g.us_theirs_15550001@c.us", "participant": "15550001@c.us" });
    let in_waha = json!({ "body": "kept @15550001", "replyTo": reply_to, "_data": { "mentionedJidList": [jid] } });
    let meta = |id, from, text| {
        let message = json!({ "id": id, "from": from, "group_id": "1", "type": "text", "text": { "body": text } });
        meta_message(id, "text", json!({})).with("entry.0.changes.0.value.messages.0", message)
    };
    let line = |id, user, text| {
        let event = line_image(id, "", 1, 1)
            .with("events.0.source", json!({ "type": "group", "groupId": "1", "userId": user }));
        event.with("events.0.message", json!({ "id": id, "type": "text", "text": text }))
    };
    let generic =
        |id, sender, text| generic_event("message.received", id, json!({ "sender": { "id": sender }, "text": text }));
    let unifyport = |id, sender, words| text(id).with("data.sender.id", sender).with("data.message.text", words);
    [
        (
            "evolution",
            jid,
            evolution("theirs", lid, "private words").with("data.key.participantAlt", jid),
            evolution("reply", "2@lid", "kept @15550001999").with("data.contextInfo", context),
        ),
        (
            "waha",
            "15550001@c.us",
            waha("theirs", "15550001@c.us", json!({ "body": "private words" })),
            waha("reply", "2@lid", in_waha),
        ),
        (
            "meta",
            "15550001",
            meta("theirs", "15550001", "private words"),
            meta("reply", "2", "kept")
                .with("entry.0.changes.0.value.messages.0.context", json!({ "id": "theirs", "from": "15550001" })),
        ),
        (
            "line",
            "U15550001",
            line("theirs", "U15550001", "private words"),
            line("reply", "U2", "kept").with("events.0.message.mention.mentionees", [json!({ "userId": "U15550001" })]),
        ),
        (
            "generic",
            "G15550001",
            generic("theirs", "G15550001", "private words"),
            generic("reply", "2", "kept").with("data.mentions", ["G15550001"]),
        ),
        (
            "wa",
            "W15550001",
            unifyport("theirs", "W15550001", "private words"),
            unifyport("reply", "2", "kept").with("data.message.mentions", [json!({ "id": "W15550001" })]),
        ),
    ]
}

#[tokio::test]
async fn an_erased_senders_id_leaves_the_replies_and_mentions_of_every_kind() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &sources::setting("acme", "http://127.0.0.1:1")).await;
        for (source, sender, theirs, reply) in replies_in_groups() {
            albumd.send(&format!("acme/{source}"), [theirs, reply]).await;
            let erased = albumd.sh_json(&format!("erase sender {sender}")).await.remove(0);
            assert_eq!(erased["redacted"], json!({ "messages": 1, "rawPayloads": 1 }), "{source}");
        }
        albumd.await_gone("15550001").await;

        let (.., reply) = replies_in_groups().into_iter().next().unwrap();
        let later = reply.with("data.key.id", "later").with("data.contextInfo.mentionedJid", Value::Null);
        albumd.send("acme/evolution", [later.with("data.message.conversation", "kept")]).await;
        let reader = albumd.client("reader");
        reader.message_when("later", |_| true).await;
        assert!(!albumd.stores("15550001").await);
        let messages = reader.messages(Default::default()).await;
        assert!(messages.len() == 7 && messages.iter().all(|message| message.text.starts_with("kept")), "{messages:?}");
    }
}

#[tokio::test]
async fn our_reply_to_an_erased_sender_stays_and_leads_no_search_to_them_until_they_write_again() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &sources::setting("acme", "http://127.0.0.1:1")).await;
        let (reader, jid) = (albumd.client("reader"), "15550001@s.whatsapp.net");
        let message = |id| evolution_message(id, json!({ "conversation": id })).with("data.key.remoteJid", jid);
        let context = json!({ "stanzaId": "question", "participant": jid });
        let answer = message("answer").with("data.key.fromMe", true).with("data.contextInfo", context);
        albumd.send("acme/evolution", [message("question"), answer]).await;

        assert!(albumd.sh(&format!("erase sender {jid} -w acme")).await.contains("keeps 1 message of yours"));
        reader.message_when("answer", |message| !message.provider_json.contains("15550001")).await;
        assert_eq!(reader.search("15550001").await.unwrap().conversations, []);

        albumd.send("acme/evolution", [message("again")]).await;
        reader.message_when("again", |_| true).await;
        assert_eq!(reader.search("15550001").await.unwrap().conversations.len(), 1);
    }
}

#[tokio::test]
async fn a_broken_body_that_only_shares_the_messages_number_stays() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    albumd.send("acme/bot", [theirs(5)]).await;
    for whole in [theirs(5), telegram_text(5, 7, "kept words")].map(|update| update.to_string()) {
        assert_eq!(albumd.post("acme/bot", whole[..whole.len() - 1].to_owned()).await, 200);
    }
    let id = albumd.client("reader").message_when("5", |_| true).await.id;
    let erased = albumd.sh_json(&format!("erase message {id}")).await.remove(0);
    assert_eq!(erased["unjudged"], json!([albumd.sh_json("held").await[0]["id"]]));
    albumd.await_gone("private words").await;
    assert!(albumd.stores("kept words").await);
}
