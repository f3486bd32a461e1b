//! The media store: a folder or an S3 bucket. Intake writes to it and albums reads from it.

use std::{
    fs,
    io::{self, Read, Seek, SeekFrom, Write},
    ops::Range,
    os::unix::fs::DirBuilderExt,
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use anyhow::Context;
use bytes::Bytes;
use futures::{StreamExt, TryStreamExt, stream::BoxStream};
pub use object_store::{Error, Result};
use object_store::{
    GetOptions, GetResultPayload, MultipartId, MultipartUpload, ObjectMeta, ObjectStore, ObjectStoreExt, PutPayload,
    PutPayloadMut, RetryConfig,
    aws::{AmazonS3, AmazonS3Builder},
    local::LocalFileSystem,
    multipart::{MultipartStore, PartId},
    path::Path,
};
use tokio::io::AsyncReadExt;
use tokio_util::io::ReaderStream;
use walkdir::{DirEntry, WalkDir};

/// A file up to this size is written in one piece. It is also the size of a part in a folder.
const SMALL: usize = 1 << 20;

/// This much is sent within the ordinary limit on silence, even at the slowest rate that an upload is allowed.
const QUICK_TO_SEND: usize = 512 << 10;

/// How much of a file in a folder is read at a time.
const CHUNK: usize = 64 << 10;

/// Up to this much is read in one piece, which spares most photos all but one trip to another thread.
const READ_AT_ONCE: u64 = 256 << 10;

/// The least that S3 takes as a part. Every part but the last has exactly this size, which Cloudflare R2 requires.
const S3_PART: usize = 5 << 20;

/// object_store appends this to the name of a file in a folder until it is whole.
const PARTIAL: &str = "#1";

/// The largest file that fits S3's 10,000 parts.
pub const LARGEST_FILE: u64 = 10_000 * S3_PART as u64;

/// Where files are kept. Clones share its connections.
#[derive(Clone)]
pub struct MediaStore {
    backend: Backend,
    prefix: Path,
}

#[derive(Clone)]
enum Backend {
    Folder {
        files: Arc<LocalFileSystem>,
        root: PathBuf,
    },
    /// `uploads` is for the requests that carry many of a file's bytes.
    S3 {
        s3: AmazonS3,
        uploads: AmazonS3,
    },
}

impl MediaStore {
    /// Opens a folder, creating it if need be, or `s3://bucket/prefix` with the standard `AWS_*` variables.
    pub async fn open(location: &str) -> anyhow::Result<Self> {
        let Some((scheme, rest)) = location.split_once("://") else {
            let made = fs::DirBuilder::new().recursive(true).mode(0o700).create(location);
            made.with_context(|| format!("cannot create the folder {location:?}"))?;
            let files = Arc::new(LocalFileSystem::new_with_prefix(location)?.with_fsync(true));
            return Ok(Self { backend: Backend::Folder { files, root: location.into() }, prefix: Path::default() });
        };
        anyhow::ensure!(scheme == "s3", "expected a folder or s3://bucket/prefix");
        let (bucket, prefix) = rest.split_once('/').unwrap_or((rest, ""));
        Self::in_bucket(AmazonS3Builder::from_env(), bucket, prefix).await
    }

    async fn in_bucket(server: AmazonS3Builder, bucket: &str, prefix: &str) -> anyhow::Result<Self> {
        let client = |timeout, read_timeout| {
            let retry = RetryConfig { max_retries: 2, retry_timeout: Duration::from_secs(10), ..Default::default() };
            let builder = server.clone().with_bucket_name(bucket).with_retry(retry);
            // Google's and Alibaba's buckets have no call that deletes many objects, and albumd deletes one at a time.
            let builder = builder.with_disable_bulk_delete(true);
            builder.with_config("timeout".parse()?, timeout).with_config("read_timeout".parse()?, read_timeout).build()
        };
        // A download may take as long as its reader does, so only silence ends it. But the server is rightly silent for
        // as long as it takes to send it a part, which in five minutes needs only 18 kB a second.
        let (s3, uploads) = (client("24h", "30s")?, client("5m", "5m")?);
        let prefix = Path::parse(prefix)?;
        s3.list_with_delimiter(Some(&prefix)).await.with_context(|| format!("cannot list the bucket {bucket:?}"))?;
        Ok(Self { backend: Backend::S3 { s3, uploads }, prefix })
    }

    /// Streams part of a stored file.
    pub async fn read(&self, name: &str, range: Range<u64>) -> Result<BoxStream<'static, Result<Bytes>>> {
        if let Backend::Folder { root, .. } = &self.backend
            && (1..=READ_AT_ONCE).contains(&range.end.saturating_sub(range.start))
        {
            let path = root.join(self.path(name).as_ref());
            let bytes = tokio::task::spawn_blocking(move || read_part(&path, range)).await?.map_err(in_folder)?;
            return Ok(futures::stream::iter([Ok(bytes)]).boxed());
        }
        let options = GetOptions { range: (!range.is_empty()).then(|| range.into()), ..Default::default() };
        let found = self.objects().get_opts(&self.path(name), options).await?;
        // object_store would hand every 8 KiB of a file to another thread and back.
        let GetResultPayload::File(mut file, _) = found.payload else { return Ok(found.into_stream()) };
        file.seek(SeekFrom::Start(found.range.start)).map_err(in_folder)?;
        let part = tokio::fs::File::from_std(file).take(found.range.end - found.range.start);
        Ok(ReaderStream::with_capacity(part, CHUNK).map_err(in_folder).boxed())
    }

    /// Begins a file, which is whole only once [`Upload::finish`] has returned.
    pub fn upload(&self, name: &str) -> Upload<'_> {
        Upload { store: self, path: self.path(name), buffer: PutPayloadMut::new(), parts: None }
    }

    /// The names of the whole files whose names begin with `folder` and a slash.
    pub fn list(&self, folder: &str) -> BoxStream<'static, Result<String>> {
        let hidden = self.prefix.parts().count();
        let name = move |file: ObjectMeta| Path::from_iter(file.location.parts().skip(hidden)).to_string();
        self.objects().list(Some(&self.path(folder))).map_ok(name).boxed()
    }

    /// As [`Self::list`], and in a folder also the names of partial files. A bucket lists none of those.
    pub fn list_with_partial(&self, folder: &str) -> BoxStream<'static, Result<String>> {
        let Backend::Folder { root, .. } = &self.backend else { return self.list(folder) };
        let (root, (sender, mut names)) = (root.clone(), tokio::sync::mpsc::channel(1000));
        let walk = WalkDir::new(root.join(folder)).follow_links(true);
        tokio::task::spawn_blocking(move || {
            let name = |entry: DirEntry| {
                let name = entry.path().strip_prefix(&root).ok()?.to_str()?;
                entry.file_type().is_file().then(|| name.trim_end_matches(PARTIAL).to_owned())
            };
            let mut found = entries(walk).filter_map(|entry| entry.map(name).transpose());
            found.try_for_each(|name| sender.blocking_send(name)).is_ok()
        });
        futures::stream::poll_fn(move |context| names.poll_recv(context)).boxed()
    }

    /// Removes `folder` and those inside it, unless they have files. A bucket has no folders.
    pub async fn remove_empty_folders(&self, folder: &str) -> Result<()> {
        let Backend::Folder { root, .. } = &self.backend else { return Ok(()) };
        let walk = WalkDir::new(root.join(folder)).contents_first(true);
        let remove = |entry: Result<DirEntry>| entry.map(|entry| _ = fs::remove_dir(entry.path()));
        tokio::task::spawn_blocking(move || entries(walk).try_for_each(remove)).await?
    }

    /// Removes a file, whole or partial, if it exists. `upload_id` is what [`Upload::id`] gave, if anything.
    pub async fn remove(&self, name: &str, upload_id: Option<&str>) -> Result<()> {
        let path = self.path(name);
        let unless_gone = |result| match result {
            Err(Error::NotFound { .. }) => Ok(()),
            other => other,
        };
        match (&self.backend, upload_id) {
            (Backend::S3 { s3, .. }, Some(id)) => unless_gone(s3.abort_multipart(&path, &id.to_owned()).await)?,
            (Backend::S3 { .. }, None) => {}
            // object_store offers no way to remove what a crash left there.
            (Backend::Folder { root, .. }, _) => {
                match tokio::fs::remove_file(root.join([name, PARTIAL].concat())).await {
                    Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(in_folder(error)),
                    _ => {}
                }
            }
        }
        unless_gone(self.objects().delete(&path).await)
    }

    fn objects(&self) -> &dyn ObjectStore {
        match &self.backend {
            Backend::Folder { files, .. } => files,
            Backend::S3 { s3, .. } => s3,
        }
    }

    fn path(&self, name: &str) -> Path {
        self.prefix.parts().chain(name.split('/').map(Into::into)).collect()
    }
}

fn in_folder(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => Error::NotFound { path: "a file or its folder".into(), source: error.into() },
        _ => Error::Generic { store: "folder", source: error.into() },
    }
}

/// It leaves out what does not exist, or has gone during the walk.
fn entries(walk: WalkDir) -> impl Iterator<Item = Result<DirEntry>> {
    let entries = walk.into_iter().map(|entry| entry.map_err(|error| in_folder(error.into())));
    entries.filter(|entry| !matches!(entry, Err(Error::NotFound { .. })))
}

fn read_part(path: &std::path::Path, range: Range<u64>) -> io::Result<Bytes> {
    let (mut file, mut bytes) = (fs::File::open(path)?, vec![0; (range.end - range.start) as usize]);
    file.seek(SeekFrom::Start(range.start))?;
    file.read_exact(&mut bytes).map(|()| bytes.into())
}

/// Writes a new file under its final name. A crash can leave a part of it, but nothing refers to it before this returns.
///
/// object_store would write it under another name first, and the renaming doubles the cost of a small file.
fn write_durably(root: &std::path::Path, name: &str, content: &PutPayload) -> io::Result<()> {
    let path = root.join(name);
    let folder = path.parent().unwrap_or(root);
    // A folder that is new has to be flushed into the one above it too.
    let folders = if folder.is_dir() { 1 } else { fs::create_dir_all(folder).map(|()| name.split('/').count())? };
    let mut file = fs::File::create(&path)?;
    content.iter().try_for_each(|chunk| file.write_all(chunk))?;
    file.sync_all()?;
    folder.ancestors().take(folders).try_for_each(|folder| fs::File::open(folder)?.sync_all())
}

/// A file on its way into the store. It holds one part in memory at most.
pub struct Upload<'a> {
    store: &'a MediaStore,
    path: Path,
    buffer: PutPayloadMut,
    parts: Option<Parts<'a>>,
}

enum Parts<'a> {
    Folder(Box<dyn MultipartUpload>),
    S3 { s3: &'a AmazonS3, id: MultipartId, sent: Vec<PartId> },
}

impl Upload<'_> {
    /// Appends to the file.
    pub async fn write(&mut self, chunk: &[u8]) -> Result<()> {
        self.buffer.extend_from_slice(chunk);
        match self.parts {
            Some(_) => self.send_whole_parts().await,
            None if self.buffer.content_length() >= SMALL => self.begin_parts().await,
            None => Ok(()),
        }
    }

    /// S3's name for the unfinished upload, known before any part is sent. Without it the parts cannot be removed.
    pub fn id(&self) -> Option<&str> {
        match &self.parts {
            Some(Parts::S3 { id, .. }) => Some(id),
            _ => None,
        }
    }

    /// Makes the file whole and durable.
    pub async fn finish(mut self) -> Result<()> {
        if self.parts.is_some() {
            self.send_whole_parts().await?;
            if !self.buffer.is_empty() {
                let last = std::mem::take(&mut self.buffer).freeze();
                self.send_part(last).await?;
            }
        }
        match (self.parts, &self.store.backend) {
            (None, Backend::Folder { root, .. }) => {
                let (root, name, content) = (root.clone(), self.path.to_string(), self.buffer.freeze());
                let written = tokio::task::spawn_blocking(move || write_durably(&root, &name, &content)).await?;
                written.map_err(in_folder)
            }
            (None, Backend::S3 { s3, uploads }) => {
                let client = if self.buffer.content_length() <= QUICK_TO_SEND { s3 } else { uploads };
                client.put(&self.path, self.buffer.freeze()).await.map(drop)
            }
            (Some(Parts::Folder(mut upload)), _) => upload.complete().await.map(drop),
            (Some(Parts::S3 { s3, id, sent }), _) => s3.complete_multipart(&self.path, &id, sent).await.map(drop),
        }
    }

    async fn begin_parts(&mut self) -> Result<()> {
        self.parts = Some(match &self.store.backend {
            Backend::Folder { files, .. } => Parts::Folder(files.put_multipart(&self.path).await?),
            Backend::S3 { s3, uploads } => {
                Parts::S3 { s3: uploads, id: s3.create_multipart(&self.path).await?, sent: Vec::new() }
            }
        });
        Ok(())
    }

    /// Leaves less than a part in the buffer.
    async fn send_whole_parts(&mut self) -> Result<()> {
        let part_size = if self.id().is_some() { S3_PART } else { SMALL };
        while self.buffer.content_length() >= part_size {
            let (mut part, mut missing) = (Vec::new(), part_size);
            for mut block in std::mem::take(&mut self.buffer).freeze() {
                let taken = block.split_to(missing.min(block.len()));
                missing -= taken.len();
                part.push(taken);
                self.buffer.extend_from_slice(&block);
            }
            self.send_part(part.into_iter().collect()).await?;
        }
        Ok(())
    }

    async fn send_part(&mut self, part: PutPayload) -> Result<()> {
        match &mut self.parts {
            Some(Parts::Folder(upload)) => upload.put_part(part).await?,
            Some(Parts::S3 { s3, id, sent }) => sent.push(s3.put_part(&self.path, id, sent.len(), part).await?),
            None => unreachable!("parts are sent only once they have begun"),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use axum::{Router, routing::get};
    use tokio::{net::TcpListener, sync::mpsc, time};

    use super::*;

    #[tokio::test]
    async fn s3_may_be_silent_for_minutes_while_it_takes_a_large_file() {
        let (note_put, puts) = mpsc::unbounded_channel();
        let slow_put = async move |_body: Bytes| {
            note_put.send(()).unwrap();
            // The clock is paused only for the step, since it would run on while the sockets are awaited.
            time::pause();
            time::advance(Duration::from_mins(4)).await;
            time::resume();
            [("etag", "1")]
        };
        let s3 = Router::new().fallback(get("<ListBucketResult/>").put(slow_put));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = AmazonS3Builder::new().with_endpoint(format!("http://{}", listener.local_addr().unwrap()));
        tokio::spawn(async { axum::serve(listener, s3).await });

        let server = server.with_allow_http(true).with_access_key_id("id").with_secret_access_key("key");
        let store = MediaStore::in_bucket(server, "bucket", "").await.unwrap();
        let mut upload = store.upload("file");
        upload.write(&vec![0; QUICK_TO_SEND + 1]).await.unwrap();
        upload.finish().await.unwrap();
        assert_eq!(puts.len(), 1, "it was tried again");
    }
}
