//! WAHA, a WhatsApp gateway with the engines WEBJS, NOWEB and GOWS.

mod engine;
mod event;
mod files;
mod settings;
#[cfg(test)]
mod tests;

use albumd_platform::time::Time;
use futures::future::BoxFuture;
use hmac::{Hmac, Mac};
use serde_json::{Value, json};
use settings::Waha;
use sha2::Sha512;

use super::common::{
    capability::{Cleaning, Files, Head, Provider, SourceError, Verifier},
    cleaning::Cleaner,
    json::{remove, remove_everywhere},
    kind::Kind,
    signature::{header, hmac_of_body, mac, require_secrets},
    whatsapp::{NEVER_STORED, remove_repeated_edits},
};
use crate::message::{Item, Skip};

pub(super) const KIND: Kind = Kind::new::<Waha>("waha");

const SIGNATURE: &str = "x-webhook-hmac";

/// The operator's free-form data, and more copies of other messages.
const ALSO_NEVER_STORED: &[&str] = &["metadata", "quotedMsg", "before"];
static CLEANER: Cleaner = Cleaner::removing(&[NEVER_STORED, ALSO_NEVER_STORED]);

impl Provider for Waha {
    fn validate(&self) -> Result<(), SourceError> {
        require_secrets(&self.secrets)?;
        self.api_url.validate()
    }

    fn verifier(&self, Head { headers, .. }: Head<'_>, _: Time) -> Option<Verifier> {
        hmac_of_body::<Hmac<Sha512>>(&self.secrets, hex::decode(header(headers, SIGNATURE)).ok()?)
    }

    fn sign(&self, _: &str, body: &[u8], _: Time) -> Vec<(&'static str, String)> {
        vec![(SIGNATURE, hex::encode(mac::<Hmac<Sha512>>(&self.secrets[0], body).finalize().into_bytes()))]
    }

    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip> {
        Ok(vec![event::item(payload)?])
    }

    fn warnings<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Vec<String>> {
        Box::pin(self.try_api_key())
    }

    fn cleaning(&self) -> Option<&dyn Cleaning> {
        Some(self)
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }
}

impl Cleaning for Waha {
    fn clean(&self, body: &[u8]) -> Vec<Vec<u8>> {
        vec![CLEANER.clean(body, |event| {
            // Nothing is known of what the other events hold, and albumd has no use for it.
            if matches!(event::Event::of(event), Err(Skip::Ignored(_))) {
                remove(event, "", &["payload"]);
            }
            let deleted_id = event["payload"]["before"]["id"].clone();
            remove_repeated_edits(event);
            remove_everywhere(event, &[NEVER_STORED, ALSO_NEVER_STORED].concat());
            if let Some(Value::Object(quoted)) = event.pointer_mut("/payload/replyTo") {
                quoted.retain(|name, _| name == "id" || name == "participant");
            }
            if deleted_id.is_string() {
                event["payload"]["before"] = json!({ "id": deleted_id });
            }
        })]
    }
}
