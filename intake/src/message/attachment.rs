//! What became of each file. A state is never stored: it follows from the links and from what was tried.

use albumd_platform::identity::AttachmentId;
use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};

use super::{
    fact::{File, Link},
    layers::MergedFile,
    mime,
    reason::Reason,
    stored::Stored,
};

/// The downloads of one attachment so far.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(super) enum Progress {
    #[n(0)]
    Stored(#[n(0)] Stored),
    /// `links` are the fingerprints of those that were tried.
    #[n(1)]
    GivenUp {
        #[n(0)]
        links: Vec<i64>,
        #[n(1)]
        reason: Reason,
        /// The configuration key of the credentials that the provider refused.
        #[n(2)]
        refused_key: Option<String>,
    },
}

/// A current attachment of a message.
#[derive(Debug, PartialEq)]
pub(crate) struct Attachment {
    pub id: AttachmentId,
    pub file: File,
    pub state: State,
    pub refused_key: Option<String>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum State {
    /// The links that are still worth a try, best first. Never empty.
    Pending(Vec<Link>),
    Ready(Stored),
    Failed(Reason),
    Unavailable(Reason),
}

impl Attachment {
    pub(super) fn new(id: AttachmentId, merged: MergedFile, progress: Option<&Progress>) -> Self {
        let MergedFile { file, mut links, .. } = merged;
        if let Some(Progress::GivenUp { links: tried, .. }) = progress {
            links.retain(|link| !tried.contains(&link.fingerprint()));
        }
        let state = match progress {
            Some(Progress::Stored(stored)) => State::Ready(stored.clone()),
            _ if !links.is_empty() => State::Pending(links),
            Some(Progress::GivenUp { reason: Reason::Disabled, .. }) => State::Unavailable(Reason::Disabled),
            Some(Progress::GivenUp { reason, .. }) => State::Failed(*reason),
            None => State::Unavailable(file.withheld.unwrap_or(Reason::NoUrl)),
        };
        let refused_key = match (progress, &state) {
            (Some(Progress::GivenUp { refused_key, .. }), State::Failed(_)) => refused_key.clone(),
            _ => None,
        };
        Self { id, file, state, refused_key }
    }
}

impl From<Attachment> for pb::Attachment {
    fn from(Attachment { id, file, state, refused_key }: Attachment) -> Self {
        let (state, reason, stored) = match state {
            State::Pending(_) => (pb::MediaState::Pending, None, None),
            State::Ready(stored) => (pb::MediaState::Ready, None, Some(stored)),
            State::Failed(reason) => (pb::MediaState::Failed, Some(reason), None),
            State::Unavailable(reason) => (pb::MediaState::Unavailable, Some(reason), None),
        };
        let (size, sha256, detected) = stored.map(|file| (file.size, file.sha256, file.mime_type)).unwrap_or_default();
        let kind = file.kind.unwrap_or_default();
        Self {
            id: id.to_string(),
            mime_type: file.mime_type.or_else(|| mime::of_kind(&kind, &detected?)).unwrap_or_default(),
            kind,
            file_name: file.name.unwrap_or_default(),
            state: state.into(),
            reason: reason.map(|reason| reason.to_string()).unwrap_or_default(),
            refused_key: refused_key.unwrap_or_default(),
            size: size.try_into().unwrap_or(i64::MAX),
            sha256,
            width: file.width.unwrap_or_default(),
            height: file.height.unwrap_or_default(),
            ..Self::default()
        }
    }
}
