//! The relay service, through which intake delivers messages and says how far it has got.

mod entry;
mod history_check;
mod replies;
mod service;
mod source_reports;

pub(crate) use history_check::HistoryCheck;
pub(crate) use service::{AccessWithdrawn, Relay};
