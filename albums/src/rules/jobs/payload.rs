//! Which of their messages go to a worker with the jobs of one response. The worker can list the others.

use std::collections::BTreeSet;

use albumd_platform::identity::MessageId;
use albumd_proto::v1 as pb;

use crate::rules::{
    albums::message_ids,
    size::{INLINE_BYTES, INLINE_MESSAGES, RESPONSE_BYTES, SizeBudget},
};

/// The messages of a decision that go with its job if they are small enough.
pub(crate) fn candidates(decision: &pb::Decision) -> impl Iterator<Item = MessageId> {
    message_ids(decision).take(INLINE_MESSAGES)
}

/// The first messages of each decision, as far as they fit both in its job and in the response.
pub(crate) fn messages_that_fit<'a>(
    decisions: impl IntoIterator<Item = &'a pb::Decision>,
    size_of: impl Fn(MessageId) -> Option<usize>,
) -> BTreeSet<MessageId> {
    let mut response_budget = SizeBudget::strict(RESPONSE_BYTES);
    let mut chosen = BTreeSet::new();
    for decision in decisions {
        let mut job_budget = SizeBudget::strict(INLINE_BYTES);
        let stored = candidates(decision).filter_map(|id| Some((id, size_of(id)?)));
        let fitting = stored.take_while(|(_, size)| job_budget.admits(*size) && response_budget.admits(*size));
        chosen.extend(fitting.map(|(id, _)| id));
    }
    chosen
}
