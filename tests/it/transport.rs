//! TLS on both ports, on the relay and to PostgreSQL.

use std::fs;

use crate::support::{
    Cluster, Database, Deployment, certificates::issue, eventually, payloads::text, shell::assert_fails,
};

#[tokio::test]
async fn both_ports_speak_tls_and_the_relay_needs_its_certificate() {
    let mut albumd = Deployment::new(Database::Sqlite, "");
    ["server", "relay", "stranger"].into_iter().for_each(|name| issue(&albumd, name));
    albumd.configure(&format!(
        "intake.tls = {{ cert = 'server.pem', key = 'server.key' }}
        albums.tls = {{ cert = 'server.pem', key = 'server.key' }}
        albums.relay_client_ca = 'relay-ca.pem'
        intake.albums_url = 'https://127.0.0.1:{}'
        intake.relay_tls.ca = 'server-ca.pem'",
        albumd.albums_port
    ));
    albumd.spawn("albums", albumd.command(&["albums"]));
    albumd.has_printed("albums listens").await;
    let check = async |albumd: &Deployment| String::from_utf8(albumd.attempt("check").await.stdout).unwrap();
    assert!(check(&albumd).await.contains("needs a client certificate"));
    albumd.configure("intake.relay_tls = { cert = 'stranger.pem', key = 'stranger.key' }");
    assert!(check(&albumd).await.contains("FAILED  intake.albums_url"));
    albumd.configure("intake.relay_tls = { cert = 'relay.pem', key = 'relay.key' }");
    albumd.sh("check").await;

    albumd.spawn("intake", albumd.command(&["intake"]));
    albumd.has_printed("intake listens").await;
    fs::write(albumd.folder().join("a.json"), text("a").to_string()).unwrap();
    assert_fails(albumd.attempt("send a.json -w acme --ca stranger-ca.pem").await, 5, "certificate");
    albumd.sh("send a.json -w acme --ca server-ca.pem").await;
    eventually("the message", async || albumd.sh_json("list messages").await.pop()).await;

    assert_fails(albumd.attempt("list -w acme --ca stranger-ca.pem").await, 5, "certificate");
    assert!(albumd.webhook("acme/wa").send().await.is_err() && albumd.fetch("/readyz").send().await.is_err());
}

#[tokio::test]
async fn a_connection_ends_when_its_clients_authority_is_replaced() {
    let settings = "albums = { tls = { cert = 'server.pem', key = 'server.key' }, relay_client_ca = 'relay-ca.pem' }";
    let mut albumd = Deployment::new(Database::Sqlite, settings);
    ["server", "relay"].into_iter().for_each(|name| issue(&albumd, name));
    albumd.configure(&format!(
        "intake.albums_url = 'https://127.0.0.1:{}'
        intake.relay_tls = {{ ca = 'server-ca.pem', cert = 'relay.pem', key = 'relay.key' }}",
        albumd.albums_port
    ));
    albumd.spawn("albums", albumd.command(&["albums"]));
    albumd.has_printed("albums listens").await;
    albumd.start("intake").await;
    let relayed = async || albumd.sh_json("list messages").await.len();
    albumd.send("acme/wa", [text("before")]).await;
    eventually("the first message", async || (relayed().await == 1).then_some(())).await;

    issue(&albumd, "relay");
    albumd.reload("albums").await;
    albumd.send("acme/wa", [text("after")]).await;
    albumd.has_printed("failed and will be retried").await;
    assert_eq!(relayed().await, 1);
    albumd.reload("intake").await;
    eventually("the second message", async || (relayed().await == 2).then_some(())).await;
}

#[tokio::test]
async fn postgresql_is_reached_over_verified_tls() {
    let Some(mut cluster) = Cluster::new() else { return };
    let mut albumd = Deployment::new(Database::Sqlite, "");
    ["server", "stranger"].into_iter().for_each(|name| issue(&albumd, name));
    cluster.write("server.crt", fs::read(albumd.folder().join("server.pem")).unwrap());
    cluster.write("server.key", fs::read(albumd.folder().join("server.key")).unwrap());
    cluster.write("pg_hba.conf", "hostssl all all 127.0.0.1/32 trust\n");
    cluster.start(&["ssl=on"]).await;
    let connect = |albumd: &mut Deployment, query| {
        albumd.configure(&format!("intake.database = '{0}?{query}'\nalbums.database = '{0}?{query}'", cluster.url()));
    };

    connect(&mut albumd, "sslmode=disable");
    assert_fails(albumd.attempt("albums").await, 1, "no encryption");
    connect(&mut albumd, "sslmode=verify-full&sslrootcert=stranger-ca.pem");
    assert_fails(albumd.attempt("albums").await, 1, "certificate");

    for (query, words) in [
        ("sslmode=require&sslrootcert=stranger-ca.pem", "because of sslrootcert,"),
        ("sslrootcert=system", "because of sslrootcert=system"),
        ("sslmode=require&channel_binding=require", "because of channel_binding=require"),
        ("sslmode=require&sslcrl=revoked.pem", "sslcrl"),
    ] {
        connect(&mut albumd, query);
        assert_fails(albumd.attempt("albums").await, 1, words);
    }

    for query in ["sslrootcert=system", "sslmode=require&channel_binding=require"] {
        connect(&mut albumd, query);
        albumd.start_in("albums", &[("SSL_CERT_FILE", "server-ca.pem")]).await;
        albumd.kill("albums");
    }
    albumd.has_printed("albums.database: channel_binding=require is met by sslmode=verify-full").await;
    connect(&mut albumd, "sslmode=require&sslrootcert=server-ca.pem");
    albumd.start("albums").await;
    connect(&mut albumd, "sslmode=verify-full&sslrootcert=server-ca.pem");
    albumd.start("intake").await;
    albumd.send("acme/wa", [text("a")]).await;
    albumd.client("reader").message_when("a", |_| true).await;
}
