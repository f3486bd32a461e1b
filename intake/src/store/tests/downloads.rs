//! Which downloads a claim takes.

use albumd_platform::sql;

use super::fixture::{Fixture, fixtures, received};
use crate::message::Chat;

async fn queue_files(fixture: &Fixture, chat: &str, count: usize) {
    let in_chat = |number| {
        let mut event = received(&format!("{chat}-{number}"));
        event["data"]["conversation"]["id"] = chat.into();
        event["data"]["message"]["attachments"][0]["type"] = chat.into();
        event
    };
    fixture.deliver((0..count).map(in_chat)).await;
}

/// The chat of each file that one claim takes.
async fn claim(fixture: &Fixture, limit: usize, last_turn: &mut Chat) -> Vec<String> {
    let (queue, _) = fixture.store.download_queues().await.unwrap()[0];
    let claimed = fixture.store.claim_downloads(queue, limit, Some(last_turn)).await.unwrap().unwrap();
    claimed.into_iter().map(|download| download.file.kind.unwrap()).collect()
}

fn count(chats: &[String], wanted: &str) -> usize {
    chats.iter().filter(|chat| *chat == wanted).count()
}

#[tokio::test]
async fn chats_take_turns_at_single_slots_and_share_a_larger_claim() {
    for fixture in fixtures().await {
        for (chat, files) in [("early", 200), ("small", 5), ("late", 200)] {
            queue_files(&fixture, chat, files).await;
        }
        let (mut last_turn, mut singly) = (Chat(0), Vec::new());
        for _ in 0..6 {
            singly.extend(claim(&fixture, 1, &mut last_turn).await);
        }
        assert_eq!(["early", "small", "late"].map(|chat| count(&singly, chat)), [2, 2, 2]);

        let together = claim(&fixture, 30, &mut last_turn).await;
        assert_eq!(["early", "small", "late"].map(|chat| count(&together[..9], chat)), [3, 3, 3]);
        assert_eq!(together.len(), 30, "what the small chat leaves goes to the others");
    }
}

#[tokio::test]
async fn chats_that_wait_for_a_retry_take_no_turn_and_stop_no_claim() {
    for fixture in fixtures().await {
        for number in 0..200 {
            queue_files(&fixture, &format!("waiting-{number}"), 1).await;
        }
        fixture.store.db.execute(sql!("UPDATE downloads SET due_at = due_at + 3600000000")).await.unwrap();
        queue_files(&fixture, "large", 50).await;
        queue_files(&fixture, "small", 1).await;
        let (mut last_turn, mut claimed) = (Chat(0), Vec::new());
        for _ in 0..6 {
            claimed.extend(claim(&fixture, 1, &mut last_turn).await);
        }
        assert_eq!(["large", "small"].map(|chat| count(&claimed, chat)), [5, 1]);
    }
}
