//! Looking for words in what albumd has stored.

use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::{Deployment, eventually, s3::files_under};

impl Deployment {
    /// Whether the words are in any byte of SQLite's files, or in any row of PostgreSQL's.
    pub(crate) async fn stores(&self, words: &str) -> bool {
        let Some(url) = self.postgres_url() else {
            let files = files_under(&self.folder().join("albumd-data")).into_iter().flat_map(std::fs::read);
            return files.into_iter().any(|bytes| bytes.windows(words.len()).any(|window| window == words.as_bytes()));
        };
        let mut connection = PgConnection::connect(&url).await.unwrap();
        let tables = "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname IN ('intake', 'albums')";
        let mut rows = Vec::<String>::new();
        for table in sqlx::query_scalar::<_, String>(tables).fetch_all(&mut connection).await.unwrap() {
            let all = sqlx::query_scalar::<_, String>(AssertSqlSafe(format!("SELECT t::text FROM {table} t")));
            rows.extend(all.fetch_all(&mut connection).await.unwrap());
        }
        rows.iter().any(|row| row.contains(words) || row.contains(&hex::encode(words)))
    }

    pub(crate) async fn await_gone(&self, words: &str) {
        eventually(&format!("{words:?} to go"), async || (!self.stores(words).await).then_some(())).await;
    }
}
