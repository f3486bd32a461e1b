//! `albumd jobs`.

use std::path::Path;

use albumd_proto::v1::{
    self as pb, JobAction, JobState, OfferOutcome, job_filter::Subject, offer_decision_request::Key,
};
use anyhow::{bail, ensure};
use clap::{Args, Subcommand, ValueEnum};
use serde_json::json;
use tonic::{Code, Status};

use super::{describe, paging::Limit};
use crate::{
    client::{Queues, Remote},
    failure::Exit,
    flags::{InScope, Since},
    output::{self, Format, brief, count, words},
};

#[derive(Args)]
pub(crate) struct Jobs {
    #[command(subcommand)]
    action: Option<Action>,
    /// Only jobs in this state
    #[arg(long, global = true, ignore_case = true)]
    state: Option<State>,
    /// Only this consumer's jobs
    #[arg(long, global = true, value_name = "NAME")]
    consumer: Option<String>,
    /// Only the jobs of this album
    #[arg(long, global = true, value_name = "ID", conflicts_with = "message")]
    album: Option<String>,
    /// Only the jobs of this message
    #[arg(long, global = true, value_name = "ID")]
    message: Option<String>,
    #[command(flatten)]
    scope: InScope,
    #[command(flatten)]
    since: Since,
    /// Only jobs whose last error has this text in it
    #[arg(long, global = true, value_name = "TEXT")]
    error: Option<String>,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    remote: Remote,
}

#[derive(Subcommand)]
enum Action {
    /// List jobs, oldest first (the default)
    List,
    /// Offer dead jobs again, or end the delay of waiting ones
    Requeue(DeadJobs),
    /// Leave dead jobs, or with --state those of a removed consumer, undone for good
    Dismiss(DeadJobs),
    /// Give a consumer a job for any decision, such as one on a late photo
    Offer(Offer),
}

#[derive(Args)]
struct DeadJobs {
    /// Each job's decision id
    #[arg(required_unless_present = "all", value_name = "DECISION")]
    decisions: Vec<String>,
    /// Every job that the other flags match, by default among the dead
    #[arg(long, conflicts_with = "decisions")]
    all: bool,
    /// Why, for the record
    #[arg(long, default_value = "", hide_default_value = true)]
    note: String,
}

#[derive(Args)]
struct Offer {
    /// The id of a decision, or of a message that it covers
    id: String,
    /// Repeat a job that was completed after this many attempts
    #[arg(long, value_name = "ATTEMPTS")]
    again: Option<i32>,
    /// Why, for the record
    #[arg(long, default_value = "", hide_default_value = true)]
    note: String,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum State {
    Waiting = JobState::Waiting as isize,
    Leased = JobState::Leased as isize,
    Sending = JobState::Sending as isize,
    Completed = JobState::Completed as isize,
    Dead = JobState::Dead as isize,
    InReview = JobState::InReview as isize,
    Dismissed = JobState::Dismissed as isize,
}

impl Jobs {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let client = &mut self.remote.connect(file).await?.queues;
        let (action, dead) = match &self.action {
            None | Some(Action::List) => return self.list(client).await,
            Some(Action::Offer(offer)) => return self.offer(client, offer).await,
            Some(Action::Requeue(dead)) => (JobAction::Requeue, dead),
            Some(Action::Dismiss(dead)) => (JobAction::Dismiss, dead),
        };
        if dead.all {
            self.limit.refuse_with_all()?;
            return self.resolve_all(client, action, &dead.note).await;
        }
        for decision in &dead.decisions {
            for job in self.resolve_one(client, action, decision, &dead.note).await? {
                self.report(&job)?;
            }
        }
        Ok(())
    }

    fn consumer(&self) -> String {
        self.consumer.clone().unwrap_or_default()
    }

    fn filter(&self) -> pb::JobFilter {
        pb::JobFilter {
            scope: Some(self.scope.scope().into()),
            subject: self.album.clone().map(Subject::AlbumId).or(self.message.clone().map(Subject::MessageId)),
            consumer: self.consumer(),
            time: self.since.range(),
            error_contains: self.error.clone().unwrap_or_default(),
        }
    }

    async fn list(&self, client: &mut Queues) -> anyhow::Result<()> {
        let (filter, state) = (Some(self.filter()), self.state.map_or(0, |state| state as i32));
        let jobs = self.limit.gather(async |page_size, page_token| {
            let request =
                pb::FindJobsRequest { filter: filter.clone(), state, page_size, page_token, whole_turns: false };
            let page = client.find_jobs(request).await?.into_inner();
            Ok((page.jobs, page.next_page_token))
        });
        let header =
            ["DECISION", "CONVERSATION", "KIND", "CONSUMER", "STATE", "ATTEMPTS", "UPDATED", "LAST ERROR", "SEND NOTE"];
        self.format.list(&jobs.await?, header, row, "No jobs.")
    }

    async fn resolve_all(&self, client: &mut Queues, action: JobAction, note: &str) -> anyhow::Result<()> {
        let state = self.state.unwrap_or(State::Dead);
        match (action, state) {
            (_, State::Dead) | (JobAction::Requeue, State::Waiting) => {}
            (JobAction::Requeue, _) => return Err(Exit::Usage.because("only dead or waiting jobs can be requeued")),
            _ if self.consumer.is_none() => return Err(Exit::Usage.because("only dead jobs can be dismissed")),
            _ => {}
        }
        let resolved = resolve_matching(client, self.filter(), state, action, note).await?;
        let noun = if state == State::Dead { "dead job" } else { "job" };
        let did = if action == JobAction::Requeue { "Requeued" } else { "Dismissed" };
        Ok(match self.format.json {
            true => output::json(&json!({ "resolved": resolved })),
            false => output::line(format_args!("{did} {}.", count(resolved, noun))),
        }?)
    }

    /// Returns the decision's jobs that are now as the action leaves them, so that the command can be repeated.
    async fn resolve_one(
        &self,
        client: &mut Queues,
        action: JobAction,
        decision: &str,
        note: &str,
    ) -> anyhow::Result<Vec<pb::JobStatus>> {
        if action == JobAction::Requeue && note.is_empty() {
            let request = pb::RequeueJobRequest { decision_id: decision.into(), consumer: self.consumer() };
            return Ok(Vec::from_iter(client.requeue_job(request).await?.into_inner().job));
        }
        let filter = pb::JobFilter { subject: Some(Subject::DecisionId(decision.into())), ..self.filter() };
        let request = pb::FindJobsRequest { filter: Some(filter.clone()), ..Default::default() };
        let state = match &client.find_jobs(request.clone()).await?.into_inner().jobs[..] {
            [] => return Err(Status::not_found("no such job").into()),
            [job] if action == JobAction::Requeue && job.state() == JobState::Waiting => State::Waiting,
            [job] if job.state() == JobState::Sending => State::Sending,
            [_] => State::Dead,
            _ => return Err(Exit::Usage.because("several consumers have a job for it: name one with --consumer")),
        };
        let resolved = resolve_matching(client, filter, state, action, note).await?;
        let jobs = client.find_jobs(request).await?.into_inner().jobs;
        for job in &jobs {
            let is_a_repeat = job.operator_action.as_ref().is_some_and(|earlier| earlier.action() == action);
            ensure!(resolved > 0 || is_a_repeat || state != State::Dead, "the job is {}, not dead", words(job.state()));
        }
        Ok(jobs)
    }

    async fn offer(&self, client: &mut Queues, Offer { id, again, note }: &Offer) -> anyhow::Result<()> {
        let request = |key| pb::OfferDecisionRequest {
            key: Some(key),
            consumer: self.consumer(),
            note: note.clone(),
            again_after_attempts: again.unwrap_or_default(),
        };
        let offered = match client.offer_decision(request(Key::DecisionId(id.clone()))).await {
            Err(status) if status.code() == Code::NotFound => {
                client.offer_decision(request(Key::MessageId(id.clone()))).await
            }
            other => other,
        };
        let offered = offered?.into_inner();
        let job = offered.job.clone().unwrap_or_default();
        let is_a_repeat = again.is_some_and(|again| again < job.attempts)
            && job.operator_action.as_ref().is_some_and(|earlier| earlier.action() == JobAction::Offer);
        if offered.outcome() == OfferOutcome::AlreadyDone && !is_a_repeat {
            bail!(
                "the job of {} was {} at {}{}; to have it done again, add --again {}",
                job.consumer,
                words(job.state()),
                describe::time(job.updated_at),
                describe::send(&job),
                job.attempts
            );
        }
        self.report(&job)
    }

    fn report(&self, job: &pb::JobStatus) -> anyhow::Result<()> {
        if self.format.json {
            return output::message(job);
        }
        let decision = job.decision.clone().unwrap_or_default().id;
        Ok(output::line(format_args!("The job of {} for {decision} is {}.", job.consumer, describe::job_state(job)))?)
    }
}

/// Returns how many jobs changed.
async fn resolve_matching(
    client: &mut Queues,
    filter: pb::JobFilter,
    state: State,
    action: JobAction,
    note: &str,
) -> anyhow::Result<i32> {
    let mut request = pb::ResolveDeadJobsRequest {
        filter: Some(filter),
        state: state as i32,
        action: action.into(),
        note: note.into(),
        ..Default::default()
    };
    let mut resolved = 0;
    loop {
        let page = client.resolve_dead_jobs(request.clone()).await?.into_inner();
        resolved += page.resolved;
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            return Ok(resolved);
        }
    }
}

fn row(job: &pb::JobStatus) -> [String; 9] {
    let decision = job.decision.clone().unwrap_or_default();
    [
        decision.id.clone(),
        job.scope.clone().unwrap_or_default().conversation_id,
        words(decision.kind()),
        job.consumer.clone(),
        describe::job_state(job),
        job.attempts.to_string(),
        describe::time(job.updated_at),
        brief(&job.last_error),
        brief(&job.send_note),
    ]
}
