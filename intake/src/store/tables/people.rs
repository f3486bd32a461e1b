//! People, and the addresses that lead to them. `message/people.rs` has the rules.

use std::collections::{BTreeMap, BTreeSet};

use albumd_platform::{
    db::{Conn, Record, Result, Rows, one_of},
    identity::{ConversationKey, PersonId},
    names::WorkspaceName,
    position::Position,
    row, sql,
    time::Time,
};

use super::page::PAGE_ROWS;
use crate::message::{KnownPerson, PersonChange};

fn unwrap_records(rows: Vec<(Option<Record<KnownPerson>>,)>) -> Vec<KnownPerson> {
    rows.into_iter().filter_map(|(record,)| Some(record?.0)).collect()
}

/// Those who have one of these addresses. One may come several times.
pub(crate) async fn with_addresses(conn: &mut Conn, keys: BTreeSet<ConversationKey>) -> Result<Vec<KnownPerson>> {
    let query = "SELECT (SELECT record FROM people WHERE id = a.person_id) FROM addresses a WHERE ?";
    Ok(unwrap_records(conn.all(sql!(query, one_of("id", keys))).await?))
}

/// Those of `ids` who have not been forgotten.
pub(crate) async fn load(conn: &mut Conn, ids: impl Iterator<Item = PersonId>) -> Result<Vec<KnownPerson>> {
    Ok(unwrap_records(conn.all(sql!("SELECT record FROM people WHERE ?", one_of("id", ids))).await?))
}

/// A page of those whose latest message arrived at `last` or before.
pub(crate) async fn through(conn: &mut Conn, workspace: &WorkspaceName, last: Position) -> Result<Vec<KnownPerson>> {
    let query = "SELECT record FROM people WHERE workspace = ? AND last_arrival <= ? ORDER BY last_arrival LIMIT ?";
    Ok(unwrap_records(conn.all(sql!(query, workspace, last, PAGE_ROWS)).await?))
}

/// The next people in order of their latest arrivals and their ids. The first page comes after `None`.
pub(crate) async fn page(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    after: Option<(Position, PersonId)>,
) -> Result<Vec<KnownPerson>> {
    let (arrival, id) = after.unwrap_or((Position::MIN, PersonId(Default::default())));
    let query = "SELECT record FROM people WHERE workspace = ? AND (last_arrival, id) > (?, ?) ORDER BY last_arrival, id LIMIT ?";
    Ok(unwrap_records(conn.all(sql!(query, workspace, arrival, id, PAGE_ROWS)).await?))
}

pub(crate) fn save(tx: &mut Conn, workspace: &WorkspaceName, now: Time, changes: &[PersonChange]) {
    let forgotten = changes.iter().filter(|change| change.after.is_none()).filter_map(|change| change.before.as_ref());
    tx.defer("people", sql!("DELETE FROM people WHERE ?", one_of("id", forgotten.map(|known| known.id))));
    let kept = changes.iter().filter_map(|change| change.after.as_ref());
    let rows = kept.map(|known| row![known.id, workspace, known.last_arrival, now, Record(known)]);
    let upsert = "
        INSERT INTO people (id, workspace, last_arrival, changed_at, record) ?
        ON CONFLICT (id) DO UPDATE
        SET last_arrival = excluded.last_arrival, changed_at = excluded.changed_at, record = excluded.record";
    tx.defer("people", sql!(upsert, Rows::from_iter(rows)));

    let owners = |side: fn(&PersonChange) -> Option<&KnownPerson>| {
        let people = changes.iter().filter_map(side);
        BTreeMap::from_iter(people.flat_map(|known| known.keys(workspace).map(|key| (key, known.id))))
    };
    let (before, after) = (owners(|change| change.before.as_ref()), owners(|change| change.after.as_ref()));
    let gone = before.keys().copied().filter(|key| !after.contains_key(key));
    tx.defer("addresses", sql!("DELETE FROM addresses WHERE ?", one_of("id", gone)));
    let new = after.iter().filter(|(key, id)| before.get(key) != Some(id)).map(|(key, id)| row![*key, *id]);
    let upsert =
        "INSERT INTO addresses (id, person_id) ? ON CONFLICT (id) DO UPDATE SET person_id = excluded.person_id";
    tx.defer("addresses", sql!(upsert, Rows::from_iter(new)));
}
