//! One try at one file: from its link into the media store, with bounded memory and time.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use albumd_platform::{
    identity::AttachmentId,
    media::{self, MediaStore},
    server::STALL,
    time::retry_delay,
};
use futures::TryStreamExt;
use sha2::{Digest, Sha256};
use tokio::time::timeout;
use url::Url;

use super::{Body, Ending, Failure, address::Rule, ask, slots::Share};
use crate::{
    MediaSettings, Source,
    child::{File, Link, Reason, Stored},
    service::Workspace,
    store::downloads,
};

/// The longest that one try may take, however steadily its bytes come.
const SLOWEST: Duration = Duration::from_secs(3600);

/// The longest `Retry-After` that is honoured in full.
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 3600);

/// Enough of a file's start to tell its type.
const MAGIC: usize = 512;

/// What every download of the process shares.
pub(crate) struct Fetcher {
    pub(super) slots: Arc<Share>,
    pub(super) settings: MediaSettings,
    store: MediaStore,
    rule: Rule,
    client: OnceLock<reqwest::Result<reqwest::Client>>,
}

/// A claimed download.
pub(super) struct Try {
    pub id: AttachmentId,
    pub object: String,
    pub failures: i64,
    pub source: Option<Source>,
    pub file: File,
    pub links: Vec<Link>,
    /// Set once the store has given the upload an id.
    pub upload_id: OnceLock<String>,
    /// The bytes that have come so far.
    pub received: AtomicU64,
}

impl Fetcher {
    pub(crate) fn new(settings: &MediaSettings, store: MediaStore) -> Self {
        Self {
            slots: Share::new(settings.parallel_downloads.get()),
            settings: settings.clone(),
            store,
            rule: Rule::new(&settings.allow_networks),
            client: OnceLock::new(),
        }
    }

    pub(super) async fn run(&self, workspace: &Workspace, this: &Try) -> Ending {
        if !workspace.download_media {
            return Ending::GivenUp(this.links.clone(), Reason::Disabled);
        }
        // Links take turns, so that one which keeps failing does not outlast another's life.
        let link = &this.links[this.failures as usize % this.links.len()];
        let fetched = timeout(SLOWEST, self.fetch(workspace, this, link)).await;
        match fetched.unwrap_or(Err(Failure::passing(Reason::CutOff))) {
            Ok(stored) => Ending::Stored(stored),
            Err(Failure::Passing(_, asked)) if this.failures + 1 < self.settings.max_attempts.get().into() => {
                Ending::Retry(retry_delay(this.failures + 1, 2.0).max(asked.unwrap_or_default().min(LONGEST_WAIT)))
            }
            Err(Failure::Passing(reason, _) | Failure::Final(reason)) => Ending::GivenUp(vec![link.clone()], reason),
        }
    }

    async fn fetch(&self, workspace: &Workspace, this: &Try, link: &Link) -> Result<Stored, Failure> {
        let fits = |size: Option<u64>| match size.is_some_and(|size| size > self.settings.max_file_size.as_u64()) {
            true => Err(Failure::Final(Reason::TooLarge)),
            false => Ok(()),
        };
        fits(this.file.size)?;
        let mut body = match (link, &this.source) {
            (Link::Url(url), _) => self.open(url).await?,
            (Link::Api(name), Some(source)) => source.0.open(name).await?,
            (Link::Api(_), None) => return Err(Failure::Final(Reason::Unauthorized)),
        };
        fits(body.length)?;

        let mut upload = self.store.upload(&this.object);
        let (mut hash, mut size, mut start) = (Sha256::new(), 0, Vec::new());
        while let Some(chunk) =
            timeout(STALL, body.chunks.try_next()).await.map_err(|_| Failure::passing(Reason::CutOff))??
        {
            size += chunk.len() as u64;
            this.received.store(size, Ordering::Relaxed);
            fits(Some(size))?;
            hash.update(&chunk);
            start.extend(chunk.iter().take(MAGIC - start.len()));
            upload.write(&chunk).await.map_err(store_failed)?;
            if let Some(id) = upload.id().filter(|_| this.upload_id.get().is_none()) {
                let id = this.upload_id.get_or_init(|| id.into());
                let noted = downloads::renew(&workspace.db, this.id, &this.object, Some(id)).await;
                noted.map_err(|_| Failure::passing(Reason::StoreFailed))?;
            }
        }
        if !is_right_size(&this.file, link, body.stated_size, size) {
            return Err(Failure::passing(Reason::WrongSize));
        }
        upload.finish().await.map_err(store_failed)?;
        let mime_type = infer::get(&start).map(|kind| kind.mime_type().into());
        Ok(Stored { object: this.object.clone(), size, sha256: hex::encode(hash.finalize()), mime_type })
    }

    async fn open(&self, url: &str) -> Result<Body, Failure> {
        let url = Url::parse(url).map_err(|_| Failure::Final(Reason::BadUrl))?;
        self.rule.check(&url)?;
        let client = self.client.get_or_init(|| self.rule.client()).as_ref().map_err(|error| {
            tracing::error!("cannot make an HTTP client: {error:?}");
            Failure::passing(Reason::Unreachable)
        })?;
        ask(client.get(url)).await?.try_into()
    }
}

/// Whether an answer of this size can be the file. A host can answer 200 with a part of it, or with an error page.
fn is_right_size(file: &File, link: &Link, stated: Option<u64>, size: u64) -> bool {
    match (stated.or(file.size), link) {
        (Some(declared), Link::Api(_)) => size == declared,
        // A gateway may convert a file after it has declared the size, so only a shortfall is sure to be wrong.
        (Some(declared), Link::Url(_)) => size >= declared,
        (None, _) => size > 0 || file.kind.as_deref().is_none_or(|kind| kind == "document"),
    }
}

fn store_failed(error: media::Error) -> Failure {
    tracing::warn!("the media store refused a file: {error}");
    Failure::passing(Reason::StoreFailed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_its_declared_size_and_a_picture_is_never_empty() {
        let (api, url) = (Link::Api(String::new()), Link::Url(String::new()));
        let cases = [
            ("image", Some(10), &api, None, [false, false, true, false]),
            ("image", Some(99), &api, Some(10), [false, false, true, false]),
            ("image", Some(10), &url, None, [false, false, true, true]),
            ("image", None, &api, None, [false, true, true, true]),
            ("document", None, &url, None, [true; 4]),
        ];
        for (kind, size, link, stated, expected) in cases {
            let file = File { kind: Some(kind.into()), size, ..File::default() };
            assert_eq!([0, 3, 10, 11].map(|size| is_right_size(&file, link, stated, size)), expected, "{file:?}");
        }
    }
}
