//! The changes to a stored message that bear on a job which it may have already.

use albumd_platform::identity::{AlbumId, MessageId};

use super::revision::Revision;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LateChange {
    pub message: MessageId,
    pub album: Option<AlbumId>,
    /// It has no pending file, and is no stand-in.
    pub is_whole: bool,
    /// It has a pending file, and had none before.
    pub began_download: bool,
    pub gained_file: bool,
    /// The provider had passed no content, and now has.
    pub gained_content: bool,
    /// It has been deleted or erased, or has turned out to be meant for nobody.
    pub is_gone: bool,
}

impl LateChange {
    /// `None` if no job would care.
    pub(crate) fn between(before: &Revision, after: &Revision) -> Option<Self> {
        let (old, new) = (&before.message, &after.message);
        let change = Self {
            message: after.id,
            album: after.album,
            is_whole: after.lacks().is_none(),
            began_download: after.media.any_pending() && !before.media.any_pending(),
            gained_file: new.objects.keys().any(|file| !old.objects.contains_key(file)),
            gained_content: old.has_no_content() && !new.has_no_content() && !new.content.deleted,
            is_gone: (new.content.deleted && !old.content.deleted) || (new.is_notice && !old.is_notice),
        };
        let has_news = change.gained_file || change.gained_content || change.is_gone;
        (has_news || before.lacks() != after.lacks()).then_some(change)
    }

    pub(crate) fn of_erasure(erased: &Revision) -> Self {
        Self {
            message: erased.id,
            album: erased.album,
            is_whole: true,
            began_download: false,
            gained_file: false,
            gained_content: false,
            is_gone: true,
        }
    }
}
