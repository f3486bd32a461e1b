//! Every download ends in a state and a reason, and harms no other.

use std::time::{Duration, Instant};

use albumd_proto::v1::{self as pb, DecisionReason, MediaState, change::Subject};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::support::{
    Database, Deployment, eventually,
    files::{DOWNLOADS, content, host, later, outcome, with_file},
    free_port,
    payloads::{With, event, photo},
};

#[tokio::test]
async fn each_way_to_fail_has_its_reason() {
    for database in Database::each() {
        let (host, _) = host().await;
        let settings = format!("{DOWNLOADS} media = {{ max_file_size = '1000 B', max_attempts = 2 }}");
        let albumd = Deployment::running(database, &settings).await;
        let at = |path: &str| json!({ "url": format!("{}/{path}?key=signed-secret", host.url) });
        let cases = [
            (at("file/1000"), "READY"),
            (at("file/0"), "READY"),
            (at("hops/5"), "READY"),
            (at("cut-once/900"), "READY"),
            (at("status-once/202"), "READY"),
            (at("status-once/408"), "READY"),
            (at("status-once/500"), "READY"),
            (at("page/0/sent").with("mimetype", "text/html"), "READY"),
            (at("page-once/10").with("type", "image"), "READY"),
            (at("page/0").with("type", "image"), "FAILED wrong_type"),
            (at("status/401"), "FAILED expired"),
            (at("status/403"), "FAILED expired"),
            (at("status/404"), "FAILED expired"),
            (at("status/410"), "FAILED expired"),
            (at("status/400"), "FAILED rejected"),
            (at("status/206"), "FAILED rejected"),
            (at("hops/6"), "FAILED rejected"),
            (at("status/503"), "FAILED unreachable"),
            (at("cut/900"), "FAILED cut_off"),
            (at("file/3").with("size", 10), "FAILED wrong_size"),
            (at("file/0/picture").with("size", 10), "FAILED wrong_size"),
            (at("file/1001"), "FAILED too_large"),
            (at("unsized/1001"), "FAILED too_large"),
            (at("file/1/declared").with("size", 1001), "FAILED too_large"),
            (json!({ "url": format!("http://127.0.0.1:{}/?key=signed-secret", free_port()) }), "FAILED unreachable"),
            (json!({ "url": "photo.jpg" }), "FAILED bad_url"),
            (json!({ "url": "data:text/plain,photo" }), "FAILED bad_url"),
            (json!({}), "UNAVAILABLE no_url"),
            (json!({ "metadata": { "is_big_file": true } }), "UNAVAILABLE too_large"),
            (json!({ "expired": true }), "UNAVAILABLE expired"),
        ];
        let files = Vec::from_iter(cases.iter().map(|(file, _)| file));
        albumd.send("acme/wa", [photo("all", "album", None, None).with("data.message.attachments", files)]).await;

        let album = albumd.client("reader").album(|album| album.media.unwrap().pending == 0).await;
        let outcomes = album.messages[0].attachments.iter().map(outcome);
        assert_eq!(cases.len(), outcomes.len());
        for ((file, expected), outcome) in cases.iter().zip(outcomes) {
            assert_eq!(outcome, *expected, "{file}");
        }
        assert_eq!(album.media, Some(pb::MediaCounts { pending: 0, ready: 9, failed: 18, unavailable: 3 }));
        assert_eq!(["/status/404", "/status/503", "/declared"].map(|path| host.calls(path).len()), [1, 2, 0]);
        assert_eq!(albumd.stored_files().len(), 9);
        assert!(!format!("{album:?}{}", albumd.logs()).contains("signed-secret"));
    }
}

#[tokio::test]
async fn a_decision_waits_for_no_file_and_watch_tells_when_one_is_ready() {
    let ((host, gate), albumd) = (host().await, Deployment::running(Database::Sqlite, DOWNLOADS).await);
    let mut watcher = albumd.client("reader").watch(Default::default()).await.unwrap();
    let url = format!("{}/held/5000", host.url);
    albumd.send("acme/wa", [photo("a", "album", None, Some(1)).with("data.message.attachments.0.url", url)]).await;
    let (decision, album) = watcher.decision().await;
    assert_eq!((decision.reason(), album.media.unwrap().pending), (DecisionReason::ExpectedCount, 1));

    gate.open();
    let pb::Change { subject: Some(Subject::Album(album)), decision: None } = watcher.next().await.unwrap() else {
        panic!("expected the album, with no new decision");
    };
    let file = &album.messages[0].attachments[0];
    assert_eq!((file.state(), file.size), (MediaState::Ready, 5000));
    assert_eq!(file.sha256, hex::encode(Sha256::digest(content(5000))));
}

#[tokio::test]
async fn a_retry_honours_retry_after_and_holds_no_slot() {
    let (host, _) = host().await;
    let albumd = Deployment::running(Database::Sqlite, &format!("{DOWNLOADS} media.parallel_downloads = 1")).await;
    let files = ["busy-once/3600", "busy-once/2"].map(|path| with_file(path, format!("{}/{path}", host.url)));
    albumd.send("acme/wa", files).await;

    albumd.client("reader").ready_file("busy-once/2").await;
    let tries = host.calls("/busy-once/2");
    assert!(tries[1].at - tries[0].at >= Duration::from_secs(2));
    assert_eq!(host.calls("/busy-once/3600").len(), 1);
}

#[tokio::test]
async fn a_slow_host_starves_no_other() {
    let ((slow, _shut), (quick, _)) = (host().await, host().await);
    let albumd = Deployment::running(Database::Sqlite, &format!("{DOWNLOADS} media.parallel_downloads = 16")).await;
    let start = Instant::now();
    albumd.send("acme/wa", (0..20).map(|n| with_file(&format!("slow-{n}"), format!("{}/held/10/{n}", slow.url)))).await;
    slow.await_calls("", 2).await;

    albumd.send("acme/wa", [with_file("quick", format!("{}/file/10", quick.url))]).await;
    albumd.client("reader").ready_file("quick").await;
    // The host's two slots take two more files only when those in them have shown themselves to be slow.
    assert!(slow.calls("").iter().filter(|call| call.at - start < Duration::from_secs(2)).count() <= 2);
}

#[tokio::test]
async fn live_files_go_before_history() {
    let ((host, _), mut albumd) = (host().await, Deployment::running(Database::Sqlite, "").await);
    let file = |id: &str, path: &str| with_file(id, format!("{}/{path}", host.url));
    let copies = [file("old", "file/2")["data"]["message"].take()];
    let history = event("conversation.history", "sync", json!({ "messages": copies }));
    albumd.send("acme/wa", [history, file("live", "file/3")]).await;

    // Both are queued while intake is away, so it finds them waiting together.
    albumd.kill("intake");
    albumd.configure(&format!("{DOWNLOADS} media.parallel_downloads = 1"));
    albumd.sh("media retry --reason disabled -w acme").await;
    albumd.start("intake").await;
    let calls = host.await_calls("", 2).await;
    assert_eq!(Vec::from_iter(calls.iter().map(|call| call.path())), ["/file/3", "/file/2"]);
}

#[tokio::test]
async fn an_address_that_is_not_allowed_is_never_contacted() {
    let (host, _) = host().await;
    let albumd = Deployment::running(Database::Sqlite, &format!("{DOWNLOADS} media.allow_networks = []")).await;
    let urls = ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]"].map(|name| host.url.replace("127.0.0.1", name));
    albumd.send("acme/wa", urls.iter().map(|url| with_file(url, format!("{url}/file/1")))).await;
    for url in urls {
        assert_eq!(outcome(&albumd.client("reader").settled_file(&url).await), "FAILED blocked_address", "{url}");
    }
    assert_eq!(host.calls("").len(), 0);
}

#[tokio::test]
async fn each_redirect_is_checked_and_passes_no_url_on() {
    let ((first, _), (second, _)) = (host().await, host().await);
    let barred = std::net::TcpListener::bind("127.0.0.2:0").unwrap();
    barred.set_nonblocking(true).unwrap();
    let albumd = Deployment::running(Database::Sqlite, DOWNLOADS).await;
    let via = |id, target: &str| with_file(id, format!("{}/redirect/0?{target}/file/1", first.url));
    let outside = format!("http://{}", barred.local_addr().unwrap());
    albumd.send("acme/wa", [via("allowed", &second.url), via("barred", &outside)]).await;

    assert_eq!(outcome(&albumd.client("reader").settled_file("allowed").await), "READY");
    assert_eq!(second.calls("")[0].header("referer"), "");
    assert_eq!(outcome(&albumd.client("reader").settled_file("barred").await), "FAILED blocked_address");
    assert!(barred.accept().is_err());
}

#[tokio::test]
async fn a_new_url_revives_a_file_that_is_missing_failed_or_waiting() {
    for database in Database::each() {
        let (host, _) = host().await;
        let albumd = Deployment::running(database, &format!("{DOWNLOADS} media.parallel_downloads = 1")).await;
        let (reader, at) = (albumd.client("reader"), |path| format!("{}/{path}", host.url));
        let files = [("missing", String::new()), ("waiting", at("busy-once/3600")), ("failed", at("status/410"))];
        albumd.send("acme/wa", files.clone().map(|(id, url)| with_file(id, url))).await;
        reader.settled_file("failed").await;

        for (id, _) in files {
            let before = reader.file_when(id, |_| true).await;
            albumd.send("acme/wa", [with_file(id, at("file/10")).with("id", "second")]).await;
            assert_eq!(reader.ready_file(id).await.id, before.id);
        }
    }
}

#[tokio::test]
async fn a_replaced_or_deleted_file_loses_its_bytes() {
    for database in Database::each() {
        let ((host, _), albumd) = (host().await, Deployment::running(database, DOWNLOADS).await);
        let reader = albumd.client("reader");
        let version =
            |key, size| with_file("a", format!("{}/file/{size}", host.url)).with("data.message.attachments.0.id", key);
        albumd.send("acme/wa", [version("old", 10)]).await;
        let (old, old_bytes) = (reader.ready_file("a").await, albumd.stored_files().remove(0));

        albumd.send("acme/wa", [later("message.updated", version("new", 20))]).await;
        let new = reader.file_when("a", |file| file.size == 20).await;
        assert_ne!(new.id, old.id);
        assert_eq!(reader.read(&old).await.unwrap_err().code(), tonic::Code::NotFound);
        eventually("the old bytes to go", async || (!old_bytes.exists()).then_some(())).await;
        assert_eq!(reader.read(&new).await.unwrap(), content(20));

        albumd.send("acme/wa", [later("message.deleted", version("new", 20))]).await;
        assert_eq!(reader.message_when("a", |message| message.deleted).await.attachments, []);
        assert_eq!(albumd.fetch(&new.url).send().await.unwrap().status(), 404);
        eventually("the new bytes to go", async || albumd.stored_files().is_empty().then_some(())).await;
    }
}

#[tokio::test]
async fn a_file_that_is_deleted_while_it_downloads_is_not_kept() {
    let ((host, gate), albumd) = (host().await, Deployment::running(Database::Sqlite, DOWNLOADS).await);
    let message = with_file("a", format!("{}/held/3000000", host.url));
    albumd.send("acme/wa", [message.clone()]).await;
    eventually("a partial file", async || albumd.stored_files().pop()).await;
    albumd.send("acme/wa", [later("message.deleted", message)]).await;
    gate.open();
    eventually("the bytes to go", async || albumd.stored_files().is_empty().then_some(())).await;
    assert_eq!(albumd.client("reader").message_when("a", |message| message.deleted).await.attachments, []);
}

#[tokio::test]
async fn media_retry_queues_only_what_it_is_asked_for() {
    for database in Database::each() {
        let (host, outage_over) = host().await;
        let albumd = Deployment::running(database, &format!("{DOWNLOADS} media.max_attempts = 1")).await;
        let reader = albumd.client("reader");
        let files = [("a", "down/1"), ("b", "down/2"), ("c", "status-once/404")];
        let child = |(id, path)| {
            photo(id, id, None, None).with("data.message.attachments.0.url", format!("{}/{path}", host.url))
        };
        albumd.send("acme/wa", files.map(child)).await;
        for (id, _) in files {
            assert_eq!(reader.settled_file(id).await.state(), MediaState::Failed);
        }

        outage_over.open();
        let retry = async |filter: &[&str]| {
            let output = albumd.run(&[&["media", "retry", "--workspace", "acme"], filter].concat()).await;
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
        };
        assert_eq!(retry(&["--since", "1us"]).await, "Queued 0 files again.\n");
        assert!(retry(&["--reason", "gone"]).await.contains("the reasons are disabled, no_url"));
        let album = reader.message_when("a", |_| true).await.album_id;
        for (filter, id) in [(["--album", &album], "a"), (["--reason", "expired"], "c"), (["--since", "1h"], "b")] {
            assert_eq!(retry(&filter).await, "Queued 1 file again.\n", "{filter:?}");
            reader.ready_file(id).await;
        }
    }
}

#[tokio::test]
async fn files_that_were_declined_can_be_fetched_later() {
    let ((host, _), mut albumd) = (host().await, Deployment::running(Database::Sqlite, "").await);
    albumd.send("acme/wa", [with_file("a", format!("{}/file/10", host.url))]).await;
    assert_eq!(outcome(&albumd.client("reader").settled_file("a").await), "UNAVAILABLE disabled");
    assert_eq!(host.calls("").len(), 0);

    albumd.kill("intake");
    albumd.configure(DOWNLOADS);
    albumd.start("intake").await;
    assert!(albumd.run(&["media", "retry", "--workspace", "acme", "--reason", "disabled"]).await.status.success());
    assert_eq!(albumd.client("reader").ready_file("a").await.size, 10);
}
