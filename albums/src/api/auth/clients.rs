//! Authenticating the clients of the public API.

use albumd_platform::names::WorkspaceName;
use http::Uri;
use tonic::{Extensions, Request, Status, service::Interceptor};

use super::{bearer::bearer_token, caller::Caller, identity::Identity};
use crate::{
    api::{
        state::Api,
        tokens::{Holder, Operator},
    },
    error::Error,
};

/// The metadata in which a call names its workspace.
const WORKSPACE: &str = "albumd-workspace";

/// How the names of the calls that change nothing begin. Any other call counts as a change.
const READS: [&str; 7] = ["Count", "Find", "Get", "List", "Read", "Search", "Watch"];

/// Refuses a request with no valid token, and leaves its [`Client`] in every other.
#[derive(Clone)]
pub(crate) struct ClientAuthenticator(pub Api);

/// Who has made a request.
#[derive(Clone)]
pub(super) struct Client {
    pub identity: Identity,
    /// The workspace that its metadata names.
    pub named: Option<WorkspaceName>,
    /// Not every call needs a workspace, so only one that does fails with this error.
    pub caller: Result<Caller, Error>,
}

impl Interceptor for ClientAuthenticator {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        let catalog = &self.0.catalog;
        // It is asked first, so that the tokens which are read next are no older than its answer.
        let (is_outdated, access) = (catalog.stored.may_be_outdated(), self.0.access.get());
        let identity = Identity::of(bearer_token(&request)?, &access);
        let identity = identity.map_err(|error| if is_outdated { Error::Outdated } else { error })?;
        let named = named_workspace(&request)?;
        let caller = match (&identity.holder, &named) {
            (_, Some(workspace)) | (Holder::Workspace(workspace, _), None) => {
                match is_outdated && !catalog.is_in_a_file(workspace) {
                    true => Err(Error::Outdated),
                    false => Caller::new(identity.clone(), workspace, &access),
                }
            }
            _ => Err(Error::Invalid(WORKSPACE, "the token is for all workspaces, so name one in this metadata".into())),
        };
        request.extensions_mut().insert(Client { identity, named, caller });
        Ok(request)
    }
}

/// The middleware that lets a handler know which call it serves, which tonic does not say.
pub(crate) async fn keep_uri(mut request: axum::extract::Request) -> axum::extract::Request {
    let uri = request.uri().clone();
    request.extensions_mut().insert(uri);
    request
}

fn named_workspace(request: &Request<()>) -> Result<Option<WorkspaceName>, Error> {
    let mut values = request.metadata().get_all(WORKSPACE).iter();
    match (values.next().map(|value| value.to_str().map(str::trim)), values.next()) {
        (None | Some(Ok("")), None) => Ok(None),
        (Some(Ok(name)), None) => Ok(Some(name.into())),
        _ => Err(Error::Invalid(WORKSPACE, "expected the name of one workspace".into())),
    }
}

impl Client {
    pub(super) const MISSING: Error = Error::Unauthenticated("the call was not authenticated");

    fn of<T>(request: Request<T>) -> Result<(Self, Extensions, T), Error> {
        let (_, mut extensions, message) = request.into_parts();
        Ok((extensions.remove().ok_or(Self::MISSING)?, extensions, message))
    }
}

impl Caller {
    /// Splits a request that needs a workspace into its caller and its message.
    ///
    /// An operator's change is logged here, before it is made, since it may go on after its caller has left.
    pub(crate) fn of<T>(request: Request<T>) -> Result<(Self, T), Error> {
        let (Client { identity, caller, .. }, extensions, message) = Client::of(request)?;
        let caller = caller?;
        if let Holder::Operator(operator) = identity.holder {
            let path = extensions.get().map(Uri::path).unwrap_or_default();
            let call = path.rsplit('/').next().unwrap_or_default();
            if !READS.iter().any(|verb| call.starts_with(verb)) {
                tracing::info!(call, workspace = &**caller.workspace().name(), %operator, "an operator makes a change");
            }
        }
        Ok((caller, message))
    }
}

impl Operator {
    /// Splits a request that needs one of `operator_tokens` into its caller and its message.
    pub(crate) fn of<T>(request: Request<T>) -> Result<(Self, T), Error> {
        let (client, _, message) = Client::of(request)?;
        match client.identity.holder {
            Holder::Operator(operator) => Ok((operator, message)),
            _ => Err(Error::Denied("this needs one of operator_tokens")),
        }
    }
}
