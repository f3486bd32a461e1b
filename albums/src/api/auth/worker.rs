//! A client of `WorkService`, which works in one workspace or in all.

use std::{sync::Arc, time::Duration};

use albumd_platform::names::{ConsumerName, WorkspaceName};
use tonic::Extensions;

use super::{
    caller::{Caller, NOT_A_WORKER},
    clients::Client,
    identity::{Identity, WITHDRAWN},
};
use crate::{
    api::{
        state::{Access, Api},
        tokens::{Holder, Role},
    },
    error::Error,
    jobs::JobQueue,
    rules::jobs::LeaseId,
};

/// How long a replica may take to learn of a new workspace.
const TIME_TO_FOLLOW: Duration = Duration::from_secs(5);

pub(crate) enum Worker {
    InWorkspace(Caller),
    InPool(PoolWorker),
}

/// A shared consumer's token that names no workspace, or one that this replica does not serve.
pub(crate) struct PoolWorker {
    pub consumer: ConsumerName,
    identity: Identity,
    named: Option<WorkspaceName>,
}

impl Worker {
    /// The worker that has made the request with these extensions.
    pub(crate) fn of(request: &Extensions, api: &Api) -> Result<Self, Error> {
        let Client { identity, named, caller } = request.get().cloned().ok_or(Client::MISSING)?;
        match (caller, identity.holder.clone()) {
            (Ok(caller), _) if caller.require_worker().is_ok() => Ok(Self::InWorkspace(caller)),
            (Err(Error::Outdated), _) => Err(Error::Outdated),
            (Err(_), Holder::SharedConsumer(consumer)) if api.access.get().tokens.has_pool(&consumer) => {
                Ok(Self::InPool(PoolWorker { consumer, identity, named }))
            }
            (Err(error), Holder::Workspace(..)) => Err(error),
            _ => Err(NOT_A_WORKER),
        }
    }

    /// The worker in the workspace that a lease is from.
    pub(crate) async fn under(self, lease: LeaseId, api: &Api) -> Result<Caller, Error> {
        const GONE: Error = Error::NotFound("lease");
        let PoolWorker { consumer, identity, named } = match self {
            Self::InWorkspace(caller) => return Ok(caller),
            Self::InPool(worker) => worker,
        };
        let turn = api.database.turn_with_job(&consumer, lease.decision).await?;
        let turn = turn.filter(|turn| named.is_none_or(|named| named == turn.workspace)).ok_or(GONE)?;
        match Caller::new(identity, &turn.workspace, &api.access.get()) {
            // A worker that is denied would stop, though only this workspace has left its pool.
            Ok(caller) => return if caller.require_worker().is_ok() { Ok(caller) } else { Err(GONE) },
            Err(_) if !api.database.is_shared() => return Err(GONE),
            Err(_) if api.catalog.stored.may_be_outdated() => return Err(Error::Outdated),
            Err(_) => {}
        }
        // A workspace is older than its turns. So it has left, unless the turn is very new.
        let may_be_new = api.database.now().await?.since(turn.created_at()) < TIME_TO_FOLLOW;
        Err(if may_be_new { Error::NoWorkspaceYet(turn.workspace) } else { GONE })
    }
}

impl PoolWorker {
    /// Fails if it has named a workspace, since it must then get no other's jobs.
    pub(crate) fn require_whole_pool(&self) -> Result<(), Error> {
        if self.named.is_none() { Ok(()) } else { Err(Error::NotFound("workspace")) }
    }

    /// The jobs of a workspace, if its pool serves that.
    pub(crate) fn queue_of(&self, workspace: &WorkspaceName, access: &Access) -> Option<Arc<JobQueue>> {
        let is_served = matches!(access.tokens.role_of(workspace, &self.consumer), Role::Worker(_));
        access.workspaces.get(workspace).filter(|_| is_served).map(|served| served.jobs.clone())
    }

    /// As [`Caller::cut_off`]. No workspace that comes or goes has any effect on it.
    pub(crate) fn cut_off(&self, api: &Api) -> impl Future<Output = Error> + Send + use<> {
        let (holder, consumer) = (self.identity.holder.clone(), self.consumer.clone());
        self.identity.cut_off(api, move |now, access| {
            if now.holder == holder && access.tokens.has_pool(&consumer) { Ok(()) } else { Err(WITHDRAWN) }
        })
    }
}
