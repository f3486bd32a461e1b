//! Deleting all that the database and the media store have of a workspace.

use std::collections::BTreeSet;

use albumd_platform::{
    claim::LEASE,
    db::{Db, FromBytes, Indexed, Now, Purge, Record, Result, one_of},
    identity::{DeliveryId, MessageId},
    media::MediaStore,
    names::{ObjectName, WorkspaceName},
    sql,
};
use futures::{StreamExt, TryStreamExt, stream};

use super::{
    handle::Store,
    tables::{copies, namesakes},
};
use crate::{message::KnownPerson, settings::WorkspaceSettings};

const PARALLEL_REMOVALS: usize = 8;

/// Background work is found by these, so they go first.
const QUEUES: [&str; 6] = ["sources", "upgrades", "downloads", "orphan_files", "outbox", "forwards"];

/// These go last, since some are written without the workspace's lock, by a statement that may have begun just before.
const OTHER_TABLES: [&str; 12] = [
    "failed_replies",
    "failure_runs",
    "gaps",
    "gateway_accounts",
    "includes",
    "last_deliveries",
    "polling_leases",
    "refusals",
    "refused_credentials",
    "refused_webhooks",
    "served_sources",
    "source_accounts",
];

/// Deletes every row and file of a workspace that no replica should serve any more. It can be cut short and called again.
///
/// It fails if the name is opened meanwhile. If the name `has_next_owner`, only a restored database can still have the
/// earlier one's rows, and the files are the next one's.
pub(crate) async fn purge_workspace(
    db: &Db,
    media: &MediaStore,
    name: &WorkspaceName,
    has_next_owner: bool,
) -> anyhow::Result<()> {
    let mut purge = Purge::begin(db, name).await?;
    abort_uploads(&mut purge, db, media, name).await?;
    for table in QUEUES {
        purge.delete(Indexed::all(table, name)).await?;
    }
    purge.scan(("reply_files", "object"), String::new(), || sql!("workspace = ?", name)).await?;
    delete_messages(&mut purge, name).await?;
    delete_unindexed(&mut purge, name).await?;
    purge.await_delay(LEASE).await?;
    if !has_next_owner {
        remove_files(&mut purge, db, media, name).await?;
    }
    for table in OTHER_TABLES {
        purge.delete(Indexed::all(table, name)).await?;
    }
    Ok(purge.finish().await?)
}

/// Only these rows have the ids of unfinished uploads to a bucket.
async fn abort_uploads(purge: &mut Purge, db: &Db, media: &MediaStore, name: &WorkspaceName) -> anyhow::Result<()> {
    let query = "
        SELECT object, upload_id, due_at, ? FROM downloads WHERE workspace = ? AND object IS NOT NULL
        UNION ALL SELECT object, upload_id, CASE WHEN removals IS NULL THEN due_at ELSE 0 END, ? FROM orphan_files
        WHERE workspace = ? AND (upload_id IS NOT NULL OR (removals IS NULL AND due_at > ?))";
    let query = sql!(query, Now, name, Now, name, Now);
    let files: Vec<(ObjectName, Option<String>, i64, i64)> = db.read().await?.all(query).await?;
    // Whoever is still writing a file stops at the next renewal of its claim, and what it leaves must be found.
    if files.iter().any(|(.., claimed_until, now)| claimed_until > now) {
        purge.delay(LEASE).await?;
    }
    if !files.is_empty() && purge.is_under_way().await? {
        for (object, upload_id, ..) in &files {
            media.remove(object, upload_id.as_deref()).await?;
        }
    }
    Ok(())
}

/// Deletes messages, deliveries and people, with the rows that only their ids lead to.
async fn delete_messages(purge: &mut Purge, name: &WorkspaceName) -> Result<()> {
    for index in ["workspace = ? AND provider_id_key IS NOT NULL", "workspace = ? AND provider_id_key IS NULL"] {
        let mut messages = Indexed::new("messages", move || sql!(index, name)).by("arrival");
        while let Some((mut tx, rows)) = purge.delete_page::<(MessageId,)>(&mut messages, "id").await? {
            let ids = Vec::from_iter(rows.into_iter().map(|(id,)| id));
            namesakes::delete(&mut tx, ids.clone());
            copies::take_holders(&mut tx, ids.clone()).await?;
            copies::forget_holders(&mut tx, ids).await?;
            tx.commit().await?;
        }
    }
    for is_held in [false, true] {
        let condition = move || sql!("workspace = ? AND held = ?", name, is_held);
        let mut deliveries = Indexed::new("deliveries", condition).by("arrival");
        while let Some((mut tx, rows)) = purge.delete_page::<(DeliveryId,)>(&mut deliveries, "id").await? {
            copies::forget_holders(&mut tx, rows.into_iter().map(|(id,)| id.first_message()).collect()).await?;
            tx.commit().await?;
        }
    }
    let mut people = Indexed::all("people", name).by("last_arrival");
    while let Some((mut tx, rows)) = purge.delete_page::<(Vec<u8>,)>(&mut people, "record").await? {
        // A damaged record must not stop the purge. Its addresses are hashes, and lead to nobody from now on.
        let known = rows.iter().filter_map(|(record,)| Record::<KnownPerson>::from_bytes(record).ok());
        let keys = one_of("id", known.flat_map(|Record(known)| Vec::from_iter(known.keys(name))));
        tx.defer("addresses", sql!("DELETE FROM addresses WHERE ?", keys));
        tx.commit().await?;
    }
    Ok(())
}

async fn delete_unindexed(purge: &mut Purge, name: &WorkspaceName) -> Result<()> {
    for table in [("mentions", "message_id"), ("last_outbound", "conversation")] {
        purge.scan(table, Vec::<u8>::new(), || sql!("workspace = ?", name)).await?;
    }
    // `LIKE` ignores case in SQLite, and a range depends on the collation in PostgreSQL.
    let is_in_its_folder = || sql!("substr(object, 1, CAST(? AS INT)) = ?", name.len() + 1, format!("{name}/"));
    purge.scan(("removed_files", "object"), String::new(), is_in_its_folder).await?;
    purge.scan(("removed_dated_files", "named_at"), i64::MIN, is_in_its_folder).await
}

async fn remove_files(purge: &mut Purge, db: &Db, media: &MediaStore, name: &WorkspaceName) -> anyhow::Result<()> {
    let query = sql!("SELECT workspace FROM workspaces WHERE lower(workspace) = ?", name.to_ascii_lowercase());
    let twins: Vec<(WorkspaceName,)> = db.read().await?.all(query).await?;
    // Where a file system ignores case, such names share one folder. Each page then costs a scan of the twin.
    let mut pages = media.list_with_partial(name).try_chunks(if twins.is_empty() { 1000 } else { 1 << 20 });
    while let Some(page) = pages.try_next().await.map_err(|error| error.1)? {
        let mut files = BTreeSet::from_iter(page);
        for (twin,) in &twins {
            let spare = |object: &ObjectName| _ = files.remove(&object.replacen(&**twin, name, 1));
            Store::read(db, twin, &WorkspaceSettings::default()).await?.for_each_file_in_use(spare).await?;
        }
        if !purge.is_under_way().await? {
            return Ok(());
        }
        let removals = stream::iter(files).map(|file| async move { media.remove(&file, None).await });
        removals.buffer_unordered(PARALLEL_REMOVALS).try_collect::<()>().await?;
    }
    Ok(media.remove_empty_folders(name).await?)
}
