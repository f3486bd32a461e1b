//! What an operator's commands do to intake's database, beside a running service or without one.

mod check;
mod erase;
mod explain;
mod held;
mod open;
mod resync;
mod retry_media;
mod webhook;

pub use check::{check, check_stored, objection, warnings};
pub use explain::{DeliveryStory, Event, FileStory, Story};
pub use held::{Held, HeldDetail, NotHeld, Replayed};
pub use open::{Admin, back_up, stored_workspace};
pub use resync::{Refilled, Resync};
pub use retry_media::RetryFilter;
pub use webhook::Webhook;

pub use crate::erase::{Erased, Subject};
