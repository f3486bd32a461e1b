//! Erasing a message, a conversation or a sender. Albums hears of it through the outbox.

use std::collections::HashSet;

use albumd_platform::{
    identity::{ConversationKey, MessageId, Scope, text_key},
    media::MediaStore,
};

use super::Operator;
use crate::{
    child::Child,
    delivery::ItemOutcome,
    download::Sweeper,
    retention,
    service::Workspace,
    store::{Change, children::Walk, deliveries},
};

/// What to erase.
pub enum Subject {
    /// One message.
    Message(MessageId),
    /// Everything in one conversation.
    Conversation(Scope),
    /// Everything that one sender sent. Empty fields of the scope match everything.
    Sender(String, Scope),
}

/// What an erasure removes.
#[derive(Debug, Default, PartialEq)]
pub struct Erased {
    /// Messages.
    pub messages: usize,
    /// Their stored files.
    pub files: usize,
    /// Raw bodies, with whatever else was in them.
    pub deliveries: usize,
}

impl Subject {
    fn walk(&self, workspace: &str) -> Walk {
        match self {
            Self::Message(id) => Walk::ids(*id..=*id),
            Self::Conversation(scope) => Walk::ids(scope.key(workspace).messages()),
            Self::Sender(..) => Walk::ALL,
        }
    }

    fn has_child(&self, child: &Child) -> bool {
        match self {
            Self::Message(id) => child.id() == *id,
            Self::Conversation(scope) => child.scope == *scope,
            Self::Sender(id, within) => child.sender_id() == Some(id) && within.contains(&child.scope),
        }
    }

    /// Whether an item that became no child, such as a reaction, is the subject's.
    ///
    /// An item keeps only a hash of its conversation, so `elsewhere` names those known to be outside a sender's scope.
    fn has_item(&self, workspace: &str, item: &ItemOutcome, elsewhere: &HashSet<ConversationKey>) -> bool {
        match self {
            Self::Message(id) => item.child == Some(*id),
            Self::Conversation(scope) => item.conversation == Some(scope.key(workspace)),
            Self::Sender(id, _) => {
                item.sender_key == Some(text_key(id)) && item.conversation.is_none_or(|it| !elsewhere.contains(&it))
            }
        }
    }
}

impl Operator {
    /// Erases the subject's content, files and raw bodies. A dry run only counts them.
    pub async fn erase(&self, subject: &Subject, dry_run: bool) -> anyhow::Result<Erased> {
        let Workspace { db, name, .. } = &*self.workspace;
        let (mut erased, mut bodies, mut elsewhere) = (Erased::default(), HashSet::new(), HashSet::new());

        let mut walk = subject.walk(name);
        while let Some(rows) = self.next(&mut walk).await? {
            if let Subject::Sender(_, scope) = subject {
                let outside = rows.iter().filter_map(|row| row.child()).filter(|it| !scope.contains(&it.scope));
                elsewhere.extend(outside.map(|child| child.conversation));
            }
            let children = Vec::from_iter(rows.iter().filter_map(|row| row.child()).filter(|it| subject.has_child(it)));
            let ids = Vec::from_iter(children.iter().map(|child| child.id()));
            erased.messages += ids.len();
            erased.files += children.iter().flat_map(|child| child.objects()).count();
            bodies.extend(deliveries::mentioning(&mut db.read().await?, ids.clone()).await?.iter().map(|row| row.id));
            if !dry_run && !ids.is_empty() {
                retention::erase(&self.workspace, ids, true).await?;
            }
        }

        for held in [false, true] {
            let mut after = 0;
            loop {
                let mut page = deliveries::page(&mut db.read().await?, name, held, after).await?;
                let Some(last) = page.last() else { break };
                after = last.arrival;
                page.retain(|row| row.record.0.items.iter().any(|item| subject.has_item(name, item, &elsewhere)));
                bodies.extend(page.iter().map(|row| row.id));
                if !dry_run && !page.is_empty() {
                    let mut change = Change::begin(&self.workspace).await?;
                    deliveries::delete(&mut change.tx, &page).await?;
                    change.commit().await?;
                }
            }
        }

        if !dry_run {
            Sweeper { workspace: self.workspace.clone(), store: MediaStore::open(&self.store).await? }.sweep().await?;
            db.scrub().await?;
        }
        Ok(Erased { deliveries: bodies.len(), ..erased })
    }
}
