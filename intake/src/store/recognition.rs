//! Bringing a fact into line with what is stored, where its provider has several names for one person or one message.

use std::borrow::Cow;

use albumd_platform::{db::Result, identity::MessageId};

use super::writes::MessageWrites;
use crate::message::{Change, Fact, People};

/// The fact in its person's one conversation, and the id under which its message is looked for.
///
/// `id` is the one that follows from the fact as it was given.
pub(super) async fn recognize<'a>(
    writes: &mut MessageWrites<'_>,
    people: &People<'_>,
    given: &'a Fact,
    id: MessageId,
) -> Result<(Cow<'a, Fact>, MessageId)> {
    let workspace = &writes.store.workspace;
    let Some(person) = given.sighting().and_then(|sighting| people.recognize(&sighting)) else {
        return Ok((Cow::Borrowed(given), id));
    };
    let mut fact = given.about(&person.addresses);

    if let Some(quoted) = fact.quoted_by_token(workspace)
        && let Some(quoted) = writes.get(quoted).await?.filter(|quoted| quoted.is_with(&person.addresses))
        && let Change::Layer(layer) = &mut fact.change
    {
        layer.content.reply_to = Some(quoted.provider_id.clone());
    }

    let mut ids = given.former_ids(workspace);
    let has_more_addresses = fact.party != given.party;
    let may_be_old = fact.was_known_by_conversation || (fact.is_known_by_token() && fact.is_edit_or_deletion());
    if has_more_addresses && may_be_old && writes.is_unknown(id) {
        // An earlier format may have stored its message by an address that only an earlier delivery has shown.
        ids = fact.former_ids(workspace);
        writes.expect_next(&ids).await?;
    }
    let stored = [id].into_iter().chain(ids).find(|id| !writes.is_unknown(*id));
    Ok((Cow::Owned(fact), stored.unwrap_or(id)))
}
