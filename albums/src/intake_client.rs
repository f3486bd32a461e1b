//! Asking intake. This service never calls it, so questions go out on the streams that intake keeps open.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use albumd_platform::{identity::digest, names::WorkspaceName, tasks::Tasks};
use albumd_proto::relay::v1::{
    Answer, ListenRequest, Question, Verdict, listen_request, listen_response::Content, question::About,
};
use bytes::Bytes;
use futures::{Stream, StreamExt, stream};
use tokio::{
    sync::{mpsc, watch},
    time::{Instant, timeout, timeout_at},
};
use tonic::Status;

/// How long a question waits for a stream to go out on, and how long one to all streams waits for its answer.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(4);

/// For how long a replica that has left a question unanswered is asked last.
const AVOIDED_FOR: Duration = Duration::from_secs(10);

/// Clones share the streams and the questions.
#[derive(Clone, Default)]
pub(crate) struct IntakeClient(Arc<Shared>);

#[derive(Default)]
struct Shared {
    last_id: AtomicI64,
    /// Those on which intake takes questions.
    streams: watch::Sender<BTreeMap<i64, IntakeStream>>,
    open: Mutex<HashMap<i64, OpenQuestion>>,
    tasks: Tasks,
}

/// The stream stays open for as long as there is a clone of this, so whoever awaits an answer keeps one.
#[derive(Clone)]
struct IntakeStream {
    sender: mpsc::UnboundedSender<Content>,
    silent_at: Option<Instant>,
}

struct OpenQuestion {
    answers: mpsc::UnboundedSender<Answer>,
    /// What intake may read while the question is open.
    files: Vec<Bytes>,
}

/// A question, which is withdrawn when its caller stops waiting, for whatever reason.
pub(crate) struct Asked {
    client: IntakeClient,
    question: Question,
    answers: mpsc::UnboundedReceiver<Answer>,
    /// The stream on which intake may be waiting for a verdict.
    awaiting_verdict: Option<IntakeStream>,
}

impl IntakeClient {
    pub(crate) fn new(tasks: Tasks) -> Self {
        Self(Arc::new(Shared { tasks, ..Shared::default() }))
    }

    /// Asks every replica, and gives the first answer. `None` if there is none in time.
    pub(crate) async fn ask(&self, workspace: &WorkspaceName, about: About) -> Option<Answer> {
        let (mut asked, mut streams) = (self.open(workspace, about, Vec::new()), self.0.streams.subscribe());
        let mut reached = BTreeMap::new();
        let first_answer = async {
            loop {
                for (id, stream) in streams.borrow_and_update().iter() {
                    if reached.insert(*id, stream.clone()).is_none() {
                        stream.send(Content::Question(asked.question.clone()));
                    }
                }
                tokio::select! {
                    Some(answer) = asked.answers.recv() => if !answer.is_declined { return answer },
                    _ = streams.changed() => {}
                }
            }
        };
        // A shutdown ends every stream and opens none, so a wait for intake would only draw it out.
        self.0.tasks.unless_stopping(timeout(TIMEOUT, first_answer)).await?.ok()
    }

    /// Opens a question for [`Asked::ask_one`]. Intake can read `files` while it is open.
    pub(crate) fn open(&self, workspace: &WorkspaceName, about: About, files: Vec<Bytes>) -> Asked {
        let (id, (sender, answers)) = (self.new_id(), mpsc::unbounded_channel());
        self.questions().insert(id, OpenQuestion { answers: sender, files });
        let question = Question { id, workspace: workspace.to_string(), about: Some(about) };
        Asked { client: self.clone(), question, answers, awaiting_verdict: None }
    }

    /// Takes in what intake sends on a stream, and gives all that is to go out on it.
    pub(crate) fn serve<R>(&self, mut requests: R) -> impl Stream<Item = Content> + use<R>
    where
        R: Stream<Item = Result<ListenRequest, Status>> + Unpin,
    {
        let (client, id, (sender, mut contents)) = (self.clone(), self.new_id(), mpsc::unbounded_channel());
        let mut unlisted = Some(IntakeStream { sender, silent_at: None });
        let take_requests = async move {
            while let Some(Ok(ListenRequest { content: Some(content) })) = requests.next().await {
                match content {
                    listen_request::Content::Answer(answer) => client.receive(answer),
                    // Nothing is kept here, so the stream ends once it is neither listed nor held by an asker.
                    listen_request::Content::TakesQuestions(true) => client.set_stream(id, unlisted.take()),
                    listen_request::Content::TakesQuestions(false) => client.set_stream(id, None),
                }
            }
        };
        let contents = stream::poll_fn(move |context| contents.poll_recv(context));
        contents.take_until(take_requests).take_until(self.0.tasks.stopping())
    }

    fn set_stream(&self, id: i64, stream: Option<IntakeStream>) {
        self.0.streams.send_modify(|streams| {
            streams.retain(|other, stream| *other != id && !stream.sender.is_closed());
            streams.extend(stream.map(|stream| (id, stream)));
        });
    }

    fn receive(&self, answer: Answer) {
        if let Some(question) = self.questions().get(&answer.question_id) {
            let _may_have_left = question.answers.send(answer);
        }
    }

    /// The data of a file of an open question.
    pub(crate) fn file(&self, question: i64, index: usize) -> Option<Bytes> {
        self.questions().get(&question)?.files.get(index).cloned()
    }

    fn new_id(&self) -> i64 {
        self.0.last_id.fetch_add(1, Ordering::Relaxed)
    }

    fn questions(&self) -> MutexGuard<'_, HashMap<i64, OpenQuestion>> {
        self.0.open.lock().expect("nothing panics under this lock")
    }
}

impl IntakeStream {
    fn send(&self, content: Content) {
        let _may_have_ended = self.sender.send(content);
    }
}

impl Asked {
    /// Asks one replica, and the next for as long as they decline. `None` if none answers within `time`.
    ///
    /// Questions about one `account` go to the same replica, which so knows of the account's rate limit and typing.
    pub(crate) async fn ask_one(&mut self, account: &str, time: Duration) -> Option<Answer> {
        self.client.0.tasks.clone().unless_stopping(self.ask_in_turn(account, time)).await?
    }

    async fn ask_in_turn(&mut self, account: &str, time: Duration) -> Option<Answer> {
        let (deadline, mut tried) = (Instant::now() + time, BTreeSet::new());
        let (mut streams, mut declined) = (self.client.0.streams.subscribe(), None);
        loop {
            let best = |streams: &BTreeMap<i64, IntakeStream>| {
                let usable = streams.iter().filter(|(id, stream)| !tried.contains(*id) && !stream.sender.is_closed());
                let rank = |(id, stream): &(&i64, &IntakeStream)| {
                    let silent_at = stream.silent_at.filter(|at| at.elapsed() < AVOIDED_FOR);
                    (Reverse(silent_at), digest::<8>(&[account.as_bytes(), &id.to_be_bytes()]))
                };
                usable.max_by_key(rank).map(|(id, stream)| (*id, stream.clone()))
            };
            if declined.is_some() && best(&streams.borrow()).is_none() {
                return declined;
            }
            let found = timeout(TIMEOUT.min(time), streams.wait_for(|streams| best(streams).is_some()));
            let (id, stream) = best(&*found.await.ok()?.ok()?)?;
            tried.insert(id);
            stream.send(Content::Question(self.question.clone()));
            self.awaiting_verdict = matches!(self.question.about, Some(About::Part(_))).then(|| stream.clone());
            tokio::select! {
                biased;
                answer = timeout_at(deadline, self.answers.recv()) => match answer {
                    Ok(Some(answer)) if answer.is_declined => declined = Some(answer),
                    Ok(answer) => return answer,
                    Err(_) => {
                        let avoid = |stream: &mut IntakeStream| stream.silent_at = Some(Instant::now());
                        self.client.0.streams.send_modify(|streams| streams.get_mut(&id).into_iter().for_each(avoid));
                        return None;
                    }
                },
                // That replica may be ready and will then report its try as not sent, so no other may make the same one.
                () = stream.sender.closed() => return None,
            }
        }
    }

    /// Tells the replica that has answered to make its try.
    pub(crate) fn begin(mut self) {
        self.give_verdict(true);
    }

    fn give_verdict(&mut self, has_begun: bool) {
        if let Some(stream) = self.awaiting_verdict.take() {
            stream.send(Content::Verdict(Verdict { question_id: self.question.id, has_begun }));
        }
    }
}

impl Drop for Asked {
    fn drop(&mut self) {
        self.give_verdict(false);
        self.client.questions().remove(&self.question.id);
    }
}

#[cfg(test)]
mod tests {
    use albumd_proto::relay::v1::PartQuestion;
    use futures::{FutureExt, channel::mpsc::UnboundedSender};

    use super::*;

    type Requests = UnboundedSender<listen_request::Content>;

    /// Intake's two ends of a stream that it has just opened.
    fn open_stream(intake: &IntakeClient) -> (Requests, impl Stream<Item = Content> + Unpin + use<>) {
        let (requests, received) = futures::channel::mpsc::unbounded();
        (requests, intake.serve(received.map(|content| Ok(ListenRequest { content: Some(content) }))).boxed())
    }

    /// Says whether intake takes questions, and expects that none was waiting.
    fn take_questions((requests, contents): &mut (Requests, impl Stream + Unpin), takes_questions: bool) {
        requests.unbounded_send(listen_request::Content::TakesQuestions(takes_questions)).unwrap();
        assert!(contents.next().now_or_never().is_none());
    }

    async fn next_question(stream: &mut (impl Stream<Item = Content> + Unpin)) -> i64 {
        let Some(Content::Question(question)) = stream.next().await else { panic!("expected a question") };
        question.id
    }

    fn part(intake: &IntakeClient) -> Asked {
        intake.open(&"acme".into(), About::Part(PartQuestion::default()), Vec::new())
    }

    #[tokio::test(start_paused = true)]
    async fn a_question_that_gets_no_answer_holds_up_no_other_and_is_then_withdrawn() {
        let intake = IntakeClient::default();
        let ask = async |workspace: &str| intake.ask(&workspace.into(), About::RetryMedia(Vec::new())).await;
        let answer_one = async {
            let (requests, mut stream) = open_stream(&intake);
            requests.unbounded_send(listen_request::Content::TakesQuestions(true)).unwrap();
            intake.receive(Answer { question_id: next_question(&mut stream).await, ..Answer::default() });
        };
        let (one, other, ()) = tokio::join!(biased; ask("one"), ask("other"), answer_one);
        assert_ne!(one.is_some(), other.is_some());
        assert!(intake.questions().is_empty());
    }

    #[tokio::test(start_paused = true)]
    async fn a_part_goes_to_one_replica_and_then_to_another_if_that_was_silent() {
        let intake = IntakeClient::default();
        let mut streams = [open_stream(&intake), open_stream(&intake)];
        streams.iter_mut().for_each(|stream| take_questions(stream, true));
        let mut streams = streams.each_mut().map(|(_, contents)| contents);
        assert!(part(&intake).ask_one("shop", TIMEOUT).await.is_none());
        let got = streams.each_mut().map(|stream| stream.next().now_or_never().is_some());
        assert_ne!(got[0], got[1]);
        let [silent, other] = streams.get_disjoint_mut([usize::from(got[1]), usize::from(got[0])]).unwrap();
        assert!(matches!(silent.next().await, Some(Content::Verdict(Verdict { has_begun: false, .. }))));

        let mut asked = part(&intake);
        let answer = async { intake.receive(Answer { question_id: next_question(other).await, ..Answer::default() }) };
        assert!(tokio::join!(asked.ask_one("shop", TIMEOUT), answer).0.is_some());
        asked.begin();
        assert!(matches!(other.next().await, Some(Content::Verdict(Verdict { has_begun: true, .. }))));
        assert!(other.next().now_or_never().is_none() && silent.next().now_or_never().is_none());
    }

    #[tokio::test(start_paused = true)]
    async fn a_stream_gets_questions_only_while_intake_takes_them_and_its_later_answers_count() {
        let intake = IntakeClient::default();
        let mut stream = open_stream(&intake);
        assert!(part(&intake).ask_one("shop", TIMEOUT).await.is_none());
        take_questions(&mut stream, true);

        let mut asked = part(&intake);
        let answer_after_a_reload = async {
            let question_id = next_question(&mut stream.1).await;
            take_questions(&mut stream, false);
            assert!(part(&intake).ask_one("shop", TIMEOUT).await.is_none());
            let answer = Answer { question_id, ..Answer::default() };
            stream.0.unbounded_send(listen_request::Content::Answer(answer)).unwrap();
            assert!(stream.1.next().now_or_never().is_none());
        };
        assert!(tokio::join!(asked.ask_one("shop", 2 * TIMEOUT), answer_after_a_reload).0.is_some());
        asked.begin();
        assert!(matches!(stream.1.collect::<Vec<_>>().await[..], [Content::Verdict(Verdict { has_begun: true, .. })]));
    }

    #[tokio::test]
    async fn no_question_waits_during_a_shutdown() {
        let intake = IntakeClient::default();
        intake.0.tasks.stop();
        assert_eq!(part(&intake).ask_one("shop", TIMEOUT).now_or_never(), Some(None));
        assert_eq!(intake.ask(&"acme".into(), About::RetryMedia(Vec::new())).now_or_never(), Some(None));
    }
}
