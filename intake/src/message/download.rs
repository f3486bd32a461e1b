//! Where a download waits, and how an attempt at it ends.

use std::time::Duration;

use albumd_platform::{
    identity::{AttachmentId, digest, text_key},
    names::{ObjectName, SourceName},
    telemetry::Trace,
};
use url::Url;

use super::{
    fact::{File, Link},
    merged::Message,
    reason::Reason,
    stored::Stored,
};

/// The files of a workspace that come from one host, or from one source's API.
///
/// Each host has two queues. The lowest bit marks the one that goes last, which holds history's files and those that
/// were stopped for being slow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DownloadQueue(pub i64);

impl DownloadQueue {
    pub(crate) fn of(message: &Message, link: &Link) -> Self {
        let host = match link {
            Link::Url(url) => {
                text_key(&Url::parse(url).map(|url| url.origin().ascii_serialization()).unwrap_or_default())
            }
            Link::Api(_) => text_key(&message.source),
        };
        Self(host & !1 | i64::from(message.original_arrival().is_none()))
    }

    /// Whether its files come through this source's API.
    pub(crate) fn is_api_of(self, source: &SourceName) -> bool {
        self.host() == Self(text_key(source)).host()
    }

    /// The first of its host's two queues, which stands for the host.
    pub(crate) fn host(self) -> Self {
        Self(self.0 & !1)
    }

    pub(crate) fn goes_last(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Stands for the conversation that a file is in. Within a queue, chats take turns.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Chat(pub i64);

impl Chat {
    pub(crate) fn of(Message { scope, .. }: &Message) -> Self {
        Self(i64::from_be_bytes(digest(&[scope.account.as_bytes(), scope.conversation.as_bytes()])))
    }
}

/// A download that this process may attempt, for as long as it renews its claim.
pub(crate) struct ClaimedDownload {
    pub id: AttachmentId,
    /// The name to write to.
    pub object: ObjectName,
    pub failures: i64,
    pub source: SourceName,
    pub file: File,
    pub links: Vec<Link>,
    pub trace: Trace,
}

/// An attempt that has ended, on its way to the commit.
#[derive(Clone)]
pub(crate) struct FinishedAttempt {
    pub attachment: AttachmentId,
    pub object: ObjectName,
    /// S3's name for the unfinished upload, without which its parts cannot be removed.
    pub upload_id: Option<String>,
    pub result: AttemptResult,
    pub trace: Trace,
}

#[derive(Clone, Debug)]
pub(crate) enum AttemptResult {
    Stored(Stored),
    /// It failed, and is due again after this long.
    Retry(Duration, Reason),
    /// It was slow while too many others were. That does not count as a failure.
    Deferred,
    /// These links will not be tried again.
    GivenUp(Vec<Link>, Reason),
}

impl AttemptResult {
    /// Why it failed, unless a setting has ruled the file out.
    pub(crate) fn failure(&self) -> Option<Reason> {
        match self {
            Self::Stored(_) | Self::Deferred | Self::GivenUp(_, Reason::Disabled | Reason::TooLarge) => None,
            Self::Retry(_, reason) | Self::GivenUp(_, reason) => Some(*reason),
        }
    }
}
