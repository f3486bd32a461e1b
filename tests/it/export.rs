//! `albumd export --conversation`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{
    Database, Deployment,
    files::{DOWNLOADS, content, host, with_file},
    free_port,
    payloads::{With, event, text},
    shell::{assert_fails, finish, printed},
    sources::{self, evolution_event},
    token,
};

fn exported(albumd: &Deployment, folder: &str) -> Vec<Value> {
    let lines = fs::read_to_string(albumd.folder().join(folder).join("messages.jsonl")).unwrap();
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

fn texts(messages: &[Value]) -> Vec<&str> {
    messages.iter().map(|message| message["text"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn a_conversation_is_saved_oldest_first_beside_its_files_with_no_access_to_the_server() {
    let (host, _) = host().await;
    let albumd = Deployment::running(Database::Sqlite, DOWNLOADS).await;
    let old = |number: i64| {
        let sent_at = jiff::Timestamp::from_second(1_700_000_000 + number).unwrap().to_string();
        text(&number.to_string())["data"]["message"].clone().with("sent_at", sent_at)
    };
    let history = (0..6).map(|page| {
        let messages = Vec::from_iter((page * 100..page * 100 + 100).map(old));
        event("conversation.history", &format!("sync-{page}"), json!({ "messages": messages }))
    });
    albumd.send("acme/wa", history).await;
    let named = with_file("named", format!("{}/ok/100", host.url))
        .with("data.message.attachments.0.title", "../messages.jsonl")
        .with("data.message.text", "two\nlines\u{2028}");
    albumd.send("acme/wa", [text("elsewhere").with("data.conversation.id", "other"), named]).await;
    albumd.client("reader").ready_file("named").await;

    let (url, empty) = (format!("127.0.0.1:{}", albumd.albums_port), albumd.folder().join("empty"));
    fs::create_dir(&empty).unwrap();
    let mut command = albumd.command(&["export", "--conversation", "chat", "out", "--url", &url]);
    command.current_dir(&empty).env("ALBUMD_TOKEN", token("acme", "reader"));
    assert_eq!(printed(finish(command).await), "Saved 1 file and 601 messages to out.\n");

    let messages = exported(&albumd, "empty/out");
    let expected = (0..600).map(|number| format!("text of {number}")).chain(["two\nlines\u{2028}".into()]);
    assert_eq!(texts(&messages), Vec::from_iter(expected));
    let file = &messages[600]["attachments"][0];
    assert_eq!((&file["path"], &file["url"]), (&json!("601-1-..messages.jsonl"), &json!("")));
    assert_eq!(fs::read(empty.join("out/601-1-..messages.jsonl")).unwrap(), content(100));
    assert_eq!(empty.join("out").read_dir().unwrap().count(), 2);
}

#[tokio::test]
async fn it_has_all_of_one_persons_addresses_and_nobody_elses_messages() {
    let (host, _) = host().await;
    let settings = sources::setting("acme", &format!("http://127.0.0.1:{}", free_port())) + DOWNLOADS;
    let albumd = Deployment::running(Database::Sqlite, &settings).await;
    let (reader, number) = (albumd.client("reader"), "15550001@s.whatsapp.net");
    for (words, chat, other) in
        [("first", number, None), ("second", "987@lid", None), ("both", "987@lid", Some(number))]
    {
        let key = json!({ "id": words, "remoteJid": chat, "remoteJidAlt": other });
        let data = json!({ "key": key, "message": { "conversation": words } });
        albumd.send("acme/evolution", [evolution_event("messages.upsert", data)]).await;
    }
    reader.message_when("both", |_| true).await;
    albumd.sh(&format!("export --conversation {number} person -w acme")).await;
    assert_eq!(texts(&exported(&albumd, "person")), ["first", "second", "both"]);

    let lost = with_file("lost", format!("{}/status/410", host.url));
    albumd.send("acme/wa", [text("theirs").with("account_id", "branch"), lost]).await;
    reader.settled_file("lost").await;
    assert_fails(albumd.attempt("export --conversation chat out -w acme").await, 2, "--account branch");
    assert_fails(albumd.attempt("export --conversation absent out -w acme").await, 3, "no such conversation");
    let partial = albumd.attempt("export --conversation chat --account shop out -w acme").await;
    assert_eq!((partial.status.code(), texts(&exported(&albumd, "out"))), (Some(1), vec!["text of lost"]));
}
