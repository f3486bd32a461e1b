//! The calls of `QueueService` that are about jobs.

use albumd_platform::{identity::DecisionId, names::ConsumerName};
use albumd_proto::v1::{self as pb, job_filter::Subject, offer_decision_request::Key};
use strum::VariantArray;

use super::{fields, paging::Paging};
use crate::{
    api::auth::Caller,
    error::Error,
    rules::jobs::{ConsumerPolicy, JobFilter, JobSubject, TurnState, operator::DeadJobAction},
    store::DecisionLookup,
};

pub(super) async fn find(caller: &Caller, asked: pb::FindJobsRequest) -> Result<pb::FindJobsResponse, Error> {
    let store = &caller.workspace().store;
    let filter = filter(caller, asked.filter.unwrap_or_default(), fields::choice("state", asked.state)?).await?;
    let paging = Paging { workspace: store.workspace(), list: "jobs" };
    let request = paging.request(asked.page_size, &asked.page_token)?;

    let page = store.list_jobs(&filter, asked.whole_turns, request).await?;
    Ok(pb::FindJobsResponse { next_page_token: paging.next_token(&page), jobs: page.items })
}

pub(super) async fn requeue(caller: &Caller, asked: pb::RequeueJobRequest) -> Result<pb::RequeueJobResponse, Error> {
    caller.require_work_queues()?;
    let store = &caller.workspace().store;
    let decision = fields::id("decision_id", &asked.decision_id, "job")?;
    let job = store.requeue_job(&caller.visible().await?, decision, &asked.consumer).await?;
    Ok(pb::RequeueJobResponse { job: Some(job) })
}

pub(super) async fn pause(
    caller: &Caller,
    asked: pb::PauseConversationRequest,
) -> Result<pb::PauseConversationResponse, Error> {
    let consumer = caller.consumer_to_pause(&asked.consumer)?;
    fields::whole_scope(asked.scope.as_ref())?;
    let length = fields::duration("duration", asked.duration, ConsumerPolicy::LONGEST_PAUSE)?.unwrap_or_default();
    let is_its_own = caller.require_work_queues().is_err();
    caller.workspace().store.pause(&caller.narrow(asked.scope).await?, consumer, length, is_its_own).await?;
    Ok(pb::PauseConversationResponse {})
}

pub(super) async fn resolve_dead(
    caller: &Caller,
    asked: pb::ResolveDeadJobsRequest,
) -> Result<pb::ResolveDeadJobsResponse, Error> {
    caller.require_work_queues()?;
    let store = &caller.workspace().store;
    let state = match fields::choice("state", asked.state)? {
        pb::JobState::Unspecified => pb::JobState::Dead,
        given => given,
    };
    let filter = filter(caller, fields::filter(asked.filter)?, state).await?;
    let is_removed = filter.consumer.as_ref().is_some_and(|name| !store.rules().consumers.contains_key(name));
    let action = match (fields::choice("action", asked.action)?, state) {
        (pb::JobAction::Requeue, pb::JobState::Dead | pb::JobState::Waiting | pb::JobState::Sending) => {
            DeadJobAction::Requeue
        }
        (pb::JobAction::Dismiss, pb::JobState::Dead | pb::JobState::Sending) => DeadJobAction::Dismiss,
        (pb::JobAction::Dismiss, pb::JobState::Waiting | pb::JobState::Leased) if is_removed => {
            DeadJobAction::DismissUnfinished
        }
        (_, pb::JobState::Dead) => return Err(Error::Invalid("action", "say whether to requeue or dismiss".into())),
        _ => {
            let cause = "dead and sending jobs can be requeued or dismissed, waiting ones requeued, and a removed consumer's dismissed";
            return Err(Error::Invalid("state", cause.into()));
        }
    };
    let paging = Paging { workspace: store.workspace(), list: "dead jobs" };
    let after = paging.key(&asked.page_token)?;
    let except = asked.except_jobs.into_iter().map(job_name).collect::<Result<_, _>>()?;

    let (resolved, next) = store.resolve_dead_jobs(&filter, &except, after, action, fields::note(&asked.note)?).await?;
    Ok(pb::ResolveDeadJobsResponse { resolved: resolved as i32, next_page_token: paging.token(next.as_ref()) })
}

fn job_name(pb::JobName { decision_id, consumer }: pb::JobName) -> Result<(DecisionId, ConsumerName), Error> {
    if consumer.is_empty() {
        return Err(Error::Invalid("except_jobs", "each job needs its consumer".into()));
    }
    Ok((fields::id("except_jobs", &decision_id, "job")?, consumer.into()))
}

pub(super) async fn offer(
    caller: &Caller,
    asked: pb::OfferDecisionRequest,
) -> Result<pb::OfferDecisionResponse, Error> {
    caller.require_work_queues()?;
    let lookup = match &asked.key {
        Some(Key::DecisionId(id)) => DecisionLookup::Id(fields::id("decision_id", id, "decision")?),
        Some(Key::MessageId(id)) => DecisionLookup::Covering(fields::id("message_id", id, "message")?),
        None => return Err(Error::Invalid("key", "give decision_id or message_id".into())),
    };
    let (store, note) = (&caller.workspace().store, fields::note(&asked.note)?);
    let (outcome, job) = store
        .offer_decision(&caller.visible().await?, lookup, &asked.consumer, note, asked.again_after_attempts)
        .await?;
    Ok(pb::OfferDecisionResponse { outcome: outcome.into(), job: Some(job) })
}

pub(super) async fn count_dead(
    caller: &Caller,
    asked: pb::CountDeadJobsRequest,
) -> Result<pb::CountDeadJobsResponse, Error> {
    let store = &caller.workspace().store;
    let filter = filter(caller, asked.filter.unwrap_or_default(), pb::JobState::Dead).await?;
    let counted_at = Some(store.now().await?.into());
    let counts = store.count_jobs(&filter).await?.into_iter().map(|(consumer, count)| pb::JobCount {
        consumer_removed: !store.rules().consumers.contains_key(&consumer),
        consumer: consumer.to_string(),
        count,
    });
    Ok(pb::CountDeadJobsResponse { counts: counts.collect(), counted_at })
}

pub(super) async fn find_decisions(
    caller: &Caller,
    asked: pb::FindDecisionsRequest,
) -> Result<pb::FindDecisionsResponse, Error> {
    use pb::find_decisions_request::Subject;
    let subject = match &asked.subject {
        Some(Subject::AlbumId(id)) => JobSubject::Album(fields::id("album_id", id, "album")?),
        Some(Subject::MessageId(id)) => JobSubject::Message(fields::id("message_id", id, "message")?),
        None => return Err(Error::Invalid("subject", "give album_id or message_id".into())),
    };
    let store = &caller.workspace().store;
    let paging = Paging { workspace: store.workspace(), list: "decisions" };
    let request = paging.request(asked.page_size, &asked.page_token)?;
    let page = store.decision_statuses(&caller.visible().await?, subject, request).await?;
    Ok(pb::FindDecisionsResponse { next_page_token: paging.next_token(&page), decisions: page.items })
}

async fn filter(caller: &Caller, asked: pb::JobFilter, state: pb::JobState) -> Result<JobFilter, Error> {
    let subject = match &asked.subject {
        Some(Subject::AlbumId(id)) => Some(JobSubject::Album(fields::id("album_id", id, "album")?)),
        Some(Subject::MessageId(id)) => Some(JobSubject::Message(fields::id("message_id", id, "message")?)),
        Some(Subject::DecisionId(id)) => Some(JobSubject::Decision(fields::id("decision_id", id, "job")?)),
        None => None,
    };
    let consumer = Some(asked.consumer).filter(|name| !name.is_empty()).map(Into::into);
    if let Some(name) = &consumer
        && !caller.workspace().store.knows_consumer(name).await?
    {
        return Err(Error::NotFound("consumer"));
    }
    let is_wanted = |own: &TurnState| state == pb::JobState::Unspecified || state == (*own).into();
    Ok(JobFilter {
        scope: caller.narrow(asked.scope).await?,
        subject,
        consumer,
        states: TurnState::VARIANTS.iter().copied().filter(is_wanted).collect(),
        updated: fields::times(asked.time),
        error_contains: asked.error_contains.to_lowercase(),
    })
}
