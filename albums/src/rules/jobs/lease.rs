//! A lease gives one worker a turn for a limited time.

use std::{fmt, str::FromStr};

use albumd_platform::{
    identity::{DecisionId, MalformedId},
    record::is_default,
    time::Time,
};
use minicbor::{Decode, Encode};

use super::staleness::Staleness;

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Lease {
    #[n(0)]
    pub number: LeaseNumber,
    /// When it was last extended.
    #[n(1)]
    pub renewed_at: Option<Time>,
    /// Its turn has been returned, so a repeat of that call must give back no further attempt.
    #[cbor(n(2), skip_if = "is_default")]
    pub was_returned: bool,
    /// Its turn has been taken back as stale, so its worker has nothing more to say about it.
    #[n(3)]
    pub ended_as: Option<Staleness>,
    /// Its worker has waited to hear that the turn is stale.
    #[cbor(n(4), skip_if = "is_default")]
    pub is_watched: bool,
    /// Its worker's reply has been taken, so from then on only intake reports under it.
    #[cbor(n(5), skip_if = "is_default")]
    pub has_replied: bool,
}

impl Lease {
    pub(crate) fn new(number: LeaseNumber) -> Self {
        Self { number, renewed_at: None, was_returned: false, ended_as: None, is_watched: false, has_replied: false }
    }
}

/// A random number that tells one lease of a turn from its others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
#[cbor(transparent)]
pub(crate) struct LeaseNumber(pub u64);

/// Names one lease of the turn that begins with a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LeaseId {
    pub decision: DecisionId,
    pub number: LeaseNumber,
}

impl fmt::Display for LeaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:016x}", self.decision, self.number.0)
    }
}

impl FromStr for LeaseId {
    type Err = MalformedId;

    fn from_str(text: &str) -> Result<Self, MalformedId> {
        let (decision, number) = text.trim().split_once('-').ok_or(MalformedId)?;
        let number = u64::from_str_radix(number, 16).map_err(|_| MalformedId)?;
        Ok(Self { decision: decision.parse()?, number: LeaseNumber(number) })
    }
}
