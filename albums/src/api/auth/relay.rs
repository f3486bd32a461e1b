//! Authenticating intake.

use albumd_platform::{secret::Secrets, server::CertifiedPeer};
use tonic::{Request, Status, service::Interceptor};

use super::bearer::bearer_token;
use crate::settings::Settings;

/// Admits only a relay token and, if `relay_client_ca` is set, only over a connection with a client certificate.
#[derive(Clone)]
pub(crate) struct RelayAuthenticator {
    tokens: Secrets,
    needs_certificate: bool,
}

impl RelayAuthenticator {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self { tokens: settings.relay_tokens.clone(), needs_certificate: settings.service.relay_client_ca.is_some() }
    }
}

impl Interceptor for RelayAuthenticator {
    fn call(&mut self, request: Request<()>) -> Result<Request<()>, Status> {
        let given = bearer_token(&request)?;
        if !self.tokens.iter().any(|token| token.matches(given.as_bytes())) {
            return Err(Status::unauthenticated("the token is not one of relay_tokens"));
        }
        if self.needs_certificate && request.extensions().get::<CertifiedPeer>().is_none() {
            return Err(Status::unauthenticated("the relay needs a client certificate from relay_client_ca"));
        }
        Ok(request)
    }
}
