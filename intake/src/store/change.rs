//! A transaction that changes children.
//!
//! Callers change a [`Child`] in memory. What follows from that is worked out here, by comparing before and after: a
//! new revision and an outbox row, downloads to start or stop, and files to remove.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Record, Result, Rows, Sequencer},
    identity::{AttachmentId, MessageId},
    row, sql,
    telemetry::Trace,
};
use albumd_proto::relay::v1 as relay;

use super::{children, downloads, outbox, strays::Strays};
use crate::{
    child::{Child, Fact, Receipt, State, TooLarge},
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
struct Touch {
    position: i64,
    source: String,
    trace: Trace,
    view: Option<relay::Child>,
    wanted: Vec<(AttachmentId, Queue)>,
    objects: Vec<String>,
}

impl<'a> Change<'a> {
    /// Takes the workspace's lock.
    pub(crate) async fn begin(workspace: &'a Workspace) -> Result<Self> {
        let mut tx = workspace.db.write().await?;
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

    pub(crate) fn is_erased(&self, id: MessageId) -> bool {
        matches!(self.children.get(&id), Some(None))
    }

    /// The child to change, unless it is unknown or erased.
    pub(crate) fn edit(&mut self, id: MessageId, trace: &Trace) -> Option<&mut Child> {
        let child = self.children.get_mut(&id)?.as_mut()?;
        self.touched.entry(id).or_insert_with(|| Touch {
            position: self.clock.advance(),
            source: child.source.clone(),
            trace: trace.clone(),
            view: child.view(),
            wanted: wanted(child),
            objects: child.objects().map(|(_, object)| object.into()).collect(),
        });
        Some(child)
    }

    /// Merges a fact into its child, which it may create.
    pub(crate) fn apply(&mut self, source: &str, fact: &Fact, trace: &Trace) -> Result<(), TooLarge> {
        let (new, download) = (Child::new(&self.workspace.name, source, fact), self.workspace.download_media);
        let id = new.id();
        self.children.entry(id).or_insert(Some(new));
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
        let Self { workspace, mut tx, clock, mut strays, mut children, touched } = self;
        let (name, now) = (&workspace.name, clock.now);
        let (mut rows, mut queued, mut started) = (Rows::default(), Vec::new(), Vec::new());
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

            let wanted = child.as_ref().map(wanted).unwrap_or_default();
            stopped.extend(before.wanted.iter().map(|(id, _)| *id).filter(|id| wanted.iter().all(|(it, _)| it != id)));
            let new = wanted.into_iter().filter(|download| !before.wanted.contains(download));
            started.extend(new.map(|(id, queue)| (id, queue, &before.trace)));
            for object in &before.objects {
                if !child.iter().flat_map(Child::objects).any(|(_, kept)| kept == object) {
                    strays.add(object.clone(), None, now);
                }
            }
            rows.push(row![*id, name, &before.source, child.is_none(), before.position, child.map(Record)]);
        }

        let upsert = sql!(
            "INSERT INTO children (id, workspace, source, erased, arrival, record) ?
             ON CONFLICT (id, workspace) DO UPDATE SET erased = excluded.erased, record = excluded.record",
            rows
        );
        tx.execute(upsert).await?;
        outbox::add(&mut tx, name, now, &queued).await?;
        downloads::start(&mut tx, name, now, &started).await?;
        downloads::stop(&mut tx, now, stopped, &mut strays).await?;
        let mut clock = clock;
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

/// The downloads that a child needs.
fn wanted(child: &Child) -> Vec<(AttachmentId, Queue)> {
    let pending = child.attachments().into_iter().filter_map(|attachment| match attachment.state {
        State::Pending(links) => Some((attachment.id, Queue::of(child, &links[0]))),
        _ => None,
    });
    pending.collect()
}
