//! How much one transaction or read handles, so that none holds the workspace's lock or much memory for long.

pub(crate) const PAGE_ROWS: usize = 500;
pub(crate) const PAGE_BYTES: usize = 8 << 20;
