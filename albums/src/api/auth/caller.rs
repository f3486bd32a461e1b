//! An authenticated client in one workspace, and what it may see and do there.

use std::sync::Arc;

use albumd_platform::{
    identity::Scope,
    names::{ConsumerName, WorkspaceName},
    people::ScopeFilter,
    time::Time,
};
use albumd_proto::v1 as pb;

use super::identity::{Identity, WITHDRAWN};
use crate::{
    api::{
        state::{Access, Api, ServedWorkspace},
        tokens::{Holder, Role},
    },
    context::Workspace,
    error::Error,
    rules::jobs::Conflict,
};

pub(super) const NOT_A_WORKER: Error = Error::Denied("only a token of a consumer without push_url can work on jobs");

#[derive(Clone)]
pub(crate) struct Caller {
    pub served: Arc<ServedWorkspace>,
    /// What its token is limited to. Empty fields match everything.
    pub scope: Scope,
    pub expires_at: Option<Time>,
    /// When its workspace's name was last deleted, as far as was known when it was let in.
    pub last_deletion: Time,
    role: Role,
    identity: Identity,
}

impl Caller {
    pub(super) fn new(identity: Identity, workspace: &WorkspaceName, access: &Access) -> Result<Self, Error> {
        let role = match &identity.holder {
            Holder::Workspace(own, role) if own == workspace => role.clone(),
            Holder::Workspace(..) => return Err(Error::Denied("the token is not for the workspace that was named")),
            Holder::Operator(_) => Role::Admin,
            Holder::SharedConsumer(consumer) => access.tokens.role_of(workspace, consumer),
        };
        let absent = || match (&identity.holder, access.unserved.get(workspace)) {
            (Holder::Operator(_), Some(why)) => Error::Conflict(Conflict::NotServed, why.clone()),
            _ => Error::NotFound("workspace"),
        };
        let served = access.workspaces.get(workspace).ok_or_else(absent)?.clone();
        let (scope, expires_at) = (identity.scope.clone(), identity.expires_at);
        Ok(Self { served, scope, expires_at, last_deletion: access.tokens.last_deletion(workspace), role, identity })
    }

    /// Resolves when a call that waits or streams must end: at shutdown, once its token has expired or been withdrawn,
    /// or when its workspace has left.
    ///
    /// A token that has moved to another workspace or consumer counts as withdrawn from this one.
    pub(crate) fn cut_off(&self, api: &Api) -> impl Future<Output = Error> + Send + use<> {
        let Self { served, role, .. } = self.clone();
        self.identity.cut_off(api, move |identity, access| {
            let gone =
                if let Holder::Workspace(..) = identity.holder { WITHDRAWN } else { Error::NotFound("workspace") };
            let is_the_same = |now: &Self| Arc::ptr_eq(&now.served, &served);
            let now = match Self::new(identity, served.workspace.name(), access) {
                Err(not_served @ Error::Conflict(..)) => return Err(not_served),
                now => now.ok().filter(is_the_same).ok_or(gone)?,
            };
            if now.role == role || !matches!(role, Role::Worker(_)) { Ok(()) } else { Err(WITHDRAWN) }
        })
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
            _ => Err(NOT_A_WORKER),
        }
    }

    /// The consumer for which it may pause, if it names this one. An empty name stands for all that it may pause for.
    pub(crate) fn consumer_to_pause<'a>(&'a self, asked: &'a str) -> Result<&'a str, Error> {
        match &self.role {
            Role::Worker(own) | Role::PushEndpoint(own) if ["", own].contains(&asked) => Ok(own),
            Role::Worker(_) | Role::PushEndpoint(_) => {
                Err(Error::Denied("a consumer's token can pause only for itself"))
            }
            _ => self.require_work_queues().map(|()| asked),
        }
    }

    pub(crate) fn require_work_queues(&self) -> Result<(), Error> {
        match self.role {
            Role::Reviewer | Role::Admin => Ok(()),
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
