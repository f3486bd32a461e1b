//! The keys of one consumer.

use std::{num::NonZero, time::Duration};

use albumd_platform::{
    secret::{Secret, Secrets},
    settings::{self, Table},
    standard_webhooks::{EXPECTED_SECRET, WebhookKey},
};
use anyhow::anyhow;
use serde::Deserialize;
use serde_with::{OneOrMany, serde_as};
use url::Url;

use crate::rules::jobs::{Chats, ConsumerPolicy, Kind, OnLeaseExpiry, RetryLimit};

/// A `[workspaces.*.consumers.*]` table. `docs/configuration.md` describes each key.
#[serde_as]
#[derive(Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs)]
pub struct Consumer {
    pub tokens: Secrets,
    #[serde_as(as = "OneOrMany<_>")]
    pub kinds: Vec<Kind>,
    #[serde(with = "humantime_serde")]
    pub media_wait: Duration,
    pub max_attempts: Option<NonZero<u16>>,
    pub on_lease_expiry: Option<OnLeaseExpiry>,
    pub ordered: bool,
    #[serde(with = "humantime_serde")]
    pub turn_gap: Option<Duration>,
    #[serde(with = "humantime_serde")]
    pub pause_after_staff: Option<Duration>,
    pub chats: Chats,
    #[serde(with = "humantime_serde")]
    pub max_age: Option<Duration>,
    pub max_replies: NonZero<u32>,
    pub push_url: Option<Secret>,
    pub push_secrets: Secrets,
    pub push_replies: bool,
    #[serde(with = "humantime_serde")]
    pub push_timeout: Duration,
    /// Its `push_url` is not that of a shared consumer, so a customer may have typed it.
    #[serde(skip)]
    pub has_own_push_url: bool,
}

impl Default for Consumer {
    fn default() -> Self {
        let ConsumerPolicy {
            kinds, media_wait, ordered, turn_gap, pause_after_staff, chats, max_age, max_replies, ..
        } = ConsumerPolicy::default();
        Self {
            tokens: Secrets::default(),
            kinds,
            media_wait,
            max_attempts: None,
            on_lease_expiry: None,
            ordered,
            turn_gap,
            pause_after_staff,
            chats,
            max_age,
            max_replies,
            push_url: None,
            push_secrets: Secrets::default(),
            push_replies: false,
            push_timeout: Duration::from_mins(2),
            has_own_push_url: false,
        }
    }
}

impl Consumer {
    /// One that `is_shared` needs no tokens of its own.
    pub(super) fn read(key: &str, table: Table, is_shared: bool) -> anyhow::Result<Self> {
        let consumer: Self = settings::read(key, table)?;
        consumer.validate(is_shared).map_err(|(field, problem)| anyhow!("{key}.{field}: {problem}"))?;
        Ok(consumer)
    }

    /// Checks what deserialising cannot. An error is a key and its problem.
    fn validate(&self, is_shared: bool) -> Result<(), (&'static str, &'static str)> {
        let is_web = |url: Url| matches!(url.scheme(), "http" | "https");
        let is_a_pause = |length: Duration| !length.is_zero() && length <= ConsumerPolicy::LONGEST_PAUSE;
        match &self.push_url {
            _ if self.turn_gap.is_some() && !self.ordered => Err(("turn_gap", "it needs ordered = true")),
            _ if !self.pause_after_staff.is_none_or(is_a_pause) => {
                Err(("pause_after_staff", "expected a duration above zero and of at most 30 days"))
            }
            _ if self.max_age.is_some_and(|age| age.is_zero()) => Err(("max_age", "expected a duration above zero")),
            _ if self.push_timeout.is_zero() => Err(("push_timeout", "expected a duration above zero")),
            None if !self.push_secrets.is_empty() => Err(("push_url", "it is missing, though push_secrets is set")),
            None if self.push_replies => Err(("push_url", "it is missing, though push_replies is set")),
            None if self.tokens.is_empty() && !is_shared => Err(("tokens", "a consumer needs a token, or a push_url")),
            None => Ok(()),
            Some(url) if !url.expose().parse().is_ok_and(is_web) => Err(("push_url", "expected an http or https URL")),
            Some(_) if self.push_secrets.is_empty() => Err(("push_secrets", "at least one is needed, to sign pushes")),
            Some(_) if self.push_secrets.iter().any(|secret| WebhookKey::of(secret).is_none()) => {
                Err(("push_secrets", EXPECTED_SECRET))
            }
            Some(_) => Ok(()),
        }
    }

    /// The keys with which its pushes are signed.
    pub(crate) fn push_keys(&self) -> Vec<WebhookKey> {
        self.push_secrets.iter().filter_map(WebhookKey::of).collect()
    }

    /// Whether a push that may have been acted on goes to a person, and is not posted again.
    pub(crate) fn pushes_once(&self) -> bool {
        self.on_lease_expiry != Some(OnLeaseExpiry::Retry)
    }

    pub(super) fn policy(&self) -> ConsumerPolicy {
        let Self { media_wait, ordered, turn_gap, pause_after_staff, chats, max_age, max_replies, .. } = *self;
        let on_lease_expiry = self.on_lease_expiry.unwrap_or(OnLeaseExpiry::Retry);
        let retry_limit = match (self.max_attempts, &self.push_url) {
            (Some(most), _) => RetryLimit::Attempts(most),
            (None, Some(_)) => RetryLimit::FOR_PUSHES,
            (None, None) => RetryLimit::FOR_WORKERS,
        };
        ConsumerPolicy {
            kinds: self.kinds.clone(),
            media_wait,
            retry_limit,
            on_lease_expiry,
            ordered,
            turn_gap,
            pause_after_staff,
            chats,
            max_age,
            max_replies,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_push_consumer_keeps_trying_for_a_day_unless_it_has_max_attempts() {
        let two = NonZero::new(2).unwrap();
        let limit = |push_url: Option<&str>, max_attempts| {
            Consumer { push_url: push_url.map(Into::into), max_attempts, ..Consumer::default() }.policy().retry_limit
        };
        assert_eq!(limit(Some("https://example.com"), None), RetryLimit::Time(Duration::from_hours(24)));
        assert_eq!(limit(Some("https://example.com"), Some(two)), RetryLimit::Attempts(two));
        assert_eq!(limit(None, None), RetryLimit::Time(Duration::from_hours(1)));
    }
}
