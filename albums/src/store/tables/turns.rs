//! Turns, and the table that leads from each job to its turn.

use std::collections::{BTreeMap, BTreeSet};

use albumd_platform::{
    db::{Conn, Now, Record, Result, Rows, Sql, one_of},
    from_row,
    identity::{DecisionId, Scope, ThreadKey},
    names::{ConsumerName, WorkspaceName},
    people::ScopeFilter,
    position::Position,
    row, sql,
    time::Time,
};

use super::{filter::WantedKeys, keys::Keys};
use crate::rules::jobs::{Turn, TurnKey, TurnState, TurnWrites};

/// A consumer of a workspace.
pub(crate) type ConsumerId = (WorkspaceName, ConsumerName);

/// Runs a query for the `record` column.
pub(crate) async fn select(conn: &mut Conn, query: Sql) -> Result<Vec<Turn>> {
    Ok(conn.all(query).await?.into_iter().map(|(Record(turn),)| turn).collect())
}

/// Writes the turns that `writes` has changed or deleted, and takes those out of it.
pub(crate) fn save(tx: &mut Conn, writes: &mut TurnWrites) {
    let rows = std::mem::take(&mut writes.turns).into_values().map(|turn| {
        let [provider, account, chat] = Keys::of(&turn.workspace).of_scope(&turn.scope);
        let waiting_place = turn.state.is_unfinished().then(|| turn.arrival());
        let [mark_key, echo_key] = turn.reply.as_ref().map(|reply| reply.evidence_keys()).unwrap_or_default();
        row![
            turn.id(),
            &turn.consumer,
            &turn.workspace,
            turn.thread,
            provider,
            account,
            chat,
            turn.arrival(),
            turn.holds_its_thread().then_some(Position(0)).or(waiting_place),
            mark_key,
            echo_key,
            turn.state as i64,
            turn.due_at,
            turn.listed_jobs().count(),
            Record(&turn)
        ]
    });
    let upsert = "
        INSERT INTO turns (id, consumer, workspace, thread, provider_key, account_key, chat_key,
                           arrival, place_in_thread, mark_key, echo_key, state, due_at, jobs, record) ?
        ON CONFLICT (id, consumer) DO UPDATE SET provider_key = excluded.provider_key, account_key = excluded.account_key,
            chat_key = excluded.chat_key, arrival = excluded.arrival, place_in_thread = excluded.place_in_thread,
            mark_key = excluded.mark_key, echo_key = excluded.echo_key,
            state = excluded.state, due_at = excluded.due_at, jobs = excluded.jobs, record = excluded.record";
    tx.defer("turns", sql!(upsert, Rows::from_iter(rows)));

    let jobs = std::mem::take(&mut writes.turn_of_job).into_iter();
    let upsert = "
        INSERT INTO jobs (decision_id, consumer, turn_id) ?
        ON CONFLICT (decision_id, consumer) DO UPDATE SET turn_id = excluded.turn_id";
    tx.defer("jobs", sql!(upsert, Rows::from_iter(jobs.map(|((job, consumer), turn)| row![job, &consumer, turn]))));

    for (consumer, ids) in by_value(std::mem::take(&mut writes.deleted)) {
        tx.defer("turns", sql!("DELETE FROM turns WHERE ? AND consumer = ?", one_of("id", ids), &consumer));
    }
}

/// Sorts keys by the value that goes with each.
fn by_value<K, V: Ord>(pairs: impl IntoIterator<Item = (K, V)>) -> BTreeMap<V, Vec<K>> {
    let mut sorted = BTreeMap::<_, Vec<_>>::new();
    pairs.into_iter().for_each(|(key, value)| sorted.entry(value).or_default().push(key));
    sorted
}

/// Has these decisions lead to no turn any more.
pub(crate) fn delete_jobs(tx: &mut Conn, decisions: &BTreeSet<DecisionId>) {
    tx.defer("jobs", sql!("DELETE FROM jobs WHERE ?", one_of("decision_id", decisions.iter().copied())));
}

/// Deletes those of these turns that are finished and have no job left. They had stayed for a worker's late report.
pub(crate) fn delete_emptied(tx: &mut Conn, ids: impl Iterator<Item = DecisionId>) {
    tx.defer("turns", sql!("DELETE FROM turns WHERE ? AND jobs = 0 AND place_in_thread IS NULL", one_of("id", ids)));
}

/// The turns with these keys, in any workspace.
pub(crate) async fn load(conn: &mut Conn, keys: BTreeSet<TurnKey>) -> Result<Vec<Turn>> {
    let ids = BTreeSet::from_iter(keys.iter().map(|(id, _)| *id));
    let mut turns = select(conn, sql!("SELECT record FROM turns WHERE ?", one_of("id", ids))).await?;
    turns.retain(|turn| keys.contains(&turn.key()));
    Ok(turns)
}

/// The turns, in any workspace, whose replies evidence with one of these keys may settle.
pub(crate) async fn awaiting_evidence(conn: &mut Conn, keys: &BTreeSet<i64>) -> Result<Vec<Turn>> {
    select(conn, evidence_query(keys)).await
}

/// What [`awaiting_evidence`] reads.
pub(crate) fn evidence_query(keys: &BTreeSet<i64>) -> Sql {
    let query = "SELECT record FROM turns WHERE ? AND mark_key IS NOT NULL
                 UNION SELECT record FROM turns WHERE ? AND echo_key IS NOT NULL";
    sql!(query, one_of("mark_key", keys.iter().copied()), one_of("echo_key", keys.iter().copied()))
}

/// Every consumer's turns with a job for one of these decisions, in any workspace, once each.
pub(crate) async fn with_jobs(conn: &mut Conn, decisions: impl IntoIterator<Item = DecisionId>) -> Result<Vec<Turn>> {
    let query = "
        SELECT (SELECT record FROM turns WHERE id = found.turn_id AND consumer = found.consumer)
        FROM (SELECT DISTINCT turn_id, consumer FROM jobs WHERE ?) found";
    let turns = select(conn, sql!(query, one_of("decision_id", decisions))).await?;
    Ok(BTreeMap::from_iter(turns.into_iter().map(|turn| (turn.key(), turn))).into_values().collect())
}

/// Each consumer's turn with a job for a decision of this workspace, in order of the consumers' names.
pub(crate) async fn with_job(conn: &mut Conn, workspace: &WorkspaceName, decision: DecisionId) -> Result<Vec<Turn>> {
    let mut turns = with_jobs(conn, [decision]).await?;
    turns.retain(|turn| turn.workspace == *workspace);
    turns.sort_by(|one, other| one.consumer.cmp(&other.consumer));
    Ok(turns)
}

/// One consumer's turn with a job for a decision.
pub(crate) async fn get(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    decision: DecisionId,
    consumer: &ConsumerName,
) -> Result<Option<Turn>> {
    Ok(with_job(conn, workspace, decision).await?.into_iter().find(|turn| turn.consumer == *consumer))
}

/// The oldest ready turns of each consumer, up to its limit, in no order.
pub(crate) async fn first_ready(tx: &mut Conn, limits: &BTreeMap<ConsumerId, usize>) -> Result<Vec<Turn>> {
    let mut found = Vec::new();
    for (limit, consumers) in by_value(limits) {
        let rows = Rows::from_iter(consumers.into_iter().map(|(workspace, consumer)| row![workspace, consumer]));
        let wanted = sql!("WITH wanted (workspace, consumer) AS (?)", rows);
        let choice = "WHERE state = ? AND workspace = w.workspace AND consumer = w.consumer ORDER BY arrival LIMIT ?";
        let query = tx.for_each_wanted(wanted, "record", "turns", sql!(choice, TurnState::Ready as i64, *limit));
        found.extend(select(tx, query).await?);
    }
    Ok(found)
}

/// The first unfinished turns that a consumer has in each thread, up to its limit, in no order.
pub(crate) async fn first_unfinished(
    tx: &mut Conn,
    limits: &BTreeMap<(ThreadKey, ConsumerName), usize>,
) -> Result<Vec<Turn>> {
    let mut found = Vec::new();
    for (limit, threads) in by_value(limits) {
        let rows = Rows::from_iter(threads.into_iter().map(|(thread, consumer)| row![*thread, consumer]));
        let wanted = sql!("WITH wanted (thread, consumer) AS (?)", rows);
        let choice = "
            WHERE thread = w.thread AND consumer = w.consumer AND place_in_thread IS NOT NULL
            ORDER BY place_in_thread LIMIT ?";
        let query = tx.for_each_wanted(wanted, "record", "turns", sql!(choice, *limit));
        found.extend(select(tx, query).await?);
    }
    Ok(found)
}

/// Up to `limit` of each consumer's turns whose lease or delay has ended. It takes the earliest.
pub(crate) async fn due(tx: &mut Conn, consumers: &[ConsumerId], now: Time, limit: usize) -> Result<Vec<Turn>> {
    let rows = Rows::from_iter(consumers.iter().map(|(workspace, consumer)| row![workspace, consumer]));
    let wanted = sql!("WITH wanted (workspace, consumer) AS (?)", rows);
    let choice = "WHERE workspace = w.workspace AND due_at <= ? AND consumer = w.consumer ORDER BY due_at LIMIT ?";
    let query = tx.for_each_wanted(wanted, "record", "turns", sql!(choice, now, limit));
    select(tx, query).await
}

/// A consumer's turns in one state, in order of arrival, past `after`.
pub(crate) async fn in_state(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    consumer: &ConsumerName,
    state: TurnState,
    after: Position,
    limit: usize,
) -> Result<Vec<Turn>> {
    let query = "
        SELECT record FROM turns WHERE workspace = ? AND consumer = ? AND state = ? AND arrival > ?
        ORDER BY arrival LIMIT ?";
    select(conn, sql!(query, workspace, consumer, state as i64, after, limit)).await
}

/// A consumer's latest turns in one state, the latest first.
pub(crate) async fn latest(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    consumer: &ConsumerName,
    state: TurnState,
    limit: usize,
) -> Result<Vec<Turn>> {
    let query =
        "SELECT record FROM turns WHERE workspace = ? AND consumer = ? AND state = ? ORDER BY arrival DESC LIMIT ?";
    select(conn, sql!(query, workspace, consumer, state as i64, limit)).await
}

/// The turns in some states that these consumers have in these conversations.
pub(crate) async fn in_conversations(
    conn: &mut Conn,
    conversations: &[(&WorkspaceName, &Scope)],
    states: &[TurnState],
    consumers: BTreeSet<ConsumerName>,
) -> Result<Vec<Turn>> {
    let mut turns = select(conn, conversations_query(conversations, states, consumers)).await?;
    let wanted = BTreeSet::from_iter(conversations.iter().map(|(workspace, scope)| scope.key(workspace)));
    turns.retain(|turn| wanted.contains(&turn.conversation));
    Ok(turns)
}

/// What [`in_conversations`] reads. There may be four states.
pub(crate) fn conversations_query(
    conversations: &[(&WorkspaceName, &Scope)],
    states: &[TurnState],
    consumers: BTreeSet<ConsumerName>,
) -> Sql {
    let chats = conversations.iter().map(|(workspace, scope)| Keys::of(workspace).key(&scope.conversation));
    let [first, second, third, fourth] = std::array::from_fn(|index| states[index % states.len()] as i64);
    let query = "SELECT record FROM turns WHERE ? AND state IN (?, ?, ?, ?) AND ?";
    // With the plain column, PostgreSQL would take `turns_by_state` and read every workspace's turns in those states.
    let of_consumers = one_of("(consumer || '')", &consumers);
    sql!(query, one_of("chat_key", chats), first, second, third, fourth, of_consumers)
}

/// The oldest paused turn in each of the `limit` threads of a consumer that have the oldest, in order of arrival.
pub(crate) async fn oldest_paused(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    consumer: &ConsumerName,
    limit: usize,
) -> Result<Vec<Turn>> {
    let query = "
        SELECT (
            SELECT record FROM turns WHERE thread = found.thread AND consumer = ? AND place_in_thread = found.arrival LIMIT 1
        ) FROM (
            SELECT thread, min(arrival) AS arrival FROM turns WHERE state = ? AND workspace = ? AND consumer = ?
            GROUP BY thread ORDER BY 2 LIMIT ?
        ) found ORDER BY arrival";
    select(conn, sql!(query, consumer, TurnState::Paused as i64, workspace, consumer, limit)).await
}

/// The arrival of a consumer's latest turn in one state.
pub(crate) async fn latest_arrival(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    consumer: &ConsumerName,
    state: TurnState,
) -> Result<Option<Position>> {
    let query = "SELECT max(arrival) FROM turns WHERE workspace = ? AND consumer = ? AND state = ?";
    Ok(conn.one::<(_,)>(sql!(query, workspace, consumer, state as i64)).await?.0)
}

/// The queries for those turns of [`in_state`] that a list shows to a token with this scope. Each is in order by itself.
pub(crate) fn list_queries(
    workspace: &WorkspaceName,
    scope: &ScopeFilter,
    consumer: &ConsumerName,
    state: TurnState,
    after: Position,
    limit: usize,
) -> Vec<Sql> {
    let select = "SELECT record FROM turns WHERE workspace = ? AND consumer = ? AND state = ? AND jobs > 0 AND";
    let query = |keys: WantedKeys| {
        let rest = sql!("AND arrival > ? ORDER BY arrival LIMIT ?", after, limit);
        Sql::join([sql!(select, workspace, consumer, state as i64), keys.in_scope_by_chat(), rest])
    };
    WantedKeys::within(workspace, scope).into_iter().map(query).collect()
}

/// How many of a consumer's jobs in one state a list shows to a token with this scope.
pub(crate) async fn count_jobs_within(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    scope: &ScopeFilter,
    consumer: &ConsumerName,
    state: TurnState,
) -> Result<i64> {
    let select = "SELECT coalesce(sum(jobs), 0) FROM turns WHERE workspace = ? AND consumer = ? AND state = ? AND";
    let mut count = 0;
    for keys in WantedKeys::within(workspace, scope) {
        let query = Sql::join([sql!(select, workspace, consumer, state as i64), keys.in_scope_by_chat()]);
        count += conn.one::<(i64,)>(query).await?.0;
    }
    Ok(count)
}

/// How many jobs in this state each consumer of each workspace has, if it has any.
pub(crate) async fn count_jobs(conn: &mut Conn, state: TurnState) -> Result<Vec<(WorkspaceName, ConsumerName, i64)>> {
    let query =
        "SELECT workspace, consumer, sum(jobs) FROM turns WHERE state = ? AND jobs > 0 GROUP BY workspace, consumer";
    conn.all(sql!(query, state as i64)).await
}

/// The consumers that have a turn in this state, whether they are still configured or not.
pub(crate) async fn consumers_with(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    state: TurnState,
) -> Result<Vec<ConsumerName>> {
    let rows = || sql!("FROM turns WHERE state = ? AND workspace = ?", state as i64, workspace);
    Ok(conn.all(Sql::distinct("consumer", rows)).await?.into_iter().map(|(name,)| name).collect())
}

/// The workspaces in which a lease or a delay has ended.
pub(crate) async fn workspaces_with_due(conn: &mut Conn) -> Result<Vec<(WorkspaceName,)>> {
    let due = "
        SELECT value FROM found
        WHERE (SELECT min(due_at) FROM turns WHERE workspace = found.value AND due_at IS NOT NULL) <= ?";
    conn.all(Sql::with_distinct("workspace", || sql!("FROM turns WHERE due_at IS NOT NULL"), sql!(due, Now))).await
}

/// The workspaces that have a turn in this state.
pub(crate) async fn workspaces_with(conn: &mut Conn, state: TurnState) -> Result<Vec<(WorkspaceName,)>> {
    conn.all(Sql::distinct("workspace", || sql!("FROM turns WHERE state = ?", state as i64))).await
}

/// The workspaces in which a consumer of this name has a ready turn.
pub(crate) async fn workspaces_ready_for(conn: &mut Conn, consumer: &ConsumerName) -> Result<Vec<(WorkspaceName,)>> {
    // The partial index `turns_ready` is used only if the state is written out.
    const _: () = assert!(TurnState::Ready as i64 == 2);
    conn.all(Sql::distinct("workspace", || sql!("FROM turns WHERE state = 2 AND consumer = ?", consumer))).await
}

/// What [`poll`] finds for one consumer.
pub(crate) struct PolledConsumer {
    pub workspace: WorkspaceName,
    pub consumer: ConsumerName,
    pub has_ready_turn: bool,
    pub has_due_turn: bool,
}
from_row!(PolledConsumer { workspace, consumer, has_ready_turn, has_due_turn });

pub(crate) async fn poll(conn: &mut Conn, consumers: &BTreeSet<ConsumerId>) -> Result<Vec<PolledConsumer>> {
    let query = "
        WITH wanted (workspace, consumer) AS (?)
        SELECT workspace, consumer,
            EXISTS (SELECT 1 FROM turns WHERE workspace = w.workspace AND consumer = w.consumer AND state = ?)
                AS has_ready_turn,
            EXISTS (SELECT 1 FROM turns WHERE workspace = w.workspace AND consumer = w.consumer AND due_at <= ?)
                AS has_due_turn
        FROM wanted w";
    let rows = Rows::from_iter(consumers.iter().map(|(workspace, consumer)| row![workspace, consumer]));
    conn.all(sql!(query, rows, TurnState::Ready as i64, Now)).await
}
