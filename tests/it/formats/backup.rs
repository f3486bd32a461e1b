//! The folder `1`, which `albumd backup` made of a small history.

use std::fs;

use albumd_proto::v1::{self as pb, DecisionKind, JobState};

use super::setting::{KEEP_EVERYTHING, copy, fixture};
use crate::support::{
    Database, Deployment,
    files::{DOWNLOADS, content, later},
    payloads::{With, photo, text},
    provider_ids,
    work::{carried, consumer},
};

#[tokio::test]
async fn a_backup_of_format_1_opens_whole() {
    let settings = [DOWNLOADS, &consumer("bot", &[]), KEEP_EVERYTHING, "workspaces.acme.late_items = 'review'"];
    let (mut albumd, folder) = (Deployment::new(Database::Sqlite, &settings.concat()), fixture("1"));
    copy(&folder, &albumd.folder().join("albumd-data"));
    albumd.start("albums").await;
    albumd.start("intake").await;
    let (client, cursor) = (albumd.client("bot"), fs::read_to_string(folder.join("cursor")).unwrap());

    let mut watcher = client.watch(pb::WatchRequest { cursor, ..Default::default() }).await.unwrap();
    for kind in [DecisionKind::Initial, DecisionKind::Review, DecisionKind::Standalone] {
        assert_eq!(watcher.decision().await.0.kind(), kind);
    }
    assert_eq!(client.read(&client.ready_file("a").await).await.unwrap(), content(100));
    assert_eq!(client.await_reviews(false, 2).await.len(), 2);
    assert_eq!(albumd.sh_json("held list").await.len(), 1);
    assert_eq!(carried(&client.claim().await), ["a"]);

    // Ids still derive as they did, so an edit finds its message and a repeat makes no job.
    let edit = later("message.updated", text("a").with("data.message.text", "edited"));
    albumd.send("acme/wa", [photo("b", "album", Some(2), None), edit]).await;
    let album = client.album(|album| album.messages[0].text == "edited").await;
    assert_eq!(provider_ids(&album.messages), ["a", "b"]);
    assert_eq!(
        client.find_jobs(pb::FindJobsRequest { state: JobState::Unspecified.into(), ..Default::default() }).await.len(),
        2
    );
}
