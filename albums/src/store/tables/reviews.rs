//! The review queue.

use albumd_platform::{
    db::{Conn, Param, Record, Result, Rows, Sql, Value},
    identity::{ReviewId, Scope},
    names::WorkspaceName,
    row, sql,
    time::Time,
};
use serde::{Deserialize, Serialize};

use super::{
    columns::scope_keys,
    filter::Filter,
    list_index::{List, where_clause},
};
use crate::rules::review::{Review, ReviewSubject};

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

pub(crate) async fn save(tx: &mut Conn, workspace: &WorkspaceName, reviews: Vec<Review>) -> Result<()> {
    let rows = reviews.into_iter().map(|review| {
        let [provider, account, chat] = scope_keys(&review.scope);
        let resolved = review.resolution.is_some();
        row![
            review.id,
            workspace,
            review.subject(),
            provider,
            account,
            chat,
            resolved,
            review.created_at,
            Record(review)
        ]
    });
    let upsert = "
        INSERT INTO reviews (id, workspace, subject, provider_key, account_key, chat_key, resolved, created_at, record) ?
        ON CONFLICT (id, workspace) DO UPDATE SET resolved = excluded.resolved, created_at = excluded.created_at,
            record = excluded.record";
    tx.execute(sql!(upsert, Rows::from_iter(rows))).await.map(drop)
}

pub(crate) async fn delete_about(tx: &mut Conn, subjects: Vec<ReviewSubject>) -> Result<()> {
    tx.execute(sql!("DELETE FROM reviews WHERE subject IN (?)", Rows::of(subjects))).await.map(drop)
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

/// The query for the open or the resolved reviews inside a scope, oldest first, that come after the one at `last`.
pub(crate) fn list_query(
    workspace: &WorkspaceName,
    scope: &Scope,
    resolved: bool,
    last: Option<ReviewKey>,
    limit: usize,
) -> Sql {
    let above = last.unwrap_or(ReviewKey { created_at: Time(i64::MIN), id: ReviewId([0; 16]) });
    let mut query = sql!("SELECT record FROM reviews");
    query.push(where_clause(workspace, List::Reviews { resolved }, &Filter::within(scope)));
    query.push(sql!("AND (created_at, id) > (?, ?)", above.created_at, above.id));
    query.push(sql!("ORDER BY created_at, id LIMIT ?", limit));
    query
}

pub(crate) async fn count_open(conn: &mut Conn, workspace: &WorkspaceName) -> Result<i64> {
    let query = sql!("SELECT count(*) FROM reviews WHERE workspace = ? AND resolved = 0", workspace);
    let (count,) = conn.one(query).await?;
    Ok(count)
}
