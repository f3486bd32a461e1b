//! The settings that albumd relies on. Each session sets them, so no default of a server, a role or a URL changes them.
//!
//! sqlx sets the client's encoding. `default_transaction_read_only` is left alone, because that is how an operator or a
//! managed service stops all writes, and albumd then acknowledges nothing.

use sqlx::{AssertSqlSafe, PgConnection, Row};

/// The first limit ends a slow statement before this side would take its silence for a dead server, and leave it running.
/// The second frees the locks of a replica that has frozen. Any other would cut a migration short, or close a connection
/// that the pool keeps. Older servers lack some of them.
const TIME_LIMITS: &str = "
    SET statement_timeout = '6s'; SET idle_in_transaction_session_timeout = '10s';
    SELECT set_config(name, '0', false)
    FROM unnest(ARRAY['lock_timeout', 'idle_session_timeout', 'transaction_timeout']) AS name
    WHERE current_setting(name, true) IS NOT NULL";

/// A transaction that has waited for a row's lock must see what the holder committed. At a stricter level it would fail.
const BEHAVIOUR: &str = "
    SET default_transaction_isolation = 'read committed'; SET standard_conforming_strings = on;
    SET exit_on_error = off; SET client_min_messages = error";

/// Every query is written for an index. With the alternatives off, a plan that was made while a table was empty stays
/// right as it fills. With PostgreSQL's own settings, a new database takes 63% fewer deliveries a second. And at a
/// million messages it starts parallel workers for one page of a list, which then takes over ten times as long.
const PLANNER: &str = "
    SET enable_indexscan = on; SET enable_indexonlyscan = on; SET enable_tidscan = on; SET enable_nestloop = on;
    SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
    SET enable_sort = off; SET jit = off; SET max_parallel_workers_per_gather = 0;
    SET plan_cache_mode = force_generic_plan";

/// Only `remote_apply` waits for more than `on`. It is set too, since a reload changes whatever a session has not set.
///
/// A server with a synchronous standby may leave the flushing to that, as Neon's do.
const DURABILITY: &str = "
    RESET synchronous_commit;
    SELECT current_setting('fsync') = 'on' OR current_setting('synchronous_standby_names') <> '', set_config(
        'synchronous_commit',
        CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END,
        false
    )";

/// Sets all that does not depend on the server's own configuration.
pub(super) async fn set_fixed(connection: &mut PgConnection, schema: &str) -> sqlx::Result<()> {
    let settings = format!("{TIME_LIMITS}; {BEHAVIOUR}; {PLANNER}; SET search_path = {schema}");
    sqlx::raw_sql(AssertSqlSafe(settings)).execute(connection).await.map(drop)
}

/// Makes commits wait for the disk and for any synchronous standby. Returns whether they then survive a loss of power.
pub(super) async fn make_durable(connection: &mut PgConnection) -> sqlx::Result<bool> {
    let rows = sqlx::raw_sql(DURABILITY).fetch_all(connection).await?;
    rows.first().ok_or(sqlx::Error::RowNotFound)?.try_get(0)
}
