//! How a query fails.

use std::sync::Arc;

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
