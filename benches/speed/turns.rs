//! The whole job, from a customer's first webhook to their answer, beside a bot that does without albumd.

use std::{process::Command, time::Instant};

use axum::{
    Json,
    routing::{get, post},
};
use futures::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::{
    harness::{Bench, baseline_folder, postgres, report, start_both},
    process,
    stand_ins::{Chat, Kind, Providers, Variant},
    support::{
        Deployment,
        files::content,
        payloads::{SECRET, With},
        scripts::Language,
        token,
    },
};

const CUSTOMERS: usize = 2500;
const AT_ONCE: usize = 500;
const PHOTOS: usize = 4;
const PHOTO_SIZE: usize = 100_000;
const QUESTION: &str = "Which is best?";

pub(crate) async fn run(bench: Bench) {
    assert!(Language::each().any(|language| language == Language::TypeScript), "set ALBUMD_TEST_NODE");
    for workspaces in [1, 100] {
        report("workspaces", workspaces);
        let peer = peer(workspaces).await;
        for way in ["reply", "sending"] {
            let own = with_albumd(bench, workspaces, way).await;
            report("the peer's time divided by that", format_args!("{:.2}", peer / own));
        }
    }
}

async fn peer(workspaces: usize) -> f64 {
    let mut host = Deployment::new(postgres(), "");
    let (telegram, mut bot) = (Telegram::start(&host, workspaces).await, Command::new("node"));
    bot.arg(baseline_folder().join("bot.js")).current_dir(host.folder()).envs(telegram.variables());
    bot.env("PORT", host.intake_port.to_string()).env("SECRET", SECRET).env("DATABASE_URL", host.database("intake"));
    host.spawn("bot", bot);
    host.ready("bot", host.intake_port).await;
    telegram.measure("the peer", &host, &["bot"]).await
}

/// `way` is how the bot answers.
async fn with_albumd(bench: Bench, workspaces: usize, way: &str) -> f64 {
    let consumer =
        format!("consumers.bot = {{ tokens = ['{}'], ordered = true, turn_gap = '1s' }}", token("acme", "bot"));
    let mut albumd = bench.configure(&consumer);
    let telegram = Telegram::start(&albumd, workspaces).await;
    albumd.config.remove("workspaces");
    for name in &telegram.workspaces {
        albumd.configure(&format!("workspaces.{name}.quiet_period = '1s'"));
        albumd.configure(&Kind::Telegram.setting(&telegram.url, name, 0));
    }
    start_both(&mut albumd).await;
    let mut bot = albumd.script(Language::TypeScript, "benches/speed/bot.ts", "bot");
    bot.arg(way).envs(telegram.variables());
    albumd.spawn("bot", bot);
    telegram.measure(&format!("on {way}"), &albumd, &["intake", "albums", "bot"]).await
}

/// The stand-in, with a photo for every file id.
struct Telegram {
    providers: Providers,
    url: String,
    workspaces: Vec<String>,
}

impl Telegram {
    async fn start(receiver: &Deployment, workspaces: usize) -> Self {
        let providers = Providers::start(&[receiver.intake_port]).await;
        let locate =
            async |Json(call): Json<Value>| Json(json!({ "ok": true, "result": { "file_path": call["file_id"] } }));
        let photo = bytes::Bytes::from(content(PHOTO_SIZE));
        let router = providers
            .router()
            .route("/{workspace}/bot/{bot}/getFile", post(locate))
            .route("/{workspace}/bot/file/{bot}/{name}", get(async move || photo.clone()));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, router).into_future());
        Self { providers, url, workspaces: (0..workspaces).map(|number| format!("w{number}")).collect() }
    }

    /// What a bot needs to call it.
    fn variables(&self) -> [(&str, String); 2] {
        let settings: toml::Table = Kind::Telegram.setting(&self.url, "any", 0).parse().unwrap();
        let bot_token = settings["workspaces"]["any"]["sources"]["bot"]["bot_token"].as_str().unwrap();
        [("API_URL", self.url.clone()), ("BOT_TOKEN", bot_token.into())]
    }

    /// Reports and returns the milliseconds of processor time for each customer, in these processes and PostgreSQL.
    async fn measure(&self, what: &str, system: &Deployment, processes: &[&str]) -> f64 {
        let cpu = async || {
            let own = processes.iter().map(|name| process::cpu_seconds(system.pid(name)));
            Vec::from_iter(own.chain([process::cpu_of_postgres(system).await]))
        };
        // Node.js compiles the bot while it answers its first customers.
        self.serve(CUSTOMERS / 5).await;
        let (before, start) = (cpu().await, Instant::now());
        let chats = self.serve(CUSTOMERS).await;
        let (after, rate) = (cpu().await, CUSTOMERS as f64 / start.elapsed().as_secs_f64());

        let costs =
            Vec::from_iter(after.iter().zip(before).map(|(after, before)| 1000. * (after - before) / CUSTOMERS as f64));
        let (terms, sum) = (Vec::from_iter(costs.iter().map(|cost| format!("{cost:.2}"))), costs.iter().sum());
        let label = format!("{what}: {} + PostgreSQL", processes.join(" + "));
        report(&label, format_args!("{} = {sum:.2} ms", terms.join(" + ")));
        let whole_answer = [format!("{QUESTION}: {}", PHOTOS * PHOTO_SIZE)];
        let answered = chats.iter().filter(|chat| chat.texts() == whole_answer).count();
        report(
            "customers with one whole answer, and their rate",
            format_args!("{answered} of {CUSTOMERS}, {rate:.0}/s"),
        );
        sum
    }

    async fn serve(&self, customers: usize) -> Vec<Chat> {
        let chats =
            self.workspaces.iter().cycle().map(|name| self.providers.chat(name, Kind::Telegram, 0, Variant::Usual));
        let served = stream::iter(chats.take(customers)).map(visit).buffer_unordered(AT_ONCE).collect().await;
        assert_eq!(self.providers.mistakes(), [""; 0]);
        served
    }
}

/// A customer sends an album and a question, and waits for the answer.
async fn visit(chat: Chat) -> Chat {
    for number in 0..PHOTOS {
        let (album, id) = (chat.address.customer.to_string(), format!("{}-{number}", chat.address.customer));
        let sizes = json!([{ "file_id": id, "file_unique_id": id, "width": 1280, "height": 960 }]);
        let as_photo = |mut update: Value| {
            update["message"].as_object_mut().unwrap().remove("text");
            update.with("message.media_group_id", album).with("message.photo", sizes)
        };
        chat.says_with("", as_photo).await;
    }
    chat.says(QUESTION).await;
    chat.await_texts(1).await;
    chat
}
