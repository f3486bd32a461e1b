//! Following a workspace's feed once, for all of its watchers.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use albumd_platform::tasks::Worker;
use albumd_proto::v1 as pb;
use tokio::{
    sync::{Notify, mpsc},
    time::{Instant, timeout},
};

use super::{Cursor, Entry, Interest, page};
use crate::{service::Workspace, store::feed};

/// A watcher that has this many pages waiting is dropped, and reads the database until it has caught up.
const BACKLOG: usize = 8;

/// How soon it notices what another process has committed.
const POLL_SHARED: Duration = Duration::from_millis(100);
const POLL_ALONE: Duration = Duration::from_secs(1);

/// After failing for this long it drops its watchers, whose bookmarks would otherwise hide that it sees nothing.
const BLINDNESS: Duration = Duration::from_secs(3);

/// One watcher's share of one page.
pub(super) struct Update {
    pub changes: Vec<(i64, Arc<pb::Change>)>,
    pub through: i64,
}

#[derive(Default)]
pub(crate) struct Hub {
    state: Mutex<State>,
    committed: Notify,
}

#[derive(Default)]
struct State {
    /// Every subscriber has been sent all that it wants up to here.
    cursor: Cursor,
    /// By the conversation id that they ask for, or under the empty one. So a change costs nothing for the rest.
    subscribers: HashMap<String, HashMap<u64, Subscriber>>,
    last_id: u64,
    failing_since: Option<Instant>,
}

struct Subscriber {
    interest: Interest,
    updates: mpsc::Sender<Update>,
}

/// A place among a hub's subscribers, for as long as it is held and kept up with.
pub(super) struct Subscription {
    workspace: Arc<Workspace>,
    key: (String, u64),
    pub updates: mpsc::Receiver<Update>,
}

impl Subscription {
    /// Gets every change that a snapshot taken after this call does not have. `head` is any recent head of the feed.
    pub(super) fn new(workspace: Arc<Workspace>, interest: Interest, head: Cursor) -> Self {
        let (sender, updates) = mpsc::channel(BACKLOG);
        let mut state = workspace.hub.state();
        if state.subscribers.is_empty() {
            state.cursor = head;
        }
        state.last_id += 1;
        let key = (interest.scope.conversation.clone(), state.last_id);
        state.subscribers.entry(key.0.clone()).or_default().insert(key.1, Subscriber { interest, updates: sender });
        drop(state);
        workspace.hub.wake();
        Self { workspace, key, updates }
    }

    /// How far the subscriber has seen everything, if nothing waits for it.
    pub(super) fn caught_up_to(&self) -> Option<i64> {
        let state = self.workspace.hub.state();
        (self.updates.is_empty() && !self.updates.is_closed()).then_some(state.cursor.position)
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.workspace.hub.state().remove(&self.key.0, self.key.1);
    }
}

impl Hub {
    /// Says that there may be new entries.
    pub(crate) fn wake(&self) {
        self.committed.notify_one();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics under this lock")
    }

    fn cursor(&self) -> Option<Cursor> {
        let state = self.state();
        (!state.subscribers.is_empty()).then_some(state.cursor)
    }
}

impl State {
    fn interested<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = (&'a str, u64)> {
        let own = Some(entry.scope.conversation.as_str()).filter(|id| !id.is_empty());
        let groups = own.into_iter().chain([""]).filter_map(|key| self.subscribers.get_key_value(key));
        groups.flat_map(|(key, group)| {
            group.iter().filter(|(_, it)| it.interest.matches(entry)).map(|(id, _)| (key.as_str(), *id))
        })
    }

    fn publish(&mut self, page: page::Page) {
        let shared = Vec::from_iter(
            page.changes.into_iter().map(|(position, entry, change)| (position, entry, Arc::new(change))),
        );
        let mut shares: HashMap<_, Vec<_>> = HashMap::new();
        for (position, entry, change) in &shared {
            self.interested(entry).for_each(|key| shares.entry(key).or_default().push((*position, change.clone())));
        }
        let send = |((key, id), changes): ((&str, u64), _)| {
            let sent = self.subscribers[key][&id].updates.try_send(Update { changes, through: page.through.position });
            sent.is_err().then(|| (key.to_owned(), id))
        };
        for (key, id) in Vec::from_iter(shares.into_iter().filter_map(send)) {
            self.remove(&key, id);
        }
        self.cursor = page.through;
    }

    fn remove(&mut self, key: &str, id: u64) {
        if self.subscribers.get_mut(key).is_some_and(|group| group.remove(&id).is_some() && group.is_empty()) {
            self.subscribers.remove(key);
        }
    }
}

/// The task behind a hub.
pub(crate) struct Tail(pub Arc<Workspace>);

impl Worker for Tail {
    async fn step(&mut self) -> anyhow::Result<()> {
        let followed = self.follow().await;
        let mut state = self.0.hub.state();
        state.failing_since = followed.is_err().then(|| state.failing_since.unwrap_or_else(Instant::now));
        if state.failing_since.take_if(|since| since.elapsed() > BLINDNESS).is_some() {
            state.subscribers.clear();
        }
        followed
    }
}

impl Tail {
    async fn follow(&self) -> anyhow::Result<()> {
        let Workspace { hub, db, name, .. } = &*self.0;
        let poll = if db.is_shared() { POLL_SHARED } else { POLL_ALONE };
        let was_woken = match hub.cursor() {
            Some(_) => timeout(poll, hub.committed.notified()).await.is_ok(),
            None => {
                hub.committed.notified().await;
                true
            }
        };
        let Some(cursor) = hub.cursor() else { return Ok(()) };
        if !was_woken && feed::head(&mut db.read().await?, name).await? == cursor {
            return Ok(());
        }
        let page = page::read(&self.0, cursor, "", |entry| hub.state().interested(entry).next().is_some()).await?;
        let mut state = hub.state();
        match page {
            // Everyone left meanwhile, and a newcomer began afresh.
            _ if state.cursor != cursor => hub.wake(),
            // Each watcher finds out for itself whether its own cursor has expired.
            None => state.subscribers.clear(),
            Some(page) => {
                if !page.is_last {
                    hub.wake();
                }
                state.publish(page);
            }
        }
        Ok(())
    }
}
