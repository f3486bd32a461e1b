//! What every provider's folder is written with.

pub(super) mod api;
pub(super) mod arriving;
pub(super) mod batch;
pub(super) mod capability;
pub(super) mod details;
pub(super) mod file;
pub(super) mod file_api;
pub(super) mod file_finder;
pub(super) mod fingerprint;
pub(super) mod http_clients;
pub(super) mod inline;
pub(super) mod json;
pub(super) mod kind;
pub(super) mod list_pages;
pub(super) mod listing;
pub(super) mod outbound;
pub(super) mod references;
pub(super) mod reply_files;
pub(super) mod sending;
pub(super) mod signature;
pub(super) mod whatsapp;
