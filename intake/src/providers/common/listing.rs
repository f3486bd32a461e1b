//! What a provider's list is asked for after a gap, and the limits on what it gives.

use std::time::Duration;

use albumd_platform::time::Time;
use futures::future::BoxFuture;
use http::StatusCode;

use crate::message::{KnownAccounts, Obstacle, Period};

/// The limits of one gap. Its messages are in memory together, so that they can be stored oldest first.
const MOST_MESSAGES: usize = 10_000;
const MOST_BYTES: usize = 32 << 20;
const MOST_REQUESTS: usize = 2000;

/// Its API lists past messages, so that those whose webhooks were lost can be fetched.
pub(crate) trait Listing: Sync {
    /// Stands for an account that a webhook names. No account on another server has the same key.
    fn account_key(&self, account: &str) -> i64;

    /// Adds the wanted messages to `listed`. What it has added before an error is stored too.
    fn list<'a>(&'a self, wanted: &'a Wanted, listed: &'a mut Listed) -> BoxFuture<'a, Result<(), ListError>>;
}

/// How long a provider retries a webhook, and what an operator can do about those that it has given up.
pub(crate) struct Retries {
    pub last_for: Duration,
    pub remedy: &'static str,
}

impl Retries {
    /// For a provider that publishes no schedule.
    pub(crate) const UNKNOWN: Self =
        Self { last_for: Duration::from_mins(1), remedy: "Look for that time's messages at the provider." };
}

/// Which messages to list.
pub(crate) struct Wanted {
    pub period: Period,
    pub accounts: KnownAccounts,
    /// The source's path on intake.
    pub route: String,
    pub with_files: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("{obstacle}{}", status.map(|status| format!(" ({status})")).unwrap_or_default())]
pub(crate) struct ListError {
    pub obstacle: Obstacle,
    pub status: Option<StatusCode>,
    /// How long the provider asked to be left alone.
    pub retry_after: Option<Duration>,
}

impl From<Obstacle> for ListError {
    fn from(obstacle: Obstacle) -> Self {
        Self { obstacle, status: None, retry_after: None }
    }
}

/// What one try at a gap has found.
#[derive(Default)]
pub(crate) struct Listed {
    /// Each message's time, and the body that its webhook would have had.
    bodies: Vec<(Time, Vec<u8>)>,
    bytes: usize,
    requests: usize,
    /// The failure of a part, which did not keep the others from being listed.
    failure: Option<ListError>,
}

impl Listed {
    pub(crate) fn add(&mut self, sent_at: Time, body: Vec<u8>) -> Result<(), ListError> {
        self.bytes += body.len();
        if self.bodies.len() == MOST_MESSAGES || self.bytes > MOST_BYTES {
            return Err(Obstacle::TooMany.into());
        }
        self.bodies.push((sent_at, body));
        Ok(())
    }

    /// Notes a failure. One that may pass is kept before one that cannot, so that the gap is tried again.
    pub(crate) fn fail(&mut self, error: ListError) {
        self.failure = self.failure.take().filter(|earlier| earlier.obstacle.may_pass()).or(Some(error));
    }

    /// The bodies, oldest first, and why there may be more.
    pub(crate) fn finish(mut self) -> (Vec<Vec<u8>>, Option<ListError>) {
        // Providers list the newest first, which decides between messages of one second.
        self.bodies.reverse();
        self.bodies.sort_by_key(|(sent_at, _)| *sent_at);
        (self.bodies.into_iter().map(|(_, body)| body).collect(), self.failure)
    }

    pub(super) fn count_request(&mut self) -> Result<(), ListError> {
        self.requests += 1;
        if self.requests <= MOST_REQUESTS { Ok(()) } else { Err(Obstacle::TooMany.into()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bodies_come_out_oldest_first_and_stop_at_the_limits() {
        let mut listed = Listed::default();
        for (time, body) in [(2, "c"), (2, "b"), (1, "a"), (3, "d")] {
            listed.add(Time(time), body.into()).unwrap();
        }
        listed.fail(listed_beyond(1, MOST_MESSAGES));
        listed.fail(Obstacle::Refused.into());
        listed.fail(listed_beyond(1 << 20, 32));
        let (bodies, failure) = listed.finish();
        assert_eq!((bodies.concat(), failure.unwrap().obstacle), (b"abcd".into(), Obstacle::Refused));
    }

    fn listed_beyond(size: usize, count: usize) -> ListError {
        let mut listed = Listed::default();
        (0..count).for_each(|_| listed.add(Time(0), vec![0; size]).unwrap());
        listed.add(Time(0), vec![0; size]).unwrap_err()
    }
}
