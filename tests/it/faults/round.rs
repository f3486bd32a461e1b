//! One round: traffic under faults, a wait until all is quiet, and a last look at everything.

use std::{fs, time::Duration};

use futures::future::join_all;
use tokio::{
    task::JoinSet,
    time::{Instant, sleep},
};

use super::{
    history::{Recorder, Viewer},
    model::{Act, WORKSPACES},
    nemesis,
    senders::Senders,
    system::System,
    tenant::Tenant,
    traffic::{Traffic, sentinels},
};
use crate::support::{Cluster, TIME_LIMIT};

pub(super) async fn play(cluster: Option<Cluster>, seed: u64, length: Duration, recorder: &Recorder) -> System {
    let mut system = System::start(cluster, recorder).await;
    let tenants = join_all(WORKSPACES.map(|workspace| Tenant::new(workspace, &system, recorder))).await;
    let mut clients = JoinSet::new();
    for Tenant { reader, scoped, worker, replier, admin, origin } in &tenants {
        clients.spawn(reader.watch(Viewer::Live, origin.clone()));
        clients.spawn(scoped.watch(Viewer::Scoped, origin.clone()));
        for _ in 0..3 {
            clients.spawn(worker.clone().work());
        }
        clients.spawn(replier.clone().reply());
        clients.spawn(admin.clone().release_some());
    }
    let stage = |name| println!("{:>7.1?} {name}", recorder.now());

    // A short round is paced, to leave the machine to other tests.
    let pace = move |_: &_| std::thread::sleep(Duration::from_millis(if length.is_zero() { 8 } else { 0 }));
    let senders = Senders::start(96, Traffic::new(seed).inspect(pace), &system.routes, recorder);
    nemesis::run(&mut system, seed, length, recorder).await;
    senders.stop();
    senders.join();
    recorder.wind_down();
    stage("the faults are over");

    // Each source is relayed in order, so all that came before its sentinel has been applied.
    Senders::start(1, sentinels(0).into_iter(), &system.routes, recorder).join();
    let statements = Vec::from_iter(recorder.history().deliveries.iter().map(|delivery| delivery.statement));
    let mut undecided = Vec::from_iter(
        statements.iter().filter(|statement| statement.act == Act::Original).map(|statement| statement.key),
    );
    settle(&mut clients, async || {
        let decided = recorder.decided();
        undecided.retain(|key| !decided.contains(key));
        undecided.len()
    })
    .await;
    stage("messages are decided");
    for Tenant { reader, origin, .. } in &tenants {
        clients.spawn(reader.watch(Viewer::Replay, origin.clone()));
    }
    settle(&mut clients, async || join_all(tenants.iter().map(Tenant::pending_files)).await.into_iter().sum()).await;
    stage("files are stored");

    let last = sentinels(1);
    Senders::start(1, last.clone().into_iter(), &system.routes, recorder).join();
    settle(&mut clients, async || {
        let history = recorder.history();
        let behind = history.watches.iter().filter(|watch| {
            let tail = Vec::from_iter(watch.changes.iter().rev().take(last.len()).map(|change| change.messages[0].key));
            let own = last.iter().map(|statement| statement.key).filter(|key| key.workspace == watch.workspace);
            own.filter(|key| watch.viewer != Viewer::Scoped || key.is_in_scope()).any(|key| !tail.contains(&key))
        });
        behind.map(|watch| 1 + watch.changes.len()).sum()
    })
    .await;
    join_all(tenants.iter().map(Tenant::list)).await;
    stage("watchers have caught up");

    settle(&mut clients, async || join_all(tenants.iter().map(Tenant::open_jobs)).await.into_iter().sum()).await;
    join_all(tenants.iter().map(Tenant::list_queues)).await;
    let ready = recorder.history().messages.iter().filter(|message| message.file.is_some()).count();
    settle(&mut clients, async || system.stored().len().saturating_sub(ready)).await;
    let first_line = |path| fs::read_to_string(path).unwrap_or_default().lines().next().unwrap_or_default().into();
    recorder.history().stored = system.stored().into_iter().map(first_line).collect();
    stage("jobs are done and strays are swept");

    for (tenant, neighbour) in [(&tenants[0], &tenants[1]), (&tenants[1], &tenants[0])] {
        tenant.try_bookmarks().await;
        tenant.trespass_on(neighbour).await;
    }
    for node in 0..system.nodes.len() {
        system.ready(node).await;
    }
    system
}

/// Waits until nothing is `left`, or until that stops changing. The checkers say what is wrong then.
async fn settle(clients: &mut JoinSet<()>, mut left: impl AsyncFnMut() -> usize) {
    let (mut last, mut changed) = (0, Instant::now());
    while let now @ 1.. = left().await
        && changed.elapsed() < TIME_LIMIT
    {
        if let Some(ended) = clients.try_join_next() {
            panic!("a client gave up: {ended:?}");
        }
        if now != last {
            (last, changed) = (now, Instant::now());
        }
        sleep(Duration::from_millis(200)).await;
    }
}
