//! A workspace that has left the configuration still loses what is erased or has expired, and nothing else.

use albumd_proto::v1 as pb;

use crate::support::{
    Database, Deployment, eventually,
    files::{DOWNLOADS, host, with_file},
    payloads::{With, text},
    provider_ids,
    shell::assert_fails,
    work::{carried, consumer},
};

async fn restart(albumd: &mut Deployment) {
    albumd.kill_all();
    albumd.start("albums").await;
    albumd.start("intake").await;
}

async fn without_acme(albumd: &mut Deployment) -> toml::Value {
    let acme = albumd.config["workspaces"].as_table_mut().unwrap().remove("acme").unwrap();
    restart(albumd).await;
    acme
}

async fn put_back(albumd: &mut Deployment, acme: toml::Value) {
    albumd.config["workspaces"].as_table_mut().unwrap().insert("acme".into(), acme);
    restart(albumd).await;
}

#[tokio::test]
async fn an_erasure_overtakes_its_backlog_which_makes_its_jobs_when_it_returns() {
    for database in Database::each() {
        let (host, _) = host().await;
        let mut albumd = Deployment::running(database, &(consumer("bot", &["ordered = true"]) + DOWNLOADS)).await;
        let private = with_file("file", format!("{}/ok/100", host.url)).with("data.message.text", "private words");
        albumd.send("acme/wa", [private.with("data.sender.id", "them"), text("blocked")]).await;
        albumd.client("reader").ready_file("file").await;
        albumd.client("bot").await_jobs(pb::JobState::Waiting, 2).await;
        albumd.kill("albums");
        albumd.send("acme/wa", [text("unrelayed").with("data.conversation.id", "elsewhere")]).await;
        let acme = without_acme(&mut albumd).await;

        assert_fails(albumd.attempt("erase sender them -w never").await, 2, "cannot be \"never\"");
        assert!(albumd.sh("erase sender them -w acme").await.starts_with("Erased 1 message, 1 file"));
        albumd.await_gone("private words").await;
        assert!(albumd.stored_files().is_empty());

        put_back(&mut albumd, acme).await;
        let worker = albumd.client("bot");
        let jobs = [worker.claim().await, worker.claim().await];
        assert_eq!(jobs.each_ref().map(carried), [["blocked"], ["unrelayed"]]);
        assert_eq!(provider_ids(&worker.messages(Default::default()).await), ["unrelayed", "blocked"]);
    }
}

#[tokio::test]
async fn a_deletion_in_its_backlog_takes_the_content_and_dismisses_the_job() {
    let mut albumd = Deployment::running(Database::Sqlite, &consumer("bot", &[])).await;
    albumd.send("acme/wa", [text("a").with("data.message.text", "private words")]).await;
    albumd.client("bot").await_jobs(pb::JobState::Waiting, 1).await;
    albumd.kill("albums");
    albumd.send("acme/wa", [text("a").with("type", "message.deleted")]).await;
    let acme = without_acme(&mut albumd).await;
    albumd.await_gone("private words").await;

    put_back(&mut albumd, acme).await;
    albumd.client("bot").await_jobs(pb::JobState::Dismissed, 1).await;
}

#[tokio::test]
async fn retention_reaches_its_bodies_its_messages_its_files_and_its_feed() {
    for database in Database::each() {
        let (host, _) = host().await;
        let mut albumd = Deployment::running(database, DOWNLOADS).await;
        let old = with_file("file", format!("{}/ok/100", host.url)).with("data.message.text", "private words");
        albumd.send("acme/wa", [old.with("data.conversation.id", "private chat")]).await;
        albumd.post("acme/wa", "private and not JSON").await;
        albumd.client("reader").ready_file("file").await;

        albumd.configure("retention = { messages = '1s', feed = '1s', held = '1s' }");
        without_acme(&mut albumd).await;
        eventually("the file to go", async || albumd.stored_files().is_empty().then_some(())).await;
        albumd.await_gone("private words").await;
        albumd.await_gone("private and").await;
        // The feed names the chat of each removal, until that entry is pruned. SQLite keeps such bytes in its log.
        if albumd.postgres_url().is_some() {
            albumd.await_gone("private chat").await;
        }
    }
}
