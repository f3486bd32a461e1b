//! Jobs across replicas, and while workers and albums die.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::time::Time;
use albumd_proto::v1::{self as pb, JobState};
use futures::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::{sync::mpsc, task::JoinHandle, time::sleep};

use crate::support::{
    Client, Database, Deployment, eventually, free_port,
    payloads::{With, text},
    seed, token,
    work::{carried, consumer, decision_id, seconds},
};

#[tokio::test]
async fn replicas_share_the_jobs() {
    let Some(database) = Database::postgres() else { return };
    let (mut albumd, port) = (Deployment::running(database, &consumer("bot", &[])).await, free_port());
    let mut replica = albumd.command(&["albums"]);
    replica.env("ALBUMD__ALBUMS__LISTEN", format!("127.0.0.1:{port}"));
    albumd.spawn("replica", replica);
    albumd.ready("replica", port).await;
    let workers = [albumd.client("bot"), Client::new(port, &token("acme", "bot"))];

    // Intake relays to the first replica alone.
    let (job, ()) = tokio::join!(workers[1].claim(), albumd.send("acme/wa", [text("first")]));
    workers[0].complete(&job).await.unwrap();

    let ids = Vec::from_iter((10..70).map(|n| n.to_string()));
    let claims = join_all(workers.iter().cycle().take(ids.len()).map(Client::claim));
    let (jobs, ()) = tokio::join!(claims, albumd.send("acme/wa", ids.iter().map(|id| text(id))));
    let mut claimed = Vec::from_iter(jobs.iter().flat_map(carried));
    claimed.sort_unstable();
    assert_eq!(claimed, ids);
}

const LEASE: Duration = Duration::from_secs(1);

/// What a worker saw of one lease.
struct Lease {
    job: (&'static str, String),
    attempt: i32,
    /// On the database's clock.
    span: std::ops::Range<Time>,
    was_given_back: bool,
}

/// Completes, fails or abandons jobs at random, and tells of each lease before it acts on it.
fn worker(albumd: &Deployment, name: &'static str, seed: u64, log: mpsc::UnboundedSender<Lease>) -> JoinHandle<()> {
    let (client, mut random) = (albumd.client(name), StdRng::seed_from_u64(seed));
    tokio::spawn(async move {
        loop {
            let claim = pb::ClaimJobsRequest { max_jobs: 2, lease: LEASE.try_into().ok(), wait: seconds(1) };
            let jobs = client.work().claim_jobs(claim).await.map(|answer| answer.into_inner().jobs);
            sleep(Duration::from_millis(random.random_range(5..50))).await;
            for job in jobs.unwrap_or_default() {
                let (end, dice) = (Time::from(job.lease_expires_at.unwrap()), random.random_range(0..10));
                let (key, attempt) = ((name, decision_id(&job)), job.attempt);
                log.send(Lease { job: key, attempt, span: end - LEASE..end, was_given_back: dice == 0 }).unwrap();
                let _lost_in_a_crash = match dice {
                    0 => client.fail(&job, pb::FailJobRequest { retry_after: seconds(0), ..Default::default() }).await,
                    1 => continue,
                    _ => client.complete(&job).await,
                };
            }
        }
    })
}

#[tokio::test]
async fn every_job_ends_and_no_leases_overlap_while_workers_and_albums_are_killed() {
    const MESSAGES: usize = 60;
    const CONSUMERS: [&str; 3] = ["plain", "careful", "ordered"];
    let seed = seed();
    let keys = ["max_attempts = 2", "on_lease_expiry = 'review'", "ordered = true"];
    let settings = String::from_iter(CONSUMERS.iter().zip(keys).map(|(name, key)| consumer(name, &[key])));

    for database in Database::each() {
        let (mut albumd, mut random) = (Deployment::running(database, &settings).await, StdRng::seed_from_u64(seed));
        let (log, mut leases) = mpsc::unbounded_channel();
        let hire = |albumd: &_, post: usize, seed| worker(albumd, CONSUMERS[post % 3], seed, log.clone());
        let mut workers = Vec::from_iter((0..9).map(|post| hire(&albumd, post, random.random())));
        for n in 0..MESSAGES {
            albumd.send("acme/wa", [text(&n.to_string()).with("data.conversation.id", n % 20)]).await;
            sleep(Duration::from_millis(random.random_range(0..60))).await;
            let post = random.random_range(0..workers.len());
            std::mem::replace(&mut workers[post], hire(&albumd, post, random.random())).abort();
            if random.random_ratio(1, 12) || n == MESSAGES / 2 {
                albumd.kill("albums");
                albumd.start("albums").await;
            }
        }

        let reader = albumd.client("reader");
        let has_ended =
            |job: &pb::JobStatus| matches!(job.state(), JobState::Completed | JobState::Dead | JobState::InReview);
        eventually("every job to end", async || {
            let ended = reader.find_jobs(Default::default()).await.into_iter().filter(has_ended).count();
            (ended == MESSAGES * CONSUMERS.len()).then_some(())
        })
        .await;
        workers.iter().for_each(JoinHandle::abort);

        let mut histories = BTreeMap::<_, BTreeMap<_, _>>::new();
        while let Ok(lease) = leases.try_recv() {
            let twin = histories.entry(lease.job.clone()).or_default().insert(lease.attempt, lease);
            assert!(twin.is_none(), "two workers had the same attempt");
        }
        assert!(histories.values().any(|history| history.len() > 1), "no job was tried twice");
        for (job, history) in &histories {
            for (earlier, later) in history.values().zip(history.values().skip(1)) {
                let ran_out = earlier.span.end <= later.span.start && job.0 != "careful";
                assert!(earlier.was_given_back || ran_out, "{job:?} went out again in attempt {}", later.attempt);
            }
        }
    }
}
