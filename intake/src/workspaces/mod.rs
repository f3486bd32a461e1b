//! Intake's side of the workspaces that come through the API. It keeps them, so it needs no albums service to start.

mod catalog;
mod connect;
mod purge;
mod sync;

pub(crate) use catalog::{Catalog, add_stored, read_stored};
pub(crate) use purge::Purger;
pub(crate) use sync::Sync;
