//! What every sender, watcher and worker saw, on the harness's own clock.

use std::{
    collections::{HashMap, HashSet},
    fmt::{self, Debug},
    fs::File,
    io::{self, BufWriter, Write},
    ops::Range,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;
use tonic::Code;

use super::model::{Content, Key, Source, Statement};
use crate::stand_ins::Kind;

/// The time since the round began.
pub(super) type Moment = Duration;

#[derive(Clone, Default)]
pub(super) struct History {
    pub faults: Vec<(Moment, String)>,
    /// A service, and when the clock of its database was being set.
    pub clock_steps: Vec<(&'static str, Range<Moment>)>,
    pub deliveries: Vec<Delivery>,
    pub watches: Vec<Watch>,
    pub leases: Vec<Lease>,
    pub attempts: Vec<Attempt>,
    pub releases: Vec<Release>,
    pub forwards: Vec<Forward>,
    pub erasures: Vec<Erasure>,
    /// By their numbers.
    pub chats: HashMap<u32, Chat>,
    pub stale_turns: usize,
    /// Those to whom albumd itself replies, by their numbers.
    pub customers: HashMap<u64, Customer>,
    /// Why the providers' stand-ins refused calls that albumd should not have made.
    pub refused_calls: Vec<String>,
    /// Whether the round waited for every reply to end.
    pub replies_had_time: bool,
    pub owners: Vec<Owner>,
    pub pool_jobs: Vec<PoolJob>,
    /// The rest is read once all is quiet.
    pub messages: Vec<Listed>,
    /// The first line of each file in the media store.
    pub stored: Vec<String>,
    pub trespasses: Vec<Trespass>,
    /// Those of the consumers that send replies.
    pub jobs: Vec<pb::JobStatus>,
    pub open_reviews: Vec<pb::Review>,
    /// Retention runs last. It had to remove what came before this range, and to spare what came after it.
    pub expiry: Range<Moment>,
    /// The messages that were listed after that.
    pub kept: HashSet<Key>,
    /// For each message whose text or file was still anywhere, its key as text, and where that was.
    pub traces: HashMap<String, &'static str>,
}

/// A statement, sent until it was acknowledged.
#[derive(Clone, Debug)]
pub(super) struct Delivery {
    pub statement: Statement,
    /// Intake cannot have had it earlier.
    pub sent: Moment,
    pub acknowledged: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Viewer {
    /// Follows the whole workspace through every fault.
    Live,
    /// Does the same with a token for one conversation.
    Scoped,
    /// Reads the whole feed again after the last deletion.
    Replay,
}

/// All that one watcher received, over any number of streams.
#[derive(Clone)]
pub(super) struct Watch {
    pub workspace: &'static str,
    pub viewer: Viewer,
    pub changes: Vec<Change>,
    pub bookmarks: Vec<Bookmark>,
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    /// The album's or the message's id.
    pub subject: String,
    pub messages: Vec<Shown>,
    pub decision: Option<pb::Decision>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shown {
    pub key: Key,
    pub version: i64,
    pub has_content: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Bookmark {
    pub cursor: String,
    /// How many changes came before it.
    pub after: usize,
    /// The first change of another stream that was later opened from it.
    pub resumes_with: Option<Change>,
}

#[derive(Clone, Debug)]
pub(super) struct Lease {
    pub workspace: &'static str,
    pub decision: pb::Decision,
    pub attempt: i32,
    pub received: Moment,
    /// On the clock of albums' database.
    pub expires: Time,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    Working,
    Completed,
    /// albumd refused the completion.
    Overtaken,
    GivenBack,
    Abandoned,
}

/// A turn as it came to a consumer that sends replies.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub consumer: &'static str,
    pub decisions: Vec<String>,
    pub number: i32,
    /// When its reply reached the customer, if it did.
    pub sent: Option<Moment>,
}

/// A person's release of a review, which counts from when they asked for it.
#[derive(Clone, Debug)]
pub(super) struct Release {
    pub consumer: String,
    pub decisions: Vec<String>,
    pub asked: Moment,
}

/// An update that came to the existing bot.
#[derive(Clone, Debug)]
pub(super) struct Forward {
    pub body: String,
    pub at: Moment,
    pub was_accepted: bool,
}

/// `albumd erase`, run until it succeeded.
#[derive(Clone, Debug)]
pub(super) struct Erasure {
    pub message: Key,
    /// Whether it was for the message's whole conversation.
    pub is_whole: bool,
    pub during: Range<Moment>,
}

/// All that happened in one short conversation, in which a bot's sends ask to be current.
#[derive(Clone, Debug, Default)]
pub(super) struct Chat {
    pub events: Vec<ChatEvent>,
    /// From when the pause was granted until its end was asked for.
    pub pause: Option<Range<Moment>>,
    pub sends: Vec<CurrentSend>,
    /// Once all is quiet, the state and the last error of the job for each message.
    pub jobs: HashMap<u32, (pb::JobState, String)>,
}

#[derive(Clone, Debug)]
pub(super) struct ChatEvent {
    pub act: ChatAct,
    /// It names the message, and is also the second at which that was written.
    pub message: u32,
    /// From its first delivery until the API showed it.
    pub during: Range<Moment>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ChatAct {
    CustomerWrites,
    CustomerDeletes,
    StaffWrite,
}

/// A `BeginSend` with `only_if_current` that albumd accepted, and after which the worker sent.
#[derive(Clone, Debug)]
pub(super) struct CurrentSend {
    pub messages: Vec<u32>,
    pub claimed: Moment,
    /// From the call's first try until its answer.
    pub begun: Range<Moment>,
}

/// All that happened to one customer to whom albumd itself replies.
#[derive(Clone, Debug)]
pub(super) struct Customer {
    pub kind: Kind,
    pub questions: usize,
    pub replies: Vec<Submitted>,
    /// What a person did to a review with these decisions, and when they asked for it.
    pub resolutions: Vec<(pb::ReviewAction, Vec<String>, Moment)>,
    /// The rest is read once all is quiet.
    pub parts: Vec<Part>,
    /// By their decisions' ids.
    pub jobs: HashMap<String, pb::JobState>,
    pub open_reviews: Vec<Vec<String>>,
    /// The provider's id and the author of each message from the account.
    pub own_messages: Vec<(String, pb::Author)>,
    pub unknown_sends: usize,
    pub needed_a_person: usize,
}

impl Customer {
    pub(super) fn new(kind: Kind) -> Self {
        let (replies, resolutions, parts, jobs, open_reviews, own_messages) = Default::default();
        Self {
            kind,
            questions: 0,
            replies,
            resolutions,
            parts,
            jobs,
            open_reviews,
            own_messages,
            unknown_sends: 0,
            needed_a_person: 0,
        }
    }
}

/// A call of `Reply`.
#[derive(Clone, Debug)]
pub(super) struct Submitted {
    pub decisions: Vec<String>,
    pub attempt: i32,
    /// How many files and words it has.
    pub pieces: usize,
    pub handed: Handed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Handed {
    Unanswered,
    Taken,
    Stale,
    /// The lease had ended.
    TooLate,
}

/// What one call to a provider showed to the customer.
#[derive(Clone, Debug)]
pub(super) struct Part {
    /// For each file and word, its reply's place among the customer's, and its own place in that reply.
    pub pieces: Vec<(usize, usize)>,
    /// The provider's.
    pub ids: Vec<String>,
    pub at: Moment,
}

/// The ids of the decisions that a review holds.
pub(super) fn held_by(review: &pb::Review) -> Vec<String> {
    review.decision.iter().chain(&review.rest_of_turn).map(|decision| decision.id.clone()).collect()
}

#[derive(Clone, Debug)]
pub(super) struct Listed {
    pub id: String,
    pub album_id: String,
    pub shown: Shown,
    pub content: Content,
    /// The digests that a `READY` file claims, and that its bytes have.
    pub file: Option<[String; 2]>,
}

/// A call for something that is not the caller's.
#[derive(Clone, Debug)]
pub(super) struct Trespass {
    pub call: &'static str,
    pub answer: Code,
    /// The answers that would be right.
    pub refusals: &'static [Code],
}

/// One who had a workspace for a while, with the texts that it sent and those that it then found there.
#[derive(Clone, Debug)]
pub(super) struct Owner {
    pub name: String,
    pub sent: Vec<String>,
    pub listed: Vec<String>,
}

/// A lease that the shared consumer had in such a workspace.
#[derive(Clone, Debug)]
pub(super) struct PoolJob {
    pub workspace: String,
    pub text: String,
    pub is_completed: bool,
}

impl Key {
    /// What a [`Viewer::Scoped`] may see.
    pub(super) fn is_in_scope(&self) -> bool {
        (self.source, self.conversation) == (Source::UnifyPort, 0)
    }
}

impl Shown {
    pub(super) fn new(workspace: &'static str, message: &pb::Message) -> Self {
        let scope = message.scope.as_ref().unwrap();
        let key = Key {
            workspace,
            source: Source::ALL.into_iter().find(|source| source.provider() == scope.provider).unwrap(),
            conversation: scope.conversation_id.split('@').next().unwrap().parse().unwrap(),
            number: message.provider_message_id.parse().unwrap(),
        };
        let is_empty = message.text.is_empty() && message.provider_json.is_empty() && message.attachments.is_empty();
        Self { key, version: message.version, has_content: !is_empty }
    }
}

impl History {
    pub(super) fn watches(&self, viewer: Viewer) -> impl Iterator<Item = &Watch> {
        self.watches.iter().filter(move |watch| watch.viewer == viewer)
    }

    /// A wait is only as long as its clock says, so no checker judges one during which that was set.
    pub(super) fn clock_was_set(&self, service: &str, wait: Range<Moment>) -> bool {
        self.clock_steps.iter().any(|(of, step)| *of == service && step.start < wait.end && wait.start < step.end)
    }

    /// Every decision in the order of its workspace's feed, with the change that announced it.
    pub(super) fn decisions(&self) -> impl Iterator<Item = (&pb::Decision, &Change)> {
        let changes = self.watches(Viewer::Replay).flat_map(|watch| &watch.changes);
        changes.filter_map(|change| Some((change.decision.as_ref()?, change)))
    }

    pub(super) fn completions_of(&self, text: &str) -> usize {
        self.pool_jobs.iter().filter(|job| job.is_completed && job.text == text).count()
    }

    /// A line for each kind of source.
    pub(super) fn unknown_sends(&self) -> String {
        let line = |kind| {
            let total = |count: fn(&Customer) -> usize| {
                self.customers.values().filter(|it| it.kind == kind).map(count).sum::<usize>()
            };
            let [parts, unknown, asked] =
                [total(|it| it.parts.len()), total(|it| it.unknown_sends), total(|it| it.needed_a_person)];
            let (name, share) = (format!("{kind:?}"), 100 * asked / unknown.max(1));
            format!("{name:>11}: {parts} parts seen, {unknown} unknown sends, {asked} needed a person ({share}%)\n")
        };
        if self.replies_had_time { Kind::ALL.map(line).concat() } else { String::new() }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        fn lines(out: &mut impl Write, title: &str, records: &[impl Debug]) -> io::Result<()> {
            records.iter().try_for_each(|record| writeln!(out, "{title}: {record:?}"))
        }
        lines(out, "fault", &self.faults)?;
        lines(out, "clock step", &self.clock_steps)?;
        lines(out, "sender", &self.deliveries)?;
        for Watch { workspace, viewer, changes, bookmarks } in &self.watches {
            lines(out, &format!("{workspace} {viewer:?}"), changes)?;
            lines(out, &format!("{workspace} {viewer:?}"), bookmarks)?;
        }
        lines(out, "worker", &self.leases)?;
        lines(out, "replier", &self.attempts)?;
        lines(out, "operator", &self.releases)?;
        lines(out, "operator", &self.erasures)?;
        lines(out, "bot", &self.forwards)?;
        lines(out, "chat", &Vec::from_iter(&self.chats))?;
        lines(out, "customer", &Vec::from_iter(&self.customers))?;
        lines(out, "provider", &self.refused_calls)?;
        lines(out, "owner", &self.owners)?;
        lines(out, "pool", &self.pool_jobs)?;
        lines(out, "expiry", std::slice::from_ref(&self.expiry))?;
        lines(out, "job", &self.jobs)?;
        lines(out, "review", &self.open_reviews)?;
        lines(out, "list", &self.messages)?;
        lines(out, "store", &self.stored)?;
        lines(out, "trespass", &self.trespasses)
    }
}

impl fmt::Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (deliveries, faults, messages) = (self.deliveries.len(), self.faults.len(), self.messages.len());
        let (decisions, leases, files) = (self.decisions().count(), self.leases.len(), self.stored.len());
        write!(f, "{deliveries} deliveries, {faults} faults, {messages} messages, ")?;
        write!(f, "{decisions} decisions, {leases} leases, {files} files, ")?;
        let replies = self.attempts.iter().filter(|attempt| attempt.sent.is_some()).count();
        let (attempts, releases, reviews) = (self.attempts.len(), self.releases.len(), self.open_reviews.len());
        write!(f, "{attempts} attempts at turns, {replies} replies, {releases} releases, {reviews} turns in review, ")?;
        let polled = self.deliveries.iter().filter(|delivery| delivery.statement.key.is_polled()).count();
        let current: usize = self.chats.values().map(|chat| chat.sends.len()).sum();
        let (chats, stale) = (self.chats.len(), self.stale_turns);
        write!(f, "{chats} chats with {current} current sends and {stale} stale turns, ")?;
        let parts: usize = self.customers.values().map(|customer| customer.parts.len()).sum();
        write!(f, "{} customers who saw {parts} parts of replies, ", self.customers.len())?;
        write!(f, "{} workspaces that came and went, ", self.owners.len())?;
        write!(f, "{polled} polled, {} forwards, {} erasures", self.forwards.len(), self.erasures.len())
    }
}

/// A history that is being written. Clones share it.
#[derive(Clone)]
pub(super) struct Recorder(Arc<Recording>);

struct Recording {
    began: Instant,
    history: Mutex<History>,
    decided: Mutex<HashSet<Key>>,
    /// Each worker or person who is in the middle of something holds a clone.
    busy: Arc<()>,
    is_winding_down: AtomicBool,
    file: String,
}

impl Recorder {
    pub(super) fn new(file: String) -> Self {
        Self(Arc::new(Recording {
            began: Instant::now(),
            history: Mutex::default(),
            decided: Mutex::default(),
            busy: Arc::default(),
            is_winding_down: false.into(),
            file,
        }))
    }

    pub(super) fn now(&self) -> Moment {
        self.0.began.elapsed()
    }

    pub(super) fn history(&self) -> MutexGuard<'_, History> {
        self.0.history.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The messages that watchers have seen decided. It tells when a round is over, and proves nothing.
    pub(super) fn decided(&self) -> MutexGuard<'_, HashSet<Key>> {
        self.0.decided.lock().unwrap()
    }

    /// The round is not quiet until the result is dropped.
    pub(super) fn busy(&self) -> impl Sized + use<> {
        self.0.busy.clone()
    }

    pub(super) fn busy_count(&self) -> usize {
        Arc::strong_count(&self.0.busy) - 1
    }

    /// From here on, nobody releases a review or begins an erasure.
    pub(super) fn wind_down(&self) {
        self.0.is_winding_down.store(true, Ordering::SeqCst);
    }

    pub(super) fn is_winding_down(&self) -> bool {
        self.0.is_winding_down.load(Ordering::SeqCst)
    }

    /// Writes the history to its file if it is dropped in a panic.
    pub(super) fn keeper(&self) -> impl Drop {
        struct Keeper(Recorder);
        impl Drop for Keeper {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    let file = &self.0.0.file;
                    let written = File::create(file).and_then(|file| self.0.history().write(&mut BufWriter::new(file)));
                    eprintln!("writing the history to {file}: {written:?}");
                }
            }
        }
        Keeper(self.clone())
    }
}
