//! The lists of `AlbumService`. Each page is read in one snapshot, and the first page's cursor travels in the token.

use albumd_platform::{db::Conn, identity::Scope};
use albumd_proto::v1 as pb;

use super::{
    Error,
    album_service::visible_album,
    auth::Caller,
    request::{self, Paging},
};
use crate::{
    feed::Cursor,
    rules::shown_size,
    store::{Filter, albums, conversations, feed, messages},
    view::{self, Room},
};

/// The first page's cursor, and where the previous page ended.
async fn resume<T: Clone>(
    conn: &mut Conn,
    workspace: &str,
    state: &Option<(Cursor, T)>,
) -> Result<(Cursor, Option<T>), Error> {
    Ok(match state.clone() {
        Some((cursor, last)) => (cursor, Some(last)),
        None => (feed::head(conn, workspace).await?, None),
    })
}

fn filter(scope: Scope, sender_id: String, time: Option<pb::TimeRange>, media: i32) -> Result<Filter, Error> {
    let (since, until) = request::times(time);
    Ok(Filter { scope, sender_id, since, until, media: request::choice("media_state", media)? })
}

fn scope_of(message: &pb::Message) -> Scope {
    message.scope.clone().unwrap_or_default().into()
}

pub(super) async fn albums(caller: &Caller, asked: pb::ListAlbumsRequest) -> Result<pb::ListAlbumsResponse, Error> {
    let (workspace, name) = (caller.workspace(), &caller.workspace().name);
    let filter = filter(caller.narrow(asked.scope)?, asked.sender_id, asked.time, asked.media_state)?;
    let condition = (request::choice("state", asked.state)?, asked.only_flagged);
    let paging = Paging::new(name, "albums", asked.page_size, &asked.page_token)?;

    let conn = &mut workspace.db.snapshot().await?;
    let (cursor, before) = resume(conn, name, &paging.state).await?;
    let (mut rows, mut room) =
        (albums::latest(conn, name, &filter, condition, before, paging.limit()).await?, Room::response());
    rows.retain(|album| room.admits(view::album_size(album)));
    let next_page_token = paging.finish(&mut rows, room.is_full, |last| (cursor, last.arrival));
    rows.retain(|album| filter.matches(&album.scope, &album.sender_id));
    Ok(pb::ListAlbumsResponse {
        albums: view::albums(conn, workspace, rows).await?,
        next_page_token,
        cursor: cursor.encode(name),
    })
}

pub(super) async fn messages(
    caller: &Caller,
    asked: pb::ListMessagesRequest,
) -> Result<pb::ListMessagesResponse, Error> {
    let (workspace, name) = (caller.workspace(), &caller.workspace().name);
    let filter = filter(caller.narrow(asked.scope)?, asked.sender_id, asked.time, asked.media_state)?;
    let list = if asked.album_id.is_empty() { "messages" } else { "children" };
    let paging = Paging::<(Cursor, ((i64, i64), Vec<u8>))>::new(name, list, asked.page_size, &asked.page_token)?;

    let conn = &mut workspace.db.snapshot().await?;
    let (cursor, last) = resume(conn, name, &paging.state).await?;
    let (before, place) = last.unzip();
    let query = match asked.album_id.as_str() {
        "" => messages::latest(name, &filter, asked.only_standalone, before, paging.limit()),
        _ if asked.only_standalone => return Err(Error::Invalid("only_standalone", "it excludes album_id".into())),
        id => {
            let album = visible_album(conn, caller, request::id("album_id", id, "album")?).await?;
            messages::in_album(album.id, &filter, place.unwrap_or_default(), paging.limit())
        }
    };
    let mut room = Room::response();
    let mut rows = conn.take_while(query, |row: &messages::Listed| room.admits(row.size as usize)).await?;
    let next_page_token =
        paging.finish(&mut rows, room.is_full, |last| (cursor, ((last.sort_time, last.arrival), last.place.clone())));

    let wanted = |message: &pb::Message| filter.matches(&scope_of(message), &message.sender_id);
    let messages = rows.into_iter().map(|row| view::message(workspace, row.record.0)).filter(wanted).collect();
    Ok(pb::ListMessagesResponse { messages, next_page_token, cursor: cursor.encode(name) })
}

pub(super) async fn conversations(
    caller: &Caller,
    asked: pb::ListConversationsRequest,
) -> Result<pb::ListConversationsResponse, Error> {
    let (workspace, name) = (caller.workspace(), &caller.workspace().name);
    let scope = caller.narrow(asked.scope)?;
    let paging = Paging::new(name, "conversations", asked.page_size, &asked.page_token)?;

    let conn = &mut workspace.db.snapshot().await?;
    let (cursor, before) = resume(conn, name, &paging.state).await?;
    let mut room = Room::response();
    // The scope is in a conversation twice, and each of its three ids may have a kibibyte.
    let fits = |row: &conversations::Listed| room.admits(row.latest.0.message.as_ref().map_or(0, shown_size) + 3200);
    let mut rows = conn.take_while(conversations::latest(name, &scope, before, paging.limit()), fits).await?;
    let next_page_token = paging.finish(&mut rows, room.is_full, |last| (cursor, (last.sort_time, last.arrival)));

    let show = |row: conversations::Listed| {
        let latest = Some(view::message(workspace, row.latest.0)).filter(|it| scope.contains(&scope_of(it)))?;
        Some(pb::Conversation {
            scope: latest.scope.clone(),
            latest_message: Some(latest),
            message_count: row.messages,
        })
    };
    let conversations = rows.into_iter().filter_map(show).collect();
    Ok(pb::ListConversationsResponse { conversations, next_page_token, cursor: cursor.encode(name) })
}
