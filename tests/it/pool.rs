//! One pool of workers for all workspaces, and an operator's view of them.

use std::collections::BTreeSet;

use albumd_proto::v1::{self as pb, JobState};
use axum::{http::StatusCode, response::IntoResponse};
use sqlx::{Connection, Executor, PgConnection};
use tonic::Code;

use crate::support::{
    Client, Database, Deployment, eventually, free_port,
    payloads::{With, text},
    shell::{assert_fails, printed},
    stub::Stub,
    token, within,
    work::{assert_refused, carried, seconds},
};

const SHARED: &str = "
    operator_tokens = ['token-every-retired', 'token-every-operator']
    settings_keys = 'settings-key-0123456789abcdef0123456789'
    consumers.pool.tokens = 'token-every-pool'
";

const PUSH_SECRET: &str = "whsec_bmV3IHNlY3JldCBvZiB0aGUgdGVzdHM=";

impl Deployment {
    fn pool(&self) -> Client {
        Client::new(self.albums_port, &token("every", "pool"))
    }

    fn operator_in(&self, workspace: &str) -> Client {
        Client::new(self.albums_port, &token("every", "operator")).in_workspace(workspace)
    }

    /// Gives a workspace that has no waiting jobs this many, each in a conversation of its own.
    async fn make_jobs(&self, workspace: &str, count: usize) {
        let message = |number| text(&format!("{workspace}-{number}")).with("data.conversation.id", format!("{number}"));
        self.send(&format!("{workspace}/wa"), (0..count).map(message)).await;
        self.operator_in(workspace).await_jobs(JobState::Waiting, count).await;
    }

    /// Waits until a workspace has given back a job that it leased too late for the claim that had asked.
    async fn await_job_that_no_claim_took(&self, workspace: &str) {
        let operator = self.operator_in(workspace);
        let is_back =
            |job: &pb::JobStatus| job.state() == JobState::Waiting && job.last_error.contains("claim had ended");
        eventually("the job", async || operator.find_jobs(Default::default()).await.into_iter().find(is_back)).await;
    }

    fn remove_workspace(&mut self, name: &str) -> toml::Value {
        self.config["workspaces"].as_table_mut().unwrap().remove(name).unwrap()
    }
}

async fn claim_up_to(pool: &Client, max_jobs: i32) -> Vec<pb::Job> {
    let request = pb::ClaimJobsRequest { max_jobs, lease: seconds(3600), wait: seconds(60) };
    pool.work().claim_jobs(request).await.unwrap().into_inner().jobs
}

#[tokio::test]
async fn a_backlog_delays_another_workspace_by_at_most_one_claim_even_after_a_restart() {
    for database in Database::each() {
        let mut albumd = Deployment::running(database, SHARED).await;
        albumd.make_jobs("acme", 40).await;
        let mut jobs = vec![albumd.pool().claim().await];
        assert_eq!(carried(&jobs[0]), ["acme-0"]);
        albumd.make_jobs("other", 3).await;

        for is_restarted in [false, true] {
            if is_restarted {
                // After a kill, a job that a slow workspace had leased for no claim would stay leased for the hour.
                assert!(albumd.stop("albums").await.success());
                albumd.start("albums").await;
            }
            let two = [albumd.pool().claim().await, albumd.pool().claim().await];
            // On a busy machine a claim may ask that workspace and then leave without it.
            if two.iter().all(|job| job.workspace == "acme") {
                albumd.await_job_that_no_claim_took("other").await;
            }
            jobs.extend(two);
        }

        // Every job goes out once, and no claim gets more than it asks for.
        while jobs.len() < 43 {
            let claimed = claim_up_to(&albumd.pool(), 7).await;
            assert!((1..=7).contains(&claimed.len()), "{} jobs after {}", claimed.len(), jobs.len());
            jobs.extend(claimed);
        }
        for job in &jobs {
            assert!(carried(job)[0].starts_with(&job.workspace));
            albumd.pool().complete(job).await.unwrap();
        }
        assert_eq!(BTreeSet::from_iter(jobs.iter().flat_map(carried)).len(), 43);
        assert_eq!(albumd.pool().claim_ready().await, []);
    }
}

#[tokio::test]
async fn calls_about_a_lease_need_no_metadata_and_stay_in_a_workspace_that_is_named() {
    for database in Database::each() {
        let albumd = Deployment::running(database, SHARED).await;
        let (pool, in_acme) = (albumd.pool(), albumd.pool().in_workspace("acme"));
        albumd.make_jobs("other", 1).await;
        assert_eq!(in_acme.claim_ready().await, []);

        let job = pool.claim().await;
        let read = pb::GetMessageRequest { id: job.messages[0].id.clone() };
        assert_refused(pool.api().get_message(read.clone()).await, Code::InvalidArgument, "albumd-workspace");
        assert_refused(in_acme.api().get_message(read.clone()).await, Code::NotFound, "message");
        albumd.pool().in_workspace(&job.workspace).api().get_message(read).await.unwrap();
        for elsewhere in [in_acme, albumd.pool().in_workspace("nobody")] {
            assert_refused(elsewhere.complete(&job).await, Code::NotFound, "lease");
        }

        pool.work().show_typing(pb::ShowTypingRequest { lease_id: job.lease_id.clone() }).await.unwrap();
        // This much data has to wait for room. The refusal is intake's, so the call has reached the job's source.
        let file = pb::ReplyFile {
            content: Some(pb::reply_file::Content::Data(vec![7; 1 << 20].into())),
            ..Default::default()
        };
        let reply = pb::Reply { files: vec![file], ..Default::default() };
        assert_refused(pool.reply_with(&job, reply).await, Code::FailedPrecondition, "api_key");
        pool.give_back(&job, Default::default()).await.unwrap();
        pool.vanish(&pool.claim().await).await;
        pool.fail(&pool.claim().await, pb::FailJobRequest { retry_after: seconds(0), ..Default::default() })
            .await
            .unwrap();
        let last = pool.claim().await;
        assert_refused(pool.complete(&job).await, Code::FailedPrecondition, "another worker");
        pool.begin_send(&last).await.unwrap();
        pool.end_send(&last, pb::SendResult::Sent, "").await.unwrap();
        albumd.operator_in("other").await_jobs(JobState::Completed, 1).await;
    }
}

#[tokio::test]
async fn workspaces_come_and_go_under_a_waiting_claim() {
    let mut albumd = Deployment::running(Database::Sqlite, SHARED).await;
    let pool = albumd.pool();
    albumd.make_jobs("other", 1).await;
    let of_other = pool.claim().await;
    let waiting = tokio::spawn(async move { pool.claim().await });

    let settings = albumd.remove_workspace("other");
    albumd.reload("albums").await;
    assert_refused(albumd.pool().complete(&of_other).await, Code::NotFound, "lease");

    albumd.config["workspaces"].as_table_mut().unwrap().insert("shop".into(), settings);
    albumd.reload("albums").await;
    albumd.reload("intake").await;
    albumd.send("shop/wa", [text("new")]).await;
    assert_eq!(waiting.await.unwrap().workspace, "shop");

    // Only the loss of its own token ends a claim.
    let pool = albumd.pool();
    let waiting = tokio::spawn(async move {
        pool.work().claim_jobs(pb::ClaimJobsRequest { wait: seconds(600), ..Default::default() }).await
    });
    albumd.configure("consumers.pool.tokens = 'token-every-successor'");
    albumd.reload("albums").await;
    assert_refused(within("the claim's end", waiting).await.unwrap(), Code::Unauthenticated, "token");
}

#[tokio::test]
async fn a_workspace_with_its_own_push_url_is_left_out() {
    let mut albumd = Deployment::running(Database::Sqlite, SHARED).await;
    albumd.make_jobs("other", 1).await;
    let leased_earlier = albumd.pool().claim().await;

    // The endpoint never answers, so more jobs are ready than its pusher takes.
    let endpoint = Stub::start(async |_| std::future::pending().await).await;
    let push = format!("push_url = '{}', push_secrets = '{PUSH_SECRET}'", endpoint.url);
    albumd.configure(&format!("workspaces.other.consumers.pool = {{ {push} }}"));
    albumd.reload("albums").await;
    albumd
        .send(
            "other/wa",
            (0..20).map(|number| text(&format!("{number}")).with("data.conversation.id", format!("c{number}"))),
        )
        .await;
    endpoint.await_calls("", 16).await;
    albumd.operator_in("other").await_jobs(JobState::Waiting, 4).await;

    albumd.make_jobs("acme", 1).await;
    assert_eq!(Vec::from_iter(albumd.pool().claim_ready().await.iter().map(|job| &job.workspace)), ["acme"]);
    assert_refused(albumd.pool().complete(&leased_earlier).await, Code::NotFound, "lease");
}

#[tokio::test]
async fn a_locked_workspace_holds_up_no_other_and_loses_no_job() {
    let Some(database) = Database::postgres() else { return };
    let albumd = Deployment::running(database, SHARED).await;
    albumd.make_jobs("acme", 1).await;
    albumd.make_jobs("other", 3).await;
    let mut holder = PgConnection::connect(&albumd.postgres_url().unwrap()).await.unwrap();
    holder.execute("BEGIN; SELECT 1 FROM albums.workspaces WHERE workspace = 'acme' FOR UPDATE").await.unwrap();
    for _ in 0..3 {
        assert_eq!(albumd.pool().claim().await.workspace, "other");
    }

    // No claim is open when the lock ends, so the job that is leased then must be given back.
    holder.close().await.unwrap();
    albumd.await_job_that_no_claim_took("acme").await;
    assert_eq!(albumd.pool().claim().await.workspace, "acme");
}

#[tokio::test]
async fn another_replicas_job_wakes_the_pool_and_every_status_shows_its_claim() {
    let Some(database) = Database::postgres() else { return };
    let mut albumd = Deployment::running(database, SHARED).await;
    let (port, mut replica) = (free_port(), albumd.command(&["albums"]));
    replica.env("ALBUMD__ALBUMS__LISTEN", format!("127.0.0.1:{port}"));
    albumd.spawn("replica", replica);
    albumd.ready("replica", port).await;

    let last_claim = async |name| albumd.operator_in(name).status().await.unwrap().consumers[0].last_claim_at;
    assert_eq!(last_claim("acme").await, None);
    let waiting = tokio::spawn(async move { Client::new(port, &token("every", "pool")).claim().await });
    let noted = eventually("the claim", async || last_claim("acme").await).await;
    assert_eq!(last_claim("other").await, Some(noted));

    albumd.send("other/wa", [text("a")]).await;
    albumd.pool().complete(&waiting.await.unwrap()).await.unwrap();
}

#[tokio::test]
async fn a_push_url_that_came_through_the_api_obeys_the_address_rule() {
    let endpoint = Stub::start(async |_| StatusCode::NO_CONTENT.into_response()).await;
    let shared = format!("consumers.flow = {{ push_url = '{}/shared', push_secrets = '{PUSH_SECRET}' }}", endpoint.url);
    let mut albumd = Deployment::running(Database::Sqlite, &(SHARED.to_owned() + &shared)).await;
    let own = |url: String| serde_json::json!({ "push_url": url, "push_secrets": PUSH_SECRET, "max_attempts": 1 });
    let by_name = endpoint.url.replace("127.0.0.1", "localhost");
    let consumers = serde_json::json!({ "number": own(endpoint.url.clone() + "/own"), "name": own(by_name + "/own") });
    albumd.put_shop(consumers).await;
    albumd.send("shop/wa", [text("allowed")]).await;
    albumd.operator_in("shop").await_jobs(JobState::Completed, 3).await;

    albumd.configure("media.allow_networks = []");
    albumd.reload("albums").await;
    albumd.send("shop/wa", [text("refused")]).await;
    for job in albumd.operator_in("shop").await_jobs(JobState::Dead, 2).await {
        assert!(job.last_error.contains("not public"), "{job:?}");
    }
    endpoint.await_calls("/shared", 2).await;
    assert_eq!(endpoint.calls("/own").len(), 2);
}

impl Deployment {
    /// Creates the workspace `shop` through the API.
    async fn put_shop(&self, consumers: serde_json::Value) {
        let source = serde_json::json!({ "kind": "unifyport", "secrets": crate::support::payloads::SECRET });
        let settings =
            serde_json::json!({ "download_media": false, "sources": { "wa": source }, "consumers": consumers });
        let request: pb::PutWorkspaceRequest =
            albumd_proto::from_json(serde_json::json!({ "name": "shop", "settings": settings })).unwrap();
        eventually("the workspace", async || {
            match self.operator_in("shop").admin().put_workspace(request.clone()).await {
                // Its name may still be being deleted.
                Err(status) if status.code() == Code::FailedPrecondition => None,
                other => Some(other.unwrap()),
            }
        })
        .await;
    }
}

#[tokio::test]
async fn a_browser_token_does_not_outlive_its_workspace() {
    let albumd = Deployment::running(Database::Sqlite, SHARED).await;
    let browser = async || {
        let link = albumd.sh("console -w shop").await;
        Client::new(albumd.albums_port, link.trim().split_once("#token=").unwrap().1)
    };
    assert_fails(albumd.attempt("console -w shop").await, 3, "no such workspace");
    albumd.put_shop(serde_json::json!({})).await;
    let earlier = browser().await;
    albumd.put_shop(serde_json::json!({ "pool": { "ordered": true } })).await;
    earlier.status().await.unwrap();

    albumd
        .operator_in("shop")
        .admin()
        .delete_workspace(pb::DeleteWorkspaceRequest { name: "shop".into() })
        .await
        .unwrap();
    albumd.put_shop(serde_json::json!({})).await;
    assert_refused(earlier.status().await, Code::Unauthenticated, "token");
    browser().await.status().await.unwrap();
}

#[tokio::test]
async fn commands_reach_any_workspace_with_an_operators_token() {
    let mut albumd = Deployment::running(Database::Sqlite, SHARED).await;
    albumd.make_jobs("other", 1).await;
    // The services still have it, and the file that the commands read does not.
    albumd.remove_workspace("other");
    let remote = format!("--url 127.0.0.1:{} --token token-every-operator", albumd.albums_port);
    for flags in ["-w other".into(), format!("-w other {remote}")] {
        assert!(albumd.sh(&format!("list messages {flags}")).await.contains("text of other-0"));
        let link = albumd.sh(&format!("console {flags}")).await;
        let browser = Client::new(albumd.albums_port, link.trim().split_once("#token=").unwrap().1);
        assert_eq!(browser.messages(Default::default()).await.len(), 1);
    }
    assert_fails(albumd.attempt("list -w nobody").await, 3, "no such workspace");
    assert_fails(albumd.attempt(&format!("list {remote}")).await, 2, "--workspace");
    assert_fails(albumd.attempt("list -w other --token token-acme-admin").await, 4, "not for the workspace");
}

#[tokio::test]
async fn the_status_of_all_workspaces_names_those_in_trouble() {
    let mut albumd = Deployment::running(Database::Sqlite, SHARED).await;
    assert_eq!(
        albumd.sh("status").await,
        "2 workspaces, with 0 waiting jobs, 0 dead jobs and 0 open reviews.\nAll is well.\n"
    );
    albumd.make_jobs("other", 2).await;
    albumd.pool().give_up(&albumd.pool().claim().await).await;
    let summary = albumd.sh("status").await;
    assert!(summary.contains("1 waiting job, 1 dead job") && !summary.contains("acme"), "{summary}");
    assert!(summary.contains("TO DO other: Consumer pool has 1 dead job."), "{summary}");
    let lines = albumd.sh("status --json").await;
    let names = lines.lines().map(|line| line.parse::<serde_json::Value>().unwrap()["workspace"].clone());
    assert_eq!(Vec::from_iter(names), ["acme", "other"]);

    albumd.remove_workspace("other");
    albumd.reload("intake").await;
    let output = albumd.attempt("status").await;
    assert!(String::from_utf8_lossy(&output.stdout).contains("FAULT other: Intake did not answer."), "{output:?}");
    assert_fails(output, 1, "faults in 1 workspace");

    albumd.reload("albums").await;
    assert!(printed(albumd.attempt("status").await).starts_with("SOURCE"));
}
