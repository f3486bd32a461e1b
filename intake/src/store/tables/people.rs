//! People, and the addresses that lead to them. `message/people.rs` has the rules.

use std::collections::{BTreeMap, BTreeSet};

use albumd_platform::{
    db::{Conn, Record, Result, Rows},
    identity::{ConversationKey, PersonId},
    names::{SourceName, WorkspaceName},
    position::Position,
    row, sql,
};

use super::page::PAGE_ROWS;
use crate::message::{KnownPerson, PersonChange};

fn unwrap_records(rows: Vec<(Option<Record<KnownPerson>>,)>) -> Vec<KnownPerson> {
    rows.into_iter().filter_map(|(record,)| Some(record?.0)).collect()
}

/// Those who have one of these addresses. One may come several times.
pub(crate) async fn with_addresses(conn: &mut Conn, keys: BTreeSet<ConversationKey>) -> Result<Vec<KnownPerson>> {
    let query = "SELECT (SELECT record FROM people WHERE id = a.person_id) FROM addresses a WHERE id IN (?)";
    Ok(unwrap_records(conn.all(sql!(query, Rows::of(keys))).await?))
}

/// Those of `ids` who have not been forgotten.
pub(crate) async fn load(conn: &mut Conn, ids: impl Iterator<Item = PersonId>) -> Result<Vec<KnownPerson>> {
    Ok(unwrap_records(conn.all(sql!("SELECT record FROM people WHERE id IN (?)", Rows::of(ids))).await?))
}

/// A page of those whose latest message arrived at `last` or before.
pub(crate) async fn expired(conn: &mut Conn, workspace: &WorkspaceName, last: Position) -> Result<Vec<KnownPerson>> {
    let query = "SELECT record FROM people WHERE workspace = ? AND last_arrival <= ? ORDER BY last_arrival LIMIT ?";
    Ok(unwrap_records(conn.all(sql!(query, workspace, last, PAGE_ROWS)).await?))
}

/// A row of [`page`]. It has no record if the person has been forgotten.
pub(crate) type PersonRow = (PersonId, SourceName, Option<Record<KnownPerson>>);

/// The next rows in order of id. The first page comes after `None`.
pub(crate) async fn page(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    after: Option<PersonId>,
) -> Result<Vec<PersonRow>> {
    let query = "SELECT id, source, record FROM people WHERE id > ? AND workspace || '' = ? ORDER BY id LIMIT ?";
    conn.all(sql!(query, after.map(|id| id.0.to_vec()).unwrap_or_default(), workspace, PAGE_ROWS)).await
}

pub(crate) fn save(tx: &mut Conn, workspace: &WorkspaceName, changes: &[PersonChange]) {
    let rows = changes.iter().filter_map(|PersonChange { before, after }| {
        let KnownPerson { id, source, .. } = after.as_ref().or(before.as_ref())?;
        Some(row![*id, workspace, source, after.as_ref().map(|known| known.last_arrival), after.as_ref().map(Record)])
    });
    let upsert = "INSERT INTO people (id, workspace, source, last_arrival, record) ?
                  ON CONFLICT (id) DO UPDATE SET last_arrival = excluded.last_arrival, record = excluded.record";
    tx.defer(sql!(upsert, Rows::from_iter(rows)));

    let owners = |side: fn(&PersonChange) -> Option<&KnownPerson>| {
        let people = changes.iter().filter_map(side);
        BTreeMap::from_iter(people.flat_map(|known| known.keys(workspace).map(|key| (key, known.id))))
    };
    let (before, after) = (owners(|change| change.before.as_ref()), owners(|change| change.after.as_ref()));
    let gone = before.keys().copied().filter(|key| !after.contains_key(key));
    tx.defer(sql!("DELETE FROM addresses WHERE id IN (?)", Rows::of(gone)));
    let new = after.iter().filter(|(key, id)| before.get(key) != Some(id)).map(|(key, id)| row![*key, *id]);
    let upsert =
        "INSERT INTO addresses (id, person_id) ? ON CONFLICT (id) DO UPDATE SET person_id = excluded.person_id";
    tx.defer(sql!(upsert, Rows::from_iter(new)));
}
