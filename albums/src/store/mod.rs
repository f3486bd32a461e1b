//! Albums' tables. Every query is here.

pub(crate) mod albums;
pub(crate) mod conversations;
pub(crate) mod decisions;
pub(crate) mod feed;
mod filter;
pub(crate) mod jobs;
pub(crate) mod messages;
pub(crate) mod removed;
pub(crate) mod reviews;
#[cfg(test)]
mod tests;
pub(crate) mod watermarks;

use albumd_platform::{
    db::{Db, Result, Schema},
    sql,
};
pub(crate) use filter::Filter;

pub(crate) const SCHEMA: Schema = Schema {
    name: "albums",
    migrations: &[
        ("initial", include_str!("../../migrations/0001_initial.sql")),
        ("scoped queues", include_str!("../../migrations/0002_scoped_queues.sql")),
    ],
    queues: &["albums", "jobs"],
};

/// Makes sure that a workspace has its row.
pub(crate) async fn register(db: &Db, workspace: &str) -> Result<()> {
    let insert =
        "INSERT INTO workspaces (workspace, position, pruned, epoch) VALUES (?, 0, 0, ?) ON CONFLICT DO NOTHING";
    db.execute(sql!(insert, workspace, rand::random::<i64>())).await.map(drop)
}
