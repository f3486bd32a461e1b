//! Which figures of a workspace's status need a person, and what that person should do.

mod consumers;
mod problems;
mod restores;
mod sources;
mod workspace;

pub(crate) use consumers::{ConsumerFigures, longest_wait, paused_customer, recent_turns};
pub(crate) use restores::RestoreFigures;
pub(crate) use sources::Reception;
pub(crate) use workspace::Figures;
