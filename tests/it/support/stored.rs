//! Looking for words in what albumd has stored.

use std::{collections::BTreeMap, io::Read};

use albumd_platform::db::DICTIONARY;
use futures::TryStreamExt;
use regex::bytes::Regex;
use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};
use zstd::{Decoder, dict::DecoderDictionary};

use super::{Deployment, eventually, s3::files_under};

/// The bytes with which every zstd frame begins.
const FRAME: &str = r"(?-u)\x28\xb5\x2f\xfd";

impl Deployment {
    /// Shows every byte of SQLite's files or every row of PostgreSQL's, with each compressed value in them unpacked.
    pub(crate) async fn read_stored(&self, mut look_at: impl FnMut(&[u8])) {
        let (frames, dictionary) = (Regex::new(FRAME).unwrap(), DecoderDictionary::copy(DICTIONARY));
        let mut look_into = |bytes: &[u8]| {
            let mut shown = 0;
            for start in frames.find_iter(bytes).map(|frame| frame.start()) {
                let mut decoder =
                    Decoder::with_prepared_dictionary(&bytes[start..], &dictionary).unwrap().single_frame();
                let mut plain = Vec::new();
                // Compression puts pieces of different words side by side, so a whole value is shown only as it was.
                if decoder.read_to_end(&mut plain).is_ok() && start >= shown {
                    look_at(&bytes[shown..start]);
                    shown = bytes.len() - decoder.finish().len();
                }
                look_at(&plain);
            }
            look_at(&bytes[shown..]);
        };
        let Some(url) = self.postgres_url() else {
            let mut files = files_under(&self.folder().join("albumd-data"));
            // A checkpoint moves pages from a log to its database at any moment, so only this order misses none.
            files.sort_by_key(|file| file.extension().is_some_and(|extension| extension == "db"));
            return files.iter().flat_map(std::fs::read).for_each(|bytes| look_into(&bytes));
        };
        let mut connection = PgConnection::connect(&url).await.unwrap();
        let tables = "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname IN ('intake', 'albums')";
        for table in sqlx::query_scalar::<_, String>(tables).fetch_all(&mut connection).await.unwrap() {
            let all = sqlx::query_scalar::<_, Vec<u8>>(AssertSqlSafe(format!("SELECT record_send(t) FROM {table} t")));
            let mut rows = all.fetch(&mut connection);
            while let Some(row) = rows.try_next().await.unwrap() {
                look_into(&row);
            }
        }
    }

    /// How many rows each of a service's tables has.
    pub(crate) async fn row_counts(&self, service: &str) -> BTreeMap<String, i64> {
        let mut counts = BTreeMap::new();
        let count = |table: &str| AssertSqlSafe(format!("SELECT count(*) FROM {table}"));
        if let Some(url) = self.postgres_url() {
            let mut connection = PgConnection::connect(&url).await.unwrap();
            let tables = sqlx::query_scalar::<_, String>("SELECT tablename::text FROM pg_tables WHERE schemaname = $1");
            for table in tables.bind(service).fetch_all(&mut connection).await.unwrap() {
                let rows = sqlx::query_scalar(count(&format!("{service}.{table}"))).fetch_one(&mut connection).await;
                counts.insert(table, rows.unwrap());
            }
        } else {
            let url = format!("sqlite://{}/albumd-data/{service}.db?mode=ro", self.folder().display());
            let mut connection = SqliteConnection::connect(&url).await.unwrap();
            let tables = sqlx::query_scalar::<_, String>("SELECT name FROM sqlite_schema WHERE type = 'table'");
            for table in tables.fetch_all(&mut connection).await.unwrap() {
                let rows = sqlx::query_scalar(count(&table)).fetch_one(&mut connection).await;
                counts.insert(table, rows.unwrap());
            }
        }
        counts
    }

    /// Whether the words are anywhere in that.
    pub(crate) async fn stores(&self, words: &str) -> bool {
        let (words, mut is_found) = (Regex::new(&regex::escape(words)).unwrap(), false);
        self.read_stored(|bytes| is_found |= words.is_match(bytes)).await;
        is_found
    }

    pub(crate) async fn await_gone(&self, words: &str) {
        eventually(&format!("{words:?} to go"), async || (!self.stores(words).await).then_some(())).await;
    }
}
