//! What both services need to bring the data of earlier formats into today's tables.
//!
//! A SQL migration renames each old table to `format_N_NAME`, and creates the new ones. Then the service moves the rows
//! over with an [`OldTable`], and reads the records of format 1 with a [`Shape`].

mod old_table;
mod shape;

pub use old_table::OldTable;
pub use shape::Shape;
