//! The messages of one album, in display order.

use std::collections::HashMap;

use albumd_platform::{
    db::{Conn, Result, Sql, one_of},
    identity::MessageId,
    names::WorkspaceName,
    position::Position,
    sql,
};

use super::{
    list_query::Selection,
    messages::{self, from_column},
};
use crate::rules::{
    albums::Album,
    messages::{DisplayOrder, Message},
    size::SizeBudget,
};

/// Every child of each of these albums, in no order, by the album's arrival. The albums must be known to be small.
pub(crate) async fn all(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    albums: Vec<Position>,
) -> Result<HashMap<Position, Vec<Message>>> {
    let query = sql!("SELECT workspace, album_arrival, record FROM messages WHERE ?", one_of("album_arrival", albums));
    let mut children: HashMap<_, Vec<_>> = HashMap::new();
    for (its_workspace, album, record) in conn.all::<(WorkspaceName, _, _)>(query).await? {
        // Albums of different workspaces can have one arrival.
        if its_workspace == *workspace {
            children.entry(album).or_default().push(from_column(workspace, record));
        }
    }
    Ok(children)
}

/// The first children that come after the one at `last`, as far as they fit in `budget`.
pub(crate) async fn list(
    conn: &mut Conn,
    selections: &[Selection<'_>],
    album: &Album,
    last: Option<DisplayOrder>,
    limit: usize,
    budget: &mut SizeBudget,
) -> Result<Vec<Message>> {
    let (last, mut rows) = (last.unwrap_or_default(), Vec::new());
    for selection in selections {
        rows.extend(conn.all::<(Vec<u8>, MessageId, i32)>(list_query(selection, album.arrival, &last, limit)).await?);
    }
    rows.sort_unstable();
    messages::load_fitting(conn, rows.into_iter().take(limit).map(|(_, id, size)| (id, size)).collect(), budget).await
}

pub(crate) fn list_query(selection: &Selection<'_>, album: Position, last: &DisplayOrder, limit: usize) -> Sql {
    let (select, times) =
        ("SELECT display_order, id, size FROM messages WHERE album_arrival = ?", selection.filter.times());
    let rest = "AND sort_time >= ? AND sort_time < ? AND display_order > ? ORDER BY display_order LIMIT ?";
    Sql::join([sql!(select, album), selection.matches(), sql!(rest, times.start, times.end, last.0.clone(), limit)])
}
