//! A valid token, before it is used in any workspace.

use std::time::Duration;

use albumd_platform::{identity::Scope, secret::Secret, time::Time};

use crate::{
    api::{
        state::{Access, Api},
        tokens::{Holder, Role},
    },
    error::Error,
    signing::Grant,
};

pub(super) const WITHDRAWN: Error = Error::Unauthenticated("the token has been withdrawn");

#[derive(Clone)]
pub(super) struct Identity {
    pub holder: Holder,
    pub scope: Scope,
    pub expires_at: Option<Time>,
    token: Secret,
}

impl Identity {
    pub(super) fn of(token: &str, access: &Access) -> Result<Self, Error> {
        const UNKNOWN: Error = Error::Unauthenticated("the token is not one of any workspace's");
        if let Some(holder) = access.tokens.holder_of(token).cloned() {
            return Ok(Self { holder, scope: Scope::default(), expires_at: None, token: token.into() });
        }
        let Grant { workspace, scope, work_queues, expires_at, as_of } =
            Grant::from_token(token, &access.signer).ok_or(UNKNOWN)?;
        if expires_at <= Time::now() {
            return Err(Error::TokenExpired);
        }
        if !access.workspaces.contains_key(&workspace) || as_of < access.tokens.last_deletion(&workspace) {
            return Err(UNKNOWN);
        }
        let holder = Holder::Workspace(workspace, if work_queues { Role::Reviewer } else { Role::Reader });
        Ok(Self { holder, scope, expires_at: Some(expires_at), token: token.into() })
    }

    /// Resolves when a call that waits or streams must end: at shutdown, once the token has expired or been withdrawn,
    /// or when `check` fails for what the token is under new settings.
    pub(super) fn cut_off<C: Fn(Self, &Access) -> Result<(), Error> + Send + Sync>(
        &self,
        api: &Api,
        check: C,
    ) -> impl Future<Output = Error> + Send + use<C> {
        let (stopping, access, token) = (api.tasks.stopping(), api.access.clone(), self.token.clone());
        let expiry = tokio::time::sleep(self.expires_at.map_or(Duration::MAX, |end| end.since(Time::now())));
        let refusal = move |access: &Access| {
            Self::of(token.expose(), access).or(Err(WITHDRAWN)).and_then(|now| check(now, access)).err()
        };
        async move {
            tokio::select! {
                biased;
                () = stopping => Error::Stopping,
                () = expiry => Error::TokenExpired,
                () = access.until(|access| refusal(access).is_some()) => refusal(&access.get()).unwrap_or(WITHDRAWN),
            }
        }
    }
}
