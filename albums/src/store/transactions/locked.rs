//! A transaction that holds the locks of one or more workspaces.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
};

use albumd_platform::{
    db::{Conn, Locking, Result, WorkspaceLock},
    names::WorkspaceName,
    time::Time,
};

use super::threads;
use crate::{
    metrics,
    rules::{
        jobs::{StaffActivity, Turn, TurnKey, TurnState, TurnWrites, stale_turns, thread_order},
        workspace::Rules,
    },
    store::{
        handle::Store,
        tables::{
            pauses::{self, Pause, SetBy},
            reviews,
            turns::{self, ConsumerId},
        },
    },
};

/// Every change to messages, albums, turns and reviews is made in one of these. So no two replicas can decide one album,
/// and no two leases on a turn can overlap.
pub(super) struct LockedTx<'a> {
    pub conn: Conn,
    /// The database's clock as the locks were taken.
    pub now: Time,
    /// Each workspace's rules at that moment.
    pub rules: Rules,
    pub locks: BTreeMap<WorkspaceName, WorkspaceLock>,
    /// Queries see these only after [`Self::save_turns`].
    pub writes: TurnWrites,
    /// It changes messages or turns, so a restore that loses it must be noticed.
    pub needs_mark: bool,
    stores: BTreeMap<WorkspaceName, &'a Store>,
    /// Waiting turns, as they are stored, that a pause or a staff message may apply to.
    ///
    /// Every turn that begins to wait passes through here. So no turn of a paused conversation is ever ready, and a
    /// claim need not look for pauses.
    unchecked: BTreeMap<TurnKey, Turn>,
    /// Consumers for which a claim is worth another try after the commit.
    with_ready_turns: BTreeSet<ConsumerId>,
}

impl<'a> LockedTx<'a> {
    /// Begins a transaction for one workspace.
    pub(super) async fn begin(store: &'a Store) -> Result<Self> {
        Self::take_locks(store.db.write().await?, vec![store], Locking::Wait).await
    }

    pub(super) async fn take_locks(mut conn: Conn, stores: Vec<&'a Store>, locking: Locking) -> Result<Self> {
        let owners = Vec::from_iter(stores.iter().map(|store| store.owner()));
        let locks = WorkspaceLock::take_all(&mut conn, &owners, locking).await?;
        let locked = stores.into_iter().filter(|store| locks.contains_key(store.workspace()));
        let stores = BTreeMap::from_iter(locked.map(|store| (store.workspace().clone(), store)));
        if locks.is_empty() && locking == Locking::Wait {
            return Err(sqlx::Error::RowNotFound.into());
        }
        Ok(Self {
            conn,
            now: locks.values().next().map(|lock| lock.now).unwrap_or_default(),
            rules: Rules::new(stores.values().map(|store| store.rules())),
            locks,
            writes: TurnWrites::default(),
            needs_mark: false,
            stores,
            unchecked: BTreeMap::new(),
            with_ready_turns: BTreeSet::new(),
        })
    }

    /// Whether it has taken the lock for this store. Around a reload, a workspace can have a second one.
    pub(super) fn covers(&self, store: &Store) -> bool {
        self.stores.get(store.workspace()).is_some_and(|own| std::ptr::eq(*own, store))
    }

    pub(super) fn store(&self, workspace: &WorkspaceName) -> &'a Store {
        self.stores[workspace]
    }

    /// Writes the turns and reviews that have changed since the last call.
    ///
    /// An ordered consumer's turn that has been offered waits for its thread to advance, since it may not be the first.
    pub(super) fn save_turns(&mut self) {
        let is_queued = |_: &_, turn: &mut Turn| turn.state == TurnState::Ready && self.rules.is_ordered(turn);
        for (_, turn) in Vec::from_iter(self.writes.turns.extract_if(.., is_queued)) {
            self.writes.changed_threads.insert((turn.workspace.clone(), turn.thread));
            thread_order::queue_in_its_thread(turn, self.now, &mut self.writes);
        }
        for key in self.writes.turns.keys().chain(&self.writes.deleted) {
            self.unchecked.remove(key);
        }
        let waiting = self.writes.turns.iter().filter(|(_, turn)| turn.state.is_waiting());
        self.unchecked.extend(waiting.map(|(key, turn)| (key.clone(), turn.clone())));
        self.save_as_they_are();
    }

    /// Has [`Self::follow_staff`] look at a waiting turn that has not changed.
    pub(super) fn check_for_pause(&mut self, turn: Turn) {
        self.unchecked.insert(turn.key(), turn);
    }

    /// Saves all turns, and applies pauses and staff messages to those that have yet to be checked for them.
    pub(super) async fn follow_staff(&mut self) -> Result<()> {
        self.save_turns();
        let unchecked = mem::take(&mut self.unchecked).into_values().collect();
        let mut checked = pauses::with_staff_activity(&mut self.conn, unchecked).await?;
        if self.end_pauses_of_greetings(&checked).await? {
            self.unchecked.extend(checked.into_iter().map(|(turn, _)| (turn.key(), turn)));
            let unchecked = mem::take(&mut self.unchecked).into_values().collect();
            checked = pauses::with_staff_activity(&mut self.conn, unchecked).await?;
        }
        for (turn, staff) in checked {
            let policy = self.rules.consumer_of(&turn);
            stale_turns::follow_staff(turn, &staff, policy, self.now, &mut self.writes);
        }
        self.save_turns();
        self.unchecked.clear();
        Ok(())
    }

    /// Ends the pauses that these turns show to have come from automatic greetings, and returns whether there were any.
    async fn end_pauses_of_greetings(&mut self, checked: &[(Turn, StaffActivity)]) -> Result<bool> {
        let (now, mut has_ended_any) = (self.now, false);
        for (turn, staff) in checked {
            if !staff.is_paused_by_a_greeting_to(turn, now) {
                continue;
            }
            let Turn { workspace, conversation, consumer, scope, .. } = turn;
            let over = Pause { workspace, conversation: *conversation, consumer, ends_at: now, in_doubt_at: None };
            pauses::set(&mut self.conn, SetBy::Order, [over]);
            let (conversations, consumers) = ([(workspace, scope)], [consumer.clone()].into());
            for held in turns::in_conversations(&mut self.conn, &conversations, &[TurnState::Paused], consumers).await?
            {
                self.check_for_pause(held);
            }
            has_ended_any = true;
        }
        Ok(has_ended_any)
    }

    /// Gives the first turn of every thread that has changed the state that fits, and saves all turns.
    pub(super) async fn advance_changed_threads(&mut self) -> Result<()> {
        self.advance_threads(Vec::new()).await.map(drop)
    }

    /// As [`Self::advance_changed_threads`], and for the threads of some waiting turns of ordered consumers too.
    ///
    /// Returns what a claim would get of each thread.
    pub(super) async fn advance_threads(&mut self, waiting: Vec<Turn>) -> Result<Vec<Turn>> {
        self.follow_staff().await?;
        let ready = threads::advance(&mut self.conn, &self.rules, waiting, self.now, &mut self.writes).await?;
        self.save_as_they_are();
        Ok(ready)
    }

    fn save_as_they_are(&mut self) {
        let ready = self.writes.turns.values().filter(|turn| turn.state == TurnState::Ready);
        self.with_ready_turns.extend(ready.map(|turn| (turn.workspace.clone(), turn.consumer.clone())));
        self.needs_mark |= !self.writes.turns.is_empty();
        turns::save(&mut self.conn, &mut self.writes);
        reviews::save(&mut self.conn, mem::take(&mut self.writes.reviews));
    }

    /// Writes what remains and commits. Only then are waiting claims woken, so that they find what they were woken for.
    pub(super) async fn commit(mut self) -> Result<()> {
        self.advance_changed_threads().await?;
        let Some(db) = self.stores.values().next().map(|store| &store.db) else { return Ok(()) };
        let mark = self.needs_mark.then(|| db.next_mark(self.now)).inspect(|mark| self.conn.add_mark(*mark));
        WorkspaceLock::record_all(&mut self.conn, self.locks.into_values());
        self.conn.commit().await?;
        if let Some(mark) = mark {
            db.remember_mark(mark);
        }
        for (workspace, consumer) in &self.with_ready_turns {
            self.stores[workspace].signal_job_ready(consumer);
        }
        for turn in self.writes.replies_to_ask_about.into_values() {
            self.stores[&turn.workspace].due_replies.add(turn);
        }
        for (workspace, consumer, outcome) in &self.writes.outcomes {
            metrics::count_job_attempt(workspace, consumer, *outcome);
        }
        for (workspace, consumer, cause) in &self.writes.stale {
            metrics::count_stale_turn(workspace, consumer, *cause);
        }
        Ok(())
    }
}
