//! Paging, filters and the size of responses.

use albumd_proto::v1::{self as pb, AlbumState, JobState, MediaState, get_album_request::Key};
use prost::Message;
use prost_types::Timestamp;
use serde_json::{Value, json};
use tonic::Code::{InvalidArgument, NotFound};

use crate::support::{
    Client, Database, Deployment, eventually,
    files::{DOWNLOADS, host},
    payloads::{With, photo, text},
    provider_ids, token,
    work::{assert_refused, consumer},
};

fn scope(provider: &str, account: &str, conversation: &str) -> Option<pb::Scope> {
    Some(pb::Scope { provider: provider.into(), account_id: account.into(), conversation_id: conversation.into() })
}

fn between(since: Option<Timestamp>, until: Option<Timestamp>) -> Option<pb::TimeRange> {
    Some(pb::TimeRange { since, until })
}

/// The albums `A` to `D` and the standalone `s`. Messages were sent in the order of their ids, and came in another.
async fn populated(database: Database) -> (Deployment, Client) {
    let (host, _) = host().await;
    let albumd = Deployment::running(database, &format!("{DOWNLOADS} workspaces.acme.missing_wait = '1h'")).await;
    let file = |body: Value, path| body.with("data.message.attachments.0.url", format!("{}/{path}", host.url));
    let messages = [
        (1, file(photo("a1", "A", Some(2), Some(2)), "file/1")),
        (2, file(photo("a2", "A", Some(1), Some(2)), "status/404")),
        (6, text("s")),
        (3, photo("b", "B", None, Some(2)).with("data.sender.id", "friend")),
        (4, photo("c", "C", None, Some(1)).with("data.conversation.id", "group").with("account_id", "branch")),
        (5, photo("d1", "D", Some(1), None).with("provider", "zalo")),
        (5, photo("d2", "D", Some(1), None).with("provider", "zalo")),
    ];
    let sent = |(minute, body): (i32, Value)| body.with("data.message.sent_at", format!("2026-03-01T09:0{minute}:00Z"));
    albumd.send("acme/wa", messages.map(sent)).await;
    albumd.send("other/wa", [photo("foreign", "A", None, None)]).await;
    let reader = albumd.client("reader");
    reader.album(|album| album.message_count == 2 && album.state() == AlbumState::Provisional).await;
    reader.album(|album| album.media.is_some_and(|media| media.ready + media.failed == 2)).await;
    (albumd, reader)
}

#[tokio::test]
async fn albums_are_listed_by_every_filter_at_any_page_size() {
    for database in Database::each() {
        let (_albumd, reader) = populated(database).await;
        let all = pb::ListAlbumsRequest::default;
        let created = Vec::from_iter(reader.albums(all()).await.into_iter().map(|album| album.created_at));
        let [earliest, latest] = [i64::MIN, i64::MAX].map(|seconds| Some(Timestamp { seconds, nanos: 0 }));
        let cases = [
            (all(), "DCBA"),
            (pb::ListAlbumsRequest { scope: scope("zalo", "", ""), ..all() }, "D"),
            (pb::ListAlbumsRequest { scope: scope("", "branch", ""), ..all() }, "C"),
            (pb::ListAlbumsRequest { scope: scope("", "", "chat"), ..all() }, "DBA"),
            (pb::ListAlbumsRequest { scope: scope("whatsapp", "shop", "chat"), ..all() }, "BA"),
            (pb::ListAlbumsRequest { state: AlbumState::Collecting.into(), ..all() }, "B"),
            (pb::ListAlbumsRequest { state: AlbumState::ExpectedCountReached.into(), ..all() }, "CA"),
            (pb::ListAlbumsRequest { only_flagged: true, ..all() }, "D"),
            (pb::ListAlbumsRequest { sender_id: "friend".into(), ..all() }, "B"),
            (pb::ListAlbumsRequest { sender_id: "friend".into(), only_flagged: true, ..all() }, ""),
            (pb::ListAlbumsRequest { media_state: MediaState::Failed.into(), ..all() }, "A"),
            (pb::ListAlbumsRequest { media_state: MediaState::Unavailable.into(), ..all() }, "DCB"),
            (pb::ListAlbumsRequest { media_state: MediaState::Pending.into(), ..all() }, ""),
            (pb::ListAlbumsRequest { time: between(created[2], created[0]), ..all() }, "CB"),
            (pb::ListAlbumsRequest { time: between(earliest, latest), ..all() }, "DCBA"),
            (pb::ListAlbumsRequest { time: between(latest, earliest), ..all() }, ""),
        ];
        for ((request, expected), page_size) in cases.iter().flat_map(|case| [1, 2, i32::MAX].map(|size| (case, size)))
        {
            let albums = reader.albums(pb::ListAlbumsRequest { page_size, ..request.clone() }).await;
            assert_eq!(
                String::from_iter(albums.into_iter().map(|album| album.provider_album_id)),
                *expected,
                "{request:?}"
            );
        }
    }
}

#[tokio::test]
async fn messages_are_listed_by_every_filter_at_any_page_size() {
    for database in Database::each() {
        let (_albumd, reader) = populated(database).await;
        let all = pb::ListMessagesRequest::default;
        let messages = reader.messages(all()).await;
        let (album_id, time) = (&messages[6].album_id, |at: usize| messages[at].sort_time);
        let in_album = || pb::ListMessagesRequest { album_id: album_id.clone(), ..all() };
        let cases = [
            (all(), "s d2 d1 c b a2 a1"),
            (pb::ListMessagesRequest { scope: scope("whatsapp", "", "chat"), ..all() }, "s b a2 a1"),
            (pb::ListMessagesRequest { scope: scope("", "branch", ""), ..all() }, "c"),
            (pb::ListMessagesRequest { only_standalone: true, ..all() }, "s"),
            (pb::ListMessagesRequest { sender_id: "friend".into(), ..all() }, "b"),
            (pb::ListMessagesRequest { media_state: MediaState::Ready.into(), ..all() }, "a1"),
            (pb::ListMessagesRequest { time: between(time(4), time(1)), ..all() }, "c b"),
            (pb::ListMessagesRequest { time: between(time(1), None), ..all() }, "s d2 d1"),
            (in_album(), "a2 a1"),
            (pb::ListMessagesRequest { media_state: MediaState::Ready.into(), ..in_album() }, "a1"),
            (pb::ListMessagesRequest { time: between(time(5), None), ..in_album() }, "a2"),
            (pb::ListMessagesRequest { sender_id: "friend".into(), ..in_album() }, ""),
        ];
        for ((request, expected), page_size) in cases.iter().flat_map(|case| [1, 2, 0].map(|size| (case, size))) {
            let messages = reader.messages(pb::ListMessagesRequest { page_size, ..request.clone() }).await;
            assert_eq!(provider_ids(&messages).join(" "), *expected, "{request:?}");
        }
    }
}

#[tokio::test]
async fn conversations_are_listed_by_their_latest_message() {
    for database in Database::each() {
        let (_albumd, reader) = populated(database).await;
        for (scope, expected) in [(None, "s:4 d2:2 c:1"), (scope("whatsapp", "", ""), "s:4 c:1")] {
            let (mut request, mut listed) =
                (pb::ListConversationsRequest { scope, page_size: 1, page_token: "".into() }, Vec::new());
            loop {
                let page = reader.api().list_conversations(request.clone()).await.unwrap().into_inner();
                let show = |conversation: pb::Conversation| {
                    format!(
                        "{}:{}",
                        conversation.latest_message.unwrap().provider_message_id,
                        conversation.message_count
                    )
                };
                listed.extend(page.conversations.into_iter().map(show));
                request.page_token = page.next_page_token;
                if request.page_token.is_empty() {
                    break;
                }
            }
            assert_eq!(listed.join(" "), expected);
        }
    }
}

#[tokio::test]
async fn what_comes_while_paging_is_left_to_the_cursor() {
    let (albumd, reader) = populated(Database::Sqlite).await;
    let page = |page_token| pb::ListAlbumsRequest { page_size: 2, page_token, ..Default::default() };
    let first = reader.api().list_albums(page(String::new())).await.unwrap().into_inner();
    albumd.send("acme/wa", [photo("e", "E", None, Some(1))]).await;
    reader.message_when("e", |_| true).await;

    let second = reader.api().list_albums(page(first.next_page_token.clone())).await.unwrap().into_inner();
    assert_eq!(String::from_iter(second.albums.into_iter().map(|album| album.provider_album_id)), "BA");
    assert_eq!((&second.cursor, &*second.next_page_token), (&first.cursor, ""));
    let mut watcher = reader.watch(pb::WatchRequest { cursor: second.cursor, ..Default::default() }).await.unwrap();
    assert_eq!(watcher.decision().await.1.provider_album_id, "E");

    let (stranger, page_token) = (Client::new(albumd.albums_port, &token("other", "reader")), first.next_page_token);
    assert_refused(stranger.api().list_albums(page(page_token.clone())).await, InvalidArgument, "page_token");
    assert_refused(reader.api().list_albums(page("nonsense".into())).await, InvalidArgument, "page_token");
    let all = pb::ListMessagesRequest::default;
    for (request, field) in [
        (pb::ListMessagesRequest { page_token, ..all() }, "page_token"),
        (pb::ListMessagesRequest { page_size: -1, ..all() }, "page_size"),
        (pb::ListMessagesRequest { media_state: 99, ..all() }, "media_state"),
        (
            pb::ListMessagesRequest { album_id: first.albums[0].id.clone(), only_standalone: true, ..all() },
            "only_standalone",
        ),
    ] {
        assert_refused(reader.api().list_messages(request).await, InvalidArgument, field);
    }
}

#[tokio::test]
async fn an_album_is_found_by_the_providers_ids() {
    let (_albumd, reader) = populated(Database::Sqlite).await;
    let get = async |key| reader.api().get_album(pb::GetAlbumRequest { key, skip_decisions: 0 }).await;
    let named = |id: &str| pb::ScopedId { scope: scope("whatsapp", "shop", "chat"), id: id.into() };
    for key in [Key::ProviderAlbum(named("A")), Key::ProviderMessage(named("a2"))] {
        assert_eq!(provider_ids(&get(Some(key)).await.unwrap().into_inner().album.unwrap().messages), ["a2", "a1"]);
    }
    assert_refused(get(Some(Key::ProviderAlbum(named("C")))).await, NotFound, "album");
    assert_refused(get(Some(Key::ProviderMessage(named("s")))).await, NotFound, "standalone");
    assert_refused(get(Some(Key::ProviderAlbum(Default::default()))).await, InvalidArgument, "provider_album");
    assert_refused(get(None).await, InvalidArgument, "key");
}

#[tokio::test]
async fn large_messages_make_more_responses_and_not_larger_ones() {
    const LIMIT: usize = 3 << 20;
    const COUNT: usize = 12;
    let albumd = Deployment::running(Database::Sqlite, &consumer("bot", &[])).await;
    let bot = albumd.client("bot");
    let start = bot.watch(Default::default()).await.unwrap().cursor;
    let large = |body: Value| body.with("data.message.text", json!("x".repeat(500_000)));
    let crowded = (0..6).map(|n| photo(&format!("child-{n}"), "crowded", Some(n), Some(6)));
    let apart = (0..6).map(|n| photo(&format!("only-{n}"), "single", None, Some(1)).with("data.conversation.id", n));
    albumd.send("acme/wa", crowded.chain(apart).map(large)).await;
    bot.await_jobs(JobState::Waiting, 7).await;

    let (mut api, mut work) = (bot.api().max_decoding_message_size(LIMIT), bot.work().max_decoding_message_size(LIMIT));
    let albums = api.list_albums(pb::ListAlbumsRequest::default()).await.unwrap().into_inner();
    let messages = api.list_messages(pb::ListMessagesRequest::default()).await.unwrap().into_inner();
    let chats = api.list_conversations(pb::ListConversationsRequest::default()).await.unwrap().into_inner();
    assert!(
        [albums.next_page_token, messages.next_page_token, chats.next_page_token].iter().all(|token| !token.is_empty())
    );
    assert_eq!(bot.messages(Default::default()).await.len(), COUNT);

    let crowded = bot.albums(Default::default()).await.pop().unwrap();
    assert!(crowded.message_count == 6 && crowded.encoded_len() < (1 << 20) + 1024);
    assert_eq!(bot.messages(pb::ListMessagesRequest { album_id: crowded.id, ..Default::default() }).await.len(), 6);

    let mut stream = api.watch(pb::WatchRequest { cursor: start, ..Default::default() }).await.unwrap().into_inner();
    let (mut decided, mut claimed) = (0, 0);
    eventually("every decision and job", async || {
        if decided < 7 {
            let changes = stream.message().await.unwrap().unwrap().changes;
            decided += changes.iter().filter_map(|change| change.decision.as_ref()).count();
        }
        let jobs = work.claim_jobs(pb::ClaimJobsRequest { max_jobs: 1000, ..Default::default() }).await.unwrap();
        claimed += jobs.get_ref().jobs.iter().filter(|job| !job.messages.is_empty()).count();
        (decided == 7 && claimed == 7).then_some(())
    })
    .await;
}
