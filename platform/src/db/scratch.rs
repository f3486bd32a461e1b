//! Empty databases for tests.

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tempfile::TempDir;
use url::Url;

/// Names a PostgreSQL server on which tests may create databases.
const SERVER: &str = "ALBUMD_TEST_POSTGRES";

/// An empty database that is removed when this is dropped.
pub struct Scratch {
    /// Its URL.
    pub url: String,
    place: Place,
}

enum Place {
    Folder { _keep: TempDir },
    Server { url: String, database: String },
}

impl Scratch {
    /// One on SQLite, and one on PostgreSQL if a server is named.
    pub fn each() -> impl Iterator<Item = Self> {
        std::iter::once(Self::sqlite()).chain(std::iter::once_with(Self::postgres).flatten())
    }

    /// One on SQLite.
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        Self { url: format!("sqlite://{}/test.db", folder.path().display()), place: Place::Folder { _keep: folder } }
    }

    /// One on PostgreSQL, if a server is named. In CI one must be.
    pub fn postgres() -> Option<Self> {
        let Ok(server) = std::env::var(SERVER) else {
            assert!(std::env::var_os("CI").is_none(), "CI must name a PostgreSQL server in {SERVER}");
            return None;
        };
        let database = format!("albumd_test_{:016x}", rand::random::<u64>());
        administer(&server, format!("CREATE DATABASE {database}")).expect("the test server creates a database");
        let mut url = Url::parse(&server).expect("the test server's URL is valid");
        url.set_path(&database);
        Some(Self { url: url.into(), place: Place::Server { url: server, database } })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Place::Server { url, database } = &self.place
            && let Err(error) = administer(url, format!("DROP DATABASE {database} WITH (FORCE)"))
        {
            eprintln!("left {database} behind: {error}");
        }
    }
}

/// Runs one statement on a thread of its own, so that it works inside and outside a runtime.
fn administer(server: &str, statement: String) -> sqlx::Result<()> {
    let work = async { PgConnection::connect(server).await?.execute(AssertSqlSafe(statement)).await.map(drop) };
    let run = || tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work);
    std::thread::scope(|scope| scope.spawn(run).join().expect("the statement does not panic"))
}
