//! Workspaces that share transactions and the relay's calls.

use albumd_proto::v1 as pb;
use futures::future::join_all;
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tonic::Code::NotFound;

use crate::support::{
    Client, Database, Deployment,
    payloads::{SECRET, With, photo, text},
    token,
    work::assert_refused,
    work::{carried, jobs_of},
};

const SHOPS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

async fn deploy(database: Database) -> Deployment {
    let shop = |name| {
        format!(
            "workspaces.{name}.sources.wa = {{ kind = 'unifyport', secrets = ['{SECRET}'] }}
            workspaces.{name}.consumers.bot = {{ tokens = ['{}'], ordered = true, turn_gap = '3s' }}\n",
            token(name, "bot")
        )
    };
    Deployment::running(database, &SHOPS.map(shop).concat()).await
}

fn bot_of(albumd: &Deployment, shop: &str) -> Client {
    Client::new(albumd.albums_port, &token(shop, "bot"))
}

/// Every shop's customer uses the same ids.
async fn ask(albumd: &Deployment, shop: &str) -> pb::Job {
    let question = text("question").with("data.message.text", shop);
    let events = [photo("one", "album", Some(1), Some(2)), photo("two", "album", Some(2), Some(2)), question];
    albumd.send(&format!("{shop}/wa"), events).await;
    let job = bot_of(albumd, shop).claim().await;
    assert_eq!((carried(&job), &*job.rest_of_turn[0].messages[0].text), (vec!["one", "two", "question"], shop));
    job
}

#[tokio::test]
async fn each_gets_its_own_turn_and_can_report_on_no_other() {
    for database in Database::each() {
        let albumd = deploy(database).await;
        let jobs = join_all(SHOPS.map(|shop| ask(&albumd, shop))).await;
        let bots = SHOPS.map(|shop| bot_of(&albumd, shop));
        let foreign = bots.iter().zip(jobs.iter().cycle().skip(1)).map(|(bot, job)| bot.complete(job));
        let own = bots.iter().zip(&jobs).map(|(bot, job)| bot.complete(job));
        let (foreign, own) = tokio::join!(join_all(foreign), join_all(own));
        foreign.into_iter().for_each(|refused| assert_refused(refused, NotFound, "lease"));
        assert!(own.iter().all(Result::is_ok));

        let listed = bots[0].find_jobs(pb::FindJobsRequest { page_size: 1, ..jobs_of("bot") }).await;
        let places = Vec::from_iter(listed.iter().map(|job| (job.state(), job.turn.as_ref().unwrap().position)));
        assert_eq!(places, [1, 2].map(|position| (pb::JobState::Completed, position)), "a page can end inside a turn");
    }
}

#[tokio::test]
async fn one_that_is_locked_holds_up_no_other_and_catches_up() {
    for service in ["intake", "albums"] {
        let Some(database) = Database::postgres() else { return };
        let albumd = deploy(database).await;
        let mut holder = PgConnection::connect(albumd.database(service)).await.unwrap();
        let lock = format!("BEGIN; SELECT 1 FROM {service}.workspaces WHERE workspace = 'a' FOR UPDATE");
        holder.execute(AssertSqlSafe(lock)).await.unwrap();

        let others = async {
            for shop in &SHOPS[1..] {
                albumd.send(&format!("{shop}/wa"), [text("other")]).await;
                bot_of(&albumd, shop).await_jobs(pb::JobState::Waiting, 1).await;
            }
            holder.close().await.unwrap();
        };
        tokio::join!(albumd.post("a/wa", text("locked").to_string()), others);
        assert_eq!(carried(&bot_of(&albumd, "a").claim().await), ["locked"]);
    }
}
