//! Handing the feed's follower what this process has just committed, or telling it to read the database.

use std::{
    collections::VecDeque,
    sync::{Mutex, MutexGuard},
};

use albumd_platform::position::Position;
use tokio::sync::Notify;

use super::feed_page::FeedPage;

/// A follower that is this far behind reads the database.
const MOST_PAGES: usize = 4;

#[derive(Default)]
pub(crate) struct RecentFeed {
    state: Mutex<State>,
    signal: Notify,
}

#[derive(Default)]
struct State {
    is_followed: bool,
    pages: VecDeque<RecentPage>,
    /// The database may have entries that are in none of the pages.
    may_have_more: bool,
}

/// All the entries of one commit.
pub(crate) struct RecentPage {
    /// The head of the feed before that commit.
    pub after: Position,
    /// Its cursor has no epoch.
    pub page: FeedPage,
}

impl RecentFeed {
    /// Whether anyone watches, so that a commit's page is worth making.
    pub(crate) fn is_followed(&self) -> bool {
        self.state().is_followed
    }

    pub(crate) fn set_followed(&self, is_followed: bool) {
        self.state().is_followed = is_followed;
    }

    /// Announces a commit, with its page if it has one.
    pub(super) fn add(&self, after: Position, page: Option<FeedPage>) {
        let mut state = self.state();
        match page.filter(|_| state.pages.len() < MOST_PAGES) {
            Some(page) => state.pages.push_back(RecentPage { after, page }),
            None => state.may_have_more = true,
        }
        self.signal.notify_one();
    }

    /// Has the follower look in the database.
    pub(crate) fn request_read(&self) {
        self.add(Position::MIN, None);
    }

    /// Waits for the next page. `None` means that the database has to be read. Only one task may call this.
    pub(crate) async fn next(&self) -> Option<RecentPage> {
        loop {
            {
                let mut state = self.state();
                let page = state.pages.pop_front();
                if page.is_some() || std::mem::take(&mut state.may_have_more) {
                    return page;
                }
            }
            self.signal.notified().await;
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics under this lock")
    }
}
