//! How the parts of intake are wired together, at the start and after a reload.

mod running;
mod start;

pub use running::{Reload, RunningIntake};
pub use start::Intake;
