//! The review queue.

use std::collections::BTreeMap;

use albumd_platform::{
    db::{Conn, Param, Record, Result, Rows, Sql, Value, one_of},
    identity::ReviewId,
    names::WorkspaceName,
    row, sql,
    time::Time,
};
use albumd_proto::v1 as pb;
use serde::{Deserialize, Serialize};

use super::{filter::WantedKeys, keys::Keys};
use crate::rules::review::{Review, ReviewFilter, ReviewSubject};

impl Param for ReviewSubject {
    const NULL: Value = Value::Bytes(None);

    fn into_value(self) -> Value {
        match self {
            Self::Album(id) => id.into_value(),
            Self::Decision(id) => id.into_value(),
        }
    }
}

/// Runs a query for the `record` column.
pub(crate) async fn select(conn: &mut Conn, query: Sql) -> Result<Vec<Review>> {
    Ok(conn.all(query).await?.into_iter().map(|(Record(review),)| review).collect())
}

pub(crate) fn save(tx: &mut Conn, reviews: Vec<(WorkspaceName, Review)>) {
    // Two consumers' jobs can open the same review, and one statement may write a row only once.
    let latest = BTreeMap::from_iter(reviews.into_iter().map(|(workspace, review)| (review.id, (workspace, review))));
    let rows = latest.into_values().map(|(workspace, review)| {
        let [provider, account, chat] = Keys::of(&workspace).of_scope(&review.scope);
        let resolved = review.resolution.is_some();
        row![
            review.id,
            &workspace,
            review.subject(),
            provider,
            account,
            chat,
            resolved,
            pb::ReviewCause::from(&review.cause) as i64,
            review.held_turn().map_or("", |(_, consumer)| consumer),
            review.created_at,
            Record(review)
        ]
    });
    let upsert = "
        INSERT INTO reviews (id, workspace, subject, provider_key, account_key, chat_key, resolved, cause, consumer,
                             created_at, record) ?
        ON CONFLICT (id) DO UPDATE SET subject = excluded.subject, resolved = excluded.resolved,
            cause = excluded.cause, created_at = excluded.created_at, record = excluded.record";
    tx.defer("reviews", sql!(upsert, Rows::from_iter(rows)));
}

/// Deletes the reviews with these subjects, and returns them.
pub(crate) async fn delete_about(tx: &mut Conn, subjects: Vec<ReviewSubject>) -> Result<Vec<Review>> {
    select(tx, sql!("DELETE FROM reviews WHERE ? RETURNING record", one_of("subject", subjects))).await
}

pub(crate) async fn about(conn: &mut Conn, subject: ReviewSubject) -> Result<Vec<Review>> {
    select(conn, sql!("SELECT record FROM reviews WHERE subject = ?", subject)).await
}

pub(crate) async fn load(conn: &mut Conn, ids: Vec<ReviewId>) -> Result<Vec<Review>> {
    select(conn, sql!("SELECT record FROM reviews WHERE ?", one_of("id", ids))).await
}

pub(crate) async fn get(conn: &mut Conn, workspace: &WorkspaceName, id: ReviewId) -> Result<Option<Review>> {
    let row =
        conn.optional::<(WorkspaceName, _)>(sql!("SELECT workspace, record FROM reviews WHERE id = ?", id)).await?;
    Ok(row.filter(|(own, _)| own == workspace).map(|(_, Record(review))| review))
}

/// A review's place in its list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ReviewKey {
    pub created_at: Time,
    pub id: ReviewId,
}

impl ReviewKey {
    pub(crate) fn of(review: &Review) -> Self {
        Self { created_at: review.created_at, id: review.id }
    }
}

/// The reviews that match a filter and come after the one at `last`, in the filter's order.
pub(crate) async fn list(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    filter: &ReviewFilter,
    last: Option<ReviewKey>,
    limit: usize,
) -> Result<Vec<Review>> {
    let mut found = Vec::new();
    for keys in WantedKeys::within(workspace, &filter.scope) {
        found.extend(select(conn, list_query(workspace, filter, keys, last, limit)).await?);
    }
    found.sort_unstable_by_key(ReviewKey::of);
    if filter.newest_first {
        found.reverse();
    }
    found.truncate(limit);
    Ok(found)
}

pub(crate) fn list_query(
    workspace: &WorkspaceName,
    filter: &ReviewFilter,
    keys: WantedKeys,
    last: Option<ReviewKey>,
    limit: usize,
) -> Sql {
    let (after, order) = match filter.newest_first {
        true => ("AND (created_at, id) < (?, ?)", "ORDER BY created_at DESC, id DESC LIMIT ?"),
        false => ("AND (created_at, id) > (?, ?)", "ORDER BY created_at, id LIMIT ?"),
    };
    // SQLite takes only one bound on each side from the index, so the range itself must begin at `last`.
    let mut created = filter.created.clone();
    match last {
        Some(last) if filter.newest_first => created.end = created.end.min(Time(last.created_at.0.saturating_add(1))),
        Some(last) => created.start = created.start.max(last.created_at),
        None => {}
    }
    let clause = matching(workspace, &ReviewFilter { created, ..filter.clone() }, keys);
    let after = last.map(|last| sql!(after, last.created_at, last.id));
    Sql::join([sql!("SELECT record"), clause].into_iter().chain(after).chain([sql!(order, limit)]))
}

/// How many reviews of each cause and consumer match a filter.
pub(crate) async fn count(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    filter: &ReviewFilter,
) -> Result<BTreeMap<(i32, String), i64>> {
    let mut counts = BTreeMap::new();
    for keys in WantedKeys::within(workspace, &filter.scope) {
        let select = sql!("SELECT cause, consumer, count(*)");
        let query = Sql::join([select, matching(workspace, filter, keys), sql!("GROUP BY cause, consumer")]);
        for (cause, consumer, count) in conn.all::<(_, _, i64)>(query).await? {
            *counts.entry((cause, consumer)).or_default() += count;
        }
    }
    Ok(counts)
}

/// The `FROM` and `WHERE` clauses for a filter.
fn matching(workspace: &WorkspaceName, filter: &ReviewFilter, keys: WantedKeys) -> Sql {
    let ReviewFilter { resolved, created, cause, consumer, ids, .. } = filter;
    let cause = (*cause != pb::ReviewCause::Unspecified).then_some(*cause as i64);
    let consumer = Some(consumer).filter(|consumer| !consumer.is_empty());
    let clause = "
        WHERE resolved = ? AND workspace = ? AND created_at >= ? AND created_at < ?
        AND cause = coalesce(?, cause) AND consumer = coalesce(?, consumer) AND";
    let clause = sql!(clause, *resolved, workspace, created.start, created.end, cause, consumer);
    // The rows with these ids are read first, since the other conditions could match all the workspace's reviews.
    let with_ids = "FROM (WITH named AS MATERIALIZED (SELECT * FROM reviews WHERE ?) SELECT * FROM named) named";
    let from = ids.as_ref().map_or(sql!("FROM reviews"), |ids| sql!(with_ids, one_of("id", ids.iter().copied())));
    Sql::join([from, clause, keys.in_scope_by_chat()])
}

/// How many open reviews each workspace has, if it has any.
pub(crate) async fn count_open(conn: &mut Conn) -> Result<Vec<(WorkspaceName, i64)>> {
    conn.all(sql!("SELECT workspace, count(*) FROM reviews WHERE resolved = 0 GROUP BY workspace")).await
}
