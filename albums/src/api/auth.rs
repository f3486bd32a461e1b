//! Who is calling. The [`Authenticator`] runs as a tower layer, and leaves a [`Caller`] in each request.

use std::{collections::HashMap, sync::Arc};

use albumd_platform::{
    identity::{Scope, digest},
    secret::Secrets,
    time::Time,
};
use serde::{Deserialize, Serialize};
use tonic::{Request, Status, service::Interceptor};

use super::Error;
use crate::{WorkspaceSettings, jobs::Desk, service::Workspace, signing::Signer};

const BROWSER_TOKEN: &str = "browser token";

#[derive(Clone, PartialEq)]
enum Role {
    Reader,
    /// Also resolves reviews and requeues jobs.
    Operator,
    /// Also creates tokens.
    Admin,
    Worker(String),
}

#[derive(Clone)]
pub(super) struct Caller {
    pub desk: Arc<Desk>,
    /// All that it may see. Empty fields match everything.
    pub limit: Scope,
    pub expires_at: Option<Time>,
    role: Role,
}

/// What a browser token says.
#[derive(Serialize, Deserialize)]
pub(crate) struct Grant {
    pub workspace: String,
    pub limit: Scope,
    pub work_queues: bool,
    pub expires_at: Time,
}

impl Grant {
    pub(crate) fn token(&self, signer: &Signer) -> String {
        signer.seal(BROWSER_TOKEN, self)
    }
}

#[derive(Clone)]
pub(crate) struct Authenticator(Arc<Credentials>);

struct Credentials {
    /// By the token's hash, so that the time a look-up takes says nothing about any token.
    callers: HashMap<[u8; 32], Caller>,
    desks: HashMap<String, Arc<Desk>>,
    signer: Signer,
}

impl Authenticator {
    pub(crate) fn new<'a>(
        signer: Signer,
        workspaces: impl Iterator<Item = (&'a Arc<Desk>, &'a WorkspaceSettings)>,
    ) -> Self {
        let (mut callers, mut desks) = (HashMap::new(), HashMap::new());
        for (desk, settings) in workspaces {
            let mut admit = |tokens: &Secrets, role: Role| {
                let caller = Caller { desk: desk.clone(), limit: Scope::default(), expires_at: None, role };
                callers.extend(tokens.iter().map(|token| (digest(&[token.expose().as_bytes()]), caller.clone())));
            };
            admit(&settings.tokens, Role::Reader);
            admit(&settings.admin_tokens, Role::Admin);
            for (name, consumer) in &settings.consumers {
                admit(
                    &consumer.tokens,
                    if consumer.push_url.is_some() { Role::Reader } else { Role::Worker(name.clone()) },
                );
            }
            desks.insert(desk.workspace.name.clone(), desk.clone());
        }
        Self(Arc::new(Credentials { callers, desks, signer }))
    }

    fn identify(&self, token: &str) -> Result<Caller, Error> {
        if let Some(caller) = self.0.callers.get(&digest(&[token.as_bytes()])) {
            return Ok(caller.clone());
        }
        const UNKNOWN: Error = Error::Unauthenticated("the token is not one of any workspace's");
        let grant: Grant = self.0.signer.unseal(BROWSER_TOKEN, token).ok_or(UNKNOWN)?;
        if grant.expires_at <= Time::now() {
            return Err(Caller::EXPIRED);
        }
        Ok(Caller {
            desk: self.0.desks.get(&grant.workspace).ok_or(UNKNOWN)?.clone(),
            limit: grant.limit,
            expires_at: Some(grant.expires_at),
            role: if grant.work_queues { Role::Operator } else { Role::Reader },
        })
    }
}

impl Interceptor for Authenticator {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        let caller = self.identify(bearer(&request)?)?;
        request.extensions_mut().insert(caller);
        Ok(request)
    }
}

/// A request's bearer token.
pub(crate) fn bearer(request: &Request<()>) -> Result<&str, Error> {
    let header = request.metadata().get("authorization").and_then(|value| value.to_str().ok()?.trim().split_once(' '));
    let token = header.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
    token.ok_or(Error::Unauthenticated("send the metadata \"authorization: Bearer <token>\""))
}

impl Caller {
    pub(super) const EXPIRED: Error = Error::Unauthenticated("the token has expired");

    /// Splits a request into its caller and its message.
    pub(super) fn of<T>(request: Request<T>) -> Result<(Self, T), Error> {
        let (_, mut extensions, message) = request.into_parts();
        Ok((extensions.remove().ok_or(Error::Unauthenticated("the call was not authenticated"))?, message))
    }

    pub(super) fn workspace(&self) -> &Arc<Workspace> {
        &self.desk.workspace
    }

    /// A request's scope filter, narrowed to what the caller may see.
    pub(super) fn narrow(&self, asked: Option<albumd_proto::v1::Scope>) -> Result<Scope, Error> {
        let (asked, limit) = (Scope::from(asked.unwrap_or_default()), &self.limit);
        let field = |asked: String, limit: &String| if asked.is_empty() { limit.clone() } else { asked };
        let scope = Scope {
            provider: field(asked.provider, &limit.provider),
            account: field(asked.account, &limit.account),
            conversation: field(asked.conversation, &limit.conversation),
        };
        if limit.contains(&scope) { Ok(scope) } else { Err(Error::Denied("the scope is outside the token's")) }
    }

    pub(super) fn consumer(&self) -> Result<&str, Error> {
        match &self.role {
            Role::Worker(consumer) => Ok(consumer),
            _ => Err(Error::Denied("only a token of a consumer without push_url can work on jobs")),
        }
    }

    pub(super) fn require_operator(&self) -> Result<(), Error> {
        let may = matches!(self.role, Role::Operator | Role::Admin);
        may.then_some(()).ok_or(Error::Denied("this needs one of admin_tokens, or a browser token with work_queues"))
    }

    pub(super) fn require_admin(&self) -> Result<(), Error> {
        (self.role == Role::Admin).then_some(()).ok_or(Error::Denied("this needs one of admin_tokens"))
    }
}
