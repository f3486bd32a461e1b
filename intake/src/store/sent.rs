//! Storing how a try at a part has ended, and what a provider says of the messages that albumd has sent.

use albumd_platform::{db::Result, identity::MessageId, names::SourceName, telemetry::Trace};
use albumd_proto::relay::v1::{PartReport, part_report::Outcome};
use jiff::Timestamp;

use super::{
    apply_fact::{Cause, apply_fact},
    missed::Missed,
    namesakes,
    tables::{messages, reply_files},
    writes::MessageWrites,
};
use crate::message::{self, Fact, FinishedTry, InlineFile, Receipt};

/// A customer who reads a chat marks this many of its latest messages as read.
const READ_AT_ONCE: usize = 32;

/// Stores the messages that a part has become, and queues its report behind them.
pub(super) async fn record_try(writes: &mut MessageWrites<'_>, missed: &mut Missed, tried: &FinishedTry) -> Result<()> {
    let (FinishedTry { source, report, answered, sent }, trace) = (tried, &Trace::default());
    for sent in sent {
        let id = sent.fact.message_id(&writes.store.workspace);
        // A reply that was on its way while its conversation was erased must not bring that back, nor must its echo.
        if writes.is_erased(*answered) {
            writes.erase(id).await?;
            writes.erase_unknown(id, source);
            continue;
        }
        let kept = reply_files::take(&mut writes.tx, sent.files.iter().filter_map(InlineFile::object)).await?;
        let mut files = sent.files.clone();
        files.retain(|file| file.object().is_some_and(|object| kept.contains(object)));
        if let Some(target) = namesakes::find(writes, id, &sent.fact).await? {
            missed.note(writes, target.id, &sent.fact, trace).await?;
            let _a_part_is_never_too_large = apply_fact(writes, Cause { source, trace }, target, &mut files).await?;
        }
        writes.abandon(&files);
    }
    if matches!(report.outcome, Some(Outcome::Accepted(_))) {
        writes.tx.defer("failure_runs", writes.store.end_of_refused_replies(source));
    }
    writes.relay_part(source, report);
    Ok(())
}

/// Tells the albums service of a fact that may settle a part in doubt. It must come before the fact is merged.
pub(super) async fn relay_evidence(
    writes: &mut MessageWrites<'_>,
    source: &SourceName,
    id: MessageId,
    fact: &Fact,
) -> Result<()> {
    let (workspace, is_erased, stored) = (&writes.store.workspace, writes.is_erased(id), writes.get(id).await?);
    let is_new = !is_erased && stored.is_none_or(|message| !message.is_visible());
    if stored.is_none_or(|message| message.mark.is_none())
        && let Some(evidence) = message::evidence_in(workspace, fact, is_new)
    {
        writes.relay_part(source, &PartReport { outcome: Some(Outcome::Evidence(evidence)), ..PartReport::default() });
    }
    Ok(())
}

/// Marks what albumd has sent in a fact's conversation as read, and returns whether that changed anything.
pub(super) async fn mark_read(
    writes: &mut MessageWrites<'_>,
    fact: &Fact,
    through: Timestamp,
    trace: &Trace,
) -> Result<bool> {
    let key = fact.id_key(&writes.store.workspace);
    let (ids, mut changed_any) = (messages::latest_with(&mut writes.tx, key, READ_AT_ONCE).await?, false);
    writes.expect_next(&ids).await?;
    for id in ids {
        let receipt = Receipt { time: writes.lock.now, arrival: writes.lock.next_position() };
        if writes.get(id).await?.is_some_and(|message| message.id_key == key && message.is_unread_at(through))
            && let Some(message) = writes.edit(id, trace).await?
        {
            changed_any |= message.apply(fact, receipt).is_ok();
        }
    }
    Ok(changed_any)
}
