//! A delivery inside its message's record behaves as one with a row of its own does.

use albumd_platform::{retention::Cutoff, sql, time::Time};
use serde_json::{Value, json};

use super::fixture::{Fixture, event, fixtures, id, received};
use crate::{
    message::Outcome,
    store::{Cutoffs, workspaces_with_old_data},
};

fn edit(id: &str) -> Value {
    event("message.updated", json!({ "message": { "id": id, "text": "edited" } }))
}

async fn separate_rows(fixture: &Fixture) -> i64 {
    fixture.conn().await.one::<(i64,)>(sql!("SELECT count(*) FROM deliveries")).await.unwrap().0
}

#[tokio::test]
async fn it_outlasts_an_edit_and_is_found_by_its_id_and_by_its_message() {
    for fixture in fixtures().await {
        fixture.deliver([received("a")]).await;
        fixture.deliver([edit("a")]).await;
        assert_eq!(separate_rows(&fixture).await, 1);
        assert_eq!(fixture.bodies().await, [received("a").to_string(), edit("a").to_string()]);
        assert_eq!(fixture.deliver([received("a"), edit("a")]).await, [Outcome::Duplicate; 2]);

        let ids = [received("a"), edit("a")].map(|body| fixture.incoming(&body).id);
        let mentioning = fixture.store.deliveries_mentioning(vec![id("a")]).await.unwrap();
        assert_eq!(Vec::from_iter(mentioning.iter().map(|row| row.id)), ids);
        let (_, body) = fixture.store.delivery_records(ids[0]).await.unwrap().unwrap();
        assert_eq!(body, received("a").to_string().as_bytes());
    }
}

#[tokio::test]
async fn an_erasure_can_replace_or_delete_it_and_leave_its_message() {
    for fixture in fixtures().await {
        fixture.deliver(["a", "b", "c"].map(received)).await;
        let before = fixture.message("a").await;
        let page = fixture.store.deliveries_mentioning(["a", "b", "c"].map(id).into()).await.unwrap();
        let (deleted, replaced) = ([page[0].id].into(), [(page[1].id, b"{}".into())].into());
        fixture.store.erase_bodies(&page, &deleted, &replaced, &[]).await.unwrap();
        assert_eq!(fixture.bodies().await, [received("c").to_string(), "{}".into()]);
        assert_eq!(fixture.message("a").await, before);
    }
}

#[tokio::test]
async fn retention_deletes_only_the_old_ones_and_looks_at_each_message_once() {
    for fixture in fixtures().await {
        let store = &fixture.store;
        fixture.deliver((0..600).map(|number| received(&number.to_string())).chain([edit("0")])).await;
        let before = Time(store.now().await.unwrap().0 + 1);
        fixture.deliver([received("new")]).await;

        let now = store.now().await.unwrap();
        let (deliveries, never) = (Cutoff { now, before }, Cutoff::new(now, None));
        let cutoffs = Cutoffs { deliveries, held: never, messages: never, expired_ids: never };
        let has_old_data = async || !workspaces_with_old_data(&store.db, cutoffs).await.unwrap()[0].is_empty();
        for expected in [true, true, false] {
            assert_eq!(has_old_data().await, expected);
            assert_eq!(store.delete_old_deliveries(deliveries).await.unwrap(), expected);
        }
        assert_eq!(fixture.bodies().await, [received("new").to_string()]);
        assert!(fixture.message("599").await.is_some());
    }
}
