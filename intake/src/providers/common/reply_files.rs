//! How a provider gets the bytes of a reply's files: in the request, or from a signed URL of intake's.

use albumd_platform::{media::MediaStore, secret::Secrets, time::Time};
use url::Url;

#[derive(Clone)]
pub(crate) struct FileAccess {
    pub media: MediaStore,
    /// `intake.public_url`.
    pub public_url: Option<Url>,
    /// `relay_tokens`, which all replicas share. The key that signs URLs derives from them.
    pub secrets: Secrets,
    /// URLs expire a fixed time after this, so each try at a part has the same.
    pub signed_at: Time,
}
