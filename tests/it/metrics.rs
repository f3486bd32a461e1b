//! Metrics, as Prometheus scrapes them and as the dashboard asks for them.

use std::{collections::BTreeSet, fs, process::Command};

use albumd_proto::v1::{DecisionKind, PauseConversationRequest};
use regex::Regex;
use serde_json::{Value, json};

use crate::support::{
    Database, Deployment,
    bot_api::button_press,
    eventually,
    files::{DOWNLOADS, host, with_file},
    free_port,
    payloads::{SECRET, With, photo, text},
    program,
    work::{consumer, seconds},
};

#[tokio::test]
async fn metrics_count_what_happened_and_are_those_of_the_manual_and_the_alerts() {
    for database in Database::each() {
        let ((host, _), ports) = (host().await, [free_port(), free_port()]);
        let settings = format!(
            "intake.metrics_listen = '127.0.0.1:{}'\nalbums.metrics_listen = '127.0.0.1:{}'\n{DOWNLOADS}{}
            workspaces.acme.sources.wa.secrets = ['next', '{SECRET}']
            workspaces.acme.sources.wa.api_key = 'key'
            workspaces.acme.sources.wa.api_url = 'http://127.0.0.1:{}'
            workspaces.acme.sources.bot.forward_url = '{}/ok/1'",
            ports[0],
            ports[1],
            consumer("bot", &[]),
            free_port(),
            host.url,
        );
        let mut albumd = Deployment::running(database, &settings).await;
        let (worker, file) = (albumd.client("bot"), with_file("file", format!("{}/ok/100", host.url)));
        let mut watcher = worker.watch(Default::default()).await.unwrap();
        albumd.send("acme/wa", [file.clone(), file, text("x").with("type", "account.status.updated")]).await;
        worker.give_up(&worker.claim().await).await;
        for (id, kind) in [("a", DecisionKind::Initial), ("b", DecisionKind::Supplement)] {
            albumd.send("acme/wa", [photo(id, "album", None, None)]).await;
            while watcher.decision().await.0.kind() != kind {}
        }
        let job = worker.claim().await;
        let pause = PauseConversationRequest {
            scope: job.messages[0].scope.clone(),
            duration: seconds(600),
            consumer: "".into(),
        };
        worker.queues().pause_conversation(pause).await.unwrap();
        worker.begin_send(&job).await.unwrap_err();
        albumd.send("acme/bot", [button_press(1, "yes")]).await;
        albumd.post("acme/wa", "not JSON").await;
        assert_eq!(albumd.webhook("acme/wa").send().await.unwrap().status(), 401);

        let expected = [
            r#"deliveries_total{outcome="applied",source="wa",workspace="acme"} 3"#,
            r#"deliveries_total{outcome="duplicate",source="wa",workspace="acme"} 1"#,
            r#"deliveries_total{outcome="ignored",source="wa",workspace="acme"} 1"#,
            r#"deliveries_total{outcome="held",source="wa",workspace="acme"} 1"#,
            r#"deliveries_total{outcome="forged",source="wa",workspace="acme"} 1"#,
            r#"secret_matches_total{secret="1",source="wa",workspace="acme"} 6"#,
            r#"downloads_total{outcome="stored",workspace="acme"} 1"#,
            r#"forwards_total{outcome="delivered",source="bot",workspace="acme"} 1"#,
            r#"held_deliveries{workspace="acme"} 1"#,
            r#"outbox_depth{workspace="acme"} 0"#,
            r#"decisions_total{kind="supplement",reason="quiet_period",workspace="acme"} 1"#,
            r#"sibling_gap_seconds_count{workspace="acme"} 1"#,
            r#"lateness_seconds_count{workspace="acme"} 1"#,
            r#"jobs{consumer="bot",state="dead",workspace="acme"} 1"#,
            r#"jobs{consumer="bot",state="waiting",workspace="acme"} 1"#,
            r#"job_attempts_total{consumer="bot",outcome="dead",workspace="acme"} 1"#,
            r#"stale_turns_total{cause="paused",consumer="bot",workspace="acme"} 1"#,
            r#"watchers{workspace="acme"} 1"#,
            r#"database_up{service="intake"} 1"#,
            r#"database_up{service="albums"} 1"#,
            r#"config_reload_successful{service="albums"} 1"#,
        ];
        let mut scraped = String::new();
        for sample in expected.map(|sample| format!("albumd_{sample}")) {
            eventually(&sample, async || {
                scraped.clear();
                for port in ports {
                    let page = albumd.http.get(format!("http://127.0.0.1:{port}/metrics")).send().await.unwrap();
                    scraped += &page.text().await.unwrap();
                }
                scraped.lines().any(|line| with_sorted_labels(line) == sample).then_some(())
            })
            .await;
        }
        albumd.send("acme/wa", [text("asks").with("data.conversation.id", "another")]).await;
        worker.reply(&worker.claim().await, "Nobody listens at api_url").await.unwrap();
        scraped += &eventually("a send", async || {
            let page = albumd.http.get(format!("http://127.0.0.1:{}/metrics", ports[0])).send().await.unwrap();
            page.text().await.ok().filter(|page| page.contains(r#"outcome="retried""#) && page.contains("sends_total"))
        })
        .await;
        let served = names(&Vec::from_iter(scraped.lines().filter(|line| line.starts_with("# TYPE"))).join("\n"));
        assert_eq!(served, names(include_str!("../../docs/operations.md")));
        assert!(names(include_str!("../../deploy/alerts.yml")).is_subset(&served));
        assert_eq!(albumd.fetch("/metrics").send().await.unwrap().status(), 404);
        assert_dashboard_has_data(&mut albumd, ports).await;
    }
}

async fn assert_dashboard_has_data(albumd: &mut Deployment, ports: [u16; 2]) {
    let Some(prometheus) = program("ALBUMD_TEST_PROMETHEUS") else { return };
    let targets = ports.map(|port| format!("127.0.0.1:{port}"));
    let job = json!({ "job_name": "albumd", "scrape_interval": "1s", "static_configs": [{ "targets": targets }] });
    fs::write(albumd.folder().join("prometheus.yml"), json!({ "scrape_configs": [job] }).to_string()).unwrap();
    let (address, mut command) = (format!("127.0.0.1:{}", free_port()), Command::new(prometheus));
    command.current_dir(albumd.folder()).args(["--config.file=prometheus.yml", "--storage.tsdb.path=series"]);
    command.args(["--web.listen-address", &address]);
    albumd.spawn("prometheus", command);

    let dashboard: Value = include_str!("../../deploy/dashboard.json").parse().unwrap();
    for target in dashboard["panels"].as_array().unwrap().iter().flat_map(|panel| panel["targets"].as_array().unwrap())
    {
        let query = target["expr"].as_str().unwrap().replace("$workspace", "acme").replace("$__rate_interval", "1m");
        let url = url::Url::parse_with_params(&format!("http://{address}/api/v1/query"), [("query", &query)]).unwrap();
        let series = eventually(&query, async || {
            let answer: Value = albumd.http.get(url.clone()).send().await.ok()?.text().await.ok()?.parse().ok()?;
            assert_eq!(answer["status"], "success", "{query}: {answer}");
            answer["data"]["result"].get(0).cloned()
        })
        .await;
        for label in
            target["legendFormat"].as_str().unwrap().split("{{").skip(1).filter_map(|rest| rest.split("}}").next())
        {
            assert!(series["metric"][label].is_string(), "{query} gives no {label}");
        }
    }
}

#[tokio::test]
async fn one_process_gives_each_series_on_one_port() {
    let ports = [free_port(), free_port()];
    let settings =
        format!("intake.metrics_listen = '127.0.0.1:{}'\nalbums.metrics_listen = '127.0.0.1:{}'", ports[0], ports[1]);
    let mut albumd = Deployment::new(Database::Sqlite, &settings);
    albumd.spawn("serve", albumd.command(&["serve"]));
    albumd.ready("serve", albumd.intake_port).await;
    albumd.send("acme/wa", [text("a")]).await;

    let series = async |port: u16| {
        let page =
            albumd.http.get(format!("http://127.0.0.1:{port}/metrics")).send().await.unwrap().text().await.unwrap();
        let own = page.lines().filter(|line| line.starts_with("albumd_"));
        BTreeSet::from_iter(own.map(|line| line.rsplit_once(' ').unwrap().0.to_owned()))
    };
    let has = |all: &BTreeSet<String>, name| all.iter().any(|series| series.contains(name));
    let albums =
        eventually("a decision", async || Some(series(ports[1]).await).filter(|all| has(all, "decisions"))).await;
    let intake = series(ports[0]).await;
    assert!(has(&intake, "deliveries_total") && intake.is_disjoint(&albums), "{intake:?} {albums:?}");
}

fn with_sorted_labels(line: &str) -> String {
    let [name, labels, value] = Vec::from_iter(line.split(['{', '}']))[..] else { return line.into() };
    format!("{name}{{{}}}{value}", Vec::from_iter(BTreeSet::from_iter(labels.split(','))).join(","))
}

/// The metrics that a text mentions.
fn names(text: &str) -> BTreeSet<String> {
    let name = Regex::new("albumd_[a-z_]+").unwrap();
    let family = |found: &str| found.trim_end_matches("_bucket").trim_end_matches("_count").into();
    name.find_iter(text).map(|found| family(found.as_str())).collect()
}
