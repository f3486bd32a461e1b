//! Finding messages by the ids that their provider gave them, in any conversation.
//!
//! An index on a plain hash would have every new message change a different page, which costs SQLite more than all the
//! rest of the insert. So the upper half of a key is a run number that changes with every 1,024 messages, and only the
//! lower half is a hash. A commit then changes a few pages, and a search looks into each run once.

use std::sync::{
    LazyLock,
    atomic::{AtomicU64, Ordering},
};

use albumd_platform::{
    db::{Conn, Result, Rows, Sql},
    identity::{MessageId, digest},
    names::WorkspaceName,
    sql,
};

use crate::message::Message;

const MESSAGES_IN_A_RUN: u64 = 1024;

/// Counts the messages that this process has created. It starts anywhere, so that no two processes share a run.
static CREATED: LazyLock<AtomicU64> = LazyLock::new(|| AtomicU64::new(rand::random()));

/// The `provider_id_key` and the `album_id_key` of a message.
pub(super) fn keys(workspace: &WorkspaceName, message: &Message, is_new: bool) -> [Option<i64>; 2] {
    let run = (CREATED.fetch_add(is_new.into(), Ordering::Relaxed) / MESSAGES_IN_A_RUN) as i32;
    let key = |id: &String| i64::from(run) << 32 | hash(workspace, id);
    [Some(key(&message.provider_id)), message.album.as_ref().map(key)]
}

fn hash(workspace: &WorkspaceName, id: &str) -> i64 {
    u32::from_be_bytes(digest(&[workspace.as_bytes(), id.as_bytes()])).into()
}

/// The messages to which a provider gave this id, or whose album has it. A few others may be among them.
pub(crate) async fn candidates(conn: &mut Conn, workspace: &WorkspaceName, id: &str) -> Result<Vec<MessageId>> {
    let (hash, mut found) = (hash(workspace, id), Vec::new());
    for column in ["provider_id_key", "album_id_key"] {
        let runs = conn.all::<(i64,)>(runs(column)).await?;
        let keys = Rows::of(runs.into_iter().map(|(first_key,)| first_key >> 32 << 32 | hash));
        found.extend(conn.all(with_keys(column, workspace, keys)).await?.into_iter().map(|(id,): (MessageId,)| id));
    }
    Ok(found)
}

/// The query for the first key of each run.
pub(in crate::store) fn runs(column: &'static str) -> Sql {
    let smallest = || Sql::join([sql!("SELECT min("), sql!(column), sql!(") FROM messages WHERE"), sql!(column)]);
    Sql::join([
        sql!("WITH RECURSIVE runs (first_key) AS ("),
        smallest(),
        sql!("IS NOT NULL UNION ALL SELECT ("),
        smallest(),
        sql!("> (first_key | 4294967295)) FROM runs WHERE first_key IS NOT NULL)"),
        sql!("SELECT first_key FROM runs WHERE first_key IS NOT NULL"),
    ])
}

pub(in crate::store) fn with_keys(column: &'static str, workspace: &WorkspaceName, keys: Rows) -> Sql {
    let condition = sql!("IN (?) AND workspace || '' = ?", keys, workspace);
    Sql::join([sql!("SELECT id FROM messages WHERE"), sql!(column), condition])
}
