//! Finding messages by a provider's id.

use albumd_platform::{
    db::{Rows, Sql},
    sql,
};
use serde_json::json;

use super::fixture::{Fixture, event, fixtures, id, received};
use crate::store::tables::provider_ids;

#[tokio::test]
async fn a_message_or_album_is_found_in_any_run_until_it_is_erased() {
    for fixture in fixtures().await {
        let in_album = |kind, id: &str| event(kind, json!({ "message": { "id": id, "album": { "id": "album" } } }));
        fixture.deliver([in_album("message.received", "first"), received("joins later")]).await;
        fixture.deliver((0..2100).map(|number| received(&number.to_string()))).await;
        fixture.deliver([in_album("message.received", "last"), in_album("message.updated", "joins later")]).await;

        let find = async |provider_id| {
            let mut found = fixture.store.find_by_provider_id(provider_id).await.unwrap();
            found.sort();
            Vec::from_iter(found.into_iter().map(|(_, id)| id))
        };
        for provider_id in ["first", "1050", "last"] {
            assert_eq!(find(provider_id).await, [id(provider_id)]);
        }
        assert_eq!(find("album").await, ["first", "joins later", "last"].map(id));
        fixture.store.erase_messages(vec![id("first")]).await.unwrap();
        let conn = &mut fixture.conn().await;
        assert_eq!(provider_ids::candidates(conn, &fixture.store.workspace, "first").await.unwrap(), []);
    }
}

/// The steps of a query's plan.
async fn plan(fixture: &Fixture, query: Sql) -> Vec<String> {
    let mut conn = fixture.conn().await;
    if fixture.store.db.is_shared() {
        conn.all(Sql::join([sql!("EXPLAIN"), query])).await.unwrap().into_iter().map(|(step,)| step).collect()
    } else {
        let rows = conn.all::<(i64, i64, i64, String)>(Sql::join([sql!("EXPLAIN QUERY PLAN"), query])).await;
        rows.unwrap().into_iter().map(|(.., step)| step).collect()
    }
}

#[tokio::test]
async fn the_search_reads_only_its_index() {
    for fixture in fixtures().await {
        for (column, index) in [
            (&provider_ids::MESSAGE_IDS, "messages_by_provider_id"),
            (&provider_ids::ALBUM_IDS, "messages_by_album_id"),
        ] {
            let with_keys = provider_ids::with_keys(column, &fixture.store.workspace, Rows::of([1, 2]));
            for (query, has_keys) in [(column.runs_query(), false), (with_keys, true)] {
                let steps = plan(&fixture, query).await;
                let reads = Vec::from_iter(steps.iter().filter(|step| step.contains(" messages")));
                assert!(!reads.is_empty() && reads.iter().all(|step| step.contains(index)), "{steps:#?}");
                let seeks = |step: &String| step.contains("SEARCH messages") || step.contains("Index Cond");
                assert!(!has_keys || steps.iter().any(seeks), "{steps:#?}");
            }
        }
    }
}
