//! The provider against payloads that are written from its documentation.

use serde_json::{Value, json};

use crate::{
    message::{Change, Link, MessageKind, Skip, Tier},
    providers::tests::{URL, fact, facts, identity, layer, source},
};

const KIND: &str = "meta";

fn change(field: &str, mut value: Value) -> Value {
    value["metadata"] = json!({ "phone_number_id": "shop", "display_phone_number": "100" });
    json!({ "object": "whatsapp_business_account", "entry": [{ "id": "business", "changes": [{ "field": field, "value": value }] }] })
}

fn inbound(mut message: Value) -> Value {
    (message["id"], message["from"]) = (json!("m"), json!("200"));
    change("messages", json!({ "messages": [message] }))
}

fn page(event: Value) -> Value {
    let mut whole = json!({ "sender": { "id": 7 }, "recipient": { "id": "page" } });
    whole.as_object_mut().unwrap().extend(event.as_object().unwrap().clone());
    json!({ "object": "page", "entry": [{ "id": "page", "messaging": [whole] }] })
}

#[test]
fn the_signature_is_the_prefixed_hmac_of_the_body() {
    // From `printf '{}' | openssl dgst -sha256 -hmac new`.
    let signature = "sha256=56fde440898b2046eee6f58816ea81c5780d6bd5d34d1ce41b99d54edacbc4b8";
    assert_eq!(source(KIND).sign(URL, b"{}"), [("x-hub-signature-256", signature.into())]);
}

#[test]
fn the_handshake_gives_the_challenge_only_for_the_verify_token() {
    let answer = |query: &str| source(KIND).provider.handshake().unwrap().answer(query);
    assert_eq!(answer("hub.challenge=a%2Bb&hub.verify_token=verify&hub.mode=subscribe"), Some("a+b".into()));
    assert_eq!(answer("hub.challenge=1&hub.verify_token=new&hub.mode=subscribe"), None);
    assert_eq!(answer("hub.challenge=1&hub.verify_token=verify&hub.mode=unsubscribe"), None);
}

#[test]
fn the_conversation_is_the_group_or_the_user_id_or_the_number() {
    let contacts = json!([{ "wa_id": "200", "user_id": "US.listed", "profile": { "name": "Customer" } }]);
    let cases = [
        (json!({ "id": "m", "from": "200", "group_id": "group" }), "group"),
        (json!({ "id": "m", "from_user_id": "US.own" }), "US.own"),
        (json!({ "id": "m", "from": "200" }), "US.listed"),
        (json!({ "id": "m", "from": "300" }), "300"),
    ];
    for (message, conversation) in cases {
        let fact = fact(KIND, &change("messages", json!({ "contacts": contacts, "messages": [message] }))).unwrap();
        assert_eq!(identity(&fact), ["meta-whatsapp", "shop", conversation, "m"]);
    }
}

#[test]
fn the_field_says_what_is_live_and_an_echo_is_outbound() {
    let echoes = json!({ "message_echoes": [{ "id": "m", "from": "100", "to": "200", "type": "text" }] });
    let threads = json!({ "history": [{ "threads": [{ "id": "200", "messages": [{ "id": "m", "from": "100" }] }] }] });
    for (payload, tier) in [
        (change("smb_message_echoes", echoes.clone()), Tier::Original),
        (change("history", echoes), Tier::History),
        (change("history", threads), Tier::History),
    ] {
        let (fact, layer) = (fact(KIND, &payload).unwrap(), layer(KIND, &payload));
        assert_eq!((&*fact.scope.conversation, layer.rank.tier, layer.outbound), ("200", tier, true));
    }
}

#[test]
fn content_outranks_the_placeholder_that_came_under_its_id() {
    let [placeholder, content] = ["unsupported", "text"].map(|name| layer(KIND, &inbound(json!({ "type": name }))));
    assert_eq!(placeholder.content.kind, Some(MessageKind::StandIn));
    assert!(content.rank > placeholder.rank);
}

#[test]
fn a_bad_item_costs_no_other_even_in_another_account() {
    let mut payload = change("messages", json!({ "messages": [{ "from": "200" }, { "id": "good", "from": "200" }] }));
    payload["entry"].as_array_mut().unwrap().extend([json!({ "changes": 7 }), inbound(json!({}))["entry"][0].take()]);
    assert_eq!(Vec::from_iter(facts(KIND, &payload).iter().map(Result::is_ok)), [false, true, false, true]);
}

#[test]
fn messenger_keeps_files_and_not_links_or_stories() {
    let attachments =
        ["image", "fallback", "story_mention", "file"].map(|name| json!({ "type": name, "payload": { "url": name } }));
    let payload = page(json!({ "message": { "mid": "m", "attachments": attachments } }));
    assert_eq!(identity(&fact(KIND, &payload).unwrap()), ["meta-messenger", "page", "7", "m"]);
    let links = layer(KIND, &payload).content.files.unwrap().into_iter().flat_map(|file| file.link);
    assert_eq!(Vec::from_iter(links), ["image", "file"].map(|url| Link::Url(url.into())));
}

#[test]
fn a_messenger_echo_is_in_the_recipients_conversation_and_the_highest_edit_wins() {
    let echo = page(
        json!({ "sender": { "id": "page" }, "recipient": { "id": "7" }, "message": { "mid": "m", "is_echo": true } }),
    );
    assert_eq!((&*fact(KIND, &echo).unwrap().scope.conversation, layer(KIND, &echo).outbound), ("7", true));
    let edit =
        |number: Value| layer(KIND, &page(json!({ "message_edit": { "mid": "m", "text": "a", "num_edit": number } })));
    assert!(edit(json!("10")).rank > edit(json!(9)).rank);
}

#[test]
fn a_customer_is_the_same_by_number_and_by_user_id() {
    let contacts = json!([{ "wa_id": "200", "profile": { "name": "Customer" } }]);
    let by_user_id = change(
        "messages",
        json!({ "contacts": contacts, "messages": [{ "id": "m", "from": "200", "from_user_id": "US.1" }] }),
    );
    assert_eq!(layer(KIND, &by_user_id).content.sender_name.as_deref(), Some("Customer"));
    let [one, other] =
        [by_user_id, inbound(json!({}))].map(|payload| fact(KIND, &payload).unwrap().message_id(&"acme".into()));
    assert_eq!(one, other);

    let unnamed =
        change("messages", json!({ "contacts": [{ "user_id": "US.1" }], "messages": [{ "id": "m" }], "history": {} }));
    let [message, history] = facts(KIND, &unnamed).try_into().unwrap();
    assert_eq!(
        (&*message.unwrap().scope.conversation, history),
        ("US.1", Err(Skip::unreadable("history is not a list")))
    );
}

#[test]
fn a_file_is_fetched_by_its_id_also_from_a_form() {
    let upload = json!({ "id": 9, "mime_type": "application/pdf", "file_name": "a.pdf" });
    let reply = json!({ "body": "Sent", "response_json": json!({ "agrees": true, "papers": [upload] }).to_string() });
    let form = layer(KIND, &inbound(json!({ "type": "interactive", "interactive": { "nfm_reply": reply } }))).content;
    let image = layer(KIND, &inbound(json!({ "type": "image", "image": { "id": "8", "url": "unused" } }))).content;
    let [upload, image] = [form.files, image.files].map(|files| files.unwrap().remove(0));
    assert_eq!([upload.link, image.link], ["9", "8"].map(|id| Some(Link::Api(id.into()))));
    assert_eq!(
        [upload.kind, upload.name, form.text],
        ["document", "a.pdf", "Sent\nagrees: true"].map(|it| Some(it.into()))
    );
}

#[test]
fn what_a_customer_shares_is_in_the_text_and_a_story_is_not() {
    let cases = [
        (None, "reel", "Title\nhttps://link.example"),
        (Some("Look"), "ig_reel", "Look\nTitle\nhttps://link.example"),
        (Some("See link.example"), "fallback", "See link.example"),
        (None, "story_mention", ""),
    ];
    for (text, kind, expected) in cases {
        let attachment = json!({ "type": kind, "payload": { "title": "Title", "url": "https://link.example" } });
        let content =
            layer(KIND, &page(json!({ "message": { "mid": "m", "text": text, "attachments": [attachment] } }))).content;
        assert_eq!((&*content.text.unwrap_or_default(), content.files), (expected, None));
        assert_eq!(content.json.contains("https://link.example"), kind != "story_mention");
    }
}

#[test]
fn a_referral_is_a_service_message_unless_it_comes_with_a_message() {
    let referral = json!({ "ref": "spring", "ads_context_data": { "photo_url": "signed" } });
    for (message, id, kind) in [
        (Value::Null, "referral:5", MessageKind::Service),
        (json!({ "mid": "m", "text": "Hi" }), "m", MessageKind::Text),
    ] {
        let payload = page(json!({ "timestamp": 5, "referral": referral, "message": message }));
        let content = layer(KIND, &payload).content;
        assert_eq!((&*fact(KIND, &payload).unwrap().provider_id, content.kind), (id, Some(kind)));
        assert!(content.json.contains("spring") && !content.json.contains("signed"));
    }
}

#[test]
fn an_order_has_its_note_and_then_its_items() {
    let items = json!([{ "product_retailer_id": "mug", "quantity": 2 }, { "product_retailer_id": 7, "quantity": "1" }]);
    let order = inbound(json!({ "type": "order", "order": { "text": "By Friday", "product_items": items } }));
    assert_eq!(layer(KIND, &order).content.text.unwrap(), "By Friday\n2 × mug\n1 × 7");
}

#[test]
fn a_photo_beside_a_sticker_and_its_repeat_is_kept() {
    let attachments = [("image", "photo"), ("image", "sticker"), ("sticker", "sticker")]
        .map(|(name, url)| json!({ "type": name, "payload": { "url": url } }));
    let files = layer(KIND, &page(json!({ "message": { "mid": "m", "attachments": attachments } }))).content.files;
    let links = files.unwrap().into_iter().flat_map(|file| file.link);
    assert_eq!(Vec::from_iter(links), ["photo", "sticker"].map(|url| Link::Url(url.into())));
}

#[test]
fn a_groups_status_and_a_read_watermark_name_their_chats() {
    let status = json!({ "id": "wamid.1", "status": "read", "recipient_id": "G", "recipient_type": "group" });
    let value = json!({ "metadata": { "phone_number_id": "shop" }, "statuses": [status] });
    let entry = json!({ "changes": [{ "field": "messages", "value": value }] });
    let receipt = fact("meta", &json!({ "object": "whatsapp_business_account", "entry": [entry] })).unwrap();
    assert_eq!((identity(&receipt), receipt.is_known_by_account), (["meta-whatsapp", "shop", "G", "wamid.1"], false));

    let event = json!({ "sender": { "id": "7" }, "read": { "watermark": 1_790_000_000_000_i64 } });
    let read = fact("meta", &json!({ "object": "page", "entry": [{ "id": "page", "messaging": [event] }] })).unwrap();
    assert_eq!(identity(&read), ["meta-messenger", "page", "7", "read"]);
    assert_eq!(read.change, Change::ReadThrough(jiff::Timestamp::from_second(1_790_000_000).unwrap()));
}
