//! The lists and the search of `AlbumService`.

use albumd_proto::v1 as pb;

use super::{fields, paging::Paging};
use crate::{
    api::auth::Caller,
    context::Workspace,
    error::Error,
    rules::search::Query,
    store::{AlbumFilter, Filter, ListedConversation, MessageList, WithCursor},
    view::View,
};

const LONGEST_QUERY: usize = 2048;

pub(super) async fn albums(caller: &Caller, asked: pb::ListAlbumsRequest) -> Result<pb::ListAlbumsResponse, Error> {
    let Workspace { store, view, .. } = caller.workspace();
    let filter = filter(caller, asked.scope, asked.sender_id, asked.time, asked.media_state).await?;
    let album_filter = AlbumFilter { state: fields::choice("state", asked.state)?, only_flagged: asked.only_flagged };
    let paging = Paging { workspace: store.workspace(), list: "albums" };
    let request = paging.request(asked.page_size, &asked.page_token)?;

    let WithCursor { cursor, value: page } = store.list_albums(&filter, album_filter, request).await?;
    Ok(pb::ListAlbumsResponse {
        next_page_token: paging.next_token(&page),
        albums: page.items.into_iter().map(|album| view.album(album)).collect(),
        cursor: view.cursor(cursor),
    })
}

pub(super) async fn messages(
    caller: &Caller,
    asked: pb::ListMessagesRequest,
) -> Result<pb::ListMessagesResponse, Error> {
    let Workspace { store, view, .. } = caller.workspace();
    if asked.thread_id.is_some() {
        fields::whole_scope(asked.scope.as_ref())?;
    }
    let filter = filter(caller, asked.scope, asked.sender_id, asked.time, asked.media_state).await?;
    let filter = Filter { thread_id: asked.thread_id, ..filter };
    let list_name = if asked.album_id.is_empty() { "messages" } else { "children" };
    let paging = Paging { workspace: store.workspace(), list: list_name };
    let request = paging.request(asked.page_size, &asked.page_token)?;
    let list = match (asked.album_id.as_str(), asked.only_standalone) {
        ("", false) => MessageList::All,
        ("", true) => MessageList::Standalone,
        (album, false) => MessageList::ChildrenOf(fields::id("album_id", album, "album")?),
        (_, true) => return Err(Error::Invalid("only_standalone", "it excludes album_id".into())),
    };

    let WithCursor { cursor, value: page } =
        store.list_messages(&caller.visible().await?, list, &filter, request).await?;
    Ok(pb::ListMessagesResponse {
        next_page_token: paging.next_token(&page),
        messages: view.messages(page.items),
        cursor: view.cursor(cursor),
    })
}

pub(super) async fn conversations(
    caller: &Caller,
    asked: pb::ListConversationsRequest,
) -> Result<pb::ListConversationsResponse, Error> {
    let Workspace { store, view, .. } = caller.workspace();
    let scope = caller.narrow(asked.scope).await?;
    let paging = Paging { workspace: store.workspace(), list: "conversations" };
    let request = paging.request(asked.page_size, &asked.page_token)?;

    let WithCursor { cursor, value: page } = store.list_conversations(&scope, request).await?;
    Ok(pb::ListConversationsResponse {
        next_page_token: paging.next_token(&page),
        conversations: page.items.into_iter().map(|listed| conversation(view, listed)).collect(),
        cursor: view.cursor(cursor),
    })
}

pub(super) async fn search(caller: &Caller, asked: pb::SearchRequest) -> Result<pb::SearchResponse, Error> {
    let Workspace { store, view, .. } = caller.workspace();
    if asked.query.len() > LONGEST_QUERY {
        return Err(Error::Invalid("query", format!("it is longer than {LONGEST_QUERY} bytes")));
    }
    let query = Query::new(&asked.query);
    if query.id.is_empty() {
        return Err(Error::Invalid("query", "it is empty".into()));
    }
    let found = store.search(&caller.narrow(asked.scope).await?, &query).await?;
    Ok(pb::SearchResponse {
        conversations: found.conversations.into_iter().map(|listed| conversation(view, listed)).collect(),
        messages: view.messages(found.messages),
        albums: found.albums.into_iter().map(|album| view.album(album)).collect(),
        has_more: found.has_more,
    })
}

fn conversation(view: &View, listed: ListedConversation) -> pb::Conversation {
    pb::Conversation {
        scope: Some(listed.scope.into()),
        other_ids: listed.other_ids,
        latest_message: Some(view.message(listed.latest_message)),
        message_count: listed.message_count,
        name: listed.name,
        paused_until: listed.paused_until.map(Into::into),
    }
}

async fn filter(
    caller: &Caller,
    scope: Option<pb::Scope>,
    sender_id: String,
    time: Option<pb::TimeRange>,
    media_state: i32,
) -> Result<Filter, Error> {
    let time = time.unwrap_or_default();
    let scope = caller.narrow(scope).await?;
    Ok(Filter {
        sender_id: caller.workspace().store.sender_filter(&sender_id, &scope.given()).await?,
        scope,
        thread_id: None,
        since: time.since.map(Into::into),
        until: time.until.map(Into::into),
        media: fields::choice("media_state", media_state)?,
    })
}
