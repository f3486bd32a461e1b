//! What the lists of messages and of albums have in common. The two tables have much the same columns and indexes for it.
//!
//! A list's query has the condition of one index, and then checks each row against the whole filter.

use std::cmp::Reverse;

use albumd_platform::{
    db::{Conn, Result, Row, Sql},
    names::WorkspaceName,
    position::Position,
    sql,
};
use albumd_proto::v1::MediaState::{Failed, Pending, Ready, Unavailable};

use super::{
    filter::{Filter, WantedKeys},
    keys::Keys,
};
use crate::rules::messages::{MediaCounts, TimeOrder};

/// One alternative of a filter.
#[derive(Clone, Copy)]
pub(crate) struct Selection<'a> {
    pub workspace: &'a WorkspaceName,
    pub filter: &'a Filter,
    pub keys: WantedKeys,
}

impl<'a> Selection<'a> {
    pub(crate) fn all(workspace: &'a WorkspaceName, filter: &'a Filter) -> Vec<Self> {
        filter.alternatives(workspace).into_iter().map(|keys| Self { workspace, filter, keys }).collect()
    }

    /// The condition of the index that is likely to have the fewest other rows.
    ///
    /// The caller may know of one for a `rare` state, and of one for a `common` state.
    pub(super) fn index(&self, rare: Option<Sql>, common: Option<Sql>) -> Sql {
        let WantedKeys { provider, account, chat, sender } = self.keys;
        let with_files = |state, condition| (self.filter.media == state).then(|| sql!(condition));
        let indexes = [
            chat.map(|key| sql!("chat_key = ?", key)),
            sender.map(|key| sql!("sender_key = ?", key)),
            with_files(Pending, "has_pending_files = 1"),
            with_files(Failed, "has_failed_files = 1"),
            rare,
            with_files(Unavailable, "has_unavailable_files = 1"),
            account.map(|key| sql!("account_key = ?", key)),
            with_files(Ready, "has_ready_files = 1"),
            common,
            provider.map(|key| sql!("provider_key = ?", key)),
        ];
        let by_time = || sql!("workspace_key = ?", Keys::of(self.workspace).workspace());
        indexes.into_iter().flatten().next().unwrap_or_else(by_time)
    }

    /// The condition that a row matches in everything but its time.
    pub(super) fn matches(&self) -> Sql {
        let [pending, ready, failed, unavailable] =
            [Pending, Ready, Failed, Unavailable].map(|state| self.filter.media == state);
        let rest = "AND workspace = ? AND sender_key = coalesce(?, sender_key)
            AND has_pending_files >= ? AND has_ready_files >= ? AND has_failed_files >= ? AND has_unavailable_files >= ?";
        let rest = sql!(rest, self.workspace, self.keys.sender, pending, ready, failed, unavailable);
        Sql::join([sql!("AND"), self.keys.in_scope(), rest])
    }

    /// The end of a query for the latest rows in the filter's times that come after the one at `last`.
    pub(super) fn latest_first(&self, last: Option<TimeOrder>, limit: usize) -> Sql {
        let times = self.filter.times();
        let end = TimeOrder { sort_time: times.end, arrival: Position::MIN };
        let below = last.map_or(end, |last| last.min(end));
        let clause =
            "AND sort_time >= ? AND (sort_time, arrival) < (?, ?) ORDER BY sort_time DESC, arrival DESC LIMIT ?";
        sql!(clause, times.start, below.sort_time, below.arrival, limit)
    }
}

/// The values of the four `has_*_files` columns.
pub(super) fn file_flags(MediaCounts { pending, ready, failed, unavailable }: MediaCounts) -> [bool; 4] {
    [pending, ready, failed, unavailable].map(|count| count > 0)
}

/// The latest `limit` rows of several queries together.
pub(super) async fn merge<T: Row>(
    conn: &mut Conn,
    queries: Vec<Sql>,
    limit: usize,
    order: fn(&T) -> TimeOrder,
) -> Result<Vec<T>> {
    let mut rows = Vec::new();
    for query in queries {
        rows.extend(conn.all::<T>(query).await?);
        rows.sort_unstable_by_key(|row| Reverse(order(row)));
        rows.truncate(limit);
    }
    Ok(rows)
}
