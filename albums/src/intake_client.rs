//! Asking intake. This service never calls it, so questions go out on the streams that intake keeps open.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::names::WorkspaceName;
use albumd_proto::relay::v1::{Answer, Question, question::About};
use futures::{Stream, stream};
use tokio::{
    sync::{oneshot, watch},
    time::timeout,
};

const TIMEOUT: Duration = Duration::from_secs(4);

/// Clones share the questions.
#[derive(Clone, Default)]
pub(crate) struct IntakeClient(watch::Sender<Questions>);

#[derive(Default)]
struct Questions {
    last_id: i64,
    unanswered: BTreeMap<i64, (Question, oneshot::Sender<Answer>)>,
}

/// Withdraws a question when its caller stops waiting, for whatever reason.
struct Asked<'a>(&'a IntakeClient, i64);

impl Drop for Asked<'_> {
    fn drop(&mut self) {
        self.0.withdraw(self.1);
    }
}

impl IntakeClient {
    /// `None` if intake does not answer in time.
    pub(crate) async fn ask(&self, workspace: &WorkspaceName, about: About) -> Option<Answer> {
        let ((sender, answer), mut asked) = (oneshot::channel(), Asked(self, 0));
        self.0.send_modify(|questions| {
            questions.last_id += 1;
            asked.1 = questions.last_id;
            let question = Question { id: asked.1, workspace: workspace.to_string(), about: Some(about) };
            questions.unanswered.insert(asked.1, (question, sender));
        });
        timeout(TIMEOUT, answer).await.ok()?.ok()
    }

    /// The questions that are open now, and then each new one.
    pub(crate) fn questions(&self) -> impl Stream<Item = Question> + use<> {
        stream::unfold((self.0.subscribe(), 0), async |(mut all, sent): (watch::Receiver<Questions>, i64)| {
            let next = |questions: &Questions| Some(questions.unanswered.range(sent + 1..).next()?.1.0.clone());
            let question = next(&*all.wait_for(|questions| next(questions).is_some()).await.ok()?)?;
            let sent = question.id;
            Some((question, (all, sent)))
        })
    }

    pub(crate) fn receive(&self, answer: Answer) {
        if let Some(caller) = self.withdraw(answer.question_id) {
            let _may_have_left = caller.send(answer);
        }
    }

    fn withdraw(&self, id: i64) -> Option<oneshot::Sender<Answer>> {
        let mut caller = None;
        self.0.send_modify(|questions| caller = questions.unanswered.remove(&id).map(|(_, caller)| caller));
        caller
    }
}

#[cfg(test)]
mod tests {
    use futures::StreamExt;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_question_that_gets_no_answer_holds_up_no_other_and_is_then_withdrawn() {
        let intake = IntakeClient::default();
        let ask = async |workspace: &str| intake.ask(&workspace.into(), About::RetryMedia(Vec::new())).await;
        let answer_the_second = async {
            let questions = intake.questions().take(2).collect::<Vec<_>>().await;
            intake.receive(Answer { question_id: questions[1].id, ..Answer::default() });
        };
        let (slow, quick, ()) = tokio::join!(biased; ask("slow"), ask("quick"), answer_the_second);
        assert_eq!((slow.is_some(), quick.is_some()), (false, true));
        assert!(intake.0.borrow().unanswered.is_empty());
    }
}
