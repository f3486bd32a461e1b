//! A purge leaves nothing of its workspace in any table or in the media store, and all of every other.

use std::{collections::BTreeSet, fs, sync::Arc, time::Duration};

use albumd_platform::{
    db::{Db, Purge, Scratch},
    media::MediaStore,
    names::{ObjectName, WorkspaceName},
    sql,
};
use futures::TryStreamExt;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::fixture::received;
use crate::{
    message::{Incoming, Outcome},
    providers::tests::source,
    settings::WorkspaceSettings,
    store::{Beat, PollerId, SCHEMA, Scan, Store, Work, beat, move_format_1_rows, purge_workspace, removed_files},
};

/// They have nothing of any workspace's data.
const SHARED: [&str; 11] = [
    "forgotten_files",
    "heartbeat",
    "history",
    "marks",
    "_sqlx_migrations",
    "never_updated",
    "probes",
    "refill_lease",
    "scrubs",
    "settings_head",
    "stored_workspaces",
];

async fn deliver(store: &Arc<Store>, kind: &str, bodies: Vec<Value>) -> anyhow::Result<Vec<Outcome>> {
    let mut work = Vec::new();
    for body in bodies.iter().map(Value::to_string) {
        let parsed = store.settings.sources[kind].parse(body.as_bytes());
        work.push(Work::Delivery(Incoming::new(&store.workspace, &kind.into(), body.into(), parsed)));
    }
    Ok(store.commit(&work).await?)
}

/// It has more messages than a page, namesakes, a person, a quote, an erased message and a held delivery.
async fn fill(db: &Db, media: &MediaStore, name: &str) -> Arc<Store> {
    let sources = ["unifyport", "evolution", "telegram"].map(|kind| (kind.into(), source(kind))).into();
    let settings = WorkspaceSettings { download_media: true, sources, ..Default::default() };
    let store = Store::open(db, &name.into(), &settings).await.unwrap();
    let photos = (0..250).map(|number| received(&number.to_string()));
    let outcomes = deliver(&store, "unifyport", photos.collect()).await.unwrap();
    assert!(outcomes.iter().all(|outcome| *outcome == Outcome::Applied));
    let first = store.scan(&mut Scan::ALL.clone()).await.unwrap().unwrap()[0].id;
    store.erase_messages(vec![first]).await.unwrap();
    deliver(&store, "unifyport", vec![json!([])]).await.unwrap();

    let upsert = |key: Value| {
        let data = json!({ "key": key, "message": { "conversation": "hello" } });
        json!({ "event": "messages.upsert", "instance": "shop", "data": data })
    };
    let keys = [
        json!({ "id": "same", "remoteJid": "1@s.whatsapp.net", "remoteJidAlt": "7@lid" }),
        json!({ "id": "same", "remoteJid": "2@s.whatsapp.net" }),
    ];
    deliver(&store, "evolution", keys.map(upsert).into()).await.unwrap();
    let message =
        |id: i64| json!({ "message_id": id, "business_connection_id": "shop", "chat": { "id": 7 }, "text": "a" });
    let mut reply = message(2);
    reply["reply_to_message"] = message(1);
    deliver(&store, "telegram", vec![json!({ "update_id": 1, "business_message": reply })]).await.unwrap();

    let removed = [store.new_object_name(), ObjectName::from(format!("{name}/00/undated"))];
    let mut tx = db.write().await.unwrap();
    removed_files::record(&mut tx, removed.iter());
    tx.commit().await.unwrap();
    media.upload(&store.new_object_name()).finish().await.unwrap();
    store
}

#[tokio::test]
async fn a_purge_leaves_every_table_and_the_media_store_as_they_were_before_the_workspace_came() {
    let name = &WorkspaceName::from("shop");
    let ignored = &[&SHARED[..], &["purges"]].concat();
    for scratch in Scratch::each() {
        let (db, folder) =
            (&Db::serve(&scratch.url.as_str().into(), SCHEMA).await.unwrap(), tempfile::tempdir().unwrap());
        move_format_1_rows(db).await.unwrap();
        let media = &MediaStore::open(folder.path().to_str().unwrap()).await.unwrap();
        let files = async || media.list_with_partial("").try_collect::<BTreeSet<_>>().await.unwrap();
        for other in ["Shop", "shop-2", "sho"] {
            fill(db, media, other).await;
            db.fill_tables_of(other, ignored).await;
        }
        let (before, files_before) = (db.contents(&SHARED).await, files().await);
        let lagging = fill(db, media, name).await;
        db.fill_tables_of(name, ignored).await;
        fs::write(folder.path().join("shop/partial#1"), "").unwrap();
        for (table, rows) in db.contents(ignored).await {
            assert!(rows.len() > before[&table].len(), "the test adds no row to {table}");
        }

        // Runs are cut short at ever later points, and the last two race each other.
        Purge::begin(db, name).await.unwrap();
        for milliseconds in (0..30).step_by(3) {
            let _may_be_cut_short =
                timeout(Duration::from_millis(milliseconds), purge_workspace(db, media, name, false)).await;
        }
        tokio::try_join!(purge_workspace(db, media, name, false), purge_workspace(db, media, name, false)).unwrap();

        let source = &"evolution".into();
        assert!(deliver(&lagging, "unifyport", vec![received("late")]).await.is_err());
        assert!(!lagging.take_polling_lease(source, PollerId(1), Duration::ZERO).await.unwrap());
        lagging.note_refused_credentials(source).await.unwrap();
        lagging.note_polls(source, Some("conflict")).await.unwrap();
        lagging.signals.sources[source].refused_webhooks.add("forged".into());
        lagging.record_refused_webhooks().await.unwrap();
        beat(db, &Beat { was_away: true, ..Beat::default() }, std::slice::from_ref(&lagging)).await.unwrap();
        assert!(lagging.next_removals(source).await.unwrap().entries.is_empty());
        for (table, rows) in db.contents(&SHARED).await {
            assert!(rows == before[&table], "{table}");
        }
        assert_eq!(files().await, files_before);
        assert!(!folder.path().join("shop").exists());
        fill(db, media, name).await;
    }
}

#[tokio::test]
async fn a_folder_that_ignores_case_keeps_the_files_of_a_name_that_differs_only_by_that() {
    let (scratch, folder) = (Scratch::sqlite(), tempfile::tempdir().unwrap());
    let db = &Db::serve(&scratch.url.as_str().into(), SCHEMA).await.unwrap();
    let media = &MediaStore::open(folder.path().to_str().unwrap()).await.unwrap();
    Store::open(db, &"Shop".into(), &WorkspaceSettings::default()).await.unwrap();
    let reserve =
        "INSERT INTO orphan_files (workspace, due_at, position, object) VALUES ('Shop', 1, 1, 'Shop/00/kept')";
    db.execute(sql!(reserve)).await.unwrap();
    // This is how such a folder lists them under the other name.
    for file in ["shop/00/kept", "shop/00/purged"] {
        media.upload(file).finish().await.unwrap();
    }
    purge_workspace(db, media, &"shop".into(), false).await.unwrap();
    assert_eq!(media.list("shop").try_collect::<Vec<_>>().await.unwrap(), ["shop/00/kept"]);
}
