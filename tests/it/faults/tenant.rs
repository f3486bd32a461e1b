//! The users of one workspace, and what they read once the faults are over.

use albumd_proto::v1::{self as pb, JobState, MediaState};
use futures::{StreamExt, TryStreamExt, stream};
use sha2::{Digest, Sha256};
use tonic::{Code, Status};

use super::{
    clients::{Caller, answer},
    history::{Ending, Listed, Recorder, Shown, Trespass, Viewer},
    model::{Content, REPLIERS, Source},
    system::System,
};
use crate::support::{token, work};

/// How many of each watcher's bookmarks are tried.
const BOOKMARKS: usize = 12;

pub(super) struct Tenant {
    pub reader: Caller,
    pub scoped: Caller,
    pub worker: Caller,
    pub replier: Caller,
    pub admin: Caller,
    /// The cursor of the empty feed.
    pub origin: String,
}

impl Tenant {
    pub(super) async fn new(workspace: &'static str, system: &System, recorder: &Recorder) -> Self {
        let caller = |token: &str| Caller::new(workspace, token, system, recorder);
        let [reader, worker, replier, admin] =
            ["reader", "worker", "replier", "admin"].map(|holder| caller(&token(workspace, holder)));
        let (provider, conversation_id) = (Source::UnifyPort.provider().into(), "0".into());
        let scope = Some(pb::Scope { provider, conversation_id, ..Default::default() });
        let lifetime = Some(prost_types::Duration { seconds: 24 * 3600, nanos: 0 });
        let request = pb::CreateTokenRequest { scope, lifetime, work_queues: false };
        let scoped = caller(&admin.any().api().create_token(request).await.unwrap().into_inner().token);
        let origin = reader.any().watch(Default::default()).await.unwrap().cursor;
        Self { reader, scoped, worker, replier, admin, origin }
    }

    /// Up to a page of them.
    pub(super) async fn pending_files(&self) -> usize {
        let media_state = MediaState::Pending.into();
        self.reader.page(pb::ListMessagesRequest { media_state, ..Default::default() }).await.messages.len()
    }

    pub(super) async fn pending_forwards(&self) -> usize {
        let status = answer(async || self.admin.any().status().await).await;
        status.sources.iter().flat_map(|source| &source.activity).map(|it| it.waiting_forwards as usize).sum()
    }

    /// Zero if there are none. Otherwise it changes for as long as workers make progress.
    pub(super) async fn open_jobs(&self) -> usize {
        let recorder = &self.worker.recorder;
        let progress = || {
            let history = recorder.history();
            history.leases.len() + history.attempts.len()
        };
        let (before, was_busy) = (progress(), recorder.busy_count() > 0);
        // In this order, a job that is claimed meanwhile is seen. One that comes back is seen on the second look.
        for state in [JobState::Waiting, JobState::Leased, JobState::Waiting, JobState::Leased] {
            let request = pb::FindJobsRequest { state: state.into(), page_size: 1, ..Default::default() };
            let page = answer(async || self.reader.any().queues().find_jobs(request.clone()).await).await;
            if !page.into_inner().jobs.is_empty() {
                return 1 + before;
            }
        }
        // A frozen worker can still wake, and have its turn offered again.
        if was_busy || progress() != before {
            return 1 + before;
        }
        recorder.history().leases.iter().filter(|lease| lease.ending == Ending::Working).count()
    }

    /// Records the jobs of the consumers that send replies, and the reviews that hold them.
    pub(super) async fn list_queues(&self) {
        for consumer in REPLIERS {
            let request = pb::FindJobsRequest { page_size: 500, ..work::jobs_of(consumer) };
            let jobs = self.reader.any().find_jobs(request).await;
            self.reader.recorder.history().jobs.extend(jobs);
        }
        let mut request = pb::FindReviewsRequest { page_size: 500, ..Default::default() };
        loop {
            let page =
                answer(async || self.reader.any().queues().find_reviews(request.clone()).await).await.into_inner();
            let of_turns = page.reviews.into_iter().filter(|review| !review.consumer.is_empty());
            self.reader.recorder.history().open_reviews.extend(of_turns);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                return;
            }
        }
    }

    /// Records every message, and reads every file.
    pub(super) async fn list(&self) {
        let record = async |page| {
            let listed: Vec<_> = stream::iter(page).map(|message| self.inspect(message)).buffered(64).collect().await;
            self.reader.recorder.history().messages.extend(listed);
        };
        self.reader.each_page(record).await;
    }

    async fn inspect(&self, message: pb::Message) -> Listed {
        let file = match message.attachments.iter().find(|file| file.state() == MediaState::Ready) {
            Some(file) => {
                Some([file.sha256.clone(), self.digest(&file.id).await.unwrap_or_else(|status| status.to_string())])
            }
            None => None,
        };
        let shown = Shown::new(self.reader.workspace, &message);
        let content = Content {
            origin: message.origin(),
            text: message.text,
            thread: message.thread_id,
            in_album: !message.album_id.is_empty(),
            index: message.album_index,
            total: message.album_total,
            files: message.attachments.len(),
            edited: message.edited_at.is_some(),
            deleted: message.deleted,
        };
        Listed { id: message.id, album_id: message.album_id, shown, content, file }
    }

    async fn digest(&self, attachment: &str) -> Result<String, Status> {
        let request = pb::ReadMediaRequest { attachment_id: attachment.into() };
        let chunks = self.reader.any().api().read_media(request).await?.into_inner();
        let hash = chunks.try_fold(Sha256::new(), async |hash, response| Ok(hash.chain_update(response.chunk))).await?;
        Ok(hex::encode(hash.finalize()))
    }

    /// Opens new streams from a spread of the bookmarks that its watchers got.
    pub(super) async fn try_bookmarks(&self) {
        let recorder = &self.reader.recorder;
        let mut tries = Vec::new();
        for (slot, watch) in recorder.history().watches.iter().enumerate() {
            let caller = if watch.viewer == Viewer::Scoped { &self.scoped } else { &self.reader };
            let spread = watch.bookmarks.iter().enumerate().step_by(1 + watch.bookmarks.len() / BOOKMARKS);
            let own = spread
                .filter(|(_, bookmark)| watch.workspace == caller.workspace && bookmark.after < watch.changes.len());
            tries.extend(own.map(|(nth, bookmark)| (slot, nth, caller, bookmark.cursor.clone())));
        }
        for (slot, nth, caller, cursor) in tries {
            let request = pb::WatchRequest { cursor, ..Default::default() };
            let first = answer(async || caller.any().watch(request.clone()).await?.next().await).await;
            let first = caller.note(first);
            recorder.history().watches[slot].bookmarks[nth].resumes_with = Some(first);
        }
    }

    /// Asks for a neighbour's things, and with the scoped token for its own things outside that scope.
    pub(super) async fn trespass_on(&self, neighbour: &Self) {
        let recorder = &self.reader.recorder;
        let note = |call, refusal: Option<Status>| {
            let answer = refusal.map_or(Code::Ok, |status| status.code());
            recorder.history().trespasses.push(Trespass {
                call,
                answer,
                refusals: &[Code::NotFound, Code::InvalidArgument],
            });
        };
        let with_files = pb::ListMessagesRequest { media_state: MediaState::Ready.into(), ..Default::default() };
        for (caller, owner) in [(&self.reader, neighbour), (&self.scoped, neighbour), (&self.scoped, self)] {
            let mut api = caller.any().api();
            let messages = owner.reader.page(with_files.clone()).await.messages.into_iter();
            for message in
                messages.filter(|message| !Shown::new(owner.reader.workspace, message).key.is_in_scope()).take(8)
            {
                let attachment_id = message.attachments[0].id.clone();
                note("ReadMedia", api.read_media(pb::ReadMediaRequest { attachment_id }).await.err());
                note("GetMessage", api.get_message(pb::GetMessageRequest { id: message.id }).await.err());
                if !message.album_id.is_empty() {
                    note("GetAlbum", caller.any().get(&message.album_id).await.err());
                    let request = pb::WatchRequest { album_id: message.album_id.clone(), ..Default::default() };
                    note("Watch of an album", api.watch(request).await.err());
                    let request = pb::ListMessagesRequest { album_id: message.album_id, ..Default::default() };
                    note("ListMessages", api.list_messages(request).await.err());
                }
            }
        }
        let foreign = pb::WatchRequest { cursor: neighbour.origin.clone(), ..Default::default() };
        note("Watch from a cursor", self.reader.any().api().watch(foreign).await.err());
    }
}
