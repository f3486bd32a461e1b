//! Moving the reviews of formats 1 and 2, whose rows did not say when they were resolved.

use albumd_platform::{
    db::{Db, old_formats::OldTable},
    identity::ReviewId,
};
use anyhow::Context;

use crate::{rules::review::Review, store::tables::reviews};

pub(super) async fn move_reviews(
    db: &Db,
    name: &'static str,
    read: fn(&[u8]) -> anyhow::Result<Review>,
) -> anyhow::Result<()> {
    let mut table = OldTable::new(db, name, "workspace, id, record", "length(record)");
    while let Some((mut tx, rows)) = table.next_page().await? {
        let convert = |(workspace, id, record): (_, ReviewId, Vec<u8>)| {
            Ok((workspace, read(&record).with_context(|| table.damaged(id))?))
        };
        reviews::save(&mut tx, rows.into_iter().map(convert).collect::<anyhow::Result<_>>()?);
        tx.commit().await?;
    }
    Ok(())
}
