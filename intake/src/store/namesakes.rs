//! Finding a fact's message among those of several people that have its id.
//!
//! The first message with a provider's id gets the id that follows from that alone, which is called the shared id. So the
//! usual message costs nothing here. Another person's gets an id of its own, and a row that leads to it.

use std::borrow::Cow;

use albumd_platform::{db::Result, identity::MessageId, telemetry::Trace};

use super::{tables::namesakes, writes::MessageWrites};
use crate::message::{Fact, HashedParty, Namesake};

/// The message that a fact is about.
pub(super) struct Target<'a> {
    pub id: MessageId,
    pub shared_id: MessageId,
    /// As the provider gave it.
    pub given: &'a Fact,
    /// If the message is unknown, its id follows from this form of the fact.
    pub fact: Cow<'a, Fact>,
}

/// `None` if it could be about any of several messages.
pub(super) async fn find<'a>(
    writes: &mut MessageWrites<'_>,
    shared_id: MessageId,
    fact: &'a Fact,
) -> Result<Option<Target<'a>>> {
    let first = Target { id: shared_id, shared_id, given: fact, fact: Cow::Borrowed(fact) };
    let Some(party) = fact.party.as_ref().filter(|_| !writes.is_unknown(shared_id)) else { return Ok(Some(first)) };
    let stored = with_parties(writes, shared_id, fact.is_known_by_account).await?;
    let chosen = party.hashed(shared_id).choose(&stored, fact.may_be_about_anothers());
    let (id, fact) = match (chosen, fact.as_namesake_with_own_files()) {
        (Namesake::Stored(id), _) if id == shared_id => return Ok(Some(first)),
        (Namesake::Stored(id), namesake) => (id, namesake.map_or(first.fact, Cow::Owned)),
        (Namesake::Unclear, _) if fact.is_edit_or_deletion() => return Ok(None),
        // A second copy of a message does less harm than its words in another person's chat.
        (_, Some(namesake)) => (namesake.message_id(&writes.store.workspace), Cow::Owned(namesake)),
        (_, None) => return Ok(None),
    };
    writes.expect_next(&[id]).await?;
    Ok(Some(Target { id, shared_id, given: first.given, fact }))
}

/// The message `shared_id`, which must be stored or erased, and its namesakes.
async fn with_parties(
    writes: &mut MessageWrites<'_>,
    shared_id: MessageId,
    is_known_by_account: bool,
) -> Result<Vec<(MessageId, HashedParty)>> {
    let Some(first) = writes.get(shared_id).await? else {
        let mut stored = namesakes::of(&mut writes.tx, shared_id).await?;
        if stored.iter().all(|(id, _)| *id != shared_id) {
            // Nobody knows whose the erased message was, so it may be anyone's.
            stored.push((shared_id, HashedParty::default()));
        }
        return Ok(stored);
    };
    let mut stored = vec![(shared_id, first.known_party(is_known_by_account).hashed(shared_id))];
    if first.has_namesakes {
        stored.extend(namesakes::of(&mut writes.tx, shared_id).await?);
    }
    Ok(stored)
}

/// Lets later facts find a namesake that has just been changed. This may take it out of memory.
pub(super) async fn record(writes: &mut MessageWrites<'_>, target: &Target<'_>) -> Result<()> {
    if target.id != target.shared_id
        && let Some(party) = writes.get(target.id).await?.map(|message| message.party.clone())
    {
        namesakes::save(&mut writes.tx, [(target.shared_id, target.id, party)]);
        if let Some(first) = writes.edit(target.shared_id, &Trace::default()).await? {
            first.has_namesakes = true;
        }
    }
    Ok(())
}
