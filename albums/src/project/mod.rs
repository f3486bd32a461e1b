//! The transaction in which children and timers become albums, decisions, jobs and feed entries.
//!
//! It holds the workspace's lock, reads what it needs, runs the rules in memory, and writes each table once.

mod child;
mod write;

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet, HashMap},
};

use albumd_platform::{
    db::{self, Conn, Sequencer},
    identity::{AlbumId, ConversationKey, MessageId, Scope},
    span_in,
    telemetry::Trace,
    time::Time,
};
use albumd_proto::relay::v1 as relay;
pub(crate) use child::{Arrival, Checked};
use tracing::Span;

use crate::{
    metrics,
    rules::{Album, Progress, Verdict},
    service::Workspace,
    store::{albums, conversations::Activity, messages, removed, watermarks},
};

/// How many timers fire in one transaction.
const TIMERS: usize = 256;

/// A deletion or an erasure is a few bytes, and the stored message that it names may be megabytes.
const LOADED_BYTES: usize = 8 << 20;

struct Projection<'a> {
    workspace: &'a Workspace,
    tx: Conn,
    clock: Sequencer,
    /// Each message as it now is, or as it last was if it has been erased.
    messages: HashMap<MessageId, Checked<'a>>,
    albums: HashMap<AlbumId, Album>,
    /// Whether each erased message or album had been decided.
    removed: HashMap<removed::Id, bool>,
    /// What changed, in order, and what that is announced with.
    changes: Changes,
    conversations: HashMap<ConversationKey, Activity>,
    /// Messages whose files jobs need no longer wait for.
    settled: BTreeMap<ConversationKey, BTreeSet<MessageId>>,
    /// Timers that a gap has pushed past what the rules say.
    postponed: HashMap<AlbumId, Time>,
    /// Something has gone that must not linger in the database's files.
    needs_scrub: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Changed {
    Album(AlbumId),
    /// A standalone message, or one that was until now.
    Message(MessageId),
    Erased(MessageId),
}

#[derive(Default)]
struct Changes {
    subjects: Vec<Changed>,
    verdicts: HashMap<Changed, Vec<(Verdict, Trace)>>,
    written: BTreeSet<MessageId>,
    created: BTreeSet<MessageId>,
}

impl Changes {
    fn note(&mut self, subject: Changed, verdict: Option<(Verdict, Trace)>) {
        let first_time = || {
            self.subjects.push(subject);
            Vec::new()
        };
        self.verdicts.entry(subject).or_insert_with(first_time).extend(verdict);
    }
}

/// Commits what intake relayed for one source, in as many transactions as it takes to bound what each loads.
pub(crate) async fn apply(workspace: &Workspace, source: &str, mut arrivals: &[Arrival<'_>]) -> db::Result<()> {
    let mut count = arrivals.len();
    while !arrivals.is_empty() {
        let mut this = Projection::begin(workspace).await?;
        let ids = Vec::from_iter(arrivals[..count].iter().map(|arrival| arrival.id));
        let (taken, stored) = messages::load_first(&mut this.tx, &ids, LOADED_BYTES).await?;
        apply_in(this, source, &arrivals[..taken], stored).await?;
        arrivals = &arrivals[taken..];
        count = arrivals.len().min(2 * taken);
    }
    Ok(())
}

async fn apply_in<'a>(
    mut this: Projection<'a>,
    source: &str,
    arrivals: &'a [Arrival<'a>],
    stored: HashMap<MessageId, relay::Child>,
) -> db::Result<()> {
    let workspace = this.workspace;
    for (id, child) in stored {
        let checked = Checked::new(&workspace.name, id, Cow::Owned(child));
        this.messages.insert(id, checked.map_err(|cause| sqlx::Error::Decode(cause.into()))?);
    }
    let children = arrivals.iter().filter_map(|it| it.child.as_ref()).chain(this.messages.values());
    let album_ids: BTreeSet<_> = children.filter_map(|child| child.album).collect();
    this.albums = albums::load(&mut this.tx, album_ids.clone()).await?;

    let new_messages = arrivals.iter().filter(|it| !this.messages.contains_key(&it.id)).map(|it| it.id.0);
    let new_albums = album_ids.iter().filter(|id| !this.albums.contains_key(id)).map(|id| id.0);
    this.removed = removed::load(&mut this.tx, &workspace.name, new_messages.chain(new_albums).collect()).await?;

    let batch = Span::current();
    for arrival in arrivals {
        let span = span_in!(arrival.trace, "project", message_id = %arrival.id);
        if !span.is_none() {
            Trace::of(&batch).link_from(&span);
        }
        match &arrival.child {
            _ if this.removed.contains_key(&arrival.id.0) => {}
            Some(child) => this.revise(source, child, arrival.refill, Trace::of(&span)),
            None => this.erase(arrival.id),
        }
    }
    this.commit().await
}

/// Decides a source's albums whose waits have run out by a report's `progress`. Returns whether more may be due.
pub(crate) async fn fire_timers(workspace: &Workspace, source: &str, progress: Progress) -> db::Result<bool> {
    let (mut this, watermark) = (Projection::begin(workspace).await?, progress.time);
    let gaps = watermarks::get(&mut this.tx, &workspace.name, source).await?;
    let mut due = albums::due(&mut this.tx, &workspace.name, source, watermark, TIMERS).await?;
    let was_full = due.len() == TIMERS;
    due.retain(|album| album.newest_waiting().is_none_or(|arrival| progress.knows_of(arrival)));
    let more = was_full && !due.is_empty();
    for mut album in due {
        let mut end = watermark;
        let is_over = |since, deadline| {
            end = gaps.extend(since, deadline);
            end <= watermark
        };
        match album.decide(&workspace.policy, is_over) {
            Some(verdict) => this.changes.note(Changed::Album(album.id), Some((verdict, album.trace.clone()))),
            None => drop(this.postponed.insert(album.id, end)),
        }
        this.albums.insert(album.id, album);
    }
    this.commit().await?;
    Ok(more)
}

impl<'a> Projection<'a> {
    async fn begin(workspace: &'a Workspace) -> db::Result<Self> {
        let mut tx = workspace.db.write().await?;
        Ok(Self {
            clock: Sequencer::lock(&mut tx, &workspace.name).await?,
            workspace,
            tx,
            messages: HashMap::new(),
            albums: HashMap::new(),
            removed: HashMap::new(),
            changes: Changes::default(),
            conversations: HashMap::new(),
            settled: BTreeMap::new(),
            postponed: HashMap::new(),
            needs_scrub: false,
        })
    }

    fn revise(&mut self, source: &str, child: &'a Checked<'a>, refill: bool, trace: Trace) {
        let before = self.messages.get(&child.member.id);
        let Some(after) = child.succeed(before) else { return };
        let id = after.member.id;
        self.needs_scrub |= before.is_some_and(|before| after.may_withdraw_words_of(before));
        let before = before.map(|it| (it.album, it.member.clone()));
        let was_live = before.as_ref().is_some_and(|(_, member)| member.live.is_some());
        let original = after.member.live.filter(|_| !was_live);

        if before.is_none() {
            self.changes.created.insert(id);
            let latest = (after.message().sort_time.unwrap_or_default().into(), after.child.arrival);
            let activity = self.activity(after.conversation, &after.scope);
            activity.messages += 1;
            activity.latest = activity.latest.max(latest);
        }
        if original.is_some_and(|live| live.inbound) && !refill {
            self.activity(after.conversation, &after.scope).heard_at = self.clock.now;
        }
        if before.as_ref().is_some_and(|(_, member)| member.media.any_pending()) && !after.member.media.any_pending() {
            self.settled.entry(after.conversation).or_default().insert(id);
        }

        if after.album.is_none() || matches!(before, Some((None, _))) {
            let standalone = original.filter(|_| after.album.is_none() && !refill);
            self.changes.note(Changed::Message(id), standalone.map(|live| (Verdict::standalone(live), trace.clone())));
        }
        if let Some(album_id) = after.album {
            let album = self.albums.entry(album_id).or_insert_with(|| after.found_album(album_id));
            album.handled |= self.removed.get(&album_id.0) == Some(&true);
            match &before {
                Some((Some(_), member)) => album.revise(member, &after.member),
                _ => album.join(&after.member, was_live),
            }
            match original {
                Some(_) if refill => album.mark_handled(id),
                Some(live) => {
                    metrics::sibling(&self.workspace.name, album, live.time);
                    (album.source, album.trace, album.heard_at) = (source.into(), trace, Some(live.time));
                }
                None => {}
            }
            // Whoever reviewed it before the resync is not asked again.
            album.reviewed |= refill && !album.tally.flags().is_empty();
            self.decide_at_once(album_id);
        }
        self.changes.written.insert(id);
        self.messages.insert(id, after);
    }

    fn erase(&mut self, id: MessageId) {
        self.removed.insert(id.0, true);
        self.needs_scrub = true;
        self.changes.note(Changed::Erased(id), None);
        let Some(Checked { conversation, scope, album, member, .. }) = self.messages.get(&id).cloned() else { return };
        self.changes.written.remove(&id);
        self.activity(conversation, &scope).messages -= 1;
        self.settled.entry(conversation).or_default().insert(id);
        if let Some(album) = album.and_then(|album| self.albums.get_mut(&album)) {
            album.leave(&member);
            let album = album.id;
            self.decide_at_once(album);
        }
    }

    /// Runs after each child, so that where a batch happens to end changes no decision.
    fn decide_at_once(&mut self, id: AlbumId) {
        let Some(album) = self.albums.get_mut(&id) else { return };
        let verdict = album.decide(&self.workspace.policy, |_, _| false);
        self.changes.note(Changed::Album(id), verdict.map(|verdict| (verdict, album.trace.clone())));
    }

    fn activity(&mut self, conversation: ConversationKey, scope: &Scope) -> &mut Activity {
        self.conversations
            .entry(conversation)
            .or_insert_with(|| Activity { scope: scope.clone(), ..Activity::default() })
    }
}
