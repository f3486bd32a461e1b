//! Moving the rows of released formats into today's tables, after all SQL migrations have run.

mod format_1;
mod jobs;
mod messages;
mod reviews;

use albumd_platform::db::{Compressed, Db, FromBytes, Proto, Record};

/// Does whatever is left of the move, which is nothing once the old tables are gone.
pub(super) async fn move_rows(db: &Db) -> anyhow::Result<()> {
    format_1::move_rows(db).await?;
    let read_message = |record: &[u8]| read(record).map(|Compressed(Proto(message))| message);
    messages::move_albums(db, "format_2_albums", |record| read(record).map(|Compressed(Record(album))| album)).await?;
    messages::move_messages(db, "format_2_messages", read_message, |_, _, _| ()).await?;
    jobs::move_jobs(db, "format_2_jobs", |record| read(record).map(|Record(job)| job)).await?;
    reviews::move_reviews(db, "format_2_reviews", |record| read(record).map(|Record(review)| review)).await?;
    jobs::join_turns(db).await
}

fn read<T: FromBytes>(record: &[u8]) -> anyhow::Result<T> {
    T::from_bytes(record).map_err(anyhow::Error::from_boxed)
}
