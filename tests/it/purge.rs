//! What `DeleteWorkspace` leaves of a workspace's data, and the address rule in one that came through the API.

use serde_json::{Value, json};
use tonic::{Code, Status};

use crate::support::{
    Client, Database, Deployment, eventually,
    files::{host, with_file},
    operator::ADMIN,
    payloads::{SECRET, With, photo, text},
    provider_ids,
    s3::S3,
    token,
};

/// The workspace `shop`, whose source `wa` has these keys too. Gives the warnings.
async fn put_shop(albumd: &Deployment, mut source: Value) -> Result<Vec<String>, Status> {
    source["secrets"] = SECRET.into();
    let consumers = json!({ "bot": { "tokens": token("shop", "bot") } });
    let settings = json!({ "sources": { "wa": source }, "consumers": consumers, "quiet_period": "1s" });
    Ok(albumd.operator().put("shop", settings).await?.warnings)
}

async fn delete_shop(albumd: &Deployment) {
    albumd.operator().delete("shop").await.unwrap();
    albumd.operator().await_deleted("shop").await;
}

#[tokio::test]
async fn a_deleted_workspace_leaves_no_words_and_no_file_and_its_messages_can_come_again() {
    for database in Database::each() {
        let ((host, _), mut albumd) = (host().await, Deployment::new(database, ADMIN));
        albumd.start("albums").await;
        albumd.start("intake").await;
        albumd.send("acme/wa", [text("kept")]).await;
        let worker = Client::new(albumd.albums_port, &token("shop", "bot"));
        for _ in 0..2 {
            put_shop(&albumd, json!({ "kind": "unifyport" })).await.unwrap();
            assert_eq!(worker.messages(Default::default()).await, []);
            let bodies = [with_file("file", format!("{}/ok/100", host.url)), photo("photo", "album", Some(1), Some(1))];
            albumd.send("shop/wa", bodies.map(|body| body.with("data.message.text", "private words"))).await;
            albumd.post("shop/wa", "private words, held").await;
            for _ in 0..2 {
                worker.claim().await;
            }
            assert_eq!(albumd.stored_files().len(), 1);

            delete_shop(&albumd).await;
            albumd.await_gone("private words").await;
            assert!(albumd.stored_files().is_empty());
        }
        assert_eq!(provider_ids(&albumd.client("reader").messages(Default::default()).await), ["kept"]);
        assert!(!albumd.logs().contains("no rows"), "{}", albumd.logs());
    }
}

#[tokio::test]
async fn a_deleted_workspace_leaves_no_object_and_no_unfinished_upload_in_a_bucket() {
    let Some(s3) = S3::start().await else { return };
    let ((host, _gate), mut albumd) = (host().await, Deployment::new(Database::Sqlite, ADMIN));
    albumd.configure("workspaces.acme.download_media = true");
    s3.start_service(&mut albumd, "albums").await;
    s3.start_service(&mut albumd, "intake").await;
    put_shop(&albumd, json!({ "kind": "unifyport" })).await.unwrap();
    let whole = with_file("whole", format!("{}/ok/100", host.url));
    albumd.send("acme/wa", [whole.clone()]).await;
    albumd.send("shop/wa", [whole, with_file("unfinished", format!("{}/held/6000000", host.url))]).await;
    let has_all = async || (s3.objects().await.len() == 2 && s3.parts().await.len() == 1).then_some(());
    eventually("two objects and a part", has_all).await;

    delete_shop(&albumd).await;
    let objects = s3.objects().await;
    assert!(objects.len() == 1 && objects[0].contains("/acme/"), "{objects:?}");
    assert_eq!(s3.unfinished_uploads().await, 0);
}

#[tokio::test]
async fn a_customers_url_reaches_no_private_address_while_a_files_does() {
    let ((host, _), mut albumd) = (host().await, Deployment::new(Database::Sqlite, ADMIN));
    let api_url = format!("{}/ok/1", host.url);
    albumd.configure(&format!("media.allow_networks = []\nworkspaces.acme.sources.line.api_url = '{api_url}'"));
    albumd.start("albums").await;
    albumd.start("intake").await;
    let line = |api_url: &str| json!({ "kind": "line", "access_token": "line-token", "api_url": api_url });

    let refusal = put_shop(&albumd, line(&api_url)).await.unwrap_err();
    assert!(refusal.code() == Code::InvalidArgument && refusal.message().contains("sources.wa.api_url"), "{refusal}");
    let warnings = put_shop(&albumd, line(&api_url.replace("127.0.0.1", "localhost"))).await.unwrap();
    assert!(warnings.iter().any(|warning| warning.contains("not public")), "{warnings:?}");
    assert!(host.calls("").is_empty());
    albumd.attempt("check").await;
    assert!(!host.calls("").is_empty());
}
