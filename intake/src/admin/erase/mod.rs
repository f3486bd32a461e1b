//! Erasing a message, a conversation or a sender. The albums service hears of it through the outbox.

mod subject;

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    time::Duration,
};

use albumd_platform::{
    identity::{DeliveryId, MessageId},
    media::MediaStore,
};
pub use subject::Subject;
use subject::{Matcher, Verdict};
use tokio::time::{sleep, timeout};

use super::open::Admin;
use crate::{
    message::{Mention, Message},
    providers,
    store::{DeliveryScan, Scan, Store},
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

impl Admin {
    /// Erases the subject's content, files and raw bodies, and its copies in others'. A dry run only counts them.
    pub async fn erase(&self, subject: &Subject, dry_run: bool) -> anyhow::Result<Erased> {
        let (store, name) = (&*self.store, &self.store.workspace);
        let scans = match subject {
            Subject::Message(id) => vec![Scan::ids(*id..=*id)],
            Subject::Conversation(scope) => {
                let keys = BTreeSet::from([scope.key(name), scope.account_key(name)]);
                keys.into_iter().map(|key| Scan::ids(key.messages())).collect()
            }
            Subject::Sender(..) => vec![Scan::ALL],
        };
        let message = match subject {
            Subject::Message(_) => {
                store.scan(&mut scans[0].clone()).await?.and_then(|mut rows| rows.pop()?.into_message())
            }
            _ => None,
        };
        let matcher = Matcher::new(subject, name, message.as_ref());
        let mut erasure = Erasure { store, matcher, dry_run, erased: Erased::default(), bodies: HashSet::new() };

        // The subject's own messages go first. From then on, a commit leaves out any quote of them by itself.
        for scan in scans {
            erasure.erase_messages(scan).await?;
        }
        erasure.redact_messages().await?;
        for scan in DeliveryScan::ALL {
            erasure.judge_bodies(scan).await?;
        }
        if !dry_run {
            store.remove_orphan_files(&MediaStore::open(&self.media_location).await?).await?;
        }
        Ok(Erased { deliveries: erasure.bodies.len(), ..erasure.erased })
    }

    /// Clears erased bytes out of the database's files, and returns whether that worked in time.
    pub async fn scrub(&self, time_limit: Duration) -> anyhow::Result<bool> {
        Ok(self.store.scrub(time_limit).await?)
    }

    /// Waits for the albums service to commit all that is in the outbox now, and returns whether it did so in time.
    pub async fn await_relay(&self, time_limit: Duration) -> anyhow::Result<bool> {
        let now = self.store.now().await?;
        let relayed = async {
            while self.store.oldest_unrelayed().await?.is_some_and(|queued_at| queued_at <= now) {
                sleep(Duration::from_millis(50)).await;
            }
            anyhow::Ok(true)
        };
        timeout(time_limit, relayed).await.unwrap_or(Ok(false))
    }
}

struct Erasure<'a> {
    store: &'a Store,
    matcher: Matcher<'a>,
    dry_run: bool,
    erased: Erased,
    /// The raw bodies that go.
    bodies: HashSet<DeliveryId>,
}

impl Erasure<'_> {
    async fn erase_messages(&mut self, mut scan: Scan) -> anyhow::Result<()> {
        while let Some(rows) = self.store.scan(&mut scan).await? {
            let messages = Vec::from_iter(
                rows.iter().filter_map(|row| row.message()).filter(|message| self.matcher.has_message(message)),
            );
            let ids = Vec::from_iter(messages.iter().map(|message| message.id()));
            self.erased.messages += messages.iter().filter(|message| message.header.is_none()).count();
            self.erased.files += messages.iter().flat_map(|message| message.objects()).count();
            let bodies = self.store.deliveries_mentioning(ids.clone()).await?;
            self.bodies.extend(bodies.iter().map(|row| row.id));
            if !self.dry_run && !ids.is_empty() {
                self.store.erase_messages(ids, true).await?;
            }
        }
        Ok(())
    }

    /// A message can be quoted in any conversation, so this reads them all.
    async fn redact_messages(&mut self) -> anyhow::Result<()> {
        let provider = &self.matcher.scope.provider;
        if !self.matcher.is_about_a_person() && !provider.is_empty() && !providers::quotes_messages(provider) {
            return Ok(());
        }
        let mut scan = Scan::ALL;
        while let Some(rows) = self.store.scan(&mut scan).await? {
            let (mut ids, mut quoted) = (Vec::new(), Vec::new());
            for mut message in rows.into_iter().filter_map(|row| row.into_message()) {
                let mut its_quotes = Vec::new();
                if !self.matcher.has_message(&message) && self.redact(&mut message, &mut its_quotes) {
                    ids.push(message.id());
                    quoted.extend(its_quotes.into_iter().map(|id| (id, message.source.clone())));
                }
            }
            self.erased.redacted_messages += ids.len();
            if !self.dry_run && !ids.is_empty() {
                self.store.redact_messages(&ids, &quoted, |message| _ = self.redact(message, &mut Vec::new())).await?;
            }
        }
        Ok(())
    }

    fn redact(&self, message: &mut Message, quoted: &mut Vec<MessageId>) -> bool {
        let mut is_erased = |mention: &Mention| self.matcher.removes(mention, quoted);
        message.redact(|scope, content| {
            let lost_its_name =
                content.conversation_name.take_if(|_| self.matcher.is_named_after_subject(scope)).is_some();
            providers::redact_content(scope, content, &mut is_erased) || lost_its_name
        })
    }

    async fn judge_bodies(&mut self, mut scan: DeliveryScan) -> anyhow::Result<()> {
        let (store, sources) = (self.store, &self.store.settings.sources);
        while let Some(mut page) = store.scan_deliveries(&mut scan).await? {
            page.retain(|row| {
                !self.bodies.contains(&row.id)
                    && self.matcher.needs_body(&row.delivery, sources.get(&row.delivery.source))
            });

            let records = HashMap::<_, _>::from_iter(page.iter().map(|row| (row.id, &row.delivery)));
            let (mut replacements, mut quoted) = (HashMap::new(), Vec::new());
            let judge = |id, body: &[u8]| {
                let (delivery, mut its_quotes) = (records[&id], Vec::new());
                match self.matcher.judge(delivery, sources.get(&delivery.source), body, &mut its_quotes) {
                    Verdict::Keep => {}
                    Verdict::Delete => drop(self.bodies.insert(id)),
                    Verdict::Replace(body) => drop(replacements.insert(id, body)),
                    Verdict::Unknown => self.erased.unjudged.push(id),
                }
                quoted.extend(its_quotes.into_iter().map(|id| (id, delivery.source.clone())));
            };
            store.for_each_body(&page, judge).await?;
            self.erased.redacted_deliveries += replacements.len();

            let changes_any = !replacements.is_empty() || page.iter().any(|row| self.bodies.contains(&row.id));
            if changes_any && !self.dry_run {
                store.erase_bodies(&page, &self.bodies, &replacements, &quoted).await?;
            }
        }
        Ok(())
    }
}
