//! Merging one fact into its message, and into the header or the children of its album.

use albumd_platform::{
    db::Result,
    identity::{MessageId, Scope},
};

use super::writes::MessageWrites;
use crate::message::{AlbumHeader, Change, Fact, Incoming, InlineFile, Receipt, TooLarge};

/// Merges a fact of a delivery into the message `id`. The inner error leaves the message as it was.
///
/// The message takes its inline files out of `files`.
pub(super) async fn apply_fact(
    writes: &mut MessageWrites<'_>,
    incoming: &Incoming,
    (id, fact): (MessageId, &Fact),
    files: &mut Vec<InlineFile>,
) -> Result<Result<(), TooLarge>> {
    let album = join_header(writes, incoming, id, fact).await?;
    let downloads = writes.store.settings.download_media;
    let receipt = Receipt { time: writes.lock.now, arrival: writes.lock.next_position() };
    let Some(message) = writes.edit_or_create(id, &incoming.source, fact, &incoming.trace).await? else {
        return Ok(Ok(()));
    };
    if fact.is_known_by_account {
        message.place_in(album.as_ref().map_or(&fact.scope, |album| &album.scope));
    }
    if let Err(too_large) = message.apply(fact, receipt) {
        return Ok(Err(too_large));
    }
    message.header_total = message.header_total.max(album.and_then(|album| album.total));
    if !files.is_empty() {
        message.take_inline(files);
    }
    if !downloads {
        message.decline_downloads();
    }
    if let (Change::AlbumHeader { .. }, Some(header)) = (&fact.change, message.header.clone()) {
        give_total_to_children(writes, incoming, header).await?;
    }
    Ok(Ok(()))
}

/// What a child learns from the header of its album.
struct KnownAlbum {
    /// The conversation in which the album was first stored.
    scope: Scope,
    total: Option<i64>,
}

/// Lists a child in its album's header, whether that has come or not.
async fn join_header(
    writes: &mut MessageWrites<'_>,
    incoming: &Incoming,
    child: MessageId,
    fact: &Fact,
) -> Result<Option<KnownAlbum>> {
    let Some(implied) = fact.about_its_header() else { return Ok(None) };
    let id = implied.message_id(&writes.store.workspace);
    Ok(writes.edit_or_create(id, &incoming.source, &implied, &incoming.trace).await?.map(|holder| {
        holder.place_in(&fact.scope);
        let header = holder.header.get_or_insert_default();
        header.add_child(child);
        KnownAlbum { total: header.total, scope: holder.scope.clone() }
    }))
}

async fn give_total_to_children(
    writes: &mut MessageWrites<'_>,
    incoming: &Incoming,
    header: AlbumHeader,
) -> Result<()> {
    writes.expect_next(&header.children).await?;
    for id in header.children {
        if let Some(child) = writes.edit(id, &incoming.trace).await? {
            child.header_total = child.header_total.max(header.total);
        }
    }
    Ok(())
}
