//! Checking that the database has not gone back in time, before anything is applied to it or leased from it.

use albumd_platform::{
    db::{Continuity, History, Result},
    time::Time,
};

use super::{database::Database, handle::Store, tables::restores::Restore};

impl Database {
    /// Looks at the database's history, and deals with any restore before it returns.
    ///
    /// `witnessed` is the mark in a call from intake. The result has a restore if intake has yet to refill after it.
    pub(crate) async fn check_history(&self, witnessed: Option<Time>) -> Result<(History, Option<Restore>)> {
        let mark = witnessed.or(*self.trust.witnessed.borrow());
        let mut history = self.db.history(mark).await?;
        while history.continuity == Continuity::Broken {
            if self.record_restore(&history, mark).await? {
                tracing::warn!(
                    "the albums service's database has gone back in time or is a copy, so it counts as restored: jobs \
                     that may have been done go to `albumd review`, cursors expire, and intake sends what is missing"
                );
            }
            history = self.db.history(mark).await?;
        }
        let restore = self.accepted_restore(&history).await?;

        // A process that has run throughout is a witness too, so a failover stops no worker while intake is down.
        if history.continuity == Continuity::Unknown && (witnessed.is_some() || self.trust.has_allowed_leases()) {
            self.db.confirm(&history).await?;
            history.continuity = Continuity::Unbroken;
        }
        if witnessed.is_some() {
            self.trust.witnessed.send_modify(|latest| *latest = witnessed.max(*latest));
        }
        Ok((history, restore.filter(|restore| witnessed.is_some_and(|mark| mark < restore.noticed_at))))
    }

    async fn accepted_restore(&self, history: &History) -> Result<Option<Restore>> {
        let Some(restored_at) = history.restored_at else { return Ok(None) };
        let mut accepted = self.trust.accepted.lock().await;
        if accepted.is_none_or(|restore| restore.noticed_at != restored_at) {
            let (restore, unfinished) = self.accept_restore().await?;
            for (workspace, count) in unfinished.iter().filter(|(_, count)| **count > 0) {
                tracing::warn!(workspace = &**workspace, count, "what was unfinished in the backup goes to review");
            }
            *accepted = Some(restore);
        }
        Ok(*accepted)
    }

    /// Whether it is known that no job which waits here has been done in a database that was lost.
    pub(crate) async fn allows_leases(&self) -> Result<bool> {
        let check = async { Ok(self.check_history(None).await?.0.continuity == Continuity::Unbroken) };
        self.trust.allows_leases(Box::pin(check)).await
    }

    /// Forgets the marks that intake has got past, and returns the last of them. `earlier` is the last result.
    pub(crate) async fn forget_witnessed_marks(&self, earlier: Time) -> Result<Time> {
        let Some(witnessed) = self.trust.witnessed.borrow().filter(|mark| *mark > earlier) else { return Ok(earlier) };
        let mut tx = self.db.write().await?;
        tx.forget_marks_through(witnessed);
        tx.commit().await.map(|()| witnessed)
    }

    /// A mark that is at least as late as those of all this process's commits.
    pub(crate) fn own_mark(&self) -> Time {
        self.db.own_mark()
    }
}

impl Store {
    /// The history of the whole database, for the status.
    pub(crate) async fn history(&self) -> Result<History> {
        self.db.history(None).await
    }
}
