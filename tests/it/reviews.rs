//! The review queue.

use albumd_proto::v1::{
    self as pb, JobState,
    ReviewAction::{Dismiss, Release, Unspecified},
    ReviewCause,
};
use tonic::Code::{FailedPrecondition, InvalidArgument, NotFound, PermissionDenied};

use crate::support::{
    Client, Database, Deployment,
    payloads::{photo, text},
    token,
    work::{assert_refused, carried, consumer},
};

#[tokio::test]
async fn a_vanished_workers_job_goes_to_a_person() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &["on_lease_expiry = 'review'"])).await;
        let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
        albumd.send("acme/wa", ["released", "dismissed", "finished"].map(text)).await;
        let jobs = [bot.claim_and_vanish().await, bot.claim_and_vanish().await, bot.claim_and_vanish().await];
        let reviews = admin.await_reviews(false, 3).await;
        let [released, dismissed, _] =
            jobs.each_ref().map(|job| reviews.iter().find(|review| review.decision == job.decision).unwrap());
        assert_eq!((released.cause(), &*released.consumer), (ReviewCause::WorkerVanished, "bot"));
        assert_eq!(bot.claim_ready().await, []);
        assert_refused(admin.requeue(&jobs[0], "").await, FailedPrecondition, "review");

        bot.complete(&jobs[2]).await.unwrap();
        admin.resolve(dismissed, Dismiss, "").await.unwrap();
        let resolved = admin.resolve(released, Release, "").await.unwrap();
        admin.await_reviews(true, 3).await;
        admin.await_jobs(JobState::Dismissed, 1).await;
        assert_eq!(carried(&bot.claim_and_vanish().await), ["released"]);

        assert_ne!(admin.await_reviews(false, 1).await[0].id, released.id);
        assert_eq!(admin.resolve(released, Release, "bot").await.unwrap(), resolved);
        assert_refused(admin.resolve(released, Dismiss, "").await, FailedPrecondition, "another way");
        assert_eq!(bot.claim_ready().await, []);
    }
}

#[tokio::test]
async fn late_items_can_be_released_to_a_consumer_and_their_decision_stays() {
    for database in Database::each() {
        let settings = consumer("bot", &[]) + &consumer("log", &[]) + "workspaces.acme.late_items = 'review'";
        let albumd = Deployment::running(database, &settings).await;
        let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
        albumd.send("acme/wa", [photo("a", "album", None, None)]).await;
        bot.claim().await;
        albumd.send("acme/wa", [photo("late", "album", None, None)]).await;
        let review = admin.await_reviews(false, 1).await.remove(0);
        let decisions = admin.get(&review.album_id).await.unwrap().decisions;
        assert_eq!((review.cause(), review.decision.as_ref()), (ReviewCause::LateItems, decisions.last()));

        assert_refused(bot.resolve(&review, Dismiss, "").await, PermissionDenied, "admin_tokens");
        assert_refused(admin.resolve(&review, Unspecified, "").await, InvalidArgument, "action");
        assert_refused(admin.resolve(&review, Release, "").await, InvalidArgument, "consumer");
        assert_refused(admin.resolve(&review, Release, "nobody").await, NotFound, "consumer");
        let stranger = Client::new(albumd.albums_port, &token("other", "admin"));
        assert_refused(stranger.resolve(&review, Dismiss, "").await, NotFound, "review");
        let (id, action, note) = (review.id.clone(), Dismiss.into(), "x".repeat(1001));
        let wordy = pb::ResolveReviewRequest { id, action, note, ..Default::default() };
        assert_refused(admin.queues().resolve_review(wordy).await, InvalidArgument, "note");

        let resolution = admin.resolve(&review, Release, "bot").await.unwrap().resolution.unwrap();
        assert_eq!((resolution.action(), &*resolution.consumer, &*resolution.note), (Release, "bot", "looked at"));
        assert_eq!(carried(&bot.claim().await), ["late"]);
        assert_eq!(admin.get(&review.album_id).await.unwrap().decisions, decisions);
    }
}

#[tokio::test]
async fn a_flagged_album_is_answered_all_the_same_and_can_be_released_again() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &[])).await;
        let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
        albumd.send("acme/wa", [photo("a", "album", None, Some(3)), photo("b", "album", None, Some(4))]).await;
        let job = bot.claim().await;
        bot.complete(&job).await.unwrap();
        let review = admin.await_reviews(false, 1).await.remove(0);
        assert_eq!((review.cause(), &review.decision), (ReviewCause::FlaggedAlbum, &job.decision));

        admin.resolve(&review, Release, "").await.unwrap();
        // A completion is safe to repeat, so it must not swallow the release.
        bot.complete(&job).await.ok();
        assert_eq!(Vec::from_iter(bot.claim_ready().await.iter().map(|job| job.attempt)), [2]);
    }
}

#[tokio::test]
async fn reviews_can_be_paged_from_the_newest() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let reader = albumd.client("reader");
        for (count, album) in (1..).zip(["a", "b", "c"]) {
            albumd
                .send("acme/wa", [1, 2].map(|total| photo(&format!("{album}{total}"), album, None, Some(total))))
                .await;
            reader.await_reviews(false, count).await;
        }

        let (mut request, mut found) =
            (pb::FindReviewsRequest { newest_first: true, page_size: 2, ..Default::default() }, Vec::new());
        for _ in 0..2 {
            let page = reader.queues().find_reviews(request.clone()).await.unwrap().into_inner();
            found.extend(page.reviews);
            request.page_token = page.next_page_token;
        }
        found.reverse();
        assert_eq!((found, &*request.page_token), (reader.await_reviews(false, 3).await, ""));
    }
}

#[tokio::test]
async fn closed_reviews_can_be_paged_in_the_order_of_their_resolution() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &consumer("bot", &["on_lease_expiry = 'review'"])).await;
        let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
        for (count, id) in (1..).zip(["a", "b", "c"]) {
            albumd.send("acme/wa", [text(id)]).await;
            bot.claim_and_vanish().await;
            admin.await_reviews(false, count).await;
        }
        let (open, mut closed) = (admin.await_reviews(false, 3).await, Vec::new());
        for index in [1, 2, 0] {
            closed.push(admin.resolve(&open[index], Dismiss, "").await.unwrap());
        }

        let first = pb::FindReviewsRequest { resolved: true, by_resolution: true, page_size: 2, ..Default::default() };
        for newest_first in [false, true] {
            let (mut request, mut found) = (pb::FindReviewsRequest { newest_first, ..first.clone() }, Vec::new());
            for _ in 0..2 {
                let page = admin.queues().find_reviews(request.clone()).await.unwrap().into_inner();
                found.extend(page.reviews);
                request.page_token = page.next_page_token;
            }
            assert_eq!((&found, &*request.page_token), (&closed, ""));
            closed.reverse();
        }
        let of_open = pb::FindReviewsRequest { resolved: false, ..first };
        assert_refused(admin.queues().find_reviews(of_open).await, InvalidArgument, "by_resolution");
    }
}

#[tokio::test]
async fn a_release_by_filter_leaves_out_its_exceptions_and_says_why_it_skips_others() {
    let settings = consumer("bot", &["on_lease_expiry = 'review'"]) + &consumer("other", &[]);
    let albumd = Deployment::running(Database::Sqlite, &settings).await;
    let (bot, admin) = (albumd.client("bot"), albumd.client("admin"));
    for id in ["a", "b"] {
        albumd.send("acme/wa", [text(id)]).await;
        bot.claim_and_vanish().await;
    }
    let open = admin.await_reviews(false, 2).await;
    let release = async |consumer: &str| {
        let request = pb::ResolveReviewsRequest {
            filter: Some(Default::default()),
            action: Release.into(),
            consumer: consumer.into(),
            except_ids: vec![open[0].id.clone()],
            ..Default::default()
        };
        admin.queues().resolve_reviews(request).await.unwrap().into_inner()
    };

    let skipped = release("other").await.skipped;
    assert_eq!(Vec::from_iter(skipped.iter().map(|one| (&one.id, &*one.reason))), [(&open[1].id, "WRONG_CONSUMER")]);
    assert_eq!(release("bot").await.resolved, 1);
    assert_eq!(admin.await_reviews(false, 1).await, open[..1]);
}
