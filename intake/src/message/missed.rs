//! Telling a message that was missed during a disconnection from the rest of a history sync.
//!
//! A gateway that reconnects gets what came meanwhile as history. A customer who wrote a moment ago, and to whom the
//! account has written nothing since, is still waiting for an answer.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::{identity::ConversationKey, names::WorkspaceName, time::Time};

use super::fact::{Fact, Tier};

/// A copy from history that is this old or older stays history.
pub(crate) const MISSED_WITHIN: Duration = Duration::from_mins(10);

/// When a message was sent, and each conversation that it may be known in.
#[derive(Clone, Debug)]
pub(crate) struct Sent {
    pub at: Time,
    pub conversations: Vec<ConversationKey>,
}

impl Sent {
    /// Of a recent message that the account itself sent.
    pub(crate) fn outbound(workspace: &WorkspaceName, fact: &Fact, now: Time) -> Option<Self> {
        let layer = fact.layer().filter(|layer| layer.outbound)?;
        let at = layer.content.sent_at.map(Time::from).or((layer.rank.tier == Tier::Original).then_some(now))?;
        Self::if_recent(workspace, fact, at, now)
    }

    /// Of a recent inbound message of which the fact is a copy from history.
    pub(crate) fn inbound_copy(workspace: &WorkspaceName, fact: &Fact, now: Time) -> Option<Self> {
        let layer = fact.layer().filter(|layer| layer.rank.tier == Tier::History && !layer.outbound)?;
        Self::if_recent(workspace, fact, layer.content.sent_at?.into(), now)
    }

    fn if_recent(workspace: &WorkspaceName, fact: &Fact, at: Time, now: Time) -> Option<Self> {
        is_recent(at, now).then(|| {
            // An answer may go to another of the person's addresses than the one that they wrote from.
            let addresses = fact.party.iter().filter(|_| fact.is_known_by_account).flat_map(|party| party.addresses());
            let key = |address: &String| {
                let mut scope = fact.scope.clone();
                scope.conversation.clone_from(address);
                scope.key(workspace)
            };
            Self { at, conversations: addresses.chain([&fact.scope.conversation]).map(key).collect() }
        })
    }
}

/// A provider's clock may be a little ahead, but a time far in the future says nothing of a message's age.
fn is_recent(at: Time, now: Time) -> bool {
    now.since(at).max(at.since(now)) < MISSED_WITHIN
}

/// When the account last wrote in each conversation.
#[derive(Debug, Default)]
pub(crate) struct LastOutbound(BTreeMap<ConversationKey, Time>);

impl LastOutbound {
    pub(crate) fn note(&mut self, Sent { at, conversations }: Sent) {
        for conversation in conversations {
            let last = self.0.entry(conversation).or_insert(at);
            *last = at.max(*last);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (ConversationKey, Time)> {
        self.0.iter().map(|(conversation, at)| (*conversation, *at))
    }

    /// Whether an inbound message that is known only from history counts as live.
    ///
    /// Most providers give whole seconds. An outbound message of the same second is taken for an automatic answer.
    pub(crate) fn was_missed(&self, inbound: &Sent, now: Time) -> bool {
        let is_answered = |conversation| self.0.get(conversation).is_some_and(|last| *last >= inbound.at);
        is_recent(inbound.at, now) && !inbound.conversations.iter().any(is_answered)
    }
}

#[cfg(test)]
mod tests {
    use albumd_platform::identity::Scope;
    use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

    use super::*;
    use crate::message::{Change, Content, Layer, Rank};

    const NOW: i64 = 1_000_000;

    #[derive(Clone, Copy, Debug)]
    struct Written {
        chat: u8,
        age: i64,
        outbound: bool,
        tier: Tier,
    }

    impl Written {
        fn fact(self) -> Fact {
            let content = Content { sent_at: jiff::Timestamp::from_second(NOW - self.age).ok(), ..Content::default() };
            let rank = Rank { tier: self.tier, ..Rank::default() };
            let layer = Layer { rank, outbound: self.outbound, content, ..Layer::default() };
            Fact::new(
                Scope { conversation: self.chat.to_string(), ..Scope::default() },
                "m".into(),
                Change::Layer(layer),
            )
        }
    }

    fn any_written() -> impl Strategy<Value = Written> {
        let ages = select(vec![-9000, -5, 0, 1, 30, 599, 600, 601, 9000]);
        (0..3u8, ages, any::<bool>(), select(vec![Tier::Standby, Tier::History, Tier::Original]))
            .prop_map(|(chat, age, outbound, tier)| Written { chat, age, outbound, tier })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn exactly_the_recent_copies_that_nothing_follows_were_missed_in_any_order(batch in vec(any_written(), 1..16)) {
            let (workspace, now, mut last) = ("acme".into(), Time::from_seconds(NOW), LastOutbound::default());
            batch.iter().filter_map(|one| Sent::outbound(&workspace, &one.fact(), now)).for_each(|sent| last.note(sent));
            for one in &batch {
                let follows = |it: &Written| it.outbound && it.chat == one.chat && (-599..=one.age).contains(&it.age);
                let expected =
                    one.tier == Tier::History && !one.outbound && one.age.abs() < 600 && !batch.iter().any(follows);
                let copy = Sent::inbound_copy(&workspace, &one.fact(), now);
                prop_assert_eq!(copy.is_some_and(|copy| last.was_missed(&copy, now)), expected, "{:?}", one);
            }
        }
    }
}
