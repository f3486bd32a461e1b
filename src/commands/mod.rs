//! One module for each command.

pub(crate) mod backup;
pub(crate) mod check;
pub(crate) mod console;
pub(crate) mod demo;
mod describe;
pub(crate) mod erase;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod held;
pub(crate) mod jobs;
pub(crate) mod list;
pub(crate) mod media;
pub(crate) mod resync;
pub(crate) mod review;
pub(crate) mod send;
pub(crate) mod serve;
pub(crate) mod show;
pub(crate) mod telegram;
pub(crate) mod watch;
