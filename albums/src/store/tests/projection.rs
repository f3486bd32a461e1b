//! What relayed changes and timers leave in the database.

use albumd_platform::{position::Position, sql, time::Time};
use albumd_proto::v1::DecisionKind;

use super::fixture::{Fixture, album_id, child, erasure, message, message_id, standalone};
use crate::{rules::feed::Subject, store::tables::messages};

#[tokio::test]
async fn the_highest_revision_stays_and_a_repeat_announces_nothing() {
    for fixture in Fixture::each().await {
        for version in [2, 1, 2] {
            let revision = message(1, None, |content| {
                content.version = version;
                content.text = format!("text\0{version}");
            });
            fixture.apply([revision]).await;
        }
        assert_eq!(fixture.message(1).await.unwrap().text, "text\x002");
        assert_eq!(fixture.feed().await.len(), 1);
    }
}

#[tokio::test]
async fn a_timer_fires_at_its_watermark_and_where_a_batch_ends_changes_nothing() {
    for fixture in Fixture::each().await {
        fixture.apply([child(1, 2), child(2, 2), child(3, 2)]).await;
        fixture.fire_timers(4).await;
        assert_eq!(fixture.decisions().await, [(DecisionKind::Initial, 2)]);
        fixture.fire_timers(5).await;
        assert_eq!(fixture.decisions().await, [(DecisionKind::Initial, 2), (DecisionKind::Supplement, 1)]);
    }
}

#[tokio::test]
async fn a_report_from_before_the_clock_was_set_back_ends_no_later_wait() {
    for fixture in Fixture::each().await {
        let arrival = Position(Time::from_seconds(1).0);
        fixture.apply([child(1, 9)]).await;
        fixture.fire_timers_knowing(100, arrival.previous()).await;
        assert_eq!(fixture.decisions().await, []);
        fixture.fire_timers_knowing(100, arrival).await;
        assert_eq!(fixture.decisions().await, [(DecisionKind::Initial, 1)]);
    }
}

#[tokio::test]
async fn small_changes_load_a_bounded_part_of_the_large_messages_that_they_name() {
    for fixture in Fixture::each().await {
        let large = |number| message(number, None, |content| content.text = "t".repeat(1 << 20));
        fixture.apply((1..=20).map(large)).await;
        let ids = Vec::from_iter((0..=20).map(message_id));
        let prefix =
            messages::load_prefixes(&mut fixture.conn().await, std::slice::from_ref(&ids), 3 << 20).await.unwrap();
        assert_eq!((prefix.lengths[0], prefix.messages.len()), (4, 3));

        fixture.apply((1..=20).map(erasure)).await;
        assert_eq!(messages::summaries(&mut fixture.conn().await, ids.into_iter().collect()).await.unwrap().len(), 0);
    }
}

#[tokio::test]
async fn a_standalone_message_joins_its_album_and_keeps_its_decision() {
    for fixture in Fixture::each().await {
        fixture.apply([standalone(1)]).await;
        fixture.apply([message(1, Some(2), |content| content.version = 2), child(2, 2)]).await;
        let first = Subject::Message(message_id(1));
        assert_eq!(fixture.feed().await, [first, first, Subject::Album(album_id())]);
        assert_eq!(fixture.decisions().await, [(DecisionKind::Initial, 1)]);
    }
}

#[tokio::test]
async fn a_message_that_is_foreign_or_meets_a_damaged_row_spoils_no_neighbour() {
    for fixture in Fixture::each().await {
        fixture.apply([standalone(1)]).await;
        fixture.store.db.execute(sql!("UPDATE messages SET record = ?", vec![0xff])).await.unwrap();
        let foreign = message(2, None, |content| content.provider_message_id = "another".into());
        assert_eq!(fixture.apply([standalone(1), foreign, child(3, 1)]).await, 2);
        assert_eq!(fixture.decisions().await, [(DecisionKind::Initial, 1)]);
    }
}

#[tokio::test]
async fn what_is_erased_stays_gone_and_its_album_is_not_answered_again() {
    for fixture in Fixture::each().await {
        fixture.apply([child(1, 1)]).await;
        fixture.apply([erasure(1)]).await;
        let removals =
            [Subject::RemovedMessage(message_id(1)), Subject::RemovedAlbum(album_id()), Subject::RemovedConversation];
        assert_eq!(fixture.feed().await[1..], removals);

        fixture.apply([child(1, 1), child(2, 1)]).await;
        assert_eq!(fixture.message(1).await, None);
        assert_eq!(fixture.decisions().await, [(DecisionKind::Supplement, 1)]);
    }
}

#[tokio::test]
async fn a_restored_intake_undoes_no_deletion() {
    for fixture in Fixture::each().await {
        fixture.apply([message(1, None, |content| content.deleted = true)]).await;
        let undeleted = message(1, None, |content| {
            content.version = 2;
            content.text = "back".into();
        });
        fixture.apply([undeleted]).await;
        assert!(fixture.message(1).await.unwrap().deleted);
    }
}
