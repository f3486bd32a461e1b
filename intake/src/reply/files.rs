//! Putting the files of a reply into the media store, from wherever its worker has them.

use std::sync::Arc;

use albumd_platform::{identity::AttachmentId, names::ObjectName};
use albumd_proto::v1::{self as pb, reply_file::Content};
use anyhow::anyhow;
use bytes::Bytes;
use futures::{StreamExt, TryStreamExt, stream::BoxStream};
use mime_guess::Mime;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::{
    albums_client::Connection,
    download::Downloader,
    file_writer::FileWriter,
    message::{Attachment, Reason, ReplyFile, State},
    providers::{FileAccess, FileError},
    store::Store,
};

/// No provider takes a larger file.
const LARGEST_FILE: u64 = 200 << 20;

/// What replies need of intake's settings.
pub(crate) struct Tools {
    pub files: FileAccess,
    pub downloader: Arc<Downloader>,
}

/// Why a file was not stored.
pub(super) enum Failure {
    /// What its worker would have to change.
    Unfit(String),
    Ours(anyhow::Error),
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        match error.reason() {
            Reason::StoreFailed => Self::Ours(anyhow!("the media store refused a file")),
            Reason::TooLarge => Self::Unfit("it is larger than 200 MiB or media.max_file_size".into()),
            Reason::BlockedAddress => Self::Unfit("its address is not public, nor in media.allow_networks".into()),
            Reason::Expired => Self::Unfit("its host refuses it, or does not have it".into()),
            reason => Self::Unfit(format!("it cannot be fetched: {reason}")),
        }
    }
}

fn ours(error: impl Into<anyhow::Error>) -> Failure {
    Failure::Ours(error.into())
}

/// A file's bytes, with the type and the name that their origin gives them.
type Opened = (BoxStream<'static, Result<Bytes, Failure>>, Option<String>, Option<String>);

/// The files of the draft in one question.
pub(super) struct DraftFiles<'a> {
    pub tools: &'a Tools,
    pub store: &'a Store,
    pub connection: &'a Connection,
    pub question_id: i64,
}

impl DraftFiles<'_> {
    /// Writes the draft's file with this index under a name that has been reserved for it.
    pub(super) async fn save(
        &self,
        index: usize,
        given: &pb::ReplyFile,
        object: &ObjectName,
    ) -> Result<ReplyFile, Failure> {
        let (mut chunks, known_type, known_name) = self.open(index, given).await?;
        let largest = LARGEST_FILE.min(self.tools.downloader.settings.max_file_size.as_u64());
        let mut writer = FileWriter::new(&self.tools.files.media, object, largest);
        while let Some(chunk) = chunks.try_next().await? {
            if let Some(upload_id) = writer.write(&chunk).await? {
                self.store.renew_objects(std::slice::from_ref(object), Some(&upload_id)).await.map_err(ours)?;
            }
        }
        if writer.size() == 0 {
            return Err(Failure::Unfit("it is empty".into()));
        }
        let stored = writer.finish().await?;
        let name = Some(given.file_name.clone()).filter(|name| !name.is_empty()).or(known_name).unwrap_or_default();
        let mime_type = match given.mime_type.trim() {
            "" => {
                let found = [&stored.mime_type, &known_type].into_iter().find_map(|it| it.as_ref()?.parse().ok());
                found.unwrap_or_else(|| mime_guess::from_path(&name).first_or_octet_stream())
            }
            given => given.parse::<Mime>().map_err(|_| Failure::Unfit("its mime_type is not a media type".into()))?,
        };
        Ok(ReplyFile { stored, mime_type: mime_type.essence_str().to_ascii_lowercase(), name })
    }

    async fn open(&self, index: usize, given: &pb::ReplyFile) -> Result<Opened, Failure> {
        match &given.content {
            Some(Content::Url(url)) => {
                let chunks = self.tools.downloader.open(url.trim()).await?.chunks;
                Ok((chunks.err_into().boxed(), None, last_segment(url)))
            }
            Some(Content::AttachmentId(id)) => self.open_attachment(id).await,
            Some(Content::Data(_)) | None => {
                let chunks = self.connection.read_reply_file(self.question_id, index).await.map_err(ours)?;
                Ok((chunks.map_err(ours).boxed(), None, None))
            }
        }
    }

    /// The reply gets a copy, so that it and the attachment's message can each be removed by itself.
    async fn open_attachment(&self, id: &str) -> Result<Opened, Failure> {
        let unknown = || Failure::Unfit("its attachment_id is not that of a READY file in this workspace".into());
        let id: AttachmentId = id.parse().map_err(|_| unknown())?;
        let message = self.store.first_whole(vec![id.message()]).await.map_err(ours)?.ok_or_else(unknown)?;
        let Some(Attachment { file, state: State::Ready(stored), .. }) =
            message.attachments().into_iter().find(|it| it.id == id)
        else {
            return Err(unknown());
        };
        let chunks = self.tools.files.media.read(&stored.object, 0..stored.size).await.map_err(ours)?;
        Ok((chunks.map_err(ours).boxed(), file.mime_type, file.name))
    }
}

fn last_segment(url: &str) -> Option<String> {
    let url = Url::parse(url).ok()?;
    let name = percent_decode_str(url.path_segments()?.next_back()?).decode_utf8().ok()?;
    (name.contains('.') && name.len() < 256).then(|| name.into())
}
