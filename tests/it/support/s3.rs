//! A real S3 server, private to one test.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

use super::{Deployment, Proxy, eventually, free_port};

const ACCESS_KEY: &str = "albumd-test";
const SECRET_KEY: &str = "albumd-test-secret";
const BUCKET: &str = "/buckets/bucket";

/// SeaweedFS with one empty bucket. It ends when this is dropped.
pub(crate) struct S3 {
    server: Child,
    /// Where albumd reaches it.
    pub port: u16,
    /// The filer shows what the bucket holds, parts included, and needs no signature.
    filer: String,
    http: reqwest::Client,
    sockets: Vec<String>,
    _folder: TempDir,
}

impl S3 {
    /// The setting that makes a deployment use it.
    pub(crate) const STORE: &str = "media.store = 's3://bucket/prefix'";

    /// `None` unless `ALBUMD_TEST_SEAWEEDFS` names the server's binary.
    pub(crate) async fn start() -> Option<Self> {
        let (mut weed, folder) = (Command::new(super::program("ALBUMD_TEST_SEAWEEDFS")?), tempfile::tempdir().unwrap());
        weed.args(["server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.peers=none", "-s3"]);
        weed.args(["-s3.port.iceberg=0", "-master.volumeSizeLimitMB=1024", "-volume.max=64"]);
        // By default it refuses every write once under 1% of the disk is free, which can be many gigabytes.
        weed.arg("-volume.minFreeSpace=100MiB");
        let mut sockets = Vec::new();
        let [_, _, filer, port] = ["master", "volume", "filer", "s3"].map(|part| {
            let [http, grpc] = [free_port(), free_port()];
            weed.args([format!("-{part}.port={http}"), format!("-{part}.port.grpc={grpc}")]);
            sockets.extend([
                format!("/tmp/seaweedfs-{part}-{http}.sock"),
                format!("/tmp/seaweedfs-{part}-grpc-{grpc}.sock"),
            ]);
            http
        });
        weed.current_dir(&folder).env_clear().env("HOME", folder.path()).env("TMPDIR", folder.path());
        weed.envs([("AWS_ACCESS_KEY_ID", ACCESS_KEY), ("AWS_SECRET_ACCESS_KEY", SECRET_KEY)]);
        let server = weed.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();

        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let s3 = Self { server, port, filer: format!("http://127.0.0.1:{filer}"), http, sockets, _folder: folder };
        let health = format!("http://127.0.0.1:{port}/healthz");
        eventually("SeaweedFS", async || s3.http.get(&health).send().await.ok()?.error_for_status().ok()).await;
        s3.http.post(format!("{}{BUCKET}/", s3.filer)).send().await.unwrap().error_for_status().unwrap();
        Some(s3)
    }

    /// SeaweedFS takes one upload, and then holds back all others for 15 seconds.
    #[allow(dead_code, reason = "only a benchmark needs it")]
    pub(crate) async fn warm_up(&self) {
        for name in ["first", "second"] {
            let upload = || self.http.put(format!("{}{BUCKET}/{name}", self.filer)).body(vec![0; 100_000]).send();
            eventually("an upload", async || upload().await.ok()?.error_for_status().ok()).await;
        }
    }

    /// Makes the processes that start from now on reach it through a proxy.
    pub(crate) fn proxy(&mut self) -> Proxy {
        let proxy = Proxy::to(self.port);
        self.port = proxy.port;
        proxy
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

    /// The paths of the bucket's whole objects.
    pub(crate) async fn objects(&self) -> Vec<String> {
        let paths = self.files(BUCKET.into()).await.into_iter().map(|(path, _)| path);
        paths.filter(|path| !path.contains("/.uploads/")).collect()
    }

    /// The bytes of one of those.
    pub(crate) async fn read(&self, path: &str) -> Vec<u8> {
        self.http.get(format!("{}{path}", self.filer)).send().await.unwrap().bytes().await.unwrap().into()
    }

    /// How many uploads have begun and are neither completed nor aborted.
    pub(crate) async fn unfinished_uploads(&self) -> usize {
        self.entries(&format!("{BUCKET}/.uploads")).await.len()
    }

    /// The sizes of the parts that those have so far.
    pub(crate) async fn parts(&self) -> Vec<u64> {
        self.files(format!("{BUCKET}/.uploads")).await.into_iter().map(|(_, size)| size).collect()
    }

    /// Their paths.
    pub(crate) async fn part_paths(&self) -> Vec<String> {
        self.files(format!("{BUCKET}/.uploads")).await.into_iter().map(|(path, _)| path).collect()
    }

    async fn files(&self, beneath: String) -> Vec<(String, u64)> {
        let (mut folders, mut files) = (vec![beneath], Vec::new());
        while let Some(folder) = folders.pop() {
            for entry in self.entries(&folder).await {
                let path = entry["FullPath"].as_str().unwrap().into();
                match entry["Mode"].as_u64().unwrap() >> 31 {
                    1 => folders.push(path),
                    _ => files.push((path, entry["FileSize"].as_u64().unwrap())),
                }
            }
        }
        files
    }

    async fn entries(&self, folder: &str) -> Vec<Value> {
        let request =
            self.http.get(format!("{}{folder}/?limit=100000", self.filer)).header("accept", "application/json");
        let answer = request.send().await.unwrap();
        if answer.status() == 404 {
            return Vec::new();
        }
        let listing: Value = serde_json::from_slice(&answer.bytes().await.unwrap()).unwrap();
        listing["Entries"].as_array().cloned().unwrap_or_default()
    }
}

impl Drop for S3 {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
        // SeaweedFS makes some of these wherever it is told to keep its data, and removes them only at an orderly exit.
        self.sockets.iter().for_each(|socket| _ = fs::remove_file(socket));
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
