//! What format 2 stored has no parties and no list of copies, and its deleted messages kept their bodies.

use albumd_platform::{position::Position, sql, telemetry::Trace};
use serde_json::{Value, json};

use super::fixture::{Fixture, fixtures_of};
use crate::{
    message::{Message, Outcome, Party},
    store::{Scan, workspaces_to_upgrade, workspaces_with_old_holds, writes::MessageWrites},
};

async fn messages(fixture: &Fixture) -> Vec<Message> {
    let rows = fixture.store.scan(&mut Scan::ALL.clone()).await.unwrap().unwrap_or_default();
    rows.into_iter().filter_map(|row| row.into_message()).collect()
}

async fn as_if_upgraded(fixture: &Fixture) {
    let ids = Vec::from_iter(messages(fixture).await.iter().map(Message::id));
    let mut writes = MessageWrites::begin(&fixture.store).await.unwrap();
    writes.expect(ids.clone()).await.unwrap();
    for id in ids {
        writes.edit(id, &Trace::default()).await.unwrap().unwrap().party = Party::default();
    }
    let upgrade = "INSERT INTO upgrades (workspace, last_arrival, read_through) SELECT workspace, last_position, 0 FROM workspaces";
    for statement in ["DELETE FROM copies", "DELETE FROM namesakes", upgrade] {
        writes.tx.execute(sql!(statement)).await.unwrap();
    }
    writes.commit().await.unwrap();
}

#[tokio::test]
async fn a_message_is_told_from_a_namesake_by_its_chat_and_an_erased_one_stays_erased() {
    let upsert = |id: &str, chat: &str| {
        let data = json!({ "key": { "id": id, "remoteJid": chat }, "message": { "conversation": chat } });
        json!({ "event": "messages.upsert", "instance": "shop", "data": data })
    };
    for fixture in fixtures_of("evolution").await {
        fixture.deliver([upsert("erased", "1@s.whatsapp.net"), upsert("m", "1@s.whatsapp.net")]).await;
        fixture.store.erase_messages(vec![messages(&fixture).await[0].id()]).await.unwrap();
        as_if_upgraded(&fixture).await;

        assert_eq!(fixture.deliver([upsert("erased", "9@lid")]).await, [Outcome::Ignored]);
        fixture.deliver([upsert("m", "2@s.whatsapp.net"), upsert("other", "1@s.whatsapp.net")]).await;
        let deletion =
            json!({ "event": "messages.delete", "instance": "shop", "data": { "id": "m", "remoteJid": "1@c.us" } });
        fixture.deliver([deletion]).await;
        let found = messages(&fixture).await.into_iter().map(|message| (message.scope.conversation, message.deleted));
        let expected = [("1", true), ("2", false), ("1", false)]
            .map(|(user, deleted)| (format!("{user}@s.whatsapp.net"), deleted));
        assert_eq!(Vec::from_iter(found), expected);
    }
}

#[tokio::test]
async fn old_copies_go_whether_their_message_is_deleted_before_or_after_they_are_listed() {
    let in_chat = |mut payload: Value| {
        (payload["business_connection_id"], payload["chat"]) = ("shop".into(), json!({ "id": 7 }));
        payload
    };
    let reply = |id: i64, to: i64| {
        let quoted = in_chat(json!({ "message_id": to, "text": format!("words of {to}") }));
        json!({ "update_id": id, "business_message": in_chat(json!({ "message_id": id, "reply_to_message": quoted })) })
    };
    let deletion =
        |id: i64| json!({ "update_id": id, "deleted_business_messages": in_chat(json!({ "message_ids": [id] })) });
    for fixture in fixtures_of("telegram").await {
        let stored = async || format!("{:?} {:?}", messages(&fixture).await, fixture.bodies().await);
        fixture.deliver([reply(11, 1), reply(12, 2), reply(13, 3)]).await;
        as_if_upgraded(&fixture).await;
        fixture.deliver([deletion(1)]).await;
        assert!(stored().await.contains("words of 1"));

        assert_eq!(workspaces_to_upgrade(&fixture.store.db).await.unwrap().len(), 1);
        while fixture.store.upgrade_messages().await.unwrap() {}
        assert_eq!(workspaces_to_upgrade(&fixture.store.db).await.unwrap(), []);
        fixture.deliver([deletion(2)]).await;
        let stored = stored().await;
        assert_eq!(
            ["words of 1", "words of 2", "words of 3"].map(|words| stored.contains(words)),
            [false, false, true]
        );
    }
}

#[tokio::test]
async fn an_old_quote_that_names_no_message_goes() {
    let reply = json!({ "message_id": 1, "chat": { "id": 7 }, "external_reply": { "origin": { "date": 1 } } });
    let mut quoting = reply.clone();
    quoting["quote"] = json!({ "text": "private words" });
    for fixture in fixtures_of("telegram").await {
        let stored = async || [format!("{:?}", messages(&fixture).await), format!("{:?}", fixture.bodies().await)];
        fixture.deliver([json!({ "update_id": 1, "message": reply })]).await;
        let id = messages(&fixture).await[0].id();
        let mut writes = MessageWrites::begin(&fixture.store).await.unwrap();
        writes.expect(vec![id]).await.unwrap();
        writes.edit(id, &Trace::default()).await.unwrap().unwrap().redact(|_, content| {
            content.json = quoting.to_string();
            true
        });
        *writes.embedded_body(id).unwrap() = json!({ "update_id": 1, "message": quoting }).to_string().into();
        writes.commit().await.unwrap();
        as_if_upgraded(&fixture).await;
        assert!(stored().await.iter().all(|stored| stored.contains("private words")));

        while fixture.store.upgrade_messages().await.unwrap() {}
        assert!(stored().await.iter().all(|stored| stored.contains("origin") && !stored.contains("private words")));
    }
}

#[tokio::test]
async fn a_held_delivery_is_as_old_as_the_upgrade() {
    for fixture in fixtures_of("unifyport").await {
        let db = &fixture.store.db;
        let is_due = async |before: Position| !workspaces_with_old_holds(db, before).await.unwrap().is_empty();
        fixture.deliver([json!([])]).await;
        let before_upgrade = fixture.store.mark_position().await.unwrap();
        assert!(is_due(before_upgrade).await);

        as_if_upgraded(&fixture).await;
        assert!(!is_due(Position::MAX).await);
        db.execute(sql!("UPDATE upgrades SET upgraded_at = ?", before_upgrade.next())).await.unwrap();
        assert!(!is_due(before_upgrade).await && is_due(Position::MAX).await);
    }
}
