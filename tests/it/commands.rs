//! The commands of whoever is on call.

use std::fs;

use albumd_platform::time::Time;
use albumd_proto::v1::JobState;
use serde_json::{Value, json};

use crate::support::{
    Client, Database, Deployment,
    files::{DOWNLOADS, content, host},
    free_port,
    payloads::{With, photo, sign_unifyport, text},
    shell::assert_fails,
    work::{consumer, decision_id},
};

fn field(object: &Value, name: &str) -> String {
    object[name].as_str().unwrap_or_else(|| panic!("no {name} in {object}")).into()
}

#[tokio::test]
async fn a_missing_photo_is_found_explained_and_left_out_of_the_export() {
    for database in Database::each() {
        let (host, _) = host().await;
        let albumd = Deployment::running(database, &(consumer("bot", &[]) + DOWNLOADS)).await;
        let child = |id, index, path| {
            let file = json!([{ "type": "image", "mimetype": "image/png", "url": format!("{}/{path}", host.url) }]);
            photo(id, "album", Some(index), Some(2)).with("data.message.attachments", file)
        };
        albumd.send("acme/wa", [child("first", 1, "ok/3000"), child("second", 2, "status/410")]).await;
        let id = albumd.client("bot").claim().await.decision.unwrap().album_id;

        let table = albumd.sh("list -w acme").await;
        assert!(
            [&*id, "2 of 2", "1 ready, 1 failed", "text of first"].iter().all(|part| table.contains(part)),
            "{table}"
        );
        assert_eq!(field(&albumd.sh_json("list --media failed").await[0], "id"), id);
        assert!(albumd.sh_json("list --sender nobody").await.is_empty());
        assert_eq!(albumd.sh_json("list messages --limit 1").await.len(), 1);
        assert_eq!(albumd.sh_json("list conversations").await[0]["messageCount"], "2");

        let shown = albumd.sh(&format!("show {id} -w acme")).await;
        assert!(shown.contains("initial decision on 2 messages (expected count)"), "{shown}");
        let story = &albumd.sh_json("explain second").await[0];
        let stages = Vec::from_iter(story["steps"].as_array().unwrap().iter().map(|step| field(step, "stage")));
        assert_eq!(stages, ["delivery", "relay", "download", "album", "decision", "job"]);
        assert_eq!(story["steps"][2]["what"], "image failed (expired)");
        assert!(albumd.sh(&format!("show {} -w acme", field(story, "messageId"))).await.contains("text of second"));
        assert_eq!(albumd.sh_json(&format!("explain {id}")).await.len(), 2);

        let export = format!("export {id} out -w acme");
        assert_eq!(albumd.attempt(&export).await.status.code(), Some(1));
        let read = |name| fs::read(albumd.folder().join("out").join(name)).unwrap();
        assert_eq!((read("01-1-image.png"), read("02.caption.txt")), (content(3000), b"text of second".into()));
        assert_eq!(albumd.folder().join("out").read_dir().unwrap().count(), 3);
        assert_fails(albumd.attempt(&export).await, 1, "is not empty");
    }
}

#[tokio::test]
async fn dead_jobs_and_reviews_are_worked_from_the_shell() {
    let settings = consumer("bot", &[]) + "workspaces.acme.late_items = 'review'";
    let albumd = Deployment::running(Database::Sqlite, &settings).await;
    let worker = albumd.client("bot");
    albumd.send("acme/wa", [photo("a", "album", None, None)]).await;
    let job = worker.claim().await;
    worker.give_up(&job).await;

    assert!(albumd.sh("jobs --state dead -w acme").await.contains(&decision_id(&job)));
    for command in ["show", "explain"] {
        let text = albumd.sh(&format!("{command} {} -w acme", decision_id(&job))).await;
        assert!(text.contains(&job.messages[0].id), "{text}");
    }
    albumd.sh(&format!("jobs requeue {} -w acme", decision_id(&job))).await;
    assert_eq!(decision_id(&worker.claim().await), decision_id(&job));

    for (late, action, outcome) in [("b", "dismiss", "dismissed: seen"), ("c", "release", "released to bot: seen")] {
        albumd.send("acme/wa", [photo(late, "album", None, None)]).await;
        let id = albumd.client("admin").await_reviews(false, 1).await.remove(0).id;
        assert!(albumd.sh("review -w acme").await.contains(&id));
        assert_fails(albumd.attempt(&format!("review {action} {id} -w acme --token token-acme-reader")).await, 4, "");
        assert!(albumd.sh(&format!("review {action} {id} --note seen -w acme")).await.contains(outcome));
    }
    assert_eq!(albumd.sh_json("review list --resolved").await.len(), 2);
    albumd.client("admin").await_jobs(JobState::Waiting, 1).await;
}

#[tokio::test]
async fn held_deliveries_are_shown_without_links_and_replayed_or_discarded() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let body = text("stale").with("data.link", "https://files.invalid/signed");
        let body =
            body.with("data.auth_payload", serde_json::json!({ "codes": { "sms": 1 }, "pin": "hidden" })).to_string();
        let long_ago = sign_unifyport(body.as_bytes(), Time(0));
        assert_eq!(albumd.webhook("acme/wa").headers(long_ago).body(body).send().await.unwrap().status(), 401);
        assert_eq!(albumd.post("acme/wa", "not JSON").await, 200);

        let [stale, unreadable] =
            &Vec::from_iter(albumd.sh_json("held").await.iter().map(|held| field(held, "id")))[..]
        else {
            panic!("two are held")
        };
        let shown = albumd.sh(&format!("held show {stale} -w acme")).await;
        assert!(shown.contains("text of stale") && !shown.contains("files.invalid"), "{shown}");
        assert!(shown.contains(r#""auth_payload":"…""#) && !shown.contains("hidden"), "{shown}");

        assert_fails(albumd.attempt("held replay --all -w acme").await, 1, "1 item could not be applied");
        albumd.client("reader").message_when("stale", |_| true).await;
        albumd.sh(&format!("held discard {unreadable} -w acme")).await;
        assert!(albumd.sh_json("held").await.is_empty());
    }
}

#[tokio::test]
async fn watch_resumes_after_a_restart_with_nothing_missing_or_doubled() {
    let mut albumd = Deployment::running(Database::Sqlite, "").await;
    albumd.spawn("watch", albumd.command(&["watch", "-w", "acme"]));
    albumd.has_printed("Watching").await;
    albumd.send("acme/wa", [text("before")]).await;
    albumd.has_printed("text of before").await;

    albumd.kill("albums");
    albumd.send("acme/wa", [text("meanwhile")]).await;
    albumd.start("albums").await;
    albumd.has_printed("text of meanwhile").await;
    assert!(albumd.stop("watch").await.success());
    assert_eq!(albumd.logs().matches("standalone decision").count(), 2);
}

#[tokio::test]
async fn no_control_character_of_a_senders_reaches_the_terminal() {
    let mut albumd = Deployment::running(Database::Sqlite, "").await;
    let raw = "\x1b[2J\r\u{9b}\u{202e}\x7fend";
    albumd.spawn("watch", albumd.command(&["watch", "-w", "acme"]));
    albumd.has_printed("Watching").await;
    let payloads = [photo(raw, raw, Some(1), Some(1)), text("alone")].map(|payload| {
        let paths = ["data.message.text", "data.sender.name", "data.conversation.id", "account_id"];
        paths.into_iter().fold(payload, |payload, path| payload.with(path, raw))
    });
    albumd.send("acme/wa", payloads).await;
    albumd.post("acme/wa", raw).await;
    albumd.has_printed("standalone decision").await;

    let album = albumd.client("reader").album(|_| true).await;
    let (album, message, held) = (album.id, &album.messages[0].id, field(&albumd.sh_json("held").await[0], "id"));
    let details =
        [format!("show {album}"), format!("show {message}"), format!("explain {album}"), format!("held show {held}")];
    let mut outputs = vec![albumd.logs()];
    for line in details.iter().map(String::as_str).chain(["list", "list messages", "list conversations"]) {
        outputs.push(albumd.sh(&format!("{line} -w acme")).await);
        outputs.push(albumd.sh(&format!("{line} -w acme --json")).await);
    }
    for output in outputs {
        assert!(output.contains("end") && !output.contains(['\x1b', '\r', '\u{9b}', '\u{202e}', '\x7f']), "{output:?}");
    }
    assert_eq!(albumd.sh_json(&format!("show {message}")).await[0]["message"]["text"], raw);
}

#[tokio::test]
async fn each_mistake_gets_one_line_and_an_exit_code() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let (nowhere, intake) = (free_port(), albumd.intake_port);
    fs::write(albumd.folder().join("a.json"), text("a").to_string()).unwrap();
    for (line, code, words) in [
        ("list -c absent.toml", 1, "absent.toml"),
        ("send absent.json -w acme", 1, "absent.json"),
        ("list", 2, "choose from acme, other"),
        ("list -w acne", 2, "choose from acme, other"),
        ("list messages --flagged -w acme", 2, "--flagged"),
        ("list -w acme --url ftp://host", 2, "--url"),
        ("watch -w acme --cursor nonsense", 2, "cursor"),
        ("console -w acme --lifetime 2d", 2, "24h"),
        ("show nonsense -w acme", 3, "nonsense"),
        ("explain nonsense -w acme", 3, "albumd held list"),
        ("export nonsense out -w acme", 3, "no such album"),
        ("held show nonsense -w acme", 3, "albumd held list"),
        ("jobs requeue nonsense -w acme", 3, "no such job"),
        ("review dismiss nonsense -w acme", 3, "no such review"),
        ("erase sender nobody -w acme", 3, "nothing"),
        ("list -w acme --token hush", 4, "--token"),
        (&*format!("list -w acme --url 127.0.0.1:{nowhere}"), 5, "check that the albums service runs"),
        (&*format!("list -w acme --url 127.0.0.1:{intake}"), 5, "other than the albums service"),
        (&*format!("send a.json -w acme --url 127.0.0.1:{nowhere}"), 5, "cannot reach intake"),
    ] {
        assert!(!assert_fails(albumd.attempt(line).await, code, words).contains("hush"));
    }
}

#[tokio::test]
async fn send_names_the_file_that_no_source_reads_and_sends_the_rest() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    fs::write(albumd.folder().join("bad.json"), "{\"id\": 1,}").unwrap();
    fs::write(albumd.folder().join("good.json"), text("good").to_string()).unwrap();

    let output = albumd.attempt("send bad.json good.json -w acme").await;
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && error.starts_with("bad.json: ") && error.contains("line 1"), "{error}");
    albumd.client("reader").message_when("good", |_| true).await;
    assert!(albumd.sh_json("held").await.is_empty());
}

#[tokio::test]
async fn the_console_link_signs_in_and_completions_know_the_commands() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    albumd.send("acme/wa", [text("a")]).await;
    let link = albumd.sh("console -w acme").await;
    let (page, token) = link.trim().split_once("#token=").unwrap();
    assert_eq!(albumd.http.get(page).send().await.unwrap().status(), 200);
    Client::new(albumd.albums_port, token).message_when("a", |_| true).await;

    for shell in ["bash", "zsh", "fish"] {
        assert!(albumd.sh(&format!("completions {shell}")).await.contains("resync"));
    }
}
