//! Removing files again after a backup of the media store has brought them back.
//!
//! Intake remembers the name of each file that it removes. A name says when it was given, so the oldest can be forgotten:
//! a file that is as old as those has been removed too, unless something still refers to it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    future::ready,
    time::Duration,
};

use albumd_platform::{
    db::{Conn, Db, Now, Result, Rows, one_of},
    media::MediaStore,
    names::{ObjectName, WorkspaceName},
    row,
    settings::StoredWorkspaces,
    sql,
    time::Time,
};
use futures::TryStreamExt;

use super::{
    handle::Store,
    overview::all_workspaces,
    tables::{deliveries::DeliveryScan, messages::Scan, page::PAGE_ROWS},
};
use crate::{
    message::{InlineFile, Message},
    settings::WorkspaceSettings,
};

/// A name for a new file in this folder.
pub(super) fn dated_name(folder: impl Display) -> ObjectName {
    format!("{folder}/{}-{:024x}", Time::now().seconds(), rand::random::<u128>() >> 32).into()
}

/// `None` for a name from an earlier format, which is wholly random and is never forgotten.
fn named_at(object: &ObjectName) -> Option<Time> {
    let (seconds, _) = object.rsplit('/').next()?.split_once('-')?;
    seconds.parse::<u32>().ok().map(|seconds| Time::from_seconds(seconds.into()))
}

pub(super) fn record<'a>(tx: &mut Conn, objects: impl Iterator<Item = &'a ObjectName>) {
    let (mut dated, mut others) = (Rows::default(), Rows::default());
    for object in objects {
        match named_at(object) {
            Some(time) => dated.push(row![time, object]),
            None => others.push(row![object]),
        }
    }
    let insert = "INSERT INTO removed_dated_files (named_at, object) ? ON CONFLICT DO NOTHING";
    tx.defer("removed_dated_files", sql!(insert, dated));
    tx.defer("removed_files", sql!("INSERT INTO removed_files (object) ? ON CONFLICT DO NOTHING", others));
}

/// Forgets a page of the names that were given more than `age` ago, and returns whether there were any.
pub(crate) async fn forget_old_files(db: &Db, age: Duration) -> Result<bool> {
    let query = "
        SELECT max(named_at) FROM (
            SELECT named_at FROM removed_dated_files WHERE named_at < ? - ? ORDER BY named_at LIMIT ?) oldest";
    let (last,): (Option<Time>,) = db.read().await?.one(sql!(query, Now, age, PAGE_ROWS)).await?;
    let Some(last) = last else { return Ok(false) };
    let mut tx = db.write().await?;
    tx.execute(sql!("UPDATE forgotten_files SET named_through = ? WHERE named_through < ?", last, last)).await?;
    tx.execute(sql!("DELETE FROM removed_dated_files WHERE named_at <= ?", last)).await?;
    tx.commit().await.map(|()| true)
}

/// Removes the files from before the deletion of one name or of any, and returns how many that is for each.
///
/// A file that a row refers to stays whatever its name says, so a wrong clock costs the name's next owner nothing.
pub(crate) async fn remove_files_of_deleted(
    db: &Db,
    media: &MediaStore,
    only: Option<&WorkspaceName>,
) -> anyhow::Result<BTreeMap<WorkspaceName, usize>> {
    let (snapshot, mut removed) = (StoredWorkspaces::load(db).await?.latest.get(), BTreeMap::new());
    for (name, stored) in &snapshot.workspaces {
        if stored.record.last_deletion == 0 || only.is_some_and(|only| only != name) {
            continue;
        }
        let is_earlier = |object: &ObjectName| ready(named_at(object) <= Some(Time(stored.record.last_deletion)));
        let mut files: BTreeSet<_> =
            media.list(name).map_ok(ObjectName::from).try_filter(is_earlier).try_collect().await?;
        if files.is_empty() {
            continue;
        }
        // Where a file system ignores case, such names share one folder.
        for owner in all_workspaces(db).await?.iter().filter(|owner| owner.eq_ignore_ascii_case(name)) {
            let spare = |object: &ObjectName| _ = files.remove(&ObjectName::from(object.replacen(&**owner, name, 1)));
            Store::read(db, owner, &WorkspaceSettings::default()).await?.for_each_file_in_use(spare).await?;
        }
        for object in &files {
            media.remove(object, None).await?;
        }
        removed.insert(name.clone(), files.len());
    }
    Ok(removed)
}

impl Store {
    /// Removes every file in the media store that has been removed before, and returns how many that is.
    pub(crate) async fn remove_restored_files(&self, media: &MediaStore) -> anyhow::Result<usize> {
        let mut pages = media.list(&self.workspace).map_ok(ObjectName::from).try_chunks(1000);
        let (mut removed, mut too_old_to_tell) = (Vec::new(), BTreeSet::new());
        while let Some(page) = pages.try_next().await.map_err(|error| error.1)? {
            let conn = &mut self.db.snapshot().await?;
            removed.extend(recorded_among(conn, &page).await?);
            let (forgotten,): (Time,) = conn.one(sql!("SELECT named_through FROM forgotten_files")).await?;
            too_old_to_tell
                .extend(page.into_iter().filter(|object| named_at(object).is_some_and(|at| at <= forgotten)));
        }
        if !too_old_to_tell.is_empty() {
            self.for_each_file_in_use(|object| _ = too_old_to_tell.remove(object)).await?;
        }
        too_old_to_tell.extend(removed);
        for object in &too_old_to_tell {
            media.remove(object, None).await?;
        }
        Ok(too_old_to_tell.len())
    }

    /// It looks in the order in which a file can move on, so it misses none that moves meanwhile.
    pub(super) async fn for_each_file_in_use(&self, mut take: impl FnMut(&ObjectName)) -> Result<()> {
        let being_written = "
            SELECT object FROM downloads WHERE workspace = ? AND object IS NOT NULL
            UNION ALL SELECT object FROM orphan_files WHERE workspace = ? AND removals IS NULL
            UNION ALL SELECT object FROM reply_files WHERE workspace = ?";
        let rows =
            self.db.read().await?.all(sql!(being_written, &self.workspace, &self.workspace, &self.workspace)).await?;
        rows.iter().for_each(|(object,)| take(object));
        let (mut held, mut messages) = (DeliveryScan::HELD, Scan::ALL);
        while let Some(rows) = self.scan_deliveries(&mut held).await? {
            rows.iter().flat_map(|row| &row.delivery.files).filter_map(InlineFile::object).for_each(&mut take);
        }
        while let Some(rows) = self.scan(&mut messages).await? {
            rows.iter().filter_map(|row| row.message()).flat_map(Message::objects).for_each(|(_, object)| take(object));
        }
        Ok(())
    }
}

async fn recorded_among(conn: &mut Conn, objects: &[ObjectName]) -> Result<Vec<ObjectName>> {
    let dated = Rows::from_iter(objects.iter().filter_map(|object| Some(row![named_at(object)?, object])));
    let query = "
        WITH wanted (named_at, object) AS (?) SELECT object FROM wanted w
        WHERE EXISTS (SELECT 1 FROM removed_dated_files WHERE named_at = w.named_at AND object = w.object)";
    let mut found = conn.all::<(ObjectName,)>(sql!(query, dated)).await?;
    found.extend(conn.all(sql!("SELECT object FROM removed_files WHERE ?", one_of("object", objects))).await?);
    Ok(found.into_iter().map(|(object,)| object).collect())
}
