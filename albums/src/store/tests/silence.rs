//! The stored times by which a turn ends.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::{db::Scratch, sql, time::Time};

use super::fixture::{Fixture, acme, child, message, scope, standalone};
use crate::{
    rules::{
        albums::{SourceId, SourceReport},
        jobs::{ConsumerPolicy, TurnState},
        workspace::WorkspaceRules,
    },
    store::{
        database::Database,
        tables::{conversations, watermarks},
    },
};

#[tokio::test]
async fn a_message_that_is_relayed_late_does_not_lengthen_the_silence() {
    for fixture in Fixture::each().await {
        let conversation = scope().key(&acme());
        for (first, thread) in [(10, ""), (20, "topic")] {
            let at = |second| message(first + second, None, |content| content.thread_id = thread.into());
            fixture.apply([at(5), at(1)]).await;
            fixture.apply([at(2)]).await;
            let key = conversation.thread(thread);
            let heard_at = conversations::heard_at(&mut fixture.conn().await, [(conversation, key)].into()).await;
            assert_eq!(heard_at.unwrap()[&key], Time::from_seconds(first + 5));
        }
    }
}

#[tokio::test]
async fn a_message_under_a_clock_that_was_ahead_delays_no_later_turn() {
    for fixture in Fixture::each().await {
        let conversation = scope().key(&acme());
        for (now, thread) in [(10, ""), (20, "topic")] {
            let at = |second| message(second, None, |content| content.thread_id = thread.into());
            fixture.apply([at(now + 3600)]).await;
            fixture.apply([at(now)]).await;
            let key = conversation.thread(thread);
            let heard_at = conversations::heard_at(&mut fixture.conn().await, [(conversation, key)].into()).await;
            assert_eq!(heard_at.unwrap()[&key], Time::from_seconds(now));
        }
    }
}

#[tokio::test]
async fn a_source_that_no_report_has_listed_has_the_shared_watermark() {
    for fixture in Fixture::each().await {
        let (database, applied_through) = (Database::new(fixture.store.db.clone()), Time::from_seconds(7));
        let report = SourceReport::shared(Time::from_seconds(8), applied_through);
        database.store_reports(Some(report), &BTreeMap::new()).await.unwrap();
        let new = SourceId { workspace: acme(), source: "new".into() };
        let found = watermarks::load(&mut fixture.conn().await, [new.clone()].into()).await.unwrap();
        assert_eq!(found[&new].applied_through, applied_through);
    }
}

#[tokio::test]
async fn only_a_timer_lets_a_turn_go_at_once_by_a_report_that_is_ahead_of_its_messages() {
    let cases = [(|| standalone(1)) as fn() -> _, || child(1, 1), || child(1, 2)];
    for (relayed, expected) in cases.into_iter().zip([TurnState::Delayed, TurnState::Delayed, TurnState::Ready]) {
        for scratch in Scratch::each() {
            let bot = ConsumerPolicy { ordered: true, turn_gap: Some(Duration::from_secs(30)), ..Default::default() };
            let rules =
                WorkspaceRules { name: acme(), policy: Default::default(), consumers: [("bot".into(), bot)].into() };
            let fixture = Fixture::with_rules(scratch, rules).await;
            let ahead = Time::from_seconds(1000);
            fixture.database.store_reports(Some(SourceReport::shared(ahead, ahead)), &BTreeMap::new()).await.unwrap();
            fixture.apply([relayed()]).await;
            fixture.fire_timers(1000).await;
            let (state,): (i64,) =
                fixture.conn().await.one(sql!("SELECT CAST(state AS BIGINT) FROM turns")).await.unwrap();
            assert_eq!(state, expected as i64);
        }
    }
}
