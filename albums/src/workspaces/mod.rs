//! The workspaces that come through the API: storing, showing and deleting them, and keeping intake in step.
//!
//! A change is first checked by intake, then committed here, and then given to intake. If that last step is lost, or
//! either database is restored, `sync` has the later version reach the other service.

mod catalog;
mod purge;
mod put;
mod stored_settings;
mod sync;

pub(crate) use catalog::Catalog;
pub(crate) use purge::Purger;
pub(crate) use stored_settings::add_stored;
pub use stored_settings::read_stored;
