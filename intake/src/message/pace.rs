//! Keeping one source's sends to its provider's rate limits, for each account by itself.
//!
//! A provider seldom says whether a limit is the chat's or the account's. It is then taken as the chat's until a second
//! chat meets one too, so that a busy group delays nobody else.

use std::{collections::HashMap, time::Duration};

use albumd_platform::{identity::Scope, time::Time};

/// The most requests that one account has under way.
const AT_ONCE: usize = 64;
const WAIT_FOR_A_SLOT: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(crate) struct Pace(HashMap<String, Account>);

#[derive(Default)]
struct Account {
    under_way: usize,
    held_until: Time,
    held_chats: HashMap<String, Time>,
}

impl Pace {
    /// For how much longer a rate limit holds a chat back, if one does.
    pub(crate) fn held_for(&self, scope: &Scope, now: Time) -> Option<Duration> {
        let account = self.0.get(&scope.account)?;
        let until = account.held_until.max(account.held_chats.get(&scope.conversation).copied().unwrap_or_default());
        (until > now).then(|| until.since(now))
    }

    /// Counts a request as under way, or says how long to wait.
    pub(crate) fn enter(&mut self, scope: &Scope, now: Time) -> Result<(), Duration> {
        self.held_for(scope, now).map_or(Ok(()), Err)?;
        let account = self.0.entry(scope.account.clone()).or_default();
        if account.under_way == AT_ONCE {
            return Err(WAIT_FOR_A_SLOT);
        }
        account.under_way += 1;
        Ok(())
    }

    pub(crate) fn leave(&mut self, scope: &Scope, now: Time) {
        let Some(account) = self.0.get_mut(&scope.account) else { return };
        account.under_way -= 1;
        account.held_chats.retain(|_, until| *until > now);
        if account.under_way == 0 && account.held_chats.is_empty() {
            self.0.remove(&scope.account);
        }
    }

    /// Notes that the provider has told a request that is under way to wait.
    pub(crate) fn hold(&mut self, scope: &Scope, wait: Duration, now: Time) {
        let Some(account) = self.0.get_mut(&scope.account) else { return };
        let others = account.held_chats.iter().filter(|(chat, _)| **chat != scope.conversation);
        let shared_until = others.map(|(_, until)| *until).max().unwrap_or_default().min(now + wait);
        account.held_until = account.held_until.max(shared_until);
        account.held_chats.insert(scope.conversation.clone(), now + wait);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn chat(account: &str, conversation: &str) -> Scope {
        Scope { provider: "p".into(), account: account.into(), conversation: conversation.into() }
    }

    #[test]
    fn a_limit_holds_its_chat_and_a_second_one_the_account_but_never_another_account() {
        let (mut pace, now) = (Pace::default(), Time::from_seconds(100));
        let mut is_limited = |scope: &Scope, seconds| {
            pace.enter(scope, now).unwrap();
            pace.hold(scope, seconds * SECOND, now);
            pace.leave(scope, now);
            [chat("a", "1"), chat("a", "3"), chat("b", "1")].map(|scope| pace.held_for(&scope, now))
        };
        assert_eq!(is_limited(&chat("a", "1"), 40), [Some(40 * SECOND), None, None]);
        assert_eq!(is_limited(&chat("a", "2"), 5), [Some(40 * SECOND), Some(5 * SECOND), None]);

        let later = now + 40 * SECOND;
        pace.enter(&chat("a", "1"), later).unwrap();
        pace.leave(&chat("a", "1"), later);
        assert!(pace.0.is_empty());
    }

    #[test]
    fn a_slow_account_takes_only_its_own_slots() {
        let (mut pace, now) = (Pace::default(), Time::from_seconds(100));
        (0..AT_ONCE).for_each(|_| pace.enter(&chat("a", "1"), now).unwrap());
        assert_eq!(
            [chat("a", "2"), chat("b", "1")].map(|scope| pace.enter(&scope, now)),
            [Err(WAIT_FOR_A_SLOT), Ok(())]
        );
    }
}
