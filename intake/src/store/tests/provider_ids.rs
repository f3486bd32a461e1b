//! Finding messages by a provider's id.

use albumd_platform::sql;
use serde_json::json;

use super::fixture::{event, fixtures, id, received};
use crate::store::tables::provider_ids;

#[tokio::test]
async fn a_message_or_album_is_found_until_it_is_erased() {
    for fixture in fixtures().await {
        let in_album = |kind, id: &str| event(kind, json!({ "message": { "id": id, "album": { "id": "album" } } }));
        fixture.deliver([in_album("message.received", "first"), received("joins later")]).await;
        fixture.deliver((0..20).map(|number| received(&number.to_string()))).await;
        fixture.deliver([in_album("message.received", "last"), in_album("message.updated", "joins later")]).await;

        let find = async |provider_id| {
            let mut found = fixture.store.find_by_provider_id(provider_id).await.unwrap();
            found.sort();
            Vec::from_iter(found.into_iter().map(|(_, id)| id))
        };
        for provider_id in ["first", "10", "last"] {
            assert_eq!(find(provider_id).await, [id(provider_id)]);
        }
        assert_eq!(find("album").await, ["first", "joins later", "last"].map(id));
        fixture.store.erase_messages(vec![id("first")]).await.unwrap();
        let conn = &mut fixture.conn().await;
        assert_eq!(provider_ids::candidates(conn, &fixture.store.workspace, "first").await.unwrap(), []);
    }
}

#[tokio::test]
async fn a_message_of_an_earlier_format_is_found_before_and_after_its_upgrade() {
    for fixture in fixtures().await {
        let store = &fixture.store;
        fixture.deliver([received("old")]).await;
        let upgrade = "INSERT INTO upgrades (workspace, last_arrival, read_through) SELECT workspace, latest_position, 0 FROM workspaces";
        for statement in ["UPDATE messages SET provider_id_key = 1, received_at = NULL", upgrade] {
            store.db.execute(sql!(statement)).await.unwrap();
        }
        assert_eq!(store.find_by_provider_id("old").await.unwrap().len(), 1);
        while store.upgrade_messages().await.unwrap() {}
        assert_eq!(
            provider_ids::candidates(&mut fixture.conn().await, &store.workspace, "old").await.unwrap(),
            [id("old")]
        );
    }
}
