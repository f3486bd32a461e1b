//! Search, and the names of conversations.

use albumd_proto::v1 as pb;
use serde_json::{Value, json};
use tonic::Code;

use crate::support::{
    Client, Database, Deployment, eventually,
    files::later,
    payloads::{With, photo, telegram_photo, text},
    provider_ids,
    sources::{meta_message, setting},
    token,
    work::assert_refused,
};

fn from(chat: &str, name: &str, event: Value) -> Value {
    event.with("data.conversation.id", chat).with("data.sender", json!({ "id": chat, "name": name }))
}

fn conversation_ids(found: &pb::SearchResponse) -> Vec<&str> {
    found.conversations.iter().map(|found| &*found.scope.as_ref().unwrap().conversation_id).collect()
}

async fn await_messages(client: &Client, count: usize) {
    eventually("the messages", async || (client.messages(Default::default()).await.len() == count).then_some(())).await;
}

#[tokio::test]
async fn a_customer_is_found_by_name_username_number_or_a_providers_id() {
    for database in Database::each() {
        let settings = setting("acme", "http://127.0.0.1:9");
        let (albumd, number) = (Deployment::running(database, &settings).await, "15550001234@s.whatsapp.net");
        let reader = albumd.client("reader");
        let maria = |event| from(number, "María 100% O’Neil\0", event);
        albumd
            .send(
                "acme/wa",
                [maria(text("3EB0 A")), maria(photo("3EB0B", "set-9", None, None)), from("2", "Mario", text("c"))],
            )
            .await;
        albumd.send("acme/bot", [telegram_photo(1, "13579").with("message.from.username", "night_owl")]).await;
        let by_user_id = meta_message("wamid.1", "text", json!({ "body": "Hello" }))
            .with("entry.0.changes.0.value.messages.0.from", "447700900123")
            .with("entry.0.changes.0.value.messages.0.from_user_id", "GB.1349");
        albumd.send("acme/meta", [by_user_id]).await;
        await_messages(&reader, 5).await;

        for (query, expected) in [
            ("o'neil MARIA", &[number][..]),
            ("+1 555-000-1234", &[number]),
            ("mari", &["2", number]),
            ("@Night_Owl", &["7"]),
            ("07700 900123", &["GB.1349"]),
            ("%", &[]),
            ("m_ria", &[]),
        ] {
            assert_eq!(conversation_ids(&reader.search(query).await.unwrap()), expected, "{query}");
        }
        let message = reader.search(" 3EB0 A\n").await.unwrap().messages;
        assert_eq!(provider_ids(&message), ["3EB0 A"]);
        assert_eq!(reader.search(&message[0].id).await.unwrap().messages, message);
        let album = reader.search("set-9").await.unwrap().albums.remove(0);
        assert_eq!(provider_ids(&album.messages), ["3EB0B"]);
        assert_eq!(reader.search(&album.id).await.unwrap().albums[0].id, album.id);
        assert_refused(reader.search(" ").await, Code::InvalidArgument, "query");

        let (other, mario) =
            (Client::new(albumd.albums_port, &token("other", "reader")), albumd.client_within("2").await);
        for query in ["maria", "3EB0 A", "set-9", &message[0].id, &album.id] {
            assert_eq!(other.search(query).await.unwrap(), Default::default(), "{query}");
            assert_eq!(mario.search(query).await.unwrap(), Default::default(), "{query}");
        }
        assert_eq!(conversation_ids(&mario.search("mari").await.unwrap()), ["2"]);
    }
}

#[tokio::test]
async fn a_whole_name_comes_first_however_many_others_match() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        albumd.send("acme/wa", [from("first", "Ann", text("0"))]).await;
        albumd.send("acme/wa", (1..60).map(|n| from(&n.to_string(), "Anna", text(&n.to_string())))).await;
        await_messages(&albumd.client("reader"), 60).await;

        let found = albumd.client("reader").search("ann").await.unwrap();
        assert_eq!((&conversation_ids(&found)[..3], found.conversations.len()), (&["first", "59", "58"][..], 50));
        assert!(found.has_more);
    }
}

#[tokio::test]
async fn a_name_outlasts_a_reply_and_goes_with_the_last_message_that_gave_it() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let reader = albumd.client("reader");
        let reply = text("reply").with("data.message.direction", "outbound").with("data.sender.name", "The shop");
        let messages = [
            from("chat", "Quirinus", text("a")),
            from("chat", "Zebedee", text("b")),
            from("chat", "Zebedee", text("c")),
        ];
        albumd.send("acme/wa", messages.clone()).await;
        albumd
            .send("acme/wa", [later("message.updated", messages[1].clone()).with("data.message.text", "edited"), reply])
            .await;
        await_messages(&reader, 4).await;
        let name = async || {
            reader
                .api()
                .list_conversations(pb::ListConversationsRequest::default())
                .await
                .unwrap()
                .into_inner()
                .conversations
                .remove(0)
                .name
        };
        let finds = async |query| reader.search(query).await.unwrap() != Default::default();
        assert!(finds("quirinus").await && !finds("the shop").await);

        for (erased, expected) in [("c", "Zebedee"), ("b", "Quirinus"), ("a", "")] {
            let id = reader.message_when(erased, |_| true).await.id;
            albumd.sh(&format!("erase message {id} -w acme")).await;
            assert_eq!((&*name().await, finds("zebedee").await), (expected, expected == "Zebedee"));
        }
        assert!(!finds("quirinus").await && finds("chat").await);
        albumd.await_gone("quirinus").await;
    }
}
