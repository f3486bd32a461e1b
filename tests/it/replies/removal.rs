//! Erasure and retention reach replies and their files.

use albumd_proto::v1::{self as pb, JobAction, JobState};

use super::rows::{Turn, play, two_at_a_time, usual, with_picture};
use crate::{
    stand_ins::{Fault, Kind, Shop},
    support::{Database, eventually, files::DOWNLOADS},
};

const PRIVATE: &str = "private words";

async fn bring_to(turn: &Turn<'_>, state: JobState) {
    if state == JobState::Sending {
        return turn.reply_under_a_limit(with_picture(PRIVATE)).await;
    }
    turn.chat.keep(if state == JobState::Dead { Fault::Refuse } else { Fault::None });
    turn.reply_with(with_picture(PRIVATE)).await;
    turn.ends(state).await;
}

async fn await_no_trace(shop: &Shop) {
    eventually("the files to go", async || shop.albumd.stored_files().is_empty().then_some(())).await;
    shop.albumd.await_gone(PRIVATE).await;
    assert!(!shop.albumd.logs().contains(PRIVATE));
}

#[tokio::test]
async fn erasing_a_conversation_reaches_its_sent_dead_and_waiting_replies() {
    let _guard = two_at_a_time().await;
    for database in Database::each() {
        let shop = Shop::open(database, &Kind::ALL, DOWNLOADS).await;
        // On SQLite, one erasure would keep another from emptying the log.
        let erasing = tokio::sync::Mutex::new(());
        for state in [JobState::Completed, JobState::Dead, JobState::Sending] {
            play(&shop, usual(&Kind::ALL), async |turn| {
                bring_to(&turn, state).await;
                assert!(!shop.albumd.stored_files().is_empty());
                let pb::Scope { provider, account_id, conversation_id } = turn.job.messages[0].scope.clone().unwrap();
                let _alone = erasing.lock().await;
                shop.albumd.sh_json(&format!("erase conversation {provider} {account_id} {conversation_id}")).await;
                // A late echo must not bring the words back.
                for seen in turn.chat.seen() {
                    turn.chat.reports_as_usual(&seen).await;
                }
            })
            .await;
        }
        await_no_trace(&shop).await;
        assert_eq!(shop.bot.messages(Default::default()).await, []);
    }
}

#[tokio::test]
async fn dismissal_and_retention_remove_replies() {
    let _guard = two_at_a_time().await;
    for database in Database::each() {
        let mut shop = Shop::open(database, &Kind::ALL, DOWNLOADS).await;
        play(&shop, usual(&Kind::ALL), async |turn| bring_to(&turn, JobState::Dead).await).await;
        let (filter, action) = (Some(Default::default()), JobAction::Dismiss.into());
        let request = pb::ResolveDeadJobsRequest { filter, action, ..Default::default() };
        shop.albumd.client("admin").queues().resolve_dead_jobs(request).await.unwrap();
        shop.albumd.check_reply_files_now().await;
        eventually("the files to go", async || shop.albumd.stored_files().is_empty().then_some(())).await;

        play(&shop, usual(&Kind::ALL), async |turn| bring_to(&turn, JobState::Completed).await).await;
        assert!(shop.albumd.stores(PRIVATE).await);
        shop.albumd.configure("retention = { messages = '1s', feed = '1s', deliveries = '1s' }");
        shop.albumd.reload("albums").await;
        shop.albumd.reload("intake").await;
        await_no_trace(&shop).await;
    }
}
