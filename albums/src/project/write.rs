//! The end of a projection: writing what changed, and everything that follows from it.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db,
    identity::{AlbumId, ConversationKey, MessageId, Scope},
    span_in,
    telemetry::Trace,
    time::Time,
};
use albumd_proto::v1 as pb;
use prost::Message;

use super::{Changed, Projection};
use crate::{
    feed::{Entry, Subject},
    jobs::{Job, Ledger},
    metrics,
    review::{Cause, Review},
    rules::Verdict,
    service::Workspace,
    store::{
        albums, conversations, decisions, feed,
        messages::{self, Brief},
        removed, reviews,
    },
};

/// The rows that the changes call for.
struct Effects<'a> {
    workspace: &'a Workspace,
    now: Time,
    briefs: HashMap<MessageId, Brief>,
    entries: Vec<(i64, Entry)>,
    decisions: Vec<decisions::New>,
    ledger: Ledger<'a>,
    erased: Vec<MessageId>,
    emptied: Vec<(AlbumId, bool)>,
}

impl Projection<'_> {
    pub(super) async fn commit(mut self) -> db::Result<()> {
        let (workspace, name, now) = (self.workspace, &self.workspace.name, self.clock.now);
        let mut effects = Effects {
            workspace,
            now,
            briefs: self.write_messages().await?,
            entries: Vec::new(),
            decisions: Vec::new(),
            ledger: Ledger::new(workspace, now),
            erased: Vec::new(),
            emptied: Vec::new(),
        };
        let mut changed = Vec::from_iter(self.postponed.keys().copied());
        for subject in std::mem::take(&mut self.changes.subjects) {
            changed.extend(self.announce(subject, &mut effects));
        }

        let timer = |id| {
            let by_the_rules = || self.albums[id].wait(&workspace.policy)?.deadline;
            (&self.albums[id], self.postponed.get(id).copied().or_else(by_the_rules))
        };
        albums::save(&mut self.tx, name, changed.iter().map(timer).collect());
        decisions::add(&mut self.tx, name, &effects.decisions);
        effects.ledger.save(&mut self.tx).await?;
        effects.ledger.release_files(&mut self.tx, &self.settled).await?;
        self.remove(&mut effects).await?;
        for gone in conversations::record(&mut self.tx, name, &self.conversations).await? {
            let entry = Entry::new(&self.conversations[&gone].scope, None, Subject::RemovedConversation);
            effects.entries.push((self.clock.advance(), entry));
        }
        feed::add(&mut self.tx, name, &effects.entries);
        let wake_ups = effects.ledger.close(&mut self.tx).await?;
        if self.needs_scrub {
            self.tx.request_scrub().await?;
        }
        self.clock.commit(self.tx, name).await?;

        wake_ups.send();
        workspace.hub.wake();
        effects.decisions.iter().for_each(|it| metrics::decided(name, &it.decision));
        Ok(())
    }

    /// Writes the messages that changed, and returns what the decisions need to know about theirs.
    async fn write_messages(&mut self) -> db::Result<HashMap<MessageId, Brief>> {
        let new = self.changes.written.iter().map(|id| &self.messages[id]).map(|it| messages::New {
            is_new: self.changes.created.contains(&it.member.id),
            child: &it.child,
            message: it.message(),
            scope: &it.scope,
            album: it.album,
            member: &it.member,
        });
        let mut briefs = messages::save(&mut self.tx, &self.workspace.name, new.collect());
        let decided = self.changes.verdicts.values().flatten().flat_map(|(verdict, _)| &verdict.messages);
        let others: BTreeSet<_> = decided.filter(|id| !briefs.contains_key(id)).copied().collect();
        briefs.extend(messages::briefs(&mut self.tx, others).await?);
        Ok(briefs)
    }

    /// Makes a subject's feed entries, one for each decision and at least one. Returns an album that is to be saved.
    fn announce(&mut self, subject: Changed, effects: &mut Effects) -> Option<AlbumId> {
        let verdicts = self.changes.verdicts.remove(&subject).unwrap_or_default();
        let (entry, decided_in) = match subject {
            Changed::Erased(id) => {
                effects.erased.push(id);
                let message = self.messages.get(&id)?;
                (Entry::new(&message.scope, message.album, Subject::RemovedMessage(id)), None)
            }
            Changed::Message(id) => {
                (Entry::new(&self.messages[&id].scope, self.messages[&id].album, Subject::Message(id)), None)
            }
            Changed::Album(id) if self.albums[&id].tally.messages == 0 => {
                effects.emptied.push((id, self.albums[&id].handled));
                (Entry::new(&self.albums[&id].scope, Some(id), Subject::RemovedAlbum(id)), None)
            }
            Changed::Album(id) => (Entry::new(&self.albums[&id].scope, Some(id), Subject::Album(id)), Some(id)),
        };
        let conversation = entry.scope.key(&self.workspace.name);
        effects.ledger.wake_line(conversation);
        let verdicts =
            verdicts.into_iter().filter(|_| matches!(entry.subject, Subject::Album(_) | Subject::Message(_)));
        let mut entries = Vec::new();
        for (verdict, trace) in verdicts {
            let id = verdict.id;
            let size = effects.decide(verdict, decided_in, (conversation, &entry.scope), &trace);
            entries.push(Entry { decision: Some((id, size)), ..entry.clone() });
        }
        if entries.is_empty() {
            entries.push(entry);
        }
        let was_decided = entries[0].decision.is_some();
        effects.entries.extend(entries.into_iter().map(|entry| (self.clock.advance(), entry)));

        let album = self.albums.get_mut(&decided_in?)?;
        album.version = effects.entries.last()?.0;
        album.decided_at = was_decided.then_some(effects.now).or(album.decided_at);
        if !album.reviewed && !album.tally.flags().is_empty() {
            album.reviewed = true;
            effects.ledger.reviews.push(Review::of_flags(album, effects.now));
        }
        Some(album.id)
    }

    /// Deletes erased messages and emptied albums, with their decisions, jobs and reviews.
    async fn remove(&mut self, Effects { erased, emptied, ledger, .. }: &mut Effects<'_>) -> db::Result<()> {
        let (tx, albums) = (&mut self.tx, Vec::from_iter(emptied.iter().map(|(id, _)| *id)));
        messages::delete(tx, erased.clone()).await?;
        albums::delete(tx, albums.clone()).await?;
        let decisions = decisions::delete(tx, albums.clone(), erased.iter().map(|id| id.decision()).collect()).await?;
        reviews::delete(tx, albums.iter().map(|id| id.0).chain(decisions.iter().map(|id| id.0)).collect()).await?;
        ledger.erase(tx, decisions).await?;
        let ids = erased.iter().map(|id| (id.0, true)).chain(emptied.iter().map(|(id, decided)| (id.0, *decided)));
        removed::add(tx, &self.workspace.name, ids.collect()).await
    }
}

impl Effects<'_> {
    /// Records a decision with its jobs and its review, and returns its size.
    fn decide(
        &mut self,
        verdict: Verdict,
        album: Option<AlbumId>,
        place: (ConversationKey, &Scope),
        trace: &Trace,
    ) -> usize {
        let Verdict { id, kind, reason, .. } = verdict;
        let span =
            span_in!(trace, "decide", decision_id = %id, kind = kind.as_str_name(), reason = reason.as_str_name());
        let mut briefs = Vec::from_iter(verdict.messages.iter().filter_map(|id| self.briefs.get(id)));
        briefs.sort_unstable_by_key(|brief| &brief.place);
        let decision = pb::Decision {
            id: id.to_string(),
            album_id: album.map(|id| id.to_string()).unwrap_or_default(),
            kind: kind.into(),
            reason: reason.into(),
            message_ids: briefs.iter().map(|brief| brief.id.to_string()).collect(),
            flags: verdict.flags.iter().map(|flag| *flag as i32).collect(),
            origin: if verdict.inbound { pb::Origin::Inbound } else { pb::Origin::Outbound }.into(),
            decided_at: Some(self.now.into()),
        };
        if kind == pb::DecisionKind::Review {
            self.ledger.reviews.push(Review::of_late_items(id, place.1, self.now));
        }
        if verdict.inbound && briefs.iter().any(|brief| brief.needs_job()) {
            for (name, consumer) in self.workspace.consumers.iter().filter(|(_, it)| it.settings.takes(kind)) {
                let mut job = Job::new(id, name, place, verdict.arrival, self.now);
                job.trace = Trace::of(&span);
                job.carry(&briefs, consumer.settings.media_wait);
                if verdict.restored {
                    self.ledger.reviews.push(job.hold_for_review(Cause::Restored, self.now));
                }
                self.ledger.put(job);
            }
        }
        let size = decision.encoded_len();
        self.decisions.push(decisions::New { id, album, ordinal: verdict.ordinal, decision });
        size
    }
}
