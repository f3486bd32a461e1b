//! What happens to messages, albums, jobs and reviews.
//!
//! Everything here takes values and returns values. The time, random numbers and stored rows are all arguments, so a
//! test can try any history without a clock or a database.
//!
//! The types that derive `Serialize` are stored or handed to clients as MessagePack, which knows fields by position and
//! variants by name. Add a field only at the end, with `#[serde(default)]`, and never rename a variant.

pub(crate) mod albums;
pub(crate) mod feed;
pub(crate) mod jobs;
pub(crate) mod messages;
pub(crate) mod projection;
pub(crate) mod review;
pub(crate) mod size;
pub(crate) mod workspace;
