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
        Ok(create_token(self, &caller, asked)?.into())
    }

    async fn get_access(
        &self,
        request: Request<pb::GetAccessRequest>,
    ) -> Result<Response<pb::GetAccessResponse>, Status> {
        let (caller, _) = Caller::of(request)?;
        Ok(Response::new(pb::GetAccessResponse {
            work_queues: caller.require_operator().is_ok(),
            expires_at: caller.expires_at.map(Into::into),
            scope: Some(caller.visible.into()),
        }))
    }
}

async fn get_album(caller: &Caller, asked: pb::GetAlbumRequest) -> Result<pb::GetAlbumResponse, Error> {
    let Workspace { store, view, .. } = caller.workspace();
    let skip_decisions = fields::count("skip_decisions", asked.skip_decisions)?;
    let chat = match &asked.key {
        Some(Key::ProviderAlbum(named) | Key::ProviderMessage(named)) => named.scope.clone().unwrap_or_default().into(),
        _ => Scope::default(),
    };
    let mut found = Err(Error::NotFound("album"));
    for lookup in album_lookups(store.workspace(), asked.key)? {
        found = store.album_detail(&caller.visible, lookup, skip_decisions).await;
        if found.as_ref().is_ok_and(|found| found.value.album.album.scope.is_with_someone_other_than(&chat)) {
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

fn album_lookups(workspace: &WorkspaceName, key: Option<Key>) -> Result<Vec<AlbumLookup>, Error> {
    match key {
        Some(Key::Id(id)) => Ok(vec![AlbumLookup::Id(fields::id("id", &id, "album")?)]),
        Some(Key::ProviderAlbum(album)) => {
            Ok(id_keys("provider_album", &album, workspace)?.map(|key| AlbumLookup::Id(key.album(&album.id))).into())
        }
        Some(Key::ProviderMessage(child)) => Ok(id_keys("provider_message", &child, workspace)?
            .map(|key| AlbumLookup::OfChild(key.message(&child.id)))
            .into()),
        None => Err(Error::Invalid("key", "give id, provider_album or provider_message".into())),
    }
}

/// The keys inside which a provider's id may be unique: that of its conversation, and that of its account.
fn id_keys(
    field: &'static str,
    scoped: &pb::ScopedId,
    workspace: &WorkspaceName,
) -> Result<[ConversationKey; 2], Error> {
    let scope = Scope::from(scoped.scope.clone().unwrap_or_default());
    if scope.provider.is_empty() || scope.account.is_empty() || scoped.id.is_empty() {
        return Err(Error::Invalid(field, "it needs an id and a whole scope".into()));
    }
    Ok([scope.key(workspace), scope.account_key(workspace)])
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
    let chat = Scope::from(named.scope.clone().unwrap_or_default());
    for key in id_keys("provider_message", &named, store.workspace())? {
        if let Some(message) = store.message(&caller.visible, key.message(&named.id)).await?
            && !message.scope().is_with_someone_other_than(&chat)
        {
            return Ok(pb::FindMessageResponse { message: Some(view.message(message)) });
        }
    }
    Err(Error::NotFound("message"))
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
    Ok(pb::CreateTokenResponse {
        token: grant.to_token(&api.access.get().signer),
        expires_at: Some(grant.expires_at.into()),
    })
}
