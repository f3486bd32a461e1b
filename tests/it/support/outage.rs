//! Ways to keep a service from its database, and to spare a test the wait for a deadline that is stored there.

use std::time::Duration;

use albumd_platform::time::Time;
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, SqliteConnection};
use url::Url;

use super::{Deployment, Proxy, eventually, stub::Stub};

impl Deployment {
    pub(crate) fn database(&self, service: &str) -> &str {
        self.config[service]["database"].as_str().unwrap()
    }

    /// Puts a proxy between a service that has yet to start and its PostgreSQL.
    pub(crate) fn proxy_database(&mut self, service: &str) -> Proxy {
        let mut url = Url::parse(self.database(service)).unwrap();
        let proxy = Proxy::to(url.port().unwrap_or(5432));
        url.set_port(Some(proxy.port)).unwrap();
        self.configure(&format!("{service}.database = '{url}'"));
        proxy
    }

    /// `None` if the service's database is PostgreSQL.
    async fn connect_to_sqlite(&self, service: &str) -> Option<SqliteConnection> {
        let path = self.folder().join(self.database(service).strip_prefix("sqlite://")?);
        Some(SqliteConnection::connect(&format!("sqlite://{}", path.display())).await.unwrap())
    }

    /// Runs statements in a service's database.
    pub(crate) async fn execute(&self, service: &str, statements: &str) {
        match self.connect_to_sqlite(service).await {
            Some(mut connection) => {
                connection.execute(AssertSqlSafe(statements)).await.unwrap();
                connection.close().await.unwrap();
            }
            None => {
                let mut connection = PgConnection::connect(self.database(service)).await.unwrap();
                connection.execute(AssertSqlSafe(format!("SET search_path = {service}; {statements}"))).await.unwrap();
            }
        }
    }

    /// Has an outage of intake that has just begun last this long by moving all that came before it into the past.
    pub(crate) async fn lengthen_outage_by(&self, seconds: i64) {
        let micros = seconds * 1_000_000;
        let statements = format!(
            "UPDATE heartbeat SET beat_at = beat_at - {micros}; UPDATE served_sources SET served_since = served_since - {micros}"
        );
        self.execute("intake", &statements).await;
    }

    /// Ages the claims of an intake that has been killed by as long as they last.
    pub(crate) async fn let_intakes_claims_lapse(&self) {
        let statements = "
            UPDATE downloads SET due_at = due_at - 12000000 WHERE object IS NOT NULL;
            UPDATE gaps SET due_at = due_at - 12000000 WHERE holder IS NOT NULL;
            UPDATE refill_lease SET held_until = held_until - 12000000;
            UPDATE polling_leases SET held_until = held_until - 13000000";
        self.execute("intake", statements).await;
    }

    /// Has the lease, the delay or the reply's step that each turn is in end this much earlier.
    pub(crate) async fn bring_turns_forward_by(&self, seconds: i64) {
        self.execute("albums", &format!("UPDATE turns SET due_at = due_at - {}", seconds * 1_000_000)).await;
    }

    /// Waits until a host has had `count` requests whose path ends like this, and shortens the pauses between them.
    pub(crate) async fn await_download_tries(&self, host: &Stub, ending: &str, count: usize) {
        eventually(&format!("{count} tries"), async || {
            self.execute("intake", "UPDATE downloads SET due_at = due_at - 1000000 WHERE object IS NULL").await;
            (host.calls(ending).len() >= count).then_some(())
        })
        .await;
    }

    /// Ends the wait for the next check on whether each reply still needs its files.
    pub(crate) async fn check_reply_files_now(&self) {
        self.execute("intake", "UPDATE reply_files SET check_at = stored_at").await;
    }

    /// Does `work`, during which no reply waits much longer than `time` for its next try or for a person.
    pub(crate) async fn with_short_reply_waits(&self, time: Duration, work: impl Future) {
        let shorten = async {
            loop {
                self.end_reply_waits_within(time).await;
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
        };
        tokio::select! {
            _ = work => {}
            () = shorten => {}
        }
    }

    /// What a reply waits for is in no column, so this looks into the CBOR of each turn's record.
    async fn end_reply_waits_within(&self, time: Duration) {
        /// The member `step` with the value `Resting`, and the key of the next member.
        const RESTING: &[u8] = &[8, 0, 9];
        /// The key of the member `review_at`, and the head of a 64-bit number. No other such member is a time to come.
        const REVIEW_AT: &[u8] = &[3, 0x1b];

        let (records, blob): (Vec<Vec<u8>>, _) = match self.connect_to_sqlite("albums").await {
            Some(mut sqlite) => {
                (sqlx::query_scalar("SELECT record FROM turns").fetch_all(&mut sqlite).await.unwrap(), "x'")
            }
            None => {
                let mut postgres = PgConnection::connect(self.database("albums")).await.unwrap();
                (sqlx::query_scalar("SELECT record FROM albums.turns").fetch_all(&mut postgres).await.unwrap(), r"'\x")
            }
        };
        let (soon, latest) = ((Time::now() + time).0, (Time::now() + Duration::from_secs(30)).0);
        let mut updates = Vec::new();
        for record in records {
            let old = hex::encode(&record);
            // A turn that has changed meanwhile is left for the next round.
            let unchanged = format!("WHERE record = {blob}{old}'");
            if record.windows(3).any(|bytes| bytes == RESTING) {
                updates.push(format!("due_at = {soon} {unchanged} AND due_at > {soon}"));
            }
            let times = record.windows(10).filter_map(|bytes| bytes.strip_prefix(REVIEW_AT)?.try_into().ok());
            if let Some(review_at) = times.map(i64::from_be_bytes).find(|time| (soon..=latest).contains(time)) {
                let new = old.replace(&format!("{review_at:016x}"), &format!("{soon:016x}"));
                let due_at = format!("CASE due_at WHEN {review_at} THEN {soon} ELSE due_at END");
                updates.push(format!("record = {blob}{new}', due_at = {due_at} {unchanged}"));
            }
        }
        // A transaction that locked several turns could deadlock with the service's.
        let transactions = updates.iter().map(|update| format!("BEGIN; UPDATE turns SET {update}; COMMIT;"));
        self.execute("albums", &String::from_iter(transactions)).await;
    }

    /// Until the result is dropped, intake can read its database and cannot write a delivery.
    pub(crate) async fn block_intakes_writes(&self) -> Box<dyn Send> {
        match self.connect_to_sqlite("intake").await {
            Some(mut connection) => {
                connection.execute("BEGIN IMMEDIATE").await.unwrap();
                Box::new(connection)
            }
            None => {
                let mut connection = PgConnection::connect(self.database("intake")).await.unwrap();
                connection.execute("BEGIN; SELECT 1 FROM intake.workspaces FOR UPDATE").await.unwrap();
                Box::new(connection)
            }
        }
    }
}
