//! The review queue.

use albumd_platform::{
    db::{Conn, Record, Result, Rows},
    identity::{ReviewId, Scope},
    row, sql,
    time::Time,
};

use super::filter::{keys, queue_condition};
use crate::review::Review;

pub(crate) async fn save(tx: &mut Conn, workspace: &str, reviews: &[Review]) -> Result<()> {
    let row = |review: &Review| {
        let ([provider, account, chat], resolved) = (keys(&review.scope), review.resolution.is_some());
        let subject = review.subject().to_vec();
        row![review.id, workspace, subject, provider, account, chat, resolved, review.created_at, Record(review)]
    };
    let upsert = "INSERT INTO reviews (id, workspace, subject, provider_key, account_key, chat_key, resolved, created_at, record) ?
                  ON CONFLICT (id, workspace)
                  DO UPDATE SET resolved = excluded.resolved, created_at = excluded.created_at, record = excluded.record";
    tx.execute(sql!(upsert, Rows::from_iter(reviews.iter().map(row)))).await.map(drop)
}

pub(crate) async fn get(conn: &mut Conn, workspace: &str, id: ReviewId) -> Result<Option<Review>> {
    let query = sql!("SELECT record FROM reviews WHERE id = ? AND workspace || '' = ?", id, workspace);
    Ok(conn.optional(query).await?.map(|(Record(review),)| review))
}

/// Open or resolved reviews inside a scope, oldest first.
pub(crate) async fn list(
    conn: &mut Conn,
    workspace: &str,
    scope: &Scope,
    resolved: bool,
    after: Option<(Time, ReviewId)>,
    limit: usize,
) -> Result<Vec<Review>> {
    let (time, id) = after.unwrap_or((Time(i64::MIN), ReviewId([0; 16])));
    let mut query = sql!("SELECT record FROM reviews WHERE");
    query.push(queue_condition(workspace, scope));
    query.push(sql!(
        "AND resolved = ? AND (created_at, id) > (?, ?) ORDER BY created_at, id LIMIT ?",
        resolved,
        time,
        id,
        limit
    ));
    Ok(conn.all(query).await?.into_iter().map(|(Record(review),)| review).collect())
}

pub(crate) async fn count_open(conn: &mut Conn, workspace: &str) -> Result<i64> {
    let (count,) =
        conn.one(sql!("SELECT count(*) FROM reviews WHERE workspace = ? AND resolved = 0", workspace)).await?;
    Ok(count)
}

/// Deletes the reviews of these albums and decisions.
pub(crate) async fn delete(tx: &mut Conn, subjects: Vec<[u8; 16]>) -> Result<()> {
    tx.execute(sql!("DELETE FROM reviews WHERE subject IN (?)", Rows::of(subjects.into_iter().map(Vec::from))))
        .await
        .map(drop)
}
