//! Catching up, in the background, with what earlier formats stored.
//!
//! They did not list the copies that messages hold, and a sender's deletion left those and the raw bodies alone. They
//! also kept held deliveries for ever, so the time for which those are kept counts from the upgrade. They did not
//! record people's addresses, or which source had a gateway's account, and their keys for providers' ids were
//! of another kind.

use std::collections::{BTreeMap, BTreeSet};

use albumd_platform::{
    db::{Conn, Db, Now, Result},
    names::WorkspaceName,
    position::Position,
    sql,
    telemetry::Trace,
    time::Time,
};

use super::{
    accounts,
    handle::Store,
    people,
    removal::{Removed, empty_bodies},
    source_accounts,
    tables::{
        copies, embedded,
        messages::{Scan, StoredMessage},
        provider_ids,
    },
    writes::MessageWrites,
};
use crate::{message::Sighting, providers};

/// Notes the time of the upgrade if that is now, and returns the workspaces that have messages still to be read.
pub(crate) async fn workspaces_to_upgrade(db: &Db) -> Result<Vec<WorkspaceName>> {
    let query = sql!("SELECT workspace FROM upgrades WHERE read_through < last_arrival OR upgraded_at IS NULL");
    let names = Vec::from_iter(db.read().await?.all(query).await?.into_iter().map(|(name,)| name));
    if !names.is_empty() {
        db.execute(sql!("UPDATE upgrades SET upgraded_at = ? WHERE upgraded_at IS NULL", Now)).await?;
    }
    Ok(names)
}

impl Store {
    /// When this format first served the workspace, if an earlier one had done so.
    pub(crate) async fn upgraded_at(&self) -> Result<Option<Time>> {
        let query = sql!("SELECT coalesce(upgraded_at, ?) FROM upgrades WHERE workspace = ?", Now, &self.workspace);
        Ok(self.db.read().await?.optional(query).await?.map(|(time,)| time))
    }

    /// The scan of the earlier formats' messages that have yet to be read, if there are any.
    pub(super) async fn messages_to_upgrade(&self, conn: &mut Conn) -> Result<Option<Scan>> {
        Ok(self.upgrade_progress(conn).await?.map(|(after, last)| Scan::Arrived(after.next()..=last)))
    }

    async fn upgrade_progress(&self, conn: &mut Conn) -> Result<Option<(Position, Position)>> {
        let query =
            "SELECT read_through, last_arrival FROM upgrades WHERE workspace = ? AND read_through < last_arrival";
        conn.optional(sql!(query, &self.workspace)).await
    }

    /// Reads one page of the earlier formats' messages, and returns whether there was any.
    pub(crate) async fn upgrade_messages(&self) -> Result<bool> {
        let progress = self.upgrade_progress(&mut self.db.read().await?).await?;
        let Some((after, last)) = progress else { return Ok(false) };
        let rows = self.scan(&mut Scan::Arrived(after.next()..=last)).await?.unwrap_or_default();
        let (through, found_any) = (rows.last().map_or(last, |row| row.arrival), !rows.is_empty());
        let sightings = Vec::from_iter(rows.iter().filter_map(|row| Some((self.sighting_in(row)?, row))));

        let (mut writes, mut removed) = (MessageWrites::begin(self).await?, Removed::new(&self.workspace));
        if self.upgrade_progress(&mut writes.tx).await? != progress {
            // Another process has read this page, and may have erased some of it since.
            return Ok(true);
        }
        provider_ids::replace_keys(
            &mut writes.tx,
            &self.workspace,
            rows.iter().filter_map(|row| Some((row.id, row.message()?))),
        );
        record_accounts(&mut writes, &rows);
        record_people(&mut writes, sightings).await?;

        let (mut pairs, mut deleted, mut with_untraceable_copy) = (BTreeSet::new(), Vec::new(), Vec::new());
        for message in rows.into_iter().filter_map(|row| row.into_message()) {
            let id = message.id();
            deleted.extend(message.deleted.then_some(id));
            let (originals, has_untraceable_copy) = providers::copies_in(&self.workspace, message);
            pairs.extend(originals.into_iter().map(|original| (original, id)));
            with_untraceable_copy.extend(has_untraceable_copy.then_some(id));
        }
        let originals = Vec::from_iter(pairs.iter().map(|(original, _)| *original));

        writes.expect([&deleted[..], &originals].concat()).await?;
        for id in &deleted {
            // Writing a deleted message again empties the body in its record.
            writes.edit(*id, &Trace::default()).await?;
        }
        empty_bodies(&mut writes, &deleted).await?;
        copies::add(&mut writes.tx, pairs);
        removed.look_among(&mut writes, originals).await?;
        Removed::new(&self.workspace).redact(&mut writes, &with_untraceable_copy).await?;
        removed.remove_copies(&mut writes).await?;
        let update = "UPDATE upgrades SET read_through = ? WHERE workspace = ? AND read_through < ?";
        writes.tx.defer("upgrades", sql!(update, through, &self.workspace, through));
        writes.commit().await?;
        if through == last {
            tracing::info!("the upgrade of {} is complete", self.workspace);
        }
        Ok(found_any)
    }

    fn sighting_in(&self, row: &StoredMessage) -> Option<Sighting> {
        let message = row.message().filter(|message| providers::has_aliases(&message.scope))?;
        let mut shown = providers::stored_parties(message);
        // WAHA's `_data` was kept only in the raw body, and nothing else has the LID of a chat that goes by its number.
        if let Some(source) = self.settings.sources.get(&row.source).filter(|_| message.scope.provider == "waha")
            && let Some((delivery, _)) = embedded::of(row)
        {
            shown.extend(source.parse(&delivery.body).facts().filter_map(|fact| fact.party.clone()));
        }
        message.sighting(&self.workspace, &shown)
    }
}

fn record_accounts(writes: &mut MessageWrites<'_>, rows: &[StoredMessage]) {
    let (workspace, mut first_of_account) = (&writes.store.workspace, BTreeMap::new());
    for (row, scope) in rows.iter().filter_map(|row| Some((row, &row.message()?.scope))) {
        if providers::is_self_hosted(&scope.provider) && writes.store.settings.sources.contains_key(&row.source) {
            first_of_account.entry(scope.account_key(workspace)).or_insert((scope, &*scope.account, &row.source));
        }
    }
    let seen = rows.iter().filter_map(|row| Some((&row.source, &*row.message()?.scope.account, row.received_at)));
    source_accounts::record_seen(writes, seen);
    accounts::reserve(&mut writes.tx, workspace, first_of_account.into_values());
}

async fn record_people(writes: &mut MessageWrites<'_>, sightings: Vec<(Sighting, &StoredMessage)>) -> Result<()> {
    let mut known = people::load(writes, sightings.iter().map(|(sighting, _)| sighting)).await?;
    sightings.iter().for_each(|(sighting, row)| known.learn(sighting, &row.source, row.arrival, true));
    people::save(writes, known);
    Ok(())
}
