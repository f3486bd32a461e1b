//! Workers that reply to turns and die or freeze at each step, and the person who releases some of their reviews.

use std::{collections::HashSet, time::Duration};

use albumd_proto::v1::{self as pb, SendResult};
use tokio::{task::JoinSet, time::sleep};
use tonic::{Code, Status};

use super::{
    clients::{Caller, back_off},
    history::{Attempt, Release, held_by},
    model::{LEASE, REPLIERS},
};

/// Where a worker stops short, if it does.
#[derive(Clone, Copy, PartialEq)]
enum Mishap {
    DiesBeforeBeginning,
    FreezesBeforeBeginning,
    GivesUp,
    DiesBeforeSending,
    FreezesBeforeSending,
    FailsWithoutSaying,
    IsRefused,
    FreezesAndIsRefused,
    TimesOutUnheard,
    TimesOutHeard,
    DiesAfterSending,
    FreezesAfterSending,
}

impl Mishap {
    /// Three turns in ten meet one.
    fn random() -> Option<Self> {
        use Mishap::*;
        let all = [
            DiesBeforeBeginning,
            FreezesBeforeBeginning,
            GivesUp,
            DiesBeforeSending,
            FreezesBeforeSending,
            FailsWithoutSaying,
            IsRefused,
            FreezesAndIsRefused,
            TimesOutUnheard,
            TimesOutHeard,
            DiesAfterSending,
            FreezesAfterSending,
        ];
        all.get(rand::random_range(0..40)).copied()
    }
}

/// Makes a call until albumd answers it, and returns whether albumd accepted it.
pub(super) async fn accepted<T, F: Future<Output = Result<T, Status>>>(call: impl Fn() -> F) -> bool {
    loop {
        match call().await {
            Ok(_) => return true,
            Err(status) if status.code() == Code::FailedPrecondition => return false,
            Err(status) => back_off(status).await,
        }
    }
}

impl Caller {
    /// Claims turns for ever, and handles each without waiting for the others.
    pub(super) async fn reply(self) {
        let (lease, wait) = (LEASE.try_into().ok(), Duration::from_secs(1).try_into().ok());
        let mut handlers = JoinSet::new();
        loop {
            match self.any().work().claim_jobs(pb::ClaimJobsRequest { max_jobs: 16, lease, wait }).await {
                Ok(claimed) => {
                    claimed.into_inner().jobs.into_iter().for_each(|job| _ = handlers.spawn(self.clone().reply_to(job)))
                }
                Err(status) => back_off(status).await,
            }
            std::iter::from_fn(|| handlers.try_join_next()).for_each(Result::unwrap);
        }
    }

    async fn reply_to(self, job: pb::Job) {
        let _busy = self.recorder.busy();
        let rest = job.rest_of_turn.iter().flat_map(|part| &part.decision);
        let decisions = job.decision.iter().chain(rest).map(|decision| decision.id.clone()).collect();
        let slot = {
            let attempts = &mut self.recorder.history().attempts;
            attempts.push(Attempt { consumer: REPLIERS[0], decisions, number: job.attempt, sent: None });
            attempts.len() - 1
        };
        let (this, lease_id, mishap) = (&self, &job.lease_id, Mishap::random());
        let send = || this.recorder.history().attempts[slot].sent = Some(this.recorder.now());
        let freeze_on = |own| sleep(if mishap == Some(own) { LEASE.mul_f32(1.3) } else { Duration::ZERO });
        let end = |result: SendResult| {
            let request =
                pb::EndSendRequest { lease_id: lease_id.clone(), result: result.into(), ..Default::default() };
            accepted(move || {
                let request = request.clone();
                async move { this.any().work().end_send(request).await }
            })
        };
        let fail = |give_up: bool| {
            let retry_after = (!give_up).then(Default::default);
            let request = pb::FailJobRequest { lease_id: lease_id.clone(), give_up, retry_after, cause: String::new() };
            accepted(move || {
                let request = request.clone();
                async move { this.any().work().fail_job(request).await }
            })
        };

        match mishap {
            Some(Mishap::DiesBeforeBeginning) => return,
            Some(Mishap::GivesUp) => {
                fail(true).await;
                return;
            }
            _ => freeze_on(Mishap::FreezesBeforeBeginning).await,
        }
        let request = pb::BeginSendRequest { lease_id: lease_id.clone(), ..Default::default() };
        if !accepted(|| async { this.any().work().begin_send(request.clone()).await }).await {
            return;
        }
        match mishap {
            Some(Mishap::DiesBeforeSending) => {}
            Some(Mishap::FailsWithoutSaying) => {
                send();
                fail(false).await;
            }
            Some(Mishap::IsRefused | Mishap::FreezesAndIsRefused) => {
                freeze_on(Mishap::FreezesAndIsRefused).await;
                end(SendResult::NotSent).await;
                fail(false).await;
            }
            Some(Mishap::TimesOutUnheard) => _ = end(SendResult::Unknown).await,
            Some(Mishap::TimesOutHeard) => {
                send();
                end(SendResult::Unknown).await;
            }
            Some(Mishap::DiesAfterSending) => send(),
            _ => {
                freeze_on(Mishap::FreezesBeforeSending).await;
                send();
                freeze_on(Mishap::FreezesAfterSending).await;
                end(SendResult::Sent).await;
            }
        }
    }

    /// Looks once at each review of a turn, and releases every third.
    pub(super) async fn release_some(self) {
        let (mut seen, mut page_token) = (HashSet::new(), String::new());
        loop {
            let request =
                pb::FindReviewsRequest { page_size: 500, page_token: page_token.clone(), ..Default::default() };
            let page = match self.any().queues().find_reviews(request).await {
                Ok(page) => page.into_inner(),
                Err(status) => {
                    back_off(status).await;
                    continue;
                }
            };
            for review in page.reviews.iter().filter(|review| !review.consumer.is_empty()) {
                if seen.insert(review.id.clone()) && rand::random_ratio(1, 3) && !self.recorder.is_winding_down() {
                    self.release(review).await;
                }
            }
            match page.next_page_token.is_empty() {
                true => sleep(Duration::from_millis(500)).await,
                false => page_token = page.next_page_token,
            }
        }
    }

    async fn release(&self, review: &pb::Review) {
        let (_busy, asked) = (self.recorder.busy(), self.recorder.now());
        let action = pb::ReviewAction::Release.into();
        let request = pb::ResolveReviewRequest {
            id: review.id.clone(),
            action,
            note: "released".into(),
            consumer: String::new(),
        };
        let resolution = loop {
            match self.any().queues().resolve_review(request.clone()).await {
                Ok(resolved) => break resolved.into_inner().review.and_then(|review| review.resolution),
                Err(status) if status.code() == Code::FailedPrecondition => return,
                Err(status) => back_off(status).await,
            }
        };
        // With another note, its worker came back and closed it first.
        if resolution.is_some_and(|resolution| resolution.note == request.note) {
            let release = Release { consumer: review.consumer.clone(), decisions: held_by(review), asked };
            self.recorder.history().releases.push(release);
        }
    }
}
