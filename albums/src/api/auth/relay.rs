//! Authenticating intake.

use albumd_platform::{current::Current, secret::Secret, server::CertifiedPeer};
use futures::FutureExt;
use tonic::{Request, Status, service::Interceptor};

use super::bearer::bearer_token;
use crate::{api::state::Access, ingest::AccessWithdrawn};

/// Admits only a relay token and, if `relay_client_ca` is set, only over a connection with a client certificate.
#[derive(Clone)]
pub(crate) struct RelayAuthenticator(pub Current<Access>);

impl Interceptor for RelayAuthenticator {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        let (access, given) = (self.0.clone(), Secret::from(bearer_token(&request)?));
        let has_certificate = request.extensions().get::<CertifiedPeer>().is_some();
        check(&access.get(), &given, has_certificate)?;
        let withdrawn = async move { access.until(|access| check(access, &given, has_certificate).is_err()).await };
        request.extensions_mut().insert(AccessWithdrawn(withdrawn.boxed().shared()));
        Ok(request)
    }
}

fn check(access: &Access, given: &Secret, has_certificate: bool) -> Result<(), Status> {
    if !access.relay_tokens.iter().any(|token| token.matches(given.expose().as_bytes())) {
        return Err(Status::unauthenticated("the token is not one of relay_tokens"));
    }
    if access.relay_needs_certificate && !has_certificate {
        return Err(Status::unauthenticated("the relay needs a client certificate from relay_client_ca"));
    }
    Ok(())
}
