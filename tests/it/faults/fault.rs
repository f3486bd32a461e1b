//! The faults, and how each begins and ends.

use std::fs;

use nix::{
    fcntl::{AT_FDCWD, RenameFlags, renameat2},
    sys::signal::Signal,
};
use rand::{RngExt, rngs::StdRng};
use rlimit::{INFINITY, Resource, prlimit};

use super::{
    configuration,
    store::Store,
    system::{DATABASE_OF, POSTGRES, System},
};
use crate::support::Link;

/// Each `usize` is a place in the system's list of nodes or of proxies.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    /// The process returns with its clock `skew` seconds ahead.
    Kill {
        node: usize,
        skew: i32,
    },
    Pause(usize),
    FullDisk(usize),
    /// Only this process is told of an edit, so the replicas differ as they do during a rolling change.
    Reload(usize),
    Network(usize, Link),
    DatabaseCrash,
    /// PostgreSQL's machine loses its power, and the standby is promoted.
    Failover,
    FailingFolder,
}

#[derive(PartialEq)]
pub(super) enum Target {
    Node(usize),
    Proxy(usize),
    Database,
    Folder,
}

impl Fault {
    /// Those that this system can have now.
    pub(super) fn all(system: &System, random: &mut StdRng) -> Vec<Self> {
        let mut faults = Vec::new();
        for node in 0..system.nodes.len() {
            faults.extend([Self::Kill { node, skew: 0 }, Self::Pause(node), Self::FullDisk(node), Self::Reload(node)]);
            // On SQLite the process's clock is the database's, and setting that back delays every timer as much.
            let most = if system.cluster.is_some() { 90 } else { 2 };
            let skew = random.random_range(1..=most) * if random.random() { 1 } else { -1 };
            faults.extend(system.faketime.as_ref().map(|_| Self::Kill { node, skew }));
        }
        for proxy in 0..system.proxies.len() {
            faults.extend([Link::Cut, Link::Stalled].map(|link| Self::Network(proxy, link)));
        }
        faults.extend(system.cluster.iter().flat_map(|_| [Self::DatabaseCrash; 2]));
        faults.extend(system.standby.as_ref().map(|_| Self::Failover));
        faults.extend(matches!(system.store, Store::Folder(_)).then_some(Self::FailingFolder));
        faults
    }

    pub(super) fn target(self) -> Target {
        match self {
            Self::Kill { node, .. } | Self::Pause(node) | Self::FullDisk(node) | Self::Reload(node) => {
                Target::Node(node)
            }
            Self::Network(proxy, _) => Target::Proxy(proxy),
            Self::DatabaseCrash | Self::Failover => Target::Database,
            Self::FailingFolder => Target::Folder,
        }
    }

    pub(super) fn describe(self, system: &System) -> String {
        let name = |node: usize| &system.nodes[node].name;
        match self {
            Self::Kill { node, skew } => format!("kill {}, to return with its clock at {skew:+} s,", name(node)),
            Self::Pause(node) => format!("pause {}", name(node)),
            Self::FullDisk(node) => format!("fill the disk of {}", name(node)),
            Self::Reload(node) => format!("reload {}", name(node)),
            Self::Network(proxy, link) => format!("{link:?} link to {}", system.proxies[proxy].0),
            Self::DatabaseCrash => "crash PostgreSQL".into(),
            Self::Failover => "silence PostgreSQL, and leave its standby unpromoted".into(),
            Self::FailingFolder => "put a file in the media folder's place".into(),
        }
    }

    /// Waits for what it needs, before any fault of its group begins.
    pub(super) async fn prepare(self, system: &mut System) {
        match self {
            Self::Kill { node, .. } => system.deployment.assert_runs(&system.nodes[node].name),
            Self::Failover => system.cluster.as_ref().unwrap().await_synchronous_standby().await,
            _ => {}
        }
    }

    /// `number` is how many faults came before it.
    pub(super) fn begin(self, system: &mut System, number: usize) {
        let System { deployment, nodes, proxies, cluster, standby, .. } = system;
        match self {
            Self::Kill { node, .. } => deployment.kill(&nodes[node].name),
            Self::Pause(node) => deployment.signal(&nodes[node].name, Signal::SIGSTOP),
            Self::FullDisk(node) => limit_file_size(system, node, 0),
            Self::Reload(node) => {
                deployment.configure(&configuration::edit(number));
                deployment.save();
                deployment.signal(&nodes[node].name, Signal::SIGHUP);
            }
            Self::Network(proxy, link) => proxies[proxy].1.set(link),
            Self::DatabaseCrash => cluster.as_mut().unwrap().crash(),
            Self::Failover => {
                for (_, proxy) in proxies.iter().filter(|(name, _)| name.starts_with(DATABASE_OF)) {
                    proxy.redirect(standby.as_ref().unwrap().port);
                }
                cluster.as_mut().unwrap().crash();
            }
            Self::FailingFolder => {
                fs::write(deployment.folder().join("obstacle"), "").unwrap();
                swap_folder_and_obstacle(system);
            }
        }
    }

    pub(super) async fn end(self, system: &mut System) {
        match self {
            Self::Kill { node, skew } => {
                system.nodes[node].skew = skew;
                // A start fails if it cannot commit, and no commit ends before the standby is back from a crash.
                if let Some(cluster) = system.cluster.as_ref().filter(|_| system.standby.is_some()) {
                    cluster.await_synchronous_standby().await;
                }
                system.launch(node).await;
            }
            Self::Pause(node) => system.deployment.signal(&system.nodes[node].name, Signal::SIGCONT),
            Self::FullDisk(node) => limit_file_size(system, node, INFINITY),
            Self::Reload(_) => {}
            Self::Network(proxy, _) => system.proxies[proxy].1.set(Link::Open),
            Self::DatabaseCrash => system.cluster.as_mut().unwrap().start(POSTGRES).await,
            Self::Failover => {
                system.cluster = system.standby.take();
                system.cluster.as_ref().unwrap().promote();
            }
            Self::FailingFolder => swap_folder_and_obstacle(system),
        }
    }

    /// The service whose database's clock its end will set in such a way.
    pub(super) fn can_shorten_a_wait(self, system: &System) -> Option<&'static str> {
        let Self::Kill { node, skew } = self else { return None };
        let before = &system.nodes[node];
        // A clock that is set back may stretch a timer's wait and never shortens it, so the checker allows it nothing.
        let shortens = if before.service == "intake" { skew > before.skew } else { skew != before.skew };
        (system.cluster.is_none() && shortens).then_some(before.service)
    }
}

fn limit_file_size(system: &System, node: usize, limit: u64) {
    let pid = system.deployment.pid(&system.nodes[node].name) as i32;
    prlimit(pid, Resource::FSIZE, Some((limit, INFINITY)), None).unwrap();
}

fn swap_folder_and_obstacle(system: &System) {
    let Store::Folder(folder) = &system.store else { unreachable!("only a folder has this fault") };
    let obstacle = system.deployment.folder().join("obstacle");
    renameat2(AT_FDCWD, folder, AT_FDCWD, &obstacle, RenameFlags::RENAME_EXCHANGE).unwrap();
}
