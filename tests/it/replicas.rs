//! Several processes of each service on one PostgreSQL, any of which may die.

use std::{collections::BTreeSet, future::pending};

use albumd_proto::v1::{self as pb, DecisionKind, JobState};
use axum::response::IntoResponse;
use nix::sys::signal::Signal;
use serde_json::Value;

use crate::support::{
    Client, Database, Deployment, eventually,
    files::{DOWNLOADS, content, host, with_file},
    free_port,
    payloads::{photo, sign, text},
    shell::{assert_fails, finish},
    stub::Stub,
    token, within,
    work::{carried, consumer},
};

/// The processes `intake-0`, `intake-1`, `albums-0` and `albums-1`.
struct Replicas {
    albumd: Deployment,
    intake: [u16; 2],
    albums: [u16; 2],
}

impl Replicas {
    /// All four are started before any is waited for, so they migrate an empty database at the same moment.
    async fn running(settings: &str) -> Option<Self> {
        let (intake, albums) = ([free_port(), free_port()], [free_port(), free_port()]);
        let mut albumd = Deployment::new(Database::postgres()?, &(consumer("bot", &[]) + settings));
        albumd.configure(&format!("intake.albums_url = {:?}", albums.map(|port| format!("http://127.0.0.1:{port}"))));
        let all =
            [("intake", 0, intake[0]), ("intake", 1, intake[1]), ("albums", 0, albums[0]), ("albums", 1, albums[1])];
        for (service, number, port) in all {
            let mut command = albumd.command(&[service]);
            command.env(format!("ALBUMD__{}__LISTEN", service.to_uppercase()), format!("127.0.0.1:{port}"));
            albumd.spawn(&format!("{service}-{number}"), command);
        }
        for (service, number, port) in all {
            albumd.ready(&format!("{service}-{number}"), port).await;
        }
        Some(Self { albumd, intake, albums })
    }

    fn client(&self, replica: usize, holder: &str) -> Client {
        Client::new(self.albums[replica], &token("acme", holder))
    }

    /// Delivers to one intake and, as a load balancer would, to the other if that fails.
    fn deliver(&self, first: usize, payload: Value) -> impl Future<Output = ()> + use<> {
        let (http, body) = (self.albumd.http.clone(), payload.to_string());
        let mut ports = self.intake.into_iter().cycle().skip(first);
        within("an acknowledgement", async move {
            loop {
                let request = http.post(format!("http://127.0.0.1:{}/webhooks/acme/wa", ports.next().unwrap()));
                let answer = request.headers(sign("acme/wa", body.as_bytes())).body(body.clone()).send().await;
                if answer.is_ok_and(|response| response.status() == 200) {
                    return;
                }
            }
        })
    }
}

#[tokio::test]
async fn each_album_is_decided_once_while_one_of_each_service_is_killed() {
    const ALBUMS: usize = 60;
    let Some(mut replicas) = Replicas::running("workspaces.acme.missing_wait = '2m'").await else { return };
    let mut watcher = replicas.client(1, "reader").watch(Default::default()).await.unwrap();
    let mut deliveries = tokio::task::JoinSet::new();
    for (index, victim) in [(1, None), (2, Some("albums-0")), (3, Some("intake-0")), (1, None)] {
        for album in 0..ALBUMS {
            let child = photo(&format!("{album}-{index}"), &album.to_string(), Some(index), Some(3));
            deliveries.spawn(replicas.deliver(album % 2, child));
        }
        while deliveries.len() > ALBUMS / 2 {
            deliveries.join_next().await.unwrap().unwrap();
        }
        victim.into_iter().for_each(|name| replicas.albumd.kill(name));
    }
    deliveries.join_all().await;
    replicas.deliver(1, text("sentinel")).await;

    let mut decided = BTreeSet::new();
    while let (decision, album) = watcher.decision().await
        && decision.kind() != DecisionKind::Standalone
    {
        assert_eq!((decision.kind(), decision.message_ids.len()), (DecisionKind::Initial, 3));
        assert!(decided.insert(album.id));
    }
    assert_eq!(decided.len(), ALBUMS);
    replicas.client(1, "admin").await_jobs(JobState::Waiting, ALBUMS + 1).await;
}

#[tokio::test]
async fn a_cursor_and_a_lease_are_valid_on_every_replica() {
    let Some(mut replicas) = Replicas::running("").await else { return };
    let mut watcher = replicas.client(0, "reader").watch(Default::default()).await.unwrap();
    replicas.deliver(0, text("seen")).await;
    watcher.decision().await;
    let job = replicas.client(0, "bot").claim().await;
    replicas.albumd.kill("albums-0");
    replicas.deliver(1, text("unseen")).await;

    let survivor = replicas.client(1, "bot");
    survivor.complete(&job).await.unwrap();
    let next = survivor.claim().await;
    assert_eq!(carried(&next), ["unseen"]);
    let mut resumed = survivor.watch(pb::WatchRequest { cursor: watcher.cursor, ..Default::default() }).await.unwrap();
    assert_eq!(Some(resumed.decision().await.0), next.decision);
}

#[tokio::test]
async fn timers_and_downloads_pass_to_the_survivors() {
    let Some(mut replicas) = Replicas::running(&format!("{DOWNLOADS}workspaces.acme.quiet_period = '3s'")).await else {
        return;
    };
    // Frozen, these two can take nothing on before their partners are gone.
    let survivors = ["intake-1", "albums-1"];
    survivors.into_iter().for_each(|name| replicas.albumd.signal(name, Signal::SIGSTOP));
    let (host, gate) = host().await;
    replicas.deliver(0, with_file("file", format!("{}/held/5000", host.url))).await;
    replicas.deliver(0, photo("a", "album", None, None)).await;
    host.await_calls("/held/5000", 1).await;
    let album = replicas.client(0, "reader").album(|_| true).await;
    for name in ["intake-0", "albums-0"] {
        replicas.albumd.kill(name);
    }
    gate.open();
    survivors.into_iter().for_each(|name| replicas.albumd.signal(name, Signal::SIGCONT));

    let client = replicas.client(1, "reader");
    assert_eq!(client.read(&client.ready_file("file").await).await.unwrap(), content(5000));
    let decisions =
        async || Some(client.get(&album.id).await.unwrap().decisions).filter(|decisions| !decisions.is_empty());
    assert_eq!(eventually("a decision", decisions).await.len(), 1);
}

#[tokio::test]
async fn a_push_passes_to_the_survivor() {
    let endpoint =
        Stub::start(|call| async move { if call.earlier == 0 { pending().await } else { ().into_response() } }).await;
    let secret = format!("whsec_{}", "A".repeat(32));
    let hook = format!(
        "workspaces.acme.consumers.hook = {{ push_url = '{}/push', push_secrets = ['{secret}'], on_lease_expiry = 'retry' }}",
        endpoint.url
    );
    let Some(mut replicas) = Replicas::running(&hook).await else { return };
    replicas.albumd.signal("albums-1", Signal::SIGSTOP);
    replicas.deliver(0, text("a")).await;
    endpoint.await_calls("/push", 1).await;
    replicas.albumd.kill("albums-0");
    replicas.albumd.signal("albums-1", Signal::SIGCONT);

    replicas.client(1, "admin").await_jobs(JobState::Completed, 1).await;
    let ids = Vec::from_iter(endpoint.calls("/push").iter().map(|call| call.header("webhook-id").to_owned()));
    assert!(ids.len() == 2 && ids[0] == ids[1], "{ids:?}");
}

#[tokio::test]
async fn a_second_process_on_one_sqlite_file_is_refused() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    for service in ["intake", "albums"] {
        let mut second = albumd.command(&[service]);
        second.env(format!("ALBUMD__{}__LISTEN", service.to_uppercase()), "127.0.0.1:0");
        assert_fails(finish(second).await, 1, &format!("{service}.database: another albumd is serving"));
    }
    albumd.send("acme/wa", [text("a")]).await;
    albumd.client("reader").message_when("a", |_| true).await;
}

#[tokio::test]
async fn every_replica_behind_one_load_balancer_can_ask_intake() {
    let Some(mut replicas) = Replicas::running("").await else { return };
    let (balancer, ports) = (tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap(), replicas.albums);
    replicas.albumd.configure(&format!("intake.albums_url = 'http://{}'", balancer.local_addr().unwrap()));
    tokio::spawn(async move {
        loop {
            let (mut near, _) = balancer.accept().await.unwrap();
            let mut far = tokio::net::TcpStream::connect(("127.0.0.1", ports[rand::random_range(0..2)])).await.unwrap();
            tokio::spawn(async move { tokio::io::copy_bidirectional(&mut near, &mut far).await });
        }
    });
    replicas.albumd.kill("intake-0");
    replicas.albumd.kill("intake-1");
    replicas.albumd.start("intake").await;
    for client in [0, 1].map(|replica| replicas.client(replica, "admin")) {
        let has_answered =
            |status: &pb::GetStatusResponse| status.sources.iter().any(|source| source.activity.is_some());
        eventually("intake's answer", async || client.status().await.ok().filter(has_answered)).await;
    }
}
