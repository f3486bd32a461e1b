//! Who is calling, and what they may do. The authenticators run as tower layers, before any request is decoded.

mod bearer;
mod caller;
mod clients;
mod identity;
mod relay;
mod worker;

pub(super) use caller::Caller;
pub(crate) use clients::ClientAuthenticator;
pub(super) use clients::keep_uri;
pub(super) use relay::RelayAuthenticator;
pub(super) use worker::Worker;

pub(super) use super::tokens::Operator;
