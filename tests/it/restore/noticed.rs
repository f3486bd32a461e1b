//! Restores that nobody announces, and restarts that must not pass for one.

use std::fs;

use albumd_proto::v1::{self as pb, JobState, ReviewCause, SendResult};

use super::backups::{await_relayed, back_up, databases, in_doubt, lose, lose_data, postgres, restore};
use crate::support::{
    Client, Cluster, Database, Deployment, Proxy, eventually,
    files::{DOWNLOADS, host, with_file},
    free_port,
    payloads::text,
    provider_ids,
    s3::files_under,
    token,
    work::{carried, consumer, seconds},
};

async fn with_a_waiting_job(database: Database, settings: &str) -> Deployment {
    let albumd = Deployment::running(database, &(consumer("bot", &[]) + settings)).await;
    albumd.send("acme/wa", [text("waiting")]).await;
    albumd.client("bot").await_jobs(JobState::Waiting, 1).await;
    await_relayed(&albumd).await;
    albumd
}

/// Replies to the next job, and expects it to be this message's.
async fn answer(albumd: &Deployment, id: &str) {
    let worker = albumd.client("bot");
    let job = worker.claim().await;
    assert_eq!(carried(&job), [id]);
    worker.begin_send(&job).await.unwrap();
    worker.end_send(&job, SendResult::Sent, "").await.unwrap();
    worker.complete(&job).await.unwrap();
}

/// The kinds of problem in the status that are about restores.
async fn restore_problems(albumd: &Deployment) -> Vec<String> {
    let kinds = albumd.client("admin").status().await.unwrap().problems.into_iter().map(|problem| problem.kind);
    kinds.filter(|kind| kind.contains("restore") || kind.contains("refill")).collect()
}

#[tokio::test]
async fn an_older_database_is_refilled_and_offers_no_job_that_may_have_been_done() {
    for database in databases() {
        let (host, _) = host().await;
        let mut albumd = with_a_waiting_job(database, DOWNLOADS).await;
        albumd.send("acme/wa", [with_file("erased", format!("{}/ok/10", host.url))]).await;
        let reader = albumd.client("reader");
        reader.ready_file("erased").await;
        let (file, cursor) = (albumd.stored_files().remove(0), reader.watch(Default::default()).await.unwrap().cursor);
        back_up(&albumd).await;

        albumd.sh(&format!("erase message {} -w acme", reader.message_when("erased", |_| true).await.id)).await;
        eventually("its file to go", async || albumd.stored_files().is_empty().then_some(())).await;
        answer(&albumd, "waiting").await;
        albumd.send("acme/wa", [text("later")]).await;
        answer(&albumd, "later").await;
        lose(&mut albumd, "albums").await;
        albumd.send("acme/wa", [text("during the outage")]).await;
        restore(&albumd, "albums").await;
        fs::write(&file, "brought back").unwrap();
        albumd.start("albums").await;

        answer(&albumd, "during the outage").await;
        assert_eq!(in_doubt(&albumd, 2).await, [["later"], ["waiting"]]);
        let worker = albumd.client("bot");
        assert_eq!(worker.messages(Default::default()).await.len(), 3);
        assert!(!file.exists());
        worker.assert_expired(cursor).await;
        assert_eq!(restore_problems(&albumd).await, ["albums_restored"]);

        // It is noticed once.
        albumd.send("acme/wa", [text("afterwards")]).await;
        worker.await_jobs(JobState::Waiting, 1).await;
        albumd.kill_all();
        albumd.start("albums").await;
        albumd.start("intake").await;
        answer(&albumd, "afterwards").await;
        assert_eq!(albumd.logs().matches("counts as restored").count(), 1);
    }
}

#[tokio::test]
async fn a_job_that_was_sent_while_intake_was_down_is_not_offered_again() {
    for database in databases() {
        let mut albumd = with_a_waiting_job(database, "").await;
        albumd.kill("intake");
        back_up(&albumd).await;
        answer(&albumd, "waiting").await;
        lose(&mut albumd, "albums").await;
        restore(&albumd, "albums").await;
        albumd.start("albums").await;
        assert_eq!(albumd.client("bot").claim_ready().await, []);
        assert_eq!(in_doubt(&albumd, 1).await, [["waiting"]]);

        albumd.start("intake").await;
        albumd.send("acme/wa", [text("new")]).await;
        answer(&albumd, "new").await;
    }
}

#[tokio::test]
async fn an_empty_database_is_refilled_and_the_last_day_goes_to_review() {
    for database in Database::each() {
        let mut albumd = with_a_waiting_job(database, "").await;
        lose(&mut albumd, "albums").await;
        albumd.send("acme/wa", [text("new")]).await;
        albumd.start("albums").await;
        answer(&albumd, "new").await;
        assert_eq!(in_doubt(&albumd, 1).await, [["waiting"]]);
    }
}

#[tokio::test]
async fn a_backup_of_format_2_is_noticed_by_intake_alone() {
    let mut albumd = with_a_waiting_job(Database::Sqlite, "").await;
    albumd.kill("intake");
    lose(&mut albumd, "albums").await;
    let data = albumd.folder().join("albumd-data");
    fs::remove_file(data.join(".albums.db.mark")).unwrap();
    fs::write(data.join("albums.db"), include_bytes!("../formats/2-full/sqlite/albumd-data/albums.db")).unwrap();
    albumd.start("albums").await;
    assert_eq!(albumd.client("bot").claim_ready().await, []);

    albumd.start("intake").await;
    albumd.send("acme/wa", [text("new")]).await;
    answer(&albumd, "new").await;
    albumd.client("bot").message_when("waiting", |_| true).await;
    albumd.client("bot").await_jobs(JobState::Waiting, 0).await;
}

#[tokio::test]
async fn after_a_whole_disk_is_put_back_no_job_goes_out_until_intake_has_called() {
    let mut albumd = with_a_waiting_job(Database::Sqlite, "").await;
    albumd.kill("albums");
    let files =
        ["albums.db", "albums.db-wal", ".albums.db.mark"].map(|name| albumd.folder().join("albumd-data").join(name));
    let saved = files.each_ref().map(|file| fs::read(file).unwrap());
    albumd.start("albums").await;
    answer(&albumd, "waiting").await;
    albumd.send("acme/wa", [text("later")]).await;
    await_relayed(&albumd).await;

    albumd.kill("intake");
    lose(&mut albumd, "albums").await;
    files.iter().zip(saved).for_each(|(file, bytes)| fs::write(file, bytes).unwrap());
    let all = files_under(&albumd.folder().join("albumd-data")).into_iter();
    all.filter(|file| file.to_string_lossy().contains(".albums.db.mark-")).try_for_each(fs::remove_file).unwrap();
    albumd.start("albums").await;
    assert_eq!(albumd.client("bot").claim_ready().await, []);
    assert_eq!(restore_problems(&albumd).await, ["restore_unconfirmed"]);
    albumd.start("intake").await;
    assert_eq!(in_doubt(&albumd, 2).await, [["later"], ["waiting"]]);
}

#[tokio::test]
async fn a_replica_that_runs_through_a_restore_leases_nothing_from_it() {
    let Some(database) = databases().nth(1) else { return };
    let mut albumd = with_a_waiting_job(database, "").await;
    albumd.kill("intake");
    back_up(&albumd).await;
    answer(&albumd, "waiting").await;

    let worker = albumd.client("bot");
    let keep_claiming = async {
        loop {
            let claim = pb::ClaimJobsRequest { max_jobs: 1, lease: seconds(60), ..Default::default() };
            assert!(worker.work().claim_jobs(claim).await.iter().all(|claimed| claimed.get_ref().jobs.is_empty()));
        }
    };
    let put_back = async {
        lose_data(&albumd, "albums").await;
        restore(&albumd, "albums").await;
        in_doubt(&albumd, 1).await
    };
    tokio::select! {
        () = keep_claiming => {}
        held = put_back => assert_eq!(held, [["waiting"]]),
    }
}

#[tokio::test]
async fn a_restore_of_intake_alone_is_reported_and_costs_no_job() {
    for database in databases() {
        let mut albumd = with_a_waiting_job(database, "").await;
        back_up(&albumd).await;
        albumd.send("acme/wa", [text("later")]).await;
        await_relayed(&albumd).await;
        lose(&mut albumd, "intake").await;
        restore(&albumd, "intake").await;
        albumd.start("intake").await;

        albumd.send("acme/wa", [text("later"), text("new")]).await;
        for id in ["waiting", "later", "new"] {
            answer(&albumd, id).await;
        }
        assert_eq!(restore_problems(&albumd).await, ["intake_restored"]);
        albumd.has_printed("every `albumd erase` since then").await;
    }
}

#[tokio::test]
async fn when_both_are_put_back_the_restored_outbox_goes_to_review_too() {
    for database in databases() {
        let mut albumd = with_a_waiting_job(database, "").await;
        albumd.stop("albums").await;
        albumd.send("acme/wa", [text("in the outbox")]).await;
        back_up(&albumd).await;
        albumd.start("albums").await;
        answer(&albumd, "waiting").await;
        answer(&albumd, "in the outbox").await;
        for service in ["intake", "albums"] {
            lose(&mut albumd, service).await;
            restore(&albumd, service).await;
        }
        albumd.start("albums").await;
        albumd.start("intake").await;

        albumd.send("acme/wa", [text("new")]).await;
        answer(&albumd, "new").await;
        assert_eq!(in_doubt(&albumd, 2).await, [["in the outbox"], ["waiting"]]);
        assert_eq!(restore_problems(&albumd).await, ["albums_restored", "intake_restored"]);
    }
}

#[tokio::test]
async fn a_copy_of_the_whole_folder_is_noticed() {
    let mut albumd = with_a_waiting_job(Database::Sqlite, "").await;
    albumd.kill_all();
    let [data, copy] = ["albumd-data", "copy"].map(|name| albumd.folder().join(name));
    assert!(std::process::Command::new("cp").arg("-a").args([&data, &copy]).status().unwrap().success());
    // Only a file system that records when a file was made can tell a copy from its original.
    if data.metadata().unwrap().created().is_err() {
        return;
    }
    fs::remove_dir_all(&data).and_then(|()| fs::rename(copy, data)).unwrap();
    albumd.start("albums").await;
    assert_eq!(albumd.client("admin").await_reviews(false, 1).await[0].cause(), ReviewCause::Restored);
}

#[tokio::test]
async fn a_folder_that_is_copied_over_the_original_is_noticed() {
    let mut albumd = with_a_waiting_job(Database::Sqlite, "").await;
    let [data, copy] = ["albumd-data/.", "copy/."].map(|name| albumd.folder().join(name));
    fs::create_dir(albumd.folder().join("copy")).unwrap();
    for (from, to) in [(&data, &copy), (&copy, &data)] {
        albumd.kill_all();
        assert!(std::process::Command::new("cp").arg("-a").args([from, to]).status().unwrap().success());
        albumd.start("albums").await;
        albumd.start("intake").await;
        if to == &copy {
            answer(&albumd, "waiting").await;
        }
    }
    assert_eq!(in_doubt(&albumd, 1).await, [["waiting"]]);

    albumd.kill_all();
    albumd.let_intakes_claims_lapse().await;
    albumd.start("albums").await;
    albumd.start("intake").await;
    albumd.send("acme/wa", [text("new")]).await;
    answer(&albumd, "new").await;
    assert_eq!(albumd.logs().matches("service's database has gone back in time").count(), 1);
}

#[tokio::test]
async fn a_restore_of_the_rows_alone_is_noticed_and_rewriting_the_tables_is_not() {
    let Some(database) = databases().nth(1) else { return };
    let mut albumd = with_a_waiting_job(database, "").await;
    back_up(&albumd).await;
    postgres(&albumd, "psql", &["--command", "VACUUM (FULL, FREEZE)"]).await;
    answer(&albumd, "waiting").await;
    assert_eq!(restore_problems(&albumd).await, [""; 0]);

    albumd.kill_all();
    let truncate = "DO $$ BEGIN EXECUTE (SELECT 'TRUNCATE ' || string_agg(schemaname || '.' || tablename, ', ')
                    FROM pg_tables WHERE schemaname IN ('albums', 'intake')); END $$";
    postgres(&albumd, "psql", &["--command", truncate]).await;
    postgres(&albumd, "pg_restore", &["--data-only", "--disable-triggers", "saved.dump"]).await;
    albumd.start("albums").await;
    albumd.start("intake").await;
    assert_eq!(in_doubt(&albumd, 1).await, [["waiting"]]);
}

#[tokio::test]
async fn a_restart_is_no_restore_and_stops_no_worker_while_intake_is_down() {
    for database in Database::each() {
        let mut albumd = with_a_waiting_job(database, "").await;
        let cursor = albumd.client("reader").watch(Default::default()).await.unwrap().cursor;
        albumd.send("acme/wa", [text("second")]).await;
        await_relayed(&albumd).await;
        albumd.kill_all();
        albumd.start("albums").await;
        answer(&albumd, "waiting").await;
        albumd.stop("albums").await;
        albumd.start("albums").await;
        answer(&albumd, "second").await;

        albumd.start("intake").await;
        assert_eq!(restore_problems(&albumd).await, [""; 0]);
        albumd.client("reader").watch(pb::WatchRequest { cursor, ..Default::default() }).await.unwrap();
    }
}

#[tokio::test]
async fn a_failover_is_no_restore_and_stops_no_worker_while_intake_is_down() {
    let Some(mut primary) = Cluster::new() else { return };
    primary.start(&[]).await;
    let (standby, proxy) = (primary.synchronous_standby(&[]).await, Proxy::to(primary.port));
    let url = format!("postgres://albumd@127.0.0.1:{}/postgres", proxy.port);
    let settings = format!("intake.database = '{url}'\nalbums.database = '{url}'");
    let mut albumd = with_a_waiting_job(Database::Sqlite, &settings).await;
    albumd.kill("intake");
    primary.crash();
    standby.promote();
    proxy.redirect(standby.port);

    let worker = albumd.client("bot");
    let job = eventually("the job", async || {
        let claim = pb::ClaimJobsRequest { max_jobs: 1, lease: seconds(60), ..Default::default() };
        worker.work().claim_jobs(claim).await.ok()?.into_inner().jobs.pop()
    });
    assert_eq!(provider_ids(&job.await.messages), ["waiting"]);
    albumd.start("intake").await;
    assert_eq!(restore_problems(&albumd).await, [""; 0]);
}

#[tokio::test]
async fn after_postgresql_has_restarted_too_jobs_wait_for_intake_on_every_replica() {
    let Some(mut cluster) = Cluster::new() else { return };
    cluster.start(&[]).await;
    let settings = format!("intake.database = '{0}'\nalbums.database = '{0}'", cluster.url());
    let (mut albumd, port) = (with_a_waiting_job(Database::Sqlite, &settings).await, free_port());
    albumd.kill_all();
    cluster.crash();
    cluster.start(&[]).await;
    albumd.start("albums").await;
    let mut unknown_to_intake = albumd.command(&["albums"]);
    unknown_to_intake.env("ALBUMD__ALBUMS__LISTEN", format!("127.0.0.1:{port}"));
    albumd.spawn("replica", unknown_to_intake);
    albumd.ready("replica", port).await;

    let worker = Client::new(port, &token("acme", "bot"));
    assert_eq!(worker.claim_ready().await, []);
    albumd.start("intake").await;
    assert_eq!(carried(&worker.claim().await), ["waiting"]);
    assert_eq!(restore_problems(&albumd).await, [""; 0]);
}
