//! How the parts of the albums service are wired together, at the start and after a reload.

mod running;
mod start;

pub use running::{Reload, RunningAlbums};
pub use start::Albums;
