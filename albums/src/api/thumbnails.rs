//! Thumbnails, which are made when they are first asked for and kept only in memory.

use std::sync::Arc;

use albumd_platform::{media::MediaStore, names::ObjectName};
use bytes::Bytes;
use futures::TryStreamExt;
use quick_cache::{Weighter, sync::Cache};
use tokio::sync::Semaphore;

use crate::{api::attachments::StoredFile, rules::thumbnail};

const CACHE_BYTES: u64 = 32 << 20;
const USUAL_BYTES: u64 = 40 << 10;

/// `None` stands for a file that cannot be decoded, so that it is tried only once.
type Thumbnail = Option<Bytes>;

pub(crate) struct Thumbnails {
    /// A thumbnail can be had only through its file's attachment, and so goes out of reach when the file does.
    cache: Cache<ObjectName, Thumbnail, ByBytes>,
    /// One picture is decoded at a time, which bounds both the memory and the share of the processor.
    decoding: Arc<Semaphore>,
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<ObjectName, Thumbnail> for ByBytes {
    fn weight(&self, _: &ObjectName, thumbnail: &Thumbnail) -> u64 {
        256 + thumbnail.as_ref().map_or(0, Bytes::len) as u64
    }
}

impl Default for Thumbnails {
    fn default() -> Self {
        let cache = Cache::with_weighter((CACHE_BYTES / USUAL_BYTES) as usize, CACHE_BYTES, ByBytes);
        Self { cache, decoding: Arc::new(Semaphore::new(1)) }
    }
}

impl Thumbnails {
    /// An error means that the store could not be read.
    pub(super) async fn of(&self, media: &MediaStore, file: &StoredFile) -> anyhow::Result<Thumbnail> {
        self.cache.get_or_insert_async(&file.object, self.make(media, file)).await
    }

    async fn make(&self, media: &MediaStore, file: &StoredFile) -> anyhow::Result<Thumbnail> {
        let turn = self.decoding.clone().acquire_owned().await?;
        let chunks = media.read(&file.object, 0..file.attachment.size as u64).await?;
        let picture = chunks.map_ok(Vec::from).try_concat().await?;
        // The turn goes with the work, which runs on if the client hangs up.
        let made = tokio::task::spawn_blocking(move || (thumbnail::make(&picture), turn)).await;
        Ok(made.ok().and_then(|(made, _)| made.ok()).map(Bytes::from))
    }
}
