//! The people whom intake knows by their addresses.

use std::collections::{BTreeMap, BTreeSet};

use albumd_platform::{
    db::{Conn, Record, Result, Rows, one_of},
    identity::PersonId,
    names::WorkspaceName,
    people::{Person, lookup_text},
    row, sql,
};

use super::keys::Keys;

fn keys<'a>(workspace: &WorkspaceName, ids: impl IntoIterator<Item = &'a str>) -> BTreeSet<i64> {
    let keys = Keys::of(workspace);
    ids.into_iter().filter(|id| !id.is_empty()).map(|id| keys.key(&lookup_text(id))).collect()
}

/// Replaces what is stored of these people. One with no address is forgotten.
pub(crate) async fn replace(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    people: &BTreeMap<PersonId, Person>,
) -> Result<()> {
    let ids = one_of("id", people.keys().copied());
    tx.execute(sql!("DELETE FROM people WHERE ? AND workspace = ?", ids, workspace)).await?;
    let rows = people.iter().flat_map(|(id, person)| {
        let keys = keys(workspace, person.addresses.iter().map(String::as_str));
        keys.into_iter().map(move |key| row![key, *id, workspace, Record(person)])
    });
    tx.defer("people", sql!("INSERT INTO people (address_key, id, workspace, record) ?", Rows::from_iter(rows)));
    Ok(())
}

pub(crate) async fn delete_all(tx: &mut Conn, workspace: &WorkspaceName) -> Result<()> {
    tx.execute(sql!("DELETE FROM people WHERE workspace = ?", workspace)).await.map(drop)
}

/// Everyone whom one of these ids may mean, once. It runs no statement if they are all empty.
pub(crate) async fn candidates(conn: &mut Conn, workspace: &WorkspaceName, ids: Vec<&str>) -> Result<Vec<Person>> {
    let query = "SELECT id, record FROM people WHERE ? AND workspace = ?";
    let rows = conn
        .all::<(PersonId, Record<Person>)>(sql!(query, one_of("address_key", keys(workspace, ids)), workspace))
        .await?;
    Ok(BTreeMap::from_iter(rows).into_values().map(|Record(person)| person).collect())
}
