//! How many replies each thread has had in the hour that began with the first of them.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Result, Rows, one_of},
    identity::ThreadKey,
    names::WorkspaceName,
    row, sql,
    time::Time,
};

use crate::rules::jobs::ConsumerPolicy;

/// The counts of the threads that one transaction has replies for, each with the end of its hour.
pub(crate) struct ReplyCounts(HashMap<ThreadKey, (WorkspaceName, i64, Time)>);

impl ReplyCounts {
    pub(crate) async fn load(tx: &mut Conn, threads: BTreeSet<ThreadKey>, now: Time) -> Result<Self> {
        let query =
            sql!("SELECT thread, workspace, replies, ends_at FROM reply_counts WHERE ?", one_of("thread", threads));
        let running = tx.all::<(_, _, _, Time)>(query).await?.into_iter().filter(|(.., ends_at)| *ends_at > now);
        Ok(Self(running.map(|(thread, name, replies, ends_at)| (thread, (name, replies, ends_at))).collect()))
    }

    pub(crate) fn of(&self, thread: ThreadKey) -> u32 {
        self.0.get(&thread).map_or(0, |(_, replies, _)| *replies as u32)
    }

    pub(crate) fn add_one(&mut self, workspace: &WorkspaceName, thread: ThreadKey, now: Time) {
        self.0.entry(thread).or_insert((workspace.clone(), 0, now + ConsumerPolicy::REPLIES_COUNT_FOR)).1 += 1;
    }

    pub(crate) fn reset(&mut self, workspace: &WorkspaceName, thread: ThreadKey, now: Time) {
        self.0.insert(thread, (workspace.clone(), 0, now + ConsumerPolicy::REPLIES_COUNT_FOR));
    }

    pub(crate) fn save(self, tx: &mut Conn) {
        let upsert = "
            INSERT INTO reply_counts (thread, workspace, replies, ends_at) ?
            ON CONFLICT (thread) DO UPDATE SET replies = excluded.replies, ends_at = excluded.ends_at";
        let rows = self.0.into_iter().map(|(thread, (name, replies, ends_at))| row![thread, &name, replies, ends_at]);
        tx.defer("reply_counts", sql!(upsert, Rows::from_iter(rows)));
    }
}

/// Deletes some of the counts whose hour is over, and returns whether there were any.
pub(crate) async fn delete_ended(tx: &mut Conn, now: Time, limit: usize) -> Result<bool> {
    let oldest = sql!("SELECT thread FROM reply_counts WHERE ends_at <= ? ORDER BY ends_at LIMIT ?", now, limit);
    let threads =
        Vec::from_iter(tx.all::<(ThreadKey,)>(oldest.skip_locked()).await?.into_iter().map(|(thread,)| thread));
    let found_any = !threads.is_empty();
    tx.defer("reply_counts", sql!("DELETE FROM reply_counts WHERE ?", one_of("thread", threads)));
    Ok(found_any)
}
