//! Carrying out `AdminService.Erase`.

use std::time::Duration;

use albumd_platform::media::MediaStore;
use albumd_proto::v1::{EraseRequest, EraseResponse, erase_request};
use anyhow::Context;
use tokio::sync::Semaphore;

use crate::{
    erase::{self, Subject},
    store::Store,
};

const RELAY_TIME_LIMIT: Duration = Duration::from_secs(10);
/// How long it waits for readers of SQLite.
const SCRUB_TIME_LIMIT: Duration = Duration::from_secs(5);

/// Each uses one connection at a time, and may read all of its workspace.
const AT_ONCE: usize = 4;

const MOST_UNJUDGED_NAMED: usize = 100;

pub(super) struct Erasures(Semaphore);

impl Erasures {
    pub(super) fn new() -> Self {
        Self(Semaphore::new(AT_ONCE))
    }

    /// The albums service has checked the request.
    pub(super) async fn run(
        &self,
        store: &Store,
        media: &MediaStore,
        EraseRequest { subject, dry_run }: EraseRequest,
    ) -> anyhow::Result<EraseResponse> {
        let subject = match subject.context("the erasure has no subject")? {
            erase_request::Subject::MessageId(id) => Subject::Message(id.parse()?),
            erase_request::Subject::Conversation(scope) => Subject::Conversation(scope.into()),
            erase_request::Subject::SenderId(id) => Subject::Sender(id, Default::default()),
        };
        // A workspace takes one slot at a time, so its erasures wait only behind each other.
        let turn = store.signals.erasing.lock().await;
        let erased = {
            let _slot = self.0.acquire().await?;
            erase::erase(store, &subject, dry_run).await?
        };
        let (named, others) = erased.unjudged.split_at(erased.unjudged.len().min(MOST_UNJUDGED_NAMED));
        let mut unfinished = Vec::from_iter(
            named.iter().map(|id| format!("The held payload {id} stays, since it may be someone else's.")),
        );
        unfinished.extend((!others.is_empty()).then(|| format!("So do {} more.", others.len())));
        if !dry_run {
            if let Err(error) = store.remove_orphan_files(media).await {
                tracing::warn!(workspace = &*store.workspace, "cannot remove erased files: {error:#}");
                unfinished.push("Files are still in the media store. Intake keeps trying to remove them.".into());
            }
            drop(turn);
            if !erase::await_relay(store, true, RELAY_TIME_LIMIT).await? {
                unfinished.push("The albums service drops its copies as soon as intake relays this.".into());
            }
            if !store.scrub(SCRUB_TIME_LIMIT).await? {
                unfinished.push("Erased bytes stay in the files of intake.database until a read of it ends.".into());
            }
        }
        Ok(EraseResponse { messages: erased.messages as i64, unfinished })
    }
}
