//! Applying what workers do with their leases, and what intake says of their replies.

use std::collections::{BTreeMap, BTreeSet};

use albumd_platform::{db::Result, identity::DecisionId, names::WorkspaceName, telemetry::Trace, time::retry_delay};

use albumd_proto::relay::v1::{Evidence, part_report::Outcome};

use super::{locked::LockedTx, pauses::pause_for};
use crate::{
    rules::{
        albums::message_ids,
        jobs::{
            ConsumerPolicy, JobTemplate, LeaseStatus, Rejection, ReplyCount, ReplyEvent, ReportRules, ReportedTurns,
            StaffActivity, Turn, WorkerAction, WorkerReport,
        },
        review::{Resolution, Review},
    },
    store::tables::{decisions, messages, pauses, pauses::SetBy, reply_counts::ReplyCounts, reviews, turns},
};

/// Gives for each report what its worker is told.
pub(super) async fn apply(
    tx: &mut LockedTx<'_>,
    reports: &[(&WorkspaceName, &WorkerReport)],
) -> Result<Vec<Result<LeaseStatus, Rejection>>> {
    let mut turns = load(tx, reports).await?;
    let replies = reports.iter().filter(|(_, report)| matches!(report.action, WorkerAction::Reply(_)));
    let threads = replies.filter_map(|(_, report)| Some(turns.get(&report.turn())?.thread)).collect();
    let mut counts = ReplyCounts::load(&mut tx.conn, threads, tx.now).await?;
    let (mut answers, mut reviews_to_close, mut late, mut to_pause) =
        (Vec::new(), BTreeMap::new(), Vec::new(), Vec::new());
    let any_consumer = ConsumerPolicy::default();
    for &(workspace, report) in reports {
        let (rules, thread) = (tx.rules.of(workspace), turns.get(&report.turn()).map(|turn| turn.thread));
        // What intake has sent must be recorded even by a replica that has yet to learn of the consumer.
        let is_intakes = matches!(report.action, WorkerAction::OfIntake(_));
        let consumer = rules.consumers.get(&report.consumer).or(is_intakes.then_some(&any_consumer));
        let rules = consumer.ok_or(Rejection::NotFound("consumer")).map(|consumer| ReportRules {
            consumer,
            max_wait: rules.policy.max_wait,
            back_off: |attempts| retry_delay(attempts.into(), ConsumerPolicy::BACK_OFF_FACTOR),
            recent_replies: thread.map_or(0, |thread| counts.of(thread)),
        });
        let applied = rules.and_then(|rules| turns.apply((workspace, report), &rules, tx.now, &mut tx.writes));
        answers.push(applied.and_then(|applied| {
            reviews_to_close.extend(applied.review_to_close.map(|(id, resolution)| (id, (workspace, resolution))));
            late.extend(applied.late_decisions.into_iter().map(|decision| (report.turn(), decision)));
            match (applied.reply_count, thread) {
                (ReplyCount::OneMore, Some(thread)) => counts.add_one(workspace, thread, tx.now),
                (ReplyCount::TooMany, _) => to_pause.push(report.turn()),
                _ => {}
            }
            applied.answer
        }));
    }
    for turn in to_pause.iter().filter_map(|key| turns.get(key)) {
        counts.reset(&turn.workspace, turn.thread, tx.now);
        let (scopes, length) = (std::slice::from_ref(&turn.scope), ConsumerPolicy::REPLIES_COUNT_FOR);
        pause_for(tx, &turn.workspace, scopes, &[&turn.consumer], length, SetBy::Program).await?;
    }
    counts.save(&mut tx.conn);
    // A review that this transaction has opened must be found too.
    tx.save_turns();
    for mut review in reviews::load(&mut tx.conn, reviews_to_close.keys().copied().collect()).await? {
        if let Some((workspace, resolution)) =
            reviews_to_close.remove(&review.id).filter(|_| review.resolution.is_none())
        {
            review.resolution = Some(resolution);
            tx.writes.put_reviews(workspace, [review]);
        }
    }
    for (turn, decision) in late.iter().filter_map(|(key, decision)| Some((turns.get(key)?, *decision))) {
        add_late_job(tx, turn, decision).await?;
    }
    Ok(answers)
}

/// Applies each receipt and echo to the reply that it settles. An echo that could be of several settles none.
pub(super) async fn apply_evidence(tx: &mut LockedTx<'_>, all: &[(&WorkspaceName, &Evidence)]) -> Result<()> {
    let keys = all.iter().map(|(_, evidence)| evidence.key).collect();
    let (turns, mut reports) = (turns::awaiting_evidence(&mut tx.conn, &keys).await?, Vec::new());
    for &(workspace, evidence) in all {
        let has_the_key =
            |turn: &&Turn| turn.reply.iter().any(|reply| reply.evidence_keys().contains(&Some(evidence.key)));
        if let [turn] = Vec::from_iter(turns.iter().filter(has_the_key))[..]
            && let Some(lease) = turn.lease_id()
        {
            let event = ReplyEvent::Reported { try_id: 0, outcome: Outcome::Evidence(evidence.clone()) };
            let action = WorkerAction::OfIntake(event.into());
            reports.push((workspace, WorkerReport { consumer: turn.consumer.clone(), lease, action }));
        }
    }
    apply(tx, &Vec::from_iter(reports.iter().map(|(workspace, report)| (*workspace, report)))).await.map(drop)
}

async fn load(tx: &mut LockedTx<'_>, reports: &[(&WorkspaceName, &WorkerReport)]) -> Result<ReportedTurns> {
    let mut named = BTreeSet::from_iter(reports.iter().map(|(_, report)| report.turn()));
    let mut found = turns::load(&mut tx.conn, named.clone()).await?;
    // A reopened turn gets another key if a message that was written earlier joins it.
    found.iter().for_each(|turn| _ = named.remove(&turn.key()));
    found.extend(turns::with_jobs(&mut tx.conn, named.into_iter().map(|(decision, _)| decision)).await?);

    let asking = reports.iter().filter(|(_, report)| report.action.asks_about_staleness());
    let asked_about = BTreeSet::from_iter(asking.map(|(_, report)| report.turn()));
    let (asked_about, others): (Vec<_>, Vec<_>) = found.into_iter().partition(|turn| asked_about.contains(&turn.key()));
    let asked_about = pauses::with_staff_activity(&mut tx.conn, asked_about).await?;
    Ok(ReportedTurns::new(others.into_iter().map(|turn| (turn, StaffActivity::default())).chain(asked_about)))
}

/// Makes the job for photos that came while a turn was out, so that they join it now that it is reopened.
///
/// A person was asked about them then. That review is closed, unless they have decided against the photos already.
async fn add_late_job(tx: &mut LockedTx<'_>, reopened: &Turn, late: DecisionId) -> Result<()> {
    let Turn { workspace, consumer, scope, .. } = reopened;
    let review = reviews::get(&mut tx.conn, workspace, Review::id_of_late_items(late)).await?;
    let resolution = review.as_ref().and_then(|review| review.resolution.as_ref());
    let Some(decision) = decisions::load_one(&mut tx.conn, late).await? else { return Ok(()) };
    let summaries = messages::summaries(&mut tx.conn, message_ids(&decision).collect()).await?;
    let messages = Vec::from_iter(summaries.values());
    let needing_an_answer = messages.iter().filter(|message| message.why_no_job.is_none());
    let Some(arrival) = needing_an_answer.map(|message| message.arrival).min() else { return Ok(()) };
    if resolution.is_some_and(|resolution| resolution.released_to.is_none())
        || turns::get(&mut tx.conn, workspace, late, consumer).await?.is_some()
    {
        return Ok(());
    }

    let rules = tx.rules.of(workspace);
    let work = JobTemplate {
        decision: late,
        workspace,
        scope,
        thread: reopened.thread,
        source: reopened.source.as_ref(),
        arrival,
        messages: &messages,
        is_choice: false,
        is_made_on_arrival: false,
        content_wait: rules.policy.missing_wait,
        trace: Trace::default(),
    };
    tx.writes.put_new(Turn::new(&work, consumer, &rules.consumers[consumer], tx.now));
    if let Some(mut review) = review.filter(Review::is_open_for_late_items) {
        let note = "Its turn was taken back, and goes out again with it.".into();
        review.resolution = Some(Resolution { released_to: Some(consumer.clone()), note, at: tx.now });
        tx.writes.put_reviews(workspace, [review]);
    }
    tx.save_turns();
    Ok(())
}
