//! Authenticating intake.

use albumd_platform::{current::Current, secret::Secret, server::CertifiedPeer};
use tonic::{Request, Status, service::Interceptor};

use super::bearer::bearer_token;
use crate::api::state::Access;

/// Admits only a relay token and, if `relay_client_ca` is set, only over a connection with a client certificate.
#[derive(Clone)]
pub(crate) struct RelayAuthenticator(pub Current<Access>);

impl Interceptor for RelayAuthenticator {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        let has_certificate = request.extensions().get::<CertifiedPeer>().is_some();
        let caller = RelayCaller { access: self.0.clone(), token: bearer_token(&request)?.into(), has_certificate };
        caller.check(&self.0.get())?;
        request.extensions_mut().insert(caller);
        Ok(request)
    }
}

/// What intake has presented, which is in the extensions of each request that is admitted.
#[derive(Clone)]
pub(crate) struct RelayCaller {
    access: Current<Access>,
    token: Secret,
    has_certificate: bool,
}

impl RelayCaller {
    fn check(&self, access: &Access) -> Result<(), Status> {
        if !access.relay_tokens.iter().any(|token| token.matches(self.token.expose().as_bytes())) {
            return Err(Status::unauthenticated("the token is not one of relay_tokens"));
        }
        if access.relay_needs_certificate && !self.has_certificate {
            return Err(Status::unauthenticated("the relay needs a client certificate from relay_client_ca"));
        }
        Ok(())
    }

    /// Resolves once a reload has withdrawn its token, or asks for a certificate that it lacks.
    pub(crate) async fn refused(self) {
        self.access.until(|access| self.check(access).is_err()).await;
    }
}
