//! Remembering and forgetting people's addresses. The albums service hears of each change through the outbox.

use albumd_platform::{
    db::{Conn, Result},
    identity::PersonId,
    people::Person,
};
use albumd_proto::relay::v1 as relay;

use super::{handle::Store, tables::people, writes::MessageWrites};
use crate::message::{KnownPerson, People, Sighting};

/// The people that these sightings may be of. With no sighting it runs no statement.
pub(super) async fn load<'a>(
    writes: &mut MessageWrites<'a>,
    sightings: impl IntoIterator<Item = &Sighting>,
) -> Result<People<'a>> {
    let workspace = &writes.store.workspace;
    let keys = sightings.into_iter().flat_map(|sighting| sighting.keys(workspace)).collect();
    Ok(People::new(workspace, people::with_addresses(&mut writes.tx, keys).await?))
}

/// Queues those whose addresses have changed. The albums service hears of them before any message that changes later.
pub(super) fn queue(writes: &mut MessageWrites<'_>, people: &mut People<'_>) {
    people.to_relay.drain(..).for_each(|(source, id)| writes.relay_person(source, id));
}

pub(super) fn save(writes: &mut MessageWrites<'_>, mut people: People<'_>) {
    queue(writes, &mut people);
    people::save(&mut writes.tx, &writes.store.workspace, writes.lock.now, &Vec::from_iter(people.into_changes()));
}

/// These people as they are now, for the albums service.
pub(super) async fn to_relay(conn: &mut Conn, ids: &[PersonId]) -> Result<Vec<relay::Person>> {
    let mut known = people::load(conn, ids.iter().copied()).await?;
    let relayed = |id: &PersonId| {
        let at = known.iter().position(|known| known.id == *id);
        let Person { provider, account, addresses } = at.map(|at| known.swap_remove(at).person).unwrap_or_default();
        relay::Person { id: id.0.into(), provider, account, addresses }
    };
    Ok(ids.iter().map(relayed).collect())
}

impl Store {
    /// Those of the workspace's people who are `wanted`. It reads them all.
    pub(crate) async fn find_people(&self, wanted: impl Fn(&KnownPerson) -> bool) -> Result<Vec<KnownPerson>> {
        let (conn, mut found, mut after) = (&mut self.db.read().await?, Vec::new(), None);
        loop {
            let known = people::page(conn, &self.workspace, after).await?;
            let Some(last) = known.last() else { return Ok(found) };
            after = Some((last.last_arrival, last.id));
            found.extend(known.into_iter().filter(&wanted));
        }
    }

    pub(crate) async fn forget_people(&self, ids: &[PersonId]) -> Result<()> {
        let mut writes = MessageWrites::begin(self).await?;
        let known = people::load(&mut writes.tx, ids.iter().copied()).await?;
        forget(writes, known).await
    }
}

pub(super) async fn forget(mut writes: MessageWrites<'_>, known: Vec<KnownPerson>) -> Result<()> {
    if !known.is_empty() {
        writes.tx.request_scrub();
    }
    let mut people = People::new(&writes.store.workspace, known);
    people.forget_all();
    save(&mut writes, people);
    writes.commit().await
}
