//! The replies that a commit in this process has made due.
//!
//! One that is lost from here comes due again, since its turn has a time by which intake must have answered.

use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::Notify;

use crate::rules::jobs::Turn;

/// Clones share the replies.
#[derive(Clone, Default)]
pub(crate) struct DueReplies(Arc<(Mutex<Vec<Turn>>, Notify)>);

impl DueReplies {
    pub(super) fn add(&self, turn: Turn) {
        self.turns().push(turn);
        self.0.1.notify_one();
    }

    /// Waits for more, and takes all that there are.
    pub(crate) async fn take(&self) -> Vec<Turn> {
        self.0.1.notified().await;
        std::mem::take(&mut self.turns())
    }

    fn turns(&self) -> MutexGuard<'_, Vec<Turn>> {
        self.0.0.lock().expect("nothing panics under this lock")
    }
}
