//! Conversations: how many messages each has, and when it and each of its threads were last active.

use std::{
    collections::{BTreeSet, HashMap},
    time::Duration,
};

use albumd_platform::{
    db::{Conn, Result, Rows, Sql, one_of},
    from_row,
    identity::{ConversationKey, Scope, ThreadKey},
    names::WorkspaceName,
    people::ScopeFilter,
    position::Position,
    row, sql,
    time::Time,
};

use super::{filter::WantedKeys, keys::Keys, list_query::merge, messages::from_column, names, pauses};
use crate::rules::{
    messages::{Message, TimeOrder},
    projection::ConversationActivity,
    search,
    size::{self, SizeBudget},
};

/// No turn waits this long for silence.
const THREADS_KEPT_FOR: Duration = Duration::from_hours(24);

/// Messages are relayed up to this far out of order. A `heard_at` that is further ahead of a new message comes from a
/// wrong clock, and is replaced so that it delays no later turn.
const MOST_DISORDER: Duration = Duration::from_mins(1);

pub(crate) const INSERT: &str = "
    INSERT INTO conversations AS c (id, workspace, provider_key, account_key, chat_key,
                                    sort_time, arrival, messages, heard_at) ?";

pub(crate) fn add_activity(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    activities: &HashMap<ConversationKey, ConversationActivity>,
) {
    let keys = Keys::of(workspace);
    let rows = activities.iter().map(|(id, ConversationActivity { scope, added_messages, latest, heard_at, .. })| {
        let [provider, account, chat] = keys.of_scope(scope);
        row![*id, workspace, provider, account, chat, latest.sort_time, latest.arrival, *added_messages, *heard_at]
    });
    let on_conflict = "
        ON CONFLICT (id) DO UPDATE SET messages = c.messages + excluded.messages,
            sort_time = CASE WHEN excluded.sort_time >= c.sort_time THEN excluded.sort_time ELSE c.sort_time END,
            arrival = CASE WHEN excluded.sort_time >= c.sort_time THEN excluded.arrival ELSE c.arrival END,
            heard_at = CASE WHEN excluded.heard_at = 0 OR c.heard_at - excluded.heard_at BETWEEN 0 AND ?
                THEN c.heard_at ELSE excluded.heard_at END";
    let most_disorder = MOST_DISORDER.as_micros() as i64;
    tx.defer("conversations", Sql::join([sql!(INSERT, Rows::from_iter(rows)), sql!(on_conflict, most_disorder)]));

    let threads = activities
        .iter()
        .flat_map(|(id, activity)| activity.threads_heard.iter().map(move |(thread, time)| row![*id, *thread, *time]));
    let upsert = "
        INSERT INTO threads AS t (conversation, id, heard_at) ?
        ON CONFLICT (conversation, id) DO UPDATE SET heard_at = excluded.heard_at
        WHERE t.heard_at - excluded.heard_at NOT BETWEEN 0 AND ?";
    tx.defer("threads", sql!(upsert, Rows::from_iter(threads), most_disorder));
}

/// Notes the place of each thread's latest message from staff, unless it has a later one.
pub(crate) fn add_staff_messages(tx: &mut Conn, latest: HashMap<(ConversationKey, ThreadKey), TimeOrder>) {
    let from_staff = latest
        .into_iter()
        .map(|((id, thread), place)| row![id, thread, Time::default(), place.sort_time, place.arrival]);
    let upsert = "
        INSERT INTO threads AS t (conversation, id, heard_at, staff_time, staff_arrival) ?
        ON CONFLICT (conversation, id) DO UPDATE SET staff_time = excluded.staff_time, staff_arrival = excluded.staff_arrival
        WHERE (excluded.staff_time, excluded.staff_arrival) > (t.staff_time, t.staff_arrival)";
    tx.defer("threads", sql!(upsert, Rows::from_iter(from_staff)));
}

/// Deletes the conversations that have lost their last message by this activity, and returns them.
///
/// One that has lost any also forgets its threads that have long been silent, since it may never be empty.
pub(crate) async fn delete_emptied<'a>(
    tx: &mut Conn,
    activities: impl Iterator<Item = (&'a ConversationKey, &'a ConversationActivity)> + Clone,
    now: Time,
) -> Result<Vec<ConversationKey>> {
    let shrunk = activities.clone().filter(|(_, activity)| activity.added_messages < 0).map(|(id, _)| *id);
    let delete = "DELETE FROM threads WHERE ? AND heard_at < ? AND staff_time < ?";
    let cutoff = now - THREADS_KEPT_FOR;
    tx.defer("threads", sql!(delete, one_of("conversation", shrunk), cutoff, cutoff));

    let may_be_empty = activities.filter(|(_, activity)| activity.added_messages <= 0).map(|(id, _)| *id);
    let delete = sql!("DELETE FROM conversations WHERE ? AND messages = 0 RETURNING id", one_of("id", may_be_empty));
    let emptied = Vec::from_iter(tx.all(delete).await?.into_iter().map(|(id,)| id));
    tx.defer("threads", sql!("DELETE FROM threads WHERE ?", one_of("conversation", emptied.iter().copied())));
    Ok(emptied)
}

/// When intake last received a live inbound message in each of these threads.
pub(crate) async fn heard_at(
    conn: &mut Conn,
    threads: BTreeSet<(ConversationKey, ThreadKey)>,
) -> Result<HashMap<ThreadKey, Time>> {
    let query = "
        WITH wanted (conversation, thread, is_outside_threads) AS (?)
        SELECT thread, coalesce(CASE is_outside_threads
            WHEN 1 THEN (SELECT heard_at FROM conversations WHERE id = w.conversation)
            ELSE (SELECT heard_at FROM threads WHERE conversation = w.conversation AND id = w.thread)
        END, 0) FROM wanted w";
    let wanted = Rows::from_iter(threads.into_iter().map(|(id, thread)| row![id, thread, thread == id.thread("")]));
    Ok(conn.all(sql!(query, wanted)).await?.into_iter().collect())
}

/// A conversation in a list.
pub(crate) struct ListedConversation {
    pub scope: Scope,
    pub other_ids: Vec<String>,
    /// What was stored under another address of the same person and is more recent. A list shows that in its place.
    pub later_part: Option<ConversationKey>,
    pub order: TimeOrder,
    pub message_count: i64,
    pub latest_message: Message,
    pub name: String,
    pub paused_until: Option<Time>,
}

struct ListedRow {
    id: ConversationKey,
    sort_time: Time,
    arrival: Position,
    messages: i64,
    provider_key: i64,
    account_key: i64,
    chat_key: i64,
}
from_row!(ListedRow { id, sort_time, arrival, messages, provider_key, account_key, chat_key });

impl ListedRow {
    fn order(&self) -> TimeOrder {
        TimeOrder { sort_time: self.sort_time, arrival: self.arrival }
    }
}

async fn rows_of(conn: &mut Conn, ids: BTreeSet<ConversationKey>) -> Result<Vec<ListedRow>> {
    let query =
        "SELECT id, sort_time, arrival, messages, provider_key, account_key, chat_key FROM conversations WHERE ?";
    conn.all(sql!(query, one_of("id", ids))).await
}

/// Conversations, the most recently active first, that come after the one at `last` and fit in `budget`.
pub(crate) async fn list(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    scope: &ScopeFilter,
    last: Option<TimeOrder>,
    limit: usize,
    budget: &mut SizeBudget,
) -> Result<Vec<ListedConversation>> {
    let rows = if [&scope.provider, &scope.account, &scope.conversation.given].iter().all(|part| !part.is_empty()) {
        let mut rows = rows_of(conn, scope.scopes().map(|scope| scope.key(workspace)).collect()).await?;
        rows.sort_unstable_by_key(|row| std::cmp::Reverse(row.order()));
        rows.retain(|row| last.is_none_or(|last| row.order() < last));
        rows
    } else {
        let providers = Sql::distinct("provider_key", || sql!("FROM conversations WHERE workspace = ?", workspace));
        let (providers, mut queries) = (conn.all::<(i64,)>(providers).await?, Vec::new());
        for keys in WantedKeys::within(workspace, scope) {
            let wanted = providers.iter().filter(|(provider,)| keys.provider.is_none_or(|wanted| wanted == *provider));
            queries.extend(wanted.map(|(provider,)| list_query(workspace, *provider, keys, last, limit)));
        }
        merge(conn, queries, limit, ListedRow::order).await?
    };

    complete(conn, workspace, rows, budget).await
}

/// These conversations in the order given, as far as they fit in `budget`.
pub(crate) async fn load(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    ids: &[ConversationKey],
    budget: &mut SizeBudget,
) -> Result<Vec<ListedConversation>> {
    let mut rows = rows_of(conn, ids.iter().copied().collect()).await?;
    rows.sort_by_key(|row| ids.iter().position(|id| *id == row.id));
    complete(conn, workspace, rows, budget).await
}

/// The place of the latest message of each of these conversations that exists, and how many messages it has.
pub(crate) async fn sizes(
    conn: &mut Conn,
    ids: BTreeSet<ConversationKey>,
) -> Result<HashMap<ConversationKey, (TimeOrder, i64)>> {
    Ok(rows_of(conn, ids).await?.into_iter().map(|row| (row.id, (row.order(), row.messages))).collect())
}

/// Gives each of the first rows its latest message, its name and its pause, as far as they fit in `budget`.
async fn complete(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    rows: Vec<ListedRow>,
    budget: &mut SizeBudget,
) -> Result<Vec<ListedConversation>> {
    let wanted = rows.iter().map(|row| row![row.provider_key, row.account_key, row.chat_key]).collect();
    let latest_messages = latest_messages_query(workspace, wanted);
    let pauses = pauses::latest_ends(conn, rows.iter().map(|row| row.id)).await?;
    let mut listed = Vec::new();
    let take = |(record,)| {
        let (row, latest_message) = (&rows[listed.len()], from_column(workspace, record));
        let fits = budget.admits(size::of_conversation(&latest_message.content));
        if fits {
            let order = row.order();
            let name = search::title(&latest_message.content).into();
            let (scope, other_ids, later_part) = (latest_message.scope(), Vec::new(), None);
            listed.push(ListedConversation {
                scope,
                other_ids,
                later_part,
                order,
                message_count: row.messages,
                latest_message,
                name,
                paused_until: pauses.get(&row.id).copied(),
            });
        }
        fits
    };
    conn.for_each(latest_messages, take).await?;

    let unnamed = Vec::from_iter(listed.iter_mut().zip(&rows).filter(|(listed, _)| listed.name.is_empty()));
    let ids = Vec::from_iter(unnamed.iter().map(|(_, row)| row.id));
    let mut titles = names::titles(conn, ids.into_iter()).await?;
    unnamed.into_iter().for_each(|(listed, row)| listed.name = titles.remove(&row.id).unwrap_or_default());
    Ok(listed)
}

/// Gives the latest message for each `provider_key`, `account_key` and `chat_key`. It may be in either of two indexes.
pub(crate) fn latest_messages_query(workspace: &WorkspaceName, wanted: Rows) -> Sql {
    let latest_where = |index: &'static str| {
        let rest = "AND workspace = ? AND provider_key = coalesce(provider, provider_key)
            AND account_key = coalesce(account, account_key) ORDER BY sort_time DESC, arrival DESC LIMIT 1) latest";
        Sql::join([
            sql!("SELECT * FROM (SELECT sort_time, arrival, record FROM messages WHERE"),
            sql!(index),
            sql!(rest, workspace),
        ])
    };
    Sql::join([
        sql!("WITH wanted (provider, account, chat) AS (?) SELECT (SELECT record FROM (", wanted),
        latest_where("thread_key = chat"),
        sql!("UNION ALL"),
        latest_where("chat_key = chat AND thread_key <> chat_key"),
        sql!(") both_indexes ORDER BY sort_time DESC, arrival DESC LIMIT 1) FROM wanted"),
    ])
}

/// What [`list`] reads of one provider's conversations.
pub(crate) fn list_query(
    workspace: &WorkspaceName,
    provider: i64,
    keys: WantedKeys,
    last: Option<TimeOrder>,
    limit: usize,
) -> Sql {
    let below = last.unwrap_or(TimeOrder { sort_time: Time(i64::MAX), arrival: Position::MAX });
    let query = "
        SELECT id, sort_time, arrival, messages, provider_key, account_key, chat_key FROM conversations
        WHERE workspace = ? AND provider_key = ? AND (sort_time, arrival) < (?, ?)
            AND account_key = coalesce(?, account_key) AND chat_key = coalesce(?, chat_key)
        ORDER BY sort_time DESC, arrival DESC LIMIT ?";
    sql!(query, workspace, provider, below.sort_time, below.arrival, keys.account, keys.chat, limit)
}
