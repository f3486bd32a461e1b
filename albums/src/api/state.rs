//! What the handlers of requests share.

use std::{collections::BTreeMap, sync::Arc};

use albumd_platform::{
    current::Current,
    media::MediaStore,
    names::WorkspaceName,
    secret::Secrets,
    settings::Unserved,
    tasks::Tasks,
    thumbnail::{ThumbnailShare, Thumbnails},
};
use tokio::sync::Semaphore;

use super::{
    body_budget::{BodyBudget, BodyShare},
    tokens::ConfiguredTokens,
};
use crate::{
    context::Workspace,
    feed::Feed,
    jobs::{JobQueue, PoolQueue, StalenessCheck},
    settings::Settings,
    signing::Signer,
    status::StatusReader,
    store::Database,
    workspaces::Catalog,
};

/// The most `ClaimJobs` calls that may be open at once, and the most waiting `ExtendLease` calls, for each workspace on each replica.
const MOST_OPEN_CLAIMS: usize = 2000;

/// Implements every public gRPC service. Clones share everything.
#[derive(Clone)]
pub(crate) struct Api {
    pub access: Current<Access>,
    pub catalog: Arc<Catalog>,
    pub media: Arc<MediaStore>,
    pub thumbnails: Arc<Thumbnails>,
    pub reply_bodies: Arc<BodyBudget>,
    pub pools: Arc<ServedPools>,
    pub database: Database,
    pub staleness: StalenessCheck,
    pub tasks: Tasks,
}

/// Who is let in, and to what. A reload replaces it whole.
pub(crate) struct Access {
    pub workspaces: BTreeMap<WorkspaceName, Arc<ServedWorkspace>>,
    pub signer: Signer,
    pub(super) unserved: Unserved,
    pub(super) tokens: ConfiguredTokens,
    pub(super) relay_tokens: Secrets,
    pub(super) relay_needs_certificate: bool,
    pub(super) cors_origins: Vec<String>,
}

impl Access {
    /// `workspaces` must have each of those in the settings.
    pub(crate) fn new(
        settings: &Settings,
        signer: Signer,
        workspaces: BTreeMap<WorkspaceName, Arc<ServedWorkspace>>,
    ) -> Self {
        Self {
            workspaces,
            signer,
            unserved: settings.unserved.clone(),
            tokens: ConfiguredTokens::of(settings),
            relay_tokens: settings.relay_tokens.clone(),
            relay_needs_certificate: settings.service.relay_client_ca.is_some(),
            cors_origins: settings.service.cors_origins.iter().map(|url| url.origin().ascii_serialization()).collect(),
        }
    }
}

/// A workspace with the parts that serve its clients.
pub(crate) struct ServedWorkspace {
    pub workspace: Arc<Workspace>,
    pub feed: Feed,
    pub jobs: Arc<JobQueue>,
    pub(super) claim_slots: Semaphore,
    /// One for each `ExtendLease` that waits.
    pub(super) wait_slots: Semaphore,
    pub(super) status: StatusReader,
    pub(super) thumbnails: ThumbnailShare,
    pub(super) reply_bodies: BodyShare,
}

impl ServedWorkspace {
    pub(crate) fn new(workspace: Arc<Workspace>) -> Self {
        Self {
            feed: Feed::new(workspace.clone()),
            jobs: Arc::new(JobQueue::new(workspace.clone())),
            claim_slots: Semaphore::new(MOST_OPEN_CLAIMS),
            wait_slots: Semaphore::new(MOST_OPEN_CLAIMS),
            status: StatusReader::default(),
            thumbnails: ThumbnailShare::default(),
            reply_bodies: BodyShare::default(),
            workspace,
        }
    }
}

/// The parts that serve the shared consumers' calls that name no workspace. To the limits, they are one more workspace.
pub(crate) struct ServedPools {
    pub(super) jobs: PoolQueue,
    pub(super) claim_slots: Semaphore,
    pub(super) reply_bodies: BodyShare,
}

impl ServedPools {
    pub(crate) fn new(jobs: PoolQueue) -> Self {
        Self { jobs, claim_slots: Semaphore::new(MOST_OPEN_CLAIMS), reply_bodies: BodyShare::default() }
    }
}
