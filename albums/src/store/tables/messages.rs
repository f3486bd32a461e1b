//! Messages, both children of albums and standalone ones.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Compressed, Conn, IdIndex, Proto, Result, Rows, Sql, Upsert},
    from_row,
    identity::MessageId,
    names::WorkspaceName,
    position::Position,
    row, sql,
    time::Time,
    wamid,
};
use prost::Message as _;

use super::{
    category::Category,
    keys::Keys,
    list_index::{Index, Selection},
    message_record::MessageRecord,
    workspaces::MainAccount,
};
use crate::rules::{
    messages::{DisplayOrder, Lack, Message, MessageSummary, TimeOrder},
    no_job::NoJob,
    projection::RevisedMessage,
    size::SizeBudget,
};

/// A child's `place` is empty if its album is no larger than this when it is written, and if it is small itself.
///
/// Nearly all children are, and are spared a wide column and index entry. Those of one album can all be loaded at once.
const MOST_WITHOUT_PLACE: i64 = 32;
const LARGEST_WITHOUT_PLACE: usize = 32 << 10;

static PROVIDER_IDS: IdIndex = IdIndex::new("messages", "id_key");

pub(super) type RecordColumn = Compressed<Proto<MessageRecord>>;

pub(super) fn from_column(workspace: &WorkspaceName, Compressed(Proto(record)): RecordColumn) -> Message {
    record.into_message(workspace)
}

/// Writes messages, and returns their summaries.
pub(crate) fn save<'a>(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    main_account: Option<MainAccount>,
    revised: impl Iterator<Item = RevisedMessage<'a>>,
) -> HashMap<MessageId, MessageSummary> {
    // An index whose entries come in order has full pages.
    let mut revised = Vec::from_iter(revised);
    revised.sort_unstable_by_key(|revised| revised.revision.message.arrival);
    let keys = Keys::of(workspace);
    let mut rows = Upsert::default();
    let mut summaries = HashMap::new();
    for RevisedMessage { revision, album, is_new } in revised {
        let message = &revision.message;
        let summary = MessageSummary::of(revision);
        let [account, chat] = keys.of_scope(&revision.scope);
        let has_place = album
            .is_some_and(|album| album.tally.messages > MOST_WITHOUT_PLACE || summary.size > LARGEST_WITHOUT_PLACE);
        let row = row![
            revision.id,
            workspace,
            Category::of_message(revision).in_main_account(main_account == Some(MainAccount(account))),
            account,
            chat,
            keys.key(&message.content.sender_id),
            message.time_order().sort_time,
            message.arrival,
            PROVIDER_IDS.key(workspace, &wamid::lasting_form(&message.content.provider_message_id), is_new),
            album.map(|album| album.arrival),
            if has_place { summary.display_order.0.clone() } else { Vec::new() },
            summary.size,
            summary.why_no_job.map_or(0, |reason| reason as i64),
            Compressed(MessageRecord::of(message, revision.derivation).encode_to_vec())
        ];
        rows.push(is_new, row);
        summaries.insert(revision.id, summary);
    }
    let insert = "
        INSERT INTO messages (id, workspace, category, account_key, chat_key, sender_key, sort_time, arrival,
                              id_key, album_arrival, place, size, why_no_job, record) ?";
    let on_conflict = "
        ON CONFLICT (id) DO UPDATE SET category = excluded.category, sender_key = excluded.sender_key,
            album_arrival = excluded.album_arrival, place = excluded.place, size = excluded.size,
            why_no_job = excluded.why_no_job, record = excluded.record";
    tx.defer_upsert(insert, on_conflict, rows);
    summaries
}

pub(crate) async fn delete(tx: &mut Conn, ids: &[MessageId]) -> Result<()> {
    tx.execute(sql!("DELETE FROM messages WHERE id IN (?)", Rows::of(ids.iter().copied()))).await.map(drop)
}

pub(crate) async fn get(conn: &mut Conn, workspace: &WorkspaceName, id: MessageId) -> Result<Option<Message>> {
    let query = sql!("SELECT record FROM messages WHERE id = ? AND workspace || '' = ?", id, workspace);
    Ok(conn.optional(query).await?.map(|(record,)| from_column(workspace, record)))
}

/// The stored messages among some ids, in any workspace.
pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<MessageId>) -> Result<HashMap<MessageId, Message>> {
    let rows = conn.all(sql!("SELECT id, workspace, record FROM messages WHERE id IN (?)", Rows::of(ids))).await?;
    Ok(rows.into_iter().map(|(id, workspace, record)| (id, from_column(&workspace, record))).collect())
}

/// The stored messages among some ids: the size of each, and the message itself if that is small.
///
/// Whoever must know the sizes before loading can usually do both in this one query.
pub(crate) struct SizedMessages(HashMap<MessageId, (usize, Option<Message>)>);

impl SizedMessages {
    /// Loads each message that is within an even share of `bytes`.
    pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<MessageId>, bytes: usize) -> Result<Self> {
        let query = "SELECT id, workspace, size, CASE WHEN size <= ? THEN record END FROM messages WHERE id IN (?)";
        let rows = conn.all::<(_, _, i32, Option<_>)>(sql!(query, bytes / ids.len().max(1), Rows::of(ids))).await?;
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
    workspace: WorkspaceName,
    arrival: Position,
    sort_time: Time,
    size: i32,
    category: i64,
    why_no_job: i32,
    place: Vec<u8>,
    child_without_place: Option<RecordColumn>,
}
from_row!(SummaryRow { id, workspace, arrival, sort_time, size, category, why_no_job, place, child_without_place });

pub(crate) async fn summaries(conn: &mut Conn, ids: BTreeSet<MessageId>) -> Result<HashMap<MessageId, MessageSummary>> {
    let query = "
        SELECT id, workspace, arrival, sort_time, size, category, why_no_job, place,
            CASE WHEN album_arrival IS NOT NULL AND length(place) = 0 THEN record END AS child_without_place
        FROM messages WHERE id IN (?)";
    let mut summaries = HashMap::new();
    let add = |row: SummaryRow| {
        let small_child = row.child_without_place.map(|record| from_column(&row.workspace, record));
        let is_stand_in = small_child.as_ref().is_some_and(|child| child.is_stand_in);
        let summary = MessageSummary {
            id: row.id,
            arrival: row.arrival,
            written_at: row.sort_time,
            display_order: small_child.map_or(DisplayOrder(row.place), |child| DisplayOrder::of(&child.content)),
            size: row.size as usize,
            lacks: Category(row.category)
                .has_pending_files()
                .then_some(Lack::Files)
                .or(is_stand_in.then_some(Lack::Content)),
            why_no_job: NoJob::from_repr(row.why_no_job),
        };
        summaries.insert(row.id, summary);
        true
    };
    conn.for_each(sql!(query, Rows::of(ids)), add).await?;
    Ok(summaries)
}

/// The latest messages that come after the one at `last`, as far as they fit in `budget`.
pub(crate) async fn list(
    conn: &mut Conn,
    selection: &Selection<'_>,
    last: Option<TimeOrder>,
    limit: usize,
    budget: &mut SizeBudget,
) -> Result<Vec<Message>> {
    let query = |index| list_query(selection, index, last, limit);
    let order = |(sort_time, arrival, ..): &(Time, Position, MessageId, i32)| (*sort_time, *arrival);
    let mut rows = selection.merge(conn, ("messages", selection.index_by_text()), limit, query, order).await?;
    rows.retain(|(.., size)| budget.admits(*size as usize));
    let mut loaded = load(conn, rows.iter().map(|(_, _, id, _)| *id).collect()).await?;
    Ok(rows.iter().filter_map(|(_, _, id, _)| loaded.remove(id)).collect())
}

/// What [`list`] reads from one index.
pub(crate) fn list_query(selection: &Selection<'_>, index: Index, last: Option<TimeOrder>, limit: usize) -> Sql {
    let times = selection.filter.times();
    let end = TimeOrder { sort_time: times.end, arrival: Position::MIN };
    let below = last.map_or(end, |last| last.min(end));
    Sql::join([
        sql!("SELECT sort_time, arrival, id, size FROM messages"),
        selection.where_clause(index),
        sql!("AND sort_time >= ? AND (sort_time, arrival) < (?, ?)", times.start, below.sort_time, below.arrival),
        sql!("ORDER BY sort_time DESC, arrival DESC LIMIT ?", limit),
    ])
}

/// Some of the messages that may have this id from their provider, as far as they fit in `budget`.
pub(crate) async fn with_provider_id(
    conn: &mut Conn,
    selection: &Selection<'_>,
    id: &str,
    limit: usize,
    budget: &mut SizeBudget,
) -> Result<Vec<Message>> {
    let query = selection.with_provider_id(conn, "SELECT id, size FROM messages", &PROVIDER_IDS, id, limit).await?;
    let rows = conn.all::<(MessageId, i32)>(query).await?.into_iter().take(limit);
    let fitting = rows.filter(|(_, size)| budget.admits(*size as usize)).map(|(id, _)| id).collect();
    Ok(load(conn, fitting).await?.into_values().collect())
}
