//! What providers say later about the messages that they took.

use albumd_proto::v1::{self as pb, ReceiptState};

use super::rows::{ANSWER, Turn, play, two_at_a_time, usual};
use crate::{
    stand_ins::{Kind, Kind::*, Report, Report::*, Shop},
    support::{Database, eventually},
};

const WITH_FAILURES: [Kind; 4] = [WhatsApp, Twilio, Evolution, Waha];

/// The sent message, after these reports.
async fn after(turn: &Turn<'_>, reports: &[Report]) -> pb::Message {
    turn.chat.change(|chat| chat.is_reported = false);
    turn.reply(ANSWER).await;
    assert_eq!(turn.is_answered_once().await.receipt.unwrap().state(), ReceiptState::Accepted);
    for report in reports {
        turn.chat.reports(&turn.chat.seen()[0], *report).await;
    }
    turn.customer_adds("Thank you").await;
    turn.is_answered_once().await
}

async fn ends_as(turn: Turn<'_>, reports: &[Report], state: ReceiptState) {
    assert_eq!(after(&turn, reports).await.receipt.unwrap().state(), state, "in {:?}", turn.chat);
}

#[tokio::test]
async fn reports_change_the_one_message_in_any_order() {
    let _guard = two_at_a_time().await;
    for database in Database::each() {
        let shop = Shop::open(database, &Kind::ALL, "workspaces.acme.consumers.bot.pause_after_staff = '1h'").await;
        play(&shop, Kind::with_variants(), an_echo_is_the_same_message_and_pauses_nothing).await;

        let with_failures = || Kind::with_variants().filter(|(kind, _)| WITH_FAILURES.contains(kind));
        let (backwards, failed_first) = ([Read, Delivered, Sent, Echo, Delivered], [Failed, Delivered, Failed]);
        tokio::join!(
            play(&shop, with_failures(), async |turn| ends_as(turn, &backwards, ReceiptState::Read).await),
            play(&shop, with_failures(), async |turn| ends_as(turn, &failed_first, ReceiptState::Delivered).await),
            play(&shop, usual(&[Messenger]), async |turn| ends_as(turn, &[Delivered], ReceiptState::Delivered).await),
            play(&shop, usual(&[Messenger, Instagram]), async |turn| ends_as(turn, &backwards, ReceiptState::Read)
                .await),
        );
        play(&shop, usual(&WITH_FAILURES), a_failure_after_a_success_is_shown_and_counted).await;
        let problems = shop.bot.status().await.unwrap().problems;
        assert!(problems.iter().any(|problem| problem.kind == "replies_failed"), "{problems:?}");
    }
}

async fn an_echo_is_the_same_message_and_pauses_nothing(turn: Turn<'_>) {
    assert_eq!(after(&turn, &[Echo, Echo]).await.edited_at, None);
    assert_eq!(turn.shop.turn(&turn.chat).await.messages[0].text, "Thank you");
}

async fn a_failure_after_a_success_is_shown_and_counted(turn: Turn<'_>) {
    let message = after(&turn, &[Failed, Sent, Failed]).await;
    let receipt = message.receipt.unwrap();
    assert!(receipt.state() == ReceiptState::Failed && !receipt.cause.is_empty(), "{receipt:?} in {:?}", turn.chat);
    let activity = eventually("the source's figures", async || {
        turn.shop.bot.status().await.unwrap().sources.into_iter().find(|source| source.name == message.source)?.activity
    });
    let activity = activity.await;
    assert_eq!((activity.failed_replies, activity.last_failed_reply), (1, message.id));
}
