//! What the relay is handed.

use super::fixture::{Fixture, fixtures, id, received};
use crate::store::begin_relay;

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

#[tokio::test]
async fn an_entry_has_its_message_as_it_is_now_even_if_a_later_entry_is_left_out() {
    for fixture in fixtures().await {
        fixture.deliver(["a", "b", "c", "d"].map(received)).await;
        fixture.store.erase_messages(vec![id("b")]).await.unwrap();
        let expected = [Some("a".into()), None, Some("c".into())];
        assert_eq!(next_batch(&fixture, 3).await, expected);
        assert_eq!(next_batch(&fixture, 3).await, expected, "a retry");
    }
}
