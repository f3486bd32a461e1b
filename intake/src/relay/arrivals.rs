//! The deliveries that have reached this process and wait for its database. Timers wait for them too.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard},
    time::Instant,
};

/// When each came, by a ticket that is above all those still out.
#[derive(Default)]
pub(crate) struct Arrivals(Mutex<BTreeMap<u64, Instant>>);

/// Counts as waiting until it is dropped.
pub(crate) struct Arrival<'a> {
    among: &'a Arrivals,
    ticket: u64,
}

impl Arrivals {
    pub(crate) fn enter(&self) -> Arrival<'_> {
        let mut waiting = self.waiting();
        let ticket = waiting.last_key_value().map_or(0, |(last, _)| last + 1);
        waiting.insert(ticket, Instant::now());
        Arrival { among: self, ticket }
    }

    pub(super) fn oldest(&self) -> Option<Instant> {
        self.waiting().values().next().copied()
    }

    fn waiting(&self) -> MutexGuard<'_, BTreeMap<u64, Instant>> {
        self.0.lock().expect("nothing panics under this lock")
    }
}

impl Drop for Arrival<'_> {
    fn drop(&mut self) {
        self.among.waiting().remove(&self.ticket);
    }
}
