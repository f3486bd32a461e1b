//! Authenticating intake.

use albumd_platform::{current::Current, server::CertifiedPeer};
use tonic::{Request, Status, service::Interceptor};

use super::bearer::bearer_token;
use crate::api::state::Access;

/// Admits only a relay token and, if `relay_client_ca` is set, only over a connection with a client certificate.
#[derive(Clone)]
pub(crate) struct RelayAuthenticator(pub Current<Access>);

impl Interceptor for RelayAuthenticator {
    fn call(&mut self, request: Request<()>) -> Result<Request<()>, Status> {
        let (access, given) = (self.0.get(), bearer_token(&request)?);
        if !access.relay_tokens.iter().any(|token| token.matches(given.as_bytes())) {
            return Err(Status::unauthenticated("the token is not one of relay_tokens"));
        }
        if access.relay_needs_certificate && request.extensions().get::<CertifiedPeer>().is_none() {
            return Err(Status::unauthenticated("the relay needs a client certificate from relay_client_ca"));
        }
        Ok(request)
    }
}
