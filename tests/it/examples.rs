//! The examples, against the real services.

#[path = "../../examples/watch.rs"]
#[expect(dead_code, reason = "its main reads the command line")]
mod watch;

use std::{path::Path, process::Command};

use albumd_proto::v1::JobState;
use tokio::sync::mpsc;

use crate::support::{
    Database, Deployment,
    bot_api::{BotApi, button_press, telegram_text},
    eventually,
    files::DOWNLOADS,
    free_port, one_heavy_test_at_a_time,
    payloads::{BOT_TOKEN, SECRET, telegram_photo, text},
    program, token, within,
    work::consumer,
};

#[tokio::test]
async fn the_rust_watcher_resumes_after_either_side_stops() {
    let mut albumd = Deployment::running(Database::Sqlite, "").await;
    let (url, cursor_file) = (format!("http://127.0.0.1:{}", albumd.albums_port), albumd.folder().join("cursor"));
    let (seen, mut decisions) = mpsc::unbounded_channel();
    let start = |token: String| {
        let (url, cursor_file, seen) = (url.clone(), cursor_file.clone(), seen.clone());
        tokio::spawn(
            async move { watch::follow(&url, &token, &cursor_file, |decision| seen.send(decision).unwrap()).await },
        )
    };
    let mut expect = async |albumd: &Deployment, id| {
        let message = albumd.client("reader").message_when(id, |_| true).await;
        assert_eq!(within("a decision", decisions.recv()).await.unwrap().message_ids, [message.id]);
    };

    let first = start(token("acme", "reader"));
    eventually("a cursor", async || cursor_file.exists().then_some(())).await;
    albumd.send("acme/wa", [text("while both ran")]).await;
    expect(&albumd, "while both ran").await;

    albumd.kill("albums");
    albumd.send("acme/wa", [text("while albums was down")]).await;
    albumd.start("albums").await;
    expect(&albumd, "while albums was down").await;

    first.abort();
    albumd.send("acme/wa", [text("while the watcher was down")]).await;
    albumd.client("reader").message_when("while the watcher was down", |_| true).await;
    let _second = start(token("acme", "reader"));
    expect(&albumd, "while the watcher was down").await;
    assert!(within("a refusal", start("wrong".into())).await.unwrap().is_err());
}

#[tokio::test]
async fn the_python_worker_answers_albums_once_while_an_aiogram_bot_keeps_the_rest() {
    let Some(python) = program("ALBUMD_TEST_PYTHON") else { return };
    let _guard = one_heavy_test_at_a_time().await;
    let (api, bot_port) = (BotApi::start().await, free_port());
    let forward = format!("workspaces.acme.sources.bot.forward_url = 'http://127.0.0.1:{bot_port}/hook'");
    let consumer = consumer("worker", &["kinds = ['initial']", "on_lease_expiry = 'review'"]);
    let mut albumd =
        Deployment::running(Database::Sqlite, &[DOWNLOADS, &api.setting(), &consumer, &forward].concat()).await;

    let (root, stubs) = (Path::new(env!("CARGO_MANIFEST_DIR")), albumd.folder().to_owned());
    let mut protoc = Command::new(&python);
    protoc.args(["-m", "grpc_tools.protoc", "--python_out=.", "--grpc_python_out=.", "-I"]).arg(root.join("proto"));
    assert!(
        protoc
            .args(["albumd/v1/album.proto", "albumd/v1/work_service.proto"])
            .current_dir(&stubs)
            .status()
            .unwrap()
            .success()
    );
    let (worker, address) = ("examples/python/reply_once.py", format!("127.0.0.1:{}", albumd.albums_port));
    for (name, script) in [("worker-1", worker), ("worker-2", worker), ("bot", "tests/it/support/webhook_bot.py")] {
        let mut command = Command::new(&python);
        command.arg(root.join(script)).env_clear().env("PYTHONPATH", &stubs).env("PORT", bot_port.to_string());
        command.envs([("ALBUMD_ADDRESS", &*address), ("ALBUMD_TOKEN", &token("acme", "worker"))]);
        command.envs([("BOT_TOKEN", BOT_TOKEN), ("BOT_API_URL", &api.stub.url), ("SECRET", SECRET)]);
        albumd.spawn(name, command);
    }
    eventually("the bot", async || albumd.http.get(format!("http://127.0.0.1:{bot_port}")).send().await.ok()).await;

    let photos =
        [(3, "a"), (2, "a"), (3, "a"), (4, "a"), (5, "b"), (6, "b")].map(|(id, album)| telegram_photo(id, album));
    albumd.send("acme/bot", photos.into_iter().chain([telegram_text(7, 7, "/start"), button_press(8, "yes")])).await;
    albumd.client("worker").await_jobs(JobState::Completed, 2).await;
    assert_eq!(api.stub.await_calls("/answerCallbackQuery", 1).await[0].json()["text"], "You chose yes.");

    let sent = Vec::from_iter(api.stub.await_calls("/sendMessage", 3).await.into_iter().map(|call| call.text()));
    assert_eq!(sent.len(), 3, "{sent:?}");
    for reply in ["Got+3+of+3+files.", "Got+2+of+2+files.", "Welcome."] {
        assert!(sent.iter().any(|body| body.contains(reply)), "{sent:?}");
    }
}
