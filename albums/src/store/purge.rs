//! Deleting all that the database has of a workspace.

use albumd_platform::{
    db::{Compressed, Conn, FromBytes, Indexed, Purge, Record, Result, Sql, one_of},
    identity::{AlbumId, ConversationKey, DecisionId, MessageId},
    names::{ConsumerName, WorkspaceName},
    sql,
};

use super::{database::Database, tables::keys::Keys};
use crate::rules::albums::Album;

impl Database {
    /// Deletes every row of a workspace that no replica should serve any more. It can be cut short and called again.
    ///
    /// It fails if the name is opened meanwhile.
    pub(crate) async fn purge_workspace(&self, name: &WorkspaceName) -> Result<()> {
        let (mut purge, key) = (Purge::begin(&self.db, name).await?, Keys::of(name).workspace());
        // Turns and albums go first, since their timers are looked for in all workspaces.
        self.purge_turns(&mut purge, name).await?;

        let by_time =
            |table| Indexed::new(table, move || sql!("workspace_key = ? AND workspace = ?", key, name)).by("sort_time");
        let (mut albums, mut messages) = (by_time("albums"), by_time("messages"));
        while let Some((mut tx, rows)) = purge.delete_page::<(AlbumId, Vec<u8>)>(&mut albums, "id, record").await? {
            let later = "DELETE FROM decisions WHERE ? AND ordinal > 0 RETURNING id";
            let later = tx.all(sql!(later, one_of("album_id", rows.iter().map(|(id, _)| *id)))).await?;
            // A damaged record must not stop the purge. The album's first message leads to the same decision.
            let albums = rows.iter().filter_map(|(_, record)| Compressed::<Record<Album>>::from_bytes(record).ok());
            let first = albums.filter_map(|Compressed(Record(album))| album.first_decision);
            delete_decisions(&mut tx, first.chain(later.into_iter().map(|(id,)| id)).collect());
            tx.commit().await?;
        }
        while let Some((mut tx, ids)) = purge.delete_page::<(MessageId,)>(&mut messages, "id").await? {
            delete_decisions(&mut tx, ids.into_iter().map(|(id,)| id.decision()).collect());
            tx.commit().await?;
        }
        let mut conversations = Indexed::all("conversations", name);
        while let Some((mut tx, ids)) = purge.delete_page::<(ConversationKey,)>(&mut conversations, "id").await? {
            let ids = one_of("conversation", ids.into_iter().map(|(id,)| id));
            tx.defer("threads", sql!("DELETE FROM threads WHERE ?", ids));
            tx.commit().await?;
        }

        for is_resolved in [false, true] {
            let condition = move || sql!("resolved = ? AND workspace = ?", is_resolved, name);
            purge.delete(Indexed::new("reviews", condition).by("created_at")).await?;
        }
        purge.delete(Indexed::all("feed", name).by("position")).await?;
        for table in [("tombstones", "id"), ("pauses", "conversation"), ("reply_counts", "thread")] {
            purge.scan(table, Vec::<u8>::new(), || sql!("workspace = ?", name)).await?;
        }
        for table in ["names", "people", "last_claims", "source_watermarks", "includes"] {
            purge.delete(Indexed::all(table, name)).await?;
        }
        purge.finish().await
    }

    async fn purge_turns(&self, purge: &mut Purge, name: &WorkspaceName) -> Result<()> {
        let states = Sql::distinct("state", || sql!("FROM turns WHERE true"));
        let states: Vec<(i32,)> = self.db.read().await?.all(states).await?;
        for (state,) in states {
            let turns = || sql!("FROM turns WHERE state = ? AND workspace = ?", state, name);
            let consumers: Vec<(ConsumerName,)> = self.db.read().await?.all(Sql::distinct("consumer", turns)).await?;
            for (consumer,) in consumers {
                let condition = move || sql!("state = ? AND workspace = ? AND consumer = ?", state, name, &consumer);
                purge.delete(Indexed::new("turns", condition).by("arrival")).await?;
            }
        }
        Ok(())
    }
}

fn delete_decisions(tx: &mut Conn, ids: Vec<DecisionId>) {
    tx.defer("decisions", sql!("DELETE FROM decisions WHERE ?", one_of("id", ids.iter().copied())));
    tx.defer("jobs", sql!("DELETE FROM jobs WHERE ?", one_of("decision_id", ids)));
}
