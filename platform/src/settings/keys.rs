//! Encrypting stored settings with `settings_keys`, by AES-256-GCM.

use anyhow::{Context, anyhow, ensure};
use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};

use crate::{identity::digest, secret::Secrets};

/// A key is hashed and not stretched, so it must be too long to guess.
const SHORTEST_KEY: usize = 32;

type KeyId = [u8; 8];

/// The first encrypts, and any decrypts. What is encrypted is a key's id, a nonce and the ciphertext.
#[derive(Default)]
pub struct Keys(Vec<(KeyId, RandomizedNonceKey)>);

impl Keys {
    /// There may be none.
    pub fn new(secrets: &Secrets) -> anyhow::Result<Self> {
        let key = |secret: &str| {
            ensure!(secret.len() >= SHORTEST_KEY, "settings_keys: a key is at least {SHORTEST_KEY} random characters");
            let bytes: [u8; 32] = digest(&[b"settings key", secret.as_bytes()]);
            Ok((digest(&[&bytes]), RandomizedNonceKey::new(&AES_256_GCM, &bytes).map_err(|_| anyhow!("bad key"))?))
        };
        Ok(Self(secrets.iter().map(|secret| key(secret.expose())).collect::<anyhow::Result<_>>()?))
    }

    /// Without a key, no workspace can come through the API.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The result opens only under the same workspace's name.
    pub fn seal(&self, workspace: &str, mut plain: Vec<u8>) -> anyhow::Result<Vec<u8>> {
        let (id, key) = self.0.first().context("settings_keys: one is needed")?;
        let nonce =
            key.seal_in_place_append_tag(Aad::from(workspace), &mut plain).map_err(|_| anyhow!("cannot encrypt"))?;
        Ok([&id[..], nonce.as_ref(), &plain].concat())
    }

    /// Fails with a message for the operator.
    pub fn open(&self, workspace: &str, sealed: &[u8]) -> anyhow::Result<Vec<u8>> {
        let damaged = || anyhow!("the stored settings of the workspace {workspace} are damaged");
        let key = self.key_of(workspace, sealed)?;
        let (nonce, text) = sealed[size_of::<KeyId>()..].split_first_chunk::<NONCE_LEN>().ok_or_else(damaged)?;
        let mut text = text.to_vec();
        Ok(key.open_in_place(Nonce::from(nonce), Aad::from(workspace), &mut text).map_err(|_| damaged())?.to_vec())
    }

    pub(super) fn key_of(&self, workspace: &str, sealed: &[u8]) -> anyhow::Result<&RandomizedNonceKey> {
        self.0.iter().find(|(id, _)| sealed.starts_with(id)).map(|(_, key)| key).with_context(|| {
            format!("settings_keys: none is the key that the workspace {workspace} was stored with, so put that back")
        })
    }

    /// Whether the first key has encrypted this.
    pub(super) fn has_sealed(&self, sealed: &[u8]) -> bool {
        self.0.first().is_some_and(|(id, _)| sealed.starts_with(id))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &str = "old-key-0123456789abcdef0123456789";
    const NEW: &str = "new-key-0123456789abcdef0123456789";

    #[test]
    fn settings_open_with_any_listed_key_and_only_under_their_own_name() {
        let sealed = Keys::new(&[OLD].into()).unwrap().seal("shop", b"a secret".into()).unwrap();
        assert!(!sealed.windows(6).any(|bytes| bytes == b"secret"));
        let (both, new) = (Keys::new(&[NEW, OLD].into()).unwrap(), Keys::new(&[NEW].into()).unwrap());
        assert_eq!((both.open("shop", &sealed).unwrap(), both.has_sealed(&sealed)), (b"a secret".into(), false));
        assert!(both.open("rival", &sealed).unwrap_err().to_string().contains("damaged"));
        assert!(new.open("shop", &sealed).unwrap_err().to_string().starts_with("settings_keys: none is the key"));
        assert!(Keys::new(&["short"].into()).is_err());
    }
}
