//! Committing what intake relays of people's addresses.

use std::collections::{BTreeMap, BTreeSet};

use albumd_platform::{db::Result, identity::PersonId, people::Person};

use super::locked::LockedTx;
use crate::{
    rules::feed::FeedEntry,
    store::{
        handle::Store,
        tables::{feed, people},
    },
};

impl Store {
    /// A person with no address is forgotten.
    pub(crate) async fn apply_people(&self, people: &BTreeMap<PersonId, Person>) -> Result<()> {
        if people.is_empty() {
            return Ok(());
        }
        let mut tx = LockedTx::begin(self).await?;
        tx.needs_mark = true;
        people::replace(&mut tx.conn, self.workspace(), people).await?;
        if people.values().any(|person| person.addresses.is_empty()) {
            tx.conn.request_scrub();
        }
        let addresses = BTreeSet::from_iter(people.values().flat_map(|person| &person.addresses));
        let lock = tx.locks.get_mut(self.workspace()).expect("the transaction covers it");
        let entry = |address: &String| (lock.next_position(), FeedEntry::of_address(address));
        let entries = Vec::from_iter(addresses.into_iter().map(entry));
        feed::add(&mut tx.conn, entries.iter().map(|(position, entry)| (self.workspace(), *position, tx.now, entry)));
        tx.commit().await?;
        self.feed_changed.notify_one();
        Ok(())
    }
}
