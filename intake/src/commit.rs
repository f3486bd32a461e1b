//! The group commit: deliveries and finished downloads, with their children and outbox rows, in one transaction.

use std::{collections::HashMap, sync::Arc, time::Duration};

use albumd_platform::{
    db::{self, Committer, Conn, Db},
    identity::{DeliveryId, MessageId},
};

use crate::{
    child::Tier,
    delivery::{Delivery, Effect, Hold, Incoming, ItemOutcome, Outcome},
    download::Finished,
    service::Workspace,
    source::{Item, Skip},
    store::{Change, children, deliveries, downloads, forwards},
};

/// The most stored bytes that one webhook may have intake read and write again while its workspace waits.
const MOST_NAMED_BYTES: usize = 512 << 20;

pub(crate) enum Work {
    Delivery(Incoming),
    Download(Finished),
}

/// Commits the work of one workspace, and wakes whatever follows from it.
pub(crate) struct Writer {
    pub workspace: Arc<Workspace>,
    pub db: Db,
}

impl Writer {
    /// A writer that shares the workspace's connections, for a process that takes no webhooks.
    pub(crate) fn of(workspace: &Arc<Workspace>) -> Self {
        Self { workspace: workspace.clone(), db: workspace.db.clone() }
    }
}

impl Committer for Writer {
    type Item = Work;
    type Outcome = Outcome;
    type Transaction = Conn;

    fn weight(work: &Work) -> usize {
        match work {
            Work::Delivery(incoming) => {
                incoming.body.len() + incoming.reading.items.iter().map(Item::weight).sum::<usize>()
            }
            Work::Download(_) => 0,
        }
    }

    async fn begin(&self) -> db::Result<Conn> {
        self.db.write().await
    }

    /// What was verified is stored, whether or not its sender still listens, and a file's link may not work twice.
    async fn wait_for_recovery(&self, error: &db::Error) -> bool {
        tracing::warn!(
            workspace = self.workspace.name,
            "deliveries wait until the database takes writes again: {error}"
        );
        // A full disk still answers reads, so only a write shows that the outage is over.
        let write = async || {
            let mut change = Change::within(self.db.write().await?, &self.workspace).await?;
            change.clock.advance();
            change.commit().await
        };
        while write().await.is_err() {
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        true
    }

    async fn commit(&self, tx: Conn, work: &[Work]) -> db::Result<Vec<Outcome>> {
        let workspace = &*self.workspace;
        let (mut incoming, mut finished) = (Vec::new(), Vec::new());
        for work in work {
            match work {
                Work::Delivery(it) => incoming.push(it),
                Work::Download(it) => finished.push(it),
            }
        }
        let mentioned = incoming.iter().flat_map(|it| it.children.iter().flatten().copied());
        let children: Vec<_> = mentioned.chain(finished.iter().map(|it| it.attachment.message())).collect();

        let mut change = Change::within(tx, workspace).await?;
        change.expect(children).await?;
        let quoted = incoming.iter().flat_map(|it| it.quoted(&workspace.name)).collect();
        let erased = children::erased_among(&mut change.tx, quoted).await?;
        let redact = |it: &&Incoming| it.without(&erased, &workspace.name, workspace.sources.get(&it.source)?);
        let redacted = Vec::from_iter(incoming.iter().map(redact));
        let incoming =
            Vec::from_iter(incoming.iter().zip(&redacted).map(|(it, redacted)| redacted.as_ref().unwrap_or(it)));
        // A delivery that brings an unknown child has not been applied before, so most need no look-up.
        let is_news =
            |it: &Incoming| it.stale.is_none() && it.children.iter().flatten().any(|id| change.is_unknown(*id));
        let repeats = incoming.iter().filter(|it| it.replayed || !is_news(it)).map(|it| it.id).collect();
        let known = deliveries::holds(&mut change.tx, repeats).await?;
        let mut batch = Batch { change, known, deliveries: HashMap::new(), forwards: Vec::new() };
        let mut outcomes = Vec::new();
        for incoming in incoming {
            outcomes.push(batch.receive(incoming).await?);
        }

        let Batch { mut change, deliveries, forwards, .. } = batch;
        deliveries::save(&mut change.tx, &workspace.name, deliveries);
        forwards::add(&mut change.tx, &workspace.name, change.clock.now, &forwards).await?;
        downloads::record(&mut change, &finished).await?;
        change.commit().await?;
        for lane in forwards.iter().filter_map(|forward| workspace.lanes.get(forward.source)) {
            lane.to_forward.notify_one();
        }

        let mut outcomes = outcomes.into_iter();
        let outcome = |work: &Work| match work {
            Work::Delivery(_) => outcomes.next(),
            Work::Download(_) => Some(Outcome::Applied),
        };
        Ok(work.iter().filter_map(outcome).collect())
    }
}

struct Batch<'a> {
    change: Change<'a>,
    /// The deliveries that are stored, or are in this batch, and whether each is held.
    known: HashMap<DeliveryId, Option<Hold>>,
    deliveries: HashMap<DeliveryId, deliveries::New<'a>>,
    forwards: Vec<forwards::New<'a>>,
}

impl<'a> Batch<'a> {
    async fn receive(&mut self, incoming: &'a Incoming) -> db::Result<Outcome> {
        let earlier = self.known.get(&incoming.id);
        let signed_afresh = matches!(earlier, Some(Some(Hold::Stale(_)))) && incoming.stale.is_none();
        if earlier.is_some() && !signed_afresh && !incoming.replayed {
            return Ok(Outcome::Duplicate);
        }
        let needs_forwarding = matches!(earlier, None | Some(Some(Hold::NotForwarded(_))));

        let arrival = self.change.clock.advance();
        let named_bytes = self.change.bytes_to_load(incoming.children.iter().flatten().copied());
        let too_much = (named_bytes > MOST_NAMED_BYTES && !incoming.replayed)
            .then(|| "it names more than 512 MiB of stored messages; a replay applies it".to_owned());
        let mut items = Vec::new();
        for (item, id) in incoming.reading.items.iter().zip(&incoming.children) {
            let effect = self.apply(incoming, item, *id, incoming.stale.as_ref().or(too_much.as_ref())).await?;
            items.push(ItemOutcome::new(&self.change.workspace.name, item, *id, effect));
        }
        let unreadable = items.iter().find_map(|item| match &item.effect {
            Effect::Held(cause) => Some(Hold::Unreadable(cause.clone())),
            _ => None,
        });
        let hold = unreadable.map(|hold| incoming.stale.clone().map_or(hold, Hold::Stale));
        // Storing the body would bring erased content back. Only the loss of a held item would be worse.
        let keep_body = hold.is_some() || items.iter().all(|item| item.effect != Effect::Erased);

        let delivery = Delivery { source: incoming.source.clone(), received_at: self.change.clock.now, hold, items };
        let outcome = delivery.outcome();
        if let Some(queue) = incoming.reading.forward_in.as_ref().filter(|_| needs_forwarding && keep_body) {
            let (delivery_id, source) = (incoming.id, &*incoming.source);
            self.forwards.push(forwards::New { delivery_id, source, queue: &queue.name, arrival });
        }
        self.known.insert(incoming.id, delivery.hold.clone());
        let body = if keep_body { &incoming.body[..] } else { &[] };
        self.deliveries.insert(incoming.id, deliveries::New { arrival, delivery, body });
        Ok(outcome)
    }

    /// With a `held` cause, the item is only recorded.
    async fn apply(
        &mut self,
        incoming: &Incoming,
        item: &Item,
        id: Option<MessageId>,
        held: Option<&String>,
    ) -> db::Result<Effect> {
        let fact = match (&item.fact, held) {
            _ if id.is_some_and(|id| self.change.is_erased(id)) => return Ok(Effect::Erased),
            (Err(Skip::Ignored(what)), None) => return Ok(Effect::Ignored(what.clone())),
            (_, Some(cause)) | (Err(Skip::Unreadable(cause)), _) => return Ok(Effect::Held(cause.clone())),
            (Ok(fact), None) => fact,
        };
        let id = id.expect("every fact has a child");
        Ok(match (self.change.apply(id, &incoming.source, fact, &incoming.trace).await?, &fact.layer) {
            (Err(too_large), _) => Effect::Held(too_large.to_string()),
            (Ok(()), None) => Effect::Deletion,
            (Ok(()), Some(layer)) => match layer.rank.tier {
                Tier::Original => Effect::Original,
                Tier::Edit => Effect::Edit,
                Tier::History => Effect::History,
            },
        })
    }
}
