//! The group commit: deliveries and finished downloads, with their children and outbox rows, in one transaction.

use std::{collections::HashMap, sync::Arc};

use albumd_platform::{
    db::{self, Committer, Conn},
    identity::{DeliveryId, MessageId},
};

use crate::{
    child::Tier,
    delivery::{Delivery, Effect, Hold, Incoming, ItemOutcome, Outcome},
    download::Finished,
    service::Workspace,
    source::{Item, Skip},
    store::{Change, deliveries, downloads, forwards},
};

pub(crate) enum Work {
    Delivery(Incoming),
    Download(Finished),
}

/// Commits the work of one workspace, and wakes whatever follows from it.
pub(crate) struct Writer(pub Arc<Workspace>);

impl Committer for Writer {
    type Item = Work;
    type Outcome = Outcome;
    type Transaction = Conn;

    fn weight(work: &Work) -> usize {
        match work {
            Work::Delivery(incoming) => incoming.body.len(),
            Work::Download(_) => 0,
        }
    }

    async fn begin(&self) -> db::Result<Conn> {
        self.0.db.write().await
    }

    async fn commit(&self, tx: Conn, work: &[Work]) -> db::Result<Vec<Outcome>> {
        let workspace = &*self.0;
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
        change.load(children).await?;
        // A delivery that brings an unknown child has not been applied before, so most need no look-up.
        let is_news =
            |it: &Incoming| it.stale.is_none() && it.children.iter().flatten().any(|id| change.is_unknown(*id));
        let repeats = incoming.iter().filter(|it| it.replayed || !is_news(it)).map(|it| it.id).collect();
        let known = deliveries::holds(&mut change.tx, repeats).await?;
        let mut batch = Batch { change, known, deliveries: HashMap::new(), forwards: Vec::new() };
        let mut outcomes = Vec::from_iter(incoming.iter().map(|it| batch.receive(it))).into_iter();

        let Batch { mut change, deliveries, forwards, .. } = batch;
        deliveries::save(&mut change.tx, &workspace.name, deliveries);
        forwards::add(&mut change.tx, &workspace.name, change.clock.now, &forwards).await?;
        downloads::record(&mut change, &finished).await?;
        change.commit().await?;
        for lane in forwards.iter().filter_map(|forward| workspace.lanes.get(forward.source)) {
            lane.to_forward.notify_one();
        }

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
    fn receive(&mut self, incoming: &'a Incoming) -> Outcome {
        let earlier = self.known.get(&incoming.id);
        let signed_afresh = matches!(earlier, Some(Some(Hold::Stale(_)))) && incoming.stale.is_none();
        if earlier.is_some() && !signed_afresh && !incoming.replayed {
            return Outcome::Duplicate;
        }
        let needs_forwarding = matches!(earlier, None | Some(Some(Hold::NotForwarded(_))));

        let arrival = self.change.clock.advance();
        let items = incoming.reading.items.iter().zip(&incoming.children).map(|(item, id)| {
            let effect = self.apply(incoming, item, *id);
            ItemOutcome::new(&self.change.workspace.name, item, *id, effect)
        });
        let items: Vec<_> = items.collect();
        let unreadable = items.iter().find_map(|item| match &item.effect {
            Effect::Held(cause) => Some(Hold::Unreadable(cause.clone())),
            _ => None,
        });
        let hold = unreadable.map(|hold| incoming.stale.clone().map_or(hold, Hold::Stale));
        // Storing the body would bring erased content back. Only the loss of a held item would be worse.
        let keep_body = hold.is_some() || items.iter().all(|item| item.effect != Effect::Erased);

        let delivery = Delivery { source: incoming.source.clone(), received_at: self.change.clock.now, hold, items };
        let outcome = delivery.outcome();
        if let Some(chat) = incoming.reading.forward_as.filter(|_| needs_forwarding && keep_body) {
            self.forwards.push(forwards::New { delivery_id: incoming.id, source: &incoming.source, chat, arrival });
        }
        self.known.insert(incoming.id, delivery.hold.clone());
        let body = if keep_body { &incoming.body[..] } else { &[] };
        self.deliveries.insert(incoming.id, deliveries::New { arrival, delivery, body });
        outcome
    }

    fn apply(&mut self, incoming: &Incoming, item: &Item, id: Option<MessageId>) -> Effect {
        let fact = match (&item.fact, &incoming.stale) {
            _ if id.is_some_and(|id| self.change.is_erased(id)) => return Effect::Erased,
            (Err(Skip::Ignored(what)), None) => return Effect::Ignored(what.clone()),
            (_, Some(cause)) | (Err(Skip::Unreadable(cause)), _) => return Effect::Held(cause.clone()),
            (Ok(fact), None) => fact,
        };
        let id = id.expect("every fact has a child");
        match (self.change.apply(id, &incoming.source, fact, &incoming.trace), &fact.layer) {
            (Err(too_large), _) => Effect::Held(too_large.to_string()),
            (Ok(()), None) => Effect::Deletion,
            (Ok(()), Some(layer)) => match layer.rank.tier {
                Tier::Original => Effect::Original,
                Tier::Edit => Effect::Edit,
                Tier::History => Effect::History,
            },
        }
    }
}
