//! Ten minutes of ordinary use: customers of many workspaces send a question and photos, and a bot answers each.

#[allow(dead_code)]
#[path = "../../tests/it/faults/model.rs"]
mod model;
#[path = "../../tests/it/faults/provider.rs"]
mod provider;
#[path = "../../tests/it/faults/wire/mod.rs"]
mod wire;

use std::{cell::RefCell, collections::HashMap, time::Duration};

use albumd_proto::v1 as pb;
use futures::{StreamExt, future::join_all, stream};
use model::{Act, Key, Place, Source, Statement};
use tokio::time::{Instant, sleep, sleep_until};

use crate::{
    harness::{Bench, report},
    latency::report_spread,
    process,
    support::{
        Client, Deployment, eventually,
        payloads::{BOT_TOKEN, SECRET},
        s3::S3,
        sources, token,
    },
};

const WORKSPACES: usize = 200;
const MINUTES: u32 = 10;
const CUSTOMERS_A_SECOND: u32 = 30;
const PHOTOS: u32 = 4;
const PHOTO_SIZE: usize = 100_000;
const BETWEEN_MESSAGES: Duration = Duration::from_millis(100);

/// Each workspace has one source.
type Workspace = (&'static str, Source);

/// What has happened to each customer, by their number.
#[derive(Default)]
struct Record {
    acknowledgements: Vec<Duration>,
    last_photos: HashMap<u32, (Source, Instant)>,
    jobs: HashMap<u32, Vec<Instant>>,
    answered_messages: u32,
}

pub(crate) async fn run(bench: Bench) {
    let s3 = S3::start().await.expect("set ALBUMD_TEST_SEAWEEDFS");
    let api = format!("http://127.0.0.1:{}", provider::start(|_| "7".repeat(PHOTO_SIZE), Default::default()).await);
    let names = (0..WORKSPACES).map(|number| &*format!("w{number}").leak());
    let workspaces = Vec::from_iter(names.zip(Source::ALL.into_iter().cycle()));
    let mut albumd = bench.configure("");
    albumd.config.remove("workspaces");
    workspaces.iter().for_each(|workspace| configure(&mut albumd, *workspace, &api));
    s3.start_service(&mut albumd, "albums").await;
    s3.start_service(&mut albumd, "intake").await;
    s3.warm_up().await;

    let (record, start, customers) = (RefCell::default(), Instant::now(), MINUTES * 60 * CUSTOMERS_A_SECOND);
    let cpu_before = process::each(&albumd, process::cpu_seconds);
    let clients = join_all(workspaces.iter().map(async |(name, _)| {
        let client = Client::new(albumd.albums_port, &token(name, "bot"));
        tokio::join!(watch(&client), answer(&client, &record))
    }));
    let arrivals = stream::iter(1..=customers).then(|number| async move {
        sleep_until(start + Duration::from_secs(number.into()) / CUSTOMERS_A_SECOND).await;
        number
    });
    let visit = |number: u32| visit(&albumd, &api, workspaces[number as usize % WORKSPACES], number, &record);
    let traffic = async {
        tokio::join!(arrivals.for_each_concurrent(None, visit), report_memory_each_minute(&albumd));
        let is_answered = || record.borrow().answered_messages == customers * (1 + PHOTOS);
        eventually("an answer to every message", async || is_answered().then_some(())).await;
    };
    tokio::select! {
        () = traffic => {}
        _ = clients => panic!("the clients have ended"),
    }

    let seconds = start.elapsed().as_secs_f64();
    let [intake, albums] = process::each(&albumd, process::cpu_seconds);
    let [intake, albums] = [intake - cpu_before[0], albums - cpu_before[1]].map(|used| 100. * used / seconds);
    report("share of a core of intake, albums", format_args!("{intake:.0}%, {albums:.0}%"));
    report_answers(record.take(), seconds);
}

fn configure(albumd: &mut Deployment, (name, source): Workspace, api: &str) {
    albumd.configure(&sources::setting(name, &format!("{api}/{name}")));
    albumd.configure(&format!(
        "[workspaces.{name}]
        consumers.bot = {{ tokens = ['{}'], ordered = true, turn_gap = '1s' }}
        sources.wa = {{ kind = 'unifyport', secrets = ['{SECRET}'] }}
        sources.bot = {{ kind = 'telegram', secrets = ['{SECRET}'], bot_token = '{BOT_TOKEN}', api_url = '{api}/telegram' }}
        sources.line = {{ kind = 'line', secrets = ['{SECRET}'], access_token = 'token', api_url = '{api}/line/{name}' }}",
        token(name, "bot")
    ));
    albumd.config["workspaces"][name]["sources"].as_table_mut().unwrap().retain(|kept, _| kept == source.name());
}

/// One customer asks a question, and sends photos: as an album, where the provider has those.
async fn visit(
    albumd: &Deployment,
    api: &str,
    (workspace, source): Workspace,
    customer: u32,
    record: &RefCell<Record>,
) {
    // Only a message with an odd number would carry its file inside.
    let key = |nth| Key { workspace, source, conversation: customer, number: 100 * customer + 2 * nth };
    let (act, has_text) = (Act::Original, true);
    let question = Statement {
        key: key(0),
        act,
        place: None,
        thread: None,
        outbound: false,
        has_text,
        file: None,
        quotes: None,
        event: 0,
    };
    let photo = |nth: u32| {
        let place = Place { album: customer, index: Some(nth.into()), total: Some(PHOTOS.into()) };
        let place = Some(place).filter(|_| !matches!(source, Source::Meta | Source::Twilio));
        Statement { key: key(nth), place, file: Some(0), ..question }
    };
    let header = source.has_headers().then(|| Statement { act: Act::Header, file: None, ..photo(1) });
    for statement in [question].into_iter().chain(header).chain((1..=PHOTOS).map(photo)) {
        let sent = Instant::now();
        record.borrow_mut().last_photos.insert(customer, (source, sent));
        let route = format!("{workspace}/{}", source.name());
        assert_eq!(albumd.post(&route, wire::body(&statement, api)).await, 200);
        record.borrow_mut().acknowledgements.push(sent.elapsed());
        sleep(BETWEEN_MESSAGES).await;
    }
}

async fn watch(client: &Client) {
    let mut changes = client.api().watch(pb::WatchRequest::default()).await.unwrap().into_inner();
    while changes.message().await.unwrap().is_some() {}
}

/// Makes the calls that a client's `sending` does.
async fn answer(client: &Client, record: &RefCell<Record>) {
    let claim = pb::ClaimJobsRequest { wait: Duration::from_secs(30).try_into().ok(), ..Default::default() };
    loop {
        for job in client.work().claim_jobs(claim).await.unwrap().into_inner().jobs {
            let (received, lease_id) = (Instant::now(), job.lease_id.clone());
            let rest = job.rest_of_turn.iter().flat_map(|part| &part.messages);
            let messages = Vec::from_iter(job.messages.iter().chain(rest));
            let mut files = messages.iter().flat_map(|message| &message.attachments);
            assert!(files.all(|file| file.state() == pb::MediaState::Ready), "{job:?}");

            client
                .work()
                .begin_send(pb::BeginSendRequest { lease_id: lease_id.clone(), send_number: 1 })
                .await
                .unwrap();
            let sent = pb::EndSendRequest {
                lease_id,
                result: pb::SendResult::Sent.into(),
                note: String::new(),
                send_number: 1,
            };
            client.work().end_send(sent).await.unwrap();

            let conversation = &messages[0].scope.as_ref().unwrap().conversation_id;
            let record = &mut record.borrow_mut();
            record.jobs.entry(conversation.split('@').next().unwrap().parse().unwrap()).or_default().push(received);
            record.answered_messages += messages.len() as u32;
        }
    }
}

async fn report_memory_each_minute(albumd: &Deployment) {
    for minute in 1..=MINUTES {
        sleep(Duration::from_secs(60)).await;
        let [intake, albums] = process::each(albumd, |pid| process::megabytes(pid, "VmRSS:"));
        report(&format!("memory of intake, albums after {minute} min"), format_args!("{intake:.0} MB, {albums:.0} MB"));
    }
}

fn report_answers(Record { acknowledgements, last_photos, jobs, .. }: Record, seconds: f64) {
    report("deliveries a second", format_args!("{:.0}", acknowledgements.len() as f64 / seconds));
    report_spread("acknowledgement", acknowledgements);
    let answered_once = jobs.values().filter(|turns| turns.len() == 1).count();
    report("customers who got exactly one answer", format_args!("{answered_once} of {}", last_photos.len()));
    for (what, is_telegram) in [("last photo to job", false), ("the same on Telegram, with no total", true)] {
        let of_kind = last_photos.iter().filter(|(_, (source, _))| (*source == Source::Telegram) == is_telegram);
        report_spread(what, of_kind.map(|(customer, (_, sent))| *jobs[customer].last().unwrap() - *sent));
    }
}
