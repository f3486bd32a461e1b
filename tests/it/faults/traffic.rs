//! An endless stream of deliveries that depends on its seed alone.

use std::collections::{BTreeMap, HashMap};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::model::{
    Act, ERASED, Key, Place,
    Source::{self, Generic, Line, Meta, Telegram, Twilio, Waha},
    Statement, WORKSPACES,
};

pub(super) struct Traffic {
    random: StdRng,
    /// By the place in the stream at which each is due, and then by when it was planned.
    planned: BTreeMap<(u64, u64), Statement>,
    plans: u64,
    position: u64,
    counters: HashMap<(&'static str, Source), Counters>,
}

#[derive(Default)]
struct Counters {
    stories: u32,
    messages: u32,
}

impl Iterator for Traffic {
    type Item = Statement;

    fn next(&mut self) -> Option<Statement> {
        self.position += 1;
        while self.planned.first_key_value().is_none_or(|((due, _), _)| *due > self.position) {
            self.plan_story();
        }
        self.planned.pop_first().map(|(_, statement)| statement)
    }
}

impl Traffic {
    pub(super) fn new(seed: u64) -> Self {
        let random = StdRng::seed_from_u64(seed);
        Self { random, planned: BTreeMap::new(), plans: 0, position: 0, counters: HashMap::new() }
    }

    /// An album or a standalone message, with all that later happens to it.
    fn plan_story(&mut self) {
        let (workspace, conversations) = match self.random.random_ratio(1, 16) {
            true => (ERASED, 2),
            false => (*WORKSPACES.choose(&mut self.random).unwrap(), 16),
        };
        let source = *Source::ALL.choose(&mut self.random).unwrap();
        let size = if matches!(source, Meta | Twilio) { 1 } else { self.random.random_range(1..=5) };
        let counters = self.counters.entry((workspace, source)).or_default();
        let (story, before) = (counters.stories, counters.messages);
        (counters.stories, counters.messages) = (story + 1, before + size);

        let is_numbered = source != Telegram;
        let total = *[None, Some(size), Some(size), Some(size + 1), Some(2)].choose(&mut self.random).unwrap();
        let outbound = !matches!(source, Telegram | Line | Twilio) && self.random.random_ratio(1, 8);
        let thread =
            Some(self.random.random_range(0..3)).filter(|thread| matches!(source, Telegram | Generic) && *thread > 0);
        for index in 1..=size {
            let key = Key { workspace, source, conversation: story % conversations, number: before + index };
            let place = (size > 1).then(|| Place {
                album: story / conversations,
                index: is_numbered.then_some(index.into()),
                total: total.filter(|_| is_numbered).map(Into::into),
            });
            let has_text = source.edits_only_text() || self.random.random_ratio(3, 4);
            let file = self.random.random_ratio(1, 24).then_some(0);
            // The existing bot must get its updates unchanged, and a reply changes when what it quotes is removed.
            let quotes = (source == Telegram && index > 1 && !key.has_existing_bot()).then(|| key.number - 1);
            let original =
                Statement { key, act: Act::Original, place, thread, outbound, has_text, file, quotes, event: 0 };
            self.plan_message(original);
            if index == 2 && source.has_headers() && self.random.random_ratio(9, 10) {
                self.plan(Statement { key: Key { number: 0, ..key }, act: Act::Header, file: None, ..original });
            }
        }
    }

    fn plan_message(&mut self, original: Statement) {
        let source = original.key.source;
        if self.random.random_ratio(19, 20) {
            self.plan(original);
        }
        if !matches!(source, Telegram | Twilio | Waha) && self.random.random_ratio(1, 4) {
            self.plan(Statement { act: Act::History, has_text: true, ..original });
        }
        let mut edits = 0;
        while !matches!(source, Line | Twilio) && self.random.random_ratio(1, 4) {
            edits += 1;
            let file = original.file.and(*[None, Some(0), Some(edits)].choose(&mut self.random).unwrap());
            let (has_text, file) =
                if source.edits_only_text() { (true, None) } else { (self.random.random_ratio(3, 4), file) };
            self.plan(Statement { act: Act::Edit(edits), has_text, file, ..original });
        }
        let can_be_deleted = source != Twilio && (source != Telegram || super::wire::is_business(original.key));
        if can_be_deleted && self.random.random_ratio(1, if original.file.is_some() { 3 } else { 10 }) {
            self.plan(Statement { act: Act::Deletion, has_text: false, file: None, ..original });
        }
    }

    /// Most deliveries are a little out of order, some are very late, and many come more than once.
    fn plan(&mut self, mut statement: Statement) {
        loop {
            let spread = if self.random.random_ratio(2, 3) { 5 } else { self.random.random_range(6..14) };
            self.plans += 1;
            let due = self.position + self.random.random_range(0..1 << spread);
            self.planned.insert((due, self.plans), statement);
            if self.random.random_ratio(1, 2) {
                return;
            }
            statement.event += u32::from(self.random.random_ratio(1, 4));
        }
    }
}

/// A live standalone message in the conversation 0 of every source, which no other traffic mentions.
pub(super) fn sentinels(nth: u32) -> Vec<Statement> {
    let sentinel = |workspace, source| Statement {
        key: Key { workspace, source, conversation: 0, number: u32::MAX - nth },
        act: Act::Original,
        place: None,
        thread: None,
        outbound: false,
        has_text: true,
        file: None,
        quotes: None,
        event: 0,
    };
    WORKSPACES.into_iter().flat_map(|workspace| Source::ALL.map(|source| sentinel(workspace, source))).collect()
}

#[test]
fn a_seed_fixes_the_traffic() {
    let traffic = |seed| Vec::from_iter(Traffic::new(seed).take(500));
    assert_eq!(traffic(1), traffic(1));
    assert_ne!(traffic(1), traffic(2));
}
