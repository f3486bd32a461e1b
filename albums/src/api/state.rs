//! What the handlers of requests share.

use std::{collections::BTreeMap, sync::Arc};

use albumd_platform::{media::MediaStore, names::WorkspaceName, tasks::Tasks};
use tokio::sync::Semaphore;

use super::thumbnails::Thumbnails;
use crate::{context::Workspace, feed::Feed, jobs::JobQueue, signing::Signer, status::StatusReader};

/// The most `ClaimJobs` calls that may be open at once, for each workspace on each replica.
const MOST_OPEN_CLAIMS: usize = 2000;

/// Implements every public gRPC service. Clones share everything.
#[derive(Clone)]
pub(crate) struct Api {
    pub workspaces: Arc<BTreeMap<WorkspaceName, Arc<ServedWorkspace>>>,
    pub signer: Arc<Signer>,
    pub media: Arc<MediaStore>,
    pub thumbnails: Arc<Thumbnails>,
    pub tasks: Tasks,
}

/// A workspace with the parts that serve its clients.
pub(crate) struct ServedWorkspace {
    pub workspace: Arc<Workspace>,
    pub feed: Feed,
    pub jobs: Arc<JobQueue>,
    pub(super) claim_slots: Semaphore,
    pub(super) status: StatusReader,
}

impl ServedWorkspace {
    pub(crate) fn new(workspace: Arc<Workspace>) -> Self {
        Self {
            feed: Feed::new(workspace.clone()),
            jobs: Arc::new(JobQueue::start(workspace.clone())),
            claim_slots: Semaphore::new(MOST_OPEN_CLAIMS),
            status: StatusReader::default(),
            workspace,
        }
    }
}
