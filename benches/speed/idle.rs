//! What workspaces cost while nothing happens in them.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use albumd_proto::v1 as pb;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    task::JoinSet,
    time::sleep,
};
use url::Url;

use crate::{
    harness::{Bench, report, start_both},
    process,
    support::{Client, Deployment, payloads::SECRET, token},
};

const LENGTH: Duration = Duration::from_secs(10);

/// The statements that have passed through [`count_statements`].
static STATEMENTS: AtomicU64 = AtomicU64::new(0);

pub(crate) async fn run(bench: Bench) {
    for (workspaces, with_clients) in [(1, false), (1000, false), (1000, true)] {
        let names = Vec::from_iter((0..workspaces).map(|number| format!("w{number}")));
        let table = |name: &String| {
            let source = format!("sources.wa = {{ kind = 'unifyport', secrets = ['{SECRET}'] }}");
            format!("[workspaces.{name}]\n{source}\nconsumers.bot.tokens = ['{}']\n", token(name, "bot"))
        };
        let (mut albumd, mut tasks) = (bench.configure(""), JoinSet::new());
        albumd.config.remove("workspaces");
        albumd.configure(&String::from_iter(names.iter().map(table)));
        if let Some(url) = albumd.postgres_url() {
            let proxy = count_statements(url.parse().unwrap(), &mut tasks).await;
            albumd.configure(&format!("intake.database = '{proxy}'\nalbums.database = '{proxy}'"));
        }
        start_both(&mut albumd).await;
        for name in names.iter().filter(|_| with_clients) {
            tasks.spawn(watch_and_wait_for_a_job(Client::new(albumd.albums_port, &token(name, "bot"))));
        }
        println!("  {workspaces} workspaces{}", if with_clients { ", each with a watcher and a worker" } else { "" });
        sleep(Duration::from_secs(if with_clients { 5 } else { 2 })).await;
        measure(&albumd).await;
    }
}

async fn watch_and_wait_for_a_job(client: Client) {
    let mut changes = client.api().watch(pb::WatchRequest::default()).await.unwrap().into_inner();
    let claim = pb::ClaimJobsRequest { wait: Duration::from_secs(60).try_into().ok(), ..Default::default() };
    let _until_the_service_ends = tokio::join!(async { client.work().claim_jobs(claim).await }, async {
        while let Ok(Some(_)) = changes.message().await {}
    });
}

pub(crate) async fn measure(albumd: &Deployment) {
    let totals = async || {
        let [intake, albums, postgres] = process::cpu_of_all(albumd).await;
        [100. * intake, 100. * albums, 100. * postgres, STATEMENTS.load(Ordering::Relaxed) as f64]
    };
    let before = totals().await;
    sleep(LENGTH).await;
    let after = totals().await;
    let [intake, albums, postgres, statements] =
        std::array::from_fn(|at| (after[at] - before[at]) / LENGTH.as_secs_f64());
    report("share of a core of intake, albums", format_args!("{intake:.2}%, {albums:.2}%"));
    if albumd.postgres_url().is_some() {
        report("PostgreSQL's share, and statements a second", format_args!("{postgres:.2}%, {statements:.0}"));
    }
    let [intake, albums] = process::each(albumd, |pid| process::megabytes(pid, "VmRSS:"));
    report("memory of intake, albums", format_args!("{intake:.0} MB, {albums:.0} MB"));
}

/// Starts a proxy in front of PostgreSQL, and returns the database's URL through it.
async fn count_statements(mut url: Url, tasks: &mut JoinSet<()>) -> Url {
    let (listener, server) =
        (TcpListener::bind("127.0.0.1:0").await.unwrap(), url.socket_addrs(|| Some(5432)).unwrap()[0]);
    url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
    url.set_query(Some("sslmode=disable"));
    tasks.spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(async move { pass_on(client, TcpStream::connect(server).await?).await });
        }
    });
    url
}

async fn pass_on(mut client: TcpStream, mut server: TcpStream) -> std::io::Result<()> {
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let ((from_client, mut to_client), (mut from_server, mut to_server)) = (client.split(), server.split());
    let requests = async {
        // Each message but the first begins with its kind. Then comes its length, which counts itself.
        let (mut from_client, mut message) = (BufReader::new(from_client), Vec::new());
        loop {
            let length = from_client.read_u32().await?;
            message.extend(length.to_be_bytes());
            (&mut from_client).take(u64::from(length) - 4).read_to_end(&mut message).await?;
            to_server.write_all(&message).await?;
            message = vec![from_client.read_u8().await?];
            STATEMENTS.fetch_add(matches!(message[0], b'E' | b'Q').into(), Ordering::Relaxed);
        }
    };
    tokio::select! {
        ended = requests => ended,
        ended = tokio::io::copy(&mut from_server, &mut to_client) => ended.map(drop),
    }
}
