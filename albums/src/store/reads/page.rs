//! Pages of lists. A page begins after a key `K`, which clients get as a page token, so its fields must keep their order.

use albumd_platform::{
    db::{Conn, Result},
    names::WorkspaceName,
};
use serde::{Deserialize, Serialize};

use crate::{
    rules::{feed::Cursor, size::SizeBudget},
    store::tables::workspaces,
};

pub(crate) struct PageRequest<K> {
    /// The most items that the page may have.
    pub size: usize,
    /// The previous page's `next`, or `None` for the first page.
    pub after: Option<K>,
}

pub(crate) struct Page<T, K> {
    pub items: Vec<T>,
    /// Where the list goes on, if it does.
    pub next: Option<K>,
}

/// A value with the place in the feed from which a client can follow its changes.
///
/// The key of a page is one too, which is how every page of a list gives the first page's cursor.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct WithCursor<T> {
    pub cursor: Cursor,
    pub value: T,
}

impl<K> PageRequest<K> {
    /// One row more than fits, which shows whether the list goes on.
    pub(super) fn rows_to_read(&self) -> usize {
        self.size + 1
    }

    /// Cuts to a page the rows that `budget` admitted.
    pub(super) fn cut<T>(&self, mut rows: Vec<T>, budget: &SizeBudget, key_of: impl FnOnce(&T) -> K) -> Page<T, K> {
        let goes_on = budget.has_refused() || rows.len() > self.size;
        rows.truncate(self.size);
        let next = rows.last().filter(|_| goes_on).map(key_of);
        Page { items: rows, next }
    }
}

impl<K: Clone> PageRequest<WithCursor<K>> {
    /// The cursor that the first page gave, or the head of the feed if this is the first page.
    pub(super) async fn cursor(&self, conn: &mut Conn, workspace: &WorkspaceName) -> Result<Cursor> {
        match &self.after {
            Some(after) => Ok(after.cursor),
            None => workspaces::feed_head(conn, workspace).await,
        }
    }

    /// The key of the previous page's last row.
    pub(super) fn last_key(&self) -> Option<K> {
        self.after.as_ref().map(|after| after.value.clone())
    }
}

impl<T, K> Page<T, K> {
    /// Converts or drops items. The next page begins where it did, so dropping cannot make a list skip or stall.
    pub(super) fn filter_map<U>(self, convert: impl FnMut(T) -> Option<U>) -> Page<U, K> {
        Page { items: self.items.into_iter().filter_map(convert).collect(), next: self.next }
    }
}
