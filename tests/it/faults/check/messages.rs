//! The promises about messages and their files.

use std::collections::{HashMap, HashSet};

use sha2::{Digest, Sha256};

use super::{Evidence, promise};
use crate::faults::{
    history::{History, Viewer},
    model::{Act, file_bytes},
    removals::Removals,
};

/// Every acknowledged message is there, once, in its album, with the content that the merge rules give.
pub(super) fn nothing_acknowledged_is_lost(evidence: &Evidence) -> Result<(), String> {
    let (mut seen, mut ids, mut albums) = (HashSet::new(), HashMap::new(), HashMap::new());
    for message in &evidence.history.messages {
        let (key, found) = (message.shown.key, &message.content);
        promise!(seen.insert(key), "{key} is there twice");
        let expected = evidence.expected.get(&key).map(|(content, _)| content);
        promise!(expected == Some(found), "{key} is {found:?}, but its deliveries give {expected:?}");

        let Some(album) = evidence.about(message)[0].statement.album() else { continue };
        let id = &message.album_id;
        promise!(*ids.entry(album).or_insert(id) == id, "the album of {key} is split");
        promise!(*albums.entry(id).or_insert(album) == album, "{key} is in an album with strangers");
    }
    evidence.expected.keys().try_for_each(|key| {
        promise!(seen.contains(key), "{key} was acknowledged and is lost");
        Ok(())
    })
}

/// Each current file is `READY` with the right bytes. Deleted content is gone from lists, replays, databases and the store.
pub(super) fn files_are_right_and_deletions_final(evidence: &Evidence) -> Result<(), String> {
    let mut current = HashSet::new();
    for message in &evidence.history.messages {
        let key = message.shown.key;
        let name = evidence.expected.get(&key).and_then(|(_, file)| file.as_ref());
        let digests =
            name.map(|name| hex::encode(Sha256::digest(file_bytes(name)))).map(|digest| [digest.clone(), digest]);
        promise!(
            message.file == digests,
            "the file of {key} has the digests {:?}, and should be {name:?}",
            message.file
        );
        current.extend(name);
    }
    for name in &evidence.history.stored {
        promise!(
            current.remove(name),
            "the store keeps {name:?}, which is deleted, replaced, partial or a second copy"
        );
    }
    let replayed =
        evidence.history.watches(Viewer::Replay).flat_map(|watch| &watch.changes).flat_map(|change| &change.messages);
    for shown in replayed.chain(evidence.history.messages.iter().map(|message| &message.shown)) {
        let is_deleted = evidence.expected.get(&shown.key).is_some_and(|(content, _)| content.deleted);
        promise!(!(is_deleted && shown.has_content), "{} is deleted, and its content is still shown", shown.key);
    }
    for deletion in evidence.history.deliveries.iter().filter(|delivery| delivery.statement.act == Act::Deletion) {
        let key = deletion.statement.key;
        let place = evidence.history.traces.get(&key.to_string());
        promise!(place.is_none(), "{key} is deleted, and is still in {}", place.unwrap());
    }
    Ok(())
}

/// No byte of an erased or expired message is in a database, a log or the store, and no other message went with it.
pub(super) fn removed_means_gone(evidence: &Evidence) -> Result<(), String> {
    let (History { kept, traces, .. }, Removals { gone, spared }) = (evidence.history, Removals::of(evidence.history));
    for key in &gone {
        promise!(!kept.contains(key), "{key} was removed and is still listed");
        let place = traces.get(&key.to_string());
        promise!(place.is_none(), "{key} was removed and is still in {}", place.unwrap());
    }
    for key in &spared {
        promise!(kept.contains(key), "{key} is gone, though nothing was to remove it");
        let has_text = evidence.expected.get(key).is_some_and(|(content, _)| !content.text.is_empty());
        promise!(!has_text || traces.contains_key(&key.to_string()), "the search for bytes is blind to {key}");
    }
    Ok(())
}
