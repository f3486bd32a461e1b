//! Loading all that bears on the next turn of some threads, with the same few queries however many they are.

use std::collections::{BTreeMap, BTreeSet};

use albumd_platform::{
    db::{Conn, Result},
    time::Time,
};

use crate::{
    rules::{
        albums::{SourceId, Watermark},
        jobs::{
            Turn, TurnWrites, stale_turns,
            thread_order::{self, Silence, Thread},
        },
        workspace::Rules,
    },
    store::tables::{albums, conversations, turns, watermarks},
};

/// Advances the threads that `writes` has as changed, and those of the `waiting` turns. Every turn must have been saved.
pub(super) async fn advance(
    conn: &mut Conn,
    rules: &Rules,
    mut waiting: Vec<Turn>,
    now: Time,
    writes: &mut TurnWrites,
) -> Result<Vec<Turn>> {
    let mut limits = BTreeMap::new();
    for (workspace, thread) in std::mem::take(&mut writes.changed_threads) {
        let ordered = rules.of(&workspace).consumers.iter().filter(|(_, consumer)| consumer.ordered);
        limits.extend(ordered.map(|(name, consumer)| ((thread, name.clone()), thread_order::most_joined(consumer))));
    }
    for turn in &waiting {
        let limit = rules.consumer_of(turn).map_or(1, thread_order::most_joined);
        limits.insert((turn.thread, turn.consumer.clone()), limit);
    }

    let mut unfinished = turns::first_unfinished(conn, &limits).await?;
    let customer_wrote_in = std::mem::take(&mut writes.customer_wrote_in);
    for turn in unfinished.iter_mut().chain(&mut waiting).filter(|turn| customer_wrote_in.contains(&turn.thread)) {
        if let Some(policy) = rules.consumer_of(turn) {
            stale_turns::note_customer_wrote(turn, policy, writes);
        }
    }
    unfinished.sort_by_key(|turn| (!turn.holds_its_thread(), turn.arrival()));
    let mut threads = BTreeMap::<_, Vec<_>>::new();
    unfinished.into_iter().for_each(|turn| threads.entry((turn.thread, turn.consumer.clone())).or_default().push(turn));

    let first_turns = BTreeSet::from_iter(threads.values().map(|turns| turns[0].key()));
    for turn in waiting.into_iter().filter(|turn| !first_turns.contains(&turn.key())) {
        thread_order::queue_in_its_thread(turn, now, writes);
    }
    let may_move = |turns: &Vec<Turn>| thread_order::may_advance(&turns[0]);
    let threads = load(conn, rules, threads.into_values().filter(may_move).collect(), now).await?;
    Ok(threads.into_iter().filter_map(|thread| thread.advance(now, writes)).collect())
}

/// `threads` has the first unfinished turns of each.
async fn load(conn: &mut Conn, rules: &Rules, threads: Vec<Vec<Turn>>, now: Time) -> Result<Vec<Thread>> {
    let first_turns = Vec::from_iter(threads.iter().map(|turns| &turns[0]));
    let turn_gap = |turn: &Turn| rules.consumer_of(turn)?.turn_gap;
    let source = |turn: &Turn| Some(SourceId { workspace: turn.workspace.clone(), source: turn.source.clone()? });
    let with_gap = Vec::from_iter(first_turns.iter().copied().filter(|turn| turn_gap(turn).is_some()));

    let conversations = Vec::from_iter(first_turns.iter().map(|turn| (&turn.workspace, &turn.scope)));
    let albums = albums::waiting_in(conn, conversations.into_iter()).await?;
    let heard_at =
        conversations::heard_at(conn, with_gap.iter().map(|turn| (turn.conversation, turn.thread)).collect());
    let heard_at = heard_at.await?;
    let watermarks = watermarks::load(conn, with_gap.into_iter().filter_map(source).collect()).await?;

    let thread = |turns: Vec<Turn>| {
        let first = &turns[0];
        let silence = turn_gap(first).map(|turn_gap| Silence {
            since: heard_at[&first.thread],
            watermark: source(first).map_or(Watermark::up_to_date(now), |source| watermarks[&source]),
            turn_gap,
        });
        let (policy, consumer) = (&rules.of(&first.workspace).policy, rules.consumer_of(first)?);
        let waiting_albums = albums.get(&first.thread).map_or(&[][..], Vec::as_slice);
        Some(Thread::new(turns, waiting_albums, silence, policy, consumer))
    };
    Ok(threads.into_iter().filter_map(thread).collect())
}
