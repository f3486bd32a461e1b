//! Keeping a stream open to each replica of the albums service, on which that can ask for whatever it wants of intake.
//!
//! One address may be a load balancer's. Unless its replica is alone, it is therefore tried again and again, and a new
//! stream is kept if it has reached a replica that has none.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::{Arc, OnceLock},
    time::Duration,
};

use albumd_platform::{
    current::Current,
    tasks::{Tasks, Worker},
};
use albumd_proto::relay::v1::{
    ListenRequest, ListenResponse, Replica, Verdict, listen_request, listen_response::Content,
};
use anyhow::{Context, bail};
use futures::{StreamExt, future::join_all};
use tokio::{
    sync::{mpsc, oneshot},
    task::{self, JoinSet},
    time::{Instant, sleep, timeout},
};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::Streaming;

use super::questions::{Answerer, Origin};
use crate::{
    albums_client::{AlbumsClient, Connection},
    context::Workspaces,
    reply::Tools,
    workspaces::Catalog,
};

/// The pause between two tries grows from the first to the second for as long as no replica comes or goes.
const SHORTEST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

const OPENING_TIMEOUT: Duration = Duration::from_secs(2);

/// How long after a reload a question counts on an old stream. The new settings may no longer trust its replica.
const OLD_STREAMS_COUNT_FOR: Duration = Duration::from_secs(10);

pub(crate) struct Listener {
    albums: Current<AlbumsClient>,
    /// The settings by which the streams were opened.
    opened_with: Arc<AlbumsClient>,
    answerer: Arc<Answerer>,
    tasks: Tasks,
    streams: JoinSet<()>,
    reached: HashMap<task::Id, Reached>,
    pause: Duration,
}

struct OpenStream {
    replica: Replica,
    questions: Streaming<ListenResponse>,
    answers: mpsc::UnboundedSender<listen_request::Content>,
    connection: Connection,
}

/// A replica, which puts its questions on our stream until this is dropped. The stream stays open even then.
struct Reached {
    address: SocketAddr,
    replica: Replica,
    requests: mpsc::UnboundedSender<listen_request::Content>,
    /// The task that reads the stream shares it.
    dropped_at: Arc<OnceLock<Instant>>,
}

impl Reached {
    fn take_questions(&self, takes_questions: bool) {
        let _may_have_ended = self.requests.send(listen_request::Content::TakesQuestions(takes_questions));
    }
}

impl Drop for Reached {
    fn drop(&mut self) {
        self.dropped_at.get_or_init(Instant::now);
        self.take_questions(false);
    }
}

impl Worker for Listener {
    async fn step(&mut self) -> anyhow::Result<()> {
        let albums = self.albums.get();
        if !Arc::ptr_eq(&albums, &self.opened_with) {
            // The old streams are read until their replicas end them, so that no question on its way is lost.
            (self.opened_with, self.reached) = (albums.clone(), HashMap::new());
        }
        let mut addresses = albums.addresses().await?;
        addresses.retain(|address| !self.reached.values().any(|it| it.address == *address && it.replica.is_alone));
        let mut outcome = Ok(());
        for (address, opened) in addresses.iter().zip(join_all(addresses.iter().map(|it| open(&albums, *it))).await) {
            match opened {
                Ok(stream) => self.keep_if_new(*address, stream),
                Err(error) => outcome = Err(error).with_context(|| format!("the albums service at {address}")),
            }
        }
        if self.reached.is_empty() {
            outcome?;
        }
        tokio::select! {
            () = sleep(self.pause) => self.pause = LONGEST_PAUSE.min(self.pause.mul_f32(1.2)),
            () = self.albums.until(|latest| !std::ptr::eq(latest, &*albums)) => {}
            Some(ended) = self.streams.join_next_with_id() => {
                self.reached.remove(&ended.map_or_else(|error| error.id(), |(id, ())| id));
                self.pause = SHORTEST_PAUSE;
                sleep(SHORTEST_PAUSE).await;
            }
        }
        Ok(())
    }
}

impl Listener {
    pub(crate) fn new(
        workspaces: &Current<Workspaces>,
        albums: &Current<AlbumsClient>,
        tools: &Current<Tools>,
        catalog: &Arc<Catalog>,
        tasks: &Tasks,
    ) -> Self {
        Self {
            albums: albums.clone(),
            opened_with: albums.get(),
            answerer: Arc::new(Answerer::new(workspaces.clone(), tools.clone(), catalog.clone(), tasks.clone())),
            tasks: tasks.clone(),
            streams: JoinSet::new(),
            reached: HashMap::new(),
            pause: SHORTEST_PAUSE,
        }
    }

    fn keep_if_new(
        &mut self,
        address: SocketAddr,
        OpenStream { replica, mut questions, answers, connection }: OpenStream,
    ) {
        if self.reached.values().any(|reached| reached.replica.id == replica.id) {
            return;
        }
        let dropped_at = Arc::<OnceLock<Instant>>::default();
        let reached = Reached { address, replica, requests: answers.clone(), dropped_at: dropped_at.clone() };
        reached.take_questions(true);
        let (answerer, tasks) = (self.answerer.clone(), self.tasks.clone());
        let stream = self.streams.spawn(async move {
            let is_too_late = || dropped_at.get().is_some_and(|at| at.elapsed() > OLD_STREAMS_COUNT_FOR);
            let mut verdicts = HashMap::<i64, oneshot::Sender<bool>>::new();
            while let Ok(Some(ListenResponse { content })) = questions.message().await {
                match content {
                    Some(Content::Question(_)) if is_too_late() => return,
                    Some(Content::Question(question)) => {
                        let ((sender, verdict), answerer) = (oneshot::channel(), answerer.clone());
                        verdicts.retain(|_, waiting| !waiting.is_closed());
                        verdicts.insert(question.id, sender);
                        let origin = Origin { connection: connection.clone(), answers: answers.clone(), verdict };
                        tasks.spawn_for_client(async move { answerer.answer(question, origin).await });
                    }
                    Some(Content::Verdict(Verdict { question_id, has_begun })) => {
                        let _may_have_left = verdicts.remove(&question_id).map(|waiting| waiting.send(has_begun));
                    }
                    Some(Content::Replica(_)) | None => {}
                }
            }
        });
        self.reached.insert(stream.id(), reached);
        self.pause = SHORTEST_PAUSE;
    }
}

async fn open(albums: &AlbumsClient, address: SocketAddr) -> anyhow::Result<OpenStream> {
    let (answers, to_send) = mpsc::unbounded_channel();
    let requests = UnboundedReceiverStream::new(to_send).map(|content| ListenRequest { content: Some(content) });
    let opening = timeout(OPENING_TIMEOUT, async {
        let (mut questions, connection) = albums.listen(address, requests).await?;
        match questions.message().await?.and_then(|first| first.content) {
            Some(Content::Replica(replica)) => Ok(OpenStream { replica, questions, answers, connection }),
            _ => bail!("it closed the stream"),
        }
    });
    opening.await.context("it did not answer in time")?
}
