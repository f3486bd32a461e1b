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
        let obstacle = match timeout(TIMEOUT, self.db.probe()).await {
            _ if self.db.was_full_lately() => Some("the database's disk is full\n"),
            Ok(Ok(())) => None,
            Ok(Err(error)) if error.is_read_only() => Some("the database is read-only\n"),
            Ok(Err(_)) | Err(_) => Some("the database does not answer\n"),
        };
        *latest = Some((Instant::now(), obstacle));
        obstacle
    }
}
