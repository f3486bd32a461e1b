//! What the column `messages.record` holds.
//!
//! Most deliveries bring one new message, which then repeats most of the body. Such a delivery is embedded in the
//! message's record, where the two are compressed together. With a row of its own for each delivery, a message takes
//! 26% more disk.

use albumd_platform::{
    identity::{DeliveryId, text_key},
    time::Time,
};
use minicbor::{Decode, Encode};

use crate::message::{Delivery, Effect, ItemOutcome, Message};

/// A body is written again with each change to its message, so a larger one gets a row of its own.
pub(crate) const LARGEST_EMBEDDED_BODY: usize = 16 << 10;

#[derive(Encode, Decode)]
#[cbor(map)]
pub(crate) struct MessageRecord {
    /// It is removed when `retention.deliveries` is over.
    #[n(0)]
    pub embedded: Option<EmbeddedDelivery>,
    #[n(1)]
    pub message: Message,
}

/// The delivery that created a message. It is never held and never forwarded, and it names no other message.
///
/// Whatever its message says as well is left out.
#[derive(Encode, Decode)]
#[cbor(map)]
pub(crate) struct EmbeddedDelivery {
    #[cbor(n(0), with = "minicbor::bytes")]
    pub body: Vec<u8>,
    #[n(1)]
    pub id: DeliveryId,
    #[n(2)]
    pub received_at: Time,
    #[n(3)]
    pub effect: Effect,
}

impl EmbeddedDelivery {
    /// What a row of its own would hold beside the body.
    pub(super) fn delivery(&self, message: &Message) -> Delivery {
        let item = ItemOutcome {
            conversation: Some(message.id_key),
            sender_key: message.sender_id().map(text_key),
            message: Some(self.id.first_message()),
            effect: self.effect.clone(),
        };
        Delivery {
            source: message.source.clone(),
            received_at: self.received_at,
            hold: None,
            items: vec![item],
            files: Vec::new(),
        }
    }
}

impl MessageRecord {
    /// Roughly the bytes of memory that it takes.
    pub(crate) fn weight(&self) -> usize {
        self.message.weight() + self.embedded.as_ref().map_or(0, |embedded| embedded.body.len())
    }
}

impl From<Message> for MessageRecord {
    fn from(message: Message) -> Self {
        Self { embedded: None, message }
    }
}
