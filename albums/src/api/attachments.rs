//! Finding an attachment's file, for both gRPC and plain HTTP.

use albumd_platform::{identity::AttachmentId, names::ObjectName, people::ScopeFilter};
use albumd_proto::v1 as pb;

use crate::{error::Error, rules::jobs::Conflict, store::Store};

/// An attachment that is `READY`.
pub(super) struct StoredFile {
    pub attachment: pb::Attachment,
    /// Its name in the media store.
    pub object: ObjectName,
}

/// Finds the file of an attachment inside the scope that the caller may see.
pub(super) async fn find_file(store: &Store, visible: &ScopeFilter, id: AttachmentId) -> Result<StoredFile, Error> {
    const NOT_FOUND: Error = Error::NotFound("attachment");
    let mut message = store.message(visible, id.message()).await?.ok_or(NOT_FOUND)?;
    let id_text = id.to_string();
    let attachment = message.content.attachments.into_iter().find(|file| file.id == id_text).ok_or(NOT_FOUND)?;
    let Some(object) = message.objects.remove(&id) else {
        let why = format!("the file is {} {}", attachment.state().as_str_name(), attachment.reason);
        return Err(Error::Conflict(Conflict::FileNotReady, why.trim_end().into()));
    };
    Ok(StoredFile { attachment, object })
}
