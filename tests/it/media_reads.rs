//! Reading stored files, with `ReadMedia` and through signed URLs.

use serde_json::json;
use tonic::Code;

use crate::support::{
    Client, Database, Deployment,
    files::{DOWNLOADS, content, host, with_file},
    payloads::With,
    token,
};

#[tokio::test]
async fn read_media_gives_a_ready_file_to_its_own_workspace_alone() {
    let ((host, _shut), albumd) = (host().await, Deployment::running(Database::Sqlite, DOWNLOADS).await);
    let paths = ["file/5000000", "file/0", "held/10", "status/404"];
    albumd.send("acme/wa", paths.map(|path| with_file(path, format!("{}/{path}", host.url)))).await;
    let (reader, stranger) = (albumd.client("reader"), Client::new(albumd.albums_port, &token("other", "admin")));

    let large = reader.ready_file(paths[0]).await;
    assert!(reader.read(&large).await.unwrap() == content(5_000_000));
    assert_eq!(stranger.read(&large).await.unwrap_err().code(), Code::NotFound);
    assert_eq!(reader.read(&reader.ready_file(paths[1]).await).await.unwrap(), content(0));
    for file in [reader.file_when(paths[2], |_| true).await, reader.settled_file(paths[3]).await] {
        assert_eq!((reader.read(&file).await.unwrap_err().code(), &*file.url), (Code::FailedPrecondition, ""));
    }
}

#[tokio::test]
async fn a_signed_url_honours_ranges_and_validators() {
    let ((host, _), albumd) = (host().await, Deployment::running(Database::Sqlite, DOWNLOADS).await);
    albumd.send("acme/wa", [with_file("a", format!("{}/file/100", host.url))]).await;
    let (file, whole) = (albumd.client("reader").ready_file("a").await, content(100));
    let etag = format!("\"{}\"", file.sha256);

    let cases: [(&[(&str, &str)], _, _, _); 11] = [
        (&[], 200, None, 0..100),
        (&[("range", "bytes=10-19")], 206, Some("bytes 10-19/100"), 10..20),
        (&[("range", "bytes=90-")], 206, Some("bytes 90-99/100"), 90..100),
        (&[("range", "bytes=90-500")], 206, Some("bytes 90-99/100"), 90..100),
        (&[("range", "bytes=-5")], 206, Some("bytes 95-99/100"), 95..100),
        (&[("range", "bytes=100-")], 416, Some("bytes */100"), 0..0),
        (&[("range", "bytes=0-1,5-6")], 200, None, 0..100),
        (&[("range", "pages=1")], 200, None, 0..100),
        (&[("range", "bytes=0-0"), ("if-range", &etag)], 206, Some("bytes 0-0/100"), 0..1),
        (&[("range", "bytes=0-0"), ("if-range", "\"another\"")], 200, None, 0..100),
        (&[("if-none-match", &etag)], 304, None, 0..0),
    ];
    for (asked, status, range, bytes) in cases {
        let request =
            asked.iter().fold(albumd.fetch(&file.url), |request, (name, value)| request.header(*name, *value));
        let response = request.send().await.unwrap();
        let header = |name| response.headers().get(name).map(|value| value.to_str().unwrap());
        assert_eq!((response.status().as_u16(), header("content-range")), (status, range), "{asked:?}");
        assert_eq!((header("etag"), header("x-content-type-options")), (Some(&*etag), Some("nosniff")));
        assert_eq!(response.bytes().await.unwrap(), whole[bytes], "{asked:?}");
    }
}

#[tokio::test]
async fn a_signed_url_opens_one_file_and_survives_rotation() {
    let ((host, _), mut albumd) = (host().await, Deployment::running(Database::Sqlite, DOWNLOADS).await);
    albumd.send("acme/wa", ["a", "b"].map(|id| with_file(id, format!("{}/file/1", host.url)))).await;
    let [a, b] = [albumd.client("reader").ready_file("a").await, albumd.client("reader").ready_file("b").await];
    for (from, to) in [(&*a.id, &*b.id), ("acme", "other"), ("expires=", "expires=1"), ("signature=", "signature=A")] {
        assert_eq!(albumd.fetch(&a.url.replace(from, to)).send().await.unwrap().status(), 403, "{from}");
    }
    for (secrets, status) in [("['new-secret', 'signing-secret']", 200), ("['new-secret']", 403)] {
        albumd.kill("albums");
        albumd.configure(&format!("albums.signing_secrets = {secrets}"));
        albumd.start("albums").await;
        assert_eq!(albumd.fetch(&a.url).send().await.unwrap().status(), status);
    }
}

#[tokio::test]
async fn a_senders_name_or_type_picks_no_path_and_makes_no_page() {
    let ((host, _), albumd) = (host().await, Deployment::running(Database::Sqlite, DOWNLOADS).await);
    let cases = [
        ("image/png", "image/png", "inline"),
        ("text/html", "application/octet-stream", "attachment"),
        ("image/svg+xml", "application/octet-stream", "attachment"),
    ];
    for (claimed, served, disposition) in cases {
        let file = json!({ "url": format!("{}/file/1", host.url), "mimetype": claimed, "title": "../my page.html" });
        albumd.send("acme/wa", [with_file(claimed, "").with("data.message.attachments.0", file)]).await;
        let file = albumd.client("reader").ready_file(claimed).await;
        let response = albumd.fetch(&file.url).send().await.unwrap();
        assert_eq!(response.headers()["content-type"], served);
        assert_eq!(
            response.headers()["content-disposition"],
            format!("{disposition}; filename*=UTF-8''..my%20page.html")
        );
    }
    let names =
        Vec::from_iter(albumd.stored_files().iter().map(|path| path.file_name().unwrap().display().to_string()));
    assert_eq!(names.len(), cases.len());
    assert!(names.iter().all(|name| hex::decode(name.replace('-', "")).is_ok()), "{names:?}");
}
