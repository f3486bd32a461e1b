//! Replies among a conversation's other turns, from a push, and while intake is down.

use std::time::Duration;

use albumd_proto::v1::{self as pb, JobState, JobWait, ReviewAction, ReviewCause, Staleness};
use axum::{Json, response::IntoResponse};
use futures::future::{join, join_all};
use serde_json::json;
use tonic::Code;

use super::rows::{ANSWER, QUESTION, Turn, play, poll, two_at_a_time, usual, with_picture};
use crate::{
    stand_ins::{Fault, Kind, Shop},
    support::{Database, eventually, stub::Stub, work::carried},
};

#[tokio::test]
async fn a_reply_keeps_its_place_among_the_turns() {
    let _guard = two_at_a_time().await;
    for database in Database::each() {
        let shop = Shop::open(database, &Kind::ALL, "workspaces.acme.consumers.bot.max_replies = 2").await;
        play(&shop, usual(&Kind::ALL), a_reply_that_is_stale_at_the_call_is_not_sent).await;
        play(&shop, usual(&Kind::ALL), one_reply_too_many_pauses_the_conversation).await;
        let retried = join(
            play(&shop, usual(&Kind::ALL), a_reply_that_is_stale_at_a_retry_is_dropped),
            play(&shop, usual(&Kind::ALL), the_next_turn_waits_until_the_reply_is_sent),
        );
        shop.albumd.with_short_reply_waits(Duration::from_secs(1), retried).await;
        shop.albumd.check_reply_files_now().await;
        eventually("the stale replies' files to go", async || shop.albumd.stored_files().is_empty().then_some(()))
            .await;
    }
}

/// Expects the question again, with what the customer has added, and answers that.
async fn answer_both(turn: Turn<'_>) {
    let both = Turn { job: turn.shop.turn(&turn.chat).await, ..turn };
    assert_eq!(carried(&both.job).len(), 2);
    both.chat.keep(Fault::None);
    both.reply("Until noon").await;
    both.ends(JobState::Completed).await;
    assert_eq!((both.chat.texts(), both.chat.seen().len()), (vec!["Until noon".into()], 1));
}

async fn a_reply_that_is_stale_at_the_call_is_not_sent(turn: Turn<'_>) {
    turn.customer_adds("Tomorrow, I mean").await;
    assert_eq!(turn.try_reply(with_picture(ANSWER)).await.unwrap(), Staleness::CustomerWrote);
    answer_both(turn).await;
}

async fn a_reply_that_is_stale_at_a_retry_is_dropped(turn: Turn<'_>) {
    turn.reply_under_a_limit(with_picture(ANSWER)).await;
    turn.customer_adds("Tomorrow, I mean").await;
    answer_both(turn).await;
}

async fn the_next_turn_waits_until_the_reply_is_sent(turn: Turn<'_>) {
    turn.chat.keep(Fault::NotNow);
    let reply = Some(pb::Reply { text: ANSWER.into(), ..Default::default() });
    let request = pb::ReplyRequest { lease_id: turn.job.lease_id.clone(), reply, even_if_stale: true };
    turn.shop.bot.work().reply(request).await.unwrap();
    turn.customer_adds("And tomorrow?").await;
    let is_held_up = |job: &pb::JobStatus| job.waits_for() == JobWait::EarlierMessage;
    poll("a job that waits", async || turn.jobs().await.into_iter().find(is_held_up)).await;

    turn.chat.keep(Fault::None);
    let next = turn.shop.turn(&turn.chat).await;
    assert_eq!((turn.chat.texts(), carried(&next).len()), (vec![ANSWER.into()], 1));
}

async fn one_reply_too_many_pauses_the_conversation(mut turn: Turn<'_>) {
    for _ in 0..2 {
        turn.reply(ANSWER).await;
        turn.ends(JobState::Completed).await;
        turn = Turn::ask(turn.shop, &turn.chat).await;
    }
    assert_eq!(turn.shop.bot.reply(&turn.job, "One too many").await.unwrap(), Staleness::Paused);
    assert_eq!(turn.ends(JobState::Waiting).await.waits_for(), JobWait::Pause);

    let review = turn.review(ReviewCause::TooManyReplies).await;
    turn.shop.albumd.client("admin").resolve(&review, ReviewAction::Release, "").await.unwrap();
    turn.job = turn.shop.turn(&turn.chat).await;
    turn.reply("Allowed again").await;
    assert_eq!(turn.chat.await_texts(3).await, [ANSWER, ANSWER, "Allowed again"]);
}

#[tokio::test]
async fn the_answer_to_a_push_is_its_reply() {
    let flow = Stub::start(async |call| match call.json()["text"].as_str().unwrap() {
        "short" => Json(json!({ "reply": ANSWER })).into_response(),
        "nested" => Json(json!({ "reply": { "text": ANSWER } })).into_response(),
        "whole" => Json(json!({ "text": ANSWER })).into_response(),
        _ => "Workflow was started".into_response(),
    })
    .await;
    let push = format!("push_url = '{}', push_secrets = ['whsec_{}'], push_replies = true", flow.url, "A".repeat(44));
    let shop = Shop::open(Database::Sqlite, &Kind::ALL, &format!("workspaces.acme.consumers.bot = {{ {push} }}")).await;
    let mut chats = Vec::new();
    for (kind, form) in Kind::ALL.into_iter().flat_map(|kind| ["short", "nested", "whole", "none"].map(|it| (kind, it)))
    {
        let chat = shop.chat(kind);
        chat.says(form).await;
        chats.push((chat, form));
    }
    let jobs = shop.bot.await_jobs(JobState::Completed, chats.len()).await;
    assert_eq!(jobs.iter().filter(|job| job.skipped).count(), Kind::ALL.len());
    for (chat, form) in chats {
        assert_eq!(chat.texts(), Vec::from_iter((form != "none").then_some(ANSWER)), "{form} in {chat:?}");
    }
}

#[tokio::test]
async fn a_text_is_taken_while_intake_is_down_and_outlasts_a_crash() {
    let mut shop = Shop::open(Database::Sqlite, &Kind::ALL, "").await;
    let chats = Kind::ALL.map(|kind| shop.chat(kind));
    join_all(chats.iter().map(|chat| chat.says(QUESTION))).await;
    let jobs = join_all(chats.iter().map(|chat| shop.turn(chat))).await;
    shop.albumd.kill("intake");
    join_all(jobs.iter().map(async |job| {
        assert_eq!(shop.bot.reply_with(job, with_picture(ANSWER)).await.unwrap_err().code(), Code::Unavailable);
        assert_eq!(shop.bot.reply(job, ANSWER).await.unwrap(), Staleness::Unspecified);
    }))
    .await;
    // The silence is stored with the reply, so the next try does not depend on this process.
    for job in shop.bot.await_jobs(JobState::Sending, jobs.len()).await {
        assert_eq!(job.last_error, "intake did not answer");
    }

    shop.albumd.kill("albums");
    // Any question that it has put to intake since would stay open for this long.
    shop.albumd.bring_turns_forward_by(35).await;
    shop.albumd.start("albums").await;
    shop.albumd.start("intake").await;
    shop.albumd.client("bot").await_jobs(JobState::Completed, jobs.len()).await;
    chats.iter().for_each(|chat| assert_eq!(chat.texts(), [ANSWER], "in {chat:?}"));
}
