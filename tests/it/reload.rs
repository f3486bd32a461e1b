//! SIGHUP applies a new configuration, or none of it.

use std::fs;

use albumd_proto::v1::MediaState;
use futures::future::join;
use tonic::Code;

use crate::support::{
    Client, Database, Deployment,
    bot_api::BotApi,
    certificates::issue,
    eventually, free_port,
    payloads::{SECRET, telegram_photo, text},
    shell::assert_fails,
    token,
    work::{carried, consumer},
};

async fn reload_both(albumd: &Deployment) {
    for service in ["albums", "intake"] {
        let outcome = albumd.reload(service).await;
        assert!(outcome.contains("reloaded the configuration"), "{outcome}");
    }
}

fn customer(name: &str) -> String {
    let source = format!("sources.wa = {{ kind = 'unifyport', secrets = ['{SECRET}'] }}");
    format!("[workspaces.{name}]\n{source}\nconsumers.bot.tokens = ['{}']", token(name, "bot"))
}

#[tokio::test]
async fn a_new_file_is_a_new_customer_whose_data_outlives_it() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "include = ['customers/*.toml']").await;
        let (file, worker) =
            (albumd.folder().join("customers/new.toml"), Client::new(albumd.albums_port, &token("new", "bot")));
        fs::create_dir(albumd.folder().join("customers")).and_then(|()| fs::write(&file, customer("new"))).unwrap();
        reload_both(&albumd).await;
        albumd.send("new/wa", [text("a")]).await;
        let job = worker.claim().await;

        let mut watcher = worker.watch(Default::default()).await.unwrap();
        fs::remove_file(&file).unwrap();
        reload_both(&albumd).await;
        assert_eq!(watcher.next().await.unwrap_err().code(), Code::Unauthenticated);
        assert_eq!(albumd.post("new/wa", text("b").to_string()).await, 503);

        fs::write(&file, customer("new")).unwrap();
        reload_both(&albumd).await;
        worker.complete(&job).await.unwrap();
    }
}

/// Both services run with the workspace `new`, which is in the folder `customers`.
async fn with_a_customer(database: Database) -> Deployment {
    let mut albumd = Deployment::new(database, "include = ['./customers/*.toml', 'never-made/*.toml']");
    let folder = albumd.folder().join("customers");
    fs::create_dir(&folder).and_then(|()| fs::write(folder.join("new.toml"), customer("new"))).unwrap();
    albumd.start("albums").await;
    albumd.start("intake").await;
    albumd
}

#[tokio::test]
async fn a_reload_that_cannot_see_a_folder_drops_nothing() {
    let albumd = with_a_customer(Database::Sqlite).await;
    let [folder, elsewhere] = ["customers", "elsewhere"].map(|name| albumd.folder().join(name));
    let refuses = async |cause: &str| {
        for service in ["albums", "intake"] {
            let outcome = albumd.reload(service).await;
            assert!(
                ["nothing has changed", "customers", cause].iter().all(|words| outcome.contains(words)),
                "{outcome}"
            );
        }
    };
    fs::rename(&folder, &elsewhere).unwrap();
    refuses("is missing").await;
    fs::write(&folder, "a file in the folder's place").unwrap();
    refuses("cannot read the folder").await;
    albumd.send("new/wa", [text("a")]).await;
    assert_eq!(carried(&Client::new(albumd.albums_port, &token("new", "bot")).claim().await), ["a"]);

    fs::remove_file(&folder).and_then(|()| fs::rename(&elsewhere, &folder)).unwrap();
    for service in ["albums", "intake"] {
        assert!(albumd.sh("status -w acme").await.contains("The last reload failed"));
        albumd.reload(service).await;
    }
    assert!(albumd.sh("status -w acme").await.contains("All is well."));
}

#[tokio::test]
async fn after_a_start_without_a_folder_the_messages_that_it_has_settings_for_wait_for_it() {
    let cases = [(consumer("bot", &[]), false), (consumer("bot", &[]) + "retention.deliveries = 'forever'", true)];
    for ((settings, are_shared), database) in cases.iter().flat_map(|case| Database::each().map(move |it| (case, it))) {
        let mut albumd = Deployment::new(database, "include = ['more/*.toml', 'never-made/*.toml']");
        let [folder, elsewhere] = ["more", "elsewhere"].map(|name| albumd.folder().join(name));
        fs::create_dir(&folder).and_then(|()| fs::write(folder.join("bot.toml"), settings)).unwrap();
        albumd.start("albums").await;
        albumd.start("intake").await;
        albumd.kill_all();
        fs::rename(&folder, &elsewhere).unwrap();
        albumd.start("albums").await;
        albumd.start("intake").await;

        albumd.send("acme/wa", [text("a")]).await;
        albumd.has_printed("relaying acme/wa failed").await;
        let problems = albumd.client("reader").status().await.unwrap().problems;
        assert_eq!((&*problems[0].kind, problems[0].is_fault), ("settings_missing", true));
        assert_eq!(albumd.attempt("status -w other").await.status.success(), !are_shared);
        assert_eq!(albumd.logs().contains("no old data is removed"), *are_shared);
        let checked = albumd.attempt("check").await;
        assert!(!checked.status.success() && String::from_utf8_lossy(&checked.stdout).contains("more\" is missing"));

        fs::rename(&elsewhere, &folder).unwrap();
        reload_both(&albumd).await;
        assert_eq!(carried(&albumd.client("bot").claim().await), ["a"]);
    }
}

#[tokio::test]
async fn a_source_that_has_just_left_is_to_be_tried_again_even_after_a_restart() {
    for database in Database::each() {
        let mut albumd = with_a_customer(database).await;
        let answer = async |albumd: &Deployment, route| {
            let answer = albumd.webhook(route).body("{}").send().await.unwrap();
            (answer.status().as_u16(), answer.headers().contains_key("retry-after"))
        };
        albumd.send("new/wa", [text("a")]).await;
        albumd.config["workspaces"]["acme"]["sources"].as_table_mut().unwrap().remove("line");
        albumd.reload("intake").await;
        assert_eq!(answer(&albumd, "acme/line").await, (503, true));

        albumd.kill("intake");
        fs::remove_dir_all(albumd.folder().join("customers")).unwrap();
        albumd.start("intake").await;
        for route in ["acme/line", "new/wa", "new/wa/messages-upsert"] {
            assert_eq!(answer(&albumd, route).await, (503, true), "{route}");
        }
        assert_eq!(answer(&albumd, "new/never").await, (404, false));
        assert!(albumd.logs().contains("customers\" is missing"));

        albumd.kill("intake");
        albumd.execute("intake", "UPDATE last_deliveries SET received_at = received_at - 2678400000000").await;
        albumd.start("intake").await;
        assert_eq!(answer(&albumd, "new/wa").await, (503, true));
    }
}

#[tokio::test]
async fn one_customers_bad_file_stops_no_command_about_another() {
    let albumd = with_a_customer(Database::Sqlite).await;
    fs::write(albumd.folder().join("customers/new.toml"), "[workspaces.new").unwrap();
    for command in ["status -w acme", "list messages -w acme", "held -w acme list", "held list -w acme", "backup copy"]
    {
        albumd.sh(command).await;
    }
    for command in ["status -w new", "held list -w new", "check"] {
        assert_fails(albumd.attempt(command).await, 1, "new.toml");
    }
}

#[tokio::test]
async fn reloads_under_traffic_refuse_nothing_and_end_only_a_withdrawn_tokens_stream() {
    for database in Database::each() {
        let settings =
            format!("workspaces.acme.tokens = ['{}', '{}']", token("acme", "reader"), token("acme", "leaver"));
        let mut albumd = Deployment::running(database, &settings).await;
        let mut stays = albumd.client("reader").watch(Default::default()).await.unwrap();
        let mut ends = albumd.client("leaver").watch(Default::default()).await.unwrap();
        for round in 0..5 {
            albumd.configure(&format!(
                "workspaces.acme = {{ tokens = ['{}'], quiet_period = '{}s', sources.wa.secrets = ['new-{round}', '{SECRET}'] }}",
                token("acme", "reader"),
                round + 2
            ));
            join(albumd.send("acme/wa", (0..20).map(|n| text(&format!("{round}-{n}")))), reload_both(&albumd)).await;
        }
        for _ in 0..100 {
            stays.decision().await;
        }
        let end = eventually("the stream's end", async || ends.next().await.err()).await;
        assert_eq!(end.code(), Code::Unauthenticated);

        albumd.configure(&consumer("bot", &[]));
        reload_both(&albumd).await;
        albumd.send("acme/wa", [text("for the bot")]).await;
        assert_eq!(carried(&albumd.client("bot").claim().await), ["for the bot"]);
        albumd.configure("workspaces.acme.sources.wa.secrets = ['another']");
        reload_both(&albumd).await;
        assert_eq!(albumd.post("acme/wa", text("too late").to_string()).await, 401);
    }
}

#[tokio::test]
async fn a_bad_file_or_a_key_that_needs_a_restart_changes_nothing() {
    let port = free_port();
    let mut albumd = Deployment::new(Database::Sqlite, &format!("albums.metrics_listen = '127.0.0.1:{port}'"));
    albumd.spawn("serve", albumd.command(&["serve"]));
    albumd.ready("serve", albumd.intake_port).await;
    let (good, metrics) = (albumd.config.clone(), albumd.http.get(format!("http://127.0.0.1:{port}/metrics")));
    let says = async |value: u8| {
        let page = metrics.try_clone().unwrap().send().await.unwrap().text().await.unwrap();
        ["intake", "albums"].map(|of| page.contains(&format!("reload_successful{{service=\"{of}\"}} {value}")))
    };
    assert_eq!(says(1).await, [true; 2]);

    for (change, key, fails_check) in [
        ("workspaces.acme.quiet_period = 'soon'", "quiet_period", true),
        ("include = ['absent.toml']", "include", true),
        ("intake.listen = '127.0.0.1:1'", "intake.listen", false),
        ("albums.database = 'sqlite://elsewhere.db'", "albums.database", false),
        ("media.store = 'elsewhere'", "media.store", false),
    ] {
        albumd.config = good.clone();
        albumd.configure(&customer("new"));
        albumd.configure(change);
        if fails_check {
            assert_fails(albumd.attempt("check").await, 1, key);
        }
        let outcome = albumd.reload("serve").await;
        assert!(outcome.contains("nothing has changed") && outcome.contains(key), "{outcome}");
        assert_eq!(albumd.post("new/wa", text("a").to_string()).await, 404);
        let stranger = Client::new(albumd.albums_port, &token("new", "bot"));
        assert_eq!(stranger.search("a").await.unwrap_err().code(), Code::Unauthenticated);
        assert_eq!(says(0).await, [true; 2]);
    }
    albumd.config = good;
    albumd.reload("serve").await;
    assert_eq!(says(1).await, [true; 2]);
}

#[tokio::test]
async fn a_renewed_certificate_is_served_after_a_reload() {
    let tls = "intake.tls = { cert = 'server.pem', key = 'server.key' }";
    let mut albumd = Deployment::new(Database::Sqlite, tls);
    issue(&albumd, "server");
    fs::write(albumd.folder().join("a.json"), text("a").to_string()).unwrap();
    albumd.spawn("intake", albumd.command(&["intake"]));
    albumd.has_printed("intake listens").await;

    issue(&albumd, "server");
    assert_fails(albumd.attempt("send a.json -w acme --ca server-ca.pem").await, 5, "certificate");
    albumd.reload("intake").await;
    albumd.sh("send a.json -w acme --ca server-ca.pem").await;
}

#[tokio::test]
async fn the_relay_goes_on_when_a_reload_begins_to_require_its_certificate() {
    let mut albumd = Deployment::new(Database::Sqlite, "albums.tls = { cert = 'server.pem', key = 'server.key' }");
    ["server", "relay"].into_iter().for_each(|name| issue(&albumd, name));
    albumd.configure(&format!(
        "intake.albums_url = 'https://127.0.0.1:{}'
        intake.relay_tls = {{ ca = 'server-ca.pem', cert = 'relay.pem', key = 'relay.key' }}",
        albumd.albums_port
    ));
    albumd.spawn("albums", albumd.command(&["albums"]));
    albumd.has_printed("albums listens").await;
    albumd.start("intake").await;
    for (count, setting) in [(1, ""), (2, "albums.relay_client_ca = 'relay-ca.pem'")] {
        albumd.configure(setting);
        albumd.reload("albums").await;
        albumd.send("acme/wa", [text(&count.to_string())]).await;
        eventually("the message", async || (albumd.sh_json("list messages").await.len() == count).then_some(())).await;
    }
}

#[tokio::test]
async fn a_replica_leaves_alone_the_files_of_a_source_that_it_does_not_know() {
    let Some(database) = Database::postgres() else { return };
    let api = BotApi::start().await;
    let mut albumd = Deployment::new(database, &(api.setting() + "workspaces.acme.download_media = true"));
    albumd.start("albums").await;
    albumd.start("intake").await;
    api.state.send_modify(|state| state.is_down = true);
    albumd.send("acme/bot", [telegram_photo(1, "album")]).await;
    api.stub.await_calls("getFile", 1).await;

    // Only a replica with the earlier configuration is left, so it is the one that meets the file's retry.
    let source = albumd.config["workspaces"]["acme"]["sources"].as_table_mut().unwrap().remove("bot").unwrap();
    albumd.reload("intake").await;
    albumd.has_printed("left to other replicas").await;
    let reader = albumd.client("reader");
    assert_eq!(reader.file_when("1", |_| true).await.state(), MediaState::Pending);

    api.state.send_modify(|state| state.is_down = false);
    albumd.config["workspaces"]["acme"]["sources"].as_table_mut().unwrap().insert("bot".into(), source);
    albumd.reload("intake").await;
    reader.ready_file("1").await;
}

#[tokio::test]
async fn the_files_of_a_source_that_is_gone_for_a_day_are_given_up() {
    let mut albumd = Deployment::running(Database::Sqlite, "workspaces.acme.download_media = true").await;
    albumd.send("acme/bot", [telegram_photo(1, "album")]).await;
    albumd.config["workspaces"]["acme"]["sources"].as_table_mut().unwrap().remove("bot");
    albumd.reload("intake").await;
    albumd.has_printed("left to other replicas").await;

    albumd.execute("intake", "UPDATE downloads SET due_at = due_at - 86400000000").await;
    let failed = albumd.client("reader").file_when("1", |file| file.state() == MediaState::Failed).await;
    assert_eq!(failed.reason, "unauthorized");
}
