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
        signature_of(self.mac_before_body(webhook_id.as_bytes(), timestamp.to_string().as_bytes()).chain_update(body))
    }

    /// The HMAC of a request, which has yet to be given its body.
    pub fn mac_before_body(&self, webhook_id: &[u8], timestamp: &[u8]) -> Hmac<Sha256> {
        [webhook_id, b".", timestamp, b"."].into_iter().fold(self.0.clone(), Mac::chain_update)
    }
}

/// The entry of the `webhook-signature` header for an HMAC that has had its body.
pub fn signature_of(mac: Hmac<Sha256>) -> String {
    format!("v1,{}", STANDARD.encode(mac.finalize().into_bytes()))
}

/// The HMACs in a `webhook-signature` header.
pub fn signatures_in(header: &[u8]) -> Vec<Vec<u8>> {
    let entries = header.split(|byte| *byte == b' ').filter_map(|entry| entry.strip_prefix(b"v1,"));
    entries.filter_map(|entry| STANDARD.decode(entry).ok()).collect()
}
