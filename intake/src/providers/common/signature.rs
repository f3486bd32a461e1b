//! What providers' ways of verifying a webhook have in common.

use std::time::Duration;

use albumd_platform::{
    secret::{Secret, Secrets},
    time::Time,
};
use hmac::{KeyInit, Mac};
use http::HeaderMap;

use super::capability::{Signature, SourceError, Verification, Verifier};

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

/// Checks a secret that is sent as it is.
pub(crate) fn plain_secret(secrets: &Secrets, sent: &[u8]) -> Option<Verifier> {
    secrets.iter().position(|secret| secret.matches(sent)).map(Verifier::Secret)
}

/// Checks that `signature` is the HMAC of the body alone.
pub(crate) fn hmac_of_body<M: Mac + KeyInit + Clone + Send + 'static>(
    secrets: &Secrets,
    signature: Vec<u8>,
) -> Option<Verifier> {
    hmac_after(secrets.iter().map(|secret| mac::<M>(secret, b"")), vec![signature], None)
}

/// Checks that one of `signatures` is what one of `macs` gives once it has had the body.
///
/// There is a MAC for each secret, and each has had what is signed ahead of the body. `stale` is from [`staleness`].
pub(crate) fn hmac_after<M: Mac + Clone + Send + 'static>(
    macs: impl Iterator<Item = M>,
    mut signatures: Vec<Vec<u8>>,
    stale: Option<String>,
) -> Option<Verifier> {
    signatures.retain(|signature| signature.len() == M::output_size());
    (!signatures.is_empty()).then(|| Verifier::Signature(Box::new(Hmacs { macs: macs.collect(), signatures, stale })))
}

struct Hmacs<M> {
    macs: Vec<M>,
    signatures: Vec<Vec<u8>>,
    stale: Option<String>,
}

impl<M: Mac + Clone + Send> Signature for Hmacs<M> {
    fn update(&mut self, chunk: &[u8]) {
        self.macs.iter_mut().for_each(|mac| mac.update(chunk));
    }

    fn finish(self: Box<Self>, _: &[u8]) -> Verification {
        let Self { macs, signatures, stale } = *self;
        let matches = |mac: M| signatures.iter().any(|signature| mac.clone().verify_slice(signature).is_ok());
        macs.into_iter().position(matches).map_or(Verification::Forged, |secret| Verification::Signed { secret, stale })
    }
}

/// What is wrong with a signed time, if anything. An error says why the time cannot be read.
pub(crate) fn staleness(tolerance: Duration, signed: Result<Time, &str>, now: Time) -> Option<String> {
    match signed {
        Ok(signed) if now.since(signed).max(signed.since(now)) <= tolerance => None,
        Ok(signed) => Some(format!("it was signed at {signed} and came at {now}, which is outside tolerance")),
        Err(unreadable) => Some(unreadable.into()),
    }
}

pub(crate) fn default_tolerance() -> Duration {
    Duration::from_mins(5)
}
