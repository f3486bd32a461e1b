//! Jobs. The columns only serve the indexes: the record is the job.

use std::collections::BTreeSet;

use albumd_platform::{
    db::{Conn, Now, Record, Result, Rows, Sql},
    identity::{ConversationKey, DecisionId, Scope},
    row, sql,
    time::Time,
};

use super::filter::{keys, queue_condition};
use crate::jobs::{Job, State};

async fn select(conn: &mut Conn, condition: Sql) -> Result<Vec<Job>> {
    let mut query = sql!("SELECT record FROM jobs");
    query.push(condition);
    Ok(conn.all(query).await?.into_iter().map(|(Record(job),)| job).collect())
}

pub(crate) async fn save(tx: &mut Conn, workspace: &str, jobs: &[Job]) -> Result<()> {
    let row = |job: &Job| {
        let (state, awaits) = (job.state as i64, !job.awaited.is_empty());
        let [provider, account, chat] = keys(&job.scope);
        row![
            job.decision,
            &job.consumer,
            workspace,
            job.conversation,
            provider,
            account,
            chat,
            job.erased,
            job.arrival,
            state,
            job.due_at,
            awaits,
            Record(job)
        ]
    };
    let upsert = "
        INSERT INTO jobs (decision_id, consumer, workspace, conversation, provider_key, account_key, chat_key, erased,
                          arrival, state, due_at, awaits_files, record) ?
        ON CONFLICT (decision_id, consumer, workspace) DO UPDATE SET state = excluded.state, due_at = excluded.due_at,
            awaits_files = excluded.awaits_files, record = excluded.record";
    tx.execute(sql!(upsert, Rows::from_iter(jobs.iter().map(row)))).await.map(drop)
}

/// Deletes the jobs of these decisions, and returns them.
pub(crate) async fn delete(tx: &mut Conn, decisions: Vec<DecisionId>) -> Result<Vec<Job>> {
    let rows = tx.all(sql!("DELETE FROM jobs WHERE decision_id IN (?) RETURNING record", Rows::of(decisions))).await?;
    Ok(rows.into_iter().map(|(Record(job),)| job).collect())
}

/// Every consumer's jobs for these decisions.
pub(crate) async fn of_decisions(
    conn: &mut Conn,
    workspace: &str,
    decisions: BTreeSet<DecisionId>,
) -> Result<Vec<Job>> {
    select(conn, sql!("WHERE decision_id IN (?) AND workspace || '' = ?", Rows::of(decisions), workspace)).await
}

/// A consumer's jobs in one state, in order of arrival, past `after`.
pub(crate) async fn in_state(
    conn: &mut Conn,
    workspace: &str,
    consumer: &str,
    state: State,
    after: i64,
    limit: usize,
) -> Result<Vec<Job>> {
    let condition = "WHERE workspace = ? AND consumer = ? AND state = ? AND arrival > ? ORDER BY arrival LIMIT ?";
    select(conn, sql!(condition, workspace, consumer, state as i64, after, limit)).await
}

/// As [`in_state`], but only those that a list shows to a token with this scope.
pub(crate) async fn listed(
    conn: &mut Conn,
    workspace: &str,
    scope: &Scope,
    (consumer, state): (&str, State),
    after: i64,
    limit: usize,
) -> Result<Vec<Job>> {
    let mut condition = sql!("WHERE");
    condition.push(queue_condition(workspace, scope));
    let rest = "AND consumer = ? AND state = ? AND erased = 0 AND arrival > ? ORDER BY arrival LIMIT ?";
    condition.push(sql!(rest, consumer, state as i64, after, limit));
    select(conn, condition).await
}

/// Jobs whose lease or delay has ended.
pub(crate) async fn due(tx: &mut Conn, workspace: &str, now: Time, limit: usize) -> Result<Vec<Job>> {
    select(tx, sql!("WHERE workspace = ? AND due_at <= ? ORDER BY due_at LIMIT ?", workspace, now, limit)).await
}

/// For each consumer, whether it has a ready job, and whether any job of the workspace is due.
pub(crate) async fn glance(
    conn: &mut Conn,
    workspace: &str,
    consumers: Vec<&String>,
) -> Result<Vec<(String, bool, bool)>> {
    let query = "
        WITH consumers (name) AS (?)
        SELECT name, EXISTS (SELECT 1 FROM jobs WHERE workspace = ? AND consumer = c.name AND state = ?),
                     EXISTS (SELECT 1 FROM jobs WHERE workspace = ? AND due_at <= ?)
        FROM consumers c";
    conn.all(sql!(query, Rows::of(consumers), workspace, State::Ready as i64, workspace, Now)).await
}

/// The first of a consumer's unfinished jobs in a conversation.
pub(crate) async fn line(
    conn: &mut Conn,
    conversation: ConversationKey,
    consumer: &str,
    limit: usize,
) -> Result<Vec<Job>> {
    select(
        conn,
        sql!(
            "WHERE conversation = ? AND consumer = ? AND state <= 3 ORDER BY arrival LIMIT ?",
            conversation,
            consumer,
            limit
        ),
    )
    .await
}

/// The first job of each of these lines.
pub(crate) async fn heads(
    conn: &mut Conn,
    consumer: &str,
    conversations: &BTreeSet<ConversationKey>,
) -> Result<Vec<Job>> {
    let query = "
        WITH lines (conversation) AS (?)
        SELECT (SELECT record FROM jobs WHERE conversation = l.conversation AND consumer = ? AND state <= 3 ORDER BY arrival LIMIT 1)
        FROM lines l";
    let rows =
        conn.all::<(Option<Record<Job>>,)>(sql!(query, Rows::of(conversations.iter().copied()), consumer)).await?;
    Ok(rows.into_iter().filter_map(|(record,)| Some(record?.0)).collect())
}

/// The conversations in which a consumer has a job out.
pub(crate) async fn busy(conn: &mut Conn, workspace: &str, consumer: &str) -> Result<BTreeSet<ConversationKey>> {
    let query = "SELECT conversation FROM jobs WHERE workspace = ? AND consumer = ? AND state = ?";
    Ok(conn.all(sql!(query, workspace, consumer, State::Leased as i64)).await?.into_iter().map(|(key,)| key).collect())
}

/// The jobs in these conversations that wait for files.
pub(crate) async fn awaiting_files(conn: &mut Conn, conversations: BTreeSet<ConversationKey>) -> Result<Vec<Job>> {
    select(conn, sql!("WHERE conversation IN (?) AND awaits_files = 1", Rows::of(conversations))).await
}

pub(crate) async fn count(conn: &mut Conn, workspace: &str, consumer: &str, state: State) -> Result<i64> {
    let query = "SELECT count(*) FROM jobs WHERE workspace = ? AND consumer = ? AND state = ? AND erased = 0";
    let (count,) = conn.one(sql!(query, workspace, consumer, state as i64)).await?;
    Ok(count)
}
