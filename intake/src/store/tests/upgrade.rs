//! What format 2 stored has no parties and no list of copies, and its deleted messages kept their bodies.

use albumd_platform::{retention::Cutoff, sql, telemetry::Trace, time::Time};
use serde_json::{Value, json};

use super::fixture::{Fixture, fixtures_of};
use crate::{
    message::{Change, Fact, Incoming, Message, Outcome, Party},
    providers::tests::source,
    store::{Scan, Store, Work, tables::ages, workspaces_to_upgrade, writes::MessageWrites},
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
    let upgrade = "INSERT INTO upgrades (workspace, last_arrival, read_through) SELECT workspace, latest_position, 0 FROM workspaces";
    for statement in
        ["DELETE FROM copies", "DELETE FROM namesakes", "DELETE FROM people", "DELETE FROM addresses", upgrade]
    {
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
        let (now, conn) = (Time(i64::MAX), &mut fixture.conn().await);
        let mut is_due =
            async |before| !ages::workspaces_with_old_holds(conn, Cutoff { now, before }).await.unwrap().is_empty();
        fixture.deliver([json!([])]).await;
        let before_upgrade = Time(db.now().await.unwrap().0 + 1);
        assert!(is_due(before_upgrade).await);

        as_if_upgraded(&fixture).await;
        assert!(!is_due(now).await);
        db.execute(sql!("UPDATE upgrades SET upgraded_at = ?", before_upgrade)).await.unwrap();
        assert!(!is_due(before_upgrade).await && is_due(now).await);
    }
}

/// Stores a delivery as if `as_then` had read its fact.
async fn deliver_as(fixture: &Fixture, body: &[u8], as_then: impl Fn(&mut Fact)) {
    let mut parsed = fixture.store.settings.sources[&fixture.source].parse(body);
    parsed.items.iter_mut().flat_map(|item| &mut item.fact).for_each(as_then);
    let incoming = Incoming::new(&fixture.store.workspace, &fixture.source, body.to_vec().into(), parsed);
    fixture.commit([Work::Delivery(incoming)]).await;
}

#[tokio::test]
async fn an_old_message_keeps_its_id_and_gives_its_conversation_to_its_senders_other_address() {
    let form = |id: &str, rest: &str| format!("MessageSid={id}&To=whatsapp:%2B100&From=whatsapp:%2B200&Body=a{rest}");
    let old = form("SM1", "&ExternalUserId=whatsapp:US.2");
    for fixture in fixtures_of("twilio").await {
        deliver_as(&fixture, old.as_bytes(), |fact| (fact.is_known_by_account, fact.party) = (false, None)).await;
        let id = messages(&fixture).await[0].id();
        as_if_upgraded(&fixture).await;
        while fixture.store.upgrade_messages().await.unwrap() {}

        for body in [old.clone(), old.clone(), form("SM1", ""), form("SM2", "")] {
            deliver_as(&fixture, body.as_bytes(), |_| {}).await;
        }
        let messages = messages(&fixture).await;
        assert_eq!(Vec::from_iter(messages.iter().map(|it| &*it.scope.conversation)), ["whatsapp:US.2"; 2]);
        assert_eq!(messages[0].id(), id);
    }
}

#[tokio::test]
async fn an_old_wamid_is_found_by_a_deletion_that_spells_it_with_the_user_id() {
    // Both have the token `A1`, with the number 200 and with the user id `US.2`.
    let (by_number, by_user_id) = ("wamid.HBgDMjAwFQIAEhgCQTEA", "wamid.HBgEVVMuMhUUABIYAkExAA==");
    let webhook = |message: Value| {
        let value = json!({ "metadata": { "phone_number_id": "shop" }, "messages": [message] });
        json!({ "object": "whatsapp_business_account", "entry": [{ "changes": [{ "field": "messages", "value": value }] }] })
    };
    let text = |id| {
        webhook(json!({ "id": id, "from": "200", "from_user_id": "US.2", "type": "text", "text": { "body": "a" } }))
    };
    for fixture in fixtures_of("meta").await {
        fixture.deliver([text("opaque")]).await;
        let (mut old, mut writes) =
            (messages(&fixture).await.remove(0), MessageWrites::begin(&fixture.store).await.unwrap());
        old.provider_id = by_number.into();
        let fact = fixture.incoming(&text("opaque")).parsed.items.remove(0).fact.unwrap();
        let created = writes.edit_or_create(old.id(), &fixture.source, &fact, &Trace::default()).await.unwrap();
        *created.unwrap() = old.clone();
        writes.commit().await.unwrap();

        let revoke =
            json!({ "from_user_id": "US.2", "type": "revoke", "revoke": { "original_message_id": by_user_id } });
        fixture.deliver([text(by_number), webhook(revoke)]).await;
        let [_, found] = &messages(&fixture).await[..] else { panic!("it has been stored again") };
        assert!(found.id() == old.id() && found.deleted);
    }
}

#[tokio::test]
async fn an_account_stays_with_the_source_that_an_earlier_format_had_it_from() {
    let data = json!({ "key": { "id": "m", "remoteJid": "1@s.whatsapp.net" }, "message": { "conversation": "a" } });
    let upsert = json!({ "event": "messages.upsert", "instance": "shop", "data": data });
    for fixture in fixtures_of("evolution").await {
        fixture.deliver([upsert.clone()]).await;
        let mut settings = fixture.store.settings.clone();
        settings.sources.insert("second".into(), source("evolution"));
        let store = Store::open(&fixture.store.db, &fixture.store.workspace, &settings).await.unwrap();
        let mut accounts = Vec::new();
        for (name, source) in &settings.sources {
            let (body, parsed) = (upsert.to_string().into(), source.parse(upsert.to_string().as_bytes()));
            accounts.push(
                store
                    .incoming(name, source, body, parsed)
                    .await
                    .unwrap()
                    .parsed
                    .items
                    .remove(0)
                    .fact
                    .unwrap()
                    .scope
                    .account,
            );
        }
        assert_eq!(accounts, ["shop@second", "shop"]);
    }
}

#[tokio::test]
async fn a_gateways_old_messages_show_both_addresses_of_their_sender() {
    let evolution = |key: Value| {
        let data = json!({ "key": key, "message": { "conversation": "a" } });
        ("evolution", json!({ "event": "messages.upsert", "instance": "shop", "data": data }))
    };
    let waha = |id: &str, key: Value| {
        let payload = json!({ "id": id, "body": "a", "_data": { "key": key } });
        ("waha", json!({ "event": "message", "session": "shop", "payload": payload }))
    };
    let number = "1@s.whatsapp.net";
    for ((kind, body), keeps_body) in [
        (evolution(json!({ "id": "m", "remoteJid": "9@lid", "remoteJidAlt": number })), false),
        (evolution(json!({ "id": "m", "remoteJid": number, "remoteJidAlt": "9@lid", "fromMe": true })), false),
        (
            evolution(json!({ "id": "m", "remoteJid": "5@g.us", "participant": "9@lid", "participantAlt": number })),
            false,
        ),
        (waha("false_9@lid_m", json!({ "remoteJidAlt": number })), false),
        (waha("false_5@g.us_m_9@lid", json!({ "participantAlt": number })), false),
        (waha("false_1@c.us_m", json!({ "remoteJidAlt": "9@lid" })), true),
    ] {
        for fixture in fixtures_of(kind).await {
            let mut incoming = fixture.incoming(&body);
            let Ok(Fact { change: Change::Layer(layer), .. }) = &mut incoming.parsed.items[0].fact else { panic!() };
            let mut json = layer.content.json.parse::<Value>().unwrap();
            json.as_object_mut().unwrap().remove("_data");
            (layer.content.json, layer.content.sender_aliases) = (json.to_string(), None);
            if !keeps_body {
                incoming.body.clear();
            }
            fixture.commit([Work::Delivery(incoming)]).await;
            as_if_upgraded(&fixture).await;
            while fixture.store.upgrade_messages().await.unwrap() {}

            let [known] = &fixture.store.find_people(|_| true).await.unwrap()[..] else { panic!("{body}") };
            let [first, lid] = &known.person.addresses[..] else { panic!("{body}") };
            assert!(first.starts_with("1@") && lid == "9@lid", "{body}");
        }
    }
}

#[tokio::test]
async fn the_second_gateway_finds_its_own_old_messages_under_the_name_that_it_shared() {
    let upsert = |id: &str| {
        let data = json!({ "key": { "id": id, "remoteJid": "1@s.whatsapp.net" }, "message": { "conversation": id } });
        json!({ "event": "messages.upsert", "instance": "shop", "data": data })
    };
    let key = json!({ "id": "deleted", "remoteJid": "1@s.whatsapp.net" });
    let deletion = json!({ "event": "messages.delete", "instance": "shop", "data": key });
    for mut fixture in fixtures_of("evolution").await {
        let mut settings = fixture.store.settings.clone();
        settings.sources.insert("second".into(), source("evolution"));
        fixture.store = Store::open(&fixture.store.db, &fixture.store.workspace, &settings).await.unwrap();
        fixture.deliver([upsert("of the first")]).await;
        fixture.source = "second".into();
        fixture.deliver(["erased", "retried", "deleted"].map(upsert)).await;
        fixture.store.erase_messages(vec![messages(&fixture).await[1].id()]).await.unwrap();
        as_if_upgraded(&fixture).await;

        let (store, name) = (&fixture.store, &fixture.source);
        for body in ["erased", "retried", "of the first"].map(upsert).iter().chain([&deletion]).map(Value::to_string) {
            let source = &store.settings.sources[name];
            let incoming = store.incoming(name, source, body.clone().into(), source.parse(body.as_bytes())).await;
            fixture.commit([Work::Delivery(incoming.unwrap())]).await;
        }
        let messages = messages(&fixture).await;
        let found = Vec::from_iter(messages.iter().map(|it| (&*it.scope.account, &*it.provider_id, it.deleted)));
        let old = [("shop", "of the first", false), ("shop", "retried", false), ("shop", "deleted", true)];
        assert_eq!(found, [&old[..], &[("shop@second", "of the first", false)]].concat());
    }
}
