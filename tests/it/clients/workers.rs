//! Workers that fail, stop, die or freeze before, during and after a send.

use albumd_proto::v1::{JobState, ReviewCause};
use nix::sys::signal::Signal::{SIGCONT, SIGSTOP, SIGTERM};
use serde_json::json;

use super::rig::{Rig, SHORT_LEASE};
use crate::support::{
    eventually,
    payloads::text,
    scripts::Language,
    shell::finish,
    work::{carried, consumer},
};

async fn with_one_job(language: Language, variables: &[(&str, &str)]) -> Rig {
    let mut rig = Rig::new(language, &consumer("bot", &[])).await;
    rig.albumd.send("acme/wa", [text("a")]).await;
    rig.start("first", "work", variables);
    rig
}

#[tokio::test]
async fn a_worker_that_is_killed_causes_no_second_reply_at_any_step() {
    for language in Language::each() {
        let mut rig = with_one_job(language, &[SHORT_LEASE]).await;
        let reader = rig.albumd.client("reader");
        rig.at("/first/work").await;
        rig.albumd.kill("first");

        rig.start("second", "work", &[SHORT_LEASE]);
        assert_eq!(rig.order("/second/work", "").await["attempt"], 2);
        rig.pass(&["/second/send"]).await;
        rig.at("/second/after").await;
        rig.albumd.send("acme/wa", [text("b")]).await;
        rig.pass(&["/second/work"]).await;
        rig.at("/second/send").await;
        rig.albumd.kill("second");

        assert_eq!(reader.await_reviews(false, 1).await[0].cause(), ReviewCause::SendUnconfirmed);
        assert!(reader.await_jobs(JobState::Completed, 1).await[0].send_note.starts_with("the reply "));
        assert_eq!((rig.albumd.client("bot").claim_ready().await, rig.steps.calls("/send").len()), (vec![], 2));
    }
}

#[tokio::test]
async fn a_worker_that_was_frozen_before_a_send_neither_sends_nor_completes() {
    for language in Language::each() {
        let rig = with_one_job(language, &[SHORT_LEASE]).await;
        let bot = rig.albumd.client("bot");
        rig.albumd.send("acme/wa", [text("b")]).await;
        rig.steps.await_calls("/first/work", 2).await;
        rig.albumd.signal("first", SIGSTOP);
        bot.await_jobs(JobState::Waiting, 2).await;
        let taken_over = bot.claim().await;
        rig.albumd.signal("first", SIGCONT);

        rig.pass(&["/first/work", "/first/work", "/first/lost", "/first/lost", "/first/after", "/first/after"]).await;
        assert_eq!((carried(&taken_over), rig.steps.calls("/send").len()), (vec!["a"], 0));
        let again = rig.at("/first/work").await;
        assert_eq!((&again["messages"], &again["attempt"]), (&json!(["b"]), &json!(2)));
    }
}

#[tokio::test]
async fn a_worker_that_was_frozen_during_or_after_a_send_closes_its_review() {
    for language in Language::each() {
        let rig = with_one_job(language, &[SHORT_LEASE]).await;
        let reader = rig.albumd.client("reader");
        rig.pass(&["/first/work"]).await;
        for order in ["not sent", ""] {
            rig.at("/first/send").await;
            rig.albumd.signal("first", SIGSTOP);
            reader.await_reviews(false, 1).await;
            rig.order("/first/send", order).await;
            rig.albumd.signal("first", SIGCONT);
            rig.pass(if order.is_empty() { &[] } else { &["/first/work"] }).await;
        }
        rig.at("/first/after").await;
        rig.albumd.signal("first", SIGSTOP);
        assert_eq!(reader.await_jobs(JobState::Completed, 1).await[0].attempts, 2);
        reader.await_reviews(true, 2).await;
    }
}

#[tokio::test]
async fn what_a_handler_does_decides_how_its_job_ends() {
    for language in Language::each() {
        let rig = with_one_job(language, &[]).await;
        let reader = rig.albumd.client("reader");
        rig.order("/first/work", "raise").await;
        rig.at("/first/work").await;
        let error = reader.await_jobs(JobState::Leased, 1).await.remove(0).last_error;
        assert!(
            error.ends_with("cannot reach https://example.com") && !rig.albumd.logs().contains("url-secret"),
            "{error}"
        );
        rig.pass(&["/first/work"]).await;
        rig.order("/first/send", "not sent").await;
        assert_eq!(rig.order("/first/work", "").await["attempt"], 3);
        // The script swallows this error and returns, which must not close the review.
        rig.order("/first/send", "time out").await;
        rig.pass(&["/first/after"]).await;

        for (id, order, state) in [("b", "give up", JobState::Dead), ("c", "return", JobState::Completed)] {
            rig.albumd.send("acme/wa", [text(id)]).await;
            rig.order("/first/work", order).await;
            reader.await_jobs(state, 1).await;
        }
        let note = reader.await_jobs(JobState::InReview, 1).await.remove(0).send_note;
        assert!(note.contains("no answer") && note.contains("the reply"), "{note}");
    }
}

#[tokio::test]
async fn a_worker_renews_its_leases_and_reports_its_send_across_a_restart_of_albumd() {
    for language in Language::each() {
        let mut rig = with_one_job(language, &[("LEASE", "6")]).await;
        rig.at("/first/work").await;
        let reader = rig.albumd.client("reader");
        let due_at = async || reader.await_jobs(JobState::Leased, 1).await[0].due_at;
        let first = due_at().await;
        eventually("a renewal", async || (due_at().await != first).then_some(())).await;

        rig.pass(&["/first/work"]).await;
        rig.at("/first/send").await;
        rig.albumd.kill("albums");
        rig.pass(&["/first/send"]).await;
        rig.albumd.has_printed("albumd is not answering").await;
        rig.albumd.start("albums").await;
        rig.pass(&["/first/after"]).await;
        assert_eq!(rig.albumd.client("reader").await_jobs(JobState::Completed, 1).await[0].attempts, 1);
        rig.albumd.send("acme/wa", [text("b")]).await;
        assert_eq!(rig.at("/first/work").await["messages"], json!(["b"]));
    }
}

#[tokio::test]
async fn a_worker_that_is_stopped_finishes_its_jobs_or_gives_them_back() {
    for language in Language::each() {
        let mut rig = with_one_job(language, &[]).await;
        let bot = rig.albumd.client("bot");
        rig.at("/first/work").await;
        rig.albumd.signal("first", SIGTERM);
        rig.pass(&["/first/work", "/first/send", "/first/after"]).await;
        assert!(rig.albumd.exit_of("first").await.success());
        bot.await_jobs(JobState::Completed, 1).await;

        rig.albumd.send("acme/wa", ["b", "c", "d"].map(text)).await;
        rig.start("second", "work", &[("GRACE", "0")]);
        rig.steps.await_calls("/second/work", 2).await;
        rig.pass(&["/second/work"]).await;
        rig.at("/second/send").await;
        assert!(rig.albumd.stop("second").await.success());
        assert_eq!(bot.await_reviews(false, 1).await[0].cause(), ReviewCause::SendUnconfirmed);
        assert_eq!(Vec::from_iter(bot.claim_ready().await.iter().map(|job| job.attempt)), [2, 1]);
    }
}

#[tokio::test]
async fn neither_a_stop_nor_a_rate_limit_spends_an_attempt() {
    for language in Language::each() {
        let mut rig = Rig::new(language, &consumer("bot", &["max_attempts = 1"])).await;
        rig.albumd.send("acme/wa", [text("a")]).await;
        rig.start("first", "work", &[("GRACE", "0")]);
        rig.at("/first/work").await;
        assert!(rig.albumd.stop("first").await.success());

        rig.start("second", "work", &[]);
        for (attempt, order) in [(2, "not sent"), (3, "")] {
            assert_eq!(rig.order("/second/work", "").await["attempt"], attempt);
            rig.order("/second/send", order).await;
        }
        rig.albumd.client("reader").await_jobs(JobState::Completed, 1).await;
    }
}

#[tokio::test]
async fn a_handler_is_told_that_its_lease_is_lost_and_its_return_completes_nothing() {
    for language in Language::each() {
        let rig = with_one_job(language, &[SHORT_LEASE]).await;
        rig.albumd.send("acme/wa", [text("b")]).await;
        rig.order("/first/work", "await loss").await;
        rig.order("/first/work", "await loss").await;
        rig.albumd.signal("first", SIGSTOP);
        rig.albumd.client("bot").await_jobs(JobState::Waiting, 2).await;
        rig.albumd.signal("first", SIGCONT);

        rig.pass(&["/first/lost", "/first/lost"]).await;
        for _ in ["a", "b"] {
            assert_eq!(rig.order("/first/work", "return").await["attempt"], 2);
        }
    }
}

#[tokio::test]
async fn a_send_can_follow_one_whose_end_had_to_be_reported_again() {
    for language in Language::each() {
        let mut rig = with_one_job(language, &[]).await;
        rig.order("/first/work", "send twice").await;
        rig.at("/first/refusal").await;
        rig.albumd.kill("albums");
        rig.pass(&["/first/refusal"]).await;
        rig.albumd.has_printed("albumd is not answering").await;
        rig.albumd.start("albums").await;
        assert_eq!(rig.order("/first/send", "").await["attempt"], 1);
        rig.albumd.client("reader").await_jobs(JobState::Completed, 1).await;
    }
}

#[tokio::test]
async fn a_token_that_is_refused_ends_the_worker_with_the_reason() {
    for language in Language::each() {
        let rig = Rig::new(language, "").await;
        let output = finish(rig.command("first", "work", "reader")).await;
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.contains("only a token of a consumer"), "{error}");
        assert!(!error.contains("token-acme"), "{error}");
    }
}
