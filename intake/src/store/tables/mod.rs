//! The statements of each table. A released table keeps its name, so a few differ from the name of their file here.

pub(super) mod deliveries;
pub(super) mod downloads;
pub(super) mod forwards;
pub(super) mod messages;
pub(super) mod orphan_files;
pub(super) mod outbox;
pub(super) mod page;
pub(super) mod refusals;
