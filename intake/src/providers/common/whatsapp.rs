//! WhatsApp's own message structure and addresses, which gateways that link to a phone pass on.

use albumd_platform::identity::Scope;
use serde_json::Value;

use super::json::{Lenient, remove};
use crate::message::{Change, Fact, File, MessageKind, Party, Rank, Skip, Tier};

/// Keys that decrypt files and chats, previews of files, and copies of quoted messages, which an erasure must not miss.
pub(crate) const NEVER_STORED: &[&str] = &[
    "JPEGThumbnail",
    "directPath",
    "jpegThumbnail",
    "mediaKey",
    "mediaKeyTimestamp",
    "messageSecret",
    "quotedMessage",
    "senderKeyDistributionMessage",
];

/// An edit can also come as a message of its own, which is ignored. A deletion would not find its words there.
pub(crate) fn remove_repeated_edits(value: &mut Value) {
    remove(value, "/protocolMessage", &["editedMessage"]);
    match value {
        Value::Object(members) => members.values_mut().for_each(remove_repeated_edits),
        Value::Array(items) => items.iter_mut().for_each(remove_repeated_edits),
        _ => {}
    }
}

const WRAPPERS: [&str; 7] = [
    "associatedChildMessage",
    "documentWithCaptionMessage",
    "ephemeralMessage",
    "lottieStickerMessage",
    "viewOnceMessage",
    "viewOnceMessageV2",
    "viewOnceMessageV2Extension",
];
const MOST_WRAPPERS: usize = 8;

const NO_MESSAGE: [&str; 8] = [
    "editedMessage",
    "encReactionMessage",
    "keepInChatMessage",
    "pinInChatMessage",
    "pollUpdateMessage",
    "protocolMessage",
    "reactionMessage",
    "secretEncryptedMessage",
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
    pub(crate) fn of(message: &'a Value) -> Self {
        let inner =
            |level: &&'a Value| WRAPPERS.iter().map(|name| &level[name]["message"]).find(|inner| inner.is_object());
        let levels = Vec::from_iter(std::iter::successors(Some(message), inner).take(1 + MOST_WRAPPERS));
        Self { content: levels[levels.len() - 1], levels }
    }

    /// The member that shows it to be no message, such as a reaction.
    pub(crate) fn other_event(&self) -> Option<&'static str> {
        NO_MESSAGE.into_iter().find(|name| self.content[name].is_object())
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

    fn media(&self) -> Option<(&'a Value, &'static str)> {
        FILES.into_iter().map(|(name, kind)| (&self.content[name], kind)).find(|(media, _)| media.is_object())
    }

    /// Its text or caption. A file with no caption has an empty one.
    pub(crate) fn text(&self) -> Option<String> {
        let words =
            self.content["conversation"].non_empty_text().or(self.content["extendedTextMessage"]["text"].text());
        words.or_else(|| Some(self.media()?.0["caption"].text().unwrap_or_default()))
    }

    /// Its file, with no link: the URLs in a message give only ciphertext.
    pub(crate) fn file(&self) -> Option<File> {
        self.media().map(|(media, kind)| File {
            kind: Some(kind.into()),
            mime_type: media["mimetype"].non_empty_text(),
            name: media["fileName"].non_empty_text(),
            size: media["fileLength"].positive(),
            width: media["width"].positive(),
            height: media["height"].positive(),
            ..File::default()
        })
    }

    pub(crate) fn quoted_id(&self) -> Result<Option<String>, Skip> {
        let mut ids = self.members().map(|(_, content)| &content["contextInfo"]["stanzaId"]);
        ids.find(|id| !id.is_null()).unwrap_or(&Value::Null).id("contextInfo.stanzaId")
    }

    pub(crate) fn kind(&self) -> MessageKind {
        match (self.media(), self.text()) {
            (None, None) if self.has_content() => MessageKind::Other,
            (media, text) => MessageKind::of_content(media.is_some(), text.is_some()),
        }
    }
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
        if self.address == "status@broadcast" {
            return Err(Skip::ignored("a status update"));
        }
        let owner = if self.is_person() { Some(self).filter(|_| !scope.conversation.is_empty()) } else { sender };
        let (is_known_by_account, party) = (self.is_person(), Some(owner.map(Self::party).unwrap_or_default()));
        Ok(Fact { is_known_by_account, party, album_has_header: true, ..Fact::new(scope, id, change) })
    }
}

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
