//! What the status says of a source that refuses webhooks.

use std::time::Duration;

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;

use crate::support::{
    Database, Deployment, eventually, free_port,
    payloads::{sign_unifyport, text},
    shell::assert_fails,
    work::consumer,
};

async fn forge(albumd: &Deployment, count: usize) {
    for _ in 0..count {
        assert_eq!(albumd.webhook("acme/wa").body("{}").send().await.unwrap().status(), 401);
    }
}

/// The refusals in a row of `acme/wa`, and for each problem whether it is a fault.
async fn status(albumd: &Deployment) -> (i64, Vec<bool>) {
    let pb::GetStatusResponse { sources, problems, .. } = albumd.client("reader").status().await.unwrap();
    let activity = sources.into_iter().find(|source| source.name == "wa").and_then(|source| source.activity);
    let refused = problems.iter().filter(|problem| problem.kind == "webhooks_refused");
    (activity.unwrap_or_default().refusals_in_a_row, refused.map(|problem| problem.is_fault).collect())
}

async fn await_status(albumd: &Deployment, refusals: i64, faults: &[bool]) {
    eventually("the status", async || (status(albumd).await == (refusals, faults.into())).then_some(())).await;
}

#[tokio::test]
async fn a_source_that_refuses_everything_is_a_fault_across_restarts_until_a_delivery_comes() {
    for database in Database::each() {
        let mut albumd = Deployment::running(database, &consumer("bot", &[])).await;
        for (refusals, is_fault) in [(2, false), (4, true)] {
            forge(&albumd, 2).await;
            albumd.stop("intake").await;
            albumd.start("intake").await;
            await_status(&albumd, refusals, &[is_fault]).await;
        }
        assert_fails(albumd.attempt("status -w acme").await, 1, "1 fault");

        albumd.send("acme/wa", [text("a")]).await;
        await_status(&albumd, 0, &[]).await;
        forge(&albumd, 5).await;
        await_status(&albumd, 5, &[false]).await;
        albumd.send("acme/wa", [text("b")]).await;
        await_status(&albumd, 0, &[]).await;

        forge(&albumd, 3).await;
        await_status(&albumd, 3, &[false]).await;
        // The stop records the latest run, which would otherwise continue the one from before the moved delivery.
        albumd.stop("intake").await;
        albumd.execute("intake", "UPDATE last_deliveries SET received_at = received_at - 61000000").await;
        albumd.start("intake").await;
        await_status(&albumd, 3, &[true]).await;
    }
}

#[tokio::test]
async fn a_source_whose_signatures_are_all_stale_is_a_fault() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    for id in ["a", "b", "c"] {
        let body = text(id).to_string();
        let headers = sign_unifyport(body.as_bytes(), Time::now() - Duration::from_hours(1));
        assert_eq!(albumd.webhook("acme/wa").headers(headers).body(body).send().await.unwrap().status(), 401);
    }
    await_status(&albumd, 3, &[true]).await;
}

#[tokio::test]
async fn a_replica_knows_what_another_has_refused() {
    let Some(database) = Database::postgres() else { return };
    let mut albumd = Deployment::running(database, "").await;
    let (mut command, port) = (albumd.command(&["intake"]), free_port());
    command.env("ALBUMD__INTAKE__LISTEN", format!("127.0.0.1:{port}"));
    albumd.spawn("second", command);
    albumd.ready("second", port).await;
    forge(&albumd, 3).await;
    albumd.stop("intake").await;
    await_status(&albumd, 3, &[true]).await;
}
