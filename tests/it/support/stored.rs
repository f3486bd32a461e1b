//! Looking for words in what albumd has stored.

use std::io::Read;

use albumd_platform::db::DICTIONARY;
use futures::TryStreamExt;
use regex::bytes::Regex;
use sqlx::{AssertSqlSafe, Connection, PgConnection};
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
            let files = files_under(&self.folder().join("albumd-data")).into_iter().flat_map(std::fs::read);
            return files.for_each(|bytes| look_into(&bytes));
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
