//! A transaction that changes messages.
//!
//! Callers change a [`Message`] in memory. What follows from that is worked out here, by comparing before and after: a
//! new revision and an outbox entry, downloads to start or stop, and files and an embedded body to remove.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Result, WorkspaceLock},
    identity::{AttachmentId, DeliveryId, MessageId, PersonId},
    names::{ObjectName, SourceName},
    position::Position,
    telemetry::Trace,
};
use albumd_proto::relay::v1 as relay;

use super::{
    early_claims::EarlyClaim,
    handle::Store,
    tables::{
        deliveries::{self, StoredDelivery},
        downloads::{self, Download, NewDownload},
        failed_replies, forwards,
        message_record::{EmbeddedDelivery, MessageRecord},
        messages::{self, NewMessage},
        orphan_files::OrphanFiles,
        outbox::{self, OutboxEntry},
    },
    wake_ups::WakeUps,
    working_set::WorkingSet,
};
use crate::message::{Chat, ClaimedDownload, DownloadQueue, Fact, File, InlineFile, Link, Message, Removal, State};

pub(super) struct MessageWrites<'a> {
    pub store: &'a Store,
    pub tx: Conn,
    pub lock: WorkspaceLock,
    pub orphan_files: OrphanFiles,
    /// The messages that it erases go for their age.
    pub is_expiry: bool,
    messages: WorkingSet,
    changed: HashMap<MessageId, Before>,
    /// The sources whose outbox has grown.
    relayed: BTreeSet<SourceName>,
    /// The outbox entries that are about no message.
    other_entries: Vec<(SourceName, OutboxEntry)>,
    /// The rows of the downloads that it expects, until a write may have changed them.
    expected_downloads: Option<HashMap<AttachmentId, Download>>,
    /// The downloads whose attempts have ended.
    released: HashMap<AttachmentId, Download>,
    claimed: Vec<EarlyClaim>,
    started_downloads: bool,
}

/// A message as it was before it changed, and the cause of that change.
#[derive(Default)]
struct Before {
    is_new: bool,
    /// The position of the change.
    position: Position,
    source: SourceName,
    trace: Trace,
    view: Option<Box<relay::Child>>,
    had_failed: bool,
    downloads: Vec<NeededDownload>,
    /// The files that it had before any change, since one transaction can both give it a file and take that away.
    objects: BTreeSet<ObjectName>,
}

impl<'a> MessageWrites<'a> {
    pub(super) async fn begin(store: &'a Store) -> Result<Self> {
        Self::within(store.db.write().await?, store).await
    }

    /// Takes the workspace's lock.
    pub(super) async fn within(mut tx: Conn, store: &'a Store) -> Result<Self> {
        let lock = WorkspaceLock::take(&mut tx, store.owner()).await?;
        Ok(Self::under(lock, tx, store, WorkingSet::default()))
    }

    /// For a transaction that has the workspace's lock already, and has loaded the `messages` that it expects.
    pub(super) fn under(lock: WorkspaceLock, tx: Conn, store: &'a Store, messages: WorkingSet) -> Self {
        Self {
            lock,
            store,
            tx,
            orphan_files: OrphanFiles::default(),
            is_expiry: false,
            messages,
            changed: HashMap::new(),
            relayed: BTreeSet::new(),
            other_entries: Vec::new(),
            expected_downloads: None,
            released: HashMap::new(),
            claimed: Vec::new(),
            started_downloads: false,
        }
    }

    /// Names every message that will be looked at or changed, in that order. Any other counts as unknown.
    pub(super) async fn expect(&mut self, ids: Vec<MessageId>) -> Result<()> {
        self.messages = WorkingSet::of(&mut self.tx, ids).await?;
        Ok(())
    }

    /// Gives it the rows of all the downloads that it will ask for, of which some may have none.
    pub(super) fn expect_downloads(&mut self, rows: HashMap<AttachmentId, Download>) {
        self.expected_downloads = Some(rows);
    }

    pub(super) async fn downloads(&mut self, ids: Vec<AttachmentId>) -> Result<HashMap<AttachmentId, Download>> {
        match &mut self.expected_downloads {
            Some(expected) => Ok(ids.iter().filter_map(|id| expected.remove_entry(id)).collect()),
            None => {
                self.write_released().await?;
                downloads::load(&mut self.tx, ids).await
            }
        }
    }

    /// Gives up the claim on a download. Its row goes, unless its message still needs it.
    pub(super) fn release(&mut self, download: Download) {
        self.released.insert(download.id, download);
    }

    async fn write_released(&mut self) -> Result<()> {
        let released = Vec::from_iter(std::mem::take(&mut self.released).into_values());
        downloads::update(&mut self.tx, &released).await
    }

    pub(super) fn is_unknown(&self, id: MessageId) -> bool {
        self.needs_no_load(id) && !self.messages.loaded.contains_key(&id)
    }

    pub(super) fn is_erased(&self, id: MessageId) -> bool {
        matches!(self.messages.loaded.get(&id), Some(None))
    }

    pub(super) fn needs_no_load(&self, id: MessageId) -> bool {
        self.messages.unloaded_size(id).is_none()
    }

    /// The stored size of these messages. One counts as often as it is named, since each merge works through all of it.
    pub(super) fn stored_bytes(&self, ids: impl Iterator<Item = MessageId>) -> usize {
        let loaded_size = |id| self.messages.message(id).map(Message::weight);
        ids.filter_map(|id| self.messages.unloaded_size(id).or_else(|| loaded_size(id))).sum()
    }

    /// The message, unless it is unknown or erased. To make room for it, the changes so far may be written.
    pub(super) async fn get(&mut self, id: MessageId) -> Result<Option<&Message>> {
        if !self.needs_no_load(id) {
            if self.messages.is_full() {
                self.write().await?;
                self.messages.unload();
            }
            self.messages.load_from(&mut self.tx, id).await?;
        }
        Ok(self.messages.message(id))
    }

    /// Whether this delivery is in the record of its first message.
    pub(super) async fn is_embedded(&mut self, id: DeliveryId) -> Result<bool> {
        self.get(id.first_message()).await?;
        let record = self.messages.loaded.get(&id.first_message()).and_then(Option::as_ref);
        Ok(record.and_then(|record| record.embedded.as_ref()).is_some_and(|embedded| embedded.id == id))
    }

    /// Puts a delivery in the record of the message that it has just created.
    pub(super) fn embed(&mut self, embedded: EmbeddedDelivery) {
        let record = self.messages.loaded.get_mut(&embedded.id.first_message()).and_then(Option::as_mut);
        record.expect("a message stays in memory until another is loaded").embedded = Some(embedded);
    }

    /// The body that is in the record of a message which is being [edited](Self::edit).
    pub(super) fn embedded_body(&mut self, id: MessageId) -> Option<&mut Vec<u8>> {
        Some(&mut self.messages.loaded.get_mut(&id)?.as_mut()?.embedded.as_mut()?.body)
    }

    /// How a message has been removed, if it has.
    pub(super) async fn removal_of(&mut self, id: MessageId) -> Result<Option<Removal>> {
        let is_deleted = self.get(id).await?.is_some_and(|message| message.deleted);
        Ok(self.is_erased(id).then_some(Removal::Erased).or(is_deleted.then_some(Removal::Deleted)))
    }

    /// As [`Self::get`], for a message that is to change.
    pub(super) async fn edit(&mut self, id: MessageId, trace: &Trace) -> Result<Option<&mut Message>> {
        self.get(id).await?;
        let Some(Some(record)) = self.messages.loaded.get_mut(&id) else { return Ok(None) };
        let message = &mut record.message;
        let before = self.changed.entry(id).or_insert_with(|| Before {
            is_new: false,
            position: self.lock.next_position(),
            source: message.source.clone(),
            trace: trace.clone(),
            view: message.view().map(Box::new),
            had_failed: message.has_failed(),
            downloads: needed_downloads(message),
            objects: BTreeSet::new(),
        });
        before.objects.extend(message.objects().map(|(_, object)| object.clone()));
        Ok(Some(message))
    }

    /// As [`Self::expect`], for more messages, which are needed before the others.
    pub(super) async fn expect_next(&mut self, ids: &[MessageId]) -> Result<()> {
        self.messages.expect_next(&mut self.tx, ids).await
    }

    /// As [`Self::edit`], for the message `id` that a fact is about. It is created if it is unknown.
    pub(super) async fn edit_or_create(
        &mut self,
        id: MessageId,
        source: &SourceName,
        fact: &Fact,
        trace: &Trace,
    ) -> Result<Option<&mut Message>> {
        if self.is_unknown(id) {
            self.create(id, source, trace, Some(Message::new(&self.store.workspace, source, fact)));
        }
        self.edit(id, trace).await
    }

    /// Leaves nothing of a message but its id.
    pub(super) async fn erase(&mut self, id: MessageId) -> Result<()> {
        if self.edit(id, &Trace::default()).await?.is_some() {
            self.messages.loaded.insert(id, None);
        }
        Ok(())
    }

    /// Records as erased a message that was only ever quoted, so that no later quote brings it back.
    pub(super) fn erase_unknown(&mut self, id: MessageId, source: &SourceName) {
        if self.is_unknown(id) {
            self.create(id, source, &Trace::default(), None);
        }
    }

    fn create(&mut self, id: MessageId, source: &SourceName, trace: &Trace, message: Option<Message>) {
        self.messages.loaded.insert(id, message.map(|message| Box::new(MessageRecord::from(message))));
        let (position, source, trace) = (self.lock.next_position(), source.clone(), trace.clone());
        self.changed.insert(id, Before { is_new: true, position, source, trace, ..Before::default() });
    }

    /// Deletes deliveries, which are then not forwarded either.
    pub(super) async fn delete_deliveries(&mut self, rows: Vec<&StoredDelivery>) -> Result<()> {
        forwards::remove(&mut self.tx, self.lock.now, rows.iter().map(|row| row.id).collect()).await?;
        rows.iter().for_each(|row| self.abandon(&row.delivery.files));
        deliveries::delete(&mut self.tx, &self.store.workspace, &rows).await
    }

    /// Has inline files removed that no message has taken.
    pub(super) fn abandon(&mut self, files: &[InlineFile]) {
        for object in files.iter().filter_map(InlineFile::object) {
            self.orphan_files.add(object.clone(), None, self.lock.now);
        }
    }

    /// Has the albums service told of a person's addresses.
    pub(super) fn relay_person(&mut self, source: SourceName, id: PersonId) {
        self.relayed.insert(source.clone());
        self.other_entries.push((source, OutboxEntry::of_person(self.lock.next_position(), id)));
    }

    /// Has the albums service told of a part of a reply, after the changes so far.
    pub(super) fn relay_part(&mut self, source: &SourceName, report: &relay::PartReport) {
        self.relayed.insert(source.clone());
        self.other_entries.push((source.clone(), OutboxEntry::of_part(self.lock.next_position(), report)));
    }

    /// Writes everything, commits, and wakes whatever has new work.
    pub(super) async fn commit(self) -> Result<()> {
        let (tx, wake_ups) = self.finish().await?;
        tx.commit().await?;
        wake_ups.send();
        Ok(())
    }

    /// Writes everything, and gives the transaction back with what must follow its commit.
    pub(super) async fn finish(mut self) -> Result<(Conn, WakeUps<'a>)> {
        self.write().await?;
        let made_orphans = self.orphan_files.save(&mut self.tx, &self.store.workspace, &mut self.lock);
        WorkspaceLock::record_all(&mut self.tx, [self.lock]);
        let (store, started_downloads) = (self.store, self.started_downloads);
        let wake_ups = WakeUps {
            store,
            relayed: self.relayed,
            forwarded: Vec::new(),
            claimed_downloads: self.claimed,
            started_downloads,
            made_orphans,
        };
        Ok((self.tx, wake_ups))
    }

    /// Writes the messages that have changed, and what follows from that.
    pub(super) async fn write(&mut self) -> Result<()> {
        let (workspace, now) = (&self.store.workspace, self.lock.now);
        let (mut entries, mut started, mut stopped) = (Vec::new(), Vec::new(), Vec::new());
        let mut changed = Vec::from_iter(self.changed.drain());
        changed.sort_unstable_by_key(|(_, before)| before.position);

        for (id, before) in &changed {
            let Some(record) = self.messages.loaded.get_mut(id) else { continue };
            if let Some(MessageRecord { embedded: Some(embedded), message }) = record.as_deref_mut()
                && message.deleted
            {
                embedded.body.clear();
            }
            let mut message = record.as_mut().map(|record| &mut record.message);
            if before.looks_different(message.as_deref()) {
                message.iter_mut().for_each(|message| message.revision = before.position.max(message.revision.next()));
                self.relayed.insert(before.source.clone());
                let entry = OutboxEntry::new(before.position, *id, before.trace.clone());
                entries.push((before.source.clone(), entry));
            }
            let message = message.as_deref();
            match (before.had_failed, message.is_some_and(Message::has_failed)) {
                (false, true) => failed_replies::add(&mut self.tx, workspace, &before.source, *id, now),
                (true, false) => failed_replies::delete(&mut self.tx, *id),
                _ => {}
            }

            // A new message's files are all declined if the workspace downloads nothing, so they need no look.
            let may_need_any = self.store.settings.download_media || !before.is_new;
            let needed = message.filter(|_| may_need_any).map(needed_downloads).unwrap_or_default();
            let earlier = before.downloads.iter().map(|download| download.id);
            stopped.extend(earlier.filter(|id| needed.iter().all(|download| download.id != *id)));
            let new = needed.into_iter().filter(|download| !before.downloads.contains(download));
            for NeededDownload { id, queue, chat, file, links } in new {
                let room = before.is_new.then(|| self.store.signals.early_claims.reserve()).flatten();
                let object = room.is_some().then(|| self.store.new_object_name());
                started.push(NewDownload { id, queue, chat, trace: &before.trace, object: object.clone() });
                self.claimed.extend(room.zip(object).map(|(room, object)| {
                    let (source, trace) = (before.source.clone(), before.trace.clone());
                    EarlyClaim {
                        queue,
                        download: ClaimedDownload { id, object, failures: 0, source, file, links, trace },
                        room,
                    }
                }));
            }

            for object in &before.objects {
                if !message.into_iter().flat_map(Message::objects).any(|(_, kept)| kept == object) {
                    self.orphan_files.add(object.clone(), None, now);
                }
            }
        }

        let record_of = |id| self.messages.loaded[id].as_deref();
        let removed = changed.iter().filter(|(id, _)| record_of(id).is_none());
        messages::make_room_for_smaller(&mut self.tx, removed.map(|(id, _)| *id));
        let rows = changed.iter().map(|(id, before)| NewMessage {
            id: *id,
            source: &before.source,
            arrival: before.position,
            received_at: now,
            record: record_of(id),
            has_expired: self.is_expiry && record_of(id).is_none(),
        });
        messages::save(&mut self.tx, workspace, rows);
        entries.append(&mut self.other_entries);
        entries.sort_by_key(|(_, entry)| entry.position);
        outbox::add(&mut self.tx, workspace, now, entries);
        self.started_downloads |= started.iter().any(|download| download.object.is_none());
        self.expected_downloads = None;
        let (finished, stopped) = stopped.into_iter().partition(|id| self.released.remove(id).is_some());
        downloads::delete(&mut self.tx, finished);
        self.write_released().await?;
        downloads::start(&mut self.tx, &self.store.workspace, now, &started);
        downloads::stop(&mut self.tx, now, stopped, &mut self.orphan_files).await
    }
}

impl Before {
    /// Whether the albums service would see a difference. `None` is a message that has been erased.
    fn looks_different(&self, after: Option<&Message>) -> bool {
        match &self.view {
            None => after.is_some_and(Message::is_visible),
            Some(view) => after.and_then(Message::view).as_ref() != Some(view),
        }
    }
}

/// A download that a message needs. With another queue or another link, it starts afresh.
struct NeededDownload {
    id: AttachmentId,
    queue: DownloadQueue,
    chat: Chat,
    file: File,
    links: Vec<Link>,
}

impl PartialEq for NeededDownload {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.queue, self.chat, &self.links) == (other.id, other.queue, other.chat, &other.links)
    }
}

fn needed_downloads(message: &Message) -> Vec<NeededDownload> {
    let pending = message.attachments().into_iter().filter_map(|attachment| match attachment.state {
        State::Pending(links) => Some(NeededDownload {
            id: attachment.id,
            queue: DownloadQueue::of(message, &links[0]),
            chat: Chat::of(message),
            file: attachment.file,
            links,
        }),
        _ => None,
    });
    pending.collect()
}
