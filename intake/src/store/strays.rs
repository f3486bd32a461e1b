//! Files that are to be removed from the media store.

use albumd_platform::{
    db::{Conn, Db, Now, Result, Rows, Sequencer},
    from_row, row, sql,
    time::Time,
};

/// What one transaction lets go of.
#[derive(Default)]
pub(crate) struct Strays(Vec<(String, Option<String>, Time)>);

impl Strays {
    pub(crate) fn add(&mut self, object: String, upload_id: Option<String>, due_at: Time) {
        self.0.push((object, upload_id, due_at));
    }

    /// Returns whether there were any.
    pub(super) async fn save(&self, tx: &mut Conn, workspace: &str, clock: &mut Sequencer) -> Result<bool> {
        let rows =
            self.0.iter().map(|(object, upload, due)| row![workspace, *due, clock.advance(), object, upload.as_ref()]);
        let insert =
            sql!("INSERT INTO strays (workspace, due_at, position, object, upload_id) ?", Rows::from_iter(rows));
        Ok(tx.execute(insert).await? > 0)
    }
}

pub(crate) struct Stray {
    due_at: Time,
    position: i64,
    pub object: String,
    pub upload_id: Option<String>,
}
from_row!(Stray { due_at, position, object, upload_id });

pub(crate) async fn due(db: &Db, workspace: &str) -> Result<Vec<Stray>> {
    let query = "SELECT due_at, position, object, upload_id FROM strays WHERE workspace = ? AND due_at <= ? ORDER BY due_at LIMIT 64";
    db.read().await?.all(sql!(query, workspace, Now)).await
}

pub(crate) async fn forget(db: &Db, workspace: &str, stray: &Stray) -> Result<()> {
    let delete = "DELETE FROM strays WHERE workspace = ? AND due_at = ? AND position = ?";
    db.execute(sql!(delete, workspace, stray.due_at, stray.position)).await.map(drop)
}

/// Moves a file that could not be removed to the back, so that it blocks no other.
pub(crate) async fn postpone(db: &Db, workspace: &str, stray: &Stray) -> Result<()> {
    let update = "UPDATE strays SET due_at = ? + 10000000 WHERE workspace = ? AND due_at = ? AND position = ?";
    db.execute(sql!(update, Now, workspace, stray.due_at, stray.position)).await.map(drop)
}
