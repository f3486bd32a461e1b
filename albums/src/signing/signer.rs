//! Signatures made with `signing_secrets`.

use albumd_platform::secret::Secrets;
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use serde::{Serialize, de::DeserializeOwned};
use sha2::Sha256;

/// Signs with the first secret and accepts any, so that secrets can be rotated.
#[derive(Clone)]
pub(crate) struct Signer(Vec<Hmac<Sha256>>);

impl Signer {
    pub(crate) fn new(secrets: &Secrets) -> anyhow::Result<Self> {
        anyhow::ensure!(!secrets.is_empty(), "albums.signing_secrets: at least one is needed, to sign URLs and tokens");
        let keys = secrets.iter().map(|secret| Hmac::new_from_slice(secret.expose().as_bytes()));
        Ok(Self(keys.collect::<Result<_, _>>()?))
    }

    /// `purpose` keeps a signature from being good for anything else.
    pub(super) fn sign(&self, purpose: &str, text: &str) -> String {
        URL_SAFE_NO_PAD.encode(mac(&self.0[0], purpose, text).finalize().into_bytes())
    }

    pub(super) fn verify(&self, purpose: &str, text: &str, signature: &str) -> bool {
        let Ok(signature) = URL_SAFE_NO_PAD.decode(signature) else { return false };
        self.0.iter().any(|key| mac(key, purpose, text).verify_slice(&signature).is_ok())
    }

    /// Encodes a value so that its bearer can read it but not change it.
    pub(super) fn seal(&self, purpose: &str, value: impl Serialize) -> String {
        let text = URL_SAFE_NO_PAD.encode(rmp_serde::to_vec(&value).expect("tokens hold only plain data"));
        format!("{text}.{}", self.sign(purpose, &text))
    }

    pub(super) fn unseal<T: DeserializeOwned>(&self, purpose: &str, sealed: &str) -> Option<T> {
        let (text, _) = sealed.split_once('.').filter(|(text, signature)| self.verify(purpose, text, signature))?;
        rmp_serde::from_slice(&URL_SAFE_NO_PAD.decode(text).ok()?).ok()
    }
}

fn mac(key: &Hmac<Sha256>, purpose: &str, text: &str) -> Hmac<Sha256> {
    key.clone().chain_update(purpose).chain_update("\n").chain_update(text)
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
}
