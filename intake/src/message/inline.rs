//! A file that came inside a body.

use albumd_platform::names::ObjectName;
use minicbor::{Decode, Encode};

use super::{reason::Reason, stored::Stored};

/// It is put in the media store before its delivery is committed, and the body keeps only its key.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct InlineFile {
    /// A hash of its text in the body.
    #[n(0)]
    pub key: String,
    #[n(1)]
    pub outcome: Result<Stored, Reason>,
}

impl InlineFile {
    pub(crate) fn object(&self) -> Option<&ObjectName> {
        self.outcome.as_ref().ok().map(|stored| &stored.object)
    }
}
