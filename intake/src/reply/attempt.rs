//! One try at one part of a reply.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    db::GroupError,
    time::{Time, duration_of},
};
use albumd_proto::relay::v1::{
    self as relay, PartAnswer, PartQuestion, PartReport, Ready, part_answer::Step, part_question::Content,
    part_report::Outcome,
};
use anyhow::Context;
use tokio::{
    sync::oneshot,
    time::{Instant, sleep, timeout, timeout_at},
};

use super::{
    chat::Chat,
    draft,
    files::{DraftFiles, Tools},
};
use crate::{
    albums_client::Connection,
    context::{Workspace, public_url_of, webhook_path},
    message::{self, FinishedTry, Mark, NotSent, Part, SendOutcome},
    metrics,
    providers::{Call, FileAccess, Prepared, Unfit},
    store::Work,
};

/// How long a request may take. One with files gets more, by their size.
const TIME_FOR_TEXT: Duration = Duration::from_secs(20);
const TIME_FOR_FILES: Duration = Duration::from_mins(1);
const SLOWEST_UPLOAD: u64 = 256 << 10;

const LONGEST_WAIT_FOR_VERDICT: Duration = Duration::from_secs(20);

/// An answer must be on its way this long before its question closes.
const TIME_TO_ANSWER: Duration = Duration::from_secs(1);

/// A part in doubt that the provider has not listed within this time is left to a person.
const LOOKED_UP_FOR: Duration = Duration::from_mins(10);

/// The least that a rate limit holds a chat for.
const SHORTEST_HOLD: Duration = Duration::from_secs(1);

/// The replica of the albums service that asks about a part.
pub(crate) struct Asker<F> {
    pub question_id: i64,
    pub connection: Connection,
    /// Gives it the answer.
    pub answer: F,
    /// Whether the try has been recorded as begun.
    pub verdict: oneshot::Receiver<bool>,
}

/// Answers the question, and then makes the try if that begins. After an error before the answer, there is none.
pub(crate) async fn answer_about_part(
    tools: &Tools,
    workspace: &Arc<Workspace>,
    question: PartQuestion,
    Asker { question_id, connection, answer, verdict }: Asker<impl FnOnce(PartAnswer)>,
) -> anyhow::Result<()> {
    let deadline = Instant::now() + duration_of(question.time_limit).saturating_sub(TIME_TO_ANSWER);
    let mut plan = Vec::new();
    let found = async {
        let stored: Option<Part> = match &question.content {
            Some(Content::Part(part)) => Some(minicbor::decode(part).map_err(anyhow::Error::from)?),
            _ => None,
        };
        // A repeat must be the very same call, even if the customer has since deleted the message that it went by.
        let first_answered =
            stored.as_ref().and_then(|part| part.answered).filter(|_| question.in_doubt_since.is_some());
        let ids = first_answered.map_or_else(|| question.message_ids.clone(), |id| vec![id.0.into()]);
        let chat = Chat::of(workspace, &ids).await?.map_err(Step::CannotReply)?;
        let part = match question.content.as_ref().zip(question.reply.as_ref()).context("the question is empty")? {
            (Content::Part(_), _) => stored.unwrap_or_default(),
            (Content::Draft(reply), key) => {
                let files = DraftFiles { tools, store: &workspace.store, connection: &connection, question_id };
                let parts = draft::split(&chat, (key, reply), files, deadline).await?.map_err(refusal_of)?;
                plan = Result::from_iter(parts.iter().map(minicbor::to_vec)).map_err(anyhow::Error::from)?;
                // The worker need not wait for an upload to the provider, nor the albums service keep its data meanwhile.
                parts.into_iter().next().filter(|_| reply.files.is_empty()).ok_or(wait_for(Duration::ZERO))?
            }
        };
        Ok((chat, part))
    };
    let (chat, part): (_, Part) = match found.await {
        Ok(found) => found,
        Err(NoTry::Failed(error)) => return Err(error),
        Err(NoTry::Answer(step)) => {
            answer(PartAnswer { plan, step: Some(step) });
            return Ok(());
        }
    };

    let quoted = match part.quote {
        Some(id) => chat.message(id).await?,
        None => None,
    };
    let route = webhook_path(workspace.name(), &chat.answered.source);
    let webhook_url =
        tools.files.public_url.as_ref().filter(|_| chat.source.has_route()).map(|url| public_url_of(url, &route));
    let call = Call {
        to: &chat.to,
        part: &part,
        quoted: quoted.as_ref(),
        mark: Mark(question.mark),
        uses_fallback: question.uses_fallback,
        in_doubt_since: question.in_doubt_since.map(Time),
        files: &FileAccess { signed_at: Time(question.marked_at), ..tools.files.clone() },
        webhook_url: webhook_url.as_deref(),
    };
    let attempt = Attempt { chat: &chat, question: &question, call: &call };
    let (ready, step) = match attempt.get_ready(deadline).await {
        Ok((prepared, under_way)) => {
            let step = Step::Ready(attempt.ready(&prepared));
            (Some((prepared, under_way)), step)
        }
        Err(NoTry::Answer(step)) => (None, step),
        Err(NoTry::Failed(error)) => return Err(error),
    };
    answer(PartAnswer { plan, step: Some(step) });

    let Some((prepared, _under_way)) = ready else { return Ok(()) };
    match timeout(LONGEST_WAIT_FOR_VERDICT, verdict).await {
        Ok(Ok(true)) => Ok(attempt.send(prepared).await?),
        // The albums service may have recorded the try as begun, and been unable to say so.
        _ => Ok(attempt.report(Outcome::NotSent(relay::NotSent::default()), Vec::new()).await?),
    }
}

/// Why a question leads to no try.
enum NoTry {
    Answer(Step),
    Failed(anyhow::Error),
}

impl From<Step> for NoTry {
    fn from(step: Step) -> Self {
        Self::Answer(step)
    }
}

impl From<anyhow::Error> for NoTry {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

fn refusal_of(unfit: Unfit) -> Step {
    match unfit {
        Unfit::Field(field, problem) => Step::Unfit(relay::Unfit { field: field.into(), problem }),
        Unfit::CannotReply(cause) => Step::CannotReply(cause),
    }
}

struct Attempt<'a> {
    chat: &'a Chat,
    question: &'a PartQuestion,
    call: &'a Call<'a>,
}

impl<'a> Attempt<'a> {
    async fn get_ready(&self, deadline: Instant) -> Result<(Prepared<'a>, UnderWay<'a>), NoTry> {
        let (sending, is_in_doubt) = (self.chat.sending(), self.call.in_doubt_since.is_some());
        if self.question.found_id.is_some() || (is_in_doubt && !sending.repeats_safely()) {
            return Err(self.settle(deadline).await?.into());
        }
        let under_way = UnderWay::enter(self.chat).map_err(wait_for)?;
        let too_slow = |cause: &str| Step::NotSent(relay::NotSent { cause: cause.into(), ..relay::NotSent::default() });
        let prepared = timeout_at(deadline, sending.prepare(self.call)).await;
        let prepared = match prepared.map_err(|_| too_slow("the provider did not answer in time"))? {
            Ok(prepared) => prepared,
            Err(not_sent) => return Err(Step::NotSent(self.heed(not_sent).await).into()),
        };
        // This comes last, so that the check for staleness sees all that has come until just before the send.
        if self.question.needs_relay {
            let relayed = timeout_at(deadline, self.until_relayed()).await;
            relayed.map_err(|_| too_slow("the source's newer messages have yet to reach the albums service"))??;
        }
        Ok((prepared, under_way))
    }

    /// Any replica may be relaying, so only the database can say that it has.
    async fn until_relayed(&self) -> anyhow::Result<()> {
        let (store, source) = (&self.chat.workspace.store, &self.chat.answered.source);
        let Some(last) = store.last_unrelayed(source).await? else { return Ok(()) };
        let mut pause = Duration::from_millis(2);
        loop {
            sleep(pause).await;
            if store.relayed_through(source).await? >= last {
                return Ok(());
            }
            pause = pause.mul_f32(1.3).min(Duration::from_millis(250));
        }
    }

    fn ready(&self, prepared: &Prepared<'_>) -> Ready {
        let Chat { workspace, answered, .. } = self.chat;
        let echo_key = || message::echo_key(workspace.name(), &answered.scope, &self.call.part.pieces);
        Ready {
            uses_fallback: prepared.uses_fallback,
            mark_key: prepared.is_marked.then(|| self.call.mark.key()),
            echo_key: prepared.has_plain_echo.then(echo_key),
            time_limit: time_for(self.call.part).as_micros() as i64,
        }
    }

    async fn send(&self, prepared: Prepared<'_>) -> Result<(), GroupError> {
        let (Chat { workspace, answered, .. }, began_at) = (self.chat, Time::now());
        // A provider would go on showing typing that was renewed just after the reply.
        self.chat.state.typing().remove(&answered.id());
        let outcome = in_time(self.call.part, prepared.send).await;
        metrics::count_send(workspace.name(), &answered.source, &outcome);
        match outcome {
            SendOutcome::Accepted(ids) => self.accept(ids, began_at).await,
            SendOutcome::NotSent(not_sent) => {
                self.report(Outcome::NotSent(self.heed(not_sent).await), Vec::new()).await
            }
            SendOutcome::Unknown(cause) => {
                let (workspace, source) = (&**workspace.name(), &*answered.source);
                tracing::warn!(workspace, source, message_id = %answered.id(), "nobody knows yet whether a reply was sent");
                self.report(Outcome::Unknown(cause), Vec::new()).await
            }
        }
    }

    /// Takes a part in doubt as sent if the provider has a message for it that is no other part's.
    async fn settle(&self, deadline: Instant) -> anyhow::Result<Step> {
        let since = self.call.in_doubt_since.unwrap_or_else(Time::now);
        let look_up = || self.chat.sending().look_up(self.call).filter(|_| Time::now().since(since) < LOOKED_UP_FOR);
        let (candidates, otherwise) = match &self.question.found_id {
            Some(id) => (vec![id.clone()], Step::AwaitsReport(true)),
            None => match look_up() {
                Some(ids) => {
                    (timeout_at(deadline, ids).await.unwrap_or_default(), Step::NotSent(relay::NotSent::default()))
                }
                None => return Ok(Step::AwaitsReport(true)),
            },
        };
        for id in candidates {
            let sent = self.chat.envelope(self.call.mark, None, since).messages_of(self.call.part, vec![id.clone()]);
            let ids = sent.iter().map(|sent| sent.fact.message_id(self.chat.workspace.name())).collect();
            let mark = self.chat.workspace.store.first_whole(ids).await?.and_then(|message| message.mark);
            if mark.is_none_or(|mark| mark == self.call.mark) {
                self.accept(vec![id], since).await?;
                return Ok(Step::AwaitsReport(true));
            }
        }
        Ok(otherwise)
    }

    async fn accept(&self, ids: Vec<String>, began_at: Time) -> Result<(), GroupError> {
        let Call { mark, quoted, part, .. } = *self.call;
        self.report(Outcome::Accepted(mark.0), self.chat.envelope(mark, quoted, began_at).messages_of(part, ids)).await
    }

    /// Has a rate limit hold for other replies too, counts a final refusal, and puts each as the albums service takes it.
    async fn heed(&self, not_sent: NotSent) -> relay::NotSent {
        let refusal = |cause, wait: Option<Duration>| {
            let retry_after = wait.map(|wait| wait.as_micros() as i64);
            relay::NotSent { cause, retry_after, ..relay::NotSent::default() }
        };
        match not_sent {
            NotSent::ForNow(cause) => refusal(cause, None),
            NotSent::TooFast(cause, wait) => {
                let wait = wait.map(|wait| wait.clamp(SHORTEST_HOLD, Duration::from_hours(24)));
                self.chat.state.pace().hold(&self.chat.answered.scope, wait.unwrap_or(SHORTEST_HOLD), Time::now());
                refusal(cause, wait)
            }
            NotSent::TooFastForChat(cause, wait) => refusal(cause, Some(wait)),
            NotSent::NeedsFallback(cause) => {
                relay::NotSent { uses_fallback: true, ..refusal(cause, Some(Duration::ZERO)) }
            }
            NotSent::ForGood(cause) => {
                let Chat { workspace, answered, .. } = self.chat;
                let (name, source) = (&**workspace.name(), &*answered.source);
                tracing::warn!(workspace = name, source, message_id = %answered.id(), "the provider has refused a reply");
                let _only_the_status_needs_it =
                    workspace.store.note_refused_reply(&answered.source, answered.id()).await;
                relay::NotSent { is_final: true, ..refusal(cause, None) }
            }
        }
    }

    async fn report(&self, outcome: Outcome, sent: Vec<message::SentMessage>) -> Result<(), GroupError> {
        let report =
            PartReport { reply: self.question.reply.clone(), try_id: self.question.try_id, outcome: Some(outcome) };
        let (source, answered) = (self.chat.answered.source.clone(), self.chat.answered.id());
        self.chat.workspace.commits.submit(Work::Try(FinishedTry { source, report, answered, sent })).await.map(drop)
    }
}

/// Counts a request against its account until it is dropped.
struct UnderWay<'a>(&'a Chat);

impl<'a> UnderWay<'a> {
    /// An error says how long to wait.
    fn enter(chat: &'a Chat) -> Result<Self, Duration> {
        chat.state.pace().enter(&chat.answered.scope, Time::now()).map(|()| Self(chat))
    }
}

impl Drop for UnderWay<'_> {
    fn drop(&mut self) {
        self.0.state.pace().leave(&self.0.answered.scope, Time::now());
    }
}

/// A provider that stays silent may still have sent the part.
async fn in_time(part: &Part, send: impl Future<Output = SendOutcome>) -> SendOutcome {
    let outcome = timeout(time_for(part), send).await;
    outcome.unwrap_or_else(|_| SendOutcome::Unknown("the provider did not answer in time".into()))
}

fn time_for(part: &Part) -> Duration {
    match message::files_of(&part.pieces).map(|file| file.stored.size).sum::<u64>() {
        0 => TIME_FOR_TEXT,
        bytes => TIME_FOR_FILES + Duration::from_secs(bytes / SLOWEST_UPLOAD),
    }
}

/// Has the part asked about again after a wait that is no failure.
fn wait_for(wait: Duration) -> Step {
    let cause = if wait > SHORTEST_HOLD { "it waits for the provider's rate limit".into() } else { String::new() };
    Step::NotSent(relay::NotSent { cause, retry_after: Some(wait.as_micros() as i64), ..relay::NotSent::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_text_that_the_provider_does_not_answer_within_twenty_seconds_is_in_doubt() {
        let accepted_after = async |seconds| {
            sleep(Duration::from_secs(seconds)).await;
            SendOutcome::Accepted(Vec::new())
        };
        assert!(matches!(in_time(&Part::default(), accepted_after(19)).await, SendOutcome::Accepted(_)));
        assert!(matches!(in_time(&Part::default(), accepted_after(21)).await, SendOutcome::Unknown(_)));
    }
}
