//! Asking intake. This service never calls it, so a question goes out with the response to its next report.

use std::time::Duration;

use albumd_platform::db;
use albumd_proto::relay::v1::{AnswerRequest, Question, question::About};
use tokio::time::{Instant, sleep};

use crate::store::Store;

const TIMEOUT: Duration = Duration::from_secs(4);
const CHECK_INTERVAL: Duration = Duration::from_millis(40);

/// `None` if intake does not answer in time.
pub(crate) async fn ask(store: &Store, about: About) -> db::Result<Option<AnswerRequest>> {
    let question = Question { id: rand::random(), workspace: store.workspace().to_string(), about: Some(about) };
    store.add_question(&question).await?;
    let deadline = Instant::now() + TIMEOUT;
    while Instant::now() < deadline {
        sleep(CHECK_INTERVAL).await;
        if let Some(answer) = store.answer_to(&question).await? {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}
