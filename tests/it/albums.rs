//! The six ways in which an album arrives badly.

use albumd_proto::v1::{AlbumState, DecisionKind, DecisionReason, Flag};

use crate::support::{
    Database, Deployment,
    payloads::{With, photo, telegram_photo},
    provider_ids,
};

#[tokio::test]
async fn duplicate_children() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let mut watcher = albumd.client("reader").watch(Default::default()).await.unwrap();
        let [first, second] = [("a", 1), ("b", 2)].map(|(id, index)| photo(id, "album", Some(index), Some(2)));
        albumd.send("acme/wa", [first.clone(), first.clone(), first.with("id", "another-event"), second]).await;

        let (decision, album) = watcher.decision().await;
        assert_eq!(provider_ids(&album.messages), ["a", "b"]);
        assert_eq!((decision.reason(), decision.message_ids.len()), (DecisionReason::ExpectedCount, 2));
    }
}

#[tokio::test]
async fn reordered_arrivals() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let mut watcher = albumd.client("reader").watch(Default::default()).await.unwrap();
        albumd
            .send("acme/wa", [("x", 3), ("z", 1), ("y", 2)].map(|(id, index)| photo(id, "album", Some(index), Some(3))))
            .await;

        let (decision, album) = watcher.decision().await;
        assert_eq!(provider_ids(&album.messages), ["z", "y", "x"]);
        assert_eq!(decision.message_ids, Vec::from_iter(album.messages.into_iter().map(|message| message.id)));
    }
}

#[tokio::test]
async fn one_album_id_in_two_conversations() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let mut watcher = albumd.client("reader").watch(Default::default()).await.unwrap();
        albumd.send("acme/bot", [7, 8].map(|chat| telegram_photo(1, "same").with("message.chat.id", chat))).await;

        let [(_, first), (_, second)] = [watcher.decision().await, watcher.decision().await];
        assert_ne!(first.id, second.id);
        assert_ne!(first.scope, second.scope);
        assert_eq!((first.message_count, second.message_count), (1, 1));
    }
}

#[tokio::test]
async fn a_missing_total() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "workspaces.acme.quiet_period = '4s'").await;
        let mut watcher = albumd.client("reader").watch(Default::default()).await.unwrap();
        albumd.send("acme/bot", [10, 9].map(|id| telegram_photo(id, "album"))).await;

        let (decision, album) = watcher.decision().await;
        assert_eq!((decision.kind(), decision.reason()), (DecisionKind::Initial, DecisionReason::QuietPeriod));
        assert_eq!((album.state(), album.expected_total), (AlbumState::Provisional, None));
        assert_eq!(provider_ids(&album.messages), ["9", "10"]);
    }
}

#[tokio::test]
async fn conflicting_metadata() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let mut watcher = albumd.client("reader").watch(Default::default()).await.unwrap();
        albumd.send("acme/wa", [photo("a", "album", Some(1), Some(2)), photo("b", "album", Some(1), Some(3))]).await;

        let (decision, album) = watcher.decision().await;
        assert_eq!(Vec::from_iter(decision.flags()), [Flag::TotalConflict, Flag::IndexCollision]);
        assert_eq!((album.message_count, album.expected_total, album.flags), (2, None, decision.flags));
    }
}

#[tokio::test]
async fn a_late_child_after_processing() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let client = albumd.client("reader");
        let mut watcher = client.watch(Default::default()).await.unwrap();
        albumd.send("acme/bot", [telegram_photo(1, "album")]).await;
        let (first, _) = watcher.decision().await;
        albumd.send("acme/bot", [telegram_photo(2, "album"), telegram_photo(1, "album")]).await;

        let (late, album) = watcher.decision().await;
        assert_eq!(
            (late.kind(), &late.message_ids[..]),
            (DecisionKind::Supplement, &[album.messages[1].id.clone()][..])
        );
        assert_eq!(client.get(&album.id).await.unwrap().decisions, [first, late]);
    }
}
