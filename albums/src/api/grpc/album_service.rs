//! `AlbumService`.

use std::time::Duration;

use albumd_platform::{
    identity::{ConversationKey, Scope},
    names::WorkspaceName,
    time::Time,
};
use albumd_proto::v1::{self as pb, album_service_server::AlbumService, get_album_request::Key};
use tonic::{Request, Response, Status, codegen::BoxStream};

use super::{fields, lists, streams};
use crate::{
    api::{auth::Caller, state::Api},
    context::Workspace,
    error::Error,
    signing::Grant,
    store::{AlbumLookup, WithCursor},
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
        Ok(create_token(self, &caller, asked)?.into())
    }
}

async fn get_album(caller: &Caller, asked: pb::GetAlbumRequest) -> Result<pb::GetAlbumResponse, Error> {
    let Workspace { store, view, .. } = caller.workspace();
    let skip_decisions = fields::count("skip_decisions", asked.skip_decisions)?;
    let lookup = album_lookup(store.workspace(), asked.key)?;
    let WithCursor { cursor, value: detail } = store.album_detail(&caller.visible, lookup, skip_decisions).await?;
    Ok(pb::GetAlbumResponse {
        album: Some(view.album(detail.album)),
        decisions: detail.decisions,
        cursor: view.cursor(cursor),
        more_decisions: detail.has_more_decisions,
    })
}

fn album_lookup(workspace: &WorkspaceName, key: Option<Key>) -> Result<AlbumLookup, Error> {
    match key {
        Some(Key::Id(id)) => Ok(AlbumLookup::Id(fields::id("id", &id, "album")?)),
        Some(Key::ProviderAlbum(album)) => {
            Ok(AlbumLookup::Id(conversation_of("provider_album", &album, workspace)?.album(&album.id)))
        }
        Some(Key::ProviderMessage(child)) => {
            Ok(AlbumLookup::OfChild(conversation_of("provider_message", &child, workspace)?.message(&child.id)))
        }
        None => Err(Error::Invalid("key", "give id, provider_album or provider_message".into())),
    }
}

/// The conversation inside which a provider's id is unique.
fn conversation_of(
    field: &'static str,
    scoped: &pb::ScopedId,
    workspace: &WorkspaceName,
) -> Result<ConversationKey, Error> {
    let scope = Scope::from(scoped.scope.clone().unwrap_or_default());
    if scope.provider.is_empty() || scope.account.is_empty() || scoped.id.is_empty() {
        return Err(Error::Invalid(field, "it needs an id and a whole scope".into()));
    }
    Ok(scope.key(workspace))
}

async fn get_message(caller: &Caller, asked: pb::GetMessageRequest) -> Result<pb::GetMessageResponse, Error> {
    let Workspace { store, view, .. } = caller.workspace();
    let id = fields::id("id", &asked.id, "message")?;
    let message = store.message(&caller.visible, id).await?.ok_or(Error::NotFound("message"))?;
    Ok(pb::GetMessageResponse { message: Some(view.message(message)) })
}

async fn find_message(caller: &Caller, asked: pb::FindMessageRequest) -> Result<pb::FindMessageResponse, Error> {
    let Workspace { store, view, .. } = caller.workspace();
    let named = asked.provider_message.unwrap_or_default();
    let id = conversation_of("provider_message", &named, store.workspace())?.message(&named.id);
    let message = store.message(&caller.visible, id).await?.ok_or(Error::NotFound("message"))?;
    Ok(pb::FindMessageResponse { message: Some(view.message(message)) })
}

fn create_token(api: &Api, caller: &Caller, asked: pb::CreateTokenRequest) -> Result<pb::CreateTokenResponse, Error> {
    caller.require_admin()?;
    let lifetime = fields::lifetime("lifetime", asked.lifetime, DEFAULT_TOKEN_LIFETIME, LONGEST_TOKEN_LIFETIME)?;
    let grant = Grant {
        workspace: caller.workspace().name().clone(),
        scope: caller.narrow(asked.scope)?,
        work_queues: asked.work_queues,
        expires_at: Time::now() + lifetime,
    };
    Ok(pb::CreateTokenResponse { token: grant.to_token(&api.signer), expires_at: Some(grant.expires_at.into()) })
}
