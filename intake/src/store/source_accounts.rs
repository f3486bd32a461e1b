//! Which accounts send their webhooks to which source. A provider's list of messages does not say.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::{
    db::{Now, Result, Rows},
    names::SourceName,
    row, sql,
    time::Time,
};

use super::{handle::Store, writes::MessageWrites};
use crate::message::{Incoming, KnownAccounts};

/// An account that has sent a source no message for this long may have been given to another program.
const KNOWN_FOR: Duration = Duration::from_hours(30 * 24);
const RENEWED_AFTER: Duration = Duration::from_hours(24);

/// Records the accounts of those webhooks whose sources can be listed.
pub(super) fn record(writes: &mut MessageWrites<'_>, received: &[&Incoming]) {
    let (webhooks, now) = (received.iter().filter(|it| !it.is_listed && !it.replayed), writes.lock.now);
    record_seen(writes, webhooks.flat_map(|it| it.parsed.facts().map(|fact| (&it.source, &*fact.scope.account, now))));
}

/// Records when each source had a message of each account, if it can be listed.
pub(super) fn record_seen<'a>(
    writes: &mut MessageWrites<'_>,
    seen: impl Iterator<Item = (&'a SourceName, &'a str, Time)>,
) {
    let (Store { workspace, settings, .. }, mut accounts) = (writes.store, BTreeMap::new());
    for (source, account, time) in seen {
        let Some(listing) = settings.sources.get(source).and_then(|it| it.provider.listing()) else { continue };
        accounts.insert((source, listing.account_key(account)), time);
    }
    let upsert = "
        INSERT INTO source_accounts AS a (workspace, source, account, seen_at) ?
        ON CONFLICT (workspace, source, account) DO UPDATE SET seen_at = excluded.seen_at
        WHERE a.seen_at < excluded.seen_at - ?";
    let rows =
        Rows::from_iter(accounts.into_iter().map(|((source, account), time)| row![workspace, source, account, time]));
    writes.tx.defer("source_accounts", sql!(upsert, rows, RENEWED_AFTER));
}

impl Store {
    pub(crate) async fn known_accounts(&self, source: &SourceName) -> Result<KnownAccounts> {
        let query = "
            SELECT account, max(CASE WHEN workspace = ? AND source = ? THEN 1 ELSE 0 END) FROM source_accounts
            WHERE seen_at > ? - ? GROUP BY account";
        let mut conn = self.db.snapshot().await?;
        let rows = conn.all::<(i64, i32)>(sql!(query, &self.workspace, source, Now, KNOWN_FOR)).await?;
        let used =
            sql!("SELECT source FROM last_deliveries WHERE workspace = ? AND source = ?", &self.workspace, source);
        Ok(KnownAccounts {
            is_ours: rows.into_iter().map(|(account, is_ours)| (account, is_ours == 1)).collect(),
            is_unused: conn.optional::<(SourceName,)>(used).await?.is_none(),
        })
    }
}
