//! What a UI can say of jobs: what each waits for, its turn, why there is none, and how many are in each queue.

use albumd_proto::v1::{self as pb, JobState, JobWait, NoJobReason, ReviewCause, find_decisions_request::Subject};
use tonic::Code;

use crate::support::{
    Client, Database, Deployment, eventually,
    files::{DOWNLOADS, host, with_file},
    payloads::{With, photo, text},
    shell::printed,
    work::{assert_refused, consumer, jobs_of, seconds},
};

async fn decisions(client: &Client, subject: Subject) -> Vec<pb::DecisionStatus> {
    let mut request = pb::FindDecisionsRequest { subject: Some(subject), page_size: 1, page_token: String::new() };
    let mut all = Vec::new();
    loop {
        let page = client.queues().find_decisions(request.clone()).await.unwrap().into_inner();
        all.extend(page.decisions);
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            return all;
        }
    }
}

async fn decision_on(client: &Client, provider_id: &str) -> pb::DecisionStatus {
    let id = client.message_when(provider_id, |_| true).await.id;
    eventually("a decision", async || decisions(client, Subject::MessageId(id.clone())).await.pop()).await
}

#[tokio::test]
async fn a_waiting_job_says_what_for() {
    for database in Database::each() {
        let (host, _gate) = host().await;
        let consumers =
            consumer("bot", &["ordered = true"]) + &consumer("slow", &["ordered = true", "turn_gap = '1h'"]);
        let albumd = Deployment::running(database, &(consumers + DOWNLOADS)).await;
        let (bot, slow) = (albumd.client("bot"), albumd.client("slow"));
        let waits = async |id| Vec::from_iter(decision_on(&bot, id).await.jobs.iter().map(pb::JobStatus::waits_for));
        let file = with_file("file", format!("{}/held/10", host.url)).with("data.conversation.id", "another");
        albumd.send("acme/wa", [text("first"), text("second"), file]).await;
        assert_eq!(waits("file").await, [JobWait::Files; 2]);
        assert_eq!(waits("first").await, [JobWait::Worker, JobWait::RestOfTurn]);

        bot.fail(&bot.claim().await, pb::FailJobRequest { retry_after: seconds(3600), ..Default::default() })
            .await
            .unwrap();
        assert_eq!([bot.claim_ready().await, slow.claim_ready().await], [[], []]);
        assert_eq!(waits("first").await, [JobWait::Retry, JobWait::RestOfTurn]);
        assert_eq!(waits("second").await, [JobWait::EarlierMessage; 2]);
    }
}

#[tokio::test]
async fn decisions_come_with_their_turn_or_the_reason_for_no_job() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &["ordered = true", "turn_gap = '1ms'"])).await;
        let bot = albumd.client("bot");
        albumd.send("acme/wa", [photo("1", "album", None, Some(1)), text("question")]).await;
        bot.await_jobs(JobState::Waiting, 2).await;
        let turn = bot.claim().await.decision.unwrap();
        let late = photo("2", "album", None, None);
        albumd.send("acme/wa", [late, text("reply").with("data.message.direction", "outbound")]).await;

        let place = |position| Some(pb::TurnPlace { id: turn.id.clone(), position, size: 2 });
        assert_eq!(decision_on(&bot, "question").await.jobs[0].turn, place(2));
        assert_eq!(decision_on(&bot, "reply").await.why_no_job(), NoJobReason::Outbound);
        decision_on(&bot, "2").await;
        let [first, late] = decisions(&bot, Subject::AlbumId(turn.album_id.clone())).await.try_into().unwrap();
        assert_eq!((first.why_no_job(), &first.jobs[0].turn), (NoJobReason::Unspecified, &place(1)));
        assert_eq!((late.why_no_job(), late.jobs.len()), (NoJobReason::KindNotTaken, 0));

        let request = pb::FindDecisionsRequest { subject: Some(Subject::AlbumId(turn.album_id)), ..Default::default() };
        assert_refused(
            albumd.client_within("another").await.queues().find_decisions(request).await,
            Code::NotFound,
            "album",
        );
    }
}

async fn dead(client: &Client, filter: pb::JobFilter) -> Vec<(String, bool, i64)> {
    let counted = client.queues().count_dead_jobs(pb::CountDeadJobsRequest { filter: Some(filter) }).await.unwrap();
    counted.into_inner().counts.into_iter().map(|of| (of.consumer, of.consumer_removed, of.count)).collect()
}

#[tokio::test]
async fn a_removed_consumers_dead_jobs_are_counted_listed_and_dismissed_but_not_requeued() {
    for database in Database::each() {
        let mut albumd = Deployment::running(database, &(consumer("bot", &[]) + &consumer("old", &[]))).await;
        albumd.send("acme/wa", [text("a"), text("b").with("data.conversation.id", "another")]).await;
        for (name, cause) in [("bot", "Timed out"), ("bot", "refused"), ("old", "timed OUT"), ("old", "timed out")] {
            let (worker, how) =
                (albumd.client(name), pb::FailJobRequest { cause: cause.into(), give_up: true, ..Default::default() });
            worker.fail(&worker.claim().await, how).await.unwrap();
        }
        albumd.stop("albums").await;
        albumd.config["workspaces"]["acme"]["consumers"].as_table_mut().unwrap().remove("old");
        albumd.start("albums").await;

        let admin = albumd.client("admin");
        let counts = |bot, old| [("bot".to_owned(), false, bot), ("old".to_owned(), true, old)];
        assert_eq!(dead(&admin, Default::default()).await, counts(2, 2));
        assert_eq!(
            dead(&admin, pb::JobFilter { error_contains: "timed out".into(), ..Default::default() }).await,
            counts(1, 2)
        );
        assert_eq!(dead(&albumd.client_within("another").await, Default::default()).await, counts(1, 1));
        let listed = admin.find_jobs(jobs_of("old")).await;
        assert!(listed.len() == 2 && listed.iter().all(|job| job.consumer_removed));
        assert!(admin.status().await.unwrap().problems.iter().any(|problem| problem.kind == "consumer_removed"));

        for (action, left) in [(pb::JobAction::Requeue, 1), (pb::JobAction::Dismiss, 0)] {
            let request = pb::ResolveDeadJobsRequest {
                filter: Some(Default::default()),
                action: action.into(),
                ..Default::default()
            };
            assert_eq!(admin.queues().resolve_dead_jobs(request).await.unwrap().get_ref().resolved, 2);
            assert_eq!(dead(&admin, Default::default()).await.len(), left);
        }
    }
}

#[tokio::test]
async fn reviews_are_counted_by_cause_and_consumer_and_resolved_by_their_ids() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &["on_lease_expiry = 'review'"])).await;
        let admin = albumd.client("admin");
        albumd
            .send(
                "acme/wa",
                [text("a"), text("b"), photo("1", "album", None, Some(2)), photo("2", "album", None, Some(3))],
            )
            .await;
        for _ in 0..2 {
            albumd.client("bot").claim_and_vanish().await;
        }
        let reviews = admin.await_reviews(false, 3).await;
        let counts = async |client: &Client, filter| {
            let counted = client.queues().count_reviews(pb::CountReviewsRequest { filter }).await.unwrap().into_inner();
            Vec::from_iter(counted.counts.into_iter().map(|of| (of.cause(), of.consumer, of.count)))
        };
        let vanished = |count| (ReviewCause::WorkerVanished, "bot".to_owned(), count);
        assert_eq!(counts(&admin, None).await, [(ReviewCause::FlaggedAlbum, String::new(), 1), vanished(2)]);
        assert_eq!(counts(&albumd.client_within("another").await, None).await, []);

        let one = reviews.iter().find(|review| review.consumer == "bot").unwrap();
        for (ids, resolved) in [(vec!["no id".into()], 0), (vec![one.id.clone(), "no id".into()], 1)] {
            let filter = Some(pb::ReviewFilter { ids, ..Default::default() });
            let request =
                pb::ResolveReviewsRequest { filter, action: pb::ReviewAction::Dismiss.into(), ..Default::default() };
            assert_eq!(admin.queues().resolve_reviews(request).await.unwrap().get_ref().resolved, resolved);
        }
        let of_bot = pb::ReviewFilter { consumer: "bot".into(), ..Default::default() };
        assert_eq!(counts(&admin, Some(of_bot)).await, [vanished(1)]);
    }
}

#[tokio::test]
async fn a_removed_consumers_unfinished_jobs_can_be_dismissed_and_nobody_elses() {
    let mut albumd =
        Deployment::running(Database::Sqlite, &(consumer("bot", &[]) + &consumer("old", &["ordered = true"]))).await;
    albumd.send("acme/wa", ["a", "b", "c"].map(text)).await;
    let admin = albumd.client("admin");
    admin.await_jobs(pb::JobState::Waiting, 6).await;
    albumd.client("old").claim().await;
    albumd.config["workspaces"]["acme"]["consumers"].as_table_mut().unwrap().remove("old");
    albumd.reload("albums").await;

    let dismiss = async |flags: &str| albumd.attempt(&format!("jobs dismiss --all -w acme {flags}")).await;
    assert!(!dismiss("--consumer bot --state waiting").await.status.success());
    assert_eq!(printed(dismiss("--consumer old --state waiting").await), "Dismissed 2 jobs.\n");
    assert_eq!(printed(dismiss("--consumer old --state leased").await), "Dismissed 1 job.\n");
    assert_eq!(admin.status().await.unwrap().problems, []);
}

#[tokio::test]
async fn offering_a_late_decision_closes_its_review() {
    let albumd =
        Deployment::running(Database::Sqlite, &(consumer("bot", &[]) + "workspaces.acme.late_items = 'review'")).await;
    let (admin, worker) = (albumd.client("admin"), albumd.client("bot"));
    albumd.send("acme/wa", [photo("a", "album", None, None)]).await;
    worker.claim().await;
    albumd.send("acme/wa", [photo("b", "album", None, None)]).await;
    let late = admin.await_reviews(false, 1).await.remove(0).decision.unwrap();
    albumd.sh(&format!("jobs offer {} -w acme", late.id)).await;
    assert_eq!(admin.await_reviews(true, 1).await.remove(0).resolution.unwrap().consumer, "bot");
}
