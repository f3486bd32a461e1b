//! One round: traffic under faults, a wait until all is quiet, a look at everything, and then retention.

use std::time::Duration;

use futures::future::join_all;
use tokio::{
    task::JoinSet,
    time::{Instant, sleep},
};

use super::{
    chats::Chats,
    clients::Caller,
    eraser::Eraser,
    expiry,
    fault::Fault,
    history::{Recorder, Viewer},
    model::{Act, ERASED, EVERY, REUSED_NAMES, SHOPS, WORKSPACES},
    nemesis::Nemesis,
    owners::Owners,
    senders::Senders,
    shops::Shops,
    system::System,
    tenant::Tenant,
    traffic::{Traffic, sentinels},
};
use crate::support::{Cluster, TIME_LIMIT, token};

pub(super) async fn play(cluster: Option<Cluster>, seed: u64, length: Duration, recorder: &Recorder) -> System {
    let mut system = System::start(cluster, recorder).await;
    let tenants = join_all(WORKSPACES.map(|workspace| Tenant::new(workspace, &system, recorder))).await;
    let erased = Caller::new(ERASED, &token(ERASED, "reader"), &system, recorder);
    let mut clients = JoinSet::new();
    for Tenant { reader, scoped, worker, replier, admin, origin } in &tenants {
        clients.spawn(reader.watch(Viewer::Live, origin.clone()));
        clients.spawn(scoped.watch(Viewer::Scoped, origin.clone()));
        for _ in 0..2 {
            clients.spawn(worker.clone().work());
        }
        clients.spawn(replier.clone().reply());
        clients.spawn(admin.clone().release_some());
    }
    for _ in 0..2 {
        clients.spawn(Caller::new(EVERY, &token(EVERY, "worker"), &system, recorder).work());
    }
    let owners = Owners::new(&system, recorder);
    let chats = Chats::new(&system, recorder);
    clients.spawn(chats.clone().answer());
    let shops = Shops::new(&system, length.is_zero(), recorder);
    clients.spawn(shops.clone().answer());
    clients.spawn(shops.clone().resolve_some());

    let mut nemesis = Nemesis::new(seed, length, recorder);
    let eraser = Eraser { reader: erased.clone(), albumd: system.commands() };
    tokio::select! {
        _ = async {
            let traffic = send_under_faults(&mut system, &mut nemesis, seed, length, recorder);
            tokio::join!(traffic, eraser.run(), chats.talk(seed), shops.talk(seed), owners.come_and_go())
        } => {}
        ended = clients.join_next() => panic!("a client gave up: {ended:?}"),
    }
    announce("the faults are over", recorder);

    await_decisions(&system, recorder).await;
    announce("messages are decided", recorder);
    for Tenant { reader, origin, .. } in &tenants {
        clients.spawn(reader.watch(Viewer::Replay, origin.clone()));
    }
    tokio::select! {
        _ = async {
            tokio::join!(look_at_everything(&system, &tenants, recorder), chats.list_jobs(), shops.look_at_everything(), owners.await_purges())
        } => clients.shutdown().await,
        ended = clients.join_next() => panic!("a client gave up: {ended:?}"),
    }

    expiry::play(&mut system, &mut nemesis, &tenants, &erased).await;
    announce("the oldest messages have expired", recorder);
    for node in 0..system.nodes.len() {
        system.ready(node).await;
    }
    system
}

fn announce(stage: &str, recorder: &Recorder) {
    println!("{:>7.1?} {stage}", recorder.now());
}

async fn send_under_faults(
    system: &mut System,
    nemesis: &mut Nemesis,
    seed: u64,
    length: Duration,
    recorder: &Recorder,
) {
    // A short round is paced, to leave the machine to other tests.
    let pace = move |_: &_| std::thread::sleep(Duration::from_millis(if length.is_zero() { 8 } else { 0 }));
    let senders = Senders::start(256, Traffic::new(seed).inspect(pace), &system.routes, recorder);
    let half_of_the_kinds = Fault::all(system, &mut rand::make_rng()).len().div_ceil(2);
    nemesis.run(system, half_of_the_kinds, length / 2).await;
    // From here on raw bodies stay, so that only an erasure can remove them.
    system.reconfigure("retention.deliveries = 'forever'").await;
    nemesis.run(system, half_of_the_kinds, length / 2).await;
    recorder.wind_down();
    senders.stop();
    tokio::task::spawn_blocking(|| senders.join()).await.unwrap();
}

async fn send_sentinels(nth: u32, system: &System, recorder: &Recorder) {
    Senders::start(1, sentinels(nth).into_iter(), &system.routes, recorder).join();
    settle(async || system.routes.polled.unconfirmed()).await;
    assert_eq!(system.routes.polled.unconfirmed(), 0, "intake has stopped polling");
}

async fn await_decisions(system: &System, recorder: &Recorder) {
    // Each source is relayed in order, so all that came before its sentinel has been applied.
    send_sentinels(0, system, recorder).await;
    let mut undecided = Vec::from_iter(recorder.history().deliveries.iter().filter_map(|delivery| {
        let statement = delivery.statement;
        (statement.act == Act::Original && statement.key.workspace != ERASED).then_some(statement.key)
    }));
    settle(async || {
        let decided = recorder.decided();
        undecided.retain(|key| !decided.contains(key));
        undecided.len()
    })
    .await;
}

async fn look_at_everything(system: &System, tenants: &[Tenant], recorder: &Recorder) {
    settle(async || join_all(tenants.iter().map(Tenant::pending_files)).await.into_iter().sum()).await;
    settle(async || join_all(tenants.iter().map(Tenant::pending_forwards)).await.into_iter().sum()).await;
    announce("files are stored and updates forwarded", recorder);

    send_sentinels(1, system, recorder).await;
    let last = sentinels(1);
    settle(async || {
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
    announce("watchers have caught up", recorder);

    settle(async || join_all(tenants.iter().map(Tenant::open_jobs)).await.into_iter().sum()).await;
    join_all(tenants.iter().map(Tenant::list_queues)).await;
    let ready = recorder.history().messages.iter().filter(|message| message.file.is_some()).count();
    let others = [&[ERASED, SHOPS][..], &REUSED_NAMES].concat();
    let of_tenants = async || {
        let paths = system.store.paths().await.into_iter();
        Vec::from_iter(paths.filter(|path| !others.iter().any(|name| path.contains(&format!("/{name}/")))))
    };
    settle(async || of_tenants().await.len().saturating_sub(ready)).await;
    let stored = system.store.first_lines(of_tenants().await).await;
    recorder.history().stored = stored;
    announce("jobs are done and strays are swept", recorder);

    for (tenant, neighbour) in [(&tenants[0], &tenants[1]), (&tenants[1], &tenants[0])] {
        tenant.try_bookmarks().await;
        tenant.trespass_on(neighbour).await;
    }
}

/// Waits until nothing is `left`, or until that stops changing. The checkers say what is wrong then.
pub(super) async fn settle(mut left: impl AsyncFnMut() -> usize) {
    let (mut last, mut changed) = (0, Instant::now());
    while let now @ 1.. = left().await
        && changed.elapsed() < TIME_LIMIT
    {
        if now != last {
            (last, changed) = (now, Instant::now());
        }
        sleep(Duration::from_millis(200)).await;
    }
}
