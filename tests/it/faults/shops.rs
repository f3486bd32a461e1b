//! Customers of every provider, a bot that has albumd send its replies, and the person who resolves what is left.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use albumd_proto::v1::{self as pb, JobState, ReviewAction};
use futures::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::{task::JoinSet, time::sleep};
use tonic::{Code, Status};

use super::{
    clients::{Caller, answer, back_off},
    history::{Customer, Handed, Part, Recorder, Submitted, held_by},
    model::SHOPS,
    repliers::accepted,
    system::System,
};
use crate::{
    stand_ins::{Chat, Kind, Providers, Seen},
    support::{
        TIME_LIMIT,
        files::{inline, picture},
        token,
    },
};

/// `Reply` waits for intake, which a fault can hold up for seconds, and this bot never extends a lease.
const LEASE: Duration = Duration::from_secs(10);

/// What the person writes on a review.
const NOTE: &str = "resolved by a person";

#[derive(Clone)]
pub(super) struct Shops {
    admin: Caller,
    bot: Caller,
    providers: Providers,
    chats: Arc<Mutex<Vec<Chat>>>,
    /// A short round is paced, and does not wait for the sends that are in doubt at its end.
    is_short: bool,
}

/// A reply's file and words are its pieces, and each says which it is: `<reply>-<piece>-`, and padding.
fn reply(number: usize, has_file: bool, pieces: usize) -> pb::Reply {
    let mut pieces = (0..pieces).map(|piece| format!("{:x<99}", format!("{number}-{piece}-")));
    let files = pieces.by_ref().take(has_file.into()).map(|name| inline(picture(&name))).collect();
    pb::Reply { files, text: Vec::from_iter(pieces).join(" "), ..Default::default() }
}

fn part(seen: &Seen, recorder: &Recorder) -> Part {
    let names = seen.files.iter().map(|file| String::from_utf8_lossy(&file.bytes[file.bytes.len() - 99..]));
    let read = |piece: &str| match Vec::from_iter(piece.split('-'))[..] {
        [reply, number, _] if piece.len() == 99 => (reply.parse().unwrap(), number.parse().unwrap()),
        _ => panic!("{piece:?} was cut inside a word"),
    };
    let pieces = names.map(|name| read(&name)).chain(seen.text.split_whitespace().map(read)).collect();
    Part { pieces, ids: seen.ids.clone(), at: recorder.now().saturating_sub(seen.at.elapsed()) }
}

impl Shops {
    pub(super) fn new(system: &System, is_short: bool, recorder: &Recorder) -> Self {
        let [admin, bot] = ["admin", "bot"].map(|holder| Caller::new(SHOPS, &token(SHOPS, holder), system, recorder));
        Self { admin, bot, providers: system.stand_ins.clone(), chats: Arc::default(), is_short }
    }

    fn note<T>(&self, scope: &Option<pb::Scope>, note: impl FnOnce(&mut Customer) -> T) -> T {
        let number = self.chats.lock().unwrap().iter().rfind(|chat| chat.has(scope)).unwrap().address.customer;
        note(self.admin.recorder.history().customers.get_mut(&number).unwrap())
    }

    /// In each sort of chat, one customer after another writes up to three times, until the round winds down.
    pub(super) async fn talk(&self, seed: u64) {
        self.providers.set_random_faults(Some(seed));
        let (recorder, longest_pause) = (&self.admin.recorder, if self.is_short { 8000 } else { 1000 });
        let sorts = (0..).zip(Kind::with_variants());
        join_all(sorts.map(async |(nth, (kind, variant))| {
            let mut random = StdRng::seed_from_u64(seed ^ nth);
            while !recorder.is_winding_down() {
                let chat = self.providers.chat(SHOPS, kind, 0, variant);
                recorder.history().customers.insert(chat.address.customer, Customer::new(kind));
                self.chats.lock().unwrap().push(chat.clone());
                for _ in 0..random.random_range(1..=3) {
                    let pause = Duration::from_millis(random.random_range(0..longest_pause));
                    while_faults_last(recorder, pause).await;
                    chat.says("hello").await;
                    recorder.history().customers.get_mut(&chat.address.customer).unwrap().questions += 1;
                }
            }
        }))
        .await;
    }

    /// Claims turns for ever, and handles each without waiting for the others.
    pub(super) async fn answer(self) {
        let (lease, wait) = (LEASE.try_into().ok(), Duration::from_secs(1).try_into().ok());
        let mut handlers = JoinSet::new();
        loop {
            match self.bot.any().work().claim_jobs(pb::ClaimJobsRequest { max_jobs: 16, lease, wait }).await {
                Ok(claimed) => {
                    claimed.into_inner().jobs.into_iter().for_each(|job| _ = handlers.spawn(self.clone().reply_to(job)))
                }
                Err(status) => back_off(status).await,
            }
            std::iter::from_fn(|| handlers.try_join_next()).for_each(Result::unwrap);
        }
    }

    /// One worker in thirty dies before its call, one freezes until its lease is over, and one calls twice.
    async fn reply_to(self, job: pb::Job) {
        let (scope, mishap) = (&job.messages[0].scope, rand::random_range(0..30));
        match mishap {
            0 => return,
            1 => sleep(LEASE.mul_f32(1.1)).await,
            _ => {}
        }
        let has_file = rand::random_ratio(1, 5);
        let pieces = usize::from(has_file) + if rand::random_ratio(1, 4) { 55 } else { 1 };
        let rest = job.rest_of_turn.iter().flat_map(|part| &part.decision);
        let decisions = job.decision.iter().chain(rest).map(|decision| decision.id.clone()).collect();
        let number = self.note(scope, |customer| {
            customer.replies.push(Submitted { decisions, attempt: job.attempt, pieces, handed: Handed::Unanswered });
            customer.replies.len() - 1
        });
        let call = async || loop {
            match self.bot.any().reply_with(&job, reply(number, has_file, pieces)).await {
                Ok(pb::Staleness::Unspecified) => break Handed::Taken,
                Ok(_) => break Handed::Stale,
                Err(status) if status.code() == Code::FailedPrecondition => break Handed::TooLate,
                Err(status) if status.code() == Code::ResourceExhausted => sleep(LEASE / 50).await,
                Err(status) => back_off(status).await,
            }
        };
        let handed = call().await;
        self.note(scope, |customer| customer.replies[number].handed = handed);
        if mishap == 2 {
            call().await;
        }
    }

    /// Looks once at each review and at each dead job, until the round winds down.
    pub(super) async fn resolve_some(self) {
        let mut seen = HashSet::new();
        loop {
            sleep(Duration::from_secs(1)).await;
            let (Ok(reviews), Ok(dead)) = (self.reviews(false).await, self.jobs(JobState::Dead).await) else {
                continue;
            };
            let _busy = self.admin.recorder.busy();
            if self.admin.recorder.is_winding_down() {
                continue;
            }
            for review in reviews.iter().filter(|review| seen.insert(review.id.clone())) {
                match rand::random_range(0..4) {
                    0 => {}
                    1 => self.resolve(review, ReviewAction::Dismiss).await,
                    _ => self.resolve(review, ReviewAction::Release).await,
                }
            }
            for decision_id in dead.into_iter().map(|job| job.decision.unwrap().id) {
                if seen.insert(decision_id.clone()) && rand::random() {
                    let request = pb::RequeueJobRequest { decision_id, consumer: "bot".into() };
                    accepted(|| async { self.admin.any().queues().requeue_job(request.clone()).await }).await;
                }
            }
        }
    }

    async fn resolve(&self, review: &pb::Review, action: ReviewAction) {
        let (id, note, asked) = (review.id.clone(), NOTE.into(), self.admin.recorder.now());
        let request = pb::ResolveReviewRequest { id, action: action.into(), note, consumer: "bot".into() };
        if accepted(|| async { self.admin.any().queues().resolve_review(request.clone()).await }).await {
            self.note(&review.scope, |customer| customer.resolutions.push((action, held_by(review), asked)));
        }
    }

    async fn jobs(&self, state: JobState) -> Result<Vec<pb::JobStatus>, Status> {
        let mut request = pb::FindJobsRequest { state: state.into(), page_size: 500, ..Default::default() };
        let mut jobs = Vec::new();
        loop {
            let page = self.admin.any().queues().find_jobs(request.clone()).await?.into_inner();
            jobs.extend(page.jobs);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                return Ok(jobs);
            }
        }
    }

    async fn reviews(&self, resolved: bool) -> Result<Vec<pb::Review>, Status> {
        let mut request = pb::FindReviewsRequest { resolved, page_size: 500, ..Default::default() };
        let mut reviews = Vec::new();
        loop {
            let page = self.admin.any().queues().find_reviews(request.clone()).await?.into_inner();
            reviews.extend(page.reviews);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                return Ok(reviews);
            }
        }
    }

    /// Waits until every question has a job and none of those can move, or until none has moved for too long.
    async fn await_the_end(&self) {
        let questions: usize = self.admin.recorder.history().customers.values().map(|it| it.questions).sum();
        let (mut last, mut changed) = (Vec::new(), Instant::now());
        while changed.elapsed() < 2 * TIME_LIMIT {
            let jobs = answer(async || self.jobs(JobState::Unspecified).await).await;
            let can_move = |job: &pb::JobStatus| match job.state() {
                JobState::Leased | JobState::Sending => true,
                JobState::Waiting => job.waits_for() != pb::JobWait::EarlierMessage,
                _ => false,
            };
            if jobs.len() >= questions && (self.is_short || (jobs == last && !jobs.iter().any(can_move))) {
                return;
            }
            if jobs != last {
                (last, changed) = (jobs, Instant::now());
            }
            sleep(Duration::from_secs(1)).await;
        }
    }

    /// Records how everything has ended. The providers are read last, since albumd learns of a send after them.
    pub(super) async fn look_at_everything(&self) {
        self.await_the_end().await;
        let states = |jobs: &[pb::JobStatus]| Vec::from_iter(jobs.iter().map(|job| job.state() == JobState::InReview));
        let (jobs, reviews) = loop {
            let jobs = answer(async || self.jobs(JobState::Unspecified).await).await;
            let reviews = answer(async || Ok([self.reviews(false).await?, self.reviews(true).await?].concat())).await;
            if states(&jobs) == states(&answer(async || self.jobs(JobState::Unspecified).await).await) {
                break (jobs, reviews);
            }
        };
        for job in jobs {
            self.note(&job.scope, |customer| {
                customer.jobs.insert(job.decision.as_ref().unwrap().id.clone(), job.state())
            });
        }
        for review in reviews {
            self.note(&review.scope, |customer| {
                customer.open_reviews.extend(review.resolution.is_none().then(|| held_by(&review)));
                customer.needed_a_person += usize::from(review.resolution.as_ref().is_none_or(|it| it.note == NOTE));
                customer.unknown_sends += 1;
            });
        }
        let note_own = async |page: Vec<pb::Message>| {
            for message in page.iter().filter(|message| message.origin() != pb::Origin::Inbound) {
                let own = (message.provider_message_id.clone(), message.author());
                self.note(&message.scope, |customer| customer.own_messages.push(own));
            }
        };
        self.admin.each_page(note_own).await;

        let (recorder, chats) = (&self.admin.recorder, self.chats.lock().unwrap());
        let chats = HashMap::<_, _>::from_iter(chats.iter().map(|chat| (chat.address.customer, chat)));
        let history = &mut recorder.history();
        for (number, customer) in &mut history.customers {
            let chat = chats[number].state();
            customer.parts = chat.seen.iter().map(|seen| part(seen, recorder)).collect();
            // A send that a kill left unknown is counted only if it came to a review.
            let doubts = chat.tries.iter().filter(|(_, fault)| fault.leaves_doubt()).count();
            customer.unknown_sends = customer.unknown_sends.max(doubts);
        }
        (history.refused_calls, history.replies_had_time) = (self.providers.mistakes(), !self.is_short);
    }
}

/// Sleeps, but not past the end of the faults.
async fn while_faults_last(recorder: &Recorder, pause: Duration) {
    let end = Instant::now() + pause;
    while Instant::now() < end && !recorder.is_winding_down() {
        sleep(Duration::from_millis(50)).await;
    }
}
