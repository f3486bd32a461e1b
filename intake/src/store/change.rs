//! A transaction that changes children.
//!
//! Callers change a [`Child`] in memory. What follows from that is worked out here, by comparing before and after: a
//! new revision and an outbox row, downloads to start or stop, and files to remove.

use std::collections::{BTreeSet, HashMap, hash_map::Entry};

use albumd_platform::{
    db::{Conn, Record, Result, Sequencer, Upsert},
    identity::{AttachmentId, MessageId},
    row,
    telemetry::Trace,
};
use albumd_proto::relay::v1 as relay;

use super::{children, downloads, outbox, strays::Strays};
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
    /// `None` is an erased child.
    children: HashMap<MessageId, Option<Child>>,
    touched: HashMap<MessageId, Touch>,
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
        Ok(Self { workspace, tx, clock, strays: Strays::default(), children: HashMap::new(), touched: HashMap::new() })
    }

    /// Reads the children that are about to be looked at or changed.
    pub(crate) async fn load(&mut self, ids: Vec<MessageId>) -> Result<()> {
        self.children = children::load(&mut self.tx, ids).await?;
        Ok(())
    }

    pub(crate) fn get(&self, id: MessageId) -> Option<&Child> {
        self.children.get(&id)?.as_ref()
    }

    pub(crate) fn is_unknown(&self, id: MessageId) -> bool {
        !self.children.contains_key(&id)
    }

    pub(crate) fn is_erased(&self, id: MessageId) -> bool {
        matches!(self.children.get(&id), Some(None))
    }

    /// The child to change, unless it is unknown or erased.
    pub(crate) fn edit(&mut self, id: MessageId, trace: &Trace) -> Option<&mut Child> {
        let child = self.children.get_mut(&id)?.as_mut()?;
        self.touched.entry(id).or_insert_with(|| Touch {
            is_new: false,
            position: self.clock.advance(),
            source: child.source.clone(),
            trace: trace.clone(),
            view: child.view(),
            wanted: wanted(child),
            objects: child.objects().map(|(_, object)| object.into()).collect(),
        });
        Some(child)
    }

    /// Merges a fact into the child `id`, which it may create.
    pub(crate) fn apply(&mut self, id: MessageId, source: &str, fact: &Fact, trace: &Trace) -> Result<(), TooLarge> {
        if let Entry::Vacant(unknown) = self.children.entry(id) {
            unknown.insert(Some(Child::new(&self.workspace.name, source, fact)));
            let (position, source, trace) = (self.clock.advance(), source.into(), trace.clone());
            self.touched.insert(id, Touch { is_new: true, position, source, trace, ..Touch::default() });
        }
        let download = self.workspace.download_media;
        let receipt = Receipt { time: self.clock.now, arrival: self.clock.advance() };
        if let Some(child) = self.edit(id, trace) {
            child.apply(fact, receipt)?;
            if !download {
                child.decline_downloads();
            }
        }
        Ok(())
    }

    /// Leaves nothing of a child but its id.
    pub(crate) fn erase(&mut self, id: MessageId) {
        if self.edit(id, &Trace::default()).is_some() {
            self.children.insert(id, None);
        }
    }

    /// Writes everything, commits, and wakes whatever has new work.
    pub(crate) async fn commit(self) -> Result<()> {
        let Self { workspace, mut tx, mut clock, mut strays, mut children, touched } = self;
        let (name, now) = (&workspace.name, clock.now);
        let (mut rows, mut queued, mut started) = (Upsert::default(), Vec::new(), Vec::new());
        let (mut stopped, mut sources) = (Vec::new(), BTreeSet::new());

        let mut touched = Vec::from_iter(touched);
        touched.sort_unstable_by_key(|(_, before)| before.position);
        for (id, before) in &touched {
            let mut child = children.remove(id).flatten();
            let is_news = match (&before.view, &child) {
                (None, child) => child.as_ref().is_some_and(Child::is_visible),
                (view, child) => *view != child.as_ref().and_then(Child::view),
            };
            if is_news {
                child.iter_mut().for_each(|child| child.revision = before.position.max(child.revision + 1));
                let (source, trace) = (&before.source, &before.trace);
                queued.push(outbox::New { source, position: before.position, child_id: *id, refill: false, trace });
                sources.insert(source);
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
                row![*id, name, &before.source, child.is_none(), before.position, child.map(Record)],
            );
        }

        let insert = "INSERT INTO children (id, workspace, source, erased, arrival, record) ?";
        let update = "ON CONFLICT (id, workspace) DO UPDATE SET erased = excluded.erased, record = excluded.record";
        tx.defer_upsert(insert, update, rows);
        outbox::add(&mut tx, name, now, &queued);
        downloads::start(&mut tx, name, now, &started).await?;
        downloads::stop(&mut tx, now, stopped, &mut strays).await?;

        let any_strays = strays.save(&mut tx, name, &mut clock).await?;
        clock.commit(tx, name).await?;

        for lane in sources.into_iter().filter_map(|source| workspace.lanes.get(source)) {
            lane.to_relay.notify_one();
        }
        for (any, worker) in [(!started.is_empty(), &workspace.to_download), (any_strays, &workspace.to_sweep)] {
            if any {
                worker.notify_one();
            }
        }
        Ok(())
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
