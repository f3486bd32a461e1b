//! Bringing a fact into line with what is stored, where its provider has several names for one person or one message.

use std::borrow::Cow;

use albumd_platform::{db::Result, identity::MessageId, names::SourceName};

use super::{tables::messages::Scan, writes::MessageWrites};
use crate::message::{Change, Fact, People};

/// The fact in its person's one conversation, and the id under which its message is looked for.
///
/// `id` is the one that follows from the fact as it was given.
pub(super) async fn recognize<'a>(
    writes: &mut MessageWrites<'_>,
    people: &People<'_>,
    source: &SourceName,
    given: &'a Fact,
    mut id: MessageId,
) -> Result<(Cow<'a, Fact>, MessageId)> {
    let workspace = &writes.store.workspace;
    if let Some(former) = given.id_in_given_account(workspace)
        && writes.is_unknown(id)
        && !writes.is_unknown(former)
    {
        // The row is read for its source, which it keeps even after its message has been erased.
        let rows = Scan::ids(former..=former).next(&mut writes.tx, workspace).await?;
        if rows.iter().flatten().any(|row| row.source == *source) {
            id = former;
        }
    }
    let Some(person) = given.sighting().and_then(|sighting| people.recognize(&sighting)) else {
        return Ok((Cow::Borrowed(given), id));
    };
    let mut fact = given.about(&person);

    if let Some(quoted) = fact.quoted_by_token(workspace)
        && let Some(quoted) = writes.get(quoted).await?.filter(|quoted| quoted.is_with(&person))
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
