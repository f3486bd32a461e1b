//! What kind of thing a message is, which clients see as `Message.kind`.

use minicbor::{Decode, Encode};

/// The kind that one delivery gives a message.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(index_only)]
pub(crate) enum MessageKind {
    #[n(0)]
    Text,
    #[n(1)]
    Media,
    /// A service message that a person meant for the bot, such as a payment.
    #[n(2)]
    Service,
    /// Any other service message, such as a pin. It makes no job.
    #[n(3)]
    Notice,
    /// The provider passed no content.
    #[n(4)]
    Unsupported,
    /// Content that is neither words nor files, such as a location.
    #[n(5)]
    Other,
    /// The provider passed no content, and may yet send it under the same id.
    #[n(6)]
    StandIn,
}

impl MessageKind {
    /// The kind of a message of which only this is known.
    pub(crate) fn of_content(has_files: bool, has_text: bool) -> Self {
        match (has_files, has_text) {
            (true, _) => Self::Media,
            (false, true) => Self::Text,
            (false, false) => Self::Unsupported,
        }
    }

    /// The kind of the merged message, whose files and text may come from other deliveries than this kind did.
    pub(super) fn with_content(self, has_files: bool, has_text: bool) -> Self {
        match self {
            Self::Service | Self::Notice => self,
            Self::Other if !has_files => self,
            Self::StandIn if !has_files && !has_text => self,
            _ => Self::of_content(has_files, has_text),
        }
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Media => "media",
            Self::Service | Self::Notice => "service",
            Self::Unsupported | Self::StandIn => "unsupported",
            Self::Other => "other",
        }
    }
}
