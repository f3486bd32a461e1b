//! The examples of WAHA's three engines.

use serde_json::{Value, json};

use super::{examples::*, whatsapp};

pub(super) fn examples() -> Vec<Examples> {
    vec![webjs(), noweb(), gows()]
}

fn event(name: &str, payload: Value) -> Value {
    let metadata = json!({ "token": SECRET });
    json!({ "event": name, "session": "shop", "me": { "id": "100@c.us" }, "metadata": metadata, "payload": payload })
}

fn message(members: Value) -> Value {
    event("message", with(json!({ "id": format!("false_200@c.us_{ID}"), "source": "app" }), members))
}

fn with_file(data: Value) -> Value {
    message(json!({ "body": WORDS, "hasMedia": true, "media": { "url": DOWNLOAD_URL }, "_data": data }))
}

fn reply(data: Value) -> Value {
    let quoted = json!({ "id": QUOTED_ID, "participant": format!("{QUOTED_SENDER}@c.us"), "body": QUOTED_WORDS });
    message(json!({ "body": WORDS, "replyTo": quoted, "_data": data }))
}

/// The events that are routine in every engine.
fn routine() -> [Value; 3] {
    [
        event("message.ack", json!({ "id": "true_200@c.us_own" })),
        message(json!({ "id": "false_1@newsletter_post", "body": WORDS })),
        message(json!({ "id": "false_status@broadcast_update_200@c.us", "body": WORDS })),
    ]
}

/// A reaction by either event, in a direct chat and in a group.
fn reactions(data: Value) -> Row {
    let in_chat = |id| json!({ "id": id, "_data": data });
    let payloads = ["false_200@c.us_own", "false_1@g.us_own_200@c.us"].map(in_chat);
    let own_event = |payload| event("message.reaction", with(payload, json!({ "reaction": { "text": SECRET } })));
    each(payloads.into_iter().flat_map(|payload| [own_event(payload.clone()), event("message.any", payload)]))
}

fn webjs() -> Examples {
    let flat = |kind: &str, body: &str, members| {
        message(json!({ "body": body, "_data": with(json!({ "type": kind, "body": body }), members) }))
    };
    let ([first, second, third], text) = (CARD_WORDS, flat("chat", WORDS, json!({})));
    let own_id = "false_200@c.us_own";
    let echo = |source: Value| message(json!({ "id": format!("true_200@c.us_{ID}"), "body": WORDS, "source": source }));
    let list = json!({ "title": first, "description": second, "sections": [{ "rows": [{ "title": third }] }] });
    let row = json!({ "title": CHOICE_TITLE, "singleSelectReply": { "selectedRowId": CHOICE_ID } });
    let place = json!({ "lat": LATITUDE, "lng": LONGITUDE, "loc": format!("{PLACE_NAME}\n{ADDRESS}") });
    let quoted = json!({ "quotedMsg": { "body": QUOTED_WORDS }, "quotedParticipant": format!("{QUOTED_SENDER}@c.us") });
    let notices = ["e2e_notification", "gp2", "call_log", "poll_update"].map(|kind| flat(kind, "", json!({})));
    Examples {
        format: Some("WEBJS"),
        text: each([&text]),
        file: each([with_file(json!({ "type": "image", "caption": WORDS, "deprecatedMms3Url": DOWNLOAD_URL }))]),
        card: each([
            flat("list", second, json!({ "list": list })),
            flat(
                "poll_creation",
                first,
                json!({ "pollName": first, "pollOptions": [{ "name": second }, { "name": third }] }),
            ),
            flat("order", "", json!({ "orderTitle": first, "message": format!("{second} {third}") })),
            flat(
                "chat",
                second,
                json!({ "title": first, "dynamicReplyButtons": [{ "buttonText": { "displayText": third } }] }),
            ),
        ]),
        choice: each([
            flat("buttons_response", CHOICE_TITLE, json!({ "selectedButtonId": CHOICE_ID })),
            flat("template_button_reply", CHOICE_TITLE, json!({ "selectedId": CHOICE_ID })),
            flat("list_response", &format!("{CHOICE_TITLE}\n{CHOICE_DESCRIPTION}"), json!({ "listResponse": row })),
            flat(
                "list_response",
                "",
                json!({ "listResponse": with(row, json!({ "description": CHOICE_DESCRIPTION })) }),
            ),
        ]),
        place: each([flat("location", "/9j/4AAQ", place)]),
        contact: each([
            flat("vcard", VCARD, json!({})),
            flat("multi_vcard", "", json!({ "vcardList": [{ "vcard": VCARD }] })),
            message(json!({ "body": VCARD, "vCards": [VCARD] })),
        ]),
        quote: each([reply(quoted.clone())]),
        thread: NONE,
        edit: stories([[
            &text,
            &event("message.edited", json!({ "id": own_id, "editedMessageId": ID, "body": NEW_WORDS })),
        ]]),
        deletion: stories([[
            &text,
            &event("message.revoked", json!({ "revokedMessageId": ID, "after": { "id": own_id } })),
        ]]),
        history: NONE,
        echo: each([echo(Value::Null)]),
        bot_echo: each([echo(json!("api"))]),
        staff_echo: each([echo(json!("app"))]),
        notice: each(notices.into_iter().chain(routine())),
        alias: NONE,
        alias_in_notice: NONE,
        secret: each([with_file(json!({ "type": "image", "mediaKey": SECRET }))]),
        quoted_copy: each([reply(quoted)]),
        replies: Replies {
            question: text.to_string(),
            text: json!({ "session": "shop", "chatId": "200@c.us", "text": WORDS, "id": null }),
            marked: None,
            ..replies(json!({ "id": { "id": ID } }))
        },
    }
}

fn noweb() -> Examples {
    let by_lid = json!({ "key": { "remoteJidAlt": format!("{ALIAS}@lid") }, "message": { "conversation": WORDS } });
    Examples {
        format: Some("NOWEB"),
        replies: replies(json!({ "key": { "id": ID } })),
        alias_in_notice: reactions(json!({ "key": by_lid["key"], "message": { "reactionMessage": {} } })),
        alias: each([message(json!({ "_data": by_lid }))]),
        ..of_whatsapps_structure(|content| json!({ "message": content }))
    }
}

fn gows() -> Examples {
    let by_lid = json!({ "Info": { "SenderAlt": format!("{ALIAS}@lid") }, "Message": { "conversation": WORDS } });
    Examples {
        format: Some("GOWS"),
        replies: replies(json!({ "id": format!("true_200@c.us_{ID}") })),
        alias_in_notice: reactions(json!({ "Info": by_lid["Info"], "Message": { "reactionMessage": {} } })),
        alias: each([message(json!({ "_data": by_lid }))]),
        ..of_whatsapps_structure(|content| json!({ "Message": as_go_writes(content) }))
    }
}

/// Go spells some names in its own way, and puts the member of a `oneof` in an object of its own.
fn as_go_writes(content: Value) -> Value {
    let respell = |(name, member): (String, Value)| {
        let member = as_go_writes(member);
        match &*name {
            "url" => ("URL".into(), member),
            "jpegThumbnail" => ("JPEGThumbnail".into(), member),
            "hydratedTitleText" => ("Title".into(), json!({ "HydratedTitleText": member })),
            "quickReplyButton" => ("HydratedButton".into(), json!({ "QuickReplyButton": member })),
            "nativeFlowMessage" => ("InteractiveMessage".into(), json!({ "NativeFlowMessage": member })),
            "interactiveMessageTemplate" => ("Format".into(), json!({ "InteractiveMessageTemplate": member })),
            _ => (name.replace("Id", "ID").replace("Json", "JSON"), member),
        }
    };
    match content {
        Value::Object(members) => members.into_iter().map(respell).collect(),
        Value::Array(items) => items.into_iter().map(as_go_writes).collect(),
        other => other,
    }
}

/// `data` makes an engine's `_data` from WhatsApp's message.
fn of_whatsapps_structure(data: fn(Value) -> Value) -> Examples {
    let saying = |content| message(json!({ "_data": data(content) }));
    Examples {
        text: each(whatsapp::texts().map(saying)),
        file: each(whatsapp::files().map(data).map(with_file)),
        card: each(whatsapp::cards().into_iter().map(saying)),
        choice: each(whatsapp::choices().map(saying)),
        place: each(whatsapp::places().map(saying)),
        contact: each(whatsapp::contacts().map(saying)),
        quote: each([saying(whatsapp::reply())]),
        notice: each(whatsapp::notices().map(saying).into_iter().chain(routine())),
        secret: each(whatsapp::secrets().map(saying)),
        quoted_copy: each([reply(data(whatsapp::reply()))]),
        ..webjs()
    }
}

fn replies(accepted: Value) -> Replies {
    let ack = |id: &str, ack| event("message.ack", json!({ "id": format!("true_9@lid_{id}"), "ack": ack })).to_string();
    let (chat, members) = (json!({ "session": "shop", "chatId": "200@c.us" }), json!({ "linkPreview": false }));
    Replies {
        question: message(json!({ "body": WORDS })).to_string(),
        path: "/api/sendText",
        text: with(chat.clone(), json!({ "text": WORDS, "id": MARK.whatsapp_id() })),
        quote: Some(json!({ "reply_to": format!("false_200@c.us_{ID}") })),
        members: (members.clone(), members),
        forbidden: vec![json!({ "chat_id": "9@c.us" }), json!({ "file": { "url": "a" } })],
        accepted,
        answers: vec![
            (403, json!({ "message": REASON }), Sorted::ForGood),
            (422, json!({ "error": REASON, "session": "shop" }), Sorted::ForNow),
            (422, json!({ "message": REASON }), Sorted::Unknown),
            (500, json!({ "message": WORDS, "exception": "server returned error 463" }), Sorted::Unknown),
        ],
        typing: Some(("/api/startTyping", chat)),
        receipts: vec![
            (ack(ID, 1), SendStatus::Accepted),
            (ack(ID, 2), SendStatus::Delivered),
            (ack(ID, 3), SendStatus::Read),
            (ack(ID, -1), FAILED),
        ],
        marked: Some(ack(&MARK.whatsapp_id(), 2)),
    }
}
