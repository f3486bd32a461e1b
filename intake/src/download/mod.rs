//! Keeping every file before its link expires.

mod address;
mod fetch;
mod response;
mod schedule;
mod slots;
mod sweep;

use std::time::Duration;

use albumd_platform::{
    identity::{AttachmentId, text_key},
    telemetry::Trace,
};
pub(crate) use fetch::Fetcher;
pub(crate) use response::{Body, Failure, ask, retry_after};
pub(crate) use schedule::Scheduler;
pub(crate) use sweep::Sweeper;
use url::Url;

use crate::child::{Child, Link, Reason, Stored};

/// The files of a workspace that come from one host or one source's API.
///
/// The lowest bit sets apart those that go last: history's, and those that were stopped for being slow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Queue(pub i64);

impl Queue {
    pub(crate) fn of(child: &Child, link: &Link) -> Self {
        let origin = match link {
            Link::Url(url) => Url::parse(url).map(|url| url.origin().ascii_serialization()).unwrap_or_default(),
            Link::Api(_) => child.source.clone(),
        };
        Self(text_key(&origin) & !1 | i64::from(!child.is_live()))
    }

    fn host(self) -> i64 {
        self.0 & !1
    }

    fn goes_last(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A try that has ended, on its way to the commit.
#[derive(Clone)]
pub(crate) struct Finished {
    pub attachment: AttachmentId,
    pub object: String,
    pub upload_id: Option<String>,
    pub ending: Ending,
    pub trace: Trace,
}

#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Stored(Stored),
    Retry(Duration),
    /// It was slow while too many others were. That does not count as a failure.
    Deferred,
    GivenUp(Vec<Link>, Reason),
}
