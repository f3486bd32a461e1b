//! Conversations: how many messages each has, and when it was last active.

use std::collections::HashMap;

use albumd_platform::{
    db::{Conn, Proto, Result, Rows, Sql},
    from_row,
    identity::{ConversationKey, Scope},
    row, sql,
    time::Time,
};
use albumd_proto::relay::v1 as relay;

use super::{Filter, filter::keys};

/// What one transaction adds to a conversation.
#[derive(Default)]
pub(crate) struct Activity {
    pub scope: Scope,
    pub messages: i64,
    /// The `sort_time` and arrival of the latest new message.
    pub latest: (Time, i64),
    pub heard_at: Time,
}

/// Returns the conversations that have lost their last message, and are gone.
pub(crate) async fn record(
    tx: &mut Conn,
    workspace: &str,
    activity: &HashMap<ConversationKey, Activity>,
) -> Result<Vec<ConversationKey>> {
    let rows = activity.iter().map(|(id, it)| {
        let [provider, account, chat] = keys(&it.scope);
        row![*id, workspace, provider, account, chat, it.latest.0, it.latest.1, it.messages, it.heard_at]
    });
    let upsert = "
        INSERT INTO conversations AS c (id, workspace, provider_key, account_key, chat_key, sort_time, arrival, messages, heard_at) ?
        ON CONFLICT (id, workspace) DO UPDATE SET messages = c.messages + excluded.messages,
            sort_time = CASE WHEN excluded.sort_time >= c.sort_time THEN excluded.sort_time ELSE c.sort_time END,
            arrival = CASE WHEN excluded.sort_time >= c.sort_time THEN excluded.arrival ELSE c.arrival END,
            heard_at = CASE WHEN excluded.heard_at > c.heard_at THEN excluded.heard_at ELSE c.heard_at END";
    tx.defer(sql!(upsert, Rows::from_iter(rows)));

    let shrunk = Rows::of(activity.iter().filter(|(_, it)| it.messages <= 0).map(|(id, _)| *id));
    let gone = tx.all(sql!("DELETE FROM conversations WHERE id IN (?) AND messages = 0 RETURNING id", shrunk)).await?;
    Ok(gone.into_iter().map(|(id,)| id).collect())
}

pub(crate) async fn heard_at(conn: &mut Conn, id: ConversationKey) -> Result<Time> {
    let row = conn.optional(sql!("SELECT heard_at FROM conversations WHERE id = ?", id)).await?;
    Ok(row.map(|(time,)| time).unwrap_or_default())
}

pub(crate) struct Listed {
    pub sort_time: i64,
    pub arrival: i64,
    pub messages: i64,
    pub latest: Proto<relay::Child>,
}
from_row!(Listed { sort_time, arrival, messages, latest });

/// The query for conversations, latest first, before the one with this `sort_time` and arrival.
pub(crate) fn latest(workspace: &str, scope: &Scope, before: Option<(i64, i64)>, limit: usize) -> Sql {
    let mut query = sql!(
        "SELECT sort_time, arrival, messages, (
             SELECT record FROM messages WHERE workspace = c.workspace AND chat_key = c.chat_key
             AND account_key + 0 = c.account_key AND provider_key = c.provider_key
             ORDER BY sort_time DESC, arrival DESC LIMIT 1
         ) AS latest FROM conversations c"
    );
    if [&scope.provider, &scope.account, &scope.conversation].iter().all(|part| !part.is_empty()) {
        query.push(sql!("WHERE id = ?", scope.key(workspace)));
        return query;
    }
    query.push(sql!("WHERE workspace = ?", workspace));
    Filter { scope: scope.clone(), ..Filter::default() }.push_onto(&mut query, false);
    let (time, arrival) = before.unwrap_or((i64::MAX, i64::MAX));
    query.push(sql!(
        "AND (sort_time, arrival) < (?, ?) ORDER BY sort_time DESC, arrival DESC LIMIT ?",
        time,
        arrival,
        limit
    ));
    query
}
