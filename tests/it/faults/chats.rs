//! Customers and staff who write while a bot thinks, an operator who pauses them, and the bot.

use std::time::Duration;

use albumd_platform::time::Time;
use albumd_proto::v1::{self as pb, JobState, JobWait, SendResult};
use futures::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;
use tokio::{task::JoinSet, time::sleep};
use tonic::Code;

use super::{
    clients::{Caller, answer, back_off},
    history::{ChatAct, ChatEvent, CurrentSend, Recorder},
    model::{CHATS, LEASE, Source},
    repliers::accepted,
    round::settle,
    system::System,
};
use crate::support::{
    TIME_LIMIT,
    payloads::{With, sign},
    sources::generic_event,
    token,
    work::{carried, reason_of, seconds},
};

const CHATS_AT_ONCE: u32 = 16;
const EVENTS_IN_A_CHAT: u32 = 8;

#[derive(Clone)]
pub(super) struct Chats {
    admin: Caller,
    bot: Caller,
    intakes: Vec<u16>,
    http: reqwest::Client,
}

fn scope(chat: u32) -> Option<pb::Scope> {
    let (provider, account_id) = (Source::Generic.provider().into(), "shop".into());
    Some(pb::Scope { provider, account_id, conversation_id: chat.to_string() })
}

fn chat_of(scope: &Option<pb::Scope>) -> u32 {
    scope.as_ref().unwrap().conversation_id.parse().unwrap()
}

impl Chats {
    pub(super) fn new(system: &System, recorder: &Recorder) -> Self {
        let [admin, bot] = ["admin", "bot"].map(|holder| Caller::new(CHATS, &token(CHATS, holder), system, recorder));
        let http = reqwest::Client::builder().no_proxy().timeout(TIME_LIMIT).build().unwrap();
        Self { admin, bot, intakes: system.routes.intakes.clone(), http }
    }

    /// Plays one short conversation after another, until the round winds down.
    pub(super) async fn talk(&self, seed: u64) {
        let one_after_another = async |first| {
            let numbers = (first..).step_by(CHATS_AT_ONCE as usize);
            for chat in numbers.take_while(|_| !self.admin.recorder.is_winding_down()) {
                self.play(chat, StdRng::seed_from_u64(seed ^ u64::from(chat))).await;
            }
        };
        join_all((0..CHATS_AT_ONCE).map(one_after_another)).await;
    }

    async fn play(&self, chat: u32, mut random: StdRng) {
        let (recorder, mut undeleted, mut paused_at) = (&self.admin.recorder, Vec::new(), None);
        let pause_at_step = random.random_range(0..3 * EVENTS_IN_A_CHAT);
        for step in 0..EVENTS_IN_A_CHAT {
            if step == pause_at_step {
                self.pause(chat, 24 * 3600).await;
                paused_at = Some(recorder.now());
            }
            // One message in four was written before the one that came ahead of it.
            let message = 100 + 10 * step - if random.random_ratio(1, 4) { 15 } else { 0 };
            let (act, message) = match random.random_range(0..8) {
                0 => (ChatAct::StaffWrite, message),
                1 if !undeleted.is_empty() => (ChatAct::CustomerDeletes, undeleted.pop().unwrap()),
                _ => (ChatAct::CustomerWrites, message),
            };
            undeleted.extend((act == ChatAct::CustomerWrites).then_some(message));
            self.deliver(chat, act, message).await;
            sleep(Duration::from_millis(random.random_range(0..1500))).await;
        }
        if let Some(start) = paused_at {
            recorder.history().chats.entry(chat).or_default().pause = Some(start..recorder.now());
            self.pause(chat, 0).await;
        }
    }

    async fn pause(&self, chat: u32, length: i64) {
        let request =
            pb::PauseConversationRequest { scope: scope(chat), duration: seconds(length), ..Default::default() };
        assert!(accepted(|| async { self.admin.any().queues().pause_conversation(request.clone()).await }).await);
    }

    /// Posts an event until it is acknowledged, and waits until the API shows it.
    async fn deliver(&self, chat: u32, act: ChatAct, message: u32) {
        let (recorder, route, id) = (&self.admin.recorder, format!("{CHATS}/generic"), message.to_string());
        let data =
            json!({ "text": "hello", "sent_at": Time::from_seconds(1_600_000_000 + i64::from(message)).to_string() });
        let event = match act {
            ChatAct::CustomerWrites => generic_event("message.received", &id, data),
            ChatAct::CustomerDeletes => generic_event("message.deleted", &id, json!({})),
            ChatAct::StaffWrite => generic_event("message.received", &id, data.with("author", "staff")),
        };
        let (body, sent) = (event.with("data.conversation_id", chat.to_string()).to_string(), recorder.now());
        loop {
            let port = *self.intakes.choose(&mut rand::rng()).unwrap();
            let request = self.http.post(format!("http://127.0.0.1:{port}/webhooks/{route}"));
            match request.headers(sign(&route, body.as_bytes())).body(body.clone()).send().await {
                Ok(response) if response.status() == 200 => break,
                _ => sleep(Duration::from_millis(100)).await,
            }
        }
        let is_it =
            |shown: &pb::Message| shown.provider_message_id == id && shown.deleted == (act == ChatAct::CustomerDeletes);
        loop {
            let request = pb::ListMessagesRequest { scope: scope(chat), ..Default::default() };
            match self.admin.any().api().list_messages(request).await {
                Ok(page) if page.get_ref().messages.iter().any(is_it) => break,
                Ok(_) => sleep(Duration::from_millis(50)).await,
                Err(status) => back_off(status).await,
            }
        }
        let event = ChatEvent { act, message, during: sent..recorder.now() };
        recorder.history().chats.entry(chat).or_default().events.push(event);
    }

    /// Claims turns for ever, and handles each without waiting for the others.
    pub(super) async fn answer(self) {
        let (lease, mut handlers) = (LEASE.try_into().ok(), JoinSet::new());
        loop {
            match self.bot.any().work().claim_jobs(pb::ClaimJobsRequest { max_jobs: 16, lease, wait: seconds(1) }).await
            {
                Ok(claimed) => claimed
                    .into_inner()
                    .jobs
                    .into_iter()
                    .for_each(|job| _ = handlers.spawn(self.clone().think_and_send(job))),
                Err(status) => back_off(status).await,
            }
            std::iter::from_fn(|| handlers.try_join_next()).for_each(Result::unwrap);
        }
    }

    /// It dies before one send in thirty, and after as many.
    async fn think_and_send(self, job: pb::Job) {
        let (bot, recorder, lease_id) = (&self.bot, &self.bot.recorder, || job.lease_id.clone());
        let (_busy, claimed, mishap) = (recorder.busy(), recorder.now(), rand::random_range(0..30));
        let thought = Duration::from_millis(rand::random_range(1..800));
        if rand::random() {
            sleep(thought).await;
        } else {
            let request = pb::ExtendLeaseRequest {
                lease_id: lease_id(),
                lease: LEASE.try_into().ok(),
                wait: thought.try_into().ok(),
            };
            if bot.any().work().extend_lease(request).await.is_ok_and(|told| told.get_ref().stale != 0) {
                recorder.history().stale_turns += 1;
                accepted(|| bot.any().give_back(&job, Default::default())).await;
                return;
            }
        }
        if mishap == 0 {
            return;
        }
        let asked = recorder.now();
        while let Err(status) = bot.any().begin_if_current(&job).await {
            if status.code() == Code::FailedPrecondition {
                recorder.history().stale_turns += usize::from(reason_of(&status) == "STALE");
                return;
            }
            back_off(status).await;
        }
        let messages = carried(&job).into_iter().map(|id| id.parse().unwrap()).collect();
        let send = CurrentSend { messages, claimed, begun: asked..recorder.now() };
        recorder.history().chats.entry(chat_of(&job.messages[0].scope)).or_default().sends.push(send);
        if mishap != 1 {
            accepted(|| bot.any().end_send(&job, SendResult::Sent, "")).await;
        }
    }

    /// Waits until every job has ended, and records how.
    pub(super) async fn list_jobs(&self) {
        let find = async |state: JobState| {
            let request = pb::FindJobsRequest { state: state.into(), page_size: 500, ..Default::default() };
            answer(async || self.admin.any().queues().find_jobs(request.clone()).await).await.into_inner().jobs
        };
        settle(async || {
            let waiting = find(JobState::Waiting).await;
            // A try at a pause that a fault held up can come after the pause's end.
            for job in waiting.iter().filter(|job| job.waits_for() == JobWait::Pause) {
                self.pause(chat_of(&job.scope), 0).await;
            }
            waiting.len() + find(JobState::Leased).await.len() + find(JobState::Waiting).await.len()
        })
        .await;

        let messages =
            self.admin.any().messages(pb::ListMessagesRequest { page_size: 500, ..Default::default() }).await;
        let numbers: std::collections::HashMap<_, u32> =
            messages.into_iter().map(|message| (message.id, message.provider_message_id.parse().unwrap())).collect();
        for job in self.admin.any().find_jobs(pb::FindJobsRequest { page_size: 500, ..Default::default() }).await {
            let (message, state) = (numbers[&job.decision.as_ref().unwrap().message_ids[0]], job.state());
            let chats = &mut self.admin.recorder.history().chats;
            chats.entry(chat_of(&job.scope)).or_default().jobs.insert(message, (state, job.last_error));
        }
    }
}
