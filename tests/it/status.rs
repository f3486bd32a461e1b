//! `GetStatus`, `albumd status` and `RetryMedia`, all of which ask intake.

use albumd_proto::v1 as pb;
use tonic::Code;

use crate::support::{
    Client, Database, Deployment, eventually,
    files::{DOWNLOADS, content, host, outcome, with_file},
    payloads::{event, line_image, photo, text},
    shell::assert_fails,
    work::{assert_refused, consumer},
};

fn problems(status: &pb::GetStatusResponse) -> Vec<String> {
    status.problems.iter().map(|problem| format!("{} {}", problem.kind, problem.subject).trim().into()).collect()
}

fn activity(status: &pb::GetStatusResponse, source: &str) -> pb::SourceActivity {
    status.sources.iter().find(|known| known.name == source).unwrap().activity.clone().unwrap()
}

#[tokio::test]
async fn the_status_counts_each_sources_and_consumers_own_and_names_each_problem() {
    for database in Database::each() {
        let (host, _gate) = host().await;
        let settings = [DOWNLOADS, &consumer("bot", &["media_wait = '0s'"]), &consumer("idle", &[])].concat();
        let mut albumd = Deployment::running(database, &settings).await;
        let (reader, bot) = (albumd.client("reader"), albumd.client("bot"));
        assert!(albumd.sh("status -w acme").await.contains("All is well."));
        assert_refused(albumd.client_within("chat").await.status().await, Code::PermissionDenied, "whole workspace");

        let file = |id, path| with_file(id, format!("{}/{path}", host.url));
        albumd.send("acme/wa", [file("gone", "status/410"), file("slow", "held/100")]).await;
        albumd.send("acme/wa", [photo("1", "album", None, Some(2)), photo("2", "album", None, Some(2))]).await;
        assert_eq!(albumd.post("acme/line", "not JSON").await, 200);
        assert_eq!(albumd.webhook("acme/bot").body("{}").send().await.unwrap().status(), 401);
        bot.give_up(&bot.claim().await).await;
        bot.claim().await;
        reader.settled_file("gone").await;
        reader.await_jobs(pb::JobState::Waiting, 4).await;

        let status = reader.status().await.unwrap();
        assert_eq!(
            problems(&status),
            ["webhooks_refused bot", "deliveries_held line", "files_failed wa", "jobs_dead bot"]
        );
        let counts = |source| {
            let known = activity(&status, source);
            (known.last_delivery_at.is_some(), known.held, known.failed_files, known.waiting_downloads)
        };
        assert_eq!(["bot", "line", "wa"].map(counts), [(false, 0, 0, 0), (true, 1, 0, 0), (true, 0, 1, 1)]);
        let jobs = |of: &pb::ConsumerStatus| {
            (of.waiting, of.leased, of.dead, of.oldest_job_at.is_some(), of.last_claim_at.is_some())
        };
        assert_eq!(Vec::from_iter(status.consumers.iter().map(jobs)), [(1, 1, 1, true, true), (3, 0, 0, true, false)]);
        assert_eq!(status.lateness.unwrap().buckets.iter().map(|bucket| bucket.children).sum::<i32>(), 1);

        let printed = albumd.sh("status -w acme").await;
        assert!(
            ["LAST DELIVERY", "quiet_period", "`albumd held list -w acme`"].iter().all(|words| printed.contains(words))
        );

        albumd.kill("intake");
        let status = reader.status().await.unwrap();
        assert_eq!(problems(&status), ["intake_silent", "jobs_dead bot"]);
        assert_fails(albumd.attempt("status -w acme").await, 1, "1 fault");
        assert!(status.sources.len() == 3 && status.sources.iter().all(|source| source.lag.unwrap().seconds >= 3));
    }
}

#[tokio::test]
async fn changes_that_the_albums_service_cannot_take_count_as_waiting() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    albumd.execute("albums", "ALTER TABLE tombstones RENAME TO elsewhere").await;
    albumd.send("acme/wa", [text("a"), text("b")]).await;
    albumd.send("acme/line", [line_image("c", "set", 1, 1)]).await;
    let status = albumd.client("reader").status().await.unwrap();
    assert_eq!(["bot", "line", "wa"].map(|source| activity(&status, source).waiting_changes), [0, 1, 2]);
}

/// The faults as they will be in two minutes, if nothing changes.
async fn later_faults(albumd: &Deployment) -> Vec<String> {
    albumd.execute("intake", "UPDATE failure_runs SET first_at = first_at - 120000000").await;
    let mut status = albumd.client("reader").status().await.unwrap();
    status.problems.retain(|problem| problem.is_fault);
    problems(&status)
}

async fn await_faults(albumd: &Deployment, expected: &[&str]) {
    eventually("the faults", async || (later_faults(albumd).await == expected).then_some(())).await;
}

#[tokio::test]
async fn a_source_whose_downloads_all_fail_has_a_fault_until_one_works() {
    for database in Database::each() {
        let (host, gate) = host().await;
        let albumd = Deployment::running(database, DOWNLOADS).await;
        let file = |id| with_file(id, format!("{}/down/10/{id}", host.url));
        albumd.send("acme/wa", [file("a")]).await;
        albumd.await_download_tries(&host, "/a", 4).await;
        assert_eq!(later_faults(&albumd).await, [""; 0]);

        albumd.send("acme/wa", [file("b"), file("c")]).await;
        await_faults(&albumd, &["files_failing wa"]).await;
        gate.open();
        await_faults(&albumd, &[]).await;
    }
}

#[tokio::test]
async fn a_media_store_that_takes_no_file_is_a_fault_until_it_does() {
    let (host, _) = host().await;
    let albumd = Deployment::running(Database::Sqlite, DOWNLOADS).await;
    let folder = albumd.folder().join("albumd-data/media/acme");
    std::fs::write(&folder, "a file in the folder's place").unwrap();
    albumd.send("acme/wa", [with_file("a", format!("{}/ok/10", host.url))]).await;
    await_faults(&albumd, &["store_failing wa"]).await;
    host.await_calls("", 4).await;
    albumd.has_printed("removing files of acme failed").await;
    assert!(!albumd.logs().contains("removing files of acme works again"));

    std::fs::remove_file(folder).unwrap();
    await_faults(&albumd, &[]).await;
}

#[tokio::test]
async fn a_source_whose_deliveries_are_all_unreadable_has_a_fault_until_a_message_comes() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let unreadable = |number: i32| serde_json::json!([number]);
        albumd
            .send("acme/wa", [text("a"), unreadable(1), text("b"), unreadable(2), unreadable(2), unreadable(3)])
            .await;
        assert_eq!(later_faults(&albumd).await, [""; 0]);
        albumd.send("acme/wa", [event("contact.updated", "ignored", serde_json::json!({})), unreadable(4)]).await;
        assert_eq!(later_faults(&albumd).await, ["deliveries_failing wa"]);
        albumd.send("acme/wa", [text("c")]).await;
        assert_eq!(later_faults(&albumd).await, [""; 0]);
    }
}

async fn retry(client: &Client, message: &pb::Message) -> Result<(), tonic::Status> {
    client.queues().retry_media(pb::RetryMediaRequest { message_id: message.id.clone() }).await.map(drop)
}

#[tokio::test]
async fn an_operator_has_a_failed_file_downloaded_again() {
    for database in Database::each() {
        let (host, _) = host().await;
        let mut albumd = Deployment::running(database, &format!("{DOWNLOADS}media.max_attempts = 1")).await;
        let admin = albumd.client("admin");
        let file = |id, path| with_file(id, format!("{}/{path}", host.url));
        albumd.send("acme/wa", [file("once", "status-once/503"), file("always", "status/503")]).await;
        assert_eq!(outcome(&admin.settled_file("once").await), "FAILED unreachable");
        admin.settled_file("always").await;
        let [once, always] = [admin.message_when("once", |_| true).await, admin.message_when("always", |_| true).await];

        assert_refused(retry(&albumd.client("reader"), &once).await, Code::PermissionDenied, "admin_tokens");
        assert_refused(retry(&albumd.client_within("another").await, &once).await, Code::NotFound, "message");
        retry(&albumd.client_within("chat").await, &once).await.unwrap();
        assert_eq!(admin.read(&admin.ready_file("once").await).await.unwrap(), content(10));
        retry(&admin, &once).await.unwrap();
        eventually("one failure", async || {
            (activity(&admin.status().await.unwrap(), "wa").failed_files == 1).then_some(())
        })
        .await;

        albumd.kill("intake");
        assert_refused(retry(&admin, &always).await, Code::Unavailable, "intake did not answer");
        albumd.configure("workspaces.acme.download_media = false");
        albumd.start("intake").await;
        assert_refused(retry(&admin, &always).await, Code::FailedPrecondition, "download_media is false");
    }
}
