//! What stops a start names its cause, changes nothing, and is found by `albumd check` too.

use std::{collections::BTreeSet, fs, path::PathBuf};

use sqlx::{Connection, Executor, PgConnection, SqliteConnection};

use crate::support::{
    Database, Deployment,
    certificates::issue,
    free_port,
    payloads::text,
    s3::{S3, files_under},
    shell::{assert_fails, finish},
};

async fn assert_stops(albumd: &Deployment, variables: &[(&str, String)], key: &str, cause: &str) {
    let attempt = async |name| {
        let mut command = albumd.command(&[name]);
        command.envs(variables.iter().cloned());
        finish(command).await
    };
    let error = assert_fails(attempt("serve").await, 1, cause);
    assert!(error.contains(key) && !error.contains("hush"), "{error}");

    let check = attempt("check").await;
    let report = String::from_utf8(check.stdout).unwrap();
    let names_it = |line: &str| line.starts_with("FAILED") && line.contains(key) && line.contains(cause);
    assert!(check.status.code() == Some(1) && report.lines().any(names_it) && !report.contains("hush"), "{report}");
}

fn data_files(albumd: &Deployment) -> BTreeSet<PathBuf> {
    files_under(&albumd.folder().join("albumd-data")).into_iter().collect()
}

#[tokio::test]
async fn a_wrong_certificate_or_database_url() {
    let refused = format!("'postgres://albumd:hush@127.0.0.1:{}/albumd'", free_port());
    for (key, value, cause) in [
        ("intake.tls", "{ cert = 'absent.pem', key = 'one.key' }", "absent.pem"),
        ("intake.tls", "{ cert = 'one.key', key = 'one.key' }", "no PEM certificate"),
        ("albums.tls", "{ cert = 'one.pem', key = 'one.pem' }", "no PEM key"),
        ("albums.tls", "{ cert = 'one.pem', key = 'two.key' }", "cannot use the certificate"),
        ("intake.relay_tls", "{ cert = 'one.pem' }", "cert and key go together"),
        ("intake.albums_url", "'http://127.0.0.1:1/under'", "no path"),
        ("intake.database", "'mysql://albumd:hush@host/albumd'", "expected sqlite://"),
        ("intake.database", "'sqlite::memory:'", "expected sqlite://"),
        ("intake.database", "'sqlite://one.pem'", "not a database"),
        ("intake.database", &*refused, "refused"),
        ("albums.database", &*refused, "refused"),
        ("media.store", "'ftp://host/files'", "s3://bucket"),
    ] {
        let albumd = Deployment::new(Database::Sqlite, &format!("{key} = {value}"));
        ["one", "two"].into_iter().for_each(|name| issue(&albumd, name));
        assert_stops(&albumd, &[], key, cause).await;
        assert_eq!(data_files(&albumd), BTreeSet::new());
    }
}

#[tokio::test]
async fn a_wrong_bucket() {
    let Some(s3) = S3::start().await else { return };
    let albumd = Deployment::new(Database::Sqlite, "media.store = 's3://absent/prefix'");
    assert_stops(&albumd, &s3.variables(), "media.store", "cannot list the bucket \"absent\"").await;
    assert_eq!((data_files(&albumd), s3.objects().await.len()), (BTreeSet::new(), 0));
}

#[tokio::test]
async fn a_database_that_a_newer_albumd_wrote() {
    const NEWER: &str = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                         SELECT 9999, 'newer', success, checksum, 0 FROM _sqlx_migrations LIMIT 1";
    for database in Database::each() {
        let mut albumd = Deployment::new(database, "");
        albumd.start("intake").await;
        albumd.send("acme/wa", [text("a")]).await;
        albumd.stop("intake").await;
        let file = albumd.folder().join("albumd-data/intake.db");
        if let Some(url) = albumd.postgres_url() {
            let mut connection = PgConnection::connect(&url).await.unwrap();
            connection.execute("SET search_path = intake").await.unwrap();
            connection.execute(NEWER).await.unwrap();
            assert_stops(&albumd, &[], "intake.database", "newer albumd").await;
            let schemas = connection.execute("SELECT 1 FROM pg_namespace WHERE nspname = 'albums'").await.unwrap();
            assert_eq!(schemas.rows_affected(), 0);
        } else {
            let mut connection = SqliteConnection::connect(file.to_str().unwrap()).await.unwrap();
            connection.execute(NEWER).await.unwrap();
            connection.close().await.unwrap();
            let before = fs::read(&file).unwrap();
            assert_stops(&albumd, &[], "intake.database", "newer albumd").await;
            assert!(fs::read(&file).unwrap() == before && !file.with_file_name("albums.db").exists());
        }
    }
}

#[tokio::test]
async fn check_passes_only_when_every_address_of_albums_takes_the_relay_token() {
    let mut albumd = Deployment::running(Database::Sqlite, "").await;
    assert!(albumd.sh("check").await.lines().all(|line| line.starts_with("ok")
        || line.starts_with("NOTE")
        || (line.starts_with("WARNING") && line.contains("cannot reach"))));
    assert!(albumd.stored_files().is_empty());

    let [running, absent] = [albumd.albums_port, free_port()].map(|port| format!("http://127.0.0.1:{port}"));
    albumd.configure(&format!("intake.albums_url = ['{running}', '{absent}']"));
    assert_fails(albumd.attempt("check").await, 1, "1 check failed");
    albumd.configure("relay_tokens = ['another']");
    assert_fails(albumd.attempt("check").await, 1, "2 checks failed");
}
