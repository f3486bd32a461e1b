//! Erasing a message, a conversation or a sender. The albums service hears of it through the outbox.

mod ids;
mod people;
mod subject;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    time::Duration,
};

use albumd_platform::identity::{DeliveryId, MessageId, Scope};
pub use subject::Subject;
use subject::{Matcher, Verdict};
use tokio::time::{sleep, timeout};

use self::people::Concerned;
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
    /// Raw bodies, with whatever else was in them and is not held.
    pub deliveries: usize,
    /// Other messages that stay, and lose what they held of the subject.
    pub redacted_messages: usize,
    /// The same, of raw bodies.
    pub redacted_deliveries: usize,
    /// How many of your own messages to an erased sender stay in each conversation.
    pub replies: BTreeMap<Scope, usize>,
    /// The LIDs or user ids of other people who have had the sender's number. Their messages stay.
    pub other_owners: BTreeSet<String>,
    /// Held bodies that stay because they may be someone else's.
    pub unjudged: Vec<DeliveryId>,
}

/// Erases the subject's content and raw bodies, and its copies in others'. A dry run only counts them.
///
/// Its files are left as orphans that are due.
pub(crate) async fn erase(store: &Store, subject: &Subject, dry_run: bool) -> anyhow::Result<Erased> {
    let name = &store.workspace;
    // Until that is done, the addresses that an earlier format stored lead to nobody.
    while store.upgrade_messages().await? {}
    let message = match subject {
        Subject::Message(id) => {
            store.scan(&mut Scan::ids(*id..=*id)).await?.and_then(|mut rows| rows.pop()?.into_message())
        }
        _ => None,
    };
    let named = store.find_people(|known| subject.means(known, message.as_ref())).await?;
    let matcher = Matcher::new(subject, name, message.as_ref(), &named);
    let scans = match subject {
        Subject::Message(id) => vec![Scan::ids(*id..=*id)],
        Subject::Conversation(_) => {
            let keys = matcher.scope.scopes().flat_map(|scope| [scope.key(name), scope.account_key(name)]);
            BTreeSet::from_iter(keys).into_iter().map(|key| Scan::ids(key.messages())).collect()
        }
        Subject::Sender(..) => vec![Scan::ALL],
    };
    let (erased, bodies, redacted_bodies, with_aliases, concerned) = Default::default();
    let mut erasure = Erasure { store, matcher, dry_run, erased, bodies, redacted_bodies, with_aliases, concerned };

    // The subject's own messages go first. From then on, a commit leaves out any quote of them by itself.
    for scan in scans {
        erasure.erase_messages(scan).await?;
    }
    erasure.redact_messages().await?;
    // Held bodies come twice, since what is left of one may still name the subject.
    for scan in [DeliveryScan::HELD].into_iter().chain(DeliveryScan::ALL) {
        erasure.erased.unjudged.clear();
        erasure.judge_bodies(scan).await?;
    }
    if !dry_run {
        if !erasure.with_aliases.is_empty() {
            store.erase_messages(erasure.with_aliases).await?;
        }
        // They go last too, since they lead from one address to the others.
        let named = named.iter().filter(|known| erasure.matcher.takes_all_of(known));
        store.forget_people(&Vec::from_iter(named.map(|known| known.id))).await?;
        erasure.concerned.forget_those_without_messages(store).await?;
    }
    let redacted_deliveries = erasure.redacted_bodies.difference(&erasure.bodies).count();
    Ok(Erased { deliveries: erasure.bodies.len(), redacted_deliveries, ..erasure.erased })
}

/// Waits for the albums service to commit all that is in the outbox now, and returns whether it did so in time.
pub(crate) async fn await_relay(store: &Store, is_configured: bool, time_limit: Duration) -> anyhow::Result<bool> {
    let now = store.now().await?;
    let is_waiting = async || match is_configured {
        true => anyhow::Ok(store.oldest_unrelayed().await?.is_some_and(|queued_at| queued_at <= now)),
        false => Ok(store.has_unsent_removals().await?),
    };
    let relayed = async {
        while is_waiting().await? {
            sleep(Duration::from_millis(50)).await;
        }
        anyhow::Ok(true)
    };
    timeout(time_limit, relayed).await.unwrap_or(Ok(false))
}

struct Erasure<'a> {
    store: &'a Store,
    matcher: Matcher<'a>,
    dry_run: bool,
    erased: Erased,
    /// The raw bodies that go, apart from any held items of others.
    bodies: HashSet<DeliveryId>,
    redacted_bodies: HashSet<DeliveryId>,
    /// The messages that showed a sender's other addresses. They go last, so that an erasure which is cut short and
    /// run again learns those addresses again.
    with_aliases: Vec<MessageId>,
    concerned: Concerned,
}

impl Erasure<'_> {
    async fn erase_messages(&mut self, mut scan: Scan) -> anyhow::Result<()> {
        while let Some(rows) = self.store.scan(&mut scan).await? {
            let messages = Vec::from_iter(
                rows.iter().filter_map(|row| row.message()).filter(|message| self.matcher.has_message(message)),
            );
            let mut ids = Vec::from_iter(messages.iter().map(|message| message.id()));
            messages.iter().for_each(|message| self.concerned.add(message));
            let with_aliases = messages.iter().filter(|message| self.matcher.learn_from(message));
            self.with_aliases.extend(with_aliases.map(|message| message.id()));
            self.erased.messages += messages.iter().filter(|message| message.header.is_none()).count();
            self.erased.files += messages.iter().flat_map(|message| message.objects()).count();
            let bodies = self.store.deliveries_mentioning(ids.clone()).await?;
            self.bodies.extend(bodies.iter().map(|row| row.id));
            ids.retain(|id| !self.with_aliases.contains(id));
            if !self.dry_run && !ids.is_empty() {
                self.store.erase_messages(ids).await?;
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
                if self.matcher.has_message(&message) {
                    continue;
                }
                self.erased.other_owners.extend(self.matcher.spare(&message).map(String::from));
                if message.is_visible() && self.matcher.is_to_subject(&message) {
                    *self.erased.replies.entry(message.scope.clone()).or_default() += 1;
                }
                if self.redact(&mut message, &mut its_quotes) {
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
        let mut removal_of = |mention: &Mention| self.matcher.removal_of(mention, quoted);
        let is_newly_hidden = self.matcher.is_to_subject(message) && message.hide_from_search();
        let has_lost_some = message.redact(|scope, content| {
            let lost_its_name =
                content.conversation_name.take_if(|_| self.matcher.is_named_after_subject(scope)).is_some();
            providers::redact_content(scope, content, &mut removal_of) || lost_its_name
        });
        is_newly_hidden || has_lost_some
    }

    async fn judge_bodies(&mut self, mut scan: DeliveryScan) -> anyhow::Result<()> {
        let (store, sources) = (self.store, &self.store.settings.sources);
        while let Some(mut page) = store.scan_deliveries(&mut scan).await? {
            page.retain(|row| {
                (row.delivery.hold.is_some() || !self.bodies.contains(&row.id))
                    && self.matcher.needs_body(&row.delivery, sources.get(&row.delivery.source))
            });

            let records = HashMap::<_, _>::from_iter(page.iter().map(|row| (row.id, &row.delivery)));
            let (mut deleted, mut shortened, mut replacements) = (HashSet::new(), Vec::new(), HashMap::new());
            let mut quoted = Vec::new();
            let judge = |id, body: &[u8]| {
                let (delivery, mut its_quotes) = (records[&id], Vec::new());
                match self.matcher.judge(delivery, sources.get(&delivery.source), body, &mut its_quotes) {
                    Verdict::Keep => {}
                    Verdict::Delete => drop(deleted.insert(id)),
                    Verdict::RemoveItems { is_named } => shortened.push((id, &sources[&delivery.source], is_named)),
                    Verdict::Replace(body) => drop(replacements.insert(id, body)),
                    Verdict::Unknown => self.erased.unjudged.push(id),
                }
                quoted.extend(its_quotes.into_iter().map(|id| (id, delivery.source.clone())));
            };
            store.for_each_body(&page, judge).await?;
            self.bodies.extend(deleted.iter().chain(shortened.iter().map(|(id, ..)| id)));
            self.redacted_bodies.extend(replacements.keys());
            if self.dry_run {
                continue;
            }

            if !replacements.is_empty() || !deleted.is_empty() {
                store.erase_bodies(&page, &deleted, &replacements, &quoted).await?;
            }
            for (id, source, is_named) in shortened {
                store.erase_held_items(id, |item| self.matcher.has_stored_item(source, is_named, item)).await?;
            }
        }
        Ok(())
    }
}
