//! `AlbumService`.

use std::time::Duration;

use albumd_platform::{
    db::{Conn, Proto},
    identity::{AlbumId, AttachmentId, MessageId, Scope},
    time::Time,
};
use albumd_proto::{
    relay::v1 as relay,
    v1::{self as pb, album_service_server::AlbumService, get_album_request::Key},
};
use futures::{Stream, StreamExt, TryStreamExt, stream};
use prost::Message;
use tonic::{Request, Response, Status, codegen::BoxStream};

use super::{Api, Error, Grant, auth::Caller, lists, request};
use crate::{
    feed::{Cursor, Interest, Watcher},
    media,
    rules::Album,
    store::{albums, decisions, feed, messages, removed},
    view::{self, Room},
};

const CHUNK: usize = 256 << 10;

#[tonic::async_trait]
impl AlbumService for Api {
    async fn get_album(&self, request: Request<pb::GetAlbumRequest>) -> Result<Response<pb::GetAlbumResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(get_album(&caller, asked).await?.into())
    }

    async fn get_message(
        &self,
        request: Request<pb::GetMessageRequest>,
    ) -> Result<Response<pb::GetMessageResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        let conn = &mut caller.workspace().db.read().await.map_err(Error::from)?;
        let child = visible_message(conn, &caller, request::id("id", &asked.id, "message")?).await?;
        Ok(pb::GetMessageResponse { message: Some(view::message(caller.workspace(), child)) }.into())
    }

    async fn list_albums(
        &self,
        request: Request<pb::ListAlbumsRequest>,
    ) -> Result<Response<pb::ListAlbumsResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(lists::albums(&caller, asked).await?.into())
    }

    async fn list_messages(
        &self,
        request: Request<pb::ListMessagesRequest>,
    ) -> Result<Response<pb::ListMessagesResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(lists::messages(&caller, asked).await?.into())
    }

    async fn list_conversations(
        &self,
        request: Request<pb::ListConversationsRequest>,
    ) -> Result<Response<pb::ListConversationsResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(lists::conversations(&caller, asked).await?.into())
    }

    type WatchStream = BoxStream<pb::WatchResponse>;

    async fn watch(&self, request: Request<pb::WatchRequest>) -> Result<Response<Self::WatchStream>, Status> {
        let (caller, asked) = Caller::of(request)?;
        let watcher = watcher(&caller, asked).await?;
        let opening = stream::iter([Ok(watcher.bookmark())]);
        let rest = stream::try_unfold(watcher, async |mut watcher| Ok(Some((watcher.next().await?, watcher))));
        Ok(self.while_allowed(&caller, opening.chain(rest)).into())
    }

    type ReadMediaStream = BoxStream<pb::ReadMediaResponse>;

    async fn read_media(
        &self,
        request: Request<pb::ReadMediaRequest>,
    ) -> Result<Response<Self::ReadMediaStream>, Status> {
        let (caller, asked) = Caller::of(request)?;
        let id: AttachmentId = request::id("attachment_id", &asked.attachment_id, "attachment")?;
        let (file, object) = media::find(caller.workspace(), &caller.limit, id).await?;
        let bytes = self.store.read(&object, 0..file.size as u64).await.map_err(Error::from)?;
        let chunks = bytes.map_err(Error::from).map_ok(|bytes| {
            let starts = (0..bytes.len()).step_by(CHUNK);
            stream::iter(
                starts.map(move |at| Ok(pb::ReadMediaResponse { chunk: bytes.slice(at..bytes.len().min(at + CHUNK)) })),
            )
        });
        Ok(self.while_allowed(&caller, chunks.try_flatten()).into())
    }

    async fn create_token(
        &self,
        request: Request<pb::CreateTokenRequest>,
    ) -> Result<Response<pb::CreateTokenResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        caller.require_admin()?;
        let lifetime =
            request::lifetime("lifetime", asked.lifetime, Duration::from_mins(15), Duration::from_hours(24))?;
        let grant = Grant {
            workspace: caller.workspace().name.clone(),
            limit: caller.narrow(asked.scope)?,
            work_queues: asked.work_queues,
            expires_at: Time::now() + lifetime,
        };
        let token = grant.token(&caller.workspace().signer);
        Ok(pb::CreateTokenResponse { token, expires_at: Some(grant.expires_at.into()) }.into())
    }
}

impl Api {
    /// Ends a stream with an error when its token expires or shutdown begins.
    fn while_allowed<T: Send + 'static>(
        &self,
        caller: &Caller,
        items: impl Stream<Item = Result<T, Error>> + Send + 'static,
    ) -> BoxStream<T> {
        let (stopping, left) =
            (self.tasks.stopping(), caller.expires_at.map_or(Duration::MAX, |at| at.since(Time::now())));
        let expiry = tokio::time::sleep(left);
        let end = async move {
            tokio::select! {
                () = stopping => Error::Stopping,
                () = expiry => Caller::EXPIRED,
            }
        };
        let next =
            async |(mut items, mut end): (stream::BoxStream<'static, _>, futures::future::BoxFuture<'static, _>)| {
                let item: Option<T> = tokio::select! {
                    biased;
                    error = &mut end => Err(error),
                    item = items.try_next() => item,
                }?;
                Ok::<_, Error>(item.map(|item| (item, (items, end))))
            };
        Box::pin(stream::try_unfold((items.boxed(), Box::pin(end) as _), next).err_into())
    }
}

/// An album that the caller may see. Any other is not found.
pub(super) async fn visible_album(conn: &mut Conn, caller: &Caller, id: AlbumId) -> Result<Album, Error> {
    let album = albums::get(conn, &caller.workspace().name, id).await?;
    album.filter(|album| caller.limit.contains(&album.scope)).ok_or(Error::NotFound("album"))
}

async fn visible_message(conn: &mut Conn, caller: &Caller, id: MessageId) -> Result<relay::Child, Error> {
    let child = messages::get(conn, &caller.workspace().name, id).await?;
    child.filter(|child| view::is_within(child, &caller.limit)).ok_or(Error::NotFound("message"))
}

async fn get_album(caller: &Caller, asked: pb::GetAlbumRequest) -> Result<pb::GetAlbumResponse, Error> {
    let workspace = caller.workspace();
    request::count("skip_decisions", asked.skip_decisions)?;
    let conversation = |field, scoped: &pb::ScopedId| match scoped.scope.clone().map(Scope::from) {
        Some(scope) if !(scope.provider.is_empty() || scope.account.is_empty() || scoped.id.is_empty()) => {
            Ok(scope.key(&workspace.name))
        }
        _ => Err(Error::Invalid(field, "it needs an id and a whole scope".into())),
    };
    let conn = &mut workspace.db.snapshot().await?;
    let id =
        match asked.key.ok_or_else(|| Error::Invalid("key", "give id, provider_album or provider_message".into()))? {
            Key::Id(id) => request::id("id", &id, "album")?,
            Key::ProviderAlbum(scoped) => conversation("provider_album", &scoped)?.album(&scoped.id),
            Key::ProviderMessage(scoped) => {
                let child =
                    visible_message(conn, caller, conversation("provider_message", &scoped)?.message(&scoped.id))
                        .await?;
                child
                    .message
                    .and_then(|it| it.album_id.parse().ok())
                    .ok_or(Error::NotFound("album: the message is standalone"))?
            }
        };
    let album = visible_album(conn, caller, id).await?;

    let mut room = Room::response();
    room.admits(view::album_size(&album));
    let fits = |(Proto(decision),): &(Proto<pb::Decision>,)| room.admits(decision.encoded_len() + 4);
    let decisions = conn.take_while(decisions::of_album(id, asked.skip_decisions), fits).await?;
    Ok(pb::GetAlbumResponse {
        album: view::albums(conn, workspace, vec![album]).await?.pop(),
        decisions: decisions.into_iter().map(|(Proto(decision),)| decision).collect(),
        cursor: feed::head(conn, &workspace.name).await?.encode(&workspace.name),
        more_decisions: room.is_full,
    })
}

async fn watcher(caller: &Caller, asked: pb::WatchRequest) -> Result<Watcher, Error> {
    let workspace = caller.workspace();
    let foreign = || Error::Invalid("cursor", "it is malformed, or from another workspace".into());
    let cursor = (!asked.cursor.is_empty()).then(|| Cursor::decode(&workspace.name, &asked.cursor).ok_or_else(foreign));
    let cursor = cursor.transpose()?;
    let mut interest = Interest { scope: caller.narrow(asked.scope)?, album: None };
    if !asked.album_id.is_empty() {
        let id = *interest.album.insert(request::id("album_id", &asked.album_id, "album")?);
        let conn = &mut workspace.db.read().await?;
        match visible_album(conn, caller, id).await {
            // Knowing the conversation spares every other one's changes a look at this watcher.
            Ok(album) if interest.scope.contains(&album.scope) => interest.scope = album.scope,
            Ok(_) => {}
            // Whoever resumes is still owed the removal.
            Err(Error::NotFound(_))
                if cursor.is_some() && !removed::load(conn, &workspace.name, vec![id.0]).await?.is_empty() => {}
            Err(error) => return Err(error),
        }
    }
    Watcher::new(workspace.clone(), interest, cursor, workspace.watches.admit(&caller.limit)?).await
}
