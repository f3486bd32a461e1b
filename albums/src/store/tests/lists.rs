//! Lists that are put together from several reads give what sorting and filtering all the messages would.

use std::cmp::Reverse;

use albumd_platform::{identity::Scope, time::Time};
use albumd_proto::v1::{self as pb, MediaState};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::fixture::{Fixture, album_id, erasure, message, message_in};
use crate::{
    rules::messages::{DisplayOrder, Message},
    store::{Filter, MessageList, PageRequest},
};

const STATES: [MediaState; 4] = [MediaState::Pending, MediaState::Ready, MediaState::Failed, MediaState::Unavailable];

/// The ids of a whole list, read in small pages.
async fn listed(fixture: &Fixture, list: MessageList, filter: &Filter) -> Vec<String> {
    let (mut ids, mut after) = (Vec::new(), None);
    loop {
        let request = PageRequest { size: 7, after };
        let page = fixture.store.list_messages(&Default::default(), list, filter, request).await.unwrap().value;
        ids.extend(page.items.into_iter().map(|message| message.content.id));
        after = page.next;
        if after.is_none() {
            return ids;
        }
    }
}

fn ids<'a>(messages: impl Iterator<Item = &'a Message>) -> Vec<String> {
    messages.map(|message| message.content.id.clone()).collect()
}

#[tokio::test]
async fn a_list_by_time_has_all_that_its_filter_allows_in_one_order() {
    for fixture in Fixture::each().await {
        let random = &mut StdRng::seed_from_u64(1);
        let relayed = Vec::from_iter((1..=80).map(|number| {
            let [provider, account] =
                [["one", "two"], ["a", "b"]].map(|names| names.choose(random).unwrap().to_string());
            let scope = Scope { provider, account, conversation: "chat".into() };
            message_in(scope, number, random.random_bool(0.5).then_some(99), |content| {
                content.sort_time = Some(Time::from_seconds(random.random_range(0..10)).into());
                let states = STATES.into_iter().filter(|_| random.random_bool(0.3));
                content.attachments =
                    states.map(|state| pb::Attachment { state: state.into(), ..Default::default() }).collect();
            })
        }));
        let mut all = Vec::from_iter(relayed.iter().filter_map(|relayed| relayed.message.clone()));
        all.sort_by_key(|message| Reverse(message.time_order()));
        fixture.apply(relayed).await;

        for (provider, account) in [("", ""), ("two", ""), ("", "a"), ("", "b"), ("one", "b"), ("none", "")] {
            for media in [MediaState::Unspecified, MediaState::Ready, MediaState::Failed] {
                let scope = Scope { provider: provider.into(), account: account.into(), ..Scope::default() };
                let has_state = |message: &&Message| {
                    media == MediaState::Unspecified
                        || message.content.attachments.iter().any(|file| file.state() == media)
                };
                let wanted = all.iter().filter(|message| scope.contains(&message.scope())).filter(has_state);
                let filter = Filter { scope: scope.clone().into(), media, ..Filter::default() };
                assert_eq!(listed(&fixture, MessageList::All, &filter).await, ids(wanted.clone()), "{filter:?}");
                let standalone = wanted.filter(|message| message.content.album_id.is_empty());
                assert_eq!(listed(&fixture, MessageList::Standalone, &filter).await, ids(standalone), "{filter:?}");
            }
        }
    }
}

#[tokio::test]
async fn children_are_in_display_order_however_large_they_and_their_album_are() {
    for fixture in Fixture::each().await {
        let (random, mut all) = (&mut StdRng::seed_from_u64(1), Vec::new());
        for numbers in [1..=20, 21..=45, 46..=50] {
            let relayed = Vec::from_iter(numbers.map(|number| {
                message(number, Some(49), |content| {
                    content.album_index = Some(number * 7 % 53);
                    content.text = "t".repeat(if random.random_bool(0.2) { 40 << 10 } else { 1 });
                })
            }));
            let is_erased = |message: &Message| message.content.provider_message_id == "3";
            all.extend(
                relayed.iter().filter_map(|relayed| relayed.message.clone()).filter(|message| !is_erased(message)),
            );
            all.sort_by_key(|message| DisplayOrder::of(&message.content));
            fixture.apply(relayed.into_iter().chain([erasure(3)])).await;
            assert_eq!(
                listed(&fixture, MessageList::ChildrenOf(album_id()), &Filter::default()).await,
                ids(all.iter())
            );
        }
        let history = fixture.store.message_history(all[0].content.id.parse().unwrap()).await.unwrap().unwrap();
        assert_eq!(history.decision.unwrap().message_ids, ids(all.iter()));
    }
}
