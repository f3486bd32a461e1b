//! Injecting faults, up to three at once. Those are undone before the next begin, but nobody waits for albumd to catch up.
//!
//! The sleeps here are how long a fault lasts. Nothing waits on them for a result.

use std::{collections::VecDeque, time::Duration};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use tokio::time::sleep;

use super::{
    fault::Fault,
    history::{Moment, Recorder},
    system::System,
};

const MOST_AT_ONCE: usize = 3;

/// Longer than any claim on work, and than PostgreSQL lets a transaction idle.
const LONG_PAUSE: Duration = Duration::from_secs(13);

pub(super) struct Nemesis {
    random: StdRng,
    recorder: Recorder,
    /// Every fault comes once, in a seeded order, before any comes again.
    next: VecDeque<Fault>,
    long_pause_at: Option<Moment>,
    /// In milliseconds, between two groups of faults.
    longest_calm: u64,
}

impl Nemesis {
    /// `length` is how long the round's traffic lasts.
    pub(super) fn new(seed: u64, length: Duration, recorder: &Recorder) -> Self {
        let mut random = StdRng::seed_from_u64(!seed);
        let long_pause_at = (length > 6 * LONG_PAUSE).then(|| length.mul_f32(random.random_range(0.1..0.7)));
        let longest_calm = if length.is_zero() { 1000 } else { 3000 };
        Self { random, recorder: recorder.clone(), next: VecDeque::new(), long_pause_at, longest_calm }
    }

    /// Goes on until it has injected `count` faults and `length` has passed.
    pub(super) async fn run(&mut self, system: &mut System, count: usize, length: Duration) {
        let (mut injected, end) = (0, self.recorder.now() + length);
        while injected < count || self.recorder.now() < end {
            sleep(self.span(100, self.longest_calm)).await;
            let faults = self.choose(system);
            injected += faults.len();
            self.inject(system, faults).await;
        }
    }

    fn span(&mut self, least: u64, most: u64) -> Duration {
        Duration::from_millis(self.random.random_range(least..most))
    }

    /// The next few faults, no two of which have the same target.
    fn choose(&mut self, system: &System) -> Vec<Fault> {
        if self.next.is_empty() {
            self.next = Fault::all(system, &mut self.random).into();
            self.next.make_contiguous().shuffle(&mut self.random);
        }
        let (most, mut faults) = (self.random.random_range(1..=MOST_AT_ONCE), Vec::<Fault>::new());
        while faults.len() < most
            && let Some(fault) = self.next.pop_front_if(|next| faults.iter().all(|it| it.target() != next.target()))
        {
            faults.push(fault);
        }
        faults
    }

    async fn inject(&mut self, system: &mut System, mut faults: Vec<Fault>) {
        let (has_pause, now) = (faults.iter().any(|fault| matches!(fault, Fault::Pause(_))), self.recorder.now());
        let lasts = match self.random.random_ratio(1, 8) {
            _ if has_pause && self.long_pause_at.take_if(|at| *at < now).is_some() => LONG_PAUSE,
            true => self.span(1000, 2500),
            false => self.span(10, 300),
        };
        for fault in &faults {
            fault.prepare(system).await;
        }
        let began = self.recorder.now();
        for (nth, fault) in faults.iter().enumerate() {
            sleep(self.span(0, 50) * nth.min(1) as u32).await;
            let number = self.recorder.history().faults.len();
            let what = format!("{} for {lasts:?}", fault.describe(system));
            self.recorder.history().faults.push((self.recorder.now(), what));
            fault.begin(system, number);
        }
        sleep(lasts).await;

        // A process starts only once it can reach its database and its store.
        faults.sort_by_key(|fault| matches!(fault, Fault::Kill { .. }));
        for fault in faults {
            let set_clock_of = fault.can_shorten_a_wait(system);
            fault.end(system).await;
            self.recorder.history().clock_steps.extend(set_clock_of.map(|of| (of, began..self.recorder.now())));
        }
    }
}
