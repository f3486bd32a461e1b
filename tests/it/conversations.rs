//! Turns that go stale, pauses, and the consumers that leave some messages out.

use albumd_platform::time::Time;
use albumd_proto::v1::{self as pb, JobState, JobWait, NoJobReason, Staleness};
use serde_json::{Value, json};
use tonic::Code;

use crate::support::{
    Database, Deployment, eventually,
    payloads::With,
    provider_ids,
    shell::{assert_fails, finish, printed},
    sources::{self, generic_event, generic_text as says},
    token,
    work::{assert_refused, carried, consumer, decision_id, reason_of, seconds},
};

const SOURCE: &str = "acme/generic";
const TURNS: &str = "ordered = true, turn_gap = '100ms', max_attempts = 1";
const AFTER_STAFF: &str = "pause_after_staff = '1h'";

async fn with(database: Database, settings: &str) -> Deployment {
    Deployment::running(database, &(sources::setting("acme", "http://127.0.0.1:9") + settings)).await
}

fn staff_says(id: &str, second: u32) -> Value {
    says(id, second).with("data.author", "staff")
}

fn deletion(id: &str) -> Value {
    generic_event("message.deleted", id, json!({}))
}

fn photo(id: &str, index: i64) -> Value {
    says(id, 1).with("data.album", json!({ "id": "album", "index": index }))
}

#[tokio::test]
async fn a_turn_takes_in_what_the_customer_adds_edits_and_deletes_at_no_cost_of_an_attempt() {
    for database in Database::each() {
        let albumd = with(database, &consumer("bot", &[TURNS])).await;
        let bot = albumd.client("bot");
        albumd.send(SOURCE, [says("coat", 5)]).await;
        let edit = generic_event("message.edited", "blue", json!({ "text": "in red" }));
        let mut jobs = vec![bot.claim().await];
        // The second was written before the first, so it becomes the turn's first job.
        for change in [says("blue", 6), says("hello", 4), edit, deletion("hello")] {
            let job = jobs.last().unwrap();
            let (stale, ()) = tokio::join!(bot.await_staleness(job), albumd.send(SOURCE, [change]));
            assert_eq!(stale, Staleness::CustomerWrote);
            assert_eq!(reason_of(&bot.begin_if_current(job).await.unwrap_err()), "STALE");
            assert_eq!(reason_of(&bot.complete(job).await.unwrap_err()), "LEASE_ENDED");
            let next = bot.claim().await;
            assert_eq!(reason_of(&bot.begin_if_current(job).await.unwrap_err()), "LEASE_ENDED");
            assert!(jobs.iter().all(|earlier| earlier.turn_id != next.turn_id));
            jobs.push(next);
        }
        let last = jobs.last().unwrap();
        assert_eq!((carried(last), &*last.rest_of_turn[1].messages[0].text), (vec!["hello", "coat", "blue"], "in red"));
        bot.begin_if_current(last).await.unwrap();
        bot.complete(last).await.unwrap();
        let completed = bot.await_jobs(JobState::Completed, 3).await;
        assert!(completed.iter().all(|job| job.went_stale() == Staleness::CustomerWrote && !job.has_reply));
    }
}

#[tokio::test]
async fn a_worker_that_does_not_ask_gets_the_turns_that_it_always_got() {
    let albumd = with(Database::Sqlite, &consumer("bot", &["ordered = true, turn_gap = '100ms'"])).await;
    let bot = albumd.client("bot");
    albumd.send(SOURCE, [says("a", 1)]).await;
    let first = bot.claim().await;
    albumd.send(SOURCE, [says("b", 2), staff_says("s", 3)]).await;
    eventually("the staff message", async || {
        (bot.await_staleness(&first).await == Staleness::StaffAnswered).then_some(())
    })
    .await;
    bot.fail(&first, Default::default()).await.unwrap();
    let again = bot.claim().await;
    assert_eq!((carried(&again), &again.turn_id), (vec!["a"], &first.turn_id));
    bot.begin_send(&again).await.unwrap();
    bot.complete(&again).await.unwrap();

    let at_shutdown = pb::ReturnJobRequest { cause: "the worker stopped".into(), ..Default::default() };
    bot.give_back(&bot.claim().await, at_shutdown.clone()).await.unwrap();
    let kept = bot.claim().await;
    assert_eq!((carried(&kept), bot.await_staleness(&kept).await), (vec!["b"], Staleness::StaffAnswered));
    bot.give_back(&kept, at_shutdown).await.unwrap();
    bot.await_jobs(JobState::Dismissed, 1).await;
}

#[tokio::test]
async fn a_late_photo_joins_a_turn_that_is_given_back_whether_it_is_decided_before_or_after() {
    for database in Database::each() {
        let albumd = with(database, &consumer("bot", &[TURNS])).await;
        let bot = albumd.client("bot");
        albumd.send(SOURCE, [photo("a", 1), says("question", 2)]).await;
        let first = bot.claim().await;
        albumd.send(SOURCE, [photo("b", 2)]).await;
        bot.await_reviews(false, 1).await;
        bot.give_back(&first, Default::default()).await.unwrap();
        let second = bot.claim().await;
        assert!(carried(&second).contains(&"b"), "{second:?}");

        albumd.send(SOURCE, [photo("c", 3)]).await;
        assert_eq!(bot.await_staleness(&second).await, Staleness::CustomerWrote);
        bot.give_back(&second, Default::default()).await.unwrap();
        let third = bot.claim().await;
        assert!(["a", "b", "c", "question"].iter().all(|id| carried(&third).contains(id)), "{third:?}");
        bot.await_reviews(false, 0).await;
    }
}

#[tokio::test]
async fn a_customer_who_writes_during_every_attempt_is_answered_after_max_wait() {
    let settings = consumer("bot", &[TURNS]) + "workspaces.acme.max_wait = '3s'\nworkspaces.acme.missing_wait = '1s'";
    let albumd = with(Database::Sqlite, &settings).await;
    let (bot, mut written) = (albumd.client("bot"), 1);
    albumd.send(SOURCE, [says("0", 0)]).await;
    let answered = eventually("an answer", async || {
        let job = bot.claim().await;
        albumd.send(SOURCE, [says(&written.to_string(), 0)]).await;
        written += 1;
        bot.await_jobs(JobState::Waiting, written - carried(&job).len()).await;
        bot.begin_if_current(&job).await.is_ok().then_some(job)
    });
    let answered = answered.await;
    assert_eq!(carried(&answered)[0], "0");
}

#[tokio::test]
async fn no_send_begins_for_a_question_that_is_deleted() {
    for database in Database::each() {
        let albumd = with(database, &consumer("bot", &[])).await;
        let bot = albumd.client("bot");
        albumd.send(SOURCE, [says("a", 1)]).await;
        let job = bot.claim().await;
        albumd.send(SOURCE, [deletion("a")]).await;
        assert_eq!(bot.await_staleness(&job).await, Staleness::Deleted);
        assert_refused(bot.begin_send(&job).await, Code::FailedPrecondition, "deleted");
        let dismissed = &bot.await_jobs(JobState::Dismissed, 1).await[0];
        assert!(dismissed.last_error.contains("deleted") && dismissed.went_stale() == Staleness::Deleted);
    }
}

#[tokio::test]
async fn staff_dismiss_what_was_written_before_them_in_their_thread_and_the_rest_waits() {
    for database in Database::each() {
        let albumd = with(database, &(consumer("bot", &[TURNS, AFTER_STAFF]) + &consumer("archive", &[]))).await;
        let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
        albumd.send(SOURCE, [says("leased", 1)]).await;
        let job = bot.claim().await;
        let in_topic = says("other topic", 1).with("data.thread_id", "topic");
        // The provider's times count, and not the order of arrival.
        albumd.send(SOURCE, [says("later", 9), staff_says("staff", 5), says("earlier", 2), in_topic]).await;
        bot.await_jobs(JobState::Waiting, 2 + 4).await;
        assert_refused(bot.begin_send(&job).await, Code::FailedPrecondition, "staff");
        let dismissed = bot.await_jobs(JobState::Dismissed, 2).await;
        assert!(dismissed.iter().all(|job| job.consumer == "bot" && job.last_error.contains("staff")));
        assert!(dismissed.iter().all(|job| job.went_stale() == Staleness::StaffAnswered));
        assert_eq!((bot.claim_ready().await.len(), albumd.client("archive").claim_ready().await.len()), (0, 4));

        let status = admin.status().await.unwrap();
        let own = status.consumers.iter().find(|consumer| consumer.name == "bot").unwrap();
        assert_eq!(
            (own.paused, own.longest_paused.len(), own.recent_turns.as_ref().unwrap().answered_by_staff),
            (2, 2, 2)
        );
        let listed =
            admin.api().list_conversations(pb::ListConversationsRequest::default()).await.unwrap().into_inner();
        assert_eq!(listed.conversations[0].paused_until, own.longest_paused[0].paused_until);

        admin.pause("chat", "", 0).await.unwrap();
        let (one, other) = (bot.claim().await, bot.claim().await);
        let mut rest = [carried(&one), carried(&other)];
        rest.sort();
        assert_eq!(rest, [["later"], ["other topic"]]);
        bot.complete(&one).await.unwrap();
        bot.complete(&other).await.unwrap();

        let key = Some(pb::offer_decision_request::Key::DecisionId(decision_id(&job)));
        let offer = pb::OfferDecisionRequest { key, consumer: "bot".into(), ..Default::default() };
        admin.queues().offer_decision(offer).await.unwrap();
        bot.begin_if_current(&bot.claim().await).await.expect("a person has overruled the dismissal");
    }
}

const GREETING: &str = "Thank you for writing! We will be with you soon.";

/// A WhatsApp message at that second, which comes from the shop's own phone if it has the words of the greeting.
fn at(second: i64, id: &str, text: &str) -> Value {
    let message = sources::evolution_message(id, json!({ "conversation": text }));
    message.with("data.messageTimestamp", 1_772_355_600 + second).with("data.key.fromMe", text == GREETING)
}

#[tokio::test]
async fn a_greeting_that_overtakes_its_question_holds_nothing_up_and_staff_who_open_a_chat_do() {
    for database in Database::each() {
        let albumd = with(database, &consumer("bot", &[AFTER_STAFF])).await;
        let (bot, route) = (albumd.client("bot"), "acme/evolution");
        for (id, event) in [("greeting", at(1, "greeting", GREETING)), ("more", at(2, "more", "Anyone?"))] {
            albumd.send(route, [event]).await;
            bot.message_when(id, |_| true).await;
        }
        assert_eq!(bot.await_jobs(JobState::Waiting, 1).await[0].waits_for(), JobWait::Pause);
        albumd.send(route, [at(0, "question", "Hello")]).await;
        for job in [bot.claim().await, bot.claim().await] {
            bot.begin_if_current(&job).await.unwrap();
            bot.complete(&job).await.unwrap();
        }

        albumd.send(route, [at(600, "opening", GREETING), at(601, "reply", "Hello")]).await;
        assert_eq!(bot.await_jobs(JobState::Waiting, 1).await[0].waits_for(), JobWait::Pause);
    }
}

#[tokio::test]
async fn an_instant_reply_from_a_pages_inbox_answers_nothing_and_a_later_message_from_there_does() {
    let event = |second: i64, from: &str, to: &str, message: Value| {
        let timestamp = (1_772_355_600 + second) * 1000;
        let item =
            json!({ "sender": { "id": from }, "recipient": { "id": to }, "timestamp": timestamp, "message": message });
        json!({ "object": "page", "entry": [{ "id": "1", "messaging": [item] }] })
    };
    let question = |second, id| event(second, "2", "1", json!({ "mid": id, "text": "Hello" }));
    let from_inbox = |second, id| {
        event(
            second,
            "1",
            "2",
            json!({ "mid": id, "text": GREETING, "is_echo": true, "app_id": 263_902_037_430_900_i64 }),
        )
    };
    let albumd = with(Database::Sqlite, &consumer("bot", &[TURNS, AFTER_STAFF])).await;
    let bot = albumd.client("bot");
    albumd.send("acme/meta", [question(0, "first"), from_inbox(1, "instant")]).await;
    bot.message_when("instant", |message| message.author() == pb::Author::Staff).await;
    let job = bot.claim().await;
    bot.begin_if_current(&job).await.unwrap();
    bot.complete(&job).await.unwrap();

    albumd.send("acme/meta", [question(200, "second"), from_inbox(220, "typed")]).await;
    bot.await_jobs(JobState::Dismissed, 1).await;
}

#[tokio::test]
async fn a_greeting_that_nobody_could_have_typed_answers_nothing_and_the_same_words_do_at_any_other_time() {
    for database in Database::each() {
        let albumd = with(database, &consumer("bot", &[TURNS, "pause_after_staff = '1ms'"])).await;
        let (bot, route) = (albumd.client("bot"), "acme/evolution");
        albumd.send(route, [at(0, "question", "Hello"), at(5, "greeting", GREETING)]).await;
        bot.message_when("greeting", |message| message.author() == pb::Author::Staff).await;
        let job = bot.claim().await;
        bot.begin_if_current(&job).await.unwrap();
        bot.complete(&job).await.unwrap();

        // The first may answer the earlier question. The last comes from a source that would mark a greeting.
        let typed = [
            (route, at(30, "soon after", "Well?"), at(31, "a", GREETING)),
            (route, at(200, "six seconds before", "Well?"), at(206, "b", GREETING)),
            (route, at(400, "minutes before", "Well?"), at(600, "c", GREETING)),
            (SOURCE, says("generic", 1), staff_says("d", 2).with("data.text", GREETING)),
        ];
        for (count, (route, question, answer)) in (1..).zip(typed) {
            albumd.send(route, [question, answer]).await;
            bot.await_jobs(JobState::Dismissed, count).await;
        }
    }
}

#[tokio::test]
async fn a_bots_pause_replaces_its_own_and_shortens_none_that_a_person_has_asked_for() {
    for database in Database::each() {
        let albumd = with(database, &consumer("bot", &[TURNS, AFTER_STAFF])).await;
        albumd.send(SOURCE, [says("hello", 1)]).await;
        let scope = albumd.client("reader").message_when("hello", |_| true).await.scope;
        let minutes_left_after = async |holder: &str, minutes: i64| {
            let (client, duration) = (albumd.client(holder), seconds(minutes * 60));
            let request = pb::PauseConversationRequest { scope: scope.clone(), duration, consumer: "bot".into() };
            client.queues().pause_conversation(request).await.unwrap();
            let listed = client.api().list_conversations(pb::ListConversationsRequest::default()).await.unwrap();
            let end = listed.into_inner().conversations[0].paused_until.map_or_else(Time::now, Time::from);
            end.since(Time::now()).as_secs().div_ceil(600) * 10
        };
        assert_eq!([minutes_left_after("bot", 90).await, minutes_left_after("bot", 10).await], [90, 10]);
        albumd.send(SOURCE, [staff_says("staff", 2)]).await;
        albumd.client("reader").message_when("staff", |_| true).await;
        for (holder, asked, left) in
            [("bot", 90, 90), ("bot", 10, 60), ("admin", 30, 30), ("bot", 10, 30), ("bot", 0, 0)]
        {
            assert_eq!(minutes_left_after(holder, asked).await, left, "{holder} asks for {asked}");
        }
    }
}

#[tokio::test]
async fn a_release_overrules_what_staff_had_written_by_then() {
    let albumd = with(Database::Sqlite, &consumer("bot", &["pause_after_staff = '1ms'"])).await;
    let bot = albumd.client("bot");
    albumd.send(SOURCE, [says("question", 1)]).await;
    let job = bot.claim().await;
    bot.begin_send(&job).await.unwrap();
    albumd.send(SOURCE, [staff_says("one moment", 2)]).await;
    bot.await_staleness(&job).await;
    bot.end_send(&job, pb::SendResult::Unknown, "").await.unwrap();
    let review = bot.await_reviews(false, 1).await.remove(0);
    albumd.client("admin").resolve(&review, pb::ReviewAction::Release, "").await.unwrap();
    let again = bot.claim().await;
    let extend = pb::ExtendLeaseRequest { lease_id: again.lease_id.clone(), ..Default::default() };
    assert_ne!(bot.work().extend_lease(extend).await.unwrap().into_inner().stale(), Staleness::StaffAnswered);
    albumd.send(SOURCE, [staff_says("here it is", 3)]).await;
    assert_eq!(bot.await_staleness(&again).await, Staleness::StaffAnswered);
}

#[tokio::test]
async fn a_staff_message_that_is_dated_far_ahead_answers_nothing_that_comes_after_it() {
    let albumd = with(Database::Sqlite, &consumer("bot", &["pause_after_staff = '1ms'"])).await;
    let in_a_minute = (Time::now() + std::time::Duration::from_secs(60)).to_string();
    let staff = staff_says("staff", 0).with("data.sent_at", "2099-01-01T00:00:00Z");
    albumd.send(SOURCE, [staff, says("question", 0).with("data.sent_at", in_a_minute)]).await;
    let bot = albumd.client("bot");
    bot.begin_if_current(&bot.claim().await).await.unwrap();
}

#[tokio::test]
async fn a_pause_holds_one_conversation_through_a_restart_and_ends_by_itself() {
    for (database, keys) in Database::each().zip(["max_attempts = 1", TURNS]) {
        let mut albumd = with(database, &consumer("bot", &[keys])).await;
        let bot = albumd.client("bot");
        albumd.send(SOURCE, [says("a", 1)]).await;
        let job = bot.claim().await;
        bot.pause("chat", "", 3600).await.unwrap();
        assert_eq!(bot.await_staleness(&job).await, Staleness::Paused);
        assert_refused(bot.begin_send(&job).await, Code::FailedPrecondition, "paused");

        albumd.kill("albums");
        albumd.start("albums").await;
        let bot = albumd.client("bot");
        albumd.send(SOURCE, [says("b", 2).with("data.conversation_id", "other")]).await;
        assert_eq!((carried(&bot.claim().await), bot.claim_ready().await), (vec!["b"], vec![]));
        assert_eq!(bot.await_jobs(JobState::Waiting, 1).await[0].waits_for(), JobWait::Pause);

        bot.pause("chat", "bot", 1).await.unwrap();
        let again = bot.claim().await;
        assert_eq!((carried(&again), &again.turn_id), (vec!["a"], &job.turn_id));
    }
}

#[tokio::test]
async fn a_pause_needs_a_whole_scope_a_sound_duration_and_a_token_that_may() {
    let albumd = with(Database::Sqlite, &(consumer("bot", &[]) + &consumer("archive", &[]))).await;
    let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
    assert_refused(admin.pause("", "", 1).await, Code::InvalidArgument, "lacks its conversation_id");
    assert_refused(admin.pause("chat", "", -1).await, Code::InvalidArgument, "duration: it is negative");
    assert_refused(admin.pause("chat", "", 31 * 24 * 3600).await, Code::InvalidArgument, "duration: it is longer");
    assert_refused(admin.pause("chat", "nobody", 1).await, Code::NotFound, "consumer");
    assert_refused(bot.pause("chat", "archive", 1).await, Code::PermissionDenied, "only for itself");
    assert_refused(albumd.client("reader").pause("chat", "", 1).await, Code::PermissionDenied, "admin_tokens");

    let scope = Some(pb::Scope { conversation_id: "chat".into(), ..Default::default() });
    let request = pb::CreateTokenRequest { scope, work_queues: true, ..Default::default() };
    let token = admin.api().create_token(request).await.unwrap().into_inner().token;
    let scoped = crate::support::Client::new(albumd.albums_port, &token);
    assert_refused(scoped.pause("other", "", 1).await, Code::PermissionDenied, "outside");
    scoped.pause("chat", "archive", 3600).await.unwrap();

    albumd.send(SOURCE, [says("a", 1)]).await;
    let job = bot.claim().await;
    assert_eq!(albumd.client("archive").claim_ready().await, []);
    let too_long = pb::ExtendLeaseRequest { lease_id: job.lease_id, lease: seconds(5), wait: seconds(6) };
    assert_refused(bot.work().extend_lease(too_long).await, Code::InvalidArgument, "wait: it is longer than 5");
}

#[tokio::test]
async fn a_consumer_can_leave_out_groups_and_old_messages_and_a_choice_does_not_wait() {
    for database in Database::each() {
        let keys = ["chats = 'direct', max_age = '1h', ordered = true, turn_gap = '1h'"];
        let albumd = with(database, &consumer("bot", &keys)).await;
        let (bot, now) = (albumd.client("bot"), |event: Value| event.with("data.sent_at", Time::now().to_string()));
        let in_group =
            |event: Value| now(event).with("data.conversation_id", "g").with("data.conversation_type", "Group");
        let new = now(says("new", 0));
        let whole_album = in_group(photo("group album", 1)).with("data.album.total", 1);
        let choice = now(says("choice", 0)).with("data.choice.id", "yes");
        albumd.send(SOURCE, [in_group(says("group", 0)), whole_album, says("old", 0), new, choice]).await;
        assert_eq!(carried(&bot.claim().await), ["new", "choice"]);
        assert_eq!(bot.find_jobs(Default::default()).await.len(), 2);

        let messages = bot.messages(Default::default()).await;
        for message in
            messages.into_iter().filter(|message| !["new", "choice"].contains(&&*message.provider_message_id))
        {
            let subject = Some(pb::find_decisions_request::Subject::MessageId(message.id));
            let found = bot.queues().find_decisions(pb::FindDecisionsRequest { subject, ..Default::default() }).await;
            assert_eq!(found.unwrap().into_inner().decisions[0].why_no_job(), NoJobReason::Filtered);
        }
    }
}

#[tokio::test]
async fn the_arrival_orders_messages_of_one_time_as_their_turn_does() {
    let albumd = with(Database::Sqlite, &consumer("bot", &[TURNS])).await;
    let (bot, ids) = (albumd.client("bot"), ["f", "b", "e", "a", "d", "c"]);
    albumd.send(SOURCE, [Value::from_iter(ids.map(|id| says(id, 1)))]).await;
    assert_eq!(carried(&bot.claim().await), ids);
    let mut listed = albumd.client("reader").messages(Default::default()).await;
    listed.sort_by_key(|message| message.arrival);
    assert_eq!(provider_ids(&listed), ids);
}

#[tokio::test]
async fn messages_are_listed_by_thread() {
    for database in Database::each() {
        let albumd = with(database, &consumer("bot", &[])).await;
        let bot = albumd.client("bot");
        let in_topic = |id, second| says(id, second).with("data.thread_id", "topic");
        let elsewhere = in_topic("elsewhere", 5).with("data.conversation_id", "other");
        albumd.send(SOURCE, [says("a", 1), in_topic("b", 2), says("c", 3), in_topic("d", 4), elsewhere]).await;
        let scope = bot.await_jobs(JobState::Waiting, 5).await.remove(0).scope;
        let of = |thread: &str| pb::ListMessagesRequest {
            scope: scope.clone(),
            thread_id: Some(thread.into()),
            page_size: 1,
            ..Default::default()
        };
        assert_eq!(provider_ids(&bot.messages(of("")).await), ["c", "a"]);
        assert_eq!(provider_ids(&bot.messages(of("topic")).await), ["d", "b"]);
        let whole_chat = pb::ListMessagesRequest { thread_id: None, ..of("") };
        assert_eq!(provider_ids(&bot.messages(whole_chat).await), ["d", "c", "b", "a"]);
        let listed = bot
            .api()
            .list_conversations(pb::ListConversationsRequest { scope: scope.clone(), ..Default::default() })
            .await;
        assert_eq!(
            listed.unwrap().into_inner().conversations.remove(0).latest_message.unwrap().provider_message_id,
            "d"
        );
        let unscoped = bot.api().list_messages(pb::ListMessagesRequest { scope: None, ..of("") }).await;
        assert_refused(unscoped, Code::InvalidArgument, "lacks its provider");
    }
}

#[tokio::test]
async fn the_command_line_pauses_and_says_what_became_of_each_job() {
    let albumd = with(Database::Sqlite, &consumer("bot", &[AFTER_STAFF])).await;
    let bot = albumd.client("bot");
    albumd.send(SOURCE, [says("thanks", 1)]).await;
    let skip = pb::CompleteJobRequest { lease_id: bot.claim().await.lease_id, note: "only thanks".into() };
    bot.work().complete_job(skip).await.unwrap();
    albumd.send(SOURCE, [says("answered", 2), staff_says("staff", 3), says("held", 4)]).await;
    bot.await_jobs(JobState::Dismissed, 1).await;
    eventually("the held job", async || {
        albumd.sh("jobs -w acme").await.contains("waiting (paused until").then_some(())
    })
    .await;

    let says_all = async |command: &str, phrases: &[&str]| {
        let printed = albumd.sh(&format!("{command} -w acme")).await;
        assert!(phrases.iter().all(|phrase| printed.contains(phrase)), "{printed}");
    };
    says_all("jobs", &["completed (skipped)", "only thanks", "staff answered it"]).await;
    says_all("explain thanks", &["completed (skipped)", "note: only thanks"]).await;
    says_all("explain answered", &["dismissed", "staff answered it"]).await;
    says_all("explain held", &["waiting (paused until"]).await;
    says_all("status", &["Pauses hold 1 job", "in-house shop chat", "1 answered by staff, 1 skipped", "only thanks"])
        .await;

    says_all("resume chat", &["Resumed in-house shop chat."]).await;
    let job = bot.claim().await;
    says_all("resume chat", &["was not paused"]).await;
    says_all("pause in-house shop chat --for 2h", &["Paused in-house shop chat until"]).await;
    assert_eq!(bot.await_staleness(&job).await, Staleness::Paused);
    let mut as_the_bot = albumd.command(&["pause", "chat", "--for", "5m", "-w", "acme"]);
    as_the_bot.env("ALBUMD_TOKEN", token("acme", "bot"));
    assert!(printed(finish(as_the_bot).await).contains("An earlier pause lasts until"));
    assert_fails(albumd.attempt("pause chta -w acme").await, 3, "no conversation has the id");
    assert_fails(albumd.attempt("pause chat --for 31days -w acme").await, 2, "at most 30 days");

    albumd.send(SOURCE, [says("hello", 1).with("data.conversation_id", "15550100002")]).await;
    bot.claim().await;
    says_all("pause +1-555-010-0002", &["Paused in-house shop 15550100002"]).await;
}
