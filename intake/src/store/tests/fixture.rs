//! An empty workspace on each database, and deliveries for it.

use std::sync::Arc;

use albumd_platform::{
    db::{Conn, Db, Scratch},
    identity::{MessageId, Scope},
    names::{ObjectName, SourceName},
    position::Position,
    sql,
    telemetry::Trace,
};
use serde_json::{Value, json};

use crate::{
    message::{AttemptResult, ClaimedDownload, FinishedAttempt, Incoming, Message, Outcome, Stored},
    providers::tests::source,
    settings::WorkspaceSettings,
    store::{DeliveryScan, SCHEMA, Store, Work, tables::messages},
};

pub(crate) struct Fixture {
    pub store: Arc<Store>,
    pub source: SourceName,
    _scratch: Scratch,
}

pub(super) async fn fixtures() -> Vec<Fixture> {
    fixtures_of("unifyport").await
}

pub(super) async fn fixtures_of(kind: &str) -> Vec<Fixture> {
    let mut fixtures = Vec::new();
    for scratch in Scratch::each() {
        fixtures.push(Fixture::on(scratch, kind).await);
    }
    fixtures
}

pub(super) fn event(kind: &str, data: Value) -> Value {
    let mut event = json!({ "id": "event", "type": kind, "provider": "whatsapp", "account_id": "shop", "data": data });
    event["data"]["conversation"] = json!({ "id": "chat" });
    event
}

pub(crate) fn received(id: &str) -> Value {
    let attachments = json!([{ "type": "image", "url": "https://files.example/a" }]);
    event("message.received", json!({ "message": { "id": id, "text": "a\0b", "attachments": attachments } }))
}

pub(super) fn id(provider_id: &str) -> MessageId {
    Scope { provider: "whatsapp".into(), account: "shop".into(), conversation: "chat".into() }
        .key(&"acme".into())
        .message(provider_id)
}

impl Fixture {
    /// The workspace has one source, which is of this kind.
    pub(crate) async fn on(scratch: Scratch, kind: &str) -> Self {
        let sources = [("wa".into(), source(kind))].into();
        let settings = WorkspaceSettings { download_media: true, keep_held: None, sources, ..Default::default() };
        let db = Db::serve(&scratch.url.as_str().into(), SCHEMA).await.unwrap();
        let store = Store::open(&db, &"acme".into(), &settings).await.unwrap();
        Self { store, source: "wa".into(), _scratch: scratch }
    }

    pub(super) fn incoming(&self, body: &Value) -> Incoming {
        let body = body.to_string();
        let parsed = self.store.settings.sources[&self.source].parse(body.as_bytes());
        Incoming::new(&self.store.workspace, &self.source, body.into(), parsed)
    }

    pub(super) async fn commit(&self, work: impl IntoIterator<Item = Work>) -> Vec<Outcome> {
        self.store.commit(&Vec::from_iter(work)).await.unwrap()
    }

    pub(crate) async fn deliver(&self, bodies: impl IntoIterator<Item = Value>) -> Vec<Outcome> {
        self.commit(bodies.into_iter().map(|body| Work::Delivery(self.incoming(&body)))).await
    }

    pub(super) async fn conn(&self) -> Conn {
        self.store.db.read().await.unwrap()
    }

    pub(super) async fn message(&self, provider_id: &str) -> Option<Message> {
        messages::load(&mut self.conn().await, vec![id(provider_id)])
            .await
            .unwrap()
            .into_values()
            .next()?
            .map(|record| record.message)
    }

    pub(crate) async fn outbox(&self) -> Vec<MessageId> {
        let rows = self.store.outbox(&self.source).head(&mut self.conn().await, Position::MIN, 1000).await.unwrap();
        rows.into_iter().map(|row| row.message_id).collect()
    }

    /// Every stored body, sorted.
    pub(super) async fn bodies(&self) -> Vec<String> {
        let mut bodies = Vec::new();
        for mut scan in DeliveryScan::ALL {
            while let Some(page) = self.store.scan_deliveries(&mut scan).await.unwrap() {
                self.store
                    .for_each_body(&page, |_, body| bodies.push(String::from_utf8_lossy(body).into()))
                    .await
                    .unwrap();
            }
        }
        bodies.sort();
        bodies
    }

    pub(super) async fn orphan_files(&self) -> Vec<ObjectName> {
        let rows = self.conn().await.all(sql!("SELECT object FROM orphan_files ORDER BY position")).await.unwrap();
        rows.into_iter().map(|(object,)| object).collect()
    }

    /// Claims the only download, whether or not it is due.
    pub(super) async fn claim(&self) -> FinishedAttempt {
        self.store.db.execute(sql!("UPDATE downloads SET due_at = 0")).await.unwrap();
        let (queue, _) = self.store.download_queues().await.unwrap()[0];
        let ClaimedDownload { id, object, .. } =
            self.store.claim_downloads(queue, 1, None).await.unwrap().unwrap().remove(0);
        let result = AttemptResult::Stored(Stored {
            object: object.clone(),
            size: 1,
            sha256: String::new(),
            mime_type: None,
            contacts: Vec::new(),
        });
        FinishedAttempt { attachment: id, object, upload_id: None, result, trace: Trace::default() }
    }
}
