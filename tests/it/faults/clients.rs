//! Watchers and workers that carry on through any fault, as the manual tells clients to.

use std::time::Duration;

use albumd_proto::v1::{self as pb, change::Subject};
use futures::future::join_all;
use rand::seq::IndexedRandom;
use tokio::time::sleep;
use tonic::{Code, Status};

use super::{
    history::{Bookmark, Change, Ending, Lease, Recorder, Shown, Viewer, Watch},
    model::{EVERY, LEASE, WORKSPACES},
    system::System,
};
use crate::support::{Client, within};

const RETRY: Duration = Duration::from_millis(100);

/// One token at every replica of albums.
#[derive(Clone)]
pub(super) struct Caller {
    pub workspace: &'static str,
    pub replicas: Vec<Client>,
    pub recorder: Recorder,
}

/// The first answer that is not the echo of a fault.
pub(super) async fn answer<T>(call: impl AsyncFn() -> Result<T, Status>) -> T {
    within("an answer", async {
        loop {
            match call().await {
                Ok(answer) => return answer,
                Err(status) => back_off(status).await,
            }
        }
    })
    .await
}

impl Caller {
    pub(super) fn new(workspace: &'static str, token: &str, system: &System, recorder: &Recorder) -> Self {
        let replicas = system.albums.iter().map(|port| Client::new(*port, token)).collect();
        Self { workspace, replicas, recorder: recorder.clone() }
    }

    pub(super) async fn page(&self, request: pb::ListMessagesRequest) -> pb::ListMessagesResponse {
        answer(async || self.any().api().list_messages(request.clone()).await).await.into_inner()
    }

    /// Lists every message.
    pub(super) async fn each_page(&self, take: impl AsyncFn(Vec<pb::Message>)) {
        let mut request = pb::ListMessagesRequest { page_size: 500, ..Default::default() };
        loop {
            let page = self.page(request.clone()).await;
            take(page.messages).await;
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                return;
            }
        }
    }

    pub(super) fn any(&self) -> &Client {
        self.replicas.choose(&mut rand::rng()).unwrap()
    }

    /// Follows the feed from `cursor` for ever.
    pub(super) fn watch(&self, viewer: Viewer, mut cursor: String) -> impl Future<Output = ()> + use<> {
        let (clients, watches) = (self.clone(), &mut self.recorder.history().watches);
        let slot = watches.len();
        watches.push(Watch { workspace: self.workspace, viewer, changes: Vec::new(), bookmarks: Vec::new() });
        async move {
            loop {
                if let Err(status) = clients.follow(slot, &mut cursor).await {
                    back_off(status).await;
                }
            }
        }
    }

    /// Reads one stream, and now and then leaves it for no reason.
    async fn follow(&self, slot: usize, cursor: &mut String) -> Result<(), Status> {
        let request = pb::WatchRequest { cursor: cursor.clone(), ..Default::default() };
        let mut stream = self.any().api().watch(request).await?.into_inner();
        while let Some(response) = stream.message().await? {
            let changes = Vec::from_iter(response.changes.into_iter().map(|change| self.note(change)));
            let watch = &mut self.recorder.history().watches[slot];
            *cursor = response.cursor;
            if changes.is_empty() {
                watch.bookmarks.push(Bookmark {
                    cursor: cursor.clone(),
                    after: watch.changes.len(),
                    resumes_with: None,
                });
            }
            watch.changes.extend(changes);
            if rand::random_ratio(1, 100) {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn note(&self, pb::Change { subject, decision }: pb::Change) -> Change {
        let (subject, messages) = match subject {
            Some(Subject::Album(album)) => (album.id, album.messages),
            Some(Subject::Message(message)) => (message.id.clone(), vec![message]),
            other => panic!("nothing was removed, yet a change is about {other:?}"),
        };
        let shown = Vec::from_iter(messages.iter().map(|message| Shown::new(self.workspace, message)));
        if let Some(decision) = &decision {
            let members = messages.iter().zip(&shown).filter(|(message, _)| decision.message_ids.contains(&message.id));
            self.recorder.decided().extend(members.map(|(_, shown)| shown.key));
        }
        Change { subject, messages: shown, decision }
    }

    /// Claims jobs for ever. It completes most, gives some back, and walks away from a few.
    pub(super) async fn work(self) {
        let (lease, wait) = (LEASE.try_into().ok(), Duration::from_secs(1).try_into().ok());
        loop {
            match self.any().work().claim_jobs(pb::ClaimJobsRequest { max_jobs: 64, lease, wait }).await {
                Ok(claimed) => _ = join_all(claimed.into_inner().jobs.into_iter().map(|job| self.handle(job))).await,
                Err(status) => back_off(status).await,
            }
        }
    }

    async fn handle(&self, job: pb::Job) {
        let workspace = match (self.workspace, WORKSPACES.into_iter().find(|name| *name == job.workspace)) {
            (EVERY, None) => return self.serve_an_owner(job).await,
            (EVERY, Some(workspace)) | (workspace, _) => workspace,
        };
        let (decision, expires) = (job.decision.unwrap(), job.lease_expires_at.unwrap().into());
        let slot = {
            let leases = &mut self.recorder.history().leases;
            let received = self.recorder.now();
            leases.push(Lease {
                workspace,
                decision,
                attempt: job.attempt,
                received,
                expires,
                ending: Ending::Working,
            });
            leases.len() - 1
        };
        let ending = match rand::random_range(0..50) {
            0 => Ending::Abandoned,
            1 => {
                let retry_after = Some(Default::default());
                let request = pb::FailJobRequest { lease_id: job.lease_id, retry_after, ..Default::default() };
                let _counts_even_if_unanswered = self.any().work().fail_job(request).await;
                Ending::GivenBack
            }
            _ => loop {
                match self
                    .any()
                    .work()
                    .complete_job(pb::CompleteJobRequest { lease_id: job.lease_id.clone(), ..Default::default() })
                    .await
                {
                    Ok(_) => break Ending::Completed,
                    Err(status) if status.code() == Code::FailedPrecondition => break Ending::Overtaken,
                    Err(status) => back_off(status).await,
                }
            },
        };
        self.recorder.history().leases[slot].ending = ending;
    }
}

/// A fault may break a connection or make albumd `UNAVAILABLE`. It must never look like the client's mistake.
pub(super) async fn back_off(status: Status) {
    let is_transport = std::error::Error::source(&status).is_some() || status.message().contains("h2 protocol error");
    assert!(is_transport || status.code() == Code::Unavailable, "albumd answered {status:?}");
    sleep(RETRY).await;
}
