//! The clock that albums' timers and the ends of turns run on.
//!
//! Our own lag must never make a child late. So a timer fires only when intake reports that its source has been applied
//! past the deadline, and a gap in those reports lengthens the waits that it touched.

use std::time::Duration;

use albumd_platform::{
    names::{SourceName, WorkspaceName},
    position::Position,
    record::is_default,
    time::Time,
};
use minicbor::{Decode, Encode};

use super::stalls::{LONGEST_GRACE, Stalls};

/// Reports come five times a second, and at least every other one is stored. A longer silence than this is a gap.
const GAP: Duration = Duration::from_secs(1);

/// Names a source among those of all workspaces.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SourceId {
    pub workspace: WorkspaceName,
    pub source: SourceName,
}

/// What intake says about one source.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SourceReport {
    pub time: Time,
    pub applied_through: Time,
    /// Since its last report, intake has restarted or has refused a sender.
    pub interrupted: bool,
    /// When the oldest delivery came that the reporting replica is slow to store.
    pub waiting_since: Option<Time>,
    /// A report that does not list this source stands for it all the same.
    pub is_covered: bool,
}

impl SourceReport {
    /// What a report says of every source that it covers and does not list.
    pub(crate) fn shared(time: Time, applied_through: Time) -> Self {
        Self { time, applied_through, interrupted: false, waiting_since: None, is_covered: false }
    }
}

/// How far one report says that a source has been applied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub applied_through: Time,
    /// The workspace's latest arrival when the report was made.
    pub latest_arrival: Position,
}

impl Progress {
    /// Whether the report was made after this arrival. Times cannot tell, since a clock that is set back repeats them.
    pub(crate) fn knows_of(self, arrival: Position) -> bool {
        arrival <= self.latest_arrival
    }
}

/// What is remembered of the reports that listed one source. One shared watermark remembers those that did not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Watermark {
    #[n(0)]
    pub reported_at: Time,
    #[n(1)]
    pub applied_through: Time,
    /// When the latest gap ended.
    #[n(2)]
    gap_end: Time,
    /// A wait that began by `gap_end` lasts at least until this time.
    #[n(3)]
    grace_end: Time,
    /// The shared watermark applies to this source too.
    #[cbor(n(4), default)]
    is_covered: bool,
    // Stored records may have the tag 5, so it must not be used again.
    #[cbor(n(6), skip_if = "is_default")]
    stalls: Stalls,
    /// The time of the report that came last. Unlike `reported_at`, it follows a clock that is set back at once.
    #[n(7)]
    clock: Option<Time>,
}

impl Watermark {
    /// That of a source which has never been behind.
    pub(crate) fn up_to_date(now: Time) -> Self {
        Self { reported_at: now, applied_through: now, ..Self::default() }
    }

    /// The watermark that follows `previous` once `report` is taken in.
    pub(crate) fn after(previous: Option<Self>, report: SourceReport) -> Self {
        // With no earlier report, the service has been away for at least as long as the backlog shows.
        let mut next = previous.unwrap_or(Self { reported_at: report.applied_through, ..Self::default() });
        (next.is_covered, next.clock) = (report.is_covered, Some(report.time));
        let silence = report.time.since(next.reported_at);
        if silence > GAP || report.interrupted {
            next.gap_end = next.gap_end.max(report.time);
            next.grace_end = next.grace_end.max(report.time + silence.min(LONGEST_GRACE));
        }
        // Replicas' reports may overtake each other, but one from much earlier means that the clock was set back.
        if report.time >= next.reported_at || next.reported_at.since(report.time) > LONGEST_GRACE {
            next.reported_at = report.time;
        }
        // Too early a time only lengthens a wait, while one from before the clock was set back would end it.
        next.applied_through = report.applied_through;
        if next.gap_end.since(report.time) > LONGEST_GRACE {
            (next.gap_end, next.grace_end) = (report.time, report.time);
        }
        next.stalls = next.stalls.remaining(report.time, report.applied_through);
        if let Some(since) = report.waiting_since {
            next.stalls = next.stalls.with(since, report.time);
        }
        next
    }

    /// A source's own watermark after a report that lists it. `shared` has taken that report in already.
    pub(crate) fn after_listing(own: Option<Self>, shared: Option<Self>, report: SourceReport) -> Self {
        let next = Self::after(own.map(|own| own.with_shared(shared)), report);
        // Their times say which of the two is newer, so one report gives both the same, whatever the clock has done.
        shared.filter(|_| report.is_covered).map_or(next, |shared| Self { reported_at: shared.reported_at, ..next })
    }

    /// A source's whole watermark, from its own and the shared one.
    pub(crate) fn with_shared(mut self, shared: Option<Self>) -> Self {
        let Some(shared) = shared.filter(|_| self.is_covered) else { return self };
        self.gap_end = self.gap_end.max(shared.gap_end);
        self.grace_end = self.grace_end.max(shared.grace_end);
        // A source that is behind is in every report, though perhaps only in those of one replica.
        let was_behind = self.reported_at.since(self.applied_through) > GAP;
        if shared.reported_at.since(self.reported_at) > if was_behind { GAP } else { Duration::ZERO } {
            self.reported_at = shared.reported_at;
            self.applied_through = shared.applied_through;
        }
        // The report that last listed it may be from before the clock was set back.
        self.applied_through = shared.clock.into_iter().fold(self.applied_through, Time::min);
        self
    }

    /// How far the source's timers are behind `now`.
    pub(crate) fn lag(&self, now: Time) -> Duration {
        now.since(self.stalls.passed_through(self.applied_through))
    }

    /// The deadline of a wait that began at `since`, with any grace that it is owed. A gap earns it `least_grace` or more.
    pub(crate) fn extend(&self, since: Time, deadline: Time, least_grace: Duration) -> Time {
        let after_gap = deadline.max(self.grace_end).max(self.gap_end + least_grace);
        self.stalls.postpone(if since <= self.gap_end { after_gap } else { deadline })
    }
}
