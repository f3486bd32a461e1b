//! The opaque texts that clients hand back: cursors, page tokens, browser tokens and media signatures.

use albumd_platform::{db::Record, identity::digest, secret::Secrets};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use serde::{Serialize, de::DeserializeOwned};
use sha2::Sha256;

/// Signs with the first of `signing_secrets`, and accepts any.
#[derive(Clone)]
pub(crate) struct Signer(Vec<Hmac<Sha256>>);

impl Signer {
    pub(crate) fn new(secrets: &Secrets) -> anyhow::Result<Self> {
        anyhow::ensure!(!secrets.is_empty(), "albums.signing_secrets: at least one is needed, to sign URLs and tokens");
        Ok(Self(
            secrets.iter().map(|secret| Hmac::new_from_slice(secret.expose().as_bytes())).collect::<Result<_, _>>()?,
        ))
    }

    /// `purpose` keeps a signature from being good for anything else.
    pub(crate) fn sign(&self, purpose: &str, text: &str) -> String {
        URL_SAFE_NO_PAD.encode(mac(&self.0[0], purpose, text).finalize().into_bytes())
    }

    pub(crate) fn verify(&self, purpose: &str, text: &str, signature: &str) -> bool {
        let Ok(signature) = URL_SAFE_NO_PAD.decode(signature) else { return false };
        self.0.iter().any(|key| mac(key, purpose, text).verify_slice(&signature).is_ok())
    }

    /// A value that its bearer can read but not change.
    pub(crate) fn seal(&self, purpose: &str, value: impl Serialize) -> String {
        let text = URL_SAFE_NO_PAD.encode(Record(value).to_bytes());
        format!("{text}.{}", self.sign(purpose, &text))
    }

    pub(crate) fn unseal<T: DeserializeOwned>(&self, purpose: &str, sealed: &str) -> Option<T> {
        let (text, _) = sealed.split_once('.').filter(|(text, signature)| self.verify(purpose, text, signature))?;
        rmp_serde::from_slice(&URL_SAFE_NO_PAD.decode(text).ok()?).ok()
    }
}

fn mac(key: &Hmac<Sha256>, purpose: &str, text: &str) -> Hmac<Sha256> {
    key.clone().chain_update(purpose).chain_update("\n").chain_update(text)
}

/// A position that grants nothing, and so needs no secret and outlives a rotation.
///
/// Its checksum tells a damaged one, or one from another workspace or list, from a good one.
pub(crate) fn pack(workspace: &str, purpose: &str, value: impl Serialize) -> String {
    pack_bytes(workspace, purpose, Record(value).to_bytes())
}

pub(crate) fn pack_bytes(workspace: &str, purpose: &str, mut bytes: Vec<u8>) -> String {
    bytes.extend(checksum(workspace, purpose, &bytes));
    URL_SAFE_NO_PAD.encode(bytes)
}

pub(crate) fn unpack<T: DeserializeOwned>(workspace: &str, purpose: &str, text: &str) -> Option<T> {
    let bytes = URL_SAFE_NO_PAD.decode(text.trim()).ok()?;
    let (value, _) = bytes.split_last_chunk().filter(|(value, sum)| **sum == checksum(workspace, purpose, value))?;
    rmp_serde::from_slice(value).ok()
}

fn checksum(workspace: &str, purpose: &str, value: &[u8]) -> [u8; 8] {
    digest(&[workspace.as_bytes(), purpose.as_bytes(), value])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seal_survives_rotation_and_nothing_else() {
        let signer = |secrets: Secrets| Signer::new(&secrets).unwrap();
        let sealed = signer(["old"].into()).seal("token", 7);
        assert_eq!(signer(["new", "old"].into()).unseal("token", &sealed), Some(7));
        assert_eq!(signer(["new"].into()).unseal::<i32>("token", &sealed), None);
        assert_eq!(signer(["old"].into()).unseal::<i32>("media", &sealed), None);
    }

    #[test]
    fn a_position_opens_only_whole_and_where_it_came_from() {
        let packed = pack("acme", "cursor", (1, 2));
        assert_eq!(unpack("acme", "cursor", &packed), Some((1, 2)));
        assert_eq!(unpack::<(i32, i32)>("other", "cursor", &packed), None);
        assert!((0..packed.len()).all(|cut| unpack::<(i32, i32)>("acme", "cursor", &packed[..cut]).is_none()));
    }
}
