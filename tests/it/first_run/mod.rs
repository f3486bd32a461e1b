//! A newcomer's first minutes, which begin in an empty folder.

mod chat;
mod init;
mod newcomer;
mod start;
