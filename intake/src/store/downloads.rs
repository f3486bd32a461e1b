//! Claiming downloads, recording how they ended, and removing the files that nothing refers to.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::atomic::Ordering,
    time::Duration,
};

use albumd_platform::{
    claim::LEASE,
    db::{Now, Result},
    identity::MessageId,
    media::MediaStore,
    names::ObjectName,
    sql,
    telemetry::Trace,
};
use futures::future::join_all;

use super::{
    handle::Store,
    removed_files,
    tables::{
        downloads::{self, Download},
        orphan_files,
    },
    writes::MessageWrites,
};
use crate::message::{
    Attachment, AttemptResult, Chat, ClaimedDownload, DownloadQueue, FinishedAttempt, Link, Message, Reason, State,
};

/// How long a download waits that was stopped for being slow.
const DEFERRAL: Duration = Duration::from_secs(20);

const FILES_AT_A_TIME_IN_A_FOLDER: u32 = 1024;

const PARALLEL_REMOVALS: usize = 8;

/// If no replica has taken a download this long after it was due, its source has been removed, and it is given up.
pub(crate) const DOWNLOAD_LEFT_TO_OTHERS: Duration = Duration::from_hours(24);

impl Store {
    /// Each queue that has downloads, with how many microseconds remain until its first is due, or are past that.
    pub(crate) async fn download_queues(&self) -> Result<Vec<(DownloadQueue, i64)>> {
        let queues = downloads::queues(&mut self.db.read().await?, &self.workspace).await?;
        Ok(queues.into_iter().map(|(queue, due_at, now)| (DownloadQueue(queue), due_at.0 - now.0)).collect())
    }

    /// Claims up to `limit` of a queue's due downloads: those of the chats after `last_turn`, or else the newest.
    ///
    /// `None` if they come through the API of a source that is not configured here. They are left to another replica.
    pub(crate) async fn claim_downloads(
        &self,
        queue: DownloadQueue,
        limit: usize,
        last_turn: Option<&mut Chat>,
    ) -> Result<Option<Vec<ClaimedDownload>>> {
        let mut writes = MessageWrites::begin(self).await?;
        let now = writes.lock.now;
        let (tx, workspace) = (&mut writes.tx, &self.workspace);
        let mut due = match last_turn {
            Some(last_turn) => downloads::due_in_turn(tx, workspace, queue, now, limit, last_turn).await?,
            None => downloads::due(tx, workspace, queue, now, limit, true).await?,
        };
        writes.expect(due.iter().map(|download| download.id.message()).collect()).await?;
        let is_abandoned = due.iter().any(|download| now.since(download.due_at) > DOWNLOAD_LEFT_TO_OTHERS);
        let mut claimed = Vec::new();
        for download in &mut due {
            let object = self.new_object_name();
            if let Some(abandoned) = download.object.replace(object.clone()) {
                writes.orphan_files.add(abandoned, download.upload_id.take(), now);
            }
            download.due_at = now + LEASE;
            let Some(message) = writes.get(download.id.message()).await? else { continue };
            let leaves_api_alone = !self.settings.sources.contains_key(&message.source) && !is_abandoned;
            if leaves_api_alone && queue.is_api_of(&message.source) {
                return Ok(None);
            }
            let attachment = message.attachments().into_iter().find(|attachment| attachment.id == download.id);
            if let Some(Attachment { id, file, state: State::Pending(mut links), .. }) = attachment {
                links.retain(|link| !(leaves_api_alone && matches!(link, Link::Api(_))));
                let (failures, source, trace) = (download.failures, message.source.clone(), download.trace.clone());
                claimed.push(ClaimedDownload { id, object, failures, source, file, links, trace });
            }
        }
        downloads::update(&mut writes.tx, &due).await?;
        writes.commit().await?;
        Ok(Some(claimed))
    }

    /// Gives names to files that are about to be written. They are removed unless they are renewed, and then committed.
    pub(crate) async fn reserve_objects(&self, count: usize) -> Result<Vec<ObjectName>> {
        let mut writes = MessageWrites::begin(self).await?;
        let objects = Vec::from_iter((0..count).map(|_| self.new_object_name()));
        objects.iter().for_each(|object| writes.orphan_files.add(object.clone(), None, writes.lock.now + LEASE));
        writes.commit().await?;
        Ok(objects)
    }

    /// With an `upload_id`, there must be one object.
    pub(crate) async fn renew_objects(&self, objects: &[ObjectName], upload_id: Option<&str>) -> Result<()> {
        orphan_files::renew(&self.db, &self.workspace, objects, upload_id).await
    }

    /// Files that come together go into one folder, since making a folder durable costs more than a small file does.
    pub(super) fn new_object_name(&self) -> ObjectName {
        let folder = (self.objects_named.fetch_add(1, Ordering::Relaxed) / FILES_AT_A_TIME_IN_A_FOLDER) as u8;
        removed_files::dated_name(format_args!("{}/{folder:02x}", self.workspace))
    }

    /// Extends a claim, noting the upload's id if it has one. Returns whether the claim still held.
    pub(crate) async fn renew_download(&self, claimed: &ClaimedDownload, upload_id: Option<&str>) -> Result<bool> {
        let update =
            "UPDATE downloads SET due_at = ? + ?, upload_id = coalesce(?, upload_id) WHERE id = ? AND object = ?";
        Ok(self.db.execute(sql!(update, Now, LEASE, upload_id, claimed.id, &claimed.object)).await? > 0)
    }

    /// Queues these messages' files again if they were given up for a `wanted` reason. Returns how many that is.
    pub(crate) async fn retry_downloads(&self, ids: Vec<MessageId>, wanted: impl Fn(Reason) -> bool) -> Result<usize> {
        let (mut writes, mut queued) = (MessageWrites::begin(self).await?, 0);
        writes.expect(ids.clone()).await?;
        for id in ids {
            queued += writes.edit(id, &Trace::default()).await?.map_or(0, |message| message.retry_files(&wanted));
        }
        writes.commit().await?;
        Ok(queued)
    }

    /// Removes every orphan that is due from the media store, and returns whether there was any.
    pub(crate) async fn remove_orphan_files(&self, media: &MediaStore) -> anyhow::Result<bool> {
        let mut found_any = false;
        while let due @ [_, ..] = &orphan_files::begin_removal(&self.db, &self.workspace).await?[..] {
            let (mut removed, mut outcome) = (Vec::new(), Ok(()));
            for files in due.chunks(PARALLEL_REMOVALS) {
                let results = join_all(files.iter().map(|file| media.remove(&file.object, file.upload_id.as_deref())));
                for (file, result) in files.iter().zip(results.await) {
                    match result {
                        Ok(()) => removed.push(file),
                        Err(error) => {
                            orphan_files::postpone(&self.db, &self.workspace, file).await?;
                            outcome = Err(error);
                        }
                    }
                }
                if outcome.is_err() {
                    break;
                }
            }
            let mut tx = self.db.write().await?;
            // A purge takes the files over, and must find no name recorded after its scan.
            let purged = sql!("SELECT count(*) = 0 FROM workspaces WHERE workspace = ?", &self.workspace);
            if tx.one::<(bool,)>(purged).await?.0 {
                break;
            }
            orphan_files::mark_removed(&mut tx, &self.workspace, &removed);
            removed_files::record(&mut tx, removed.iter().map(|file| &file.object));
            tx.commit().await?;
            outcome?;
            found_any = true;
        }
        Ok(found_any)
    }
}

/// Records how attempts ended. One counts only if its claim still holds; otherwise its file becomes an orphan.
pub(super) async fn record_attempts(writes: &mut MessageWrites<'_>, mut attempts: &[&FinishedAttempt]) -> Result<()> {
    // Loading a message can write the others and so delete their downloads. Each run is therefore read after its load.
    while let [first, rest @ ..] = attempts {
        writes.get(first.attachment.message()).await?;
        let run = 1 + rest.iter().take_while(|next| writes.needs_no_load(next.attachment.message())).count();
        record_loaded(writes, &attempts[..run]).await?;
        attempts = &attempts[run..];
    }
    Ok(())
}

async fn record_loaded(writes: &mut MessageWrites<'_>, attempts: &[&FinishedAttempt]) -> Result<()> {
    let mut rows = writes.downloads(attempts.iter().map(|attempt| attempt.attachment).collect()).await?;
    let (now, mut deferred) = (writes.lock.now, Vec::new());
    let (store, mut refused) = (writes.store, BTreeMap::new());
    let (mut failed, mut working) = (Vec::new(), BTreeSet::new());
    for FinishedAttempt { attachment, object, upload_id, result, trace } in attempts {
        // A deletion or an edit in this very transaction has not removed the row yet, so the message must be asked.
        let has_file = |message: &Message| message.attachments().iter().any(|file| file.id == *attachment);
        let is_claimed = rows.get(attachment).is_some_and(|row| row.object.as_ref() == Some(object));
        if is_claimed
            && writes.get(attachment.message()).await?.is_some_and(has_file)
            && let Some(message) = writes.edit(attachment.message(), trace).await?
            && let Some(row) = rows.remove(attachment)
        {
            // The links of a history are often too old, which says nothing of the source.
            if let Some(reason) = result.failure().filter(|_| message.original_arrival().is_some()) {
                failed.push(store.failure_of_file(&message.source, attachment.message(), reason, row.failures > 0));
            }
            let (due_at, failures) = match result {
                AttemptResult::Retry(delay, _) => (now + *delay, row.failures + 1),
                AttemptResult::Deferred => {
                    deferred.push(*attachment);
                    (now + DEFERRAL, row.failures)
                }
                AttemptResult::Stored(stored) => {
                    message.keep(*attachment, stored.clone());
                    working.insert(message.source.clone());
                    (now, 0)
                }
                // If the file has another link, its row stays and that link is due at once.
                AttemptResult::GivenUp(links, reason) => {
                    message.give_up(*attachment, links, *reason);
                    if let Some(key) = store.credential_key(&message.source).filter(|_| *reason == Reason::Unauthorized)
                    {
                        message.name_refused_key(*attachment, key);
                        refused.insert(message.source.clone(), attachment.message());
                    }
                    (now, 0)
                }
            };
            writes.release(Download { due_at, failures, object: None, ..row });
        }
        let message = writes.get(attachment.message()).await?;
        if !message.is_some_and(|message| message.objects().any(|(_, kept)| kept == object)) {
            writes.orphan_files.add(object.clone(), upload_id.clone(), now);
        }
    }
    for statement in failed.into_iter().chain(working.iter().map(|source| store.end_of_failing_files(source))) {
        writes.tx.defer("failure_runs", statement);
    }
    for (source, message) in refused {
        writes.tx.defer("refused_credentials", store.refusal_of_credentials(&source, Some(message)));
    }
    downloads::put_last(&mut writes.tx, deferred).await
}
