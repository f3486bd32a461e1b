//! Making turns of the jobs of formats 1 and 2, in which each job had a state and a lease of its own.
//!
//! Every job first becomes a turn. Those that went out together are joined once all have been moved.

use std::collections::{BTreeMap, BTreeSet};

use albumd_platform::{
    db::{Db, Record, Rows, old_formats::OldTable},
    identity::{ConversationKey, DecisionId, MessageId, Scope, ThreadKey},
    names::{ConsumerName, SourceName, WorkspaceName},
    position::Position,
    row, sql,
    telemetry::Trace,
    time::Time,
};
use albumd_proto::v1 as pb;
use anyhow::Context;
use minicbor::Decode;

use crate::{
    rules::{
        jobs::{Attempts, Content, Job, Lease, LeaseNumber, OperatorAction, SendAttempt, Turn, TurnState, TurnWrites},
        messages::TimeOrder,
    },
    store::tables::{reviews, turns},
};

/// A job's record in format 2. That of format 1 has its first fields. It describes released data, so it never changes.
#[derive(Decode)]
#[cbor(map)]
pub(super) struct OldJob {
    #[n(0)]
    decision: DecisionId,
    #[n(1)]
    consumer: ConsumerName,
    #[n(2)]
    conversation: ConversationKey,
    #[n(3)]
    scope: Scope,
    #[n(4)]
    arrival: Position,
    #[n(5)]
    size: usize,
    #[cbor(n(6), default)]
    trace: Trace,
    #[n(7)]
    created_at: Time,
    #[n(8)]
    updated_at: Time,
    #[n(9)]
    state: TurnState,
    #[n(10)]
    due_at: Option<Time>,
    /// The end of its wait for files, or else of its back-off.
    #[n(11)]
    not_before: Time,
    #[cbor(n(12), default)]
    awaited: Vec<MessageId>,
    #[n(13)]
    attempts: i32,
    #[n(14)]
    attempts_spent: u16,
    #[n(15)]
    lease: Option<LeaseNumber>,
    /// The other jobs of the turn that began with it.
    #[cbor(n(16), default)]
    rest_of_turn: Vec<DecisionId>,
    #[cbor(n(17), default)]
    last_error: String,
    #[cbor(n(18), default)]
    erased: bool,
    #[n(19)]
    thread: Option<ThreadKey>,
    #[n(21)]
    failing_since: Option<Time>,
    #[n(22)]
    send: Option<SendAttempt>,
    #[cbor(n(23), default)]
    send_note: String,
    #[n(24)]
    operator_action: Option<OperatorAction>,
    #[n(26)]
    source: Option<SourceName>,
}

impl OldJob {
    fn into_turn(self, workspace: WorkspaceName) -> Turn {
        let (whole_at, retry_at) = if self.awaited.is_empty() {
            (self.created_at, self.not_before)
        } else {
            (self.not_before, Time::default())
        };
        let job = Job {
            decision: self.decision,
            arrival: self.arrival,
            written_at: Time(self.arrival.0),
            created_at: self.created_at,
            size: self.size,
            trace: self.trace,
            content: if self.erased { Content::Erased } else { Content::Present },
            awaited: self.awaited,
            whole_at,
            has_unseen_content: false,
            last_written: TimeOrder { sort_time: Time(self.arrival.0), arrival: self.arrival },
            ends_turn: false,
            is_made_on_arrival: false,
        };
        let (total, spent, failing_since) = (self.attempts, self.attempts_spent, self.failing_since);
        Turn {
            workspace,
            consumer: self.consumer,
            scope: self.scope,
            conversation: self.conversation,
            thread: self.thread.unwrap_or_else(|| self.conversation.thread("")),
            source: self.source,
            jobs: vec![job],
            state: self.state,
            due_at: self.due_at,
            updated_at: self.updated_at,
            owed_since: None,
            attempts: Attempts { total, spent, failing_since, retry_at, ..Attempts::default() },
            lease: self.lease.map(Lease::new),
            send: self.send,
            last_error: self.last_error,
            send_note: self.send_note,
            operator_action: self.operator_action,
            revision: 0,
            customer_wrote: false,
            is_reopened: false,
            late_decisions: Vec::new(),
            was_answered_by_staff: false,
            overruled_staff: None,
            was_skipped: false,
            reply: None,
            reply_reviews: 0,
            reopened_as: None,
        }
    }
}

pub(super) async fn move_jobs(
    db: &Db,
    name: &'static str,
    read: fn(&[u8]) -> anyhow::Result<OldJob>,
) -> anyhow::Result<()> {
    let mut table = OldTable::new(db, name, "workspace, decision_id, record", "length(record)");
    while let Some((mut tx, rows)) = table.next_page::<(_, DecisionId, Vec<u8>)>().await? {
        let (mut writes, mut to_join) = (TurnWrites::default(), Rows::default());
        for (workspace, id, record) in rows {
            let job = read(&record).with_context(|| table.damaged(id))?;
            // An erased job is looked at again too, since it must not go on waiting if nothing joins it.
            if !job.rest_of_turn.is_empty() || job.erased {
                to_join.push(row![id, &job.consumer, Record(&job.rest_of_turn)]);
            }
            writes.put_new(job.into_turn(workspace));
        }
        turns::save(&mut tx, &mut writes);
        tx.defer("format_2_turns", sql!("INSERT INTO format_2_turns (id, consumer, rest_of_turn) ?", to_join));
        tx.commit().await?;
    }
    Ok(())
}

pub(super) async fn join_turns(db: &Db) -> anyhow::Result<()> {
    type Row = (DecisionId, ConsumerName, Record<Vec<DecisionId>>);
    // Each of the other jobs is loaded, and its record is about thirty times as long as its id.
    let mut table = OldTable::new(db, "format_2_turns", "id, consumer, rest_of_turn", "30 * length(rest_of_turn)");
    while let Some((mut tx, rows)) = table.next_page::<Row>().await? {
        let mut keys = BTreeSet::new();
        for (id, consumer, Record(rest)) in &rows {
            keys.extend(rest.iter().chain([id]).map(|job| (*job, consumer.clone())));
        }
        let mut stored =
            BTreeMap::from_iter(turns::load(&mut tx, keys).await?.into_iter().map(|turn| (turn.key(), turn)));
        let reviews = reviews::load(&mut tx, stored.values().map(Turn::review_id).collect()).await?;
        let held =
            BTreeSet::from_iter(reviews.iter().filter(|review| review.resolution.is_none()).map(|review| review.id));

        let (mut writes, mut rows, mut freed_threads) = (TurnWrites::default(), rows, BTreeMap::new());
        rows.sort_by_key(|(.., Record(rest))| rest.is_empty());
        for (id, consumer, Record(rest)) in rows {
            let Some(mut turn) = stored.remove(&(id, consumer.clone())) else { continue };
            for key in rest.into_iter().map(|job| (job, consumer.clone())) {
                // Format 1 gave each job of a turn its own review, and let each be requeued and released alone.
                if stored.get(&key).is_some_and(|other| are_in_step(&turn, other) && !held.contains(&other.review_id()))
                {
                    join(&mut turn, stored.remove(&key).expect("it has just been found"));
                }
            }
            if turn.state.is_waiting() && !turn.has_content() {
                (turn.state, turn.due_at) = (TurnState::Dismissed, None);
                freed_threads.insert((turn.thread, consumer), 1);
            }
            writes.put_new(turn);
        }
        turns::save(&mut tx, &mut writes);
        // A claim checks again that such a turn is the next of its thread.
        for next in turns::first_unfinished(&mut tx, &freed_threads).await? {
            if next.state == TurnState::Blocked {
                writes.put(Turn { state: TurnState::Ready, ..next });
            }
        }
        turns::save(&mut tx, &mut writes);
        tx.commit().await?;
    }
    Ok(())
}

/// An erased job that was dismissed on an earlier page is still in step with the waiting turn that it went out in.
fn are_in_step(first: &Turn, other: &Turn) -> bool {
    let has_the_state = pb::JobState::from(first.state) == pb::JobState::from(other.state) || !other.has_content();
    first.lease == other.lease && has_the_state
}

/// The jobs keep the order in which they went out. An erased one has lost its scope and its notes.
fn join(turn: &mut Turn, other: Turn) {
    if !turn.has_content() {
        (turn.scope, turn.operator_action) = (other.scope, other.operator_action);
        (turn.last_error, turn.send_note) = (other.last_error, other.send_note);
    }
    turn.jobs.extend(other.jobs);
}
