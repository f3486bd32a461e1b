//! The provider against payloads that are written from its documentation.

use serde_json::{Value, json};

use crate::{
    message::{Author, Change, Link, Place, Skip, Tier},
    providers::tests::{fact, facts, identity, layer, source, stored},
};

const KIND: &str = "evolution";

fn event(name: &str, data: Value) -> Value {
    json!({ "event": name, "instance": "shop", "sender": "100@s.whatsapp.net", "apikey": "hidden", "data": data })
}

fn upsert(message: Value) -> Value {
    event("messages.upsert", json!({ "key": { "id": "m", "remoteJid": "200@s.whatsapp.net" }, "message": message }))
}

fn association(kind: Value) -> Value {
    json!({ "messageAssociation": { "associationType": kind, "messageIndex": 2, "parentMessageKey": { "id": "header" } } })
}

#[test]
fn one_message_has_one_id_by_phone_and_by_lid_but_not_in_two_groups() {
    let in_chat = |chat: &str, other: &str| {
        let key = json!({ "id": "m", "remoteJid": chat, "remoteJidAlt": other });
        fact(KIND, &event("messages.upsert", json!({ "key": key, "message": { "conversation": "hello" } }))).unwrap()
    };
    let id = |chat| in_chat(chat, "").message_id(&"acme".into());
    assert_eq!(id("200@s.whatsapp.net"), id("9@lid"));
    assert_ne!(id("1@g.us"), id("2@g.us"));
    assert_eq!(identity(&in_chat("9@lid", "200:3@s.whatsapp.net")), ["evolution", "shop", "200@s.whatsapp.net", "m"]);
}

#[test]
fn a_header_gives_the_sum_of_its_counts_unless_that_is_zero() {
    for (counts, total) in [
        (json!({ "expectedImageCount": "2", "expectedVideoCount": 1 }), Some(3)),
        (json!({ "expectedImageCount": 0 }), None),
    ] {
        assert_eq!(
            fact(KIND, &upsert(json!({ "albumMessage": counts }))).unwrap().change,
            Change::AlbumHeader { total }
        );
    }
}

#[test]
fn a_child_names_its_album_at_any_level_and_a_second_rendition_is_ignored() {
    let image = json!({ "imageMessage": { "fileLength": { "low": 5, "high": 0 } } });
    let child = |kind| {
        let wrapped =
            json!({ "messageContextInfo": association(kind), "associatedChildMessage": { "message": image } });
        upsert(json!({ "ephemeralMessage": { "message": wrapped } }))
    };
    for kind in [json!(1), json!("MEDIA_ALBUM")] {
        let content = layer(KIND, &child(kind)).content;
        assert_eq!(content.album, Place { id: Some("header".into()), index: Some(2), total: None });
        assert_eq!(content.files.unwrap()[0].size, Some(5));
    }
    for kind in [json!(5), json!("HD_IMAGE_DUAL_UPLOAD"), json!(12), json!(19)] {
        assert!(matches!(fact(KIND, &child(kind)), Err(Skip::Ignored(_))));
    }
}

#[test]
fn a_customers_edit_names_no_conversation_and_a_receipt_deletes_nothing() {
    let key = json!({ "id": "m", "remoteJid": "100@s.whatsapp.net", "fromMe": true });
    let edit = event("messages.edited", json!({ "key": key, "type": 14, "editedMessage": { "conversation": "new" } }));
    assert_eq!(identity(&fact(KIND, &edit).unwrap()), ["evolution", "shop", "", "m"]);
    assert_eq!((layer(KIND, &edit).rank.tier, layer(KIND, &edit).content.files), (Tier::Edit, None));
    for deletion in [event("messages.edited", json!({ "key": key, "type": "REVOKE" })), event("messages.delete", key)] {
        assert_eq!(fact(KIND, &deletion).unwrap().change, Change::Deletion);
    }
    let receipt = event("messages.update", json!({ "keyId": "m", "status": "DELETED" }));
    assert_eq!(fact(KIND, &receipt), Err(Skip::ignored("messages.update")));
}

#[test]
fn no_secret_and_no_file_is_stored_whether_the_body_can_be_read_or_not() {
    let image = json!({ "url": "hidden", "mediaKey": { "0": "hidden" }, "caption": "kept" });
    let body = upsert(json!({ "imageMessage": image, "base64": "hiddenAA" })).to_string();
    let pairing = event("qrcode.updated", json!({ "code": "hidden", "kept": 1 })).to_string();
    for body in [&body, &body[..body.len() - 1], &pairing] {
        assert!(!stored(KIND, body).concat().contains("hidden"), "{body}");
    }
    let file = layer(KIND, &body.parse().unwrap()).content.files.unwrap().remove(0);
    assert_eq!((file.inline.is_some(), file.link), (true, Some(Link::Api(r#"["shop","m"]"#.into()))));
}

#[test]
fn a_history_of_any_length_is_read_whole_in_parts() {
    let message =
        |id: u32| json!({ "key": { "id": id, "remoteJid": "9@lid" }, "message": { "conversation": "hello" } });
    let history = event("messages.set", (0..10_001).map(message).collect());
    let facts = facts(KIND, &history);
    assert!(facts.iter().all(|fact| fact.as_ref().unwrap().layer().unwrap().rank.tier == Tier::History));
    assert_eq!((facts.len(), stored(KIND, &history.to_string()).len() > 1), (10_001, true));
}

#[test]
fn an_ignored_event_of_any_size_is_stored_without_its_data() {
    let large = event("groups.update", json!({ "subject": "hidden".repeat(1 << 20) }));
    assert_eq!(fact(KIND, &large), Err(Skip::ignored("groups.update")));
    assert!(!stored(KIND, &large.to_string()).concat().contains("hidden"));

    let history = json!({ "type": 5, "historySyncNotification": "x".repeat(9 << 20) });
    assert_eq!(fact(KIND, &event("messages.edited", history)), Err(Skip::ignored("a protocol message")));
}

#[test]
fn only_a_files_link_is_removed() {
    let place = json!({ "degreesLatitude": 1, "degreesLongitude": 2, "url": "kept", "jpegThumbnail": "hidden" });
    let product = json!({ "product": { "url": "kept", "productImage": { "url": "hidden", "mimetype": "image/png" } } });
    let button = json!({ "hydratedTemplate": { "hydratedButtons": [{ "urlButton": { "url": "kept" } }] } });
    for (name, content) in [("locationMessage", place), ("productMessage", product), ("templateMessage", button)] {
        let json = layer(KIND, &upsert(json!({ name: content }))).content.json;
        assert!(json.contains(r#""url":"kept""#) && !json.contains("hidden"), "{json}");
    }
}

#[test]
fn a_text_is_only_what_the_sender_saw() {
    let button = json!({ "name": "cta_url", "buttonParamsJson": r#"{"display_text":"Open","url":"link"}"# });
    let cases = [
        (json!({ "extendedTextMessage": { "text": "Look", "title": "A link's preview" } }), "Look"),
        (json!({ "documentMessage": { "title": "a.pdf" } }), ""),
        (json!({ "locationMessage": { "name": "Gate", "comment": "Here" } }), "Here"),
        (json!({ "interactiveMessage": { "nativeFlowMessage": { "buttons": [button] } } }), "Open"),
    ];
    for (message, text) in cases {
        assert_eq!(layer(KIND, &upsert(message)).content.text.unwrap(), text);
    }
}

#[test]
fn a_message_to_a_broadcast_list_is_in_its_senders_chat() {
    let key =
        json!({ "id": "m", "remoteJid": "1@broadcast", "participant": "9@lid", "remoteJidAlt": "200@s.whatsapp.net" });
    let message = event("messages.upsert", json!({ "key": key, "message": { "conversation": "hello" } }));
    assert_eq!(identity(&fact(KIND, &message).unwrap()), ["evolution", "shop", "200@s.whatsapp.net", "m"]);
}

#[test]
fn the_apis_own_event_has_the_last_word_on_the_author() {
    let key = json!({ "id": "m", "remoteJid": "200@s.whatsapp.net", "fromMe": true });
    let data = json!({ "key": key, "source": "web", "message": { "conversation": "hello" } });
    let [sent, upsert, history] =
        ["send.message", "messages.upsert", "messages.set"].map(|name| layer(KIND, &event(name, data.clone())));
    assert_eq!(
        [&sent, &upsert, &history].map(|it| it.content.author),
        [Some(Author::Bot), Some(Author::BusinessApp), None]
    );
    assert!(sent.rank > upsert.rank);
}

#[test]
fn a_member_named_base64_is_a_file_only_beside_the_content() {
    let own = json!({ "text": "hello", "base64": "kept", "url": "data:text/plain,kept" });
    let content = layer(KIND, &upsert(json!({ "extendedTextMessage": own, "base64": "YQ==" }))).content;
    assert_eq!(content.json.parse::<Value>().unwrap()["message"], json!({ "extendedTextMessage": own }));
}

#[test]
fn a_body_in_utf16_is_stored_as_one_in_utf8_is_and_a_second_reading_changes_nothing() {
    let body = upsert(json!({ "imageMessage": { "caption": "é" }, "base64": "YQ==" })).to_string();
    let utf16 = Vec::from_iter(format!("\u{feff}{body}").encode_utf16().flat_map(u16::to_le_bytes));
    let (first, _) = source(KIND).read_whole(&utf16).next().unwrap();
    assert_eq!(stored(KIND, &body), [str::from_utf8(&first).unwrap()]);
    assert_eq!(source(KIND).read(first.clone()).0, first);
}

#[test]
fn a_body_that_only_a_secret_kept_from_being_parsed_is_cleaned_in_full() {
    let body = upsert(json!({ "conversation": "hello", "mediaKey": "BROKEN", "mediaKeyTimestamp": 1 })).to_string();
    let [stored] = stored(KIND, &body.replace("BROKEN", r"\x")).try_into().unwrap();
    assert!(stored.contains("hello") && !stored.contains("mediaKey"), "{stored}");
}

#[test]
fn an_advertisements_link_is_shown_and_a_files_is_not() {
    let image = json!({ "contextInfo": { "externalAdReply": { "mediaUrl": "kept" } } });
    let json = layer(KIND, &upsert(json!({ "imageMessage": image, "mediaUrl": "hidden" }))).content.json;
    assert!(json.contains("kept") && !json.contains("hidden"), "{json}");
}
