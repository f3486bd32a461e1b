//! Keeping apart the accounts of self-hosted gateways, two of which may both call theirs `default`.
//!
//! The source that used a name first keeps it. Any other's account is `NAME@SOURCE`.

use albumd_platform::{
    db::{Conn, Result, Rows, WorkspaceLock},
    identity::Scope,
    names::{SourceName, WorkspaceName},
    row, sql,
};
use bytes::Bytes;

use super::{handle::Store, tables::messages::Scan};
use crate::{
    message::{Incoming, ParsedBody},
    providers::Source,
};

impl Store {
    /// The delivery of a body that a source has read. It waits only when a gateway's account is new.
    pub(crate) async fn incoming(
        &self,
        name: &SourceName,
        source: &Source,
        body: Bytes,
        mut parsed: ParsedBody,
    ) -> Result<Incoming> {
        if let Some(names) = source.account_names.as_ref().filter(|_| !parsed.unclaimed.is_empty()) {
            for scope in parsed.unclaimed {
                // Boxing keeps the future of an ordinary webhook small.
                names.add(scope.account.clone(), Box::pin(self.claim(name, scope)).await?);
            }
            parsed = source.parse(&body);
        }
        Ok(Incoming::new(&self.workspace, name, body, parsed))
    }

    /// Tells each gateway's source the names that its accounts have been given so far.
    pub(super) async fn load_account_names(&self) -> Result<()> {
        for (name, source) in &self.settings.sources {
            let Some(names) = &source.account_names else { continue };
            let query = "SELECT given_name, name FROM gateway_accounts WHERE workspace = ? AND source = ?";
            for (given, own) in self.db.read().await?.all(sql!(query, &self.workspace, name)).await? {
                let [given, own] = [given, own].map(|name: Vec<u8>| String::from_utf8_lossy(&name).into_owned());
                names.add(given, own);
            }
        }
        Ok(())
    }

    /// The name of a source's account, which `scope` has as the gateway calls it.
    async fn claim(&self, source: &SourceName, mut scope: Scope) -> Result<String> {
        let (mut tx, workspace, given) = (self.db.write().await?, &self.workspace, scope.account.clone());
        WorkspaceLock::take(&mut tx, self.owner()).await?;
        if let Some(earlier) = first_to_store(&mut tx, self, &scope).await? {
            reserve(&mut tx, workspace, [(&scope, &*given, &earlier)]);
        }
        loop {
            reserve(&mut tx, workspace, [(&scope, &*given, source)]);
            let query = "SELECT source, given_name FROM gateway_accounts WHERE id = ?";
            let owner: (SourceName, Vec<u8>) = tx.one(sql!(query, scope.account_key(workspace))).await?;
            if owner.0 == *source && owner.1 == given.as_bytes() {
                return tx.commit().await.map(|()| scope.account);
            }
            scope.account = format!("{}@{source}", scope.account);
        }
    }
}

/// Gives accounts to sources, unless they are taken. Each comes with the gateway's own name for it.
pub(super) fn reserve<'a>(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    accounts: impl IntoIterator<Item = (&'a Scope, &'a str, &'a SourceName)>,
) {
    let rows = accounts.into_iter().map(|(scope, given, source)| {
        row![
            scope.account_key(workspace),
            workspace,
            source,
            given.as_bytes().to_vec(),
            scope.account.as_bytes().to_vec()
        ]
    });
    let insert = "INSERT INTO gateway_accounts (id, workspace, source, given_name, name) ? ON CONFLICT DO NOTHING";
    tx.defer("gateway_accounts", sql!(insert, Rows::from_iter(rows)));
}

/// The source of the oldest among a page of the account's direct messages, which an earlier format may have stored.
///
/// A source that has left the configuration does not count, since under that format its successor shared the account.
async fn first_to_store(conn: &mut Conn, store: &Store, scope: &Scope) -> Result<Option<SourceName>> {
    let (workspace, key) = (&store.workspace, scope.account_key(&store.workspace));
    let mut rows = Scan::ids(key.messages()).next(conn, workspace).await?.unwrap_or_default();
    rows.retain(|row| row.message().is_some_and(|message| message.id_key == key));
    rows.retain(|row| store.settings.sources.contains_key(&row.source));
    Ok(rows.into_iter().min_by_key(|row| row.arrival).map(|row| row.source))
}
