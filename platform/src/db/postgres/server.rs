//! Opening sessions on a server, and preparing its schema.

use std::time::Duration;

use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, PgConnection, Row, migrate::Migrator, postgres::PgConnectOptions,
};

use crate::db::{
    driver::{LONG, within},
    error::Result,
    open_error::OpenError,
};

/// Settings of every session.
///
/// Every query is written for an index. With the alternatives off, a plan that was made while a table was empty stays
/// right as it fills. The first time-out frees the locks of a replica that has frozen. The second ends a slow statement
/// before this side would take its silence for a dead server, and leave it running.
const SESSION: &str = "
    SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
    SET enable_sort = off; SET jit = off; SET plan_cache_mode = force_generic_plan; SET client_min_messages = error;
    SET idle_in_transaction_session_timeout = '10s'; SET statement_timeout = '6s'";

/// For each step at the start, which may meet a server that is waking up.
const START_TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub(in crate::db) struct Server {
    options: PgConnectOptions,
    schema: &'static str,
}

impl Server {
    /// Checks that the server can be reached, and that a connection to it is one session.
    pub(in crate::db) async fn reach(options: PgConnectOptions, schema: &'static str) -> Result<Self, OpenError> {
        // PgBouncer refuses a client that sets `extra_float_digits`, and albumd reads no floats.
        let options = options.application_name(&format!("albumd {schema}")).extra_float_digits(None);
        let server = Self { options: options.disable_statement_logging(), schema };
        match within(START_TIMEOUT, server.keeps_sessions()).await? {
            true => Ok(server),
            false => Err(OpenError::TransactionPooling),
        }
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
        let settings = format!("SET search_path = {}; {SESSION}", self.schema);
        sqlx::raw_sql(AssertSqlSafe(settings)).execute(&mut connection).await?;
        Ok(connection)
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
