//! Replies: how soon they leave, and the memory of large ones that wait.

use std::{
    cell::RefCell,
    collections::HashMap,
    time::{Duration, Instant},
};

use albumd_proto::v1 as pb;
use futures::{StreamExt, future::join_all, stream};
use tokio::time::{sleep, sleep_until};
use tonic::Code;

use crate::{
    harness::{Bench, report, start_both},
    latency::report_spread,
    process,
    stand_ins::{Chat, Fault, Kind, Providers, Variant},
    support::{
        Client, Deployment,
        files::{content, inline},
        token,
        work::seconds,
    },
};

const CUSTOMERS_A_SECOND: u32 = 30;

pub(crate) async fn run(bench: Bench) {
    from_the_call_to_the_provider(bench).await;
    memory_of_large_replies(bench).await;
}

/// Each workspace has one source, and the consumer `bot`.
async fn deploy(bench: Bench, workspaces: &[(String, Kind)]) -> (Deployment, Providers) {
    let mut albumd = bench.configure("");
    let providers = Providers::start(&[albumd.intake_port]).await;
    albumd.config.remove("workspaces");
    for (name, kind) in workspaces {
        let bot = format!("tokens = ['{}'], ordered = true, turn_gap = '1s'", token(name, "bot"));
        albumd.configure(&format!("workspaces.{name}.consumers.bot = {{ {bot} }}"));
        albumd.configure(&kind.setting(&providers.url(), name, 0));
    }
    start_both(&mut albumd).await;
    (albumd, providers)
}

/// Customers come at a steady rate, ask once, and wait for their answer.
async fn visit(providers: &Providers, workspaces: &[(String, Kind)], customers: u32) -> Vec<Chat> {
    let start = tokio::time::Instant::now();
    let visits = (0..customers).zip(workspaces.iter().cycle()).map(async |(number, (workspace, kind))| {
        sleep_until(start + Duration::from_secs(number.into()) / CUSTOMERS_A_SECOND).await;
        let chat = providers.chat(workspace, *kind, 0, Variant::Usual);
        chat.says(&chat.address.customer.to_string()).await;
        chat.await_texts(1).await;
        chat
    });
    let chats: Vec<_> = stream::FuturesUnordered::from_iter(visits).collect().await;
    assert!(providers.mistakes().is_empty() && chats.iter().all(|chat| chat.seen().len() == 1));
    chats
}

async fn from_the_call_to_the_provider(bench: Bench) {
    let workspaces = Vec::from_iter((0..100).map(|number| format!("w{number}")).zip(Kind::ALL.into_iter().cycle()));
    let ((albumd, providers), calls) = (deploy(bench, &workspaces).await, RefCell::new(HashMap::new()));
    let bots = join_all(workspaces.iter().map(async |(name, _)| {
        let bot = Client::new(albumd.albums_port, &token(name, "bot"));
        loop {
            let claim = pb::ClaimJobsRequest { max_jobs: 64, lease: None, wait: seconds(30) };
            for job in bot.work().claim_jobs(claim).await.unwrap().into_inner().jobs {
                calls.borrow_mut().insert(job.messages[0].text.clone(), Instant::now());
                bot.reply(&job, "Until six").await.unwrap();
            }
        }
    }));
    let chats = tokio::select! {
        chats = visit(&providers, &workspaces, 60 * CUSTOMERS_A_SECOND) => chats,
        _ = bots => unreachable!(),
    };
    let delays = chats.iter().map(|chat| chat.seen()[0].at - calls.borrow()[&chat.address.customer.to_string()]);
    report_spread("Reply to the provider's request, 100 workspaces", delays);
}

async fn memory_of_large_replies(bench: Bench) {
    const REPLIES: usize = 20;
    const SIZE: usize = 32 << 20;
    let (albumd, providers) = deploy(bench, &[("acme".into(), Kind::Telegram)]).await;
    let (bot, file) = (albumd.client("bot"), inline(content(SIZE)));
    let chats = Vec::from_iter((0..REPLIES).map(|_| providers.chat("acme", Kind::Telegram, 0, Variant::Usual)));
    for chat in &chats {
        chat.keep(Fault::NotNow);
        chat.says("The catalogue, please").await;
    }
    let jobs = join_all(chats.iter().map(|_| bot.claim())).await;

    // Each worker has a connection of its own, as separate processes would.
    let start = Instant::now();
    let submit = async |job| {
        let (worker, reply) = (albumd.client("bot"), pb::Reply { files: vec![file.clone()], ..Default::default() });
        while let Err(status) = worker.reply_with(job, reply.clone()).await {
            assert!(matches!(status.code(), Code::ResourceExhausted | Code::Unavailable), "{status:?}");
            sleep(Duration::from_millis(200)).await;
        }
    };
    join_all(jobs.iter().map(submit)).await;
    report("replies of 32 MiB at once, taken in", format_args!("{REPLIES}, {:.1?}", start.elapsed()));
    sleep(Duration::from_secs(10)).await;
    bot.await_jobs(pb::JobState::Sending, REPLIES).await;
    process::report_peak_memory(&albumd);

    chats.iter().for_each(|chat| chat.keep(Fault::None));
    join_all(chats.iter().map(async |chat| {
        chat.until("the file", |chat| !chat.seen.is_empty()).await;
        assert_eq!(chat.change(|chat| chat.seen.remove(0)).files[0].bytes.len(), SIZE);
    }))
    .await;
    report("all sent after", format_args!("{:.1?}", start.elapsed()));
    process::report_peak_memory(&albumd);
}
