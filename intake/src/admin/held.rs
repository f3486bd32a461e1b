//! What waits for an operator: held deliveries, updates that the bot keeps refusing, and messages that the albums
//! service refused.

use std::{collections::HashSet, time::Duration};

use albumd_platform::{
    identity::{DeliveryId, MessageId},
    names::SourceName,
    time::Time,
};
use anyhow::Context;

use super::open::Admin;
use crate::{
    message::{Delivery, Incoming},
    providers::replace_members,
    store::{DeliveryRecords, DeliveryScan, HeldLifetime, MANY_FAILURES, Refusal, WaitingForward, Work},
};

/// One thing that waits.
#[derive(Clone)]
pub struct Held {
    /// A delivery's id, or the id of a message that the albums service refused.
    pub id: String,
    /// Absent for a refused message.
    pub source: Option<SourceName>,
    /// Since when it waits.
    pub since: Time,
    /// When `retention.held` removes it. Absent for what is not a held body, or if those are kept for ever.
    pub until: Option<Time>,
    /// Why. It may quote a sender.
    pub cause: String,
    /// It is an update that is still being offered to the bot, so it may yet go through by itself.
    pub is_retried: bool,
}

/// One thing that waits, in full.
pub struct HeldDetail {
    /// As in the list.
    pub held: Held,
    /// What became of each item of a delivery.
    pub items: Vec<String>,
    /// A delivery's body, without the credentials that providers put there. It may hold signed URLs.
    pub body: Vec<u8>,
}

/// The members that providers document as secret, and that a stored body keeps.
const CREDENTIALS: &[&str] = &["auth_payload", "reply_token", "replyToken"];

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
    fn of(id: DeliveryId, delivery: &Delivery, lifetime: HeldLifetime) -> Option<Self> {
        let cause = delivery.hold.as_ref()?.to_string();
        Some(Self {
            id: id.to_string(),
            source: Some(delivery.source.clone()),
            since: delivery.received_at,
            until: lifetime.end_for(delivery.received_at),
            cause,
            is_retried: false,
        })
    }
}

impl From<Refusal> for Held {
    fn from(refusal: Refusal) -> Self {
        let cause = format!("albums refused it: {}", refusal.cause);
        Self {
            id: refusal.message_id.to_string(),
            source: None,
            since: refusal.at,
            until: None,
            cause,
            is_retried: false,
        }
    }
}

impl From<WaitingForward> for Held {
    fn from(forward: WaitingForward) -> Self {
        let (id, cause) = (forward.delivery_id.to_string(), describe_forward(&forward));
        Self { id, source: Some(forward.source), since: forward.received_at, until: None, cause, is_retried: true }
    }
}

pub(super) fn describe_forward(
    WaitingForward { delivery_id, failures, last_error, first, .. }: &WaitingForward,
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
    Refused(MessageId, Held),
}

impl Admin {
    /// Everything that waits, oldest first.
    pub async fn held(&self) -> anyhow::Result<Vec<Held>> {
        let mut held = Vec::from_iter(self.store.refusals().await?.into_iter().map(Held::from));
        let (mut scan, lifetime) = (DeliveryScan::HELD, self.store.held_lifetime().await?);
        while let Some(page) = self.store.scan_deliveries(&mut scan).await? {
            held.extend(page.iter().filter_map(|row| Held::of(row.id, &row.delivery, lifetime)));
        }
        let listed = HashSet::<_>::from_iter(held.iter().map(|held| held.id.clone()));
        let failing = self.store.failing_forwards(MANY_FAILURES).await?.into_iter().map(Held::from);
        held.extend(failing.filter(|forward| !listed.contains(&forward.id)));
        held.sort_by_key(|held| held.since);
        Ok(held)
    }

    /// One thing that waits.
    pub async fn held_detail(&self, id: &str) -> anyhow::Result<HeldDetail> {
        Ok(match self.find(id).await? {
            Found::Refused(_, held) => HeldDetail { held, items: Vec::new(), body: Vec::new() },
            Found::Delivery { delivery, body, held, .. } => {
                // An earlier release may have kept what is now removed from a body.
                let source = self.store.settings.sources.get(&delivery.source);
                let body = source.map_or_else(|| body.clone().into(), |source| source.read(body.clone().into()).0);
                let body = replace_members(&body, CREDENTIALS, |name| format!(r#""{name}":"…""#));
                HeldDetail { held, items: delivery.items.iter().map(|item| item.effect.to_string()).collect(), body }
            }
        })
    }

    /// Reads a held delivery again, whatever its signed time, or offers an update or a refused message again.
    pub async fn replay(&self, id: &str) -> anyhow::Result<Replayed> {
        let store = &self.store;
        match self.find(id).await? {
            Found::Delivery { id, delivery: Delivery { hold: None, .. }, .. } => {
                store.reschedule_forward(id, Duration::ZERO).await?;
                Ok(Replayed::Forwarding)
            }
            Found::Delivery { id, delivery: Delivery { source: name, .. }, body, .. } => {
                let source = store.settings.sources.get(&name);
                let source = source.with_context(|| format!("its source {name:?} is not configured"))?;
                let (body, parsed) = source.read(body.into());
                let incoming = store.incoming(&name, source, body, parsed).await?;
                store.commit(&[Work::Delivery(Incoming { id, replayed: true, ..incoming })]).await?;
                let hold = store.delivery_records(id).await?.and_then(|(records, _)| records.delivery.hold);
                Ok(hold.map_or(Replayed::Applied, |hold| Replayed::StillHeld(hold.to_string())))
            }
            Found::Refused(id, _) => {
                store.relay_again(id).await?;
                Ok(Replayed::Applied)
            }
        }
    }

    /// Deletes a delivery, which is then not forwarded, or stops reporting a refused message.
    pub async fn discard(&self, id: &str) -> anyhow::Result<()> {
        Ok(match self.find(id).await? {
            Found::Delivery { id, .. } => self.store.discard_delivery(id).await,
            Found::Refused(id, _) => self.store.forget_refusal(id).await,
        }?)
    }

    async fn find(&self, id: &str) -> anyhow::Result<Found> {
        if let Ok(id) = id.trim().parse::<DeliveryId>() {
            if let Some((DeliveryRecords { delivery, forward, .. }, body)) = self.store.delivery_records(id).await?
                && let Some(held) =
                    Held::of(id, &delivery, self.store.held_lifetime().await?).or(forward.map(Held::from))
            {
                return Ok(Found::Delivery { id, delivery, body, held });
            }
        } else if let Ok(id) = id.trim().parse::<MessageId>()
            && let Some(refusal) = self.store.refusals().await?.into_iter().find(|refusal| refusal.message_id == id)
        {
            return Ok(Found::Refused(id, refusal.into()));
        }
        Err(NotHeld(id.into()).into())
    }
}
