//! An authenticated client, and what it may see and do.

use std::sync::Arc;

use albumd_platform::{identity::Scope, names::ConsumerName, time::Time};
use albumd_proto::v1 as pb;
use tonic::Request;

use crate::{api::state::ServedWorkspace, context::Workspace, error::Error};

/// Every role reads and watches.
#[derive(Clone)]
pub(super) enum Role {
    Reader,
    /// It also resolves reviews and changes jobs.
    Operator,
    /// It does what an operator does, and creates tokens.
    Admin,
    /// It also works on this consumer's jobs.
    Worker(ConsumerName),
}

#[derive(Clone)]
pub(crate) struct Caller {
    pub served: Arc<ServedWorkspace>,
    /// All that it may see. Empty fields match everything.
    pub visible: Scope,
    pub expires_at: Option<Time>,
    pub(super) role: Role,
}

impl Caller {
    pub(crate) const EXPIRED: Error = Error::Unauthenticated("the token has expired");

    /// Splits a request into its caller and its message.
    pub(crate) fn of<T>(request: Request<T>) -> Result<(Self, T), Error> {
        let (_, mut extensions, message) = request.into_parts();
        Ok((extensions.remove().ok_or(Error::Unauthenticated("the call was not authenticated"))?, message))
    }

    pub(crate) fn workspace(&self) -> &Workspace {
        &self.served.workspace
    }

    /// A request's scope filter, with its empty fields filled in from what the caller may see.
    pub(crate) fn narrow(&self, asked: Option<pb::Scope>) -> Result<Scope, Error> {
        let asked = Scope::from(asked.unwrap_or_default());
        let fill = |asked: String, visible: &String| if asked.is_empty() { visible.clone() } else { asked };
        let scope = Scope {
            provider: fill(asked.provider, &self.visible.provider),
            account: fill(asked.account, &self.visible.account),
            conversation: fill(asked.conversation, &self.visible.conversation),
        };
        if self.visible.contains(&scope) { Ok(scope) } else { Err(Error::Denied("the scope is outside the token's")) }
    }

    /// The consumer that it works for.
    pub(crate) fn require_worker(&self) -> Result<&ConsumerName, Error> {
        match &self.role {
            Role::Worker(consumer) => Ok(consumer),
            _ => Err(Error::Denied("only a token of a consumer without push_url can work on jobs")),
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
