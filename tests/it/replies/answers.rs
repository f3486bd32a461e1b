//! What follows when a provider says that it has not sent a part.

use albumd_proto::v1::{self as pb, JobState};

use super::rows::{ANSWER, Turn, assert_no_credential_is_shown, long_text, play, two_at_a_time, usual, with_picture};
use crate::{
    stand_ins::{Fault, Kind, Kind::*, Shop},
    support::{Database, files::picture},
};

#[tokio::test]
async fn a_refusal_is_waited_out_or_makes_the_job_dead() {
    let _guard = two_at_a_time().await;
    for database in Database::each() {
        let shop = Shop::open(database, &Kind::ALL, "").await;
        play(&shop, usual(&Kind::ALL), a_requeue_sends_only_the_parts_that_are_left).await;
        play(&shop, usual(&Kind::ALL), refused_credentials_make_the_job_dead).await;
        play(&shop, usual(&[Line]), line_uses_a_reply_token_once).await;
        play(&shop, usual(&[Line]), line_pushes_when_its_token_has_expired).await;
        play(&shop, usual(&Kind::ALL), a_rate_limit_is_waited_out_without_the_worker).await;
        play(&shop, usual(&Kind::ALL), another_accounts_limit_delays_nothing).await;
        assert_no_credential_is_shown(&shop).await;
    }
}

async fn a_requeue_sends_only_the_parts_that_are_left(turn: Turn<'_>) {
    // LINE and a gateway of one's own can take all of this in one call.
    let taken = usize::from(!matches!(turn.chat.kind(), Line | Generic));
    turn.chat.script(vec![Fault::None; taken]);
    turn.chat.keep(Fault::Refuse);
    turn.reply_with(with_picture(&long_text())).await;
    let reason = turn.ends(JobState::Dead).await.last_error;
    assert!(["blocked", "exist", "WhatsApp", "400", "403"].iter().any(|word| reason.contains(word)), "{reason}");
    assert!(taken == 0 || reason.starts_with(&format!("part {} of ", taken + 1)), "{reason}");
    assert_eq!(turn.chat.seen().len(), taken);

    turn.chat.keep(Fault::None);
    turn.shop.albumd.client("admin").requeue(&turn.job, "bot").await.unwrap();
    turn.ends(JobState::Completed).await;
    assert!(turn.words_seen() == long_text() && turn.files_seen() == [picture(&long_text())]);
}

async fn refused_credentials_make_the_job_dead(turn: Turn<'_>) {
    turn.chat.keep(Fault::RefuseCredentials);
    turn.reply(ANSWER).await;
    assert_ne!(turn.ends(JobState::Dead).await.last_error, "");
    assert!(turn.chat.seen().is_empty() && turn.own_messages().await.is_empty());
}

fn used_tokens(turn: &Turn<'_>) -> Vec<bool> {
    turn.chat.seen().iter().map(|seen| seen.fields["replyToken"].is_string()).collect()
}

async fn line_uses_a_reply_token_once(turn: Turn<'_>) {
    // One call takes five messages at most.
    let files = vec![with_picture("one of six").files.remove(0); 6];
    turn.reply_with(pb::Reply { files, ..Default::default() }).await;
    turn.ends(JobState::Completed).await;
    let used = used_tokens(&turn);
    assert!(used[0] && used.len() > 1 && !used[1..].contains(&true), "{used:?}");
}

async fn line_pushes_when_its_token_has_expired(turn: Turn<'_>) {
    turn.chat.change(|chat| chat.has_fresh_tokens = false);
    turn.reply(ANSWER).await;
    turn.is_answered_once().await;
    assert_eq!((used_tokens(&turn), turn.chat.state().tries.len()), (vec![false], 2));
}

async fn a_rate_limit_is_waited_out_without_the_worker(turn: Turn<'_>) {
    turn.chat.change(|chat| chat.retry_after = 2);
    turn.chat.script([Fault::NotNow]);
    turn.reply(ANSWER).await;
    turn.is_answered_once().await;
    let [(first, _), (second, _)] = turn.chat.state().tries[..] else { panic!("expected two tries") };
    assert!(!matches!(turn.chat.kind(), Telegram | Generic) || (second - first).as_secs() >= 2);
}

async fn another_accounts_limit_delays_nothing(turn: Turn<'_>) {
    let limited = turn.at_the_other_account().await;
    limited.chat.change(|chat| chat.retry_after = 3600);
    limited.reply_under_a_limit(pb::Reply { text: ANSWER.into(), ..Default::default() }).await;
    limited.job_when(|job| !job.last_error.is_empty()).await;
    turn.reply(ANSWER).await;
    turn.is_answered_once().await;
    assert_eq!(limited.jobs().await[0].state(), JobState::Sending);
}
