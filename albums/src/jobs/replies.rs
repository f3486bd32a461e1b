//! Getting each part of a reply to intake, and letting intake send it once its try is recorded as begun.

use std::sync::Arc;

use albumd_platform::{
    current::Current,
    names::ConsumerName,
    tasks::{Tasks, Worker},
    time::Time,
};
use albumd_proto::{
    relay::v1::{NotSent, PartAnswer, PartQuestion, ReplyKey, part_answer::Step, question::About},
    v1 as pb,
};
use bytes::Bytes;
use tokio::time::{Duration, Instant, timeout_at};

use super::queue::JobQueue;
use crate::{
    context::{Workspace, Workspaces},
    error::Error,
    intake_client::{self, Asked},
    rules::jobs::{Conflict, Draft, LeaseId, NewReply, Reply, ReplyEvent, Staleness, Turn, WorkerAction, WorkerReport},
    store::Database,
};

/// Where a reply comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Replier {
    Worker { even_if_stale: bool },
    Push,
}

impl JobQueue {
    /// Stores a reply and ends its lease, or says why its turn was taken back instead.
    ///
    /// Intake checks it first and gets its first part ready, so that one commit both stores it and begins that part.
    pub(crate) async fn reply(
        &self,
        consumer: &ConsumerName,
        lease: LeaseId,
        given: pb::Reply,
        replier: Replier,
    ) -> Result<Option<Staleness>, Error> {
        let (draft, data) = Draft::new(given)?;
        let even_if_stale = replier == Replier::Worker { even_if_stale: true };
        let mut new = NewReply::new(&draft, even_if_stale, replier == Replier::Push, rand::random(), Time::now());
        let (mut asked, has_data) = (None, data.iter().any(|data| !data.is_empty()));

        // Whatever is wrong with the lease, the transaction says so.
        let turn = self.workspace.store.turn_under(consumer, lease).await?;
        if let Some(turn) = turn.filter(|turn| turn.awaits_reply(&new, Time(i64::MIN)) == Ok(true)) {
            let time = if new.reply.has_files { new.reply.time_to_ask() } else { intake_client::TIMEOUT };
            (asked, new.answer) = ask_intake(&self.workspace, &turn, &new.reply, data, time).await?.unzip();
            match &new.answer {
                Some(PartAnswer { step: Some(Step::Unfit(unfit)), .. }) => {
                    return Err(Error::Invalid(field_of(&unfit.field), unfit.problem.clone()));
                }
                // A turn whose messages are gone is stale, whatever intake makes of that.
                Some(PartAnswer { step: Some(Step::CannotReply(cause)), .. }) if turn.has_content() => {
                    return Err(Error::Conflict(Conflict::CannotReply, cause.clone()));
                }
                // Only intake can store the data.
                answer if has_data && answer.as_ref().is_none_or(|it| it.plan.is_empty()) && turn.has_content() => {
                    return Err(Error::IntakeSilent);
                }
                // It is stored as resting, so that any replica asks again in a second, even if this one is shutting down.
                None => new.answer = Some(silence()),
                Some(_) => {}
            }
        }
        let try_id = new.reply.try_id;
        let status = self.report(consumer, lease, WorkerAction::Reply(new.into())).await?;
        self.typing.stop(lease);
        asked.filter(|_| status.begun_try == Some(try_id)).into_iter().for_each(Asked::begin);
        Ok(status.stale)
    }
}

fn field_of(name: &str) -> &'static str {
    let fields = ["reply.text", "reply.files", "reply.quote_message_id", "reply.provider_json"];
    fields.into_iter().find(|field| field.ends_with(name)).unwrap_or("reply")
}

/// Has intake get the next part of a turn's reply ready. `None` if intake cannot be asked or does not answer.
async fn ask_intake(
    workspace: &Workspace,
    turn: &Turn,
    reply: &Reply,
    data: Vec<Bytes>,
    time: Duration,
) -> Result<Option<(Asked, PartAnswer)>, Error> {
    // The database may have been restored, in which case the part may have been sent.
    let (Some(lease), true) = (turn.lease_id(), workspace.database.allows_leases().await?) else { return Ok(None) };
    let question = PartQuestion {
        reply: Some(ReplyKey { lease_id: lease.to_string(), consumer: turn.consumer.to_string() }),
        message_ids: workspace.store.last_messages(turn).await?.into_iter().map(|id| id.0.into()).collect(),
        time_limit: time.as_micros() as i64,
        ..reply.question(lease.number)
    };
    let mut asked = workspace.intake.open(workspace.name(), About::Part(question), data);
    let answer = asked.ask_one(&turn.scope.account, time).await;
    Ok(answer.and_then(|answer| Some((asked, answer.part?))))
}

/// Asks intake about each reply whose next try has come due in this process.
pub(crate) struct ReplySender {
    pub database: Database,
    pub workspaces: Current<Workspaces>,
    pub tasks: Tasks,
}

impl Worker for ReplySender {
    async fn step(&mut self) -> anyhow::Result<()> {
        for turn in self.database.due_replies.take().await {
            let Some(workspace) = self.workspaces.get().get(&turn.workspace).cloned() else { continue };
            self.tasks.spawn_for_client(async move {
                if let Err(error) = try_next_part(&workspace, &turn).await {
                    tracing::warn!(decision_id = %turn.id(), "a reply will be tried again: {error}");
                }
            });
        }
        Ok(())
    }
}

async fn try_next_part(workspace: &Arc<Workspace>, turn: &Turn) -> Result<(), Error> {
    let (Some(reply), Some(lease)) = (&turn.reply, turn.lease_id()) else { return Ok(()) };
    let deadline = Instant::now() + reply.time_to_ask();
    let answered = match timeout_at(deadline, workspace.reply_slots.acquire()).await {
        Ok(Ok(_slot)) => ask_intake(workspace, turn, reply, Vec::new(), deadline - Instant::now()).await?,
        _ => None,
    };
    let (asked, answer) = answered.unzip();
    let try_id = reply.try_id;
    let action = WorkerAction::OfIntake(ReplyEvent::Answered { try_id, answer: answer.unwrap_or_else(silence) }.into());
    let status = workspace.writer.report(WorkerReport { consumer: turn.consumer.clone(), lease, action }).await?;
    asked.filter(|_| status.begun_try == Some(try_id)).into_iter().for_each(Asked::begin);
    Ok(())
}

/// Stands for the answer that intake did not give. A short wait has the reply go out soon after intake is back.
fn silence() -> PartAnswer {
    let not_sent =
        NotSent { cause: "intake did not answer".into(), retry_after: Some(1_000_000), ..NotSent::default() };
    PartAnswer { plan: Vec::new(), step: Some(Step::NotSent(not_sent)) }
}
