//! A transaction that changes children.
//!
//! Callers change a [`Child`] in memory. What follows from that is worked out here, by comparing before and after: a
//! new revision and an outbox row, downloads to start or stop, and files to remove.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Record, Result, Sequencer, Upsert},
    identity::{AttachmentId, MessageId},
    row,
    telemetry::Trace,
};
use albumd_proto::relay::v1 as relay;

use super::{children::WorkingSet, downloads, outbox, strays::Strays};
use crate::{
    child::{Child, Fact, Link, Receipt, State, TooLarge},
    download::Queue,
    service::Workspace,
};

pub(crate) struct Change<'a> {
    pub workspace: &'a Workspace,
    pub tx: Conn,
    pub clock: Sequencer,
    pub strays: Strays,
    children: WorkingSet,
    touched: HashMap<MessageId, Touch>,
    /// The sources whose outbox has grown, and whether any download was queued.
    relays_to_wake: BTreeSet<String>,
    started_downloads: bool,
}

/// A child as it was before its first change in this transaction.
#[derive(Default)]
struct Touch {
    is_new: bool,
    position: i64,
    source: String,
    trace: Trace,
    view: Option<relay::Child>,
    wanted: Vec<Wanted>,
    objects: Vec<String>,
}

impl<'a> Change<'a> {
    pub(crate) async fn begin(workspace: &'a Workspace) -> Result<Self> {
        Self::within(workspace.db.write().await?, workspace).await
    }

    /// Takes the workspace's lock.
    pub(crate) async fn within(mut tx: Conn, workspace: &'a Workspace) -> Result<Self> {
        let clock = Sequencer::lock(&mut tx, &workspace.name).await?;
        let (strays, children, touched, relays_to_wake, started_downloads) = Default::default();
        Ok(Self { workspace, tx, clock, strays, children, touched, relays_to_wake, started_downloads })
    }

    /// Names every child that will be looked at or changed, in that order. Any other counts as unknown.
    pub(crate) async fn expect(&mut self, ids: Vec<MessageId>) -> Result<()> {
        self.children = WorkingSet::of(&mut self.tx, ids).await?;
        Ok(())
    }

    pub(crate) fn is_unknown(&self, id: MessageId) -> bool {
        self.needs_no_load(id) && !self.children.loaded.contains_key(&id)
    }

    pub(crate) fn is_erased(&self, id: MessageId) -> bool {
        matches!(self.children.loaded.get(&id), Some(None))
    }

    pub(crate) fn needs_no_load(&self, id: MessageId) -> bool {
        self.children.unloaded_size(id).is_none()
    }

    /// How many more bytes it would take to load these children.
    pub(crate) fn bytes_to_load(&self, ids: impl Iterator<Item = MessageId>) -> usize {
        ids.filter_map(|id| self.children.unloaded_size(id)).sum()
    }

    /// The child, unless it is unknown or erased. To make room for it, the changes so far may be written.
    pub(crate) async fn get(&mut self, id: MessageId) -> Result<Option<&Child>> {
        if !self.needs_no_load(id) {
            if self.children.is_full() {
                self.write().await?;
                self.children.unload();
            }
            self.children.load_from(&mut self.tx, id).await?;
        }
        Ok(self.children.loaded.get(&id).and_then(Option::as_ref))
    }

    /// As [`Self::get`], for a child that is to change.
    pub(crate) async fn edit(&mut self, id: MessageId, trace: &Trace) -> Result<Option<&mut Child>> {
        self.get(id).await?;
        let Some(Some(child)) = self.children.loaded.get_mut(&id) else { return Ok(None) };
        self.touched.entry(id).or_insert_with(|| Touch {
            is_new: false,
            position: self.clock.advance(),
            source: child.source.clone(),
            trace: trace.clone(),
            view: child.view(),
            wanted: wanted(child),
            objects: child.objects().map(|(_, object)| object.into()).collect(),
        });
        Ok(Some(child))
    }

    /// Merges a fact into the child `id`, which it may create. The inner error leaves the child as it was.
    pub(crate) async fn apply(
        &mut self,
        id: MessageId,
        source: &str,
        fact: &Fact,
        trace: &Trace,
    ) -> Result<Result<(), TooLarge>> {
        if self.is_unknown(id) {
            self.create(id, source, trace, Some(Child::new(&self.workspace.name, source, fact)));
        }
        let download = self.workspace.download_media;
        let receipt = Receipt { time: self.clock.now, arrival: self.clock.advance() };
        let Some(child) = self.edit(id, trace).await? else { return Ok(Ok(())) };
        let applied = child.apply(fact, receipt);
        if applied.is_ok() && !download {
            child.decline_downloads();
        }
        Ok(applied)
    }

    /// Leaves nothing of a child but its id.
    pub(crate) async fn erase(&mut self, id: MessageId) -> Result<()> {
        if self.edit(id, &Trace::default()).await?.is_some() {
            self.children.loaded.insert(id, None);
        }
        Ok(())
    }

    /// Records as erased a message that was only ever quoted, so that no later quote brings it back.
    pub(crate) fn erase_unknown(&mut self, id: MessageId, source: &str) {
        if self.is_unknown(id) {
            self.create(id, source, &Trace::default(), None);
        }
    }

    fn create(&mut self, id: MessageId, source: &str, trace: &Trace, child: Option<Child>) {
        self.children.loaded.insert(id, child);
        let (position, source, trace) = (self.clock.advance(), source.into(), trace.clone());
        self.touched.insert(id, Touch { is_new: true, position, source, trace, ..Touch::default() });
    }

    /// Writes everything, commits, and wakes whatever has new work.
    pub(crate) async fn commit(mut self) -> Result<()> {
        self.write().await?;
        let Self { workspace, mut tx, mut clock, strays, relays_to_wake, started_downloads, .. } = self;
        let any_strays = strays.save(&mut tx, &workspace.name, &mut clock).await?;
        clock.commit(tx, &workspace.name).await?;

        for lane in relays_to_wake.iter().filter_map(|source| workspace.lanes.get(source)) {
            lane.to_relay.notify_one();
        }
        for (any, worker) in [(started_downloads, &workspace.to_download), (any_strays, &workspace.to_sweep)] {
            if any {
                worker.notify_one();
            }
        }
        Ok(())
    }

    /// Writes the children that have changed, and what follows from that.
    async fn write(&mut self) -> Result<()> {
        let Self { workspace, tx, clock, strays, children, touched, relays_to_wake, started_downloads } = self;
        let (name, now) = (&workspace.name, clock.now);
        let (mut rows, mut queued, mut started, mut stopped) = (Upsert::default(), Vec::new(), Vec::new(), Vec::new());

        let mut touched = Vec::from_iter(touched.drain());
        touched.sort_unstable_by_key(|(_, before)| before.position);
        for (id, before) in &touched {
            let Some(child) = children.loaded.get_mut(id) else { continue };
            let is_news = match (&before.view, &*child) {
                (None, child) => child.as_ref().is_some_and(Child::is_visible),
                (view, child) => *view != child.as_ref().and_then(Child::view),
            };
            if is_news {
                child.iter_mut().for_each(|child| child.revision = before.position.max(child.revision + 1));
                let (source, trace) = (&before.source, &before.trace);
                queued.push(outbox::New { source, position: before.position, child_id: *id, refill: false, trace });
                if !relays_to_wake.contains(source) {
                    relays_to_wake.insert(source.clone());
                }
            }

            let wanted =
                child.as_ref().filter(|_| workspace.download_media || !before.is_new).map(wanted).unwrap_or_default();
            stopped.extend(before.wanted.iter().map(|it| it.id).filter(|id| wanted.iter().all(|it| it.id != *id)));
            let new = wanted.into_iter().filter(|download| !before.wanted.contains(download));
            started.extend(new.map(|it| (it.id, it.queue, &before.trace)));
            for object in &before.objects {
                if !child.iter().flat_map(Child::objects).any(|(_, kept)| kept == object) {
                    strays.add(object.clone(), None, now);
                }
            }
            rows.push(
                before.is_new,
                row![*id, name, &before.source, child.is_none(), before.position, child.as_ref().map(Record)],
            );
        }

        let insert = "INSERT INTO children (id, workspace, source, erased, arrival, record) ?";
        let update = "ON CONFLICT (id, workspace) DO UPDATE SET erased = excluded.erased, record = excluded.record";
        tx.defer_upsert(insert, update, rows);
        outbox::add(tx, name, now, &queued);
        *started_downloads |= !started.is_empty();
        downloads::start(tx, name, now, &started).await?;
        downloads::stop(tx, now, stopped, strays).await
    }
}

/// A download that a child needs. Another queue or another link starts it afresh.
#[derive(PartialEq)]
struct Wanted {
    id: AttachmentId,
    queue: Queue,
    links: Vec<Link>,
}

fn wanted(child: &Child) -> Vec<Wanted> {
    let pending = child.attachments().into_iter().filter_map(|attachment| match attachment.state {
        State::Pending(links) => Some(Wanted { id: attachment.id, queue: Queue::of(child, &links[0]), links }),
        _ => None,
    });
    pending.collect()
}
