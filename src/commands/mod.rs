//! One module for each command. `describe` and `paging` hold what several of them print.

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
mod paging;
pub(crate) mod pause;
pub(crate) mod resync;
pub(crate) mod review;
pub(crate) mod search;
pub(crate) mod send;
pub(crate) mod serve;
pub(crate) mod show;
pub(crate) mod status;
pub(crate) mod telegram;
pub(crate) mod watch;
pub(crate) mod workspace;
