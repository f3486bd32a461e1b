//! Why the rules refuse what a worker or an operator asks for.

use super::staleness::Staleness;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rejection {
    /// A field of the request, and what is wrong with it.
    Invalid(&'static str, String),
    /// The kind of thing that does not exist.
    NotFound(&'static str),
    /// The request is sound, but things are not as it expects.
    Conflict(Conflict, String),
    /// A send may not begin, and its turn has been taken back.
    Stale(Staleness),
}

impl Rejection {
    pub(crate) fn conflict(conflict: Conflict, why: impl Into<String>) -> Self {
        Self::Conflict(conflict, why.into())
    }

    pub(crate) fn job_completed() -> Self {
        Self::conflict(Conflict::JobFinished, "the job is completed")
    }

    pub(crate) fn lease_ended() -> Self {
        Self::conflict(Conflict::LeaseEnded, "the lease has ended")
    }
}

/// How things differ from what a request expects. Callers get its name as the reason of an `ErrorInfo`.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub(crate) enum Conflict {
    LeaseEnded,
    SendOutOfOrder,
    JobFinished,
    JobInReview,
    JobLeased,
    ReviewResolved,
    NoConsumer,
    NoDecision,
    FileNotReady,
    DownloadsOff,
    CannotReply,
    NoSettingsKey,
    InAFile,
    BeingDeleted,
    NotServed,
}
