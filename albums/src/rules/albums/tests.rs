//! The decision table row by row, and what must hold for any history of an album.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use albumd_platform::{
    identity::{AlbumId, MessageId, Scope},
    position::Position,
    time::Time,
};
use albumd_proto::v1::{AlbumState, DecisionKind, DecisionReason as Reason, Flag};
use proptest::{collection::vec, option, prelude::*, test_runner::RngSeed};

use super::{
    album::Album,
    child::Child,
    policy::Policy,
    watermark::{SourceReport, Watermark},
};
use crate::rules::messages::{LiveOriginal, MediaCounts};

fn second(seconds: i64) -> Time {
    Time::from_seconds(seconds)
}

fn empty() -> Album {
    Album::new(
        AlbumId([0; 16]),
        Scope::default(),
        "album".into(),
        String::new(),
        crate::rules::messages::Receipt { time: Time(0), arrival: Position(0) },
    )
}

fn child(number: i64, index: Option<i64>, total: Option<i64>, live_at: Option<i64>) -> Child {
    let id = MessageId(i128::from(number).to_be_bytes());
    let live =
        live_at.map(|at| LiveOriginal { id, time: second(at), arrival: Position(at * 10_000 + number), inbound: true });
    Child { id, index, total, media: MediaCounts::default(), size: 1, live }
}

/// An album whose children gave these totals and came at these seconds.
fn album_of(children: impl IntoIterator<Item = (Option<i64>, Option<i64>)>) -> Album {
    let mut album = empty();
    for (number, (total, at)) in (0..).zip(children) {
        album.add(&child(number, Some(number), total, at), false);
    }
    album
}

fn wait(album: &Album) -> Option<(Option<Time>, Reason)> {
    album.wait(&Policy::default()).map(|wait| (wait.deadline, wait.reason))
}

#[test]
fn each_row_of_the_table() {
    let rows = [
        (vec![(Some(2), Some(10)), (None, Some(11))], None, Reason::ExpectedCount),
        (vec![(Some(3), Some(10)), (Some(3), Some(11))], Some(41), Reason::MissingWait),
        (vec![(None, Some(10)), (None, Some(11))], Some(13), Reason::QuietPeriod),
        (vec![(Some(2), Some(10)), (Some(3), Some(11))], Some(13), Reason::QuietPeriod),
        (vec![(Some(1), Some(10)), (Some(1), Some(11))], Some(13), Reason::QuietPeriod),
        (vec![(None, Some(10)), (None, Some(129))], Some(130), Reason::MaxWait),
        (vec![(None, Some(10)); 999], Some(12), Reason::QuietPeriod),
        (vec![(None, Some(10)); 1000], None, Reason::MaxWait),
    ];
    for (children, deadline, reason) in rows {
        assert_eq!(wait(&album_of(children)), Some((deadline.map(second), reason)));
    }
}

#[test]
fn history_starts_no_wait_and_goes_along_with_a_live_sibling() {
    let mut album = album_of([(Some(2), None)]);
    assert_eq!((wait(&album), album.state()), (None, AlbumState::Provisional));
    album.add(&child(1, None, None, Some(5)), false);
    assert_eq!(album.decide(&Policy::default(), |_, _| false).unwrap().messages.len(), 2);

    album.revise(&child(0, Some(0), Some(2), None), &child(0, Some(0), Some(2), Some(6)));
    assert_eq!(wait(&album), None);
}

#[test]
fn a_decision_takes_a_thousand_at_most_and_leaves_no_live_child_behind() {
    let mut album = album_of([(None, None); 1500].into_iter().chain([(None, Some(1))]));
    let decision = album.decide(&Policy::default(), |_, _| false).unwrap();
    assert_eq!((decision.messages.len(), decision.messages[0]), (1000, child(1500, None, None, None).id));
    assert_eq!(wait(&album), None);
}

#[test]
fn a_gap_is_given_back_to_the_waits_that_it_touched() {
    let report = |at, interrupted| SourceReport { interrupted, ..SourceReport::shared(second(at), second(at)) };
    let after = |at, interrupted| {
        let before = Watermark::after(None, report(100, false));
        Watermark::after(Some(before), report(at, interrupted))
    };
    let quiet_period = Duration::from_secs(2);
    let deadline = |watermark: Watermark| watermark.extend(second(99), second(101), quiet_period).seconds();
    assert_eq!(deadline(after(101, false)), 101, "no gap");
    assert_eq!(deadline(after(110, false)), 120, "the gap's length again");
    assert_eq!(deadline(after(100, true)), 102, "at least quiet_period");
    assert_eq!(deadline(after(1000, false)), 1060, "at most a minute");
    assert_eq!(
        after(110, false).extend(second(111), second(113), quiet_period),
        second(113),
        "a later wait is owed nothing"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The clock jumps at random, and other sources lag. The source is listed in some reports, and may be behind there.
    #[test]
    fn a_watermark_follows_the_latest_report_whatever_the_clock_has_done(
        reports in prop::collection::vec((0..200i64, prop::option::of(0..20i64)), 1..12),
    ) {
        let (mut own, mut shared) = (None::<Watermark>, None);
        for (now, lag) in reports {
            shared = Some(Watermark::after(shared, SourceReport::shared(second(now), second(now - 1))));
            let applied_through = second(now - lag.unwrap_or(0));
            if lag.is_some() {
                let report = SourceReport { is_covered: true, ..SourceReport::shared(second(now), applied_through) };
                own = Some(Watermark::after_listing(own, shared, report));
            }
            let Some(whole) = own.map(|own| own.with_shared(shared).applied_through) else { continue };
            prop_assert!(whole == applied_through || (lag.is_none() && whole < applied_through), "{whole:?}");
        }
    }

    /// The source is listed only at first and when it is interrupted, or else in every report.
    #[test]
    fn a_source_that_is_not_listed_gets_the_grace_that_it_would_if_it_were(
        reports in prop::collection::vec((prop_oneof![5 => 0..2i64, 1 => 2..90i64], prop::bool::weighted(0.1)), 0..30),
    ) {
        let quiet_period = Duration::from_secs(2);
        let first = SourceReport { interrupted: true, ..SourceReport::shared(second(100), second(100)) };
        let mut always_listed = Watermark::after(None, first);
        let mut own = Watermark::after(None, SourceReport { is_covered: true, ..first });
        let (mut shared, mut now) = (None, 100);
        for (silence, interrupted) in [(0, false)].into_iter().chain(reports) {
            now += silence;
            let report = SourceReport::shared(second(now), second(now));
            always_listed = Watermark::after(Some(always_listed), SourceReport { interrupted, ..report });
            shared = Some(Watermark::after(shared, report));
            if interrupted {
                let report = SourceReport { interrupted, is_covered: true, ..report };
                own = Watermark::after_listing(Some(own), shared, report);
            }
            let whole = own.with_shared(shared);
            for since in (95..=now).map(second) {
                prop_assert_eq!(whole.extend(since, since, quiet_period), always_listed.extend(since, since, quiet_period));
            }
        }
    }
}

#[derive(Clone, Debug)]
enum Event {
    /// A new child, or the next revision of one.
    Child {
        number: i64,
        index: Option<i64>,
        total: Option<i64>,
        live: bool,
    },
    Erase(i64),
    Pass(i64),
}

fn any_event() -> impl Strategy<Value = Event> {
    let child = (0..10i64, option::of(0..8i64), option::weighted(0.3, 2..5i64), prop::bool::weighted(0.8));
    prop_oneof![
        8 => child.prop_map(|(number, index, total, live)| Event::Child { number, index, total, live }),
        1 => (0..10i64).prop_map(Event::Erase),
        3 => (0..40i64).prop_map(Event::Pass),
    ]
}

/// The flags, worked out from all of the children at once.
fn flags_of(children: &BTreeMap<i64, Child>) -> Vec<Flag> {
    let totals = BTreeSet::from_iter(children.values().filter_map(|child| child.total));
    let indexes = Vec::from_iter(children.values().filter_map(|child| child.index));
    let flags = [
        (totals.len() > 1).then_some(Flag::TotalConflict),
        (BTreeSet::from_iter(&indexes).len() < indexes.len()).then_some(Flag::IndexCollision),
        (totals.len() == 1 && totals.first() < Some(&(children.len() as i64))).then_some(Flag::TotalExceeded),
    ];
    flags.into_iter().flatten().collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_live_message_is_in_exactly_one_decision(events in vec(any_event(), 1..40)) {
        let mut album = empty();
        let mut children = BTreeMap::<i64, Child>::new();
        let mut erased = BTreeSet::new();
        let mut decisions = Vec::new();
        let mut now = 0;
        for event in events.into_iter().chain([Event::Pass(1000)]) {
            match event {
                Event::Child { number, .. } if erased.contains(&number) => {}
                Event::Child { number, index, total, live } => {
                    let mut next = child(number, index, total, live.then_some(now));
                    match children.get(&number) {
                        Some(before) => {
                            next.live = before.live.or(next.live);
                            album.revise(before, &next);
                        }
                        None => album.add(&next, false),
                    }
                    children.insert(number, next);
                }
                Event::Erase(number) => {
                    children.remove(&number).into_iter().for_each(|gone| album.remove(&gone));
                    erased.insert(number);
                }
                Event::Pass(seconds) => now += seconds,
            }
            decisions.extend(album.decide(&Policy::default(), |_, deadline| deadline <= second(now)));
            prop_assert_eq!((album.tally.messages, album.tally.flags()), (children.len() as i64, flags_of(&children)));
        }

        let decided = Vec::from_iter(decisions.iter().flat_map(|decision| &decision.messages));
        prop_assert_eq!(BTreeSet::from_iter(&decided).len(), decided.len(), "a message is in two decisions");
        prop_assert!(children.values().all(|child| child.live.is_none() || decided.contains(&&child.id)));
        prop_assert_eq!(BTreeSet::from_iter(decisions.iter().map(|decision| decision.id)).len(), decisions.len());
        for (ordinal, decision) in decisions.iter().enumerate() {
            prop_assert_eq!(decision.kind == DecisionKind::Initial, ordinal == 0);
        }
    }
}
