//! The handles that the parts of a running intake share.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use albumd_platform::{
    db::{Db, Group, GroupError, SharedCommits},
    identity::MessageId,
    names::{SourceName, WorkspaceName},
    time::Time,
};
use tokio::sync::watch;
use url::Url;

use crate::{
    message::{Incoming, Outcome, Pace, Period},
    metrics::DeliveryCounters,
    providers::Source,
    store::{PollerId, Store, Work, Writer},
};

pub(crate) type Workspaces = BTreeMap<WorkspaceName, Arc<Workspace>>;

/// What the tasks of one workspace share. No two workspaces share a queue or a lock.
pub(crate) struct Workspace {
    pub store: Arc<Store>,
    pub commits: Group<Writer>,
    /// Every source that the store knows, configured or not.
    pub sources: BTreeMap<SourceName, Arc<SourceState>>,
}

impl Workspace {
    /// `commit_db` is the store's database, through the connections that are set aside for commits.
    ///
    /// `earlier` is the workspace before a reload. Its requests may still be under way, and reports must count them.
    pub(crate) fn start(
        store: Arc<Store>,
        commit_db: &Db,
        shared: &SharedCommits<Writer>,
        earlier: Option<&Self>,
    ) -> Arc<Self> {
        let state = |name: &SourceName| {
            let is_polled = store.settings.sources.get(name).is_some_and(|source| !source.has_route());
            let kept =
                earlier.and_then(|earlier| earlier.sources.get(name)).filter(|state| state.is_polled == is_polled);
            (name.clone(), kept.cloned().unwrap_or_else(|| Arc::new(SourceState::new(is_polled))))
        };
        let sources = store.signals.sources.keys().map(state).collect();
        let commits = Group::start(Writer::new(&store, commit_db), shared);
        Arc::new(Self { store, commits, sources })
    }

    pub(crate) fn name(&self) -> &WorkspaceName {
        &self.store.workspace
    }
}

/// What this process knows of one source. The reports to the albums service are made from it, and replies keep to it.
pub(crate) struct SourceState {
    pub is_polled: bool,
    /// It outlasts a reload, so that the new poller need not wait for the lease of the old.
    pub poller: PollerId,
    pub uncommitted: Uncommitted,
    pub turned_away: TurnedAway,
    pace: Mutex<Pace>,
    /// Until when to show typing in answer to each message.
    typing: Mutex<HashMap<MessageId, watch::Sender<tokio::time::Instant>>>,
    is_receiving: AtomicBool,
    was_interrupted: AtomicBool,
    unfetched_since: Mutex<Option<Instant>>,
    authorized_at: Mutex<Option<Instant>>,
}

impl SourceState {
    fn new(is_polled: bool) -> Self {
        Self {
            is_polled,
            poller: PollerId(rand::random()),
            uncommitted: Uncommitted::default(),
            turned_away: TurnedAway::default(),
            pace: Mutex::default(),
            typing: Mutex::default(),
            // A polled source receives nothing until its first poll has worked.
            is_receiving: (!is_polled).into(),
            // Senders may have been refused while this process was not running.
            was_interrupted: true.into(),
            unfetched_since: Mutex::default(),
            authorized_at: Mutex::default(),
        }
    }

    pub(crate) fn pace(&self) -> MutexGuard<'_, Pace> {
        lock(&self.pace)
    }

    pub(crate) fn typing(&self) -> MutexGuard<'_, HashMap<MessageId, watch::Sender<tokio::time::Instant>>> {
        lock(&self.typing)
    }

    /// It is false while a polled source's polls fail, or while another replica polls it.
    pub(crate) fn is_receiving(&self) -> bool {
        self.is_receiving.load(Ordering::Relaxed)
    }

    pub(crate) fn set_receiving(&self, is_receiving: bool) {
        if !self.is_receiving.swap(is_receiving, Ordering::Relaxed) {
            self.interrupt();
        }
    }

    /// Notes that a sender was refused or a poll has failed, so that timers allow for the retry.
    pub(crate) fn interrupt(&self) {
        self.was_interrupted.store(true, Ordering::Relaxed);
    }

    /// Whether there was an interruption since the last call.
    pub(crate) fn take_interruption(&self) -> bool {
        self.was_interrupted.swap(false, Ordering::Relaxed)
    }

    /// Notes that the provider has accepted the source's credentials, for a download or a poll.
    pub(crate) fn note_authorized(&self) {
        *lock(&self.authorized_at) = Some(Instant::now());
    }

    pub(crate) fn was_authorized(&self, since: Instant) -> bool {
        *lock(&self.authorized_at) > Some(since)
    }

    /// Since when a polled source's messages may have been waiting at the provider. `None` while a poll waits for them.
    pub(crate) fn unfetched_since(&self) -> Option<Instant> {
        *lock(&self.unfetched_since)
    }

    pub(crate) fn set_unfetched_since(&self, since: Option<Instant>) {
        *lock(&self.unfetched_since) = since;
    }
}

/// One configured source of a running intake.
pub(crate) struct SourceHandle {
    pub workspace: Arc<Workspace>,
    pub name: SourceName,
    pub source: Source,
    pub state: Arc<SourceState>,
    pub counters: DeliveryCounters,
}

impl SourceHandle {
    pub(crate) fn new(workspace: &Arc<Workspace>, name: &SourceName, source: &Source) -> Arc<Self> {
        Arc::new(Self {
            workspace: workspace.clone(),
            name: name.clone(),
            source: source.clone(),
            state: workspace.sources[name].clone(),
            counters: DeliveryCounters::new(workspace.name(), name),
        })
    }

    /// Returns once the delivery is durable, however long the database is away.
    ///
    /// So that timers wait for it, the caller must count it as [uncommitted](Uncommitted::add) or as
    /// [unfetched](SourceState::unfetched_since) meanwhile.
    pub(crate) async fn commit(&self, incoming: Incoming) -> Result<Outcome, GroupError> {
        let (id, awaited_id) = (incoming.id, incoming.parsed.awaited_id.clone());
        let outcome = self.workspace.commits.submit(Work::Delivery(incoming)).await?;
        // A delivery that has lost its files is refused, and is counted then.
        if outcome != Outcome::FilesLost {
            self.counters.count(outcome.into());
        }
        if let Some(awaited_id) = awaited_id.filter(|_| outcome == Outcome::Applied) {
            self.source.acknowledge(awaited_id);
        }
        if outcome == Outcome::Held {
            let (workspace, source) = (&**self.workspace.name(), &*self.name);
            tracing::warn!(workspace, source, "a delivery is held: see `albumd held show {id}`");
        }
        Ok(outcome)
    }
}

/// The path at which a source receives its webhooks.
pub fn webhook_path(workspace: &WorkspaceName, source: &SourceName) -> String {
    format!("/webhooks/{workspace}/{source}")
}

/// The URL by which a provider reaches a path of intake, given `intake.public_url`.
pub fn public_url_of(public_url: &Url, path: &str) -> String {
    format!("{}{path}", public_url.as_str().trim_end_matches('/'))
}

/// When each of a source's webhooks came that is not stored yet. A later one has a higher key.
#[derive(Default)]
pub(crate) struct Uncommitted(Mutex<BTreeMap<u64, Instant>>);

/// A delivery counts as uncommitted until this is dropped.
struct UncommittedGuard<'a>(&'a Uncommitted, u64);

impl Uncommitted {
    /// Counts a delivery until the result is dropped.
    pub(crate) fn add(&self) -> impl Sized {
        let mut waiting = lock(&self.0);
        let key = waiting.last_key_value().map_or(0, |(last, _)| last + 1);
        waiting.insert(key, Instant::now());
        UncommittedGuard(self, key)
    }

    pub(crate) fn oldest(&self) -> Option<Instant> {
        lock(&self.0).values().next().copied()
    }
}

impl Drop for UncommittedGuard<'_> {
    fn drop(&mut self) {
        let Self(Uncommitted(waiting), key) = self;
        lock(waiting).remove(key);
    }
}

/// The latest run of a source's webhooks that were told to retry, and whether it has been recorded as a gap.
#[derive(Default)]
pub(crate) struct TurnedAway(Mutex<Option<(Period, bool)>>);

impl TurnedAway {
    /// Refusals that are further apart than this are two runs.
    const LONGEST_PAUSE: Duration = Duration::from_secs(10);

    pub(crate) fn add(&self, now: Time) {
        let mut latest = lock(&self.0);
        let continued = latest.filter(|(run, is_recorded)| !is_recorded || now.since(run.until) < Self::LONGEST_PAUSE);
        *latest = Some((Period { since: continued.map_or(now, |(run, _)| run.since), until: now }, false));
    }

    pub(crate) fn unrecorded(&self) -> Option<Period> {
        lock(&self.0).filter(|(_, is_recorded)| !is_recorded).map(|(run, _)| run)
    }

    pub(crate) fn note_recorded(&self, recorded: Period) {
        if let Some((run, is_recorded)) = &mut *lock(&self.0) {
            *is_recorded = *run == recorded;
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics under this lock")
}
