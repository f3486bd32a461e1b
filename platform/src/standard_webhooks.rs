//! Signatures as the Standard Webhooks specification has them.

use base64::{Engine, engine::general_purpose::STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::secret::Secret;

/// What a secret must look like, for an error message.
pub const EXPECTED_SECRET: &str = "expected whsec_ and then base64, as from `openssl rand -base64 32`";

/// The key that signs and verifies requests.
pub struct WebhookKey(Hmac<Sha256>);

impl WebhookKey {
    /// The key that a secret stands for, if it is well formed.
    pub fn of(secret: &Secret) -> Option<Self> {
        let text = secret.expose();
        let key = STANDARD.decode(text.strip_prefix("whsec_").unwrap_or(text)).ok().filter(|key| !key.is_empty())?;
        Hmac::new_from_slice(&key).ok().map(Self)
    }

    /// One entry of the `webhook-signature` header.
    pub fn sign(&self, webhook_id: &str, timestamp: i64, body: &[u8]) -> String {
        let mac = self.mac(webhook_id.as_bytes(), timestamp.to_string().as_bytes(), body);
        format!("v1,{}", STANDARD.encode(mac.finalize().into_bytes()))
    }

    /// Whether any entry of a `webhook-signature` header is this key's.
    pub fn verifies(&self, webhook_id: &[u8], timestamp: &[u8], body: &[u8], header: &[u8]) -> bool {
        let mac = self.mac(webhook_id, timestamp, body);
        let entries = header.split(|byte| *byte == b' ').filter_map(|entry| entry.strip_prefix(b"v1,"));
        entries
            .filter_map(|entry| STANDARD.decode(entry).ok())
            .any(|signature| mac.clone().verify_slice(&signature).is_ok())
    }

    fn mac(&self, webhook_id: &[u8], timestamp: &[u8], body: &[u8]) -> Hmac<Sha256> {
        [webhook_id, b".", timestamp, b".", body].into_iter().fold(self.0.clone(), Mac::chain_update)
    }
}
