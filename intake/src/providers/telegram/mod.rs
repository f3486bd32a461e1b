//! The Telegram Bot API.

mod attachments;
mod bot_api;
mod download;
mod forward;
mod kind;
mod poll;
mod press;
mod queues;
mod redact;
mod send;
mod settings;
#[cfg(test)]
mod tests;
mod text;
mod update;
mod webhook;

use std::time::Duration;

use albumd_platform::{address::AddressRule, secret::Secret, time::Time};
use bot_api::CallError;
use futures::future::BoxFuture;
use serde_json::Value;
use settings::{SECRET_HEADER, Telegram};

use super::common::{
    capability::{
        Acknowledging, Files, Forwarding, Head, Polling, Provider, Quoting, SourceError, Verifier, Warning,
        WebhookControl,
    },
    kind::Kind,
    listing::Retries,
    sending::Sending,
    signature::{header, plain_secret},
};
use crate::message::{Item, Skip};

pub(super) const KIND: Kind =
    Kind { quoting: Some((update::PROVIDER, redact::content)), ..Kind::new::<Telegram>("telegram") };

impl Provider for Telegram {
    fn set_up(&mut self, rule: Option<&AddressRule>) -> Result<(), SourceError> {
        self.validate_keys()?;
        self.set_up_clients(rule)
    }

    fn verifier(&self, Head { headers, .. }: Head<'_>, _: Time) -> Option<Verifier> {
        plain_secret(&self.secrets, header(headers, SECRET_HEADER))
    }

    fn sign(&self, _: &str, _: &[u8], _: Time) -> Vec<(&'static str, String)> {
        Vec::from_iter(self.secret().map(|secret| (SECRET_HEADER, secret.expose().into())))
    }

    fn parse(&self, update: &Value) -> Result<Vec<Item>, Skip> {
        update::items(self.bot_id(), update)
    }

    fn warnings<'a>(&'a self, route: &'a str) -> BoxFuture<'a, Vec<Warning>> {
        Box::pin(async move {
            match self.status(route).await {
                Ok(status) => status.warnings.into_iter().map(Warning::Other).collect(),
                Err(error) => {
                    let is_refusal = error.downcast_ref().is_some_and(CallError::refuses_token);
                    let text = format!("cannot see whose webhook the bot has: {error}");
                    vec![if is_refusal { Warning::Refused(text) } else { Warning::NoAnswer(text) }]
                }
            }
        })
    }

    /// A bot has one webhook or one poller. Its id is public, so only the whole token shows that a source has the bot.
    fn exclusive_credential(&self) -> Option<(&'static str, &Secret)> {
        Some(("bot_token", &self.bot_token))
    }

    fn acknowledging(&self) -> Option<&dyn Acknowledging> {
        Some(self)
    }

    fn retries(&self) -> Retries {
        let remedy = "Telegram keeps updates for a day, so ask customers to write again.";
        Retries { last_for: Duration::from_hours(24), remedy }
    }

    fn sending(&self) -> Option<&dyn Sending> {
        Some(self)
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }

    fn polling(&self) -> Option<&dyn Polling> {
        self.polls().then_some(self)
    }

    fn forwarding(&self) -> Option<&dyn Forwarding> {
        self.forward_url.is_some().then_some(self)
    }

    fn quoting(&self) -> Option<&dyn Quoting> {
        Some(self)
    }

    fn webhook_control(&self) -> Option<&dyn WebhookControl> {
        Some(self)
    }
}
