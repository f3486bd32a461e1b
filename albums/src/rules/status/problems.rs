//! Collecting a workspace's problems, and the words that they share.

use std::time::Duration;

use albumd_platform::{names::WorkspaceName, time::Time};
use albumd_proto::v1 as pb;

pub(super) struct Problems<'a> {
    pub workspace: &'a WorkspaceName,
    pub now: Time,
    pub found: Vec<pb::Problem>,
}

impl Problems<'_> {
    /// Adds something that keeps customers from being answered for as long as it lasts.
    pub(super) fn add_fault(&mut self, kind: &str, subject: &str, summary: String, advice: String) {
        self.found.push(pb::Problem { kind: kind.into(), subject: subject.into(), summary, advice, is_fault: true });
    }

    /// Adds work that waits for a person.
    pub(super) fn add_to_do(&mut self, kind: &str, subject: &str, summary: String, advice: String) {
        self.found.push(pb::Problem { kind: kind.into(), subject: subject.into(), summary, advice, is_fault: false });
    }

    pub(super) fn command(&self, arguments: &str) -> String {
        format!("`albumd {arguments} -w {}`", self.workspace)
    }
}

pub(super) fn count(number: i64, one: &str, several: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { several })
}

pub(super) fn roughly(length: Duration) -> humantime::FormattedDuration {
    let unit = if length < Duration::from_mins(10) { 1 } else { 60 };
    humantime::format_duration(Duration::from_secs(length.as_secs() / unit * unit))
}
