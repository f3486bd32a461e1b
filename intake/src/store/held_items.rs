//! Taking what must go out of a held body, whose other held items are stored nowhere else.

use std::collections::BTreeSet;

use albumd_platform::{db::Result, identity::MessageId, names::WorkspaceName};

use super::{
    tables::deliveries::{self, NewDelivery, StoredDelivery},
    writes::MessageWrites,
};
use crate::{
    message::{Delivery, Effect, Hold, InlineFile, Item, ItemOutcome},
    providers::{Source, searchable_text},
};

/// An item of a stored body, read afresh.
pub(crate) struct StoredItem {
    pub item: Item,
    pub outcome: ItemOutcome,
    /// Its own JSON, if it was skipped and is only a part of the body.
    pub json: Option<String>,
}

impl StoredItem {
    pub(crate) fn all_in(workspace: &WorkspaceName, source: &Source, delivery: &Delivery, body: &[u8]) -> Vec<Self> {
        let (items, payload) = (source.parse(body).items, source.provider.decode(body).unwrap_or_default());
        // If another version counted the items differently, any of them may be one that it held.
        let recorded = Some(&delivery.items).filter(|recorded| recorded.len() == items.len());
        let stored = |(index, item): (usize, Item)| {
            let as_held = || {
                let message = item.fact.as_ref().ok().map(|fact| fact.message_id(workspace));
                ItemOutcome::new(workspace, &item, message, Effect::Held("another version stored it".into()))
            };
            let outcome = recorded.map_or_else(as_held, |recorded| recorded[index].clone());
            let json = payload.pointer(&item.pointer).filter(|_| item.fact.is_err() && !item.pointer.is_empty());
            Self { json: json.map(ToString::to_string), outcome, item }
        };
        items.into_iter().enumerate().map(stored).collect()
    }
}

/// A delivery and its body with only the held items that are not removed, or `None` if there is none.
///
/// The items that were applied go too, since their messages have all that is needed of them.
pub(super) fn held_part(
    workspace: &WorkspaceName,
    source: &Source,
    (delivery, body): (&Delivery, &[u8]),
    is_removed: impl Fn(&StoredItem) -> bool,
) -> Option<(Delivery, Vec<u8>)> {
    let items = StoredItem::all_in(workspace, source, delivery, body);
    let (kept, others): (Vec<_>, Vec<_>) =
        items.iter().partition(|stored| stored.outcome.held_for().is_some() && !is_removed(stored));
    let [kept_items, other_items] =
        [&kept, &others].map(|items| Vec::from_iter(items.iter().map(|stored| &stored.item)));
    let body = source.with_only(body, &kept_items, &other_items)?;

    let hold = match delivery.hold.clone()? {
        Hold::Unreadable(_) => Hold::Unreadable(kept.first()?.outcome.held_for()?.clone()),
        other => other,
    };
    let words = BTreeSet::from_iter(body.split(|byte| !byte.is_ascii_alphanumeric()));
    let is_named = |file: &&InlineFile| words.contains(file.key.as_bytes());
    let files = delivery.files.iter().filter(is_named).cloned().collect();
    let items = kept.into_iter().map(|stored| stored.outcome.clone()).collect();
    Some((Delivery { source: delivery.source.clone(), hold: Some(hold), items, files, ..*delivery }, body))
}

/// Takes items out of a held delivery, and deletes it if nothing else in it is held. Its source must be configured.
pub(super) async fn remove_items(
    writes: &mut MessageWrites<'_>,
    mut row: StoredDelivery,
    is_removed: impl Fn(&StoredItem) -> bool,
) -> Result<()> {
    let (store, id) = (writes.store, row.id);
    let (stored, source) = (
        deliveries::with_body(&mut writes.tx, &store.workspace, id).await?,
        store.settings.sources.get(&row.delivery.source),
    );
    let rest = stored.zip(source).and_then(|((delivery, body), source)| {
        // One byte that is not UTF-8 should not cost the other items of a batch.
        held_part(&store.workspace, source, (&delivery, searchable_text(&body).as_bytes()), is_removed)
    });
    row.delivery.files.retain(|file| !rest.iter().any(|(delivery, _)| delivery.files.contains(file)));
    writes.delete_deliveries(vec![&row]).await?;
    let rest = rest.map(|(delivery, body)| (id, NewDelivery { arrival: row.arrival, delivery, body: body.into() }));
    deliveries::save_separate(&mut writes.tx, &store.workspace, rest);
    Ok(())
}

/// Takes these messages out of the held deliveries that mention them, and returns the other such deliveries.
pub(super) async fn remove_messages(writes: &mut MessageWrites<'_>, ids: &[MessageId]) -> Result<Vec<StoredDelivery>> {
    let (removed, mut not_held) = (BTreeSet::from_iter(ids), Vec::new());
    let is_removed = |outcome: &ItemOutcome| outcome.message.is_some_and(|id| removed.contains(&id));
    for row in deliveries::separate_mentioning(&mut writes.tx, ids).await? {
        let holds_another = row.delivery.items.iter().any(|item| item.held_for().is_some() && !is_removed(item));
        if row.delivery.hold.is_none() {
            not_held.push(row);
        } else if !holds_another || writes.store.settings.sources.contains_key(&row.delivery.source) {
            remove_items(writes, row, |stored| is_removed(&stored.outcome)).await?;
        }
    }
    Ok(not_held)
}
