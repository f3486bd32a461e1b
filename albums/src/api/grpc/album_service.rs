//! `AlbumService`.

use std::time::Duration;

use albumd_platform::time::Time;
use albumd_proto::v1::{self as pb, album_service_server::AlbumService, get_album_request::Key};
use tonic::{Request, Response, Status, codegen::BoxStream};

use super::{fields, lists, provider_ids::Named, streams};
use crate::{
    api::{auth::Caller, state::Api},
    context::Workspace,
    error::Error,
    signing::Grant,
    store::{AlbumLookup, Store, WithCursor},
};

const DEFAULT_TOKEN_LIFETIME: Duration = Duration::from_mins(15);
const LONGEST_TOKEN_LIFETIME: Duration = Duration::from_hours(24);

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
        Ok(get_message(&caller, asked).await?.into())
    }

    async fn find_message(
        &self,
        request: Request<pb::FindMessageRequest>,
    ) -> Result<Response<pb::FindMessageResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(find_message(&caller, asked).await?.into())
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

    async fn search(&self, request: Request<pb::SearchRequest>) -> Result<Response<pb::SearchResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(lists::search(&caller, asked).await?.into())
    }

    type WatchStream = BoxStream<pb::WatchResponse>;

    async fn watch(&self, request: Request<pb::WatchRequest>) -> Result<Response<Self::WatchStream>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(streams::watch(self, &caller, asked).await?.into())
    }

    type ReadMediaStream = BoxStream<pb::ReadMediaResponse>;

    async fn read_media(
        &self,
        request: Request<pb::ReadMediaRequest>,
    ) -> Result<Response<Self::ReadMediaStream>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(streams::read_media(self, &caller, asked).await?.into())
    }

    async fn create_token(
        &self,
        request: Request<pb::CreateTokenRequest>,
    ) -> Result<Response<pb::CreateTokenResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(create_token(self, &caller, asked).await?.into())
    }

    async fn get_access(
        &self,
        request: Request<pb::GetAccessRequest>,
    ) -> Result<Response<pb::GetAccessResponse>, Status> {
        let (caller, _) = Caller::of(request)?;
        Ok(Response::new(pb::GetAccessResponse {
            work_queues: caller.require_work_queues().is_ok(),
            expires_at: caller.expires_at.map(Into::into),
            scope: Some(caller.scope.into()),
        }))
    }
}

async fn get_album(caller: &Caller, asked: pb::GetAlbumRequest) -> Result<pb::GetAlbumResponse, Error> {
    let Workspace { store, view, .. } = caller.workspace();
    let skip_decisions = fields::count("skip_decisions", asked.skip_decisions)?;
    let (visible, (lookups, named)) = (caller.visible().await?, album_lookups(store, asked.key).await?);
    let mut found = Err(Error::NotFound("album"));
    for lookup in lookups {
        found = store.album_detail(&visible, lookup, skip_decisions).await;
        if let (Ok(detail), Some(named)) = (&found, &named)
            && !named.may_be_in(&detail.value.album.album.scope)
        {
            found = Err(Error::NotFound("album"));
        }
        if !matches!(found, Err(Error::NotFound("album" | "message"))) {
            break;
        }
    }
    let WithCursor { cursor, value: detail } = found?;
    Ok(pb::GetAlbumResponse {
        album: Some(view.album(detail.album)),
        decisions: detail.decisions,
        cursor: view.cursor(cursor),
        more_decisions: detail.has_more_decisions,
    })
}

async fn album_lookups(store: &Store, key: Option<Key>) -> Result<(Vec<AlbumLookup>, Option<Named>), Error> {
    match key {
        Some(Key::Id(id)) => Ok((vec![AlbumLookup::Id(fields::id("id", &id, "album")?)], None)),
        Some(Key::ProviderAlbum(album)) => {
            let named = Named::read("provider_album", album, store).await?;
            Ok((named.album_ids().into_iter().map(AlbumLookup::Id).collect(), Some(named)))
        }
        Some(Key::ProviderMessage(child)) => {
            let named = Named::read("provider_message", child, store).await?;
            Ok((named.message_ids().into_iter().map(AlbumLookup::OfChild).collect(), Some(named)))
        }
        None => Err(Error::Invalid("key", "give id, provider_album or provider_message".into())),
    }
}

async fn get_message(caller: &Caller, asked: pb::GetMessageRequest) -> Result<pb::GetMessageResponse, Error> {
    let Workspace { store, view, .. } = caller.workspace();
    let id = fields::id("id", &asked.id, "message")?;
    let message = store.message(&caller.visible().await?, id).await?.ok_or(Error::NotFound("message"))?;
    Ok(pb::GetMessageResponse { message: Some(view.message(message)) })
}

async fn find_message(caller: &Caller, asked: pb::FindMessageRequest) -> Result<pb::FindMessageResponse, Error> {
    let Workspace { store, view, .. } = caller.workspace();
    let named = Named::read("provider_message", asked.provider_message.unwrap_or_default(), store).await?;
    let visible = caller.visible().await?;
    for id in named.message_ids() {
        if let Some(message) = store.message(&visible, id).await?
            && named.may_be_in(&message.scope())
        {
            return Ok(pb::FindMessageResponse { message: Some(view.message(message)) });
        }
    }
    Err(Error::NotFound("message"))
}

async fn create_token(
    api: &Api,
    caller: &Caller,
    asked: pb::CreateTokenRequest,
) -> Result<pb::CreateTokenResponse, Error> {
    caller.require_admin()?;
    let lifetime = fields::lifetime("lifetime", asked.lifetime, DEFAULT_TOKEN_LIFETIME, LONGEST_TOKEN_LIFETIME)?;
    let grant = Grant {
        workspace: caller.workspace().name().clone(),
        scope: caller.narrow(asked.scope).await?.given(),
        work_queues: asked.work_queues,
        expires_at: Time::now() + lifetime,
        // The present time would not do, since this replica may have yet to learn of a deletion.
        as_of: caller.last_deletion,
    };
    Ok(pb::CreateTokenResponse {
        token: grant.to_token(&api.access.get().signer),
        expires_at: Some(grant.expires_at.into()),
    })
}
