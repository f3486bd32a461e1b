//! Merging one fact into its message, and into the header or the children of its album.

use albumd_platform::{db::Result, identity::Scope, names::SourceName, telemetry::Trace};

use super::{
    namesakes::{self, Target},
    writes::MessageWrites,
};
use crate::message::{AlbumHeader, Change, Fact, InlineFile, Receipt, TooLarge};

/// Where a fact comes from.
#[derive(Clone, Copy)]
pub(super) struct Cause<'a> {
    pub source: &'a SourceName,
    pub trace: &'a Trace,
}

/// Merges a fact into its message, and returns whether that is deleted. The inner error changes nothing.
///
/// The message takes its inline files out of `files`.
pub(super) async fn apply_fact(
    writes: &mut MessageWrites<'_>,
    cause: Cause<'_>,
    mut target: Target<'_>,
    files: &mut Vec<InlineFile>,
) -> Result<Result<bool, TooLarge>> {
    let is_copy = has_original(writes, target.given).await?;
    let album = join_header(writes, cause, &target).await?;
    if let Some(album) = &album
        && target.fact.layer().is_some_and(|layer| layer.content.album.id.as_ref() != Some(&album.provider_id))
        && let Change::Layer(layer) = &mut target.fact.to_mut().change
    {
        layer.content.album.id = Some(album.provider_id.clone());
    }
    let (store, fact) = (writes.store, &*target.fact);
    let receipt = Receipt { time: writes.lock.now, arrival: writes.lock.next_position() };
    let Some(message) = writes.edit_or_create(target.id, cause.source, fact, cause.trace).await? else {
        return Ok(Ok(false));
    };
    message.learn_party(target.given);
    if fact.is_known_by_account && target.id == target.shared_id {
        message.place_in(album.as_ref().map_or(&fact.scope, |album| &album.scope));
    }
    message.is_copy |= is_copy && !message.is_visible();
    let had_album = message.album.is_some();
    if let Err(too_large) = message.apply(fact, receipt) {
        return Ok(Err(too_large));
    }
    if let Some(album) = album {
        message.header_total = message.header_total.max(album.total);
        if !had_album {
            message.derive_album_id(&store.workspace, album.is_known_by_account);
        }
    }
    if !files.is_empty() {
        message.take_inline(files);
    }
    if !store.settings.download_media {
        message.decline_downloads();
    }
    let is_deleted = message.deleted;
    if let (Change::AlbumHeader { .. }, Some(header)) = (&fact.change, message.header.clone()) {
        give_total_to_children(writes, cause, header).await?;
    }
    namesakes::record(writes, &target).await?;
    Ok(Ok(is_deleted))
}

/// Whether a fact is about an automatic copy of a message that has come live.
async fn has_original(writes: &mut MessageWrites<'_>, fact: &Fact) -> Result<bool> {
    let Some((scope, provider_id)) = &fact.copy_of else { return Ok(false) };
    let id = scope.key(&writes.store.workspace).message(provider_id);
    writes.expect_next(&[id]).await?;
    Ok(writes.get(id).await?.is_some_and(|original| original.original_arrival().is_some()))
}

/// What a child learns from the header of its album.
struct KnownAlbum {
    /// The conversation in which the album was first stored.
    scope: Scope,
    total: Option<i64>,
    /// These two are not as the child has them if another person has used the album's id.
    provider_id: String,
    is_known_by_account: bool,
}

/// Lists a child in its album's header, whether that has come or not.
async fn join_header(
    writes: &mut MessageWrites<'_>,
    cause: Cause<'_>,
    child: &Target<'_>,
) -> Result<Option<KnownAlbum>> {
    let Some(implied) = child.given.about_its_header() else { return Ok(None) };
    let shared_id = implied.message_id(&writes.store.workspace);
    let Some(target) = namesakes::find(writes, shared_id, &implied).await? else { return Ok(None) };
    let mut album = KnownAlbum {
        scope: implied.scope.clone(),
        total: None,
        provider_id: target.fact.provider_id.clone(),
        is_known_by_account: target.fact.is_known_by_account,
    };
    if let Some(holder) = writes.edit_or_create(target.id, cause.source, &target.fact, cause.trace).await? {
        holder.learn_party(&implied);
        if target.id == shared_id {
            holder.place_in(&implied.scope);
        }
        let header = holder.header.get_or_insert_default();
        header.add_child(child.id);
        album = KnownAlbum {
            total: header.total,
            scope: holder.scope.clone(),
            provider_id: holder.provider_id.clone(),
            ..album
        };
    }
    namesakes::record(writes, &target).await?;
    Ok(Some(album))
}

async fn give_total_to_children(writes: &mut MessageWrites<'_>, cause: Cause<'_>, header: AlbumHeader) -> Result<()> {
    writes.expect_next(&header.children).await?;
    for id in header.children {
        if let Some(child) = writes.edit(id, cause.trace).await? {
            child.header_total = child.header_total.max(header.total);
        }
    }
    Ok(())
}
