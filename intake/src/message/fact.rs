//! What one item of a delivery says about one message. This is all that the source kinds share.

use albumd_platform::identity::Scope;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::reason::Reason;

/// One statement about one message.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fact {
    pub scope: Scope,
    pub provider_id: String,
    /// `None` is a deletion.
    pub layer: Option<Layer>,
}

/// One version of a message, or part of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layer {
    pub rank: Rank,
    /// It hides every layer below, where otherwise they would fill in what it lacks.
    pub whole: bool,
    pub event_type: String,
    pub outbound: bool,
    pub forwarded: bool,
    pub content: Content,
    /// The members of the original's JSON that a whole edit keeps, because the provider does not repeat them.
    #[serde(default)]
    pub inherits: Vec<String>,
}

/// Which of two layers wins. Fields compare in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Rank {
    pub tier: Tier,
    pub at: Option<Timestamp>,
    pub event_number: i64,
    pub event_id: String,
    pub body_hash: u64,
    /// The item's place in its delivery.
    pub item: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Tier {
    History,
    #[default]
    Original,
    Edit,
}

/// `None` means that the delivery did not say. Empty text and an empty list are values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Content {
    pub text: Option<String>,
    pub sent_at: Option<Timestamp>,
    pub sender_id: Option<String>,
    pub sender_name: Option<String>,
    pub conversation_name: Option<String>,
    pub conversation_type: Option<String>,
    pub album: Place,
    pub files: Option<Vec<File>>,
    /// The provider's message object, without download URLs.
    pub json: String,
}

/// A message's place in an album.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub id: Option<String>,
    pub index: Option<i64>,
    pub total: Option<i64>,
}

/// One attachment, as a delivery describes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct File {
    /// The provider's name for these bytes.
    pub key: Option<String>,
    pub kind: Option<String>,
    pub mime_type: Option<String>,
    pub name: Option<String>,
    pub size: Option<u64>,
    pub width: Option<i32>,
    pub height: Option<i32>,
    pub link: Option<Link>,
    /// Why there is no link, if the provider said.
    pub withheld: Option<Reason>,
}

/// Where a file's bytes are.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Link {
    /// A URL from the payload, which the address rule applies to.
    Url(String),
    /// A name that the source's own API understands.
    Api(String),
}

impl std::fmt::Debug for Link {
    /// Only a fingerprint is shown, since a signed URL is a secret.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Link({:x})", self.fingerprint())
    }
}

impl Link {
    pub(crate) fn text(&self) -> &str {
        let (Self::Url(text) | Self::Api(text)) = self;
        text
    }

    pub(crate) fn fingerprint(&self) -> i64 {
        albumd_platform::identity::text_key(self.text())
    }
}

impl Layer {
    /// Roughly the bytes that it takes to store.
    pub(crate) fn weight(&self) -> usize {
        let Content { text, sender_name, conversation_name, json, files, .. } = &self.content;
        let texts = [text, sender_name, conversation_name].into_iter().flatten().map(String::len);
        let links = files.iter().flatten().filter_map(|file| file.link.as_ref()).map(|link| link.text().len());
        json.len() + texts.chain(links).sum::<usize>()
    }
}
