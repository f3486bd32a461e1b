//! The examples of the WhatsApp Cloud API, Messenger and Instagram.

use serde_json::{Value, json};

use super::examples::*;

pub(super) fn examples() -> Vec<Examples> {
    vec![whatsapp(), messenger(), instagram()]
}

fn change(field: &str, value: Value) -> Value {
    let value = with(json!({ "metadata": { "phone_number_id": "shop", "display_phone_number": "100" } }), value);
    json!({ "object": "whatsapp_business_account", "entry": [{ "changes": [{ "field": field, "value": value }] }] })
}

/// A message whose content is under the name of its type.
fn inbound(kind: &str, content: Value, members: Value) -> Value {
    change(
        "messages",
        json!({ "messages": [with(json!({ "id": ID, "from": "200", "type": kind, kind: content }), members)] }),
    )
}

fn whatsapp() -> Examples {
    let message = |kind, content| inbound(kind, content, json!({}));
    let text = |members| inbound("text", json!({ "body": WORDS }), members);
    let about_it =
        |kind, members| inbound(kind, with(json!({ "original_message_id": ID }), members), json!({ "id": "own" }));
    let form =
        |answers: Value| message("interactive", json!({ "nfm_reply": { "response_json": answers.to_string() } }));
    let [first, second, third] = CARD_WORDS;
    let picked = json!({ "id": CHOICE_ID, "title": CHOICE_TITLE });
    let place = json!({ "latitude": LATITUDE, "longitude": LONGITUDE, "name": PLACE_NAME, "address": ADDRESS });
    let card =
        json!({ "name": { "formatted_name": CONTACT_NAME }, "phones": [{ "phone": CONTACT_NUMBER, "wa_id": "1" }] });
    let reply = text(json!({ "context": { "id": QUOTED_ID, "from": QUOTED_SENDER } }));
    let sent_by = |from| json!({ "id": ID, "from": from, "to": "200", "type": "text", "text": { "body": WORDS } });
    let unsupported = |kind| message("unsupported", json!({ "type": kind }));
    Examples {
        format: Some("WhatsApp"),
        text: each([text(json!({}))]),
        file: each([
            message("image", json!({ "id": "file", "caption": WORDS, "url": DOWNLOAD_URL })),
            form(json!({ "note": WORDS, "photos": [{ "id": 9, "mime_type": "image/jpeg", "file_name": "a.jpg" }] })),
            form(json!([{ "id": 9, "mime_type": "image/jpeg", "file_name": "a.jpg" }])),
        ]),
        card: each([
            form(json!({ "a": first, "b": { "c": [second, third] }, "flow_token": first })),
            message("order", json!({ "text": CARD_WORDS.join(" "), "product_items": [{ "quantity": 1 }] })),
            message("order", json!({ "product_items": CARD_WORDS.map(|id| json!({ "product_retailer_id": id })) })),
        ]),
        choice: each([
            message("button", json!({ "payload": CHOICE_ID, "text": CHOICE_TITLE })),
            message("interactive", json!({ "type": "button_reply", "button_reply": picked })),
            message("interactive", json!({ "type": "list_reply", "list_reply": picked })),
            message("interactive", json!({ "list_reply": with(picked, json!({ "description": CHOICE_DESCRIPTION })) })),
        ]),
        place: each([message("location", place)]),
        contact: each([message("contacts", json!([card]))]),
        quote: each([&reply]),
        thread: NONE,
        edit: stories([[text(json!({})), about_it("edit", json!({ "message": { "text": { "body": NEW_WORDS } } }))]]),
        deletion: stories([[text(json!({})), about_it("revoke", json!({}))]]),
        history: each([
            change("history", json!({ "history": [{ "threads": [{ "id": "200", "messages": [sent_by("200")] }] }] })),
            change("history", json!({ "message_echoes": [sent_by("100")] })),
        ]),
        echo: NONE,
        bot_echo: NONE,
        staff_echo: each([change("smb_message_echoes", json!({ "message_echoes": [sent_by("100")] }))]),
        notice: each([
            change("messages", json!({ "statuses": [{ "id": ID }] })),
            change("account_update", json!({})),
            message("reaction", json!({})),
            unsupported("album"),
            unsupported("edit"),
            unsupported("poll_update"),
        ]),
        alias: each([text(json!({ "from": ALIAS, "from_user_id": "US.1" }))]),
        alias_in_notice: each([change(
            "messages",
            json!({ "statuses": [{ "recipient_id": ALIAS, "recipient_user_id": "US.1" }] }),
        )]),
        secret: NONE,
        quoted_copy: each([&reply]),
        replies: whatsapp_replies(),
    }
}

fn event(object: &str, list: &str, members: Value) -> Value {
    let event = with(json!({ "sender": { "id": "7" }, "recipient": { "id": "page" }, "timestamp": 1000 }), members);
    json!({ "object": object, "entry": [{ "id": "page", list: [event] }] })
}

fn echo(object: &str, app_id: Value) -> Value {
    let message = json!({ "mid": ID, "text": WORDS, "is_echo": true, "app_id": app_id });
    event(object, "messaging", json!({ "sender": { "id": "page" }, "recipient": { "id": "7" }, "message": message }))
}

fn messenger() -> Examples {
    let place = json!({ "type": "location", "title": PLACE_NAME, "payload": { "coordinates": { "lat": LATITUDE, "long": LONGITUDE } } });
    Examples {
        format: Some("Messenger"),
        place: each([event("page", "messaging", json!({ "message": { "mid": ID, "attachments": [place] } }))]),
        staff_echo: each([echo("page", json!(263_902_037_430_900_i64)), echo("page", Value::Null)]),
        ..of_either("page")
    }
}

fn instagram() -> Examples {
    Examples { format: Some("Instagram"), echo: each([echo("instagram", Value::Null)]), ..of_either("instagram") }
}

/// What Messenger and Instagram have in common.
fn of_either(object: &str) -> Examples {
    let live = |members| event(object, "messaging", members);
    let message = |members| live(json!({ "message": with(json!({ "mid": ID }), members) }));
    let attached = |attachments| message(json!({ "attachments": attachments }));
    let ([first, second, third], text) = (CARD_WORDS, message(json!({ "text": WORDS })));
    let sticker =
        ["image", "sticker"].map(|kind| json!({ "type": kind, "payload": { "url": DOWNLOAD_URL, "sticker_id": 3 } }));
    let cards = json!({ "elements": [{ "title": first, "subtitle": second, "buttons": [{ "title": third }] }] });
    Examples {
        format: None,
        text: each([&text]),
        file: each([
            attached(json!([{ "type": "image", "payload": { "url": DOWNLOAD_URL } }])),
            attached(json!(sticker)),
            attached(
                json!([{ "type": "image", "payload": { "url": format!("{DOWNLOAD_URL}?as=image") } }, sticker[1]]),
            ),
        ]),
        card: each([attached(json!([{ "type": "template", "payload": cards }]))]),
        choice: each([
            message(json!({ "text": CHOICE_TITLE, "quick_reply": { "payload": CHOICE_ID } })),
            live(json!({ "postback": { "mid": ID, "title": CHOICE_TITLE, "payload": CHOICE_ID } })),
            live(json!({ "postback": { "payload": CHOICE_ID } })),
        ]),
        place: NONE,
        contact: NONE,
        quote: each([message(json!({ "text": WORDS, "reply_to": { "mid": QUOTED_ID } }))]),
        thread: NONE,
        edit: stories([[&text, &live(json!({ "message_edit": { "mid": ID, "text": NEW_WORDS, "num_edit": 1 } }))]]),
        deletion: stories([[&text, &message(json!({ "is_deleted": true }))]]),
        history: each([event(object, "standby", json!({ "message": { "mid": ID, "text": WORDS } }))]),
        echo: NONE,
        bot_echo: each([echo(object, json!(1234))]),
        staff_echo: NONE,
        notice: each([
            live(json!({ "read": { "watermark": 1 } })),
            live(json!({ "reaction": { "mid": ID } })),
            live(json!({ "sender": null, "message_edit": { "mid": ID, "num_edit": 0 } })),
        ]),
        alias: NONE,
        alias_in_notice: NONE,
        secret: NONE,
        quoted_copy: NONE,
        replies: if object == "page" { messenger_replies() } else { instagram_replies() },
    }
}

fn error(code: u32, subcode: Option<u32>, sorted: Sorted) -> (u16, Value, Sorted) {
    (400, json!({ "error": { "message": REASON, "code": code, "error_subcode": subcode } }), sorted)
}

fn whatsapp_replies() -> Replies {
    let status = |status, mark: &str| {
        let status = json!({ "id": ID, "status": status, "recipient_id": "200", "biz_opaque_callback_data": mark });
        change("messages", json!({ "statuses": [status] })).to_string()
    };
    let members = json!({ "text": { "preview_url": true } });
    let codes = [
        (&[4, 80_007, 130_429][..], Sorted::TooFast(None)),
        (&[131_056], Sorted::TooFastForChat(6)),
        (&[100, 190, 131_008, 131_009, 131_047], Sorted::ForGood),
        (&[1, 2, 131_000, 131_016, 999], Sorted::Unknown),
    ];
    Replies {
        question: inbound("text", json!({ "body": WORDS }), json!({ "from_user_id": "US.1" })).to_string(),
        path: "/shop/messages",
        text: json!({
            "messaging_product": "whatsapp", "recipient_type": "individual", "to": "+200",
            "type": "text", "text": { "body": WORDS }, "biz_opaque_callback_data": MARK.text(),
        }),
        quote: Some(json!({ "context": { "message_id": ID } })),
        members: (members.clone(), members),
        forbidden: vec![
            json!({ "recipient": "US.2" }),
            json!({ "text": { "body": "a" } }),
            json!({ "access_token": 1 }),
        ],
        accepted: json!({ "messages": [{ "id": ID }] }),
        answers: codes
            .iter()
            .flat_map(|(codes, sorted)| codes.iter().map(|code| error(*code, None, *sorted)))
            .collect(),
        typing: Some(("/shop/messages", json!({ "message_id": ID, "typing_indicator": { "type": "text" } }))),
        receipts: vec![
            (status("sent", "reply-1"), SendStatus::Accepted),
            (status("delivered", ""), SendStatus::Delivered),
            (status("played", ""), SendStatus::Read),
            (status("failed", ""), FAILED),
        ],
        marked: Some(status("failed", &MARK.text())),
    }
}

fn messenger_replies() -> Replies {
    let (live, members) =
        (|members| event("page", "messaging", members).to_string(), json!({ "message": { "quick_replies": [1] } }));
    let mut marked = echo("page", Value::Null);
    marked["entry"][0]["messaging"][0]["message"]["metadata"] = MARK.text().into();
    Replies {
        question: live(json!({ "message": { "mid": ID, "text": WORDS } })),
        path: "/page/messages",
        text: json!({
            "recipient": { "id": "7" },
            "messaging_type": "RESPONSE",
            "message": { "text": WORDS, "metadata": MARK.text() },
        }),
        quote: Some(json!({ "reply_to": { "mid": ID } })),
        members: (members.clone(), members),
        forbidden: vec![json!({ "recipient": { "user_ref": "9" } }), json!({ "message": { "metadata": "a" } })],
        accepted: json!({ "recipient_id": "7", "message_id": ID }),
        answers: vec![
            error(613, None, Sorted::TooFast(None)),
            error(190, None, Sorted::ForGood),
            error(10, Some(2_018_278), Sorted::ForGood),
            error(10, Some(2_018_300), Sorted::ForGood),
            error(551, None, Sorted::ForGood),
            error(200, Some(1_545_041), Sorted::ForGood),
            error(1, None, Sorted::Unknown),
            error(2, None, Sorted::Unknown),
        ],
        typing: Some(("/page/messages", json!({ "recipient": { "id": "7" }, "sender_action": "typing_on" }))),
        receipts: vec![(live(json!({ "delivery": { "mids": [ID], "watermark": 1 } })), SendStatus::Delivered)],
        marked: Some(marked.to_string()),
    }
}

fn instagram_replies() -> Replies {
    let live = |members| event("instagram", "messaging", members).to_string();
    Replies {
        question: live(json!({ "message": { "mid": ID, "text": WORDS } })),
        text: json!({ "recipient": { "id": "7" }, "message": { "text": WORDS, "metadata": null } }),
        answers: vec![
            error(613, Some(2_534_040), Sorted::TooFast(None)),
            error(10, Some(2_534_022), Sorted::ForGood),
            error(100, Some(2_534_014), Sorted::ForGood),
            error(200, Some(2_534_041), Sorted::ForGood),
        ],
        receipts: vec![(live(json!({ "read": { "mid": ID } })), SendStatus::Read)],
        marked: None,
        ..messenger_replies()
    }
}
