//! Two people who use one message id have two messages, and one person with two addresses has one.

use albumd_proto::v1 as pb;
use serde_json::{Value, json};

use crate::support::{
    Client, Database, Deployment, eventually,
    files::{DOWNLOADS, outcome},
    payloads::With,
    sources::{self, evolution_event, evolution_photo, meta_change},
    work::consumer,
};

const ID: &str = "3EB0AAAA";
const KINDS: [Kind; 3] = [Kind::Evolution, Kind::Waha, Kind::Meta];

#[derive(Clone, Copy, Debug)]
enum Kind {
    Evolution,
    Waha,
    Meta,
}

impl Kind {
    fn route(self) -> String {
        format!("acme/{self:?}").to_lowercase()
    }

    fn number(self, digits: &str) -> String {
        match self {
            Self::Evolution => format!("{digits}@s.whatsapp.net"),
            Self::Waha => format!("{digits}@c.us"),
            Self::Meta => digits.into(),
        }
    }

    fn other_id(self) -> &'static str {
        if matches!(self, Self::Meta) { "US.9" } else { "9@lid" }
    }

    fn meta(chat: &str, message: Value) -> Value {
        let member = if chat.starts_with("US.") { "from_user_id" } else { "from" };
        meta_change("messages", json!({ "messages": [message.with(member, chat)] }))
    }

    fn text(self, chat: &str, words: &str) -> Value {
        match self {
            Self::Evolution => evolution_event(
                "messages.upsert",
                json!({ "key": { "id": ID, "remoteJid": chat }, "message": { "conversation": words } }),
            ),
            Self::Waha => waha("message", json!({ "id": format!("false_{chat}_{ID}"), "body": words })),
            Self::Meta => Self::meta(chat, json!({ "id": ID, "type": "text", "text": { "body": words } })),
        }
    }

    fn deletion(self, chat: &str) -> Value {
        match self {
            Self::Evolution => evolution_event("messages.delete", json!({ "id": ID, "remoteJid": chat })),
            Self::Waha => {
                waha("message.revoked", json!({ "after": { "id": format!("false_{chat}_X") }, "revokedMessageId": ID }))
            }
            Self::Meta => Self::meta(chat, json!({ "type": "revoke", "revoke": { "original_message_id": ID } })),
        }
    }
}

fn waha(name: &str, payload: Value) -> Value {
    json!({ "event": name, "session": "shop", "payload": payload })
}

async fn deploy(database: Database) -> (Deployment, Client) {
    let settings = [DOWNLOADS, &consumer("bot", &[]), &sources::setting("acme", "http://127.0.0.1:1")].concat();
    let albumd = Deployment::running(database, &settings).await;
    let reader = albumd.client("reader");
    (albumd, reader)
}

/// Waits until the messages of the kind's provider are exactly these, each as its chat and its text, oldest first.
async fn await_messages(reader: &Client, kind: Kind, expected: &[(&str, &str)]) -> Vec<pb::Message> {
    eventually(&format!("{kind:?} to have {expected:?}"), async || {
        let mut messages = reader.messages(Default::default()).await;
        messages.retain(|message| message.scope.as_ref().unwrap().provider.starts_with(&kind.route()[5..]));
        messages.reverse();
        let found = messages.iter().map(|message| (&*message.scope.as_ref().unwrap().conversation_id, &*message.text));
        found.eq(expected.iter().copied()).then_some(messages)
    })
    .await
}

#[tokio::test]
async fn each_number_has_its_own_message_which_only_its_own_deletion_reaches() {
    for database in Database::each() {
        let (albumd, reader) = deploy(database).await;
        for kind in KINDS {
            let [ana, ben, eva] = ["201", "202", "203"].map(|digits| kind.number(digits));
            let again = |body: Value| body.with("retried", true);
            let of_ben = kind.text(&ben, "of ben");
            let bodies = [kind.deletion(&eva), kind.text(&ana, "of ana"), of_ben.clone(), again(of_ben)];
            albumd.send(&kind.route(), bodies).await;
            await_messages(&reader, kind, &[(&ana, "of ana"), (&ben, "of ben")]).await;

            albumd.send(&kind.route(), [kind.deletion(&ben), kind.text(&eva, "of eva")]).await;
            await_messages(&reader, kind, &[(&ana, "of ana"), (&ben, ""), (&eva, "")]).await;
        }
    }
}

#[tokio::test]
async fn an_erased_message_stays_erased_under_either_address_and_takes_no_namesake_with_it() {
    for database in Database::each() {
        let (albumd, reader) = deploy(database).await;
        for kind in KINDS {
            let [ana, ben, eva] = ["201", "202", "203"].map(|digits| kind.number(digits));
            let private = [&ana, kind.other_id()].map(|chat| kind.text(chat, "private words"));
            albumd.send(&kind.route(), private.iter().cloned().chain([kind.text(&ben, "of ben")])).await;
            let messages = await_messages(&reader, kind, &[(&ana, "private words"), (&ben, "of ben")]).await;

            let erased = albumd.sh_json(&format!("erase message {}", messages[0].id)).await.remove(0);
            assert_eq!(erased["rawPayloads"], 2, "{kind:?}");
            albumd.send(&kind.route(), private.into_iter().chain([kind.text(&eva, "of eva")])).await;
            await_messages(&reader, kind, &[(&ben, "of ben"), (&eva, "of eva")]).await;
            albumd.await_gone("private words").await;
        }
    }
}

#[tokio::test]
async fn a_chat_leads_only_to_its_own_file_and_album() {
    for database in Database::each() {
        let (albumd, reader) = deploy(database).await;
        let [ana, ben, eva] = ["201", "202", "203"].map(|digits| Kind::Evolution.number(digits));
        let child = |chat: &str, id: &str, album: &str| {
            let association = json!({ "associationType": 1, "parentMessageKey": { "id": album } });
            let photo = evolution_photo(id, chat.as_bytes()).with("data.key.remoteJid", chat);
            photo.with("data.message.messageContextInfo.messageAssociation", association)
        };
        // Ben shares a child's id with Ana, and Eva an album's.
        let children = [(&ana, ID, "A"), (&ben, ID, "B"), (&ben, "2", "B"), (&eva, "3", "A"), (&eva, ID, "A")];
        albumd.send("acme/evolution", children.map(|(chat, id, album)| child(chat, id, album))).await;
        albumd.send("acme/evolution", [evolution_photo("last", b"last")]).await;
        reader.message_when("last", |_| true).await;

        for (chat, count) in [(&ana, 1), (&ben, 2), (&eva, 2)] {
            let client = albumd.client_within(chat).await;
            let [album] = &client.albums(Default::default()).await[..] else { panic!("{chat} has not one album") };
            assert_eq!(album.messages.len(), count);
            for message in &album.messages {
                assert_eq!(client.read(&message.attachments[0]).await.unwrap(), chat.as_bytes());
            }
        }

        let find = async |chat: &str, id: &str| {
            let scope =
                pb::Scope { provider: "evolution".into(), account_id: "shop".into(), conversation_id: chat.into() };
            let provider_message = Some(pb::ScopedId { scope: Some(scope), id: id.into() });
            let found = reader.api().find_message(pb::FindMessageRequest { provider_message }).await.ok()?;
            Some(found.into_inner().message?.scope?.conversation_id)
        };
        assert_eq!(
            [find(&ben, ID).await, find("9@lid", "2").await, find(&ana, "2").await],
            [Some(ben.clone()), Some(ben), None]
        );
    }
}

#[tokio::test]
async fn evolution_is_not_asked_for_a_file_that_it_would_find_under_anothers_message() {
    let (albumd, _) = deploy(Database::Sqlite).await;
    let photo = |chat| Kind::Evolution.text(chat, "").with("data.message", json!({ "imageMessage": {} }));
    let [ana, ben] = ["201@s.whatsapp.net", "202@s.whatsapp.net"];
    albumd.send("acme/evolution", [ana, ben].map(photo)).await;
    assert_eq!(outcome(&albumd.client_within(ben).await.settled_file(ID).await), "UNAVAILABLE no_url");
}

#[tokio::test]
async fn an_edit_that_names_no_chat_is_held_if_two_have_its_id() {
    let ((albumd, reader), kind) = (deploy(Database::Sqlite).await, Kind::Evolution);
    let [ourselves, ana, ben] = ["100", "201", "202"].map(|digits| kind.number(digits));
    let edit = |chat: &str, second: i64, words: &str| {
        let key = json!({ "id": ID, "remoteJid": chat, "fromMe": true });
        let data =
            json!({ "key": key, "type": 14, "timestampMs": 1000 * second, "editedMessage": { "conversation": words } });
        evolution_event("messages.edited", data)
    };
    let bodies = [
        kind.text(&ana, "of ana"),
        edit(&ourselves, 1, "edited by ana"),
        kind.text(&ben, "of ben"),
        edit(&ourselves, 2, "edited by either"),
        edit(&ben, 3, "edited in the chat with ben"),
    ];
    albumd.send(&kind.route(), bodies).await;
    await_messages(&reader, kind, &[(&ana, "edited by ana"), (&ben, "edited in the chat with ben")]).await;
    assert!(albumd.sh("held -w acme").await.contains("several people's messages have its id"));
}

#[tokio::test]
async fn two_members_of_a_group_have_a_message_each_and_an_admin_can_delete_anothers() {
    let ((albumd, reader), kind, group) = (deploy(Database::Sqlite).await, Kind::Evolution, "1@g.us");
    let from = |digits, words| kind.text(group, words).with("data.key.participant", kind.number(digits));
    let deletion = |digits| kind.deletion(group).with("data.participant", kind.number(digits));
    let alone = from("201", "alone").with("data.key.id", "other");
    let by_admin = deletion("203").with("data.id", "other");
    albumd.send(&kind.route(), [from("201", "of ana"), from("202", "of ben"), alone, by_admin]).await;
    await_messages(&reader, kind, &[(group, "of ana"), (group, "of ben"), (group, "")]).await;

    albumd.send(&kind.route(), [deletion("202")]).await;
    await_messages(&reader, kind, &[(group, "of ana"), (group, ""), (group, "")]).await;
}
