//! Signing a push as the Standard Webhooks specification says.

use albumd_platform::secret::Secret;
use base64::{Engine, engine::general_purpose::STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

pub(crate) struct PushKey(Hmac<Sha256>);

impl PushKey {
    /// The key that one of `push_secrets` stands for, if it is well formed.
    pub(crate) fn of(secret: &Secret) -> Option<Self> {
        let text = secret.expose();
        let key = STANDARD.decode(text.strip_prefix("whsec_").unwrap_or(text)).ok().filter(|key| !key.is_empty())?;
        Hmac::new_from_slice(&key).ok().map(Self)
    }

    /// One entry of the `webhook-signature` header.
    pub(crate) fn sign(&self, webhook_id: &str, timestamp: i64, body: &str) -> String {
        let mac = self.0.clone().chain_update(format!("{webhook_id}.{timestamp}.")).chain_update(body);
        format!("v1,{}", STANDARD.encode(mac.finalize().into_bytes()))
    }
}
