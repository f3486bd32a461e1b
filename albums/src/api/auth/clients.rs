//! Authenticating the clients of the public API.

use albumd_platform::current::Current;
use tonic::{Request, Status, service::Interceptor};

use super::{bearer::bearer_token, caller::Caller};
use crate::api::state::Access;

/// Refuses a request with no valid token, and leaves a [`Caller`] in every other.
#[derive(Clone)]
pub(crate) struct ClientAuthenticator(pub Current<Access>);

impl Interceptor for ClientAuthenticator {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        let caller = Caller::with_token(bearer_token(&request)?, &self.0.get())?;
        request.extensions_mut().insert(caller);
        Ok(request)
    }
}
