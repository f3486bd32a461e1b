//! The provider against payloads that are written from its documentation.

use albumd_platform::{position::Position, time::Time};
use serde_json::{Value, json};

use crate::{
    message::{Link, Message, Place, Receipt, Skip, Tier},
    providers::tests::{fact, facts, identity, layer, source},
};

const KIND: &str = "line";

fn request(message: Value) -> Value {
    let event = json!({ "type": "message", "source": { "userId": "U" }, "replyToken": "reply", "message": message });
    json!({ "destination": "bot", "events": [event] })
}

#[test]
fn the_signature_is_the_base64_hmac_of_the_body() {
    // From `printf '{}' | openssl dgst -sha256 -hmac new -binary | base64`.
    assert_eq!(
        source(KIND).sign("", b"{}"),
        [("x-line-signature", "Vv3kQImLIEbu5vWIFuqBxXgNa9XTTRzkG5nVTtrLxLg=".into())]
    );
}

#[test]
fn the_conversation_is_the_group_the_room_or_the_user() {
    let cases = [
        (json!({ "type": "user", "userId": "U" }), "U"),
        (json!({ "type": "group", "groupId": "G", "userId": "U" }), "G"),
        (json!({ "type": "room", "roomId": "R" }), "R"),
    ];
    for (source, conversation) in cases {
        let unsend = json!({ "type": "unsend", "source": source, "unsend": { "messageId": "1" } });
        let fact = fact(KIND, &json!({ "destination": "bot", "events": [unsend] })).unwrap();
        assert_eq!((identity(&fact), fact.layer()), (["line-bot", "bot", conversation, "1"], None));
    }
}

#[test]
fn an_image_set_needs_only_its_id_and_standby_is_history() {
    let mut request = request(json!({ "id": "1", "type": "image", "imageSet": { "id": "set" } }));
    request["events"][0]["mode"] = json!("standby");
    let layer = layer(KIND, &request);
    assert_eq!(
        (layer.content.album, layer.rank.tier),
        (Place { id: Some("set".into()), ..Place::default() }, Tier::Standby)
    );
}

#[test]
fn content_comes_from_the_api_or_from_a_url_that_the_json_loses() {
    let external = json!({ "type": "external", "originalContentUrl": "signed", "previewImageUrl": "signed-small" });
    let cases = [
        (json!({ "id": "1", "type": "file" }), Some(Link::Api("1".into()))),
        (json!({ "id": "1", "type": "video", "contentProvider": external }), Some(Link::Url("signed".into()))),
        (json!({ "id": "1", "type": "sticker" }), None),
    ];
    for (message, link) in cases {
        let content = layer(KIND, &request(message)).content;
        assert_eq!(content.files.unwrap().pop().and_then(|file| file.link), link);
        assert!(content.json.contains(r#""replyToken":"reply""#) && !content.json.contains("signed"));
    }
}

#[test]
fn each_event_has_its_own_outcome() {
    let good = request(json!({ "id": "1" }))["events"][0].take();
    let events = json!([{ "type": "follow" }, { "type": "message", "message": "1" }, null, good]);
    let skips = facts(KIND, &json!({ "destination": "bot", "events": events })).into_iter().map(Result::err);
    let held = |cause| Some(Skip::unreadable(cause));
    let expected = [Some(Skip::ignored("follow")), held("message.id is missing"), held("type is missing"), None];
    assert_eq!(Vec::from_iter(skips), expected);
    assert_eq!(facts(KIND, &json!({ "destination": "bot", "events": [] })), []);
}

#[test]
fn the_latest_edit_replaces_the_message_in_any_order_and_keeps_its_time_and_reply_token() {
    let version = |kind: &str, second: i64, message: Value| {
        let mut request = request(message);
        let event = request["events"][0].as_object_mut().unwrap();
        event.extend([("type".into(), kind.into()), ("timestamp".into(), (1000 * second).into())]);
        event.retain(|name, _| kind == "message" || name != "replyToken");
        fact(KIND, &request).unwrap()
    };
    let facts = [
        version("message", 1, json!({ "id": "1", "text": "@All first", "mention": { "mentionees": [] } })),
        version("messageEdited", 2, json!({ "id": "1", "text": "second" })),
        version("messageEdited", 3, json!({ "id": "1", "text": "third" })),
    ];
    for order in [[0, 1, 2], [2, 1, 0], [1, 0, 2], [0, 2, 1]] {
        let mut merged = Message::new(&"acme".into(), &"line".into(), &facts[0]);
        order
            .into_iter()
            .for_each(|at| merged.apply(&facts[at], Receipt { time: Time(1), arrival: Position(1) }).unwrap());
        let message = merged.view().unwrap().message.unwrap();
        assert_eq!(message.provider_json, json!({ "id": "1", "text": "third", "replyToken": "reply" }).to_string());
        assert_eq!(
            (&*message.text, message.sent_at.unwrap().seconds, message.edited_at.unwrap().seconds),
            ("third", 1, 3)
        );
    }
}
