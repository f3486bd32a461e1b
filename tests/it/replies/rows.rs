//! Playing one story in many chats, and looking at what albumd made of it.

use std::{panic::AssertUnwindSafe, time::Duration};

use albumd_proto::v1::{self as pb, JobState, Staleness};
use futures::{FutureExt, future::join_all};
use tokio::sync::Semaphore;
use tonic::{Code, Status};

use crate::{
    stand_ins::{Chat, Fault, Kind, Shop, Variant},
    support::{
        files::{inline, picture},
        within,
        work::decision_id,
    },
};

pub(super) const QUESTION: &str = "Are you open?";
pub(super) const ANSWER: &str = "Until six";

/// A customer's question, leased to the bot.
pub(super) struct Turn<'a> {
    pub shop: &'a Shop,
    pub chat: Chat,
    pub job: pb::Job,
    /// The number of the question.
    pub question: u64,
}

/// A test that keeps a core busy holds the result, since many of them at once would make albumd miss its own time limits.
pub(super) async fn two_at_a_time() -> impl Sized {
    static RUNNING: Semaphore = Semaphore::const_new(2);
    RUNNING.acquire().await
}

pub(super) fn usual(kinds: &[Kind]) -> impl Iterator<Item = (Kind, Variant)> {
    kinds.iter().map(|kind| (*kind, Variant::Usual))
}

/// Plays a row in a new chat of each sort at once, and names every chat in which it fails.
pub(super) async fn play<'a>(
    shop: &'a Shop,
    sorts: impl IntoIterator<Item = (Kind, Variant)>,
    row: impl AsyncFn(Turn<'a>),
) {
    let failures = join_all(sorts.into_iter().map(async |(kind, variant)| {
        let chat = shop.providers.chat("acme", kind, 0, variant);
        let played = AssertUnwindSafe(async { row(Turn::ask(shop, &chat).await).await }).catch_unwind().await;
        played.err().map(|_| chat)
    }));
    let failures = Vec::from_iter(failures.await.into_iter().flatten());
    assert!(failures.is_empty(), "the row failed in {failures:?}");
}

/// As `eventually`, but ever less often, since dozens of chats that all ask would keep albumd from its work.
pub(super) async fn poll<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    within(what, async {
        let mut pause = Duration::from_millis(50);
        loop {
            match probe().await {
                Some(found) => return found,
                None => tokio::time::sleep(pause).await,
            }
            pause = pause.mul_f32(1.5).min(Duration::from_secs(1));
        }
    })
    .await
}

pub(super) fn with_picture(text: &str) -> pb::Reply {
    pb::Reply { text: text.into(), files: vec![inline(picture(text))], ..Default::default() }
}

/// Numbered words, too many for one message where the provider documents a limit.
pub(super) fn long_text() -> String {
    Vec::from_iter((0..700).map(|number| format!("word{number}"))).join(" ")
}

impl<'a> Turn<'a> {
    pub(super) async fn ask(shop: &'a Shop, chat: &Chat) -> Self {
        let question = chat.says(QUESTION).await;
        Self { job: shop.turn(chat).await, shop, chat: chat.clone(), question }
    }

    /// A turn in a new chat of this sort, at the source's other account.
    pub(super) async fn at_the_other_account(&self) -> Self {
        Self::ask(self.shop, &self.shop.providers.chat("acme", self.chat.kind(), 1, self.chat.address.variant)).await
    }

    pub(super) fn sort(&self) -> (Kind, Variant) {
        (self.chat.kind(), self.chat.address.variant)
    }

    /// Repeats the call while albumd is unavailable, as the clients do.
    pub(super) async fn try_reply(&self, reply: pb::Reply) -> Result<Staleness, Status> {
        let is_final = |answer: &Result<_, Status>| !answer.as_ref().is_err_and(|it| it.code() == Code::Unavailable);
        poll("an answer", async || Some(self.shop.bot.reply_with(&self.job, reply.clone()).await).filter(is_final))
            .await
    }

    pub(super) async fn reply_with(&self, reply: pb::Reply) {
        assert_eq!(self.try_reply(reply).await.unwrap(), Staleness::Unspecified);
    }

    pub(super) async fn reply(&self, text: &str) {
        self.reply_with(pb::Reply { text: text.into(), ..Default::default() }).await;
    }

    pub(super) async fn await_tries(&self, count: usize) {
        self.chat.until("tries", |chat| chat.tries.len() >= count).await;
    }

    /// Replies while the provider keeps a rate limit, and waits for the first try.
    pub(super) async fn reply_under_a_limit(&self, reply: pb::Reply) {
        self.chat.keep(Fault::NotNow);
        self.reply_with(reply).await;
        self.await_tries(1).await;
    }

    fn scope(&self) -> Option<pb::Scope> {
        self.job.messages[0].scope.clone()
    }

    /// The chat's jobs, oldest first.
    pub(super) async fn jobs(&self) -> Vec<pb::JobStatus> {
        let filter = Some(pb::JobFilter { scope: self.scope(), ..Default::default() });
        self.shop.bot.find_jobs(pb::FindJobsRequest { filter, ..Default::default() }).await
    }

    /// Waits until its job is no longer being sent, and expects this state then.
    pub(super) async fn ends(&self, state: JobState) -> pb::JobStatus {
        let job = self.job_when(|job| job.state() != JobState::Sending).await;
        assert_eq!(job.state(), state, "in {:?}: {}", self.chat, job.last_error);
        job
    }

    pub(super) async fn job_when(&self, holds: impl Fn(&pb::JobStatus) -> bool) -> pb::JobStatus {
        let is_it = |job: &pb::JobStatus| job.decision.as_ref().unwrap().id == decision_id(&self.job) && holds(job);
        poll(&format!("the job in {:?}", self.chat), async || self.jobs().await.into_iter().find(is_it)).await
    }

    /// Expects that the job is completed, that the customer has seen just this, and that it is one message.
    pub(super) async fn is_answered_once(&self) -> pb::Message {
        let job = self.ends(JobState::Completed).await;
        assert_eq!((job.attempts, job.has_reply), (1, true));
        assert_eq!(self.chat.texts(), [ANSWER], "in {:?}", self.chat);
        let messages = self.own_messages().await;
        let [message] = &messages[..] else { panic!("{:?} has {messages:?}", self.chat) };
        assert_eq!((&*message.text, message.author()), (ANSWER, pb::Author::Bot), "in {:?}", self.chat);
        assert_eq!(message.provider_message_id, self.chat.seen()[0].ids[0]);
        message.clone()
    }

    /// Every word that the customer has seen, with one space between.
    pub(super) fn words_seen(&self) -> String {
        Vec::from_iter(self.chat.texts().join(" ").split_whitespace()).join(" ")
    }

    pub(super) fn files_seen(&self) -> Vec<Vec<u8>> {
        self.chat.seen().into_iter().flat_map(|seen| seen.files).map(|file| file.bytes.into()).collect()
    }

    async fn messages(&self) -> Vec<pb::Message> {
        self.shop.bot.messages(pb::ListMessagesRequest { scope: self.scope(), ..Default::default() }).await
    }

    /// The account's messages in this chat, oldest first.
    pub(super) async fn own_messages(&self) -> Vec<pb::Message> {
        self.messages().await.into_iter().rev().filter(|message| message.origin() != pb::Origin::Inbound).collect()
    }

    /// Has the customer write, and waits until the API shows that, and so all that the provider delivered before.
    pub(super) async fn customer_adds(&self, text: &str) {
        self.chat.says(text).await;
        poll(text, async || self.messages().await.into_iter().find(|message| message.text == text)).await;
    }

    pub(super) async fn open_reviews(&self) -> Vec<pb::Review> {
        let filter = Some(pb::ReviewFilter { scope: self.scope(), ..Default::default() });
        let request = pb::FindReviewsRequest { filter, ..Default::default() };
        self.shop.bot.queues().find_reviews(request).await.unwrap().into_inner().reviews
    }

    /// Expects exactly one open review, with this cause.
    pub(super) async fn review(&self, cause: pb::ReviewCause) -> pb::Review {
        let mut reviews = self.open_reviews().await;
        assert_eq!(Vec::from_iter(reviews.iter().map(pb::Review::cause)), [cause], "in {:?}", self.chat);
        reviews.remove(0)
    }
}

/// Every credential of the stand-ins has one of these in it.
pub(super) async fn assert_no_credential_is_shown(shop: &Shop) {
    let (jobs, messages) = (shop.bot.find_jobs(Default::default()).await, shop.bot.messages(Default::default()).await);
    let shown = format!("{jobs:#?}{messages:#?}{:#?}{}", shop.bot.status().await.unwrap(), shop.albumd.logs());
    for credential in ["credential-of", crate::support::payloads::SECRET, "whsec_"] {
        assert_eq!(shown.lines().find(|line| line.contains(credential)), None);
        assert!(!shop.albumd.stores(credential).await, "{credential} is stored");
    }
}
