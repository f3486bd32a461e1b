//! Opening sessions on a server, and preparing its schema.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, PgConnection, Row, migrate::Migrator, postgres::PgConnectOptions,
};

use super::{address::Address, settings};
use crate::db::{
    driver::{LONG, within},
    error::Result,
    open_error::OpenError,
};

/// For each step at the start, which may meet a server that is waking up.
const START_TIMEOUT: Duration = Duration::from_secs(20);

/// No session can change `fsync`. The server is still used, since refusing every webhook would lose more of them.
const NOT_DURABLE: &str = "PostgreSQL runs with fsync = off and no synchronous standby, so a crash of its machine can \
                           lose acknowledged messages and damage the database: turn fsync on";

#[derive(Clone)]
pub(in crate::db) struct Server {
    options: PgConnectOptions,
    schema: &'static str,
    url_warnings: Vec<String>,
    /// As the latest session to look has found it.
    is_durable: Arc<AtomicBool>,
}

impl Server {
    /// Checks that the server can be reached, and that a connection to it is one session.
    pub(in crate::db) async fn reach(url: &str, schema: &'static str) -> Result<Self, OpenError> {
        let Address { mut options, verified_for, warnings } = Address::read(url, |name| std::env::var(name).ok())?;
        if options.get_application_name().is_none() {
            options = options.application_name(&format!("albumd {schema}"));
        }
        // PgBouncer refuses a client that sets `extra_float_digits`, and albumd reads no floats.
        let options = options.extra_float_digits(None).disable_statement_logging();
        let server = Self { options, schema, url_warnings: warnings, is_durable: Arc::new(true.into()) };
        match (within(START_TIMEOUT, server.keeps_sessions()).await, verified_for) {
            (Ok(true), _) => Ok(server),
            (Ok(false), _) => Err(OpenError::TransactionPooling),
            (Err(error), Some(parameter)) if error.is_about_tls() => Err(OpenError::Unverified { parameter, error }),
            (Err(error), _) => Err(error.into()),
        }
    }

    /// What the URL asks for and does not get.
    pub(in crate::db) fn url_warnings(&self) -> &[String] {
        &self.url_warnings
    }

    /// Those, and what is wrong with the server's own settings.
    pub(in crate::db) async fn warnings(&self) -> Result<Vec<String>> {
        within(START_TIMEOUT, async { self.connect().await?.close().await }).await?;
        let not_durable = (!self.is_durable.load(Ordering::Relaxed)).then(|| NOT_DURABLE.to_owned());
        Ok(self.url_warnings.iter().cloned().chain(not_durable).collect())
    }

    /// A pooler in transaction mode either lends the same session to the next client, or goes round its sessions.
    async fn keeps_sessions(&self) -> sqlx::Result<bool> {
        let mut clients = [self.options.connect().await?, self.options.connect().await?];
        let mut sessions = [0; 4];
        for (session, client) in sessions.iter_mut().zip([0, 0, 1, 0]) {
            *session =
                sqlx::raw_sql("SELECT pg_backend_pid()").fetch_one(&mut clients[client]).await?.try_get::<i32, _>(0)?;
        }
        for client in clients {
            client.close().await?;
        }
        let [first, second, other, third] = sessions;
        Ok(first == second && second == third && first != other)
    }

    pub(super) async fn connect(&self) -> sqlx::Result<PgConnection> {
        let mut connection = self.options.connect().await?;
        settings::set_fixed(&mut connection, self.schema).await?;
        self.make_durable(&mut connection).await?;
        Ok(connection)
    }

    /// It goes by the server's configuration, which a reload can change under an open session.
    pub(super) async fn make_durable(&self, connection: &mut PgConnection) -> sqlx::Result<()> {
        let is_durable = settings::make_durable(connection).await?;
        if self.is_durable.swap(is_durable, Ordering::Relaxed) && !is_durable {
            tracing::warn!("{}.database: {NOT_DURABLE}", self.schema);
        }
        Ok(())
    }

    /// `is_current` says that the migrator will only find that it has nothing to do.
    pub(in crate::db) async fn migrate(&self, mut migrator: Migrator, is_current: bool) -> Result<(), OpenError> {
        let mut connection = within(START_TIMEOUT, self.connect()).await?;
        // Even `CREATE SCHEMA IF NOT EXISTS` needs a privilege that the owner of an existing schema may lack.
        let lacks_schema = sqlx::query_scalar("SELECT to_regnamespace($1) IS NULL").bind(self.schema);
        if within(START_TIMEOUT, lacks_schema.fetch_one(&mut connection)).await? {
            migrator.create_schema(self.schema);
        }
        within(START_TIMEOUT, sqlx::raw_sql("SET statement_timeout = 0").execute(&mut connection)).await?;
        let limit = if is_current { START_TIMEOUT } else { LONG };
        Ok(within(limit, async { Ok(migrator.run_direct(None, &mut connection, false).await) }).await??)
    }

    /// PostgreSQL steps over dead rows at the head of a queue until a vacuum, and by default lets a fifth of a table die
    /// first. A fixed count keeps a long history from slowing the queue. An operator's own options are left alone.
    pub(in crate::db) async fn vacuum_often(&self, queues: &[&str]) -> Result<()> {
        let untuned = "SELECT relname::text FROM pg_class WHERE oid = ANY ($1::regclass[]) AND reloptions IS NULL";
        let options =
            "autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 20000, vacuum_index_cleanup = on";
        within(START_TIMEOUT, async {
            let mut connection = self.connect().await?;
            for table in sqlx::query_scalar::<_, String>(untuned).bind(queues).fetch_all(&mut connection).await? {
                sqlx::raw_sql(AssertSqlSafe(format!("ALTER TABLE {table} SET ({options})")))
                    .execute(&mut connection)
                    .await?;
            }
            connection.close().await
        })
        .await
    }
}
