//! Who may see and do what.

use albumd_proto::{
    relay::v1::{ReportProgressRequest, relay_service_client::RelayServiceClient},
    v1::{self as pb, JobState, ReviewAction::Dismiss, get_album_request::Key},
};
use tonic::Code::{self, InvalidArgument, NotFound, PermissionDenied, Unauthenticated};

use crate::support::{
    Client, Database, Deployment,
    files::{DOWNLOADS, host},
    payloads::{With, photo, text},
    provider_ids, token,
    work::{assert_refused, consumer, seconds},
};

/// A flagged album with a file, a dead job and an open review.
struct Things {
    album: pb::Album,
    job: pb::Job,
    review: pb::Review,
}

async fn things_in(albumd: &Deployment, chat: &str) -> Things {
    let ((host, _), bot) = (host().await, albumd.client("bot"));
    let child = |id| photo(id, "album", Some(1), None).with("data.conversation.id", chat);
    let file = format!("{}/file/1", host.url);
    albumd.send("acme/wa", [child("a").with("data.message.attachments.0.url", file), child("b")]).await;
    let job = bot.claim().await;
    bot.give_up(&job).await;
    let reviews = bot.queues().find_reviews(pb::FindReviewsRequest::default()).await.unwrap().into_inner().reviews;
    let review = reviews.last().unwrap().clone();
    Things { album: bot.get(&review.album_id).await.unwrap().album.unwrap(), job, review }
}

/// The answer of every RPC that reads one of the things by its id.
async fn reads(client: &Client, Things { album, .. }: &Things) -> [Code; 7] {
    fn code<T>(result: Result<T, tonic::Status>) -> Code {
        result.map_or_else(|status| status.code(), |_| Code::Ok)
    }
    let (message, album_id) = (&album.messages[0], || album.id.clone());
    let named = |id: &str| pb::ScopedId { scope: album.scope.clone(), id: id.into() };
    let by = |key| pb::GetAlbumRequest { key: Some(key), skip_decisions: 0 };
    [
        code(client.get(&album.id).await),
        code(client.api().get_album(by(Key::ProviderAlbum(named("album")))).await),
        code(client.api().get_album(by(Key::ProviderMessage(named("a")))).await),
        code(client.api().get_message(pb::GetMessageRequest { id: message.id.clone() }).await),
        code(client.api().list_messages(pb::ListMessagesRequest { album_id: album_id(), ..Default::default() }).await),
        code(client.watch(pb::WatchRequest { album_id: album_id(), ..Default::default() }).await),
        code(client.read(&message.attachments[0]).await),
    ]
}

/// How many albums, messages, conversations, jobs and reviews it can list.
async fn counts(client: &Client) -> [usize; 5] {
    [
        client.albums(Default::default()).await.len(),
        client.messages(Default::default()).await.len(),
        client
            .api()
            .list_conversations(pb::ListConversationsRequest::default())
            .await
            .unwrap()
            .get_ref()
            .conversations
            .len(),
        client.find_jobs(Default::default()).await.len(),
        client.queues().find_reviews(pb::FindReviewsRequest::default()).await.unwrap().get_ref().reviews.len(),
    ]
}

async fn browser(albumd: &Deployment, request: pb::CreateTokenRequest) -> Client {
    let created = albumd.client("admin").api().create_token(request).await.unwrap().into_inner();
    Client::new(albumd.albums_port, &created.token)
}

#[tokio::test]
async fn a_token_opens_its_own_workspace_and_nothing_else() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &(consumer("bot", &[]) + DOWNLOADS)).await;
        let things = things_in(&albumd, "chat").await;
        for holder in ["reader", "admin", "bot"] {
            assert_eq!(reads(&albumd.client(holder), &things).await, [Code::Ok; 7]);
            assert_eq!(counts(&albumd.client(holder)).await, [1, 2, 1, 1, 1]);
        }
        let stranger = Client::new(albumd.albums_port, &token("other", "admin"));
        assert_eq!((reads(&stranger, &things).await, counts(&stranger).await), ([NotFound; 7], [0; 5]));
        let cursor = albumd.client("reader").get(&things.album.id).await.unwrap().cursor;
        let foreign = stranger.watch(pb::WatchRequest { cursor, ..Default::default() }).await.map(drop);
        assert_refused(foreign, InvalidArgument, "cursor");

        for wrong in ["", "token-acme", "token-relay", "signing-secret"] {
            let client = Client::new(albumd.albums_port, wrong);
            assert_eq!(reads(&client, &things).await, [Unauthenticated; 7]);
            assert_refused(client.complete(&things.job).await, Unauthenticated, "token");
            assert_refused(client.requeue(&things.job, "").await, Unauthenticated, "token");
        }
        let mut report = tonic::Request::new(ReportProgressRequest::default());
        report.metadata_mut().insert("authorization", format!("Bearer {}", token("acme", "admin")).parse().unwrap());
        let mut relay = RelayServiceClient::connect(format!("http://127.0.0.1:{}", albumd.albums_port)).await.unwrap();
        assert!(matches!(relay.report_progress(report).await.unwrap_err().code(), Unauthenticated | PermissionDenied));
    }
}

#[tokio::test]
async fn a_browser_tokens_scope_holds_on_every_call() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &(consumer("bot", &[]) + DOWNLOADS)).await;
        let (own, hidden) = (things_in(&albumd, "own").await, things_in(&albumd, "hidden").await);
        let limited =
            |work_queues| pb::CreateTokenRequest { scope: own.album.scope.clone(), work_queues, lifetime: None };
        let (viewer, operator) = (browser(&albumd, limited(false)).await, browser(&albumd, limited(true)).await);

        assert_eq!((reads(&viewer, &own).await, reads(&viewer, &hidden).await), ([Code::Ok; 7], [NotFound; 7]));
        assert_eq!(counts(&viewer).await, [1, 2, 1, 1, 1]);
        let (mut api, scope) = (viewer.api(), || hidden.album.scope.clone());
        for outside in [
            api.list_albums(pb::ListAlbumsRequest { scope: scope(), ..Default::default() }).await.map(drop),
            api.list_messages(pb::ListMessagesRequest { scope: scope(), ..Default::default() }).await.map(drop),
            api.list_conversations(pb::ListConversationsRequest { scope: scope(), ..Default::default() })
                .await
                .map(drop),
            api.watch(pb::WatchRequest { scope: scope(), ..Default::default() }).await.map(drop),
        ] {
            assert_refused(outside, PermissionDenied, "scope");
        }

        let cursor = viewer.get(&own.album.id).await.unwrap().cursor;
        let live = viewer.watch(Default::default()).await.unwrap();
        albumd.send("acme/wa", ["hidden", "own"].map(|chat| text(chat).with("data.conversation.id", chat))).await;
        let shown = viewer.message_when("own", |_| true).await;
        for mut watcher in [live, viewer.watch(pb::WatchRequest { cursor, ..Default::default() }).await.unwrap()] {
            assert_eq!(watcher.decision().await.0.message_ids, [shown.id.as_str()]);
        }
        assert_eq!(provider_ids(&viewer.messages(Default::default()).await), ["own", "b", "a"]);

        assert_refused(viewer.requeue(&own.job, "").await, PermissionDenied, "work_queues");
        assert_refused(viewer.resolve(&own.review, Dismiss, "").await, PermissionDenied, "work_queues");
        assert_refused(operator.requeue(&hidden.job, "").await, NotFound, "job");
        assert_refused(operator.resolve(&hidden.review, Dismiss, "").await, NotFound, "review");
        assert_eq!(operator.requeue(&own.job, "").await.unwrap().state(), JobState::Waiting);
        operator.resolve(&own.review, Dismiss, "").await.unwrap();
        assert_refused(operator.complete(&own.job).await, PermissionDenied, "consumer");
        for client in [operator, albumd.client("reader"), albumd.client("bot")] {
            assert_refused(client.api().create_token(limited(false)).await, PermissionDenied, "admin_tokens");
        }
    }
}

#[tokio::test]
async fn a_stream_ends_when_its_token_expires() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let lasting = |length| pb::CreateTokenRequest { lifetime: seconds(length), ..Default::default() };
    for length in [0, -1, 24 * 3600 + 1] {
        assert_refused(albumd.client("admin").api().create_token(lasting(length)).await, InvalidArgument, "lifetime");
    }
    let client = browser(&albumd, lasting(5)).await;
    let mut watcher = client.watch(Default::default()).await.unwrap();
    assert_refused(watcher.next().await, Unauthenticated, "expired");
    assert_refused(client.get("any").await, Unauthenticated, "expired");
}

#[tokio::test]
async fn a_page_is_filled_from_what_matches_and_tells_of_nothing_else() {
    for database in Database::each() {
        let albumd = Deployment::running(database, &(consumer("bot", &[]) + DOWNLOADS)).await;
        things_in(&albumd, "before").await;
        let ours = things_in(&albumd, "ours").await;
        things_in(&albumd, "after").await;
        let (whole, only_chat) =
            (ours.album.scope.clone(), pb::Scope { conversation_id: "ours".into(), ..Default::default() });
        let elsewhere = pb::Scope { account_id: "another".into(), ..Default::default() };
        for (scope, count) in [(whole, 1), (Some(only_chat), 1), (Some(elsewhere), 0)] {
            let mut queues = browser(&albumd, pb::CreateTokenRequest { scope, ..Default::default() }).await.queues();
            let page = queues
                .find_jobs(pb::FindJobsRequest { page_size: 1, ..Default::default() })
                .await
                .unwrap()
                .into_inner();
            assert_eq!((page.jobs.len(), &*page.next_page_token), (count, ""));
            let page = queues
                .find_reviews(pb::FindReviewsRequest { page_size: 1, ..Default::default() })
                .await
                .unwrap()
                .into_inner();
            assert_eq!((page.reviews.len(), &*page.next_page_token), (count, ""));
        }

        let media_state = pb::MediaState::Unavailable.into();
        let request =
            pb::ListMessagesRequest { album_id: ours.album.id, page_size: 1, media_state, ..Default::default() };
        let page = albumd.client("reader").api().list_messages(request).await.unwrap().into_inner();
        assert_eq!((provider_ids(&page.messages), &*page.next_page_token), (vec!["b"], ""));
    }
}

#[tokio::test]
async fn the_tokens_of_one_scope_share_its_watches_and_take_no_others() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let token_for = async |chat: &str| {
        let scope = Some(pb::Scope { conversation_id: chat.into(), ..Default::default() });
        browser(&albumd, pb::CreateTokenRequest { scope, ..Default::default() }).await
    };
    let (greedy, mut streams) = (token_for("one").await, Vec::new());
    for _ in 0..100 {
        streams.push(greedy.watch(Default::default()).await.unwrap());
    }
    let refused = token_for("one").await.watch(Default::default()).await.map(drop);
    assert_refused(refused, Code::ResourceExhausted, "100 watches");
    token_for("two").await.watch(Default::default()).await.unwrap();
}
