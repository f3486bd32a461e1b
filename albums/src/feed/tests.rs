//! Bookmarks, watchers that fall behind, and a database that fails.
//!
//! The clock is paused only between queries, since it would otherwise skip to a query's time limit.

use albumd_platform::{current::Current, db::Scratch, identity::Scope, sql, tasks::Worker};
use albumd_proto::v1::{self as pb, change::Subject};
use tokio::time::{self, Instant};

use super::{Feed, Follower, Watcher};
use crate::{
    context::Workspace,
    intake_client::IntakeClient,
    rules::feed::Interest,
    settings::WorkspaceSettings,
    signing::Signer,
    store::{
        SharedWriter,
        tests::fixture::{Fixture, Relayed, acme, message_in, scope, standalone},
    },
};

/// A feed whose follower reads only when the test says so.
struct Followed {
    feed: Feed,
    follower: Follower,
    fixture: Fixture,
}

impl Followed {
    /// It comes with a watcher of [`scope`] that has caught up.
    async fn with_watcher() -> (Self, Watcher) {
        let fixture = Fixture::on(Scratch::sqlite()).await;
        let (writer, signer) = (SharedWriter::start(), Current::new(Signer::new(&["secret"].into()).unwrap()));
        let (intake, settings) = (IntakeClient::default(), WorkspaceSettings::default());
        let workspace = Workspace::open(&fixture.database, &writer, &signer, &intake, &acme(), &settings).await;
        let feed = Feed::new(workspace.unwrap());
        let interest = Interest { scope: scope().into(), album: None };
        let mut watcher = feed.watch(interest, None, &Scope::default()).await.unwrap();
        fixture.apply([standalone(0)]).await;
        assert_eq!(next(&mut watcher).await, [0]);
        (Self { follower: Follower::new(&feed), feed, fixture }, watcher)
    }

    async fn read(&mut self) -> anyhow::Result<()> {
        self.feed.hub.request_read();
        self.follower.step().await
    }

    async fn publish(&mut self, change: Relayed) {
        self.fixture.apply([change]).await;
        self.read().await.unwrap();
    }

    async fn head(&self) -> String {
        self.feed.hub.workspace.view.cursor(self.fixture.store.feed_head().await.unwrap())
    }
}

/// The numbers of the messages in the next response.
async fn next(watcher: &mut Watcher) -> Vec<i64> {
    let number = |change: pb::Change| match change.subject {
        Some(Subject::Message(message)) => message.provider_message_id.parse().unwrap(),
        other => panic!("{other:?}"),
    };
    watcher.next().await.unwrap().changes.into_iter().map(number).collect()
}

/// The cursor of the next response, which must have no changes and come after ten seconds.
async fn bookmark(watcher: &mut Watcher) -> String {
    time::pause();
    let (start, response) = (Instant::now(), watcher.next().await.unwrap());
    assert_eq!((response.changes, start.elapsed().as_secs()), (Vec::new(), 10));
    time::resume();
    response.cursor
}

#[tokio::test]
async fn a_bookmark_passes_other_conversations_changes_and_none_that_is_yet_to_be_sent() {
    let (mut followed, mut watcher) = Followed::with_watcher().await;
    followed.publish(message_in(Scope { conversation: "elsewhere".into(), ..scope() }, 1, None, |_| {})).await;
    let published = followed.head().await;
    assert_ne!(watcher.bookmark().cursor, published);

    followed.fixture.apply([standalone(2)]).await;
    assert_eq!(bookmark(&mut watcher).await, published);
    followed.read().await.unwrap();
    assert_eq!(next(&mut watcher).await, [2]);
}

#[tokio::test]
async fn a_watcher_that_falls_behind_is_dropped_and_catches_up_with_no_gap_and_no_repeat() {
    let (mut followed, mut watcher) = Followed::with_watcher().await;
    for number in 1..=10 {
        followed.publish(standalone(number)).await;
    }
    assert_eq!(followed.feed.hub.cursor(), None);
    assert_eq!(next(&mut watcher).await, Vec::from_iter(1..=10));

    followed.publish(standalone(11)).await;
    assert_eq!(next(&mut watcher).await, [11]);
    assert_eq!(bookmark(&mut watcher).await, followed.head().await);
}

#[tokio::test]
async fn a_failure_reaches_the_watchers_only_once_it_has_lasted() {
    let (mut followed, mut watcher) = Followed::with_watcher().await;
    followed.fixture.apply([standalone(1)]).await;
    followed.fixture.execute(sql!("DROP TABLE feed")).await;
    followed.read().await.unwrap_err();
    bookmark(&mut watcher).await;

    followed.read().await.unwrap_err();
    assert!(watcher.next().await.is_err());
}
