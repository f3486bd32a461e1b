//! What is removed from WhatsApp's structure before it is stored.

use serde_json::Value;

use super::structure::FILES;
use crate::providers::common::json::{remove, remove_everywhere};

/// Members whose names mean the same wherever they are. The engines differ in how they spell some.
pub(crate) const NEVER_STORED: &[&str] = &[
    // These decrypt files, polls, calls and chats.
    "artworkMediaKey",
    "attachmentMediaKey",
    "botMessageSecret",
    "callKey",
    "e2EeMediaKey",
    "encKey",
    "fastRatchetKeySenderKeyDistributionMessage",
    "groupRootKey",
    "keyData",
    "masterKey",
    "mediaKey",
    "mediaKeyTimestamp",
    "messageSecret",
    "senderKeyDistributionMessage",
    // These are links to encrypted files.
    "artworkDirectPath",
    "attachmentDirectPath",
    "deprecatedMms3Url",
    "directPath",
    "staticURL",
    "staticUrl",
    "thumbnailDirectPath",
    // These are previews.
    "JPEGThumbnail",
    "attachmentJPEGThumbnail",
    "attachmentJpegThumbnail",
    "inviteGrpJpegThum",
    "inviteLinkParentGroupThumbnailV2",
    "jpegThumbnail",
    "originalImageURL",
    "originalImageUrl",
    "pngThumbnail",
    "thumbnail",
    "thumbnailHQ",
    "thumbnailURL",
    "thumbnailUrl",
    // These hold copies of other messages, which an erasure would miss.
    "initialHistBootstrapInlinePayload",
    "peerDataOperationRequestResponseMessage",
    "quotedMessage",
    "quotedQuestion",
    "quotedResponse",
];

/// A file's link has one of these names, but so has the link of a place, a product or a button.
const LINKS: &[&str] = &["URL", "clientUrl", "url"];

/// Only an object that describes a file has one of these.
const SIGNS_OF_A_FILE: [&str; 3] = ["directPath", "mediaKey", "mimetype"];

/// These describe the advertisement that a customer came from. The second is WEBJS's name.
const ADVERTISEMENTS: [&str; 2] = ["externalAdReply", "ctwaContext"];

/// Removes a gateway's own links to files, at any depth. An advertisement's `mediaUrl` is a public page, and stays.
pub(crate) fn remove_media_urls(value: &mut Value) {
    remove(value, "", &["mediaUrl"]);
    match value {
        Value::Object(members) => {
            let others = members.iter_mut().filter(|(name, _)| !ADVERTISEMENTS.contains(&name.as_str()));
            others.for_each(|(_, member)| remove_media_urls(member));
        }
        Value::Array(items) => items.iter_mut().for_each(remove_media_urls),
        _ => {}
    }
}

/// Removes keys, links to files, previews and copies of other messages, at any depth.
pub(crate) fn clean(value: &mut Value) {
    clean_member("", value);
    remove_everywhere(value, NEVER_STORED);
}

/// Removes what is known by its place and not by its name alone.
fn clean_member(name: &str, value: &mut Value) {
    let is_file = FILES.iter().any(|(file, _)| file.eq_ignore_ascii_case(name))
        || SIGNS_OF_A_FILE.iter().any(|sign| value[sign].is_string() || value[sign].is_object());
    if is_file {
        remove(value, "", LINKS);
    }
    // An edit can also come as a message of its own, which is ignored. A deletion would not find its words there.
    remove(value, "/protocolMessage", &["editedMessage"]);
    match value {
        Value::Object(members) => members.iter_mut().for_each(|(name, member)| clean_member(name, member)),
        Value::Array(items) => items.iter_mut().for_each(|item| clean_member(name, item)),
        _ => {}
    }
}
