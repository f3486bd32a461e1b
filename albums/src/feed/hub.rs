//! Handing each change to the watchers that it concerns.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, MutexGuard},
};

use albumd_platform::position::Position;
use albumd_proto::v1 as pb;
use tokio::sync::mpsc;

use super::changes::{Change, ChangePage};
use crate::{
    context::Workspace,
    rules::feed::{Cursor, FeedEntry, Interest, Subject},
};

/// A subscriber that has this many updates waiting is dropped. Its watcher then reads the database to catch up.
const BACKLOG: usize = 8;

/// The changes of one page that concern one subscriber.
pub(super) struct Update {
    pub changes: Vec<(Position, Arc<pb::Change>)>,
    /// Where the page ends.
    pub through: Position,
}

pub(super) struct Hub {
    pub workspace: Arc<Workspace>,
    subscribers: Mutex<Subscribers>,
}

#[derive(Default)]
pub(super) struct Subscribers {
    /// Every subscriber has been sent all that it wants up to here.
    pub cursor: Cursor,
    by_id: HashMap<SubscriberId, Subscriber>,
    /// Subscribers by the [`keys`] of the conversation ids that they ask for, among which is the empty one for all.
    ///
    /// So a change costs nothing for those that watch other conversations.
    by_conversation: HashMap<Subject, HashSet<SubscriberId>>,
    last_id: SubscriberId,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct SubscriberId(u64);

struct Subscriber {
    interest: Interest,
    updates: mpsc::Sender<Update>,
}

/// Receives a hub's updates until it is dropped, or until the hub drops it and closes `updates`.
pub(super) struct Subscription {
    hub: Arc<Hub>,
    id: SubscriberId,
    pub updates: mpsc::Receiver<Update>,
}

impl Hub {
    pub(super) fn new(workspace: Arc<Workspace>) -> Self {
        Self { workspace, subscribers: Mutex::default() }
    }

    /// Subscribes to every change that a snapshot taken after this call lacks. `head` is any recent head of the feed.
    pub(super) fn subscribe(self: &Arc<Self>, interest: Interest, head: Cursor) -> Subscription {
        let (sender, updates) = mpsc::channel(BACKLOG);
        let id = self.subscribers().add(Subscriber { interest, updates: sender }, head);
        // Nobody may have followed the feed since `head` was read.
        self.request_read();
        Subscription { hub: self.clone(), id, updates }
    }

    /// Has the follower look in the database.
    pub(super) fn request_read(&self) {
        self.workspace.store.feed_changed.notify_one();
    }

    pub(super) fn subscribers(&self) -> MutexGuard<'_, Subscribers> {
        self.subscribers.lock().expect("nothing panics under this lock")
    }

    /// Where to read on from, or `None` if nobody is subscribed.
    pub(super) fn cursor(&self) -> Option<Cursor> {
        let subscribers = self.subscribers();
        (!subscribers.by_id.is_empty()).then_some(subscribers.cursor)
    }
}

impl Subscribers {
    pub(super) fn any_wants(&self, entry: &FeedEntry) -> bool {
        self.wanting(entry).next().is_some()
    }

    /// Sends each subscriber its part of the page, and drops those that have no space for it.
    pub(super) fn publish(&mut self, page: ChangePage) {
        let mut changes_for: HashMap<_, Vec<_>> = HashMap::new();
        for Change { position, entry, content } in page.changes {
            let content = Arc::new(content);
            for key in self.wanting(&entry) {
                changes_for.entry(key).or_default().push((position, content.clone()));
            }
        }
        for (id, changes) in changes_for {
            if self.by_id[&id].updates.try_send(Update { changes, through: page.through.position }).is_err() {
                self.remove(id);
            }
        }
        self.cursor = page.through;
    }

    /// Sends every watcher back to reading the database for itself.
    pub(super) fn drop_all(&mut self) {
        self.by_id.clear();
        self.by_conversation.clear();
    }

    /// The same for those that watch an address which has joined a person. They then learn the person's others.
    pub(super) fn drop_those_outdated_by(&mut self, entry: &FeedEntry) {
        self.by_conversation.remove(&entry.subject).into_iter().flatten().for_each(|id| self.remove(id));
    }

    fn wanting(&self, entry: &FeedEntry) -> impl Iterator<Item = SubscriberId> {
        let own = Some(entry.scope.conversation.as_str()).filter(|id| !id.is_empty());
        let groups = own.into_iter().chain([""]).filter_map(|id| self.by_conversation.get(&Subject::of_address(id)));
        groups.flatten().copied().filter(|id| self.by_id[id].interest.matches(entry))
    }

    fn add(&mut self, subscriber: Subscriber, head: Cursor) -> SubscriberId {
        if self.by_id.is_empty() {
            self.cursor = head;
        }
        self.last_id.0 += 1;
        for key in keys(&subscriber.interest) {
            self.by_conversation.entry(key).or_default().insert(self.last_id);
        }
        self.by_id.insert(self.last_id, subscriber);
        self.last_id
    }

    fn remove(&mut self, id: SubscriberId) {
        let Some(subscriber) = self.by_id.remove(&id) else { return };
        for key in keys(&subscriber.interest) {
            let Some(group) = self.by_conversation.get_mut(&key) else { continue };
            group.remove(&id);
            if group.is_empty() {
                self.by_conversation.remove(&key);
            }
        }
    }
}

/// Each conversation id that an interest accepts, as the feed would announce a change to that address.
fn keys(interest: &Interest) -> impl Iterator<Item = Subject> {
    interest.scope.conversation.ids().into_iter().map(Subject::of_address)
}

impl Subscription {
    /// How far the subscriber has seen everything, if no update waits for it.
    pub(super) fn caught_up_to(&self) -> Option<Position> {
        // The lock keeps the hub from publishing between the look at the channel and the look at the cursor.
        let subscribers = self.hub.subscribers();
        (self.updates.is_empty() && !self.updates.is_closed()).then_some(subscribers.cursor.position)
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.hub.subscribers().remove(self.id);
    }
}
