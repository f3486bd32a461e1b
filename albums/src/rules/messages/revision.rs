//! Validating a revision of a message, and reconciling it with the one that is stored.

use albumd_platform::{
    identity::{AlbumId, ConversationKey, MessageId, Scope},
    names::WorkspaceName,
    position::Position,
    time::Time,
    wamid,
};
use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};

use super::{media::MediaCounts, message::Message};
use crate::rules::size;

/// This is 2.5 MiB, which leaves space in a response for a decision beside the message.
const LARGEST_MESSAGE: usize = 5 << 19;
const LONGEST_PROVIDER_ID: usize = 2048;

/// One revision of a message whose ids are known to belong to its workspace, with what follows from its content.
#[derive(Clone, Debug)]
pub(crate) struct Revision {
    pub id: MessageId,
    pub message: Message,
    pub scope: Scope,
    pub conversation: ConversationKey,
    pub derivation: Derivation,
    pub album: Option<AlbumId>,
    pub media: MediaCounts,
    /// The most bytes that it takes in a response.
    pub size: usize,
}

/// What a message's id derives from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Derivation {
    /// Its conversation and the provider's id.
    Conversation,
    /// Its account and the provider's id.
    Account,
    /// Its account and the [lasting form](wamid::lasting_form) of the provider's id.
    Token,
}

impl Derivation {
    pub(crate) fn key(self, workspace: &WorkspaceName, scope: &Scope) -> ConversationKey {
        if self == Self::Conversation { scope.key(workspace) } else { scope.account_key(workspace) }
    }

    pub(crate) fn message(self, key: ConversationKey, provider_id: &str) -> MessageId {
        if self == Self::Token { key.message(&wamid::lasting_form(provider_id)) } else { key.message(provider_id) }
    }
}

/// What a message lacks that may yet come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lack {
    Files,
    Content,
}

/// The delivery that brought a message as it was sent, as opposed to an edit or a copy from history.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct LiveOriginal {
    #[n(0)]
    pub id: MessageId,
    #[n(1)]
    pub time: Time,
    #[n(2)]
    pub arrival: Position,
    #[n(3)]
    pub inbound: bool,
}

impl Revision {
    /// An error says why the workspace cannot hold this message under this id.
    pub(crate) fn new(workspace: &WorkspaceName, id: MessageId, message: Message) -> Result<Self, &'static str> {
        let content = &message.content;
        let scope = Scope::from(content.scope.clone().ok_or("it has no scope")?);
        let conversation = scope.key(workspace);
        let derivation = [Derivation::Conversation, Derivation::Account, Derivation::Token].into_iter().find(|way| {
            let key = if *way == Derivation::Conversation { conversation } else { scope.account_key(workspace) };
            id == way.message(key, &content.provider_message_id)
        });
        // Another person may have used the provider's id of only one of the two, so the album's can derive differently.
        let album = content.album_id.parse().ok();
        let is_under = |key: ConversationKey| album == Some(key.album(&message.provider_album_id));
        let is_right_album =
            content.album_id.is_empty() || is_under(conversation) || is_under(scope.account_key(workspace));
        let derivation = derivation.filter(|_| is_right_album).ok_or("its ids do not follow from its identity")?;
        let size = size::of_message(content);
        if size > LARGEST_MESSAGE || content.provider_message_id.len() > LONGEST_PROVIDER_ID {
            return Err("it is too large");
        }
        Ok(Self { id, scope, conversation, derivation, album, media: MediaCounts::of(content), size, message })
    }

    pub(crate) fn live_original(&self) -> Option<LiveOriginal> {
        let receipt = self.message.receipt?;
        let inbound = self.message.content.origin() == pb::Origin::Inbound;
        Some(LiveOriginal { id: self.id, time: receipt.time, arrival: receipt.arrival, inbound })
    }

    pub(crate) fn lacks(&self) -> Option<Lack> {
        self.media.any_pending().then_some(Lack::Files).or(self.message.is_stand_in.then_some(Lack::Content))
    }

    /// Whether the provider's JSON changed with no edit, as when the message is deleted or loses an erased quote.
    pub(crate) fn may_withdraw_text_of(&self, earlier: &Self) -> bool {
        let new = &self.message.content;
        let old = &earlier.message.content;
        let has_lost_names = self.message.is_hidden_from_search && !earlier.message.is_hidden_from_search;
        has_lost_names || (new.provider_json != old.provider_json && (new.edited_at == old.edited_at || new.deleted))
    }

    /// What to store in place of `stored`, or `None` to keep that.
    ///
    /// An intake that was restored from a backup may have forgotten what is final. So a deletion, the arrival, the
    /// conversation, the live original and the album are all kept from the stored revision.
    pub(crate) fn replacing(&self, stored: &Self) -> Option<Self> {
        let old = &stored.message;
        let is_undeleted = old.content.deleted && !self.message.content.deleted;
        if self.message.content.version <= old.content.version || is_undeleted {
            return None;
        }

        let mut next = self.clone();
        (next.scope, next.conversation) = (stored.scope.clone(), stored.conversation);
        let new = &mut next.message;
        new.content.scope.clone_from(&old.content.scope);
        new.arrival = old.arrival;
        new.content.sort_time = old.content.sort_time;
        new.content.received_at = old.content.received_at;
        if old.receipt.is_some() && new.receipt.is_none() {
            new.content.origin = old.content.origin;
        }
        new.receipt = old.receipt.or(new.receipt);
        if stored.album.is_some() && stored.album != self.album {
            next.album = stored.album;
            new.provider_album_id.clone_from(&old.provider_album_id);
            new.content.album_id.clone_from(&old.content.album_id);
            new.content.album_index = old.content.album_index;
            new.content.album_total = old.content.album_total;
        }
        next.size = size::of_message(&new.content);
        Some(next)
    }
}
