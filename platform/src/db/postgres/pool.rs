//! Keeping connections for reuse, for as long as they can be trusted.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use deadpool::managed::{self, Metrics, Object, PoolError, QueueMode, RecycleError, RecycleResult, WeakPool};
use sqlx::{Connection, PgConnection};

use super::{
    handle::{Handle, Pooled},
    server::Server,
};
use crate::db::{
    driver::{Driver, Use, within},
    error::{Error, Result},
};

/// For getting a connection, whether it is waited for, checked or opened.
const TIMEOUT: Duration = Duration::from_secs(4);
/// A connection in steady use needs no round trip to show that it is alive.
const CHECKED_AFTER: Duration = Duration::from_millis(100);
const CHECK_TIMEOUT: Duration = Duration::from_secs(2);
/// How soon a session in use follows a reload of the server's configuration.
const SETTINGS_READ_AFTER: Duration = Duration::from_secs(5);
/// A pooler has only so many sessions for all its clients, so one that is not needed is given back.
const CLOSED_AFTER: Duration = Duration::from_secs(60);
const LIFETIME: Duration = Duration::from_mins(30);

#[derive(Clone)]
pub(in crate::db) struct Pool(managed::Pool<Sessions>);

/// Opens connections, and judges those that come back.
#[derive(Clone)]
pub(super) struct Sessions {
    server: Server,
    /// No connection that is older than this is used again.
    trusted_since: Arc<Mutex<Instant>>,
}

pub(super) struct Session {
    connection: PgConnection,
    opened_at: Instant,
    released_at: Instant,
    settings_read_at: Instant,
    trusted_since: Arc<Mutex<Instant>>,
}

impl Session {
    /// After a failover, all that were opened before this one failed lead to the same dead or demoted server.
    fn distrust_all(&self) {
        let mut trusted_since = self.trusted_since.lock().expect("nothing panics under this lock");
        if self.opened_at >= *trusted_since {
            *trusted_since = Instant::now();
        }
    }

    fn is_trusted(&self) -> bool {
        let trusted_since = *self.trusted_since.lock().expect("nothing panics under this lock");
        self.opened_at >= trusted_since && self.opened_at.elapsed() < LIFETIME
    }
}

impl managed::Manager for Sessions {
    type Type = Session;
    type Error = Error;

    async fn create(&self) -> Result<Session> {
        let (opened_at, connection) = (Instant::now(), self.server.connect().await?);
        let trusted_since = self.trusted_since.clone();
        Ok(Session { connection, opened_at, released_at: opened_at, settings_read_at: opened_at, trusted_since })
    }

    async fn recycle(&self, session: &mut Session, _: &Metrics) -> RecycleResult<Error> {
        if !session.is_trusted() {
            return Err(RecycleError::message("it is too old"));
        }
        let checked = if session.settings_read_at.elapsed() > SETTINGS_READ_AFTER {
            session.settings_read_at = Instant::now();
            within(CHECK_TIMEOUT, self.server.make_durable(&mut session.connection)).await
        } else if session.released_at.elapsed() > CHECKED_AFTER {
            within(CHECK_TIMEOUT, session.connection.ping()).await
        } else {
            Ok(())
        };
        Ok(checked.inspect_err(|_| session.distrust_all())?)
    }
}

impl Pooled for Object<Sessions> {
    fn connection(&mut self) -> &mut PgConnection {
        &mut self.connection
    }

    fn release(mut self) {
        self.released_at = Instant::now();
    }

    fn discard(self, is_servers_fault: bool) {
        if is_servers_fault {
            self.distrust_all();
        }
        drop(Self::take(self));
    }
}

impl Pool {
    pub(in crate::db) fn new(server: Server, size: usize) -> Self {
        Self::of(Sessions { server, trusted_since: Arc::new(Mutex::new(Instant::now())) }, size)
    }

    /// Another pool for the same server. What one of them learns of a failover counts for both.
    pub(in crate::db) fn another(&self, size: usize) -> Self {
        Self::of(self.0.manager().clone(), size)
    }

    fn of(sessions: Sessions, size: usize) -> Self {
        let builder = managed::Pool::builder(sessions).max_size(size).queue_mode(QueueMode::Lifo);
        let pool = builder.build().expect("a pool with no time-outs of its own needs no runtime");
        tokio::spawn(close_idle_sessions(pool.weak()));
        Self(pool)
    }

    pub(in crate::db) fn server(&self) -> &Server {
        &self.0.manager().server
    }

    pub(in crate::db) async fn connect_for(&self, purpose: Use) -> Result<impl Driver + use<>> {
        let session = match tokio::time::timeout(TIMEOUT, self.0.get()).await {
            Ok(Ok(session)) => session,
            Ok(Err(PoolError::Backend(error))) => return Err(error),
            Ok(Err(_)) | Err(_) => return Err(sqlx::Error::PoolTimedOut.into()),
        };
        Handle::begin(session, purpose).await
    }
}

async fn close_idle_sessions(pool: WeakPool<Sessions>) {
    loop {
        tokio::time::sleep(CLOSED_AFTER / 4).await;
        let Some(pool) = pool.upgrade() else { return };
        pool.retain(|session, _| session.released_at.elapsed() < CLOSED_AFTER);
    }
}
