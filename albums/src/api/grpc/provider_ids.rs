//! Finding the ids that albumd may have given to what a client names by the provider's.

use albumd_platform::{
    identity::{AlbumId, ConversationKey, MessageId, Scope},
    people::ScopeFilter,
    wamid,
};
use albumd_proto::v1 as pb;

use crate::{error::Error, store::Store};

/// A provider's id, in a chat that may go by several addresses.
pub(super) struct Named {
    id: String,
    chat: ScopeFilter,
    /// The keys inside which the id may be unique: those of the chat's addresses, and last that of its account.
    keys: Vec<ConversationKey>,
}

impl Named {
    pub(super) async fn read(field: &'static str, scoped: pb::ScopedId, store: &Store) -> Result<Self, Error> {
        let (scope, workspace) = (Scope::from(scoped.scope.unwrap_or_default()), store.workspace());
        if scope.provider.is_empty() || scope.account.is_empty() || scoped.id.is_empty() {
            return Err(Error::Invalid(field, "it needs an id and a whole scope".into()));
        }
        let chat = store.scope_filter(&scope).await?;
        let key = |id: &str| Scope { conversation: id.into(), ..scope.clone() }.key(workspace);
        let keys = chat.conversation.ids().into_iter().map(key).chain([scope.account_key(workspace)]).collect();
        Ok(Self { id: scoped.id, chat, keys })
    }

    pub(super) fn album_ids(&self) -> Vec<AlbumId> {
        self.keys.iter().map(|key| key.album(&self.id)).collect()
    }

    pub(super) fn message_ids(&self) -> Vec<MessageId> {
        let mut names = wamid::spellings(&self.id, self.chat.conversation.ids());
        names.insert(0, wamid::lasting_form(&self.id).into());
        names.dedup();
        names.iter().flat_map(|name| self.keys.iter().map(|key| key.message(name))).collect()
    }

    /// Whether what is stored in `found` can be what was asked for, and not another person's with the same id.
    pub(super) fn may_be_in(&self, found: &Scope) -> bool {
        self.chat.contains(found) || self.chat.scopes().all(|own| !own.is_with_someone_other_than(found))
    }
}
