//! What commits leave in the database.

use std::time::Duration;

use albumd_platform::{
    db::{Db, Scratch},
    position::Position,
    sql,
    time::Time,
};
use serde_json::json;

use super::fixture::{event, fixtures, id, received};
use crate::store::{RelayedBatch, begin_relay};
use crate::{
    message::{Incoming, Outcome},
    store::{Backlogs, PollerId, SCHEMA, Work, backlogs, depths},
};

#[tokio::test]
async fn one_commit_keeps_its_order_at_every_size_and_text_comes_back_unchanged() {
    for fixture in fixtures().await {
        let mut expected = Vec::new();
        for size in [1, 3, 128, 200] {
            let ids = Vec::from_iter((0..size).map(|number| format!("{size}-{number}")));
            fixture.deliver(ids.iter().map(|id| received(id))).await;
            expected.extend(ids.iter().map(|provider_id| id(provider_id)));
        }
        assert_eq!(fixture.outbox().await, expected);
        assert_eq!(fixture.message("200-199").await.unwrap().view().unwrap().message.unwrap().text, "a\0b");
    }
}

#[tokio::test]
async fn a_repeat_is_stored_once_in_one_commit_or_two_and_changes_nothing() {
    use Outcome::{Applied, Duplicate, Held, Ignored, StillHeld};
    for fixture in fixtures().await {
        let bodies = [received("a"), received("a"), event("message.read", json!({})), json!([])];
        assert_eq!(fixture.deliver(bodies.clone()).await, [Applied, Duplicate, Ignored, Held]);
        assert_eq!(fixture.deliver(bodies).await, [Duplicate, Duplicate, Duplicate, StillHeld]);

        let mut under_another_id = received("a");
        under_another_id["id"] = "another".into();
        assert_eq!(fixture.deliver([under_another_id]).await, [Applied]);
        assert_eq!(fixture.outbox().await, [id("a")]);
    }
}

#[tokio::test]
async fn a_stale_delivery_is_held_until_it_is_signed_afresh() {
    for fixture in fixtures().await {
        let stale = || Work::Delivery(Incoming { stale: Some("too old".into()), ..fixture.incoming(&received("a")) });
        assert_eq!(fixture.commit([stale()]).await, [Outcome::Held]);
        assert_eq!(fixture.message("a").await, None);
        assert_eq!(fixture.deliver([received("a")]).await, [Outcome::Applied]);
        assert_eq!(fixture.commit([stale()]).await, [Outcome::Duplicate]);
        assert_eq!(depths(&fixture.store.db).await.unwrap()[0].held, 0);
    }
}

#[tokio::test]
async fn every_message_of_a_batch_leads_back_to_it_and_a_bad_item_spoils_none() {
    for fixture in fixtures().await {
        let history = event("conversation.history", json!({ "messages": [{ "id": "a" }, {}, { "id": "b" }] }));
        assert_eq!(fixture.deliver([history, received("b")]).await, [Outcome::Held, Outcome::Applied]);
        assert_eq!(fixture.outbox().await, [id("a"), id("b")]);
        for (message, count) in [("a", 1), ("b", 2), ("c", 0)] {
            assert_eq!(fixture.store.deliveries_mentioning(vec![id(message)]).await.unwrap().len(), count);
        }
    }
}

#[tokio::test]
async fn revisions_go_on_rising_when_the_counter_is_set_back() {
    for fixture in fixtures().await {
        fixture.deliver([received("a")]).await;
        let before = fixture.message("a").await.unwrap().revision;
        fixture.store.db.execute(sql!("UPDATE workspaces SET latest_position = 0")).await.unwrap();
        fixture.deliver([received("b")]).await;
        assert!(fixture.message("b").await.unwrap().revision > before);
    }
}

#[tokio::test]
async fn a_backlog_has_the_earliest_time_of_any_of_its_rows() {
    for fixture in fixtures().await {
        let db = &fixture.store.db;
        for name in ["a", "b", "c"] {
            fixture.deliver([received(name)]).await;
        }
        let middle = "SELECT position FROM outbox ORDER BY position LIMIT 1 OFFSET 1";
        let (position,): (Position,) = fixture.conn().await.one(sql!(middle)).await.unwrap();
        db.execute(sql!("UPDATE outbox SET queued_time = 7 WHERE position = ?", position)).await.unwrap();
        assert_eq!(backlogs(db, [].into_iter()).await.unwrap().since, [(("acme".into(), "wa".into()), Time(7))].into());
    }
}

#[tokio::test]
async fn a_backlog_lasts_until_albums_has_answered_for_it() {
    for fixture in fixtures().await {
        let db = &fixture.store.db;
        fixture.deliver([received("a")]).await;
        let Backlogs { now, positions, since } = backlogs(db, [&fixture.store.workspace].into_iter()).await.unwrap();
        assert!(positions["acme"] >= fixture.message("a").await.unwrap().original_arrival().unwrap());
        assert!(since[&("acme".into(), "wa".into())] <= now);

        let lock = begin_relay(&[(&fixture.store, &fixture.source)], 1, |_, _, _| true).await.unwrap();
        lock.finish(
            vec![RelayedBatch { source: 0, through: Position((now + Duration::from_secs(1)).0), refused: Vec::new() }],
            now,
        )
        .await
        .unwrap();
        assert_eq!(backlogs(db, [].into_iter()).await.unwrap().since, [].into());
    }
}

#[tokio::test]
async fn only_the_latest_claim_counts_and_a_file_that_counts_is_never_an_orphan() {
    for fixture in fixtures().await {
        fixture.deliver([received("a")]).await;
        let (lapsed, current) = (fixture.claim().await, fixture.claim().await);
        for finished in [&lapsed, &current, &current] {
            fixture.commit([Work::Download(finished.clone())]).await;
        }
        assert_eq!(
            Vec::from_iter(fixture.message("a").await.unwrap().objects()),
            [(current.attachment, &current.object)]
        );
        assert!(fixture.orphan_files().await.iter().all(|object| *object == lapsed.object));
        assert_eq!(depths(&fixture.store.db).await.unwrap()[0].downloads, 0);

        fixture.deliver([event("message.deleted", json!({ "message": { "id": "a" } }))]).await;
        assert_eq!(fixture.orphan_files().await.last(), Some(&current.object));
    }
}

#[tokio::test]
async fn a_file_that_lands_in_the_commit_that_deletes_its_message_is_an_orphan() {
    for fixture in fixtures().await {
        fixture.deliver([received("a")]).await;
        let (finished, deletion) =
            (fixture.claim().await, event("message.deleted", json!({ "message": { "id": "a" } })));
        fixture.commit([Work::Download(finished.clone()), Work::Delivery(fixture.incoming(&deletion))]).await;
        assert_eq!(fixture.message("a").await.unwrap().objects().count(), 0);
        assert!(fixture.orphan_files().await.contains(&finished.object));
    }
}

#[tokio::test]
async fn a_commit_that_names_more_than_it_can_hold_applies_all_of_it_in_order() {
    for fixture in fixtures().await {
        let ids = Vec::from_iter((0..24).map(|number| number.to_string()));
        let large =
            |id: &String| event("message.received", json!({ "message": { "id": id, "text": "t".repeat(400 << 10) } }));
        fixture.deliver(ids.iter().map(large).chain([received("file")])).await;
        let finished = fixture.claim().await;

        let copies = |sent_at| Vec::from_iter(ids.iter().map(|id| json!({ "id": id, "sent_at": sent_at })));
        let history = |messages| {
            Work::Delivery(fixture.incoming(&event("conversation.history", json!({ "messages": messages }))))
        };
        let deletion = Work::Delivery(fixture.incoming(&event("message.deleted", json!({ "message": { "id": "0" } }))));
        fixture.commit([Work::Download(finished.clone()), history(copies("2026-01-01T00:00:00Z")), deletion]).await;

        for id in &ids {
            let message = fixture.message(id).await.unwrap().view().unwrap().message.unwrap();
            assert_eq!((message.sent_at.is_some(), message.deleted), (true, id == "0"), "{id}");
        }
        assert_eq!(fixture.message("file").await.unwrap().objects().count(), 1);
        assert_eq!(fixture.orphan_files().await, []);
    }
}

#[tokio::test]
async fn an_erased_message_and_its_body_stay_gone() {
    for fixture in fixtures().await {
        fixture.deliver([received("a")]).await;
        fixture.store.erase_messages(vec![id("a")]).await.unwrap();
        assert_eq!(fixture.deliver([received("a")]).await, [Outcome::Ignored]);
        assert_eq!(fixture.message("a").await, None);
        assert_eq!(fixture.bodies().await, [""]);
    }
}

#[tokio::test]
async fn one_replica_polls_until_its_lease_lapses() {
    for fixture in fixtures().await {
        let lease = |holder, seconds| {
            fixture.store.take_polling_lease(&fixture.source, PollerId(holder), Duration::from_secs(seconds))
        };
        assert_eq!(
            [lease(1, 600).await.unwrap(), lease(2, 600).await.unwrap(), lease(1, 600).await.unwrap()],
            [true, false, true]
        );
        fixture.store.db.execute(sql!("UPDATE polling_leases SET held_until = 0")).await.unwrap();
        assert!(lease(2, 600).await.unwrap());
    }
}

#[tokio::test]
async fn queues_are_vacuumed_by_count_unless_an_operator_has_tuned_them() {
    let Some(scratch) = Scratch::postgres() else { return };
    let start = async || Db::serve(&scratch.url.as_str().into(), SCHEMA).await.unwrap();
    start().await;
    let server = sqlx::PgPool::connect(&scratch.url).await.unwrap();
    sqlx::query("ALTER TABLE intake.forwards SET (autovacuum_vacuum_threshold = 7)").execute(&server).await.unwrap();
    start().await;

    let thresholds = "
        SELECT relname::text, option_value FROM pg_class, pg_options_to_table(reloptions)
        WHERE option_name = 'autovacuum_vacuum_threshold' ORDER BY 1";
    let thresholds: Vec<(String, String)> = sqlx::query_as(thresholds).fetch_all(&server).await.unwrap();
    assert_eq!(thresholds, [("downloads".into(), "20000".into()), ("forwards".into(), "7".into())]);
}

#[tokio::test]
async fn a_small_batch_that_names_one_large_message_over_and_over_is_held() {
    for fixture in fixtures().await {
        fixture
            .deliver([event("message.received", json!({ "message": { "id": "a", "text": "t".repeat(400 << 10) } }))])
            .await;
        let history = event("conversation.history", json!({ "messages": vec![json!({ "id": "a" }); 1000] }));
        assert_eq!(fixture.deliver([history]).await, [Outcome::Held]);
    }
}
