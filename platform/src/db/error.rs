//! How a query fails.

use std::{io, sync::Arc};

use libsqlite3_sys::{SQLITE_FULL, SQLITE_READONLY};
use sqlx::sqlite::SqliteError;

/// A failed query. It names no parameter, so it is safe to log.
#[derive(Clone, Debug, thiserror::Error)]
#[error("database: {0}")]
pub struct Error(pub(super) Arc<sqlx::Error>);

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self(Arc::new(error))
    }
}

impl Error {
    /// Whether the database takes no writes, as a standby does not.
    pub fn is_read_only(&self) -> bool {
        self.has_code("25006", SQLITE_READONLY)
    }

    /// Whether a row that was needed does not exist, as that of a deleted workspace.
    pub fn is_a_missing_row(&self) -> bool {
        matches!(*self.0, sqlx::Error::RowNotFound)
    }

    /// Whether the connection broke or went silent.
    pub(super) fn is_about_the_link(&self) -> bool {
        matches!(*self.0, sqlx::Error::Io(_))
    }

    /// Whether the server has no TLS, or its certificate was refused, which rustls reports as invalid data.
    pub(super) fn is_about_tls(&self) -> bool {
        match &*self.0 {
            sqlx::Error::Io(error) => error.kind() == io::ErrorKind::InvalidData,
            error => matches!(error, sqlx::Error::Tls(_)),
        }
    }

    pub(super) fn is_disk_full(&self) -> bool {
        self.has_code("53100", SQLITE_FULL)
    }

    fn has_code(&self, postgres: &str, sqlite: i32) -> bool {
        let Some(error) = self.0.as_database_error() else { return false };
        let code = error.code().unwrap_or_default();
        match error.try_downcast_ref::<SqliteError>() {
            // The upper bits of SQLite's code only add detail.
            Some(_) => code.parse().is_ok_and(|code: i32| code & 0xff == sqlite),
            None => code == postgres,
        }
    }

    /// Whether the database itself refused, as it does not when it cannot be reached.
    pub(super) fn is_the_databases_answer(&self) -> bool {
        self.0.as_database_error().is_some()
    }

    /// Whether the cause lies in the rows concerned, so that other rows may well succeed.
    pub fn is_about_the_data(&self) -> bool {
        match &*self.0 {
            sqlx::Error::ColumnDecode { .. } | sqlx::Error::Decode(_) | sqlx::Error::Encode(_) => true,
            sqlx::Error::Database(error) => error.kind() != sqlx::error::ErrorKind::Other,
            _ => false,
        }
    }
}

/// The result of a query.
pub type Result<T, E = Error> = std::result::Result<T, E>;
