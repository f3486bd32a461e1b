//! Which index the planner of each database takes for each list.

use albumd_platform::{
    db::Sql,
    identity::Scope,
    people::{Person, ScopeFilter},
    position::Position,
    sql,
};
use albumd_proto::v1::{AlbumState, MediaState};

use super::fixture::{Fixture, acme, scope};
use crate::{
    rules::{jobs::TurnState, messages::DisplayOrder, review::ReviewFilter},
    store::tables::{
        albums, children, conversations,
        filter::{AlbumFilter, Filter},
        list_index::{Index, Selection},
        messages, reviews, turns,
    },
};

/// The index that a list reads. If that is the one by category, any category will do here.
fn index_of(selection: &Selection<'_>) -> Index {
    selection.index_by_text().unwrap_or(Index::Category(1))
}

fn in_chat_of_person() -> ScopeFilter {
    let Scope { provider, account, conversation } = scope();
    ScopeFilter::among(&scope(), [Person { provider, account, addresses: vec![conversation, "9@lid".into()] }])
}

/// Each query, with the index that it must read.
fn cases() -> Vec<(String, Sql)> {
    let workspace = &acme();
    let account = Scope { account: "shop".into(), ..Scope::default() };
    let any = Filter::default();
    let in_chat = Filter::within(&in_chat_of_person());
    let in_account = Filter::within(&account.clone().into());
    let failed = |filter: &Filter| Filter { media: MediaState::Failed, ..filter.clone() };
    let from_sender = |filter: &Filter| Filter { sender_id: "sender".into(), ..filter.clone() };

    let mut cases = Vec::new();
    for (index, filter) in [
        ("by_category", any.clone()),
        ("by_category", Filter::within(&Scope { provider: "whatsapp".into(), ..Scope::default() }.into())),
        ("by_account", in_account.clone()),
        ("by_chat", in_chat.clone()),
        ("by_chat", from_sender(&failed(&in_chat))),
        ("by_sender", from_sender(&any)),
        ("by_sender", from_sender(&failed(&in_account))),
        ("by_category", failed(&any)),
        ("by_category", failed(&in_account)),
    ] {
        let selection = &Selection::new(workspace, &filter);
        cases.push((format!("albums_{index}"), albums::list_query(selection, index_of(selection), None, 10)));
        cases.push((format!("messages_{index}"), messages::list_query(selection, index_of(selection), None, 10)));
        for query in children::list_queries(selection, Position(1), &DisplayOrder::default(), 10) {
            cases.push(("messages_of_album".into(), query));
        }
    }

    let collecting = AlbumFilter { state: AlbumState::Collecting, only_flagged: false };
    let flagged = AlbumFilter { state: AlbumState::Unspecified, only_flagged: true };
    let both = AlbumFilter { state: AlbumState::Collecting, only_flagged: true };
    for (index, filter, album_filter) in [
        ("albums_by_category", &any, collecting),
        ("albums_by_category", &in_account, collecting),
        ("albums_by_category", &failed(&any), collecting),
        ("albums_by_category", &any, flagged),
        ("albums_by_category", &in_account, both),
        ("albums_by_chat", &in_chat, both),
    ] {
        let mut selection = Selection::new(workspace, filter);
        selection.categories = selection.categories.among_albums(album_filter);
        cases.push((index.into(), albums::list_query(&selection, index_of(&selection), None, 10)));
    }

    for (index, filter) in
        [("messages_by_category", &any), ("messages_by_account", &in_account), ("messages_by_chat", &in_chat)]
    {
        let mut selection = Selection::new(workspace, filter);
        selection.categories = selection.categories.only_standalone(true);
        cases.push((index.into(), messages::list_query(&selection, index_of(&selection), None, 10)));
    }
    let of_provider = conversations::list_query(&Selection::new(workspace, &in_account), Index::Category(1), None, 10);
    cases.push(("conversations_by_category".into(), of_provider));

    for (turns_index, reviews_index, scope) in [
        ("turns_by_state", "reviews_by_time", ScopeFilter::default()),
        ("turns_by_state", "reviews_by_time", account.into()),
        ("turns_by_chat", "reviews_by_chat", scope().into()),
        ("turns_by_chat", "reviews_by_chat", in_chat_of_person()),
    ] {
        for state in [TurnState::Ready, TurnState::Dead] {
            cases.push((
                turns_index.into(),
                turns::list_query(workspace, &scope, &"bot".into(), state, Position::MIN, 10),
            ));
        }
        for newest_first in [false, true] {
            let filter = ReviewFilter { newest_first, scope: scope.clone(), ..ReviewFilter::all_open() };
            cases.push((reviews_index.into(), reviews::list_query(workspace, &filter, None, 10)));
        }
    }
    cases
}

async fn plan_of(fixture: &Fixture, query: Sql) -> String {
    let mut conn = fixture.conn().await;
    let is_postgres = fixture.store.db.is_shared();
    let mut explain = sql!(if is_postgres { "EXPLAIN" } else { "EXPLAIN QUERY PLAN" });
    explain.push(query);
    if is_postgres {
        format!("{:?}", conn.all::<(String,)>(explain).await.unwrap())
    } else {
        format!("{:?}", conn.all::<(i64, i64, i64, String)>(explain).await.unwrap())
    }
}

#[tokio::test]
async fn each_filter_reads_its_own_index() {
    for fixture in Fixture::each().await {
        for (index, query) in cases() {
            let plan = plan_of(&fixture, query).await;
            assert!(plan.contains(&index), "{plan} does not read {index}");
        }
    }
}
