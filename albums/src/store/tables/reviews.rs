//! The review queue.

use albumd_platform::{
    db::{Conn, Param, Record, Result, Rows, Sql, Value},
    identity::ReviewId,
    names::WorkspaceName,
    row, sql,
    time::Time,
};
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

pub(crate) fn save(tx: &mut Conn, workspace: &WorkspaceName, reviews: Vec<Review>) {
    let keys = Keys::of(workspace);
    let rows = reviews.into_iter().map(|review| {
        let [account, chat] = keys.of_scope(&review.scope);
        let resolved = review.resolution.is_some();
        row![
            review.id,
            workspace,
            review.subject(),
            Category::of_provider(&review.scope.provider),
            account,
            chat,
            resolved,
            review.created_at,
            Record(review)
        ]
    });
    let upsert = "
        INSERT INTO reviews (id, workspace, subject, category, account_key, chat_key, resolved, created_at, record) ?
        ON CONFLICT (id) DO UPDATE SET subject = excluded.subject, resolved = excluded.resolved,
            created_at = excluded.created_at, record = excluded.record";
    tx.defer(sql!(upsert, Rows::from_iter(rows)));
}

/// Deletes the reviews with these subjects, and returns them.
pub(crate) async fn delete_about(tx: &mut Conn, subjects: Vec<ReviewSubject>) -> Result<Vec<Review>> {
    select(tx, sql!("DELETE FROM reviews WHERE subject IN (?) RETURNING record", Rows::of(subjects))).await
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

/// The query for the open or the resolved reviews inside a scope, oldest first, that come after the one at `last`.
pub(crate) fn list_query(
    workspace: &WorkspaceName,
    ReviewFilter { scope, resolved, created, newest_first, .. }: &ReviewFilter,
    last: Option<ReviewKey>,
    limit: usize,
) -> Sql {
    let (first, order) = match newest_first {
        true => ((created.end, [0; 16]), "AND (created_at, id) < (?, ?) ORDER BY created_at DESC, id DESC LIMIT ?"),
        false => (
            (Time(created.start.0.saturating_sub(1)), [0xff; 16]),
            "AND (created_at, id) > (?, ?) ORDER BY created_at, id LIMIT ?",
        ),
    };
    let last = last.unwrap_or(ReviewKey { created_at: first.0, id: ReviewId(first.1) });
    let (index, condition) = match scope.conversation.is_empty() {
        true => (Index::Other, "AND resolved = ? AND workspace = ?"),
        false => (Index::Chat, "AND resolved + 0 = ? AND workspace || '' = ?"),
    };
    Sql::join([
        sql!("SELECT record FROM reviews"),
        Selection::new(workspace, &Filter::within(scope)).where_clause(index),
        sql!(condition, *resolved, workspace),
        sql!(order, last.created_at, last.id, limit),
    ])
}

/// How many open reviews each workspace has, if it has any.
pub(crate) async fn count_open(conn: &mut Conn) -> Result<Vec<(WorkspaceName, i64)>> {
    conn.all(sql!("SELECT workspace, count(*) FROM reviews WHERE resolved = 0 GROUP BY workspace")).await
}
