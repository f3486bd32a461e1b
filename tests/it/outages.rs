//! What was verified is stored, and no other trouble of ours keeps a webhook from its answer.

use futures::future::join_all;
use nix::sys::signal::Signal;

use crate::support::{
    Database, Deployment, eventually,
    payloads::{SECRET, line_image, text},
    provider_ids,
    wire::{Socket, signed},
};

async fn send_and_hang_up(albumd: &Deployment, id: &str) {
    drop(Socket::sending(albumd.intake_port, signed("acme/line", &line_image(id, id, 1, 1).to_string())).await);
}

#[tokio::test]
async fn deliveries_are_stored_in_order_after_an_outage_whoever_still_listens() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let block = albumd.block_intakes_writes().await;
        send_and_hang_up(&albumd, "hung up").await;
        // Two time-outs outlast SQLite's own wait for its lock, so the commit fails as well as waits.
        for id in ["told to retry", "told so too"] {
            assert_eq!(albumd.post("acme/line", line_image(id, id, 1, 1).to_string()).await, 503);
        }
        assert!(albumd.sh_json("held").await.is_empty(), "a command that only reads still works");
        drop(block);

        let reader = albumd.client("reader");
        reader.message_when("told so too", |_| true).await;
        let messages = reader.messages(Default::default()).await;
        // The first two requests overlap, so either may have been read first.
        let mut ids = provider_ids(&messages);
        ids[1..].sort_unstable();
        assert_eq!(ids, ["told so too", "hung up", "told to retry"]);
    }
}

#[tokio::test]
async fn a_request_whose_sender_left_before_intake_read_it_is_stored() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    albumd.signal("intake", Signal::SIGSTOP);
    send_and_hang_up(&albumd, "a").await;
    albumd.signal("intake", Signal::SIGCONT);
    albumd.client("reader").message_when("a", |_| true).await;
}

#[tokio::test]
async fn relays_that_wait_for_a_frozen_albums_service_take_no_connection_from_a_webhook() {
    let Some(database) = Database::postgres() else { return };
    let sources =
        (0..24).map(|n| format!("workspaces.acme.sources.wa{n} = {{ kind = 'unifyport', secrets = ['{SECRET}'] }}\n"));
    let albumd = Deployment::running(database, &String::from_iter(sources)).await;
    albumd.signal("albums", Signal::SIGSTOP);
    for round in 0..4 {
        join_all((0..24).map(async |n| albumd.send(&format!("acme/wa{n}"), [text(&format!("{round}-{n}"))]).await))
            .await;
        let probe = albumd.http.get(format!("http://127.0.0.1:{}/readyz", albumd.intake_port));
        assert_eq!(probe.send().await.unwrap().status(), 200);
    }
    albumd.signal("albums", Signal::SIGCONT);
    let reader = albumd.client("reader");
    eventually("them all", async || (reader.messages(Default::default()).await.len() == 96).then_some(())).await;
}
