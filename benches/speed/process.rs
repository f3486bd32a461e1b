//! What the services take from the machine, as Linux reports it.

use std::fs;

use sqlx::{Connection, PgConnection};

use crate::{harness::report, support::Deployment};

pub(crate) fn each(albumd: &Deployment, figure: impl Fn(u32) -> f64) -> [f64; 2] {
    ["intake", "albums"].map(|service| figure(albumd.pid(service)))
}

pub(crate) fn megabytes(pid: u32, field: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024. / 1e6
}

/// It includes the time of threads that have ended.
pub(crate) fn cpu_seconds(pid: u32) -> f64 {
    let clock = nix::time::clock_getcpuclockid(nix::unistd::Pid::from_raw(pid as i32));
    clock.and_then(|clock| clock.now()).map_or(0., |time| std::time::Duration::from(time).as_secs_f64())
}

/// The [`cpu_seconds`] of intake, of the albums service, and of PostgreSQL.
pub(crate) async fn cpu_of_all(albumd: &Deployment) -> [f64; 3] {
    let [intake, albums] = each(albumd, cpu_seconds);
    [intake, albums, cpu_of_postgres(albumd).await]
}

/// The [`cpu_seconds`] of the connections that the deployment now has to PostgreSQL.
pub(crate) async fn cpu_of_postgres(albumd: &Deployment) -> f64 {
    let mut backends = Vec::new();
    if let Some(mut connection) = postgres_of(albumd).await {
        let pids =
            "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'albumd %'";
        backends = sqlx::query_scalar::<_, i32>(pids).fetch_all(&mut connection).await.unwrap();
    }
    backends.iter().fold(0., |sum, pid| sum + cpu_seconds(*pid as u32))
}

pub(crate) fn report_peak_memory(albumd: &Deployment) {
    let [intake, albums] = each(albumd, |pid| megabytes(pid, "VmHWM:"));
    report("peak memory of intake, albums", format_args!("{intake:.0} MB, {albums:.0} MB"));
}

/// A connection to the deployment's database, unless that is SQLite.
pub(crate) async fn postgres_of(albumd: &Deployment) -> Option<PgConnection> {
    let url = albumd.config["albums"]["database"].as_str().filter(|url| url.starts_with("postgres"))?;
    Some(PgConnection::connect(url).await.unwrap())
}

/// The bytes that both databases take.
pub(crate) async fn disk(albumd: &Deployment) -> u64 {
    let Some(mut connection) = postgres_of(albumd).await else {
        let files = ["intake.db", "intake.db-wal", "albums.db", "albums.db-wal"];
        let sizes = files.map(|name| albumd.folder().join("albumd-data").join(name).metadata().map(|file| file.len()));
        return sizes.into_iter().flatten().sum();
    };
    let size: i64 =
        sqlx::query_scalar("SELECT pg_database_size(current_database())").fetch_one(&mut connection).await.unwrap();
    size as u64
}
