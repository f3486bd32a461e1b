//! SQLite and PostgreSQL behind one small interface, so that each query is written once.

mod compression;
mod connection;
#[cfg(feature = "testing")]
mod contents;
mod deferred;
mod driver;
mod error;
mod group;
mod history;
mod mark_file;
mod marks;
pub mod old_formats;
mod open;
mod open_error;
mod outcomes;
mod pool;
mod postgres;
mod purge;
#[cfg(feature = "testing")]
mod scratch;
mod scrub;
mod sql;
mod sqlite;
mod value;
mod workspace_lock;
mod zeroing_vfs;

pub use compression::DICTIONARY;
pub use connection::{Conn, Row};
pub use deferred::SharedWrites;
pub use error::{Error, Result};
pub use group::{Batch, Committer, Group, GroupError, SharedCommits};
pub use history::{Continuity, History};
pub use open::{Schema, Start};
pub use open_error::OpenError;
pub use pool::{Connections, Db};
pub use purge::{Indexed, Purge, insert_if_workspace_exists};
#[cfg(feature = "testing")]
pub use scratch::Scratch;
pub use scrub::Scrubber;
pub use sql::{Arg, Now, Rows, Sql, one_of};
pub(crate) use value::decode_via;
pub use value::{Compressed, FromBytes, Param, Proto, Record, Value};
pub use workspace_lock::{Locking, Owner, WorkspaceLock};
