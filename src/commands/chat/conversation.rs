//! Sending the customer's lines, and following each until it is answered.

use std::{
    collections::{HashMap, HashSet},
    time::{Duration, Instant},
};

use albumd_proto::v1::{self as pb, find_decisions_request::Subject};
use anyhow::{Context, bail};
use tonic::{Code, Status};

use super::{
    input::Said,
    progress::{Progress, Stage},
};
use crate::{
    client::Client,
    commands::gateway::{InAlbum, Message, Outbox},
    config::terminal,
    failure,
    output::{count, note},
};

pub(super) struct Conversation {
    /// It is new in each chat, so no earlier history, pause or failing job affects this one. It is no number, so a bot
    /// that calls a provider by itself cannot take it for someone's address.
    pub id: String,
    outbox: Outbox,
    client: Client,
    /// How long a script's line may wait. A person has no limit, and goes on after a failure.
    time_limit: Option<Duration>,
    lines_sent: usize,
    /// The messages of lines whose sending has failed or is going on.
    partly_sent: Vec<String>,
    unanswered: Vec<Line>,
    /// The reasons that held at the last check, and since when each has.
    reasons: HashMap<String, Instant>,
    told: HashSet<String>,
}

#[derive(Clone, PartialEq)]
struct Line {
    /// An album has several. One decision covers them all.
    message_ids: Vec<String>,
    sent_at: Instant,
}

impl Conversation {
    pub(super) fn new(outbox: Outbox, client: Client, time_limit: Option<Duration>) -> Self {
        Self {
            id: format!("chat-{:08x}", rand::random::<u32>()),
            outbox,
            client,
            time_limit,
            lines_sent: 0,
            partly_sent: Vec::new(),
            unanswered: Vec::new(),
            reasons: HashMap::new(),
            told: HashSet::new(),
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        !self.unanswered.is_empty()
    }

    /// Each photo is a webhook of its own, as on a real platform, and the first has the text as its caption.
    pub(super) async fn send(&mut self, Said { text, photos }: &Said) -> anyhow::Result<()> {
        self.lines_sent += 1;
        let (line, total) = (self.lines_sent.to_string(), photos.len().max(1));
        let message_ids = Vec::from_iter((1..=total).map(|index| format!("{line}-{index}")));
        for (index, id) in (1..).zip(&message_ids) {
            let album = (total > 1).then_some(InAlbum { id: &line, index, total: Some(total) });
            let message = Message { id, text: if index == 1 { text } else { "" }, photo: photos.get(index - 1), album };
            self.partly_sent.push(id.clone());
            let delivered = self.outbox.deliver(&self.id, message).await;
            delivered.with_context(|| match index {
                1 => "intake did not take the line".into(),
                _ => format!("intake took only {} of its {total} photos", index - 1),
            })?;
        }
        self.partly_sent.retain(|id| !message_ids.contains(id));
        self.unanswered.push(Line { message_ids, sent_at: Instant::now() });
        Ok(())
    }

    /// Stops waiting for the lines that are over, and says once what holds up or has ended any that got no answer.
    pub(super) async fn check(&mut self) -> anyhow::Result<()> {
        let earlier_reasons = std::mem::take(&mut self.reasons);
        for line in self.unanswered.clone() {
            let jobs = match self.decision_on(&line).await {
                Ok(decision) => Progress::of(decision.as_ref()),
                Err(status) => vec![Progress::unknown(&status)],
            };
            let (stage, waited) = (Progress::overall(&jobs), line.sent_at.elapsed());
            if stage != Stage::Waiting {
                self.unanswered.retain(|other| *other != line);
            }
            let untold = jobs.iter().filter(|job| !self.told.contains(&job.why));
            let why = String::from_iter(untold.flat_map(|job| [" ", &job.why]));
            match (stage, self.time_limit) {
                (Stage::Answered, _) => continue,
                (Stage::Failed, Some(_)) => bail!("no answer.{why}"),
                (Stage::Waiting, Some(limit)) if waited > limit => {
                    bail!("no answer within {}.{why}", humantime::format_duration(limit))
                }
                _ => {}
            }
            for Progress { why, tell_after, .. } in jobs {
                let since = earlier_reasons.get(&why).copied().unwrap_or_else(Instant::now);
                if since.elapsed() >= tell_after && self.told.insert(why.clone()) {
                    note(format_args!("({why})"));
                }
                self.reasons.insert(why, since);
            }
        }
        if !self.is_waiting() {
            (self.reasons, self.told) = Default::default();
        }
        Ok(())
    }

    /// `None` until the albums service has the line's messages and has decided on them.
    async fn decision_on(&self, line: &Line) -> Result<Option<pb::DecisionStatus>, Status> {
        let scope = pb::Scope {
            provider: terminal::PROVIDER.into(),
            account_id: self.outbox.name.into(),
            conversation_id: self.id.clone(),
        };
        let provider_message = Some(pb::ScopedId { scope: Some(scope), id: line.message_ids[0].clone() });
        let message = match self.client.albums.clone().find_message(pb::FindMessageRequest { provider_message }).await {
            Err(status) if status.code() == Code::NotFound => return Ok(None),
            found => found?.into_inner().message.unwrap_or_default(),
        };
        let request = pb::FindDecisionsRequest { subject: Some(Subject::MessageId(message.id)), ..Default::default() };
        Ok(self.client.queues.clone().find_decisions(request).await?.into_inner().decisions.pop())
    }

    /// Deletes what still waits for an answer. albumd would otherwise try for a day to send a reply that nobody takes.
    pub(super) async fn end(self) {
        for id in self.unanswered.iter().flat_map(|line| &line.message_ids).chain(&self.partly_sent) {
            if let Err(error) = self.outbox.delete(&self.id, id).await {
                return note(format_args!("(Cannot take back what got no answer: {})", failure::causes(&error)));
            }
        }
        if self.is_waiting() {
            note(format_args!("(Took back {} that got no answer.)", count(self.unanswered.len(), "line")));
        }
    }
}
