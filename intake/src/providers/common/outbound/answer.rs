//! A provider's answer to a send, and the outcomes that every kind sorts answers into.

use std::time::Duration;

use serde_json::Value;

use crate::{
    message::{NotSent, SendOutcome},
    providers::common::json::Lenient,
};

pub(crate) struct Answer {
    pub status: u16,
    /// Null unless it is JSON.
    pub body: Value,
    pub retry_after: Option<Duration>,
}

impl Answer {
    pub(crate) fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// The outcome of a success, which must have an id in each of these members, and at least one.
    pub(crate) fn accepted<'a>(&self, ids: impl IntoIterator<Item = &'a Value>) -> SendOutcome {
        match Option::<Vec<_>>::from_iter(ids.into_iter().map(|id| id.id("").ok()?)) {
            Some(ids) if !ids.is_empty() => SendOutcome::Accepted(ids),
            _ => self.unknown("it names no message"),
        }
    }

    pub(crate) fn for_now(&self, reason: &str) -> SendOutcome {
        NotSent::ForNow(self.cause(reason)).into()
    }

    /// `wait` is what the body asks for, which counts before the header.
    pub(crate) fn too_fast(&self, reason: &str, wait: Option<Duration>) -> SendOutcome {
        NotSent::TooFast(self.cause(reason), wait.or(self.retry_after)).into()
    }

    pub(crate) fn too_fast_for_chat(&self, reason: &str, wait: Duration) -> SendOutcome {
        NotSent::TooFastForChat(self.cause(reason), wait).into()
    }

    pub(crate) fn for_good(&self, reason: &str) -> SendOutcome {
        NotSent::ForGood(self.cause(reason)).into()
    }

    pub(crate) fn unknown(&self, reason: &str) -> SendOutcome {
        SendOutcome::Unknown(self.cause(reason))
    }

    /// For a failure of which the provider says nothing more. Only these statuses mean that nothing was done, whether
    /// the provider or a proxy has answered.
    pub(crate) fn by_status(&self, reason: &str) -> SendOutcome {
        match self.status {
            429 => self.too_fast(reason, None),
            301 | 307 | 308 => self.for_good("albumd follows no redirect when it sends"),
            401 | 403 | 404 | 405 | 413 => self.for_good(reason),
            _ => self.unknown(reason),
        }
    }

    pub(crate) fn cause(&self, reason: &str) -> String {
        format!("the provider answered {}{}{reason}", self.status, if reason.is_empty() { "" } else { ": " })
    }
}

impl From<NotSent> for SendOutcome {
    fn from(not_sent: NotSent) -> Self {
        Self::NotSent(not_sent)
    }
}
