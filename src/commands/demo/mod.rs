//! `albumd demo`: both real services in a temporary folder, and a made-up customer who sends them albums.

mod pictures;

use std::{io::IsTerminal, path::Path, time::Duration};

use albumd_intake::Source;
use albumd_platform::{server::local_url, tasks::Tasks, telemetry::Telemetry, time::Time};
use albumd_proto::v1::{self as pb, change::Subject};
use anyhow::{Context, bail};
use clap::Args;
use rand::seq::SliceRandom;
use serde_json::json;
use tokio::time::{sleep, timeout};
use tonic::Streaming;

use super::{
    console, describe,
    send::{Answer, Poster},
    serve,
};
use crate::{
    client::Client,
    config::{Config, random_secret},
    output::{count, line},
};

const NAME: &str = "demo";
const CAPTIONS: [&str; 4] =
    ["The view from the top", "Which of these would print best?", "From this morning's walk", ""];

#[derive(Args)]
pub(crate) struct Demo {
    /// End after the first album, even on a terminal
    #[arg(long)]
    once: bool,
}

impl Demo {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let told_to_stop = serve::stop_signal()?;
        let (folder, tasks) = (tempfile::tempdir()?, Tasks::default());
        let config = configure(folder.path())?;
        let _telemetry = Telemetry::start("albumd", config.log_format, tracing::Level::WARN)?;
        let shown = tokio::select! {
            shown = self.show(&config, &tasks) => shown,
            () = told_to_stop => Ok(()),
        };
        tasks.shut_down().await.and(shown)
    }

    async fn show(&self, config: &Config, tasks: &Tasks) -> anyhow::Result<()> {
        let addresses = serve::start_both(config.clone(), tasks).await?;
        let (albums, token) = (local_url(addresses.albums, false), config.albums.workspaces[NAME].tokens[0].expose());
        let changes = Client::connect(&albums, token, None).await?.albums.watch(pb::WatchRequest::default()).await?;
        let provider = Provider {
            poster: Poster::new(local_url(addresses.intake, false), None, NAME, None)?,
            source: config.intake.workspaces[NAME].sources[NAME].clone(),
            pictures: pictures::serve(tasks)?,
        };
        tell_the_story(&provider, changes.into_inner()).await?;
        if self.once || !std::io::stdout().is_terminal() {
            return Ok(());
        }
        line("")?;
        line("More albums keep coming until Ctrl-C. See them arrive in the console:")?;
        line(console::link(config, &NAME.into(), albums, Duration::from_hours(4))?)?;
        for album in 1.. {
            provider.improvise(album).await?;
        }
        Ok(())
    }
}

fn configure(folder: &Path) -> anyhow::Result<Config> {
    let folder = folder.to_str().context("the temporary folder's name is not UTF-8")?;
    let [relay, signing, token, webhook] = std::array::from_fn(|_| random_secret());
    let [intake, albums] = ["intake", "albums"].map(|name| format!("sqlite://{folder}/{name}.db"));
    let store = format!("{folder}/media");
    let table = toml::toml! {
        relay_tokens = [relay]
        intake = { listen = "127.0.0.1:0", database = intake }
        albums = { listen = "127.0.0.1:0", database = albums, signing_secrets = [signing] }
        media = { store = store, allow_networks = ["127.0.0.1/32"] }
        [workspaces.demo]
        tokens = [token]
        quiet_period = "1s"
        sources.demo = { kind = "unifyport", secrets = [webhook] }
    };
    Config::parse(&table.to_string(), Vec::new())
}

async fn tell_the_story(provider: &Provider, changes: Streaming<pb::WatchResponse>) -> anyhow::Result<()> {
    let mut narrator = Narrator { changes, album: pb::Album::default(), decisions: 0 };
    let photo = |index| Photo { album: 0, index, total: None };
    line("A customer sends an album of four photos. The platform delivers each as a webhook of its own,")?;
    line("in any order, and never says how many there are. On the right is what a Watch stream reports.")?;
    line("")?;
    for (index, what, count) in [
        (3, "photo 3 arrives", 1),
        (1, "photo 1 arrives", 2),
        (3, "photo 3 arrives again", 2),
        (2, "photo 2 arrives", 3),
    ] {
        provider.deliver(&photo(index).webhook(&provider.pictures)).await?;
        let before = narrator.album.message_count;
        narrator.until(|seen| seen.album.message_count >= count).await?;
        say(what, &if count == before { "nothing: albumd has it already".into() } else { narrator.contents() })?;
    }
    let decision = narrator.until(|seen| seen.decisions >= 1).await?;
    say(
        "a second of silence",
        &format!("DECIDED: {}. A bot answers now, once", decision.as_ref().map(describe::decision).unwrap_or_default()),
    )?;

    provider.deliver(&photo(4).webhook(&provider.pictures)).await?;
    narrator.until(|seen| seen.album.message_count == 4).await?;
    say("photo 4 arrives late", &narrator.contents())?;
    let decision = narrator.until(|seen| seen.decisions >= 2).await?;
    say(
        "a second of silence",
        &format!("DECIDED: {}. No second answer", decision.as_ref().map(describe::decision).unwrap_or_default()),
    )?;

    narrator.until(|seen| seen.album.media.is_some_and(|media| media.pending == 0)).await?;
    line("")?;
    let (messages, files) = (count(narrator.album.message_count, "photo"), describe::media(&narrator.album));
    Ok(line(format_args!("Five webhooks became one album of {messages}, in order. Files: {files}."))?)
}

fn say(happens: &str, reported: &str) -> std::io::Result<()> {
    line(format_args!("  {happens:<23}-> {reported}"))
}

/// Follows the first album through `Watch`.
struct Narrator {
    changes: Streaming<pb::WatchResponse>,
    album: pb::Album,
    decisions: usize,
}

impl Narrator {
    /// Reads changes until `done`, and returns the last decision among them.
    async fn until(&mut self, done: impl Fn(&Self) -> bool) -> anyhow::Result<Option<pb::Decision>> {
        let mut decision = None;
        while !done(self) {
            let response =
                timeout(Duration::from_secs(30), self.changes.message()).await??.context("the stream ended")?;
            for change in response.changes {
                if let Some(Subject::Album(album)) = change.subject {
                    self.album = album;
                }
                self.decisions += usize::from(change.decision.is_some());
                decision = change.decision.or(decision);
            }
        }
        Ok(decision)
    }

    fn contents(&self) -> String {
        let indexes = self.album.messages.iter().map(|message| message.album_index().to_string());
        format!("the album holds [{}]", Vec::from_iter(indexes).join(", "))
    }
}

struct Photo {
    album: u64,
    index: u64,
    total: Option<u64>,
}

impl Photo {
    /// In UnifyPort's envelope.
    fn webhook(&self, pictures: &str) -> serde_json::Value {
        let Self { album, index, total } = self;
        let (customer, now) = (1001 + album % 4, Time::from_seconds(Time::now().seconds()).to_string());
        let party = json!({ "id": customer.to_string(), "type": "user", "name": format!("Customer {customer}"), "title": format!("Customer {customer}") });
        let size = json!({ "width": pictures::WIDTH, "height": pictures::HEIGHT });
        let message = json!({
            "id": format!("photo-{album}-{index}"), "type": "image", "direction": "inbound",
            "text": if *index == 1 { CAPTIONS[(album % 7) as usize % CAPTIONS.len()] } else { "" },
            "album": { "id": format!("album-{album}"), "index": index, "total": total },
            "attachments": [{ "type": "image", "mimetype": "image/png", "url": format!("{pictures}/{}", 16 * album + index), "metadata": size }],
        });
        json!({
            "id": format!("event-{album}-{index}"), "type": "message.received", "provider": "whatsapp", "account_id": NAME,
            "occurred_at": now, "data": { "conversation": party, "sender": party, "message": message },
        })
    }
}

/// Stands in for a chat platform.
struct Provider {
    poster: Poster,
    source: Source,
    pictures: String,
}

impl Provider {
    async fn deliver(&self, webhook: &serde_json::Value) -> anyhow::Result<()> {
        match self.poster.post(NAME, &self.source, webhook.to_string().into()).await? {
            Answer::Accepted => Ok(()),
            Answer::Held { delivery } => bail!("intake held the delivery {delivery}"),
            Answer::Refused(cause) => bail!("{cause}"),
        }
    }

    /// Sends one album of a random size, shuffled and slowly enough to watch.
    async fn improvise(&self, album: u64) -> anyhow::Result<()> {
        let size = rand::random_range(2..=7);
        let mut order = Vec::from_iter(1..=size);
        order.shuffle(&mut rand::rng());
        sleep(Duration::from_secs(3)).await;
        for index in order {
            self.deliver(
                &Photo { album, index, total: (!album.is_multiple_of(3)).then_some(size) }.webhook(&self.pictures),
            )
            .await?;
            sleep(Duration::from_millis(rand::random_range(200..700))).await;
        }
        Ok(())
    }
}
