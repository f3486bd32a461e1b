//! The heartbeat, and the claims on gaps.

use std::time::Duration;

use albumd_platform::sql;

use super::fixture::{Fixture, fixtures, fixtures_of};
use crate::{
    message::Obstacle,
    store::{self, Beat},
};

impl Fixture {
    /// Beats as a process that has been running, when no replica has done so for this long.
    async fn beat_after(&self, silence: Duration) {
        let db = &self.store.db;
        db.execute(sql!("UPDATE heartbeat SET beat_at = beat_at - ?", silence)).await.unwrap();
        db.execute(sql!("UPDATE served_sources SET served_since = served_since - ?", silence)).await.unwrap();
        store::beat(db, &Beat::default(), std::slice::from_ref(&self.store)).await.unwrap();
    }

    async fn shown(&self) -> Vec<Obstacle> {
        self.store.shown_gaps().await.unwrap().into_iter().map(|(.., obstacle)| obstacle).collect()
    }
}

#[tokio::test]
async fn a_silence_of_all_replicas_is_a_gap_that_one_claim_at_a_time_can_settle() {
    for fixture in fixtures_of("twilio").await {
        let Fixture { store, source, .. } = &fixture;
        fixture.beat_after(Duration::ZERO).await;
        fixture.beat_after(Duration::ZERO).await;
        assert!(store.claim_gap(source).await.unwrap().is_none());

        fixture.beat_after(Duration::from_hours(30)).await;
        let (first, second) = tokio::try_join!(store.claim_gap(source), store.claim_gap(source)).unwrap();
        assert_ne!(first.is_some(), second.is_some());
        let lapsed = first.or(second).unwrap();
        store.db.execute(sql!("UPDATE gaps SET due_at = 0 WHERE due_at IS NOT NULL")).await.unwrap();
        let claim = store.claim_gap(source).await.unwrap().unwrap();

        assert!(!store.renew_gap(&lapsed).await.unwrap() && store.renew_gap(&claim).await.unwrap());
        store.release_gap(&lapsed, None, None).await.unwrap();
        assert_eq!(fixture.shown().await, [Obstacle::TooOld, Obstacle::Untried]);
        store.release_gap(&claim, None, None).await.unwrap();
        store::forget_old_gaps(&store.db).await.unwrap();
        assert_eq!(fixture.shown().await, [Obstacle::TooOld]);
        assert_eq!(fixture.conn().await.one::<(i64,)>(sql!("SELECT count(*) FROM gaps")).await.unwrap(), (1,));
    }
}

#[tokio::test]
async fn an_outage_that_may_hide_a_sources_very_first_message_is_shown() {
    for fixture in fixtures().await {
        fixture.beat_after(Duration::ZERO).await;
        fixture.beat_after(Duration::from_hours(8)).await;
        assert_eq!(fixture.shown().await, [Obstacle::NoList]);
    }
}
