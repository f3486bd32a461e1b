//! How opening a database fails.

use std::{io, path::PathBuf};

use bytesize::ByteSize;
use sqlx::migrate::MigrateError;

use super::error::Error;

/// Why a database cannot be used. No variant holds its URL.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// The URL is of neither kind.
    #[error("expected sqlite://path or postgres://user@host/name")]
    Scheme,
    /// The URL is malformed, or asks for what albumd cannot do.
    #[error("{0}")]
    Url(String),
    /// The server did not pass a verification that a parameter other than `sslmode` has brought about.
    #[error("{}: because of {parameter}, the server needs a certificate from sslrootcert or the system's authorities", .error.0)]
    Unverified {
        /// That parameter.
        parameter: &'static str,
        /// How the handshake failed.
        error: Error,
    },
    /// No service has created it yet.
    #[error("it does not exist yet: start the service first, and run this from the same folder")]
    Missing,
    /// An operator's command found migrations still to run.
    #[error("it was written by an older albumd: start the new service first, and let it finish migrating")]
    Older,
    /// It has migrations that this version does not know.
    #[error("it was written by a newer albumd: run that version, or restore a backup")]
    Newer,
    /// Its migrations are not this service's.
    #[error("it belongs to the other service, or to another program")]
    Foreign,
    /// Another process serves from the same SQLite file.
    #[error("another albumd is serving from {0:?}: stop it, or use PostgreSQL for replicas")]
    InUse(PathBuf),
    /// A pooler gives each transaction another session.
    #[error(
        "it is behind a pooler in transaction mode, which keeps neither albumd's settings nor its prepared statements: \
         use pool_mode = session, or connect directly"
    )]
    TransactionPooling,
    /// Its folder, its lock file or a certificate is unusable.
    #[error("cannot use {0:?}: {1}")]
    File(PathBuf, io::Error),
    /// Its disk has too little space for a migration.
    #[error(
        "its migration needs {needed} of free space beside {file:?}, and there is {free}: make room, and start again"
    )]
    NoSpace {
        /// The SQLite file.
        file: PathBuf,
        /// How much must be free.
        needed: ByteSize,
        /// How much is.
        free: ByteSize,
    },
    /// A migration failed.
    #[error("cannot migrate it: {0}")]
    Migrate(MigrateError),
    /// It cannot be reached, or refused a query.
    #[error("{}", .0.0)]
    Database(Error),
}

impl From<MigrateError> for OpenError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(_) => Self::Newer,
            MigrateError::VersionMismatch(_) => Self::Foreign,
            error => Self::Migrate(error),
        }
    }
}

impl From<Error> for OpenError {
    fn from(error: Error) -> Self {
        Self::Database(error)
    }
}

impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error.into())
    }
}
