//! The group commit: deliveries and finished downloads, with their messages and outbox entries, in one transaction.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
    time::Duration,
};

use albumd_platform::{
    db::{self, Committer, Conn, Db},
    identity::{DeliveryId, MessageId},
};

use super::{
    apply_fact::apply_fact,
    downloads::record_attempts,
    handle::Store,
    tables::{
        deliveries::{self, NewDelivery},
        forwards::{self, NewForward},
        message_record::{EmbeddedDelivery, LARGEST_EMBEDDED_BODY},
        messages, orphan_files,
    },
    writes::MessageWrites,
};
use crate::message::{
    Change, Delivery, Effect, FinishedAttempt, Hold, Incoming, InlineFile, Item, ItemOutcome, Mention, Outcome, Skip,
    Tier,
};

/// The most stored bytes that one webhook may have intake read and write again while its workspace waits.
const MOST_NAMED_BYTES: usize = 512 << 20;

pub(crate) enum Work {
    Delivery(Incoming),
    Download(FinishedAttempt),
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
        Writer::new(self, &self.db).commit_now(work).await
    }

    /// The same delivery without its copies of `erased` messages, or `None` if it has none.
    fn without_quotes_of(&self, erased: &BTreeSet<MessageId>, incoming: &Incoming) -> Option<Incoming> {
        incoming.quoted(&self.workspace).find(|id| erased.contains(id))?;
        let source = self.settings.sources.get(&incoming.source)?;
        let mut is_erased = |mention: &Mention| mention.message(&self.workspace).is_some_and(|id| erased.contains(&id));
        let body = source.redact(&incoming.body, &mut is_erased)?;
        let parsed = source.parse(&body);
        Some(Incoming {
            id: incoming.id,
            files: incoming.files.clone(),
            stale: incoming.stale.clone(),
            replayed: incoming.replayed,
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
            Work::Download(_) => 0,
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
        while write().await.is_err() {
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        true
    }

    async fn commit(&self, tx: Conn, work: &[Work]) -> db::Result<Vec<Outcome>> {
        let (store, mut received, mut attempts) = (&*self.store, Vec::new(), Vec::new());
        for work in work {
            match work {
                Work::Delivery(incoming) => received.push(incoming),
                Work::Download(attempt) => attempts.push(attempt),
            }
        }
        let mut writes = MessageWrites::within(tx, store).await?;
        let named = received.iter().flat_map(|incoming| incoming.named_with_headers(&store.workspace));
        writes.expect(named.chain(attempts.iter().map(|attempt| attempt.attachment.message())).collect()).await?;

        let quoted = received.iter().flat_map(|incoming| incoming.quoted(&store.workspace)).collect();
        let erased = messages::erased_among(&mut writes.tx, quoted).await?;
        let redacted = Vec::from_iter(received.iter().map(|incoming| store.without_quotes_of(&erased, incoming)));

        let mut batch = Batch::new(writes, &received).await?;
        let mut outcomes = Vec::new();
        for (incoming, redacted) in received.into_iter().zip(&redacted) {
            outcomes.push(batch.receive(redacted.as_ref().unwrap_or(incoming)).await?);
        }
        batch.commit(&attempts).await?;

        let mut outcomes = outcomes.into_iter();
        let outcome = |work: &Work| match work {
            Work::Delivery(_) => outcomes.next(),
            Work::Download(_) => Some(Outcome::Applied),
        };
        Ok(work.iter().filter_map(outcome).collect())
    }
}

struct Batch<'a> {
    writes: MessageWrites<'a>,
    /// The separate deliveries that are stored, or are in this batch, and whether each is held.
    known: HashMap<DeliveryId, Option<Hold>>,
    /// The inline files that those keep.
    held_files: HashMap<DeliveryId, Vec<InlineFile>>,
    deliveries: HashMap<DeliveryId, NewDelivery<'a>>,
    embedded: Vec<DeliveryId>,
    forwards: Vec<NewForward<'a>>,
}

impl<'a> Batch<'a> {
    async fn new(mut writes: MessageWrites<'a>, received: &[&Incoming]) -> db::Result<Self> {
        // A delivery that brings an unknown message has not been applied before, so most need no look-up.
        let may_be_a_repeat = |incoming: &Incoming| {
            incoming.replayed
                || incoming.stale.is_some()
                || !incoming.files.is_empty()
                || !incoming.named().any(|id| writes.is_unknown(id))
        };
        let repeats =
            received.iter().filter(|incoming| may_be_a_repeat(incoming)).map(|incoming| incoming.id).collect();
        let stored = deliveries::load_separate(&mut writes.tx, repeats).await?;
        let (known, held_files) =
            stored.into_iter().map(|row| ((row.id, row.delivery.hold), (row.id, row.delivery.files))).unzip();
        Ok(Self { writes, known, held_files, deliveries: HashMap::new(), embedded: Vec::new(), forwards: Vec::new() })
    }

    async fn commit(self, attempts: &[&FinishedAttempt]) -> db::Result<()> {
        let Self { mut writes, deliveries, embedded, forwards, .. } = self;
        let store = writes.store;
        // One of them may have come before with a stale signature, and been held without making its message.
        deliveries::forget_separate(&mut writes.tx, embedded);
        deliveries::save_separate(&mut writes.tx, &store.workspace, deliveries);
        forwards::add(&mut writes.tx, &store.workspace, writes.lock.now, &forwards).await?;
        record_attempts(&mut writes, attempts).await?;
        writes.commit().await?;
        for source in forwards.iter().filter_map(|forward| store.signals.sources.get(forward.source)) {
            source.forwards.notify_one();
        }
        Ok(())
    }

    /// Stores a delivery, and has those of its inline files removed that it turns out not to need.
    async fn receive(&mut self, incoming: &'a Incoming) -> db::Result<Outcome> {
        if !incoming.replayed {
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

        files.extend(self.held_files.remove(&incoming.id).unwrap_or_default());
        let arrival = self.writes.lock.next_position();
        let named_bytes = self.writes.stored_bytes(incoming.named());
        let too_much = (named_bytes > MOST_NAMED_BYTES && !incoming.replayed)
            .then(|| "it names more than 512 MiB of stored messages; a replay applies it".to_owned());
        let mut items = Vec::new();
        for (item, id) in incoming.parsed.items.iter().zip(&incoming.messages) {
            let effect = self.apply(incoming, item, *id, incoming.stale.as_ref().or(too_much.as_ref()), files).await?;
            items.push(ItemOutcome::new(&self.writes.store.workspace, item, *id, effect));
        }
        let unreadable = items.iter().find_map(|item| match &item.effect {
            Effect::Held(cause) => Some(Hold::Unreadable(cause.clone())),
            _ => None,
        });
        let hold = unreadable.map(|hold| incoming.stale.clone().map_or(hold, Hold::Stale));
        // Storing the body would bring erased content back. It is kept all the same if an item is held, which would
        // otherwise be lost.
        let keep_body = hold.is_some() || items.iter().all(|item| item.effect != Effect::Erased);

        let files = if hold.is_some() { std::mem::take(files) } else { Vec::new() };
        if !files.is_empty() {
            self.held_files.insert(incoming.id, files.clone());
        }
        let delivery =
            Delivery { source: incoming.source.clone(), received_at: self.writes.lock.now, hold, items, files };
        let outcome = delivery.outcome();
        if may_embed && outcome == Outcome::Applied {
            let (received_at, effect) = (delivery.received_at, delivery.items[0].effect.clone());
            self.writes.embed(EmbeddedDelivery { body: incoming.body.to_vec(), id: incoming.id, received_at, effect });
            self.embedded.push(incoming.id);
            return Ok(outcome);
        }
        if let Some(queue) = incoming.parsed.forward_in.as_ref().filter(|_| needs_forwarding && keep_body) {
            let (delivery_id, source) = (incoming.id, &incoming.source);
            self.forwards.push(NewForward { delivery_id, source, queue: &queue.name, arrival });
        }
        self.known.insert(incoming.id, delivery.hold.clone());
        let body = if keep_body { &incoming.body[..] } else { &[] };
        self.deliveries.insert(incoming.id, NewDelivery { arrival, delivery, body });
        Ok(outcome)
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

    /// With a `held` cause, the item is only recorded.
    async fn apply(
        &mut self,
        incoming: &Incoming,
        item: &Item,
        id: Option<MessageId>,
        held: Option<&String>,
        files: &mut Vec<InlineFile>,
    ) -> db::Result<Effect> {
        let fact = match (&item.fact, held) {
            _ if id.is_some_and(|id| self.writes.is_erased(id)) => return Ok(Effect::Erased),
            (Err(Skip::Ignored(what)), None) => return Ok(Effect::Ignored(what.clone())),
            (_, Some(cause)) | (Err(Skip::Unreadable(cause)), _) => return Ok(Effect::Held(cause.clone())),
            (Ok(fact), None) => fact,
        };
        let id = id.expect("every fact has a message");
        Ok(match (apply_fact(&mut self.writes, incoming, (id, fact), files).await?, &fact.change) {
            (Err(too_large), _) => Effect::Held(too_large.to_string()),
            (Ok(()), Change::Deletion) => Effect::Deletion,
            (Ok(()), Change::AlbumHeader { .. }) => Effect::AlbumHeader,
            (Ok(()), Change::Layer(layer)) => match layer.rank.tier {
                Tier::Original => Effect::Original,
                Tier::Edit => Effect::Edit,
                Tier::History => Effect::History,
            },
        })
    }
}
