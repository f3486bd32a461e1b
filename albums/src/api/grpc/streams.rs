//! The streaming calls of `AlbumService`.

use albumd_platform::identity::AlbumId;
use albumd_proto::v1 as pb;
use bytes::Bytes;
use futures::{FutureExt, Stream, StreamExt, TryStreamExt, stream};
use tonic::codegen::BoxStream;

use super::fields;
use crate::{
    api::{attachments::find_file, auth::Caller, state::Api},
    error::Error,
    feed::Watcher,
    rules::feed::Interest,
    signing,
};

const LARGEST_CHUNK: usize = 256 << 10;

pub(super) async fn watch(
    api: &Api,
    caller: &Caller,
    asked: pb::WatchRequest,
) -> Result<BoxStream<pb::WatchResponse>, Error> {
    let foreign = || Error::Invalid("cursor", "it is malformed, or from another workspace".into());
    let cursor = match asked.cursor.as_str() {
        "" => None,
        text => Some(signing::unpack_cursor(caller.workspace().name(), text).ok_or_else(foreign)?),
    };
    let mut interest = Interest { scope: caller.narrow(asked.scope).await?, album: None };
    if !asked.album_id.is_empty() {
        let album = fields::id("album_id", &asked.album_id, "album")?;
        narrow_to_album(&mut interest, caller, album, cursor.is_some()).await?;
    }

    let watcher = caller.served.feed.watch(interest, cursor, &caller.scope).await?;
    let opening = stream::iter([Ok(watcher.bookmark())]);
    let rest = stream::try_unfold(watcher, async |mut watcher: Watcher| Ok(Some((watcher.next().await?, watcher))));
    Ok(while_allowed(api, caller, opening.chain(rest)))
}

async fn narrow_to_album(interest: &mut Interest, caller: &Caller, id: AlbumId, resumes: bool) -> Result<(), Error> {
    let store = &caller.workspace().store;
    interest.album = Some(id);
    match store.album(&caller.visible().await?, id).await? {
        // Once the hub knows the album's conversation, other conversations' changes are not checked against this watch.
        Some(album) if interest.scope.contains(&album.scope) => interest.scope = album.scope.into(),
        Some(_) => {}
        // A client that resumes has yet to be told of the removal.
        None if resumes && store.was_album_removed(id).await? => {}
        None => return Err(Error::NotFound("album")),
    }
    Ok(())
}

pub(super) async fn read_media(
    api: &Api,
    caller: &Caller,
    asked: pb::ReadMediaRequest,
) -> Result<BoxStream<pb::ReadMediaResponse>, Error> {
    let id = fields::id("attachment_id", &asked.attachment_id, "attachment")?;
    let file = find_file(&caller.workspace().store, &caller.visible().await?, id).await?;
    let bytes = api.media.read(&file.object, 0..file.attachment.size as u64).await?;
    let responses = bytes.map_err(Error::from).map_ok(|bytes| stream::iter(chunks(bytes).map(Ok))).try_flatten();
    Ok(while_allowed(api, caller, responses))
}

fn chunks(bytes: Bytes) -> impl Iterator<Item = pb::ReadMediaResponse> {
    let starts = (0..bytes.len()).step_by(LARGEST_CHUNK);
    starts.map(move |start| pb::ReadMediaResponse { chunk: bytes.slice(start..bytes.len().min(start + LARGEST_CHUNK)) })
}

/// Ends a stream with an error once its caller is cut off.
fn while_allowed<T: Send + 'static>(
    api: &Api,
    caller: &Caller,
    items: impl Stream<Item = Result<T, Error>> + Send + 'static,
) -> BoxStream<T> {
    let allowed =
        stream::try_unfold((items.boxed(), caller.cut_off(api).boxed()), |(mut items, mut cut_off)| async move {
            let item = tokio::select! {
                biased;
                error = &mut cut_off => Err(error),
                item = items.try_next() => item,
            }?;
            Ok::<_, Error>(item.map(|item| (item, (items, cut_off))))
        });
    Box::pin(allowed.err_into())
}
