//! Removing what has been kept for long enough, also from workspaces that have left the configuration.

mod old_data;
mod unconfigured;

pub(crate) use old_data::Retention;
pub(crate) use unconfigured::UnconfiguredRemovals;
