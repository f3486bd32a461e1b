//! One attempt at one file: from its link into the media store, with bounded memory and time.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use albumd_platform::{
    media::{self, MediaStore, Upload},
    server::STALL,
    time::retry_delay,
};
use futures::TryStreamExt;
use sha2::{Digest, Sha256};
use tokio::time::timeout;
use url::Url;

use super::{address::AddressRule, slots::Share};
use crate::{
    message::{AttemptResult, File, Link, Reason, Stored},
    providers::{FileBody, FileError, request_file},
    settings::MediaSettings,
    store::{ClaimedDownload, Store},
};

/// The longest that one attempt may take, however steadily its bytes come.
const SLOWEST: Duration = Duration::from_secs(3600);

/// The delay before a retry grows by this factor with each failure.
const BACK_OFF_FACTOR: f32 = 2.0;

/// The longest `Retry-After` that is honoured in full.
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 3600);

/// Enough of a file's start to tell its type.
const SNIFFED_BYTES: usize = 512;

/// What every download of the process shares.
pub(crate) struct Downloader {
    pub(super) slots: Arc<Share>,
    pub(super) settings: MediaSettings,
    media: MediaStore,
    rule: AddressRule,
    client: OnceLock<reqwest::Result<reqwest::Client>>,
}

/// A claimed download, and how far it has got.
pub(super) struct Attempt {
    pub claimed: ClaimedDownload,
    /// Set once the store has given the upload an id.
    pub upload_id: OnceLock<String>,
    /// The bytes that have come so far.
    pub received: AtomicU64,
}

impl Attempt {
    pub(super) fn new(claimed: ClaimedDownload) -> Self {
        Self { claimed, upload_id: OnceLock::new(), received: AtomicU64::new(0) }
    }

    /// Each attempt uses the next link, so that a good link does not expire while a bad one is retried.
    fn link(&self) -> &Link {
        let ClaimedDownload { links, failures, .. } = &self.claimed;
        &links[*failures as usize % links.len()]
    }
}

/// A file that has come whole, and is not durable yet.
pub(super) struct Received<'a> {
    upload: Upload<'a>,
    stored: Stored,
}

impl Downloader {
    pub(crate) fn new(settings: &MediaSettings, media: MediaStore) -> Self {
        Self {
            slots: Share::new(settings.parallel_downloads.get()),
            settings: settings.clone(),
            media,
            rule: AddressRule::new(&settings.allow_networks),
            client: OnceLock::new(),
        }
    }

    /// Reads the file from its host. An error is the result of the whole attempt.
    pub(super) async fn receive(&self, store: &Store, attempt: &Attempt) -> Result<Received<'_>, AttemptResult> {
        if !store.settings.download_media {
            return Err(AttemptResult::GivenUp(attempt.claimed.links.clone(), Reason::Disabled));
        }
        let fetched = timeout(SLOWEST, self.fetch(store, attempt, attempt.link())).await;
        fetched.unwrap_or(Err(FileError::temporary(Reason::CutOff))).map_err(|error| self.failed(attempt, error))
    }

    /// Makes the file durable.
    pub(super) async fn finish(&self, attempt: &Attempt, Received { upload, stored }: Received<'_>) -> AttemptResult {
        match timeout(SLOWEST, upload.finish()).await {
            Ok(Ok(())) => AttemptResult::Stored(stored),
            Ok(Err(error)) => self.failed(attempt, store_failed(error)),
            Err(_) => self.failed(attempt, FileError::temporary(Reason::StoreFailed)),
        }
    }

    fn failed(&self, attempt: &Attempt, error: FileError) -> AttemptResult {
        let failures = attempt.claimed.failures + 1;
        match error {
            FileError::Temporary(_, asked) if failures < self.settings.max_attempts.get().into() => {
                AttemptResult::Retry(
                    retry_delay(failures, BACK_OFF_FACTOR).max(asked.unwrap_or_default().min(LONGEST_WAIT)),
                )
            }
            FileError::Temporary(reason, _) | FileError::Final(reason) => {
                AttemptResult::GivenUp(vec![attempt.link().clone()], reason)
            }
        }
    }

    async fn fetch(&self, store: &Store, attempt: &Attempt, link: &Link) -> Result<Received<'_>, FileError> {
        let ClaimedDownload { file, object, source, .. } = &attempt.claimed;
        let fits = |size: Option<u64>| match size.is_some_and(|size| size > self.settings.max_file_size.as_u64()) {
            true => Err(FileError::Final(Reason::TooLarge)),
            false => Ok(()),
        };
        fits(file.size)?;
        let mut body = match (link, store.settings.sources.get(source).and_then(|source| source.provider.files())) {
            (Link::Url(url), _) => self.open(url).await?,
            (Link::Api(name), Some(files)) => files.open(name).await?,
            (Link::Api(_), None) => return Err(FileError::Final(Reason::Unauthorized)),
        };
        fits(body.length)?;

        let mut upload = self.media.upload(object);
        let (mut hash, mut size, mut start) = (Sha256::new(), 0, Vec::new());
        while let Some(chunk) =
            timeout(STALL, body.chunks.try_next()).await.map_err(|_| FileError::temporary(Reason::CutOff))??
        {
            size += chunk.len() as u64;
            attempt.received.store(size, Ordering::Relaxed);
            fits(Some(size))?;
            hash.update(&chunk);
            start.extend(chunk.iter().take(SNIFFED_BYTES - start.len()));
            upload.write(&chunk).await.map_err(store_failed)?;
            if let Some(id) = upload.id().filter(|_| attempt.upload_id.get().is_none()) {
                let id = attempt.upload_id.get_or_init(|| id.into());
                let noted = store.renew_download(&attempt.claimed, Some(id)).await;
                noted.map_err(|_| FileError::temporary(Reason::StoreFailed))?;
            }
        }
        if !is_right_size(file, link, body.stated_size, size) {
            return Err(FileError::temporary(Reason::WrongSize));
        }
        let mime_type = infer::get(&start).map(|kind| kind.mime_type().into());
        let stored = Stored { object: object.clone(), size, sha256: hex::encode(hash.finalize()), mime_type };
        Ok(Received { upload, stored })
    }

    async fn open(&self, url: &str) -> Result<FileBody, FileError> {
        let url = Url::parse(url).map_err(|_| FileError::Final(Reason::BadUrl))?;
        self.rule.check(&url)?;
        let client = self.client.get_or_init(|| self.rule.client()).as_ref().map_err(|error| {
            tracing::error!("cannot make an HTTP client: {error:?}");
            FileError::temporary(Reason::Unreachable)
        })?;
        request_file(client.get(url)).await?.try_into()
    }
}

/// Whether an answer of this size can be the file. A host can answer 200 with a part of it, or with an error page.
fn is_right_size(file: &File, link: &Link, stated: Option<u64>, size: u64) -> bool {
    match (stated.or(file.size), link) {
        (Some(declared), Link::Api(_)) => size == declared,
        // A gateway may convert a file after it has declared the size, so only a shortfall is sure to be wrong.
        (Some(declared), Link::Url(_)) => size >= declared,
        // A provider's own API has no empty pictures, sounds or videos.
        (None, Link::Api(_)) => size > 0 || file.kind.as_deref().is_none_or(|kind| kind == "document"),
        (None, Link::Url(_)) => true,
    }
}

fn store_failed(error: media::Error) -> FileError {
    tracing::warn!("the media store refused a file: {error}");
    FileError::temporary(Reason::StoreFailed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_its_declared_size_and_a_picture_from_an_api_is_never_empty() {
        let (api, url) = (Link::Api(String::new()), Link::Url(String::new()));
        let cases = [
            ("image", Some(10), &api, None, [false, false, true, false]),
            ("image", Some(99), &api, Some(10), [false, false, true, false]),
            ("image", Some(10), &url, None, [false, false, true, true]),
            ("image", None, &api, None, [false, true, true, true]),
            ("document", None, &api, None, [true; 4]),
            ("image", None, &url, None, [true; 4]),
        ];
        for (kind, size, link, stated, expected) in cases {
            let file = File { kind: Some(kind.into()), size, ..File::default() };
            assert_eq!([0, 3, 10, 11].map(|size| is_right_size(&file, link, stated, size)), expected, "{file:?}");
        }
    }
}
