//! PostgreSQL as people run it: with a standby, behind a pooler, under a limited role, and out of order.

use std::{fs, os::unix::fs::symlink, time::Instant};

use albumd_proto::v1 as pb;
use futures::future::join_all;

use crate::support::{
    Client, Cluster, Database, Deployment, Proxy, eventually, free_port,
    payloads::{SECRET, text},
    program,
    shell::assert_fails,
    token,
    work::consumer,
};

async fn started(settings: &[&str]) -> Option<Cluster> {
    let mut cluster = Cluster::new()?;
    cluster.start(settings).await;
    Some(cluster)
}

fn databases(user: &str, port: u16) -> String {
    let url = format!("postgres://{user}@127.0.0.1:{port}/postgres");
    format!("intake.database = '{url}'\nalbums.database = '{url}'\n")
}

async fn assert_answers(albumd: &Deployment, id: &str) {
    albumd.send("acme/wa", [text(id)]).await;
    let worker = albumd.client("bot");
    worker.complete(&worker.claim().await).await.unwrap();
}

async fn await_readiness(albumd: &Deployment, port: u16, status: u16, words: &str) {
    eventually(&format!("{status} {words}"), async || {
        let answer = albumd.http.get(format!("http://127.0.0.1:{port}/readyz")).send().await.unwrap();
        (answer.status() == status && answer.text().await.unwrap().contains(words)).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_promoted_standby_takes_over_while_the_old_connections_stay_silent() {
    let Some(mut primary) = started(&[]).await else { return };
    let (standby, proxy) = (primary.synchronous_standby(&[]).await, Proxy::to(primary.port));
    let names = Vec::from_iter((0..24).map(|n| format!("w{n}")));
    let workspace = |name: &String| {
        let token = token(name, "bot");
        let source = format!("sources.wa = {{ kind = 'unifyport', secrets = ['{SECRET}'] }}");
        format!("workspaces.{name} = {{ {source}, consumers.bot.tokens = ['{token}'] }}\n")
    };
    let settings = databases("albumd", proxy.port) + &String::from_iter(names.iter().map(workspace));
    let albumd = Deployment::running(Database::Sqlite, &settings).await;

    let deliver = async |name: &String, id: &str| {
        let route = format!("{name}/wa");
        eventually("a 200", async || albumd.post(&route, text(id).to_string()).await.is_success().then_some(())).await;
    };
    // The power fails in the middle of this traffic, so that connections are left behind in every state.
    let traffic = join_all(names.iter().map(async |name| {
        for n in 0..20 {
            deliver(name, &n.to_string()).await;
        }
    }));
    let failover = async {
        deliver(&names[0], "before").await;
        proxy.redirect(standby.port);
        primary.crash();
        standby.promote();
        let promoted_at = Instant::now();
        join_all(names.iter().map(|name| deliver(name, "after"))).await;
        println!("every workspace takes webhooks {:.1?} after the promotion", promoted_at.elapsed());
        promoted_at
    };
    let (_, promoted_at) = tokio::join!(traffic, failover);

    for name in &names {
        let worker = Client::new(albumd.albums_port, &token(name, "bot"));
        eventually("a job for each message", async || {
            let jobs = worker.queues().find_jobs(pb::FindJobsRequest::default()).await.ok()?.into_inner().jobs;
            (jobs.len() == 21 + usize::from(*name == names[0])).then_some(())
        })
        .await;
    }
    println!("every message has its job {:.1?} after the promotion", promoted_at.elapsed());
}

#[tokio::test]
async fn pgbouncer_works_in_session_mode_and_is_refused_in_transaction_mode() {
    let (Some(pgbouncer), Some(cluster)) = (program("ALBUMD_TEST_PGBOUNCER"), started(&[]).await) else { return };
    for mode in ["session", "transaction"] {
        let (port, server) = (free_port(), cluster.port);
        let [settings, users] = ["pgbouncer.ini", "users.txt"].map(|name| cluster.folder().join(name));
        cluster.write("users.txt", r#""albumd" """#);
        cluster.write(
            "pgbouncer.ini",
            format!(
                "[databases]\n* = host=127.0.0.1 port={server}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n\
                unix_socket_dir =\nauth_type = trust\nauth_file = {}\npool_mode = {mode}\ndefault_pool_size = 34\n",
                users.display()
            ),
        );
        let mut albumd = Deployment::new(Database::Sqlite, &(databases("albumd", port) + &consumer("bot", &[])));
        let mut command = cluster.program(&pgbouncer);
        command.arg(settings);
        albumd.spawn("pgbouncer", command);
        albumd.has_printed("process up").await;
        if mode == "session" {
            albumd.start("albums").await;
            albumd.start("intake").await;
            assert_answers(&albumd, "a").await;
            albumd.sh("check").await;
        } else {
            for service in ["albums", "intake"] {
                assert_fails(albumd.attempt(service).await, 1, "pool_mode = session");
            }
        }
    }
}

#[tokio::test]
async fn a_role_that_only_owns_its_two_schemas_is_enough() {
    let Some(cluster) = started(&[]).await else { return };
    cluster.query(
        "CREATE ROLE limited LOGIN CONNECTION LIMIT 12;
        REVOKE ALL ON DATABASE postgres FROM PUBLIC; REVOKE ALL ON SCHEMA public FROM PUBLIC;
        GRANT CONNECT ON DATABASE postgres TO limited",
    );
    let few = "intake.database_connections = 4\nalbums.database_connections = 4\n";
    let mut albumd =
        Deployment::new(Database::Sqlite, &(databases("limited", cluster.port) + few + &consumer("bot", &[])));
    assert_fails(albumd.attempt("albums").await, 1, "permission denied");

    cluster.query("CREATE SCHEMA intake AUTHORIZATION limited; CREATE SCHEMA albums AUTHORIZATION limited");
    albumd.start("albums").await;
    albumd.start("intake").await;
    assert_answers(&albumd, "a").await;
    albumd.sh("erase sender customer -w acme").await;
}

#[tokio::test]
async fn a_slow_statement_is_ended_by_the_server_and_not_left_running() {
    let Some(cluster) = started(&[]).await else { return };
    let albumd =
        Deployment::running(Database::Sqlite, &(databases("albumd", cluster.port) + &consumer("bot", &[]))).await;
    cluster.query(
        "CREATE FUNCTION intake.slowly() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(60); RETURN NEW; END';
        CREATE TRIGGER slow BEFORE INSERT ON intake.messages EXECUTE FUNCTION intake.slowly()",
    );
    assert_eq!(albumd.post("acme/wa", text("a").to_string()).await, 503);
    albumd.has_printed("statement timeout").await;
    cluster.query("DROP TRIGGER slow ON intake.messages");
    assert_answers(&albumd, "a").await;
}

#[tokio::test]
async fn a_read_only_database_is_not_ready() {
    let Some(cluster) = started(&[]).await else { return };
    let albumd =
        Deployment::running(Database::Sqlite, &(databases("albumd", cluster.port) + &consumer("bot", &[]))).await;
    for (setting, status, words) in [("on", 503, "read-only"), ("off", 200, "")] {
        cluster.query(&format!("ALTER SYSTEM SET default_transaction_read_only = {setting}"));
        cluster.query("SELECT pg_reload_conf()");
        for port in [albumd.intake_port, albumd.albums_port] {
            await_readiness(&albumd, port, status, words).await;
        }
    }
    assert_answers(&albumd, "a").await;
}

/// The probe's own row still fits in its page, as it does on a disk that has just filled.
#[tokio::test]
async fn a_database_whose_disk_is_full_is_not_ready() {
    let Some(mut cluster) = started(&["fsync=off"]).await else { return };
    let albumd =
        Deployment::running(Database::Sqlite, &(databases("albumd", cluster.port) + &consumer("bot", &[]))).await;
    let table = cluster.folder().join(cluster.query("SELECT pg_relation_filepath('intake.messages')"));
    let saved = table.with_extension("saved");
    cluster.query("CHECKPOINT");
    cluster.crash();
    fs::rename(&table, &saved).and_then(|()| symlink("/dev/full", &table)).unwrap();
    cluster.start(&["fsync=off"]).await;

    assert_eq!(albumd.post("acme/wa", text("a").to_string()).await, 503);
    await_readiness(&albumd, albumd.intake_port, 503, "disk is full").await;

    cluster.crash();
    fs::rename(&saved, &table).unwrap();
    cluster.start(&["fsync=off"]).await;
    await_readiness(&albumd, albumd.intake_port, 200, "").await;
    assert_answers(&albumd, "a").await;
}

/// Makes every later write to either service's `workspaces` table record these settings of its session.
fn record_settings(cluster: &Cluster) {
    cluster.query(
        "CREATE TABLE public.seen (number serial, settings text);
        CREATE FUNCTION public.record() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO public.seen (settings) VALUES (concat_ws(', ', current_setting('synchronous_commit'),
                current_setting('transaction_isolation'), current_setting('lock_timeout')));
            RETURN NULL;
        END $$;
        CREATE TRIGGER record AFTER UPDATE ON intake.workspaces EXECUTE FUNCTION public.record();
        CREATE TRIGGER record AFTER UPDATE ON albums.workspaces EXECUTE FUNCTION public.record()",
    );
}

fn reload_with(cluster: &Cluster, setting: &str) {
    cluster.query(&format!("ALTER SYSTEM SET {setting}"));
    cluster.query("SELECT pg_reload_conf()");
}

#[tokio::test]
async fn no_default_of_the_server_loses_an_acknowledged_webhook() {
    let defaults = [
        "synchronous_commit=off",
        "wal_writer_delay=10s",
        "default_transaction_isolation=serializable",
        "lock_timeout=2s",
        "idle_session_timeout=1s",
        "search_path=nowhere",
        "client_encoding=LATIN1",
        "standard_conforming_strings=off",
    ];
    let Some(mut cluster) = started(&defaults).await else { return };
    cluster.query("CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0");
    let settings = databases("albumd", cluster.port).replace("/postgres'", "/latin'");
    let mut albumd = Deployment::new(Database::Sqlite, &settings);
    albumd.start("intake").await;
    albumd.send("acme/wa", ["一", "二", "三"].map(text)).await;
    cluster.crash();
    cluster.start(&defaults).await;

    albumd.start("albums").await;
    for id in ["一", "二", "三"] {
        albumd.client("reader").message_when(id, |_| true).await;
    }
}

#[tokio::test]
async fn a_reload_of_the_server_can_strengthen_commits_and_cannot_weaken_them() {
    let Some(cluster) = started(&["default_transaction_isolation=serializable", "lock_timeout=2s"]).await else {
        return;
    };
    let albumd =
        Deployment::running(Database::Sqlite, &(databases("albumd", cluster.port) + &consumer("bot", &[]))).await;
    record_settings(&cluster);
    for setting in ["off", "local"] {
        reload_with(&cluster, &format!("synchronous_commit = {setting}"));
        assert_answers(&albumd, setting).await;
    }
    albumd.sh("erase sender customer -w acme").await;
    assert_eq!(cluster.query("SELECT DISTINCT settings FROM public.seen"), "on, read committed, 0");

    reload_with(&cluster, "synchronous_commit = remote_apply");
    eventually("a commit that waits for remote_apply", async || {
        albumd.send("acme/wa", [text(&rand::random::<u64>().to_string())]).await;
        cluster
            .query("SELECT settings FROM public.seen ORDER BY number DESC LIMIT 1")
            .starts_with("remote")
            .then_some(())
    })
    .await;

    assert!(!albumd.sh("check").await.contains("fsync") && !albumd.logs().contains("fsync"));
    reload_with(&cluster, "fsync = off");
    albumd.has_printed("intake.database: PostgreSQL runs with fsync = off").await;
    assert!(albumd.sh("check").await.contains("WARNING albums.database: PostgreSQL runs with fsync = off"));
}

/// PostgreSQL refuses to update a published table that has no key.
#[tokio::test]
async fn every_table_has_a_key_so_that_all_can_be_published() {
    let Some(cluster) = started(&["wal_level=logical"]).await else { return };
    cluster.query("CREATE PUBLICATION everything FOR ALL TABLES");
    let albumd =
        Deployment::running(Database::Sqlite, &(databases("albumd", cluster.port) + &consumer("bot", &[]))).await;
    assert_answers(&albumd, "a").await;
    let without_key = "
        SELECT schemaname, tablename FROM pg_tables WHERE schemaname IN ('intake', 'albums') AND NOT EXISTS (
            SELECT FROM pg_index WHERE indisprimary AND indrelid = (schemaname || '.' || tablename)::regclass
        )";
    assert_eq!(cluster.query(without_key), "");
}
