//! The jobs and reviews that one transaction changes, and the wake-ups that it owes.

use std::collections::{BTreeMap, BTreeSet};

use albumd_platform::{
    db::{self, Conn},
    identity::{ConversationKey, DecisionId, MessageId},
    time::Time,
};

use super::{Job, State};
use crate::{
    metrics,
    review::Review,
    service::Workspace,
    store::{jobs, reviews},
};

/// Use it under the workspace's lock. Queries see what was [put](Self::put) once it is [saved](Self::save).
pub(crate) struct Ledger<'a> {
    pub workspace: &'a Workspace,
    pub now: Time,
    pub reviews: Vec<Review>,
    jobs: BTreeMap<(DecisionId, String), Job>,
    lines: BTreeSet<ConversationKey>,
    ready: BTreeSet<String>,
    outcomes: Vec<(String, &'static str)>,
}

impl<'a> Ledger<'a> {
    pub(crate) fn new(workspace: &'a Workspace, now: Time) -> Self {
        let (reviews, jobs, lines, ready, outcomes) = Default::default();
        Self { workspace, now, reviews, jobs, lines, ready, outcomes }
    }

    pub(crate) fn put(&mut self, job: Job) {
        if job.state == State::Ready && !self.ready.contains(&job.consumer) {
            self.ready.insert(job.consumer.clone());
        }
        self.jobs.insert((job.decision, job.consumer.clone()), job);
    }

    /// Puts a job whose lease has ended, or that has finished in another way. That frees its conversation.
    pub(crate) fn put_back(&mut self, job: Job) {
        let outcome = match job.state {
            State::Completed => "completed",
            State::Dead => "dead",
            State::InReview => "review",
            State::Dismissed => "dismissed",
            _ => "retried",
        };
        self.outcomes.push((job.consumer.clone(), outcome));
        self.wake_line(job.conversation);
        self.put(job);
    }

    /// Has ordered consumers look at a conversation again.
    pub(crate) fn wake_line(&mut self, conversation: ConversationKey) {
        self.lines.insert(conversation);
    }

    pub(crate) async fn save(&mut self, tx: &mut Conn) -> db::Result<()> {
        let name = &self.workspace.name;
        jobs::save(tx, name, &Vec::from_iter(std::mem::take(&mut self.jobs).into_values())).await?;
        reviews::save(tx, name, &std::mem::take(&mut self.reviews)).await
    }

    /// Deletes the jobs of erased decisions, except for what their leases need.
    pub(crate) async fn erase(&mut self, tx: &mut Conn, decisions: Vec<DecisionId>) -> db::Result<()> {
        jobs::delete(tx, decisions).await?.into_iter().filter_map(Job::erase).for_each(|job| self.put(job));
        Ok(())
    }

    /// Lets jobs go that were waiting for these messages' files.
    pub(crate) async fn release_files(
        &mut self,
        tx: &mut Conn,
        settled: &BTreeMap<ConversationKey, BTreeSet<MessageId>>,
    ) -> db::Result<()> {
        if self.workspace.consumers.is_empty() {
            return Ok(());
        }
        for mut job in jobs::awaiting_files(tx, settled.keys().copied().collect()).await? {
            let settled = &settled[&job.conversation];
            if job.awaited.iter().any(|id| settled.contains(id)) {
                job.files_settled(settled, self.now);
                self.put(job);
            }
        }
        self.save(tx).await
    }

    /// Saves, and makes the first job of each woken line ready.
    pub(super) async fn advance_lines(&mut self, tx: &mut Conn) -> db::Result<()> {
        self.save(tx).await?;
        let lines = std::mem::take(&mut self.lines);
        for (name, _) in self.workspace.consumers.iter().filter(|(_, consumer)| consumer.settings.ordered) {
            for mut head in jobs::heads(tx, name, &lines).await?.into_iter().filter(|job| job.state < State::Ready) {
                head.offer(self.now);
                self.put(head);
            }
        }
        self.save(tx).await
    }

    /// Writes whatever remains. Send the result once the transaction has committed.
    pub(crate) async fn close(mut self, tx: &mut Conn) -> db::Result<WakeUps<'a>> {
        self.advance_lines(tx).await?;
        Ok(WakeUps(self))
    }
}

#[must_use]
pub(crate) struct WakeUps<'a>(Ledger<'a>);

impl WakeUps<'_> {
    pub(crate) fn send(self) {
        let Ledger { workspace, ready, outcomes, .. } = self.0;
        ready.iter().filter_map(|name| workspace.consumers.get(name)).for_each(|consumer| consumer.ready.notify_one());
        outcomes.iter().for_each(|(consumer, outcome)| metrics::job_ended(&workspace.name, consumer, outcome));
    }
}
