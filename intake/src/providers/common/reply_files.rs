//! How a provider gets the bytes of a reply's files: in the request, or from a signed URL of intake's.

use std::time::Duration;

use albumd_platform::{
    media::MediaStore,
    names::ObjectName,
    secret::{Secret, Secrets},
    time::Time,
};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use minicbor::{Decode, Encode};
use sha2::Sha256;
use url::Url;

use super::api::url_under;
use crate::message::{NotSent, ReplyFile};

/// A part is tried for a day, and a provider may fetch its file long after it has accepted the message.
const URLS_LAST: Duration = Duration::from_hours(7 * 24);

pub(super) const NEEDS_PUBLIC_URL: &str = "the provider takes files by URL only, which needs intake.public_url";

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

/// What a signed URL gives. It is all in the URL, so serving a file takes no database.
#[derive(Debug, PartialEq, Encode, Decode)]
pub(crate) struct SignedFile {
    #[n(0)]
    pub object: ObjectName,
    #[n(1)]
    pub size: u64,
    #[n(2)]
    pub sha256: String,
    #[n(3)]
    pub mime_type: String,
    /// It gives a small JPEG that stands for the file.
    #[n(4)]
    pub is_preview: bool,
    /// In Unix seconds.
    #[n(5)]
    expires: i64,
}

impl FileAccess {
    pub(crate) fn url(&self, file: &ReplyFile) -> Result<String, NotSent> {
        self.signed_url(file, false, &file.safe_name())
    }

    pub(crate) fn preview_url(&self, file: &ReplyFile) -> Result<String, NotSent> {
        self.signed_url(file, true, "preview.jpg")
    }

    /// The name ends the path, because providers take a document's name from there.
    fn signed_url(&self, file: &ReplyFile, is_preview: bool, name: &str) -> Result<String, NotSent> {
        let (Some(base), Some(secret)) = (&self.public_url, self.secrets.first()) else {
            return Err(NotSent::ForGood(NEEDS_PUBLIC_URL.into()));
        };
        let signed = SignedFile {
            object: file.stored.object.clone(),
            size: file.stored.size,
            sha256: file.stored.sha256.clone(),
            mime_type: file.mime_type.clone(),
            is_preview,
            expires: (self.signed_at + URLS_LAST).seconds(),
        };
        let signed = minicbor::to_vec(signed).expect("writing to memory cannot fail");
        let signature = url_mac(secret, &signed).finalize().into_bytes();
        let token = URL_SAFE_NO_PAD.encode([&signature[..], &signed].concat());
        Ok(url_under(base, ["files", &token, name]).into())
    }

    /// What the token in a URL's path gives, unless it is forged or has expired.
    pub(crate) fn verify(&self, token: &str, now: Time) -> Option<SignedFile> {
        let token = URL_SAFE_NO_PAD.decode(token).ok()?;
        let (signature, signed) = token.split_first_chunk::<32>()?;
        self.secrets.iter().find(|secret| url_mac(secret, signed).verify_slice(signature).is_ok())?;
        minicbor::decode(signed).ok().filter(|file: &SignedFile| now.seconds() < file.expires)
    }
}

/// Its key is good for nothing but these URLs.
fn url_mac(secret: &Secret, signed: &[u8]) -> Hmac<Sha256> {
    let under = |key: &[u8]| Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    let key = under(secret.expose().as_bytes()).chain_update(b"albumd reply file URL").finalize().into_bytes();
    under(&key).chain_update(signed)
}

impl ReplyFile {
    /// A name that is safe in a header, in a URL and on the customer's disk.
    pub(in crate::providers) fn safe_name(&self) -> String {
        let by_type = || format!("file.{}", mime2ext::mime2ext(&self.mime_type).unwrap_or("bin"));
        Some(sanitize_filename::sanitize(&self.name)).filter(|name| !name.trim().is_empty()).unwrap_or_else(by_type)
    }
}
