//! An empty workspace on each database, and changes to relay to it.

use std::sync::Arc;

use albumd_platform::{
    db::{Conn, Scratch, Sql},
    identity::{AlbumId, MessageId, Scope},
    names::WorkspaceName,
    position::Position,
    telemetry::Trace,
    time::Time,
};
use albumd_proto::v1::{self as pb, DecisionKind};

use crate::{
    rules::{
        albums::Progress,
        feed::Subject,
        messages::{Message, Receipt, Revision},
        projection::{History, RelayedChange},
        workspace::WorkspaceRules,
    },
    settings::WorkspaceSettings,
    store::{
        SharedWriter, Writer,
        database::Database,
        handle::Store,
        tables::{decisions, feed},
    },
};

pub(crate) fn acme() -> WorkspaceName {
    "acme".into()
}

pub(crate) fn scope() -> Scope {
    Scope { provider: "whatsapp".into(), account: "shop".into(), conversation: "a\0b".into() }
}

pub(super) fn album_id() -> AlbumId {
    scope().key(&acme()).album("album")
}

pub(super) fn message_id(number: i64) -> MessageId {
    scope().key(&acme()).message(&number.to_string())
}

/// A change that has yet to be validated. With no message, it is an erasure.
pub(crate) struct Relayed {
    id: MessageId,
    pub message: Option<Message>,
}

/// The live message `number`, which came at that second. With a total it is in the album.
pub(super) fn message(number: i64, total: Option<i64>, change: impl FnOnce(&mut pb::Message)) -> Relayed {
    message_in(scope(), number, total, change)
}

pub(crate) fn message_in(
    scope: Scope,
    number: i64,
    total: Option<i64>,
    change: impl FnOnce(&mut pb::Message),
) -> Relayed {
    let (time, conversation) = (Time::from_seconds(number), scope.key(&acme()));
    let id = conversation.message(&number.to_string());
    let mut content = pb::Message {
        id: id.to_string(),
        scope: Some(scope.into()),
        provider_message_id: number.to_string(),
        album_id: total.map(|_| conversation.album("album").to_string()).unwrap_or_default(),
        album_total: total,
        origin: pb::Origin::Inbound.into(),
        author: pb::Author::Customer.into(),
        sort_time: Some(time.into()),
        received_at: Some(time.into()),
        version: 1,
        ..Default::default()
    };
    change(&mut content);
    let message = Message {
        content,
        provider_album_id: "album".into(),
        arrival: Position(time.0),
        receipt: Some(Receipt { time, arrival: Position(time.0) }),
        forwarded: false,
        is_notice: false,
        is_stand_in: false,
        is_hidden_from_search: false,
        may_be_automatic: false,
        objects: Default::default(),
    };
    Relayed { id, message: Some(message) }
}

pub(crate) fn standalone(number: i64) -> Relayed {
    message(number, None, |_| {})
}

pub(super) fn child(number: i64, total: i64) -> Relayed {
    message(number, Some(total), |_| {})
}

pub(super) fn erasure(number: i64) -> Relayed {
    Relayed { id: message_id(number), message: None }
}

pub(crate) struct Fixture {
    pub database: Database,
    pub store: Arc<Store>,
    writer: Writer,
    _scratch: Scratch,
}

impl Fixture {
    pub(super) async fn each() -> Vec<Self> {
        let mut fixtures = Vec::new();
        for scratch in Scratch::each() {
            fixtures.push(Self::on(scratch).await);
        }
        fixtures
    }

    pub(crate) async fn on(scratch: Scratch) -> Self {
        Self::with_rules(scratch, WorkspaceSettings::default().rules(&acme())).await
    }

    pub(super) async fn with_rules(scratch: Scratch, rules: WorkspaceRules) -> Self {
        let database = Database::serve(&scratch.url.as_str().into()).await.unwrap();
        let store = Arc::new(Store::new(&database, rules));
        store.create_workspace_if_missing().await.unwrap();
        let writer = Writer::start(store.clone(), &SharedWriter::start());
        Self { database, store, writer, _scratch: scratch }
    }

    pub(crate) async fn execute(&self, statement: Sql) {
        self.store.db.execute(statement).await.unwrap();
    }

    /// Returns how many changes were refused, by validation or by the store.
    pub(crate) async fn apply(&self, relayed: impl IntoIterator<Item = Relayed>) -> usize {
        let mut changes = Vec::new();
        let mut invalid = 0;
        for Relayed { id, message } in relayed {
            match message.map(|message| Revision::new(&acme(), id, message)).transpose() {
                Ok(revision) => changes.push(RelayedChange {
                    id,
                    revision,
                    has_expired: false,
                    history: History::New,
                    trace: Trace::default(),
                }),
                Err(_) => invalid += 1,
            }
        }
        invalid + self.writer.apply_relayed(&"wa".into(), changes).await.unwrap().len()
    }

    /// Fires timers by a report that the source has been applied through this second.
    pub(super) async fn fire_timers(&self, second: i64) {
        self.fire_timers_knowing(second, Position::MAX).await;
    }

    pub(super) async fn fire_timers_knowing(&self, second: i64, latest_arrival: Position) {
        let progress = Progress { applied_through: Time::from_seconds(second), latest_arrival };
        self.writer.fire_timers("wa".into(), progress).await.unwrap();
    }

    pub(super) async fn conn(&self) -> Conn {
        self.store.db.read().await.unwrap()
    }

    /// The kind and the number of messages of each of the album's decisions.
    pub(super) async fn decisions(&self) -> Vec<(DecisionKind, usize)> {
        let Some(album) = self.store.album(&Default::default(), album_id()).await.unwrap() else { return Vec::new() };
        let decisions = decisions::of_album(&mut self.conn().await, &album, 0, |_| true).await.unwrap();
        decisions.into_iter().map(|decision| (decision.kind(), decision.message_ids.len())).collect()
    }

    pub(super) async fn feed(&self) -> Vec<Subject> {
        let entries = feed::after(&mut self.conn().await, &acme(), Position(0), &"".into(), 1000).await.unwrap();
        entries.into_iter().map(|(_, entry)| entry.subject).collect()
    }

    pub(super) async fn message(&self, number: i64) -> Option<pb::Message> {
        Some(self.store.message(&Default::default(), message_id(number)).await.unwrap()?.content)
    }
}
