//! Forgetting the addresses of those whose last message an erasure has taken.

use std::collections::HashSet;

use albumd_platform::identity::Scope;

use crate::{
    message::Message,
    providers,
    store::{Scan, Store},
};

/// The direct chats of the people that the erased messages were from or to.
#[derive(Default)]
pub(super) struct Concerned(HashSet<Scope>);

fn chats_of(message: &Message) -> impl Iterator<Item = Scope> {
    let others = message.party.addresses().chain([&message.scope.conversation]).map(String::as_str);
    let addresses = message.sender_ids().chain(others);
    addresses.map(|address| Scope { conversation: address.into(), ..message.scope.clone() })
}

impl Concerned {
    pub(super) fn add(&mut self, erased: &Message) {
        if providers::has_aliases(&erased.scope) {
            self.0.extend(chats_of(erased));
        }
    }

    pub(super) async fn forget_those_without_messages(self, store: &Store) -> anyhow::Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let mut people = store.find_people(|known| known.person.scopes().any(|chat| self.0.contains(&chat))).await?;
        let mut scan = Scan::ALL;
        while !people.is_empty()
            && let Some(rows) = store.scan(&mut scan).await?
        {
            let messages = rows.iter().filter_map(|row| row.message()).filter(|message| message.is_visible());
            let remaining = HashSet::<Scope>::from_iter(messages.flat_map(chats_of));
            people.retain(|known| known.person.scopes().all(|chat| !remaining.contains(&chat)));
        }
        Ok(store.forget_people(&Vec::from_iter(people.iter().map(|known| known.id))).await?)
    }
}
