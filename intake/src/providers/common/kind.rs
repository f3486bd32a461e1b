//! How a provider's folder registers itself.

use std::sync::Arc;

use albumd_platform::{address::AddressRule, identity::Scope};
use serde::de::DeserializeOwned;

use super::capability::{Provider, SourceError};
use crate::message::{Content, RemovalOf};

/// The providers of albumd's own kinds, present and planned. A kind that takes its provider from the payload may name
/// none of them, or it could change another kind's messages.
pub(crate) const RESERVED_PROVIDERS: [&str; 8] =
    ["telegram-bot", "line-bot", "meta-whatsapp", "meta-messenger", "meta-instagram", "evolution", "waha", "twilio"];

/// Removes what has been deleted or erased from a stored message, and returns whether there was any.
pub(crate) type RedactContent = fn(&Scope, &mut Content, RemovalOf) -> bool;

type Build = fn(config::Value, Option<&AddressRule>) -> Result<Arc<dyn Provider>, SourceError>;

/// One value of a source's `kind` key.
pub(crate) struct Kind {
    pub name: &'static str,
    pub build: Build,
    /// The provider whose stored messages can hold copies of others, and the way to remove those.
    ///
    /// It belongs to the kind and not to a source, because messages outlive their source's configuration.
    pub quoting: Option<(&'static str, RedactContent)>,
}

impl Kind {
    /// The kind whose sources' tables deserialise into `P`.
    pub(crate) const fn new<P: Provider + DeserializeOwned>(name: &'static str) -> Self {
        Self { name, build: build::<P>, quoting: None }
    }
}

fn build<P: Provider + DeserializeOwned>(
    table: config::Value,
    rule: Option<&AddressRule>,
) -> Result<Arc<dyn Provider>, SourceError> {
    let mut provider: P = table.try_deserialize()?;
    provider.set_up(rule)?;
    Ok(Arc::new(provider))
}
