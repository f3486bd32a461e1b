//! What a reply needs of the database before it is sent, and its files until then.

use std::collections::BTreeMap;

use albumd_platform::{
    db::{Db, Result},
    identity::MessageId,
    names::{ObjectName, SourceName},
    position::Position,
};
use albumd_proto::relay::v1::ReplyKey;

use super::{
    handle::Store,
    tables::{
        failed_replies, messages, orphan_files,
        reply_files::{self, WaitingFile},
    },
    writes::MessageWrites,
};
use crate::{message::Message, settings::WorkspaceSettings};

impl Store {
    /// The first of these messages that has not been deleted, or else the first that has not been erased.
    pub(crate) async fn first_whole(&self, ids: Vec<MessageId>) -> Result<Option<Message>> {
        let mut found = None::<Message>;
        let take = |_, message: Option<Message>| {
            let is_ours = |message: &Message| {
                [message.scope.key(&self.workspace), message.scope.account_key(&self.workspace)]
                    .contains(&message.id_key)
            };
            let is_better = |message: &Message| message.is_visible() && (found.is_none() || !message.deleted);
            found = message.filter(|message| is_ours(message) && is_better(message)).or(found.take());
            found.as_ref().is_none_or(|message| message.deleted)
        };
        messages::for_each(&mut self.db.read().await?, ids, take).await?;
        Ok(found)
    }

    /// The position of the last change that a source has yet to relay.
    pub(crate) async fn last_unrelayed(&self, source: &SourceName) -> Result<Option<Position>> {
        self.outbox(source).last(&mut self.db.read().await?).await
    }

    pub(crate) async fn relayed_through(&self, source: &SourceName) -> Result<Position> {
        self.outbox(source).relayed_through(&mut self.db.read().await?).await
    }

    /// Keeps reserved files for a reply, and returns false if they have been removed or its message has been erased.
    pub(crate) async fn keep_reply_files(
        &self,
        reply: &ReplyKey,
        answered: MessageId,
        objects: &[ObjectName],
    ) -> Result<bool> {
        let mut writes = MessageWrites::begin(self).await?;
        writes.expect(vec![answered]).await?;
        if writes.is_erased(answered)
            || !orphan_files::take_reserved(&mut writes.tx, &self.workspace, objects.iter().collect()).await?
        {
            return Ok(false);
        }
        reply_files::add(&mut writes.tx, &self.workspace, (reply, answered), objects, writes.lock.now);
        writes.commit().await.map(|()| true)
    }
}

/// Some files of any workspace whose replies are due to be asked about.
pub(crate) async fn reply_files_to_check(db: &Db) -> Result<Vec<WaitingFile>> {
    reply_files::due(&mut db.read().await?).await
}

/// Keeps those of these files whose replies are `standing`, and has the others removed.
pub(crate) async fn settle_reply_files(db: &Db, files: &[WaitingFile], standing: &[ReplyKey]) -> Result<()> {
    let mut by_workspace = BTreeMap::<_, Vec<_>>::new();
    files.iter().for_each(|file| by_workspace.entry(&file.workspace).or_default().push(file));
    for (workspace, files) in by_workspace {
        let store = Store::read(db, workspace, &WorkspaceSettings::default()).await?;
        if !store.exists().await? {
            continue;
        }
        let mut writes = MessageWrites::begin(&store).await?;
        let (kept, dropped): (Vec<&WaitingFile>, _) =
            files.into_iter().partition(|file| standing.contains(&file.reply()));
        kept.into_iter().for_each(|file| reply_files::postpone(&mut writes.tx, file, writes.lock.now));
        for object in reply_files::take(&mut writes.tx, dropped.iter().map(|file| &file.object)).await? {
            writes.orphan_files.add(object, None, writes.lock.now);
        }
        writes.commit().await?;
    }
    Ok(())
}

pub(crate) async fn forget_old_failed_replies(db: &Db) -> Result<()> {
    db.execute(failed_replies::delete_old()).await.map(drop)
}
