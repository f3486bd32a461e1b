//! Who is calling, and what they may do. The authenticators run as tower layers, before any request is decoded.

mod bearer;
mod caller;
mod clients;
mod relay;

pub(super) use caller::Caller;
pub(crate) use clients::ClientAuthenticator;
pub(super) use relay::RelayAuthenticator;
