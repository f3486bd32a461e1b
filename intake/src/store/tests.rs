//! Intake's store, on each database.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    db::{Committer, Scratch},
    identity::{MessageId, Scope},
    telemetry::Trace,
};
use serde_json::{Value, json};

use super::*;
use crate::{
    Source, WorkspaceSettings,
    child::{Child, Stored},
    commit::{Work, Writer},
    delivery::{Incoming, Outcome},
    download::{Ending, Finished},
    service::Workspace,
};

struct Store {
    workspace: Arc<Workspace>,
    _scratch: Scratch,
}

async fn stores() -> Vec<Store> {
    let table = [("kind", "unifyport"), ("secrets", "secret")].map(|(key, value)| (key.to_owned(), value.into()));
    let sources = [("wa".to_owned(), Source::new(table.into()).unwrap())].into();
    let (settings, mut stores) = (WorkspaceSettings { download_media: true, sources }, Vec::new());
    for scratch in Scratch::each() {
        let db = Db::serve(&scratch.url.as_str().into(), SCHEMA).await.unwrap();
        stores.push(Store { workspace: Workspace::open(&db, "acme", &settings).await.unwrap(), _scratch: scratch });
    }
    stores
}

fn event(kind: &str, data: Value) -> Value {
    let mut event = json!({ "id": "event", "type": kind, "provider": "whatsapp", "account_id": "shop", "data": data });
    event["data"]["conversation"] = json!({ "id": "chat" });
    event
}

fn received(id: &str) -> Value {
    let attachments = json!([{ "type": "image", "url": "https://files.example/a" }]);
    event("message.received", json!({ "message": { "id": id, "text": "a\0b", "attachments": attachments } }))
}

fn id(provider_id: &str) -> MessageId {
    Scope { provider: "whatsapp".into(), account: "shop".into(), conversation: "chat".into() }
        .key("acme")
        .message(provider_id)
}

impl Store {
    fn incoming(&self, body: &Value) -> Incoming {
        Incoming::new("acme", "wa", &self.workspace.sources["wa"], body.to_string().into(), Trace::default())
    }

    async fn commit(&self, work: impl IntoIterator<Item = Work>) -> Vec<Outcome> {
        Writer::of(&self.workspace).commit_now(&Vec::from_iter(work)).await.unwrap()
    }

    async fn deliver(&self, bodies: impl IntoIterator<Item = Value>) -> Vec<Outcome> {
        self.commit(bodies.into_iter().map(|body| Work::Delivery(self.incoming(&body)))).await
    }

    async fn conn(&self) -> albumd_platform::db::Conn {
        self.workspace.db.read().await.unwrap()
    }

    async fn child(&self, provider_id: &str) -> Option<Child> {
        children::load(&mut self.conn().await, vec![id(provider_id)]).await.unwrap().into_values().next()?
    }

    async fn outbox(&self) -> Vec<MessageId> {
        let rows = outbox::head(&mut self.conn().await, "acme", "wa", 0, 1000).await.unwrap();
        rows.into_iter().map(|row| row.child_id).collect()
    }

    async fn strays(&self) -> Vec<String> {
        let rows = self.conn().await.all(sql!("SELECT object FROM strays ORDER BY position")).await.unwrap();
        rows.into_iter().map(|(object,)| object).collect()
    }

    /// Claims the only download, whether or not it is due.
    async fn claim(&self) -> Finished {
        self.workspace.db.execute(sql!("UPDATE downloads SET due_at = 0")).await.unwrap();
        let queue = downloads::queues(&self.workspace.db, "acme").await.unwrap()[0].0;
        let mut change = Change::begin(&self.workspace).await.unwrap();
        let (row, object) = downloads::claim(&mut change, queue, 1, false).await.unwrap().remove(0);
        change.commit().await.unwrap();
        let ending = Ending::Stored(Stored { object: object.clone(), size: 1, sha256: String::new(), mime_type: None });
        Finished { attachment: row.id, object, upload_id: None, ending, trace: Trace::default() }
    }
}

#[tokio::test]
async fn one_commit_keeps_its_order_at_every_size_and_text_comes_back_unchanged() {
    for store in stores().await {
        let mut expected = Vec::new();
        for size in [1, 3, 128, 200] {
            let ids = Vec::from_iter((0..size).map(|number| format!("{size}-{number}")));
            store.deliver(ids.iter().map(|id| received(id))).await;
            expected.extend(ids.iter().map(|it| id(it)));
        }
        assert_eq!(store.outbox().await, expected);
        assert_eq!(store.child("200-199").await.unwrap().view().unwrap().message.unwrap().text, "a\0b");
    }
}

#[tokio::test]
async fn a_repeat_is_stored_once_in_one_commit_or_two_and_changes_nothing() {
    use Outcome::{Applied, Duplicate, Held, Ignored};
    for store in stores().await {
        let bodies = [received("a"), received("a"), event("message.read", json!({})), json!([])];
        assert_eq!(store.deliver(bodies.clone()).await, [Applied, Duplicate, Ignored, Held]);
        assert_eq!(store.deliver(bodies).await, [Duplicate; 4]);

        let mut under_another_id = received("a");
        under_another_id["id"] = "another".into();
        assert_eq!(store.deliver([under_another_id]).await, [Applied]);
        assert_eq!(store.outbox().await, [id("a")]);
    }
}

#[tokio::test]
async fn a_stale_delivery_is_held_until_it_is_signed_afresh() {
    for store in stores().await {
        let stale = || Work::Delivery(Incoming { stale: Some("too old".into()), ..store.incoming(&received("a")) });
        assert_eq!(store.commit([stale()]).await, [Outcome::Held]);
        assert_eq!(store.child("a").await, None);
        assert_eq!(store.deliver([received("a")]).await, [Outcome::Applied]);
        assert_eq!(store.commit([stale()]).await, [Outcome::Duplicate]);
        assert_eq!(depths(&store.workspace.db, "acme").await.unwrap().held, 0);
    }
}

#[tokio::test]
async fn every_child_of_a_batch_leads_back_to_it_and_a_bad_item_spoils_none() {
    for store in stores().await {
        let history = event("conversation.history", json!({ "messages": [{ "id": "a" }, {}, { "id": "b" }] }));
        assert_eq!(store.deliver([history, received("b")]).await, [Outcome::Held, Outcome::Applied]);
        assert_eq!(store.outbox().await, [id("a"), id("b")]);
        for (child, count) in [("a", 1), ("b", 2), ("c", 0)] {
            assert_eq!(deliveries::mentioning(&mut store.conn().await, vec![id(child)]).await.unwrap().len(), count);
        }
    }
}

#[tokio::test]
async fn revisions_go_on_rising_when_the_counter_is_set_back() {
    for store in stores().await {
        store.deliver([received("a")]).await;
        let before = store.child("a").await.unwrap().revision;
        store.workspace.db.execute(sql!("UPDATE workspaces SET position = 0")).await.unwrap();
        store.deliver([received("b")]).await;
        assert!(store.child("b").await.unwrap().revision > before);
    }
}

#[tokio::test]
async fn a_backlog_lasts_until_albums_has_answered_for_it() {
    for store in stores().await {
        let db = &store.workspace.db;
        store.deliver([received("a")]).await;
        let outbox::Backlogs { now, positions, sources: backlogs } = outbox::backlogs(db).await.unwrap();
        assert!(positions["acme"] >= store.child("a").await.unwrap().view().unwrap().live.unwrap().arrival);
        assert!(backlogs[0].since.is_some_and(|since| since <= now));

        let mut tx = db.write().await.unwrap();
        outbox::remove(&mut tx, "acme", "wa", 0, (now + Duration::from_secs(1)).0);
        tx.commit().await.unwrap();
        assert_eq!(outbox::backlogs(db).await.unwrap().sources[0].since, None);
    }
}

#[tokio::test]
async fn only_the_latest_claim_counts_and_a_file_that_counts_is_never_a_stray() {
    for store in stores().await {
        store.deliver([received("a")]).await;
        let (lapsed, current) = (store.claim().await, store.claim().await);
        for finished in [&lapsed, &current, &current] {
            store.commit([Work::Download(finished.clone())]).await;
        }
        assert_eq!(Vec::from_iter(store.child("a").await.unwrap().objects()), [(current.attachment, &*current.object)]);
        assert!(store.strays().await.iter().all(|object| *object == lapsed.object));
        assert_eq!(depths(&store.workspace.db, "acme").await.unwrap().downloads, 0);

        store.deliver([event("message.deleted", json!({ "message": { "id": "a" } }))]).await;
        assert_eq!(store.strays().await.last(), Some(&current.object));
    }
}

#[tokio::test]
async fn a_file_that_lands_in_the_commit_that_deletes_its_message_is_a_stray() {
    for store in stores().await {
        store.deliver([received("a")]).await;
        let (finished, deletion) = (store.claim().await, event("message.deleted", json!({ "message": { "id": "a" } })));
        store.commit([Work::Download(finished.clone()), Work::Delivery(store.incoming(&deletion))]).await;
        assert_eq!(store.child("a").await.unwrap().objects().count(), 0);
        assert!(store.strays().await.contains(&finished.object));
    }
}

#[tokio::test]
async fn a_commit_that_names_more_than_it_can_hold_applies_all_of_it_in_order() {
    for store in stores().await {
        let ids = Vec::from_iter((0..24).map(|number| number.to_string()));
        let large =
            |id: &String| event("message.received", json!({ "message": { "id": id, "text": "t".repeat(400 << 10) } }));
        store.deliver(ids.iter().map(large).chain([received("file")])).await;
        let finished = store.claim().await;

        let copies = |sent_at| Vec::from_iter(ids.iter().map(|id| json!({ "id": id, "sent_at": sent_at })));
        let history =
            |messages| Work::Delivery(store.incoming(&event("conversation.history", json!({ "messages": messages }))));
        let deletion = Work::Delivery(store.incoming(&event("message.deleted", json!({ "message": { "id": "0" } }))));
        store.commit([Work::Download(finished.clone()), history(copies("2026-01-01T00:00:00Z")), deletion]).await;

        for id in &ids {
            let message = store.child(id).await.unwrap().view().unwrap().message.unwrap();
            assert_eq!((message.sent_at.is_some(), message.deleted), (true, id == "0"), "{id}");
        }
        assert_eq!(store.child("file").await.unwrap().objects().count(), 1);
        assert_eq!(store.strays().await, [""; 0]);
    }
}

#[tokio::test]
async fn an_erased_child_and_its_body_stay_gone() {
    for store in stores().await {
        store.deliver([received("a")]).await;
        crate::retention::erase(&store.workspace, vec![id("a")], true).await.unwrap();
        assert_eq!(store.deliver([received("a")]).await, [Outcome::Ignored]);
        assert_eq!(store.child("a").await, None);
        assert_eq!(
            store.conn().await.all::<(Vec<u8>,)>(sql!("SELECT body FROM deliveries")).await.unwrap(),
            [(vec![],)]
        );
    }
}

#[tokio::test]
async fn one_replica_polls_until_its_lease_lapses() {
    for store in stores().await {
        let lease =
            |holder, seconds| pollers::lease(&store.workspace.db, "acme", "bot", holder, Duration::from_secs(seconds));
        assert_eq!(
            [lease(1, 600).await.unwrap(), lease(2, 600).await.unwrap(), lease(1, 600).await.unwrap()],
            [true, false, true]
        );
        store.workspace.db.execute(sql!("UPDATE pollers SET held_until = 0")).await.unwrap();
        assert!(lease(2, 600).await.unwrap());
    }
}

#[tokio::test]
async fn queues_are_vacuumed_by_count_unless_an_operator_has_tuned_them() {
    let Some(scratch) = Scratch::postgres() else { return };
    let start = async || Db::serve(&scratch.url.as_str().into(), SCHEMA).await.unwrap();
    start().await;
    let server = sqlx::PgPool::connect(&scratch.url).await.unwrap();
    sqlx::query("ALTER TABLE intake.forwards SET (autovacuum_vacuum_threshold = 7)").execute(&server).await.unwrap();
    start().await;

    let thresholds = "
        SELECT relname::text, option_value FROM pg_class, pg_options_to_table(reloptions)
        WHERE option_name = 'autovacuum_vacuum_threshold' ORDER BY 1";
    let thresholds: Vec<(String, String)> = sqlx::query_as(thresholds).fetch_all(&server).await.unwrap();
    assert_eq!(thresholds, [("downloads".into(), "20000".into()), ("forwards".into(), "7".into())]);
}
