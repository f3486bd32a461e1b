//! Which index the planner of each database takes for each list.

use albumd_platform::{
    db::Sql,
    identity::Scope,
    people::{Person, ScopeFilter},
    position::Position,
    row, sql,
};
use albumd_proto::v1::{AlbumState, MediaState};

use super::fixture::{Fixture, acme, scope};
use crate::{
    rules::{jobs::TurnState, messages::DisplayOrder, review::ReviewFilter},
    store::tables::{
        albums, children, conversations,
        filter::{AlbumFilter, Filter, WantedKeys},
        list_query::Selection,
        messages, reviews, turns,
    },
};

fn in_chat_of_person() -> ScopeFilter {
    let Scope { provider, account, conversation } = scope();
    ScopeFilter::among(&scope(), [Person { provider, account, addresses: vec![conversation, "9@lid".into()] }])
}

const INDEXES_OF_A_CHAT: [&str; 2] = ["messages_by_thread", "messages_in_threads"];

fn of_messages(index: &str, queries: Vec<Sql>) -> Vec<(String, Sql)> {
    let indexes = if index == "messages_by_chat" { &INDEXES_OF_A_CHAT[..] } else { &[index] };
    assert_eq!(queries.len(), indexes.len());
    indexes.iter().map(|index| index.to_string()).zip(queries).collect()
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
    let with_files = |media| Filter { media, ..any.clone() };
    let of_provider = Filter::within(&Scope { provider: "whatsapp".into(), ..Scope::default() }.into());

    let mut cases = Vec::new();
    for (index, filter) in [
        ("by_time", any.clone()),
        ("by_provider ", of_provider.clone()),
        ("by_account", in_account.clone()),
        ("by_account", Filter { media: MediaState::Ready, ..in_account.clone() }),
        ("by_chat", in_chat.clone()),
        ("by_chat", from_sender(&failed(&in_chat))),
        ("by_sender", from_sender(&any)),
        ("by_sender", from_sender(&failed(&in_account))),
        ("failed", failed(&any)),
        ("failed", failed(&in_account)),
        ("pending", with_files(MediaState::Pending)),
        ("ready", with_files(MediaState::Ready)),
        ("unavailable", with_files(MediaState::Unavailable)),
    ] {
        for selection in &Selection::all(workspace, &filter) {
            cases.push((format!("albums_{index}"), albums::list_query(selection, AlbumFilter::default(), None, 10)));
            cases.extend(of_messages(&format!("messages_{index}"), messages::list_queries(selection, false, None, 10)));
            let children = children::list_query(selection, Position(1), &DisplayOrder::default(), 10);
            cases.push(("messages_of_album".into(), children));
        }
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
        cases.push((index.into(), albums::list_query(&Selection::all(workspace, filter)[0], album_filter, None, 10)));
    }

    for (index, filter) in [
        ("messages_standalone", &any),
        ("messages_standalone", &of_provider),
        ("messages_by_account", &in_account),
        ("messages_by_chat", &in_chat),
    ] {
        cases.extend(of_messages(index, messages::list_queries(&Selection::all(workspace, filter)[0], true, None, 10)));
    }
    for selection in &Selection::all(workspace, &Filter { thread_id: Some(String::new()), ..in_chat.clone() }) {
        cases.extend(of_messages("messages_by_thread", messages::list_queries(selection, false, None, 10)));
    }
    for index in INDEXES_OF_A_CHAT {
        cases.push((
            index.into(),
            conversations::latest_messages_query(workspace, [row![1_i64, 2_i64, 3_i64]].into_iter().collect()),
        ));
    }
    cases.push((
        "turns_by_chat".into(),
        turns::conversations_query(&[(workspace, &scope())], &TurnState::WAITING, ["bot".into()].into()),
    ));
    cases.extend(["turns_by_mark", "turns_by_echo"].map(|index| (index.into(), turns::evidence_query(&[1, 2].into()))));
    let keys = Selection::all(workspace, &in_account)[0].keys;
    cases.push(("conversations_by_provider".into(), conversations::list_query(workspace, 1, keys, None, 10)));

    for (turns_index, reviews_index, scope) in [
        ("turns_by_state", "reviews_by_time", ScopeFilter::default()),
        ("turns_by_state", "reviews_by_time", account.into()),
        ("turns_by_chat", "reviews_by_chat", scope().into()),
        ("turns_by_chat", "reviews_by_chat", in_chat_of_person()),
    ] {
        let queries = turns::list_queries(workspace, &scope, &"bot".into(), TurnState::Dead, Position::MIN, 10);
        cases.extend(queries.into_iter().map(|query| (turns_index.into(), query)));
        for newest_first in [false, true] {
            let filter = ReviewFilter { newest_first, scope: scope.clone(), ..ReviewFilter::all_open() };
            let closed = ReviewFilter { resolved: true, by_resolution: true, ..filter.clone() };
            for keys in WantedKeys::within(workspace, &scope) {
                cases.push((reviews_index.into(), reviews::list_query(workspace, &filter, keys, None, 10)));
                let index = reviews_index.replace("_by_", "_closed_by_");
                cases.push((index, reviews::list_query(workspace, &closed, keys, None, 10)));
            }
        }
    }
    cases
}

async fn plan_of(fixture: &Fixture, query: Sql) -> String {
    let mut conn = fixture.conn().await;
    if !fixture.store.db.is_shared() {
        let steps = conn.all::<(i64, i64, i64, String)>(Sql::join([sql!("EXPLAIN QUERY PLAN"), query])).await;
        return format!("{:?}", steps.unwrap());
    }
    // A plain `EXPLAIN` would plan for these arguments, where the services use one plan for all.
    let mark = &*format!("-- {}", rand::random::<u64>()).leak();
    conn.execute(Sql::join([query, sql!(mark)])).await.unwrap();
    let command = "
        SELECT format('EXPLAIN EXECUTE %s(NULL%s)', name, repeat(', NULL', cardinality(parameter_types) - 1))
        FROM pg_prepared_statements WHERE strpos(statement, ?) > 0";
    let (explain,): (String,) = conn.one(sql!(command, mark)).await.unwrap();
    format!("{:?}", conn.all::<(String,)>(sql!(&*explain.leak())).await.unwrap())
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
