//! A real S3 server, private to one test.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use super::{Deployment, eventually, free_port};

const ACCESS_KEY: &str = "albumd-test";
const SECRET_KEY: &str = "albumd-test-secret";

/// MinIO with one empty bucket. It ends when this is dropped.
pub(crate) struct S3 {
    server: Child,
    port: u16,
    folder: TempDir,
}

impl S3 {
    /// The setting that makes a deployment use it.
    pub(crate) const STORE: &str = "media.store = 's3://bucket/prefix'";

    /// `None` unless `ALBUMD_TEST_MINIO` names the server's binary.
    pub(crate) async fn start() -> Option<Self> {
        let binary = super::program("ALBUMD_TEST_MINIO")?;
        let (port, folder) = (free_port(), tempfile::tempdir().unwrap());
        fs::create_dir_all(folder.path().join("data/bucket")).unwrap();
        let server = Command::new(binary)
            .args(["server", "data", "--quiet", "--address", &format!("127.0.0.1:{port}")])
            .current_dir(&folder)
            .env_clear()
            .env("HOME", folder.path())
            .envs([("MINIO_ROOT_USER", ACCESS_KEY), ("MINIO_ROOT_PASSWORD", SECRET_KEY)])
            .envs([("MINIO_BROWSER", "off"), ("MINIO_UPDATE", "off"), ("MINIO_CI_CD", "on")])
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let s3 = Self { server, port, folder };
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let health = format!("http://127.0.0.1:{port}/minio/health/cluster");
        eventually("MinIO", async || http.get(&health).send().await.ok()?.error_for_status().ok()).await;
        Some(s3)
    }

    /// What every albumd process or command that uses the bucket needs in its environment.
    pub(crate) fn variables(&self) -> [(&'static str, String); 4] {
        [
            ("AWS_ENDPOINT", format!("http://127.0.0.1:{}", self.port)),
            ("AWS_ALLOW_HTTP", "true".into()),
            ("AWS_ACCESS_KEY_ID", ACCESS_KEY.into()),
            ("AWS_SECRET_ACCESS_KEY", SECRET_KEY.into()),
        ]
    }

    /// As [`Deployment::start`], with this store.
    pub(crate) async fn start_service(&self, albumd: &mut Deployment, service: &str) {
        albumd.configure(Self::STORE);
        let mut command = albumd.command(&[service]);
        command.envs(self.variables());
        albumd.spawn(service, command);
        albumd.ready(service, if service == "intake" { albumd.intake_port } else { albumd.albums_port }).await;
    }

    /// How many whole objects the bucket holds.
    pub(crate) fn objects(&self) -> usize {
        self.entries("data/bucket")
    }

    /// How many uploads have begun and are neither completed nor aborted.
    pub(crate) fn unfinished_uploads(&self) -> usize {
        self.entries("data/.minio.sys/multipart")
    }

    /// Whether any unfinished upload has a whole part.
    pub(crate) fn holds_parts(&self) -> bool {
        files_under(&self.folder.path().join("data/.minio.sys/multipart")).iter().any(|file| file.ends_with("part.1"))
    }

    fn entries(&self, beneath: &str) -> usize {
        files_under(&self.folder.path().join(beneath)).iter().filter(|file| file.ends_with("xl.meta")).count()
    }
}

impl Drop for S3 {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

/// Every file beneath a folder that may be changing, or may not exist.
pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let files = |entry: fs::DirEntry| match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
        true => files_under(&entry.path()),
        false => vec![entry.path()],
    };
    entries.flat_map(files).collect()
}
