//! Whether a service is able to commit.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::Mutex,
    time::{Instant, timeout},
};

use crate::db::Db;

const TIMEOUT: Duration = Duration::from_secs(2);
/// Anyone may ask, and finding out is a write. So one finding answers all who ask within this time.
const VALID_FOR: Duration = Duration::from_millis(500);

type Obstacle = Option<&'static str>;

/// Clones share their latest finding.
#[derive(Clone)]
pub struct Readiness {
    db: Db,
    latest: Arc<Mutex<Option<(Instant, Obstacle)>>>,
}

impl Readiness {
    /// Of the service that has this database.
    pub fn of(db: &Db) -> Self {
        Self { db: db.clone(), latest: Arc::default() }
    }

    /// Why the service is not ready, as a line for whoever asks, or `None` if it is.
    pub async fn obstacle(&self) -> Obstacle {
        let mut latest = self.latest.lock().await;
        if let Some((_, obstacle)) = latest.filter(|(found_at, _)| found_at.elapsed() < VALID_FOR) {
            return obstacle;
        }
        let began = Instant::now();
        let obstacle = match timeout(TIMEOUT, self.db.probe()).await {
            _ if self.db.outcomes.was_full_lately() => Some("the database's disk is full\n"),
            Ok(Ok(())) => None,
            // The probe is queued behind other writes. Taking a busy replica out of service would only overload the rest.
            Err(_) if self.db.outcomes.has_committed_since(began.into_std()) => None,
            Ok(Err(error)) if error.is_read_only() => Some("the database is read-only\n"),
            Ok(Err(_)) | Err(_) => Some("the database does not answer\n"),
        };
        *latest = Some((Instant::now(), obstacle));
        obstacle
    }
}

#[cfg(test)]
mod tests {
    use std::{path::Path, pin::pin};

    use futures::poll;

    use super::*;
    use crate::{db::Schema, sql};

    async fn open(folder: &Path) -> Db {
        let url = format!("sqlite://{}/test.db", folder.display());
        let migrations = &[("probes", "CREATE TABLE probes (probed_at BIGINT)")];
        Db::serve(&url.as_str().into(), Schema { name: "test", migrations, queues: &[] }).await.unwrap()
    }

    #[tokio::test]
    async fn a_full_sqlite_file_is_an_obstacle_though_the_probe_still_fits() {
        let folder = tempfile::tempdir().unwrap();
        let db = open(folder.path()).await;
        // SQLite raises this limit to the pages that the file has, and then fails as it does on a full disk.
        db.execute(sql!("PRAGMA max_page_count = 1")).await.unwrap();
        assert_eq!(Readiness::of(&db).obstacle().await, None);

        db.execute(sql!("INSERT INTO probes VALUES (zeroblob(100000))")).await.unwrap_err();
        assert_eq!(Readiness::of(&db).obstacle().await, Some("the database's disk is full\n"));
    }

    #[tokio::test]
    async fn a_probe_that_waits_is_an_obstacle_only_while_nothing_else_commits() {
        let folder = tempfile::tempdir().unwrap();
        let db = open(folder.path()).await;
        let (readiness, first) = (Readiness::of(&db), db.write().await.unwrap());

        let (mut second, mut probe) = (pin!(db.write()), pin!(readiness.obstacle()));
        assert!(poll!(&mut second).is_pending() && poll!(&mut probe).is_pending());
        first.commit().await.unwrap();
        let _never_commits = second.await.unwrap();
        assert_eq!(probe.await, None);
        assert_eq!(Readiness::of(&db).obstacle().await, Some("the database does not answer\n"));
    }
}
