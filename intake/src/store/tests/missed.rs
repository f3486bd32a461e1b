//! Copies from history that count as live.

use std::time::Duration;

use albumd_platform::{sql, time::Time};
use albumd_proto::v1::Origin;
use serde_json::{Value, json};

use super::fixture::{Fixture, event, fixtures, received};
use crate::{
    message::Incoming,
    store::{Work, forget_old_outbound},
};

fn copy(id: &str, direction: &str, age: u64) -> Value {
    let sent_at = (Time::now() - Duration::from_secs(age)).to_string();
    json!({ "id": id, "text": id, "direction": direction, "sent_at": sent_at })
}

fn history<const N: usize>(copies: [Value; N]) -> Value {
    event("conversation.history", json!({ "messages": Vec::from(copies) }))
}

impl Fixture {
    /// Those of these messages that are live, in the order of their arrivals.
    async fn live<'a>(&self, ids: &[&'a str]) -> Vec<&'a str> {
        let mut live = Vec::new();
        for id in ids {
            let child = self.message(id).await.unwrap().view().unwrap();
            assert_eq!(child.live.is_none(), child.message.unwrap().origin() == Origin::History);
            live.extend(child.live.map(|receipt| (receipt.arrival, *id)));
        }
        live.sort_unstable();
        live.into_iter().map(|(_, id)| id).collect()
    }
}

#[tokio::test]
async fn recent_copies_after_the_last_outbound_message_are_live_once_and_in_written_order() {
    for fixture in fixtures().await {
        let inbound = |id, age| copy(id, "inbound", age);
        let copies = [inbound("last", 10), inbound("answered", 90), inbound("first", 30), copy("ours", "outbound", 60)];
        fixture.deliver([history(copies)]).await;
        assert_eq!(fixture.live(&["last", "answered", "first", "ours"]).await, ["first", "last"]);

        fixture.deliver([history([inbound("late", 70), inbound("old", 700)]), received("first")]).await;
        assert_eq!(fixture.live(&["last", "late", "old", "first"]).await, ["first", "last"]);
    }
}

#[tokio::test]
async fn a_copy_is_judged_once_and_an_outbound_message_is_remembered_while_it_matters() {
    for fixture in fixtures().await {
        let db = &fixture.store.db;
        let body = history([copy("answered", "inbound", 90)]);
        fixture.deliver([body.clone(), history([copy("ours", "outbound", 60)])]).await;
        let count =
            async || fixture.conn().await.one::<(i64,)>(sql!("SELECT count(*) FROM last_outbound")).await.unwrap();
        forget_old_outbound(db).await.unwrap();
        assert_eq!(count().await, (1,));
        db.execute(sql!("UPDATE last_outbound SET sent_at = sent_at - ?", Duration::from_mins(10))).await.unwrap();
        forget_old_outbound(db).await.unwrap();
        assert_eq!(count().await, (0,));

        fixture.commit([Work::Delivery(Incoming { replayed: true, ..fixture.incoming(&body) })]).await;
        assert!(fixture.live(&["answered"]).await.is_empty());
    }
}

#[tokio::test]
async fn what_an_earlier_format_may_have_seen_answered_stays_history() {
    for fixture in fixtures().await {
        let upgrade =
            "INSERT INTO upgrades (workspace, last_arrival, last_time, read_through) VALUES ('acme', 1, ?, 0)";
        fixture.store.db.execute(sql!(upgrade, Time::now() - Duration::from_mins(1))).await.unwrap();
        fixture.deliver([history([copy("before", "inbound", 90), copy("after", "inbound", 30)])]).await;
        assert_eq!(fixture.live(&["before", "after"]).await, ["after"]);
    }
}
