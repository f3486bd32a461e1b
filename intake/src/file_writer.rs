//! Writing a file to the media store as its bytes come, with bounded memory.

use albumd_platform::{
    media::{self, MediaStore, Upload},
    names::ObjectName,
};
use sha2::{Digest, Sha256};

use crate::{
    message::{Contact, Reason, Stored},
    providers::FileError,
};

/// Enough of a file's start to tell its type.
const SNIFFED_BYTES: usize = 512;

/// How much of a vCard is read for its contacts. Some providers pass a contact card only as such a file.
const VCARD_BYTES: usize = 256 << 10;

/// A file on its way into the store, with what is to be recorded about it.
pub(crate) struct FileWriter<'a> {
    upload: Upload<'a>,
    object: ObjectName,
    largest: u64,
    size: u64,
    hash: Sha256,
    start: Vec<u8>,
}

impl<'a> FileWriter<'a> {
    pub(crate) fn new(media: &'a MediaStore, object: &ObjectName, largest: u64) -> Self {
        Self {
            upload: media.upload(object),
            object: object.clone(),
            largest,
            size: 0,
            hash: Sha256::new(),
            start: Vec::new(),
        }
    }

    pub(crate) fn size(&self) -> u64 {
        self.size
    }

    /// Enough of its first bytes to tell its type.
    pub(crate) fn start(&self) -> &[u8] {
        &self.start
    }

    /// Appends a chunk. The first time that the upload has an id, it returns that, which must then be recorded.
    pub(crate) async fn write(&mut self, chunk: &[u8]) -> Result<Option<String>, FileError> {
        self.size += chunk.len() as u64;
        if self.size > self.largest {
            return Err(FileError::Final(Reason::TooLarge));
        }
        self.hash.update(chunk);
        let kept = self.start.len();
        self.start.extend(chunk.iter().take(SNIFFED_BYTES.saturating_sub(kept)));
        if self.is_vcard() {
            self.start.extend(chunk[self.start.len() - kept..].iter().take(VCARD_BYTES - self.start.len()));
        }
        let had_id = self.upload.id().is_some();
        self.upload.write(chunk).await.map_err(store_failed)?;
        Ok(self.upload.id().filter(|_| !had_id).map(Into::into))
    }

    fn is_vcard(&self) -> bool {
        let start = self.start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.start);
        start.first_chunk().is_some_and(|start: &[u8; 11]| start.eq_ignore_ascii_case(b"BEGIN:VCARD"))
    }

    /// Makes the file whole and durable.
    pub(crate) async fn finish(self) -> Result<Stored, FileError> {
        let cards = self.is_vcard().then(|| Contact::from_vcards(&encoding_rs::UTF_8.decode(&self.start).0));
        let contacts = Contact::first_of(cards.unwrap_or_default());
        self.upload.finish().await.map_err(store_failed)?;
        let mime_type = infer::get(&self.start).map(|kind| kind.mime_type().into());
        Ok(Stored {
            object: self.object,
            size: self.size,
            sha256: hex::encode(self.hash.finalize()),
            mime_type,
            contacts,
        })
    }
}

fn store_failed(error: media::Error) -> FileError {
    tracing::warn!("the media store refused a file: {error}");
    FileError::temporary(Reason::StoreFailed)
}
