//! Erasing a message, a conversation or a sender. Albums hears of it through the outbox.

mod subject;

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use albumd_platform::{
    db,
    identity::{DeliveryId, MessageId},
    media::MediaStore,
    telemetry::Trace,
};
pub use subject::Subject;
use subject::{Matcher, Verdict};
use tokio::time::{sleep, timeout};

use super::Operator;
use crate::{
    child::Child,
    download::Sweeper,
    retention,
    service::Workspace,
    source::{self, Mention},
    store::{Change, children::Walk, deliveries, outbox},
};

/// What an erasure removes.
#[derive(Debug, Default, PartialEq)]
pub struct Erased {
    /// Messages.
    pub messages: usize,
    /// Their stored files.
    pub files: usize,
    /// Raw bodies, with whatever else was in them.
    pub deliveries: usize,
    /// Other messages that stay, and lose what they held of the subject.
    pub redacted_messages: usize,
    /// The same, of raw bodies.
    pub redacted_deliveries: usize,
    /// Held bodies that stay because nothing in them tells whose they are.
    pub unjudged: Vec<DeliveryId>,
}

impl Operator {
    /// Erases the subject's content, files and raw bodies, and its copies in others'. A dry run only counts them.
    pub async fn erase(&self, subject: &Subject, dry_run: bool) -> anyhow::Result<Erased> {
        let name = &self.workspace.name;
        let walk = match subject {
            Subject::Message(id) => Walk::ids(*id..=*id),
            Subject::Conversation(scope) => Walk::ids(scope.key(name).messages()),
            Subject::Sender(..) => Walk::ALL,
        };
        let message = match subject {
            Subject::Message(_) => self.next(&mut walk.clone()).await?.and_then(|mut rows| rows.pop()?.into_child()),
            _ => None,
        };
        let matcher = Matcher::new(subject, name, message.as_ref());
        let mut erasure =
            Erasure { operator: self, matcher, dry_run, erased: Erased::default(), bodies: HashSet::new() };

        // The subject's own messages go first. From then on, a commit leaves out any quote of them by itself.
        erasure.erase_messages(walk).await?;
        erasure.redact_messages().await?;
        for held in [false, true] {
            erasure.judge_bodies(held).await?;
        }
        if !dry_run {
            Sweeper { workspace: self.workspace.clone(), store: MediaStore::open(&self.store).await? }.sweep().await?;
        }
        Ok(Erased { deliveries: erasure.bodies.len(), ..erasure.erased })
    }

    /// Tries once to clear erased bytes out of the database's files, and returns whether that worked.
    pub async fn scrub(&self) -> anyhow::Result<bool> {
        Ok(self.workspace.db.scrub().await?)
    }

    /// Waits until albums has committed all that is in the outbox now, and returns whether that happened in time.
    pub async fn await_relay(&self, patience: Duration) -> anyhow::Result<bool> {
        let Workspace { db, name, .. } = &*self.workspace;
        let now = db.now().await?;
        let relayed = async {
            while outbox::oldest(&mut db.read().await?, name).await?.is_some_and(|queued_at| queued_at <= now) {
                sleep(Duration::from_millis(50)).await;
            }
            anyhow::Ok(true)
        };
        timeout(patience, relayed).await.unwrap_or(Ok(false))
    }
}

struct Erasure<'a> {
    operator: &'a Operator,
    matcher: Matcher<'a>,
    dry_run: bool,
    erased: Erased,
    /// The raw bodies that go.
    bodies: HashSet<DeliveryId>,
}

impl Erasure<'_> {
    async fn erase_messages(&mut self, mut walk: Walk) -> anyhow::Result<()> {
        let workspace = &self.operator.workspace;
        while let Some(rows) = self.operator.next(&mut walk).await? {
            let children =
                Vec::from_iter(rows.iter().filter_map(|row| row.child()).filter(|child| self.matcher.has_child(child)));
            let ids = Vec::from_iter(children.iter().map(|child| child.id()));
            self.erased.messages += ids.len();
            self.erased.files += children.iter().flat_map(|child| child.objects()).count();
            let bodies = deliveries::mentioning(&mut workspace.db.read().await?, ids.clone()).await?;
            self.bodies.extend(bodies.iter().map(|row| row.id));
            if !self.dry_run && !ids.is_empty() {
                retention::erase(workspace, ids, true).await?;
            }
        }
        Ok(())
    }

    /// A message can be quoted in any conversation, so this reads them all.
    async fn redact_messages(&mut self) -> anyhow::Result<()> {
        let (workspace, provider) = (&self.operator.workspace, &self.matcher.scope.provider);
        if !provider.is_empty() && !source::quotes_messages(provider) {
            return Ok(());
        }
        let mut walk = Walk::ALL;
        while let Some(rows) = self.operator.next(&mut walk).await? {
            let (mut ids, mut quoted) = (Vec::new(), Vec::new());
            for mut child in rows.into_iter().filter_map(|row| row.into_child()) {
                let mut its_quotes = Vec::new();
                if !self.matcher.has_child(&child) && self.redact(&mut child, &mut its_quotes) {
                    ids.push(child.id());
                    quoted.extend(its_quotes.into_iter().map(|id| (id, child.source.clone())));
                }
            }
            self.erased.redacted_messages += ids.len();
            if self.dry_run || ids.is_empty() {
                continue;
            }
            let mut change = begin_erasing(workspace, &ids, &quoted).await?;
            for id in ids {
                if let Some(child) = change.edit(id, &Trace::default()).await? {
                    self.redact(child, &mut Vec::new());
                }
            }
            change.commit().await?;
        }
        Ok(())
    }

    fn redact(&self, child: &mut Child, quoted: &mut Vec<MessageId>) -> bool {
        let mut is_erased = |mention: &Mention| self.matcher.removes(mention, quoted);
        child.redact(|scope, content| source::redact_content(scope, content, &mut is_erased))
    }

    async fn judge_bodies(&mut self, held: bool) -> anyhow::Result<()> {
        let workspace = &self.operator.workspace;
        let (Workspace { db, name, sources, .. }, mut after) = (&**workspace, 0);
        loop {
            let mut page = deliveries::page(&mut db.read().await?, name, held, after).await?;
            let Some(last) = page.last() else { return Ok(()) };
            after = last.arrival;
            page.retain(|row| {
                !self.bodies.contains(&row.id)
                    && self.matcher.needs_body(&row.record.0, sources.get(&row.record.0.source))
            });

            let records = HashMap::<_, _>::from_iter(page.iter().map(|row| (row.id, &row.record.0)));
            let (mut replacements, mut quoted) = (Vec::new(), Vec::new());
            let judge = |id, body: Vec<u8>| {
                let (delivery, mut its_quotes) = (records[&id], Vec::new());
                match self.matcher.judge(delivery, sources.get(&delivery.source), &body, &mut its_quotes) {
                    Verdict::Keep => {}
                    Verdict::Delete => drop(self.bodies.insert(id)),
                    Verdict::Replace(body) => replacements.push((id, body)),
                    Verdict::Unknown => self.erased.unjudged.push(id),
                }
                quoted.extend(its_quotes.into_iter().map(|id| (id, delivery.source.clone())));
            };
            deliveries::for_each_body(&mut db.read().await?, records.keys().copied().collect(), judge).await?;
            self.erased.redacted_deliveries += replacements.len();

            page.retain(|row| self.bodies.contains(&row.id));
            let changes_any = !page.is_empty() || !replacements.is_empty();
            if changes_any && !self.dry_run {
                let mut change = begin_erasing(workspace, &[], &quoted).await?;
                deliveries::delete(&mut change, &page).await?;
                for (id, body) in replacements {
                    deliveries::replace_body(&mut change.tx, id, body).await?;
                }
                change.commit().await?;
            }
        }
    }
}

/// Begins a transaction that will change `ids`, and records each `quoted` message, with its source, as erased.
async fn begin_erasing<'a>(
    workspace: &'a Workspace,
    ids: &[MessageId],
    quoted: &[(MessageId, String)],
) -> db::Result<Change<'a>> {
    let mut change = Change::begin(workspace).await?;
    change.tx.request_scrub().await?;
    change.expect(ids.iter().copied().chain(quoted.iter().map(|(id, _)| *id)).collect()).await?;
    quoted.iter().for_each(|(id, source)| change.erase_unknown(*id, source));
    Ok(change)
}
