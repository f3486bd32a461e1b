//! What an operator's commands do to the albums service's data, beside a running service or without one.

mod explain;
mod maintenance;
mod token;

pub use crate::store::{Restore, Unfinished};
pub use explain::{AlbumSummary, Story, explain, messages_of_decision};
pub use maintenance::{announce_restore, back_up, check, check_stored, scrub};
pub use token::console_token;
