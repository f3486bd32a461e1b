//! Authenticating the clients of the public API.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use albumd_platform::{
    identity::{Scope, digest},
    names::WorkspaceName,
    secret::Secrets,
    time::Time,
};
use tonic::{Request, Status, service::Interceptor};

use super::{
    bearer::bearer_token,
    caller::{Caller, Role},
};
use crate::{api::state::Api, error::Error, settings::WorkspaceSettings, signing::Grant};

/// Tokens are looked up by their hashes, so that the time a look-up takes says nothing about any token.
#[derive(PartialEq, Eq, Hash)]
struct TokenHash([u8; 32]);

impl TokenHash {
    fn of(token: &str) -> Self {
        Self(digest(&[token.as_bytes()]))
    }
}

/// Refuses a request with no valid token, and leaves a [`Caller`] in every other.
#[derive(Clone)]
pub(crate) struct ClientAuthenticator {
    api: Api,
    configured_tokens: Arc<HashMap<TokenHash, Caller>>,
}

impl ClientAuthenticator {
    /// `settings` must have each of the API's workspaces.
    pub(crate) fn new(api: Api, settings: &BTreeMap<WorkspaceName, WorkspaceSettings>) -> Self {
        let mut callers = HashMap::new();
        for (name, served) in api.workspaces.iter() {
            let mut admit = |tokens: &Secrets, role: Role| {
                let caller = Caller { served: served.clone(), visible: Scope::default(), expires_at: None, role };
                callers.extend(tokens.iter().map(|token| (TokenHash::of(token.expose()), caller.clone())));
            };
            let workspace = &settings[name];
            admit(&workspace.tokens, Role::Reader);
            admit(&workspace.admin_tokens, Role::Admin);
            for (name, consumer) in &workspace.consumers {
                let role = if consumer.push_url.is_some() { Role::Reader } else { Role::Worker(name.clone()) };
                admit(&consumer.tokens, role);
            }
        }
        Self { api, configured_tokens: Arc::new(callers) }
    }

    fn identify(&self, token: &str) -> Result<Caller, Error> {
        match self.configured_tokens.get(&TokenHash::of(token)) {
            Some(caller) => Ok(caller.clone()),
            None => self.identify_browser(token),
        }
    }

    fn identify_browser(&self, token: &str) -> Result<Caller, Error> {
        const UNKNOWN: Error = Error::Unauthenticated("the token is not one of any workspace's");
        let grant = Grant::from_token(token, &self.api.signer).ok_or(UNKNOWN)?;
        if grant.expires_at <= Time::now() {
            return Err(Caller::EXPIRED);
        }
        Ok(Caller {
            served: self.api.workspaces.get(&grant.workspace).ok_or(UNKNOWN)?.clone(),
            visible: grant.scope,
            expires_at: Some(grant.expires_at),
            role: if grant.work_queues { Role::Operator } else { Role::Reader },
        })
    }
}

impl Interceptor for ClientAuthenticator {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        let caller = self.identify(bearer_token(&request)?)?;
        request.extensions_mut().insert(caller);
        Ok(request)
    }
}
