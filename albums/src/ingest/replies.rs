//! What intake reports and asks about replies.

use albumd_platform::names::ConsumerName;
use albumd_proto::relay::v1::{FindRepliesRequest, FindRepliesResponse, PartReport, ReplyKey, part_report::Outcome};
use futures::future::try_join_all;

use crate::{
    error::Error,
    rules::jobs::{LeaseId, ReplyEvent, WorkerAction, WorkerReport},
    store::{Database, Writer},
};

/// Commits the reports in order. One whose reply is gone, or has moved on, changes nothing.
pub(super) async fn apply(writer: &Writer, reports: Vec<PartReport>) -> Result<(), Error> {
    let apply = async |PartReport { reply, try_id, outcome }| match (outcome, reply.as_ref().and_then(lease_of)) {
        (Some(Outcome::Evidence(evidence)), _) => Ok(writer.weigh(evidence).await?),
        (Some(outcome), Some((consumer, lease))) => {
            let action = WorkerAction::OfIntake(ReplyEvent::Reported { try_id, outcome }.into());
            match writer.report(WorkerReport { consumer, lease, action }).await {
                Ok(_) | Err(Error::NotFound(_) | Error::Conflict(..)) => Ok(()),
                Err(Error::Database(error)) if error.is_about_the_data() => {
                    tracing::error!(decision_id = %lease.decision, "the result of a send was not recorded: {error}");
                    Ok(())
                }
                Err(error) => Err(error),
            }
        }
        _ => Ok(()),
    };
    try_join_all(reports.into_iter().map(apply)).await.map(drop)
}

pub(super) async fn find(database: &Database, asked: FindRepliesRequest) -> Result<FindRepliesResponse, Error> {
    let found = database.leases_with_replies(&Vec::from_iter(asked.replies.iter().filter_map(lease_of))).await?;
    let is_found = |key: &ReplyKey| lease_of(key).is_some_and(|(_, lease)| found.contains(&lease));
    Ok(FindRepliesResponse { replies: asked.replies.into_iter().filter(is_found).collect() })
}

fn lease_of(key: &ReplyKey) -> Option<(ConsumerName, LeaseId)> {
    Some((key.consumer.clone().into(), key.lease_id.parse().ok()?))
}
