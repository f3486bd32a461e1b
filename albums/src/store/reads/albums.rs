//! Reading albums.

use albumd_platform::{
    db::{self, Conn},
    identity::{AlbumId, MessageId},
    names::WorkspaceName,
    people::ScopeFilter,
    position::Position,
    time::Time,
};
use albumd_proto::v1 as pb;
use serde::{Deserialize, Serialize};

use super::page::{Page, PageRequest, WithCursor};
use crate::{
    error::Error,
    rules::{
        albums::{Album, AlbumWithChildren},
        messages::TimeOrder,
        size::{self, INLINE_BYTES, INLINE_MESSAGES, SizeBudget},
    },
    store::{
        handle::Store,
        tables::{
            albums, children, decisions,
            filter::{AlbumFilter, Filter},
            list_query::Selection,
            messages, tombstones, workspaces,
        },
    },
};

/// How a client names an album.
pub(crate) enum AlbumLookup {
    Id(AlbumId),
    OfChild(MessageId),
}

/// An album with as many of its children and decisions as fit in a response.
pub(crate) struct AlbumDetail {
    pub album: AlbumWithChildren,
    pub decisions: Vec<pb::Decision>,
    pub has_more_decisions: bool,
}

/// An album's place in its list.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum AlbumPlace {
    Order(TimeOrder),
    /// From a page token of an earlier format, in which an arrival was also a time.
    Arrival(Position),
}

type AlbumPageKey = WithCursor<AlbumPlace>;

impl Store {
    /// An album without its children.
    pub(crate) async fn album(&self, visible: &ScopeFilter, id: AlbumId) -> db::Result<Option<Album>> {
        visible_album(&mut self.db.read().await?, self.workspace(), visible, id).await
    }

    pub(crate) async fn was_album_removed(&self, id: AlbumId) -> db::Result<bool> {
        tombstones::has_album(&mut self.db.read().await?, self.workspace(), id).await
    }

    pub(crate) async fn album_detail(
        &self,
        visible: &ScopeFilter,
        lookup: AlbumLookup,
        skip_decisions: usize,
    ) -> Result<WithCursor<AlbumDetail>, Error> {
        let workspace = self.workspace();
        let conn = &mut self.db.snapshot().await?;
        let id = match lookup {
            AlbumLookup::Id(id) => id,
            AlbumLookup::OfChild(id) => {
                let child = messages::get(conn, workspace, id).await?;
                let child = child.filter(|child| visible.contains(&child.scope())).ok_or(Error::NotFound("message"))?;
                child.content.album_id.parse().map_err(|_| Error::NotFound("album: the message is standalone"))?
            }
        };
        let album = visible_album(conn, workspace, visible, id).await?.ok_or(Error::NotFound("album"))?;

        let mut budget = SizeBudget::response();
        budget.admits(album.response_size());
        let fits = |decision: &pb::Decision| budget.admits(size::of_list_item(decision));
        let decisions = decisions::of_album(conn, &album, skip_decisions, fits).await?;
        let album = with_children(conn, workspace, vec![album]).await?.remove(0);
        let detail = AlbumDetail { album, decisions, has_more_decisions: budget.has_refused() };
        Ok(WithCursor { cursor: workspaces::feed_head(conn, workspace).await?, value: detail })
    }

    /// A page of albums, the most recently created first.
    pub(crate) async fn list_albums(
        &self,
        filter: &Filter,
        album_filter: AlbumFilter,
        request: PageRequest<AlbumPageKey>,
    ) -> db::Result<WithCursor<Page<AlbumWithChildren, AlbumPageKey>>> {
        let workspace = self.workspace();
        let conn = &mut self.db.snapshot().await?;
        let cursor = request.cursor(conn, workspace).await?;
        let last = request.last_key().map(|place| match place {
            AlbumPlace::Order(order) => order,
            AlbumPlace::Arrival(arrival) => TimeOrder { sort_time: Time(arrival.0), arrival },
        });
        let selections = Selection::all(workspace, filter);
        let mut rows = albums::list(conn, &selections, album_filter, last, request.rows_to_read()).await?;

        let mut budget = SizeBudget::response();
        rows.retain(|album| budget.admits(album.response_size()));
        let mut page =
            request.cut(rows, &budget, |last| WithCursor { cursor, value: AlbumPlace::Order(last.time_order()) });
        page.items.retain(|album| filter.matches(&album.scope, &album.sender_id));
        let items = with_children(conn, workspace, page.items).await?;
        Ok(WithCursor { cursor, value: Page { items, next: page.next } })
    }
}

pub(super) async fn visible_album(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    visible: &ScopeFilter,
    id: AlbumId,
) -> db::Result<Option<Album>> {
    Ok(albums::get(conn, workspace, id).await?.filter(|album| visible.contains(&album.scope)))
}

/// Adds to each album its first children. One query serves all the albums that are small, as nearly all are.
pub(super) async fn with_children(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    albums: Vec<Album>,
) -> db::Result<Vec<AlbumWithChildren>> {
    let small_albums = albums.iter().filter(|album| album.fits_inline()).map(|album| album.arrival).collect();
    let mut children_of_small = children::all(conn, workspace, small_albums).await?;
    let mut filled = Vec::with_capacity(albums.len());
    for album in albums {
        let children = if album.fits_inline() {
            children_of_small.remove(&album.arrival).unwrap_or_default()
        } else {
            let (any, budget) = (Filter::default(), &mut SizeBudget::strict(INLINE_BYTES));
            children::list(conn, &Selection::all(workspace, &any), &album, None, INLINE_MESSAGES, budget).await?
        };
        filled.push(AlbumWithChildren::sorted(album, children));
    }
    Ok(filled)
}
