//! Messages, each stored as the child that intake sent.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Proto, Result, Rows, Sql, Upsert},
    from_row,
    identity::{AlbumId, MessageId, Scope, text_key},
    row, sql,
    time::Time,
};
use albumd_proto::{relay::v1 as relay, v1 as pb};

use super::{Filter, filter::keys};
use crate::rules::{Member, place};

/// What a decision needs to know about a message, without its content.
#[derive(Clone)]
pub(crate) struct Brief {
    pub id: MessageId,
    pub arrival: i64,
    pub place: Vec<u8>,
    pub size: i64,
    media: i64,
    needs_job: i64,
}
from_row!(Brief { id, arrival, place, size, media, needs_job });

impl Brief {
    pub(crate) fn has_pending_files(&self) -> bool {
        self.media & 1 != 0
    }

    /// Whether there is anything to answer that nobody else answers.
    pub(crate) fn needs_job(&self) -> bool {
        self.needs_job != 0
    }
}

/// A message that is about to be written.
pub(crate) struct New<'a> {
    pub is_new: bool,
    pub child: &'a relay::Child,
    pub message: &'a pb::Message,
    pub scope: &'a Scope,
    pub album: Option<AlbumId>,
    pub member: &'a Member,
}

pub(crate) fn save(tx: &mut Conn, workspace: &str, messages: Vec<New<'_>>) -> HashMap<MessageId, Brief> {
    let (mut rows, mut briefs) = (Upsert::default(), HashMap::new());
    for New { is_new, child, message, scope, album, member } in messages {
        let [provider, account, chat] = keys(scope);
        let (sender, sort_time) = (text_key(&message.sender_id), Time::from(message.sort_time.unwrap_or_default()));
        let needs_job = i64::from(!message.deleted && !child.forwarded);
        let (id, arrival, size, media) = (member.id, child.arrival, member.size, member.media.mask());
        let place = place(message);
        let record = Proto(child);
        rows.push(
            is_new,
            row![
                id,
                workspace,
                provider,
                account,
                chat,
                sender,
                sort_time,
                arrival,
                album,
                place.clone(),
                media,
                size,
                needs_job,
                record
            ],
        );
        briefs.insert(id, Brief { id, arrival, place, size, media, needs_job });
    }
    let insert = "INSERT INTO messages (id, workspace, provider_key, account_key, chat_key, sender_key, sort_time,
                      arrival, album_id, place, media, size, needs_job, record) ?";
    let update = "ON CONFLICT (id, workspace) DO UPDATE SET sender_key = excluded.sender_key,
                      album_id = excluded.album_id, place = excluded.place, media = excluded.media,
                      size = excluded.size, needs_job = excluded.needs_job, record = excluded.record";
    tx.defer_upsert(insert, update, rows);
    briefs
}

pub(crate) async fn delete(tx: &mut Conn, ids: Vec<MessageId>) -> Result<()> {
    tx.execute(sql!("DELETE FROM messages WHERE id IN (?)", Rows::of(ids))).await.map(drop)
}

/// By ids that the workspace's own rows gave. An id from a client goes to [`get`].
pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<MessageId>) -> Result<HashMap<MessageId, relay::Child>> {
    let rows = conn.all(sql!("SELECT id, record FROM messages WHERE id IN (?)", Rows::of(ids))).await?;
    Ok(rows.into_iter().map(|(id, Proto(child))| (id, child)).collect())
}

/// As [`load`], for as many of the first `ids` as fit in `bytes`, and at least one. Returns how many that is.
pub(crate) async fn load_first(
    conn: &mut Conn,
    ids: &[MessageId],
    bytes: usize,
) -> Result<(usize, HashMap<MessageId, relay::Child>)> {
    // A message that is within an even share of the budget comes at once, so most batches take one query.
    let query = "SELECT id, size, CASE WHEN size <= ? THEN record END FROM messages WHERE id IN (?)";
    let query = sql!(query, bytes / ids.len(), Rows::of(BTreeSet::from_iter(ids.iter().copied())));
    let rows = conn.all::<(MessageId, i64, Option<Proto<relay::Child>>)>(query).await?;
    let mut rows = HashMap::<_, _>::from_iter(rows.into_iter().map(|(id, size, record)| (id, (size, record))));

    let (mut taken, mut used, mut children, mut large) = (0, 0, HashMap::new(), BTreeSet::new());
    for id in ids {
        if used > bytes {
            break;
        }
        taken += 1;
        let Some((size, record)) = rows.remove(id) else { continue };
        used += size as usize;
        match record {
            Some(Proto(child)) => drop(children.insert(*id, child)),
            None => drop(large.insert(*id)),
        }
    }
    children.extend(load(conn, large).await?);
    Ok((taken, children))
}

pub(crate) async fn briefs(conn: &mut Conn, ids: BTreeSet<MessageId>) -> Result<HashMap<MessageId, Brief>> {
    let query = sql!("SELECT id, arrival, place, size, media, needs_job FROM messages WHERE id IN (?)", Rows::of(ids));
    Ok(conn.all::<Brief>(query).await?.into_iter().map(|brief| (brief.id, brief)).collect())
}

pub(crate) async fn get(conn: &mut Conn, workspace: &str, id: MessageId) -> Result<Option<relay::Child>> {
    let query = sql!("SELECT record FROM messages WHERE id = ? AND workspace || '' = ?", id, workspace);
    Ok(conn.optional(query).await?.map(|(Proto(child),)| child))
}

/// Every child of albums that are known to be small, each album's in display order.
pub(crate) async fn of_albums(conn: &mut Conn, albums: Vec<AlbumId>) -> Result<HashMap<AlbumId, Vec<relay::Child>>> {
    let query = sql!("SELECT album_id, place, record FROM messages WHERE album_id IN (?)", Rows::of(albums));
    let mut rows = conn.all::<(AlbumId, Vec<u8>, Proto<relay::Child>)>(query).await?;
    rows.sort_unstable_by(|a, b| a.1.cmp(&b.1));
    let mut children: HashMap<_, Vec<_>> = HashMap::new();
    rows.into_iter().for_each(|(album, _, Proto(child))| children.entry(album).or_default().push(child));
    Ok(children)
}

/// A message in a list, with what it takes to go on from there.
pub(crate) struct Listed {
    pub sort_time: i64,
    pub arrival: i64,
    pub place: Vec<u8>,
    pub size: i64,
    pub record: Proto<relay::Child>,
}
from_row!(Listed { sort_time, arrival, place, size, record });

/// The query for an album's children in display order, past the one at `after`.
pub(crate) fn in_album(album: AlbumId, filter: &Filter, after: Vec<u8>, limit: usize) -> Sql {
    let (since, until) = filter.times();
    // Every other index begins with the workspace, so leaving that out keeps the query on the album's own.
    let mut query = sql!("SELECT sort_time, arrival, place, size, record FROM messages WHERE album_id = ?", album);
    filter.push_onto(&mut query, false);
    query.push(sql!(
        "AND sort_time >= ? AND sort_time < ? AND place > ? ORDER BY place LIMIT ?",
        since,
        until,
        after,
        limit
    ));
    query
}

/// The query for messages, latest first, before the one with this `sort_time` and arrival.
pub(crate) fn latest(
    workspace: &str,
    filter: &Filter,
    standalone: bool,
    before: Option<(i64, i64)>,
    limit: usize,
) -> Sql {
    let (since, until) = filter.times();
    let (time, arrival) = before.unwrap_or((until, i64::MIN)).min((until, i64::MIN));
    let mut query = sql!("SELECT sort_time, arrival, place, size, record FROM messages WHERE workspace = ?", workspace);
    filter.push_onto(&mut query, false);
    filter.push_last_resort(&mut query, standalone);
    if standalone {
        query.push(sql!("AND album_id IS NULL"));
    }
    let rest = "AND sort_time >= ? AND (sort_time, arrival) < (?, ?) ORDER BY sort_time DESC, arrival DESC LIMIT ?";
    query.push(sql!(rest, since, time, arrival, limit));
    query
}
