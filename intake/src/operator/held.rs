//! What waits for an operator: held deliveries, updates that the bot keeps refusing, and children that albums refused.

use std::{collections::HashSet, time::Duration};

use albumd_platform::{
    db::{Committer, Record},
    identity::{DeliveryId, MessageId},
    telemetry::Trace,
    time::Time,
};
use anyhow::Context;

use super::Operator;
use crate::{
    commit::{Work, Writer},
    delivery::{Delivery, Incoming},
    service::Workspace,
    store::{Change, deliveries, forwards, outbox},
};

/// An update that the bot has refused this often is listed, while it is still being tried.
const MANY_FAILURES: i64 = 3;

/// One thing that waits.
#[derive(Clone)]
pub struct Held {
    /// A delivery's id, or the id of a message that albums refused.
    pub id: String,
    /// Absent for a refused message.
    pub source: Option<String>,
    /// Since when it waits.
    pub since: Time,
    /// Why. It may quote a sender.
    pub cause: String,
}

/// One thing that waits, in full.
pub struct HeldDetail {
    /// As in the list.
    pub held: Held,
    /// What became of each item of a delivery.
    pub items: Vec<String>,
    /// A delivery's raw body. It may hold signed URLs.
    pub body: Vec<u8>,
}

/// What a replay did.
#[derive(PartialEq)]
pub enum Replayed {
    /// It no longer waits for an operator.
    Applied,
    /// It is being offered to the bot at `forward_url` again.
    Forwarding,
    /// It is still held, for this cause.
    StillHeld(String),
}

/// An id that names nothing that waits.
#[derive(Debug, thiserror::Error)]
#[error("nothing is held under the id {0:?}; `albumd held list` shows what is")]
pub struct NotHeld(String);

impl Held {
    fn of(id: DeliveryId, delivery: &Delivery) -> Option<Self> {
        let cause = delivery.hold.as_ref()?.to_string();
        Some(Self { id: id.to_string(), source: Some(delivery.source.clone()), since: delivery.received_at, cause })
    }
}

impl From<outbox::Parked> for Held {
    fn from(parked: outbox::Parked) -> Self {
        let cause = format!("albums refused it: {}", parked.cause.0);
        Self { id: parked.child_id.to_string(), source: None, since: parked.parked_at, cause }
    }
}

impl From<forwards::Waiting> for Held {
    fn from(forward: forwards::Waiting) -> Self {
        let (id, cause) = (forward.delivery_id.to_string(), describe_forward(&forward));
        Self { id, source: Some(forward.source), since: Time(forward.arrival), cause }
    }
}

pub(super) fn describe_forward(
    forwards::Waiting { delivery_id, failures, last_error, first, .. }: &forwards::Waiting,
) -> String {
    let cause = last_error.as_deref().unwrap_or("the cause was not recorded");
    match failures {
        _ if first != delivery_id => format!("it waits to be forwarded behind delivery {first}"),
        0 => "it is being forwarded".into(),
        1 => format!("it is being forwarded, and has failed once: {cause}"),
        _ => format!("it is being forwarded, has failed {failures} times, and holds back its queue: {cause}"),
    }
}

enum Found {
    Delivery { id: DeliveryId, delivery: Delivery, body: Vec<u8>, held: Held },
    Parked(MessageId, Held),
}

impl Operator {
    /// Everything that waits, oldest first.
    pub async fn held(&self) -> anyhow::Result<Vec<Held>> {
        let Workspace { db, name, .. } = &*self.workspace;
        let mut conn = db.read().await?;
        let mut held = Vec::from_iter(outbox::parked(&mut conn, name).await?.into_iter().map(Held::from));
        let mut after = 0;
        while let page @ [.., last] = &deliveries::page(&mut conn, name, true, after).await?[..] {
            held.extend(page.iter().filter_map(|row| Held::of(row.id, &row.record.0)));
            after = last.arrival;
        }
        let listed = HashSet::<_>::from_iter(held.iter().map(|held| held.id.clone()));
        let failing = forwards::failing(&mut conn, name, MANY_FAILURES).await?.into_iter().map(Held::from);
        held.extend(failing.filter(|forward| !listed.contains(&forward.id)));
        held.sort_by_key(|held| held.since);
        Ok(held)
    }

    /// One thing that waits.
    pub async fn held_detail(&self, id: &str) -> anyhow::Result<HeldDetail> {
        Ok(match self.find(id).await? {
            Found::Parked(_, held) => HeldDetail { held, items: Vec::new(), body: Vec::new() },
            Found::Delivery { delivery, body, held, .. } => {
                HeldDetail { held, items: delivery.items.iter().map(|item| item.effect.to_string()).collect(), body }
            }
        })
    }

    /// Reads a held delivery again, whatever its signed time, or offers an update or a refused message again.
    pub async fn replay(&self, id: &str) -> anyhow::Result<Replayed> {
        let Workspace { db, name, sources, .. } = &*self.workspace;
        match self.find(id).await? {
            Found::Delivery { id, delivery: Delivery { hold: None, .. }, .. } => {
                forwards::postpone(db, id, Duration::ZERO).await?;
                Ok(Replayed::Forwarding)
            }
            Found::Delivery { id, delivery: Delivery { source, .. }, body, .. } => {
                let adapter =
                    sources.get(&source).with_context(|| format!("its source {source:?} is not configured"))?;
                let incoming = Incoming {
                    id,
                    replayed: true,
                    ..Incoming::new(name, &source, adapter, body.into(), Trace::default())
                };
                Writer::of(&self.workspace).commit_now(&[Work::Delivery(incoming)]).await?;
                let replayed = deliveries::with_body(&mut db.read().await?, name, id).await?;
                let hold = replayed.and_then(|(delivery, _)| delivery.hold);
                Ok(hold.map_or(Replayed::Applied, |hold| Replayed::StillHeld(hold.to_string())))
            }
            Found::Parked(child_id, _) => {
                let mut change = Change::begin(&self.workspace).await?;
                change.expect(vec![child_id]).await?;
                outbox::unpark(&mut change.tx, name, child_id).await?;
                if let Some(source) = change.get(child_id).await?.map(|child| child.source.clone()) {
                    let (position, trace) = (change.clock.advance(), &Trace::default());
                    let entry = outbox::New { source: &source, position, child_id, refill: false, trace };
                    outbox::add(&mut change.tx, name, change.clock.now, &[entry]);
                }
                change.commit().await?;
                Ok(Replayed::Applied)
            }
        }
    }

    /// Deletes a delivery, which is then not forwarded, or stops reporting a refused message.
    pub async fn discard(&self, id: &str) -> anyhow::Result<()> {
        let found = self.find(id).await?;
        let mut change = Change::begin(&self.workspace).await?;
        match found {
            Found::Delivery { id, delivery, .. } => {
                deliveries::delete(&mut change, &[deliveries::Row { id, arrival: 0, record: Record(delivery) }])
                    .await?;
            }
            Found::Parked(id, _) => outbox::unpark(&mut change.tx, &self.workspace.name, id).await?,
        }
        Ok(change.commit().await?)
    }

    async fn find(&self, id: &str) -> anyhow::Result<Found> {
        let Workspace { db, name, .. } = &*self.workspace;
        let mut conn = db.read().await?;
        if let Ok(id) = id.trim().parse::<DeliveryId>() {
            let forward = forwards::waiting(&mut conn, id).await?;
            if let Some((delivery, body)) = deliveries::with_body(&mut conn, name, id).await?
                && let Some(held) = Held::of(id, &delivery).or(forward.map(Held::from))
            {
                return Ok(Found::Delivery { id, delivery, body, held });
            }
        } else if let Ok(id) = id.trim().parse::<MessageId>()
            && let Some(parked) = outbox::parked(&mut conn, name).await?.into_iter().find(|it| it.child_id == id)
        {
            return Ok(Found::Parked(id, parked.into()));
        }
        Err(NotHeld(id.into()).into())
    }
}
