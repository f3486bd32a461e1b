//! Thumbnails, which are made when they are first asked for and kept only in memory.

use std::{pin::pin, sync::Arc, time::Duration};

use bytes::Bytes;
use futures::{Stream, TryStreamExt};
use quick_cache::{Weighter, sync::Cache};
use tokio::{sync::Semaphore, time::timeout};

use super::{LARGEST_FILE, Refusal};
use crate::{media, names::ObjectName};

const CACHE_BYTES: u64 = 32 << 20;
const USUAL_BYTES: u64 = 40 << 10;

/// For the files that are being read or wait to be decoded. No workspace gets more than half.
const FILE_BYTES: u32 = 4 * LARGEST_FILE;
const FILE_BYTES_OF_A_WORKSPACE: u32 = 2 * LARGEST_FILE;
const FILES_OF_A_WORKSPACE: u32 = 16;

/// A read that gives nothing for this long fails, and frees its room.
const SILENCE: Duration = Duration::from_secs(10);

/// A refusal is kept too, so that its file is tried only once.
type Thumbnail = Result<Bytes, Refusal>;

/// Those of one service.
pub struct Thumbnails {
    /// Callers first check that a file still exists, so its thumbnail goes out of reach when it does.
    cache: Cache<ObjectName, Thumbnail, ByBytes>,
    file_bytes: Arc<Semaphore>,
    /// One picture is decoded at a time, which bounds both the memory and the share of the processor.
    decoder: Arc<Semaphore>,
}

/// What one workspace may use of those.
pub struct ThumbnailShare {
    file_bytes: Semaphore,
    /// Only one of its pictures waits for the decoder, so workspaces take turns there.
    place_in_line: Semaphore,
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
        Self { cache, file_bytes: Arc::new(Semaphore::new(FILE_BYTES as usize)), decoder: Arc::new(Semaphore::new(1)) }
    }
}

impl Default for ThumbnailShare {
    fn default() -> Self {
        Self { file_bytes: Semaphore::new(FILE_BYTES_OF_A_WORKSPACE as usize), place_in_line: Semaphore::new(1) }
    }
}

impl Thumbnails {
    /// `chunks` are the file's `size` bytes, and are read only if need be. An error means that they could not be.
    pub async fn of(
        &self,
        share: &ThumbnailShare,
        object: &ObjectName,
        size: u64,
        chunks: impl Stream<Item = media::Result<Bytes>>,
    ) -> anyhow::Result<Thumbnail> {
        let Some(size) = u32::try_from(size).ok().filter(|size| *size <= LARGEST_FILE) else {
            return Ok(Err(Refusal::TooLarge));
        };
        self.cache.get_or_insert_async(object, self.make(share, size, chunks)).await
    }

    async fn make(
        &self,
        share: &ThumbnailShare,
        size: u32,
        chunks: impl Stream<Item = media::Result<Bytes>>,
    ) -> anyhow::Result<Thumbnail> {
        let _own_room =
            share.file_bytes.acquire_many(size.max(FILE_BYTES_OF_A_WORKSPACE / FILES_OF_A_WORKSPACE)).await?;
        let room = self.file_bytes.clone().acquire_many_owned(size).await?;
        let (mut picture, mut chunks) = (Vec::with_capacity(size as usize), pin!(chunks));
        while let Some(chunk) = timeout(SILENCE, chunks.try_next()).await?? {
            picture.extend_from_slice(&chunk);
        }

        let _place = share.place_in_line.acquire().await?;
        let decoder = self.decoder.clone().acquire_owned().await?;
        // These permits go with the work, which runs on if the client hangs up.
        let made = tokio::task::spawn_blocking(move || (super::make(&picture), room, decoder)).await;
        Ok(made.map_or(Err(Refusal::Damaged), |(made, ..)| made.map(Bytes::from)))
    }
}

#[cfg(test)]
mod tests {
    use futures::{
        FutureExt, StreamExt, poll,
        stream::{self, FuturesUnordered},
    };

    use super::*;

    fn name(number: usize) -> ObjectName {
        number.to_string().into()
    }

    fn no_picture() -> impl Stream<Item = media::Result<Bytes>> {
        stream::iter([Ok(Bytes::from("words"))])
    }

    #[tokio::test(start_paused = true)]
    async fn a_silent_read_holds_up_no_other_and_then_fails() {
        let (thumbnails, share, names) = (Thumbnails::default(), ThumbnailShare::default(), [name(0), name(1)]);
        let mut silent = pin!(thumbnails.of(&share, &names[0], LARGEST_FILE.into(), stream::pending()));
        assert!(poll!(&mut silent).is_pending());

        let other = thumbnails.of(&share, &names[1], LARGEST_FILE.into(), no_picture());
        assert_eq!(timeout(SILENCE / 2, other).await.unwrap().unwrap(), Err(Refusal::Damaged));
        assert!(silent.await.is_err());
    }

    #[tokio::test]
    async fn a_workspace_waits_for_one_picture_of_another_however_many_that_asks_for() {
        let (thumbnails, [busy, quiet]) = (Thumbnails::default(), <[ThumbnailShare; 2]>::default());
        let names = Vec::from_iter((0..=50).map(name));
        let decoder = thumbnails.decoder.acquire().await.unwrap();
        let ask = |share, number: usize| thumbnails.of(share, &names[number], 5, no_picture()).map(move |_| number);
        let mut asked = FuturesUnordered::from_iter((0..50).map(|number| ask(&busy, number)));
        assert!(poll!(asked.next()).is_pending());
        asked.push(ask(&quiet, 50));
        assert!(poll!(asked.next()).is_pending());

        drop(decoder);
        assert_eq!(asked.collect::<Vec<_>>().await[1], 50);
    }
}
