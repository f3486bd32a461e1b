//! Albums' store, on each database.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    db::{Conn, Proto, Scratch, Sequencer},
    identity::{AlbumId, Scope},
    sql,
    time::Time,
};
use albumd_proto::{
    relay::v1 as relay,
    v1::{self as pb, DecisionKind},
};

use super::*;
use crate::{WorkspaceSettings, feed::Subject, project, rules::Progress, service::Workspace, signing::Signer};

struct Store {
    workspace: Arc<Workspace>,
    _scratch: Scratch,
}

async fn stores() -> Vec<Store> {
    let (signer, mut stores) = (Signer::new(&["secret"].into()).unwrap(), Vec::new());
    for scratch in Scratch::each() {
        let db = Db::serve(&scratch.url.as_str().into(), SCHEMA).await.unwrap();
        let workspace = Workspace::open(&db, &signer, "acme", &WorkspaceSettings::default()).await.unwrap();
        stores.push(Store { workspace, _scratch: scratch });
    }
    stores
}

fn scope() -> Scope {
    Scope { provider: "whatsapp".into(), account: "shop".into(), conversation: "a\0b".into() }
}

fn album() -> AlbumId {
    scope().key("acme").album("album")
}

/// The live child `number`, which came at that second. With a total it is in the album.
fn child(number: i64, total: Option<i64>, change: impl FnOnce(&mut pb::Message)) -> relay::Entry {
    let (id, time) = (scope().key("acme").message(&number.to_string()), Time::from_seconds(number));
    let mut message = pb::Message {
        id: id.to_string(),
        scope: Some(scope().into()),
        provider_message_id: number.to_string(),
        album_id: total.map(|_| album().to_string()).unwrap_or_default(),
        album_total: total,
        origin: pb::Origin::Inbound.into(),
        sort_time: Some(time.into()),
        version: 1,
        ..Default::default()
    };
    change(&mut message);
    let live = Some(relay::Receipt { time: time.0, arrival: time.0 });
    let child = relay::Child {
        message: Some(message),
        provider_album_id: "album".into(),
        arrival: time.0,
        live,
        ..Default::default()
    };
    relay::Entry { message_id: id.0.into(), child: Some(child), ..Default::default() }
}

fn of(total: i64, number: i64) -> relay::Entry {
    child(number, Some(total), |_| {})
}

fn erasure(number: i64) -> relay::Entry {
    relay::Entry { child: None, ..of(1, number) }
}

impl Store {
    /// Returns how many entries were refused.
    async fn apply(&self, entries: impl IntoIterator<Item = relay::Entry>) -> usize {
        let request =
            relay::ApplyRequest { workspace: "acme".into(), source: "wa".into(), entries: Vec::from_iter(entries) };
        crate::relay::apply(&self.workspace, &request).await.unwrap().len()
    }

    async fn fire(&self, watermark: i64) {
        self.fire_knowing(watermark, i64::MAX).await;
    }

    /// Fires timers by a report that was made when the latest arrival was `position`.
    async fn fire_knowing(&self, watermark: i64, position: i64) {
        let progress = Progress { time: Time::from_seconds(watermark), position };
        project::fire_timers(&self.workspace, "wa", progress).await.unwrap();
    }

    async fn conn(&self) -> Conn {
        self.workspace.db.read().await.unwrap()
    }

    /// The kind and size of each of the album's decisions.
    async fn decisions(&self) -> Vec<(DecisionKind, usize)> {
        let rows = self.conn().await.all::<(Proto<pb::Decision>,)>(decisions::of_album(album(), 0)).await.unwrap();
        rows.into_iter().map(|(Proto(it),)| (it.kind(), it.message_ids.len())).collect()
    }

    async fn feed(&self) -> Vec<Subject> {
        let entries = feed::after(&mut self.conn().await, "acme", 0, "", 1000).await.unwrap();
        entries.into_iter().map(|(_, entry)| entry.subject).collect()
    }

    async fn message(&self, number: i64) -> Option<pb::Message> {
        messages::get(&mut self.conn().await, "acme", scope().key("acme").message(&number.to_string()))
            .await
            .unwrap()?
            .message
    }
}

#[tokio::test]
async fn the_highest_revision_stays_and_a_repeat_announces_nothing() {
    for store in stores().await {
        let revision =
            |version: i64| child(1, None, |it| (it.version, it.text) = (version, format!("text\0{version}")));
        for version in [2, 1, 2] {
            store.apply([revision(version)]).await;
        }
        assert_eq!(store.message(1).await.unwrap().text, "text\x002");
        assert_eq!(store.feed().await.len(), 1);
    }
}

#[tokio::test]
async fn a_timer_fires_at_its_watermark_and_where_a_batch_ends_changes_nothing() {
    for store in stores().await {
        store.apply([of(2, 1), of(2, 2), of(2, 3)]).await;
        store.fire(4).await;
        assert_eq!(store.decisions().await, [(DecisionKind::Initial, 2)]);
        store.fire(5).await;
        assert_eq!(store.decisions().await, [(DecisionKind::Initial, 2), (DecisionKind::Supplement, 1)]);
    }
}

#[tokio::test]
async fn a_report_from_before_the_clock_was_set_back_ends_no_later_wait() {
    for store in stores().await {
        let arrival = Time::from_seconds(1).0;
        store.apply([of(9, 1)]).await;
        store.fire_knowing(100, arrival - 1).await;
        assert_eq!(store.decisions().await, []);
        store.fire_knowing(100, arrival).await;
        assert_eq!(store.decisions().await, [(DecisionKind::Initial, 1)]);
    }
}

#[tokio::test]
async fn small_entries_load_a_bounded_part_of_the_large_messages_that_they_name() {
    for store in stores().await {
        let large = |number| child(number, None, |message| message.text = "t".repeat(1 << 20));
        store.apply((1..=20).map(large)).await;
        let ids = Vec::from_iter((0..=20).map(|number| scope().key("acme").message(&number.to_string())));
        let (taken, loaded) = messages::load_first(&mut store.conn().await, &ids, 3 << 20).await.unwrap();
        assert_eq!((taken, loaded.len()), (4, 3));

        store.apply((1..=20).map(erasure)).await;
        assert_eq!(messages::briefs(&mut store.conn().await, ids.into_iter().collect()).await.unwrap().len(), 0);
    }
}

#[tokio::test]
async fn a_standalone_message_joins_its_album_and_keeps_its_decision() {
    for store in stores().await {
        store.apply([child(1, None, |_| {})]).await;
        store.apply([child(1, Some(2), |it| it.version = 2), of(2, 2)]).await;
        let message = Subject::Message(scope().key("acme").message("1"));
        assert_eq!(store.feed().await, [message, message, Subject::Album(album())]);
        assert_eq!(store.decisions().await, [(DecisionKind::Initial, 1)]);
    }
}

#[tokio::test]
async fn a_child_that_is_foreign_or_meets_a_damaged_row_spoils_no_neighbour() {
    for store in stores().await {
        store.apply([child(1, None, |_| {})]).await;
        store.workspace.db.execute(sql!("UPDATE messages SET record = ?", vec![0xff])).await.unwrap();
        let foreign = child(2, None, |it| it.provider_message_id = "another".into());
        assert_eq!(store.apply([child(1, None, |_| {}), foreign, of(1, 3)]).await, 2);
        assert_eq!(store.decisions().await, [(DecisionKind::Initial, 1)]);
    }
}

#[tokio::test]
async fn what_is_erased_stays_gone_and_its_album_is_not_answered_again() {
    for store in stores().await {
        store.apply([of(1, 1)]).await;
        store.apply([erasure(1)]).await;
        let message = scope().key("acme").message("1");
        let removals = [Subject::RemovedMessage(message), Subject::RemovedAlbum(album()), Subject::RemovedConversation];
        assert_eq!(store.feed().await[1..], removals);

        store.apply([of(1, 1), of(1, 2)]).await;
        assert_eq!(store.message(1).await, None);
        assert_eq!(store.decisions().await, [(DecisionKind::Supplement, 1)]);
    }
}

#[tokio::test]
async fn a_restored_intake_undoes_no_deletion() {
    for store in stores().await {
        store.apply([child(1, None, |it| it.deleted = true)]).await;
        store.apply([child(1, None, |it| (it.version, it.text) = (2, "back".into()))]).await;
        assert!(store.message(1).await.unwrap().deleted);
    }
}

#[tokio::test]
async fn positions_follow_the_commits_of_transactions_that_overlap() {
    for store in stores().await {
        let mut tx = store.workspace.db.write().await.unwrap();
        let mut clock = Sequencer::lock(&mut tx, "acme").await.unwrap();
        // As if this replica's view of the clock were far ahead.
        clock.now = clock.now + Duration::from_hours(1);
        let first = clock.advance();
        let (_, committed) = tokio::join!(store.apply([of(1, 1)]), clock.commit(tx, "acme"));
        committed.unwrap();
        assert_eq!(feed::after(&mut store.conn().await, "acme", first, "", 10).await.unwrap().len(), 1);
    }
}

/// A lease that counted from before the wait would be short, or over before it was granted.
#[tokio::test]
async fn the_clock_is_read_after_the_wait_for_the_lock() {
    for store in stores().await.iter().filter(|store| store.workspace.db.is_shared()) {
        let db = &store.workspace.db;
        let (mut holder, mut waiter) = (db.write().await.unwrap(), db.write().await.unwrap());
        Sequencer::lock(&mut holder, "acme").await.unwrap();
        let release = async {
            let waits =
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
            while store.conn().await.optional::<(i32,)>(sql!(waits)).await.unwrap().is_none() {}
            let still_held = db.now().await.unwrap();
            holder.commit().await.unwrap();
            still_held
        };
        let (clock, still_held) = tokio::join!(Sequencer::lock(&mut waiter, "acme"), release);
        assert!(clock.unwrap().now >= still_held);
    }
}

#[tokio::test]
async fn each_filter_reads_its_own_index() {
    use pb::AlbumState::{Collecting, Unspecified};
    let scoped = |scope| Filter { scope, ..Filter::default() };
    let filters = [
        ("by_time", Filter::default()),
        ("by_time", scoped(Scope { provider: "whatsapp".into(), ..Scope::default() })),
        ("by_account", scoped(Scope { account: "shop".into(), ..Scope::default() })),
        ("by_chat", scoped(scope())),
        ("by_sender", Filter { sender_id: "sender".into(), ..Filter::default() }),
        ("failed", Filter { media: pb::MediaState::Failed, ..Filter::default() }),
    ];
    for store in stores().await {
        let assert_reads = async |index: &str, query| {
            let is_postgres = store.workspace.db.is_shared();
            let (mut conn, mut explain) =
                (store.conn().await, sql!(if is_postgres { "EXPLAIN" } else { "EXPLAIN QUERY PLAN" }));
            explain.push(query);
            let plan = match is_postgres {
                true => format!("{:?}", conn.all::<(String,)>(explain).await.unwrap()),
                false => format!("{:?}", conn.all::<(i64, i64, i64, String)>(explain).await.unwrap()),
            };
            assert!(plan.contains(index), "{plan} does not read {index}");
        };
        for (index, filter) in &filters {
            assert_reads(index, albums::latest_query("acme", filter, (Unspecified, false), None, 10)).await;
            assert_reads(index, messages::latest("acme", filter, false, None, 10)).await;
        }
        let any = Filter::default();
        assert_reads("by_state", albums::latest_query("acme", &any, (Collecting, false), None, 10)).await;
        assert_reads("flagged", albums::latest_query("acme", &any, (Unspecified, true), None, 10)).await;
        assert_reads("standalone", messages::latest("acme", &any, true, None, 10)).await;
    }
}

#[tokio::test]
async fn a_cursor_is_good_from_the_last_pruned_entry_to_the_head() {
    for store in stores().await {
        let mut cursors = vec![feed::head(&mut store.conn().await, "acme").await.unwrap()];
        for number in 1..=3 {
            store.apply([child(number, None, |_| {})]).await;
            cursors.push(feed::head(&mut store.conn().await, "acme").await.unwrap());
        }
        feed::prune(&store.workspace.db, "acme", cursors[3].position).await.unwrap();
        cursors.push(crate::feed::Cursor { position: cursors[3].position + 1, ..cursors[3] });
        for (cursor, is_good) in cursors.into_iter().zip([false, false, true, true, false]) {
            assert_eq!(feed::head_from(&mut store.conn().await, "acme", cursor).await.unwrap().is_some(), is_good);
        }
    }
}
