//! What both services do with a workspace's settings, whether those come from a file or through the API.

mod errors;
mod keys;
mod part;
mod stored;

use anyhow::ensure;
pub use errors::describe;
pub use keys::Keys;
pub use part::{IsSecret, Part, without_secrets};
use serde::de::DeserializeOwned;
pub use stored::{Snapshot, Stored, StoredWorkspaces, Unserved};

/// A table of settings that has yet to be read.
pub type Table = config::Map<String, config::Value>;

/// The keys of a workspace that are intake's. All others are the albums service's.
pub const KEYS_OF_INTAKE: [&str; 2] = ["download_media", "sources"];

/// Reads the table that has this key.
pub fn read<T: DeserializeOwned>(key: &str, table: Table) -> anyhow::Result<T> {
    config::Value::from(table).try_deserialize().map_err(|error| describe(key, error))
}

/// The key of a named table. Names go into URLs, file names and metric labels as they are.
pub fn named(table: &str, name: &str) -> anyhow::Result<String> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    ensure!(
        is_plain && (1..=64).contains(&name.len()),
        "{table}.{:?}: a name is 1 to 64 of A-Z, a-z, 0-9, _ and -",
        String::from_iter(name.chars().take(80))
    );
    Ok(format!("{table}.{name}"))
}
