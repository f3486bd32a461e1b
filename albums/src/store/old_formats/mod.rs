//! Moving the rows of released formats into today's tables, after all SQL migrations have run.

mod format_1;
mod jobs;

use albumd_platform::db::Db;

/// Does whatever is left of the move, which is nothing once the old tables are gone.
pub(super) async fn move_rows(db: &Db) -> anyhow::Result<()> {
    format_1::move_rows(db).await?;
    jobs::move_format_2_jobs(db).await?;
    jobs::join_turns(db).await
}
