//! `AdminService.Erase`, and `albumd erase --url`.

use std::cell::Cell;

use albumd_proto::v1::{self as pb, erase_request::Subject};
use futures::future::join_all;
use nix::sys::signal::Signal;
use serde_json::json;
use sqlx::{Connection, Executor, SqliteConnection};
use tonic::{Code, Status};

use crate::support::{
    Client, Database, Deployment, eventually,
    files::{DOWNLOADS, host, with_file},
    payloads::{With, text},
    provider_ids,
    shell::{assert_fails, finish, printed},
    token,
};

async fn erase(client: &Client, subject: Subject, dry_run: bool) -> Result<pb::EraseResponse, Status> {
    Ok(client.admin().erase(pb::EraseRequest { subject: Some(subject), dry_run }).await?.into_inner())
}

fn whole(messages: i64) -> pb::EraseResponse {
    pb::EraseResponse { messages, unfinished: Vec::new() }
}

fn sender(id: &str) -> Subject {
    Subject::SenderId(id.into())
}

fn conversation(account: &str, id: &str) -> Subject {
    Subject::Conversation(pb::Scope {
        provider: "whatsapp".into(),
        account_id: account.into(),
        conversation_id: id.into(),
    })
}

#[tokio::test]
async fn all_is_gone_when_the_call_answers_and_a_repeat_finds_nothing() {
    for database in Database::each() {
        let (host, _) = host().await;
        let albumd = Deployment::running(database, DOWNLOADS).await;
        let admin = albumd.client("admin");
        let private = with_file("file", format!("{}/ok/100", host.url))
            .with("data.message.text", "private words")
            .with("data.sender.id", "private-sender");
        albumd
            .send("acme/wa", [text("kept"), text("one"), text("two").with("data.conversation.id", "two"), private])
            .await;
        admin.ready_file("file").await;

        assert_eq!(erase(&admin, sender("private-sender"), true).await.unwrap(), whole(1));
        assert!(albumd.stores("private words").await && albumd.stored_files().len() == 1);
        for messages in [1, 0] {
            assert_eq!(erase(&admin, sender("private-sender"), false).await.unwrap(), whole(messages));
            assert!(!albumd.stores("private words").await && albumd.stored_files().is_empty());
        }
        let one = Subject::MessageId(admin.message_when("one", |_| true).await.id);
        let stranger = Client::new(albumd.albums_port, &token("other", "admin"));
        for subject in [one, conversation("shop", "two")] {
            assert_eq!(erase(&stranger, subject.clone(), false).await.unwrap(), whole(0));
            assert_eq!(erase(&admin, subject, false).await.unwrap(), whole(1));
        }
        assert_eq!(provider_ids(&admin.messages(Default::default()).await), ["kept"]);
    }
}

#[tokio::test]
async fn no_reload_fails_an_erasure() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let admin = albumd.client("admin");
    let has_reloaded = Cell::new(false);
    let keep_erasing = async {
        while !has_reloaded.get() {
            assert_eq!(erase(&admin, sender("customer"), true).await.unwrap(), whole(0));
        }
    };
    let reload = async {
        for service in ["intake", "albums"].repeat(5) {
            albumd.reload(service).await;
        }
        has_reloaded.set(true);
    };
    tokio::join!(keep_erasing, reload);
}

#[tokio::test]
async fn intake_is_asked_nothing_once_its_token_is_withdrawn() {
    let mut albumd = Deployment::running(Database::Sqlite, "").await;
    let admin = albumd.client("admin");
    assert_eq!(erase(&admin, sender("customer"), true).await.unwrap(), whole(0));
    albumd.configure("relay_tokens = ['another']");
    albumd.reload("albums").await;
    let refusal = eventually("a refusal", async || erase(&admin, sender("customer"), true).await.err()).await;
    assert_eq!(refusal.code(), Code::Unavailable);
}

#[tokio::test]
async fn it_needs_an_admin_and_a_subject_that_cannot_match_everything() {
    let mut albumd = Deployment::running(Database::Sqlite, "").await;
    let admin = albumd.client("admin");
    for client in [albumd.client("reader"), albumd.client_within("chat").await] {
        assert_eq!(erase(&client, sender("customer"), false).await.unwrap_err().code(), Code::PermissionDenied);
    }
    for (subject, field) in [
        (sender(" "), "sender_id"),
        (conversation("", "chat"), "account_id"),
        (Subject::MessageId("".into()), "message_id"),
    ] {
        let refusal = erase(&admin, subject, false).await.unwrap_err();
        assert!(refusal.code() == Code::InvalidArgument && refusal.message().contains(field), "{refusal}");
    }
    assert_eq!(admin.admin().erase(pb::EraseRequest::default()).await.unwrap_err().code(), Code::InvalidArgument);
    albumd.kill("intake");
    assert_eq!(erase(&admin, sender("customer"), false).await.unwrap_err().code(), Code::Unavailable);
}

#[tokio::test]
async fn erasures_go_on_without_their_callers_and_one_workspaces_crowd_out_no_others() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let (admin, other) = (albumd.client("admin"), Client::new(albumd.albums_port, &token("other", "admin")));
    albumd.send("acme/wa", [text("a").with("data.message.text", "private words")]).await;
    admin.message_when("a", |_| true).await;
    assert_eq!(erase(&admin, sender("customer"), true).await.unwrap(), whole(1));

    albumd.signal("intake", Signal::SIGSTOP);
    let calls = (0..17).map(|_| Box::pin(erase(&admin, sender("customer"), false)));
    let (first, _, still_waiting) = futures::future::select_all(calls).await;
    assert_eq!(first.unwrap_err().code(), Code::ResourceExhausted);
    drop(still_waiting);
    let of_other = join_all((0..2).map(|_| erase(&other, sender("customer"), false)));
    let resume = async {
        assert_eq!(erase(&admin, sender("customer"), true).await.unwrap_err().code(), Code::ResourceExhausted);
        albumd.signal("intake", Signal::SIGCONT);
    };
    assert!(tokio::join!(of_other, resume).0.iter().all(Result::is_ok));
    albumd.await_gone("private words").await;
    eventually("a free slot", async || erase(&admin, sender("customer"), false).await.ok()).await;
}

#[tokio::test]
async fn the_command_needs_only_an_address_and_a_token_and_says_what_is_unfinished() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    albumd.send("acme/wa", [text("a"), text("b").with("data.sender.id", "second")]).await;
    albumd.client("reader").message_when("b", |_| true).await;
    let elsewhere = tempfile::tempdir().unwrap();
    let run = async |line: &str| {
        let line = format!("erase {line} --url 127.0.0.1:{}", albumd.albums_port);
        let mut command = albumd.command(&Vec::from_iter(line.split(' ')));
        command.current_dir(&elsewhere).env("ALBUMD_TOKEN", token("acme", "admin"));
        finish(command).await
    };
    assert_fails(run("sender customer --account elsewhere").await, 2, "--account");
    assert_fails(run("sender nobody").await, 3, "nothing");
    let counted: serde_json::Value = printed(run("sender customer --dry-run --json").await).parse().unwrap();
    assert_eq!(counted, json!({ "dryRun": true, "messages": 1 }));
    assert_eq!(printed(run("sender customer").await), "Erased 1 message.\n");

    let url = format!("sqlite://{}/albumd-data/albums.db", albumd.folder().display());
    let mut other_program = SqliteConnection::connect(&url).await.unwrap();
    other_program.execute("BEGIN; SELECT count(*) FROM workspaces").await.unwrap();
    let unfinished = run("sender second").await;
    assert!(String::from_utf8_lossy(&unfinished.stdout).contains("albums.database"), "{unfinished:?}");
    assert_fails(unfinished, 1, "unfinished");

    // A variable that is meant for other commands does not send an erasure elsewhere.
    let mut local = albumd.command(&["erase", "sender", "nobody", "--dry-run", "-w", "acme"]);
    local.env("ALBUMD_URL", format!("127.0.0.1:{}", albumd.intake_port));
    assert_fails(finish(local).await, 3, "nothing");
}
