//! The faults. Each is undone before the next begins, but the next does not wait for albumd to catch up.
//!
//! The sleeps here are how long a fault lasts. Nothing waits on them for a result.

use std::{fs, time::Duration};

use nix::{
    fcntl::{AT_FDCWD, RenameFlags, renameat2},
    sys::signal::Signal,
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use rlimit::{INFINITY, Resource, prlimit};
use tokio::time::sleep;

use super::{
    history::Recorder,
    system::{POSTGRES, System},
};
use crate::support::Link;

/// Longer than any claim on work, and than PostgreSQL lets a transaction idle.
const LONG_PAUSE: Duration = Duration::from_secs(13);

/// The numbers are places in the system's lists.
#[derive(Clone, Copy)]
enum Fault {
    Kill(usize),
    /// A restart with another clock.
    Skew(usize),
    Pause(usize),
    FullDisk(usize),
    Network(usize, Link),
    DatabaseCrash,
    FailingStore,
}

/// Injects every fault once in a seeded order, and goes on until `length` has passed.
pub(super) async fn run(system: &mut System, seed: u64, length: Duration, recorder: &Recorder) {
    let mut nemesis = Nemesis { system, random: StdRng::seed_from_u64(!seed), recorder };
    let end = recorder.now() + length;
    let mut long_pause_at =
        (length > 6 * LONG_PAUSE).then(|| end - length.mul_f32(nemesis.random.random_range(0.3..0.9)));
    for pass in 0.. {
        for fault in nemesis.shuffled_faults() {
            if pass > 0 && recorder.now() > end {
                return;
            }
            sleep(nemesis.span(100, 1000)).await;
            let is_long =
                matches!(fault, Fault::Pause(_)) && long_pause_at.take_if(|at| *at < recorder.now()).is_some();
            let lasts = match nemesis.random.random_ratio(1, 8) {
                _ if is_long => LONG_PAUSE,
                true => nemesis.span(1000, 2500),
                false => nemesis.span(10, 300),
            };
            nemesis.inject(fault, lasts).await;
        }
    }
}

struct Nemesis<'a> {
    system: &'a mut System,
    random: StdRng,
    recorder: &'a Recorder,
}

impl Nemesis<'_> {
    fn shuffled_faults(&mut self) -> Vec<Fault> {
        let System { nodes, proxies, cluster, faketime, .. } = &self.system;
        let mut faults = vec![Fault::FailingStore];
        for node in 0..nodes.len() {
            faults.extend([Fault::Kill(node), Fault::Pause(node), Fault::FullDisk(node)]);
            faults.extend(faketime.as_ref().map(|_| Fault::Skew(node)));
        }
        faults.extend(
            (0..proxies.len()).flat_map(|proxy| [Link::Cut, Link::Stalled].map(|link| Fault::Network(proxy, link))),
        );
        faults.extend(cluster.iter().flat_map(|_| [Fault::DatabaseCrash; 2]));
        faults.shuffle(&mut self.random);
        faults
    }

    fn span(&mut self, least: u64, most: u64) -> Duration {
        Duration::from_millis(self.random.random_range(least..most))
    }

    fn note(&self, what: String, lasts: Duration) {
        self.recorder.history().faults.push((self.recorder.now(), format!("{what} for {lasts:?}")));
    }

    async fn inject(&mut self, fault: Fault, lasts: Duration) {
        match fault {
            Fault::Kill(node) => self.restart(node, 0, lasts).await,
            Fault::Skew(node) => {
                // On SQLite the process's clock is the database's, and setting that back delays every timer as much.
                let most = if self.system.cluster.is_some() { 90 } else { 2 };
                let skew = self.random.random_range(1..=most) * if self.random.random() { 1 } else { -1 };
                self.restart(node, skew, lasts).await;
            }
            Fault::Pause(node) => {
                let name = &self.system.nodes[node].name;
                self.note(format!("pause {name}"), lasts);
                self.system.deployment.signal(name, Signal::SIGSTOP);
                sleep(lasts).await;
                self.system.deployment.signal(name, Signal::SIGCONT);
            }
            Fault::FullDisk(node) => {
                let name = &self.system.nodes[node].name;
                self.note(format!("fill the disk of {name}"), lasts);
                let pid = self.system.deployment.pid(name) as i32;
                prlimit(pid, Resource::FSIZE, Some((0, INFINITY)), None).unwrap();
                sleep(lasts).await;
                prlimit(pid, Resource::FSIZE, Some((INFINITY, INFINITY)), None).unwrap();
                self.system.ready(node).await;
            }
            Fault::Network(proxy, link) => {
                let (name, proxy) = &self.system.proxies[proxy];
                self.note(format!("{link:?} link to {name}"), lasts);
                proxy.set(link);
                sleep(lasts).await;
                proxy.set(Link::Open);
            }
            Fault::DatabaseCrash => {
                self.note("crash PostgreSQL".into(), lasts);
                let cluster = self.system.cluster.as_mut().unwrap();
                cluster.crash();
                sleep(lasts).await;
                cluster.start(POSTGRES).await;
            }
            Fault::FailingStore => {
                self.note("put a file in the media folder's place".into(), lasts);
                let (store, obstacle) = (self.system.store(), self.system.deployment.folder().join("obstacle"));
                let swap = || renameat2(AT_FDCWD, &store, AT_FDCWD, &obstacle, RenameFlags::RENAME_EXCHANGE).unwrap();
                fs::write(&obstacle, "").unwrap();
                swap();
                sleep(lasts).await;
                swap();
            }
        }
    }

    async fn restart(&mut self, node: usize, skew: i32, lasts: Duration) {
        self.system.ready(node).await;
        let (before, began) = (self.system.nodes[node].clone(), self.recorder.now());
        self.note(format!("kill {}, to return with its clock at {skew:+} s,", before.name), lasts);
        self.system.deployment.kill(&before.name);
        sleep(lasts).await;
        self.system.nodes[node].skew = skew;
        self.system.launch(node).await;
        // A clock that is set back may stretch a timer's wait and never shortens it, so the checker allows it nothing.
        let can_shorten_a_wait = if before.service == "intake" { skew > before.skew } else { skew != before.skew };
        if self.system.cluster.is_none() && can_shorten_a_wait {
            self.recorder.history().clock_steps.push((before.service, began..self.recorder.now()));
        }
    }
}
