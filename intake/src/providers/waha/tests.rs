//! The provider against payloads that are written from its documentation.

use serde_json::{Value, json};

use crate::{
    message::{Change, Link, Skip},
    providers::tests::{URL, configure, fact, identity, layer, stored},
};

const KIND: &str = "waha";

fn event(name: &str, payload: Value) -> Value {
    json!({ "event": name, "session": "shop", "me": { "id": "100@c.us" }, "payload": payload })
}

fn message(data: Value) -> Value {
    event("message", json!({ "id": "false_9@lid_m", "body": "hello", "_data": data }))
}

#[test]
fn the_signature_is_that_of_wahas_own_example() {
    let source = configure(KIND, json!({ "secrets": ["my-secret-key"] })).unwrap();
    let [(_, signature)] = &source.sign(URL, br#"{"event":"message","session":"default","engine":"WEBJS"}"#)[..] else {
        panic!()
    };
    assert!(signature.starts_with("208f8a55dde9e055") && signature.ends_with("1777076153fa89"));
}

#[test]
fn the_chat_comes_from_the_id_in_its_phone_form_if_an_engine_gives_that() {
    let cases = [
        (json!({ "type": "chat" }), "9@lid"),
        (json!({ "key": { "remoteJidAlt": "200@s.whatsapp.net" } }), "200@c.us"),
        (json!({ "Info": { "SenderAlt": "200:7@s.whatsapp.net", "RecipientAlt": "100@s.whatsapp.net" } }), "200@c.us"),
    ];
    for (data, chat) in cases {
        assert_eq!(identity(&fact(KIND, &message(data)).unwrap()), ["waha", "shop", chat, "m"]);
    }
    let in_group =
        event("message", json!({ "id": "false_1@g.us_m_200@c.us", "participant": "200@c.us", "body": "hello" }));
    assert_eq!(identity(&fact(KIND, &in_group).unwrap()), ["waha", "shop", "1@g.us", "m"]);
}

#[test]
fn each_engine_has_headers_and_children() {
    let counts = json!({ "expectedImageCount": 2 });
    let association = |key| json!({ "messageContextInfo": { "messageAssociation": { "associationType": 1, "parentMessageKey": key } } });
    let engines = [
        (
            json!({ "type": "album", "expectedImageCount": 2 }),
            json!({ "associationType": "MEDIA_ALBUM", "parentMsgKey": { "id": "header" } }),
        ),
        (
            json!({ "message": { "albumMessage": counts } }),
            json!({ "message": association(json!({ "id": "header" })) }),
        ),
        (
            json!({ "Message": { "albumMessage": counts } }),
            json!({ "Message": association(json!({ "ID": "header" })) }),
        ),
    ];
    for (header, child) in engines {
        assert_eq!(fact(KIND, &message(header)).unwrap().change, Change::AlbumHeader { total: Some(2) });
        assert_eq!(layer(KIND, &message(child)).content.album.id.as_deref(), Some("header"));
    }
}

#[test]
fn the_key_is_for_wahas_own_files_alone() {
    let link = |url: Value| {
        let payload = event("message", json!({ "id": "false_9@lid_m", "hasMedia": true, "media": { "url": url } }));
        layer(KIND, &payload).content.files.unwrap().remove(0).link
    };
    assert!(matches!(link(json!("http://localhost:3000/api/files/shop/m.jpeg")), Some(Link::Api(_))));
    for url in [
        "https://bucket.example/m.jpeg",
        "http://localhost:3000/api/files/../sessions",
        "http://localhost/api/files/..%2Fsessions",
    ] {
        assert_eq!(link(json!(url)), Some(Link::Url(url.into())));
    }
    assert_eq!(link(Value::Null), None);
}

#[test]
fn edits_and_deletions_name_raw_ids_and_an_unreadable_edit_is_ignored() {
    let edit = |body, data| {
        event("message.edited", json!({ "id": "false_9@lid_own", "editedMessageId": "m", "body": body, "_data": data }))
    };
    assert_eq!(fact(KIND, &edit("new", json!({}))).unwrap().provider_id, "m");
    assert!(matches!(
        fact(KIND, &edit("", json!({ "message": { "secretEncryptedMessage": {} } }))),
        Err(Skip::Ignored(_))
    ));
    let revoked =
        fact(KIND, &event("message.revoked", json!({ "revokedMessageId": "m", "after": { "id": "false_9@lid_own" } })))
            .unwrap();
    assert_eq!((&*revoked.provider_id, revoked.change), ("m", Change::Deletion));
}

#[test]
fn keys_and_quoted_copies_are_not_stored() {
    let mut payload = message(json!({ "mediaKey": "hidden", "quotedMsg": { "body": "hidden" } }));
    payload["metadata"] = json!({ "token": "hidden" });
    payload["payload"]["replyTo"] = json!({ "id": "true_9@lid_quoted", "body": "hidden" });
    assert!(!stored(KIND, &payload.to_string()).concat().contains("hidden"));
    assert_eq!(layer(KIND, &payload).content.reply_to.as_deref(), Some("quoted"));
}

#[test]
fn what_an_engine_leaves_out_does_no_harm() {
    let mut edit = event("message.edited", json!({ "id": "false_9@lid_own", "editedMessageId": "m", "body": "" }));
    edit["engine"] = json!("NOWEB");
    assert!(matches!(fact(KIND, &edit), Err(Skip::Ignored(_))));
    assert!(layer(KIND, &event("message.any", json!({ "id": "true_9@lid_m", "body": "ours" }))).outbound);

    let revoked = event(
        "message.revoked",
        json!({ "revokedMessageId": "m", "before": { "id": "false_9@lid_m", "body": "hidden" } }),
    );
    assert_eq!(fact(KIND, &revoked).unwrap().change, Change::Deletion);
    assert!(!stored(KIND, &revoked.to_string()).concat().contains("hidden"));
}

#[test]
fn a_message_to_a_broadcast_list_is_in_its_senders_chat_unless_it_is_ours() {
    let chat = |payload| fact(KIND, &event("message.any", payload)).map(|fact| fact.scope.conversation);
    assert_eq!(chat(json!({ "id": "false_1@broadcast_m", "participant": "200@c.us" })).unwrap(), "200@c.us");
    assert_eq!(chat(json!({ "id": "false_1@broadcast_m_200@c.us" })).unwrap(), "200@c.us");
    assert_eq!(chat(json!({ "id": "true_1@broadcast_m_100@c.us" })).unwrap(), "1@broadcast");
    assert_eq!(chat(json!({ "id": "false_status@broadcast_m_200@c.us" })), Err(Skip::ignored("a status update")));
}

#[test]
fn the_engines_data_reaches_the_bot_without_links_and_previews() {
    let cases = [
        json!({ "type": "order", "orderId": "kept", "thumbnail": "hidden" }),
        json!({ "type": "image", "caption": "kept", "body": "hidden", "deprecatedMms3Url": "hidden" }),
        json!({ "type": "chat", "ctwaContext": { "mediaUrl": "kept", "thumbnail": "hidden" } }),
        json!({ "message": { "imageMessage": { "contextInfo": { "externalAdReply": { "mediaUrl": "kept" } } } } }),
        json!({ "type": "location", "clientUrl": "kept", "body": "hidden" }),
        json!({ "Message": { "imageMessage": { "caption": "kept", "URL": "hidden", "JPEGThumbnail": "hidden" } } }),
    ];
    for data in cases {
        let payload = message(data);
        assert!(layer(KIND, &payload).content.json.contains("kept"));
        assert!(!stored(KIND, &payload.to_string()).concat().contains("hidden"), "{payload}");
    }
}
