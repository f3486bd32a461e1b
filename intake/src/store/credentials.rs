//! Which sources' credentials their providers refuse. A source has a row from a refusal until they work again.

use albumd_platform::{
    db::{Db, Now, Result, Sql},
    from_row,
    identity::MessageId,
    names::{SourceName, WorkspaceName},
    position::Position,
    sql,
    time::Time,
};

use super::{
    handle::Store,
    tables::{messages, page::PAGE_ROWS},
};
use crate::message::{Link, Message, Reason, State};

#[derive(Clone)]
pub(crate) struct RefusedCredentials {
    pub workspace: WorkspaceName,
    pub source: SourceName,
    /// The time of the latest refusal.
    pub refused_at: Time,
    /// The latest message whose file was refused. `None` if no file was.
    message_id: Option<MessageId>,
}
from_row!(RefusedCredentials { workspace, source, refused_at, message_id });

/// Those of every workspace.
pub(crate) async fn refused_credentials(db: &Db) -> Result<Vec<RefusedCredentials>> {
    db.read().await?.all(sql!("SELECT workspace, source, refused_at, message_id FROM refused_credentials")).await
}

impl Store {
    /// The configuration key of the credentials for a source's API, if the source is configured and has one.
    pub(crate) fn credential_key(&self, source: &SourceName) -> Option<String> {
        let key = self.settings.sources.get(source)?.provider.files()?.credential_key();
        Some(format!("workspaces.{}.sources.{source}.{key}", self.workspace))
    }

    pub(super) fn refusal_of_credentials(&self, source: &SourceName, message: Option<MessageId>) -> Sql {
        let upsert = "
            INSERT INTO refused_credentials AS r (workspace, source, refused_at, message_id)
            SELECT workspace, ?, ?, ? FROM workspaces WHERE workspace = ?
            ON CONFLICT (workspace, source) DO UPDATE
            SET refused_at = excluded.refused_at, message_id = coalesce(excluded.message_id, r.message_id)";
        sql!(upsert, source, Now, message, &self.workspace)
    }

    /// Records a refusal that was not of a file.
    pub(crate) async fn note_refused_credentials(&self, source: &SourceName) -> Result<()> {
        self.db.execute(self.refusal_of_credentials(source, None)).await.map(drop)
    }

    /// Forgets a refusal, unless files were given up for it and have yet to be queued again.
    pub(crate) async fn note_taken_credentials(&self, source: &SourceName) -> Result<()> {
        let delete = "DELETE FROM refused_credentials WHERE workspace = ? AND source = ? AND message_id IS NULL";
        self.db.execute(sql!(delete, &self.workspace, source)).await.map(drop)
    }

    /// The sources whose credentials are refused.
    pub(crate) async fn sources_with_refused_credentials(&self) -> Result<Vec<SourceName>> {
        let query = sql!("SELECT source FROM refused_credentials WHERE workspace = ?", &self.workspace);
        Ok(self.db.read().await?.all(query).await?.into_iter().map(|(source,)| source).collect())
    }

    /// The name in the source's API of the file that was refused last, unless that has gone or been tried again.
    pub(crate) async fn refused_file(&self, refused: &RefusedCredentials) -> Result<Option<String>> {
        let mut found = None;
        let name_in = |mut message: Message| {
            (message.retry_files(|reason| reason == Reason::Unauthorized) > 0).then_some(())?;
            let links = message.attachments().into_iter().flat_map(|attachment| match attachment.state {
                State::Pending(links) => links,
                _ => Vec::new(),
            });
            links.into_iter().find_map(|link| if let Link::Api(name) = link { Some(name) } else { None })
        };
        messages::for_each_row(&mut self.db.read().await?, refused.message_id, |row| {
            found = row.into_message().and_then(name_in);
        })
        .await?;
        Ok(found)
    }

    /// Queues every file of a source again that was given up for its credentials, and returns how many that is.
    pub(crate) async fn retry_refused_files(&self, source: &SourceName) -> Result<usize> {
        let query = "SELECT arrival, id FROM messages
                     WHERE source = ? AND workspace = ? AND arrival > ? AND failed_files > 0 ORDER BY arrival LIMIT ?";
        let (mut after, mut queued) = (Position::MIN, 0);
        loop {
            let page = sql!(query, source, &self.workspace, after, PAGE_ROWS);
            let page: Vec<(Position, MessageId)> = self.db.read().await?.all(page).await?;
            let Some((last, _)) = page.last() else { return Ok(queued) };
            after = *last;
            let ids = page.into_iter().map(|(_, id)| id).collect();
            queued += self.retry_downloads(ids, |reason| reason == Reason::Unauthorized).await?;
        }
    }

    /// Removes the row, unless there has been another refusal since it was read.
    pub(crate) async fn forget_refused_credentials(&self, refused: &RefusedCredentials) -> Result<()> {
        let delete = "DELETE FROM refused_credentials WHERE workspace = ? AND source = ? AND refused_at = ?";
        self.db.execute(sql!(delete, &self.workspace, &refused.source, refused.refused_at)).await.map(drop)
    }
}
