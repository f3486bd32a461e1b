//! Messages, both children of albums and standalone ones.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Compressed, Conn, Proto, Result, Rows, Sql, one_of},
    from_row,
    identity::{MessageId, Scope},
    names::WorkspaceName,
    position::Position,
    row, sql,
    time::Time,
    wamid,
};
use prost::Message as _;

use super::{
    keys::{Keys, thread_key},
    list_query::{Selection, file_flags, merge},
    message_record::MessageRecord,
};
use crate::rules::{
    messages::{DisplayOrder, Lack, Message, MessageSummary, TimeOrder},
    no_job::NoJob,
    projection::RevisedMessage,
    size::SizeBudget,
};

pub(super) type RecordColumn = Compressed<Proto<MessageRecord>>;

pub(super) fn from_column(workspace: &WorkspaceName, Compressed(Proto(record)): RecordColumn) -> Message {
    record.into_message(workspace)
}

/// Writes messages, and returns their summaries.
pub(crate) fn save<'a>(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    revised: impl Iterator<Item = RevisedMessage<'a>>,
) -> HashMap<MessageId, MessageSummary> {
    // An index whose entries come in order has full pages.
    let mut revised = Vec::from_iter(revised);
    revised.sort_unstable_by_key(|revised| revised.revision.message.arrival);
    let keys = Keys::of(workspace);
    let (mut rows, mut summaries) = (Rows::default(), HashMap::new());
    for RevisedMessage { revision, album } in revised {
        let (message, summary) = (&revision.message, MessageSummary::of(revision));
        let [provider, account, chat] = keys.of_scope(&revision.scope);
        let [pending, ready, failed, unavailable] = file_flags(revision.media);
        rows.push(row![
            revision.id,
            workspace,
            keys.workspace(),
            provider,
            account,
            chat,
            thread_key(chat, &message.content.thread_id),
            keys.key(&message.content.sender_id),
            keys.key(&wamid::lasting_form(&message.content.provider_message_id)),
            message.time_order().sort_time,
            message.arrival,
            album.map(|album| album.arrival),
            album.map(|_| summary.display_order.0.clone()),
            summary.size,
            summary.why_no_job.map_or(0, |reason| reason as i64),
            message.is_stand_in,
            pending,
            ready,
            failed,
            unavailable,
            Compressed(MessageRecord::of(message, revision.derivation).encode_to_vec())
        ]);
        summaries.insert(revision.id, summary);
    }
    let upsert = "
        INSERT INTO messages (
            id, workspace, workspace_key, provider_key, account_key, chat_key, thread_key, sender_key, provider_id_key,
            sort_time, arrival, album_arrival, display_order, size, why_no_job, is_stand_in,
            has_pending_files, has_ready_files, has_failed_files, has_unavailable_files, record) ?
        ON CONFLICT (id) DO UPDATE SET thread_key = excluded.thread_key, sender_key = excluded.sender_key,
            album_arrival = excluded.album_arrival,
            display_order = excluded.display_order, size = excluded.size, why_no_job = excluded.why_no_job,
            is_stand_in = excluded.is_stand_in, has_pending_files = excluded.has_pending_files,
            has_ready_files = excluded.has_ready_files, has_failed_files = excluded.has_failed_files,
            has_unavailable_files = excluded.has_unavailable_files, record = excluded.record";
    tx.defer("messages", sql!(upsert, rows));
    summaries
}

pub(crate) async fn delete(tx: &mut Conn, ids: &[MessageId]) -> Result<()> {
    tx.execute(sql!("DELETE FROM messages WHERE ?", one_of("id", ids.iter().copied()))).await.map(drop)
}

pub(crate) async fn get(conn: &mut Conn, workspace: &WorkspaceName, id: MessageId) -> Result<Option<Message>> {
    let row =
        conn.optional::<(WorkspaceName, _)>(sql!("SELECT workspace, record FROM messages WHERE id = ?", id)).await?;
    Ok(row.filter(|(own, _)| own == workspace).map(|(_, record)| from_column(workspace, record)))
}

/// The first few messages that a thread has in a span of the provider's time.
pub(crate) async fn earliest_in(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    scope: &Scope,
    thread_id: &str,
    [since, until]: [Time; 2],
) -> Result<Vec<Message>> {
    let [_, account, chat] = Keys::of(workspace).of_scope(scope);
    let query = "
        SELECT record FROM messages WHERE thread_key = ? AND account_key = ? AND sort_time BETWEEN ? AND ?
        ORDER BY sort_time, arrival LIMIT 8";
    let rows = conn.all(sql!(query, thread_key(chat, thread_id), account, since, until)).await?;
    Ok(rows.into_iter().map(|(record,)| from_column(workspace, record)).collect())
}

/// The stored messages among some ids, in any workspace.
pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<MessageId>) -> Result<HashMap<MessageId, Message>> {
    let rows = conn.all(sql!("SELECT id, workspace, record FROM messages WHERE ?", one_of("id", ids))).await?;
    Ok(rows.into_iter().map(|(id, workspace, record)| (id, from_column(&workspace, record))).collect())
}

/// The stored messages among some ids: the size of each, and the message itself if that is small.
///
/// Whoever must know the sizes before loading can usually do both in this one query.
pub(crate) struct SizedMessages(HashMap<MessageId, (usize, Option<Message>)>);

impl SizedMessages {
    /// Loads each message that is within an even share of `bytes`.
    pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<MessageId>, bytes: usize) -> Result<Self> {
        let query = "SELECT id, workspace, size, CASE WHEN size <= ? THEN record END FROM messages WHERE ?";
        let rows = conn.all::<(_, _, i32, Option<_>)>(sql!(query, bytes / ids.len().max(1), one_of("id", ids))).await?;
        Ok(Self(
            rows.into_iter()
                .map(|(id, workspace, size, record)| {
                    (id, (size as usize, record.map(|record| from_column(&workspace, record))))
                })
                .collect(),
        ))
    }

    pub(crate) fn size_of(&self, id: MessageId) -> Option<usize> {
        self.0.get(&id).map(|(size, _)| *size)
    }

    /// The stored messages among `ids`, for which it loads those that were too large.
    pub(crate) async fn into_messages(
        mut self,
        conn: &mut Conn,
        ids: impl IntoIterator<Item = MessageId>,
    ) -> Result<HashMap<MessageId, Message>> {
        let (mut messages, mut large) = (HashMap::new(), BTreeSet::new());
        for id in ids {
            match self.0.remove(&id) {
                Some((_, Some(message))) => drop(messages.insert(id, message)),
                Some((_, None)) => drop(large.insert(id)),
                None => {}
            }
        }
        messages.extend(load(conn, large).await?);
        Ok(messages)
    }
}

/// What [`load_prefixes`] found.
pub(crate) struct LoadedPrefixes {
    /// How many of the first ids of each list it covers, whether they are stored or not.
    pub lengths: Vec<usize>,
    pub messages: HashMap<MessageId, Message>,
}

/// Loads the first ids of each list, and stops once their messages take more than the list's share of `bytes`.
pub(crate) async fn load_prefixes(conn: &mut Conn, lists: &[Vec<MessageId>], bytes: usize) -> Result<LoadedPrefixes> {
    let sized = SizedMessages::load(conn, lists.iter().flatten().copied().collect(), bytes).await?;
    let length_of = |ids: &Vec<MessageId>| {
        let mut bytes_used = 0;
        let fits = |id: &&MessageId| {
            let fits = bytes_used <= bytes / lists.len();
            bytes_used += sized.size_of(**id).unwrap_or_default();
            fits
        };
        ids.iter().take_while(fits).count()
    };
    let lengths = Vec::from_iter(lists.iter().map(length_of));
    let covered = Vec::from_iter(lists.iter().zip(&lengths).flat_map(|(ids, length)| &ids[..*length]).copied());
    Ok(LoadedPrefixes { messages: sized.into_messages(conn, covered).await?, lengths })
}

struct SummaryRow {
    id: MessageId,
    arrival: Position,
    sort_time: Time,
    size: i32,
    has_pending_files: i16,
    is_stand_in: i16,
    why_no_job: i16,
    display_order: Option<Vec<u8>>,
}
from_row!(SummaryRow { id, arrival, sort_time, size, has_pending_files, is_stand_in, why_no_job, display_order });

pub(crate) async fn summaries(conn: &mut Conn, ids: BTreeSet<MessageId>) -> Result<HashMap<MessageId, MessageSummary>> {
    let query = "
        SELECT id, arrival, sort_time, size, has_pending_files, is_stand_in, why_no_job, display_order
        FROM messages WHERE ?";
    let summary = |row: SummaryRow| MessageSummary {
        id: row.id,
        arrival: row.arrival,
        written_at: row.sort_time,
        display_order: DisplayOrder(row.display_order.unwrap_or_default()),
        size: row.size as usize,
        lacks: (row.has_pending_files == 1).then_some(Lack::Files).or((row.is_stand_in == 1).then_some(Lack::Content)),
        why_no_job: NoJob::from_repr(row.why_no_job.into()),
    };
    let rows = conn.all::<SummaryRow>(sql!(query, one_of("id", ids))).await?;
    Ok(rows.into_iter().map(|row| (row.id, summary(row))).collect())
}

/// The latest messages that come after the one at `last`, as far as they fit in `budget`.
pub(crate) async fn list(
    conn: &mut Conn,
    selections: &[Selection<'_>],
    only_standalone: bool,
    last: Option<TimeOrder>,
    limit: usize,
    budget: &mut SizeBudget,
) -> Result<Vec<Message>> {
    let queries =
        selections.iter().flat_map(|selection| list_queries(selection, only_standalone, last, limit)).collect();
    let order = |&(sort_time, arrival, ..): &(_, _, MessageId, i32)| TimeOrder { sort_time, arrival };
    let rows = merge(conn, queries, limit, order).await?;
    load_fitting(conn, rows.into_iter().map(|(_, _, id, size)| (id, size)).collect(), budget).await
}

/// Loads the first of some messages, each of which comes with its size, as far as they fit in `budget`.
pub(super) async fn load_fitting(
    conn: &mut Conn,
    mut rows: Vec<(MessageId, i32)>,
    budget: &mut SizeBudget,
) -> Result<Vec<Message>> {
    rows.retain(|(_, size)| budget.admits(*size as usize));
    let mut loaded = load(conn, rows.iter().map(|(id, _)| *id).collect()).await?;
    Ok(rows.iter().filter_map(|(id, _)| loaded.remove(id)).collect())
}

/// No row matches two of them, and each is in order by itself.
pub(crate) fn list_queries(
    selection: &Selection<'_>,
    only_standalone: bool,
    last: Option<TimeOrder>,
    limit: usize,
) -> Vec<Sql> {
    let in_thread = |chat, id| sql!("thread_key = ?", thread_key(chat, id));
    let indexes = match (selection.keys.chat, &selection.filter.thread_id) {
        (Some(chat), Some(id)) => vec![in_thread(chat, id)],
        (Some(chat), None) => vec![in_thread(chat, ""), sql!("chat_key = ? AND thread_key <> chat_key", chat)],
        (None, _) => vec![selection.index(None, only_standalone.then(|| sql!("album_arrival IS NULL")))],
    };
    let query = |index| {
        Sql::join([
            sql!("SELECT sort_time, arrival, id, size FROM messages WHERE"),
            index,
            selection.matches(),
            sql!("AND (? = 0 OR album_arrival IS NULL)", only_standalone),
            selection.latest_first(last, limit),
        ])
    };
    indexes.into_iter().map(query).collect()
}

/// Some of the messages that may have this id from their provider, as far as they fit in `budget`.
pub(crate) async fn with_provider_id(
    conn: &mut Conn,
    selections: &[Selection<'_>],
    id: &str,
    limit: usize,
    budget: &mut SizeBudget,
) -> Result<Vec<Message>> {
    let mut rows = Vec::new();
    for selection in selections {
        let key = Keys::of(selection.workspace).key(id);
        let select = sql!("SELECT id, size FROM messages WHERE provider_id_key = ?", key);
        rows.extend(
            conn.all::<(MessageId, i32)>(Sql::join([select, selection.matches(), sql!("LIMIT ?", limit - rows.len())]))
                .await?,
        );
    }
    load_fitting(conn, rows, budget).await
}

/// Some of a workspace's messages that arrived at `last` or before.
pub(crate) async fn arrived_through(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    last: Position,
    limit: usize,
) -> Result<Vec<MessageId>> {
    let query =
        "SELECT id FROM messages WHERE workspace_key = ? AND arrival <= ? AND workspace = ? ORDER BY sort_time LIMIT ?";
    let rows = conn.all(sql!(query, Keys::of(workspace).workspace(), last, workspace, limit)).await?;
    Ok(rows.into_iter().map(|(id,)| id).collect())
}
