//! WhatsApp's own message structure and addresses, which gateways that link to a phone pass on.

mod cleaning;
mod content;

use albumd_platform::identity::Scope;
pub(crate) use cleaning::{NEVER_STORED, clean};
use content::member;
pub(crate) use content::words_of_card;
use serde_json::Value;

use super::json::Lenient;
use crate::message::{Change, Fact, Party, Rank, Skip, Tier};

const MOST_WRAPPERS: usize = 8;

/// These are calls or status updates, act on other messages, or keep devices in step.
///
/// WhatsApp itself misspells `callLogMesssage`.
const NO_MESSAGE: &[&str] = &[
    "bcallMessage",
    "call",
    "callLogMesssage",
    "editedMessage",
    "encCommentMessage",
    "encEventResponseMessage",
    "encEventUpdateMessage",
    "encReactionMessage",
    "groupRootKeyShare",
    "groupStatusMentionMessage",
    "groupStatusMessage",
    "groupStatusMessageV2",
    "keepInChatMessage",
    "limitSharingMessage",
    "messageHistoryBundle",
    "messageHistoryNotice",
    "pinInChatMessage",
    "pollAddOptionMessage",
    "pollUpdateMessage",
    "protocolMessage",
    "reactionMessage",
    "scheduledCallEditMessage",
    "secretEncryptedMessage",
    "statusAddYours",
    "statusMentionMessage",
    "statusNotificationMessage",
    "statusStickerInteractionMessage",
    "stickerSyncRmrMessage",
];

/// The members that hold a file, and the kind that albumd calls it.
const FILES: [(&str, &str); 6] = [
    ("imageMessage", "image"),
    ("videoMessage", "video"),
    ("ptvMessage", "video_note"),
    ("audioMessage", "audio"),
    ("documentMessage", "document"),
    ("stickerMessage", "sticker"),
];

/// The kinds of association that mark another rendition of a photo or a video, by number and by name.
const COPIES: [(i64, &str); 4] =
    [(5, "HD_VIDEO_DUAL_UPLOAD"), (10, "HD_IMAGE_DUAL_UPLOAD"), (12, "MOTION_PHOTO"), (19, "HEVC_VIDEO_DUAL_UPLOAD")];

/// Whether the value of a protobuf enum is this one.
pub(crate) fn is_variant(value: &Value, (number, name): (i64, &str)) -> bool {
    value.integer() == Some(number) || *value == name
}

/// The id in a message key. The rest of an embedded key is in its author's view, and says nothing about our chat.
pub(crate) fn id_in(key: &Value, path: &str) -> Result<Option<String>, Skip> {
    Ok(key["id"].id(path)?.or(key["ID"].id(path)?))
}

/// The album that an association names. A copy of a file is skipped, because its parent is the file and no album.
pub(crate) fn album_of(kind: &Value, parent_key: &Value) -> Result<Option<String>, Skip> {
    if COPIES.into_iter().any(|copy| is_variant(kind, copy)) {
        return Err(Skip::ignored("another rendition of a file"));
    }
    Ok(id_in(parent_key, "the id of the parent message")?.filter(|_| is_variant(kind, (1, "MEDIA_ALBUM"))))
}

/// An album's header, from the object that has its counts.
pub(crate) fn header(counts: &Value) -> Change {
    let counts = ["expectedImageCount", "expectedVideoCount"].map(|name| counts[name].positive().unwrap_or(0));
    Change::AlbumHeader { total: Some(i64::saturating_add(counts[0], counts[1])).filter(|total| *total > 0) }
}

/// Of two copies of a message, the one that names its sender by phone number wins.
pub(crate) fn rank(tier: Tier, sender_id: Option<&str>) -> Rank {
    Rank { tier, event_number: sender_id.is_some_and(|id| !id.ends_with("@lid")).into(), ..Rank::default() }
}

/// A message, seen through the wrappers around its content.
pub(crate) struct Unwrapped<'a> {
    /// The outermost first.
    levels: Vec<&'a Value>,
    content: &'a Value,
}

impl<'a> Unwrapped<'a> {
    /// WhatsApp keeps adding wrappers, such as `ephemeralMessage`. Each has the next level in its `message`.
    pub(crate) fn of(message: &'a Value) -> Self {
        let inner =
            |level: &&'a Value| level.as_object()?.values().map(|it| &it["message"]).find(|inner| inner.is_object());
        let levels = Vec::from_iter(std::iter::successors(Some(message), inner).take(1 + MOST_WRAPPERS));
        Self { content: levels[levels.len() - 1], levels }
    }

    /// The member that shows it to be no message, such as a reaction.
    pub(crate) fn other_event(&self) -> Option<&'static str> {
        NO_MESSAGE.iter().copied().find(|name| self.levels.iter().any(|level| member(level, name).is_object()))
    }

    /// The members that are content. Some libraries write every absent one as null.
    fn members(&self) -> impl Iterator<Item = (&'a String, &'a Value)> {
        let members = self.content.as_object().into_iter().flatten();
        members.filter(|(name, value)| match name.as_str() {
            "conversation" => value.non_empty_text().is_some(),
            "messageContextInfo" | "senderKeyDistributionMessage" => false,
            _ => value.is_object(),
        })
    }

    pub(crate) fn has_content(&self) -> bool {
        self.members().next().is_some()
    }

    pub(crate) fn header(&self) -> Option<Change> {
        Some(&self.content["albumMessage"]).filter(|counts| counts.is_object()).map(header)
    }

    /// Its album's id and its index there. The association may be on any level.
    pub(crate) fn album(&self) -> Result<(Option<String>, Option<i64>), Skip> {
        let mut found = (None, None);
        for association in self.levels.iter().map(|level| &level["messageContextInfo"]["messageAssociation"]) {
            if let Some(id) = album_of(&association["associationType"], &association["parentMessageKey"])? {
                found = (Some(id), association["messageIndex"].integer());
            }
        }
        Ok(found)
    }

    pub(crate) fn quoted_id(&self) -> Result<Option<String>, Skip> {
        let mut ids = self.members().map(|(_, content)| member(&content["contextInfo"], "stanzaId"));
        ids.find(|id| !id.is_null()).unwrap_or(&Value::Null).id("contextInfo.stanzaId")
    }
}

/// Whether it is the address of a broadcast list. A recipient sees what is sent to one in the sender's own chat.
pub(crate) fn is_broadcast_list(address: &str) -> bool {
    address.ends_with("@broadcast") && address != STATUS_UPDATES
}

/// The address of a chat or of a person.
#[derive(Clone)]
pub(crate) struct Jid {
    pub address: String,
    /// The person's LID, if the delivery has it. It may be the address too.
    lid: Option<String>,
}

impl Jid {
    /// The phone form if either address has it, and otherwise the first. `phone_host` is how the gateway spells that.
    pub(crate) fn preferring_phone(first: String, other: Option<String>, phone_host: &str) -> Self {
        let user_at = |hosts: &[&str], host: &str| {
            let mut both = [Some(&first), other.as_ref()].into_iter().flatten().filter_map(|jid| person(jid));
            both.find(|(_, given)| hosts.contains(given)).map(|(user, _)| format!("{user}@{host}"))
        };
        if person(&first).is_none() {
            return Self { address: first, lid: None };
        }
        let lid = user_at(&[LID_HOST], LID_HOST);
        Self { address: user_at(&PHONE_HOSTS, phone_host).or(lid.clone()).unwrap_or(first), lid }
    }

    /// Whether it is one person's, who can appear both by phone number and by LID.
    pub(crate) fn is_person(&self) -> bool {
        person(&self.address).is_some()
    }

    pub(crate) fn is_phone_number(&self) -> bool {
        person(&self.address).is_some_and(|(_, host)| host != LID_HOST)
    }

    /// The person's LID, if that is not the address.
    pub(crate) fn aliases(&self) -> Option<Vec<String>> {
        self.lid.clone().filter(|lid| *lid != self.address).map(|lid| vec![lid])
    }

    pub(crate) fn party(&self) -> Party {
        [self.address.clone()].into_iter().chain(self.lid.clone()).collect()
    }

    pub(crate) fn conversation_type(&self) -> Option<String> {
        if self.is_person() { Some("user".into()) } else { self.address.ends_with("@g.us").then(|| "group".into()) }
    }

    pub(crate) fn scope(&self, provider: &str, account: &str) -> Scope {
        Scope { provider: provider.into(), account: account.into(), conversation: self.address.clone() }
    }

    /// A fact about the message with this raw id in this chat.
    pub(crate) fn fact(&self, scope: Scope, sender: Option<&Self>, id: String, change: Change) -> Result<Fact, Skip> {
        if self.address == STATUS_UPDATES {
            return Err(Skip::ignored("a status update"));
        }
        if self.address.ends_with("@newsletter") {
            return Err(Skip::ignored("a channel's post"));
        }
        let owner = if self.is_person() { Some(self).filter(|_| !scope.conversation.is_empty()) } else { sender };
        let (is_known_by_account, party) = (self.is_person(), Some(owner.map(Self::party).unwrap_or_default()));
        Ok(Fact { is_known_by_account, party, album_has_header: true, ..Fact::new(scope, id, change) })
    }
}

const STATUS_UPDATES: &str = "status@broadcast";
const PHONE_HOSTS: [&str; 2] = ["s.whatsapp.net", "c.us"];
const LID_HOST: &str = "lid";

/// The user, without any device, and the host of a person's address.
fn person(jid: &str) -> Option<(&str, &str)> {
    let (user, host) = jid.split_once('@').filter(|(_, host)| *host == LID_HOST || PHONE_HOSTS.contains(host))?;
    Some((user.split(':').next()?, host))
}

/// Each way in which a gateway may spell this address as a sender's id. There is none if it is not a person's.
pub(crate) fn spellings(jid: &str) -> Vec<String> {
    match person(jid) {
        Some((user, LID_HOST)) => vec![format!("{user}@{LID_HOST}")],
        Some((user, _)) => PHONE_HOSTS.map(|host| format!("{user}@{host}")).into(),
        None => Vec::new(),
    }
}

/// Each address that `@digits` in a text may stand for.
pub(crate) fn mentioned_as(digits: &str) -> impl Iterator<Item = String> {
    PHONE_HOSTS.into_iter().chain([LID_HOST]).map(move |host| format!("{digits}@{host}"))
}
