//! What providers' ways of verifying a webhook have in common.

use std::time::Duration;

use albumd_platform::secret::{Secret, Secrets};
use hmac::{KeyInit, Mac};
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

/// The HMAC of `data` under a secret, such as an `Hmac<Sha256>`.
pub(crate) fn mac<M: Mac + KeyInit>(secret: &Secret, data: &[u8]) -> M {
    M::new_from_slice(secret.expose().as_bytes()).expect("HMAC takes a key of any length").chain_update(data)
}

/// The position of the secret under which `signature` is the HMAC of `data`.
pub(crate) fn signer_of<M: Mac + KeyInit>(secrets: &Secrets, data: &[u8], signature: &[u8]) -> Option<usize> {
    secrets.iter().position(|secret| mac::<M>(secret, data).verify_slice(signature).is_ok())
}

pub(crate) fn default_tolerance() -> Duration {
    Duration::from_mins(5)
}
