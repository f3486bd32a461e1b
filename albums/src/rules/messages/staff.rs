//! Telling what staff have written from the greeting or away message that their app sends by itself.
//!
//! Meta's apps document no mark for it. Taken for a person's, it would dismiss each first question and pause the bot.

use std::time::Duration;

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;

use super::{message::Message, order::TimeOrder};

/// How far a provider's clock may be ahead of ours before its times are not believed.
const MOST_CLOCK_ERROR: Duration = Duration::from_mins(5);

/// Nobody notices a message, reads it and types this many bytes in [`TOO_SOON`].
const TOO_LONG: usize = 40;
const TOO_SOON: Duration = Duration::from_secs(5);

/// If the customer has written within this time before, staff may have been answering that.
const SILENCE_BEFORE: Duration = Duration::from_mins(1);

/// A message whose provider gives it as a person's, on our side of the conversation.
#[derive(Clone, Debug)]
pub(crate) struct StaffMessage {
    pub thread_id: String,
    pub place: TimeOrder,
    /// When intake received it. A copy from history has no such time, and starts no pause.
    pub heard_at: Option<Time>,
    /// Its time, if it may be the greeting to a question that has yet to arrive.
    pub in_doubt_at: Option<Time>,
    is_suspect: bool,
}

impl StaffMessage {
    pub(crate) fn of(message: &Message) -> Option<Self> {
        let content = &message.content;
        if content.author() != pb::Author::Staff || message.is_notice || content.deleted {
            return None;
        }
        let (mut place, received_at) = (message.time_order(), Time::from(content.received_at.unwrap_or_default()));
        // One that is dated next year would otherwise count as the answer to all that is written until then.
        if place.sort_time > received_at + MOST_CLOCK_ERROR {
            place.sort_time = received_at;
        }
        let heard_at = message.receipt.map(|receipt| receipt.time);
        let is_suspect = message.may_be_automatic && heard_at.is_some() && content.text.len() >= TOO_LONG;
        Some(Self { thread_id: content.thread_id.clone(), place, heard_at, in_doubt_at: None, is_suspect })
    }

    /// The span of the provider's time whose messages show whether this one is automatic, if it can be.
    pub(crate) fn time_to_look_at(&self) -> Option<[Time; 2]> {
        self.is_suspect.then_some([self.place.sort_time - SILENCE_BEFORE, self.place.sort_time])
    }

    /// `None` if it is automatic. `earliest` are the first few messages that its thread has in [`Self::time_to_look_at`].
    pub(crate) fn unless_automatic(self, earliest: &[Message]) -> Option<Self> {
        let time = self.place.sort_time;
        match earliest.iter().find(|message| message.content.author() == pb::Author::Customer) {
            Some(question) => Some(self).filter(|_| !is_too_soon(question.time_order().sort_time, time)),
            // Webhooks come in any order. Whatever this is, it answers nothing that was written just before it.
            None => {
                let place = TimeOrder { sort_time: time - TOO_SOON, ..self.place };
                Some(Self { place, in_doubt_at: Some(time), ..self })
            }
        }
    }
}

/// Whether a long message at the time `answer` follows the question more closely than a person's can.
pub(crate) fn is_too_soon(question: Time, answer: Time) -> bool {
    (question..=question + TOO_SOON).contains(&answer)
}
