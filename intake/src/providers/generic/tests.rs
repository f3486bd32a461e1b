//! The provider against the format that the manual describes.

use std::time::Duration;

use albumd_platform::time::Time;
use serde_json::{Value, json};

use crate::{
    message::{Place, Skip},
    providers::{
        Verification, Webhook,
        tests::{URL, fact, facts, headers, identity, layer, source},
    },
};

const KIND: &str = "generic";

fn event(kind: &str, mut data: Value) -> Value {
    (data["account_id"], data["conversation_id"], data["message_id"]) = (json!("shop"), json!(42), json!(7));
    json!({ "type": kind, "timestamp": "2026-03-01T09:00:00+01:00", "data": data })
}

#[test]
fn a_signature_is_fresh_within_the_tolerance() {
    let (provider, at) = (source(KIND).provider, Time::from_seconds(1_772_355_600));
    let webhook = Webhook { url: URL, headers: &headers(provider.sign(URL, b"{}", at)), body: b"{}" };
    for (seconds, is_stale) in [(300, false), (301, true)] {
        let verdict = provider.verify(webhook, at + Duration::from_secs(seconds));
        assert!(matches!(verdict, Verification::Signed { stale, .. } if stale.is_some() == is_stale));
    }
}

#[test]
fn the_schemas_example_is_read_in_full() {
    let schema: Value =
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/sources/generic.schema.json")).parse().unwrap();
    let example = &schema["examples"][0];
    assert_eq!(identity(&fact(KIND, example).unwrap()), ["in-house", "shop", "42", "7"]);
    let content = layer(KIND, example).content;
    assert_eq!(content.album, Place { id: Some("a1".into()), index: Some(0), total: Some(3) });
    assert_eq!([content.thread_id, content.reply_to, content.sender_id], ["5", "3", "42"].map(|id| Some(id.into())));
    assert!(content.files.unwrap()[0].link.is_some() && !content.json.contains("https"));
}

#[test]
fn a_bad_event_in_a_list_names_its_cause_and_costs_no_other() {
    let (good, misspelt) =
        (event("message.received", json!({})), event("message.received", json!({ "direction": "out" })));
    let [misspelt, timeless, good] =
        facts(KIND, &json!([misspelt, { "type": "message.received" }, good])).try_into().unwrap();
    assert_eq!(misspelt, Err(Skip::unreadable("data.direction is neither inbound nor outbound")));
    for staffs in [json!({ "author": "agent" }), json!({ "author": "staff", "direction": "inbound" })] {
        let read = facts(KIND, &event("message.received", staffs));
        assert!(matches!(&read[..], [Err(Skip::Unreadable(cause))] if cause.contains("data.author")), "{read:?}");
    }
    assert_eq!(timeless, Err(Skip::unreadable("timestamp is not an RFC 3339 time with an offset")));
    assert!(good.is_ok());
}

#[test]
fn only_an_edit_replaces_the_whole_message() {
    let kinds = ["message.received", "message.edited", "message.history"];
    assert_eq!(kinds.map(|kind| layer(KIND, &event(kind, json!({}))).whole), [false, true, false]);
}

#[test]
fn only_an_attachment_holds_an_inline_file_and_the_same_names_elsewhere_are_kept() {
    let own = json!({ "data": "order 17", "url": "data:text/plain,note", "attachments": [{ "data": "note" }] });
    let attachments = json!([{ "data": "YQ==" }, { "url": "data:image/png;base64,YQ==" }]);
    let content = layer(KIND, &event("message.received", json!({ "crm": own, "attachments": attachments }))).content;
    assert_eq!(content.json.parse::<Value>().unwrap()["crm"], own);
    // Stored messages know the file by this key.
    assert!(
        content
            .files
            .unwrap()
            .iter()
            .map(|file| file.inline.as_deref())
            .eq([Some("dd4768f1855b7ec4c986a140dcf2c60a"); 2])
    );
}
