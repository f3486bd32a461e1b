//! The Python and TypeScript packages, as installed, against real processes. Both get the same tests.

mod addresses;
mod conversations;
mod node;
mod pool;
mod reading;
mod replies;
mod rig;
mod workers;
