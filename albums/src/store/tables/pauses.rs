//! Until when each conversation is paused for each consumer.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Now, Result, Rows, Sql, one_of},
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
    pub in_doubt_at: Option<Time>,
}

/// What a new pause does to one that lasts longer.
#[derive(Clone, Copy)]
pub(crate) enum SetBy {
    /// Whoever asks for just this end replaces it.
    Order,
    /// A message from staff leaves it.
    StaffMessage,
    /// A bot or albumd itself replaces only the part that no person has asked for.
    Program,
}

pub(crate) fn set<'a>(tx: &mut Conn, by: SetBy, pauses: impl IntoIterator<Item = Pause<'a>>) {
    let rows = pauses.into_iter().map(|Pause { workspace, conversation, consumer, ends_at, in_doubt_at }| {
        let asked_until = if matches!(by, SetBy::Program) { Time::default() } else { ends_at };
        row![conversation, consumer, workspace, ends_at, asked_until, in_doubt_at.unwrap_or_default()]
    });
    let insert = "
        INSERT INTO pauses AS p (conversation, consumer, workspace, ends_at, asked_until, in_doubt_at) ?
        ON CONFLICT (conversation, consumer) DO UPDATE SET";
    let update = match by {
        SetBy::Order => sql!("ends_at = excluded.ends_at, asked_until = excluded.asked_until, in_doubt_at = 0"),
        SetBy::StaffMessage => sql!(
            "ends_at = CASE WHEN p.ends_at > excluded.ends_at THEN p.ends_at ELSE excluded.ends_at END,
            asked_until = CASE WHEN p.asked_until > excluded.ends_at THEN p.asked_until ELSE excluded.ends_at END,
            in_doubt_at = CASE WHEN p.ends_at > ? AND p.in_doubt_at = 0 THEN 0 ELSE excluded.in_doubt_at END",
            Now
        ),
        SetBy::Program => sql!(
            "ends_at = CASE WHEN p.asked_until > excluded.ends_at THEN p.asked_until ELSE excluded.ends_at END,
            in_doubt_at = 0"
        ),
    };
    tx.defer("pauses", Sql::join([sql!(insert, Rows::from_iter(rows)), update]));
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
            (SELECT nullif(in_doubt_at, 0) FROM pauses WHERE conversation = w.conversation AND consumer = w.consumer),
            (SELECT staff_time FROM threads WHERE conversation = w.conversation AND id = w.thread),
            (SELECT staff_arrival FROM threads WHERE conversation = w.conversation AND id = w.thread)
        FROM wanted w";
    let wanted = Rows::from_iter(turns.iter().map(|turn| row![turn.conversation, turn.thread, &turn.consumer]));
    let rows =
        conn.all::<(ThreadKey, ConsumerName, Option<Time>, _, Option<Time>, Option<Position>)>(sql!(query, wanted));
    let found: HashMap<_, _> =
        HashMap::from_iter(rows.await?.into_iter().map(|(thread, consumer, end, in_doubt_at, time, arrival)| {
            let place = time.zip(arrival).map(|(sort_time, arrival)| TimeOrder { sort_time, arrival });
            let last_message = place.filter(|place| *place != TimeOrder::default());
            ((thread, consumer), StaffActivity { paused_until: end.unwrap_or_default(), in_doubt_at, last_message })
        }));
    let with_activity = |turn: Turn| {
        let activity = found[&(turn.thread, turn.consumer.clone())];
        (turn, activity)
    };
    Ok(turns.into_iter().map(with_activity).collect())
}
