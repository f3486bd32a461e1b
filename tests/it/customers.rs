//! Workspaces that come, change and go through the API.

use albumd_platform::time::Time;
use albumd_proto::v1::{self as pb, WorkspaceState};
use futures::future::join_all;
use nix::sys::signal::Signal;
use reqwest::StatusCode;
use serde_json::{Value, json};
use tonic::Code;

use crate::{
    restore::backups::{back_up, databases, lose, restore},
    support::{
        Client, Database, Deployment,
        bot_api::{BotApi, telegram_text},
        eventually,
        files::{content, host, with_file},
        free_port,
        operator::{ADMIN, KEY, shop},
        payloads::{BOT_TOKEN, SECRET, With, sign, text},
        s3::files_under,
        scripts::Language,
        shell::{assert_fails, finish, printed},
        token,
        work::{assert_refused, reason_of},
    },
};

fn shared() -> String {
    format!("{ADMIN}consumers.pool.tokens = 'token-every-pool'")
}

impl Deployment {
    /// Starts a second replica of each service, and gives the ports of intake and of albums.
    async fn add_replicas(&mut self) -> [u16; 2] {
        let ports = [free_port(), free_port()];
        for (service, port) in ["intake", "albums"].into_iter().zip(ports) {
            let mut command = self.command(&[service]);
            command.env(format!("ALBUMD__{}__LISTEN", service.to_uppercase()), format!("127.0.0.1:{port}"));
            self.spawn(&format!("{service}-2"), command);
            self.ready(&format!("{service}-2"), port).await;
        }
        ports
    }

    async fn with_a_shop(database: Database) -> Self {
        let albumd = Self::running(database, &shared()).await;
        albumd.operator().put("shop", shop("shop")).await.unwrap();
        albumd
    }

    async fn await_answer(&self, route: &str, id: &str, status: StatusCode) {
        let has_it = async || (self.post(route, text(id).to_string()).await == status).then_some(());
        eventually(&format!("{status} from {route}"), has_it).await;
    }
}

#[tokio::test]
async fn a_new_workspace_works_at_once_and_no_secret_of_it_can_be_read() {
    for database in Database::each() {
        let mut albumd = Deployment::with_a_shop(database).await;
        albumd.send("shop/wa", [text("first")]).await;
        albumd.reader_of("shop").message_when("first", |_| true).await;
        let workspace = albumd.operator().workspace("shop").await.unwrap();
        assert_eq!((workspace.state(), &*workspace.webhook_urls["wa"]), (WorkspaceState::FromApi, "/webhooks/shop/wa"));

        albumd.kill_all();
        albumd.start("intake").await;
        albumd.send("shop/wa", [text("second")]).await;
        albumd.start("albums").await;
        albumd.reader_of("shop").message_when("second", |_| true).await;

        let listed = albumd.operator().admin().list_workspaces(pb::ListWorkspacesRequest::default()).await.unwrap();
        assert_eq!(Vec::from_iter(listed.get_ref().workspaces.iter().map(|it| &*it.name)), ["acme", "other", "shop"]);
        for secret in [SECRET, BOT_TOKEN, KEY, &token("shop", "reader"), &token("acme", "admin")] {
            assert!(!albumd.stores(secret).await && !albumd.logs().contains(secret), "{secret}");
            assert!(!format!("{listed:?}").contains(secret), "{secret}");
        }
        assert!(albumd.logs().contains("has put the settings of a workspace"));
    }
}

#[tokio::test]
async fn a_placeholder_keeps_its_secret_and_a_token_that_is_left_out_stops() {
    let albumd = Deployment::with_a_shop(Database::Sqlite).await;
    let operator = albumd.operator();
    operator.put("shop", operator.settings_of("shop").await.with("quiet_period", "5s")).await.unwrap();
    albumd.send("shop/wa", [text("kept")]).await;
    albumd.reader_of("shop").message_when("kept", |_| true).await;

    operator.put("shop", operator.settings_of("shop").await.with("tokens", token("new", "reader"))).await.unwrap();
    assert_eq!(albumd.reader_of("shop").status().await.unwrap_err().code(), Code::Unauthenticated);
    albumd.reader_of("new").message_when("kept", |_| true).await;
    assert_eq!(operator.settings_of("shop").await["quiet_period"], "5s");

    let moved = operator.settings_of("shop").await.with("sources.wa.api_url", "http://127.0.0.1:1");
    let words = "sources.wa.secrets: give the secret itself, since the source has a new api_url";
    assert_refused(operator.put("shop", moved.clone()).await, Code::InvalidArgument, words);
    operator.put("shop", moved.with("sources.wa.secrets", "given again")).await.unwrap();
    operator.put("shop", operator.settings_of("shop").await).await.unwrap();
}

#[tokio::test]
async fn bad_settings_are_refused_by_their_key_and_change_nothing() {
    let mut albumd = Deployment::with_a_shop(Database::Sqlite).await;
    let (operator, good) = (albumd.operator(), || shop("shop"));
    operator.put("rival", shop("rival")).await.unwrap();
    let before = operator.settings_of("shop").await;
    let many = Value::from_iter((0..33).map(|number| (format!("wa{number}"), good()["sources"]["wa"].take())));
    let pushed = json!({ "push_url": "http://127.0.0.2:1/", "push_secrets": "whsec_bmV3IHNlY3JldCBvZiB0aGUgdGVzdHM=" });
    let cases = [
        (good().with("quiet_perod", "2s"), "quiet_perod"),
        (good().with("sources.wa.kind", "pigeon"), "workspaces.shop.sources.wa"),
        (good().with("sources.wa.secrets", json!({ "file": "albumd.toml" })), "not a file"),
        (good().with("sources.wa.secrets", "<secret 000000000000>"), "placeholder"),
        (good().with("sources.wa.local_files", "."), "local_files"),
        (good().with("sources.wa.api_url", "http://127.0.0.2:1"), "api_url"),
        (good().with("consumers", json!({ "bot": pushed })), "push_url"),
        (good().with("sources", many), "32 sources"),
        (good().with("tokens", "x".repeat(70_000)), "64 KiB"),
        (good().with("tokens", token("acme", "admin")), "in use already"),
        (good().with("tokens", token("rival", "reader")), "in use already"),
        (good().with("tokens", token("every", "pool")), "in use already"),
    ];
    for (settings, words) in cases {
        let refusal = operator.put("shop", settings).await;
        assert!(!["acme", "rival"].iter().any(|other| format!("{refusal:?}").contains(other)), "{refusal:?}");
        assert_refused(refusal, Code::InvalidArgument, words);
    }
    assert_refused(operator.put("../shop", good()).await, Code::InvalidArgument, "a name is");
    assert_refused(operator.put("acme", good()).await, Code::FailedPrecondition, "configuration file");
    assert_refused(operator.delete("acme").await, Code::FailedPrecondition, "configuration file");

    albumd.kill("intake");
    assert_eq!(reason_of(&operator.put("shop", good().with("max_wait", "9m")).await.unwrap_err()), "INTAKE_SILENT");
    assert_eq!(operator.settings_of("shop").await, before);
    std::fs::write(albumd.folder().join("shop.json"), "{}").unwrap();
    assert_fails(albumd.attempt("workspace put shop shop.json").await, 5, "check that intake runs");
}

#[tokio::test]
async fn settings_that_the_files_have_made_invalid_are_a_fault_and_can_be_mended_with_their_secrets() {
    let mut albumd = Deployment::running(Database::Sqlite, &shared()).await;
    let operator = albumd.operator();
    operator.put("shop", shop("shop").with("consumers.pool.max_replies", 7)).await.unwrap();
    albumd.config.remove("consumers");
    albumd.configure("consumers.renamed = { tokens = 'token-every-pool' }");
    let key = "workspaces.shop.consumers.pool";
    assert!(albumd.sh("check").await.lines().any(|line| line.starts_with("WARNING shop") && line.contains(key)));
    albumd.reload("albums").await;
    assert_eq!(reason_of(&operator.clone().in_workspace("shop").status().await.unwrap_err()), "NOT_SERVED");
    let erase = format!("erase sender 7 --url 127.0.0.1:{}", albumd.albums_port);
    for line in ["status", "export --conversation 7 out", &erase] {
        assert_fails(albumd.attempt(&format!("{line} -w shop")).await, 1, key);
    }
    let pool = Client::new(albumd.albums_port, &token("every", "pool"));
    pool.work().claim_jobs(pb::ClaimJobsRequest::default()).await.unwrap();
    let status = albumd.attempt("status").await;
    assert!(!status.status.success() && String::from_utf8_lossy(&status.stdout).contains(key));

    operator.put("shop", operator.settings_of("shop").await.with("consumers", json!({}))).await.unwrap();
    albumd.send("shop/wa", [text("mended")]).await;
    albumd.reader_of("shop").message_when("mended", |_| true).await;
    albumd.sh("status -w shop").await;
}

#[tokio::test]
async fn settings_that_only_intake_refuses_are_named_by_their_key() {
    let api = BotApi::start().await;
    let mut albumd = Deployment::running(Database::Sqlite, &shared()).await;
    let line = json!({ "kind": "line", "secrets": SECRET, "access_token": "line-token", "api_url": api.stub.url });
    albumd.operator().put("shop", json!({ "sources": { "line": line } })).await.unwrap();
    albumd.configure("media.allow_networks = []");
    let key = "workspaces.shop.sources.line.api_url";
    assert!(albumd.sh("check").await.lines().any(|line| line.starts_with("WARNING shop") && line.contains(key)));

    albumd.reload("intake").await;
    let problems = albumd.operator().in_workspace("shop").status().await.unwrap().problems;
    assert!(matches!(&problems[..], [it] if it.kind == "not_served" && it.summary.contains(key)), "{problems:?}");
    assert_fails(
        albumd.attempt(&format!("erase sender 7 -w shop --url 127.0.0.1:{}", albumd.albums_port)).await,
        1,
        key,
    );
}

#[tokio::test]
async fn check_fails_on_what_a_reload_refuses() {
    for database in Database::each() {
        let mut albumd = Deployment::with_a_shop(database).await;
        let good = albumd.config.clone();
        for (mistake, words) in [
            ("settings_keys = []".into(), "settings_keys: none is the key"),
            (format!("settings_keys = 'another-{KEY}'"), "settings_keys: none is the key"),
            ("workspaces.shop = {}".into(), "workspaces.shop: the API has"),
            (format!("workspaces.acme.tokens = '{}'", token("shop", "reader")), "workspaces.acme.tokens: it shares"),
        ] {
            albumd.configure(&mistake);
            let checked = albumd.attempt("check").await;
            let report = String::from_utf8(checked.stdout).unwrap();
            let names_it = |line: &str| line.starts_with("FAILED") && line.contains(words);
            assert!(!checked.status.success() && report.lines().any(names_it), "{report}");
            assert!(albumd.reload("albums").await.contains(words));
            albumd.config = good.clone();
        }
        albumd.sh("check").await;
    }
}

#[tokio::test]
async fn a_command_that_finds_nothing_says_where_it_has_looked() {
    let mut albumd = Deployment::with_a_shop(Database::Sqlite).await;
    albumd.config["workspaces"].as_table_mut().unwrap().remove("other");
    let by_call = format!("erase sender 555 --url 127.0.0.1:{}", albumd.albums_port);
    let exports = ["export --conversation 555 out", "export 555 out"];
    for line in
        ["erase sender 555", &by_call, "explain 555", "search 555", "show 555", "pause 555"].iter().chain(&exports)
    {
        assert_fails(albumd.attempt(line).await, 3, "Only the workspace acme was searched, and -w names another");
    }
}

#[tokio::test]
async fn a_resync_removes_the_restored_files_of_a_deleted_workspace_and_spares_the_next_owners() {
    let ((host, _), mut albumd) = (host().await, Deployment::running(Database::Sqlite, &shared()).await);
    let (operator, media) = (albumd.operator(), albumd.folder().join("albumd-data/media"));
    let sign_up = async |name: &str, owner: &str| {
        operator.put(name, shop(owner).with("download_media", true)).await.unwrap();
        albumd.send(&format!("{name}/wa"), [with_file("a", format!("{}/file/10", host.url))]).await;
        albumd.reader_of(owner).ready_file("a").await
    };
    for name in ["gone", "shop"] {
        sign_up(name, name).await;
    }
    let earlier = files_under(&media);
    for name in ["gone", "shop"] {
        operator.delete(name).await.unwrap();
    }
    operator.await_deleted("gone").await;
    operator.await_deleted("shop").await;
    let file = sign_up("shop", "next").await;
    for path in &earlier {
        std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, "restored")).unwrap();
    }

    albumd.kill_all();
    assert_eq!(albumd.sh("resync").await.matches("removed 1 erased file").count(), 2);
    assert!(earlier.iter().all(|path| !path.exists()));
    albumd.start("albums").await;
    assert_eq!(albumd.reader_of("next").read(&file).await.unwrap(), content(10));
}

#[tokio::test]
async fn keys_rotate_and_a_lost_one_stops_the_start() {
    const NEW: &str = "another-key-0123456789abcdef0123456789";
    for database in Database::each() {
        let mut albumd = Deployment::with_a_shop(database).await;
        albumd.kill_all();
        albumd.configure(&format!("settings_keys = '{NEW}'"));
        for service in ["albums", "intake"] {
            let refused = albumd.run(&[service]).await;
            assert!(!refused.status.success());
            assert!(String::from_utf8_lossy(&refused.stderr).contains("none is the key that the workspace shop"));
        }

        albumd.configure(&format!("settings_keys = ['{NEW}', '{KEY}']"));
        albumd.start("albums").await;
        albumd.start("intake").await;
        let both_have_it =
            async || (albumd.logs().matches("is now encrypted with the first").count() == 2).then_some(());
        eventually("the new key", both_have_it).await;

        albumd.kill_all();
        albumd.configure(&format!("settings_keys = '{NEW}'"));
        albumd.start("albums").await;
        albumd.start("intake").await;
        albumd.send("shop/wa", [text("after")]).await;
        albumd.reader_of("shop").message_when("after", |_| true).await;
    }
}

#[tokio::test]
async fn a_deletion_survives_kills_and_leaves_the_name_empty() {
    for database in Database::each() {
        let mut albumd = Deployment::with_a_shop(database).await;
        albumd.send("shop/wa", [text("words of the shop")]).await;
        albumd.send("acme/wa", [text("words of acme")]).await;
        albumd.reader_of("shop").message_when("words of the shop", |_| true).await;

        // Intake misses the call, and has to learn of the deletion when it is back.
        albumd.kill("intake");
        albumd.operator().delete("shop").await.unwrap();
        assert_eq!(albumd.reader_of("shop").status().await.unwrap_err().code(), Code::Unauthenticated);
        albumd.kill("albums");
        albumd.start("albums").await;
        assert_eq!(albumd.operator().workspace("shop").await.unwrap().state(), WorkspaceState::Deleting);
        assert_refused(albumd.operator().put("shop", shop("shop")).await, Code::FailedPrecondition, "being deleted");
        albumd.start("intake").await;

        albumd.operator().await_deleted("shop").await;
        albumd.await_gone("words of the shop").await;
        albumd.await_answer("shop/wa", "too late", StatusCode::NOT_FOUND).await;
        albumd.operator().delete("shop").await.unwrap();
        albumd.client("reader").message_when("words of acme", |_| true).await;

        albumd.operator().put("shop", shop("shop")).await.unwrap();
        assert_eq!(albumd.reader_of("shop").messages(Default::default()).await, []);
        albumd.send("shop/wa", [text("words of the shop")]).await;
        albumd.reader_of("shop").message_when("words of the shop", |_| true).await;
    }
}

#[tokio::test]
async fn a_restored_database_gets_back_what_has_come_and_gone_since_its_backup() {
    for service in ["albums", "intake"] {
        for database in databases() {
            let mut albumd = Deployment::with_a_shop(database).await;
            albumd.send("shop/wa", [text("words of the shop")]).await;
            albumd.reader_of("shop").message_when("words of the shop", |_| true).await;
            back_up(&albumd).await;
            albumd.operator().put("later", shop("later")).await.unwrap();
            albumd.operator().delete("shop").await.unwrap();

            lose(&mut albumd, service).await;
            restore(&albumd, service).await;
            albumd.start(service).await;
            let status = albumd.post("later/wa", text("hello").to_string()).await;
            assert!([StatusCode::OK, StatusCode::SERVICE_UNAVAILABLE].contains(&status), "{status}");
            albumd.await_answer("later/wa", "hello", StatusCode::OK).await;
            albumd.operator().await_deleted("shop").await;
            albumd.await_gone("words of the shop").await;
            albumd.reader_of("later").message_when("hello", |_| true).await;
        }
    }
}

#[tokio::test]
async fn a_put_right_after_a_restore_does_not_hide_a_deletion() {
    let mut albumd = Deployment::with_a_shop(Database::Sqlite).await;
    albumd.send("shop/wa", [text("of the earlier")]).await;
    albumd.reader_of("shop").message_when("of the earlier", |_| true).await;
    back_up(&albumd).await;
    albumd.operator().delete("shop").await.unwrap();
    albumd.operator().await_deleted("shop").await;

    lose(&mut albumd, "albums").await;
    restore(&albumd, "albums").await;
    albumd.start("albums").await;
    eventually("a put", async || albumd.operator().put("shop", shop("next")).await.ok()).await;
    albumd.send("shop/wa", [text("of the next")]).await;
    albumd.reader_of("next").message_when("of the next", |_| true).await;
    assert_eq!(albumd.reader_of("next").messages(Default::default()).await.len(), 1);
}

#[tokio::test]
async fn a_restore_from_the_time_of_a_names_earlier_owner_takes_nothing_from_the_next() {
    join_all(["albums", "intake"].map(async |service| {
        let mut albumd = Deployment::with_a_shop(Database::Sqlite).await;
        albumd.send("shop/wa", [text("of the earlier")]).await;
        back_up(&albumd).await;
        albumd.operator().delete("shop").await.unwrap();
        albumd.operator().await_deleted("shop").await;
        albumd.operator().put("shop", shop("next")).await.unwrap();
        let file = albumd.folder().join(format!("albumd-data/media/shop/{}-0", Time::now().seconds()));
        std::fs::create_dir_all(file.parent().unwrap()).and_then(|()| std::fs::write(&file, "of the next")).unwrap();

        lose(&mut albumd, service).await;
        if service == "albums" {
            albumd.send("shop/wa", [text("of the next")]).await;
        }
        restore(&albumd, service).await;
        albumd.start(service).await;
        albumd.await_gone("of the earlier").await;
        albumd.await_answer("shop/wa", "of the next", StatusCode::OK).await;
        let next = albumd.reader_of("next");
        eventually("the next owner's token", async || next.status().await.ok()).await;
        next.message_when("of the next", |_| true).await;
        assert!(file.exists() && next.messages(Default::default()).await.len() == 1);
    }))
    .await;
}

#[tokio::test]
async fn every_replica_follows_and_none_answers_404_meanwhile() {
    let Some(database) = Database::postgres() else { return };
    let mut albumd = Deployment::running(database, &shared()).await;
    let [intake, albums] = albumd.add_replicas().await;
    let ports = [albumd.intake_port, intake];
    for name in ["a", "b", "c"] {
        albumd.operator().put(name, shop(name)).await.unwrap();
        for port in ports {
            albumd.intake_port = port;
            let route = format!("{name}/wa");
            assert_ne!(albumd.post(&route, text("first").to_string()).await, StatusCode::NOT_FOUND);
            albumd.await_answer(&route, "second", StatusCode::OK).await;
        }
        let reader = Client::new(albums, &token(name, "reader"));
        eventually("the other replica", async || reader.status().await.ok()).await;
    }
}

#[tokio::test]
async fn a_replica_that_was_frozen_while_a_name_changed_owner_lets_nothing_cross() {
    let Some(database) = Database::postgres() else { return };
    let mut albumd = Deployment::with_a_shop(database).await;
    let [intake, albums] = albumd.add_replicas().await;
    let earlier_owner = Client::new(albums, &token("shop", "reader"));
    earlier_owner.status().await.unwrap();
    let signal = |signal| ["intake-2", "albums-2"].into_iter().for_each(|name| albumd.signal(name, signal));

    signal(Signal::SIGSTOP);
    let operator = albumd.operator();
    operator.delete("shop").await.unwrap();
    operator.await_deleted("shop").await;
    let next = shop("next").with("sources.wa.secrets", "another-secret");
    // A put may first try the intake that is frozen.
    eventually("the next owner", async || operator.put("shop", next.clone()).await.ok()).await;

    let body = text("of the earlier").to_string();
    let webhook = albumd.http.post(format!("http://127.0.0.1:{intake}/webhooks/shop/wa"));
    let worker = Client::new(albums, &token("every", "pool")).in_workspace("shop");
    let (posted, listed, claimed, ()) = tokio::join!(
        webhook.headers(sign("shop/wa", body.as_bytes())).body(body).send(),
        async { earlier_owner.api().list_messages(pb::ListMessagesRequest::default()).await },
        async { worker.work().claim_jobs(pb::ClaimJobsRequest::default()).await },
        // The round trip gives the others the time to reach the frozen replicas' sockets.
        async { operator.workspace("shop").await.map(|_| signal(Signal::SIGCONT)).unwrap() },
    );
    assert_ne!(posted.unwrap().status(), StatusCode::OK);
    assert!([Code::Unavailable, Code::Unauthenticated].contains(&listed.unwrap_err().code()));
    assert!(claimed.err().is_none_or(|status| status.code() == Code::Unavailable), "a worker would give up");
    let next_owner = Client::new(albums, &token("next", "reader"));
    eventually("the replica to catch up", async || next_owner.status().await.ok()).await;
    assert!(!albumd.stores("of the earlier").await);
}

#[tokio::test]
async fn a_file_that_takes_a_deleted_name_honours_no_token_of_the_earlier_owner() {
    let mut albumd = Deployment::with_a_shop(Database::Sqlite).await;
    let (operator, port) = (albumd.operator(), albumd.albums_port);
    let browser = async || Client::new(port, &operator.clone().in_workspace("shop").browser_token().await.unwrap());
    let earlier = browser().await;
    operator.delete("shop").await.unwrap();
    operator.await_deleted("shop").await;

    albumd.configure(&format!("workspaces.shop.sources.wa = {{ kind = 'unifyport', secrets = '{SECRET}' }}"));
    albumd.reload("albums").await;
    albumd.reload("intake").await;
    let next = browser().await;
    for id in ["after the reload", "after a restart", "back with the API"] {
        albumd.send("shop/wa", [text(id)]).await;
        next.message_when(id, |_| true).await;
        assert_eq!(earlier.status().await.unwrap_err().code(), Code::Unauthenticated);

        albumd.kill_all();
        let leaves_the_file = id == "after a restart";
        if leaves_the_file {
            albumd.config["workspaces"].as_table_mut().unwrap().remove("shop");
        }
        albumd.start("albums").await;
        albumd.start("intake").await;
        if leaves_the_file {
            eventually("a put", async || operator.put("shop", shop("next")).await.ok()).await;
        }
        eventually("a new connection", async || next.status().await.ok()).await;
        let is_refused = async || earlier.status().await.err().filter(|status| status.code() == Code::Unauthenticated);
        eventually("a refusal", is_refused).await;
    }
}

#[tokio::test]
async fn the_command_line_puts_shows_reaches_and_deletes_a_workspace() {
    let albumd = Deployment::running(Database::Sqlite, &shared()).await;
    let file = albumd.folder().join("shop.toml");
    let keys = format!(
        "max_wait = '9m'\r\nconsumers.pool.max_replies = 7\r\nsources.wa = {{ kind = 'unifyport', secrets = '{SECRET}' }}\r\n"
    );
    std::fs::write(&file, format!("\u{feff}[workspaces.shop]\r\n{keys}")).unwrap();
    assert!(albumd.sh("workspace put shop shop.toml").await.contains("The webhook of wa is /webhooks/shop/wa"));
    for command in ["workspace show shop", "workspace show shop --json"] {
        let shown = albumd.sh(command).await;
        assert!(shown.contains("9m") && !shown.contains(SECRET), "{shown}");
        std::fs::write(&file, &shown).unwrap();
        albumd.sh("workspace put shop shop.toml").await;
        assert_eq!(albumd.sh(command).await, shown);
    }
    assert!(albumd.sh("workspace show shop").await.contains("max_replies = 7\n"));
    assert!(albumd.sh("workspace list").await.lines().last().unwrap().starts_with("shop"));

    std::fs::write(albumd.folder().join("hello.json"), text("hello").to_string()).unwrap();
    albumd.sh("send hello.json -w shop").await;
    albumd.operator().in_workspace("shop").message_when("hello", |_| true).await;
    assert!(albumd.sh("explain hello -w shop").await.contains("pool"));

    assert_fails(albumd.attempt("workspace put shop -").await, 2, "is empty");
    assert_fails(albumd.attempt("workspace delete shpo").await, 3, "workspace");
    albumd.sh("workspace delete shop").await;
    albumd.operator().await_deleted("shop").await;
}

#[tokio::test]
async fn the_example_takes_a_shop_from_its_sign_up_to_its_deletion() {
    let Some(python) = Language::each().find(|language| *language == Language::Python) else { return };
    let (api, albumd) = (BotApi::start().await, Deployment::without_files(Database::Sqlite, &shared()).await);
    api.queue([telegram_text(1, 7, "Are you open?")]);
    let mut example = albumd.script(python, "examples/python/shop.py", "none");
    example.envs([("ALBUMD_TOKEN", token("every", "pool")), ("OPERATOR_TOKEN", token("every", "operator"))]);
    example.envs([("BOT_TOKEN", BOT_TOKEN), ("BOT_API_URL", &api.stub.url)]);

    let output = printed(finish(example).await);
    let exported = output.lines().filter_map(|line| line.parse::<Value>().ok());
    let mut texts = Vec::from_iter(exported.map(|message| message["text"].as_str().unwrap().to_owned()));
    texts.sort();
    assert_eq!(texts, ["Are you open?", "Welcome to example-shop."]);
    assert_eq!(api.stub.calls("/sendMessage").len(), 1);
    albumd.operator().await_deleted("example-shop").await;
    albumd.await_gone("Are you open?").await;
}
