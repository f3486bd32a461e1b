//! Noticing that all of a source's files fail, or all of its deliveries, replies or polls. One that works ends a run of failures.

use std::{sync::atomic::Ordering, time::Duration};

use albumd_platform::{
    db::{Conn, Now, Result, Rows, Sql},
    from_row,
    identity::MessageId,
    names::SourceName,
    row, sql,
    time::Time,
};
use albumd_proto::{relay::v1::Answer, v1 as pb};

use super::handle::Store;
use crate::message::{Delivery, Effect, Hold, Incoming, ItemOutcome, Reason};

const FILES: &str = "files";
const DELIVERIES: &str = "deliveries";
const REPLIES: &str = "replies";
const POLLS: &str = "polls";
const SETTING_WEBHOOK: &str = "setting_webhook";

/// A busy source looks this often for a run that another replica has begun, and not with every commit.
const ENDING_INTERVAL: Duration = Duration::from_secs(1);

struct RunRow {
    source: SourceName,
    work: String,
    first_at: Time,
    last_at: Time,
    messages: i64,
    reason: String,
}
from_row!(RunRow { source, work, first_at, last_at, messages, reason });

impl Store {
    /// Records a failed attempt at a file. A retry is not counted, since its message has been.
    pub(super) fn failure_of_file(&self, source: &SourceName, id: MessageId, reason: Reason, is_retry: bool) -> Sql {
        self.failure(source, FILES, id, &reason.to_string(), !is_retry)
    }

    /// Records that the media store has refused a file which came inside a delivery.
    pub(crate) async fn note_unstored_file(&self, incoming: &Incoming) -> Result<()> {
        let failure = self.failure_of_file(&incoming.source, incoming.id.first_message(), Reason::StoreFailed, false);
        self.db.execute(failure).await.map(drop)
    }

    pub(super) fn end_of_failing_files(&self, source: &SourceName) -> Sql {
        self.end(source, FILES)
    }

    /// Records that the provider has refused the reply to a message for good.
    pub(crate) async fn note_refused_reply(&self, source: &SourceName, answered: MessageId) -> Result<()> {
        self.db.execute(self.failure(source, REPLIES, answered, "refused", true)).await.map(drop)
    }

    pub(super) fn end_of_refused_replies(&self, source: &SourceName) -> Sql {
        self.end(source, REPLIES)
    }

    /// Records why a poll has failed. `None` ends the run.
    pub(crate) async fn note_polls(&self, source: &SourceName, failure: Option<&str>) -> Result<()> {
        self.note_call(source, POLLS, failure).await
    }

    /// Records whether a put has set the source's webhook.
    pub(crate) async fn note_webhook(&self, source: &SourceName, is_set: bool) -> Result<()> {
        self.note_call(source, SETTING_WEBHOOK, (!is_set).then_some("failed")).await
    }

    /// These calls are about no message, and take no lock of the workspace, which may have been purged.
    async fn note_call(&self, source: &SourceName, work: &str, failure: Option<&str>) -> Result<()> {
        let upsert = "
            INSERT INTO failure_runs (workspace, source, work, first_at, last_at, messages, last_message, reason)
            SELECT workspace, ?, ?, ?, ?, 0, ?, ? FROM workspaces WHERE workspace = ?
            ON CONFLICT (workspace, source, work) DO UPDATE SET last_at = excluded.last_at, reason = excluded.reason";
        let statement = match failure {
            Some(reason) => sql!(upsert, source, work, Now, Now, Vec::<u8>::new(), reason, &self.workspace),
            None => self.end(source, work),
        };
        self.db.execute(statement).await.map(drop)
    }

    /// A delivery that changes a message ends a run. Receipts and the like do not, since they come between messages.
    pub(super) fn note_outcome(&self, tx: &mut Conn, incoming: &Incoming, delivery: &Delivery) {
        let source = &incoming.source;
        let Some(known) = self.signals.sources.get(source) else { return };
        if incoming.files.iter().any(|file| file.object().is_some()) {
            tx.defer("failure_runs", self.end_of_failing_files(source));
        }
        let is_applied = |item: &ItemOutcome| !matches!(item.effect, Effect::Ignored(_) | Effect::Held(_));
        if delivery.items.iter().any(is_applied) {
            let has_held = known.has_held.swap(false, Ordering::Relaxed);
            if known.run_ended.allows(delivery.received_at, ENDING_INTERVAL) || has_held {
                tx.defer("failure_runs", self.end(source, DELIVERIES));
            }
        } else if matches!(delivery.hold, Some(Hold::Unreadable(_))) && !incoming.replayed {
            known.has_held.store(true, Ordering::Relaxed);
            tx.defer("failure_runs", self.failure(source, DELIVERIES, incoming.id.first_message(), "unreadable", true));
        }
    }

    fn failure(&self, source: &SourceName, work: &str, message: MessageId, reason: &str, is_counted: bool) -> Sql {
        let upsert = "
            INSERT INTO failure_runs AS r (workspace, source, work, first_at, last_at, messages, last_message, reason)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (workspace, source, work) DO UPDATE SET last_at = excluded.last_at, reason = excluded.reason,
                messages = r.messages + CASE WHEN r.last_message = excluded.last_message THEN 0 ELSE excluded.messages END,
                last_message = excluded.last_message";
        sql!(upsert, &self.workspace, source, work, Now, Now, i64::from(is_counted), message, reason)
    }

    fn end(&self, source: &SourceName, work: &str) -> Sql {
        let delete =
            "WITH ended AS (?) DELETE FROM failure_runs WHERE (workspace, source, work) IN (SELECT * FROM ended)";
        sql!(delete, Rows::from_iter([row![&self.workspace, source, work]]))
    }

    /// Adds the runs of each configured source to an answer that has the sources' other figures.
    pub(crate) async fn add_failure_runs(&self, answer: &mut Answer) -> Result<()> {
        let query = "SELECT source, work, first_at, last_at, messages, reason FROM failure_runs WHERE workspace = ?";
        let rows: Vec<RunRow> = self.db.read().await?.all(sql!(query, &self.workspace)).await?;
        for RunRow { source, work, first_at, last_at, messages, reason } in rows {
            let Some((activity, settings)) = answer.sources.get_mut(&*source).zip(self.settings.sources.get(&source))
            else {
                continue;
            };
            let run =
                pb::FailureRun { first_at: Some(first_at.into()), last_at: Some(last_at.into()), messages, reason };
            let has_had_delivery = activity.last_delivery_at.map(Time::from) > Some(last_at);
            match &*work {
                FILES => activity.failing_files = Some(run),
                REPLIES => activity.refused_replies = Some(run),
                DELIVERIES => activity.failing_deliveries = Some(run),
                POLLS if !settings.has_route() => drop(answer.failing_polls.insert(source.to_string(), run)),
                SETTING_WEBHOOK if self.settings.is_stored && !has_had_delivery => {
                    answer.unset_webhooks.push(source.to_string());
                }
                _ => {}
            }
        }
        Ok(())
    }
}
