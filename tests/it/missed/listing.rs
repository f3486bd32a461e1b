//! Messages whose webhooks fell into a gap.

use albumd_proto::v1 as pb;
use axum::http::StatusCode;
use serde_json::json;

use super::providers::{CUSTOMER, Providers, SHOP};
use crate::support::{
    Database, Deployment, Link, eventually,
    files::{DOWNLOADS, outcome},
    free_port, provider_ids, sources,
    work::{carried, consumer},
};

/// A webhook names the customer by this, and the list only by their number.
const USER_ID: &str = "whatsapp:US.200";

fn configure(database: Database, providers: &Providers) -> Deployment {
    Deployment::new(
        database,
        &[DOWNLOADS, &consumer("bot", &[]), &sources::setting("acme", &providers.api.url)].concat(),
    )
}

async fn deploy(database: Database) -> (Deployment, Providers) {
    let providers = Providers::start().await;
    let mut albumd = configure(database, &providers);
    albumd.start("albums").await;
    albumd.start("intake").await;
    (albumd, providers)
}

impl Deployment {
    async fn post_twilio(&self, sid: &str) -> StatusCode {
        let fields =
            [("MessageSid", sid), ("To", SHOP), ("From", CUSTOMER), ("ExternalUserId", USER_ID), ("Body", "posted")];
        self.post("acme/twilio", url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish())
            .await
    }

    async fn go_down_for(&mut self, seconds: i64) {
        self.kill("intake");
        self.lengthen_outage_by(seconds).await;
    }

    /// Waits until the status shows gaps in exactly these sources, each for a cause with these words.
    async fn await_missing(&self, expected: &[(&str, &str)]) -> Vec<pb::Problem> {
        eventually(&format!("the gaps {expected:?}"), async || {
            let mut problems = self.client("admin").status().await.ok()?.problems;
            problems.retain(|problem| matches!(&*problem.kind, "messages_missed" | "intake_silent"));
            let matches = |(found, (source, cause)): (&pb::Problem, &(&str, &str))| {
                found.subject == *source && found.summary.contains(cause)
            };
            (problems.len() == expected.len() && problems.iter().zip(expected).all(matches)).then_some(problems)
        })
        .await
    }
}

#[tokio::test]
async fn twilios_unknown_messages_make_one_job_each_with_their_files_and_in_order() {
    for database in Database::each() {
        let (mut albumd, providers) = deploy(database).await;
        let (bot, reader) = (albumd.client("bot"), albumd.client("reader"));
        providers.twilio_takes("before the first start");
        providers.stored().twilio[0]["date_sent"] = "Sun, 01 Mar 2026 09:00:00 +0000".into();
        for sid in ["erased", "known"] {
            providers.twilio_takes(sid);
            assert_eq!(albumd.post_twilio(sid).await, 200);
            bot.complete(&bot.claim().await).await.unwrap();
            if sid == "erased" {
                albumd.sh(&format!("erase sender {USER_ID} -w acme")).await;
            }
        }
        assert!(providers.api.calls("").is_empty(), "a first start lists nothing");

        albumd.go_down_for(40).await;
        for (sid, member, value) in [("ours", "direction", "outbound-api"), ("another number's", "to", "+300")] {
            providers.twilio_takes(sid);
            providers.stored().twilio[0][member] = value.into();
        }
        ["first", "second", "MM1"].into_iter().for_each(|sid| providers.twilio_takes(sid));
        albumd.start("intake").await;
        assert_eq!([carried(&bot.claim().await), carried(&bot.claim().await)], [["first"], ["second"]]);
        assert_eq!(outcome(&bot.claim().await.messages[0].attachments[0]), "READY");

        assert_eq!(albumd.post_twilio("second").await, 200);
        reader.message_when("second", |message| message.text == "posted").await;
        let messages = reader.messages(Default::default()).await;
        let mut ids = provider_ids(&messages);
        ids.sort_unstable();
        assert_eq!(ids, ["MM1", "first", "known", "second"]);
        assert_eq!(bot.claim_ready().await, []);
        assert!(!albumd.stores("listed erased").await && !albumd.stores("listed known").await);
        albumd.await_missing(&[("twilio", "a number that has not lately sent")]).await;
    }
}

#[tokio::test]
async fn wahas_own_sessions_are_listed_with_either_engine_while_twilio_hangs() {
    for database in Database::each() {
        let (mut albumd, providers) = deploy(database).await;
        let bot = albumd.client("bot");
        albumd.send("acme/waha", [providers.waha_takes("gows", "known")]).await;
        bot.complete(&bot.claim().await).await.unwrap();

        albumd.go_down_for(40).await;
        providers.stored().hangs = true;
        for (session, id) in [("gows", "a"), ("webjs", "b"), ("elsewhere", "not ours")] {
            providers.waha_takes(session, id);
        }
        let status = |n| ("gows", json!({ "id": format!("false_status@broadcast_{n}"), "timestamp": 1 }));
        providers.stored().waha.splice(..0, (0..120).map(status));
        albumd.start("intake").await;

        let jobs = [bot.claim().await, bot.claim().await];
        let mut ids = jobs.each_ref().map(|job| (carried(job)[0], outcome(&job.messages[0].attachments[0])));
        ids.sort();
        assert_eq!(ids, [("a", "READY".into()), ("b", "READY".into())]);
        albumd.await_missing(&[("twilio", "still listing")]).await;
        assert_eq!(albumd.client("reader").messages(Default::default()).await.len(), 3);
        assert!(!albumd.stores("key-of-the-file").await);

        // The listing that hangs is cut off, and its claim lapses.
        albumd.kill("intake");
        albumd.let_intakes_claims_lapse().await;
        providers.stored().hangs = false;
        albumd.start("intake").await;
        albumd.await_missing(&[]).await;
    }
}

#[tokio::test]
async fn the_status_shows_a_gap_that_outlasts_the_retries_until_it_is_listed() {
    for database in Database::each() {
        let (mut albumd, providers) = deploy(database).await;
        providers.stored().refusal = Some(StatusCode::UNAUTHORIZED);
        // Any delivery shows that a source is connected, and these make no job.
        for source in ["bot", "evolution", "generic", "line", "meta", "wa"] {
            albumd.send(&format!("acme/{source}"), [json!({})]).await;
        }
        albumd.go_down_for(0).await;
        albumd.start("intake").await;
        providers.api.await_calls("/sessions", 2).await;
        albumd.await_missing(&[]).await;

        albumd.go_down_for(30 * 60).await;
        providers.twilio_takes("missed");
        albumd.start("intake").await;
        let [evolution, generic, line, wa] =
            ["evolution", "generic", "line", "wa"].map(|source| (source, "has no list"));
        let [twilio, waha] = ["twilio", "waha"].map(|source| (source, "refuses the credentials"));
        let problems = albumd.await_missing(&[evolution, generic, line, twilio, wa, waha]).await;
        assert!(problems[5].advice.contains("`workspaces.acme.sources.waha.api_key`") && !problems[5].is_fault);
        assert!(albumd.sh("status -w acme").await.contains("TO DO Messages to source twilio from 20"));

        providers.stored().refusal = None;
        assert_eq!(carried(&albumd.client("bot").claim().await), ["missed"]);
        albumd.await_missing(&[evolution, generic, line, wa]).await;
        albumd.execute("intake", "UPDATE gaps SET ended_at = ended_at - 259200000000").await;
        albumd.await_missing(&[]).await;

        albumd.configure("workspaces.acme.sources.line.retries_for = '1h'");
        albumd.go_down_for(30 * 60).await;
        albumd.start("intake").await;
        albumd.await_missing(&[evolution, generic, wa]).await;
    }
}

#[tokio::test]
async fn a_source_that_has_had_no_webhook_leaves_alone_a_number_on_which_another_program_answers() {
    let (mut albumd, providers) = deploy(Database::Sqlite).await;
    albumd.go_down_for(40).await;
    ["an old answer", "for the other program", "missed"].into_iter().for_each(|sid| providers.twilio_takes(sid));
    providers.stored().twilio[1]["to"] = "+300".into();
    for (member, value) in [("direction", "outbound-api"), ("from", "+300"), ("to", "+400")] {
        providers.stored().twilio[2][member] = value.into();
    }
    albumd.start("intake").await;
    assert_eq!(carried(&albumd.client("bot").claim().await), ["missed"]);
    albumd.await_missing(&[("twilio", "a number that has not lately sent")]).await;
    assert!(!albumd.stores("listed for the other program").await);
}

#[tokio::test]
async fn what_a_database_outage_has_lost_is_listed() {
    let (Some(database), providers) = (Database::postgres(), Providers::start().await) else { return };
    let mut albumd = configure(database, &providers);
    let (proxy, port) = (albumd.proxy_database("intake"), free_port());
    albumd.start("albums").await;
    albumd.start("intake").await;
    let mut replica = albumd.command(&["intake"]);
    replica.env("ALBUMD__INTAKE__LISTEN", format!("127.0.0.1:{port}"));
    albumd.spawn("replica", replica);
    albumd.ready("replica", port).await;
    providers.api.await_calls("/Messages.json", 1).await;

    proxy.set(Link::Cut);
    providers.twilio_takes("missed");
    albumd.has_printed("writing the heartbeat failed").await;
    proxy.set(Link::Open);
    assert_eq!(carried(&albumd.client("bot").claim().await), ["missed"]);
}

#[tokio::test]
async fn a_refused_webhook_is_listed_though_the_heartbeat_goes_on() {
    let Some(database) = Database::postgres() else { return };
    let (albumd, providers) = deploy(database).await;
    let block = albumd.block_intakes_writes().await;
    providers.twilio_takes("given up");
    assert_eq!(albumd.post_twilio("refused").await, 503);
    drop(block);
    albumd.client("reader").message_when("given up", |_| true).await;
}

#[tokio::test]
async fn what_a_restored_database_lacks_is_not_answered_again() {
    let (mut albumd, providers) = deploy(Database::Sqlite).await;
    albumd.go_down_for(40).await;
    providers.twilio_takes("answered after the backup");
    albumd
        .execute("intake", &format!("UPDATE history SET restored_at = {}", albumd_platform::time::Time::now().0))
        .await;
    albumd.start("intake").await;
    albumd.await_missing(&[("twilio", "was restored")]).await;
    assert_eq!(albumd.client("reader").messages(Default::default()).await, []);
}
