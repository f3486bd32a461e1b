//! The messages of one album, in display order.

use std::collections::HashMap;

use albumd_platform::{
    db::{Conn, Result, Rows, Sql},
    identity::MessageId,
    names::WorkspaceName,
    position::Position,
    sql,
};

use super::{
    list_index::{Index, Selection},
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
    let query = "SELECT album_arrival, record FROM messages WHERE album_arrival IN (?) AND workspace || '' = ?";
    let mut children: HashMap<_, Vec<_>> = HashMap::new();
    for (album, record) in conn.all(sql!(query, Rows::of(albums), workspace)).await? {
        children.entry(album).or_default().push(from_column(workspace, record));
    }
    Ok(children)
}

/// The first children that come after the one at `last`, as far as they fit in `budget`.
pub(crate) async fn list(
    conn: &mut Conn,
    selection: &Selection<'_>,
    album: &Album,
    last: Option<DisplayOrder>,
    limit: usize,
    budget: &mut SizeBudget,
) -> Result<Vec<Message>> {
    let last = last.unwrap_or_default();
    let [with_place, without_place] = list_queries(selection, album.arrival, &last, limit);
    let mut rows = conn.all::<(Vec<u8>, MessageId, i32)>(with_place).await?;
    let mut loaded = HashMap::new();
    for (record, id, size) in conn.all(without_place).await? {
        let message = from_column(selection.workspace, record);
        rows.push((DisplayOrder::of(&message.content).0, id, size));
        loaded.insert(id, message);
    }
    rows.retain(|(place, ..)| *place > last.0);
    rows.sort_unstable();
    rows.truncate(limit);
    rows.retain(|(.., size)| budget.admits(*size as usize));

    let missing = rows.iter().map(|(_, id, _)| *id).filter(|id| !loaded.contains_key(id)).collect();
    loaded.extend(messages::load(conn, missing).await?);
    Ok(rows.iter().filter_map(|(_, id, _)| loaded.remove(id)).collect())
}

/// The queries for the next children that have a place, and for all of the few that have none.
pub(crate) fn list_queries(selection: &Selection<'_>, album: Position, last: &DisplayOrder, limit: usize) -> [Sql; 2] {
    let times = selection.filter.times();
    let query = |select, rest| {
        let of_album =
            sql!("AND album_arrival = ? AND sort_time >= ? AND sort_time < ?", album, times.start, times.end);
        Sql::join([sql!(select), selection.where_clause(Index::Other), of_album, rest])
    };
    [
        query(
            "SELECT place, id, size FROM messages",
            sql!("AND place > ? ORDER BY place LIMIT ?", last.0.clone(), limit),
        ),
        query("SELECT record, id, size FROM messages", sql!("AND place = ?", Vec::<u8>::new())),
    ]
}
