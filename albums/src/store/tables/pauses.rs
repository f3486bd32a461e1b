//! Until when each conversation is paused for each consumer.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Now, Result, Rows, one_of},
    identity::{ConversationKey, ThreadKey},
    names::{ConsumerName, WorkspaceName},
    position::Position,
    row, sql,
    time::Time,
};

use crate::rules::{
    jobs::{StaffActivity, Turn},
    messages::TimeOrder,
};

pub(crate) struct Pause<'a> {
    pub workspace: &'a WorkspaceName,
    pub conversation: ConversationKey,
    pub consumer: &'a ConsumerName,
    pub ends_at: Time,
}

fn rows<'a>(pauses: impl IntoIterator<Item = Pause<'a>>) -> Rows {
    pauses.into_iter().map(|pause| row![pause.conversation, pause.consumer, pause.workspace, pause.ends_at]).collect()
}

pub(crate) fn replace<'a>(tx: &mut Conn, pauses: impl IntoIterator<Item = Pause<'a>>) {
    let upsert = "
        INSERT INTO pauses (conversation, consumer, workspace, ends_at) ?
        ON CONFLICT (conversation, consumer) DO UPDATE SET ends_at = excluded.ends_at";
    tx.defer("pauses", sql!(upsert, rows(pauses)));
}

/// As [`replace`], but a pause that lasts longer already stays.
pub(crate) fn extend<'a>(tx: &mut Conn, pauses: impl IntoIterator<Item = Pause<'a>>) {
    let upsert = "
        INSERT INTO pauses AS p (conversation, consumer, workspace, ends_at) ?
        ON CONFLICT (conversation, consumer) DO UPDATE SET ends_at = excluded.ends_at WHERE excluded.ends_at > p.ends_at";
    tx.defer("pauses", sql!(upsert, rows(pauses)));
}

/// Deletes some of the pauses that are over, and returns whether there were any.
pub(crate) async fn delete_ended(tx: &mut Conn, now: Time, limit: usize) -> Result<bool> {
    let oldest = sql!("SELECT conversation FROM pauses WHERE ends_at <= ? ORDER BY ends_at LIMIT ?", now, limit);
    let ids = Vec::from_iter(tx.all::<(ConversationKey,)>(oldest).await?.into_iter().map(|(id,)| id));
    let found_any = !ids.is_empty();
    tx.defer("pauses", sql!("DELETE FROM pauses WHERE ? AND ends_at <= ?", one_of("conversation", ids), now));
    Ok(found_any)
}

/// The consumers for which any of these conversations is paused.
pub(crate) async fn consumers_paused_in(
    conn: &mut Conn,
    conversations: impl Iterator<Item = ConversationKey>,
    now: Time,
) -> Result<BTreeSet<ConsumerName>> {
    let query = "SELECT consumer, ends_at FROM pauses WHERE ?";
    let rows = conn.all::<(_, Time)>(sql!(query, one_of("conversation", conversations))).await?;
    Ok(rows.into_iter().filter(|(_, ends_at)| *ends_at > now).map(|(consumer, _)| consumer).collect())
}

/// When the last pause ends, for each of these conversations that is paused.
pub(super) async fn latest_ends(
    conn: &mut Conn,
    conversations: impl Iterator<Item = ConversationKey>,
) -> Result<HashMap<ConversationKey, Time>> {
    let query = "SELECT conversation, max(ends_at) FROM pauses WHERE ? GROUP BY conversation HAVING max(ends_at) > ?";
    Ok(conn.all(sql!(query, one_of("conversation", conversations), Now)).await?.into_iter().collect())
}

/// Gives each turn the pause of its conversation and the latest staff message of its thread.
pub(crate) async fn with_staff_activity(conn: &mut Conn, turns: Vec<Turn>) -> Result<Vec<(Turn, StaffActivity)>> {
    let query = "
        WITH wanted (conversation, thread, consumer) AS (?)
        SELECT thread, consumer,
            (SELECT ends_at FROM pauses WHERE conversation = w.conversation AND consumer = w.consumer),
            (SELECT staff_time FROM threads WHERE conversation = w.conversation AND id = w.thread),
            (SELECT staff_arrival FROM threads WHERE conversation = w.conversation AND id = w.thread)
        FROM wanted w";
    let wanted = Rows::from_iter(turns.iter().map(|turn| row![turn.conversation, turn.thread, &turn.consumer]));
    let rows = conn.all::<(ThreadKey, ConsumerName, Option<Time>, Option<Time>, Option<Position>)>(sql!(query, wanted));
    let found: HashMap<_, _> =
        HashMap::from_iter(rows.await?.into_iter().map(|(thread, consumer, end, time, arrival)| {
            let place = time.zip(arrival).map(|(sort_time, arrival)| TimeOrder { sort_time, arrival });
            let last_message = place.filter(|place| *place != TimeOrder::default());
            ((thread, consumer), StaffActivity { paused_until: end.unwrap_or_default(), last_message })
        }));
    let with_activity = |turn: Turn| {
        let activity = found[&(turn.thread, turn.consumer.clone())];
        (turn, activity)
    };
    Ok(turns.into_iter().map(with_activity).collect())
}
