//! Our own lag never makes a child late: timers run on intake's reports, and a gap in those is made up for.

use std::time::Duration;

use albumd_platform::time::Time;
use serde::{Deserialize, Serialize};

/// Reports come five times a second, and at least every other one is stored. A longer silence is a gap.
const GAP: Duration = Duration::from_secs(1);

const LONGEST_GRACE: Duration = Duration::from_secs(60);

/// What intake says about one source.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Report {
    pub time: Time,
    pub applied_through: Time,
    pub interrupted: bool,
}

/// How far one report says that a source has been applied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub time: Time,
    /// The workspace's latest arrival when the report was made.
    pub position: i64,
}

impl Progress {
    /// Whether the report was made after this arrival. Times cannot tell, since a clock that is set back repeats them.
    pub(crate) fn knows_of(self, arrival: i64) -> bool {
        arrival <= self.position
    }
}

/// What is remembered of one source's reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Watermark {
    pub reported_at: Time,
    pub applied_through: Time,
    /// Waits that began by the end of the latest gap last at least until the end of its grace.
    gap_end: Time,
    grace_end: Time,
}

impl Watermark {
    /// Takes a report in.
    pub(crate) fn after(previous: Option<Self>, report: Report, quiet_period: Duration) -> Self {
        // With no earlier report, we have been away for at least as long as the backlog shows.
        let mut this = previous.unwrap_or(Self { reported_at: report.applied_through, ..Self::default() });
        let silence = report.time.since(this.reported_at);
        if silence > GAP || report.interrupted {
            this.gap_end = this.gap_end.max(report.time);
            this.grace_end = this.grace_end.max(report.time + silence.min(LONGEST_GRACE).max(quiet_period));
        }
        // Replicas' reports may cross. One from much earlier means that the clock was set back.
        if report.time >= this.reported_at || this.reported_at.since(report.time) > LONGEST_GRACE {
            (this.reported_at, this.applied_through) = (report.time, report.applied_through);
        }
        if this.gap_end.since(report.time) > LONGEST_GRACE {
            (this.gap_end, this.grace_end) = (report.time, report.time + quiet_period);
        }
        this
    }

    /// The deadline of a wait that began at `since`, with any grace that it is owed.
    pub(crate) fn extend(&self, since: Time, deadline: Time) -> Time {
        if since <= self.gap_end { deadline.max(self.grace_end) } else { deadline }
    }
}
