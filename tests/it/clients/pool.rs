//! Clients whose token is for all workspaces.

use albumd_proto::v1::{JobState, JobWait};
use serde_json::json;

use super::{reading::digest, rig::Rig};
use crate::support::{
    Client, eventually,
    files::{DOWNLOADS, host, with_file},
    operator::{KEY, shop},
    payloads::{With, text},
    scripts::Language,
    shell::{assert_fails, finish},
    token,
};

/// These are the tokens that a rig gives its clients.
const SHARED: &str = "
    operator_tokens = 'token-acme-operator'
    consumers.pool.tokens = 'token-acme-pool'
";

#[tokio::test]
async fn one_run_serves_all_workspaces_as_they_come_and_go() {
    let (host, _) = host().await;
    for language in Language::each() {
        let mut rig = Rig::with(language, &[SHARED, DOWNLOADS]).await;
        rig.albumd.spawn("pool", rig.command("pool", "serve", "pool"));
        let own = text("earlier").with("data.message.direction", "outbound");
        rig.albumd.send("acme/wa", [own, with_file("a", format!("{}/file/10", host.url))]).await;
        let facts = json!({ "workspace": "acme", "history": ["earlier"], "files": [digest(10)] });
        assert_eq!(rig.order("/pool/work", "").await, facts);
        let reader = rig.albumd.client("reader");
        reader.await_jobs(JobState::Completed, 1).await;
        rig.albumd.send("acme/wa", [text("b")]).await;
        let is_held = async || reader.await_jobs(JobState::Waiting, 1).await[0].waits_for() == JobWait::Pause;
        eventually("the pause", async || is_held().await.then_some(())).await;

        // A workspace leaves while the pool has its job, and another comes.
        rig.albumd.send("other/wa", [text("c")]).await;
        assert_eq!(rig.at("/pool/work").await, json!({ "workspace": "other", "history": [], "files": [] }));
        let workspaces = rig.albumd.config["workspaces"].as_table_mut().unwrap();
        let settings = workspaces.remove("other").unwrap();
        workspaces.insert("shop".into(), settings);
        rig.albumd.reload("albums").await;
        rig.albumd.reload("intake").await;
        rig.pass(&["/pool/work"]).await;
        rig.albumd.has_printed("no such lease").await;

        rig.albumd.send("shop/wa", [text("d")]).await;
        assert_eq!(rig.order("/pool/work", "").await["workspace"], "shop");
        Client::new(rig.albumd.albums_port, &token("other", "reader")).await_jobs(JobState::Completed, 1).await;
    }
}

#[tokio::test]
async fn a_job_of_a_deleted_workspace_reads_nothing_of_the_next_owner_and_an_answered_job_reads_on() {
    let (host, _) = host().await;
    for language in Language::each() {
        let mut rig = Rig::with(language, &[SHARED, &format!("settings_keys = '{KEY}'")]).await;
        let operator = Client::new(rig.albumd.albums_port, &token("acme", "operator"));
        operator.put("shop", shop("shop")).await.unwrap();
        // The lease is long, so no renewal tells the client of its loss.
        rig.albumd.spawn("pool", rig.command("pool", "work", "pool"));
        rig.albumd.send("acme/wa", [text("answered")]).await;
        rig.pass(&["/pool/work", "/pool/send"]).await;
        rig.at("/pool/after").await;
        rig.albumd.send("shop/wa", [with_file("of the earlier", format!("{}/file/10", host.url))]).await;
        rig.at("/pool/work").await;

        operator.delete("shop").await.unwrap();
        operator.await_deleted("shop").await;
        operator.put("shop", shop("next")).await.unwrap();
        rig.albumd.send("shop/wa", [text("of the next")]).await;
        rig.albumd.reader_of("next").message_when("of the next", |_| true).await;
        rig.order("/pool/work", "read").await;
        assert_eq!(rig.order("/pool/read", "").await["errors"], json!(["LeaseLost", "LeaseLost"]));
        rig.order("/pool/after", "read").await;
        assert_eq!(rig.at("/pool/read").await["errors"], json!([]));
    }
}

#[tokio::test]
async fn a_client_can_be_given_a_workspace() {
    let (host, _) = host().await;
    for language in Language::each() {
        let mut rig = Rig::with(language, &[SHARED, DOWNLOADS]).await;
        rig.albumd.send("acme/wa", [with_file("a", format!("{}/file/10", host.url))]).await;
        rig.albumd.client("reader").ready_file("a").await;
        rig.start("operator", "operate", &[("ALBUMD_TOKEN", "token-acme-operator"), ("WORKSPACE", "acme")]);
        assert_eq!(rig.order("/operator/listed", "").await["names"], json!(["acme", "other"]));
        rig.pass(&["/operator/streaming"]).await;
        assert_eq!(rig.at("/operator/streamed").await["digest"], digest(10));

        rig.start("pool", "serve", &[("ALBUMD_TOKEN", "token-acme-pool"), ("ALBUMD_WORKSPACE", "other")]);
        rig.albumd.send("other/wa", [text("b")]).await;
        assert_eq!(rig.at("/pool/work").await["workspace"], "other");
        rig.albumd.client("reader").await_jobs(JobState::Waiting, 1).await;

        let mut lost = rig.command("lost", "serve", "pool");
        lost.env("ALBUMD_WORKSPACE", "nobody");
        assert_fails(finish(lost).await, 1, "ALBUMD_WORKSPACE names no workspace");
    }
}
