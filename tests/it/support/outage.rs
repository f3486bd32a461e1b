//! Ways to keep a service from its database.

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, SqliteConnection};
use url::Url;

use super::{Deployment, Proxy};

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

    /// Runs statements in a service's database.
    pub(crate) async fn execute(&self, service: &str, statements: &str) {
        match self.database(service).strip_prefix("sqlite://") {
            Some(path) => {
                let url = format!("sqlite://{}", self.folder().join(path).display());
                let mut connection = SqliteConnection::connect(&url).await.unwrap();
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

    /// Until the result is dropped, intake can read its database and cannot write a delivery.
    pub(crate) async fn block_intakes_writes(&self) -> Box<dyn Send> {
        match self.database("intake").strip_prefix("sqlite://") {
            Some(path) => {
                let url = format!("sqlite://{}", self.folder().join(path).display());
                let mut connection = SqliteConnection::connect(&url).await.unwrap();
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
