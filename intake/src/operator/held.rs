//! What waits for an operator: held deliveries, and children that albums refused.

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
    store::{Change, deliveries, outbox},
};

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

enum Found {
    Delivery(DeliveryId, Delivery, Vec<u8>),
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
        held.sort_by_key(|held| held.since);
        Ok(held)
    }

    /// One thing that waits.
    pub async fn held_detail(&self, id: &str) -> anyhow::Result<HeldDetail> {
        Ok(match self.find(id).await? {
            Found::Parked(_, held) => HeldDetail { held, items: Vec::new(), body: Vec::new() },
            Found::Delivery(id, delivery, body) => HeldDetail {
                held: Held::of(id, &delivery).context("it is no longer held")?,
                items: delivery.items.iter().map(|item| item.effect.to_string()).collect(),
                body,
            },
        })
    }

    /// Reads a held delivery again, whatever its signed time, or offers a refused message again.
    ///
    /// Returns the cause if it is still held.
    pub async fn replay(&self, id: &str) -> anyhow::Result<Option<String>> {
        let Workspace { db, name, sources, .. } = &*self.workspace;
        match self.find(id).await? {
            Found::Delivery(id, Delivery { source, .. }, body) => {
                let adapter =
                    sources.get(&source).with_context(|| format!("its source {source:?} is not configured"))?;
                let incoming = Incoming {
                    id,
                    replayed: true,
                    ..Incoming::new(name, &source, adapter, body.into(), Trace::default())
                };
                let writer = Writer(self.workspace.clone());
                writer.commit(writer.begin().await?, &[Work::Delivery(incoming)]).await?;
                let replayed = deliveries::with_body(&mut db.read().await?, name, id).await?;
                Ok(replayed.and_then(|(delivery, _)| delivery.hold).map(|hold| hold.to_string()))
            }
            Found::Parked(child_id, _) => {
                let mut change = Change::begin(&self.workspace).await?;
                change.load(vec![child_id]).await?;
                outbox::unpark(&mut change.tx, name, child_id).await?;
                if let Some(source) = change.get(child_id).map(|child| child.source.clone()) {
                    let (position, trace) = (change.clock.advance(), &Trace::default());
                    let entry = outbox::New { source: &source, position, child_id, refill: false, trace };
                    outbox::add(&mut change.tx, name, change.clock.now, &[entry]);
                }
                change.commit().await?;
                Ok(None)
            }
        }
    }

    /// Deletes a held delivery, or stops reporting a refused message.
    pub async fn discard(&self, id: &str) -> anyhow::Result<()> {
        let found = self.find(id).await?;
        let mut change = Change::begin(&self.workspace).await?;
        match found {
            Found::Delivery(id, delivery, _) => {
                deliveries::delete(&mut change.tx, &[deliveries::Row { id, arrival: 0, record: Record(delivery) }])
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
            match deliveries::with_body(&mut conn, name, id).await? {
                Some((delivery, body)) if delivery.hold.is_some() => return Ok(Found::Delivery(id, delivery, body)),
                _ => {}
            }
        } else if let Ok(id) = id.trim().parse::<MessageId>()
            && let Some(parked) = outbox::parked(&mut conn, name).await?.into_iter().find(|it| it.child_id == id)
        {
            return Ok(Found::Parked(id, parked.into()));
        }
        Err(NotHeld(id.into()).into())
    }
}
