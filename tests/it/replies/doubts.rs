//! Sends whose outcome the provider's answer leaves unknown.

use std::time::Duration;

use albumd_proto::v1::{JobState, ReviewAction, ReviewCause};
use futures::future::{join_all, join3};

use super::rows::{
    ANSWER, Turn, assert_no_credential_is_shown, long_text, play, poll, two_at_a_time, usual, with_picture,
};
use crate::{
    stand_ins::{Fault, Kind, Kind::*, Report, Shop, Variant},
    support::{Database, files::picture},
};

/// The sorts of chat in which a report follows each message, or in which a repeat is safe.
fn self_settling() -> impl Iterator<Item = (Kind, Variant)> {
    Kind::with_variants().filter(|sort| !matches!(sort.0, Telegram | Line | UnifyPort) || sort.1 == Variant::NoToken)
}

async fn settles(turn: Turn<'_>, fault: Fault) {
    turn.chat.script([fault]);
    turn.reply(ANSWER).await;
    turn.await_tries(1).await;
    turn.is_answered_once().await;
}

#[tokio::test]
async fn an_unknown_send_settles_itself_where_the_provider_allows() {
    let _guard = two_at_a_time().await;
    for database in Database::each() {
        let shop = Shop::open(database, &Kind::ALL, "").await;
        let faults = [Fault::FailAfterAccepting, Fault::ReportThenHangUp, Fault::ReportThenAnswer];
        let by_a_report =
            faults.map(|fault| play(&shop, self_settling(), async move |turn| settles(turn, fault).await));
        let repeatable = [(Line, Variant::Usual), (Line, Variant::NoToken), (Generic, Variant::Usual)];
        tokio::join!(
            join_all(by_a_report),
            play(&shop, repeatable, async |turn| settles(turn, Fault::FailBeforeAccepting).await),
            play(&shop, usual(&[Twilio, Evolution, Waha]), a_look_up_settles_it),
            play(&shop, [(Telegram, Variant::Business), (UnifyPort, Variant::Usual)], an_unpromised_echo_settles_it),
        );
        assert_no_credential_is_shown(&shop).await;
    }
}

async fn a_look_up_settles_it(turn: Turn<'_>) {
    turn.chat.change(|chat| chat.is_reported = false);
    settles(turn, Fault::HangUpAfterAccepting).await;
}

async fn an_unpromised_echo_settles_it(turn: Turn<'_>) {
    turn.chat.script([Fault::HangUpAfterAccepting]);
    turn.reply(ANSWER).await;
    turn.chat.await_texts(1).await;
    turn.chat.reports(&turn.chat.seen()[0], Report::Echo).await;
    turn.is_answered_once().await;
}

/// That a person is asked after 30 seconds is tested with the rules. Here it takes about three.
#[tokio::test]
async fn an_unknown_send_that_nothing_settles_goes_to_a_person() {
    let _guard = two_at_a_time().await;
    let shop = Shop::open(Database::postgres().unwrap_or(Database::Sqlite), &Kind::ALL, "").await;
    let unrepeatable = || usual(&Kind::ALL).filter(|(kind, _)| *kind != Generic);
    let rows = join3(
        play(&shop, self_settling(), late_evidence_closes_the_review),
        play(&shop, unrepeatable(), a_release_sends_that_part_and_the_rest),
        play(&shop, unrepeatable(), a_dismissal_sends_nothing_and_removes_the_files),
    );
    shop.albumd.with_short_reply_waits(Duration::from_secs(3), rows).await;
    assert_no_credential_is_shown(&shop).await;
}

/// The provider takes the first part, hangs up, and says nothing more.
fn keep_silent(turn: &Turn<'_>) {
    turn.chat.change(|chat| (chat.is_reported, chat.is_listed) = (false, false));
    turn.chat.script([Fault::HangUpAfterAccepting]);
}

async fn late_evidence_closes_the_review(turn: Turn<'_>) {
    keep_silent(&turn);
    turn.chat.keep(Fault::FailBeforeAccepting);
    turn.reply(ANSWER).await;
    turn.await_tries(1).await;
    turn.ends(JobState::InReview).await;
    turn.review(ReviewCause::SendUnconfirmed).await;

    turn.chat.keep(Fault::None);
    turn.chat.reports_as_usual(&turn.chat.seen()[0]).await;
    turn.job_when(|job| job.state() != JobState::InReview).await;
    turn.is_answered_once().await;
    assert_eq!(turn.open_reviews().await, []);
}

async fn a_release_sends_that_part_and_the_rest(turn: Turn<'_>) {
    keep_silent(&turn);
    turn.reply_with(with_picture(&long_text())).await;
    turn.await_tries(1).await;
    turn.ends(JobState::InReview).await;
    let [first] = &turn.chat.seen()[..] else { panic!("{:?} has seen more than the part in doubt", turn.chat) };

    let review = turn.review(ReviewCause::SendUnconfirmed).await;
    turn.shop.albumd.client("admin").resolve(&review, ReviewAction::Release, "").await.unwrap();
    assert_eq!(turn.ends(JobState::Completed).await.attempts, 1);
    assert!(turn.files_seen() == [(); 2].map(|()| picture(&long_text())), "{:?}", turn.chat.seen());
    assert_eq!(turn.words_seen(), format!("{} {}", first.text.trim().replace('\n', " "), long_text()).trim());
}

async fn a_dismissal_sends_nothing_and_removes_the_files(turn: Turn<'_>) {
    let name = format!("dismissed in {:?}", turn.chat);
    let is_stored =
        || turn.shop.albumd.stored_files().iter().flat_map(std::fs::read).any(|file| file == picture(&name));
    keep_silent(&turn);
    turn.reply_with(with_picture(&name)).await;
    turn.await_tries(1).await;
    turn.ends(JobState::InReview).await;
    assert!(is_stored());

    let review = turn.review(ReviewCause::SendUnconfirmed).await;
    turn.shop.albumd.client("admin").resolve(&review, ReviewAction::Dismiss, "").await.unwrap();
    turn.ends(JobState::Dismissed).await;
    turn.shop.albumd.check_reply_files_now().await;
    poll("the file to go", async || (!is_stored()).then_some(())).await;
    assert_eq!(turn.chat.seen().len(), 1);
}
