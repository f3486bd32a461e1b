//! Backing up, losing and putting back a database, as the manual says to.

use std::{fs, process::Command};

use albumd_proto::v1::ReviewCause;
use sqlx::{Connection, Executor, PgConnection};

use crate::support::{
    Database, Deployment, eventually, program,
    shell::{finish, printed},
};

/// SQLite, and PostgreSQL if both a server and its programs are named.
pub(crate) fn databases() -> impl Iterator<Item = Database> {
    Database::each()
        .filter(|database| matches!(database, Database::Sqlite) || program("ALBUMD_TEST_POSTGRES_BIN").is_some())
}

pub(crate) async fn postgres(albumd: &Deployment, name: &str, arguments: &[&str]) {
    let mut command = Command::new(program("ALBUMD_TEST_POSTGRES_BIN").unwrap().join(name));
    command.current_dir(albumd.folder()).args(["--dbname", &albumd.postgres_url().unwrap()]).args(arguments);
    printed(finish(command).await);
}

pub(crate) async fn back_up(albumd: &Deployment) {
    match albumd.postgres_url() {
        None => drop(albumd.sh("backup saved").await),
        Some(_) => postgres(albumd, "pg_dump", &["--format=custom", "--file=saved.dump"]).await,
    }
}

pub(crate) async fn lose(albumd: &mut Deployment, service: &str) {
    albumd.kill(service);
    lose_data(albumd, service).await;
}

pub(crate) async fn lose_data(albumd: &Deployment, service: &str) {
    let Some(url) = albumd.postgres_url() else {
        for ending in ["db", "db-wal", "db-shm"] {
            fs::remove_file(albumd.folder().join(format!("albumd-data/{service}.{ending}"))).unwrap();
        }
        return;
    };
    let drop_schema = sqlx::AssertSqlSafe(format!("DROP SCHEMA {service} CASCADE"));
    PgConnection::connect(&url).await.unwrap().execute(drop_schema).await.unwrap();
}

pub(crate) async fn restore(albumd: &Deployment, service: &str) {
    let Some(url) = albumd.postgres_url() else {
        let [from, to] = ["saved", "albumd-data"].map(|folder| albumd.folder().join(format!("{folder}/{service}.db")));
        return fs::copy(from, to).map(drop).unwrap();
    };
    let create_schema = sqlx::AssertSqlSafe(format!("CREATE SCHEMA {service}"));
    PgConnection::connect(&url).await.unwrap().execute(create_schema).await.unwrap();
    postgres(albumd, "pg_restore", &["--schema", service, "saved.dump"]).await;
}

/// Waits for `count` reviews, all for a restore, and returns the provider's ids of the messages in each, sorted.
pub(crate) async fn in_doubt(albumd: &Deployment, count: usize) -> Vec<Vec<String>> {
    let admin = albumd.client("admin");
    let (reviews, messages) = (admin.await_reviews(false, count).await, admin.messages(Default::default()).await);
    let mut held = Vec::from_iter(reviews.into_iter().map(|review| {
        assert_eq!(review.cause(), ReviewCause::Restored);
        let provider_id = |id| messages.iter().find(|message| message.id == id).unwrap().provider_message_id.clone();
        Vec::from_iter(review.decision.unwrap().message_ids.into_iter().map(provider_id))
    }));
    held.sort();
    held
}

pub(crate) async fn await_relayed(albumd: &Deployment) {
    eventually("an empty outbox", async || {
        let sources = albumd.client("admin").status().await.unwrap().sources;
        sources
            .iter()
            .all(|source| source.activity.as_ref().is_some_and(|known| known.waiting_changes == 0))
            .then_some(())
    })
    .await;
}
