//! Customers who send a question and photos, and the bots that answer them.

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
    harness::report,
    latency::report_spread,
    support::{
        Client, Deployment, eventually,
        payloads::{BOT_TOKEN, SECRET},
        sources, token,
    },
};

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

/// Some workspaces, and the server that plays their providers.
pub(crate) struct Shops {
    workspaces: Vec<Workspace>,
    api: String,
}

impl Shops {
    /// Puts them in place of the deployment's workspaces, with the kinds of source in equal shares.
    pub(crate) async fn configure(albumd: &mut Deployment, count: usize) -> Self {
        let api = format!("http://127.0.0.1:{}", provider::start(|_| "7".repeat(PHOTO_SIZE), Default::default()).await);
        let names = (0..count).map(|number| &*format!("w{number}").leak());
        let workspaces = Vec::from_iter(names.zip(Source::ALL.into_iter().cycle()));
        albumd.config.remove("workspaces");
        workspaces.iter().for_each(|workspace| configure(albumd, *workspace, &api));
        Self { workspaces, api }
    }

    /// Has customers come at a steady rate, waits until all are answered, and reports on that.
    pub(crate) async fn serve(&self, albumd: &Deployment, customers: u32, each_second: u32) {
        let (record, start) = (RefCell::default(), Instant::now());
        let clients = join_all(self.workspaces.iter().map(async |(name, _)| {
            let client = Client::new(albumd.albums_port, &token(name, "bot"));
            tokio::join!(watch(&client), answer(&client, &record))
        }));
        let arrivals = stream::iter(1..=customers).then(|number| async move {
            sleep_until(start + Duration::from_secs(number.into()) / each_second).await;
            number
        });
        let workspace = |number: u32| self.workspaces[number as usize % self.workspaces.len()];
        let traffic = async {
            arrivals
                .for_each_concurrent(None, |number| visit(albumd, &self.api, workspace(number), number, &record))
                .await;
            let is_answered = || record.borrow().answered_messages == customers * (1 + PHOTOS);
            eventually("an answer to every message", async || is_answered().then_some(())).await;
        };
        tokio::select! {
            () = traffic => {}
            _ = clients => panic!("the clients have ended"),
        }
        report_answers(record.take(), start.elapsed().as_secs_f64());
    }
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

/// Makes the calls that a client's `work` and `sending` do.
async fn answer(client: &Client, record: &RefCell<Record>) {
    let claim = pb::ClaimJobsRequest { max_jobs: 64, lease: None, wait: Duration::from_secs(30).try_into().ok() };
    let claims = stream::repeat(claim).then(async |claim| client.work().claim_jobs(claim).await.unwrap().into_inner());
    let answer = async |job: pb::Job| {
        let (received, lease_id) = (Instant::now(), job.lease_id);
        let rest = job.rest_of_turn.iter().flat_map(|part| &part.messages);
        let messages = Vec::from_iter(job.messages.iter().chain(rest));
        let mut files = messages.iter().flat_map(|message| &message.attachments);
        assert!(files.all(|file| file.state() == pb::MediaState::Ready), "{messages:?}");

        let begin = pb::BeginSendRequest { lease_id: lease_id.clone(), send_number: 1, ..Default::default() };
        client.work().begin_send(begin).await.unwrap();
        let sent =
            pb::EndSendRequest { lease_id, result: pb::SendResult::Sent.into(), note: String::new(), send_number: 1 };
        client.work().end_send(sent).await.unwrap();

        let conversation = &messages[0].scope.as_ref().unwrap().conversation_id;
        let record = &mut record.borrow_mut();
        record.jobs.entry(conversation.split('@').next().unwrap().parse().unwrap()).or_default().push(received);
        record.answered_messages += messages.len() as u32;
    };
    claims.flat_map(|response| stream::iter(response.jobs)).for_each_concurrent(None, answer).await;
}

fn report_answers(Record { acknowledgements, last_photos, jobs, .. }: Record, seconds: f64) {
    report("deliveries a second", format_args!("{:.0}", acknowledgements.len() as f64 / seconds));
    report_spread("acknowledgement", acknowledgements);
    let answered_once = jobs.values().filter(|turns| turns.len() == 1).count();
    report("customers who got exactly one answer", format_args!("{answered_once} of {}", last_photos.len()));
    for (what, is_telegram) in [("last photo to job", false), ("the same on Telegram, with no total", true)] {
        let of_kind = last_photos.iter().filter(|(_, (source, _))| (*source == Source::Telegram) == is_telegram);
        if of_kind.clone().next().is_some() {
            report_spread(what, of_kind.map(|(customer, (_, sent))| *jobs[customer].last().unwrap() - *sent));
        }
    }
}
