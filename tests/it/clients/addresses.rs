//! Where the packages and the command line send their calls.

use std::process::Command;

use axum::{http::StatusCode, response::IntoResponse};

use crate::support::{Database, Deployment, free_port, scripts::Language, shell::finish, stub::Stub};

/// Each client, set to list the messages at `address`.
fn clients(albumd: &Deployment, address: &str) -> Vec<Command> {
    let script = |language| {
        let mut command = albumd.script(language, super::rig::script(language), "reader");
        command.arg("stream").env("ALBUMD_URL", address);
        command
    };
    let list = albumd.command(&["list", "messages", "-w", "acme", "--url", address]);
    Language::each().map(script).chain([list]).collect()
}

#[tokio::test]
async fn a_call_to_this_machine_keeps_its_path_and_passes_no_proxy() {
    let albumd = Deployment::new(Database::Sqlite, "");
    let server = Stub::start(async |_| StatusCode::NOT_FOUND.into_response()).await;
    let dead_proxy = format!("http://127.0.0.1:{}", free_port());
    let addresses =
        [format!("{}/under/", server.url), format!("{}/under", server.url.replace("127.0.0.1", "localhost"))];
    for mut command in addresses.iter().flat_map(|address| clients(&albumd, address)) {
        let (before, name) = (server.calls("").len(), format!("{command:?}"));
        command.envs(["https_proxy", "http_proxy", "HTTPS_PROXY", "HTTP_PROXY"].map(|name| (name, &dead_proxy)));
        finish(command).await;
        let paths = Vec::from_iter(server.calls("")[before..].iter().map(|call| call.path().to_owned()));
        assert_eq!(paths, ["/under/albumd.v1.AlbumService/ListMessages"], "{name}");
    }
}

#[tokio::test]
async fn the_parts_of_an_address_that_no_call_can_carry_are_refused() {
    let (albumd, port) = (Deployment::new(Database::Sqlite, ""), free_port());
    for address in [format!("http://me:hunter2@127.0.0.1:{port}"), format!("127.0.0.1:{port}/?key=hunter2")] {
        for command in clients(&albumd, &address) {
            let error = String::from_utf8(finish(command).await.stderr).unwrap();
            assert!(error.contains("no user, query or fragment") && !error.contains("hunter2"), "{error}");
        }
    }
}
