//! The topology of `docker-compose.yml` as plain processes. Only its addresses are changed.

use std::{fs, path::Path, process::Command};

use axum::response::IntoResponse;
use serde_json::Value;

use crate::support::{
    Client, Cluster, Database, Deployment,
    files::{content, host, with_file},
    free_port,
    payloads::SECRET,
    program,
    s3::S3,
    shell::{finish, printed},
    stub::Stub,
    work::carried,
};

#[tokio::test]
async fn its_commands_and_settings_carry_a_file_from_webhook_to_client_and_bot() {
    let Some(compose) = program("ALBUMD_TEST_COMPOSE") else { return };
    let (Some(mut postgres), Some(s3)) = (Cluster::new(), S3::start().await) else { return };
    postgres.start(&[]).await;
    let ((files, _), traces) = (host().await, Stub::start(|_| async { ().into_response() }).await);
    let (root, [endpoint, _, access_key, secret_key]) =
        (Path::new(env!("CARGO_MANIFEST_DIR")), s3.variables().map(|variable| variable.1));

    let mut resolve = Command::new(compose);
    resolve.args(["--env-file", "/dev/null", "config", "--format", "json"]).current_dir(root).env_clear();
    resolve.envs(
        ["POSTGRES_PASSWORD", "RELAY_TOKEN", "SIGNING_SECRET", "READER_TOKEN", "ADMIN_TOKEN"].map(|name| (name, name)),
    );
    resolve.envs([("WEBHOOK_SECRET", SECRET), ("S3_ACCESS_KEY", &*access_key), ("S3_SECRET_KEY", &*secret_key)]);
    resolve.env("BOT_TOKEN", "THE_BOT_TOKEN");

    let mut albumd = Deployment::new(Database::Sqlite, "");
    let (file, local) = (albumd.folder().join("deployed.toml"), |port| format!("127.0.0.1:{port}"));
    let addresses = [
        ("/etc/albumd/albumd.toml", file.to_str().unwrap().into()),
        ("postgres:5432/albumd", local(postgres.port) + "/postgres"),
        ("http://s3:8333", endpoint),
        ("http://traces:4318", traces.url.clone()),
        ("albums:50051", local(albumd.albums_port)),
        ("0.0.0.0:50051", local(albumd.albums_port)),
        ("0.0.0.0:8080", local(albumd.intake_port)),
        ("0.0.0.0:9464", local(free_port())),
        ("0.0.0.0:9465", local(free_port())),
    ];
    let on_loopback = |text: String| addresses.iter().fold(text, |text, (from, to)| text.replace(from, to));
    let model: Value = on_loopback(printed(finish(resolve).await)).parse().unwrap();

    for (name, port) in [("albums", albumd.albums_port), ("intake", albumd.intake_port)] {
        let service = &model["services"][name];
        let mounted =
            fs::read_to_string(Path::new(service["volumes"][0]["source"].as_str().unwrap()).join("albumd.toml"))
                .unwrap();
        fs::write(&file, on_loopback(mounted)).unwrap();
        let mut command = albumd.command(&[service["command"][0].as_str().unwrap()]);
        command.envs(
            service["environment"].as_object().unwrap().iter().map(|(name, value)| (name, value.as_str().unwrap())),
        );
        command.env("ALBUMD__MEDIA__ALLOW_NETWORKS", "127.0.0.1/32");
        albumd.spawn(name, command);
        albumd.ready(name, port).await;
    }

    albumd.send("main/unifyport", [with_file("a", format!("{}/ok/3000", files.url))]).await;
    let client = Client::new(albumd.albums_port, "READER_TOKEN");
    assert_eq!(client.read(&client.ready_file("a").await).await.unwrap(), content(3000));
    assert_eq!(carried(&Client::new(albumd.albums_port, "THE_BOT_TOKEN").claim().await), ["a"]);
    assert!(s3.objects().await.len() == 1 && !albumd.folder().join("albumd-data").exists());
    traces.await_calls("/v1/traces", 1).await;
}
