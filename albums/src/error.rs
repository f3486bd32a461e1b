//! Every way in which a call can fail, and the gRPC status that each becomes.

use std::collections::HashMap;

use albumd_platform::{
    db::{self, GroupError},
    media,
    names::WorkspaceName,
};
use albumd_proto::v1 as pb;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::rules::jobs::{Conflict, Rejection, Staleness};

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Error {
    /// A field of the request, and what is wrong with it.
    #[error("{0}: {1}")]
    Invalid(&'static str, String),
    #[error("no such {0}")]
    NotFound(&'static str),
    #[error("{0}")]
    Unauthenticated(&'static str),
    #[error("{0}")]
    Denied(&'static str),
    /// The request is sound, but things are not as it expects.
    #[error("{1}")]
    Conflict(Conflict, String),
    #[error("the turn is stale and has been taken back: {0}")]
    Stale(Staleness),
    #[error("the token has expired")]
    TokenExpired,
    #[error("the albums service has no workspace {0:?} yet")]
    NoWorkspaceYet(WorkspaceName),
    #[error("the cursor is older than retention.feed, or from before a restore: list again, and watch from there")]
    CursorExpired,
    #[error("the workspace has too many {0} on this replica")]
    TooMany(&'static str),
    #[error("the token's scope has its {0} watches open on this replica already")]
    TooManyWatchesInScope(usize),
    #[error("the call met a bug; the log has the cause")]
    Bug,
    #[error("the albums service is shutting down")]
    Stopping,
    #[error("this replica has yet to catch up with the settings of the workspaces")]
    Outdated,
    #[error("the media store cannot be read at present")]
    MediaStore,
    #[error("intake did not answer")]
    IntakeSilent,
    #[error("the settings are stored, but intake did not say that it uses them: repeat the call")]
    IntakeBehind,
    #[error("another call has changed the workspace meanwhile: read it, and try again")]
    ChangedMeanwhile,
    #[error(transparent)]
    Database(#[from] db::Error),
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Invalid(field, problem) => Self::Invalid(field, problem),
            Rejection::NotFound(thing) => Self::NotFound(thing),
            Rejection::Conflict(conflict, why) => Self::Conflict(conflict, why),
            Rejection::Stale(cause) => Self::Stale(cause),
        }
    }
}

impl From<GroupError> for Error {
    fn from(error: GroupError) -> Self {
        match error {
            GroupError::Full => Self::TooMany("calls waiting"),
            GroupError::Stopped => Self::Stopping,
            GroupError::Panicked => Self::Bug,
            GroupError::Database(error) => Self::Database(error),
        }
    }
}

impl From<media::Error> for Error {
    fn from(error: media::Error) -> Self {
        tracing::warn!("cannot read a file: {error}");
        match error {
            media::Error::NotFound { .. } => Self::NotFound("file in the media store"),
            _ => Self::MediaStore,
        }
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        let with_reason = |code, reason: &str| {
            Self::with_error_details(code, &message, ErrorDetails::with_error_info(reason, "albumd", HashMap::new()))
        };
        match error {
            Error::Invalid(field, problem) => {
                let details = ErrorDetails::with_bad_request_violation(field, problem);
                Self::with_error_details(Code::InvalidArgument, message, details)
            }
            Error::NotFound(_) => Self::not_found(message),
            Error::Unauthenticated(_) => Self::unauthenticated(message),
            Error::Denied(_) => Self::permission_denied(message),
            Error::Conflict(conflict, _) => with_reason(Code::FailedPrecondition, conflict.into()),
            Error::Stale(cause) => {
                let metadata = [("staleness".into(), pb::Staleness::from(cause).as_str_name().into())];
                let details = ErrorDetails::with_error_info("STALE", "albumd", metadata);
                Self::with_error_details(Code::FailedPrecondition, message, details)
            }
            Error::TokenExpired => with_reason(Code::Unauthenticated, "TOKEN_EXPIRED"),
            Error::CursorExpired => with_reason(Code::OutOfRange, "CURSOR_EXPIRED"),
            Error::IntakeSilent => with_reason(Code::Unavailable, "INTAKE_SILENT"),
            Error::TooMany(_) | Error::TooManyWatchesInScope(_) => Self::resource_exhausted(message),
            Error::IntakeBehind => with_reason(Code::Unavailable, "INTAKE_BEHIND"),
            Error::ChangedMeanwhile => Self::aborted(message),
            Error::Bug => Self::internal(message),
            Error::Stopping | Error::Outdated | Error::MediaStore | Error::NoWorkspaceYet(_) => {
                Self::unavailable(message)
            }
            Error::Database(error) => {
                tracing::warn!("a call failed: {error}");
                if error.is_about_the_data() {
                    Self::internal("a stored row is unreadable; the log has the cause")
                } else {
                    Self::unavailable("the database cannot be used at present")
                }
            }
        }
    }
}
