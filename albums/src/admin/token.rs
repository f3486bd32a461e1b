//! Signing in to the console from the command line.

use std::time::Duration;

use albumd_platform::{identity::Scope, names::WorkspaceName, time::Time};

use crate::{
    settings::Settings,
    signing::{Grant, Signer},
};

/// A browser token that reads a whole workspace and works its queues.
pub fn console_token(settings: &Settings, workspace: &WorkspaceName, lifetime: Duration) -> anyhow::Result<String> {
    let grant = Grant {
        workspace: workspace.clone(),
        scope: Scope::default(),
        work_queues: true,
        expires_at: Time::now() + lifetime,
        as_of: Time::now(),
    };
    Ok(grant.to_token(&Signer::new(&settings.service.signing_secrets)?))
}
