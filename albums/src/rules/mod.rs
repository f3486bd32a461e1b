//! What happens to messages, albums, jobs and reviews.
//!
//! Everything here takes values and returns values. The time, random numbers and stored rows are all arguments, so a
//! test can try any history without a clock or a database.
//!
//! The types that derive `Encode` are stored, and the numbers on their fields are tags that must never change. Those
//! that derive `Serialize` are in clients' tokens, which know fields by position.

pub(crate) mod albums;
pub(crate) mod feed;
pub(crate) mod jobs;
pub(crate) mod lateness;
pub(crate) mod messages;
pub(crate) mod no_job;
pub(crate) mod projection;
pub(crate) mod review;
pub(crate) mod search;
pub(crate) mod size;
pub(crate) mod status;
pub(crate) mod workspace;
