//! An authenticated client, and what it may see and do.

use std::{sync::Arc, time::Duration};

use albumd_platform::{identity::Scope, names::ConsumerName, people::ScopeFilter, secret::Secret, time::Time};
use albumd_proto::v1 as pb;
use tonic::Request;

use crate::{
    api::{
        state::{Access, Api, ServedWorkspace},
        tokens::Role,
    },
    context::Workspace,
    error::Error,
    signing::Grant,
};

#[derive(Clone)]
pub(crate) struct Caller {
    pub served: Arc<ServedWorkspace>,
    /// What its token is limited to. Empty fields match everything.
    pub scope: Scope,
    pub expires_at: Option<Time>,
    role: Role,
    token: Secret,
}

impl Caller {
    pub(super) fn with_token(token: &str, access: &Access) -> Result<Self, Error> {
        const UNKNOWN: Error = Error::Unauthenticated("the token is not one of any workspace's");
        let (workspace, role, scope, expires_at) = match access.tokens.holder_of(token) {
            Some((workspace, role)) => (workspace.clone(), role.clone(), Scope::default(), None),
            None => {
                let Grant { workspace, scope, work_queues, expires_at } =
                    Grant::from_token(token, &access.signer).ok_or(UNKNOWN)?;
                (workspace, if work_queues { Role::Operator } else { Role::Reader }, scope, Some(expires_at))
            }
        };
        if expires_at.is_some_and(|end| end <= Time::now()) {
            return Err(Error::TokenExpired);
        }
        let served = access.workspaces.get(&workspace).ok_or(UNKNOWN)?.clone();
        Ok(Self { served, scope, expires_at, role, token: token.into() })
    }

    /// Resolves when a call that waits or streams must end: at shutdown, or once its token has expired or been withdrawn.
    pub(crate) fn cut_off(&self, api: &Api) -> impl Future<Output = Error> + Send + use<> {
        let (stopping, access, caller) = (api.tasks.stopping(), api.access.clone(), self.clone());
        let expiry = tokio::time::sleep(self.expires_at.map_or(Duration::MAX, |end| end.since(Time::now())));
        async move {
            tokio::select! {
                biased;
                () = stopping => Error::Stopping,
                () = expiry => Error::TokenExpired,
                () = access.until(|access| !caller.is_admitted_by(access)) => Error::Unauthenticated("the token has been withdrawn"),
            }
        }
    }

    /// A token that has moved to another workspace or consumer counts as withdrawn from this one.
    fn is_admitted_by(&self, access: &Access) -> bool {
        Self::with_token(self.token.expose(), access).is_ok_and(|now| {
            Arc::ptr_eq(&now.served, &self.served) && (now.role == self.role || !matches!(self.role, Role::Worker(_)))
        })
    }

    /// Splits a request into its caller and its message.
    pub(crate) fn of<T>(request: Request<T>) -> Result<(Self, T), Error> {
        let (_, mut extensions, message) = request.into_parts();
        Ok((extensions.remove().ok_or(Error::Unauthenticated("the call was not authenticated"))?, message))
    }

    pub(crate) fn workspace(&self) -> &Workspace {
        &self.served.workspace
    }

    /// All that it may see.
    pub(crate) async fn visible(&self) -> Result<ScopeFilter, Error> {
        self.narrow(None).await
    }

    /// A request's scope filter, with its empty fields filled in from what the caller may see.
    pub(crate) async fn narrow(&self, asked: Option<pb::Scope>) -> Result<ScopeFilter, Error> {
        const OUTSIDE: Error = Error::Denied("the scope is outside the token's");
        let asked = Scope::from(asked.unwrap_or_default());
        let within = |asked: &str, own: &str| match (asked, own) {
            (only, "") | ("", only) => Some(only.to_owned()),
            _ => (asked == own).then(|| own.into()),
        };
        let scope = Scope {
            provider: within(&asked.provider, &self.scope.provider).ok_or(OUTSIDE)?,
            account: within(&asked.account, &self.scope.account).ok_or(OUTSIDE)?,
            conversation: within(&asked.conversation, &self.scope.conversation)
                .unwrap_or(self.scope.conversation.clone()),
        };
        let filter = self.workspace().store.scope_filter(&scope).await?.limited_to(&self.scope);
        let is_same_person =
            filter.conversation.people.iter().any(|person| person.is_meant_by(&asked.conversation, &scope));
        if is_same_person || ["", &scope.conversation].contains(&&*asked.conversation) {
            Ok(filter)
        } else {
            Err(OUTSIDE)
        }
    }

    /// The consumer that it works for.
    pub(crate) fn require_worker(&self) -> Result<&ConsumerName, Error> {
        match &self.role {
            Role::Worker(consumer) => Ok(consumer),
            _ => Err(Error::Denied("only a token of a consumer without push_url can work on jobs")),
        }
    }

    /// The consumer for which it may pause, if it names this one. An empty name stands for all that it may pause for.
    pub(crate) fn consumer_to_pause<'a>(&'a self, asked: &'a str) -> Result<&'a str, Error> {
        match &self.role {
            Role::Worker(own) | Role::PushEndpoint(own) if ["", own].contains(&asked) => Ok(own),
            Role::Worker(_) | Role::PushEndpoint(_) => {
                Err(Error::Denied("a consumer's token can pause only for itself"))
            }
            _ => self.require_operator().map(|()| asked),
        }
    }

    pub(crate) fn require_operator(&self) -> Result<(), Error> {
        match self.role {
            Role::Operator | Role::Admin => Ok(()),
            _ => Err(Error::Denied("this needs one of admin_tokens, or a browser token with work_queues")),
        }
    }

    pub(crate) fn require_admin(&self) -> Result<(), Error> {
        match self.role {
            Role::Admin => Ok(()),
            _ => Err(Error::Denied("this needs one of admin_tokens")),
        }
    }
}
