//! Finding a message's content inside its wrappers, and what links it to other messages.

use serde_json::Value;

use crate::{
    message::{Change, Skip},
    providers::common::json::Lenient,
};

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
pub(super) const FILES: [(&str, &str); 6] = [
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
fn id_in(key: &Value, path: &str) -> Result<Option<String>, Skip> {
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

/// The member that Baileys calls `name`.
///
/// GOWS writes `Id` as `ID` and the like. It also puts a member of a protobuf `oneof` inside an object that has the
/// capitalized name of that `oneof`.
pub(super) fn member<'a>(holder: &'a Value, name: &str) -> &'a Value {
    let members = holder.as_object().into_iter().flatten();
    let mut members = members.flat_map(|(key, value)| {
        let oneof = value.as_object().filter(|_| key.starts_with(char::is_uppercase));
        oneof.into_iter().flatten().chain(oneof.is_none().then_some((key, value)))
    });
    members
        .find(|(key, value)| key.eq_ignore_ascii_case(name) && !value.is_null())
        .map_or(&Value::Null, |found| found.1)
}

/// A message, seen through the wrappers around its content.
pub(crate) struct Unwrapped<'a> {
    /// The outermost first.
    levels: Vec<&'a Value>,
    pub(super) content: &'a Value,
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
    pub(super) fn members(&self) -> impl Iterator<Item = (&'a String, &'a Value)> {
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
