//! How a command fails: one line that names the cause and the next step, and an exit code.

use std::{io, process::ExitCode};

use albumd_intake::admin::NotHeld;
use tonic::{Code, Status};
use tonic_types::StatusExt;

use crate::output::note;

pub(crate) const EXIT_CODES: &str =
    "Exit codes: 0 done, 1 failed, 2 bad usage, 3 not found, 4 not allowed, 5 the service is unreachable.";

/// The failures that a script can tell apart. Any other exits with 1.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Exit {
    Usage = 2,
    NotFound = 3,
    NotAllowed = 4,
    Unreachable = 5,
}

#[derive(Debug, thiserror::Error)]
#[error("{1}")]
struct Failure(Exit, String);

impl Exit {
    pub(crate) fn because(self, message: impl Into<String>) -> anyhow::Error {
        Failure(self, message.into()).into()
    }
}

/// Says where nothing was found, since a command without `-w` picks the workspace by itself.
pub(crate) fn not_found_in(workspace: Option<&str>, message: &str) -> anyhow::Error {
    let searched = workspace.map_or("the token's workspace".into(), |name| format!("the workspace {}", name.trim()));
    Exit::NotFound.because(format!("{message}. Only {searched} was searched, and -w names another"))
}

/// An error and its causes, without those that it repeats in its own text.
pub(crate) fn causes(error: &anyhow::Error) -> String {
    let mut causes = Vec::from_iter(error.chain().map(ToString::to_string));
    causes.dedup_by(|cause, outer| outer.contains(cause.as_str()));
    causes.join(": ")
}

pub(crate) fn report(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let (exit, message) = match error.downcast_ref::<Status>() {
        Some(status) => advise(status),
        None if error.is::<NotHeld>() => (Some(Exit::NotFound), causes(error)),
        None => (error.downcast_ref::<Failure>().map(|failure| failure.0), causes(error)),
    };
    note(format_args!("albumd: {message}"));
    exit.map_or(ExitCode::FAILURE, |exit| ExitCode::from(exit as u8))
}

fn advise(status: &Status) -> (Option<Exit>, String) {
    let (exit, advice) = match status.code() {
        Code::Unimplemented => {
            return (
                Some(Exit::Unreachable),
                "something other than the albums service answers there; check --url".into(),
            );
        }
        Code::InvalidArgument if status.message().starts_with("albumd-workspace:") => {
            return (Some(Exit::Usage), "--workspace is needed, since the token is for all workspaces".into());
        }
        Code::InvalidArgument => (Some(Exit::Usage), ""),
        Code::NotFound => (Some(Exit::NotFound), "; check the id, and the workspace that -w names"),
        Code::Unauthenticated | Code::PermissionDenied => {
            (Some(Exit::NotAllowed), "; check --token, or the workspace's tokens")
        }
        Code::Unavailable if status.get_details_error_info().is_some_and(|it| it.reason.starts_with("INTAKE_")) => {
            (Some(Exit::Unreachable), "; check that intake runs, and that `albumd check` passes beside it")
        }
        Code::Unavailable | Code::Unknown | Code::Cancelled => {
            (Some(Exit::Unreachable), "; check that the albums service runs, and --url")
        }
        _ => (None, ""),
    };
    (exit, format!("{}{advice}", status.message()))
}
