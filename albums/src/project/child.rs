//! A relayed child, checked, and reconciled with the one that is stored.

use std::{borrow::Cow, sync::LazyLock};

use albumd_platform::{
    identity::{AlbumId, ConversationKey, MessageId, Scope},
    telemetry::Trace,
};
use albumd_proto::{relay::v1 as relay, v1 as pb};

use crate::rules::{Album, Member};

/// Leaves room in a response for a decision beside the message.
const LARGEST: i64 = 5 << 19;

/// One entry of a relay batch.
pub(crate) struct Arrival<'a> {
    pub id: MessageId,
    /// `None` is an erasure.
    pub child: Option<Checked<'a>>,
    pub refill: bool,
    pub trace: Trace,
}

impl<'a> Arrival<'a> {
    /// Checks an entry. An error is the cause of its refusal.
    pub(crate) fn new(workspace: &str, entry: &'a relay::Entry) -> Result<Self, &'static str> {
        let id = MessageId::try_from(&entry.message_id[..]).map_err(|_| "its id is malformed")?;
        let child = entry.child.as_ref().map(|child| Checked::new(workspace, id, Cow::Borrowed(child)));
        Ok(Self { id, child: child.transpose()?, refill: entry.refill, trace: Trace(entry.traceparent.clone()) })
    }
}

/// A child whose ids belong to its workspace.
#[derive(Clone)]
pub(crate) struct Checked<'a> {
    pub child: Cow<'a, relay::Child>,
    pub scope: Scope,
    pub conversation: ConversationKey,
    pub album: Option<AlbumId>,
    pub member: Member,
}

impl<'a> Checked<'a> {
    pub(super) fn new(workspace: &str, id: MessageId, child: Cow<'a, relay::Child>) -> Result<Self, &'static str> {
        let message = child.message.as_ref().ok_or("it has no message")?;
        let scope = Scope::from(message.scope.clone().ok_or("it has no scope")?);
        let conversation = scope.key(workspace);
        let album = (!message.album_id.is_empty()).then(|| conversation.album(&child.provider_album_id));
        let member = Member::new(id, message, child.live);
        if id != conversation.message(&message.provider_message_id) || album != message.album_id.parse().ok() {
            return Err("its ids do not follow from its identity");
        }
        if member.size > LARGEST || message.provider_message_id.len() > 2048 {
            return Err("it is too large");
        }
        Ok(Self { child, scope, conversation, album, member })
    }

    pub(super) fn message(&self) -> &pb::Message {
        static NONE: LazyLock<pb::Message> = LazyLock::new(pb::Message::default);
        self.child.message.as_ref().unwrap_or(&NONE)
    }

    /// The album of which this is the first child.
    pub(super) fn found_album(&self, id: AlbumId) -> Album {
        let (provider_id, sender_id) = (self.child.provider_album_id.clone(), self.message().sender_id.clone());
        Album::new(id, self.scope.clone(), provider_id, sender_id, self.child.arrival)
    }

    /// Whether the provider's object changed with no edit, as when the message is deleted or loses an erased quote.
    pub(super) fn may_withdraw_words_of(&self, earlier: &Self) -> bool {
        let (new, old) = (self.message(), earlier.message());
        new.provider_json != old.provider_json && (new.edited_at == old.edited_at || new.deleted)
    }

    /// What to store in place of `stored`, or `None` to keep that.
    ///
    /// An intake that was restored from a backup may have forgotten what is final, so that is kept here too.
    pub(super) fn succeed(&'a self, stored: Option<&Self>) -> Option<Self> {
        let mut next = Self {
            child: Cow::Borrowed(&*self.child),
            scope: self.scope.clone(),
            member: self.member.clone(),
            ..*self
        };
        let Some(stored) = stored else { return Some(next) };
        let (old, child) = (stored.message(), next.child.to_mut());
        let new = child.message.as_mut()?;
        if new.version <= old.version || (old.deleted && !new.deleted) {
            return None;
        }
        (child.arrival, new.sort_time, new.received_at) = (stored.child.arrival, old.sort_time, old.received_at);
        if stored.child.live.is_some() && child.live.is_none() {
            new.origin = old.origin;
        }
        child.live = stored.child.live.or(child.live);
        if stored.album.is_some() && stored.album != self.album {
            next.album = stored.album;
            child.provider_album_id.clone_from(&stored.child.provider_album_id);
            (new.album_id, new.album_index, new.album_total) = (old.album_id.clone(), old.album_index, old.album_total);
        }
        next.member = Member::new(self.member.id, new, child.live);
        Some(next)
    }
}
