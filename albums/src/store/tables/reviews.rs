//! The review queue.

use std::{collections::BTreeMap, ops::Range};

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
        let resolved_at = review.resolution.as_ref().map(|resolution| resolution.at);
        row![
            review.id,
            &workspace,
            review.subject(),
            provider,
            account,
            chat,
            resolved_at.is_some(),
            pb::ReviewCause::from(&review.cause) as i64,
            review.held_turn().map_or("", |(_, consumer)| consumer),
            review.created_at,
            resolved_at,
            Record(review)
        ]
    });
    let upsert = "
        INSERT INTO reviews (id, workspace, subject, provider_key, account_key, chat_key, resolved, cause, consumer,
                             created_at, resolved_at, record) ?
        ON CONFLICT (id) DO UPDATE SET subject = excluded.subject, resolved = excluded.resolved,
            cause = excluded.cause, created_at = excluded.created_at, resolved_at = excluded.resolved_at,
            record = excluded.record";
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
    pub time: Time,
    pub id: ReviewId,
}

impl ReviewKey {
    pub(crate) fn of(review: &Review, filter: &ReviewFilter) -> Self {
        let resolution = review.resolution.as_ref().filter(|_| filter.by_resolution);
        Self { time: resolution.map_or(review.created_at, |resolution| resolution.at), id: review.id }
    }
}

/// The reviews that come after the one at `last`, in the filter's order. The caller must check them against it.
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
    found.sort_unstable_by_key(|review| ReviewKey::of(review, filter));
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
    let (after, order) = match (filter.by_resolution, filter.newest_first) {
        (false, true) => ("AND (created_at, id) < (?, ?)", "ORDER BY created_at DESC, id DESC LIMIT ?"),
        (false, false) => ("AND (created_at, id) > (?, ?)", "ORDER BY created_at, id LIMIT ?"),
        (true, true) => ("AND (resolved_at, id) < (?, ?)", "ORDER BY resolved_at DESC, id DESC LIMIT ?"),
        (true, false) => ("AND (resolved_at, id) > (?, ?)", "ORDER BY resolved_at, id LIMIT ?"),
    };
    // SQLite takes only one bound on each side from the index, so the range itself must begin at `last`.
    let mut times = if filter.by_resolution { Time(i64::MIN)..Time(i64::MAX) } else { filter.created.clone() };
    match last {
        Some(last) if filter.newest_first => times.end = times.end.min(Time(last.time.0.saturating_add(1))),
        Some(last) => times.start = times.start.max(last.time),
        None => {}
    }
    let clause = matching(workspace, filter, times, keys);
    let after = last.map(|last| sql!(after, last.time, last.id));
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
        let clause = matching(workspace, filter, filter.created.clone(), keys);
        let query = Sql::join([select, clause, sql!("GROUP BY cause, consumer")]);
        for (cause, consumer, count) in conn.all::<(_, _, i64)>(query).await? {
            *counts.entry((cause, consumer)).or_default() += count;
        }
    }
    Ok(counts)
}

/// The `FROM` and `WHERE` clauses for a filter, with a range of the times that give its order.
fn matching(workspace: &WorkspaceName, filter: &ReviewFilter, times: Range<Time>, keys: WantedKeys) -> Sql {
    let ReviewFilter { by_resolution, resolved, cause, consumer, ids, .. } = filter;
    let cause = (*cause != pb::ReviewCause::Unspecified).then_some(*cause as i64);
    let consumer = Some(consumer).filter(|consumer| !consumer.is_empty());
    let in_range = match *by_resolution {
        true => sql!("WHERE resolved_at >= ? AND resolved_at < ?", times.start, times.end),
        false => sql!("WHERE resolved = ? AND created_at >= ? AND created_at < ?", *resolved, times.start, times.end),
    };
    let clause = "AND workspace = ? AND cause = coalesce(?, cause) AND consumer = coalesce(?, consumer) AND";
    let clause = sql!(clause, workspace, cause, consumer);
    // The rows with these ids are read first, since the other conditions could match all the workspace's reviews.
    let with_ids = "FROM (WITH named AS MATERIALIZED (SELECT * FROM reviews WHERE ?) SELECT * FROM named) named";
    let from = ids.as_ref().map_or(sql!("FROM reviews"), |ids| sql!(with_ids, one_of("id", ids.iter().copied())));
    Sql::join([from, in_range, clause, keys.in_scope_by_chat()])
}

/// How many open reviews each workspace has, if it has any.
pub(crate) async fn count_open(conn: &mut Conn) -> Result<Vec<(WorkspaceName, i64)>> {
    conn.all(sql!("SELECT workspace, count(*) FROM reviews WHERE resolved = 0 GROUP BY workspace")).await
}
