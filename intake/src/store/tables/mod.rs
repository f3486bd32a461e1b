//! The statements of each table.

pub(super) mod ages;
pub(super) mod copies;
pub(super) mod deliveries;
pub(super) mod downloads;
pub(super) mod embedded;
pub(super) mod failed_replies;
pub(super) mod forwards;
pub(super) mod message_record;
pub(super) mod messages;
pub(super) mod namesakes;
pub(super) mod orphan_files;
pub(super) mod outbox;
pub(super) mod page;
pub(super) mod people;
pub(super) mod provider_ids;
pub(super) mod refusals;
pub(super) mod reply_files;
