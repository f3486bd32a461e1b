//! Questions for intake, and its answers. They go through the database, because intake may report to any replica.

use std::time::Duration;

use albumd_platform::{
    db::{Now, Proto, Result},
    sql,
};
use albumd_proto::relay::v1::{AnswerRequest, Question};
use prost::Message;

use super::{database::Database, handle::Store};

/// A question that is older than this has lost its client, to a crash or a hang-up.
const LIFETIME: Duration = Duration::from_secs(10);

impl Store {
    pub(crate) async fn add_question(&self, question: &Question) -> Result<()> {
        let mut tx = self.db.write().await?;
        tx.execute(sql!("DELETE FROM questions WHERE asked_at < ? - ?", Now, LIFETIME)).await?;
        let insert = "INSERT INTO questions (id, asked_at, question) VALUES (?, ?, ?)";
        tx.execute(sql!(insert, question.id, Now, question.encode_to_vec())).await?;
        tx.commit().await
    }

    pub(crate) async fn answer_to(&self, question: &Question) -> Result<Option<AnswerRequest>> {
        let query = sql!("SELECT answer FROM questions WHERE id = ? AND answer IS NOT NULL", question.id);
        Ok(self.db.read().await?.optional(query).await?.map(|(Proto(answer),)| answer))
    }
}

impl Database {
    pub(crate) async fn open_questions(&self) -> Result<Vec<Question>> {
        let query =
            "SELECT question FROM questions WHERE asked_at >= ? - ? AND answer IS NULL ORDER BY asked_at LIMIT 256";
        let rows = self.db.read().await?.all(sql!(query, Now, LIFETIME)).await?;
        Ok(rows.into_iter().map(|(Proto(question),)| question).collect())
    }

    pub(crate) async fn store_answer(&self, answer: &AnswerRequest) -> Result<()> {
        let update = "UPDATE questions SET answer = ? WHERE id = ? AND answer IS NULL";
        self.db.execute(sql!(update, answer.encode_to_vec(), answer.question_id)).await.map(drop)
    }
}
