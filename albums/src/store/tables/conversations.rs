//! Conversations: how many messages each has, and when it was last active.

use std::collections::HashMap;

use albumd_platform::{
    db::{Conn, Proto, Result, Rows},
    from_row,
    identity::{ConversationKey, Scope},
    names::WorkspaceName,
    position::Position,
    row, sql,
    time::Time,
};

use super::{
    columns::scope_keys,
    filter::Filter,
    list_index::{List, where_clause},
    message_record::MessageRecord,
};
use crate::rules::{
    messages::{Message, TimeOrder},
    projection::ConversationActivity,
    size::{self, SizeBudget},
};

/// Adds activity to conversations. Those that have lost their last message are deleted, and returned.
pub(crate) async fn add_activity(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    activities: &HashMap<ConversationKey, ConversationActivity>,
) -> Result<Vec<ConversationKey>> {
    let rows = activities.iter().map(|(id, ConversationActivity { scope, added_messages, latest, heard_at })| {
        let [provider, account, chat] = scope_keys(scope);
        row![*id, workspace, provider, account, chat, latest.sort_time, latest.arrival, *added_messages, *heard_at]
    });
    let upsert = "
        INSERT INTO conversations AS c (id, workspace, provider_key, account_key, chat_key,
                                        sort_time, arrival, messages, heard_at) ?
        ON CONFLICT (id, workspace) DO UPDATE SET messages = c.messages + excluded.messages,
            sort_time = CASE WHEN excluded.sort_time >= c.sort_time THEN excluded.sort_time ELSE c.sort_time END,
            arrival = CASE WHEN excluded.sort_time >= c.sort_time THEN excluded.arrival ELSE c.arrival END,
            heard_at = CASE WHEN excluded.heard_at > c.heard_at THEN excluded.heard_at ELSE c.heard_at END";
    tx.defer(sql!(upsert, Rows::from_iter(rows)));

    let may_be_empty = activities.iter().filter(|(_, activity)| activity.added_messages <= 0).map(|(id, _)| *id);
    let delete =
        sql!("DELETE FROM conversations WHERE id IN (?) AND messages = 0 RETURNING id", Rows::of(may_be_empty));
    Ok(tx.all(delete).await?.into_iter().map(|(id,)| id).collect())
}

/// When a live inbound message last came.
pub(crate) async fn heard_at(conn: &mut Conn, id: ConversationKey) -> Result<Time> {
    let row = conn.optional(sql!("SELECT heard_at FROM conversations WHERE id = ?", id)).await?;
    Ok(row.map(|(time,)| time).unwrap_or_default())
}

/// A conversation in a list.
pub(crate) struct ListedConversation {
    pub order: TimeOrder,
    pub message_count: i64,
    pub latest_message: Message,
}

struct ListedRow {
    sort_time: Time,
    arrival: Position,
    messages: i64,
    latest: Proto<MessageRecord>,
}
from_row!(ListedRow { sort_time, arrival, messages, latest });

/// Conversations, the most recently active first, that come after the one at `last` and fit in `budget`.
pub(crate) async fn list(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    scope: &Scope,
    last: Option<TimeOrder>,
    limit: usize,
    budget: &mut SizeBudget,
) -> Result<Vec<ListedConversation>> {
    let mut query = sql!(
        "SELECT sort_time, arrival, messages, (
             SELECT record FROM messages WHERE workspace = c.workspace AND chat_key = c.chat_key
             AND account_key + 0 = c.account_key AND provider_key = c.provider_key
             ORDER BY sort_time DESC, arrival DESC LIMIT 1
         ) AS latest FROM conversations c"
    );
    if [&scope.provider, &scope.account, &scope.conversation].iter().all(|part| !part.is_empty()) {
        query.push(sql!("WHERE id = ?", scope.key(workspace)));
    } else {
        let below = last.unwrap_or(TimeOrder { sort_time: Time(i64::MAX), arrival: Position::MAX });
        query.push(where_clause(workspace, List::Conversations, &Filter::within(scope)));
        query.push(sql!("AND (sort_time, arrival) < (?, ?)", below.sort_time, below.arrival));
        query.push(sql!("ORDER BY sort_time DESC, arrival DESC LIMIT ?", limit));
    }

    let mut listed = Vec::new();
    let take = |row: ListedRow| {
        let latest_message = Message::from(row.latest.0);
        let fits = budget.admits(size::of_conversation(&latest_message.content));
        if fits {
            let order = TimeOrder { sort_time: row.sort_time, arrival: row.arrival };
            listed.push(ListedConversation { order, message_count: row.messages, latest_message });
        }
        fits
    };
    conn.for_each(query, take).await?;
    Ok(listed)
}
