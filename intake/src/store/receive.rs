//! The group commit: deliveries, finished downloads and sent replies, with their messages and outbox entries, in one transaction.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashMap},
    sync::Arc,
    time::Duration,
};

use albumd_platform::{
    db::{self, Committer, Conn, Db, Locking, WorkspaceLock},
    identity::{AttachmentId, DeliveryId, MessageId},
};

use super::{
    apply_fact::{Cause, apply_fact},
    downloads::record_attempts,
    handle::Store,
    held_items::held_part,
    missed::Missed,
    namesakes, people,
    recognition::recognize,
    removal::{Removed, empty_bodies},
    sent, source_accounts,
    tables::{
        copies,
        deliveries::{self, NewDelivery},
        downloads,
        forwards::{self, NewForward},
        message_record::{EmbeddedDelivery, LARGEST_EMBEDDED_BODY},
        orphan_files,
    },
    wake_ups::WakeUps,
    working_set::WorkingSet,
    writes::MessageWrites,
};
use crate::message::{
    Change, Delivery, Effect, FinishedAttempt, FinishedTry, Hold, Incoming, InlineFile, Item, ItemOutcome, Mention,
    Outcome, People, Removal, Sighting, Skip,
};

/// The most stored bytes that one webhook may have intake read and write again while its workspace waits.
const MOST_NAMED_BYTES: usize = 512 << 20;

pub(crate) enum Work {
    Delivery(Incoming),
    Download(FinishedAttempt),
    Try(FinishedTry),
}

/// Commits the work of one workspace, and wakes whatever follows from it.
pub(crate) struct Writer {
    store: Arc<Store>,
    db: Db,
}

impl Writer {
    /// `db` is the store's database, through connections that nothing else uses.
    pub(crate) fn new(store: &Arc<Store>, db: &Db) -> Self {
        Self { store: store.clone(), db: db.clone() }
    }
}

impl Store {
    /// Commits work in a transaction of its own, for a process that takes no webhooks.
    pub(crate) async fn commit(self: &Arc<Self>, work: &[Work]) -> db::Result<Vec<Outcome>> {
        Writer::new(self, &self.db).commit_alone(self.db.write().await?, work).await
    }

    /// The same delivery without what it holds of `removed` messages, or `None` if it has nothing of them.
    fn without_quotes_of(&self, removed: &mut Removed, incoming: &Incoming) -> Option<Incoming> {
        // A body that is to be forwarded loses its untraceable copies afterwards.
        if !incoming.parsed.has_untraceable_copy || incoming.parsed.forward_in.is_some() {
            incoming
                .copied(&self.workspace)
                .chain(incoming.replied_to(&self.workspace))
                .find(|id| removed.contains(*id))?;
        }
        let source = self.settings.sources.get(&incoming.source)?;
        let body =
            source.redact(&incoming.body, &mut |mention: &Mention| removed.removal_of(&incoming.source, mention))?;
        let parsed = source.parse(&body);
        Some(Incoming {
            id: incoming.id,
            files: incoming.files.clone(),
            stale: incoming.stale.clone(),
            replayed: incoming.replayed,
            is_listed: incoming.is_listed,
            trace: incoming.trace.clone(),
            ..Incoming::new(&self.workspace, &incoming.source, body.into(), parsed)
        })
    }
}

impl Committer for Writer {
    type Item = Work;
    type Outcome = Outcome;
    type Transaction = Conn;

    fn weight(work: &Work) -> usize {
        match work {
            Work::Delivery(incoming) => incoming.weight(),
            Work::Download(_) | Work::Try(_) => 0,
        }
    }

    async fn begin(&self) -> db::Result<Conn> {
        self.db.write().await
    }

    /// What was verified is stored whether or not its sender still listens, and a file's link may not work twice.
    async fn wait_for_recovery(&self, error: &db::Error) -> bool {
        tracing::warn!(
            workspace = &*self.store.workspace,
            "deliveries wait until the database takes writes again: {error}"
        );
        // A full disk still answers reads, so only a write shows that the outage is over.
        let write = async || {
            let mut writes = MessageWrites::within(self.db.write().await?, &self.store).await?;
            writes.lock.next_position();
            writes.commit().await
        };
        while let Err(error) = write().await {
            // The workspace has been deleted, and no wait brings it back.
            if error.is_a_missing_row() {
                return false;
            }
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        true
    }

    async fn commit(
        mut tx: Conn,
        batches: &[db::Batch<'_, Self>],
        locking: Locking,
    ) -> db::Result<Vec<Option<Vec<Outcome>>>> {
        let owners = Vec::from_iter(batches.iter().map(|(writer, _)| writer.store.owner()));
        let mut locks = WorkspaceLock::take_all(&mut tx, &owners, locking).await?;
        let needed = batches.iter().map(|(writer, work)| writer.store.messages_needed_by(work)).collect();
        let loaded = WorkingSet::of_each(&mut tx, needed).await?;
        let attempted = batches.iter().flat_map(|(_, work)| attempted_by(work)).collect();
        let mut attempted = downloads::load(&mut tx, attempted).await?;

        let (mut shared, mut outcomes, mut wake_ups) = (tx.begin_sharing(), Vec::new(), Vec::new());
        for ((Self { store, .. }, work), messages) in batches.iter().zip(loaded) {
            // Large messages take many queries, for which the other workspaces should not wait.
            let fits = locking == Locking::Wait || !messages.has_large_messages();
            let Some(lock) = locks.remove(&store.workspace).filter(|_| fits) else {
                outcomes.push(None);
                continue;
            };
            let mut writes = MessageWrites::under(lock, tx, store, messages);
            writes.expect_downloads(attempted_by(work).filter_map(|id| attempted.remove_entry(&id)).collect());
            let (its_outcomes, its_wake_ups);
            (tx, its_outcomes, its_wake_ups) = store.write(writes, work).await?;
            tx.share_deferred(&mut shared);
            outcomes.push(Some(its_outcomes));
            wake_ups.push(its_wake_ups);
        }
        tx.defer_shared(shared);
        tx.commit().await?;
        wake_ups.into_iter().for_each(WakeUps::send);
        Ok(outcomes)
    }
}

fn attempted_by(work: &[Work]) -> impl Iterator<Item = AttachmentId> {
    sort(work).1.into_iter().map(|attempt| attempt.attachment)
}

fn tries_in(work: &[Work]) -> impl Iterator<Item = &FinishedTry> {
    work.iter().filter_map(|work| if let Work::Try(tried) = work { Some(tried) } else { None })
}

fn sort(work: &[Work]) -> (Vec<&Incoming>, Vec<&FinishedAttempt>) {
    let (mut received, mut attempts) = (Vec::new(), Vec::new());
    for work in work {
        match work {
            Work::Delivery(incoming) => received.push(incoming),
            Work::Download(attempt) => attempts.push(attempt),
            Work::Try(_) => {}
        }
    }
    (received, attempts)
}

impl Store {
    /// In the order in which they are needed.
    fn messages_needed_by(&self, work: &[Work]) -> Vec<MessageId> {
        let (received, attempts) = sort(work);
        let mut needed = Vec::from_iter(received.iter().flat_map(|incoming| incoming.copied(&self.workspace)));
        needed.extend(received.iter().flat_map(|incoming| incoming.replied_to(&self.workspace)));
        needed.extend(received.iter().flat_map(|incoming| incoming.named_with_headers(&self.workspace)));
        needed.extend(received.iter().flat_map(|incoming| incoming.former_ids(&self.workspace)));
        let facts = received.iter().flat_map(|incoming| incoming.parsed.facts());
        needed.extend(facts.filter_map(|fact| fact.quoted_by_token(&self.workspace)));
        for FinishedTry { answered, sent, .. } in tries_in(work).filter(|tried| !tried.sent.is_empty()) {
            needed.extend([*answered].into_iter().chain(sent.iter().map(|sent| sent.fact.message_id(&self.workspace))));
        }
        needed.extend(attempts.iter().map(|attempt| attempt.attachment.message()));
        needed
    }

    async fn write<'a>(
        &self,
        mut writes: MessageWrites<'a>,
        work: &[Work],
    ) -> db::Result<(Conn, Vec<Outcome>, WakeUps<'a>)> {
        let (store, (received, attempts)) = (writes.store, sort(work));
        let copied = Vec::from_iter(received.iter().flat_map(|incoming| incoming.copied(&self.workspace)));
        let replied_to = Vec::from_iter(received.iter().flat_map(|incoming| incoming.replied_to(&self.workspace)));
        let mut removed = Removed::new(&store.workspace);
        removed.extend(replied_to.into_iter().filter(|id| writes.is_erased(*id)), Removal::Erased);
        removed.look_among(&mut writes, copied).await?;
        let redacted = Vec::from_iter(received.iter().map(|incoming| store.without_quotes_of(&mut removed, incoming)));

        source_accounts::record(&mut writes, &received);
        let mut batch = Batch::new(writes, &received).await?;
        let mut outcomes = Vec::new();
        for (incoming, redacted) in received.into_iter().zip(&redacted) {
            outcomes.push(batch.receive(redacted.as_ref().unwrap_or(incoming)).await?);
        }
        for tried in tries_in(work) {
            sent::record_try(&mut batch.writes, &mut batch.missed, tried).await?;
        }
        let (tx, wake_ups) = batch.finish(&attempts, removed).await?;

        let mut outcomes = outcomes.into_iter();
        let outcome = |work: &Work| match work {
            Work::Delivery(_) => outcomes.next(),
            Work::Download(_) | Work::Try(_) => Some(Outcome::Applied),
        };
        Ok((tx, work.iter().filter_map(outcome).collect(), wake_ups))
    }
}

struct Batch<'a, 's> {
    writes: MessageWrites<'s>,
    people: People<'s>,
    /// The separate deliveries that are stored, or are in this batch, and whether each is held.
    known: HashMap<DeliveryId, Option<Hold>>,
    /// The inline files that those keep.
    held_files: HashMap<DeliveryId, Vec<InlineFile>>,
    deliveries: HashMap<DeliveryId, NewDelivery<'a>>,
    embedded: Vec<DeliveryId>,
    forwards: Vec<NewForward<'a>>,
    /// Each original of which a delivery has a copy, with the holder of that copy.
    copies: BTreeSet<(MessageId, MessageId)>,
    /// The deleted messages that the deliveries are about.
    deleted: BTreeSet<MessageId>,
    missed: Missed,
}

impl<'a, 's> Batch<'a, 's> {
    async fn new(mut writes: MessageWrites<'s>, received: &[&Incoming]) -> db::Result<Self> {
        let sightings = Vec::from_iter(received.iter().flat_map(|incoming| incoming.sightings()));
        let people = people::load(&mut writes, &sightings).await?;
        // A delivery that brings an unknown message has not been applied before, so most need no look-up.
        let may_be_a_repeat = |incoming: &Incoming| {
            incoming.replayed
                || incoming.stale.is_some()
                || !incoming.files.is_empty()
                || !incoming.named().any(|id| writes.is_unknown(id))
                || incoming.former_ids(&writes.store.workspace).any(|id| !writes.is_unknown(id))
                || incoming
                    .parsed
                    .facts()
                    .any(|fact| fact.is_receipt() || (fact.is_known_by_token() && fact.is_edit_or_deletion()))
        };
        let repeats =
            received.iter().filter(|incoming| may_be_a_repeat(incoming)).map(|incoming| incoming.id).collect();
        let stored = deliveries::load_separate(&mut writes.tx, repeats).await?;
        let (known, held_files) =
            stored.into_iter().map(|row| ((row.id, row.delivery.hold), (row.id, row.delivery.files))).unzip();
        let (deliveries, embedded, forwards, copies, deleted) = Default::default();
        Ok(Self {
            writes,
            people,
            known,
            held_files,
            deliveries,
            embedded,
            forwards,
            copies,
            deleted,
            missed: Missed::default(),
        })
    }

    async fn finish(self, attempts: &[&FinishedAttempt], mut removed: Removed<'_>) -> db::Result<(Conn, WakeUps<'s>)> {
        let Self { mut writes, people, deliveries, embedded, forwards, copies, deleted, missed, .. } = self;
        let store = writes.store;
        missed.settle(&mut writes).await?;
        people::save(&mut writes, people);
        // One of them may have come before with a stale signature, and been held without making its message.
        deliveries::forget_separate(&mut writes.tx, embedded);
        deliveries::save_separate(&mut writes.tx, &store.workspace, deliveries);
        forwards::add(&mut writes.tx, &store.workspace, writes.lock.now, &forwards).await?;
        copies::add(&mut writes.tx, copies);
        record_attempts(&mut writes, attempts).await?;
        empty_bodies(&mut writes, &Vec::from_iter(deleted.iter().copied())).await?;
        removed.extend(deleted, Removal::Deleted);
        removed.remove_copies(&mut writes).await?;
        let (tx, wake_ups) = writes.finish().await?;
        Ok((tx, WakeUps { forwarded: forwards.iter().map(|forward| forward.source.clone()).collect(), ..wake_ups }))
    }

    /// Stores a delivery, and has those of its inline files removed that it turns out not to need.
    async fn receive(&mut self, incoming: &'a Incoming) -> db::Result<Outcome> {
        // A stale webhook is refused though it is stored, and must not hide that its source takes none.
        if !incoming.replayed && !incoming.is_listed && incoming.stale.is_none() {
            self.writes.store.note_delivery(&mut self.writes.tx, &incoming.source, self.writes.lock.now);
        }
        let mut files = incoming.files.clone();
        let objects = Vec::from_iter(files.iter().filter_map(InlineFile::object));
        let workspace = &self.writes.store.workspace;
        let outcome =
            match objects.is_empty() || orphan_files::take_reserved(&mut self.writes.tx, workspace, objects).await? {
                true => self.receive_with(incoming, &mut files).await?,
                false => Outcome::FilesLost,
            };
        self.writes.abandon(&files);
        Ok(outcome)
    }

    /// Takes out of `files` those that it keeps.
    async fn receive_with(&mut self, incoming: &'a Incoming, files: &mut Vec<InlineFile>) -> db::Result<Outcome> {
        if self.writes.is_embedded(incoming.id).await? {
            return Ok(Outcome::Duplicate);
        }
        let earlier = self.known.get(&incoming.id);
        let signed_afresh = matches!(earlier, Some(Some(Hold::Stale(_)))) && incoming.stale.is_none();
        if earlier.is_some() && !signed_afresh && !incoming.replayed {
            return Ok(if matches!(earlier, Some(Some(_))) { Outcome::StillHeld } else { Outcome::Duplicate });
        }
        let needs_forwarding = matches!(earlier, None | Some(Some(Hold::NotForwarded(_))));
        let may_embed = earlier.is_none() && self.may_embed(incoming);

        let workspace = &self.writes.store.workspace;
        files.extend(self.held_files.remove(&incoming.id).unwrap_or_default());
        let arrival = self.writes.lock.next_position();
        let named_bytes = self.writes.stored_bytes(incoming.named());
        let too_much = (named_bytes > MOST_NAMED_BYTES && !incoming.replayed)
            .then(|| "it names more than 512 MiB of stored messages; a replay applies it".to_owned());
        for sighting in incoming.parsed.sightings.iter().filter(|_| incoming.stale.is_none()) {
            self.learn(incoming, sighting, false);
        }
        let mut items = Vec::new();
        for (item, id) in incoming.parsed.items.iter().zip(&incoming.messages) {
            let (id, effect) = match &too_much {
                Some(cause) if !id.is_some_and(|id| self.writes.is_erased(id)) => (*id, Effect::Held(cause.clone())),
                _ => self.apply(incoming, item, *id, files).await?,
            };
            items.push(ItemOutcome::new(workspace, item, id, effect));
        }
        if incoming.is_listed && items.iter().all(|item| matches!(item.effect, Effect::Ignored(_) | Effect::Erased)) {
            return Ok(Outcome::Duplicate);
        }
        self.copies.extend(incoming.copied(workspace).map(|original| (original, incoming.id.first_message())));
        let unreadable = items.iter().find_map(ItemOutcome::held_for).cloned().map(Hold::Unreadable);
        let hold = unreadable.map(|hold| incoming.stale.clone().map_or(hold, Hold::Stale));
        let held_files = if hold.is_some() { files.clone() } else { Vec::new() };
        let (source, received_at) = (incoming.source.clone(), self.writes.lock.now);
        let delivery = Delivery { source, received_at, hold, items, files: held_files };
        self.writes.store.note_outcome(&mut self.writes.tx, incoming, &delivery);
        let outcome = delivery.outcome();
        if may_embed && outcome == Outcome::Applied && delivery.items[0].message == Some(incoming.id.first_message()) {
            let (received_at, effect) = (delivery.received_at, delivery.items[0].effect.clone());
            self.writes.embed(EmbeddedDelivery { body: incoming.body.to_vec(), id: incoming.id, received_at, effect });
            self.embedded.push(incoming.id);
            return Ok(outcome);
        }
        let is_erased = delivery.items.iter().any(|item| item.effect == Effect::Erased);
        let queue = incoming.parsed.forward_in.as_ref().filter(|_| needs_forwarding && !is_erased);
        if let Some(queue) = queue {
            let (delivery_id, source) = (incoming.id, &incoming.source);
            self.forwards.push(NewForward { delivery_id, source, queue: &queue.name, arrival });
        }
        // The bot is owed even an update that has been deleted since, so that body goes only once it is forwarded.
        let (delivery, body) = match queue {
            Some(_) => (delivery, Cow::from(&incoming.body[..])),
            None => self.without_removed(delivery, &incoming.body),
        };
        if !delivery.files.is_empty() {
            files.retain(|file| !delivery.files.contains(file));
            self.held_files.insert(incoming.id, delivery.files.clone());
        }
        self.known.insert(incoming.id, delivery.hold.clone());
        self.deliveries.insert(incoming.id, NewDelivery { arrival, delivery, body });
        Ok(outcome)
    }

    fn learn(&mut self, incoming: &Incoming, sighting: &Sighting, brings_message: bool) {
        self.people.learn(sighting, &incoming.source, self.writes.lock.next_position(), brings_message);
        people::queue(&mut self.writes, &mut self.people);
    }

    /// A body that would bring back a deleted or erased message is stored with only its held items, or not at all.
    fn without_removed(&self, delivery: Delivery, body: &'a [u8]) -> (Delivery, Cow<'a, [u8]>) {
        let is_removed = |item: &ItemOutcome| {
            item.effect == Effect::Erased || item.message.is_some_and(|id| self.deleted.contains(&id))
        };
        if !delivery.items.iter().any(is_removed) {
            return (delivery, body.into());
        }
        let store = self.writes.store;
        let source = store.settings.sources.get(&delivery.source).filter(|_| delivery.hold.is_some());
        let rest =
            |source| held_part(&store.workspace, source, (&delivery, body), |stored| is_removed(&stored.outcome));
        match source.and_then(rest) {
            Some((delivery, body)) => (delivery, body.into()),
            None => (Delivery { hold: None, files: Vec::new(), ..delivery }, Cow::default()),
        }
    }

    /// Whether a delivery can go into its message's record, provided that it is not held.
    fn may_embed(&self, incoming: &Incoming) -> bool {
        let message = incoming.id.first_message();
        incoming.messages == [Some(message)]
            && self.writes.is_unknown(message)
            // A header may go on to load its children, which can take it out of memory.
            && !incoming.parsed.items[0].fact.as_ref().is_ok_and(|fact| matches!(fact.change, Change::AlbumHeader { .. }))
            && incoming.parsed.forward_in.is_none()
            && incoming.body.len() <= LARGEST_EMBEDDED_BODY
    }

    /// Returns the message that an item is about, and what it was to that. An item of a stale delivery is only recorded.
    async fn apply(
        &mut self,
        incoming: &Incoming,
        item: &Item,
        shared_id: Option<MessageId>,
        files: &mut Vec<InlineFile>,
    ) -> db::Result<(Option<MessageId>, Effect)> {
        let fact = match (&item.fact, &incoming.stale) {
            (Ok(fact), _) => fact,
            (Err(Skip::Ignored(what)), None) => return Ok((None, Effect::Ignored(what.clone()))),
            (Err(_), Some(cause)) | (Err(Skip::Unreadable(cause)), None) => {
                return Ok((None, Effect::Held(cause.clone())));
            }
        };
        let shared_id = shared_id.expect("every fact has a message");
        let of_no_reply = || Ok((None, Effect::Ignored("a receipt for nothing that albumd has sent".into())));
        match fact.change {
            Change::ReadThrough(time) => {
                let changed_any = sent::mark_read(&mut self.writes, fact, time, &incoming.trace).await?;
                return if changed_any { Ok((None, Effect::Receipt)) } else { of_no_reply() };
            }
            Change::Receipt { needs_message: true, .. } if fact.mark.is_none() && self.writes.is_unknown(shared_id) => {
                return of_no_reply();
            }
            _ => {}
        }
        let (fact, shared_id) = recognize(&mut self.writes, &self.people, &incoming.source, fact, shared_id).await?;
        let Some(target) = namesakes::find(&mut self.writes, shared_id, &fact).await? else {
            return Ok((
                None,
                Effect::Held("several people's messages have its id, and it does not say whose it is".into()),
            ));
        };
        let id = target.id;
        if incoming.is_listed && self.writes.get(id).await?.is_some_and(|it| it.original_arrival().is_some()) {
            return Ok((Some(id), Effect::Ignored("a listed message that has come before".into())));
        }
        if incoming.stale.is_none() {
            self.missed.note(&mut self.writes, id, &fact, &incoming.trace).await?;
            sent::relay_evidence(&mut self.writes, &incoming.source, id, &fact).await?;
            if let Some(sighting) = fact.sighting().filter(|_| !self.writes.is_erased(id)) {
                self.learn(incoming, &sighting, self.writes.is_unknown(id));
            }
        }
        let cause = Cause { source: &incoming.source, trace: &incoming.trace };
        let effect = match (self.writes.removal_of(id).await?, &incoming.stale) {
            (Some(Removal::Erased), _) => Effect::Erased,
            (Some(Removal::Deleted), Some(_)) => {
                self.deleted.insert(id);
                Effect::Ignored("a stale delivery of a deleted message".into())
            }
            (None, Some(cause)) => Effect::Held(cause.clone()),
            (_, None) => match apply_fact(&mut self.writes, cause, target, files).await? {
                Ok(is_deleted) => {
                    self.deleted.extend(is_deleted.then_some(id));
                    Effect::of(&fact.change)
                }
                Err(too_large) => Effect::Held(too_large.to_string()),
            },
        };
        Ok((Some(id), effect))
    }
}
