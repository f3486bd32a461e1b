//! The relay's retries, time limit and pace, against an albums service that each test answers for.

use std::{pin::pin, time::Duration};

use albumd_platform::{
    current::Current,
    db::Scratch,
    server::{Port, local_url},
    tasks::{Tasks, Worker},
};
use albumd_proto::relay::v1::{
    self as relay,
    relay_service_server::{RelayService, RelayServiceServer},
};
use axum::Router;
use futures::{poll, stream::Empty};
use tokio::{
    sync::{mpsc, oneshot},
    time::{advance, timeout},
};
use tonic::{Request, Response, Status, Streaming};

use super::{Relay, SharedRelay};
use crate::{
    albums_client::AlbumsClient,
    settings::Settings,
    store::tests::fixture::{Fixture, received},
};

/// One call of `Apply`, which waits for its answer.
struct Call {
    /// The provider's id of each message.
    messages: Vec<String>,
    answer: oneshot::Sender<relay::BatchResult>,
}

impl Call {
    fn commit(self) {
        self.answer.send(relay::BatchResult::default()).unwrap();
    }

    fn fail(self) {
        self.answer
            .send(relay::BatchResult { failure: Some("its disk is full".into()), ..Default::default() })
            .unwrap();
    }
}

struct Albums(mpsc::UnboundedSender<Call>);

type Answer<T> = Result<Response<T>, Status>;

#[tonic::async_trait]
impl RelayService for Albums {
    type ListenStream = Empty<Result<relay::ListenResponse, Status>>;
    type ReadReplyFileStream = Empty<Result<relay::ReadReplyFileResponse, Status>>;

    async fn apply(&self, request: Request<relay::ApplyRequest>) -> Answer<relay::ApplyResponse> {
        let entries = request.into_inner().batches.into_iter().flat_map(|batch| batch.entries);
        let messages = entries.map(|entry| entry.child.unwrap().message.unwrap().provider_message_id).collect();
        let (answer, result) = oneshot::channel();
        self.0.send(Call { messages, answer }).unwrap();
        let result = result.await.map_err(|_| Status::cancelled("the test has ended"))?;
        Ok(Response::new(relay::ApplyResponse { mark: 0, results: vec![result] }))
    }

    async fn report_progress(&self, _: Request<relay::ReportProgressRequest>) -> Answer<relay::ReportProgressResponse> {
        unreachable!()
    }

    async fn listen(&self, _: Request<Streaming<relay::ListenRequest>>) -> Answer<Self::ListenStream> {
        unreachable!()
    }

    async fn read_reply_file(&self, _: Request<relay::ReadReplyFileRequest>) -> Answer<Self::ReadReplyFileStream> {
        unreachable!()
    }

    async fn find_replies(&self, _: Request<relay::FindRepliesRequest>) -> Answer<relay::FindRepliesResponse> {
        unreachable!()
    }

    async fn sync_workspaces(&self, _: Request<relay::SyncWorkspacesRequest>) -> Answer<relay::SyncWorkspacesResponse> {
        unreachable!()
    }
}

struct Relaying {
    fixture: Fixture,
    calls: mpsc::UnboundedReceiver<Call>,
    tasks: Tasks,
    _holds_clock: std::sync::mpsc::Sender<()>,
}

impl Relaying {
    /// The outbox has the message `a`.
    async fn start() -> (Self, Relay) {
        // While a blocking task runs, a paused clock does not skip to the time limit of a query or a call. This one
        // ends after a minute, so that a test that hangs fails.
        let (_holds_clock, released) = std::sync::mpsc::channel();
        tokio::task::spawn_blocking(move || released.recv_timeout(Duration::from_mins(1)));

        let (fixture, tasks) = (Fixture::on(Scratch::sqlite(), "unifyport").await, Tasks::default());
        fixture.deliver([received("a")]).await;
        let (port, (sender, calls)) =
            (Port::bind(([127, 0, 0, 1], 0).into(), None).unwrap(), mpsc::unbounded_channel());
        let settings = Settings { relay_tokens: ["token"].into(), ..Settings::default() };
        let albums = Current::new(AlbumsClient::new(&settings, vec![local_url(port.address, false)]).unwrap());
        port.serve(Router::new().fallback_service(RelayServiceServer::new(Albums(sender))), &tasks);
        let relay = Relay::new(&fixture.store, &fixture.source, &SharedRelay::start(&albums, 1, &tasks));
        (Self { fixture, calls, tasks, _holds_clock }, relay)
    }

    async fn call_with(&mut self, messages: &[&str]) -> Call {
        let call = timeout(Duration::from_hours(1), self.calls.recv()).await.unwrap().unwrap();
        assert_eq!(call.messages, messages);
        call
    }
}

#[tokio::test(start_paused = true)]
async fn entries_are_sent_again_in_order_until_they_are_committed() {
    let (mut relaying, mut relay) = Relaying::start().await;
    let (shared, ()) = tokio::join!(relay.step(), async { relaying.call_with(&["a"]).await.fail() });
    assert!(shared.is_ok(), "the failure of a shared call may be another source's");

    relaying.fixture.deliver([received("b")]).await;
    let (alone, ()) = tokio::join!(relay.step(), async { relaying.call_with(&["a", "b"]).await.fail() });
    assert!(alone.unwrap_err().to_string().contains("its disk is full"));

    relaying.tasks.run("relaying", relay);
    let call = relaying.call_with(&["a", "b"]).await;
    relaying.fixture.deliver([received("c")]).await;
    call.commit();
    advance(Duration::from_millis(4)).await;
    let _unanswered = relaying.call_with(&["c"]).await;
    assert_eq!(relaying.fixture.outbox().await.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_call_that_hangs_is_given_up_after_eight_seconds_and_made_again() {
    let (mut relaying, mut relay) = Relaying::start().await;
    // After a failure it makes its calls in its own step, so one poll shows whether a call has ended.
    tokio::join!(relay.step(), async { relaying.call_with(&["a"]).await.fail() }).0.unwrap();
    {
        let mut step = pin!(relay.step());
        let _unanswered = tokio::select! {
            call = relaying.call_with(&["a"]) => call,
            ended = &mut step => panic!("{ended:?}"),
        };
        advance(Duration::from_millis(7999)).await;
        assert!(poll!(&mut step).is_pending());
        advance(Duration::from_millis(1)).await;
        assert!(step.await.unwrap_err().to_string().contains("did not answer in time"));
    }
    relaying.tasks.run("relaying", relay);
    relaying.call_with(&["a"]).await;
}

#[tokio::test(start_paused = true)]
async fn what_comes_right_after_a_call_goes_into_one_batch() {
    let (mut relaying, relay) = Relaying::start().await;
    relaying.tasks.run("relaying", relay);
    relaying.call_with(&["a"]).await.commit();
    for id in ["b", "c", "d"] {
        relaying.fixture.deliver([received(id)]).await;
    }
    advance(Duration::from_millis(4)).await;
    relaying.call_with(&["b", "c", "d"]).await;
}
