//! One attempt at one file: from its link into the media store, with bounded memory and time.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use albumd_platform::{address::AddressRule, media::MediaStore, server::STALL, time::retry_delay};
use futures::TryStreamExt;
use reqwest::{Method, RequestBuilder};
use tokio::time::timeout;
use url::Url;

use super::{right_file::Answer, slots::Share};
use crate::{
    file_writer::FileWriter,
    message::{AttemptResult, ClaimedDownload, Link, Reason},
    providers::{FileBody, FileError, HttpClients, Manner, PublicHosts, request_file},
    settings::MediaSettings,
    store::Store,
};

/// The longest that one attempt may take, however steadily its bytes come.
const SLOWEST: Duration = Duration::from_secs(3600);

/// The delay before a retry grows by this factor with each failure.
const BACK_OFF_FACTOR: f32 = 2.0;

/// The longest `Retry-After` that is honoured in full.
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 3600);

/// The tries that a link gets whose failure may well be final. They span about ten seconds.
const TRIES_IN_DOUBT: u16 = 5;

/// What every download of the process shares.
pub(crate) struct Downloader {
    pub(super) slots: Arc<Share>,
    pub settings: MediaSettings,
    media: MediaStore,
    http: HttpClients,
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
    pub(super) fn link(&self) -> &Link {
        let ClaimedDownload { links, failures, .. } = &self.claimed;
        &links[*failures as usize % links.len()]
    }
}

impl Downloader {
    pub(crate) fn new(settings: &MediaSettings, media: MediaStore) -> Self {
        Self {
            slots: Share::new(settings.parallel_downloads.get()),
            settings: settings.clone(),
            media,
            http: HttpClients::shared(Some(&AddressRule::new(&settings.allow_networks))),
        }
    }

    /// The same slots, with other settings.
    pub(crate) fn with(&self, settings: &MediaSettings) -> Self {
        Self { slots: self.slots.clone(), ..Self::new(settings, self.media.clone()) }
    }

    /// Reads the file from its host. An error is the result of the whole attempt.
    pub(super) async fn receive(&self, store: &Store, attempt: &Attempt) -> Result<FileWriter<'_>, AttemptResult> {
        if !store.settings.download_media {
            return Err(AttemptResult::GivenUp(attempt.claimed.links.clone(), Reason::Disabled));
        }
        let fetched = timeout(SLOWEST, self.fetch(store, attempt, attempt.link())).await;
        fetched.unwrap_or(Err(FileError::temporary(Reason::CutOff))).map_err(|error| self.failed(attempt, error))
    }

    /// Makes the file durable.
    pub(super) async fn finish(&self, attempt: &Attempt, received: FileWriter<'_>) -> AttemptResult {
        match timeout(SLOWEST, received.finish()).await {
            Ok(Ok(stored)) => AttemptResult::Stored(stored),
            Ok(Err(error)) => self.failed(attempt, error),
            Err(_) => self.failed(attempt, FileError::temporary(Reason::StoreFailed)),
        }
    }

    fn failed(&self, attempt: &Attempt, error: FileError) -> AttemptResult {
        let failures = attempt.claimed.failures + 1;
        let most = self.settings.max_attempts.get();
        let (reason, tries, asked) = match error {
            FileError::Temporary(reason, asked) => (reason, most, asked),
            FileError::Doubtful(reason) => (reason, most.min(TRIES_IN_DOUBT), None),
            FileError::Final(reason) => (reason, 1, None),
        };
        match failures < tries.into() {
            true => AttemptResult::Retry(
                retry_delay(failures, BACK_OFF_FACTOR).max(asked.unwrap_or_default().min(LONGEST_WAIT)),
                reason,
            ),
            false => AttemptResult::GivenUp(vec![attempt.link().clone()], reason),
        }
    }

    async fn fetch(&self, store: &Store, attempt: &Attempt, link: &Link) -> Result<FileWriter<'_>, FileError> {
        let ClaimedDownload { file, object, source, .. } = &attempt.claimed;
        let fits = |size: Option<u64>| match size.is_some_and(|size| size > self.settings.max_file_size.as_u64()) {
            true => Err(FileError::Final(Reason::TooLarge)),
            false => Ok(()),
        };
        fits(file.size)?;
        let mut body = match (link, store.settings.sources.get(source).and_then(|source| source.provider.files())) {
            (Link::Url(url), _) => self.open(url).await?,
            (Link::Api(name), Some(files)) => files.open(name, self).await?,
            (Link::Api(_), None) => return Err(FileError::Final(Reason::Unauthorized)),
        };
        fits(body.length)?;

        let mut writer = FileWriter::new(&self.media, object, self.settings.max_file_size.as_u64());
        while let Some(chunk) =
            timeout(STALL, body.chunks.try_next()).await.map_err(|_| FileError::temporary(Reason::CutOff))??
        {
            attempt.received.fetch_add(chunk.len() as u64, Ordering::Relaxed);
            if let Some(id) = writer.write(&chunk).await? {
                let noted = store.renew_download(&attempt.claimed, Some(attempt.upload_id.get_or_init(|| id))).await;
                noted.map_err(|_| FileError::temporary(Reason::StoreFailed))?;
            }
        }
        let stated_size = body.stated_size.or(Some(writer.size()).filter(|size| body.marks_its_end && *size > 0));
        let objection = Answer { size: writer.size(), stated_size, start: writer.start() }.objection(file, link);
        objection.map_or(Ok(writer), |reason| Err(FileError::temporary(reason)))
    }

    /// Starts to download a URL to which the address rule applies.
    pub(crate) async fn open(&self, url: &str) -> Result<FileBody, FileError> {
        let url = Url::parse(url).map_err(|_| FileError::Final(Reason::BadUrl))?;
        request_file(self.http.request(Manner::FollowingRedirects, Method::GET, url)?).await?.try_into()
    }
}

impl PublicHosts for Downloader {
    fn get(&self, url: Url) -> Result<RequestBuilder, FileError> {
        Ok(self.http.request(Manner::WithoutRedirects, Method::GET, url)?)
    }
}
