//! Jobs.
//!
//! `state <= 3` means unfinished. It is written out because the partial index `jobs_unfinished` has that condition.

use std::collections::BTreeSet;

use albumd_platform::{
    db::{Conn, Now, Record, Result, Rows, Sql},
    from_row,
    identity::{DecisionId, ThreadKey},
    names::{ConsumerName, WorkspaceName},
    people::ScopeFilter,
    position::Position,
    row, sql,
    time::Time,
};

use super::{
    category::Category,
    filter::Filter,
    keys::Keys,
    list_index::{Index, Selection},
};
use crate::rules::jobs::{Consumers, Job, JobState, Turn};

/// Runs a query for the `record` column.
pub(crate) async fn select(conn: &mut Conn, query: Sql) -> Result<Vec<Job>> {
    Ok(conn.all(query).await?.into_iter().map(|(Record(job),)| job).collect())
}

pub(crate) fn save(tx: &mut Conn, workspace: &WorkspaceName, jobs: impl IntoIterator<Item = Job>) {
    let keys = Keys::of(workspace);
    let rows = jobs.into_iter().map(|job| {
        let [account, chat] = keys.of_scope(&job.scope);
        row![
            job.decision,
            &job.consumer,
            workspace,
            job.thread(),
            Category::of_provider(&job.scope.provider),
            account,
            chat,
            job.erased,
            job.arrival,
            job.state as i64,
            job.due_at,
            Record(&job)
        ]
    });
    let upsert = "
        INSERT INTO jobs (decision_id, consumer, workspace, thread, category, account_key, chat_key,
                          erased, arrival, state, due_at, record) ?
        ON CONFLICT (decision_id, consumer) DO UPDATE SET state = excluded.state, due_at = excluded.due_at,
            record = excluded.record";
    tx.defer(sql!(upsert, Rows::from_iter(rows)));
}

/// Deletes the jobs of these decisions, and returns them.
pub(crate) async fn delete(tx: &mut Conn, decisions: Vec<DecisionId>) -> Result<Vec<Job>> {
    select(tx, sql!("DELETE FROM jobs WHERE decision_id IN (?) RETURNING record", Rows::of(decisions))).await
}

/// Every consumer's jobs for these decisions.
pub(crate) async fn of_decisions(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    decisions: BTreeSet<DecisionId>,
) -> Result<Vec<Job>> {
    let query = "SELECT record FROM jobs WHERE decision_id IN (?) AND workspace || '' = ?";
    select(conn, sql!(query, Rows::of(decisions), workspace)).await
}

/// The whole turn of each of these jobs, oldest first.
pub(crate) async fn turns_of(conn: &mut Conn, workspace: &WorkspaceName, mut jobs: Vec<Job>) -> Result<Vec<Turn>> {
    let wanted = BTreeSet::from_iter(jobs.iter().map(|job| (job.decision, job.consumer.clone())));
    let first_jobs = jobs.iter().filter_map(|job| job.first_of_turn).collect();
    jobs.extend(of_decisions(conn, workspace, first_jobs).await?);
    let rest_of_turns = jobs.iter().flat_map(|job| job.rest_of_turn.iter().copied()).collect();
    jobs.extend(of_decisions(conn, workspace, rest_of_turns).await?);

    let mut turns = Turn::gather(jobs);
    turns.retain(|turn| turn.jobs().any(|job| wanted.contains(&(job.decision, job.consumer.clone()))));
    Ok(turns)
}

/// One consumer's job for a decision, unless it has been erased.
pub(crate) async fn get(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    decision: DecisionId,
    consumer: &ConsumerName,
) -> Result<Option<Job>> {
    let jobs = of_decisions(conn, workspace, [decision].into()).await?;
    Ok(jobs.into_iter().find(|job| job.consumer == *consumer && !job.erased))
}

/// A consumer's jobs in one state, in order of arrival, past `after`.
pub(crate) async fn in_state(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    consumer: &ConsumerName,
    state: JobState,
    after: Position,
    limit: usize,
) -> Result<Vec<Job>> {
    let query = "
        SELECT record FROM jobs WHERE workspace = ? AND consumer = ? AND state = ? AND arrival > ?
        ORDER BY arrival LIMIT ?";
    select(conn, sql!(query, workspace, consumer, state as i64, after, limit)).await
}

/// The arrival of a consumer's latest job in one state.
pub(crate) async fn latest_arrival(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    consumer: &ConsumerName,
    state: JobState,
) -> Result<Option<Position>> {
    let query = "SELECT max(arrival) FROM jobs WHERE workspace = ? AND consumer = ? AND state = ?";
    Ok(conn.one::<(_,)>(sql!(query, workspace, consumer, state as i64)).await?.0)
}

/// The query for those jobs of [`in_state`] that a list shows to a token with this scope.
pub(crate) fn list_query(
    workspace: &WorkspaceName,
    scope: &ScopeFilter,
    consumer: &ConsumerName,
    state: JobState,
    after: Position,
    limit: usize,
) -> Sql {
    let rest = sql!("AND arrival > ? ORDER BY arrival LIMIT ?", after, limit);
    Sql::join([sql!("SELECT record FROM jobs"), where_clause(workspace, scope, consumer, state), rest])
}

/// How many of a consumer's jobs in one state a list shows to a token with this scope.
pub(crate) async fn count_within(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    scope: &ScopeFilter,
    consumer: &ConsumerName,
    state: JobState,
) -> Result<i64> {
    let query = Sql::join([sql!("SELECT count(*) FROM jobs"), where_clause(workspace, scope, consumer, state)]);
    Ok(conn.one::<(i64,)>(query).await?.0)
}

fn where_clause(workspace: &WorkspaceName, scope: &ScopeFilter, consumer: &ConsumerName, state: JobState) -> Sql {
    let (index, condition) = match scope.conversation.is_empty() {
        true => (Index::Workspace, "AND state = ? AND consumer = ? AND erased = 0"),
        false => (Index::Chat, "AND state + 0 = ? AND consumer || '' = ? AND erased = 0"),
    };
    let within_scope = Selection::new(workspace, &Filter::within(scope)).where_clause(index);
    Sql::join([within_scope, sql!(condition, state as i64, consumer)])
}

/// The consumers that have a job in this state, whether they are still configured or not.
pub(crate) async fn consumers_with(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    state: JobState,
) -> Result<Vec<ConsumerName>> {
    let rows = || sql!("FROM jobs WHERE state = ? AND workspace = ?", state as i64, workspace);
    Ok(conn.all(Sql::distinct("consumer", rows)).await?.into_iter().map(|(name,)| name).collect())
}

/// The workspaces in which a lease or a delay has ended.
pub(crate) async fn workspaces_with_due(conn: &mut Conn) -> Result<Vec<(WorkspaceName,)>> {
    let due = "
        SELECT value FROM found
        WHERE (SELECT min(due_at) FROM jobs WHERE workspace = found.value AND due_at IS NOT NULL) <= ?";
    conn.all(Sql::with_distinct("workspace", || sql!("FROM jobs WHERE due_at IS NOT NULL"), sql!(due, Now))).await
}

pub(crate) async fn workspaces_with_ready(conn: &mut Conn) -> Result<Vec<(WorkspaceName,)>> {
    conn.all(Sql::distinct("workspace", || sql!("FROM jobs WHERE state = ?", JobState::Ready as i64))).await
}

/// These consumers' jobs whose lease or delay has ended, earliest first.
pub(crate) async fn due(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    consumers: &Consumers,
    now: Time,
    limit: usize,
) -> Result<Vec<Job>> {
    let query =
        "SELECT record FROM jobs WHERE workspace = ? AND due_at <= ? AND consumer IN (?) ORDER BY due_at LIMIT ?";
    select(tx, sql!(query, workspace, now, Rows::of(consumers.keys()), limit)).await
}

/// What [`poll`] finds for one consumer.
pub(crate) struct PolledConsumer {
    pub name: ConsumerName,
    pub has_ready_job: bool,
    pub any_job_is_due: bool,
}
from_row!(PolledConsumer { name, has_ready_job, any_job_is_due });

pub(crate) async fn poll(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    consumers: &Consumers,
) -> Result<Vec<PolledConsumer>> {
    let query = "
        WITH consumers (name) AS (?)
        SELECT name,
            EXISTS (SELECT 1 FROM jobs WHERE workspace = ? AND consumer = c.name AND state = ?) AS has_ready_job,
            EXISTS (SELECT 1 FROM jobs WHERE workspace = ? AND consumer = c.name AND due_at <= ?) AS any_job_is_due
        FROM consumers c";
    conn.all(sql!(query, Rows::of(consumers.keys()), workspace, JobState::Ready as i64, workspace, Now)).await
}

/// A consumer's first unfinished jobs in a thread, in order of arrival.
pub(crate) async fn unfinished_in(
    conn: &mut Conn,
    thread: ThreadKey,
    consumer: &ConsumerName,
    limit: usize,
) -> Result<Vec<Job>> {
    let query = "
        SELECT record FROM jobs WHERE thread = ? AND consumer = ? AND state <= 3 ORDER BY arrival LIMIT ?";
    select(conn, sql!(query, thread, consumer, limit)).await
}

/// A consumer's first unfinished job in each of these threads that has one.
pub(crate) async fn first_unfinished_in_each(
    conn: &mut Conn,
    threads: &BTreeSet<ThreadKey>,
    consumer: &ConsumerName,
) -> Result<Vec<Job>> {
    let query = "
        WITH wanted (thread) AS (?)
        SELECT (
            SELECT record FROM jobs WHERE thread = w.thread AND consumer = ? AND state <= 3
            ORDER BY arrival LIMIT 1
        ) FROM wanted w";
    let query = sql!(query, Rows::of(threads.iter().copied()), consumer);
    let rows = conn.all::<(Option<Record<Job>>,)>(query).await?;
    Ok(rows.into_iter().filter_map(|(record,)| Some(record?.0)).collect())
}

/// The threads in which a worker of this consumer has a job.
pub(crate) async fn leased_threads(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    consumer: &ConsumerName,
) -> Result<BTreeSet<ThreadKey>> {
    let query = "SELECT thread FROM jobs WHERE workspace = ? AND consumer = ? AND state = ?";
    let rows = conn.all(sql!(query, workspace, consumer, JobState::Leased as i64)).await?;
    Ok(rows.into_iter().map(|(thread,)| thread).collect())
}

/// How many jobs in this state each consumer of each workspace has, if it has any.
pub(crate) async fn count(conn: &mut Conn, state: JobState) -> Result<Vec<(WorkspaceName, ConsumerName, i64)>> {
    let query =
        "SELECT workspace, consumer, count(*) FROM jobs WHERE state = ? AND erased = 0 GROUP BY workspace, consumer";
    conn.all(sql!(query, state as i64)).await
}
