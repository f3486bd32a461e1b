//! The settings by which a consumer's jobs are made and handed out.

use std::{collections::BTreeMap, num::NonZero, time::Duration};

use albumd_platform::names::ConsumerName;
use albumd_proto::v1::DecisionKind;
use serde::Deserialize;

use crate::rules::{messages::MessageSummary, no_job::NoJob};

/// The consumers of one workspace.
pub(crate) type Consumers = BTreeMap<ConsumerName, ConsumerPolicy>;

#[derive(Clone, Debug)]
pub(crate) struct ConsumerPolicy {
    /// The kinds of decision for which it gets a job.
    pub kinds: Vec<Kind>,
    /// The longest that a job waits for its files.
    pub media_wait: Duration,
    pub retry_limit: RetryLimit,
    pub on_lease_expiry: OnLeaseExpiry,
    /// Each thread has one lease at a time, and its jobs go out in order of arrival.
    pub ordered: bool,
    /// The silence after which a thread's waiting jobs go out together, as one turn.
    pub turn_gap: Option<Duration>,
    /// For how long each message from staff pauses its conversation.
    pub pause_after_staff: Option<Duration>,
    pub chats: Chats,
    /// It gets no job for what was older than this when it arrived.
    pub max_age: Option<Duration>,
    /// The most replies to one thread in [`Self::REPLIES_COUNT_FOR`].
    pub max_replies: NonZero<u32>,
}

impl Default for ConsumerPolicy {
    fn default() -> Self {
        Self {
            kinds: vec![Kind::Initial, Kind::Standalone],
            media_wait: Duration::from_secs(60),
            retry_limit: RetryLimit::FOR_WORKERS,
            on_lease_expiry: OnLeaseExpiry::Retry,
            ordered: false,
            turn_gap: None,
            pause_after_staff: None,
            chats: Chats::All,
            max_age: None,
            max_replies: const { NonZero::new(100).unwrap() },
        }
    }
}

impl ConsumerPolicy {
    /// The delay before a retry grows by this factor with each attempt.
    pub(crate) const BACK_OFF_FACTOR: f32 = 3.0;

    pub(crate) const LONGEST_PAUSE: Duration = Duration::from_hours(30 * 24);

    /// It is also the length of the pause that follows one reply too many.
    pub(crate) const REPLIES_COUNT_FOR: Duration = Duration::from_hours(1);

    /// Whether its `chats` and its `max_age` let in what was this old when it arrived.
    pub(crate) fn admits(&self, is_in_group: bool, age: Duration) -> bool {
        (self.chats == Chats::All || !is_in_group) && self.max_age.is_none_or(|max_age| age <= max_age)
    }

    pub(crate) fn takes(&self, kind: DecisionKind) -> bool {
        self.kinds.iter().any(|wanted| DecisionKind::from(*wanted) == kind)
    }

    /// Whether a decision of this kind goes out with its album's first one, if that has yet to go out.
    ///
    /// Without a `turn_gap` it does not, because the workers of such a consumer need not look at `rest_of_turn`.
    pub(crate) fn adds_to_waiting_turn(&self, kind: DecisionKind) -> bool {
        kind == DecisionKind::Supplement && self.turn_gap.is_some()
    }
}

/// When a job that keeps failing is dead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RetryLimit {
    Attempts(NonZero<u16>),
    /// At a failure this long after its first one.
    Time(Duration),
}

impl RetryLimit {
    pub(crate) const FOR_WORKERS: Self = Self::Time(Duration::from_hours(1));
    /// An endpoint that is down fails every attempt, where a worker that is down makes none.
    pub(crate) const FOR_PUSHES: Self = Self::Time(Duration::from_hours(24));
}

/// Why a decision on these messages makes no job, or `None` if it makes one for each consumer that takes its kind.
pub(crate) fn why_no_job(
    consumers: &Consumers,
    kind: DecisionKind,
    inbound: bool,
    messages: &[&MessageSummary],
) -> Option<NoJob> {
    let mut reasons = messages.iter().map(|message| message.why_no_job);
    if !inbound {
        Some(NoJob::Outbound)
    } else if !reasons.clone().any(|reason| reason.is_none()) {
        reasons.find(|reason| *reason != Some(NoJob::Deleted)).unwrap_or(Some(NoJob::Deleted))
    } else if consumers.is_empty() {
        Some(NoJob::NoConsumer)
    } else {
        (!consumers.values().any(|policy| policy.takes(kind))).then_some(NoJob::KindNotTaken)
    }
}

/// A `DecisionKind`, as the configuration spells it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs)]
pub enum Kind {
    Initial,
    Standalone,
    Supplement,
    Review,
    Refresh,
}

impl From<Kind> for DecisionKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Initial => Self::Initial,
            Kind::Standalone => Self::Standalone,
            Kind::Supplement => Self::Supplement,
            Kind::Review => Self::Review,
            Kind::Refresh => Self::Refresh,
        }
    }
}

/// The conversations in which a consumer gets jobs.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(variant_identifier, rename_all = "snake_case")]
pub enum Chats {
    /// Every one.
    All,
    /// All but groups and channels.
    Direct,
}

/// What becomes of a job whose worker has vanished.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(variant_identifier, rename_all = "snake_case")]
pub enum OnLeaseExpiry {
    /// It is offered again.
    Retry,
    /// It goes to a person.
    Review,
}
