//! Putting the files that came in a body into the media store, before its delivery is committed.

use std::collections::{HashMap, HashSet};

use albumd_platform::{media::MediaStore, names::ObjectName};
use anyhow::anyhow;
use futures::{StreamExt, TryStreamExt, stream};

use crate::{
    file_writer::FileWriter,
    message::{Incoming, InlineFile, Reason, Stored},
    providers::{FileError, InlineText},
    store::Store,
};

const PARALLEL_UPLOADS: usize = 4;

/// The most files that a held delivery keeps beyond those of the messages that could be read.
const MOST_UNCLAIMED: usize = 256;

/// Where inline files go.
#[derive(Clone)]
pub(crate) struct InlineStore {
    pub media: MediaStore,
    /// `media.max_file_size`.
    pub largest: u64,
}

/// Takes out of `files` those that a delivery has a use for.
pub(super) fn needed_by(incoming: &Incoming, files: &mut Vec<InlineText>) -> Vec<InlineText> {
    let mut uses = HashMap::<&String, usize>::new();
    incoming.parsed.inline_keys().for_each(|key| *uses.entry(key).or_default() += 1);
    let is_used =
        |file: &mut InlineText| uses.get_mut(&file.key).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    let mut needed = Vec::from_iter(files.extract_if(.., is_used));
    // An item that cannot be read now may be read at a replay.
    if incoming.parsed.has_unreadable_item() {
        let text = String::from_utf8_lossy(&incoming.body);
        let words = HashSet::<&str>::from_iter(text.split(['"', ',']));
        needed.extend(files.extract_if(.., |file| words.contains(&*file.key)).take(MOST_UNCLAIMED));
    }
    needed
}

impl InlineStore {
    /// Writes each file under a name that has been reserved for it. An error means that the sender must try again.
    pub(super) async fn save(
        &self,
        store: &Store,
        files: Vec<InlineText>,
        objects: &[ObjectName],
    ) -> anyhow::Result<Vec<InlineFile>> {
        let saves =
            Vec::from_iter(files.into_iter().zip(objects).map(|(file, object)| self.save_one(store, file, object)));
        stream::iter(saves).buffered(PARALLEL_UPLOADS).try_collect().await
    }

    async fn save_one(&self, store: &Store, file: InlineText, object: &ObjectName) -> anyhow::Result<InlineFile> {
        let key = file.key.clone();
        match self.write(store, file, object).await {
            Ok(stored) => Ok(InlineFile { key, outcome: Ok(stored) }),
            Err(FileError::Temporary(Reason::StoreFailed, _)) => Err(anyhow!("the media store refused an inline file")),
            Err(FileError::Temporary(reason, _) | FileError::Doubtful(reason) | FileError::Final(reason)) => {
                Ok(InlineFile { key, outcome: Err(reason) })
            }
        }
    }

    async fn write(&self, store: &Store, file: InlineText, object: &ObjectName) -> Result<Stored, FileError> {
        let (mut chunks, mut writer) = (file.into_body().chunks, FileWriter::new(&self.media, object, self.largest));
        while let Some(chunk) = chunks.try_next().await? {
            if let Some(upload_id) = writer.write(&chunk).await? {
                let noted = store.renew_objects(std::slice::from_ref(object), Some(&upload_id)).await;
                noted.map_err(|_| FileError::temporary(Reason::StoreFailed))?;
            }
        }
        writer.finish().await
    }
}
