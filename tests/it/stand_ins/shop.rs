//! A deployment whose sources lead to the stand-ins.

use albumd_proto::v1 as pb;
use tokio::sync::{Mutex, watch};

use super::{
    chat::Chat,
    kind::{Kind, Variant},
    server::Providers,
};
use crate::support::{
    Client, Database, Deployment, within,
    work::{consumer, seconds},
};

/// The workspace `acme` has the accounts 0 and 1 of each chosen kind, and the consumer `bot`, which takes turns.
pub(crate) struct Shop {
    pub albumd: Deployment,
    pub providers: Providers,
    pub bot: Client,
    /// The turns that were claimed while another chat's was awaited.
    claimed: watch::Sender<Vec<pb::Job>>,
    /// One of those who wait claims for all.
    claiming: Mutex<()>,
}

impl Shop {
    /// Configures it, with the TOML in `overrides` laid over that, and starts only the stand-ins.
    pub(crate) async fn new(database: Database, kinds: &[Kind], overrides: &str) -> Self {
        let mut albumd = Deployment::new(database, &consumer("bot", &["ordered = true", "turn_gap = '100ms'"]));
        let providers = Providers::start(&[albumd.intake_port]).await;
        albumd.config["workspaces"]["acme"].as_table_mut().unwrap().remove("sources");
        for (kind, account) in kinds.iter().flat_map(|kind| [(kind, 0), (kind, 1)]) {
            albumd.configure(&kind.setting(&providers.url(), "acme", account));
        }
        albumd.configure(overrides);
        Self { bot: albumd.client("bot"), albumd, providers, claimed: Default::default(), claiming: Mutex::default() }
    }

    /// As [`Self::new`], with both services running.
    pub(crate) async fn open(database: Database, kinds: &[Kind], overrides: &str) -> Self {
        let mut shop = Self::new(database, kinds, overrides).await;
        shop.albumd.start("albums").await;
        shop.albumd.start("intake").await;
        shop
    }

    /// A new customer of the account 0.
    pub(crate) fn chat(&self, kind: Kind) -> Chat {
        self.providers.chat("acme", kind, 0, Variant::Usual)
    }

    /// Waits for a chat's next turn, and leases it for longer than any test runs. Several chats may wait at once.
    pub(crate) async fn turn(&self, chat: &Chat) -> pb::Job {
        let (mut claimed, is_its) = (self.claimed.subscribe(), |job: &pb::Job| chat.has(&job.messages[0].scope));
        within(&format!("a turn in {chat:?}"), async {
            loop {
                let _claiming = tokio::select! {
                    biased;
                    _ = claimed.wait_for(|jobs| jobs.iter().any(is_its)) => break,
                    guard = self.claiming.lock() => guard,
                };
                let request = pb::ClaimJobsRequest { max_jobs: 100, lease: seconds(3600), wait: seconds(60) };
                let jobs = self.bot.work().claim_jobs(request).await.unwrap().into_inner().jobs;
                self.claimed.send_modify(|claimed| claimed.extend(jobs));
            }
        })
        .await;
        let mut turn = None;
        self.claimed.send_modify(|jobs| turn = jobs.extract_if(.., |job| is_its(job)).next());
        turn.unwrap()
    }
}

impl Drop for Shop {
    fn drop(&mut self) {
        let mistakes = self.providers.mistakes().join("\n");
        match std::thread::panicking() {
            true => eprintln!("{mistakes}"),
            false => assert!(mistakes.is_empty(), "the providers refused:\n{mistakes}"),
        }
    }
}
