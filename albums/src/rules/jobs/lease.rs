//! A lease gives one worker a job or a turn for a limited time.

use std::{fmt, str::FromStr};

use albumd_platform::identity::{DecisionId, MalformedId};
use minicbor::{Decode, Encode};

/// A random number that tells one lease of a job from its others.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(transparent)]
pub(crate) struct LeaseNumber(pub u64);

/// Names one lease of one job, or of the turn that begins with that job.
#[derive(Clone, Copy, Debug, PartialEq)]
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
