//! What the people on call read of jobs and do to them, through the commands that make those calls.

use albumd_proto::v1::{self as pb, JobState, SendResult, offer_decision_request::Key};
use serde_json::{Value, json};
use tonic::Code;

use crate::support::{
    Client, Database, Deployment,
    bot_api::telegram_text,
    payloads::{With, photo, text},
    shell::assert_fails,
    token,
    work::{assert_refused, carried, consumer, decision_id},
};

#[tokio::test]
async fn a_late_photo_is_handed_over_once_and_a_second_time_only_on_purpose() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &[])).await;
        let bot = albumd.client("bot");
        albumd.send("acme/wa", [photo("a", "album", None, Some(1))]).await;
        bot.complete(&bot.claim().await).await.unwrap();
        let mut watcher = bot.watch(Default::default()).await.unwrap();
        albumd.send("acme/wa", [photo("late", "album", None, None)]).await;
        let (decision, album) = watcher.decision().await;
        let late = &decision.message_ids[0];

        let offer = format!("jobs offer {late} --note missed -w acme");
        for _ in 0..2 {
            assert!(albumd.sh(&offer).await.ends_with("is waiting.\n"));
        }
        let [job] = bot.claim_ready().await.try_into().unwrap();
        assert_eq!(carried(&job), ["late"]);
        bot.begin_send(&job).await.unwrap();
        bot.end_send(&job, SendResult::Sent, "Got one more").await.unwrap();
        assert!(assert_fails(albumd.attempt(&offer).await, 1, "add --again 1").contains("Got one more"));

        let again = format!("jobs offer {} --again 1 -w acme", decision.id);
        albumd.sh(&again).await;
        bot.complete(&bot.claim().await).await.unwrap();
        assert!(albumd.sh(&again).await.ends_with("is completed.\n"));

        let of_album = albumd.sh_json(&format!("jobs --album {}", album.id)).await;
        let of_message = albumd.sh_json(&format!("jobs --message {late}")).await;
        assert_eq!((of_album.len(), &of_album[1..]), (2, &of_message[..]));
        assert_eq!(
            (&of_message[0]["sendNote"], &of_message[0]["operatorAction"]["action"]),
            (&json!("Got one more"), &json!("JOB_ACTION_OFFER"))
        );
        assert_eq!(
            [albumd.sh_json("jobs --conversation chat").await, albumd.sh_json("jobs --conversation x").await],
            [of_album, vec![]]
        );
    }
}

#[tokio::test]
async fn the_calls_keep_to_the_tokens_workspace_scope_and_role() {
    let settings = consumer("bot", &[]) + "workspaces.other.consumers.bot.tokens = ['token-other-bot']";
    let albumd = Deployment::running(Database::Sqlite, &settings).await;
    let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
    albumd.send("acme/wa", [text("a")]).await;
    let job = bot.claim().await;
    bot.give_up(&job).await;

    let scope = Some(pb::Scope { conversation_id: "elsewhere".into(), ..Default::default() });
    let scoped = admin.api().create_token(pb::CreateTokenRequest { scope, work_queues: true, lifetime: None }).await;
    let offer = pb::OfferDecisionRequest { key: Some(Key::DecisionId(decision_id(&job))), ..Default::default() };
    let action = pb::JobAction::Dismiss.into();
    let all = pb::ResolveDeadJobsRequest { filter: Some(Default::default()), action, ..Default::default() };
    for token in [token("other", "admin"), scoped.unwrap().into_inner().token] {
        let mut outsider = Client::new(albumd.albums_port, &token).queues();
        assert_refused(outsider.offer_decision(offer.clone()).await, Code::NotFound, "decision");
        assert_eq!(outsider.resolve_dead_jobs(all.clone()).await.unwrap().into_inner().resolved, 0);
        let subject = Some(pb::job_filter::Subject::DecisionId(decision_id(&job)));
        let find =
            pb::FindJobsRequest { filter: Some(pb::JobFilter { subject, ..Default::default() }), ..Default::default() };
        assert_eq!(outsider.find_jobs(find).await.unwrap().into_inner().jobs, []);
    }
    assert_refused(bot.queues().offer_decision(offer).await, Code::PermissionDenied, "admin_tokens");
    assert_refused(bot.queues().resolve_dead_jobs(all.clone()).await, Code::PermissionDenied, "admin_tokens");
    assert_refused(
        bot.queues().resolve_reviews(pb::ResolveReviewsRequest::default()).await,
        Code::PermissionDenied,
        "admin_tokens",
    );
    let unfiltered = pb::ResolveDeadJobsRequest { filter: None, ..all };
    assert_refused(admin.queues().resolve_dead_jobs(unfiltered).await, Code::InvalidArgument, "filter");
    admin.await_jobs(JobState::Dead, 1).await;
}

#[tokio::test]
async fn dead_jobs_and_reviews_are_resolved_by_a_filter_over_several_pages() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &["on_lease_expiry = 'review'"])).await;
        let bot = albumd.client("bot");
        albumd.send("acme/wa", (0..280).map(|n| text(&n.to_string()))).await;
        bot.await_jobs(JobState::Waiting, 280).await;
        let jobs = bot.claim_ready().await;
        let end = async |(n, job)| match n {
            ..220 => {
                let cause = if n % 2 == 0 { "Model Timeout" } else { "bad request" }.into();
                bot.fail(job, pb::FailJobRequest { cause, give_up: true, ..Default::default() }).await.unwrap();
            }
            220..275 => bot.vanish(job).await,
            _ => bot.begin_send(job).await.and(bot.end_send(job, SendResult::Unknown, "").await).unwrap(),
        };
        futures::future::join_all(jobs.iter().enumerate().map(end)).await;
        bot.await_jobs(JobState::InReview, 60).await;

        assert_eq!(
            albumd.sh("jobs requeue --all --error timeout --since 1h -w acme").await,
            "Requeued 110 dead jobs.\n"
        );
        let one = format!("jobs dismiss {} --note spam -w acme", decision_id(&jobs[1]));
        assert_eq!(albumd.sh(&one).await, albumd.sh(&one).await);
        assert_fails(
            albumd.attempt(&format!("jobs dismiss {} -w acme", decision_id(&jobs[0]))).await,
            1,
            "waiting, not dead",
        );
        assert_eq!(albumd.sh("jobs dismiss --all --conversation x -w acme").await, "Dismissed 0 dead jobs.\n");
        assert_eq!(albumd.sh("jobs dismiss --all -w acme").await, "Dismissed 109 dead jobs.\n");

        assert_eq!(albumd.sh_json("review --cause send-unconfirmed").await.len(), 5);
        assert_eq!(albumd.sh("review release --all --held-for log -w acme").await, "Released 0 reviews.\n");
        assert_eq!(albumd.sh("review release --all --cause WORKER_VANISHED -w acme").await, "Released 55 reviews.\n");
        assert_eq!(albumd.sh("review dismiss --all --note seen -w acme").await, "Dismissed 5 reviews.\n");
        bot.await_jobs(JobState::Waiting, 165).await;
        bot.await_jobs(JobState::Dismissed, 115).await;
    }
}

#[tokio::test]
async fn a_review_that_cannot_be_released_is_named_and_stops_no_other() {
    let settings = consumer("bot", &[]) + "workspaces.acme.quiet_period = '1m'";
    let albumd = Deployment::running(Database::Sqlite, &settings).await;
    let undecided = [photo("a", "undecided", None, Some(3)), photo("b", "undecided", None, Some(4))];
    albumd.send("acme/wa", undecided.into_iter().chain(["c", "d"].map(|id| photo(id, "decided", None, Some(1))))).await;
    let reviews = albumd.client("admin").await_reviews(false, 2).await;
    let stays = reviews.iter().find(|review| review.decision.is_none()).unwrap();

    let output = albumd.attempt("review release --all -w acme").await;
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"Released 1 review.\n"[..]));
    assert!(String::from_utf8(output.stderr).unwrap().contains(&format!("{}: the album has no decision", stays.id)));

    let bot = albumd.client("bot");
    albumd.send("acme/wa", ["e", "f"].map(|id| photo(id, "answered", None, Some(1)))).await;
    bot.await_reviews(false, 2).await;
    for job in bot.claim_ready().await {
        bot.complete(&job).await.unwrap();
    }
    let output = albumd.attempt("review release --all -w acme").await;
    assert!(String::from_utf8(output.stderr).unwrap().contains("its job is done"));
    assert_fails(albumd.attempt("review dismiss --all --limit 1 -w acme").await, 2, "--limit");
    assert_eq!((bot.await_reviews(false, 2).await.len(), bot.claim_ready().await), (2, vec![]));
}

#[tokio::test]
async fn explain_gives_the_reason_that_held_when_the_decision_was_taken() {
    let mut albumd = Deployment::running(Database::Sqlite, "").await;
    albumd.send("acme/wa", [text("early")]).await;
    albumd.client("reader").message_when("early", |_| true).await;
    albumd.configure(&consumer("bot", &["kinds = ['standalone']"]));
    albumd.kill("albums");
    albumd.start("albums").await;

    let deletion = |id| text(id).with("type", "message.deleted");
    let echo = text("echo").with("data.message.direction", "outbound");
    albumd
        .send(
            "acme/wa",
            [echo, deletion("early"), deletion("gone"), text("gone"), photo("photo", "album", None, Some(1))],
        )
        .await;
    albumd.send("acme/bot", [telegram_text(1, 7, "").with("message.video_chat_started", json!({}))]).await;
    for (id, reason) in [
        ("photo", "no consumer had this kind"),
        ("early", "no consumer was configured"),
        ("echo", "the account itself sent it"),
        ("gone", "had deleted it"),
        ("1", "a service message"),
    ] {
        albumd.client("reader").message_when(id, |_| true).await;
        let story = albumd.sh_json(&format!("explain {id}")).await.remove(0);
        let last = story["steps"].as_array().and_then(|steps| steps.last()).unwrap_or(&Value::Null);
        assert!(last["stage"] == "job" && last["what"].as_str().unwrap().contains(reason), "{story}");
    }
}

#[tokio::test]
async fn send_says_each_time_that_a_payload_is_held() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    std::fs::write(albumd.folder().join("bad.json"), text("a").with("account_id", Value::Null).to_string()).unwrap();
    std::fs::write(albumd.folder().join("good.json"), text("b").to_string()).unwrap();
    for (files, summary) in
        [("bad.json", "Intake held 1 payload.\n"), ("bad.json good.json", "Intake accepted 1 payload and held 1.\n")]
    {
        let output = albumd.attempt(&format!("send {files} --source wa -w acme")).await;
        assert_eq!(String::from_utf8(output.stdout).unwrap(), summary);
        let advice = String::from_utf8(output.stderr).unwrap();
        let command = advice.split('`').nth(1).unwrap().trim_start_matches("albumd ");
        assert!(albumd.sh(&format!("{command} -w acme")).await.contains("account_id is missing"));
    }
}

#[tokio::test]
async fn one_job_of_a_turn_finds_all_of_it_and_keeps_all_of_it_from_a_dismissal() {
    let albumd = Deployment::running(Database::Sqlite, &consumer("bot", &["ordered = true", "turn_gap = '1s'"])).await;
    let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
    albumd.send("acme/wa", [text("alone")]).await;
    bot.give_up(&bot.claim().await).await;
    albumd.send("acme/wa", ["first", "second"].map(text)).await;
    admin.await_jobs(JobState::Waiting, 2).await;
    bot.give_up(&bot.claim().await).await;
    let turn = admin.await_jobs(JobState::Dead, 3).await.split_off(1);
    let decision_id = turn[1].decision.clone().unwrap().id;

    let subject = Some(pb::job_filter::Subject::DecisionId(decision_id.clone()));
    let filter = Some(pb::JobFilter { subject, ..Default::default() });
    assert_eq!(admin.find_jobs(pb::FindJobsRequest { filter, whole_turns: true, ..Default::default() }).await, turn);

    let all_others = pb::ResolveDeadJobsRequest {
        filter: Some(Default::default()),
        action: pb::JobAction::Dismiss.into(),
        except_jobs: vec![pb::JobName { decision_id, consumer: "bot".into() }],
        ..Default::default()
    };
    assert_eq!(admin.queues().resolve_dead_jobs(all_others).await.unwrap().into_inner().resolved, 1);
    assert_eq!(admin.await_jobs(JobState::Dead, 2).await, turn);
}
