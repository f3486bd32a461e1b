//! The relay service, through which intake delivers messages and says how far it has got.

mod entry;
mod service;
mod source_reports;

pub(crate) use service::Relay;
