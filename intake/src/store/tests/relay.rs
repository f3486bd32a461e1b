//! What the relay is handed, from memory or from the database.

use albumd_platform::sql;

use super::fixture::{Fixture, fixtures, id, received};
use crate::store::{Store, begin_relay};

/// The provider's id of each message that the next batch would send. An erased one is `None`.
async fn next_batch(fixture: &Fixture, limit: usize) -> Vec<Option<String>> {
    let mut sent = Vec::new();
    let mut take = |_, _, view: Option<albumd_proto::relay::v1::Child>| {
        sent.push(view.map(|view| view.message.unwrap().provider_message_id));
        true
    };
    // PostgreSQL frees the last batch's lock a moment after it has been dropped.
    while !begin_relay(&[(&fixture.store, &fixture.source)], limit, &mut take).await.unwrap().has(0) {}
    sent
}

async fn another_process(fixture: &Fixture) -> std::sync::Arc<Store> {
    Store::open(&fixture.store.db, &fixture.store.workspace, &fixture.store.settings).await.unwrap()
}

#[tokio::test]
async fn a_change_that_this_process_committed_is_not_read_back() {
    for fixture in fixtures().await {
        fixture.deliver([received("a")]).await;
        fixture.store.db.execute(sql!("DELETE FROM messages")).await.unwrap();
        assert_eq!(next_batch(&fixture, 10).await, [Some("a".into())]);
    }
}

#[tokio::test]
async fn another_processs_erasure_wins_over_memory_even_past_the_end_of_the_batch() {
    for fixture in fixtures().await {
        fixture.deliver(["a", "b", "c", "d"].map(received)).await;
        another_process(&fixture).await.erase_messages(vec![id("b")]).await.unwrap();
        let expected = [Some("a".into()), None, Some("c".into())];
        assert_eq!(next_batch(&fixture, 3).await, expected);
        assert_eq!(next_batch(&fixture, 3).await, expected, "a retry");
    }
}
