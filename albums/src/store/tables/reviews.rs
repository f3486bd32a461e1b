//! The review queue.

use std::collections::BTreeMap;

use albumd_platform::{
    db::{Conn, Param, Record, Result, Rows, Sql, Value},
    identity::ReviewId,
    names::WorkspaceName,
    row, sql,
    time::Time,
};
use albumd_proto::v1 as pb;
use serde::{Deserialize, Serialize};

use super::{
    category::Category,
    filter::Filter,
    keys::Keys,
    list_index::{Index, Selection},
};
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
        let [account, chat] = Keys::of(&workspace).of_scope(&review.scope);
        let resolved = review.resolution.is_some();
        row![
            review.id,
            &workspace,
            review.subject(),
            Category::of_provider(&review.scope.provider),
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
        INSERT INTO reviews (id, workspace, subject, category, account_key, chat_key, resolved, cause, consumer,
                             created_at, record) ?
        ON CONFLICT (id) DO UPDATE SET subject = excluded.subject, resolved = excluded.resolved,
            cause = excluded.cause, created_at = excluded.created_at, record = excluded.record";
    tx.defer(sql!(upsert, Rows::from_iter(rows)));
}

/// Deletes the reviews with these subjects, and returns them.
pub(crate) async fn delete_about(tx: &mut Conn, subjects: Vec<ReviewSubject>) -> Result<Vec<Review>> {
    select(tx, sql!("DELETE FROM reviews WHERE subject IN (?) RETURNING record", Rows::of(subjects))).await
}

pub(crate) async fn about(conn: &mut Conn, subject: ReviewSubject) -> Result<Vec<Review>> {
    select(conn, sql!("SELECT record FROM reviews WHERE subject = ?", subject)).await
}

pub(crate) async fn load(conn: &mut Conn, ids: Vec<ReviewId>) -> Result<Vec<Review>> {
    select(conn, sql!("SELECT record FROM reviews WHERE id IN (?)", Rows::of(ids))).await
}

pub(crate) async fn get(conn: &mut Conn, workspace: &WorkspaceName, id: ReviewId) -> Result<Option<Review>> {
    let query = sql!("SELECT record FROM reviews WHERE id = ? AND workspace || '' = ?", id, workspace);
    Ok(select(conn, query).await?.pop())
}

/// A review's place in its list.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct ReviewKey {
    pub created_at: Time,
    pub id: ReviewId,
}

impl ReviewKey {
    pub(crate) fn of(review: &Review) -> Self {
        Self { created_at: review.created_at, id: review.id }
    }
}

/// The query for the reviews that match a filter and come after the one at `last`, in the filter's order.
pub(crate) fn list_query(
    workspace: &WorkspaceName,
    filter: &ReviewFilter,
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
    let clause = where_clause(workspace, &ReviewFilter { created, ..filter.clone() });
    let after = last.map(|last| sql!(after, last.created_at, last.id));
    Sql::join([sql!("SELECT record FROM reviews"), clause].into_iter().chain(after).chain([sql!(order, limit)]))
}

/// How many reviews of each cause and consumer match a filter.
pub(crate) async fn count(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    filter: &ReviewFilter,
) -> Result<Vec<(i32, String, i64)>> {
    let select = sql!("SELECT cause, consumer, count(*) FROM reviews");
    conn.all(Sql::join([select, where_clause(workspace, filter), sql!("GROUP BY cause, consumer")])).await
}

fn where_clause(workspace: &WorkspaceName, filter: &ReviewFilter) -> Sql {
    let ReviewFilter { scope, resolved, created, cause, consumer, ids, .. } = filter;
    let (index, condition) = match (ids, scope.conversation.is_empty()) {
        (None, true) => (Index::Workspace, "AND resolved = ?"),
        (None, false) => (Index::Chat, "AND resolved + 0 = ?"),
        (Some(_), _) => (Index::Other, "AND resolved + 0 = ?"),
    };
    let mut clause = Selection::new(workspace, &Filter::within(scope)).where_clause(index);
    clause.push(sql!(condition, *resolved));
    clause.push(sql!("AND created_at >= ? AND created_at < ?", created.start, created.end));
    if *cause != pb::ReviewCause::Unspecified {
        clause.push(sql!("AND cause = ?", *cause as i64));
    }
    if !consumer.is_empty() {
        clause.push(sql!("AND consumer = ?", consumer));
    }
    if let Some(ids) = ids {
        clause.push(sql!("AND id IN (?)", Rows::of(ids.iter().copied())));
    }
    clause
}

/// How many open reviews each workspace has, if it has any.
pub(crate) async fn count_open(conn: &mut Conn) -> Result<Vec<(WorkspaceName, i64)>> {
    conn.all(sql!("SELECT workspace, count(*) FROM reviews WHERE resolved = 0 GROUP BY workspace")).await
}
