//! Bots that are started by `run` and answer by `job.reply`.

use albumd_proto::v1::{JobState, JobWait, Origin};
use axum::{Json, http::StatusCode, response::IntoResponse};
use nix::sys::signal::Signal::{SIGCONT, SIGINT, SIGSTOP, SIGTERM};
use serde_json::{Value, json};

use super::rig::{Rig, SHORT_LEASE};
use crate::support::{
    Database, Deployment, eventually,
    files::{DOWNLOADS, content, host},
    payloads::With,
    scripts::Language,
    shell::{assert_fails, finish, printed},
    sources::{self, generic_text as says},
    stub::Stub,
    work::consumer,
};

const SOURCE: &str = "acme/generic";

/// A generic source's `reply_url`. It takes every message, and fails every call for typing.
struct Gateway(Stub);

impl Gateway {
    async fn start() -> Self {
        let stub = Stub::start(async |call| match call.json()["type"].as_str() {
            Some("typing") => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
            _ => Json(json!({ "message_id": format!("reply-{}", call.earlier) })).into_response(),
        });
        Self(stub.await)
    }

    fn setting(&self) -> String {
        format!("workspaces.acme.sources.generic.reply_url = '{}'", self.0.url)
    }

    fn got(&self, kind: &str) -> Vec<Value> {
        let events = self.0.calls("").into_iter().map(|call| call.json());
        events.filter(|event| event["type"] == kind).map(|mut event| event["data"].take()).collect()
    }
}

fn settings() -> String {
    let turns = consumer("bot", &["ordered = true, turn_gap = '100ms'"]);
    sources::setting("acme", "http://127.0.0.1:9") + &turns + DOWNLOADS
}

/// A bot, and a customer who has said `a`.
async fn asked(language: Language, variables: &[(&str, &str)]) -> (Rig, Gateway) {
    let gateway = Gateway::start().await;
    let mut rig = Rig::with(language, &[&settings(), &gateway.setting()]).await;
    rig.albumd.send(SOURCE, [says("a", 1)]).await;
    rig.start("bot", "converse", variables);
    (rig, gateway)
}

/// Waits until the one leased job has been renewed twice, which takes its worker longer than one renewal of any other.
async fn await_renewals(rig: &Rig) {
    let reader = rig.albumd.client("reader");
    let due_at = async || reader.await_jobs(JobState::Leased, 1).await[0].due_at;
    for _ in 0..2 {
        let before = due_at().await;
        eventually("a renewal", async || (due_at().await != before).then_some(())).await;
    }
}

#[track_caller]
fn assert_no_call_was_refused(rig: &Rig) {
    assert!(!rig.albumd.logs().contains("a call about the lease"), "{}", rig.albumd.logs());
}

#[tokio::test]
async fn a_reply_carries_every_form_of_file_a_quote_and_the_providers_json() {
    let (host, _) = host().await;
    for language in Language::each() {
        let gateway = Gateway::start().await;
        let mut rig = Rig::with(language, &[&settings(), &gateway.setting()]).await;
        let theirs = json!([{ "url": format!("{}/file/20", host.url) }]);
        rig.albumd.send(SOURCE, [says("a", 1).with("data.attachments", theirs)]).await;
        rig.start("bot", "converse", &[("FILE_URL", &format!("{}/file/10", host.url))]);
        rig.order("/bot/work", "everything").await;
        let reader = rig.albumd.client("reader");
        reader.await_jobs(JobState::Completed, 1).await;

        let sent = gateway.got("message.send");
        let last = sent.last().unwrap();
        assert!(sent[0]["reply_to"] == "a" && last["menu"] == json!([1]), "{sent:?}");
        assert!(last["text"].as_str().unwrap().starts_with("the reply "), "{last}");

        let messages = reader.messages(Default::default()).await.into_iter().rev();
        let files = messages.filter(|message| message.origin() == Origin::Outbound).flat_map(|sent| sent.attachments);
        let (mut names, mut contents) = (Vec::new(), Vec::new());
        for file in files {
            contents.push(reader.read(&file).await.unwrap());
            names.push(file.file_name);
        }
        assert_eq!(contents, [b"plain".into(), b"with a name".into(), b"from a path".into(), content(10), content(20)]);
        assert_eq!(names[1..3], ["note.txt", "menu.txt"]);
    }
}

#[tokio::test]
async fn a_handler_runs_on_after_its_reply_and_reports_nothing_more() {
    for language in Language::each() {
        let (rig, gateway) = asked(language, &[SHORT_LEASE]).await;
        let reader = rig.albumd.client("reader");
        rig.at("/bot/work").await;
        await_renewals(&rig).await;
        rig.pass(&["/bot/work"]).await;
        reader.await_jobs(JobState::Completed, 1).await;
        rig.albumd.send(SOURCE, [says("b", 2)]).await;
        await_renewals(&rig).await;
        assert_eq!(rig.order("/bot/after", "").await["messages"], json!(["a"]));
        assert_eq!(rig.order("/bot/end", "").await["lost"], false);

        rig.pass(&["/bot/work"]).await;
        rig.order("/bot/after", "again").await;
        rig.albumd.has_printed("a job has one reply").await;
        assert!(reader.await_jobs(JobState::Completed, 2).await.iter().all(|job| job.last_error.is_empty()));
        assert_eq!(gateway.got("message.send").len(), 2);
        assert_no_call_was_refused(&rig);
    }
}

#[tokio::test]
async fn a_pause_before_or_after_a_reply_holds_back_the_next_turn_and_not_the_reply() {
    for (language, before, after) in Language::each().flat_map(|it| [(it, "pause before", ""), (it, "", "pause")]) {
        let (mut rig, gateway) = asked(language, &[]).await;
        let reader = rig.albumd.client("reader");
        // The reply then has to wait until after the pause has begun.
        rig.at("/bot/work").await;
        rig.albumd.kill("intake");
        rig.order("/bot/work", before).await;
        rig.order("/bot/after", after).await;
        rig.pass(&["/bot/end"]).await;
        rig.albumd.start("intake").await;
        reader.await_jobs(JobState::Completed, 1).await;

        rig.albumd.send(SOURCE, [says("hello?", 2)]).await;
        let is_held = async || reader.await_jobs(JobState::Waiting, 1).await[0].waits_for() == JobWait::Pause;
        eventually("the pause", async || is_held().await.then_some(())).await;
        assert_eq!(gateway.got("message.send").len(), 1);
        assert_no_call_was_refused(&rig);
    }
}

#[tokio::test]
async fn an_operators_pause_drops_a_waiting_reply_even_after_the_bots_own() {
    for language in Language::each().take(1) {
        let (mut rig, gateway) = asked(language, &[]).await;
        rig.at("/bot/work").await;
        rig.albumd.kill("intake");
        rig.pass(&["/bot/work"]).await;
        rig.order("/bot/after", "pause").await;
        rig.at("/bot/end").await;
        rig.albumd.client("admin").pause("chat", "bot", 3600).await.unwrap();
        rig.albumd.start("intake").await;
        rig.albumd.client("reader").await_jobs(JobState::Waiting, 1).await;
        assert_eq!(gateway.got("message.send").len(), 0);
    }
}

#[tokio::test]
async fn a_handler_is_cancelled_by_default_when_its_turn_is_stale() {
    for language in Language::each() {
        let (rig, gateway) = asked(language, &[]).await;
        rig.at("/bot/work").await;
        rig.albumd.send(SOURCE, [says("b", 2)]).await;
        rig.steps.await_calls("/bot/work", 2).await;
        rig.pass(&["/bot/work", "/bot/work"]).await;
        assert_eq!(rig.at("/bot/after").await["messages"], json!(["a", "b"]));
        rig.albumd.client("reader").await_jobs(JobState::Completed, 2).await;
        assert_eq!(gateway.got("message.send").len(), 1);
    }
}

#[tokio::test]
async fn a_stale_reply_is_sent_only_if_it_insists() {
    for language in Language::each() {
        let (rig, gateway) = asked(language, &[("KEEP_STALE", "1")]).await;
        let reader = rig.albumd.client("reader");
        for (id, second, order) in [("b", 2, ""), ("c", 3, "insist")] {
            rig.at("/bot/work").await;
            rig.albumd.send(SOURCE, [says(id, second)]).await;
            reader.await_jobs(JobState::Waiting, 1).await;
            rig.order("/bot/work", order).await;
        }
        assert_eq!(rig.order("/bot/refused", "").await["error"], "TurnStale");
        assert_eq!(rig.at("/bot/after").await["messages"], json!(["a", "b"]));
        reader.await_jobs(JobState::Completed, 2).await;
        assert_eq!(gateway.got("message.send").len(), 1);
        assert!(!rig.log_of("bot").contains("failed"));
        assert_no_call_was_refused(&rig);
    }
}

#[tokio::test]
async fn a_reply_that_cannot_be_carried_is_mended_or_makes_its_job_dead() {
    for language in Language::each() {
        let (rig, gateway) = asked(language, &[]).await;
        let reader = rig.albumd.client("reader");
        rig.order("/bot/work", "misaddress").await;
        assert_eq!(rig.order("/bot/refused", "").await["error"], "InvalidReply");
        let dead = reader.await_jobs(JobState::Dead, 1).await.remove(0);
        assert!(dead.attempts == 1 && dead.last_error.contains("provider_json"), "{dead:?}");

        rig.albumd.send(SOURCE, [says("b", 2)]).await;
        rig.order("/bot/work", "mend").await;
        rig.pass(&["/bot/refused"]).await;
        reader.await_jobs(JobState::Completed, 1).await;
        assert_eq!(Vec::from_iter(gateway.got("message.send").iter().map(|sent| &sent["text"])), ["mended"]);
    }
}

#[tokio::test]
async fn a_job_whose_source_cannot_reply_waits_for_a_retry_with_the_missing_key() {
    for language in Language::each() {
        let mut rig = Rig::new(language, &settings()).await;
        rig.albumd.send(SOURCE, [says("a", 1)]).await;
        rig.start("bot", "converse", &[]);
        rig.pass(&["/bot/work"]).await;
        assert_eq!(rig.order("/bot/refused", "").await["error"], "CannotReply");
        let error = rig.albumd.client("reader").await_jobs(JobState::Waiting, 1).await.remove(0).last_error;
        assert!(error.starts_with("CannotReply: ") && error.contains("reply_url"), "{error}");
    }
}

#[tokio::test]
async fn a_reply_keeps_its_lease_while_a_file_is_slow_or_intake_is_down() {
    for language in Language::each() {
        let (host, gate) = host().await;
        let (mut rig, gateway) =
            asked(language, &[("LEASE", "6"), ("FILE_URL", &format!("{}/held/10", host.url))]).await;
        let reader = rig.albumd.client("reader");
        rig.order("/bot/work", "link").await;
        await_renewals(&rig).await;
        gate.open();
        rig.pass(&["/bot/after", "/bot/end"]).await;
        reader.await_jobs(JobState::Completed, 1).await;

        rig.albumd.send(SOURCE, [says("b", 2)]).await;
        rig.at("/bot/work").await;
        rig.albumd.kill("intake");
        rig.order("/bot/work", "bytes").await;
        rig.albumd.has_printed("the call is retried").await;
        await_renewals(&rig).await;
        rig.albumd.start("intake").await;
        assert!(reader.await_jobs(JobState::Completed, 2).await.iter().all(|job| job.attempts == 1));
        let files = |sent: &Value| sent["attachments"].as_array().map_or(0, Vec::len);
        assert_eq!(gateway.got("message.send").iter().map(files).sum::<usize>(), 2);
    }
}

#[tokio::test]
async fn a_worker_that_was_frozen_past_its_lease_does_not_reply() {
    for language in Language::each() {
        let (rig, gateway) = asked(language, &[SHORT_LEASE]).await;
        let bot = rig.albumd.client("bot");
        rig.at("/bot/work").await;
        rig.albumd.signal("bot", SIGSTOP);
        // The frozen worker's open claim may take the job once more before this one does.
        bot.claim().await;
        rig.pass(&["/bot/work"]).await;
        rig.albumd.signal("bot", SIGCONT);
        assert_eq!(rig.at("/bot/refused").await["error"], "LeaseLost");
        assert_eq!(gateway.got("message.send").len(), 0);
    }
}

#[tokio::test]
async fn typing_shows_while_a_handler_runs_and_its_failure_is_harmless() {
    for language in Language::each() {
        let (rig, gateway) = asked(language, &[("TYPING", "1")]).await;
        eventually("typing", async || gateway.got("typing").pop()).await;
        rig.pass(&["/bot/work"]).await;
        assert_eq!(rig.albumd.client("reader").await_jobs(JobState::Completed, 1).await[0].attempts, 1);
    }
}

#[tokio::test]
async fn a_reply_that_typescript_does_not_await_is_still_sent() {
    for language in Language::each().filter(|language| *language == Language::TypeScript) {
        let (rig, gateway) = asked(language, &[]).await;
        rig.order("/bot/work", "forget to await").await;
        rig.albumd.client("reader").await_jobs(JobState::Completed, 1).await;
        assert_eq!(gateway.got("message.send").len(), 1);
    }
}

#[tokio::test]
async fn a_bot_serves_many_customers_at_once_and_finishes_them_at_a_signal() {
    const CUSTOMERS: usize = 30;
    for (language, signal) in Language::each().flat_map(|language| [(language, SIGTERM), (language, SIGINT)]) {
        let (mut rig, _gateway) = asked(language, &[]).await;
        rig.albumd.send(SOURCE, (1..CUSTOMERS).map(|chat| says("a", 1).with("data.conversation_id", chat))).await;
        rig.steps.await_calls("/bot/work", CUSTOMERS).await;
        rig.albumd.signal("bot", signal);
        for step in ["/bot/work", "/bot/after", "/bot/end"] {
            rig.pass(&[step; CUSTOMERS]).await;
        }
        assert!(rig.albumd.exit_of("bot").await.success());
        rig.albumd.client("reader").await_jobs(JobState::Completed, CUSTOMERS).await;
        assert_eq!(rig.log_of("bot"), "");
    }
}

#[tokio::test]
async fn a_variable_that_is_missing_or_wrong_ends_a_bot_with_one_line() {
    for language in Language::each() {
        let rig = Rig::new(language, &settings()).await;
        let intake = format!("127.0.0.1:{}", rig.albumd.intake_port);
        for (variable, value, words) in [
            ("ALBUMD_URL", "", "ALBUMD_URL is not set"),
            ("ALBUMD_URL", "ftp://127.0.0.1", "the address must be host:port"),
            ("ALBUMD_URL", &intake, "ALBUMD_URL leads to another server"),
            ("ALBUMD_TOKEN", "", "ALBUMD_TOKEN is not set"),
            ("ALBUMD_TOKEN", "hunter2…", "not visible ASCII"),
            ("ALBUMD_TOKEN", "hunter2", "ALBUMD_TOKEN was refused"),
            ("ALBUMD_TOKEN", "token-acme-reader", "only a token of a consumer"),
        ] {
            let mut bot = rig.albumd.script(language, language.example_bot(), "bot");
            bot.env(variable, value);
            let error = assert_fails(finish(bot).await, 1, words);
            assert!(!error.contains("hunter2") && !error.contains("token-acme"), "{error}");
        }
    }
}

#[tokio::test]
async fn a_fake_job_passes_the_tests_of_its_package() {
    let unstarted = Deployment::new(Database::Sqlite, "");
    for language in Language::each() {
        let tests = match language {
            Language::Python => "clients/python/tests/fake_job.py",
            Language::TypeScript => "clients/typescript/tests/fake-job.ts",
        };
        printed(finish(unstarted.script(language, tests, "bot")).await);
    }
}
