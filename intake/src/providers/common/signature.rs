//! What providers' ways of verifying a webhook have in common.

use albumd_platform::secret::Secrets;
use http::HeaderMap;

use super::capability::SourceError;

/// A header's value, or nothing if it is missing.
pub(crate) fn header<'a>(headers: &'a HeaderMap, name: &str) -> &'a [u8] {
    headers.get(name).map(|value| value.as_bytes().trim_ascii()).unwrap_or_default()
}

pub(crate) fn require_secrets(secrets: &Secrets) -> Result<(), SourceError> {
    match secrets.is_empty() {
        true => Err(SourceError::Key("secrets", "at least one is needed, to verify webhooks".into())),
        false => Ok(()),
    }
}
