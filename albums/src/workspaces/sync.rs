//! Comparing the stored workspaces with intake's, so that each service gets the versions that it lacks.

use albumd_platform::settings::Snapshot;
use albumd_proto::relay::v1::{SyncWorkspacesRequest, SyncWorkspacesResponse};

use super::catalog::Catalog;
use crate::error::Error;

/// So many of the largest fit in one call. The others follow in the next.
const AT_ONCE: usize = 24;

impl Catalog {
    pub(crate) async fn sync(&self, request: SyncWorkspacesRequest) -> Result<SyncWorkspacesResponse, Error> {
        if !request.offered.is_empty() {
            self.stored.save(&request.offered, None).await?;
        }
        Ok(compare(&*self.stored.catch_up().await?, &request))
    }
}

fn compare(ours: &Snapshot, theirs: &SyncWorkspacesRequest) -> SyncWorkspacesResponse {
    let is_same = ours.digest == theirs.digest;
    if is_same || !theirs.has_versions {
        return SyncWorkspacesResponse { is_same, ..SyncWorkspacesResponse::default() };
    }
    let records = ours.workspaces.values().map(|stored| &stored.record);
    let later = records.filter(|record| theirs.versions.get(&record.name) < Some(&record.version));
    let is_wanted = |(name, version): &(&String, &i64)| {
        ours.workspaces.get(&***name).is_none_or(|it| it.record.version < **version)
    };
    SyncWorkspacesResponse {
        is_same,
        later: later.take(AT_ONCE).cloned().collect(),
        wanted: theirs.versions.iter().filter(is_wanted).map(|(name, _)| name.clone()).take(AT_ONCE).collect(),
    }
}
