//! A file that albumd has.

use albumd_platform::names::ObjectName;
use minicbor::{Decode, Encode};

use super::details::Contact;

/// A whole, durable file in the media store.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Stored {
    #[n(0)]
    pub object: ObjectName,
    #[n(1)]
    pub size: u64,
    #[n(2)]
    pub sha256: String,
    /// What its first bytes say, for when the provider names no type.
    #[n(3)]
    pub mime_type: Option<String>,
    /// The first cards in it, if it is a vCard.
    #[cbor(n(4), default, skip_if = "Vec::is_empty")]
    pub contacts: Vec<Contact>,
}
