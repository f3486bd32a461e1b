//! Looking for words in what albumd has stored.

use std::io::Read;

use albumd_platform::db::DICTIONARY;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::{Deployment, eventually, s3::files_under};

/// The bytes with which every zstd frame begins.
const FRAME: &[u8] = &[0x28, 0xb5, 0x2f, 0xfd];

fn has(bytes: &[u8], wanted: &[u8]) -> bool {
    bytes.windows(wanted.len()).any(|window| window == wanted)
}

/// Whether the words are in these bytes, or in a compressed value that begins anywhere among them.
fn holds(bytes: &[u8], words: &str) -> bool {
    let decompress = |start: usize| {
        let (decoder, mut plain) = (zstd::Decoder::with_dictionary(&bytes[start..], DICTIONARY), Vec::new());
        let _whole_or_not = decoder.unwrap().single_frame().read_to_end(&mut plain);
        plain
    };
    let mut frames = bytes.windows(FRAME.len()).enumerate().filter(|(_, window)| *window == FRAME);
    has(bytes, words.as_bytes()) || frames.any(|(start, _)| has(&decompress(start), words.as_bytes()))
}

impl Deployment {
    /// Whether the words are in any byte of SQLite's files, or in any row of PostgreSQL's.
    pub(crate) async fn stores(&self, words: &str) -> bool {
        let Some(url) = self.postgres_url() else {
            let mut files = files_under(&self.folder().join("albumd-data")).into_iter().flat_map(std::fs::read);
            return files.any(|bytes| holds(&bytes, words));
        };
        let mut connection = PgConnection::connect(&url).await.unwrap();
        let tables = "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname IN ('intake', 'albums')";
        let mut rows = Vec::<Vec<u8>>::new();
        for table in sqlx::query_scalar::<_, String>(tables).fetch_all(&mut connection).await.unwrap() {
            let all = sqlx::query_scalar::<_, Vec<u8>>(AssertSqlSafe(format!("SELECT record_send(t) FROM {table} t")));
            rows.extend(all.fetch_all(&mut connection).await.unwrap());
        }
        rows.iter().any(|row| holds(row, words))
    }

    pub(crate) async fn await_gone(&self, words: &str) {
        eventually(&format!("{words:?} to go"), async || (!self.stores(words).await).then_some(())).await;
    }
}
