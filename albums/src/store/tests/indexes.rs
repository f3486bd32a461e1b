//! Which index the planner of each database takes for each list.

use albumd_platform::{db::Sql, identity::Scope, position::Position, sql};
use albumd_proto::v1::{AlbumState, MediaState};

use super::fixture::{Fixture, acme, album_id, scope};
use crate::{
    rules::jobs::JobState,
    store::tables::{
        albums,
        filter::{AlbumFilter, Filter},
        jobs, messages, reviews,
    },
};

/// Each query, with the index that it must read.
fn cases() -> Vec<(String, Sql)> {
    let workspace = &acme();
    let account = Scope { account: "shop".into(), ..Scope::default() };
    let any = Filter::default();
    let in_chat = Filter::within(&scope());
    let in_account = Filter::within(&account);
    let failed = |filter: &Filter| Filter { media: MediaState::Failed, ..filter.clone() };
    let from_sender = |filter: &Filter| Filter { sender_id: "sender".into(), ..filter.clone() };

    let mut cases = Vec::new();
    for (index, filter) in [
        ("by_time", any.clone()),
        ("by_time", Filter::within(&Scope { provider: "whatsapp".into(), ..Scope::default() })),
        ("by_account", in_account.clone()),
        ("by_chat", in_chat.clone()),
        ("by_chat", from_sender(&failed(&in_chat))),
        ("by_sender", from_sender(&any)),
        ("by_sender", from_sender(&failed(&in_account))),
        ("failed", failed(&any)),
        ("failed", failed(&in_account)),
    ] {
        cases.push((
            format!("albums_{index}"),
            albums::list_query(workspace, &filter, AlbumFilter::default(), None, 10),
        ));
        cases.push((format!("messages_{index}"), messages::list_query(workspace, &filter, false, None, 10)));
        cases.push(("messages_of_album".into(), messages::children_query(workspace, album_id(), &filter, None, 10)));
    }

    let collecting = AlbumFilter { state: AlbumState::Collecting, only_flagged: false };
    let flagged = AlbumFilter { state: AlbumState::Unspecified, only_flagged: true };
    let both = AlbumFilter { state: AlbumState::Collecting, only_flagged: true };
    for (index, filter, album_filter) in [
        ("albums_by_state", &any, collecting),
        ("albums_by_state", &in_account, collecting),
        ("albums_failed", &failed(&any), collecting),
        ("albums_flagged", &any, flagged),
        ("albums_flagged", &in_account, both),
        ("albums_by_chat", &in_chat, both),
    ] {
        cases.push((index.into(), albums::list_query(workspace, filter, album_filter, None, 10)));
    }

    for (index, filter) in
        [("messages_standalone", &any), ("messages_by_account", &in_account), ("messages_by_chat", &in_chat)]
    {
        cases.push((index.into(), messages::list_query(workspace, filter, true, None, 10)));
    }

    for (jobs_index, reviews_index, scope) in [
        ("jobs_by_state", "reviews_by_time", Scope::default()),
        ("jobs_by_state", "reviews_by_time", account),
        ("jobs_by_chat", "reviews_by_chat", scope()),
    ] {
        for state in [JobState::Ready, JobState::Dead] {
            cases.push((
                jobs_index.into(),
                jobs::list_query(workspace, &scope, &"bot".into(), state, Position::MIN, 10),
            ));
        }
        cases.push((reviews_index.into(), reviews::list_query(workspace, &scope, false, None, 10)));
    }
    cases
}

async fn plan_of(fixture: &Fixture, query: Sql) -> String {
    let mut conn = fixture.conn().await;
    let is_postgres = fixture.store.is_shared();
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
