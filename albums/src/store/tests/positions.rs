//! The workspace's lock, the positions that are handed out under it, and the cursors that are made of those.

use std::time::Duration;

use albumd_platform::{
    db::{Owner, WorkspaceLock},
    retention::Cutoff,
    sql,
    time::Time,
};

use super::fixture::{Fixture, acme, child, standalone};
use crate::{rules::feed::Cursor, store::tables::feed};

#[tokio::test]
async fn positions_follow_the_commits_of_transactions_that_overlap() {
    for fixture in Fixture::each().await {
        let mut tx = fixture.store.db.write().await.unwrap();
        let mut lock = WorkspaceLock::take(&mut tx, fixture.store.owner()).await.unwrap();
        // This acts as a replica whose view of the clock is far ahead.
        lock.now = lock.now + Duration::from_hours(1);
        let first = lock.next_position();
        WorkspaceLock::record_all(&mut tx, [lock]);
        let (_, committed) = tokio::join!(fixture.apply([child(1, 1)]), tx.commit());
        committed.unwrap();
        assert_eq!(feed::after(&mut fixture.conn().await, &acme(), first, &"".into(), 10).await.unwrap().len(), 1);
    }
}

#[tokio::test]
async fn positions_that_are_ahead_of_the_clock_still_rise_with_it() {
    for fixture in Fixture::each().await {
        let db = &fixture.store.db;
        let year = Duration::from_hours(365 * 24);
        db.execute(sql!("UPDATE workspaces SET latest_position = ?", db.now().await.unwrap() + year)).await.unwrap();
        fixture.apply([standalone(1)]).await;
        let mut lock = WorkspaceLock::take(&mut db.write().await.unwrap(), fixture.store.owner()).await.unwrap();
        let in_the_backup = lock.last_position();
        lock.now = lock.now + Duration::from_secs(1);
        assert!(
            lock.next_position().0 - in_the_backup.0 >= 900_000,
            "a restore would repeat the positions it has lost"
        );
    }
}

/// A lease that counted from before the wait would be short, or over before it was granted.
#[tokio::test]
async fn the_clock_is_read_after_the_wait_for_the_lock() {
    for fixture in Fixture::each().await.iter().filter(|fixture| fixture.store.db.is_shared()) {
        let db = &fixture.store.db;
        let mut holder = db.write().await.unwrap();
        let mut waiter = db.write().await.unwrap();
        WorkspaceLock::take(&mut holder, fixture.store.owner()).await.unwrap();
        let release = async {
            let waits =
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
            while fixture.conn().await.optional::<(i32,)>(sql!(waits)).await.unwrap().is_none() {}
            let still_held = db.now().await.unwrap();
            holder.commit().await.unwrap();
            still_held
        };
        let (lock, still_held) = tokio::join!(WorkspaceLock::take(&mut waiter, fixture.store.owner()), release);
        assert!(lock.unwrap().now >= still_held);
    }
}

#[tokio::test]
async fn a_cursor_is_good_from_the_last_pruned_entry_to_the_head() {
    for fixture in Fixture::each().await {
        let store = &fixture.store;
        let mut cursors = vec![store.feed_head().await.unwrap()];
        for number in 1..=3 {
            fixture.apply([standalone(number)]).await;
            cursors.push(store.feed_head().await.unwrap());
        }
        store.db.execute(sql!("UPDATE feed SET added_at = 0 WHERE position = ?", cursors[2].position)).await.unwrap();
        // An entry that is dated in the future goes with the next.
        store
            .db
            .execute(sql!("UPDATE feed SET added_at = ? WHERE position = ?", i64::MAX, cursors[1].position))
            .await
            .unwrap();
        let cutoff = Cutoff { now: store.now().await.unwrap(), before: Time(1) };
        assert!(fixture.database.prune_feed(store.workspace(), cutoff).await.unwrap());
        cursors.push(Cursor { position: cursors[3].position.next(), ..cursors[3] });
        for (cursor, is_good) in cursors.into_iter().zip([false, false, true, true, false]) {
            assert_eq!(store.can_resume_from(cursor).await.unwrap(), is_good);
        }
    }
}

#[tokio::test]
async fn an_earlier_owner_of_a_name_gets_no_lock() {
    for fixture in Fixture::each().await {
        let (db, workspace) = (&fixture.store.db, &acme());
        let purged = "INSERT INTO stored_workspaces (name, record, version, changed, purged) VALUES (?, ?, 1, 1, 7)";
        db.execute(sql!(purged, workspace, Vec::<u8>::new())).await.unwrap();
        for (last_deletion, gets_it) in [(Some(0), false), (Some(7), true), (None, true)] {
            let lock = WorkspaceLock::take(&mut db.write().await.unwrap(), Owner { workspace, last_deletion }).await;
            assert_eq!(lock.is_ok(), gets_it, "{last_deletion:?}");
        }
    }
}
