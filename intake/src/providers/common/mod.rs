//! What every provider's folder is written with.

pub(super) mod api;
pub(super) mod arriving;
pub(super) mod batch;
pub(super) mod capability;
pub(super) mod cleaning;
pub(super) mod details;
pub(super) mod file;
pub(super) mod file_api;
pub(super) mod fingerprint;
pub(super) mod inline;
pub(super) mod json;
mod json_limits;
pub(super) mod kind;
pub(super) mod references;
pub(super) mod signature;
pub(super) mod whatsapp;
