//! Ten thousand workspaces that came through the API, with one pool of workers.

use std::time::{Duration, Instant};

use albumd_platform::{identity::digest, settings::Keys};
use albumd_proto::{
    relay::v1::{StoredWorkspace, SyncWorkspacesRequest, relay_service_client::RelayServiceClient},
    v1 as pb,
};
use tokio::{task::JoinSet, time::sleep};

use crate::{
    harness::{Bench, caught_up, percentile, report, start_both},
    idle,
    latency::{report_spread, steadily},
    load::Traffic,
    support::{
        Client, Deployment,
        operator::{ADMIN, KEY, shop},
        payloads::text,
        token,
    },
};

const WORKSPACES: usize = 10_000;
const BACKLOG: u64 = 50_000;

pub(crate) async fn run(bench: Bench) {
    let mut albumd = bench.deploy(&format!("{ADMIN}consumers.bot.tokens = '{}'", token("every", "bot"))).await;
    albumd.operator().put("w0", shop("w0")).await.unwrap();
    println!("  one workspace from the API");
    idle_pool(&albumd).await;

    copy_first_workspace(&albumd).await;
    println!("  {WORKSPACES} workspaces");
    albumd.kill_all();
    let start = Instant::now();
    start_both(&mut albumd).await;
    report("the start of one service and then the other", format_args!("{:.1?}", start.elapsed()));
    idle_pool(&albumd).await;
    sign_ups(&albumd).await;

    let start = Instant::now();
    assert!(!albumd.run(&["status"]).await.stdout.is_empty());
    report("albumd status over all of them", format_args!("{:.1?}", start.elapsed()));

    let traffic = Traffic { workspace: "w1", album_size: 1, total: Some(1), ..Traffic::default() };
    traffic.fill(albumd.intake_port, BACKLOG).await;
    caught_up(&albumd, &traffic).await;
    fairness(&albumd).await;
    deletion(&albumd).await;
}

fn pool(albumd: &Deployment) -> Client {
    Client::new(albumd.albums_port, &token("every", "bot"))
}

async fn idle_pool(albumd: &Deployment) {
    let claim = pb::ClaimJobsRequest { wait: Duration::from_secs(60).try_into().ok(), ..Default::default() };
    let worker = |client: Client| async move { client.work().claim_jobs(claim).await };
    let mut workers = JoinSet::from_iter((0..8).map(|_| worker(pool(albumd))));
    sleep(Duration::from_secs(5)).await;
    idle::measure(albumd).await;
    workers.shutdown().await;
}

/// Hands the copies over as intake would after a restore, which is much quicker than a call for each.
async fn copy_first_workspace(albumd: &Deployment) {
    let mut relay = RelayServiceClient::connect(format!("http://127.0.0.1:{}", albumd.albums_port)).await.unwrap();
    let mut sync = async |offered| {
        let mut request =
            tonic::Request::new(SyncWorkspacesRequest { has_versions: true, offered, ..Default::default() });
        request.metadata_mut().insert("authorization", "Bearer token-relay".parse().unwrap());
        relay.sync_workspaces(request).await.unwrap().into_inner().later
    };
    let (first, keys) = (sync(Vec::new()).await.remove(0), Keys::new(&[KEY].into()).unwrap());
    let hash = |name: &str| hex::encode(digest::<32>(&[token(name, "reader").as_bytes()]));
    let copies = Vec::from_iter((1..WORKSPACES).map(|number| {
        let name = format!("w{number}");
        let [for_albums, for_intake] = [&first.for_albums, &first.for_intake].map(|sealed| {
            let plain = String::from_utf8(keys.open("w0", sealed).unwrap()).unwrap();
            keys.seal(&name, plain.replace(&hash("w0"), &hash(&name)).into()).unwrap()
        });
        StoredWorkspace { name, for_albums, for_intake, ..first }
    }));
    for some in copies.chunks(1000) {
        sync(some.into()).await;
    }
    // Intake gets them in the order of their names.
    let last = format!("w{}/wa", WORKSPACES - 1);
    while albumd.post(&last, "{}").await != 200 {
        sleep(Duration::from_millis(500)).await;
    }
}

async fn sign_ups(albumd: &Deployment) {
    let (operator, mut times) = (albumd.operator(), Vec::new());
    for name in (0..50).map(|number| format!("new{number}")) {
        let start = Instant::now();
        operator.put(&name, shop(&name)).await.unwrap();
        times.push(start.elapsed().as_secs_f64() * 1000.);
    }
    let [median, worst] = [0.5, 1.].map(|share| percentile(times.clone(), share));
    report("a sign-up: median, worst", format_args!("{median:.0} ms, {worst:.0} ms"));
}

/// Counts the claims of one job that go to the backlog after another workspace has got a job.
async fn fairness(albumd: &Deployment) {
    let (pool, mut most) = (pool(albumd), 0);
    for name in (2..22).map(|number| format!("w{number}")) {
        albumd.send(&format!("{name}/wa"), [text("hello")]).await;
        albumd.reader_of(&name).await_jobs(pb::JobState::Waiting, 1).await;
        for claims in 0.. {
            let claim = pb::ClaimJobsRequest { max_jobs: 1, ..Default::default() };
            let job = pool.work().claim_jobs(claim).await.unwrap().into_inner().jobs.remove(0);
            pool.complete(&job).await.unwrap();
            if job.workspace == name {
                most = most.max(claims);
                break;
            }
        }
    }
    report(&format!("claims that {BACKLOG} other jobs put first, at most"), most);
}

async fn deletion(albumd: &Deployment) {
    let (operator, traffic) = (albumd.operator(), Traffic::default());
    let acknowledgements = async |when: &str| {
        let sent = steadily(albumd, &traffic, 2000).await;
        report_spread(&format!("acknowledgement {when}"), sent.iter().map(|(_, due, done)| *done - *due));
    };
    acknowledgements("before a deletion").await;
    let start = Instant::now();
    operator.delete("w1").await.unwrap();
    let purge = async {
        while !operator.is_deleted("w1").await {
            sleep(Duration::from_millis(200)).await;
        }
        start.elapsed()
    };
    // The purge begins five seconds after the call.
    let (length, ()) = tokio::join!(purge, async {
        sleep(Duration::from_secs(6)).await;
        acknowledgements("during its purge").await;
    });
    report(&format!("the deletion of {BACKLOG} messages and jobs"), format_args!("{length:.1?}"));
}
