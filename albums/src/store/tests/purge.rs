//! A purge leaves nothing of its workspace in any table, and all of every other.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    db::{Purge, Scratch},
    identity::Scope,
    names::WorkspaceName,
    position::Position,
    sql,
    telemetry::Trace,
    time::Time,
};
use tokio::time::timeout;

use super::fixture::{message_in, scope};
use crate::{
    rules::{
        albums::{Progress, SourceId, SourceReport},
        jobs::ConsumerPolicy,
        messages::Revision,
        projection::{History, RelayedChange},
        workspace::WorkspaceRules,
    },
    settings::WorkspaceSettings,
    store::{Database, SharedWriter, Store, Writer},
};

/// They have nothing of any workspace's data.
const SHARED: [&str; 10] = [
    "history",
    "marks",
    "_sqlx_migrations",
    "never_updated",
    "probes",
    "restores",
    "scrubs",
    "settings_head",
    "shared_watermark",
    "stored_workspaces",
];

/// The live message `number`, which is in the album if it has a total.
fn change(name: &WorkspaceName, number: i64, total: Option<i64>) -> RelayedChange {
    let scope = Scope { conversation: format!("chat {}", total.unwrap_or(number % 3)), ..scope() };
    let (key, thread) = (scope.key(name), if number % 2 == 0 { "topic" } else { "" });
    let id = key.message(&number.to_string());
    let relayed = message_in(scope, number, total, |message| {
        (message.id, message.thread_id, message.sender_name) = (id.to_string(), thread.into(), "Ann".into());
        message.album_id = total.map(|_| key.album("album").to_string()).unwrap_or_default();
    });
    let revision = Some(Revision::new(name, id, relayed.message.unwrap()).unwrap());
    RelayedChange { id, revision, has_expired: false, history: History::New, trace: Trace::default() }
}

/// It has more messages than a page, and an album that was decided twice and has forgotten its first message.
async fn fill(database: &Database, name: &WorkspaceName) -> Writer {
    let consumers = ["bot", "archive"].map(|name| (name.into(), ConsumerPolicy::default())).into();
    let rules = WorkspaceRules { name: name.clone(), policy: Default::default(), consumers };
    let store = Arc::new(Store::new(database, rules));
    store.create_workspace_if_missing().await.unwrap();
    let writer = Writer::start(store, &SharedWriter::start());
    let apply = async |changes| assert!(writer.apply_relayed(&"wa".into(), changes).await.unwrap().is_empty());
    let progress = Progress { applied_through: Time::from_seconds(9999), latest_arrival: Position::MAX };
    for children in [1..3, 3..4] {
        apply(children.map(|number| change(name, number, Some(9))).collect()).await;
        writer.fire_timers("wa".into(), progress).await.unwrap();
    }
    apply(vec![RelayedChange::expiry(change(name, 1, Some(9)).id)]).await;
    database.forget_expired(Time(i64::MAX)).await.unwrap();
    apply((10..260).map(|number| change(name, number, None)).collect()).await;
    apply(vec![RelayedChange { revision: None, ..change(name, 10, None) }]).await;
    writer
}

#[tokio::test]
async fn a_purge_leaves_every_table_as_it_was_before_the_workspace_came() {
    let name = &WorkspaceName::from("shop");
    let ignored = &[&SHARED[..], &["purges"]].concat();
    for scratch in Scratch::each() {
        let database = Database::serve(&scratch.url.as_str().into()).await.unwrap();
        let db = &database.db;
        for other in ["Shop", "shop-2"] {
            fill(&database, &other.into()).await;
            db.fill_tables_of(other, ignored).await;
        }
        let before = db.contents(&SHARED).await;
        let lagging = fill(&database, name).await;
        db.fill_tables_of(name, ignored).await;
        let filled = db.contents(ignored).await;
        for (table, rows) in &filled {
            assert!(rows.len() > before[table].len(), "the test adds no row to {table}");
        }

        // Runs are cut short at ever later points, and the last two race each other.
        Purge::begin(db, name).await.unwrap();
        for milliseconds in (0..30).step_by(3) {
            let _may_be_cut_short = timeout(Duration::from_millis(milliseconds), database.purge_workspace(name)).await;
        }
        tokio::try_join!(database.purge_workspace(name), database.purge_workspace(name)).unwrap();
        assert!(lagging.apply_relayed(&"wa".into(), vec![change(name, 999, None)]).await.is_err());
        let report =
            (SourceId { workspace: name.clone(), source: "wa".into() }, SourceReport::shared(Time(1), Time(1)));
        database.store_reports(None, &[report].into()).await.unwrap();
        for (table, rows) in db.contents(&SHARED).await {
            assert!(rows == before[&table], "{table}");
        }
        let (scrubs,): (i64,) = db.read().await.unwrap().one(sql!("SELECT requested FROM scrubs")).await.unwrap();
        database.purge_workspace(name).await.unwrap();
        let after: (i64,) = db.read().await.unwrap().one(sql!("SELECT requested FROM scrubs")).await.unwrap();
        assert_eq!(after.0 > scrubs, !db.is_shared());

        // The same messages come again, and lead to the same rows.
        fill(&database, name).await;
        let again = db.contents(ignored).await;
        for table in ["messages", "albums", "decisions", "jobs", "turns"] {
            assert_eq!(again[table].len(), filled[table].len(), "{table}");
        }
    }
}

#[tokio::test]
async fn a_run_that_has_fallen_behind_deletes_nothing_of_a_new_workspace() {
    let name = &WorkspaceName::from("shop");
    for scratch in Scratch::each() {
        let database = Database::serve(&scratch.url.as_str().into()).await.unwrap();
        let mut late = Purge::begin(&database.db, name).await.unwrap();
        database.purge_workspace(name).await.unwrap();
        fill(&database, name).await;
        assert!(!late.is_under_way().await.unwrap());

        let mut overtaken = Purge::begin(&database.db, name).await.unwrap();
        Store::new(&database, WorkspaceSettings::default().rules(name)).create_workspace_if_missing().await.unwrap();
        assert!(overtaken.is_under_way().await.is_err());
    }
}
